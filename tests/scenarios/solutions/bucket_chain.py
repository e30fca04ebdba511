from everylastcity.protocol.orders import Split
from scenario_player import solves

#: Each Infantry's first hex on the shore road, and the one that its other half moves on to.
POSTS = ((5, 6), (6, 6)), ((8, 6), (7, 6))


@solves("bucket-chain")
def split_along_the_road(player):
    if player.turn == 1:
        for unit, (outer, _) in zip(player.units("infantry"), POSTS, strict=True):
            player.click([unit], outer)
    elif player.turn == 2:
        for outer, inner in POSTS:
            player.give(Split(player.units(at=outer)[0].id))
            player.click(player.units(at=outer)[:1], inner)
    else:
        player.click(player.units("armour"), "Ombra")


@solves("bucket-chain")
def visit_cala_and_attack_from_both_sides(player):
    split_along_the_road(player)
    first, second = player.units("armour")
    if player.turn == 1:
        player.click([first], "Cala")
        player.click([second], (14, 7))
    elif player.turn == 2:
        player.click([first], (12, 6))
        player.click([second], (15, 6))
    elif player.turn == 3:
        player.click([first], (14, 4))
