"""Killing the server, and running two on one database."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import TimeoutExpired
from threading import Event

import httpx
from sqlalchemy import select, text

from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.host.server.storage.tables import CheckpointRow, TurnRow
from server_harness import TIMEOUT_SECONDS, ServerProcess, duel, eventually, stored_game_of

KILLS = 50 if os.environ.get("ELC_SOAK") == "1" else 2


def persist(action):
    """Return the result of `action`, trying again for as long as a restart may take."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while True:
        try:
            return action()
        except httpx.TransportError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def play(guest, stop):
    """Give each turn's orders in three revisions, and return each turn's last acknowledged ones."""
    acknowledged, revisions = {}, {}
    while not stop.is_set():
        state = persist(guest.seat_state)
        turn = state["view"]["turn"]
        assert turn >= max(acknowledged, default=1)
        assert (state["revision"], state["orders"]) == (
            revisions.get(turn, 0),
            acknowledged.get(turn, []),
        )
        if state["committed"]:
            time.sleep(0.02)
            continue
        theatre = state["view"]["forces"]["theatres"]["0"]
        revision = state["revision"] + 1
        named = theatre | {"name": f"Turn {turn}, order {revision}"}
        orders = [*state["orders"], {"kind": "set_theatre", "number": 0, "theatre": named}]
        sent = {"revision": revision, "orders": orders, "committed": revision == 3}
        persist(lambda: guest.ok("PUT", f"{guest.seat_path}/turns/{turn}", sent))  # noqa: B023
        acknowledged[turn], revisions[turn] = orders, revision
    return acknowledged


def played_through(guests, trouble):
    """Have the guests play while `trouble` runs, then check the history against their orders."""
    stop = Event()
    with ThreadPoolExecutor(len(guests)) as threads:
        playing = [threads.submit(play, guest, stop) for guest in guests]
        try:
            trouble(lambda: [each.result() for each in playing if each.done()])
        finally:
            stop.set()
    for guest, each in zip(guests, playing, strict=True):
        history = verify(save_file.save(stored_game_of(guest))).history
        for turn, record in enumerate(history[1:], 1):
            assert list(record.orders[guest.seat]) == each.result()[turn]
        with guest.host.tables() as db:
            hashes = select(TurnRow.hash).filter_by(game_id=guest.game).order_by(TurnRow.number)
            assert db.scalars(hashes).all()[: len(history) - 1] == [r.hash for r in history[1:]]


def turn_of(guest):
    return persist(guest.room)["turn"]


def test_killing_the_server_loses_no_acknowledged_order_and_resolves_no_turn_twice(new_database):
    dice = random.Random(7)
    with ServerProcess(new_database(), "--jobs", "1") as host:
        guests = host.begin(duel(last_turn=999))

        def kill(failed):
            for _ in range(KILLS):
                turn = turn_of(guests[0])
                eventually(lambda: failed() or turn_of(guests[0]) > turn)  # noqa: B023
                time.sleep(dice.uniform(0, 0.4))
                host.kill()
                host.start()
            turn = turn_of(guests[0])
            eventually(lambda: failed() or turn_of(guests[0]) > turn)

        played_through(guests, kill)
        assert turn_of(guests[0]) > KILLS


def test_a_deadline_that_passed_while_the_server_was_down_is_put_off(tmp_path):
    with ServerProcess(tmp_path / "games.db") as host:
        guest, _ = host.begin()
        host.kill()
        host.pass_deadline(guest.game)
        host.start()
        assert guest.room()["left"] > 0
        guest.give([])


def test_a_server_that_is_stopped_finishes_the_turn_in_hand(new_postgresql):
    with ServerProcess(new_postgresql()) as host:
        guest, _ = host.begin()
        with host.tables() as db:
            db.execute(text(f"LOCK TABLE {CheckpointRow.__tablename__}"))
            host.pass_deadline(guest.game)
            eventually(lambda: db.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted")))
            host.process.terminate()
            with suppress(TimeoutExpired):
                host.process.wait(2)
        host.process.wait(TIMEOUT_SECONDS)
        assert stored_game_of(guest).turn == 2


def test_two_processes_share_one_database_and_either_can_die(new_postgresql):
    database = new_postgresql()
    with (
        ServerProcess(database, "--jobs", "1") as one,
        ServerProcess(database, "--jobs", "1") as other,
    ):
        first, second = one.begin(duel(last_turn=999))
        second = second.at(other)

        def lose_one(failed):
            with second.listening() as hear:
                while all(room["turn"] < 6 for room in hear()["rooms"]):
                    failed()
            one.kill()
            first.host = other
            turn = turn_of(second)
            eventually(lambda: failed() or turn_of(second) > turn + 1)

        played_through([first, second], lose_one)
        logs = one.log() + other.log()
        assert [logs.count(f'"turn": {turn}, "event": "turn resolved"') for turn in (1, 5)] == [
            1,
            1,
        ]
