"""The server's speed is guarded by counts of its work: statements, loads and processes."""

import asyncio
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from functools import partial
from os import getpid

import httpx
import pytest
from sqlalchemy import event

from everylastcity.formats.save import server_checkpoint_and_turns as stored_form
from everylastcity.host.server.app import create_app
from everylastcity.host.server.limits import ACCOUNT_QUOTA, MIB
from everylastcity.host.server.processes import game_engine_jobs
from everylastcity.host.server.processes.game_engine_jobs import SeatInput, resolve_turn
from everylastcity.host.server.processes.game_faults import GameFaultError
from everylastcity.host.server.processes.loaded_games import LoadedGames
from everylastcity.host.server.processes.process_pool import ProcessPool
from everylastcity.host.server.services import ServerSettings, Services
from everylastcity.host.server.storage.checkpoint import Checkpoint
from everylastcity.host.server.storage.seat_view_encoding import as_json
from old_server import ILLEGAL
from server_harness import duel, local_game

AIS = SeatInput("captain", [], silent=True), SeatInput("cadet", [], silent=True)
#: The most SQL statements for each step of a duel's turn, without BEGIN and COMMIT.
STATEMENTS = {"View": 3, "orders": 3, "End turn": 6, "resolving": 13, "telling the players": 4}


@pytest.fixture
def checkpoint(monkeypatch):
    monkeypatch.setattr(game_engine_jobs, "_LOADED_GAMES", LoadedGames(MIB))
    session = local_game(6, last_turn=20)
    last_record = stored_form.encode_record(session.history[-1])
    return Checkpoint(stored_form.checkpoint_of(session), last_record)


def checkpoint_after(played):
    return Checkpoint(played.turn_start.checkpoint, played.turn_start.records[-1])


def comparable(played):
    """A packed View has the time at which it was written."""
    views = [as_json(view, ["human"] * 2) for view in played.turn_start.views]
    return replace(played.turn_start, views=views)


def test_a_game_kept_in_memory_is_stored_exactly_as_a_loaded_one_is(checkpoint):
    people = (SeatInput("human", [], silent=True),) * 2
    for turn, seats in enumerate([AIS, AIS, AIS, people, AIS, AIS]):
        kept = resolve_turn("kept", checkpoint, seats)
        loaded = resolve_turn(f"loaded {turn}", checkpoint, seats)
        assert (kept.was_loaded, loaded.was_loaded) == (turn == 0, True)
        assert comparable(kept) == comparable(loaded)
        checkpoint = checkpoint_after(kept)


def test_a_kept_game_is_not_used_if_the_database_differs_or_its_turn_failed(checkpoint):
    first = resolve_turn("game", checkpoint, AIS)
    # That result was never stored.
    again = resolve_turn("game", checkpoint, AIS)
    assert (again.was_loaded, comparable(again)) == (True, comparable(first))
    # Another process played the next turn.
    elsewhere = checkpoint_after(resolve_turn("elsewhere", checkpoint_after(again), AIS))
    third = resolve_turn("game", elsewhere, AIS)
    assert third.was_loaded
    with pytest.raises(GameFaultError):
        resolve_turn("game", checkpoint_after(third), (SeatInput("human", [ILLEGAL], False),) * 2)
    assert resolve_turn("game", checkpoint_after(third), AIS).was_loaded


def test_the_kept_games_are_bounded_and_the_oldest_goes_first(checkpoint):
    session = stored_form.load_checkpoint(checkpoint.data, checkpoint.last_record)
    session.play_ais()
    session.submit(0, ())
    games = LoadedGames(2 * checkpoint.unpacked_size)
    for name in "abac":
        games.take(name, checkpoint)
        games.keep(name, checkpoint, session)
    assert [games.take(name, checkpoint) for name in "abc"] == [session, None, session]
    assert len(session.history) == 1


def test_a_job_goes_to_its_subjects_process_and_a_starved_one_starts_no_other():
    async def run(pool, subject, job=getpid):
        async with pool.ticket(subject, subject) as ticket:
            return await pool.run_with(ticket, job, 10)

    async def main():
        with closing(ProcessPool(2, niceness=0, slot_seconds=0.2, max_jobs_each=1)) as pool:
            first = await asyncio.gather(run(pool, "a"), run(pool, "b"))
            assert [await run(pool, subject) for subject in "bbaab"] == [
                first[subject == "b"] for subject in "bbaab"
            ]
            starved = (run(pool, subject, partial(time.sleep, 0.4)) for subject in "ab")
            assert (await asyncio.gather(*starved, run(pool, "c")))[2] in first

    asyncio.run(main())


def test_each_step_of_a_turn_takes_few_statements_and_only_the_first_loads_the_game(tmp_path):
    """The server runs in this process, without the loops that poll by the clock."""
    quotas = ACCOUNT_QUOTA, ACCOUNT_QUOTA
    server = Services(ServerSettings(str(tmp_path / "games.db"), None, 1, 1, "", (), *quotas, ""))
    scheduler, statements, most = server._scheduler, [], Counter()
    event.listen(
        server.database.engine, "before_cursor_execute", lambda *a: statements.append(a[2])
    )
    http = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(server)))

    async def call(token, method, path, body=None):
        headers = {"Authorization": f"Bearer {token}"}
        response = await http.request(
            method, f"http://server/v1/{path}", json=body, headers=headers
        )
        return response.raise_for_status().json()

    async def counted(step, work):
        statements.clear()
        await work
        most[step] = max(most[step], sum(not each.startswith("BEGIN") for each in statements))

    async def resolve():
        await scheduler._poll()
        await asyncio.gather(*scheduler._busy.values())

    async def main():
        tokens = [(await call("", "POST", "guests", {"name": name}))["token"] for name in "AB"]
        room = await call(tokens[0], "POST", "games", {"name": "A", "pace": 600, "setup": duel()})
        seats = [(token, f"games/{room['id']}/seats/{n}") for n, token in enumerate(tokens)]
        await call(tokens[1], "POST", f"invitations/{room['invitation']}")
        await call(tokens[1], "PUT", f"{seats[1][1]}/holder")
        for token, seat in seats:
            await call(token, "PATCH", seat, {"ready": True})
        for turn in (1, 2):
            for token, seat in seats:
                await counted("View", call(token, "GET", seat))
                for revision, step in enumerate(("orders", "End turn"), 1):
                    body = {"revision": revision, "orders": [], "committed": step == "End turn"}
                    await counted(step, call(token, "PUT", f"{seat}/turns/{turn}", body))
            await counted("resolving", resolve())
            await counted("telling the players", server.hub._poll())
        assert (await call(tokens[0], "GET", f"games/{room['id']}"))["turn"] == 3

    try:
        asyncio.run(main())
    finally:
        for part in (server._turn_workers, server.request_workers, server.pusher, server.database):
            part.close()
    assert most == STATEMENTS
    assert server.metrics.registry.get_sample_value("elc_game_loads_total") == 1
