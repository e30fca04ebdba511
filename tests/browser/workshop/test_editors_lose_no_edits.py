"""The workshop loses no edit, asks before deleting, and saves what it shows."""

import tomllib

import pytest
from playwright.sync_api import expect

from sample_packs_and_plugins import HEADING, examples
from workshop_driver import Modder, upload

PACK = HEADING.replace('"Test"', '"Heavies"') + (
    '[units.grenadiers]\nname = "Grenadiers"\npurpose = "Assault"\nicon = "marines"\n'
    'gait = "foot"\nabilities = ["combat"]\nattack = 9\ndefence = 5\nmove = 2\n'
    "works = 9\nmanpower = 2\ninitiative = 3\nsight = 1\n"
)
FORDS = examples()["two-fords.toml"].decode()
MAP = FORDS.replace(
    "[drawing]\n", '[drawing]\nunits = [{ at = [5, 7], type = "grenadiers", seat = 0 }]\n'
)

#: Drops every later worker call, as if Python were slow.
_HOLD_CALLS = "() => { Worker.prototype.postMessage = () => {}; }"


@pytest.fixture
def tab(new_context, server):
    """Return a function that opens the workshop in another tab of one profile."""
    context = new_context()

    def open_tab():
        modder = Modder(context.new_page())
        modder.page.goto(server.url)
        modder.press("Workshop")
        return modder

    return open_tab


def with_pack_and_map(modder):
    modder.import_files(upload("heavies.toml", PACK.encode()))
    modder.enable("Heavies")
    modder.import_files(upload("fords.toml", MAP.encode()))
    expect(modder.card("Two Fords").get_by_role("button", name="Play")).to_be_visible()
    return modder


def test_a_map_and_a_pack_that_are_edited_in_two_tabs_keep_both_tabs_work(tab):
    tabs = {"first": with_pack_and_map(tab()), "second": tab()}
    for modder in tabs.values():
        modder.press_on_card("Two Fords", "Edit")
        modder.choose("Setup")
    for again in ("", " again"):
        for name, modder in tabs.items():
            modder.type_in("Description", name + again)
            modder.await_edits_saved()
    assert [tomllib.loads(text)["about"] for text in modder.stored_files()[1:]] == [
        "first again",
        "second again",
    ]
    expect(modder.page.get_by_role("alert")).to_contain_text("Another tab changed this")

    for modder in tabs.values():
        modder.press("Back to the workshop")
        modder.press_on_card("Heavies", "Edit")
        modder.choose("Text")
    for again in ("", " again"):
        for name, modder in tabs.items():
            modder.page.get_by_label("The file").fill(f"{PACK}# {name}{again}")
            modder.await_edits_saved()
    packs = [text.removeprefix(PACK) for text in modder.stored_files() if text.startswith(PACK)]
    assert packs == ["# first again", "# second again"]
    expect(modder.page.get_by_label("The file")).to_be_focused()
    expect(modder.page.get_by_label("Play new games with it")).not_to_be_checked()


def test_ticking_or_deleting_in_a_tab_that_is_behind_undoes_no_edit(tab):
    behind, editor = with_pack_and_map(tab()), tab()
    editor.press_on_card("Heavies", "Edit")
    editor.type_in("Attack", "11")
    editor.await_edits_saved()
    behind.card("Heavies").get_by_role("checkbox").click()
    expect(behind.card("Two Fords")).to_contain_text("no pack in use has")
    assert "attack = 11" in behind.stored_files()[0]

    behind.press_on_card("Heavies", "Delete")
    editor.type_in("Attack", "12")
    editor.await_edits_saved()
    behind.press("Delete for good")
    expect(behind.page.get_by_role("alert")).to_contain_text("another tab has changed it")
    assert "attack = 12" in behind.stored_files()[0]


