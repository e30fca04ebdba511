"""The browser fetches tomlkit only for the workshop, and loses no edit if it cannot."""

import pytest
from playwright.sync_api import expect

from everylastcity import Match
from sample_packs_and_plugins import HEADING, examples
from workshop_driver import Modder, upload

PACK = f"# Faster scouts.\n{HEADING}\n[units.scout]\nmove   = 5  # It was 4.\n"
MAP = examples()["two-fords.toml"].decode().replace("last_turn = 80", "last_turn = 80  # Short")

_HAS_TOMLKIT_CACHED = """async () => {
  const lists = await Promise.all(
    (await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
  return lists.flat().some(({ url }) => url.endsWith("/tomlkit.zip"));
}"""


@pytest.fixture
def modder(page, server):
    page.goto(server.url)
    return Modder(page)


def test_comments_survive_both_editors_offline_and_the_first_visit_has_no_tomlkit(modder, server):
    page = modder.page
    page.wait_for_function("() => navigator.serviceWorker.controller")
    assert [path for path in server.requests if "tomlkit" in path] == []
    modder.press("Workshop")
    modder.import_files(upload("pack.toml", PACK.encode()), upload("map.toml", MAP.encode()))
    expect(modder.card("Two Fords")).to_be_visible()
    assert page.evaluate(_HAS_TOMLKIT_CACHED)

    server.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    modder.press("Workshop")
    modder.press_on_card("Test", "Edit")
    modder.type_in("Move", "6")
    modder.await_edits_saved()
    modder.press("Close")
    modder.press_on_card("Two Fords", "Edit")
    modder.choose("Setup")
    modder.type_in("Name of the map", "Crossings")
    modder.await_edits_saved()
    pack, land = modder.stored_files()
    assert pack == PACK.replace("= 5", "= 6")
    assert land.startswith(MAP.replace("Two Fords", "Crossings").partition("rivers")[0])


def test_without_tomlkit_a_game_opens_files_are_edited_as_text_and_edits_wait(
    modder, server, allowed_errors
):
    allowed_errors.append(r"tomlkit\.zip")
    page = modder.page
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    page.evaluate("async () => (await navigator.serviceWorker.ready).unregister()")
    page.reload()
    modder.press("Workshop")
    modder.import_files(upload("pack.toml", PACK.encode()))
    modder.press_on_card("Test", "Edit")
    expect(page.get_by_label("Move", exact=True)).to_have_value("5")
    page.evaluate("() => { Worker.prototype.postMessage = () => {}; }")
    modder.type_in("Move", "6")

    server.replaced["tomlkit.zip"] = None
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("can only be edited as text")
    expect(page.get_by_label("The file")).to_have_value(PACK)
    modder.press("Close")
    modder.press("Close")
    seats = [{"name": "A", "player": "human"}, {"name": "B", "player": "cadet"}]
    setup = {"tier": "skirmish", "generator": "pangaea", "seed": 1, "seats": seats}
    save = Match.new(setup, packs=[PACK.replace("Test", "Other").encode()]).save()
    modder.open_file(upload("game.json.gz", save))
    modder.await_turn(1)

    server.replaced.clear()
    page.reload()
    modder.await_turn(1)
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => /unsaved/.test(key))")
    assert modder.stored_files() == [PACK.replace("= 5", "= 6")]
