"""What a player is told about a game, an order or a result from an earlier release."""

import gzip
import json

import pytest
from playwright.sync_api import expect

from everylastcity.formats.save.verify_save import verify
from kept_release_files import KEPT
from link_game_driver import LinkPlayer
from link_game_steps import explore

UPGRADED = "This game comes from release 0.1.0"
OTHER_RULES = "That result was set under other rules."
NO_SUCH_UNIT = {"kind": "set_stance", "stance": "march", "units": [9999]}
UNREADABLE = {"kind": "an order of another release"}
COUNT_HEADS = """
  const put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (value, key) {
    if (key?.[1] === "head") sessionStorage.heads = Number(sessionStorage.heads ?? 0) + 1;
    return put.call(this, value, key);
  };
"""
#: Replaces the open game in storage with a save, as if 0.1.0 had stored it.
STORE_SAVE = """async ({ history, state, desks, company, ...head }) => {
  const id = JSON.parse(sessionStorage.getItem("everylastcity open game"));
  const opening = indexedDB.open("everylastcity");
  await new Promise((resolve) => { opening.onsuccess = resolve; });
  const writing = opening.result.transaction(["parts", "turns"], "readwrite");
  for (const [name, part] of Object.entries({ head, state, desks, company })) {
    writing.objectStore("parts").put(part, [id, name]);
  }
  history.forEach((record, n) => writing.objectStore("turns").put(record, [id, n]));
  await new Promise((resolve) => { writing.oncomplete = resolve; });
  opening.result.close();
  sessionStorage.heads = 0;
}"""
STORE_NOTE = """([name, value]) => {
  const id = JSON.parse(sessionStorage.getItem("everylastcity open game"));
  localStorage.setItem(`everylastcity ${name} ${id}`, JSON.stringify(value));
}"""


@pytest.fixture
def player(page, server):
    page.add_init_script(COUNT_HEADS)
    page.goto(server.url)
    return LinkPlayer(page)


def old_save():
    return json.loads(gzip.decompress((KEPT / "staged-orders.json.gz").read_bytes()))


def dropped_notice(player):
    return player.page.get_by_role("alert").filter(has_text="no longer allowed")


def test_an_upgrade_is_told_once_stored_once_and_shared_as_a_file(player, page, tmp_path):
    old = old_save()
    turn, legal = old["state"]["turn"], list(old["desks"][0]["orders"])
    old["desks"][0]["orders"][1:1] = [NO_SUCH_UNIT, UNREADABLE, NO_SUCH_UNIT]
    player.start(5)
    page.evaluate(STORE_SAVE, {"company": {}} | old)
    page.reload()
    player.await_turn(turn)
    expect(page.get_by_text(UPGRADED)).to_be_visible()
    expect(dropped_notice(player)).to_contain_text("3 of your orders")
    expect(dropped_notice(player).get_by_role("listitem")).to_contain_text(["×2", "cannot read"])
    assert player.position()["orders"] == legal

    page.reload()
    dropped_notice(player).get_by_role("button", name="Dismiss").click()
    expect(page.get_by_text(UPGRADED)).to_have_count(0)
    page.reload()
    player.await_turn(turn)
    expect(dropped_notice(player)).to_have_count(0)
    player.end_turn()
    assert page.evaluate("sessionStorage.heads") == "1"

    player.press("Menu")
    player.press("Share")
    player.choose("Position")
    expect(page.get_by_text("This game comes from an earlier release")).to_be_visible()
    with page.expect_download() as download:
        player.press("Save as a file")
    assert verify(download.value.path().read_bytes()).turn == turn + 1


def test_a_backed_up_order_that_is_illegal_is_dropped_alone_and_ends_no_turn(player, page):
    player.start(5)
    orders = explore(player)
    player.orders_staged_by(lambda: player.press("Undo"))
    backup = {"turn": 1, "seat": 0, "staged": [UNREADABLE, *orders, NO_SUCH_UNIT]}
    page.evaluate(STORE_NOTE, ["unsaved", backup])
    page.evaluate(STORE_NOTE, ["ended", f"1,0,{len(backup['staged'])}"])
    page.reload()
    expect(dropped_notice(player)).to_contain_text("2 of your orders")
    player.await_turn(1)
    assert player.position()["orders"] == orders
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => / ended /.test(key))")
    assert player.turn == 1
    player.end_turn()
    expect(dropped_notice(player)).to_have_count(0)


def test_a_result_from_other_rules_says_so_when_it_is_offered_and_compared(player, page):
    to_beat = {"name": "Ada", "won": True, "turns": 30, "standing": 100}
    save = json.dumps(old_save() | {"company": {"gauntlet": {"to_beat": to_beat}}}).encode()
    player.open_file({"name": "game.json", "mimeType": "text/json", "buffer": save})
    player.await_save()
    player.concede()
    ending = page.get_by_role("dialog", name="Defeat")
    player.skip_playback(ending)
    expect(ending).to_contain_text(OTHER_RULES)

    player.press("Challenge a friend")
    expect(page.get_by_text("The result to beat is yours")).to_contain_text(OTHER_RULES)
    link = player.link("Challenge")
    page.keyboard.press("Escape")
    player.follow(link)
    expect(page.get_by_role("dialog", name="A challenge")).to_contain_text(OTHER_RULES)
