from scenario_player import solves
from scenario_tactics import defend, distance, move


def man(player, units, place, radius=0):
    """March to a place that is far off, and dig in at one that is near."""
    far = [unit for unit in units if distance(player, unit.tile, place) > 2]
    move(player, far, place, stance="march")
    defend(player, [unit for unit in units if unit not in far], place, radius)


def fall_back(player, leave_tollen, leave_causeways):
    """Man both causeways early, and leave each line when its time is up."""
    wardens, guns = player.units(group="wardens"), player.units("artillery")
    others = [unit for unit in player.units("infantry") if not unit.group]
    if player.turn >= leave_causeways:
        infantry = sorted(wardens + others, key=lambda u: distance(player, u.tile, "Aune Bridge"))
        man(player, infantry[:3], "Aune Bridge")
        man(player, infantry[3:], (3, 5))
        man(player, guns, (3, 6), 2)
        return
    man(player, others[:1] + wardens[2:3], "Long Sluice")
    man(player, others[1:], "Aune Bridge")
    man(player, guns[1:], (7, 3), 2)
    staying = player.turn < leave_tollen
    man(player, wardens[:2] + wardens[3:], "Tollen" if staying else "Hythe")
    man(player, guns[:1], (11, 7) if player.turn < 2 else (7, 9), 2)


@solves("nine-days")
def leave_each_line_on_time(player):
    fall_back(player, leave_tollen=3, leave_causeways=5)


@solves("nine-days")
def stay_in_tollen_for_its_people(player):
    fall_back(player, leave_tollen=5, leave_causeways=5)


@solves("nine-days")
def stay_on_the_causeways(player):
    fall_back(player, leave_tollen=2, leave_causeways=8)
    man(player, player.units(group="wardens")[1:2], "Aune Bridge")
