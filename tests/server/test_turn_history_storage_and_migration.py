"""A game's history is one row for each turn, and an older database is brought to that form."""

import gzip
import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from sqlalchemy import select, text, update

from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.host.server.storage import backup
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.tables import GameRow, HistoryRow
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.session.replay.viewer import Replay
from server_harness import ApiClient, ServerProcess, local_game, play_turn, stored_game_of

FIRST_RELEASE = Path(__file__).parents[1] / "session/kept/0.1.0"
ROOM_OPTIONS = {"name": "A long war", "pace": 3600}
SIZE = """SELECT (SELECT sum(length(data)) FROM records WHERE game_id = :id)
    + (SELECT sum(length(view)) FROM sights WHERE game_id = :id)
    + (SELECT length(checkpoint) FROM truths WHERE game_id = :id)"""


def uploaded(host, session):
    guest = host.guest()
    guest.enter(
        guest.ok("POST", "uploads", save_file.save(session, compress=True), params=ROOM_OPTIONS)
    )
    guest.update_seat(ready=True)
    return guest


def assert_size_is_recorded(guest):
    with guest.host.tables() as db:
        game = db.get_one(GameRow, guest.game)
        assert game.history_size + game.position_size == db.scalar(text(SIZE), {"id": game.id})


def test_a_game_that_grows_past_64_mib_is_played_to_its_end_recalled_and_exported(tmp_path):
    session = local_game(1, last_turn=3)
    padding = 64 * 2**20 - len(save_file.save(session)) - 2000
    session.history[0] = replace(session.history[0], reports="A" * padding)
    with ServerProcess(tmp_path / "games.db") as host:
        guest = uploaded(host, session)
        play_turn([guest])
        assert play_turn([guest])["phase"] == "over"
        assert guest.ok("GET", f"{guest.seat_path}/turns/2")["moment"]["played"] == 2
        whole = guest.ok("GET", f"games/{guest.game}/save")
    assert len(gzip.decompress(whole)) > 64 * 2**20
    assert verify(whole).turn == 4


def test_a_turn_adds_one_record_and_touches_none_before_the_last(host):
    guest = uploaded(host, local_game(11, last_turn=20))
    play_turn([guest])
    assert_size_is_recorded(guest)
    replay = Replay(stored_game_of(guest))
    for turn in (0, 9, 10, 12):
        recalled = guest.ok("GET", f"{guest.seat_path}/turns/{turn}")["moment"]
        assert recalled == to_plain(replay.moment(turn, 0))

    own = HistoryRow.game_id == guest.game
    with host.tables() as db:
        db.execute(update(HistoryRow).where(own, HistoryRow.number < 12).values(data=b"unreadable"))
    assert play_turn([guest])["turn"] == 14
    with host.tables() as db:
        stored = db.scalars(select(HistoryRow.data).where(own).order_by(HistoryRow.number)).all()
    assert [data == b"unreadable" for data in stored] == [True] * 12 + [False] * 2


def test_the_first_releases_database_is_migrated_whole(new_database, tmp_path):
    file, place = tmp_path / "first.db", new_database()
    file.write_bytes(gzip.decompress((FIRST_RELEASE / "database.db.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as connection:
        before = gzip.decompress(connection.execute("SELECT save FROM truths").fetchone()[0])
    with (
        closing(Database(str(file), revision=None)) as source,
        closing(Database(place, revision="1")) as target,
        source.reading() as old,
        target.writing() as new,
    ):
        backup._copy(old.connection(), new.connection())

    with ServerProcess(place) as host:
        guest = ApiClient(host, json.loads((FIRST_RELEASE / "facts.json").read_bytes())["token"])
        guest.enter(guest.ok("GET", "games")["rooms"][0])
        assert save_file.save(stored_game_of(guest)) == save_file.save(save_file.load(before))
        assert_size_is_recorded(guest)
        assert guest.ok("GET", f"{guest.seat_path}/turns/1")["moment"]["played"] == 1
        assert play_turn([guest])["turn"] == 5
        assert verify(save_file.save(stored_game_of(guest))).turn == 5


def test_a_damaged_game_does_not_stop_the_migration(tmp_path):
    file = tmp_path / "first.db"
    file.write_bytes(gzip.decompress((FIRST_RELEASE / "database.db.gz").read_bytes()))
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE truths SET save = x'1f8b00'")
    with closing(Database(str(file))) as database:
        assert database.row(text("SELECT checkpoint FROM truths")).checkpoint == b"\x1f\x8b\x00"
