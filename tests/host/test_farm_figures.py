"""The farm's statistics against published values, and its Ledger against drawn scenes."""

import pytest

from everylastcity.host.farm import inference
from everylastcity.host.farm.ledger import Ledger, Payback
from everylastcity.host.farm.series import Hypotheses
from scenes import ECONOMY, scene


@pytest.mark.parametrize(
    ("wins", "games", "bounds"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1)), (0, 0, (0, 1))],
)
def test_wilsons_interval(wins, games, bounds):
    assert inference.interval(wins, games) == pytest.approx(bounds, abs=1e-4)


@pytest.mark.parametrize(("rate", "lead"), [(0.5, 0), (0.64, 100), (0.09, -402), (1, 920)])
def test_elo(rate, lead):
    assert inference.elo(rate, 100) == lead


@pytest.mark.parametrize(("wins", "verdict"), [(66, "high"), (58, None), (52, "low")])
def test_walds_test(wins, verdict):
    assert inference.decision(Hypotheses(50, 65), wins, 100) == verdict


def test_a_city_lost_early_neither_hastens_nor_delays_the_median_payback():
    repaid = [Payback(turns, repaid=True) for turns in (20, 30, 40)]
    assert inference.median_payback([*repaid, *[Payback(5)] * 9]) == 30
    assert inference.median_payback([*repaid, *[Payback(50)] * 4]) is None


def counted(game, turns):
    ledger = Ledger(game.game)
    for _ in range(turns):
        game.turn()
        ledger.count()
    return ledger.accounts


def test_a_dearer_capture_takes_longer_to_repay():
    def payback(garrison):
        game = scene(f"{{R}} C III [{garrison}] . ~ (b)", rules=ECONOMY, manpower=50, militia=True)
        (city,) = counted(game.take("I I2 I3", 3), 60).paybacks
        return city

    empty, held = payback(""), payback("**")
    assert (empty.repaid, held.repaid) == (True, True)
    assert empty.turns <= held.turns


def test_it_counts_a_lost_cadre_and_a_city_that_changes_hands():
    accounts = counted(scene("(R) . (C) i . (b)").take("i", 2), 1)
    assert (accounts.cadre_lost, accounts.changes, accounts.turns[0].taken) == (1, {2: 1}, 1)


def test_it_counts_a_revolt_and_does_not_take_it_for_a_capture():
    boiling = {"integration": 0, "unrest": 100}
    accounts = counted(scene("{R} . (R) . . (b)", rules=ECONOMY, cities={2: boiling}), 3)
    assert (accounts.revolts, accounts.changes) == (1, {})


def test_it_counts_the_units_that_their_friends_hold_up():
    game = scene("(R) III III [mmm] ~ (b)").take("I I2 I3 I4 I5 I6", 3)
    (turn,) = counted(game, 1).turns
    assert (turn.troops, turn.moving, turn.jammed) == ((6, 0), 0, 3)
