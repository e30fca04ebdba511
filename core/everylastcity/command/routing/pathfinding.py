"""Finds routes across the map as one seat knows it."""

from collections.abc import Sequence
from itertools import compress, repeat
from operator import not_
from typing import TypeAlias

from everylastcity.command.knowledge.intelligence_picture import Picture, RouteCaution
from everylastcity.command.knowledge.supply_lines import supply_state
from everylastcity.command.routing.route_search import (
    EXACT,
    Route,
    RouteLimits,
    hex_surcharges,
    search_route,
)
from everylastcity.command.sanctions_unit_limits import allowed_hexes, has_movement_limits
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import FloodCosts, TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.supply import Supply

__all__ = [
    "Hexes",
    "Route",
    "find_route",
    "kept_route",
    "plan_route",
    "reachable_this_turn",
    "route_limit",
    "turn_ends",
]

#: Some hexes. A tuple is quicker for a few, and a tile set for many.
Hexes: TypeAlias = TileSet | tuple[Tile, ...]

#: A flood stops at this much more than four times the straight distance.
_DETOUR = 160
#: A unit's stored route is checked this many hexes ahead, and is mended over as many.
_LOOKAHEAD = 6
#: On a small map, a flood is quicker than a search for a goal that is further than this.
_CLOSE = 10
#: The search is exact for a goal within `_NEAR` hexes. Beyond that its haste is `_MARCHING`, and
#: for a goal that is beyond a flood's reach it is `_HEADLONG`.
_NEAR, _MARCHING, _HEADLONG = 20, 12, 24
#: The search is used for a goal of up to this many hexes.
_FEW = 61
#: A flood's time grows as the cube of its reach, so none is used for a goal further than this.
_MAX_FLOOD = 150
#: A unit considers joining this many of the latest routes to its goal.
_MAX_SHARED = 6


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
            haste = EXACT if distance <= _NEAR else _MARCHING
            found = search_route(picture, unit, tiles, limits, haste, _search_budget(distance))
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


def kept_route(picture: Picture, unit: Unit, goal: Hexes) -> Route | None:
    """Return the unit's stored route, if it still leads to `goal` and is clear just ahead."""
    route = _stored_route(picture, unit, goal)
    return None if route is None or _is_crowded(picture, unit, route) else route


def plan_route(
    picture: Picture,
    unit: Unit,
    goal: Hexes,
    caution: RouteCaution,
    *,
    into_goal: bool = False,
    toward: Tile | None = None,
) -> Route | None:
    """Return the unit's stored route to `goal`, mended if need be, or else a new one.

    Its next few hexes are planned again if friends fill one of them, or if one is unexplored. A
    new route to a far hex joins one that another unit has found this turn, if that is on its way.
    So does one to a `goal` that surrounds the hex `toward`.
    """
    route = _stored_route(picture, unit, goal) if unit.route else None
    if route:
        charted = all(map(picture.knowledge.ground.__contains__, route[:_LOOKAHEAD]))
        if charted and not _is_crowded(picture, unit, route):
            return route
        if len(route) > 2 * _LOOKAHEAD:
            haste = EXACT if charted else EXACT * picture.rules.command.unknown_cost
            if mended := _joined(picture, unit, route[_LOOKAHEAD:], caution, haste):
                return mended
    if toward is None and not isinstance(goal, TileSet) and len(goal) == 1:
        toward = goal[0]
    if not goal or toward is None or picture.grid.distance(unit.tile, toward) <= _NEAR:
        return find_route(picture, unit, goal, caution, into_goal=into_goal)
    key = toward, picture.rules.units[unit.type].gait, caution, into_goal
    earlier = picture.marches.setdefault(key, [])
    shared = _route_to_share(picture, unit, [each for each in earlier if each[-1] in goal])
    route = _joined(picture, unit, shared, caution, _MARCHING) if shared else None
    route = route or find_route(picture, unit, goal, caution, into_goal=into_goal)
    if route and not (shared and len(route) - len(shared) <= 2 * _LOOKAHEAD):
        earlier.append(route)
    return route


