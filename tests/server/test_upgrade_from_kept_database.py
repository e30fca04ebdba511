"""A database of release 0.1.0 is served by today's server, and its games carry on."""

import gzip
import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import select, text, update

from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.host.cli import main
from everylastcity.host.server.limits import UPGRADE_GRACE_SECONDS
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.tables import CheckpointRow, GameRow, SettingRow
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.modes.remote_server_play import RemoteMode, RemoteTurn
from everylastcity.protocol.versions import RELEASE, RULES_VERSION
from old_server import FACTS, ILLEGAL, KEPT, UNREADABLE, kept_database, kept_players, with_orders
from server_harness import ServerProcess, eventually, play_turn, stored_game_of

ORDERS = FACTS["orders"]
BOTH_COMMITTED = (
    "UPDATE chairs SET committed = 1, revision = 1 WHERE number = 1",
    "UPDATE games SET closed = 1, due = 0",
)
OLD_RULES = {"Rules-Version": "1"}


def test_a_turn_with_orders_that_are_now_illegal_waits_for_their_player(new_database, tmp_path):
    stored = with_orders([ILLEGAL, *ORDERS, UNREADABLE])
    place = kept_database(
        new_database(), tmp_path, stored, *BOTH_COMMITTED, "UPDATE games SET pace = 10"
    )
    with ServerProcess(place) as host:
        first, second = kept_players(host)
        room, seat = first.room(), first.seat_state()
        assert (room["turn"], room["halted"]) == (4, None)
        assert [berth["committed"] for berth in room["berths"]] == [False, True, False]
        assert room["left"] > 1000 * UPGRADE_GRACE_SECONDS / 2
        assert (seat["orders"], seat["committed"], seat["revision"]) == (ORDERS, False, 1)
        assert [bool(each["refusal"]) for each in seat["dropped"]] == [True, False]
        assert second.seat_state()["dropped"] == []

        game = stored_game_of(first)
        assert (game.hash, len(game.upgrades)) == (FACTS["server's hash"], 1)
        assert seat["view"] == to_plain(game.view(0))
        del seat["revision"], seat["rules_version"]
        seating = RemoteMode(from_plain(RemoteTurn, seat | {"open": False})).seating()
        assert (seating.upgraded_from, len(seating.dropped)) == ("0.1.0", 2)

        assert play_turn([first], ORDERS)["turn"] == 5
        after = first.seat_state()
        assert (after["dropped"], after["upgraded_from"]) == ([], None)
        assert host.log().count("game upgraded") == 1


def test_a_closed_turn_is_upgraded_and_played_without_any_request(new_database, tmp_path):
    with ServerProcess(kept_database(new_database(), tmp_path, *BOTH_COMMITTED)) as host:
        eventually(lambda: "turn resolved" in host.log())
        first, _ = kept_players(host)
        game = verify(save_file.save(stored_game_of(first)))
        assert (game.turn, list(game.history[4].orders[0])) == (5, ORDERS)
        assert host.metrics()["elc_games_to_upgrade"] == 0


def test_two_processes_and_a_restart_upgrade_a_game_once(new_database, tmp_path):
    place = kept_database(new_database(), tmp_path)
    with ServerProcess(place) as one, ServerProcess(place) as two, ThreadPoolExecutor() as threads:
        states = list(threads.map(lambda host: kept_players(host)[0].seat_state(), (one, two)))
        with one.tables() as db:
            checkpoint = json.loads(gzip.decompress(db.scalar(select(CheckpointRow.checkpoint))))
            assert db.scalar(select(GameRow.rules_version)) == checkpoint["rules_version"] > 1
        one.kill()
        one.start()
        assert states == [kept_players(one)[0].seat_state()] * 2
        assert (one.log() + two.log()).count("game upgraded") == 1


