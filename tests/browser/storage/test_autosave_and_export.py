"""A game survives a reload, an export, a second tab, full storage and a failed worker."""

import gzip
import os

import pytest
from playwright.sync_api import expect

from everylastcity.formats.save.verify_save import verify
from game_driver import BrowserPlayer
from page_waits import wait_until

FILL_STORAGE = """() => {
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (...values) {
    if (window.full) throw new DOMException("No room", "QuotaExceededError");
    return put.apply(this, values);
  };
  window.full = true;
}"""

ENDED = "Object.keys(localStorage).find((key) => key.includes('ended')) ?? null"
END_TURN_AND_WAIT = """async (delay) => {
  const set = Storage.prototype.setItem;
  const taken = new Promise((resolve, reject) => {
    setTimeout(reject, 60000, new Error("End turn was not taken"));
    Storage.prototype.setItem = function (key, value) {
      set.call(this, key, value);
      if (key.includes("ended")) resolve();
    };
  });
  const buttons = [...document.querySelectorAll("button")];
  buttons.find((each) => /^End turn/.test(each.ariaLabel ?? each.innerText)).click();
  await taken;
  await new Promise((resolve) => setTimeout(resolve, delay));
}"""
SOAK = os.environ.get("ELC_SOAK") == "1"
#: When to kill the game, in milliseconds after End turn.
KILLS = (0, 15, 40, 90, 200, 500) if SOAK else (0, 60)


def play_to_turn_two(player):
    """Play a quick game to turn 2, stage an order, and return the position."""
    player.press("Quick game")
    player.await_turn(1)
    player.end_turn()
    player.orders_staged_by(player.order_idle_units)
    return player.position()


def test_export_and_import(player, page, tmp_path):
    position = play_to_turn_two(player)
    exported = tmp_path / "game.json.gz"
    player.export(exported)
    session = verify(exported.read_bytes())
    assert session.turn == 2
    assert (session.game.setup.tier, session.game.setup.generator) == ("border", "pangaea")
    player.press("Menu")
    player.press("Save and go to the title")

    damaged = tmp_path / "damaged.json"
    damaged.write_bytes(gzip.decompress(exported.read_bytes())[:-100])
    player.open_file(damaged)
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    expect(player.button("Continue")).to_contain_text("Turn 2")

    player.open_file(exported)
    player.await_turn(2)
    assert player.position() == position
    player.end_turn()
    player.press("Menu")
    player.press("Save and go to the title")
    player.press("Saved games")
    games = page.get_by_role("dialog").get_by_role("listitem")
    expect(games).to_contain_text(["Turn 3", "Turn 2"])
    games.first.get_by_role("button", name="Delete").click()
    player.press("Delete for good")
    expect(games).to_have_count(1)
    player.press("Open")
    player.await_turn(2)
    assert player.position() == position


def test_a_second_tab_takes_over_only_once_the_first_has_closed(player, page, server):
    position = play_to_turn_two(player)
    second = BrowserPlayer(page.context.new_page())
    second.page.goto(server.url)
    second.press("Continue")
    expect(second.page.get_by_role("alert")).to_contain_text("open in another tab")
    page.close()
    second.await_turn(2)
    assert second.position() == position


def test_a_turn_that_was_ended_but_never_stored_is_played_again(player, page, tmp_path):
    play_to_turn_two(player)
    page.evaluate(FILL_STORAGE)
    player.press("End turn")
    expect(page.get_by_role("alert")).to_contain_text("would not store this turn")
    player.export(tmp_path / "lost")
    page.reload()
    player.await_turn(3)
    player.export(tmp_path / "found")
    lost, found = (verify((tmp_path / name).read_bytes()) for name in ("lost", "found"))
    assert (found.turn, found.hash) == (3, lost.hash)
    page.reload()
    player.await_turn(3)
    expect(player.button("End turn")).to_be_enabled()
    assert page.evaluate(ENDED) is None


@pytest.mark.parametrize("victim", ["tab", "worker"] if SOAK else ["tab"])
def test_no_ended_turn_is_lost_whenever_the_game_is_killed(player, server, allowed_errors, victim):
    allowed_errors.append("killed")
    play_to_turn_two(player)
    for turn, delay in enumerate(KILLS, 3):
        page = player.page
        expect(player.button("End turn")).to_be_enabled()
        page.evaluate(END_TURN_AND_WAIT, delay)
        if victim == "worker":
            page.workers[0].evaluate("setTimeout(() => { throw new Error('killed'); })")
            player.press("Try again")
        else:
            player = BrowserPlayer(page.context.new_page())
            page.close()
            player.page.goto(server.url)
            wait_until(player.page, "async () => !(await navigator.locks.query()).held.length")
            player.press("Continue")
        player.await_turn(turn)
        player.page.keyboard.press("Escape")
        expect(player.button("Skip")).to_have_count(0)


def test_full_storage_then_a_crash(player, page, allowed_errors, tmp_path):
    allowed_errors.append("out of memory")
    play_to_turn_two(player)
    page.evaluate(FILL_STORAGE)
    player.press("End turn")
    expect(page.get_by_role("alert")).to_contain_text("would not store this turn")

    page.workers[0].evaluate("setTimeout(() => { throw new Error('out of memory'); })")
    failure = page.get_by_role("dialog", name="The game has stopped")
    expect(failure).to_contain_text("out of memory")
    with page.expect_download() as download:
        player.press("Export the last save")
    download.value.save_as(tmp_path / "last")
    assert verify((tmp_path / "last").read_bytes()).turn == 3

    page.evaluate("window.full = false")
    player.press("Try again")
    player.await_turn(3)
    player.end_turn()
    page.reload()
    player.await_turn(4)


def test_a_failed_load_offers_a_retry(page, server, allowed_errors):
    allowed_errors.append("404|could not be loaded")
    server.replaced[".wasm"] = None
    page.goto(server.url)
    player = BrowserPlayer(page)
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded")
    server.replaced.clear()
    player.press("Try again")
    player.press("Quick game")
    player.await_turn(1)
