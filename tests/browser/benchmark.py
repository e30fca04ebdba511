"""Times End turn to the first frame of playback, over whole skirmishes played by clicks."""

import argparse
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from engines import launch_chromium
from hosting import SiteServer
from player import Player
from tools.site.assemble import build_site

MEASURES = "performance.getEntriesByName('end turn to playback').map((each) => each.duration)"


def play(browser, url, seed, *, watch):
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        player = Player(context.new_page())
        player.page.goto(url)
        player.start(seed)
        while not player.over:
            player.press_on()
            player.end_turn(watch=watch)
        return player.page.evaluate(MEASURES)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="how many maps to play on")
    seeds = range(1, parser.parse_args().games + 1)
    expect.set_options(timeout=60_000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder))
        with SiteServer(Path(folder)) as server, launch_chromium(playwright) as browser:
            for manner, watch in (("watching each playback", True), ("skipping it", False)):
                times = [
                    ms for seed in seeds for ms in play(browser, server.url, seed, watch=watch)
                ]
                median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                print(
                    f"End turn to playback, {manner}: median {median:.0f} ms, "
                    f"95th percentile {slow:.0f} ms, over {len(times)} turns"
                )


if __name__ == "__main__":
    main()
