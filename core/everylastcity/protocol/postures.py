"""The Postures (a unit's standing jobs), and the reasons that a unit gives for its status."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, TypeAlias, assert_never

from everylastcity.content.terrain_bits import Installation
from everylastcity.content.unit_schema import Hexes
from everylastcity.kernel.dataclass_serialization import ONLY_IF_SET, Bounds, Tagged
from everylastcity.kernel.hex_grid import Tile

MAX_WAYPOINTS = 20
MAX_WAY = 200
MAX_SITES = 100

Waypoints: TypeAlias = Annotated[tuple[Tile, ...], Bounds(1, MAX_WAYPOINTS)]


class BasePosture(Tagged):
    """The flags by which the rest of the game tells Postures apart. They are never stored.

    A subclass sets those that differ from these defaults. Its behaviour is its entry in
    `command/postures/definitions.py`.
    """

    __slots__ = ()

    #: It never finishes by itself, so a job after it starts only if it has an `until`.
    endless: ClassVar[bool] = False
    #: The unit takes Hold when it reports "on_station", and an order to Hold does not end the job.
    digs_in: ClassVar[bool] = False
    #: A click that gives it also changes a Stance that forbids attacking to Advance.
    seeks_combat: ClassVar[bool] = False
    #: Its only purpose is to arrive: the unit halts at a new Contact, and gives up when stuck.
    only_travels: ClassVar[bool] = False
    #: A Formation's members wait for each other on the way to its first hex.
    keeps_pace: ClassVar[bool] = False
    #: It starts with a march, so the Order Board warns if a city's new units would have no route.
    marches_overland: ClassVar[bool] = False
    #: It decides what cargo does. Under any other Posture, cargo waits until it can step ashore.
    acts_aboard: ClassVar[bool] = False
    #: The job ends at the limit of the `stray` Sanction. Under any other, the unit waits there.
    ends_at_stray_limit: ClassVar[bool] = False
    #: A weak unit reports that it is going round an enemy.
    reports_detours: ClassVar[bool] = True
    #: After an attack and at the end of a turn, the unit is asked whether the job is finished.
    checked_between_turns: ClassVar[bool] = True


@dataclass(frozen=True, slots=True)
class WardPosture(BasePosture):
    """The base of the Postures that follow `ward`, another of the seat's units."""

    ward: int


@dataclass(frozen=True, slots=True)
class Move(BasePosture):
    """Go to each waypoint in turn, without attacking. An aircraft changes base.

    `way` has hexes of the route that the player was shown. A unit keeps near them, and waits if the
    enemy closes that route. It is left out of plain data when it is empty.
    """

    waypoints: Waypoints
    way: Annotated[tuple[Tile, ...], Bounds(0, MAX_WAY)] = field(default=(), metadata=ONLY_IF_SET)

    only_travels = True
    keeps_pace = True
    marches_overland = True


@dataclass(frozen=True, slots=True)
class Explore(BasePosture):
    """Uncover the nearest unexplored ground, keeping clear of the enemy."""

    reports_detours = False
    ends_at_stray_limit = True


@dataclass(frozen=True, slots=True)
class Take(BasePosture):
    """March on a city and attack it until it falls."""

    city: Tile

    seeks_combat = True
    keeps_pace = True
    marches_overland = True


@dataclass(frozen=True, slots=True)
class Hunt(BasePosture):
    """Go to a Contact and attack it."""

    contact: int

    seeks_combat = True
    ends_at_stray_limit = True


@dataclass(frozen=True, slots=True)
class Defend(BasePosture):
    """Dig in at `centre`, and attack enemies within `radius` of it when the odds are good."""

    centre: Tile
    radius: Hexes

    endless = True
    digs_in = True
    seeks_combat = True
    marches_overland = True
    checked_between_turns = False


@dataclass(frozen=True, slots=True)
class Govern(BasePosture):
    """Integrate `city` if one is given, and then the most valuable cities one after another."""

    city: Tile | None = None


@dataclass(frozen=True, slots=True)
class Garrison(BasePosture):
    """Keep order in `city` until relieved. The default is the nearest whose garrison is short."""

    city: Tile | None = None

    digs_in = True


@dataclass(frozen=True, slots=True)
class ExtendSupply(BasePosture):
    """Emplace as near to `toward` as supply reaches. The default is whoever lacks supply."""

    toward: Tile | None = None


@dataclass(frozen=True, slots=True)
class Rally(BasePosture):
    """Go to the nearest hex to `point` that has room."""

    point: Tile

    only_travels = True
    marches_overland = True


@dataclass(frozen=True, slots=True)
class Raze(BasePosture):
    """Spend the turn destroying the city that the unit is in."""


@dataclass(frozen=True, slots=True)
class HoldLine(BasePosture):
    """Share the line through the waypoints with the other units that hold it."""

    waypoints: Waypoints

    endless = True
    digs_in = True
    seeks_combat = True
    marches_overland = True
    checked_between_turns = False


@dataclass(frozen=True, slots=True)
class Patrol(BasePosture):
    """Go round the waypoints again and again, and attack enemies near the route."""

    waypoints: Waypoints

    endless = True
    marches_overland = True


@dataclass(frozen=True, slots=True)
class Escort(WardPosture):
    """Stay with `ward`, another of the seat's units, and attack enemies near it."""


@dataclass(frozen=True, slots=True)
class Support(WardPosture):
    """Follow `ward`, another of the seat's units, and fire on enemies near it from safety."""


