"""The workshop: making, enabling, sharing and playing with packs and maps."""

import json

import pytest
from playwright.sync_api import expect

from everylastcity.content import terrain_bits
from everylastcity.formats.save.verify_save import verify
from everylastcity.workshop.file_check import examine
from sample_packs_and_plugins import HEADING, examples
from static_site_server import StaticSiteServer
from workshop_driver import Modder, upload

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def newcomer(new_context, server):
    """Return a function that opens the title screen in a new profile."""

    def arrive(address=server.url):
        page = new_context().new_page()
        page.goto(address)
        return Modder(page)

    return arrive


@pytest.fixture
def modder(newcomer):
    modder = newcomer()
    modder.press("Workshop")
    return modder


def add_unit_type(modder):
    page = modder.page
    modder.press("New pack")
    modder.type_in("Name of the pack", "Heavies")
    modder.press("New type")
    modder.type_in("Name", "Grenadiers")
    odds = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name="Infantry"))
    modder.await_edits_saved()
    before = odds.get_by_role("cell").first.inner_text()
    modder.type_in("Attack", "25")
    expect(odds.get_by_role("cell").first).not_to_have_text(before, use_inner_text=True)
    page.get_by_label("Submerge").click()
    expect(page.get_by_role("alert")).to_contain_text("'submerge' is not an ability")
    page.get_by_label("Submerge").click()
    modder.press("Icon: marines")
    modder.await_edits_saved()
    modder.press("Close")


def draw_map(modder):
    page = modder.page
    modder.press("New map")
    modder.press("Start drawing")
    modder.press("Play now")
    expect(modder.button("Azure League needs one capital")).to_be_visible()
    modder.choose("Draw")
    modder.press("Terrain")
    modder.choose("Mountains")
    modder.stroke((14, 8), (22, 8))
    modder.press("Undo")
    modder.choose("Forest")
    modder.stroke((14, 19), (22, 19))
    page.keyboard.press("Control+z")
    modder.press("Redo")
    modder.press("River")
    modder.stroke((18.5, 10), (18.5, 16))
    modder.press("Roads")
    modder.stroke((12, 14), (16, 14))
    modder.press("City")
    for place in ((10, 14), (26, 14), (18, 7)):
        modder.click_place(*place)
        page.get_by_label("Capital of a Region").click()
    modder.type_in("Name of the city", "Northgate")
    page.get_by_label("Quarry").click()
    modder.press("Regions")
    page.get_by_label("Region to paint").select_option(index=2)
    modder.click_place(18, 21)
    modder.press("Landmark")
    modder.click_place(18, 17)
    modder.press("Units")
    page.get_by_label("Unit type").select_option(label="Grenadiers")
    modder.click_place(12, 12)
    modder.choose("Setup")
    modder.type_in("Name of the map", "Greenfield")
    modder.type_in("Name of seat 2", "The Others")
    page.get_by_role("checkbox", name="Crown").click()
    modder.await_edits_saved()