def _route_to_share(picture: Picture, unit: Unit, routes: list[Route]) -> Route | None:
    """Return the part of one of some routes that a unit can join soonest with no real detour."""
    if not routes or has_movement_limits(unit):
        return None
    distance = picture.grid.distance
    best, nearest = None, distance(unit.tile, routes[0][-1]) - _LOOKAHEAD
    for route in routes[-_MAX_SHARED:]:
        goal, direct = route[-1], distance(unit.tile, route[-1])
        for index in range(0, len(route), _LOOKAHEAD // 2):
            away = distance(unit.tile, route[index])
            if _LOOKAHEAD <= away < nearest and away + distance(route[index], goal) <= direct + 1:
                best, nearest = route[index:], away
    return best


def _joined(
    picture: Picture, unit: Unit, rest: Route, caution: RouteCaution, haste: int
) -> Route | None:
    """Return a route to the start of `rest` and then along it, or None if none is found quickly."""
    limits = RouteLimits(caution, within=allowed_hexes(picture, unit))
    most = _search_budget(picture.grid.distance(unit.tile, rest[0]))
    start = search_route(picture, unit, rest[:1], limits, haste, most).route
    if not start or any(map(rest.__contains__, (unit.tile, *start[:-1]))):
        return None
    return start + rest[1:]


def _search_budget(distance: int) -> int:
    """Return how many hexes a search may expand before a flood would have been quicker."""
    return 60 + distance * distance // 6


def _stored_route(picture: Picture, unit: Unit, goal: Hexes) -> Route | None:
    """Return the stored route if it leads to `goal`, is passable, and has no enemy just ahead."""
    route, field, kind = unit.route, picture.field, picture.rules.units[unit.type]
    if not route or route[-1] not in goal or route[0] not in picture.grid.neighbours(unit.tile):
        return None
    held, danger = picture.held(), picture.danger(kind.domain)
    for tile in route[:_LOOKAHEAD]:
        if tile in danger or tile in held:
            return None
    allowed = allowed_hexes(picture, unit)
    if allowed is not None and not all(map(allowed.__contains__, route[:_LOOKAHEAD])):
        return None
    # Unexplored hexes may have turned out to be impassable, and a port may have been lost.
    costs = map(field.entry_costs(kind.gait).__getitem__, map(field.ground, route))
    for tile in compress(route, map(not_, costs)):
        if kind.gait != "ship" or not field.is_dock(tile, unit.owner):
            return None
    return route


def _is_crowded(picture: Picture, unit: Unit, route: Route) -> bool:
    """Return whether friends fill a hex of a route that the unit could reach this turn."""
    ahead = route[: picture.rules.units[unit.type].move + 1]
    for tile in filter(picture.full().__contains__, ahead):
        if picture.field.takes_room(unit, tile):
            return True
    return False


def turn_ends(
    picture: Picture,
    unit: Unit,
    route: Sequence[Tile],
    supply: Supply | None = None,
    left: MoveAllowance | None = None,
) -> list[int]:
    """Return how many hexes of `route` the unit has covered at the end of each turn.

    It assumes that no other unit moves. With `supply`, the unit slows after any turn that ends
    short of supply. `left` is the movement that remains in an activation that has begun.
    """
    field = picture.field
    ends = []
    here, allowance = unit.tile, left.copy() if left else field.allowance(unit, unit.tile)
    if unit.aboard is not None:
        unit = unit.copy()
        unit.aboard = None
    for index, tile in enumerate(route):
        cost = field.step_cost(unit, here, tile)
        if cost is None:
            raise ValueError(f"the route cannot enter hex {tile}")
        if not allowance.affords(cost):
            ends.append(index)
            if supply:
                unit = unit.copy()
                unit.supply = supply_state(picture.rules, supply, unit, here)
            allowance = field.allowance(unit, here)
        allowance.pay(cost, into_zone=field.is_stopped_by_zone(tile, unit))
        here = tile
    return [*ends, len(route)] if route else []


def reachable_this_turn(picture: Picture, unit: Unit) -> dict[Tile, int]:
    """Return the hexes where the unit could end this turn's move, with the points left at each."""
    field, claims = picture.field, picture.forces.claims
    best = {unit.tile: field.allowance(unit, unit.tile)}
    frontier = [unit.tile]
    for here in frontier:
        for tile in picture.grid.neighbours(here) if not best[here].spent else ():
            if tile in best and best[tile].points >= best[here].points - 1:
                continue  # Every step costs at least 1, so this cannot be better.
            allowance = best[here].copy()
            cost = field.step_cost(unit, here, tile)
            if cost is None or not allowance.affords(cost) or field.is_barred(tile, unit, claims):
                continue
            allowance.pay(cost, into_zone=field.is_stopped_by_zone(tile, unit))
            if tile not in best or allowance.points > best[tile].points:
                best[tile] = allowance
                frontier.append(tile)
    return {
        tile: max(0, allowance.points)
        for tile, allowance in best.items()
        if tile != unit.tile and field.has_room(tile, unit)
    }
