"""Times End turn over whole skirmishes, scrubbing through a long replay, and moving the map."""

import argparse
import statistics
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from engines import launch_chromium
from everylastcity.content.ground import terrain_of
from everylastcity.engine.board import Board
from everylastcity.engine.game import Game
from everylastcity.engine.opening import begin
from everylastcity.engine.sightlines import Sightlines
from everylastcity.host.sim import simulate
from everylastcity.protocol.setup import Handicap, SeatSetup, Setup
from everylastcity.session.history import KEYFRAME_EVERY
from everylastcity.session.saves import save
from everylastcity.session.session import Session
from hosting import SiteServer
from player import Player
from tools.site.assemble import build_site

MEASURES = "(name) => performance.getEntriesByName(name).map((each) => each.duration)"
#: Drags the map round a circle or turns the wheel, a little in each frame, and times the frames.
SWEEP = """async ({ frames, pan, wheel }) => {
  const [canvas, times] = [document.querySelector("canvas.map"), []];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < frames; frame++) {
    const [angle, pointerId] = [frame / 19, 1];
    const at = { clientX: 640 + pan * Math.sin(angle), clientY: 400 + pan * (1 - Math.cos(angle)) };
    const moved = new PointerEvent("pointermove", { ...at, pointerId, pointerType: "mouse" });
    canvas.dispatchEvent(wheel ? new WheelEvent("wheel", { ...at, deltaY: wheel }) : moved);
    const [before, now] = [canvas.dataset.camera, await new Promise(requestAnimationFrame)];
    if (canvas.dataset.camera !== before) times.push(now - last);
    last = now;
  }
  return times;
}"""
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


def crowded_map(units=600):
    """A standard map that the player sees whole, with six armies strewn over its land."""
    own = SeatSetup("Own", "human", Handicap(full_vision=True))
    seats = (own, *(SeatSetup(f"Rival {n}", "sentry") for n in range(5)))
    game = Session.start(Setup("standard", "pangaea", 1, seats), 0).game
    world, dice = game.world, Random(1)
    board = Board(game.rules, world, Sightlines(game.rules, world), game.state)
    taken = {site.tile for site in world.sites}
    land = [t for t in range(world.grid.size) if terrain_of(world.surface[t]) == "plains"]
    for tile in dice.sample([tile for tile in land if tile not in taken], units):
        seat = min(range(6), key=lambda n: world.grid.distance(tile, world.homelands[n].capital))
        unit = board.raise_unit(seat, dice.choice(["infantry", "artillery", "armour"]), tile)
        unit.strength = dice.randrange(20, 101)
    begin(board)
    opening = Game.load(game.setup, game.rules, 0, world, game.state)
    return save(Session(opening, [], [None] * 6))


def moving(browser, url, _):
    """A frame is from one animation frame to the next, so none is shorter than 16.7 ms."""
    with browser.new_context(viewport=SCREEN) as context:
        player = Player(page := context.new_page())
        page.goto(url)
        player.open_file({"name": "crowd.json", "mimeType": "text/json", "buffer": crowded_map()})
        player.await_turn(1)
        page.wait_for_timeout(5000)
        page.keyboard.press("Escape")
        page.get_by_role("img", name="The whole map").click()
        page.mouse.move(640, 400)
        for wheel in (0, 2, 2, 3):
            page.evaluate(SWEEP, {"frames": wheel, "pan": 0, "wheel": 170})
            zoom = player.camera()[2]
            page.mouse.down()
            pans = page.evaluate(SWEEP, {"frames": 240, "pan": 250, "wheel": 0})
            page.mouse.up()
            report(f"Panning at {zoom:.0f} pixels a hex's side", pans)
        zooms = [
            ms
            for wheel in (-12, 12, -12, 12)
            for ms in page.evaluate(SWEEP, {"frames": 90, "pan": 0, "wheel": wheel})
        ]
        report("Zooming in and out", zooms)


def report(what, times):
    median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
    mean = statistics.mean(times)
    print(f"{what}: median {median:.1f}, mean {mean:.1f}, 95th percentile {slow:.1f} ms")


def main():
    parts = {"turn": end_turn, "replay": replay, "map": moving}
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