def test_a_drawn_map_and_a_new_unit_type_are_played_and_opened_in_a_clean_profile(
    modder, newcomer, tmp_path
):
    add_unit_type(modder)
    draw_map(modder)
    modder.press("Play now")
    modder.await_turn(1)
    modder.end_turn()
    modder.export(game := tmp_path / "game.json.gz")
    modder.press("Menu")
    modder.press("Save and go back to the editor")
    modder.press("Back to the workshop")
    pack, land = (modder.export_item(name, tmp_path) for name in ("Heavies", "Greenfield"))

    played = verify(game.read_bytes()).game
    world, grenadiers = played.world, played.rules.units["grenadiers"]
    assert (grenadiers.attack, grenadiers.icon) == (25, "marines")
    assert (12 * 36 + 12, "grenadiers") in [(u.origin, u.type) for u in played.state.units()]
    assert [world.surface[row * 36 + 18] for row in (8, 19)] == [
        terrain_bits.PLAINS,
        terrain_bits.FOREST,
    ]
    assert all(world.surface[14 * 36 + column] & terrain_bits.ROAD for column in range(12, 17))
    assert all(any(world.rivers[row * 36 + 17 : row * 36 + 20]) for row in range(11, 16))
    assert (world.sites[2].name, world.sites[2].traits) == ("Northgate", ("quarry",))
    assert played.setup.scenario.drawing.region_numbers()[21 * 36 + 18] == 2
    assert [mark.tile for mark in world.atlas.landmarks] == [17 * 36 + 18]
    assert "crown" in [goal.track for goal in played.state.goals]
    assert played.setup.seats[1].name == "The Others"
    assert examine(pack.name, pack.read_bytes()).pack == played.setup.packs[0]

    friend = newcomer()
    friend.open_file(land)
    expect(friend.card("Greenfield")).to_contain_text("'grenadiers', which no pack in use has")
    friend.import_files(pack)
    friend.enable("Heavies")
    friend.press_on_card("Greenfield", "Play")
    friend.await_turn(1)
    friend.export(theirs := tmp_path / "theirs.json.gz")
    again = verify(theirs.read_bytes()).game
    assert (again.world, again.rules) == (world, played.rules)

    stranger = newcomer()
    stranger.open_file(game)
    stranger.await_turn(2)
    stranger.page.keyboard.press("u")
    stranger.choose("Units")
    expect(stranger.page.get_by_role("dialog")).to_contain_text("Grenadiers")


def test_a_link_says_which_pack_is_missing_and_opens_once_that_has_come(modder, newcomer):
    modder.add_examples("Banners")
    modder.enable("Banners")
    modder.press_on_card("Banners", "Share")
    share_link = modder.page.get_by_role("textbox", name="Banners").input_value()
    for _ in range(2):
        modder.press("Close")
    modder.press("Quick game")
    modder.await_turn(1)
    expect(modder.page.locator(".top-bar")).to_contain_text("Gold")
    modder.press("Menu")
    modder.press("Share")
    modder.choose("Position")
    position = modder.page.get_by_role("textbox", name="Position").input_value()
    modder.press("Close")
    modder.press("Menu")
    modder.press("Save and go to the title")
    modder.press("Learn")
    modder.press("The long road")
    modder.await_turn(1)
    expect(modder.page.locator(".top-bar")).not_to_contain_text("Gold")

    friend = newcomer(position)
    expect(friend.page.get_by_role("alert")).to_contain_text(
        "a pack that you do not have: Banners ("
    )
    friend.press("Open a file or link")
    friend.page.get_by_label("Paste a link").fill(share_link)
    friend.press("Open the link")
    friend.await_turn(1)
    expect(friend.page.locator(".top-bar")).to_contain_text("Gold")
    expect(friend.page.get_by_role("dialog")).to_have_count(0)


def test_a_link_that_was_saved_as_a_file_is_imported_and_clashing_packs_are_pointed_out(
    modder, newcomer, tmp_path
):
    modder.add_examples("Frontier")
    modder.press_on_card("Frontier", "Share")
    with modder.page.expect_download() as download:
        modder.press("Save as a file")
    download.value.save_as(path := tmp_path / "link.txt")
    friend = newcomer()
    friend.press("Workshop")
    friend.import_files(path)
    friend.enable("Frontier")
    friend.add_examples("Banners")
    friend.enable("Banners")
    expect(friend.page.get_by_role("alert")).to_contain_text("removes unit types that Frontier has")


