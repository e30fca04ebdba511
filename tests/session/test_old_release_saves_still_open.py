"""The files that each release wrote still open. No file in `kept` is ever rewritten."""

import gzip
import json
from importlib.metadata import version

import pytest
from write_release_compatibility_fixtures import KEPT, PASSPHRASE, work_file

from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.host.cli import main
from server_harness import ApiClient, ServerProcess, play_turn, stored_game_of
from simulated_devices import Device

RELEASES = sorted(path for path in KEPT.iterdir() if path.is_dir())


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_bytes())


def test_this_release_has_its_files():
    assert KEPT / version("everylastcity") in RELEASES


def test_its_save_verifies_is_whole_when_saved_again_and_plays_on(release):
    first = verify((release / "save.json.gz").read_bytes())
    again = save_file.load(save_file.save(first))
    assert (again.turn, again.history, len(again.game.setup.packs)) == (13, first.history, 1)
    again.play_ais()
    assert again.turn == 14


def test_its_map_and_pack_give_the_opening_that_they_gave(release, tmp_path):
    drawn, pack, opening = str(release / "map.toml"), str(release / "pack.toml"), tmp_path / "new"
    assert main(["check", drawn, pack]) == 0
    terms = "--scenario", drawn, "--pack", pack, "--turns", "0"
    assert main(["sim", *terms, "--out", str(opening)]) == 0
    then, now = (
        save_file.load(path.read_bytes()).game for path in (release / "save.json.gz", opening)
    )
    assert (now.setup, now.world) == (then.setup, then.world)
    assert now.rules.units.keys() >= then.rules.units.keys()


def test_its_links_open(release, facts):
    links = facts["links"]
    for kind in ("position", "replay"):
        assert Device().open_link(links[kind]).session.hash == facts["shared hash"]
    challenge = Device().call("read_link", text=links["challenge"])["challenge"]
    shared = Device().open_link(links["position"]).session
    assert Device().call("start", setup=challenge["setup"], secret=1)["view"]["turn"] == 1
    assert challenge["setup"]["seed"] == shared.game.setup.seed
    assert Device().open_link(links["invitation"]).view["seat"] == 1
    assert Device().call("read_link", text=links["work"])["file"] == work_file(
        release / "pack.toml"
    )


def test_its_bundle_plays_its_turn(facts):
    device = Device().open_link(facts["links"]["seat"])
    assert device.receive(facts["links"]["bundle"]) == "taken"
    assert (device.session.turn, device.session.hash) == (2, facts["posted hash"])


def test_its_database_is_served_and_played_on(release, facts, tmp_path):
    database = tmp_path / "games.db"
    database.write_bytes(gzip.decompress((release / "database.db.gz").read_bytes()))
    with ServerProcess(database) as host:
        proof = {"name": "Ada", "passphrase": PASSPHRASE}
        tokens = ApiClient(host, "").ok("POST", "devices", proof)["token"], facts["token"]
        first, second = (ApiClient(host, token) for token in tokens)
        for guest in (first, second):
            guest.enter(guest.ok("GET", "games")["rooms"][0])
        assert first.ok("GET", "saves/alone") == (release / "map.toml").read_bytes()
        assert first.seat_state()["orders"] == facts["orders"] != []
        assert stored_game_of(first).hash == facts["server's hash"]
        assert play_turn([second])["turn"] == 5
