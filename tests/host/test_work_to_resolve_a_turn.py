"""Guards the speed of resolving a turn by counts of work, which are the same on every machine.

Each limit is a little above today's count. If a change needs more, raise it and say why.
"""

import sys
from collections import Counter
from functools import partial

import pytest

from everylastcity.host.speed_benchmark import game_positions
from everylastcity.host.speed_benchmark.imagined_battle import closest_battle
from everylastcity.protocol.orders import Commit, SetPosture
from everylastcity.worker.benchmark_calls import _give_orders


def calls_in(work):
    """Return how often `work` calls each Python function, by qualified name."""
    calls = Counter()

    def count(frame, event, _):
        if event == "call":
            calls[frame.f_code.co_qualname] += 1

    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(None)
    return calls


def repeat_orders(game):
    """Commit every seat but the last, and return that one.

    Every other unit is given its job again, so that it must find a new route. The AI gives no
    orders, since the counts would then move with its habits.
    """
    *others, last = game.awaited()
    for seat in (*others, last):
        for unit in list(game.view(seat).forces.units.values())[::2]:
            if unit.posture and not unit.routed:
                game.apply(seat, SetPosture((unit.id,), unit.posture))
    for seat in others:
        assert game.apply(seat, Commit(game.state.turn)) is None
    return last


def calls_in_second_turn(position, give_orders):
    """The first turn fills the caches."""
    game = position.game()
    game.apply(give_orders(game), Commit(game.state.turn))
    last = give_orders(game)
    return calls_in(lambda: game.apply(last, Commit(game.state.turn)))


@pytest.fixture(scope="module")
def turn():
    return calls_in_second_turn(game_positions.reference_position(), repeat_orders)


@pytest.mark.parametrize(
    ("function", "most"),
    [
        ("decide", 950),
        ("CostRings._begin", 125),
        ("TileSet.__init__", 2000),
        ("Observer.saw_move", 1050),
        ("Picture.learn_contact", 1050),
    ],
)
def test_a_turn_of_600_units_does_not_repeat_its_costly_steps(turn, function, most):
    assert most // 3 < turn[function] <= most


def test_a_turn_of_600_units_makes_a_bounded_number_of_calls(turn):
    assert 50_000 < turn.total() <= 160_000


def test_an_imagined_battle_makes_a_bounded_number_of_calls():
    battle = closest_battle(game_positions.reference_position())
    assert 1000 < calls_in(lambda: battle.play(1)).total() <= 8000


def test_four_times_the_armies_on_a_large_map_take_little_more_than_four_times_the_calls():
    played = game_positions.reference_position()
    width, height = played.world.grid.width, played.world.grid.height
    # The AI gives the copied armies their jobs. Its habits are the same at both sizes.
    one, four = (
        calls_in_second_turn(tiled, partial(_give_orders, memories=list(tiled.memories)))
        for n in (1, 2)
        for tiled in [game_positions.tiled_position(played, n, n, n * width, n * height)]
    )
    assert four.total() <= 4.5 * one.total()
