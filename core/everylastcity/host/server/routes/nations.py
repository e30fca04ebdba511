"""Routes for the nations of a game that has not begun."""

from functools import partial

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from everylastcity.host.server.games import rooms
from everylastcity.host.server.games.public_rooms import room_of
from everylastcity.host.server.limits import MAX_JOB_SECONDS
from everylastcity.host.server.processes import game_engine_jobs
from everylastcity.host.server.routes.shared_parameters import (
    CallerId,
    GameId,
    RequestBody,
    SeatNumber,
    Server,
    Title,
)
from everylastcity.host.server.storage import game_store
from everylastcity.host.server.storage.checkpoint import Checkpoint
from everylastcity.host.server.storage.tables import GameRow
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.middleware import json_response
from everylastcity.host.server.web.response_bodies import Room, RoomNations

router = APIRouter(prefix="/v1/games/{game}")

#: A change is made this many times at most, if other players' changes keep coming first.
_MAX_ATTEMPTS = 4


class NationBody(RequestBody):
    """The key of a nation, or null for the plain start."""

    nation: Title | None


@router.get("/nations", response_model=RoomNations)
async def list_nations(game: GameId, caller: CallerId, server: Server) -> Response:
    """Return the nations of the game's packs, and whether its seats can still choose among them."""
    server.count("work", caller)
    async with server.halting_on_fault(game):
        checkpoint = await run_in_threadpool(_checkpoint, server, game, caller, None)
        job = partial(game_engine_jobs.list_nations, checkpoint)
        return json_response(await server.request_workers.run(caller, job, MAX_JOB_SECONDS))


@router.put("/seats/{seat}/nation", response_model=Room)
async def set_nation(
    game: GameId, seat: SeatNumber, body: NationBody, caller: CallerId, server: Server
) -> Response:
    """In a lobby, choose the nation of the caller's seat, or as host that of one with no holder.

    Everybody must then say again that they are ready.
    """
    server.count("work", caller)
    async with server.halting_on_fault(game):
        for _ in range(_MAX_ATTEMPTS):
            before = await run_in_threadpool(_checkpoint, server, game, caller, seat)
            job = partial(game_engine_jobs.change_nation, before, seat, body.nation)
            start = await server.request_workers.run(caller, job, MAX_JOB_SECONDS)
            if room := await run_in_threadpool(_store, server, game, caller, seat, before, start):
                return json_response(room)
    raise RefusedError("conflict", "Others were choosing at the same moment. Try again.")


def _checkpoint(server: Server, game: str, caller: str, seat: int | None) -> Checkpoint:
    with server.database.reading() as db:
        found = rooms.require_member(db.get(GameRow, game), caller)
        rooms.require_playable(found)
        if seat is not None:
            _require_choice(found, caller, seat)
        return game_store.read_checkpoint(db, game)


def _require_choice(game: GameRow, caller: str, seat: int) -> None:
    if (rooms.require_lobby_seat(game, seat).holder_id or game.host_id) != caller:
        cause = "A seat's nation is for its holder to choose, or for the host while it has none."
        raise RefusedError("forbidden", cause)


def _store(
    server: Server,
    game: str,
    caller: str,
    seat: int,
    before: Checkpoint,
    start: game_engine_jobs.TurnStart,
) -> Room | None:
    """Replace the game's start, or return None if it has changed since it was `before`."""
    with server.database.writing() as db:
        found = rooms.require_member(rooms.lock_game(db, game), caller)
        _require_choice(found, caller, seat)
        if game_store.read_checkpoint(db, game) != before:
            return None
        growth = start.size - found.history_size - found.position_size
        server.quota.reserve(db, caller, max(0, growth))
        game_store.delete_history(db, found)
        rooms.begin_turn(db, found, start)
        for each in found.seat_rows:
            each.ready = False
        rooms.apply_changes(found)
    server.game_changed()
    return room_of(found, caller)
