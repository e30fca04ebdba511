"""A game that the server cannot load or play is halted, reported and can be exported."""

import gzip
import json
import os
import stat
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from sqlalchemy import delete, select, update

from everylastcity.formats.save import save_file
from everylastcity.host.cli import main
from everylastcity.host.server.limits import now
from everylastcity.host.server.processes.game_faults import GameFaultError, as_game_fault
from everylastcity.host.server.storage.tables import (
    CheckpointRow,
    GameRow,
    HistoryRow,
    SeatRow,
    ViewRow,
)
from old_server import FACTS, ILLEGAL, kept_database, kept_players
from server_harness import ServerProcess, eventually, play_turn


def stored_files(guest):
    with ZipFile(BytesIO(guest.ok("GET", f"games/{guest.game}/stored"))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def replace_checkpoint(guest, data):
    """Store another checkpoint, and return the one that it replaces."""
    with guest.host.tables() as db:
        row = db.get_one(CheckpointRow, guest.game)
        before, row.checkpoint = row.checkpoint, data
    return before


def test_an_unreadable_game_is_halted_reported_and_resumed_by_a_restart(new_database, capsys):
    with ServerProcess(new_database()) as host:
        host.expected_errors.append("game halted")
        first, second = host.begin(name="The lost war")
        checkpoint = replace_checkpoint(first, b"not a game")
        with second.listening() as hear:
            hear()
            first.give([])
            second.give([])
            [room] = eventually(lambda: [each for each in hear()["rooms"] if each["halted"]])
        assert (room["halted"], room["left"], room["turn"]) == ("unreadable", None, 1)
        assert first.ok("GET", "games")["rooms"][0]["halted"] == "unreadable"
        assert first.refusal("GET", first.seat_path) == "halted"
        sent = {"revision": 2, "orders": [], "committed": False}
        assert first.refusal("PUT", f"{first.seat_path}/turns/1", sent) == "halted"
        assert b"BadGzipFile" not in b"".join(first.heard + second.heard)

        eventually(lambda: "BadGzipFile" in host.log())
        assert host.metrics()["elc_games_halted"] == 1
        assert main(["serve", "--list-halted", "--database", host.database]) == 0
        line = f'{first.game}  "The lost war", turn 1, unreadable: BadGzipFile'
        assert line in capsys.readouterr().out

        replace_checkpoint(first, checkpoint)
        host.pass_deadline(first.game)
        play_turn(host.begin(), [])
        assert (first.room()["halted"], host.log().count("game halted")) == ("unreadable", 1)
        host.kill()
        host.start()
        assert first.await_turn(2)["halted"] is None
        assert host.metrics()["elc_games_halted"] == 0


def test_a_game_that_cannot_be_upgraded_is_exported_as_stored_without_lifting_its_fog(
    new_database, tmp_path
):
    unknown_facts = """UPDATE games SET notice = '{"from": "another time"}'"""
    place = kept_database(new_database(), tmp_path, unknown_facts, "UPDATE games SET turn = 3")
    with ServerProcess(place) as host:
        host.expected_errors.append("game halted")
        first, second = kept_players(host)
        room, spectator = first.room(), host.guest()
        assert (room["halted"], len(room["scores"])) == ("upgrade_failed", 3)
        spectator.join(room)
        assert spectator.refusal("GET", f"games/{first.game}/stored") == "forbidden"

        first.update_seat(releases=True)
        own = stored_files(first)
        assert own.keys() == {"game.json", "seats/0/orders.json", "seats/0/view.txt.gz"}
        assert json.loads(own["seats/0/orders.json"])["orders"] == FACTS["orders"]
        assert json.loads(own["game.json"])["cause"] is None

        file = tmp_path / "game.zip"
        command = ["backup", str(file), f"--game={first.game}", "--database", place]
        assert (main(command), main(command)) == (0, 1)
        assert stat.S_IMODE(file.stat().st_mode) == 0o600
        assert second.update_seat(releases=True)["phase"] == "moved"
        assert first.refusal("GET", f"games/{first.game}/save") == "halted"
        whole = stored_files(first)
        with ZipFile(file) as archive, host.tables() as db:
            stored = db.scalar(select(CheckpointRow.checkpoint))
            assert whole["checkpoint.json.gz"] == archive.read("checkpoint.json.gz") == stored
            assert archive.namelist() == list(whole)
        assert json.loads(gzip.decompress(stored))["rules_version"] == 1
        assert save_file.load(whole["save.json.gz"]).hash == FACTS["server's hash"]


def test_each_kind_of_damage_halts_only_its_own_game(new_database):
    with ServerProcess(new_database()) as host:
        host.expected_errors.append("game halted")
        games = [host.begin() for _ in range(4)]
        orders, view, record, history = (guests[0] for guests in games)
        for _ in range(2):
            play_turn(games[3], [])
        orders.give([])
        with host.tables() as db:
            db.get_one(SeatRow, (orders.game, 0)).orders = [ILLEGAL]
            db.execute(update(ViewRow).filter_by(game_id=view.game).values(view=b"torn"))
            db.execute(delete(HistoryRow).filter_by(game_id=record.game))
            db.get_one(HistoryRow, (history.game, 0)).data = b"torn"
        for guest in (orders, record):
            host.pass_deadline(guest.game)
        assert eventually(lambda: orders.room()["halted"]) == "turn_failed"
        assert eventually(lambda: record.room()["halted"]) == "unreadable"
        assert (view.refusal("GET", view.seat_path), view.room()["left"]) == ("halted", None)
        assert "damaged" in history.ok("GET", f"{history.seat_path}/turns/1")["error"]
        assert play_turn(games[3], [])["turn"] == 4

        host.kill()
        host.start()
        assert (len(orders.seat_state()["dropped"]), orders.room()["turn"]) == (1, 1)
        assert play_turn(games[1], [])["turn"] == 2
        assert record.room()["halted"] == "unreadable"
        assert "checkpoint.json.gz" not in stored_files(record)


@pytest.mark.parametrize("passing", [MemoryError(), OSError(28, "No space"), ImportError()])
def test_a_failure_of_the_computer_is_not_a_fault_of_the_game(passing):
    with pytest.raises(type(passing)), as_game_fault("unreadable"):
        raise passing
    with pytest.raises(GameFaultError) as caught, as_game_fault("unreadable"):
        raise ValueError("two\nlines")
    assert caught.value.cause == r"ValueError: two\nlines"


def test_a_worker_that_dies_halts_neither_an_upgrade_nor_a_turn(tmp_path):
    place, deadly = kept_database(str(tmp_path / "games.db"), tmp_path), tmp_path / "die"
    folders = str(Path(__file__).with_name("inject_worker_death")), os.getenv("PYTHONPATH", "")
    env = {"PYTHONPATH": os.pathsep.join(folders), "DEATH_FILE": str(deadly)}
    deadly.touch()
    with ServerProcess(place, env=env) as host:
        host.expected_errors += "upgrade postponed", "turn failed"
        first, second = kept_players(host)
        assert ("upgrade postponed" in host.log(), first.room()["halted"]) == (True, None)
        deadly.unlink()
        eventually(lambda: "game upgraded" in host.log())

        deadly.touch()
        second.give([])
        eventually(lambda: "turn failed" in host.log())
        deadly.unlink()

        def is_played():
            with host.tables() as db:  # Skip the minute between two tries.
                db.execute(update(GameRow).where(GameRow.lease > now() + 30_000).values(lease=0))
            return first.room()["turn"] == 5

        eventually(is_played)
        assert "game halted" not in host.log()
