from scenario_player import solves
from scenario_tactics import move

#: By turn, where the southern and the northern Infantry are sent.
SOUTHERN = {1: (2, 7), 3: (5, 7)}
NORTHERN = {1: (3, 2), 3: (3, 3), 5: (4, 3), 7: (7, 2)}


@solves("goat-country")
def take_it_in_turns(player):
    """One slows the tanks on the west and east shores, and the other on the north in between."""
    for unit, crags in zip(player.units("goatherds"), (SOUTHERN, NORTHERN), strict=False):
        if player.turn in crags:
            move(player, [unit], crags[player.turn])
