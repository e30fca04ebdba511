from everylastcity.protocol.postures import Defend, Move
from scenario_player import solves

#: Where each band starts, what it sets alight, its way round the garrison, and its town.
BANDS = {
    (8, 3): ((9, 1), (11, 0), "Mere Head"),
    (12, 10): ((11, 8), (10, 12), "Eel Wick"),
    (15, 8): ((16, 6), (14, 7), "Saltcote"),
}
PETROL_DUMP = (6, 2)


def raise_the_towns(player):
    """One of each band draws the garrison out, and both go round it to the town."""
    for start, (bait, detour, town) in BANDS.items():
        band = [unit for unit in player.units("partisan") if unit.origin == player.at(start)]
        if player.turn == 1:
            player.post(band[:1], Move((player.at(bait),)))
            player.post(band[1:], Move((player.at(detour),)))
        elif player.turn < 5:
            player.post(player.units("partisan", at=bait), Move((player.at(detour),)))
        elif player.owns(town):
            risen = [unit for unit in player.units("partisan") if unit.origin == player.at(town)]
            player.post(band + risen, Defend(player.at(town), 0))
    north = [unit for unit in player.units("partisan") if unit.origin == player.at((8, 3))]
    if player.status("burn_petrol") == "open":
        player.click(north[:1] + player.units("paratroops"), PETROL_DUMP)
    elif player.status("burn_petrol"):
        west = north[:1] + player.units("paratroops", "infantry")
        player.post(west, Defend(player.at("Tollen" if player.owns("Tollen") else (3, 4)), 0))


@solves("quarter-day", won=["the-night-mail"])
def three_fires(player):
    raise_the_towns(player)


@solves("quarter-day", won=["the-pay-ships"])
def against_unpaid_garrisons(player):
    raise_the_towns(player)


@solves("quarter-day", won=["the-pay-ships"])
def and_the_customs_house(player):
    raise_the_towns(player)
    if player.turn > 12 and not player.owns("Marl Gate"):
        starts = [player.at(each) for each in ((15, 8), "Saltcote", "Mere Head")]
        east = [unit for unit in player.units("partisan") if unit.origin in starts]
        player.click(east, "Marl Gate")
