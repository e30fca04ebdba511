"""Keeps a marching unit to the route that its player was shown."""

from collections.abc import Iterable
from itertools import takewhile

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.move_toward_destination import caution_of, escorted_route
from everylastcity.command.routing.pathfinding import find_route
from everylastcity.command.routing.route_search import Route
from everylastcity.command.unit_actions import Stand, Walk
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_capabilities import domain_of

#: A unit may go this many hexes to either side of its way, which is enough to pass one enemy.
LEEWAY = 2


def corridor_of(picture: Picture, way: Iterable[Tile]) -> TileSet:
    """Return the hexes that count as being on a way."""
    return TileSet.of(picture.grid, filter(picture.grid.contains, way)).grown(LEEWAY)


def route_within(picture: Picture, unit: Unit, end: Tile, corridor: TileSet) -> Route | None:
    """Return a route inside a corridor that is safe enough for the unit, or None."""
    caution, goal = caution_of(picture, unit), (end,)
    route = find_route(
        picture, unit, goal, caution, into_goal=caution != "escorted", within=corridor
    ) or escorted_route(picture, unit, goal, corridor)
    barred = route and picture.field.is_barred(route[0], unit, picture.forces.claims)
    return None if barred else route


def keep_to_way(picture: Picture, unit: Unit, way: tuple[Tile, ...], walk: Walk) -> Walk | Stand:
    """Return what a unit does in place of `walk`, if that would take it off its way.

    If the enemy has closed the way, it stops short of them. A unit that has been driven off the
    way, or that finds it impassable, goes as it can.
    """
    corridor, end = corridor_of(picture, way), walk.route[-1]
    if unit.tile not in corridor or all(map(corridor.__contains__, walk.route)):
        return walk
    if route := route_within(picture, unit, end, corridor):
        return Walk(route)
    forced = find_route(picture, unit, (end,), "bold", within=corridor)
    if not forced:
        return walk
    held, danger = picture.threat(domain_of(picture.rules, unit))
    steps = [*takewhile(lambda tile: tile not in held and tile not in danger, forced)][:-LEEWAY]
    while steps and not picture.field.has_room(steps[-1], unit):
        steps.pop()
    return Walk(tuple(steps)) if steps else Stand("danger")
