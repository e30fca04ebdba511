"""Bots and plug-ins in a browser match the command line, and keep to their limits."""

import json
import os
import re

import pytest
from playwright.sync_api import expect

from everylastcity.formats.save.save_file import load
from everylastcity.host import load_and_check_mods
from everylastcity.host.cli import main
from page_waits import wait_until, wait_until_kept_offline
from sample_packs_and_plugins import MISBEHAVING_PLUGINS, examples, plugin_replying
from workshop_driver import Modder, upload

SOAK = os.environ.get("ELC_SOAK") == "1"
#: On this map the example bot's game against a Cadet is short.
SEED = "1"

_EXTRAS_KEPT = """async () => {
  const kept = await Promise.all((await caches.keys()).map(async (name) =>
    (await (await caches.open(name)).keys()).map(({ url }) => url)));
  return kept.flat().filter((url) => /\\/(editor|examples)\\//.test(url)).length;
}"""


@pytest.fixture
def modder(page, server):
    page.goto(server.url)
    modder = Modder(page)
    modder.press("Workshop")
    return modder


def simulated(path, capsys):
    terms = "--tier", "skirmish", "--seed", SEED, "--json"
    assert main(["sim", "--seats", f"{path},cadet", *terms]) == 0
    return json.loads(capsys.readouterr().out)


def run_trial(modder):
    modder.type_in("Map number", SEED)
    modder.press("Run")
    return trial_result(modder)


def trial_result(modder):
    result = modder.page.get_by_role("status")
    expect(result).to_contain_text("hash", timeout=240_000)
    return re.search(r"after (\d+) turns\..* hash is (\w+)", result.inner_text()).groups()


def test_a_new_bot_is_run_offline_as_sim_runs_it_and_its_replay_is_watched(
    modder, server, site, tmp_path, capsys
):
    page = modder.page
    extras = sum(
        path.is_file() for name in ("editor", "examples") for path in (site / name).rglob("*")
    )
    wait_until(page, f"async () => (await ({_EXTRAS_KEPT})()) >= {extras}")
    server.stop()
    page.reload()
    modder.press("Workshop")
    modder.press("New bot")
    expect(modder.code).to_contain_text("def plan")
    expect(page.frame_locator(".py-editor iframe").locator("py-editor")).to_be_visible()
    turns, hashed = run_trial(modder)
    expect(page.get_by_role("log")).to_contain_text("Turn 1: 1 held")
    modder.press("Watch the replay")
    expect(page.get_by_role("combobox")).to_be_visible()
    modder.scrub(int(turns))
    modder.press("Back to the workshop")
    expect(modder.code).to_contain_text("def plan")
    modder.press("Close")
    expect(modder.button("Continue")).to_have_count(0)
    path = modder.export_item("my_bot", tmp_path)
    assert path.read_bytes() == examples()["marcher.py"]
    result = simulated(path, capsys)
    assert (result["turns"], result["hash"]) == (int(turns), hashed)


def test_a_bot_that_uses_the_advisor_and_the_types_plays_as_sim_plays_it(modder, tmp_path, capsys):
    # The Governor concedes on turn 20, which keeps the game short.
    source = examples()["governor.py"].replace(b"def plan(", b"def govern(") + (
        b"\n\ndef plan(view: View, memory: None) -> tuple[list[Order], None]:\n"
        b"    home = Advisor(view).hex(view['forces']['homeland'][0])\n"
        b"    print('Explored:', home['explored'])\n"
        b"    return ([{'kind': 'concede'}], None) if view['turn'] == 20 else govern(view, None)\n"
    )
    (path := tmp_path / "advised.py").write_bytes(source)
    modder.import_files(upload("advised.py", source))
    modder.press_on_card("advised", "Edit")
    modder.type_in("Map number", SEED)
    modder.press("Run")
    modder.press("Let it run")
    turns, hashed = trial_result(modder)
    log = modder.page.get_by_role("log")
    expect(log).to_contain_text("Explored: True")
    expect(log).not_to_contain_text(re.compile("forfeit|refused"))
    result = simulated(path, capsys)
    assert (result["turns"], result["hash"]) == (int(turns), hashed)


