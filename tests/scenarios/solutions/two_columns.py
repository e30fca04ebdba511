from scenario_player import solves
from scenario_tactics import attack_weakest, defend, enemies_near


@solves("two-columns")
def as_the_staff_advises(player):
    player.staff("human")


@solves("two-columns")
def beat_the_north_column_and_turn_back(player):
    army = player.units("infantry", "artillery")
    place = (10, 3) if player.status("break_north") == "open" else (6, 7)
    if not attack_weakest(player, army, enemies_near(player, place, 4, "infantry")):
        defend(player, army, place)
