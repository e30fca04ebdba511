"""The `bench` command."""

import json
import platform
import sys
import webbrowser
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from threading import Thread

from everylastcity.host.cli_helpers import whole_number
from everylastcity.host.simulate_ai_game import reduce_garbage_collection
from everylastcity.host.speed_benchmark.browser_relay import relay_to_browser
from everylastcity.host.speed_benchmark.measurements_and_targets import (
    BENCHMARK_NAMES,
    Benchmarks,
    CoreCaller,
    Measurement,
    SampleCounts,
)
from everylastcity.worker import dispatch


def add_bench_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `bench` to a parser."""
    usual = SampleCounts()
    parser.add_argument(
        "name", nargs="?", type=str.lower, choices=BENCHMARK_NAMES, help="default: all"
    )
    parser.add_argument("--browser", action="store_true", help="run in a tab of the usual browser")
    parser.add_argument("--no-open", action="store_true", help="only print that tab's address")
    parser.add_argument(
        "--turns", type=whole_number(50, 1), default=usual.turns, help="to time of each"
    )
    parser.add_argument(
        "--games", type=whole_number(1000, 1), default=usual.games, help="of `skirmish`"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.set_defaults(run=_bench)


def _bench(options: Namespace) -> int:
    if not (options.browser or options.no_open):
        reduce_garbage_collection()
        runtime = f"{platform.python_implementation()} {platform.python_version()}"
        return _report(options, dispatch.call_here, runtime, in_browser=False)

    def invite(address: str) -> None:
        print(f"Waiting for a browser at {address}", file=sys.stderr, flush=True)
        if not options.no_open:
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    with relay_to_browser(invite) as relay:
        return _report(options, relay.call, relay.browser, in_browser=True)


def _report(options: Namespace, core: CoreCaller, runtime: str, *, in_browser: bool) -> int:
    counts = SampleCounts(turns=options.turns, games=options.games)
    benchmarks = Benchmarks(core, counts, in_browser=in_browser)
    methods = {
        name: getattr(benchmarks, name) for name in BENCHMARK_NAMES if options.name in (None, name)
    }
    if options.json:
        figures = {name: [asdict(each) for each in run()] for name, run in methods.items()}
        print(json.dumps({"runtime": runtime, "benchmarks": figures}))
        return 0
    print(runtime, flush=True)
    for name, run in methods.items():
        print(f"\n{name}: {run.__doc__.replace('`', '')}", flush=True)
        for line in _lines(run()):
            print(line, flush=True)
    return 0


def _lines(figures: Iterator[Measurement]) -> Iterator[str]:
    for each in figures:
        decimals = 0 if each.value >= 20 and each.unit == "ms" else 1
        line = f"  {each.what:36}{each.value:8.{decimals}f} {each.unit:6}"
        if each.most is not None:
            line += f"  {'within' if each.value <= each.most else 'OVER'} {each.most}"
        yield line.rstrip()
