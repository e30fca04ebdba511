"""Times the game in Chromium, by real clicks."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from benchmarks import core, crowd, endurance, maps, replays, turns, visits
from benchmarks.bench import Bench
from engines import launch_chromium
from hosting import SiteServer
from tools.site.assemble import build_site

PARTS = {
    "visits": visits.visits,
    "turn": turns.turn,
    "late": turns.late,
    "replay": replays.replay,
    "map": maps.moving,
    "colossal": maps.colossal,
    "memory": endurance.memory,
    "core": core.core,
    "server": crowd.crowd,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--games", type=int, default=3, help="how many maps `turn` plays on")
    parser.add_argument("--turns", type=int, default=19, help="how many `late` and `core` time")
    parser.add_argument("--save", type=Path, help="a finished game to scrub through")
    options = parser.parse_args()
    expect.set_options(timeout=300_000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder))
        with SiteServer(Path(folder)) as server, launch_chromium(playwright) as browser:
            for name in options.only or PARTS:
                print(f"\n== {name}", flush=True)
                PARTS[name](Bench(browser, Path(folder), server.url, options))


if __name__ == "__main__":
    main()
