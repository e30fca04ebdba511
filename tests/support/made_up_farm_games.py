"""Builds farm results by hand, to test what is reported without playing games."""

from dataclasses import replace

from everylastcity.host.ai_match_farm.play_game import FarmGameResult
from everylastcity.host.ai_match_farm.seat_metrics.seat_recorder import SeatMetrics
from everylastcity.host.ai_match_farm.snowball_metrics import GameMetrics, TurnMetrics

TURNS = 6
TROOPS = 10


def made_up_seat(**fields):
    return replace(SeatMetrics({}, {}, 0, 0, (0,) * TURNS), **fields)


def made_up_duel(captures=None, **fields):
    """Return a duel of `TURNS` turns, with `TROOPS` on each side, that seat 0 won by Dominion."""
    turn = TurnMetrics((2, 1), (1, 1), (TROOPS, TROOPS), 0, 0, 0)
    usual = FarmGameResult(
        winner=0,
        track="dominion",
        early=True,
        thought=(6000, 6000),
        plans=(TURNS, TURNS),
        accounts=GameMetrics([turn] * TURNS, captures=captures or {}),
        forfeits=(0, 0),
        dropped=(0, 0),
        remark=None,
        slowest=(1000, 1000),
        chances=((None,) * TURNS,) * 2,
        seats=(made_up_seat(), made_up_seat()),
    )
    return replace(usual, **fields)
