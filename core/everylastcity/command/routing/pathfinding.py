"""Finds routes across the map as one seat knows it."""

from itertools import repeat
from typing import TypeAlias

from everylastcity.command.knowledge.intelligence_picture import Picture, RouteCaution
from everylastcity.command.routing.route_search import (
    EXACT,
    Route,
    RouteLimits,
    hex_surcharges,
    search_route,
)
from everylastcity.command.sanctions_unit_limits import allowed_hexes
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import FloodCosts, TileSet
from everylastcity.protocol.owned_units_and_cities import Unit

#: Some hexes. A tuple is quicker for a few, and a tile set for many.
Hexes: TypeAlias = TileSet | tuple[Tile, ...]

#: A flood stops at this much more than four times the straight distance.
_DETOUR = 160
#: On a small map, a flood is quicker than a search for a goal that is further than this.
_CLOSE = 10
#: The search is exact for a goal within this many hexes.
NEAR = 20
#: The search's haste for a goal that is further, and for one that is beyond a flood's reach.
MARCHING, _HEADLONG = 12, 24
#: The search is used for a goal of up to this many hexes.
_FEW = 61
#: A flood's time grows as the cube of its reach, so none is used for a goal further than this.
_MAX_FLOOD = 150


def route_limit(distance: int) -> int:
    """Return the cost at which a flood toward a hex that is `distance` hexes away stops."""
    return _DETOUR + 4 * distance


def find_route(
    picture: Picture,
    unit: Unit,
    goal: Hexes,
    caution: RouteCaution,
    *,
    into_goal: bool = False,
    within: TileSet | None = None,
    shun: TileSet | None = None,
) -> Route | None:
    """Return a route to any hex of `goal`, or None if there is none. No distance is too far.

    With `into_goal`, the last step may enter a hex that `caution` would forbid. The route stays
    inside `within`, and inside what the unit's Sanctions allow. Hexes in `shun` cost more, so the
    route makes a short detour to avoid them.

    A search finds most routes. A flood finds the rest: those to a wide goal, those that go far
    round something, and the long ones on a small map.
    """
    if not goal:
        return None
    if (sanctioned := allowed_hexes(picture, unit)) is not None:
        within = sanctioned if within is None else within & sanctioned
    limits, grid, distance = RouteLimits(caution, into_goal, within, shun), picture.grid, 0
    if len(goal) <= _FEW:
        tiles = tuple(goal)
        distance = min(map(grid.distance, repeat(unit.tile), tiles))
        if distance <= _CLOSE or not grid.is_small:
            haste = EXACT if distance <= NEAR else MARCHING
            found = search_route(picture, unit, tiles, limits, haste, search_budget(distance))
            if found.complete:
                return found.route
    wide = goal if isinstance(goal, TileSet) else TileSet.of(grid, goal)
    costs = _flood_costs(picture, unit, wide, limits, route_limit(distance))
    start = TileSet.of(grid, (unit.tile,))
    if distance <= _MAX_FLOOD:
        rings = start.flood_with(costs, wide)
        if reached := rings[-1] & wide:
            return rings.path(unit.tile, next(iter(reached)))
        if rings.ran_out():
            return None
    allowed = costs.enterable() | start
    if not (ends := wide & start.connected(allowed)):
        return None
    nearest = min(ends, key=lambda tile: grid.distance(unit.tile, tile))
    return search_route(picture, unit, (nearest,), limits, _HEADLONG, grid.size).route


def _flood_costs(
    picture: Picture,
    unit: Unit,
    goal: TileSet,
    limits: RouteLimits,
    limit: int,
) -> FloodCosts:
    """Return the tolls of `search_route` as tile sets."""
    rules, terrain, within, shun = picture.rules, picture.known_terrain, limits.within, limits.shun
    gait = rules.units[unit.type].gait
    held, danger = picture.threat("sea" if gait == "ship" else "land")
    _, crowded, near, crowded_front, forced = hex_surcharges(rules.command, limits.caution)
    tolls, full = list(terrain.costs(gait).items()), picture.full_hexes()
    extras: list[tuple[int | None, TileSet]] = []
    if gait == "ship":
        tolls.append((rules.land.road_cost, picture.docks()))
        extras.append((0, picture.docks()))
    if limits.into_goal:
        extras.append((0, goal))
    extras.append((forced, held))
    if limits.caution == "escorted":
        field = picture.field
        guarded = (t for t in danger.among(field.stacks) if field.combatants(t, unit.owner))
        extras.append((0, TileSet.of(picture.grid, guarded)))
    extras += [(crowded_front, danger & full), (near, danger), (crowded, full)]
    if shun:
        extras.append((rules.command.danger_toll, shun))
    return FloodCosts(tolls, limit, terrain.fords, rules.land.river_cost, within, extras)


def search_budget(distance: int) -> int:
    """Return how many hexes a search may expand before a flood would have been quicker."""
    return 60 + distance * distance // 6
