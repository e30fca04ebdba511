from scenario_player import solves
from scenario_tactics import attack_weakest, defend, enemies_near


@solves("two-columns")
def as_the_staff_advises(player):
    player.staff("human")


@solves("two-columns")
def guard_eel_wick_and_beat_the_north_column_first(player):
    infantry = player.units("infantry")
    guard = infantry[:2] + infantry[4:5]
    field_army = infantry[2:4] + infantry[5:] + player.units("artillery")
    defend(player, guard, "Eel Wick", 0)
    if player.status("break_north") == "open":
        place, within = (10, 3), 5
    else:
        place, within = "Eel Wick", 4
    if not attack_weakest(player, field_army, enemies_near(player, place, within, "infantry")):
        defend(player, field_army, place)
