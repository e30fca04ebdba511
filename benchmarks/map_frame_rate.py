"""Measures the frame rate while panning and zooming a crowded and a colossal map."""

from random import Random
from time import monotonic

from playwright.sync_api import expect

from benchmarks.saved_positions import saved_position
from benchmarks.shared_timing_helpers import open_save, report, take_timings
from everylastcity.content.terrain_bits import terrain_of
from everylastcity.engine.game import Game
from everylastcity.engine.setup.initial_state import open_first_turn
from everylastcity.engine.true_board import TrueBoard
from everylastcity.formats.save.save_file import save
from everylastcity.protocol.game_setup import Handicap, SeatSetup, Setup
from everylastcity.session.session import Session

#: Drags the map in a circle or turns the wheel, a little in each frame, and returns the frame
#: times.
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


def crowded_map(units=600):
    """Return a save of a fully visible standard map with six scattered armies."""
    own = SeatSetup("Own", "human", Handicap(full_vision=True))
    seats = (own, *(SeatSetup(f"Rival {n}", "sentry") for n in range(5)))
    game = Session.start(Setup("standard", "pangaea", 1, seats), 0).game
    world, rng = game.world, Random(1)
    board = TrueBoard(game.rules, world, game.state)
    taken = {site.tile for site in world.sites}
    land = [t for t in range(world.grid.size) if terrain_of(world.surface[t]) == "plains"]
    for tile in rng.sample([tile for tile in land if tile not in taken], units):
        seat = min(range(6), key=lambda n: world.grid.distance(tile, world.homelands[n].capital))
        unit = board.create_unit(seat, rng.choice(["infantry", "artillery", "armour"]), tile)
        unit.strength = rng.randrange(20, 101)
    open_first_turn(board)
    opening = Game.load(game.setup, game.rules, 0, world, game.state)
    return save(Session(opening, [], [None] * 6))


def measure_crowded_map(bench):
    with bench.player() as player:
        open_save(player, crowded_map())
        player.await_turn(1)
        player.page.wait_for_timeout(5000)
        player.page.keyboard.press("Escape")
        player.page.get_by_role("img", name="The whole map").click()
        _sweep(player)


def measure_colossal_map(bench):
    """Time a new colossal game, and then a loaded one with 4,000 units."""
    with bench.player() as player:
        page = player.page
        player.open_setup()
        player.choose("Colossal")
        page.get_by_label("Map number").fill("1")
        expect(page.locator(".map-preview")).to_have_attribute("aria-busy", "false")
        began = monotonic()
        player.press("Start")
        player.await_turn(1)
        print(f"From Start to a saved game: {monotonic() - began:.1f} s", flush=True)
    bench.compare(_play_colossal_position)


def _play_colossal_position(bench):
    figures, last = {}, bench.options.colossal_turns
    with bench.player() as player:
        page = player.page
        open_save(player, saved_position("colossal"))
        player.await_turn(1)
        page.add_locator_handler(page.get_by_role("dialog"), lambda: page.keyboard.press("Escape"))
        for turn in range(1, last + 1):
            player.end_turn()
            if turn in (1, last) or turn % 5 == 0:
                resident = figures[f"The tab after turn {turn}, in MB"] = bench.resident_megabytes()
                print(f"After turn {turn}, the tab holds {resident:.0f} MB", flush=True)
        began = monotonic()
        page.reload()
        player.await_turn(last + 1)
        print(f"From reloading to a saved game: {monotonic() - began:.1f} s", flush=True)
        page.wait_for_timeout(15_000)
        player.end_turn()
        for wait in ("end turn to playback", "end turn to its result"):
            ms = figures[f"After 15 s, {wait}, in ms"] = take_timings(page, wait)[0]
            print(f"After 15 s, {wait}: {ms / 1e3:.1f} s", flush=True)
        if not bench.old_source:
            page.keyboard.press("Escape")
            _sweep(player)
    return figures


def _sweep(player):
    """Time panning and zooming.

    A frame is the time between two animation frames, so it is at least 16.7 ms.
    """
    page = player.page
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
