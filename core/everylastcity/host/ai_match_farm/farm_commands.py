"""The `farm` and `matrix` commands."""

import json
import sys
import tomllib
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import get_args

from everylastcity.content.map_generation_schema import Generator
from everylastcity.host import cli_helpers, load_and_check_mods
from everylastcity.host.ai_match_farm import matrix_file
from everylastcity.host.ai_match_farm.nation_summary import summarise_nations
from everylastcity.host.ai_match_farm.result_journal import Journal
from everylastcity.host.ai_match_farm.series_report import SeriesReport
from everylastcity.host.ai_match_farm.series_runner import (
    WorkerPool,
    cluster_pool,
    local_pool,
    run_series,
)
from everylastcity.host.ai_match_farm.series_spec import MAX_GAMES, Series, SprtHypotheses
from everylastcity.host.ai_match_farm.series_summary import summarise_series
from everylastcity.host.ai_match_farm.standard_series_targets import (
    measure_group_targets,
    measure_nation_targets,
    measure_targets,
)
from everylastcity.host.ai_match_farm.summary_table import summary_rows
from everylastcity.host.cli_helpers import CommandError, whole_number
from everylastcity.host.parse_ai_seat_names import release_in, seats_named
from everylastcity.kernel.canonical_json import MAX_SAFE_INT, Plain
from everylastcity.protocol.game_setup import SeatSetup
from everylastcity.staff.ai_tuning_parameters import habits_of

_MAX_JOBS = 1024
_MAX_REMARKS = 10
_MAX_HABITS_BYTES = 2**16


def add_farm_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `farm` to a parser."""
    add = parser.add_argument
    add("--seats", type=cli_helpers.parse_seats, required=True, help=cli_helpers.SEATS_HELP)
    add("--nations", type=cli_helpers.parse_nations, default=(), help=cli_helpers.NATIONS_HELP)
    add(
        "--games",
        type=whole_number(MAX_GAMES, 1),
        required=True,
        help="counting both from each seed",
    )
    add("--tier", type=str.lower, required=True, help=", ".join(cli_helpers.tier_names()))
    add("--seed", type=whole_number(MAX_SAFE_INT - 1), required=True, help="the first")
    add("--generator", default="pangaea", type=str.lower, choices=get_args(Generator))
    add("--mirrored", action="store_true", help="mirror each map")
    add("--tracks", type=cli_helpers.parse_tracks, help="such as conquest,crown,verdict")
    add("--fixed-seats", action="store_true", help="play each seed once, in the order of --seats")
    add("--habits", type=Path, metavar="FILE", help="changes to the first seat's habits, as TOML")
    add("--check", action="store_true", help="check each turn's invariants, and verify each save")
    add("--sprt", type=_hypotheses, metavar="LOW,HIGH", help="stop once sure which percentage fits")
    load_and_check_mods.add_pack_argument(parser)
    _add_pool_arguments(parser)
    parser.set_defaults(run=_farm, usage_error=parser.error)


def add_matrix_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `matrix` to a parser."""
    parser.add_argument(
        "--only", action="append", type=str.lower, choices=matrix_file.group_names()
    )
    parser.add_argument(
        "--games", type=whole_number(MAX_GAMES, 1), help="at most this many a series"
    )
    _add_pool_arguments(parser)
    parser.set_defaults(run=_matrix)


def _add_pool_arguments(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=whole_number(_MAX_JOBS, 1), help="default: one for each core")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="keep results here, resume from them, and report"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _hypotheses(text: str) -> SprtHypotheses:
    rates = [whole_number(99, 1)(each) for each in text.split(",")]
    if len(rates) != 2 or rates[0] >= rates[1]:
        raise ArgumentTypeError(f"expected two percentages, the lower first, found {text!r}")
    return SprtHypotheses(*rates)


