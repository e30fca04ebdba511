"""The worker calls of the editors, and the TOML that they read and write."""

import json
import tomllib
from base64 import b64encode

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ascii_scenes import RED, scene
from everylastcity.advisor.combat.attack_preview import preview_attack
from everylastcity.advisor.combat.unit_matchups import matchups
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.scenarios import standard_lessons, standard_scenarios
from everylastcity.engine.game import make_world
from everylastcity.formats.links.url_fragment import encode_fragment
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.session.session import scenario_setup
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.worker.dispatch import answer
from everylastcity.worker.worker_state import Worker
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.file_formats import scenario_data
from everylastcity.workshop.toml_editing import write_toml
from everylastcity.workshop.toml_reading import line_of
from sample_packs_and_plugins import HEADING, example, examples
from tools.write_json_schemas import map_schema

RULES = standard_ruleset()
FORDS = examples()["two-fords.toml"].decode()


def ask(name, request):
    return json.loads(run_with_archives(answer(Worker(), name, json.dumps(request))))


def file(name, data):
    return {"name": name, "base64": b64encode(data).decode()}


def test_the_unit_form_has_the_limits_of_numbers_and_of_wording():
    limits = ask("unit_form", {"packs": []})["limits"]
    assert limits["sight"] == {"lowest": 1, "highest": 20}
    assert limits["purpose"] == {"lowest": 0, "highest": 200}


def test_a_place_is_found_however_the_file_is_laid_out():
    text = 'a.b = """\n[x]\n"""  # [y\n[[t]]\nk = 1\n[[t]]\n'
    text += '"q r" = [\n  1,\n  { z = 2 },\n]\n[t.u]\nv=1'
    places = "a.b", "t.0.k", "t.1.q r.1.z", "t.1.u.v", "t.1.absent", "x"
    assert [line_of(text, tuple(p.split("."))) for p in places] == [1, 5, 9, 12, 6, None]


@given(st.data())
def test_a_mangled_file_is_read_or_refused_and_never_raises(data):
    name = data.draw(
        st.sampled_from(["frontier.toml", "two-fords.toml", "horde.wasm", "marcher.py"])
    )
    whole = examples()[name]
    at = data.draw(st.integers(0, min(len(whole), 2500)))
    insert = data.draw(st.sampled_from([b"", b"0", b"-", b"[]", b"9", b"{}", b'"', b"\xff", b"\0"]))
    work = examine(name, whole[:at] + insert + whole[at + data.draw(st.integers(0, 12)) :])
    assert work.kind or work.error


@pytest.mark.parametrize("generator", ["pangaea", "archipelago"])
def test_a_generated_map_is_the_same_after_the_editor_and_a_file(generator):
    setup = Setup("skirmish", generator, 7, (SeatSetup("A", "human"), SeatSetup("B", "human")))
    editable = ask("open_map", ask("generate_drawn_map", to_plain(setup))["scenario"])
    checked = ask("check_map", {"editable": editable, "packs": []})
    assert [fault for fault in checked["faults"] if fault["fatal"]] == []
    assert [each["goal"]["track"] for each in checked["tracks"]] == [
        t.key for t in RULES.victory.tracks
    ]
    text = ask("change_map", {"editable": editable, "text": ""})["text"]
    jsonschema.validate(tomllib.loads(text), map_schema())
    scenario = examine("map.toml", text.encode()).scenario
    drawn, made = (
        make_world(RULES, scenario_setup(scenario, ["human"] * 2)),
        make_world(RULES, setup),
    )
    assert (drawn.rivers, drawn.sites) == (made.rivers, made.sites)
    assert (drawn.atlas.region_runs, drawn.atlas.landmarks) == (
        made.atlas.region_runs,
        made.atlas.landmarks,
    )
    assert [(h.capital, {*h.claims}) for h in drawn.homelands] == [
        (h.capital, {*h.claims}) for h in made.homelands
    ]
    assert drawn.surface == made.surface


@pytest.mark.parametrize("scenario", [*standard_lessons().values(), *standard_scenarios().values()])
def test_every_scenario_of_the_game_is_a_file_that_a_player_could_have_written(scenario):
    text = write_toml(scenario_data(scenario))
    jsonschema.validate(tomllib.loads(text), map_schema())
    work = examine("it.toml", text.encode())
    assert (work.kind, work.error, work.scenario) == ("scenario", None, scenario)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("at = [7, 8]", "at = [0, 0]", "m:38: drawing.cities.9: Fallow at 0, 0 is in the water"),
        (
            '"Stubble"',
            '"Stubble", sise = "city"',
            "m:39: drawing.cities.10: unknown field 'sise'; did",
        ),
        ('"crown"', '"arsenl"', "m:6: tracks: 'arsenl' is not a Track"),
        ("at = [7, 8]", "at = [3, 8]", "m:38: warning: drawing.cities.9: Fallow is right beside"),
        ('"Alder", homeland = 0', '"Alder"', "warning: drawing.cities: Eastbank has a Homeland of"),
        ("format", "fromat", "m:1: unknown field 'fromat'; did you mean 'format'?"),
    ],
)
def test_the_check_of_a_map_names_the_line(old, new, message):
    [fault] = examine("m.toml", FORDS.replace(old, new).encode()).faults
    assert message in fault.describe("m")


