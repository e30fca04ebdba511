"""An encirclement made by ordinary moves, under the standard rules and with Reflexes on."""

import pytest
from unit_order_helpers import each

from ascii_scenes import BLUE, DUG_IN, FIXED, scene
from everylastcity.protocol.events import Lost

SALIENT = """
    . . . . I I . . . . . . .
     . . I . . . . . . . . . .
    {R} . . . +ii . . . . hh . . {b}
     . . I . . . . . . . . . .
    . . . . I I . . . . . . .
"""
#: Where each of Red's units goes.
RING = {"I": (3, 1), "I2": (4, 1), "I3": (3, 2), "I4": (3, 3), "I5": (4, 3), "I6": (5, 2)}
POCKET = "i i2"


def closed(secret):
    """Return the game after the first turn that leaves the encircled units isolated."""
    game = scene(SALIENT, rules=FIXED, reflexes=True, secret=secret, i=DUG_IN, i2=DUG_IN)
    assert each(game.defend(POCKET, game.at(4, 2), 0), POCKET, "supply") == ["supplied"] * 2
    for name, place in RING.items():
        game.move(name, game.at(*place))
    for _ in range(3):
        if each(game.turn(), POCKET, "supply") == ["isolated"] * 2:
            return game
    raise AssertionError(f"the pocket did not close:\n{game.map()}")


def relieved(game):
    return game.move("h h2", game.at(6, 2)).turn().defend("h h2", game.at(5, 2), 1).turn(10)


def survivors(game):
    return [name for name in POCKET.split() if name in game]


@pytest.mark.parametrize("secret", range(3))
def test_a_pocket_surrenders_in_six_to_eight_turns(secret):
    game, turns = closed(secret), 1
    while survivors(game) and turns <= 8:
        game, turns = game.turn(), turns + 1
    assert 6 <= turns <= 8, game.map()
    assert [event.fate for event in game.events(Lost, BLUE)] == ["starved"] * 2


@pytest.mark.parametrize("secret", range(3))
def test_a_pocket_is_saved_if_it_is_relieved_in_time(secret):
    game = closed(secret).turn(2)
    assert max(each(game, POCKET, "strength")) < 100
    assert each(relieved(game), POCKET, "strength") == [100] * 2, game.map()


def test_relief_can_come_too_late():
    game = relieved(closed(0).turn(5))
    assert survivors(game) == []
