"""The Staff's estimate of its chance to win, and when it concedes."""

import math

import pytest
from run_ai_in_test_scene import BUSY, ScenePlayer, report_on

from ascii_scenes import scene
from everylastcity.kernel.integer_math import exp2, log2
from everylastcity.protocol.orders import Concede


def chance(drawing, **details):
    return report_on(drawing, **details).estimate.chance


@pytest.mark.parametrize("value", [1, 2, 3, 7, 10, 999, 1024, 1500, 10**9])
def test_the_integer_logarithm_is_close(value):
    assert log2(value) == pytest.approx(1000 * math.log2(value), abs=9)


@pytest.mark.parametrize("power", [7000, 7250, 9500, 12999, 16000])
def test_the_integer_power_is_close(power):
    assert exp2(power) == pytest.approx(2 ** (power / 1000), rel=0.01)


def test_equal_seats_have_equal_chances():
    assert chance("(III) . iii (b)") == 50
    assert chance("(III) . . . . . (b)", seats=4) == 25


def test_a_larger_enemy_army_lowers_it():
    assert chance("(III) iii iii iii (b)") < 25


def test_a_lead_in_standing_counts_for_more_near_the_last_turn():
    early, late = (chance("{R} . . . . [b]", last_turn=last) for last in (200, 2))
    assert 50 <= early < 60
    assert late > 75


@pytest.mark.parametrize(("seats", "concedes"), [(2, True), (3, False)])
def test_it_concedes_a_hopeless_duel_but_not_a_wider_war(seats, concedes):
    game = scene("(R) ~ iii iii iii ~ {b} {b}", cities={0: BUSY}, seats=seats)
    player = ScenePlayer(game, hopeless_chance=20, despair_turns=3)
    orders = [player.play(1) and player.orders for _ in range(4)]
    assert [Concede() in each for each in orders] == [False, False, False, concedes]