def test_the_example_plug_ins_do_as_they_do_on_the_command_line(modder, tmp_path, capsys):
    modder.add_examples("horde", "caldera")
    horde, caldera = (modder.export_item(name, tmp_path) for name in ("horde", "caldera"))
    modder.press_on_card("horde", "Try it")
    turns, hashed = run_trial(modder)
    result = simulated(horde, capsys)
    assert (result["turns"], result["hash"]) == (int(turns), hashed)

    for _ in range(2):
        modder.press("Close")
    modder.open_setup()
    modder.choose("caldera")
    modder.page.get_by_label("Map number").fill("77")
    modder.press("Start")
    modder.await_turn(1)
    modder.export(save := tmp_path / "game.json.gz")
    made = load_and_check_mods.generate_with_plugin(str(caldera), (), "skirmish", 77, 2)
    assert load(save.read_bytes()).game.setup.scenario == made


def test_pyscript_is_not_fetched_by_a_first_visit(page, server):
    page.goto(server.url)
    wait_until_kept_offline(page)
    assert [path for path in server.requests if re.search("/(editor|examples)/", path)] == []


def test_a_plug_in_that_misbehaves_forfeits_and_the_game_goes_on(modder):
    page, names = modder.page, list(MISBEHAVING_PLUGINS) if SOAK else ["loops", "hoards", "babbles"]
    broken = upload("broken.wasm", plugin_replying({"terrain": 3}, entry="elc_generate"))
    modder.import_files(
        broken, *(upload(f"{name}.wasm", MISBEHAVING_PLUGINS[name][0]) for name in names)
    )
    expect(modder.card(names[-1])).to_be_visible()
    modder.press("Close")
    modder.open_setup()
    modder.choose("broken")
    expect(page.get_by_role("alert")).to_contain_text("made no map: its reply makes no sense")
    expect(modder.button("Start")).to_be_disabled()
    modder.choose("Pangaea")
    modder.press("Close")
    for name in names:
        modder.open_setup()
        modder.choose(name)
        modder.press("Start")
        told = f"Crimson Crown forfeits turn 1: {MISBEHAVING_PLUGINS[name][1]}"
        expect(page.get_by_role("alert")).to_contain_text(told)
        modder.end_turn()
        assert modder.turn == 2
        modder.press("Menu")
        modder.press("Save and go to the title")


def test_somebody_else_s_python_runs_only_with_consent(modder, new_context, server, tmp_path):
    page, marker = modder.page, "it has run"
    source = (
        f"print({marker!r})\ndef plan(view, memory):\n    return [], view['nothing']\n".encode()
    )
    modder.import_files(upload("theirs.py", source))
    modder.press_on_card("theirs", "Edit")
    expect(modder.code).to_contain_text("def plan")
    modder.press("Run")
    expect(page.get_by_text("Here it runs in a sandbox")).to_be_visible()
    modder.press("Not now")
    expect(page.get_by_role("log")).not_to_contain_text(marker)
    modder.code.press("Control+Enter")
    modder.press("Let it run")
    expect(page.get_by_role("log")).to_contain_text(marker)
    expect(page.get_by_role("log")).to_contain_text("line 3: KeyError: 'nothing'")
    expect(page.get_by_role("log")).to_contain_text("Stopped, after 3 turns forfeited")
    modder.code.press("Control+End")
    page.keyboard.type("  # Edited")
    for _ in range(2):
        modder.press("Close")
    modder.open_setup()
    modder.choose("theirs")
    modder.press("Start")
    expect(page.get_by_role("alert")).to_contain_text("KeyError")
    modder.press("Dismiss")
    modder.end_turn()
    modder.export(save := tmp_path / "game.json.gz")
    modder.press("Menu")
    modder.press("Save and go to the title")
    modder.press("Workshop")
    bot = modder.export_item("theirs", tmp_path)
    assert bot.read_text().endswith("# Edited\n")

    friend = Modder(new_context().new_page())
    friend.page.goto(server.url)
    friend.open_file(bot)
    friend.press("Close")
    friend.open_file(save)
    friend.await_turn(2)
    friend.end_turn()
    expect(friend.page.get_by_role("alert")).to_contain_text(
        "its Python has not been allowed to run"
    )
    friend.press("Players")
    friend.page.get_by_label("Who plays Crimson Crown").select_option(label="Cadet")
    friend.press("Play on with these")
    friend.end_turn()
    assert friend.turn == 4
