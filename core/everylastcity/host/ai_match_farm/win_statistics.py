"""Statistics on win counts: intervals, Elo and a sequential test. A draw is half a win."""

from collections.abc import Sequence
from math import log, log10, sqrt
from statistics import NormalDist
from typing import Literal

from everylastcity.host.ai_match_farm.series_spec import SprtHypotheses
from everylastcity.host.ai_match_farm.snowball_metrics import Payback

#: The chance that an interval misses the true rate, and of each wrong test result.
ERROR_RATE = 0.05
_Z = NormalDist().inv_cdf(1 - ERROR_RATE / 2)


def wilson_interval(wins: float, games: float) -> tuple[float, float]:
    """Return the Wilson score interval for a win rate."""
    if not games:
        return 0.0, 1.0
    middle = (wins + _Z**2 / 2) / (games + _Z**2)
    spread = _Z * sqrt(max(0, wins * (games - wins)) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, middle - spread), min(1.0, middle + spread)


def elo(rate: float, games: int) -> int:
    """Return the Elo lead that a win rate implies.

    A rate of 0 or 1 would be infinite, so it is first moved by half a game.
    """
    margin = 1 / (2 * max(1, games))
    rate = min(max(rate, margin), 1 - margin)
    return round(400 * log10(rate / (1 - rate)))


def log_likelihood_ratio(test: SprtHypotheses, wins: float, games: int) -> float:
    """Return the log of how much likelier the score is at the high rate than at the low."""
    low, high = test.low / 100, test.high / 100
    return wins * log(high / low) + (games - wins) * log((1 - high) / (1 - low))


def sprt_decision(test: SprtHypotheses, wins: float, games: int) -> Literal["high", "low"] | None:
    """Return the rate that Wald's sequential test accepts, or None if it needs more games."""
    ratio, bound = log_likelihood_ratio(test, wins, games), log((1 - ERROR_RATE) / ERROR_RATE)
    return "high" if ratio >= bound else "low" if ratio <= -bound else None


def median_payback(paybacks: Sequence[Payback]) -> int | None:
    """Return the median payback time in turns, or None if under half of the cities repay.

    It is the Kaplan-Meier median, which allows for cities that were lost before they repaid.
    """
    owing = 1.0
    for turn in sorted({each.turns for each in paybacks if each.repaid}):
        repaid = sum(each.repaid and each.turns == turn for each in paybacks)
        owing *= 1 - repaid / sum(each.turns >= turn for each in paybacks)
        if owing <= 0.5:
            return turn
    return None
