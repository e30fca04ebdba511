"""A share as the farm reports it: `count`, `of`, `share` and a 95% `interval`."""

from collections.abc import Iterable
from statistics import NormalDist

from everylastcity.host.ai_match_farm.win_statistics import ERROR_RATE, wilson_interval
from everylastcity.kernel.canonical_json import Plain


def share_of_games(count: int, games: int, independent: float | None = None) -> Plain:
    """Return a share with Wilson's interval, for `independent` trials if not all of `games` are."""
    trials = games if independent is None else independent
    rate = count / games if games else 0
    return {
        "count": count,
        "of": games,
        "share": round(rate, 4) if games else None,
        "interval": [round(bound, 4) for bound in wilson_interval(rate * trials, trials)],
    }


def share_within_games(by_game: Iterable[tuple[int, int]]) -> Plain:
    """Return the share of things that a game has many of, from each game's count and total.

    The things in one game are not independent: a unit that is stranded this turn is likely to be
    stranded on the next. So the interval is Wilson's for an effective number of trials, which is
    estimated from how much the games differ.
    """
    games = [(count, total) for count, total in by_game if total]
    count, total = sum(count for count, _ in games), sum(total for _, total in games)
    return share_of_games(count, total, _effective_trials(games, count, total) if games else 0)


def _effective_trials(games: list[tuple[int, int]], count: int, total: int) -> float:
    """Return Korn and Graubard's effective sample size, but at least one trial for each game.

    Games of unequal size count as fewer games, by Kish's formula.
    """
    fewest = total**2 / sum(size**2 for _, size in games)
    if len(games) < 2 or count in (0, total):
        return fewest
    rate, freedom = count / total, len(games) - 1
    squares = sum((part - rate * size) ** 2 for part, size in games)
    variance = len(games) / freedom * squares / total**2
    trials = min(total, rate * (1 - rate) / variance) if variance else total
    return max(fewest, trials / _t_over_z(freedom) ** 2)


def _t_over_z(freedom: int) -> float:
    """Return how much wider Student's interval is than the normal one, by Fisher's expansion."""
    z2 = NormalDist().inv_cdf(1 - ERROR_RATE / 2) ** 2
    terms = (
        (z2 + 1) / 4,
        (5 * z2**2 + 16 * z2 + 3) / 96,
        (3 * z2**3 + 19 * z2**2 + 17 * z2 - 15) / 384,
    )
    return 1 + sum(term / freedom**power for power, term in enumerate(terms, 1))


def share_text(share: Plain) -> str:
    """Return a share for people to read, such as "3 of 20: 15.0% (5.2% to 36.0%)"."""
    if not share["of"]:
        return "0 of 0"
    low, high = share["interval"]
    return f"{share['count']} of {share['of']}: {share['share']:.1%} ({low:.1%} to {high:.1%})"
