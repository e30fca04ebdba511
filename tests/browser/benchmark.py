"""Times End turn over whole skirmishes played by clicks, and scrubbing through a long replay."""

import argparse
import statistics
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from engines import launch_chromium
from everylastcity.host.sim import simulate
from everylastcity.protocol.setup import SeatSetup, Setup
from everylastcity.session.history import KEYFRAME_EVERY
from everylastcity.session.saves import save
from hosting import SiteServer
from player import Player
from tools.site.assemble import build_site

MEASURES = "(name) => performance.getEntriesByName(name).map((each) => each.duration)"
SCREEN = {"width": 1280, "height": 800}


def play(browser, url, seed, *, watch):
    with browser.new_context(viewport=SCREEN) as context:
        player = Player(context.new_page())
        player.page.goto(url)
        player.start(seed)
        while not player.over:
            player.press_on()
            player.end_turn(watch=watch)
        return player.page.evaluate(MEASURES, "end turn to playback")


def end_turn(browser, url, options):
    for manner, watch in (("watching each playback", True), ("skipping it", False)):
        seeds = range(1, options.games + 1)
        times = [ms for seed in seeds for ms in play(browser, url, seed, watch=watch)]
        median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"End turn to playback, {manner}: median {median:.0f} ms, "
            f"95th percentile {slow:.0f} ms, over {len(times)} turns",
            flush=True,
        )


def long_game():
    seats = tuple(SeatSetup(f"Captain {n}", "captain") for n in range(1, 7))
    session = simulate(Setup("standard", "pangaea", 1, seats, tracks=("verdict",)), None)
    return save(session, compress=True)


def replay(browser, url, options):
    """Each jump is to the turn before a keyframe, the dearest, and far from the last one."""
    data = options.save.read_bytes() if options.save else long_game()
    print(f"The save is {len(data) / 1e6:.2f} MB")
    with browser.new_context(viewport=SCREEN) as context:
        player = Player(page := context.new_page())
        page.goto(url)
        player.open_file({"name": "long.json.gz", "mimeType": "application/gzip", "buffer": data})
        player.press("Replay")
        expect(page.locator("[data-shown]")).to_have_attribute("data-shown", "0")
        last = int(page.get_by_role("slider", name="Turn").get_attribute("max"))
        turns = range(KEYFRAME_EVERY - 1, last, KEYFRAME_EVERY)
        half = len(turns) // 2
        jumps = [turn for pair in zip(turns[half:], turns[:half], strict=False) for turn in pair]
        for eyes in page.get_by_label("Seen by").get_by_role("option").all_inner_texts():
            page.get_by_label("Seen by").select_option(label=eyes)
            page.wait_for_timeout(2000)
            page.evaluate("performance.clearMeasures()")
            for turn in jumps:
                player.scrub(turn)
                page.wait_for_timeout(600)
            times = page.evaluate(MEASURES, "scrub to a turn")
            print(
                f"Scrubbing, seen by {eyes}: median {statistics.median(times):.0f} ms, "
                f"longest {max(times):.0f} ms, over {len(times)} jumps",
                flush=True,
            )


def main():
    parts = {"turn": end_turn, "replay": replay}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--games", type=int, default=3, help="how many maps to play on")
    parser.add_argument("--save", type=Path, help="a finished game to scrub through")
    options = parser.parse_args()
    expect.set_options(timeout=60_000)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        build_site(Path(folder))
        with SiteServer(Path(folder)) as server, launch_chromium(playwright) as browser:
            for name in [options.only] if options.only else parts:
                parts[name](browser, server.url, options)


if __name__ == "__main__":
    main()
