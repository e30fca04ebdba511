"""Packs: layering, error messages, and how saves and links carry them."""

import codecs
import json
import tomllib
from base64 import b64decode
from dataclasses import replace

import jsonschema
import pytest

from everylastcity import Match
from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.pack_layering import PackError, apply_packs
from everylastcity.formats.save.save_file import save
from everylastcity.formats.save.verify_save import verify
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.session.session import Session
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.worker.dispatch import answer
from everylastcity.worker.worker_state import Worker
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.file_formats import pack_text
from sample_packs_and_plugins import HEADING, example, examples, pack
from tools.write_json_schemas import pack_schema

SEATS = SeatSetup("Red", "human"), SeatSetup("Blue", "cadet")


def ask(lobby, name, request):
    return json.loads(run_with_archives(answer(lobby, name, json.dumps(request))))


def test_a_pack_changes_only_what_it_names():
    standard = standard_ruleset()
    rules = apply_packs((pack("[units.infantry]\nattack = 11\n[land.terrain.forest]\ncost = 3"),))
    assert rules.units["infantry"] == replace(standard.units["infantry"], attack=11)
    assert rules.land.terrain["forest"] == replace(standard.land.terrain["forest"], cost=3)
    assert replace(rules, units=standard.units, land=standard.land) == standard


def test_packs_are_laid_in_order_and_one_may_build_on_another():
    first = example("frontier.toml").pack
    second = pack('[units.wardens]\nlike = "rangers"\nname = "Wardens"\n[units.rangers]\nmove = 4')
    units = apply_packs((first, second)).units
    assert (units["wardens"].move, units["rangers"].move) == (3, 4)
    with pytest.raises(PackError, match=r"the pack 'Test' does not fit: units\.wardens\.like"):
        apply_packs((second, first))
    text = pack_text(second).encode()
    assert examine("a.toml", text).error
    assert not examine("a.toml", text, (first,)).error


def test_a_type_can_be_like_a_standard_one_that_a_pack_below_has_removed():
    units = apply_packs((example("banners.toml").pack, example("frontier.toml").pack)).units
    assert ("infantry" in units, units["rangers"].initiative) == (False, 4)


def test_a_map_that_only_the_packs_in_use_have_spoilt_says_so():
    units = b'last_turn = 80\nunits = [{ at = [3, 8], type = "infantry", seat = 0 }]'
    data = examples()["two-fords.toml"].replace(b"last_turn = 80", units)
    error = examine("m.toml", data, (example("banners.toml").pack,)).error
    assert error.cause.endswith("no pack in use has. It can be played without Banners")


def test_what_is_removed_leaves_the_doctrines_and_the_usual_tracks_too():
    rules = apply_packs(
        (pack('[remove]\nunits = ["armour"]\ntracks = ["dominion"]\ntraits = ["*"]'),)
    )
    assert "armour" not in rules.units
    assert all("armour" not in doctrine.ratio for doctrine in rules.economy.doctrines)
    assert (rules.victory.usual, rules.traits) == (("conquest", "capitals", "verdict"), {})


def test_a_new_track_comes_before_the_verdict():
    tracks = apply_packs((example("frontier.toml").pack,)).victory.tracks
    assert [track.key for track in tracks[-2:]] == ["wardens", "verdict"]


def test_the_total_conversion_shares_no_unit_with_the_standard_pack():
    rules = apply_packs((example("banners.toml").pack,))
    assert not rules.units.keys() & standard_ruleset().units.keys()
    assert {unit.icon for unit in rules.units.values()} <= rules.icons.keys()


