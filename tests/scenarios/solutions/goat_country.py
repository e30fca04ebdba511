from everylastcity.protocol.postures import Move
from scenario_player import solves


def climb(player, *crags):
    """Each Infantry marches to its crag and stays there."""
    for unit, crag in zip(player.units("infantry"), crags, strict=False):
        if unit.tile == player.at(crag):
            player.post([unit], None, "hold")
        else:
            player.post([unit], Move((player.at(crag),)), "march")


@solves("goat-country")
def inside_the_hairpin(player):
    climb(player, (8, 4), (10, 6))


@solves("goat-country")
def one_above_the_road_and_one_to_the_horn(player):
    climb(player, (8, 5), (9, 2))
