"""The steps by which any Posture takes a unit somewhere without fighting."""

from collections.abc import Iterable
from itertools import repeat

from everylastcity.command.knowledge.intelligence_picture import Picture, RouteCaution
from everylastcity.command.routing.kept_routes import plan_route
from everylastcity.command.routing.pathfinding import Hexes, find_route
from everylastcity.command.routing.route_search import Route
from everylastcity.command.unit_actions import Action, Finish, Stand, Walk
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Escort, Reason
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.unit_capabilities import domain_of, is_armed, withdraws_below

#: A unit tries routes to this many sets of hexes before it treats them all as unreachable.
_MAX_GOALS = 3
#: Up to this many hexes, testing each is quicker than using tile sets.
_FEW_HEXES = 19
#: The statuses of a unit that is moving along its route.
UNDER_WAY: tuple[Reason, ...] = ("marching", "going_round")


def is_worn(picture: Picture, unit: Unit) -> bool:
    """Return whether the unit is too weak to look for a fight."""
    return unit.strength < withdraws_below(picture.rules, unit)


def caution_of(picture: Picture, unit: Unit) -> RouteCaution:
    """Return how a unit travels when it is not seeking a fight. Weak units avoid the enemy."""
    if not picture.rules.units[unit.type].fights:
        return "escorted"
    fit = unit.strength >= withdraws_below(picture.rules, unit) and is_armed(picture.rules, unit)
    return "peaceful" if fit else "wary"


def needs_guarding(rules: Ruleset, unit: Unit) -> bool:
    """Return whether a unit may go next to an enemy only where a friendly combat unit stands."""
    kind = rules.units[unit.type]
    return kind.domain == "land" and not kind.fights


def escorted_route(
    picture: Picture, unit: Unit, goal: Hexes, within: TileSet | None = None
) -> Route | None:
    """Return a route past the enemy for a unit that has a fit Escort beside it, or None."""
    escorted = needs_guarding(picture.rules, unit) and any(
        each.job == Escort(unit.id) and not each.routed and not is_worn(picture, each)
        for tile in picture.grid.disc(unit.tile, 1)
        for each in picture.field.combatants(tile, unit.owner)
    )
    return find_route(picture, unit, goal, "peaceful", within=within) if escorted else None


def goes_round(picture: Picture, unit: Unit, route: Route) -> bool:
    """Return whether a weak unit's route goes round an enemy that is on the straight line."""
    if not picture.knowledge.contacts or caution_of(picture, unit) == "peaceful":
        return False
    grid, near = picture.grid, picture.rules.command.alarm_radius
    danger, field = picture.danger(domain_of(picture.rules, unit)), picture.field
    if not any(map(danger.__contains__, grid.disc(unit.tile, near))):
        return False
    ahead = grid.straight_path(unit.tile, route[-1])[:near]
    barred = any(tile in danger and not field.combatants(tile, unit.owner) for tile in ahead)
    return barred and not any(tile in danger for tile in route)


def room_in(picture: Picture, unit: Unit, hexes: Hexes) -> Hexes:
    """Return those of some hexes on which a unit may be able to stop."""
    if isinstance(hexes, TileSet) and len(hexes) > _FEW_HEXES:
        return hexes & picture.open_to(unit)
    return tuple([tile for tile in hexes if picture.can_stop(unit, tile)])


def go_to_any(
    picture: Picture,
    unit: Unit,
    goals: Iterable[Hexes],
    allowance: MoveAllowance,
    caution: RouteCaution | None = None,
) -> Walk | Stand | None:
    """Go to the first of `goals` that is reachable and has room. Return None if there."""
    tried: list[Hexes] = []
    for wanted in goals:
        if unit.tile in wanted and unit.aboard is None:
            return None
        if goal := room_in(picture, unit, wanted):
            if len(tried) == _MAX_GOALS:
                break
            if allowance.spent:
                return Stand("marching")
            route = plan_route(picture, unit, goal, caution or caution_of(picture, unit))
            if route and not picture.field.is_barred(route[0], unit, picture.forces.claims):
                return Walk(route)
            tried.append(goal)
    return Stand(
        "danger" if tried and find_route(picture, unit, tried[-1], "bold") else "unreachable"
    )


def go_near(
    picture: Picture, unit: Unit, tile: Tile, allowance: MoveAllowance
) -> Walk | Stand | None:
    """Go to the nearest ring around a hex that has room. Return None if the unit is in it."""
    if unit.tile == tile and unit.aboard is None:
        return None
    rings = map(picture.grid.disc, repeat(tile), range(picture.rules.command.rally_radius + 1))
    return go_to_any(picture, unit, rings, allowance)


def go_to(picture: Picture, unit: Unit, tile: Tile, allowance: MoveAllowance) -> Action:
    """Go to a hex without fighting."""
    if allowance.spent:
        return Stand("marching")
    caution, goal = caution_of(picture, unit), (tile,)
    route = plan_route(picture, unit, goal, caution, into_goal=caution != "escorted")
    route = route or escorted_route(picture, unit, goal)
    if route is None:
        return Stand("danger") if find_route(picture, unit, goal, "bold") else Finish("no_route")
    if picture.field.is_barred(route[0], unit, picture.forces.claims):
        return Finish("blocked")
    return Walk(route)


def route_to_nearest(picture: Picture, unit: Unit, ground: TileSet) -> Route | None:
    """Return a route to the nearest of some hexes that has room.

    Return None if the unit is already on one, or has no route.
    """
    if unit.tile in ground:
        return None
    # Try an adjacent hex first, because one step takes at most one turn whatever it costs. Then try
    # explored ground, because an unexplored hex may turn out to be sea.
    near = tuple(filter(ground.__contains__, picture.grid.neighbours(unit.tile)))
    beside = TileSet.of(picture.grid, room_in(picture, unit, near))
    route = find_route(picture, unit, beside, "peaceful", within=beside)
    if route is None and (goal := room_in(picture, unit, ground)):
        route = find_route(picture, unit, goal, "peaceful", within=picture.known_terrain.explored)
        route = route or find_route(picture, unit, goal, "peaceful")
    barred = route and picture.field.is_barred(route[0], unit, picture.forces.claims)
    return None if barred else route
