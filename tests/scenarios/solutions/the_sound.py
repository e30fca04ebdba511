from everylastcity.protocol.postures import Defend, Hunt, Invade
from scenario_player import solves

GANNET_HEAD, SEAL_COVE, LONG_SANDS = (11, 9), (8, 12), (9, 2)
TROOPS = ("marines", "infantry", "armour", "artillery")


def cross(player, beach, *goals):
    """Fight any Destroyer in sight, land at a beach, and take the goals in order."""
    grid, warships = player.drawing.grid, player.units("destroyer", "cruiser")
    if player.turn == 1:
        player.post(player.units(*TROOPS, "transport"), Invade(player.at(beach)))
    if prey := player.enemies("destroyer"):
        player.post(warships, Hunt(min(prey, key=lambda each: each.thirds or 3).id))
    elif player.turn < 4 or any(unit.aboard for unit in player.units()):
        player.post(warships, Invade(player.at(beach)))
    else:
        player.post(warships, Defend(player.at((13, 5)), 4))
    ashore = [
        unit
        for unit in player.units(*TROOPS)
        if unit.aboard is None and grid.column_row(unit.tile)[0] <= GANNET_HEAD[0]
    ]
    silent = player.status("silence_guns") == "done"
    left = (each for each in goals if not (silent if each == GANNET_HEAD else player.owns(each)))
    player.click(ashore, next(left))


@solves("the-sound", won=["sallow-fen"])
def behind_the_battery(player):
    cross(player, SEAL_COVE, GANNET_HEAD, "Skerrow")


@solves("the-sound", won=["the-last-boats"])
def over_the_sands(player):
    cross(player, LONG_SANDS, "Norwick", "Skerrow", GANNET_HEAD)