@dataclass(frozen=True, slots=True)
class Refit(BasePosture):
    """Go where there is supply, and rest until at full strength."""

    reports_detours = False


@dataclass(frozen=True, slots=True)
class Embark(BasePosture):
    """Go aboard one of the seat's ships."""

    ship: int

    acts_aboard = True


@dataclass(frozen=True, slots=True)
class Ferry(BasePosture):
    """Carry the idle ground units near `start` to `end`, again and again."""

    start: Tile
    end: Tile

    endless = True


@dataclass(frozen=True, slots=True)
class Invade(BasePosture):
    """Take part in a landing at `beach`, with all other units that have the same order."""

    beach: Tile

    acts_aboard = True


@dataclass(frozen=True, slots=True)
class Build(BasePosture):
    """Build an Installation on each of the `sites` in turn."""

    what: Installation
    sites: Annotated[tuple[Tile, ...], Bounds(1, MAX_SITES)]


@dataclass(frozen=True, slots=True)
class Drop(BasePosture):
    """Go to a base within range of `zone`, and drop there."""

    zone: Tile


@dataclass(frozen=True, slots=True)
class Recon(BasePosture):
    """Fly to `centre` and back every turn."""

    centre: Tile

    endless = True


@dataclass(frozen=True, slots=True)
class Strike(BasePosture):
    """Attack the best target near `centre` every turn, or look for one."""

    centre: Tile

    endless = True


@dataclass(frozen=True, slots=True)
class Intercept(BasePosture):
    """Attack the first enemy aircraft that comes near `centre` in each turn."""

    centre: Tile

    endless = True


Posture: TypeAlias = (
    Move
    | Explore
    | Take
    | Hunt
    | Defend
    | Govern
    | Garrison
    | ExtendSupply
    | Rally
    | Raze
    | HoldLine
    | Patrol
    | Escort
    | Support
    | Refit
    | Embark
    | Ferry
    | Invade
    | Build
    | Drop
    | Recon
    | Strike
    | Intercept
)

#: What a player means by pointing at a hex, in the order of the buttons. "go" moves, takes,
#: attacks, boards or invades, as the hex suggests. "via" adds a waypoint to a Move. Each of the
#: others is a key of `aims` in one Posture's definition.
Aim: TypeAlias = Literal[
    "go",
    "via",
    "defend",
    "line",
    "patrol",
    "escort",
    "support",
    "ferry",
    "invade",
    "drop",
    "recon",
    "strike",
    "intercept",
    "road",
    "fort",
    "watchtower",
    "airfield",
    "explore",
    "garrison",
    "refit",
]

Reason: TypeAlias = Literal[
    # The unit is working on its job.
    "ordered",
    "marching",
    "attacking",
    "on_station",
    "no_work",
    "resupplying",
    "keeping_pace",
    "queuing",
    "made_room",
    "going_round",
    "alerted",
    "building",
    "flying",
    "awaiting_ship",
    "loading",
    "aboard",
    "landing",
    # The unit has a job but is held up.
    "needs_escort",
    "recovering",
    "routed",
    "no_room",
    "danger",
    "outmatched",
    "cannot_attack",
    "forbidden",
    "supply_limit",
    "no_ships",
    "beach_held",
    "out_of_range",
    "unreachable",
    "enemy_reach",
    "aircraft_reach",
    "beach_lost",
    "last_defender",
    "would_be_cut_off",
    # The unit has no job.
    "awaiting_orders",
    "arrived",
    "taken",
    "explored",
    "target_gone",
    "worn",
    "no_route",
    "blocked",
    "relieved",
    "emplaced",
    "razed",
    "strayed",
    "refitted",
    "embarked",
    "landed",
    "built",
    "time_up",
    "gave_way",
]

#: A unit that is held up for one of these reasons keeps its job, and is reported to the player.
HELD_UP: tuple[Reason, ...] = (
    "danger",
    "outmatched",
    "cannot_attack",
    "needs_escort",
    "forbidden",
    "supply_limit",
    "no_ships",
    "beach_held",
    "out_of_range",
    "unreachable",
    "no_room",
    "enemy_reach",
    "aircraft_reach",
    "beach_lost",
    "last_defender",
    "would_be_cut_off",
)
#: A unit normally waits for a few turns for one of these reasons. It is reported to the player if
#: the wait goes on, and what it waits for is not coming.
WAITING: tuple[Reason, ...] = (
    "no_work",
    "resupplying",
    "keeping_pace",
    "queuing",
    "awaiting_ship",
    "loading",
    "aboard",
    "landing",
    "recovering",
)
#: A job that ends for one of these reasons has failed, and giving it again would not help.
FAILED: tuple[Reason, ...] = ("no_route", "blocked", "strayed", "worn")


def places_of(posture: Posture | None) -> tuple[Tile, ...]:
    """Return every hex that a Posture names."""
    match posture:
        case Move(tiles) | HoldLine(tiles) | Patrol(tiles) | Build(_, tiles):
            return tiles
        case Ferry(start, end):
            return start, end
        case Take(tile) | Defend(tile) | Rally(tile) | Invade(tile) | Drop(tile):
            return (tile,)
        case Recon(tile) | Strike(tile) | Intercept(tile):
            return (tile,)
        case Govern(optional) | Garrison(optional) | ExtendSupply(optional):
            return () if optional is None else (optional,)
        case None | Explore() | Hunt() | Raze() | Escort() | Support() | Refit() | Embark():
            return ()
        case _:
            assert_never(posture)
