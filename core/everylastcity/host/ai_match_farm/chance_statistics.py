"""Checks the AI's estimates of its chance to win against the outcomes of its games."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean, median

from everylastcity.host.ai_match_farm.shares import share_of_games, share_within_games
from everylastcity.kernel.canonical_json import Plain

#: A game is decided once its winner's chance, in percent, is at least this and stays so.
DECIDED_AT = 90
#: A decided game ends soon if it takes at most this many more turns.
SOON = 15


@dataclass(frozen=True, slots=True)
class GameChances:
    """A game's winner, and for each seat its chance on each turn that it planned, or None."""

    winner: int | None
    by_seat: Sequence[Sequence[int | None]]


def summarise_chances(games: Sequence[GameChances]) -> Plain:
    """Return how long games went on after they were decided, and how well the chances fit."""
    winners = [game.by_seat[game.winner] for game in games if game.winner is not None]
    lags = [_turns_decided(each) for each in winners if any(c is not None for c in each)]
    decided = [lag for lag in lags if lag]
    return {
        "turns_after_decided": median(decided) if decided else None,
        "ended_soon": share_of_games(sum(lag <= SOON for lag in decided), len(decided)),
        "never_decided": share_of_games(len(lags) - len(decided), len(lags)),
    } | _calibration(games)


def _turns_decided(chances: Sequence[int | None]) -> int:
    """Count the turns at the end of a game that all began with a chance of `DECIDED_AT` or more."""
    return len(list(takewhile(lambda chance: (chance or 0) >= DECIDED_AT, reversed(chances))))


def _calibration(games: Sequence[GameChances]) -> Plain:
    by_game = [
        [
            (chance, seat == game.winner)
            for seat, chances in enumerate(game.by_seat)
            for chance in chances
            if chance is not None
        ]
        for game in games
    ]
    estimates = [estimate for game in by_game for estimate in game]
    if not estimates:
        return {"estimates": 0, "brier": None, "calibration_error": None, "tenths": []}
    tenths, error = [], 0.0
    for tenth in range(10):
        within = [[each for each in game if min(9, each[0] // 10) == tenth] for game in by_game]
        if chances := [chance / 100 for game in within for chance, _ in game]:
            won = share_within_games((sum(won for _, won in game), len(game)) for game in within)
            tenths.append({"from": 10 * tenth, "mean": round(fmean(chances), 4), "won": won})
            error += abs(sum(chances) - won["count"])
    return {
        "estimates": len(estimates),
        "brier": round(fmean((chance / 100 - won) ** 2 for chance, won in estimates), 4),
        "calibration_error": round(error / len(estimates), 4),
        "tenths": tenths,
    }
