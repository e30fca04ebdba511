"""Routes at sea: where a ship can go, and how an unarmed ship avoids the enemy."""

from collections.abc import Iterable, Iterator

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.move_toward_destination import go_to_any
from everylastcity.command.routing.pathfinding import find_route
from everylastcity.command.unit_actions import Stand, Walk
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.known_enemies_and_terrain import Contact
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.unit_capabilities import domain_of, is_armed

#: A ship makes a detour of up to this many turns to get round an enemy.
_DETOUR_TURNS = 2


def reachable_water(picture: Picture, ship: Unit) -> TileSet:
    """Return the hexes that a ship may reach, including the seat's ports and seas beyond them."""
    return reachable_water_from(picture, TileSet.of(picture.grid, (ship.tile,)))


def reachable_water_from(picture: Picture, tiles: TileSet) -> TileSet:
    """Return the hexes that a ship may reach if it starts from any of some hexes."""
    known_terrain = picture.known_terrain
    found, docks = known_terrain.connected_area_from("ship", tiles), picture.docks()
    while reached := docks & (docks.grown() & found).grown():
        docks -= reached
        found |= reached | known_terrain.connected_area_from("ship", reached)
    return found


def sail(
    picture: Picture, ship: Unit, goals: Iterable[TileSet], allowance: MoveAllowance
) -> Walk | Stand | None:
    """Sail to the first of `goals` that has room. Return None if the ship is there.

    It passes next to a warship only under escort, and waits if the detour round an enemy is too
    long.
    """
    sea = reachable_water(picture, ship)
    afloat = [goal & sea for goal in goals]
    going = go_to_any(picture, ship, afloat, allowance, "peaceful")
    contacts = [each for each in picture.knowledge.contacts.values() if each.domain == "sea"]
    if not contacts or not isinstance(going, Walk):
        return going
    free = [room for goal in afloat if (room := goal & picture.open_to(ship))]
    direct = find_route(picture, ship, free[0], "bold") or going.route
    longest = len(direct) + _DETOUR_TURNS * picture.rules.units[ship.type].move
    for shunned in _hexes_to_avoid(picture, ship, contacts):
        for goal in free:
            route = find_route(picture, ship, goal, "peaceful", within=sea - shunned)
            if route and len(route) <= longest:
                return Walk(route)
    return Stand("danger")


def _hexes_to_avoid(picture: Picture, ship: Unit, contacts: list[Contact]) -> Iterator[TileSet]:
    """Yield sets of hexes to avoid, from the most cautious choice to the least.

    The first set covers every remembered ship, so that a detour round one is completed after it is
    lost from sight.
    """
    grid, kinds = picture.grid, picture.rules.units
    lately = picture.turn - picture.rules.command.wary_turns
    for known in (contacts, [each for each in contacts if each.live or each.seen >= lately]):
        armed = (each.tile for each in known if each.type is None or kinds[each.type].attack)
        yield TileSet.of(grid, armed).grown() | TileSet.of(grid, (each.tile for each in known))
    if _is_escorted(picture, ship):
        yield TileSet(grid)


def _is_escorted(picture: Picture, ship: Unit) -> bool:
    rules = picture.rules
    return any(
        other.owner == ship.owner and domain_of(rules, other) == "sea" and is_armed(rules, other)
        for tile in picture.grid.disc(ship.tile, rules.command.guard_radius)
        for other in picture.field.stacks.get(tile, ())
    )
