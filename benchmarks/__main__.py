"""Time the game in Chromium, using real clicks."""

import argparse
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from benchmarks import (
    core_speed,
    end_turn_latency,
    late_game,
    map_frame_rate,
    memory_growth,
    page_load,
    replay_scrubbing,
    server_load,
)
from benchmarks.shared_timing_helpers import BenchmarkContext
from browser_launchers import launch_chromium
from old_server import unpack_first_release
from released_site import write_released_site
from static_site_server import StaticSiteServer
from tools.site.assemble import build_site

PARTS = {
    "visits": page_load.measure_page_loads,
    "turn": end_turn_latency.measure_skirmish_turns,
    "late": late_game.measure_late_game,
    "replay": replay_scrubbing.measure_scrubbing,
    "map": map_frame_rate.measure_crowded_map,
    "colossal": map_frame_rate.measure_colossal_map,
    "memory": memory_growth.measure_memory,
    "core": core_speed.measure_core,
    "server": server_load.measure_server_load,
}


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--only", action="append", choices=PARTS)
    add("--beside-first-release", action="store_true", help="also measure 0.1.0, and compare")
    add("--games", type=int, default=3, help="how many maps `turn` plays on")
    add("--turns", type=int, default=19, help="how many `late` times")
    add("--core", action="append", choices=core_speed.PARTS, help="a part of `core` to run")
    add("--core-turns", type=int, default=9, help="how many `core` times")
    add("--late", action="append", choices=late_game.PARTS, help="a part of `late` to run")
    add("--memory-turns", type=int, default=300, help="how many `memory` plays")
    add("--colossal-turns", type=int, default=30, help="how many `colossal` plays")
    add("--save", type=Path, help="a finished game to scrub through")
    return parser.parse_args()


def main():
    options = parse_options()
    expect.set_options(timeout=300_000)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        browser = stack.enter_context(launch_chromium(stack.enter_context(sync_playwright())))

        def serve(site):
            url = stack.enter_context(StaticSiteServer(site)).url
            return BenchmarkContext(browser, site, url, options)

        build_site(folder / "site")
        bench = serve(folder / "site")
        if options.beside_first_release:
            bench.first_release = serve(write_released_site("0.1.0", folder / "old-site"))
            bench.first_release.old_source = unpack_first_release(folder / "old-source")
        for name in options.only or PARTS:
            print(f"\n== {name}", flush=True)
            PARTS[name](bench)


if __name__ == "__main__":
    main()
