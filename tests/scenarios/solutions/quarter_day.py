from scenario_player import solves
from scenario_tactics import defend, move

#: For each town: where its fire-raiser starts, what he sets alight, and where he hides afterwards.
FIRES = {
    "Mere Head": ((11, 0), (9, 1), (7, 1)),
    "Eel Wick": ((13, 9), (11, 8), (13, 10)),
    "Saltcote": ((18, 7), (16, 6), (16, 4)),
}
PETROL_DUMP, OUTSIDE_TOLLEN = (6, 2), (3, 5)


def partisans_from(player, *places):
    homes = [player.at(place) for place in places]
    return [unit for unit in player.units("partisan") if unit.origin in homes]


def light_fires(player):
    for start, bait, hide in FIRES.values() if player.turn < 4 else ():
        move(player, partisans_from(player, start), bait if player.turn <= 2 else hide)


def keep(player, town, *starts):
    """Man a town that has risen, with its own Partisan and those from some other places."""
    if player.owns(town):
        defend(player, partisans_from(player, town, *starts), town, 0)


def raise_tollen(player, *starts):
    """Burn the petrol two turns before the bells, and have everyone else ready to walk in."""
    raiser = partisans_from(player, (7, 4))
    others = partisans_from(player, *starts) + player.units("paratroops", "infantry")
    if player.owns("Tollen"):
        defend(player, raiser + others, "Tollen", 0)
    elif player.turn >= 4:
        move(player, raiser, PETROL_DUMP if player.status("burn_petrol") == "open" else (3, 4))
        move(player, others, OUTSIDE_TOLLEN)


@solves("quarter-day", won=["the-night-mail"])
def giving_up_eel_wick(player):
    light_fires(player)
    keep(player, "Mere Head", (11, 0), (18, 7))
    keep(player, "Saltcote", (13, 9), (13, 11))
    raise_tollen(player, (9, 11))


@solves("quarter-day", won=["the-pay-ships"])
def every_town(player):
    light_fires(player)
    if player.turn == 1:
        move(player, partisans_from(player, (9, 11), (13, 11)), (8, 12))
    keep(player, "Mere Head", (11, 0))
    keep(player, "Saltcote", (13, 9), (18, 7))
    keep(player, "Eel Wick", (9, 11), (13, 11))
    raise_tollen(player)


@solves("quarter-day", won=["the-night-mail"])
def by_the_customs_house(player):
    light_fires(player)
    keep(player, "Saltcote", (13, 9), (13, 11))
    raise_tollen(player, (9, 11), (11, 0))
    if player.turn >= 4 and not player.owns("Marl Gate"):
        player.click(partisans_from(player, (18, 7)), "Marl Gate")
