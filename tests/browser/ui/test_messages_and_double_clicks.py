"""Tooltips and refusals can be read, and a double click does one thing."""

import gzip

from playwright.sync_api import expect

from ascii_scenes import scene
from game_driver import BrowserPlayer
from workshop_driver import Modder, upload

ALL_CONTROLS = """localStorage["everylastcity preferences"] = '{"allControls": true}'"""
WRONG_FILES = {
    "photo.png": b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR",
    "notes.txt": b"Remember the milk",
    "page.html": b"<!doctype html><title>Not found</title>",
    "backup.tar.gz": gzip.compress(b"backup/\x00\x00\x00"),
}


def test_only_one_tooltip_is_open_at_a_time(player, page):
    player.open_scene(scene("I . . . . s"))
    player.press("Details")
    shown = page.locator(".tooltip-popover, .hover-hint")
    player.selection.get_by_role("button", name="Strength", exact=True).click()
    player.selection.get_by_role("button", name="Disorder", exact=True).hover()
    expect(shown.get_by_role("heading", name="Disorder")).to_be_visible()
    # A hint would have opened by now.
    page.wait_for_timeout(1000)
    expect(shown).to_have_count(1)
    expect(shown).to_contain_text("Breaks at")


def test_a_wrong_file_is_refused_in_plain_words_wherever_it_is_given(page, server):
    page.goto(server.url)
    modder, alert = Modder(page), page.get_by_role("alert")
    for name, data in WRONG_FILES.items():
        modder.open_file(upload(name, data))
        expect(alert).to_have_text("That cannot be opened: it is not an Every Last City save.")
        modder.press("Dismiss")
    modder.press("Workshop")
    for name, data in WRONG_FILES.items():
        modder.import_files(upload(name, data))
        expect(alert).to_have_text(
            f"{name}: it is not a pack, a map, a scenario, a campaign, a bot or a plug-in"
        )


def test_a_refusal_is_shown_in_the_dialog_that_is_open(player, page):
    player.press("Settings")
    page.evaluate("location.hash = '#turn=AAAA'")
    alert = page.get_by_role("dialog").get_by_role("alert")
    expect(alert).to_be_in_viewport(ratio=1)
    player.press("Close")
    expect(page.get_by_role("alert")).to_be_visible()
    player.press("Settings")
    alert.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_double_click_does_not_press_what_the_first_click_uncovers(page, server):
    page.add_init_script(ALL_CONTROLS)
    page.goto(server.url)
    player = BrowserPlayer(page)
    player.button("New game").dblclick()
    expect(page.get_by_role("radio", name="Duel")).to_be_checked()
    player.button("Start").dblclick()
    player.await_turn(1)
    player.press("Economy")
    player.choose("Doctrines")
    create = player.button("New Doctrine")
    assert len(player.orders_staged_by(create.dblclick)) == 1
    player.press("Close")
    player.end_turn()
    player.press("Menu")
    player.press("Save and go to the title")
    player.press("Saved games")
    expect(page.locator(".saves li")).to_have_count(1)
