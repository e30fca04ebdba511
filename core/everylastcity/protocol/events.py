"""The events that one seat observed in a turn.

Each class says which seats receive it. No event holds anything that its seat did not see.
"""

from typing import Literal, TypeAlias

from everylastcity.content.ruleset_schema import SupplyState
from everylastcity.content.terrain_bits import Installation
from everylastcity.kernel.dataclass_serialization import Tagged
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.records import record
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import Contact
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Reason
from everylastcity.protocol.unit_standing_orders import Reflex

Fire: TypeAlias = Literal[
    "attack", "bombard", "support", "hold_fire", "strike", "flak", "intercept"
]
DefenderResult: TypeAlias = Literal["held", "retreated", "trapped", "routed", "surrendered"]
MovementKind: TypeAlias = Literal["march", "advance", "retreat", "fly"]
Fate: TypeAlias = Literal["surrendered", "overrun", "starved", "sunk", "drowned", "shot_down"]


@record
class ObservedUnit:
    """A unit in an event, with the observer's own id for it and only what the observer knows."""

    id: UnitId
    tile: Tile
    owner: Seat | None
    type: str | None


def as_own_unit(unit: Unit) -> ObservedUnit:
    """Describe a unit for an event that goes to its owner."""
    return ObservedUnit(unit.id, unit.tile, unit.owner, unit.type)


@record
class Harm:
    """Strength lost and disorder gained."""

    strength: int
    disorder: int


@record
class Sighted(Tagged):
    """A Contact was made, regained or identified. Sent to the seat that made it.

    `first` is true if the Contact is new, or had been lost for longer than the ruleset's
    `wary_turns`.
    """

    contact: Contact
    first: bool


@record
class Discovered(Tagged):
    """A city was seen for the first time, or `anew` with another owner. Sent to whoever saw it."""

    city: Tile
    anew: bool = False


@record
class Moved(Tagged):
    """A unit went along `path`. Sent to its owner, and to others for the steps that they saw.

    Cargo goes with its ship, and has no event of its own.
    """

    unit: UnitId
    path: tuple[Tile, ...]
    pace: MovementKind


@record
class Fought(Tagged):
    """A Clash or ranged fire. Sent to both sides, and to whoever sees both.

    A `Harm` is given for the observer's own unit and for one that it sees at fidelity 3.
    `result` is given if the observer can identify the defender.
    """

    fire: Fire
    attacker: ObservedUnit
    defender: ObservedUnit
    attacker_harm: Harm | None
    defender_harm: Harm | None
    result: DefenderResult | None


@record
class Lost(Tagged):
    """A unit was destroyed. Sent to its owner, and to whoever observes it.

    `credited` means that the observer's own seat destroyed it.
    """

    unit: ObservedUnit
    fate: Fate
    credited: bool = False


@record
class Captured(Tagged):
    """A city changed hands. Sent to both seats, and to whoever has it in sight."""

    city: Tile
    owner: Seat
    previous: Seat
    revolt: bool = False


@record
class Halted(Tagged):
    """A unit finished its job or was held up in it. Sent to its owner."""

    unit: ObservedUnit
    reason: Reason


@record
class Built(Tagged):
    """A new unit was raised. Sent to its owner."""

    unit: ObservedUnit


@record
class Integrated(Tagged):
    """A city reached Integration 100. Sent to its owner."""

    city: Tile


@record
class SeatOut(Tagged):
    """A seat left the game, at the end of its exile or because it `conceded`. Sent to all."""

    seat: Seat
    conceded: bool = False


@record
class Exiled(Tagged):
    """A seat lost its last city, or has `returned` by capturing one. Sent to every seat."""

    seat: Seat
    returned: bool = False


@record
class Vigil(Tagged):
    """A seat's Vigil on a Track began, or was `broken`. Sent to every seat."""

    seat: Seat
    track: str
    broken: bool = False


@record
class Ebbed(Tagged):
    """The Ebb lowered the need of at least one Track. Sent to every seat."""


@record
class Upgraded(Tagged):
    """A city's Industry rose. Sent to its owner."""

    city: Tile
    industry: int


@record
class Razed(Tagged):
    """A city was razed. Sent to each seat that knew of it, when that seat sees the ruins."""

    city: Tile


@record
class Strained(Tagged):
    """A unit's supply state worsened, or it lost strength to attrition. Sent to its owner.

    `unseen` means that the state is worse than the enemies known to the seat can explain.
    """

    unit: ObservedUnit
    supply: SupplyState
    loss: int
    unseen: bool


@record
class Boarded(Tagged):
    """A unit went aboard a ship. Sent to its owner."""

    unit: ObservedUnit
    ship: UnitId


@record
class Installed(Tagged):
    """An Installation was finished. Sent to the seat that built it."""

    tile: Tile
    what: Installation


@record
class Reacted(Tagged):
    """A Reflex suspended a unit's orders. Sent to its owner."""

    unit: ObservedUnit
    reflex: Reflex


@record
class Arrived(Tagged):
    """A scenario's event brought a unit. Sent to its owner."""

    unit: ObservedUnit


@record
class Evacuated(Tagged):
    """A unit left the map for a scenario's objective. Sent to its owner."""

    unit: ObservedUnit


Event: TypeAlias = (
    Sighted
    | Discovered
    | Moved
    | Fought
    | Lost
    | Captured
    | Halted
    | Built
    | Integrated
    | SeatOut
    | Exiled
    | Vigil
    | Ebbed
    | Upgraded
    | Razed
    | Strained
    | Boarded
    | Installed
    | Reacted
    | Arrived
    | Evacuated
)
