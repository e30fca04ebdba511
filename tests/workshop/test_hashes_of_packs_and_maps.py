"""What changes the hash of a pack or a map, and how a link finds its packs."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from everylastcity.content.pack_layering import Pack
from everylastcity.content.scenarios import Scenario
from everylastcity.formats.links.url_fragment import decode_fragment
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.upgrades.archive_process import ArchiveProcesses
from everylastcity.worker.dispatch import answer
from everylastcity.worker.worker_state import Worker
from everylastcity.workshop.file_check import examine
from sample_packs_and_plugins import example, examples, pack

FORDS = examples()["two-fords.toml"].decode()
SEATS = SeatSetup("Red", "human"), SeatSetup("Blue", "cadet")
ROOMY = "land.stack = 4\n"
FROM_0_1_0 = json.loads((Path(__file__).parent / "made_by_0_1_0.json").read_text())


@pytest.fixture(scope="module")
def ask():
    with ArchiveProcesses() as archives:
        yield lambda worker, name, request: json.loads(
            archives.run(answer(worker, name, json.dumps(request, default=to_plain)))
        )


@pytest.mark.parametrize(
    "words",
    [
        'about = "Other words"',
        'land.terrain.hills.name = "Moor"',
        'units.scout = { name = "Spy", icon = "armour", purpose = "Looks" }',
        'victory.tracks.crown = { name = "Hat", about = "Wear it" }',
        'victory.ultimatum.name = "Demand"',
        'maps.names.heads = "a b"',
        'icons.scout = "M0 0h9v9z"\nwording.Works = "Iron"',
        "[sea]\n[units.scout]\n[remove]\nunits = []",
    ],
)
def test_wording_and_empty_tables_leave_the_hash_of_a_pack_alone(words):
    assert pack(ROOMY + words, "Other").name_and_hash().hash == pack(ROOMY).name_and_hash().hash
    assert pack(words).is_only_wording


def test_every_other_change_gives_a_pack_another_hash():
    bodies = [
        "",
        "economy.doctrines = []",
        'economy.doctrines = [{ name = "A", ratio = { infantry = 1 } }]',
        'economy.doctrines = [{ name = "A", ratio = { armour = 1 } }]',
        'units.scout.like = "infantry"',
        'units.spy.like = "infantry"',
        "units.scout.abilities = []",
        "units.scout.attack = 0",
        "units.scout.buildable = false",
        "units.scout.buildable = true",
        'units.name = { like = "scout" }',
        "victory.tracks.crown.vigil = 3",
        "victory.tracks.keys.vigil = 3",
        'remove.units = ["marines"]',
    ]
    packs = list(map(pack, bodies))
    assert len({each.name_and_hash().hash for each in packs}) == len(bodies)
    assert [each for each in packs if each.is_only_wording] == packs[:1]


def test_the_hash_of_a_map_follows_its_content_and_not_its_text(ask):
    def hash_of(text):
        work = examine("map.toml", text.encode())
        assert work.scenario, work.faults
        return work.hash

    work = example("two-fords.toml")
    editable = ask(Worker(), "open_map", work.scenario)
    rewritten = ask(Worker(), "change_map", {"editable": editable, "text": ""})["text"]
    row = work.scenario.drawing.terrain[5]
    same = rewritten, f"# Mine\nexile = true\n{FORDS}", FORDS.replace(row, row.replace(" ", ""))
    assert FORDS not in same
    assert {hash_of(text) for text in same} == {work.hash}
    others = (
        FORDS.replace(row, row.replace(".", "%", 1)),
        FORDS.replace("last_turn = 80", "last_turn = 81"),
        FORDS.replace("-map", "-scenario"),
        FORDS.replace("rivers = [", "rivers = [[3, 3, 0], "),
        f"exile = false\n{FORDS}",
    )
    assert len({work.hash, *map(hash_of, others)}) == 1 + len(others)


@pytest.fixture(params=["challenge", "position"])
def opened_with(request, ask):
    """Return `open(sent, held)`: the packs that a link to a game with `sent` finds, or why not."""

    def open_link(sent, held):
        host, guest = Worker(), Worker()
        ask(
            host,
            "start",
            {"setup": Setup("skirmish", "pangaea", 5, SEATS, packs=sent), "secret": 1},
        )
        link = ask(host, "share_link", {"kind": request.param, "played": None, "guest": None})
        found = ask(guest, "read_link", {"text": link["text"], "packs": held})
        if found["fault"]:
            return found["fault"]["cause"]
        if found["challenge"]:
            ask(guest, "start", {"setup": found["challenge"]["setup"], "secret": 1})
        else:
            assert ask(guest, "advance_link", {})["opened"]["view"]
            assert guest.whole_game.session.hash == host.whole_game.session.hash
        return guest.whole_game.session.game.setup.packs

    return open_link


def test_a_link_prefers_a_usable_pack_of_its_name_and_accepts_any_of_its_hash(opened_with):
    sent, renamed = pack(ROOMY, "Romy"), pack(ROOMY + 'units.scout.name = "Spy"', "Roomy")
    faulty = pack(ROOMY + 'units.scout.icon = "scuot"', "Romy")
    assert opened_with((sent,), [sent, faulty, renamed]) == (sent,)
    assert opened_with((sent,), [pack("land.stack = 5", "Romy"), renamed, faulty]) == (renamed,)
    assert opened_with((sent,), [faulty]) == f"Romy ({sent.name_and_hash().hash})"


def test_a_pack_of_only_wording_is_found_by_its_name(opened_with):
    # A challenge cuts this name in the middle of a letter.
    french = pack('wording.Works = "Fer"', "Les mots français de la cité éternelle")
    german, mended = pack('wording.Works = "Eisen"', "Deutsch"), replace(french, about="Mended")
    assert opened_with((french, german), [german, french, mended, pack()]) == (mended, german)
    assert opened_with((german,), [french]) == f"Deutsch ({german.name_and_hash().hash})"


@pytest.mark.parametrize("kind", ["challenge", "position"])
def test_a_link_of_0_1_0_needs_its_pack_word_for_word(ask, kind):
    text, link = FROM_0_1_0["files"]["pikes.toml"], FROM_0_1_0["links"][kind]
    assert decode_fragment(link).rules_version == 1
    pikes, mended = (
        examine("a.toml", each.encode()).pack for each in (text, text.replace("Cheap", "Thrifty"))
    )
    fault = ask(Worker(), "read_link", {"text": link, "packs": [mended]})["fault"]
    assert (fault["verdict"], fault["cause"]) == ("lacks_packs", "Pikes (ecc90df52823afe7)")
    found = ask(guest := Worker(), "read_link", {"text": link, "packs": [pikes, mended]})
    if found["challenge"]:
        ask(guest, "start", {"setup": found["challenge"]["setup"], "secret": 1})
    else:
        while not ask(guest, "advance_link", {})["opened"]:
            pass
    assert guest.whole_game.session.game.setup.packs == (pikes,)


def test_the_files_of_0_1_0_are_read_as_they_were_and_programs_keep_their_hashes():
    for name, text in FROM_0_1_0["files"].items():
        old, now = FROM_0_1_0["examined"][name], to_plain(examine(name, text.encode()))
        # Fields that have been added since are at their defaults.
        for field, shape in (("pack", Pack), ("scenario", Scenario)):
            old = old | {field: old[field] and to_plain(from_plain(shape, old[field]))}
        changed = [] if old["kind"] == "bot" else ["hash"]
        assert [field for field in old if old[field] != now[field]] == changed


def test_a_new_field_leaves_the_hashes_of_files_without_it_alone():
    hashes = {n: examine(n, text.encode()).hash for n, text in FROM_0_1_0["files"].items()}
    assert hashes == {
        "pikes.toml": "6d7f90fea959487a",
        "strait.toml": "9e235a5075466a08",
        "duel.toml": "12ba668d3a5f14ef",
        "wanderer.py": "c90d9f7f5a3b3e44",
    }
