"""A unit's standing job, and the reasons that it can give for what it is doing."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from everylastcity.content.units import Hexes
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.schema import Bounds, Tagged

MOST_WAYPOINTS = 20


@dataclass(frozen=True, slots=True)
class Move(Tagged):
    """Go to each waypoint in turn, without attacking."""

    waypoints: Annotated[tuple[Tile, ...], Bounds(1, MOST_WAYPOINTS)]


@dataclass(frozen=True, slots=True)
class Explore(Tagged):
    """Uncover the nearest unexplored ground, keeping clear of the enemy."""


@dataclass(frozen=True, slots=True)
class Take(Tagged):
    """March on a city and attack it until it falls."""

    city: Tile


@dataclass(frozen=True, slots=True)
class Hunt(Tagged):
    """Close with a Contact and attack it."""

    contact: int


@dataclass(frozen=True, slots=True)
class Defend(Tagged):
    """Dig in at `centre`, and strike at enemies within `radius` of it when the odds are good."""

    centre: Tile
    radius: Hexes


@dataclass(frozen=True, slots=True)
class Govern(Tagged):
    """Integrate `city`, and then whichever is most worth it. With None, choose the first too."""

    city: Tile | None = None


@dataclass(frozen=True, slots=True)
class Garrison(Tagged):
    """Keep order in `city` until relieved. With None, in the nearest that is short."""

    city: Tile | None = None


@dataclass(frozen=True, slots=True)
class ExtendSupply(Tagged):
    """Emplace as near to `toward` as supply reaches. With None, toward whoever lacks supply."""

    toward: Tile | None = None


@dataclass(frozen=True, slots=True)
class Rally(Tagged):
    """Go to the hex with room that is nearest to `point`."""

    point: Tile


@dataclass(frozen=True, slots=True)
class Raze(Tagged):
    """Spend the turn destroying the city that the unit is in."""


Posture: TypeAlias = (
    Move | Explore | Take | Hunt | Defend | Govern | Garrison | ExtendSupply | Rally | Raze
)

Reason: TypeAlias = Literal[
    # At work.
    "ordered",
    "marching",
    "attacking",
    "on_station",
    "no_work",
    "resupplying",
    # Held up.
    "needs_escort",
    "recovering",
    "routed",
    "no_room",
    "danger",
    "outmatched",
    "cannot_attack",
    # Without a job.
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
]

#: A unit that is held up for one of these reasons keeps its job, but says that it needs a look.
HELD_UP: tuple[Reason, ...] = ("danger", "outmatched", "cannot_attack", "needs_escort")
