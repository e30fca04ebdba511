from scenario_player import solves
from scenario_tactics import defend, move


def fall_back(player, leave_tollen):
    """Man both causeways early, and leave each line when its time is up."""
    wardens, guns = player.units(group="wardens"), player.units("artillery")
    others = [unit for unit in player.units("infantry") if not unit.group]
    if player.turn >= 12:
        defend(player, wardens + others, "Aune Bridge")
        defend(player, guns, (3, 6))
        return
    defend(player, others[:1] + wardens[3:], "Long Sluice", 0)
    defend(player, others[1:], "Aune Bridge", 0)
    defend(player, guns[:1], (8, 3), 2)
    if player.turn < leave_tollen:
        defend(player, wardens[:3], "Tollen", 0)
        defend(player, guns[1:], (13, 7), 2)
    elif player.turn == leave_tollen:
        move(player, wardens[:3] + guns[1:], "Hythe", stance="march")
    else:
        defend(player, wardens[:3], "Hythe", 0)
        defend(player, guns[1:], (8, 9), 2)


@solves("nine-days")
def leave_each_line_on_time(player):
    fall_back(player, leave_tollen=4)


@solves("nine-days")
def stay_in_tollen_for_its_people(player):
    fall_back(player, leave_tollen=8)
