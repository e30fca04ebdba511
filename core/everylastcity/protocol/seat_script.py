"""What one seat knows of a scenario's script: its objectives, its messages and what is coming."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.content.campaigns import CampaignRecord
from everylastcity.content.scenario_script import ObjectiveRole, ObjectiveTask, Speaker
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import UnitId

ObjectiveStatus: TypeAlias = Literal["open", "done", "failed", "cancelled"]


@dataclass(frozen=True, slots=True)
class SeatObjective:
    """One of a seat's objectives, which has had its `status` `since` the start of that turn.

    The seat has `have` of the `need` hexes or units, and has had enough for `streak` of `turns` in
    a row. For "protect", those are the losses so far and the most allowed. `met` has those of the
    `places` that count now. If it is open and names a group or types, `units` has the seat's units
    that it is about, or for "destroy" the identified Contacts in sight. The other fields are those
    of its `ScenarioObjective`, but `last_turn` comes before any announced event that fails it.
    """

    key: str
    name: str
    do: ObjectiveTask
    role: ObjectiveRole
    status: ObjectiveStatus
    since: int
    last_turn: int
    have: int
    need: int
    streak: int
    turns: int
    places: tuple[Tile, ...]
    met: tuple[Tile, ...]
    within: int
    level: int
    group: str | None
    types: tuple[str, ...]
    units: tuple[UnitId, ...]


@dataclass(frozen=True, slots=True)
class ScriptMessage:
    """Something that was said to a seat as `turn` began. It may point at a `tile`."""

    turn: int
    text: str
    speaker: Speaker | None
    tile: Tile | None


@dataclass(frozen=True, slots=True)
class ScriptWarning:
    """Something that will happen as `turn` begins, at or near some `places`."""

    turn: int
    text: str
    places: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class DefeatCondition:
    """The trigger of an event that would fail one of a seat's main objectives.

    It has happened once the count, `have`, reaches `need`. `group` is the name of a group. The
    other fields are those of its `EventTrigger`.
    """

    on: Literal["capture", "loss", "arrival"]
    seat: Seat
    have: int
    need: int
    places: tuple[Tile, ...]
    group: str | None
    types: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SeatScript:
    """A seat's part in a scenario. `key` and `campaign` are those of the Setup's `mission`.

    `messages` has all that was said since the `briefing`, oldest first, and `groups` has the names
    of the seat's own groups. Once the game is over there is an `ending`. A winner also has the keys
    of its `medals`, and in a campaign the `record` for the next mission. `defeats` has
    what else would lose the mission, or has lost it.
    """

    key: str | None
    campaign: str | None
    objectives: tuple[SeatObjective, ...]
    briefing: tuple[ScriptMessage, ...]
    messages: tuple[ScriptMessage, ...]
    warnings: tuple[ScriptWarning, ...]
    groups: dict[str, str]
    ending: tuple[ScriptMessage, ...]
    medals: tuple[str, ...]
    record: CampaignRecord | None
    defeats: tuple[DefeatCondition, ...] = ()
