"""Standing instructions for units: the order stack, Sanctions, Reflexes and Formations."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias, get_args

from everylastcity.content.ruleset_schema import WHOLE, Percent, SupplyState
from everylastcity.content.unit_schema import Amount, Name
from everylastcity.kernel.canonical_json import MAX_SAFE_INT
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.records import record
from everylastcity.protocol.city_standing_orders import SlotNumber
from everylastcity.protocol.postures import Posture

MAX_TASKS = 10

#: A turn number. It has no small limit, because a game with no Verdict has no last turn.
Turn: TypeAlias = Annotated[int, Bounds(0, MAX_SAFE_INT)]

#: "contact": an enemy is near. "whole": the unit is at full strength. "cut_off": it is isolated.
#: "gave_way": the enemy that it hunts has retreated or routed.
UntilCondition: TypeAlias = Literal["contact", "whole", "cut_off", "gave_way"]
#: The Reflexes, in order of precedence.
Reflex: TypeAlias = Literal["worn", "cut_off", "in_reach", "under_fire", "empty_city", "contact"]
DeedKind: TypeAlias = Literal["moved", "attacked", "flew", "boarded", "built"]
#: Why a unit chose the target that it attacked.
AttackMotive: TypeAlias = Literal["objective", "in_the_way", "chance"]


@dataclass(frozen=True, slots=True)
class Until:
    """When a Posture ends early: as the orders of `turn` begin, or when a `condition` holds."""

    turn: Turn | None = None
    condition: UntilCondition | None = None


@dataclass(frozen=True, slots=True)
class Task:
    """One entry of an order stack."""

    posture: Posture
    until: Until | None = None


Tasks: TypeAlias = Annotated[tuple[Task, ...], Bounds(0, MAX_TASKS)]


@dataclass(frozen=True, slots=True)
class Sanctions:
    """The limits within which a unit does any job, and the Reflexes that are `muted`.

    If `fight` is "odds", the unit attacks only with a share of at least `odds` thousandths. It goes
    no further than `stray` hexes from its job, and never into a supply state worse than `supply`.
    It withdraws below the strength `withdraw`, or below the ruleset's value if that is None.
    """

    fight: Literal["never", "defence", "odds", "always"] = "always"
    odds: Annotated[int, Bounds(0, WHOLE)] = WHOLE // 2
    stray: Annotated[int, Bounds(0, 200)] | None = None
    supply: SupplyState = "isolated"
    withdraw: Percent | None = None
    muted: Annotated[tuple[Reflex, ...], Bounds(0, 6)] = ()


DEFAULT_SANCTIONS = Sanctions()
NO_REFLEXES = Sanctions(muted=get_args(Reflex))


@dataclass(frozen=True, slots=True)
class ReflexResponse:
    """What a Reflex makes a unit do instead of its orders, from the turn `since`.

    A `posture` of None means to halt. `place` is the hex where the Reflex was triggered, if the
    Reflex needs it.
    """

    reflex: Reflex
    posture: Posture | None
    since: Turn
    place: Tile | None = None


@record
class Deed:
    """Something that a unit did in the last Cascade, and why.

    `tile` is where it went or what it attacked. `job` is the class name of its Posture, and `cause`
    says where that job came from. An attack has a `motive`, and the `share` that the unit expected.
    """

    act: DeedKind
    tile: Tile
    job: Name
    cause: Literal["order", "formation", "reflex"]
    reflex: Reflex | None = None
    motive: AttackMotive | None = None
    share: Amount | None = None


@dataclass(frozen=True, slots=True)
class Formation:
    """A named group of units. They do the first of its `tasks` together, and then the next.

    New units from the Theatre numbered `theatre` join it.
    """

    name: Wording[Name]
    tasks: Tasks = ()
    sanctions: Sanctions = DEFAULT_SANCTIONS
    theatre: SlotNumber | None = None
