"""Summarises a series: who won, with what confidence, and the pace and balance figures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, median

from everylastcity.host.ai_match_farm import win_statistics
from everylastcity.host.ai_match_farm.chance_statistics import GameChances, summarise_chances
from everylastcity.host.ai_match_farm.play_game import FarmGameResult
from everylastcity.host.ai_match_farm.player_summary import summarise_player
from everylastcity.host.ai_match_farm.series_runner import SeriesResults
from everylastcity.host.ai_match_farm.shares import share_of_games
from everylastcity.host.ai_match_farm.snowball_metrics import TurnMetrics
from everylastcity.kernel.canonical_json import Plain

#: A city that changes hands at least this often in one game counts as churned.
CHURN_THRESHOLD = 4
#: A game has few captures if no city is captured more often than this.
FEW_CAPTURES = 8


def summarise_series(series_results: SeriesResults) -> Plain:
    """Return what `everylastcity farm --json` prints. `docs/farm.md` explains the figures."""
    series, games = series_results.series, series_results.games
    count = len(series.seats)
    winners = [g.entrant(g.result.winner) for g in games if g.result.winner is not None]
    # Identical entrants play the same game from either seat, so count it once as evidence.
    distinct = list({game.spec.key: game.result for game in games}.values())
    rate = series_results.score / len(games) if games else 1 / count
    built = sum((Counter(seat.built) for r in distinct for seat in r.seats), Counter[str]())
    low, high = win_statistics.wilson_interval(rate * len(distinct), len(distinct))
    return {
        "seats": list(series.names),
        "games": len(games),
        "wins": [winners.count(entrant) for entrant in range(count)],
        "draws": len(games) - len(winners),
        "by_track": dict(Counter(g.result.track for g in games if g.result.track).most_common()),
        "crashes": [str(path) for path in series_results.crashes],
        "score": round(rate, 3),
        "interval": [round(low, 3), round(high, 3)],
        "elo": win_statistics.elo(rate, len(distinct)) if count == 2 else None,
        "elo_interval": [win_statistics.elo(r, len(distinct)) for r in (low, high)]
        if count == 2
        else None,
        "test": series_results.decision or ("undecided" if series.test else None),
        "wins_before_last_turn": [
            sum(g.result.early and g.result.winner == g.seat_of(n) for g in games)
            for n in range(count)
        ],
        "planning_ms": [_planning(series_results, entrant) for entrant in range(count)],
        "slowest_turn_ms": [
            max((g.result.slowest[g.seat_of(n)] / 1000 for g in games), default=None)
            for n in range(count)
        ],
        "forfeits": [sum(g.result.forfeits[g.seat_of(n)] for g in games) for n in range(count)],
        "dropped_orders": [
            sum(g.result.dropped[g.seat_of(n)] for g in games) for n in range(count)
        ],
        "pace": _pace(distinct, count),
        "brakes": _brakes(distinct),
        "built": dict(built.most_common()),
        "captures": _captures(distinct),
        "chance": summarise_chances([GameChances(r.winner, r.chances) for r in distinct]),
        "players": [summarise_player(series_results, entrant) for entrant in range(count)],
    }


def _planning(series_results: SeriesResults, entrant: int) -> float | None:
    seats = [(g.result, g.seat_of(entrant)) for g in series_results.games]
    thought = sum(result.thought[seat] for result, seat in seats)
    return _ratio(thought / 1000, sum(result.plans[seat] for result, seat in seats))


def _pace(results: Sequence[FarmGameResult], seats: int) -> Plain:
    leaders = [(_leader(_at(result, 1 / 3)), result.winner) for result in results]
    led = [(leader, winner) for leader, winner in leaders if leader is not None]
    early = sum(result.early for result in results)
    tracks = Counter(result.track for result in results if result.track)
    track, ended = tracks.most_common(1)[0] if tracks else (None, 0)
    return {
        "distinct_games": len(results),
        "wins_by_seat": [sum(result.winner == seat for result in results) for seat in range(seats)],
        "median_turns": median(len(r.accounts.turns) for r in results) if results else None,
        "ended_before_last_turn": early,
        "ended_early": share_of_games(early, len(results)),
        "commonest_track": {"track": track} | share_of_games(ended, len(results)),
        "led_at_one_third": len(led),
        "leader_won": sum(leader == winner for leader, winner in led),
    }


def _captures(results: Sequence[FarmGameResult]) -> Plain:
    most = [max(result.accounts.captures.values(), default=0) for result in results]
    few = sum(count <= FEW_CAPTURES for count in most)
    return {"most_by_game": most, "few": share_of_games(few, len(most))}


def _brakes(results: Sequence[FarmGameResult]) -> Plain:
    accounts = [result.accounts for result in results]
    paybacks = [payback for each in accounts for payback in each.paybacks]
    late = [turn for each in accounts for turn in each.turns[2 * len(each.turns) // 3 :]]
    peaks = [(turn, _leader(turn)) for turn in (_at(result, 2 / 3) for result in results)]
    leaders = [(turn, seat) for turn, seat in peaks if seat is not None and any(turn.army)]
    jammed = sum(turn.jammed for turn in late)
    return {
        "cities_captured": len(paybacks),
        "payback_turns": win_statistics.median_payback(paybacks),
        "leader_territory": _mean(t.standing[seat] / sum(t.standing) for t, seat in leaders),
        "leader_army": _mean(turn.army[seat] / sum(turn.army) for turn, seat in leaders),
        "revolts": _mean(each.revolts for each in accounts),
        "cadre_lost": _mean(each.cadre_lost for each in accounts),
        "late_largest_army": _mean(max(turn.troops) for turn in late),
        "late_gridlock": _ratio(jammed, jammed + sum(turn.moving for turn in late)),
        "late_captures_a_turn": _mean(turn.taken for turn in late),
        "churned_cities": _mean(
            sum(n >= CHURN_THRESHOLD for n in e.changes.values()) for e in accounts
        ),
    }


def _at(result: FarmGameResult, share: float) -> TurnMetrics:
    return result.accounts.turns[int(share * len(result.accounts.turns))]


def _leader(turn: TurnMetrics) -> int | None:
    """Return the seat with the most Standing, or None if there is a tie."""
    most = max(turn.standing)
    return turn.standing.index(most) if turn.standing.count(most) == 1 else None


def _mean(values: Iterable[float]) -> float | None:
    listed = list(values)
    return round(fmean(listed), 3) if listed else None


def _ratio(part: float, whole: float) -> float | None:
    return round(part / whole, 3) if whole else None
