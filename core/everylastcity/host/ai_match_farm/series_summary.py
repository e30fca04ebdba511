"""Summarises a series: who won, with what confidence, and the pace and balance figures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean, median

from everylastcity.host.ai_match_farm import win_statistics
from everylastcity.host.ai_match_farm.play_game import FarmGameResult
from everylastcity.host.ai_match_farm.series_runner import SeriesResults
from everylastcity.host.ai_match_farm.snowball_metrics import TurnMetrics
from everylastcity.kernel.canonical_json import Plain

#: A city that changes hands at least this often in one game counts as churned.
CHURN_THRESHOLD = 4


def summarise_series(series_results: SeriesResults) -> Plain:
    """Return what `everylastcity farm --json` prints. `docs/farm.md` explains the figures."""
    series, games = series_results.series, series_results.games
    count = len(series.seats)
    winners = [g.entrant(g.result.winner) for g in games if g.result.winner is not None]
    # Identical entrants play the same game from either seat, so count it once as evidence.
    distinct = list({game.spec.key: game.result for game in games}.values())
    rate = series_results.score / len(games) if games else 1 / count
    low, high = win_statistics.wilson_interval(rate * len(distinct), len(distinct))
    return {
        "seats": list(series.seats),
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
            sum(g.result.early and g.result.winner == (n + g.first_seat) % count for g in games)
            for n in range(count)
        ],
        "planning_ms": [_planning(series_results, entrant) for entrant in range(count)],
        "forfeits": [
            sum(g.result.forfeits[(n + g.first_seat) % count] for g in games) for n in range(count)
        ],
        "dropped_orders": [
            sum(g.result.dropped[(n + g.first_seat) % count] for g in games) for n in range(count)
        ],
        "pace": _pace(distinct, count),
        "brakes": _brakes(distinct),
        "built": dict(sum((Counter(r.accounts.built) for r in distinct), Counter()).most_common()),
    }


def _planning(series_results: SeriesResults, entrant: int) -> float | None:
    seats = [
        (g.result, (entrant + g.first_seat) % len(g.result.plans)) for g in series_results.games
    ]
    thought = sum(result.thought[seat] for result, seat in seats)
    return _ratio(thought / 1000, sum(result.plans[seat] for result, seat in seats))


def _pace(results: Sequence[FarmGameResult], seats: int) -> Plain:
    leaders = [(_leader(_at(result, 1 / 3)), result.winner) for result in results]
    led = [(leader, winner) for leader, winner in leaders if leader is not None]
    return {
        "distinct_games": len(results),
        "wins_by_seat": [sum(result.winner == seat for result in results) for seat in range(seats)],
        "median_turns": median(len(r.accounts.turns) for r in results) if results else None,
        "ended_before_last_turn": sum(result.early for result in results),
        "led_at_one_third": len(led),
        "leader_won": sum(leader == winner for leader, winner in led),
    }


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


def summary_rows(figures: Plain) -> list[tuple[str, str]]:
    """Return a summary as rows of a heading and its text, for people to read."""
    pace, brakes, seats = figures["pace"], figures["brakes"], figures["seats"]
    low, high = figures["interval"]
    wins = ", ".join(f"{name} {count}" for name, count in zip(seats, figures["wins"], strict=True))
    rows = [
        ("Games", f"{figures['games']}: {wins}, drawn {figures['draws']}"),
        (f"Score of {seats[0]}", f"{figures['score']:.0%} ({low:.0%} to {high:.0%})"),
    ]
    if figures["elo"] is not None:
        rows.append(("Elo", "{:+} ({:+} to {:+})".format(figures["elo"], *figures["elo_interval"])))
    if figures["test"]:
        verdicts = {"high": "accepts the higher rate", "low": "accepts the lower rate"}
        rows.append(("Sequential test", verdicts.get(figures["test"], "undecided")))
    if any(figures["forfeits"]):
        rows.append(("Turns forfeited", ", ".join(map(str, figures["forfeits"]))))
    if any(figures["dropped_orders"]):
        rows.append(("Orders dropped", ", ".join(map(str, figures["dropped_orders"]))))
    if not figures["games"]:
        return rows
    led, games = pace["led_at_one_third"], pace["distinct_games"]
    payback = f"{brakes['payback_turns']} turns" if brakes["payback_turns"] else "not reached"
    return [
        *rows,
        ("By Track", ", ".join(f"{name} {count}" for name, count in figures["by_track"].items())),
        ("Wins by starting seat", ", ".join(map(str, pace["wins_by_seat"]))),
        ("Ended before the last turn", f"{pace['ended_before_last_turn']} of {games}"),
        ("Median length", f"{pace['median_turns']:g} turns"),
        ("Leader at one third won", f"{pace['leader_won']} of {led}"),
        ("City payback", f"{payback}, of {brakes['cities_captured']} captured"),
        ("Leader's share of Standing", _formatted(brakes["leader_territory"], ".0%")),
        ("Leader's share of armies", _formatted(brakes["leader_army"], ".0%")),
        ("Revolts a game", _formatted(brakes["revolts"], ".1f")),
        ("Cadre lost a game", _formatted(brakes["cadre_lost"], ".1f")),
        ("Largest army, late", f"{brakes['late_largest_army']:.0f} units"),
        ("Gridlock, late", _formatted(brakes["late_gridlock"], ".1%")),
        ("Captures a turn, late", _formatted(brakes["late_captures_a_turn"], ".2f")),
        (
            f"Cities taken {CHURN_THRESHOLD} times or more",
            _formatted(brakes["churned_cities"], ".1f"),
        ),
        ("Planning a turn", ", ".join(f"{ms:.0f} ms" for ms in figures["planning_ms"])),
    ]


def _formatted(figure: float | None, style: str) -> str:
    return "none" if figure is None else format(figure, style)