def test_edits_that_are_made_just_before_a_reload_are_kept(tab):
    modder = with_pack_and_map(tab())
    page = modder.page

    def reload():
        modder.reload_to_title()
        modder.press("Workshop")

    modder.press_on_card("Two Fords", "Edit")
    modder.choose("Setup")
    modder.await_edits_saved()
    page.evaluate(_HOLD_CALLS)
    modder.type_in("Description", "Just in time")
    reload()
    modder.press_on_card("Heavies", "Edit")
    expect(page.get_by_label("Attack", exact=True)).to_have_value("9")
    assert "Just in time" in modder.stored_files()[1]

    page.evaluate(_HOLD_CALLS)
    modder.type_in("Attack", "13")
    page.get_by_label("Name of the pack").fill("Still typing")
    reload()
    modder.press("New bot")
    modder.code.press("Control+End")
    pack = tomllib.loads(modder.stored_files()[0])
    assert (pack["name"], pack["units"]["grenadiers"]["attack"]) == ("Still typing", 13)

    page.evaluate(_HOLD_CALLS)
    page.keyboard.type("# The last word")
    reload()
    modder.press_on_card("my_bot", "Edit")
    expect(modder.code).to_be_visible()
    assert [text.endswith("# The last word\n") for text in modder.stored_files()] == [
        False,
        False,
        True,
    ]
    assert [key for key in page.evaluate("Object.keys(localStorage)") if "unsaved" in key] == []


def test_a_number_field_saves_what_it_shows(tab):
    modder = with_pack_and_map(tab())
    modder.press_on_card("Heavies", "Edit")
    outcomes = []
    for label, keys in (("Move", "500"), ("Move", "3"), ("Move", "4x"), ("Works", "0")):
        field = modder.page.get_by_label(label, exact=True)
        field.select_text()
        field.press_sequentially(keys)
        field.press("Tab")
        modder.await_edits_saved()
        saved = tomllib.loads(modder.stored_files()[0])["units"]["grenadiers"][label.lower()]
        assert field.input_value() == str(saved)
        outcomes.append(saved)
    assert outcomes[0] > 5
    assert outcomes[1:] == [3, 3, 1]


def test_deleting_a_type_or_a_pack_asks_and_names_the_maps_that_use_it(tab):
    modder = with_pack_and_map(tab())
    warning = modder.page.get_by_text("Two Fords uses it")
    modder.press_on_card("Heavies", "Edit")
    modder.press("Delete this type")
    modder.await_edits_saved()
    assert modder.stored_files()[0] == PACK
    expect(warning).to_be_visible()
    modder.press("Keep")
    modder.press("Close")
    modder.press_on_card("Heavies", "Delete")
    expect(warning).to_be_visible()
    modder.page.keyboard.press("Escape")
    assert modder.stored_files() == [PACK, MAP]

    modder.press_on_card("Heavies", "Edit")
    modder.page.get_by_label("Unit type").select_option(label="Infantry")
    modder.type_in("Attack", "21")
    modder.press("Undo its changes")
    modder.press("Undo them for good")
    modder.page.get_by_label("Unit type").select_option(label="Grenadiers ✎")
    modder.press("Delete this type")
    modder.press("Delete for good")
    modder.await_edits_saved()
    assert "units" not in tomllib.loads(modder.stored_files()[0])
    modder.press("Close")
    modder.press_on_card("Heavies", "Delete")
    modder.press("Delete for good")
    expect(modder.card("Heavies")).to_have_count(0)
    assert modder.stored_files() == [MAP]


def test_both_sides_are_told_which_pack_a_shared_map_needs(tab, new_context, tmp_path):
    modder = with_pack_and_map(tab())
    assert "Heavies" in modder.export_item("Two Fords", tmp_path).read_text()
    expect(modder.page.get_by_role("status")).to_contain_text("Two Fords needs the pack Heavies")
    modder.press_on_card("Two Fords", "Share")
    land, pack = (
        modder.page.get_by_role("textbox", name=name).input_value()
        for name in ("Two Fords", "Heavies")
    )
    expect(modder.page.get_by_role("dialog")).to_contain_text("Two Fords needs the pack Heavies")

    friend = Modder(new_context().new_page())
    friend.page.goto(land)
    expect(friend.card("Two Fords")).to_contain_text("It needs the pack Heavies")
    friend.page.goto(pack)
    friend.enable("Heavies")
    friend.press_on_card("Two Fords", "Play")
    friend.await_turn(1)
