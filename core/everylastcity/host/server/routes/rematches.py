"""The route that both asks for a finished game's rematch and accepts it."""

from functools import partial

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.orm import Session

from everylastcity.host.server.games import rooms
from everylastcity.host.server.games.public_rooms import room_of
from everylastcity.host.server.limits import MAX_JOB_SECONDS
from everylastcity.host.server.processes import game_engine_jobs
from everylastcity.host.server.routes.shared_parameters import CallerId, GameId, Server
from everylastcity.host.server.storage import game_store
from everylastcity.host.server.storage.checkpoint import Checkpoint
from everylastcity.host.server.storage.tables import GameRow, SeatRow
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.middleware import json_response
from everylastcity.host.server.web.response_bodies import Room
from everylastcity.protocol.game_setup import Player

router = APIRouter(prefix="/v1")


@router.post("/games/{game}/rematch", response_model=Room)
async def rematch(game: GameId, caller: CallerId, server: Server) -> Response:
    """Take the caller's seat in a finished game's rematch, ready. The first caller creates it."""
    server.count("work", caller)
    if room := await run_in_threadpool(_join, server, game, caller):
        return json_response(room)
    async with server.halting_on_fault(game):
        terms = await run_in_threadpool(_terms, server, game, caller)
        job = partial(game_engine_jobs.create_rematch, *terms)
        turn_start, seats = await server.request_workers.run(caller, job, MAX_JOB_SECONDS)
    await run_in_threadpool(_offer, server, game, caller, turn_start, seats)
    if room := await run_in_threadpool(_join, server, game, caller):
        return json_response(room)
    raise RefusedError("conflict", "The rematch has just been called off. Ask for it again.")


def _finished_seat(game: GameRow | None, caller: str) -> tuple[GameRow, SeatRow]:
    game = rooms.require_member(game, caller)
    if (seat_row := rooms.seat_of(game, caller)) is None:
        raise RefusedError("forbidden", "Only those who played a game can have a rematch.")
    if game.phase != "over":
        raise RefusedError("conflict", "The game is not over.")
    return game, seat_row


def _terms(server: Server, game: str, caller: str) -> tuple[Checkpoint, tuple[Player, ...]]:
    server.quota.check(caller, 1)
    with server.database.reading() as db:
        found, _ = _finished_seat(db.get(GameRow, game), caller)
        rooms.require_playable(found)
        return game_store.read_checkpoint(db, game), tuple(row.player for row in found.seat_rows)


def _offer(
    server: Server,
    game: str,
    caller: str,
    turn_start: game_engine_jobs.TurnStart,
    seats: tuple[int, ...],
) -> None:
    """Store a game as the rematch, unless another caller's was stored while this one was made."""
    with server.database.writing() as db:
        found, own = _finished_seat(rooms.lock_game(db, game), caller)
        if found.rematch_id:
            return
        options = {"name": found.name, "pace": found.pace, "listed": False}
        lobby = rooms.open_lobby(db, server.quota, caller, seats[own.number], turn_start, **options)
        found.rematch_id, found.rematch_by = lobby.id, own.number
        for seat_row, seat in zip(found.seat_rows, seats, strict=True):
            seat_row.rematch_seat = seat
        rooms.apply_changes(found)
    server.game_changed()
    server.pusher.notify(found, [row.holder_id for row in found.seat_rows if row is not own])


def _join(server: Server, game: str, caller: str) -> Room | None:
    """Seat the caller in a game's rematch and return its Room, or None if there is no rematch."""
    with server.database.writing() as db:
        # Only the rematch is locked, because deleting one locks it before the finished game.
        found, old_seat = _finished_seat(db.get(GameRow, game), caller)
        lobby = rooms.lock_game(db, found.rematch_id) if found.rematch_id else None
        if lobby is None:
            return None
        phase = lobby.phase
        seat_row = rooms.seat_of(lobby, caller) or _take_seat(db, server, lobby, old_seat)
        if phase == "lobby":
            seat_row.ready = True
            rooms.apply_changes(lobby)
        room = room_of(lobby, caller)
    server.game_changed()
    if (phase, lobby.phase) == ("lobby", "playing"):
        others = [row.holder_id for row in lobby.seat_rows if row is not seat_row]
        server.pusher.notify(lobby, others)
    return room


def _take_seat(db: Session, server: Server, lobby: GameRow, old_seat: SeatRow) -> SeatRow:
    """Give an old seat's holder the seat that is meant for them, or else another free one."""
    free = [row for row in lobby.seat_rows if row.player == "human" and row.holder_id is None]
    if lobby.phase != "lobby" or not free or old_seat.holder_id is None:
        raise RefusedError("conflict", "The rematch has no seat left for you.")
    rooms.enter(db, server.quota, lobby, old_seat.holder_id)
    seat_row = next((row for row in free if row.number == old_seat.rematch_seat), free[0])
    seat_row.holder_id = old_seat.holder_id
    return seat_row