@pytest.mark.parametrize(
    ("body", "told"),
    [
        (
            "[units.infantry]\n\natack = 3",
            ":5: units.infantry: unknown field 'atack'; did you mean 'attack'?",
        ),
        ("[unit.infantry]\nattack = 3", ":3: unknown field 'unit'; did you mean 'units'?"),
        (
            "[units.infantri]\nattack = 3",
            ":3: units.infantri: there is no 'infantri' to change; did you mean 'infantry'?",
        ),
        (
            '[units.x]\nname = "X"\nlike = "armor"',
            ":5: units.x.like: no pack below this one has that type; did you mean 'armour'?",
        ),
        (
            '[units.scout]\nabilities = [\n"combat",\n"recce"]',
            ":6: units.scout.abilities.1: expected one of",
        ),
        (
            '[units.scout]\nicon = "scuot"',
            ":4: units.scout.icon: there is no icon 'scuot'; did you mean 'scout'?",
        ),
        (
            '[units]\nscout = { name = "A, b", sight = 99 }',
            ":4: units.scout.sight: expected 1 to 20, found 99",
        ),
        ("land.stack = 2.5", ":3: land.stack: expected a whole number, found 2.5"),
        ("land.stack = 1979-05-27", ":3: land.stack: expected a whole number"),
        (
            "[victory.tracks.crown]\nvigl = 3",
            ":4: victory.tracks.crown: unknown field 'vigl'; did you mean 'vigil'?",
        ),
        ('[[victory.tracks]]\nkey = "crown"', ":3: victory.tracks: expected a table"),
        (
            '[remove]\nunits = ["infantry"]',
            "economy.starting_units: the unit type 'infantry' is missing",
        ),
        (
            '[remove]\ntraits = ["quary"]',
            ":4: remove.traits: there is no 'quary'; did you mean 'quarry'?",
        ),
        (
            '[units."Big Gun"]\nlike = "artillery"',
            "units: the key 'Big Gun' should be small letters",
        ),
        ('[maps.names]\nheads = " "', ":4: maps.names.heads: expected a length of 1"),
        (
            "[icons]\nx = '<svg onload=alert(1)>'",
            ":4: icons.x: expected only the data of an SVG path",
        ),
        ("[icons]\nx = 'M0 0\"/><script>'", ":4: icons.x: expected only the data"),
        ('[wording]\nWorks = "Levy"\nLevy = "Works"', "is itself replaced"),
        ("victory = 3", ":3: victory: expected an object"),
        ("version = 3", ":3: version: it needs a newer release"),
        ("[units.scout\nmove = 3", ":3: it is not valid TOML"),
        ('name = "Again"', ":3: it is not valid TOML"),
        ("a = " + "[" * 5000, "it nests deeper than the limit of 32"),
        ("a" + ".a" * 5000 + " = 1", "it nests deeper than the limit of 32"),
        ("# " + "x" * 2**21, "it is larger than the limit of 2 MiB"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_is_told_with_its_file_line_place_and_cause(body, told):
    error = examine("mine.toml", (HEADING + body).encode()).error
    assert error.describe("mine.toml").startswith("mine.toml:")
    assert told in error.describe("mine.toml")


def test_a_pack_that_cannot_be_read_is_still_known_by_kind_and_name():
    work = examine("mine.toml", (HEADING + "[units").encode())
    assert (work.kind, work.name, work.pack) == ("pack", "Test", None)


def resaved(text):
    """Yield the same file as various text editors would save it."""
    yield codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()
    yield text.encode("utf-16")
    yield codecs.BOM_UTF16_BE + text.replace("\n", "\r").encode("utf-16-be")
    yield "".join(f"\t {line}\n" for line in text.splitlines()).encode()
    yield text.replace(" = ", "=").rstrip().encode()
    top, *tables = text.split("\n\n")
    yield "\n\n".join(["\n".join(reversed(top.splitlines())), *reversed(tables)]).encode()


@pytest.mark.parametrize("name", ["frontier.toml", "banners.toml", "two-fords.toml"])
def test_a_file_that_an_editor_saved_again_reads_the_same(name):
    original = example(name)
    for data in resaved(examples()[name].decode()):
        again = examine(name, data)
        assert (again.faults, again.pack, again.scenario) == ((), original.pack, original.scenario)
        if again.pack:
            assert again.hash == original.hash
            assert to_plain(apply_packs((again.pack,))) == to_plain(apply_packs((original.pack,)))


@pytest.mark.parametrize("name", ["frontier.toml", "banners.toml"])
def test_the_examples_fit_the_schema_and_are_played_by_the_ai(name):
    jsonschema.validate(tomllib.loads(examples()[name].decode()), pack_schema())
    seats = SeatSetup("A", "lieutenant"), SeatSetup("B", "cadet")
    session = Session.start(Setup("skirmish", "pangaea", 2, seats, packs=(example(name).pack,)), 1)
    while session.turn <= 15:
        session.play_ais()
    assert len(session.view(0).forces.cities) > 3
    assert verify(save(session)).game.setup.packs == (example(name).pack,)


@pytest.mark.parametrize(
    "body", ["[units.scout]\natack = 1", "[land]\nstack = 99", "[icons]\nx = '<svg>'", "nam = 1"]
)
def test_the_schema_refuses_what_the_game_does(body):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(tomllib.loads(HEADING + body), pack_schema())


@pytest.fixture
def host():
    lobby, packs = Worker(), (example("frontier.toml").pack, pack("land.stack = 4", "Roomy"))
    setup = to_plain(Setup("skirmish", "pangaea", 5, SEATS, packs=packs))
    assert ask(lobby, "start", {"setup": setup, "secret": 1})["view"]["rules"]["land"]["stack"] == 4
    return lobby


@pytest.mark.parametrize("kind", ["challenge", "position"])
def test_a_link_names_its_packs_by_hash_and_says_which_is_missing(host, kind):
    frontier, roomy = packs = host.whole_game.session.game.setup.packs
    text = ask(host, "share_link", {"kind": kind, "played": None, "guest": None})["text"]
    assert len(text) < 400

    def read(guest, *held):
        return ask(guest, "read_link", {"text": text, "packs": list(map(to_plain, held))})

    fault = read(Worker(), frontier, pack("land.stack = 5", "Roomy"))["fault"]
    assert (fault["verdict"], fault["cause"]) == (
        "lacks_packs",
        f"Roomy ({roomy.name_and_hash().hash})",
    )
    reading = read(guest := Worker(), roomy, pack(), frontier)
    if kind == "challenge":
        assert reading["challenge"]["setup"]["packs"] == list(map(to_plain, packs))
    else:
        assert ask(guest, "advance_link", {})["opened"]["view"]
        assert guest.whole_game.session.hash == host.whole_game.session.hash


def test_a_save_gives_its_packs_back_as_files_with_the_same_hashes(host):
    files = ask(host, "game_packs", {})["files"]
    hashes = [examine(file["name"], b64decode(file["base64"])).hash for file in files]
    assert hashes == [
        each.name_and_hash().hash for each in host.whole_game.session.game.setup.packs
    ]


def test_the_api_takes_packs_and_maps_as_files():
    setup = to_plain(Setup("skirmish", "pangaea", 1, SEATS))
    files = examples()
    view = Match.new(setup, packs=[files["banners.toml"]], scenario=files["two-fords.toml"]).view(0)
    assert (view["scenario"], view["atlas"]["width"]) == ("Two Fords", 24)
    assert {unit["type"] for unit in view["forces"]["units"].values()} >= {"spearmen"}
    with pytest.raises(ValueError, match=r"packs\[0\]: it is a map, and not a pack"):
        Match.new(setup, packs=[files["two-fords.toml"]])
