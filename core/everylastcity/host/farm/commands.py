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

from everylastcity.content.maps import Generator
from everylastcity.host import arguments, files
from everylastcity.host.arguments import CommandError, whole
from everylastcity.host.farm import matrix
from everylastcity.host.farm.journal import Journal
from everylastcity.host.farm.running import Pool, Standings, cluster_pool, local_pool, run
from everylastcity.host.farm.series import MOST_GAMES, Hypotheses, Series
from everylastcity.host.farm.summary import in_words, summary
from everylastcity.host.seats import seats_named
from everylastcity.kernel.canonical import LARGEST_INT, Plain
from everylastcity.protocol.setup import SeatSetup
from everylastcity.staff.habits import habits_of

_MOST_JOBS = 1024
_MOST_REMARKS = 10
_LARGEST_HABITS = 2**16


def describe_farm(parser: ArgumentParser) -> None:
    """Give a parser the arguments of `farm`."""
    add = parser.add_argument
    add("--seats", type=arguments.seats, required=True, help=arguments.SEATS_HELP)
    add("--games", type=whole(MOST_GAMES, 1), required=True, help="counting both from each seed")
    add("--tier", type=str.lower, required=True, help=", ".join(arguments.tiers()))
    add("--seed", type=whole(LARGEST_INT - 1), required=True, help="the first")
    add("--generator", default="pangaea", type=str.lower, choices=get_args(Generator))
    add("--mirrored", action="store_true", help="mirror each map")
    add("--tracks", type=arguments.tracks, help="such as conquest,crown,verdict")
    add("--fixed-seats", action="store_true", help="play each seed once, in the order of --seats")
    add("--habits", type=Path, metavar="FILE", help="changes to the first seat's habits, as TOML")
    add("--check", action="store_true", help="check each turn's invariants, and verify each save")
    add("--sprt", type=_hypotheses, metavar="LOW,HIGH", help="stop once sure which percentage fits")
    files.describe_packs(parser)
    _describe_running(parser)
    parser.set_defaults(run=_farm, misuse=parser.error)


def describe_matrix(parser: ArgumentParser) -> None:
    """Give a parser the arguments of `matrix`."""
    groups = list(dict.fromkeys(trial.group for trial in matrix.trials()))
    parser.add_argument("--only", action="append", type=str.lower, choices=groups)
    parser.add_argument("--games", type=whole(MOST_GAMES, 1), help="at most this many a series")
    _describe_running(parser)
    parser.set_defaults(run=_matrix)


def _describe_running(parser: ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=whole(_MOST_JOBS, 1), help="default: one for each core")
    where.add_argument("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    parser.add_argument(
        "--out", type=Path, metavar="FOLDER", help="keep results here, resume from them, and report"
    )
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def _hypotheses(text: str) -> Hypotheses:
    rates = [whole(99, 1)(each) for each in text.split(",")]
    if len(rates) != 2 or rates[0] >= rates[1]:
        raise ArgumentTypeError(f"expected two percentages, the lower first, found {text!r}")
    return Hypotheses(*rates)


def _farm(options: Namespace) -> int:
    if len(options.seats) < 2:
        options.misuse("--seats needs at least two")
    arguments.check_terms(options, packs := files.packs_in(options.pack))
    codes = files.codes_in(options.seats)
    first = seats_named(options.seats, codes)[0]
    series = Series(
        options.seats,
        *(options.games, options.tier, options.seed, options.generator, options.mirrored),
        rotate=not options.fixed_seats,
        tracks=options.tracks,
        habits=_habits(options.habits, first) if options.habits else {},
        test=options.sprt,
        checked=options.check,
        packs=packs,
        codes=codes,
    )
    with _running(options) as (pool, journal):
        standings = run(series, pool, journal)
    figures = summary(standings)
    print(json.dumps(figures) if options.json else _table(in_words(figures)))
    _report(options.out, [(matrix.Trial("", series).title, standings, ())])
    for told in dict.fromkeys(game.result.remark for game in standings.games[:_MOST_REMARKS]):
        if told:
            print(arguments.printable(told), file=sys.stderr)
    for path in standings.crashes:
        print(f"everylastcity: a game crashed, and is kept as {path}", file=sys.stderr)
    return 1 if standings.crashes else 0


def _matrix(options: Namespace) -> int:
    chapters, results = [], []
    with _running(options) as (pool, journal):
        for trial in matrix.trials():
            if options.only and trial.group not in options.only:
                continue
            games = min(trial.series.games, options.games or MOST_GAMES)
            standings = run(replace(trial.series, games=games), pool, journal)
            figures = summary(standings)
            missed = list(trial.misses(figures))
            chapters.append((trial.title, standings, missed))
            results.append({"group": trial.group, "title": trial.title, "missed": missed} | figures)
            if not options.json:
                rows = [*in_words(figures)[:2], *(("MISSED", each) for each in missed)]
                print(f"{trial.title}\n{_table(rows)}\n", flush=True)
    if options.json:
        print(json.dumps(results))
    _report(options.out, chapters)
    return 1 if any(missed for _, _, missed in chapters) else 0


@contextmanager
def _running(options: Namespace) -> Iterator[tuple[Pool, Journal]]:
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


def _habits(path: Path, seat: SeatSetup) -> Plain:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_HABITS + 1)
        if len(data) > _LARGEST_HABITS:
            raise ValueError(f"it is larger than {_LARGEST_HABITS} bytes")
        wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        changes = tomllib.loads(data.decode("utf-16" if wide else "utf-8-sig"))
        habits_of(seat.player, seat.personality).changed(changes)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path}: {error}") from None
    return changes


def _table(rows: Sequence[tuple[str, str]]) -> str:
    width = max(len(name) for name, _ in rows)
    return "\n".join(f"{name:{width}}  {text}" for name, text in rows)


def _report(folder: Path | None, chapters: Sequence[tuple[str, Standings, Sequence[str]]]) -> None:
    if folder:
        # Plotting takes a while to load, and no other command needs it.
        from everylastcity.host.farm.report import report  # noqa: PLC0415

        arguments.write(folder / "report.html", report(chapters).encode())