def test_an_upgrade_that_cannot_be_stored_changes_nothing_and_is_tried_again(tmp_path):
    place = kept_database(str(tmp_path / "games.db"), tmp_path, with_orders([ILLEGAL]))
    with closing(Database(place)) as database:
        database.change(
            text(
                "CREATE TRIGGER no_room BEFORE UPDATE OF orders ON chairs"
                " BEGIN SELECT RAISE(ABORT, 'the disk is full'); END"
            )
        )
        before = database.rows(text("SELECT * FROM truths, sights"))
    with ServerProcess(place) as host:
        host.expected_errors.append("upgrade postponed")
        first, _ = kept_players(host)
        assert first.room()["halted"] is None
        assert first.call("GET", first.seat_path).status_code == 503
        assert host.metrics()["elc_games_to_upgrade"] == 1
        with host.tables() as db:
            assert db.execute(text("SELECT * FROM truths, sights")).all() == before
            db.execute(text("DROP TRIGGER no_room"))
        eventually(lambda: "game upgraded" in host.log())
        assert len(first.seat_state()["dropped"]) == 1


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    with ServerProcess(kept_database(str(folder / "games.db"), folder)) as host:
        yield kept_players(host)


def test_legal_orders_stay_committed_and_their_request_is_still_a_repeat(upgraded):
    first, _ = upgraded
    sent = {"revision": 1, "orders": ORDERS, "committed": True}
    for headers in ({}, OLD_RULES):
        assert first.ok("PUT", f"{first.seat_path}/turns/4", sent, headers=headers)["revision"] == 1
    seat = first.seat_state()
    assert (seat["orders"], seat["committed"], seat["dropped"]) == (ORDERS, True, [])
    assert first.ok("GET", f"{first.seat_path}/turns/2")["moment"]["played"] == 2
    assert first.ok("GET", "saves/alone") == (KEPT / "map.toml").read_bytes()


def test_unsent_orders_from_earlier_rules_lose_only_what_is_illegal(upgraded):
    _, second = upgraded
    unit = int(next(iter(second.seat_state()["view"]["forces"]["units"])))
    legal = ILLEGAL | {"units": [unit]}
    sent = second.orders_request([UNREADABLE, legal, ILLEGAL])
    assert second.refusal(*sent) == "invalid"
    assert second.ok(*sent, headers=OLD_RULES) == second.ok(*sent, headers=OLD_RULES)
    seat = second.seat_state()
    assert (seat["orders"], seat["committed"], len(seat["dropped"])) == ([legal], False, 2)


def test_a_page_with_other_rules_is_told_who_must_update(upgraded):
    first, _ = upgraded
    later = {"Rules-Version": str(RULES_VERSION + 1)}
    for request, headers, advice in (
        (("GET", first.seat_path), OLD_RULES, "Reload this page"),
        (("GET", f"{first.seat_path}/turns/1"), OLD_RULES, "Reload this page"),
        (("GET", first.seat_path), {"Sec-Fetch-Site": "same-origin"}, "Reload this page"),
        (("GET", first.seat_path), later, "Whoever runs it must update it"),
        (first.orders_request([]), later, "Whoever runs it must update it"),
    ):
        refusal = first.call(*request, headers=headers).json()
        assert (refusal["error"], advice in refusal["detail"]) == ("other_release", True)


def test_a_save_of_the_first_release_is_uploaded_and_played_on(upgraded, tmp_path):
    guest, file = upgraded[0].host.guest(), tmp_path / "kept.db"
    file.write_bytes(gzip.decompress((KEPT / "database.db.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as connection:
        [save] = connection.execute("SELECT save FROM truths").fetchone()
    room = guest.enter(guest.ok("POST", "uploads", save, params={"name": "Old", "pace": 60}))
    for seat, berth in enumerate(room["berths"]):
        if berth["player"] == "human" and not berth["holder"]:
            guest.ok("PUT", f"games/{guest.game}/seats/{seat}/player", {"player": "cadet"})
    guest.update_seat(ready=True)
    assert play_turn([guest], [])["turn"] == save_file.load(save).turn + 1
    guest.update_seat(releases=True)
    assert verify(guest.ok("GET", f"games/{guest.game}/save")).turn == room["turn"] + 1


def test_a_database_of_a_later_release_is_refused_and_left_as_it_is(new_database, tmp_path, capsys):
    place, copy = new_database(), tmp_path / "backup.db"
    with closing(Database(place)) as database:
        assert database.change(update(SettingRow).filter_by(value=RELEASE).values(value="9.10.0"))
        for command in (["serve", "--no-site", "--port", "0"], ["backup", str(copy)]):
            assert main([*command, "--database", place]) == 1
            assert f"newer release (9.10.0), and this is {RELEASE}" in capsys.readouterr().err
        assert database.row(select(SettingRow.value)).value == "9.10.0"
