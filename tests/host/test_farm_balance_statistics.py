"""The farm's statistics against published values, and its metrics against drawn scenes."""

import pytest

from ascii_scenes import NO_LUCK, scene
from everylastcity.host.ai_match_farm import win_statistics
from everylastcity.host.ai_match_farm.series_spec import SprtHypotheses
from everylastcity.host.ai_match_farm.snowball_metrics import MetricsRecorder, Payback


@pytest.mark.parametrize(
    ("wins", "games", "bounds"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1)), (0, 0, (0, 1))],
)
def test_wilsons_interval(wins, games, bounds):
    assert win_statistics.wilson_interval(wins, games) == pytest.approx(bounds, abs=1e-4)


@pytest.mark.parametrize(("rate", "lead"), [(0.5, 0), (0.64, 100), (0.09, -402), (1, 920)])
def test_elo(rate, lead):
    assert win_statistics.elo(rate, 100) == lead


@pytest.mark.parametrize(("wins", "verdict"), [(66, "high"), (58, None), (52, "low")])
def test_walds_test(wins, verdict):
    assert win_statistics.sprt_decision(SprtHypotheses(50, 65), wins, 100) == verdict


def test_a_city_lost_early_neither_hastens_nor_delays_the_median_payback():
    repaid = [Payback(turns, repaid=True) for turns in (20, 30, 40)]
    assert win_statistics.median_payback([*repaid, *[Payback(5)] * 9]) == 30
    assert win_statistics.median_payback([*repaid, *[Payback(50)] * 4]) is None


def counted(game, turns):
    recorder = MetricsRecorder(game.game)
    for _ in range(turns):
        game.turn()
        recorder.record_turn()
    return recorder.metrics


def test_a_dearer_capture_takes_longer_to_repay():
    def payback(garrison):
        game = scene(f"{{R}} C III [{garrison}] . ~ (b)", rules=NO_LUCK, manpower=50, militia=True)
        (city,) = counted(game.take("I I2 I3", 3), 60).paybacks
        return city

    empty, held = payback(""), payback("**")
    assert (empty.repaid, held.repaid) == (True, True)
    assert empty.turns <= held.turns


def test_it_counts_a_lost_cadre_and_a_city_that_changes_hands():
    metrics = counted(scene("(R) . (C) i . (b)").take("i", 2), 1)
    assert (metrics.cadre_lost, metrics.changes, metrics.turns[0].taken) == (1, {2: 1}, 1)


def test_a_capture_counts_once_whether_it_is_from_a_rival_or_from_nobody():
    game = scene("(R) . (C) i . i () . (b)").take("i", 2).take("i2", 6)
    assert counted(game, 2).captures == {2: 1, 6: 1}


def test_it_counts_a_revolt_and_does_not_take_it_for_a_capture():
    boiling = {"integration": 0, "unrest": 100}
    metrics = counted(scene("{R} . (R) . . (b)", rules=NO_LUCK, cities={2: boiling}), 3)
    assert (metrics.revolts, metrics.changes, metrics.captures) == (1, {}, {})


def test_it_counts_the_units_that_their_friends_hold_up():
    game = scene("(R) III III [mmm] ~ (b)").take("I I2 I3 I4 I5 I6", 3)
    (turn,) = counted(game, 1).turns
    assert (turn.troops, turn.moving, turn.jammed) == ((6, 0), 0, 3)