def test_a_city_that_nobody_can_reach_is_pointed_out_unless_a_port_can():
    def faults(gap):
        rows = [f'". . . {gap} . . ."'] * 6
        text = f"""format = "everylastcity-map"\nname = "Gap"\n[drawing]
        terrain = [{",".join(rows)}]
        cities = [{{ at = [2, 0], name = "A", homeland = 0, capital = true }},
                  {{ at = [7, 0], name = "B", homeland = 1, capital = true }}]"""
        return [fault.cause for fault in examine("m.toml", text.encode()).faults]

    assert faults("~ ~ ~ ~") == []
    assert faults(". ~ ~ .")[0] == "Seat 0 cannot reach B, by land or from a port"


def test_the_editor_s_odds_are_those_of_a_preview_in_a_game():
    game = scene(". . . . .\n . S . . .\n. . I i .\n . . . . .\n. . . . .")
    view = game.view(RED)
    unit = next(each for each in view.forces.units.values() if each.type == "infantry")
    shown = preview_attack(Picture.of(view), unit, unit.tile, unit.tile + 1)
    rows = {row.type: row for row in matchups(view.rules, "infantry", "plains", dug_in=False)}
    assert rows["infantry"].attacking == rows["infantry"].defending == shown.odds
    assert (rows["militia"].defending, rows["bomber"].attacking) == (None, None)
    assert "transport" not in rows
    [dug] = [
        r for r in matchups(view.rules, "infantry", "hills", dug_in=True) if r.type == "infantry"
    ]
    assert dug.attacking.share < shown.odds.share


@pytest.mark.parametrize("name", ["banners.toml", "horde.wasm"])
def test_a_file_goes_whole_in_a_link(name):
    text = ask("link_to_file", sent := file(name, examples()[name]))["text"]
    assert ask("read_link", {"text": f"Try this: https://example.org/{text}."})["file"] == sent


def test_a_link_cannot_unpack_into_more_than_a_file_may_hold():
    bomb = ask("link_to_file", file("a.toml", b" " * 3 * 2**20))["text"]
    for text in (bomb, encode_fragment("work", b"\xff\xff")):
        assert ask("read_link", {"text": text})["fault"]["verdict"] == "damaged"


def test_the_index_of_examples_says_what_each_is():
    index = ask("read_index_file", file("index.json", examples()["index.json"]))["index"]
    assert len(index["works"]) == 8
    for listed in index["works"]:
        work = example(listed["file"])
        assert (work.kind, work.name, work.faults) == (listed["kind"], listed["name"], ())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"<html>", "it is not an Every Last City index"),
        (b'{"format": "everylastcity-index" "name"}', "it is not valid JSON at line 1"),
        (b"{}", "it is not an Every Last City index"),
        (b'{"format": "everylastcity-index", "version": 3}', "it needs a newer release"),
        (b'{"format": "everylastcity-index", "name": "A", "work": []}', "did you mean 'works'"),
    ],
)
def test_a_faulty_index_is_refused_with_its_cause(data, cause):
    assert cause in ask("read_index_file", file("index.json", data))["error"]


def pack_file(units):
    return examine("pack.toml", (HEADING + units).encode())


def test_the_types_of_a_pack_with_a_fault_can_still_be_read():
    work = pack_file('[units.infantry]\ngait = "ship"\n[units.guards]\nlike = "armour"\nmove = 0\n')
    assert work.error
    units = ask("pack_unit_types", {"pack": to_plain(work.pack), "below": []})["units"]
    assert units == {
        "infantry": to_plain(RULES.units["infantry"]) | {"gait": "ship"},
        "guards": to_plain(RULES.units["armour"]) | {"move": 0},
    }


@pytest.mark.parametrize(
    "units", ["[units.infantry]\natack = 3", "[units.new]\nmove = 1", "units = 3"]
)
def test_types_that_the_form_could_not_write_back_whole_are_not_given_to_it(units):
    request = {"pack": to_plain(pack_file(units).pack), "below": []}
    assert ask("pack_unit_types", request) == {"units": None}


def test_two_types_with_one_name_are_a_warning_and_the_pack_can_still_be_played():
    (fault,) = pack_file('[units.scout]\nname = "ARMOUR"\n').faults
    assert (fault.fatal, fault.place) == (False, "units.scout.name")
    assert fault.cause.startswith("the type 'armour' is also called ARMOUR")
    assert pack_file('[units.scout]\nname = "Armour"\n[units.armour]\nname = "Scout"').faults == ()
