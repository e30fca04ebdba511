from everylastcity.protocol.postures import Build, Defend, Take
from scenario_player import solves

EAST_CAUSEWAY, NORTH_POST, SOUTH_POST, WEST_BANK = (12, 7), (13, 6), (13, 8), (8, 7)
TANK_POST = (13, 7)
#: Where each of the three Infantry that start by Tarnow goes, by its id.
POSTS = {3: EAST_CAUSEWAY, 4: SOUTH_POST, 5: EAST_CAUSEWAY}


def besiege(player, storm_from, sally_from, *, raid=False):
    """The northern Infantry digs in behind the Hornwork. Later both sides go in."""
    foot, assault = player.units("infantry"), Take(player.at("Karsk"))
    east = [unit for unit in foot if unit.id in POSTS]
    for unit in east:
        post = POSTS[unit.id]
        joins = post == EAST_CAUSEWAY and player.turn >= sally_from
        player.post([unit], assault if joins else Defend(player.at(post), 0))
    if player.turn == 1:
        player.post(player.units("engineer"), Build("fort", (player.at(NORTH_POST),)))
    player.post(player.units("artillery"), assault)
    if raid and not player.owns("Ashfoot") and player.status("magazine") == "open":
        player.post(player.units("armour"), Take(player.at("Ashfoot")))
    else:
        player.post(player.units("armour"), Defend(player.at(TANK_POST), 2))
    west = [unit for unit in foot if unit not in east]
    if player.turn >= storm_from:
        player.post(west, assault, "assault")
    else:
        player.post(west, Defend(player.at(WEST_BANK), 0))


@solves("the-lines-at-karsk")
def storm_as_soon_as_they_are_cut_off(player):
    besiege(player, storm_from=4, sally_from=4)


@solves("the-lines-at-karsk")
def raid_the_magazine_while_they_starve(player):
    besiege(player, storm_from=7, sally_from=6, raid=True)
