"""The map editor's Script page, and the workshop's page about a campaign."""

import tomllib
from collections import Counter
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from everylastcity.formats.save.verify_save import verify
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.toml_reading import comments_in
from sample_packs_and_plugins import examples
from workshop_driver import Modder, upload

ROAD = (
    examples()["toll-road.toml"]
    .decode()
    .replace("[[missions.scenario.events]]", "# What happens.\n[[missions.scenario.events]]")
    .replace("turn = 7", "turn = 7  # Late")
)


def at_workshop(new_context, server, *, phone=False):
    screen = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
    page = new_context(**screen if phone else {}).new_page()
    page.goto(server.url)
    modder = Modder(page, touch=phone)
    modder.press("Workshop")
    return modder


def stored(modder, number=0):
    modder.await_edits_saved()
    return examine("file.toml", modder.stored_files()[number].encode("latin-1"))


def draw_two_towns(modder):
    modder.press("New map")
    modder.press("Start drawing")
    modder.press("City")
    for place, name in ((12, 9), "Ash"), ((15, 9), "Birch"):
        modder.click_place(*place)
        modder.type_in("Name of the city", name)
    modder.type_in("Industry", "2")
    modder.choose("Setup")
    modder.type_in("Name of the map", "Raid")
    modder.choose("Only as drawn")


def write_script(modder):
    page = modder.page
    modder.choose("Script")
    modder.press("Add a group")
    modder.type_in("Name", "The Raiders")
    page.get_by_label("Veterans").click()
    expect(page.get_by_text("no unit is in this group")).to_be_visible()
    modder.press("Back")
    modder.press("Add a person")
    modder.type_in("Name", "Ada Wren")
    modder.press("Back")
    modder.press("Add a message: Briefing")
    modder.type_in("Words", "Birch has no guard tonight.")
    modder.select("Speaker", "Ada Wren")
    modder.press("Back")
    modder.press("Add an objective")
    modder.type_in("What the player reads", "Take Birch")
    expect(page.get_by_text("An objective to take needs at least one hex")).to_be_visible()
    modder.pick_hexes("Hexes", (15, 9), (14, 11), (14, 11))
    modder.press("Done")
    modder.type_in("Last turn", "9")
    modder.press("Back")
    modder.press("Add an event")
    modder.type_in("Key", "relief")
    modder.press("Add reinforcements")
    modder.click_place(12, 11)
    modder.select("Group", "The Raiders")
    modder.type_in("How many", "2")
    modder.press("Back")
    expect(page.get_by_text("needs a warning")).to_be_visible()
    modder.type_in("Warning to every seat", "Boats on the river.")
    modder.press("Add a message")
    modder.type_in("Words", "Here they are.")
    modder.press("Back")
    modder.press("Back")
    modder.press("Add an event")
    modder.select("Happens", "When an objective is done")
    modder.select("Which", "Take Birch")
    page.get_by_role("group", name="Cancels").get_by_role("combobox").select_option(label="relief")
    modder.press("Back")
    modder.choose("Draw")
    modder.press("Units")
    modder.select("Group", "The Raiders")
    modder.click_place(13, 9)
    modder.type_in("Strength", "80")
    modder.type_in("Clashes fought", "4")


@pytest.mark.parametrize("phone", [False, True])
def test_a_scenario_is_made_from_nothing_and_played(new_context, server, phone, tmp_path):
    modder = at_workshop(new_context, server, phone=phone)
    draw_two_towns(modder)
    write_script(modder)
    work = stored(modder)
    scenario = work.scenario
    [objective], (relief, last), [unit] = (
        scenario.objectives,
        scenario.events,
        scenario.drawing.units,
    )
    assert work.faults == ()
    assert (objective.name, objective.at, objective.last_turn) == ("Take Birch", ((15, 9),), 9)
    assert relief.units == (replace(unit, at=(12, 11), count=2, strength=100, clashes=0),)
    assert (last.turn, last.when.key, last.cancel) == (None, objective.key, ("relief",))
    assert (unit.strength, unit.clashes, scenario.groups[unit.group].veterans) == (80, 4, True)
    assert scenario.drawing.cities[1].industry == 2
    assert "[[events]]" in modder.stored_files()[0]

    modder.press("Play now")
    modder.await_turn(1)
    modder.export(game := tmp_path / "game.json.gz")
    script = verify(game.read_bytes()).view(0).script
    assert [each.text for each in script.briefing] == ["Birch has no guard tonight."]
    assert [each.text for each in script.warnings] == ["Boats on the river."]
    assert [each.name for each in script.objectives] == ["Take Birch"]


