"""Packs, maps, bots and plug-ins on the command line, including ones that misbehave."""

import json
from pathlib import Path

import pytest
from wasmtime import wat2wasm

from everylastcity.formats.save.save_file import load, save
from everylastcity.formats.save.verify_save import verify
from everylastcity.host.programs import wasm_sandbox
from everylastcity.host.programs.bot_process import BotProcess
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.programs.requests_and_replies import ProgramReply
from everylastcity.programs.wasm_abi_and_limits import MAX_MEMORY_PAGES
from everylastcity.protocol.game_setup import ProgramName, SeatSetup, Setup
from everylastcity.session.session import Session, numbered_seat
from everylastcity.workshop.file_check import examine
from sample_packs_and_plugins import (
    HEADING,
    MISBEHAVING_PLUGINS,
    example,
    examples,
    plugin,
    plugin_replying,
)

SIM = "sim", "--tier", "skirmish", "--seed", "3", "--json"
PROGRAM = ProgramName("mine", "0" * 16)


@pytest.fixture(autouse=True)
def _examples(_scratch):
    for name, data in examples().items():
        Path(name).write_bytes(data)


def session_of_a_program():
    seats = numbered_seat(1, PROGRAM), SeatSetup("Blue", "cadet")
    return Session.start(Setup("skirmish", "pangaea", 3, seats), 1)


def test_check_passes_every_example_and_names_the_fault_of_any_other_file(run):
    names = [name for name in examples() if name != "index.json"]
    status, out, err = run("check", *names)
    assert (status, len(out.splitlines()), err) == (0, len(names), "")
    Path("a.toml").write_text(f"{HEADING}[units.scout]\nmov = 3\n")
    Path("b.py").write_text("open('ran', 'w')\ndef plan(:\n")
    Path("c.wasm").write_bytes(plugin("f32.const 1"))
    status, out, err = run(
        "check", "a.toml", "b.py", "c.wasm", "absent", "index.json", "frontier.toml"
    )
    assert (status, len(out.splitlines()), Path("ran").exists()) == (1, 1, False)
    assert [line[:48] for line in err.splitlines()] == [
        "a.toml:4: units.scout: unknown field 'mov'; did ",
        "b.py:2: it is not valid Python: invalid syntax",
        "c.wasm: it is not valid WebAssembly: type mismat",
        "everylastcity: cannot read absent: No such file ",
        "index.json: it is JSON, as a save is, but packs,",
    ]


def test_a_map_is_checked_against_the_packs_that_are_given(run):
    units = 'last_turn = 80\nunits = [{ at = [3, 8], type = "rangers", seat = 0 }]'
    Path("m.toml").write_bytes(
        examples()["two-fords.toml"].replace(b"last_turn = 80", units.encode())
    )
    assert "'rangers', which no pack in use has" in run("check", "m.toml")[2]
    assert run("check", "m.toml", "--pack", "frontier.toml")[0] == 0
    played = "sim", "--scenario", "m.toml", "--pack", "frontier.toml", "--turns", "2", "--out", "g"
    assert run(*played)[0] == 0
    assert "rangers" in [unit.type for unit in verify(Path("g").read_bytes()).game.state.units()]


def test_a_name_cannot_drive_the_terminal(run):
    Path("a.toml").write_text(HEADING + '"\\u001b[2J" = 1')
    assert "\x1b" not in run("check", "a.toml")[2]


def test_a_bot_and_both_plug_ins_play_a_game_that_verifies_without_them(run):
    seats = "--seats", "marcher.py,horde.wasm", "--generator", "caldera.wasm"
    status, out, err = run(*SIM, *seats, "--turns", "12", "--out", "game.json")
    assert status == 0
    assert [seat["cities"] > 2 for seat in json.loads(out)["seats"]] == [True, True]
    assert "marcher.py is Python, and runs with all of your rights" in err
    assert "Turn 1: 1 held" in err
    assert "forfeits" not in err
    assert "refused" not in err
    assert verify(Path("game.json").read_bytes()).hash == json.loads(out)["hash"]
    assert b"def plan" not in Path("game.json").read_bytes()


def test_programs_and_packs_go_to_the_farm(run):
    Path("quits.py").write_text(
        "def plan(view, memory):\n"
        "    assert view['turn'] > 2 and 'rangers' in view['rules']['units']\n"
        "    return [{'kind': 'concede'}], None"
    )
    terms = "--games", "2", "--tier", "skirmish", "--seed", "1", "--jobs", "1", "--check", "--json"
    status, out, err = run(
        "farm", "--seats", "horde.wasm,quits.py", "--pack", "frontier.toml", *terms
    )
    figures = json.loads(out)
    assert (status, figures["wins"], figures["forfeits"]) == (0, [2, 0], [0, 4])
    assert "quits forfeits turn 1: it failed: line 2: AssertionError" in err


@pytest.mark.parametrize("name", MISBEHAVING_PLUGINS)
def test_an_unruly_plug_in_forfeits_and_the_game_goes_on(run, name):
    data, told = MISBEHAVING_PLUGINS[name]
    Path("unruly.wasm").write_bytes(data)
    status, out, err = run(*SIM, "--seats", "unruly.wasm,cadet", "--turns", "2")
    assert (status, json.loads(out)["turns"]) == (0, 2)
    assert f"unruly 1 forfeits turn 2: {told}" in err


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (plugin("(loop (br 0)) unreachable", entry="elc_generate"), "made no map: it ran past"),
        (
            plugin_replying({"terrain": 3}, entry="elc_generate"),
            "no sense: terrain: expected a list",
        ),
        (
            plugin_replying({"terrain": ["..", ".."]}, entry="elc_generate"),
            "Seat 0 needs one capital",
        ),
        (plugin_replying({}), "it is an AI plug-in, and not a map plug-in"),
    ],
    ids=["loops", "babbles", "is unplayable", "is a player"],
)
def test_an_unruly_generator_makes_no_game(run, data, told):
    Path("g.wasm").write_bytes(data)
    status, out, err = run(*SIM, "--seats", "cadet,cadet", "--generator", "g.wasm")
    assert (status, out) == (1, "")
    assert told in err


