"""How far a scenario's script has got. It has keys and counts, and none of the wording."""

from dataclasses import dataclass, field

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.seat_script import ObjectiveStatus


@dataclass(slots=True)
class ObjectiveState:
    """An objective that has been set. The fields are those of a `SeatObjective`."""

    since: int
    status: ObjectiveStatus = "open"
    have: int = 0
    streak: int = 0
    met: tuple[Tile, ...] = ()


@dataclass(frozen=True, slots=True)
class DepartedUnits:
    """Some units that were lost or evacuated. A whole unit is two `halves`, and a detachment one.

    An evacuated unit keeps its `clashes`.
    """

    seat: Seat
    type: str
    group: str | None
    halves: int
    clashes: int = 0


@dataclass(frozen=True, slots=True)
class PastEvent:
    """An event that happened as a `turn` began."""

    key: str
    turn: int


@dataclass(slots=True)
class ScriptState:
    """The state of a script. `due` has the turn at whose start each started event will happen.

    A seat in `failed` has failed a main objective. One in `on_mission` has one open or done.
    `formations` has the group of veterans for which each Formation of a campaign's seat was made.
    """

    objectives: dict[str, ObjectiveState] = field(default_factory=dict)
    due: dict[str, int] = field(default_factory=dict)
    happened: tuple[PastEvent, ...] = ()
    cancelled: tuple[str, ...] = ()
    lost: tuple[DepartedUnits, ...] = ()
    evacuated: tuple[DepartedUnits, ...] = ()
    failed: tuple[Seat, ...] = ()
    on_mission: tuple[Seat, ...] = ()
    #: The seats that could still earn a medal by evacuating more units.
    evacuating: tuple[Seat, ...] = ()
    formations: dict[int, str] = field(default_factory=dict)