@pytest.fixture
def in_mission(new_context, server):
    """Return a modder who is editing the first mission of the example campaign."""
    modder = at_workshop(new_context, server)
    modder.import_files(upload("road.toml", ROAD.encode()))
    modder.press_on_card("The Toll Road", "Edit")
    modder.press_on_card("The Toll House", "Edit")
    return modder


def test_no_edit_of_the_map_loses_a_part_of_the_script_or_a_comment(in_mission):
    modder, before = in_mission, examine("road.toml", ROAD.encode()).campaign
    modder.press("Terrain")
    modder.click_place(3, 0)
    modder.press("Erase")
    modder.click_place(6, 1)
    modder.choose("Setup")
    modder.select("Seats", "3 seats")
    modder.type_in("Width", "5")
    work = stored(modder)
    first, second = work.campaign.missions
    assert first.scenario.drawing.grid.width == 5
    old = before.missions[0].scenario
    assert replace(first.scenario, drawing=old.drawing, sides=old.sides) == old
    assert second == before.missions[1]
    assert Counter(comments_in(modder.stored_files()[0])) == Counter(comments_in(ROAD))

    modder.page.get_by_role("radio", name="Check").click()
    modder.page.get_by_role("button", name="Take the toll house: 6, 1 is off a map").click()
    expect(modder.button("Take out 6, 1")).to_be_visible()
    for _ in range(4):
        modder.press("Undo")
    assert stored(modder).campaign == before


def test_a_key_is_renamed_or_deleted_everywhere_and_typing_is_undone_at_once(in_mission):
    modder, page = in_mission, in_mission.page

    def mission():
        return stored(modder).campaign.missions[0].scenario

    before = mission()
    modder.choose("Script")
    page.get_by_role("button", name="The Road Company").click()
    modder.type_in("Key", "carters")
    assert (list(mission().groups), mission().drawing.units[0].group) == (["carters"], "carters")
    page.get_by_label("Name", exact=True).press_sequentially("Old ")
    modder.press("Delete")
    assert (mission().groups, mission().drawing.units[0].group) == ({}, None)
    for _ in range(3):
        modder.press("Undo")
    assert mission() == before

    # The keyboard picks a hex, and a reload comes back to the mission.
    modder.choose("Draw")
    page.reload()
    modder.choose("Script")
    page.get_by_role("button", name="Take the toll house Main").press("Enter")
    modder.button("Pick on the map").press("Enter")
    for key in "Enter", "Escape":
        page.keyboard.press(key)
    expect(modder.button("Pick on the map")).to_be_focused()
    assert len(mission().objectives[0].at) == 2
    modder.type_in("Key", "quick")
    modder.press("Move down")
    assert [each.key for each in mission().objectives] == ["quick", "toll"]


def test_a_campaign_is_made_of_the_librarys_scenarios_and_shared(new_context, server, tmp_path):
    modder = at_workshop(new_context, server)
    modder.add_examples("Two Fords")
    modder.select("New campaign from…", "Two Fords")
    modder.select("Add one of your scenarios…", "Two Fords")
    expect(modder.page.get_by_text("After Two Fords")).to_be_visible()
    modder.await_edits_saved()
    modder.press("Close")
    data = modder.export_item("My campaign", tmp_path).read_bytes()
    missions = tomllib.loads(data.decode())["missions"]
    assert [(each["key"], each.get("after")) for each in missions] == [
        ("two-fords", None),
        ("two-fords-2", ["two-fords"]),
    ]
    work = examine("mine.toml", data)
    assert work.faults == ()
    assert work.campaign.missions[1].scenario == stored(modder).scenario

    modder.press_on_card("My campaign", "Share")
    expect(modder.button("Copy")).to_be_visible()
    friend = Modder(new_context().new_page())
    friend.page.goto(modder.page.get_by_role("textbox").input_value())
    expect(friend.card("My campaign")).to_contain_text("Campaign")
    friend.press_on_card("My campaign", "Play")
    friend.press("Start")
    friend.await_turn(1)
