"""The schema of a scenario's script: its objectives, events, groups of units and speakers."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from everylastcity.content.drawn_map_schema import DrawnUnit, HexPosition, SeatNumber
from everylastcity.content.ruleset_schema import FULL, Percent
from everylastcity.content.unit_schema import Amount, Hexes, Name, Positive
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hash_masks import Wording

#: What a seat must do. `docs/rules/scenarios.md` has the rule of each.
ObjectiveTask: TypeAlias = Literal[
    "take",
    "hold",
    "govern",
    "calm",
    "supply",
    "escort",
    "evacuate",
    "destroy",
    "protect",
    "win",
    "scripted",
]
#: The "main" objectives decide the game. A "medal" is awarded with a win.
ObjectiveRole: TypeAlias = Literal["main", "medal", "optional"]

#: These are done by not failing until their last turn, or until the seat wins.
LASTING_TASKS: tuple[ObjectiveTask, ...] = ("hold", "calm", "protect", "win")
#: These count their hexes. The others count units.
PLACE_TASKS: tuple[ObjectiveTask, ...] = ("take", "hold", "govern", "calm", "supply")

#: The most medals of one seat. A career stores no more.
MAX_MEDALS = 20

Places: TypeAlias = Annotated[tuple[HexPosition, ...], Bounds(0, 40)]
Keys: TypeAlias = Annotated[tuple[Name, ...], Bounds(0, 20)]
Sentence: TypeAlias = Annotated[str, Bounds(1, 160)]


@dataclass(frozen=True, slots=True)
class Speaker:
    """Somebody who speaks in a scenario, and the `seat` that they serve, if any."""

    name: Name
    title: Annotated[str, Bounds(0, 80)] = ""
    seat: SeatNumber | None = None


@dataclass(frozen=True, slots=True)
class SpokenLine:
    """A message `to` one seat, from the Speaker with the key `who` or else from nobody.

    It may point `at` a hex. With `if_won`, it is said only after that mission of the campaign.
    """

    text: Annotated[str, Bounds(1, 600)]
    who: Name | None = None
    to: SeatNumber = 0
    at: HexPosition | None = None
    if_won: Name | None = None


SpokenLines: TypeAlias = Annotated[tuple[SpokenLine, ...], Bounds(0, 20)]
MAX_SPEAKERS = 40
Speakers: TypeAlias = Annotated[dict[Name, Speaker], Bounds(0, MAX_SPEAKERS)]


@dataclass(frozen=True, slots=True)
class UnitGroup:
    """Some drawn units that objectives and events can name.

    It may start as a `formation`. A group of `veterans` always does, and keeps its experience
    through a campaign.
    """

    name: Wording[Name]
    veterans: bool = False
    formation: bool = False


@dataclass(frozen=True, slots=True)
class ScenarioObjective:
    """Something that a `seat` must `do` by the end of `last_turn`, or of the scenario.

    It concerns `count` of the hexes `at`, or of the units of a `group` and of some `types`. A hex
    that is no city is counted by the units `within` that distance. The count must stand for
    `turns` in a row. `level` is an Integration or an Unrest. If it `waits`, an event sets it.
    """

    key: Name
    name: Wording[Sentence]
    do: ObjectiveTask
    seat: SeatNumber = 0
    role: ObjectiveRole = "main"
    at: Places = ()
    within: Hexes = 0
    group: Name | None = None
    types: Keys = ()
    count: Amount | None = None
    level: Percent = FULL
    turns: Positive = 1
    last_turn: Positive | None = None
    waits: bool = False

    @property
    def need(self) -> int:
        """How many hexes or units it takes. For "protect", how many may be lost."""
        if self.count is not None:
            return self.count
        if self.do in PLACE_TASKS:
            return len(self.at)
        return 0 if self.do == "protect" else 1


@dataclass(frozen=True, slots=True)
class EventTrigger:
    """What starts an event: a `seat`'s capture, loss or arrival, or the end of the `key`.

    A "capture" is of any city `at`. A "loss" is of any city `at`, or else of `count` units. An
    "arrival" is of `count` units `within` some distance of the hexes `at`. The `key` is that of an
    objective which is "done" or has "failed", or of an event which this one comes "after".
    """

    on: Literal["capture", "loss", "arrival", "done", "failed", "after"]
    seat: SeatNumber = 0
    at: Places = ()
    within: Hexes = 0
    group: Name | None = None
    types: Keys = ()
    count: Positive = 1
    key: Name | None = None


@dataclass(frozen=True, slots=True)
class CityChange:
    """What an event does to the city `at` a hex: it goes over to a `seat`, or gains `unrest`."""

    at: HexPosition
    seat: SeatNumber | None = None
    unrest: Annotated[int, Bounds(-FULL, FULL)] = 0


@dataclass(frozen=True, slots=True)
class RevealedGround:
    """The hexes `within` a distance of `at`, whose ground and cities an event shows `to` a seat."""

    at: HexPosition
    within: Hexes = 2
    to: SeatNumber = 0


@dataclass(frozen=True, slots=True)
class ScenarioEvent:
    """Something that happens once: as a `turn` begins, or `delay` turns after its trigger, `when`.

    Every seat reads its `warning`, and sees its `marks`, for up to `notice` turns before. It can
    `set`, `complete` and `fail` objectives, and `cancel` objectives and events, by their keys.
    With `if_won`, it happens only after that mission of the campaign.
    """

    key: Name
    turn: Positive | None = None
    when: EventTrigger | None = None
    delay: Amount = 0
    if_won: Name | None = None
    warning: Wording[Sentence | None] = None
    notice: Positive = 3
    marks: Places = ()
    say: Wording[SpokenLines] = ()
    units: Annotated[tuple[DrawnUnit, ...], Bounds(0, 40)] = ()
    cities: Annotated[tuple[CityChange, ...], Bounds(0, 40)] = ()
    reveal: Annotated[tuple[RevealedGround, ...], Bounds(0, 20)] = ()
    set: Keys = ()
    complete: Keys = ()
    fail: Keys = ()
    cancel: Keys = ()
