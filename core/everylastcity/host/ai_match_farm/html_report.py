"""The farm's HTML report: one page that needs no script and no network."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from itertools import accumulate
from statistics import fmean

import pygal

from everylastcity.host.ai_match_farm import win_statistics
from everylastcity.host.ai_match_farm.series_report import SeriesReport
from everylastcity.host.ai_match_farm.series_runner import SeriesResults
from everylastcity.host.ai_match_farm.summary_table import summary_rows
from everylastcity.kernel.canonical_json import Plain

_STYLE = """
body { margin: 2rem auto; padding: 0 1rem; max-width: 72rem; font: 16px/1.4 system-ui; }
section { margin-top: 3rem; display: grid; gap: 0 2rem; grid-template-columns: 34rem 1fr; }
h2 { grid-column: 1 / -1; }
table { border-collapse: collapse; align-self: start; }
th, td { padding: 0.2rem 0.6rem; border-bottom: 1px solid #ddd; text-align: left; }
th { font-weight: 600; }
.plots { display: grid; grid-template-columns: repeat(auto-fit, minmax(20rem, 1fr)); }
.missed { color: #b3261e; font-weight: 600; }
@media (max-width: 60rem) { section { grid-template-columns: 1fr; } }
"""
_COLOURS = "#1d4a86", "#b3392b", "#3f7d3a", "#b07d12", "#6a4691", "#2b7f86"
_PLOT = {
    "width": 480,
    "height": 300,
    "js": [],
    "show_dots": False,
    "legend_at_bottom": True,
    "disable_xml_declaration": True,
    "style": pygal.style.Style(
        background="white", plot_background="white", colors=_COLOURS, font_family="system-ui"
    ),
}


def render_report(reports: Sequence[SeriesReport]) -> str:
    """Return the HTML page: a table with a row for each series, then a section for each."""
    contents = "".join(_line(number, report) for number, report in enumerate(reports))
    sections = "".join(_section(number, report) for number, report in enumerate(reports))
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>Every Last City: the farm</title><style>{_STYLE}</style><h1>The farm</h1>"
        f"<table><tr><th>Series<th>Games<th>Score of the first<th>Targets</tr>{contents}</table>"
        f"{sections}</html>"
    )


def _line(number: int, report: SeriesReport) -> str:
    games, score = (escape(text) for _, text in summary_rows(report.figures)[:2])
    link = f'<a href="#series-{number}">{escape(report.title)}</a>'
    missed = escape("; ".join(report.missed))
    return f'<tr><td>{link}<td>{games}<td>{score}<td class="missed">{missed}</tr>'


def _section(number: int, report: SeriesReport) -> str:
    crashes = (("Crashed", path) for path in report.figures["crashes"])
    rows = [*report.target_rows, *summary_rows(report.figures), *crashes]
    table = "".join(f"<tr><th>{escape(name)}<td>{escape(text)}</tr>" for name, text in rows)
    plots = "".join(plot.render(is_unicode=True) for plot in _plots(report.results, report.figures))
    return (
        f'<section id="series-{number}"><h2>{escape(report.title)}</h2><table>{table}</table>'
        f'<div class="plots">{plots}</div></section>'
    )


def _plots(series_results: SeriesResults, figures: Plain) -> Iterator[pygal.Graph]:
    if not series_results.games:
        return
    yield _score_plot(series_results)
    yield _per_turn_plot(series_results, "standing", "Mean Standing in games still going")
    yield _per_turn_plot(series_results, "troops", "Mean ground units in games still going")
    lengths = Counter(len(game.result.accounts.turns) // 10 * 10 for game in series_results.games)
    plot = pygal.Histogram(title="Games by length in turns", show_legend=False, **_PLOT)
    plot.add("", [(count, start, start + 10) for start, count in lengths.items()])
    yield plot
    built = figures["built"]
    tall = _PLOT | {"height": 120 + 16 * len(built)}
    plot = pygal.HorizontalBar(title="Built", show_legend=False, **tall)
    plot.x_labels = list(built)[::-1]
    plot.add("", list(built.values())[::-1])
    yield plot
    yield _works_plot(figures["players"])
    if figures["chance"]["tenths"]:
        yield _calibration_plot(figures["chance"]["tenths"])


def _works_plot(players: Plain) -> pygal.Graph:
    # A nation's own unit is among only its own player's items.
    shares = [{item: each["share"] for item, each in p["works"].items()} for p in players]
    every = dict.fromkeys(item for own in shares for item in own)
    items = [item for item in every if any(own.get(item) for own in shares)][::-1]
    tall = _PLOT | {"height": 140 + 12 * len(items) * len(players)}
    plot = pygal.HorizontalBar(title="Share of each player's Works, %", **tall)
    plot.x_labels = items
    for player, own in zip(players, shares, strict=True):
        plot.add(player["name"], [100 * (own.get(item) or 0) for item in items])
    return plot


def _calibration_plot(tenths: Plain) -> pygal.Graph:
    title, dots = "Share won by estimated chance, %", _PLOT | {"show_dots": True}
    plot = pygal.XY(title=title, range=(0, 100), xrange=(0, 100), **dots)
    plot.add("Won", [(100 * each["mean"], 100 * each["won"]["share"]) for each in tenths])
    plot.add("Calibrated", [(0, 0), (100, 100)], stroke_style={"dasharray": "3, 3"})
    return plot


def _score_plot(series_results: SeriesResults) -> pygal.Graph:
    scores = list(enumerate(accumulate(game.score for game in series_results.games), 1))
    scores = scores[:: len(scores) // 200 + 1]
    title = f"Score of {series_results.series.names[0]} as games come in, %"
    plot = pygal.XY(title=title, range=(0, 100), **_PLOT)
    plot.add("Score", [(games, 100 * score / games) for games, score in scores])
    for side, name in enumerate(("Lower bound", "Upper bound")):
        bounds = [
            (games, 100 * win_statistics.wilson_interval(score, games)[side])
            for games, score in scores
        ]
        plot.add(name, bounds, stroke_style={"dasharray": "3, 3"})
    return plot


def _per_turn_plot(series_results: SeriesResults, figure: str, title: str) -> pygal.Graph:
    plot, seats = pygal.XY(title=title, **_PLOT), series_results.series.names
    for entrant, name in enumerate(seats):
        by_turn: dict[int, list[int]] = {}
        for game in series_results.games:
            seat = game.seat_of(entrant)
            for number, turn in enumerate(game.result.accounts.turns, 1):
                by_turn.setdefault(number, []).append(getattr(turn, figure)[seat])
        plot.add(name, [(number, fmean(values)) for number, values in by_turn.items()])
    return plot
