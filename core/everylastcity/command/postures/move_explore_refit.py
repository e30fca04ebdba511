"""The Postures that travel without fighting: Move, Explore, Rally and Refit."""

from itertools import filterfalse, takewhile

from everylastcity.command.knowledge.intelligence_picture import Picture, RouteCaution
from everylastcity.command.knowledge.supply_lines import supply_state
from everylastcity.command.routing.chosen_way import keep_to_way
from everylastcity.command.routing.kept_routes import kept_route
from everylastcity.command.routing.move_toward_destination import (
    go_near,
    go_to,
    room_in,
    route_to_nearest,
)
from everylastcity.command.routing.movement_by_turn import turn_ends
from everylastcity.command.routing.pathfinding import find_route
from everylastcity.command.routing.route_search import Route
from everylastcity.command.unit_actions import Action, Finish, Stand, Walk
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Explore, Move, Rally, Refit
from everylastcity.rules.city_stats import is_settled
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.supply import attrition
from everylastcity.rules.unit_capabilities import domain_of, full_strength

#: An explorer tries this many routes to one set of hexes before it treats them all as too far.
_MAX_EXPLORE_TRIES = 3
#: An explorer leaves ground to this many of the nearest lower-numbered explorers.
_MAX_SENIORS = 8


def refit(picture: Picture, unit: Unit, posture: Refit, allowance: MoveAllowance) -> Action:
    """Get away from the enemy and into supply, and rest there until at full strength."""
    if unit.strength >= full_strength(unit) and unit.supply == "supplied":
        return Finish("refitted")
    danger = picture.threat(domain_of(picture.rules, unit))[1]
    quiet = (picture.supply.supplied - danger) | TileSet.of(picture.grid, picture.forces.cities)
    way = None
    if not allowance.spent:
        way = _route_home_if_isolated(picture, unit, allowance)
        way = way or route_to_nearest(picture, unit, quiet & picture.supply.supplied)
    # The safe hex may be supplied only because the unit holds its current hex.
    if way and unit.tile in danger & picture.supply.supplied:
        way = way if way[-1] in picture.supply_with(unit, way[-1]).supplied else None
    return Walk(way) if way else rest(picture, unit, allowance)


def rest(picture: Picture, unit: Unit, allowance: MoveAllowance) -> Action:
    """Rest, after falling back to a hex where the unit can repair."""
    if unit.supply == "supplied" or unit.tile in picture.supply.supplied:
        return Stand("recovering")
    way = None if allowance.spent else route_to_nearest(picture, unit, picture.supply.supplied)
    return Walk(way) if way else Stand("resupplying")


def rally(picture: Picture, unit: Unit, posture: Rally, allowance: MoveAllowance) -> Action:
    """Go to the nearest ring around a point that has room, without stopping in a city."""
    grid, field = picture.grid, picture.field
    for radius in range(picture.rules.command.rally_radius + 1):
        outside = tuple(filterfalse(field.cities.__contains__, grid.disc(posture.point, radius)))
        goal = room_in(picture, unit, outside)
        if unit.tile in goal:
            return Finish("arrived")
        if goal and allowance.spent:
            return Stand("marching")
        route = kept_route(picture, unit, goal)
        if goal and not route:
            # The player did not choose this route, so the unit must not starve on it.
            fed = picture.supply.near(1) if picture.rules.supply.attrition else None
            route = find_route(picture, unit, goal, "wary", within=fed)
        if route and not field.is_barred(route[0], unit, picture.forces.claims):
            return Walk(route)
    return Finish("no_route")


def move(picture: Picture, unit: Unit, posture: Move, allowance: MoveAllowance) -> Action:
    """Visit each waypoint."""
    waypoint, *later = posture.waypoints
    action = visit(picture, unit, waypoint, allowance)
    if posture.way and isinstance(action, Walk):
        return keep_to_way(picture, unit, posture.way, action)
    return action or Finish("arrived", Move(tuple(later), posture.way) if later else None)


