"""Games from release 0.1.0 with a `baseline` seat, whose memory has an older format, still play.

That release's own code wrote the files, so never regenerate them. The token guards nothing.
"""

import gzip
import json
from pathlib import Path

import pytest

from everylastcity.formats.save.save_file import load
from everylastcity.formats.save.verify_save import verify
from everylastcity.staff.ai_memory_between_turns import Memory, read_memory
from sample_games import edited
from server_harness import ApiClient, ServerProcess, play_turn, stored_game_of
from simulated_devices import Device

FOLDER = Path(__file__).with_name("baseline_games_from_0.1.0")
SAVE = (FOLDER / "save.json.gz").read_bytes()
FACTS = json.loads((FOLDER / "facts.json").read_bytes())
BASELINE = 1


def old_memory():
    return json.loads(gzip.decompress(SAVE))["desks"][BASELINE]["memory"]


def memory_in(save):
    return load(save).memories[BASELINE]


def test_the_save_verifies_plays_on_and_verifies_again():
    device = Device().open_save(SAVE)
    assert verify(SAVE).hash == device.session.hash == FACTS["hash"]
    device.end_turn()
    again = verify(device.saved())
    assert again.turn == FACTS["turn"] + 1
    assert again.history[-1].orders[BASELINE]
    assert again.memories[BASELINE]["report"]["turn"] == FACTS["turn"]


@pytest.mark.parametrize(("kind", "has_memory"), [("seat", True), ("position", False)])
def test_a_link_opens_and_plays_on(kind, has_memory):
    device = Device().open_link(FACTS["links"][kind])
    assert device.session.hash == FACTS["hash"]
    assert device.session.memories[BASELINE] == (memory_in(SAVE) if has_memory else None)
    device.end_turn()
    assert device.session.turn == FACTS["turn"] + 1


def test_a_servers_game_plays_on(tmp_path):
    database, facts = tmp_path / "games.db", FACTS["server"]
    database.write_bytes(gzip.decompress((FOLDER / "database.db.gz").read_bytes()))
    with ServerProcess(database) as server:
        client = ApiClient(server, facts["token"])
        client.enter(client.ok("GET", "games")["rooms"][0])
        before = stored_game_of(client)
        assert (before.hash, "main" in before.memories[BASELINE]) == (facts["hash"], True)
        assert play_turn([client])["turn"] == facts["turn"] + 1


def test_the_old_memory_keeps_its_objectives_and_the_keys_that_both_formats_share():
    stored = old_memory() | {"resting": [7], "sighted": 3}
    assert (stored["objectives"], stored["mustering"]) == ([523], {"523": 1})
    save = edited(f"desks.{BASELINE}.memory", stored, gzip.decompress(SAVE))
    assert read_memory(memory_in(save)) == Memory(main=[523], resting=[7], sighted=3)
