from everylastcity.protocol.postures import Escort, Take
from scenario_player import solves
from scenario_tactics import attack_weakest, distance, enemies_near, move

FOOT_OF_THE_FELLS = 4


def follow(player, road):
    """Keep two Wardens with the wagons, and clear the road ahead with everything else."""
    wagons, wardens = player.units(group="wagons"), player.units(group="wardens")
    if not wagons:
        return
    if player.turn == 1:
        move(player, wagons, *road)
    last = max(wagons, key=lambda wagon: distance(player, wagon.tile, "Fellgate"))
    row = player.drawing.grid.column_row(last.tile)[1]
    ahead = [place for place in road if player.drawing.grid.column_row(player.at(place))[1] < row]
    ahead = ahead or road[-1:]
    move(player, [wagon for wagon in wagons if not wagon.posture], *ahead)
    escorts = wardens if row <= FOOT_OF_THE_FELLS else wardens[:2]
    for warden, wagon in zip(escorts, [last, *(w for w in wagons if w is not last)], strict=False):
        player.post([warden], Escort(wagon.id), "advance")
    van = wardens[len(escorts) :] + player.units("artillery", "scout")
    near = enemies_near(player, ahead[0], 1) or enemies_near(player, last.tile, 1)
    if not attack_weakest(player, van, near):
        move(player, van, *ahead)


@solves("the-register")
def by_charcoal_ford(player):
    follow(player, [(4, 10), "St Osyth", "Fellgate"])


@solves("the-register")
def by_drovers_bridge(player):
    follow(player, [(16, 11), "Heath Fold", "Fellgate"])


@solves("the-register")
def through_harth_cross(player):
    follow(player, ["Harth Cross", (10, 5), "Fellgate"])
    if player.status("toll_house") == "open":
        player.post(
            player.units("infantry", "artillery"), Take(player.at("Harth Cross")), "assault"
        )
