"""Words a series' summary as rows, for the terminal and for the HTML report."""

from collections.abc import Iterator

from everylastcity.host.ai_match_farm.chance_statistics import DECIDED_AT, SOON
from everylastcity.host.ai_match_farm.series_summary import CHURN_THRESHOLD, FEW_CAPTURES
from everylastcity.host.ai_match_farm.shares import share_text
from everylastcity.kernel.canonical_json import Plain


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
    led, commonest, captures = (
        pace["led_at_one_third"],
        pace["commonest_track"],
        figures["captures"],
    )
    payback = f"{brakes['payback_turns']} turns" if brakes["payback_turns"] else "not reached"
    return [
        *rows,
        ("By Track", ", ".join(f"{name} {count}" for name, count in figures["by_track"].items())),
        ("Commonest Track", f"{commonest['track'] or 'none'}, {share_text(commonest)}"),
        ("Wins by starting seat", ", ".join(map(str, pace["wins_by_seat"]))),
        ("Ended before the last turn", share_text(pace["ended_early"])),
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
        ("Most captures of one city", str(max(captures["most_by_game"]))),
        (f"No city captured over {FEW_CAPTURES} times", share_text(captures["few"])),
        ("Planning a turn", _times(seats, figures["planning_ms"])),
        ("Slowest turn", _times(seats, figures["slowest_turn_ms"])),
        *_chance_rows(figures["chance"]),
        *(row for n, player in enumerate(figures["players"], 1) for row in _player_rows(n, player)),
    ]


def _times(seats: list[str], times: list[float]) -> str:
    return ", ".join(f"{name} {ms:.0f} ms" for name, ms in zip(seats, times, strict=True))


def _chance_rows(chance: Plain) -> Iterator[tuple[str, str]]:
    if not chance["estimates"]:
        yield "Chance to win", "no player estimated it"
        return
    yield (
        f"Median turns after {DECIDED_AT}% for good",
        _formatted(chance["turns_after_decided"], "g"),
    )
    yield f"Ended within {SOON} turns of it", share_text(chance["ended_soon"])
    yield f"Winner never at {DECIDED_AT}% for good", share_text(chance["never_decided"])
    yield "Brier score", f"{chance['brier']:.3f}, of {chance['estimates']} estimates"
    yield "Calibration error", f"{chance['calibration_error']:.1%}"
    for tenth in chance["tenths"]:
        found = f"mean {tenth['mean']:.0%}, won {share_text(tenth['won'])}"
        yield f"Chance from {tenth['from']}%", found


def _player_rows(number: int, player: Plain) -> Iterator[tuple[str, str]]:
    works = player["works"].items()
    built = (f"{item} {count}" for item, count in player["built"].items())
    spent = (f"{item} {share['share']:.1%}" for item, share in works if share["count"])
    yield f"Player {number}", player["name"]
    yield "  Built", ", ".join(built) or "nothing"
    yield "  Share of Works", ", ".join(spent) or "nothing"
    yield "  No Works on", ", ".join(item for item, share in works if not share["count"]) or "none"
    yield "  Loaded crossings sunk", share_text(player["crossings_sunk"])
    yield "  Troop-turns stranded", share_text(player["stranded"])
    yield "  Troop-turns stranded, late", share_text(player["late_stranded"])


def _formatted(figure: float | None, style: str) -> str:
    return "none" if figure is None else format(figure, style)
