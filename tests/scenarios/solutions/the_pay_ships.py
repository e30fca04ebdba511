from everylastcity.protocol.postures import Hunt, Move
from scenario_player import solves

NORTH_GAT, SOUTH_GAT, BEHIND_THE_LINE = (12, 3), (12, 12), (17, 7)


def lie_in_wait(player, *quarry):
    """Keep a pack in each Gat, and hunt the weakest ship in reach of the first type in sight."""
    distance, port = player.drawing.grid.distance, player.at("The Anchorage")
    for ship in player.units("submarine", "destroyer"):
        post = {"north_pack": NORTH_GAT, "south_pack": SOUTH_GAT}.get(ship.group, BEHIND_THE_LINE)
        reach = 7 if ship.type == "destroyer" else 5
        near = [e for e in player.enemies(*quarry) if distance(e.tile, ship.tile) <= reach]
        near = [e for e in near if e.tile != port]
        near.sort(key=lambda e: (quarry.index(e.type), e.thirds or 3, distance(e.tile, port)))
        if near and ship.strength >= 40:
            player.post([ship], Hunt(near[0].id))
        else:
            player.post([ship], Move((player.at(post),)))


@solves("the-pay-ships")
def steamers_first(player):
    lie_in_wait(player, "steamer", "destroyer")


@solves("the-pay-ships")
def the_first_escorts_first(player):
    lie_in_wait(
        player, *(("destroyer", "steamer") if player.turn < 7 else ("steamer", "destroyer"))
    )
