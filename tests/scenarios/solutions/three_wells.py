from everylastcity.protocol.postures import Defend
from scenario_player import solves

SWEET_WELL, DEEP_WELL = (7, 7), (12, 14)
GUN_POSTS = {SWEET_WELL: (6, 7), DEEP_WELL: (11, 14)}


def take_and_keep(player, units, well):
    """Attack whoever is on the well. Then the foot digs in on it, with the guns just behind."""
    contacts, tile = player.view.knowledge.contacts.values(), player.at(well)
    if any(each.live and each.tile == tile for each in contacts):
        player.click(units, well)
        return
    for unit in units:
        gun = unit.type == "artillery"
        player.post([unit], Defend(player.at(GUN_POSTS[well]), 2) if gun else Defend(tile, 1))


@solves("three-wells")
def both_near_wells_at_once(player):
    army = player.units("infantry", "artillery", "scout")
    take_and_keep(player, [unit for unit in army if unit.id % 2], DEEP_WELL)
    take_and_keep(player, [unit for unit in army if not unit.id % 2], SWEET_WELL)


@solves("three-wells")
def the_deep_well_and_then_the_middle(player):
    """Everyone breaks Oun's Vigil at the Deep Well. A guard stays, and the rest fight on."""
    army, well, grid = (
        player.units("infantry", "artillery"),
        player.at(DEEP_WELL),
        player.drawing.grid,
    )
    if player.turn > 7:
        player.staff("marshal")
        army = sorted(army, key=lambda unit: grid.distance(unit.tile, well))[:2]
    take_and_keep(player, army, DEEP_WELL)
