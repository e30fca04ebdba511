from everylastcity.protocol.postures import ExtendSupply
from scenario_player import solves
from scenario_tactics import attack_weakest, defend, enemies_near, move

NORTH_DYKE, GALLOWS_HOLM, CROSSROADS = (10, 5), (13, 5), (11, 3)


def break_the_north_dyke(player, then_the_guns):
    """Attack the fort from both ends, and then cover the Second as it walks out."""
    relief = player.units(group="wardens") + player.units(group="battery")
    second, hospital = player.units(group="second"), player.units(group="hospital")
    guard = enemies_near(player, NORTH_DYKE, 1, "infantry")
    if player.turn == 2:
        player.post(player.units("depot"), ExtendSupply(player.at(NORTH_DYKE)))
    if player.turn <= 2:
        move(player, relief, (10, 4) if player.turn == 2 else (9, 3))
        move(player, second[:2], (10, 6))
        move(player, second[3:] + hospital, "Sallow")
    elif guard and player.turn < 10:
        attack_weakest(player, relief + second[:2], guard, "assault")
    else:
        move(player, second + hospital, "Fen End")
        guns = enemies_near(player, GALLOWS_HOLM, 2, "artillery")
        if not (then_the_guns and player.status("siege_guns") == "open"):
            defend(player, relief, CROSSROADS, 2)
        elif not attack_weakest(player, relief, guns, "assault"):
            move(player, relief, (13, 4))


@solves("sallow-fen")
def by_the_north_dyke(player):
    break_the_north_dyke(player, then_the_guns=False)


@solves("sallow-fen")
def by_the_north_dyke_and_gallows_holm(player):
    break_the_north_dyke(player, then_the_guns=True)
