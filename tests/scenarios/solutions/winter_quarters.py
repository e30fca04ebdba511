from everylastcity.protocol.postures import Govern
from scenario_player import solves
from scenario_tactics import defend


def govern(player, rounds, watch):
    """Each Cadre takes its towns in order with one Warden. The rest sit in the towns at risk."""
    cities, wardens = player.view.forces.cities, player.units(group="wardens")
    for cadre, warden, towns in zip(player.units("cadre"), wardens, rounds, strict=False):
        left = [t for t in towns if player.owns(t) and cities[player.at(t)].integration < 75]
        if left:
            player.post([cadre], Govern(player.at(left[0])))
            defend(player, [warden], left[0], 0)
    others = wardens[2:] + [unit for unit in player.units("infantry") if not unit.group]
    for unit, town in zip(others, watch, strict=False):
        defend(player, [unit], town, 0)
    guns = player.units("artillery")
    defend(player, guns[:2], "Keld", 0)
    defend(player, guns[2:], "High Wray", 0)


@solves("winter-quarters", won=["sallow-fen"])
def the_passes_with_the_second_division(player):
    rounds = [["Ullock", "High Wray", "Scale"], ["Garth", "Keld", "Copper Hause"]]
    govern(player, rounds, watch=["Keld", "High Wray", "Scale", "Keld", "High Wray"])


@solves("winter-quarters", won=["the-last-boats"])
def the_moot_with_the_foundrys_guns(player):
    rounds = [["Scale", "Ullock", "High Wray"], ["Garth", "Copper Hause", "Keld"]]
    govern(player, rounds, watch=["Keld", "High Wray", "Ullock"])
