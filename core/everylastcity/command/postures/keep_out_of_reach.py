"""Keeps a loaded or unarmed unit out of the enemy's known reach, whatever its Posture."""

from everylastcity.command.knowledge.enemy_reach import EnemyReach, presses_on
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.move_toward_destination import caution_of
from everylastcity.command.routing.movement_by_turn import turn_ends
from everylastcity.command.routing.pathfinding import find_route
from everylastcity.command.routing.route_search import Route
from everylastcity.command.unit_actions import Stand, Walk
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Reason
from everylastcity.rules.movement import MoveAllowance


def keep_out_of_reach(
    picture: Picture, unit: Unit, reach: EnemyReach, action: Walk | Stand, allowance: MoveAllowance
) -> Walk | Stand:
    """Return what a unit does in place of the `action` of its job. The allowance is not spent."""
    route = action.route if isinstance(action, Walk) else ()
    # A unit that presses on looks for a way round only when it plans a route or sights something.
    planned = route and (allowance.moved or route != unit.route)
    if presses_on(unit) and (not planned or reach.may_cover(route[-1])):
        return action
    inside = reach.covers(unit.tile)
    ahead = [tile for tile in route[: picture.rules.command.detour] if reach.covers(tile)]
    if not (inside or ahead):
        return action
    if ahead and not inside and (detour := _detour(picture, unit, reach, route)):
        return Walk(detour)
    if presses_on(unit) or (
        route and not reach.covers(_end_of_move(picture, unit, route, allowance))
    ):
        return action
    if not inside:
        return Stand(reason_to_wait(reach, ahead[0]))
    way = way_out(picture, unit, reach)
    if way is None:
        # With nowhere to go, a ship may as well go on. A ground unit would walk to its death.
        afloat = picture.rules.units[unit.type].gait == "ship"
        return action if afloat or not route else Stand(reason_to_wait(reach, unit.tile))
    return action if _is_quicker_to_go_on(picture, unit, reach, action, way) else Walk(way)


def reason_to_wait(reach: EnemyReach, tile: Tile) -> Reason:
    """Return why a unit does not go to a hex that is in reach."""
    return "aircraft_reach" if reach.is_only_from_the_air(tile) else "enemy_reach"


def way_out(picture: Picture, unit: Unit, reach: EnemyReach) -> Route | None:
    """Return a route to the nearest hex that is out of reach and no further than a detour."""
    near = TileSet.of(picture.grid, (unit.tile,)).grown(picture.rules.command.detour)
    near &= picture.known_terrain.explored
    safe = (near & picture.open_to(unit)) - reach.hexes
    caution = caution_of(picture, unit)
    route = find_route(picture, unit, safe, caution, within=near) if safe else None
    if route is None and safe and caution == "wary":
        route = find_route(picture, unit, safe, "peaceful", within=near)
    barred = route and picture.field.is_barred(route[0], unit, picture.forces.claims)
    return None if barred else route or None


def _detour(picture: Picture, unit: Unit, reach: EnemyReach, route: Route) -> Route | None:
    """Return a route to the same hex that is wholly out of reach, if it is not much longer."""
    if reach.covers(route[-1]):
        return None
    longest, goal = len(route) + picture.rules.command.detour, TileSet.of(picture.grid, route[-1:])
    near = TileSet.of(picture.grid, (unit.tile, *route)).grown(picture.rules.command.detour)
    found = find_route(picture, unit, goal, caution_of(picture, unit), within=near - reach.hexes)
    if not found or picture.field.is_barred(found[0], unit, picture.forces.claims):
        return None
    return found if len(found) <= longest else None


def _end_of_move(picture: Picture, unit: Unit, route: Route, allowance: MoveAllowance) -> Tile:
    steps = turn_ends(picture, unit, route[: allowance.points], left=allowance)[0]
    return (unit.tile, *route)[steps]


def _is_quicker_to_go_on(
    picture: Picture, unit: Unit, reach: EnemyReach, action: Walk | Stand, way: Route
) -> bool:
    """Return whether a unit's job takes it to safety, or lands its troops, before `way` does."""
    turns = len(turn_ends(picture, unit, way))
    troops = picture.rules.units[unit.type].carries and picture.field.cargo(unit)
    if isinstance(action, Stand):
        landing = action.reason == "landing" or (action.reason == "beach_held" and turns > 1)
        return bool(troops) and landing
    route = action.route[: picture.rules.command.detour + 1]
    ends = turn_ends(picture, unit, route)
    if troops and route == action.route and len(ends) < turns:
        return True
    return any(not reach.covers((unit.tile, *route)[end]) for end in ends[:turns])
