from everylastcity.protocol.postures import Govern
from scenario_player import solves
from scenario_tactics import attack_weakest, defend, enemies_near

ROUNDS = [["Scale", "Keld"], ["Garth", "Copper Hause", "High Wray"]]


def govern(player, moot=75):
    """Each Cadre takes its towns in order with a Warden. The rest go where a raid is due."""
    cities, wardens = player.view.forces.cities, player.units(group="wardens")
    for cadre, warden, towns in zip(player.units("cadre"), wardens, ROUNDS, strict=False):
        left = [
            town
            for town in (*towns, "Ullock")
            if player.owns(town)
            if cities[player.at(town)].integration < (moot if town == "Garth" else 75)
        ]
        if left:
            player.post([cadre], Govern(player.at(left[0])))
            defend(player, [warden], left[0], 0)
    others = wardens[2:] + [unit for unit in player.units("infantry") if not unit.group]
    guns = player.units("artillery")
    watch = ["Keld", "High Wray", "Scale", "Copper Hause" if moot > 75 else "Ullock"]
    for units, towns in ((others, watch), (guns, ["High Wray", "Keld", "Scale", "Scale"])):
        for unit, town in zip(units, towns, strict=False):
            defend(player, [unit], town, 0)
    if player.turn > 6 and moot == 75:
        defend(player, wardens[1:2], "Copper Hause", 0)
    return others + guns


@solves("winter-quarters", won=["sallow-fen"])
def every_door_kept(player):
    govern(player)


@solves("winter-quarters", won=["sallow-fen"])
def with_the_moot(player):
    govern(player, moot=100)


@solves("winter-quarters", won=["the-last-boats"])
def after_the_raiders(player):
    for unit in govern(player):
        worn = [each for each in enemies_near(player, unit.tile, 2) if (each.thirds or 3) < 3]
        attack_weakest(player, [unit], worn)