def _farm(options: Namespace) -> int:
    if len(options.seats) < 2:
        options.usage_error("--seats needs at least two")
    if options.habits and release_in(options.seats[0]):
        options.usage_error(f"--habits cannot change {options.seats[0]}: put today's player first")
    cli_helpers.check_tier_and_tracks(
        options, packs := load_and_check_mods.load_packs(options.pack)
    )
    cli_helpers.check_nations(options, packs, len(options.seats))
    codes = load_and_check_mods.load_programs(options.seats)
    first = seats_named(options.seats, codes)[0]
    series = Series(
        options.seats,
        *(options.games, options.tier, options.seed, options.generator, options.mirrored),
        rotate=not options.fixed_seats,
        tracks=options.tracks,
        habits=_read_habits(options.habits, first) if options.habits else {},
        test=options.sprt,
        checked=options.check,
        packs=packs,
        codes=codes,
        nations=options.nations,
    )
    with _pool_and_journal(options) as (pool, journal):
        series_results = run_series(series, pool, journal)
    figures = summarise_series(series_results)
    print(json.dumps(figures) if options.json else _table(summary_rows(figures)))
    _report(options.out, [SeriesReport(series_results, figures)])
    for told in dict.fromkeys(game.result.remark for game in series_results.games[:_MAX_REMARKS]):
        if told:
            print(cli_helpers.printable(told), file=sys.stderr)
    for path in series_results.crashes:
        print(f"everylastcity: a game crashed, and is kept as {path}", file=sys.stderr)
    return 1 if series_results.crashes else 0


def _matrix(options: Namespace) -> int:
    groups = [g for g in matrix_file.matrix_groups() if not options.only or g.name in options.only]
    reports, results = [], []
    with _pool_and_journal(options) as (pool, journal):
        for group in groups:
            for report in _play_group(group, options.games or MAX_GAMES, pool, journal):
                reports.append(report)
                results.append(report.as_plain(group.name))
                if not options.json:
                    missed = (("MISSED", each) for each in report.missed)
                    rows = [*summary_rows(report.figures)[:2], *report.target_rows, *missed]
                    print(f"{report.title}\n{_table(rows)}\n", flush=True)
    if options.json:
        print(json.dumps(results))
    _report(options.out, reports)
    return 1 if any(report.missed for report in reports) else 0


def _play_group(
    group: matrix_file.MatrixGroup, most_games: int, pool: WorkerPool, journal: Journal
) -> Iterator[SeriesReport]:
    played, results = [], []
    for entry in group.entries:
        series = replace(entry.series, games=min(entry.series.games, most_games))
        series_results = run_series(series, pool, journal)
        figures = summarise_series(series_results)
        played.append((series, figures))
        results.append(series_results)
        is_last = len(played) == len(group.entries)
        shared = measure_group_targets(group.targets, played) if is_last else []
        nations = summarise_nations(results) if is_last else {}
        shared += measure_nation_targets(group.targets, nations)
        own = measure_targets(entry.targets, figures)
        yield SeriesReport(series_results, figures, own, shared, nations)


@contextmanager
def _pool_and_journal(options: Namespace) -> Iterator[tuple[WorkerPool, Journal]]:
    try:
        journal = Journal(options.out)
        workers = cluster_pool(options.scheduler) if options.scheduler else local_pool(options.jobs)
        with workers as pool:
            yield pool, journal
    except BrokenExecutor:
        raise CommandError(
            "a worker died; with --out, the same command goes on from here"
        ) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise CommandError(f"cannot use {error.filename}: {error.strerror}") from None


def _read_habits(path: Path, seat: SeatSetup) -> Plain:
    data = cli_helpers.read_at_most(path, _MAX_HABITS_BYTES + 1)
    try:
        if len(data) > _MAX_HABITS_BYTES:
            raise ValueError(f"it is larger than {_MAX_HABITS_BYTES} bytes")
        changes = tomllib.loads(data.decode(json.detect_encoding(data)))
        habits_of(seat.player, seat.personality).with_changes(changes)
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path}: {error}") from None
    return changes


def _table(rows: Sequence[tuple[str, str]]) -> str:
    width = max(len(name) for name, _ in rows)
    return "\n".join(f"{name:{width}}  {text}" for name, text in rows)


def _report(folder: Path | None, reports: Sequence[SeriesReport]) -> None:
    if folder:
        # The plotting library is slow to import, and no other command needs it.
        from everylastcity.host.ai_match_farm.html_report import render_report  # noqa: PLC0415

        cli_helpers.write_atomically(folder / "report.html", render_report(reports).encode())
