from scenario_player import solves
from scenario_tactics import defend, move

#: For each town: where its fire-raiser starts, what he sets alight, and where he hides afterwards.
FIRES = {
    "Mere Head": ((8, 1), (9, 1), (7, 1)),
    "Eel Wick": ((12, 9), (11, 8), (11, 11)),
    "Saltcote": ((15, 6), (16, 6), (16, 4)),
}
#: Where the Partisan starts who is to keep each town.
KEEPERS = {"Mere Head": (11, 0), "Eel Wick": (10, 11), "Saltcote": (14, 8)}
PETROL_DUMP = (6, 2)


def partisans_from(player, *places):
    homes = [player.at(place) for place in places]
    return [unit for unit in player.units("partisan") if unit.origin in homes]


def raise_the_towns(player, kept=tuple(FIRES)):
    """Light all three fires, slip into the towns as they rise, and then burn the petrol."""
    for town, (start, bait, hide) in FIRES.items():
        if player.turn < 4:
            move(player, partisans_from(player, start), bait if player.turn == 1 else hide)
        elif town in kept and player.owns(town):
            defend(player, partisans_from(player, KEEPERS[town], town), town, 0)
    west = partisans_from(player, (8, 1)) + player.units("paratroops", "infantry")
    if player.owns("Tollen"):
        defend(player, west, "Tollen", 0)
    elif player.turn >= 4:
        move(player, west, PETROL_DUMP if player.status("burn_petrol") == "open" else (3, 4))


@solves("quarter-day", won=["the-night-mail"])
def leaving_eel_wick_to_its_militia(player):
    raise_the_towns(player, kept=("Mere Head", "Saltcote"))
    if player.turn >= 4:
        defend(player, partisans_from(player, (12, 9)), "Saltcote", 0)
        defend(player, partisans_from(player, (15, 6)), "Mere Head", 0)
        defend(player, partisans_from(player, KEEPERS["Eel Wick"]), (11, 11), 0)


@solves("quarter-day", won=["the-pay-ships"])
def every_town_and_the_customs_house(player):
    raise_the_towns(player)
    if player.turn >= 4:
        defend(player, partisans_from(player, (12, 9)), "Eel Wick", 0)
        if not player.owns("Marl Gate"):
            player.click(partisans_from(player, (15, 6), "Mere Head"), "Marl Gate")
