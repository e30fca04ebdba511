from everylastcity.protocol.postures import Hunt, Move
from scenario_player import solves

NORTH_GAT, SOUTH_GAT, BEHIND_THE_LINE = (14, 3), (14, 12), (18, 7)


def lie_in_wait(player, *quarry):
    """Keep a pack in each Gat, and hunt the weakest ship in reach of the first type in sight."""
    distance = player.drawing.grid.distance
    for ship in player.units("submarine", "destroyer"):
        post = {"north_pack": NORTH_GAT, "south_pack": SOUTH_GAT}.get(ship.group, BEHIND_THE_LINE)
        reach = 7 if ship.type == "destroyer" or player.turn > 10 else 5
        near = [e for e in player.enemies(*quarry) if distance(e.tile, ship.tile) <= reach]
        near = [e for e in near if e.tile != player.at("The Anchorage")]
        if near and ship.strength >= 40:
            prey = min(near, key=lambda e: (quarry.index(e.type), e.thirds or 3))
            player.post([ship], Hunt(prey.id))
        else:
            player.post([ship], Move((player.at(post),)))


@solves("the-pay-ships")
def steamers_only(player):
    lie_in_wait(player, "steamer")


@solves("the-pay-ships")
def escorts_too(player):
    lie_in_wait(player, "steamer", "destroyer")