def visit(picture: Picture, unit: Unit, tile: Tile, allowance: MoveAllowance) -> Action | None:
    """Go to a hex, or as near as there is room. Return None if the unit is there.

    A Formation's units go as near as they can, whatever is in the way.
    """
    if unit.tile == tile:
        return None
    if unit.in_step or not picture.field.has_room(tile, unit):
        return go_near(picture, unit, tile, allowance)
    return go_to(picture, unit, tile, allowance)


def explore(picture: Picture, unit: Unit, posture: Explore, allowance: MoveAllowance) -> Action:
    """Go to unexplored ground, preferring large areas that no other explorer is near."""
    if allowance.spent:
        return Stand("marching")
    kind, fed = picture.rules.units[unit.type], picture.supply.extended
    if way := _route_home_if_isolated(picture, unit, allowance):
        return Walk(way)
    # An isolated unit has half its Move and must turn back halfway, and most terrain costs more
    # than 1. So divide by 6.
    leash = max(picture.rules.command.venture, kind.endurance * kind.move // 6)
    grid, explored = picture.grid, picture.known_terrain.explored
    within = picture.supply.near(leash) | TileSet.of(grid, (unit.tile,)).grown()
    unexplored = within - explored
    kept = kept_route(picture, unit, unexplored) or ()
    if kept and _can_return(picture, unit, kept, allowance):
        return Walk(kept)
    spacing = picture.rules.command.explorer_spacing
    seniors = [other.tile for other in picture.doing(posture) if other.id < unit.id]
    seniors.sort(key=lambda tile: grid.distance(tile, unit.tile))
    others = TileSet.of(grid, seniors[:_MAX_SENIORS]).grown(spacing)
    broad = unexplored - picture.known_terrain.explored_and_beside

    def sortie(goal: TileSet, caution: RouteCaution) -> Route | None:
        for _ in range(_MAX_EXPLORE_TRIES):
            route = goal and find_route(
                picture, unit, goal, caution, within=within, shun=explored - fed
            )
            if not route or _can_return(picture, unit, route, allowance):
                return route or None
            goal -= TileSet.of(grid, route[-1:]).grown(kind.sight)
        return None

    for goal in (broad - others, broad, unexplored):
        if route := sortie(goal, "wary"):
            return Walk(route)
    if way := route_to_nearest(picture, unit, fed):
        return Walk(way)
    if unit.supply == "isolated" and unit.tile in fed:
        return Stand("resupplying")
    return Stand("danger") if sortie(unexplored, "bold") else Finish("explored")


def _route_home_if_isolated(picture: Picture, unit: Unit, allowance: MoveAllowance) -> Route | None:
    """Return a route to a settled city for a unit that is isolated where supply was expected."""
    if unit.supply != "isolated":
        return None
    cities = picture.forces.cities.values()
    home = tuple([city.tile for city in cities if is_settled(picture.rules, city)])
    if not allowance.moved and unit.tile in picture.supply.extended:
        explored = picture.known_terrain.explored
        return find_route(picture, unit, home, "peaceful", within=explored) if home else None
    return kept_route(picture, unit, home)


def _can_return(picture: Picture, unit: Unit, route: Route, allowance: MoveAllowance) -> bool:
    """Return whether a unit can follow a route to unexplored ground and return unharmed.

    Unharmed means that it suffers no attrition.
    """
    rules, supply = picture.rules, picture.supply
    out = tuple(takewhile(picture.known_terrain.explored.__contains__, route))
    there = unit.copy()
    there.tile = out[-1] if out else unit.tile
    back = route_to_nearest(picture, there, supply.extended) or ()
    if not back and there.tile not in supply.extended:
        return not rules.supply.attrition
    trip, cut_off = (unit.tile, *out, *back), unit.cut_off
    for end in turn_ends(picture, unit, trip[1:], supply, allowance):
        cut_off = cut_off + 1 if supply_state(rules, supply, unit, trip[end]) == "isolated" else 0
        if attrition(rules, unit, cut_off):
            return False
    return True