@pytest.mark.parametrize("memory", ["1", "1 65536"])
def test_a_plug_in_cannot_grow_past_the_limit_whatever_it_declares(memory):
    # It grows its memory as far as it can, then replies with one zero byte for each page.
    grows = """(loop (br_if 0 (i32.ne (memory.grow (i32.const 1)) (i32.const -1))))
               (i32.store (i32.const 0) (memory.size)) i32.const 0"""
    assert (
        len(wasm_sandbox.WasmSandbox(plugin(grows, memory=memory))("{}").text) == MAX_MEMORY_PAGES
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (plugin("i32.const 0", extra='(import "env" "now" (func))'), "it imports env.now"),
        (plugin("i32.const 0", memory="4000"), "more than the limit of 128 MiB"),
        (plugin("i32.const 0", memory="1 2 shared"), "a shared or 64-bit memory"),
        (plugin("i32.const 0", extra="(memory 1)"), "exactly one memory"),
        (plugin("i32.const 0", extra="(table 9000000 funcref)"), "100,000 entries"),
        (plugin("i32.const 0", extra="(type (array i8))"), "managed objects"),
        (plugin("i32.const 0", extra="(tag)"), "it uses exceptions"),
        (plugin("i32.const 0", entry="main"), "just one of elc_plan and elc_generate"),
        (bytes(wat2wasm("(module)")), "it does not export memory"),
        (plugin("i32.const 0")[:-3], "it is cut short"),
        (b"MZ", "it is not a WebAssembly module"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_module_that_could_escape_its_limits_is_refused(data, cause):
    assert cause in examine("p.wasm", data).error.cause


def test_without_wasmtime_a_plug_in_says_what_to_install(run, monkeypatch):
    monkeypatch.setattr(wasm_sandbox, "find_spec", lambda _: None)
    assert "pip install 'everylastcity[plugins]'" in run(*SIM, "--seats", "horde.wasm,cadet")[2]


def test_a_program_is_told_its_view_and_its_memory_and_nothing_else():
    session, asked = session_of_a_program(), []

    def spy(request):
        asked.append(json.loads(request))
        assert asked[-1]["view"] == to_plain(session.view(0))
        return ProgramReply(json.dumps({"orders": [], "memory": {"report": [len(asked)]}}))

    for _ in range(2):
        assert session.play_ais({PROGRAM.hash: spy}) == []
        session = load(save(session))
    assert [sorted(each) for each in asked] == [["memory", "view"]] * 2
    assert [each["memory"] for each in asked] == [None, {"report": [1]}]


def test_a_refused_order_is_passed_over_and_the_rest_stand():
    session = session_of_a_program()
    unit = next(iter(session.view(0).forces.units))
    orders = [{"kind": "disband", "units": [number]} for number in (999, unit)]
    [problem] = session.play_ais(
        {PROGRAM.hash: lambda _: ProgramReply(json.dumps({"orders": orders}))}
    )
    assert not problem.forfeit
    assert problem.cause.endswith('got {"kind": "unknown", "what": "unit", "number": 999}')
    assert unit not in session.view(0).forces.units


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (None, "its program is not here"),
        ({"orders": [{"kind": "commit", "turn": 1}]}, "orders.0.kind"),
        ({"orders": [], "memory": 0.5}, "0.5 is not a whole number"),
        ({"orders": [], "memory": "x" * 2**20}, "its memory is over 1 MiB"),
    ],
    ids=["missing", "commits", "floats", "hoards"],
)
def test_a_forfeit_keeps_the_memory_as_it_was(reply, told):
    session = session_of_a_program()
    session.memories[0] = kept = {"json": "[1]"}
    [problem] = session.play_ais(
        reply and {PROGRAM.hash: lambda _: ProgramReply(json.dumps(reply))}
    )
    assert (problem.forfeit, session.turn, session.memories[0]) == (True, 2, kept)
    assert told in problem.cause


@pytest.mark.parametrize(
    ("body", "mishap", "detail"),
    [
        ("while True: pass", "time", "it was at line 4"),
        ("sum(iter(int, 1))", "time", ""),
        ("os._exit(3)", "trapped", ""),
        ("raise SystemExit", "raised", "line 4: SystemExit: "),
        ("return []", "raised", "TypeError: plan should return its orders and its memory"),
        ("input()", "raised", "line 4: EOFError: EOF when reading a line"),
    ],
)
def test_an_unruly_bot_loses_one_turn_and_has_the_next(body, mishap, detail):
    source = f"import os\ndef plan(view, fails):\n  if fails:\n    {body}\n"
    source += "  return [], os.write(1, b'?')"
    bot = BotProcess(source, 0.5 if mishap == "time" else 60)
    first = bot(json.dumps({"view": {"seat": 0, "turn": 1}, "memory": True}))
    bot._seconds = 60
    second = bot(json.dumps({"view": {"seat": 0, "turn": 2}, "memory": False}))
    bot.close()
    assert (first.mishap, first.detail) == (mishap, detail)
    assert json.loads(second.text) == {"orders": [], "memory": 1}


def test_the_example_bot_is_thirty_lines_and_keeps_its_hash_when_saved_on_windows():
    data = examples()["marcher.py"]
    assert len(data.splitlines()) == 30
    assert examine("marcher.py", data.replace(b"\n", b"\r\n")) == example("marcher.py")
