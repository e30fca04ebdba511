"""Avoids finding a route again: keeps a unit's route, mends it, or shares a friend's."""

from itertools import compress
from operator import not_

from everylastcity.command.knowledge.intelligence_picture import Picture, RouteCaution
from everylastcity.command.routing.pathfinding import (
    MARCHING,
    NEAR,
    Hexes,
    find_route,
    search_budget,
)
from everylastcity.command.routing.route_search import (
    EXACT,
    Route,
    RouteLimits,
    search_route,
)
from everylastcity.command.sanctions_unit_limits import allowed_hexes, has_movement_limits
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit

#: A unit's stored route is checked this many hexes ahead, and is mended over as many.
_LOOKAHEAD = 6
#: A unit considers joining this many of the latest routes to its goal.
_MAX_SHARED = 6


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
    if not goal or toward is None or picture.grid.distance(unit.tile, toward) <= NEAR:
        return find_route(picture, unit, goal, caution, into_goal=into_goal)
    key = toward, picture.rules.units[unit.type].gait, caution, into_goal
    earlier = picture.marches.setdefault(key, [])
    shared = _route_to_share(picture, unit, [each for each in earlier if each[-1] in goal])
    route = _joined(picture, unit, shared, caution, MARCHING) if shared else None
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
    most = search_budget(picture.grid.distance(unit.tile, rest[0]))
    start = search_route(picture, unit, rest[:1], limits, haste, most).route
    if not start or any(map(rest.__contains__, (unit.tile, *start[:-1]))):
        return None
    return start + rest[1:]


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
