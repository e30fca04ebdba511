from everylastcity.protocol.postures import Defend, Move, Take
from scenario_player import solves

NECK, FORD = (8, 7), (11, 12)


def shut_the_neck(player, village, by):
    """Take a village for supply, stand on the Neck, and attack once the corps is starving."""
    motors = player.units("armour", "mechanised")
    if player.turn > 8:
        player.staff()
    if player.turn == 1:
        player.post(motors, Move((player.at(by),)))
    elif village == "Panside" and player.turn == 2:
        player.click(motors, FORD)
    elif not player.owns(village) and player.turn < 7:
        player.post(motors, Take(player.at(village)))
    else:
        player.post(player.units("armour")[:2], Defend(player.at(NECK), 1))
        player.post(player.units("armour")[2:], Defend(player.at((7, 7)), 2))


@solves("the-bag", won=["the-last-boats"])
def round_by_the_north(player):
    shut_the_neck(player, "Samphire", by=(13, 3))


@solves("the-bag", won=["sallow-fen"])
def round_by_the_south(player):
    shut_the_neck(player, "Panside", by=(14, 11))
    if player.owns("Panside") and not player.owns("Samphire"):
        player.click(player.units("mechanised"), "Samphire")
