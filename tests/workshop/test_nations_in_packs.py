"""A pack adds, changes and removes nations, and one that ignores them still fits."""

import tomllib
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest

from everylastcity import Match
from everylastcity.content.load_standard_pack import standard_file, standard_ruleset
from everylastcity.content.pack_layering import PackError, apply_packs
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.kernel.dataclass_serialization import SchemaError, to_plain
from everylastcity.workshop.file_formats import pack_from
from everylastcity.workshop.packs_needed_by_map import lacks_packs, needed_packs
from sample_games import with_nations
from tools.write_json_schemas import pack_schema

ALL = list(standard_ruleset().nations)
NAMED = '[nations.fen]\nname = "The Fens"\nemblem = "M4 4h40v40z"\n'
NEW = f"{NAMED}bends = []\n"


def pack(text):
    return pack_from(tomllib.loads(f'name = "Test"\n{text}'))


def nations_with(text):
    return apply_packs((pack(text),)).nations


def test_a_new_nation_plays_with_a_unit_that_is_like_another_nations():
    text = f'{NEW}starting_units = ["eelers"]\nunits.eelers = {{ like = "riders", move = 3 }}'
    match = Match.new(with_nations("fen", "steppe", player="captain", packs=[to_plain(pack(text))]))
    assert [unit["type"] for unit in match.view(0)["forces"]["units"].values()] == ["eelers"]
    for _ in range(3):
        match.play_ais()
    assert Match.load(match.save(), verify=True).hash == match.hash


def test_a_pack_changes_one_number_of_a_nation_and_removes_another_nation():
    nations = nations_with(
        'remove = { nations = ["league"] }\nnations.steppe.units.riders.move = 6'
    )
    assert list(nations) == [key for key in ALL if key != "league"]
    assert nations["steppe"].units["riders"].move == 6
    assert nations["steppe"].bends == standard_ruleset().nations["steppe"].bends


def test_a_total_conversion_has_no_nations_and_the_hash_that_it_had():
    banners = pack_from(
        tomllib.loads((Path(__file__).parents[2] / "examples/banners.toml").read_text("utf-8"))
    )
    assert apply_packs((banners,)).nations == {}
    assert banners.name_and_hash().hash == "663a67cfb46ab6fd"


def test_a_removed_type_leaves_the_starts_and_the_doctrines():
    text = 'remove = { units = ["scout", "artillery"] }\neconomy.starting_units = ["infantry"]'
    steppe = nations_with(text)["steppe"]
    assert (steppe.starting_units, list(steppe.doctrine)) == (
        ("infantry", "riders"),
        ["infantry", "riders"],
    )


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ('[units.riders]\nlike = "scout"\nname = "Riders"', [k for k in ALL if k != "steppe"]),
        ('land.stack = 1\neconomy.starting_units = ["infantry"]', ["guilds"]),
    ],
)
def test_a_nation_that_does_not_fit_a_pack_that_ignores_it_is_left_out(text, kept):
    assert list(nations_with(text)) == kept


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[nations.stepe]\nabout = "x"', "nations.stepe: .*did you mean 'steppe'"),
        ("nations.steppe.units.rider.move = 5", "units.rider: .*did you mean 'riders'"),
        ('nations.steppe.units.riders.icon = "horse"', "riders.icon: there is no icon 'horse'"),
        ('nations.steppe.emblem = "<svg>"', "steppe.emblem: expected only the data of an SVG path"),
        (NEW.replace("fen]", "plain]"), "'plain' is not a key that a nation can have"),
        (NEW.replace("fen]", "Fen]"), "the key 'Fen' should be small letters"),
        (
            f'{NAMED}bends = [{{ figure = "reach", times = 2000 }}]',
            "bends.0: reach is bent with `add`",
        ),
        (f'{NAMED}bends = [{{ figure = "levy", add = 2 }}]', "levy is bent with `times`"),
        (f'{NAMED}bends = [{{ figure = "works", add = -2 }}]', "works can only be raised"),
        (f'{NAMED}bends = [{{ figure = "levy", when = "air" }}]', "one of always, port, capital"),
        (f'{NEW}starting_units = ["riders"]', "starting_units: the unit type 'riders' is missing"),
        (f'{NEW}starting_units = ["transport"]', "a capital may be far from the sea"),
        (f"{NEW}doctrine = {{ depot = 1 }}", "doctrine: 'depot' is not a combat unit"),
        (f'{NEW}units.scout = {{ like = "scout" }}', "there is already a unit type 'scout'"),
        (f'{NEW}units.riders = {{ like = "scout" }}', "the key 'riders' is already in use"),
        (f'{NEW}units.eelers = {{ like = "eel" }}', "nations.fen.units.eelers.like"),
        ('remove = { nations = ["fen"] }', "remove.nations: there is no 'fen'"),
        ("nations = 3", "nations: expected a table"),
        ("nations.steppe = 3", "nations.steppe: expected"),
    ],
)
def test_a_fault_in_a_nation_is_named_with_its_place(text, message):
    with pytest.raises(PackError, match=message):
        nations_with(text)


def test_a_pack_cannot_seat_the_nations():
    with pytest.raises(SchemaError, match="unknown field 'seat_nations'"):
        pack('seat_nations = ["steppe"]')


def test_the_standard_nations_fit_the_schema_and_their_wording_is_in_no_hash():
    heading = {"format": "everylastcity-pack", "name": "Nations"}
    jsonschema.validate(heading | {"nations": standard_file("nations")}, pack_schema())
    assert pack('[nations.steppe]\nname = "The Horde"\ncities = ["Ordu"]').is_only_wording


@pytest.mark.parametrize(
    ("nation", "unit", "needed"), [("steppe", "riders", []), ("fen", "eelers", [1])]
)
def test_a_scenario_needs_the_pack_of_a_sides_nation(nation, unit, needed):
    scenario = standard_scenarios()["five-against-forty"]
    side = replace(scenario.sides[0], nation=nation, units={unit: 1})
    scenarios = [replace(scenario, sides=(side, *scenario.sides[1:]))]
    packs = pack("nations = 3"), pack(f'{NEW}units.eelers = {{ like = "scout" }}')
    assert needed_packs(scenarios, (), packs) == needed
    assert (lacks_packs(scenarios, ()), lacks_packs(scenarios, packs)) == (bool(needed), False)
