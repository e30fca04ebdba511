"""Measures pointing, and End turn in each way of playing, late in a large game.

The humans have the largest armies, whose units keep their jobs. They give no orders, and think
before each step while the AI plans.
"""

import json
import re
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from benchmarks.saved_positions import saved_position
from benchmarks.shared_timing_helpers import open_save, report, take_timings
from everylastcity.formats.save.save_file import load
from link_game_driver import LinkPlayer
from old_server import first_release_server
from server_harness import ServerProcess

FIRST_TURN = 180
_THINKING_MS = 5000
_OWN_LINK = re.compile(r"^Your (link|orders) for turn")

#: Measures from the last click to the frame that shows another turn or seat.
_TIME_NEW_TURNS = """() => {
  let [start, shown] = [0, null];
  addEventListener("click", (event) => { start = event.timeStamp; }, true);
  const look = () => {
    const [before, turn] = [shown, document.querySelector("[data-turn]")?.textContent ?? null];
    shown = turn;
    if (turn === null || turn === before) return;
    requestAnimationFrame(() => performance.measure("click to a new turn", { start }));
  };
  shown = document.querySelector("[data-turn]")?.textContent ?? null;
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(look).observe(document.body, changes);
}"""


def measure_late_game(bench):
    for name in bench.options.late or PARTS:
        bench.compare(PARTS[name])


def _think(player):
    player.page.wait_for_timeout(_THINKING_MS)


def _turns(bench):
    return range(FIRST_TURN, FIRST_TURN + bench.options.turns)


def _pointing(bench):
    """Select units near the enemy, and hover over the nearest enemy and the ground."""
    position = saved_position("late-one-human")
    session = load(position)
    (seat,) = session.human_seats()
    view, grid = session.view(seat), session.game.world.grid
    foes = [each.tile for each in view.knowledge.contacts.values() if each.live]
    troops = dict.fromkeys(u.tile for u in view.forces.units.values() if u.stance)
    pairs = ((tile, min(foes, key=lambda foe: grid.distance(tile, foe))) for tile in troops)
    near = (
        pair for pair in pairs if grid.distance(*pair) <= 4 and pair[0] not in view.forces.cities
    )
    with bench.player(lambda page: LinkPlayer(page, map_width=grid.width)) as player:
        page = player.page
        open_save(player, position)
        player.await_turn(FIRST_TURN)
        page.wait_for_timeout(2 * _THINKING_MS)
        take_timings(page, "options")  # Discard the selection that the game makes as it opens.
        for tile, foe in islice(near, 15):
            page.keyboard.press("Escape")
            page.keyboard.press("Escape")
            player.click(tile)
            for target in (foe, *grid.disc(tile, 4)[::20]):
                point = player.point_of(target)
                page.wait_for_timeout(300)
                page.mouse.move(*point)
        page.keyboard.press("Escape")
        selecting = report("Selecting, to its reach on the screen", take_timings(page, "options"))
        pointing = report("Pointing, to its path and preview", take_timings(page, "proposal"))
        return selecting | pointing


def _local(bench):
    with bench.player() as player:
        page = player.page
        open_save(player, saved_position("late-one-human"))
        player.await_turn(FIRST_TURN)
        _think(player)
        for _ in _turns(bench):
            _think(player)
            player.end_turn()
        early = report("Local: End turn to playback", take_timings(page, "end turn to playback"))
        result = report(
            "Local: End turn to its result", take_timings(page, "end turn to its result")
        )
        return early | result


def _hot_seat(bench):
    """Time the last End turn until the cover is shown, and then taking the first seat."""
    ending, seating = [], []
    with bench.player(LinkPlayer) as player:
        page = player.page
        open_save(player, saved_position("late-two-humans"))
        seats = page.get_by_role("button", name="I am ")
        expect(seats).to_have_count(2)
        page.evaluate(_TIME_NEW_TURNS)
        for turn in _turns(bench):
            for left in (1, 2):
                seats.first.click()
                player.skip_playback(player.still)
                taken = take_timings(page, "click to a new turn")
                seating += taken if left == 1 and turn > FIRST_TURN else []
                _think(player)
                player.press("End turn")
                expect(seats).to_have_count(left)
                ended = take_timings(page, "end turn to its result")
            ending += ended
            page.wait_for_timeout(1000)  # The device is passed on.
    covered = report("Hot seat: the last End turn to the cover", ending)
    return covered | report("Hot seat: from the cover to the turn's result", seating)


def _by_link(bench):
    """Time the click that lets a device play the turn, whichever step of the exchange that is."""
    with bench.player(LinkPlayer) as first, bench.player(LinkPlayer) as second:
        for player, name in ((first, "late-first-by-link"), (second, "late-second-by-link")):
            open_save(player, saved_position(name))
            player.await_turn(FIRST_TURN)
            player.page.evaluate(_TIME_NEW_TURNS)
        for turn in _turns(bench):
            _think(first)
            for player in (first, second):
                if player.post.is_visible():
                    player.close_link_dialog()
                player.press("End turn")
                expect(player.post).to_be_visible()
            sender, receiver = first, second
            while min(first.turn, second.turn) == turn:
                _pass_link(sender, receiver)
                sender, receiver = receiver, sender
        times = [take_timings(each.page, "click to a new turn") for each in (first, second)]
        return report("By link: the last link to the turn's result", [*times[0], *times[1]])


def _pass_link(sender, receiver):
    """Give one device the other's newest link, and wait until both are idle again."""
    _open_link_dialog(sender)
    boxes = sender.post.get_by_role("textbox", name=_OWN_LINK)
    if not sender.post.locator(".link-to-send:visible").count() and not boxes.count():
        # A link that could wait for the next turn's is in a collapsed section.
        sender.post.get_by_text(re.compile(r"^Let .* see turn \d+ now$")).click()
    link = boxes.last.input_value()
    _open_link_dialog(receiver)
    receiver.paste(link)
    _think(receiver)
    receiver.await_save()


def _open_link_dialog(player):
    player.skip_playback(player.still)
    if not player.post.is_visible():
        player.press("Post")


def _server(bench):
    """Time one human among the AI's seats, on a server that has no other game."""
    with TemporaryDirectory() as folder:
        database = Path(folder, "games.db")
        if bench.old_source:
            host = first_release_server(bench.old_source, database, site=bench.site)
        else:
            host = ServerProcess(database, site=bench.site)
        with host:
            guest, listing = host.guest(), {"name": "A late game", "pace": 3600}
            guest.enter(
                guest.ok("POST", "uploads", saved_position("late-one-human"), params=listing)
            )
            guest.update_seat(ready=True)
            token = {"name": "everylastcity token /", "value": json.dumps(guest.token)}
            state = {"origins": [{"origin": host.origin, "localStorage": [token]}]}
            url = f"{host.url}#game={guest.game}"
            with bench.player(LinkPlayer, url, storage_state=state) as player:
                expect(player.page.locator("[data-turn]")).to_have_text(str(FIRST_TURN))
                player.page.evaluate(_TIME_NEW_TURNS)
                _think(player)
                for turn in _turns(bench):
                    player.skip_playback(player.still)
                    _think(player)
                    player.press("End turn")
                    expect(player.page.locator("[data-turn]")).to_have_text(str(turn + 1))
                times = take_timings(player.page, "click to a new turn")
                return report("On a server: End turn to its result", times)


PARTS = {
    "pointing": _pointing,
    "local": _local,
    "hot-seat": _hot_seat,
    "by-link": _by_link,
    "server": _server,
}