def test_a_misspelt_key_is_mended_in_place_and_names_stay_text(modder):
    page, dialogs = modder.page, []
    page.on("dialog", lambda dialog: dialogs.append(dialog.message))
    body = (
        f'about = "{MARKUP}"\n[wording]\nWorks = "{MARKUP}"\n[units.infantry]\nnam = "{MARKUP}"\n'
    )
    modder.import_files(upload("odd.toml", (HEADING + body).replace("\n", "\r\n").encode("utf-16")))
    told = "odd.toml, line 7: units.infantry: unknown field 'nam'; did you mean 'name'?"
    expect(page.get_by_role("alert")).to_have_text(told)
    expect(modder.card("Test").get_by_role("checkbox")).to_be_disabled()
    modder.press_on_card("Test", "Edit")
    source = page.get_by_label("The file")
    source.fill(source.input_value() + "[icons]\ninfantry = '\"/><script>alert(1)</script>'")
    source.fill(source.input_value().replace("nam =", "name ="))
    expect(page.get_by_role("status")).to_contain_text("icons.infantry: expected only the data")
    source.fill(source.input_value().partition("[icons]")[0])
    expect(page.get_by_role("status")).to_contain_text("No faults")
    page.get_by_label("Play new games with it").click()
    modder.press("Close")
    expect(modder.card("Test")).to_contain_text(MARKUP)
    modder.press("Close")
    modder.press("Quick game")
    modder.await_turn(1)
    expect(page.locator(".top-bar")).to_contain_text(MARKUP)
    page.keyboard.press("u")
    modder.choose("Units")
    expect(page.get_by_role("dialog")).to_contain_text(MARKUP)
    assert (page.locator("img").count(), dialogs) == (0, [])


def test_the_map_editor_is_worked_by_keys_and_keeps_its_work_through_a_reload(modder, tmp_path):
    page = modder.page
    modder.add_examples("Two Fords")
    modder.press_on_card("Two Fords", "Edit")
    modder.await_edits_saved()
    modder.press("Back to the workshop")
    assert modder.export_item("Two Fords", tmp_path).read_bytes() == examples()["two-fords.toml"]
    modder.press_on_card("Two Fords", "Edit")
    modder.press("City")
    modder.map.focus()
    for key in ("ArrowUp", "ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    modder.choose("Setup")
    modder.type_in("Width", "30")
    modder.choose("Only as drawn")
    modder.await_edits_saved()
    modder.reload_to_title()
    modder.press("Scenarios")
    modder.press("Two Fords")
    modder.choose("Eastbank")
    expect(modder.button("Play Eastbank")).to_be_visible()
    modder.press("Close")
    modder.press("Workshop")
    path = modder.export_item("Two Fords", tmp_path)
    work = examine(path.name, path.read_bytes())
    drawing = work.scenario.drawing
    assert (work.kind, drawing.grid.width, drawing.cities[-1].at) == ("scenario", 30, (12, 5))


def test_an_index_on_another_host_is_browsed(chromium, server, tmp_path):
    listed = [
        {"file": "packs/a b.toml", "kind": "pack", "name": MARKUP},
        {"file": "javascript:alert(1)", "kind": "map", "name": "Trick"},
        {"file": "gone.toml", "kind": "map", "name": "Gone"},
    ]
    index = {"format": "everylastcity-index", "name": "A friend's", "works": listed}
    (tmp_path / "index.json").write_text(json.dumps(index))
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs" / "a b.toml").write_bytes(examples()["frontier.toml"])
    with StaticSiteServer(tmp_path) as host, chromium.new_context() as context:
        modder = Modder(page := context.new_page())
        page.goto(server.url)
        modder.press("Workshop")
        modder.choose("Find more")
        page.get_by_label("Address of an index").fill(host.url)
        modder.press("Look")
        expect(page.get_by_role("alert")).to_contain_text("may not let other sites read it")
        host.headers["Access-Control-Allow-Origin"] = "*"
        modder.press("Look")
        for name, told in (("Trick", "not a web address"), ("Gone", "status 404")):
            modder.press_on_card(name, "Add")
            expect(page.get_by_role("alert")).to_contain_text(told)
        modder.press_on_card(MARKUP, "Add")
        expect(page.get_by_role("status")).to_contain_text("Frontier is now in your library")
