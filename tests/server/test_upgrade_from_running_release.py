"""The real server of release 0.1.0 is stopped in the middle of its games, and today's carries on.

Until the upgrade, and for the same calls after it, the clients do only what 0.1.0's manual says.
"""

import gzip
import json
from contextlib import closing

import pytest
from sqlalchemy import text

from everylastcity.formats.save.verify_save import verify
from everylastcity.host.server.storage.database import Database
from everylastcity.kernel.dataclass_serialization import to_plain
from old_server import KEPT, first_release_server, unpack_first_release
from server_harness import ApiClient, ServerProcess, duel, eventually, play_turn

PROOF = {"name": "Ada", "passphrase": "five ravens on a wall"}
LABEL = {"name": "Mine", "turn": 1, "saved_at": 1}


@pytest.fixture(scope="module")
def first_release(tmp_path_factory):
    return unpack_first_release(tmp_path_factory.mktemp("release"))


def exploring(guest):
    units = guest.seat_state()["view"]["forces"]["units"]
    movers = [int(key) for key, unit in units.items() if unit["type"] != "militia"]
    job = {"kind": "set_posture", "posture": {"kind": "explore"}, "stack": [], "until": None}
    return [job | {"units": movers[:2]}]


def play_exploring(guests):
    turn = guests[0].room()["turn"]
    for guest in guests:
        guest.give(exploring(guest))
    return guests[0].await_turn(turn + 1)


def all_that_is_shown(guest):
    room = guest.room()
    for passing in ("version", "left"):
        del room[passing]
    if room["phase"] == "lobby":
        return {"room": room}
    past = [guest.ok("GET", f"{guest.seat_path}/turns/{turn}") for turn in range(room["turn"])]
    return {"room": room, "seat": guest.seat_state(), "past": past}


def differences(old, new, place=()):
    """Yield each place where `new` lacks or changes something of `old`. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(old[key], new.get(key, "missing"), (*place, key))
        # A table's keys are numbers, and it must gain none.
        yield from ((*place, key) for key in new if key.isdigit() and key not in old)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, (*place, number))
    elif old != new:
        yield (*place, old, new)


def test_every_game_of_a_running_first_release_carries_on(new_database, first_release):
    place, save = new_database(), (KEPT / "save.json.gz").read_bytes()
    with first_release_server(first_release, place) as old:
        running, overdue = old.begin(duel("human", "human", "captain", last_turn=14)), old.begin()
        finished = old.begin(duel("human", "cadet", last_turn=2))
        for guests, turns in ((running, 11), (overdue, 1), (finished, 2)):
            for _ in range(turns):
                play_exploring(guests)
        repeated = running[0].orders_request(exploring(running[0]))
        running[0].ok(*repeated)
        running[1].give(exploring(running[1]), committed=False)
        unsent = overdue[0].orders_request(exploring(overdue[0]), committed=False)
        waiting = old.guest()
        lobby = waiting.create_game(listed=True)
        waiting.update_seat(ready=True)
        waiting.ok("PUT", "me/passphrase", PROOF)
        waiting.ok("PUT", "saves/own", save, params=LABEL)

        everybody = [*running, *overdue, *finished, waiting]
        before = list(map(all_that_is_shown, everybody))
        assert "halted" not in before[0]["room"], "this is not the server of 0.1.0"
        ended = json.loads(gzip.decompress(finished[0].ok("GET", f"games/{finished[0].game}/save")))
    with closing(Database(place, revision=None)) as database:
        hashes = database.rows(text("SELECT game_id, number, hash FROM turns"))
        database.change(text("UPDATE games SET due = 1 WHERE id = :id"), id=overdue[0].game)

    with ServerProcess(place) as host:
        for guest in everybody:
            guest.host = host
        assert list(differences(before, list(map(all_that_is_shown, everybody)))) == []
        eventually(lambda: host.metrics()["elc_games_to_upgrade"] == 0)
        assert overdue[0].room()["left"] > 3_000_000

        assert running[0].ok(*repeated) == {"turn": 12, "revision": 1}
        staged = [guest.seat_state()["orders"] for guest in running]
        play_turn(running[1:], staged[1])
        play_exploring(running)
        assert play_turn(running)["phase"] == "over"
        game = verify(running[0].ok("GET", f"games/{running[0].game}/save"))
        assert [list(given) for given in game.history[12].orders[:2]] == staged
        recorded = {number: hashed for id_, number, hashed in hashes if id_ == running[0].game}
        assert recorded == {turn: game.history[turn].hash for turn in range(1, 12)}
        for turn in range(15):
            assert running[1].ok("GET", f"{running[1].seat_path}/turns/{turn}")["error"] is None

        game = verify(finished[0].ok("GET", f"games/{finished[0].game}/save"))
        assert list(differences(ended["history"], list(map(to_plain, game.history)))) == []

        overdue[0].ok(*unsent, headers={"Rules-Version": "1"})
        assert overdue[0].seat_state()["orders"] == unsent[2]["orders"]
        assert play_turn(overdue)["turn"] == 3

        returned = ApiClient(host, ApiClient(host, "").ok("POST", "devices", PROOF)["token"])
        assert returned.ok("GET", "saves/own") == save
        newcomer = host.guest()
        assert [room["id"] for room in newcomer.ok("GET", "open-games")["rooms"]] == [lobby["id"]]
        newcomer.join(lobby, 1)
        newcomer.update_seat(ready=True)
        assert play_turn([waiting, newcomer])["turn"] == 2
        for guest in (waiting, newcomer):
            guest.update_seat(releases=True)
        assert verify(newcomer.ok("GET", f"games/{lobby['id']}/save")).turn == 2
