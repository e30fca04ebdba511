"""The workshop's editors stay usable after a fault, a time-out, a replay or a reload."""

from io import BytesIO

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from sample_packs_and_plugins import examples
from workshop_driver import Modder, upload

#: It gives up on its second turn, so that the trial is short.
LOOPING_BOT = """def plan(view, memory):
    print("Thinking on turn", view["turn"])
    while view["turn"] == 1: pass
    return [{"kind": "concede"}], None
"""


@pytest.fixture
def modder(page, server):
    page.goto(server.url)
    modder = Modder(page)
    modder.press("Workshop")
    return modder


def test_a_fault_made_in_the_unit_form_is_mended_there_and_names_stay_apart(modder, page):
    modder.button("New pack").dblclick()
    types = page.get_by_label("Unit type")
    modder.button("New type").dblclick()
    expect(types.get_by_role("option", name="New ")).to_have_count(1)
    types.select_option(label="Infantry")
    modder.press("New type")
    expect(page.get_by_label("Name", exact=True)).to_have_value("New Infantry 2")
    modder.type_in("Name", "armour")
    expect(page.get_by_role("alert")).to_contain_text("so this one is still New Infantry 2")
    modder.type_in("Name", "Rafts")
    modder.choose("By sea")
    fault = page.get_by_role("alert").filter(has_text="is not an ability for a unit of the sea")
    expect(fault).to_be_visible()

    modder.choose("Text")
    modder.choose("Units")
    expect(page.get_by_role("radio", name="By sea")).to_be_checked()
    page.reload()
    expect(fault).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Rafts")
    modder.choose("On foot")
    expect(page.get_by_role("alert")).to_have_count(0)
    modder.await_edits_saved()
    (pack,) = modder.stored_files()
    assert 'name = "Rafts"' in pack


def test_a_bot_out_of_time_shows_its_line_and_output_before_and_after_its_replay(modder, page):
    modder.button("New bot").dblclick()
    modder.code.fill(LOOPING_BOT)
    modder.type_in("Map number", "7")
    modder.press("Run")
    expect(modder.button("Watch the replay")).to_be_visible(timeout=240_000)
    log = page.get_by_role("log")
    told = log.inner_text()
    assert "Thinking on turn 1" in told
    assert "it ran past its limit of time: it was at line 3" in told
    modder.press("Watch the replay")
    modder.press("Back to the workshop")
    expect(modder.code).to_contain_text("def plan")
    assert log.inner_text() == told
    expect(page.get_by_label("Map number")).to_have_value("7")
    assert len(modder.stored_files()) == 1

    def brightness():
        picture = Image.open(BytesIO(page.locator(".py-editor iframe").screenshot()))
        return ImageStat.Stat(picture.convert("L")).mean[0]

    by_day = brightness()
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    assert by_day > 200
    assert brightness() < 60


def test_a_reload_returns_to_the_map_editor_until_it_is_left(modder, page):
    modder.import_files(upload("fords.toml", examples()["two-fords.toml"]))
    modder.press_on_card("Two Fords", "Edit")
    modder.choose("Setup")
    modder.type_in("Name of the map", "Crossings")
    page.reload()
    title = page.get_by_role("heading", name="Crossings")
    expect(title).to_be_visible()

    modder.press("Play now")
    modder.await_turn(1)
    page.reload()
    modder.await_turn(1)
    modder.press("Menu")
    modder.press("Save and go back to the editor")
    expect(title).to_be_visible()

    modder.press("Back to the workshop")
    expect(modder.card("Crossings")).to_be_visible()
    assert page.evaluate("sessionStorage['everylastcity open editor']") is None
