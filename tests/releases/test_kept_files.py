"""The files that each release wrote still open. No file in `kept` is ever rewritten.

The other tests in this folder run these again, on changed copies of the code.
"""

import gzip
import json
from pathlib import Path

import pytest
from game_summary import summary_of
from write_kept_files import PASSPHRASE, open_link, packs_in, play, work_file

from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.host.cli import main
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.hash_masks import without_wording
from everylastcity.upgrades.migrations import migrate_orders
from everylastcity.upgrades.releases import releases
from server_harness import ApiClient, ServerProcess, play_turn, stored_game_of
from simulated_devices import Device, play_round, send

KEPT = Path(__file__).parents[1] / "session" / "kept"
RELEASES = {each.release: each for each in releases()}
#: The fields of each kept order that the rules have since come to refuse.
NO_LONGER_LEGAL = []


@pytest.fixture(params=RELEASES)
def folder(request):
    return KEPT / request.param


@pytest.fixture
def facts(folder):
    return json.loads((folder / "facts.json").read_bytes())


@pytest.fixture
def games(folder):
    return json.loads((folder / "games.json").read_bytes())


def as_written(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def still_legal(orders, folder):
    migrated = migrate_orders(orders, RELEASES[folder.name].rules_version)
    return [o for o in migrated if not any(each.items() <= o.items() for each in NO_LONGER_LEGAL)]


def finish_turn(devices, turn):
    """Have each device that still must commit do so, and pass links until all have played."""
    for device in devices:
        if device.view["turn"] == turn and not device.view["committed"]:
            device.end_turn()
    for device in devices * 2:
        send(device, devices)
    assert [device.view["turn"] for device in devices] == [turn + 1] * len(devices)


def test_each_release_in_the_table_has_the_same_kept_files():
    kept = {path.name: sorted(path.iterdir()) for path in KEPT.iterdir() if path.is_dir()}
    assert kept.keys() == RELEASES.keys()
    for files in kept.values():
        assert {file.name for file in files} >= {file.name for file in kept["0.1.0"]}


def test_its_saves_open_at_the_same_position_with_the_same_history(folder, games):
    assert games["saves"].keys() == {path.name for path in folder.glob("*.json.gz")}
    for name, summary in games["saves"].items():
        again = save_file.save(save_file.load((folder / name).read_bytes()))
        assert summary_of(save_file.load(again)) == summary, name
        records = zip(
            as_written(folder / name)["history"], json.loads(again)["history"], strict=True
        )
        assert all(then.items() <= now.items() for then, now in records), name


def test_its_save_plays_on_and_verifies(folder):
    session = save_file.load((folder / "save.json.gz").read_bytes())
    assert (session.turn, len(session.game.setup.packs)) == (13, 1)
    session.play_ais()
    assert verify(save_file.save(session)).turn == 14


def test_its_forked_save_plays_on_verifies_and_forks_again(folder):
    device = play(Device().open_save((folder / "staged-orders.json.gz").read_bytes()), 2)
    assert device.session.history[4].resumed
    assert verify(device.saved()).turn == 17
    device.call("fork", turn=2)
    assert verify(play(device, 1).saved()).turn == 4


def test_its_staged_orders_are_kept(folder):
    path = folder / "staged-orders.json.gz"
    device, orders = Device().open_save(path.read_bytes()), as_written(path)["desks"][0]["orders"]
    assert device.view["staged"] == still_legal(orders, folder) != []
    assert len(device.seating["dropped"]) == len(orders) - len(device.view["staged"])


def test_its_ai_memory_is_kept(folder):
    path = folder / "staged-orders.json.gz"
    memory = as_written(path)["desks"][1]["memory"]
    assert memory["report"]
    assert save_file.load(path.read_bytes()).memories[1] == memory


def test_its_map_and_pack_give_the_opening_that_they_gave(folder, tmp_path):
    drawn, pack, opening = str(folder / "map.toml"), str(folder / "pack.toml"), tmp_path / "new"
    assert main(["check", drawn, pack]) == 0
    terms = "--scenario", drawn, "--pack", pack, "--turns", "0"
    assert main(["sim", *terms, "--out", str(opening)]) == 0
    then, now = (save_file.load(path.read_bytes()) for path in (folder / "save.json.gz", opening))
    assert now.game.world == then.game.world
    assert now.game.setup.scenario == then.game.setup.scenario
    assert now.game.setup.packs == then.game.setup.packs
    assert now.game.rules.units.keys() >= then.game.rules.units.keys()


def test_its_position_link_opens_at_the_same_position_and_plays_on(games):
    kept = games["links"]["position"]
    device = Device().open_link(kept["link"])
    assert summary_of(device.session) == kept["game"]
    assert verify(play(device, 1).saved()).turn == 7


def test_every_game_link_opens_at_the_same_position_with_the_same_history(folder, games):
    for name, kept in games["links"].items():
        device = open_link(kept["link"], packs_in(folder))
        assert summary_of(device.session) == kept["game"], name


def test_its_link_that_needs_a_pack_names_it_and_plays_on_with_it(folder, facts, games):
    link = games["links"]["needs a pack"]["link"]
    fault = Device().call("read_link", text=link)["fault"]
    assert (fault["verdict"], fault["cause"].split()[0]) == ("lacks_packs", "Frontier")
    shared = Device().call("read_link", text=facts["links"]["work"])["file"]
    assert shared == work_file(folder / "pack.toml")
    device = play(open_link(link, packs_in(folder)), 1)
    assert "rangers" in device.view["rules"]["units"]
    assert verify(device.saved()).turn == 5


def test_its_challenges_give_the_same_map_and_result_to_beat(folder, facts, games):
    played = save_file.load((folder / "challenge.json.gz").read_bytes())
    shared = Device().open_link(facts["links"]["position"]).session
    for link, then in ((facts["links"]["challenge"], shared), (games["challenge"]["link"], played)):
        device = Device()
        challenge = device.call("read_link", text=link)["challenge"]
        assert device.call("start", challenge | {"secret": 1})["error"] is None
        assert without_wording(device.session.game.world) == without_wording(then.game.world)
    rules = {"rules_version": RELEASES[folder.name].rules_version}
    goal = to_plain(device.session.company.gauntlet)
    assert goal["to_beat"] == games["challenge"]["goal"]["to_beat"] | rules
    assert verify(play(device, 1).saved()).turn == 2


def test_its_turn_link_plays_its_turn_and_its_invitation_opens(facts):
    device = Device().open_link(facts["links"]["seat"])
    assert device.receive(facts["links"]["bundle"]) == "taken"
    assert (device.session.turn, device.session.hash) == (2, facts["posted hash"])
    assert verify(device.saved()).turn == 2
    assert Device().open_link(facts["links"]["invitation"]).view["seat"] == 1


@pytest.mark.parametrize("moment", ["one-committed", "one-played"])
def test_its_game_by_link_goes_on_from_its_saves_in_mid_turn(folder, games, moment):
    saves = (folder / f"{moment}-{name}.json.gz" for name in ("host", "guest"))
    devices = [Device().open_save(path.read_bytes(), own=True) for path in saves]
    _go_on_by_link(devices, games, moment)


@pytest.mark.parametrize("moment", ["one-committed", "one-played"])
def test_its_game_by_link_goes_on_from_its_seat_links_in_mid_turn(games, moment):
    links = (games["links"][f"{moment}-{name}"]["link"] for name in ("host", "guest"))
    _go_on_by_link([Device().open_link(link) for link in links], games, moment)


def _go_on_by_link(devices, games, moment):
    host, guest = devices
    assert guest.receive(games["links on their way"][moment]) == "taken"
    finish_turn(devices, 4)
    assert any(host.session.history[4].orders[0])
    assert any(host.session.history[4].orders[1])
    play_round(devices)
    then = games["saves"][f"{moment}-host.json.gz"]["history"]
    assert summary_of(guest.session)["history"][: len(then)] == then
    assert summary_of(guest.session) == summary_of(host.session)
    assert [device.by_link["dispute"] for device in devices] == [None, None]
    assert verify(guest.saved()).turn == 6


def test_its_database_is_served_and_played_on(folder, facts, tmp_path):
    database = tmp_path / "games.db"
    database.write_bytes(gzip.decompress((folder / "database.db.gz").read_bytes()))
    with ServerProcess(database) as host:
        proof = {"name": "Ada", "passphrase": PASSPHRASE}
        tokens = ApiClient(host, "").ok("POST", "devices", proof)["token"], facts["token"]
        first, second = (ApiClient(host, token) for token in tokens)
        for guest in (first, second):
            guest.enter(guest.ok("GET", "games")["rooms"][0])
        assert first.ok("GET", "saves/alone") == (folder / "map.toml").read_bytes()
        assert first.seat_state()["orders"] == still_legal(facts["orders"], folder) != []
        assert stored_game_of(first).hash == facts["server's hash"]
        if dropped := first.seat_state()["dropped"]:
            assert len(dropped) == len(facts["orders"]) - len(first.seat_state()["orders"])
            first.give()
        assert play_turn([second])["turn"] == 5
        played = verify(save_file.save(stored_game_of(first)))
        assert played.history[3].hash == facts["server's hash"]
