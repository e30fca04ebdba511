from everylastcity.protocol.postures import Defend, Hunt, Invade
from scenario_player import solves

GANNET_HEAD, SEAL_COVE, LONG_SANDS = (11, 9), (8, 12), (9, 2)
TROOPS = ("marines", "infantry", "armour", "artillery")


def cross(player, beach, *goals, escort=True):
    """Land at a beach in two trips, take the goals in order, and hunt Destroyers."""
    grid, warships = player.drawing.grid, player.units("destroyer", "cruiser")
    landing = Invade(player.at(beach))
    if player.turn == 1:
        first = player.units("marines", "armour", "sound_ferry") + player.units("artillery")[:1]
        player.post(first, landing)
    if player.turn == 3:
        player.post([unit for unit in player.units(*TROOPS) if unit.job != landing], landing)
    if escort and any(unit.job == landing for unit in player.units(*TROOPS)):
        player.post(warships, landing)
    elif prey := player.enemies("destroyer"):
        player.post(warships, Hunt(min(prey, key=lambda each: each.thirds or 3).id))
    else:
        player.post(warships, Defend(player.at((13, 5)), 4))
    ashore = [
        unit
        for unit in player.units(*TROOPS)
        if unit.aboard is None and grid.column_row(unit.tile)[0] <= GANNET_HEAD[0]
    ]
    silent = player.status("silence_guns") == "done"
    left = (each for each in goals if not (silent if each == GANNET_HEAD else player.owns(each)))
    player.click(ashore, next(left, "Skerrow"))


@solves("the-sound", won=["sallow-fen"])
def behind_the_battery(player):
    cross(player, SEAL_COVE, GANNET_HEAD, "Skerrow")


@solves("the-sound", won=["the-last-boats"])
def over_the_sands(player):
    cross(player, LONG_SANDS, "Skerrow", GANNET_HEAD)


@solves("the-sound", won=["the-last-boats"])
def warships_set_loose(player):
    cross(player, LONG_SANDS, "Skerrow", GANNET_HEAD, escort=False)
