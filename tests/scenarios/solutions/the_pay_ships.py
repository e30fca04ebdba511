from everylastcity.protocol.postures import Hunt, Move
from scenario_player import solves

NORTH_GAT, SOUTH_GAT = (14, 3), (14, 12)


def lie_in_wait(player, *quarry):
    """Hunt the nearest ship of the first type in sight, or else wait for the next sailing."""
    distance = player.drawing.grid.distance
    gat = player.at(SOUTH_GAT if 6 <= player.turn < 11 else NORTH_GAT)
    for ship in player.units("submarine", "destroyer"):
        reach = 7 if ship.type == "destroyer" or player.turn > 14 else 5
        afloat = (e for kind in quarry for e in player.enemies(kind))
        near = [e for e in afloat if distance(e.tile, ship.tile) <= reach]
        near = [e for e in near if e.tile != player.at("The Anchorage")]
        if near and ship.strength >= 40:
            prey = min(near, key=lambda e: (quarry.index(e.type), e.thirds or 3))
            player.post([ship], Hunt(prey.id))
        elif ship.type == "destroyer":
            player.post([ship], Move((player.at((19, 7)),)))
        else:
            player.post([ship], Move((gat,)))


@solves("the-pay-ships")
def steamers_only(player):
    lie_in_wait(player, "transport")


@solves("the-pay-ships")
def escorts_too(player):
    lie_in_wait(player, "transport", "destroyer")
