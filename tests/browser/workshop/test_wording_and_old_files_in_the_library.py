"""Files that differ only in wording, and a library and links that 0.1.0 left behind."""

import json
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from everylastcity.formats.save.save_file import load
from sample_packs_and_plugins import HEADING
from tools.paths_and_subprocesses import ROOT
from workshop_driver import Modder, upload

OLD = json.loads((ROOT / "tests" / "workshop" / "made_by_0_1_0.json").read_text())
PIKES, STRAIT = OLD["files"]["pikes.toml"], OLD["files"]["strait.toml"]

STORE_ITEMS = """async (items) => {
  const done = (request) => new Promise((resolve) => { request.onsuccess = resolve; });
  const database = (await done(indexedDB.open("everylastcity workshop"))).target.result;
  for (const item of items) {
    await done(database.transaction("items", "readwrite").objectStore("items").put(item));
  }
  database.close();
}"""


@pytest.fixture
def modder(page, server):
    page.goto(server.url)
    modder = Modder(page)
    modder.press("Workshop")
    return modder


def import_text(modder, text, told):
    modder.import_files(upload("file.toml", text.encode()))
    expect(modder.page.get_by_role("status")).to_contain_text(told)


def item_of_0_1_0(number, name, **cached):
    """Return a library item as 0.1.0 stored it."""
    file = {"name": name, "base64": b64encode(OLD["files"][name].encode()).decode()}
    work, times = OLD["examined"][name] | cached, {"addedAt": number + 1, "enabledAt": number + 1}
    return {"id": name, "file": file, "work": work, "trusted": True} | times


def test_files_that_differ_only_in_wording_are_kept_apart(modder):
    grenadiers = f'{HEADING}[units.grenadiers]\nlike = "infantry"\nname = "Grenadiers"\n'
    units = '[drawing]\nunits = [{ at = [2, 2], type = "grenadiers", seat = 0 }]'
    files = {
        "Test": grenadiers,
        "Heavies": grenadiers.replace("Test", "Heavies"),
        "French": HEADING.replace("Test", "French") + 'wording.Works = "Fer"',
        "German": HEADING.replace("Test", "German") + 'wording.Works = "Eisen"',
        "The Strait": STRAIT,
        "The Sound": STRAIT.replace("The Strait", "The Sound"),
    }
    for name, text in files.items():
        import_text(modder, text, f"{name} is now in your library")
    import_text(modder, f"# Saved again\n{grenadiers}", "You already have Test.")
    assert modder.stored_files() == list(files.values())

    modder.enable("Heavies")
    guarded = STRAIT.replace("The Strait", "Guarded").replace("[drawing]", units)
    import_text(modder, guarded, "Guarded is now in your library")
    with modder.page.expect_download():
        modder.press_on_card("Guarded", "Export")
    expect(modder.page.get_by_role("status")).to_contain_text("needs the pack Heavies.")


def test_the_unit_editor_follows_an_edit_of_wording_alone(modder):
    import_text(modder, f'{HEADING}units.infantry.name = "Foot"', "now in your library")
    modder.press_on_card("Test", "Edit")
    modder.type_in("Name", "Pikemen")
    modder.await_edits_saved()
    modder.page.get_by_role("combobox").first.select_option(label="Armour")
    expect(modder.page.get_by_role("rowheader", name="Pikemen")).to_be_visible()
    assert modder.stored_files() == [f'{HEADING}units.infantry.name = "Pikemen"']


def test_a_library_of_0_1_0_is_examined_again_and_opens_its_links(modder, server, tmp_path):
    page = modder.page
    # What is cached for these two is not what their files say.
    misread = OLD["examined"]["pikes.toml"]["pack"] | {"about": "Misread"}
    fault = {"cause": "Misread", "place": "", "line": None, "tile": None, "fatal": True}
    cached = {"pikes.toml": {"pack": misread}, "duel.toml": {"faults": [fault]}}
    items = [item_of_0_1_0(n, name, **cached.get(name, {})) for n, name in enumerate(OLD["files"])]
    page.evaluate(STORE_ITEMS, items)
    page.goto("about:blank")
    page.goto(server.url)
    modder.press("Scenarios")
    page.get_by_role("button", name="From your workshop").click()
    expect(page.get_by_role("radio", name="East")).to_be_attached()

    # A tab that is still on 0.1.0 can store its own results again.
    page.evaluate(STORE_ITEMS, items)
    modder.press("Close")
    page.goto(server.url + OLD["links"]["position"])
    modder.await_turn(1)
    expect(page.locator(".top-bar")).to_contain_text("Iron")
    modder.export(path := tmp_path / "game.json.gz")
    [pack] = load(path.read_bytes()).game.setup.packs
    assert pack.about.startswith("Cheap foot")
    modder.press("Menu")
    modder.press("Save and go to the title")
    modder.open_file(path)
    modder.await_turn(1)
    assert modder.stored_files() == list(OLD["files"].values())


@pytest.mark.parametrize("kind", ["challenge", "position"])
def test_a_link_of_0_1_0_names_its_missing_pack_and_opens_once_that_has_come(modder, server, kind):
    page = modder.page
    import_text(modder, PIKES.replace("Cheap", "Thrifty"), "Pikes is now in your library")
    modder.press("Close")
    page.goto(server.url + OLD["links"][kind])
    expect(page.get_by_role("alert")).to_contain_text("you do not have: Pikes (ecc90df52823afe7)")
    modder.open_file(upload("pikes.toml", PIKES.encode()))
    if kind == "challenge":
        modder.press("Accept")
    modder.await_turn(1)
    expect(page.locator(".top-bar")).to_contain_text("Iron")
