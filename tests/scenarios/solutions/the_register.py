from everylastcity.protocol.postures import Take
from scenario_player import solves
from scenario_tactics import attack_weakest, defend, distance, enemies_near, move

FOUR_OAKS = (7, 2)
BEHIND_THE_FORD = (3, 7)


def row_of(player, place):
    return player.drawing.grid.column_row(player.at(place))[1]


def follow(player, road):
    """Keep the column together, and turn on whatever comes near the wagons or bars the road."""
    wagons, guard = player.units(group="wagons"), player.units("infantry", "artillery", "scout")

    def ahead(unit):
        north = [place for place in road if row_of(player, place) < row_of(player, unit.tile)]
        return north or road[-1:]

    for wagon in wagons:
        calls = ahead(wagon)[0] == "St Osyth" and player.status("parish_deeds") == "open"
        shut = distance(player, wagon.tile, FOUR_OAKS) <= 3 and enemies_near(player, FOUR_OAKS, 0)
        move(player, [wagon], *(["St Osyth"] if calls else [wagon.tile] if shut else ahead(wagon)))
    for unit in guard if wagons else ():
        ward = min(wagons, key=lambda wagon: distance(player, wagon.tile, unit.tile))
        near = enemies_near(player, ward.tile, 1) + enemies_near(player, ahead(unit)[0], 1)
        near = [enemy for enemy in near if distance(player, enemy.tile, unit.tile) <= 3]
        if not attack_weakest(player, [unit], near):
            move(player, [unit], *ahead(unit)[:-1] or [(7, 3)])


@solves("the-register")
def by_charcoal_ford(player):
    follow(player, [(4, 9), "St Osyth", "Fellgate"])
    if player.turn >= 5:
        wardens = player.units(group="wardens")
        rear = sorted(wardens, key=lambda unit: distance(player, unit.tile, BEHIND_THE_FORD))
        defend(player, rear[:1], BEHIND_THE_FORD, 0)


@solves("the-register")
def by_drovers_bridge(player):
    follow(player, [(11, 8), (10, 5), "Fellgate"])


@solves("the-register")
def through_harth_cross(player):
    follow(player, ["Harth Cross", (7, 4), "Fellgate"])
    if player.status("toll_house") == "open":
        stormers = player.units("infantry", "artillery")
        player.post(stormers, Take(player.at("Harth Cross")), "assault")
        move(player, player.units(group="wagons"), (7, 9))
