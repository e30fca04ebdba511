"""Fits the weights by conditional logistic regression: the winner against the other seats."""

from collections.abc import Iterator, Sequence
from math import fsum, log

from everylastcity.kernel.integer_math import LOG_UNIT
from everylastcity.session.review.review_settings import review_settings
from everylastcity.session.review.true_chance import odds_terms
from tools.review_chance.sample_games import SampleGame

#: The terms of each seat in play, less the winner's.
_Position = list[list[float]]

_NEWTON_STEPS = 20
#: Pulls the weights toward 0. One game's positions are alike, so they overstate the evidence.
_PENALTY = 0.2


def fit_weights(games: Sequence[SampleGame]) -> dict[str, int]:
    """Return the likeliest weights, in hundredths."""
    names = list(review_settings().weights)
    positions = [position for game in games for position in _positions(game, names)]
    weights, terms = [0.0 for _ in names], range(len(names))
    for _ in range(_NEWTON_STEPS):
        slope = [_PENALTY * weight for weight in weights]
        curve = [[_PENALTY * (i == j) for j in terms] for i in terms]
        for seats in positions:
            odds = [2 ** fsum(w * x for w, x in zip(weights, each, strict=True)) for each in seats]
            shares = [(each / sum(odds), seat) for each, seat in zip(odds, seats, strict=True)]
            mean = [sum(share * seat[i] for share, seat in shares) for i in terms]
            for i in terms:
                slope[i] += mean[i]
                for j in terms:
                    both = sum(share * seat[i] * seat[j] for share, seat in shares)
                    curve[i][j] += log(2) * (both - mean[i] * mean[j])
        weights = [w - step for w, step in zip(weights, _solve(curve, slope), strict=True)]
    return {name: round(100 * weight) for name, weight in zip(names, weights, strict=True)}


def _positions(game: SampleGame, names: list[str]) -> Iterator[_Position]:
    outcome = game[-1].outcome
    if outcome is None or outcome.winner is None:
        return
    for position in game[:-1]:
        won = odds_terms(position.seats[outcome.winner])
        playing = (odds_terms(seat) for seat in position.seats if not seat.public.out)
        yield [[(terms[name] - won[name]) / LOG_UNIT for name in names] for terms in playing]


def _solve(matrix: list[list[float]], values: list[float]) -> list[float]:
    """Solve linear equations whose matrix is positive definite, by Gauss-Jordan elimination."""
    rows = [[*row, value] for row, value in zip(matrix, values, strict=True)]
    for index in range(len(rows)):
        pivot = [each / rows[index][index] for each in rows[index]]
        rows = [[a - row[index] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    return [row[-1] for row in rows]
