"""Routes for creating and listing games, and for entering and leaving their rooms."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel
from sqlalchemy import bindparam, select

from everylastcity.host.server.games import rooms
from everylastcity.host.server.games.public_rooms import read_rooms, room_of
from everylastcity.host.server.limits import MAX_JOB_SECONDS, MIB
from everylastcity.host.server.processes import game_engine_jobs
from everylastcity.host.server.routes.save_upload_and_download import (
    TRANSFER,
    Upload,
    download,
    download_written,
)
from everylastcity.host.server.routes.shared_parameters import (
    GIVES_A_FILE,
    TAKES_A_FILE,
    CallerId,
    GameId,
    Pace,
    PathId,
    RequestBody,
    SeatNumber,
    Server,
    Title,
    upgrade_own_games,
)
from everylastcity.host.server.storage import game_store, stored_game_archive
from everylastcity.host.server.storage.tables import (
    NEEDS_UPGRADE,
    GameRow,
    MemberRow,
)
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.middleware import json_response
from everylastcity.host.server.web.response_bodies import Room, RoomList

router = APIRouter(prefix="/v1")
_MAX_LISTED = 50
_OPEN = GameRow.listed & GameRow.phase.in_(("lobby", "playing"))
_JOINED = select(MemberRow.game_id).filter_by(account_id=bindparam("account"))


async def _upgrade_open_games(_: CallerId, server: Server) -> None:
    await server.upgrader.wait_for(_OPEN)


async def _upgraded_invitation(invitation: PathId, server: Server) -> str:
    await server.upgrader.wait_for(GameRow.invitation == invitation)
    return invitation


Invitation = Annotated[str, Depends(_upgraded_invitation)]


class RoomOptions(BaseModel):
    """A new room's options. The caller takes `seat`, or else the first human seat."""

    name: Title
    pace: Pace
    listed: bool = False
    seat: SeatNumber | None = None


class NewGameBody(RequestBody, RoomOptions):
    """A new game. Any seed in its `setup` is ignored."""

    setup: dict[str, Any]


@router.post("/games", response_model=Room, status_code=201)
async def create_game(body: NewGameBody, caller: CallerId, server: Server) -> Response:
    """Create a game and its lobby."""
    server.count("work", caller)
    return await _make_game(server, caller, body, partial(game_engine_jobs.create_game, body.setup))


@router.post("/uploads", response_model=Room, status_code=201, openapi_extra=TAKES_A_FILE)
async def upload_game(
    room_options: Annotated[RoomOptions, Query()], save: Upload, caller: CallerId, server: Server
) -> Response:
    """Create a lobby from a save. The current turn starts again, with a new Clash secret."""
    return await _make_game(
        server, caller, room_options, partial(game_engine_jobs.import_save, save)
    )


@router.get("/games", response_model=RoomList, dependencies=[Depends(upgrade_own_games)])
def own_games(caller: CallerId, server: Server) -> Response:
    """List the games whose rooms the caller is in."""
    return json_response(rooms_of(server, caller))


@router.get("/open-games", response_model=RoomList, dependencies=[Depends(_upgrade_open_games)])
def open_games(caller: CallerId, server: Server) -> Response:
    """List the public games that the caller could join or watch, lobbies first."""
    own = select(MemberRow.game_id).where(MemberRow.account_id == caller)
    live = select(GameRow).where(_OPEN, ~NEEDS_UPGRADE, GameRow.halted.is_(None))
    found = live.where(GameRow.id.not_in(own)).order_by(GameRow.phase, GameRow.touched.desc())
    with server.database.reading() as db:
        games = db.scalars(found.limit(_MAX_LISTED))
        return json_response(RoomList(tuple(room_of(game, caller) for game in games), whole=True))


@router.get("/invitations/{invitation}", response_model=Room)
def preview_invitation(invitation: Invitation, server: Server) -> Response:
    """Return the room of an invitation. This needs no account."""
    with server.database.reading() as db:
        game = db.scalar(select(GameRow).filter_by(invitation=invitation))
        return json_response(room_of(_invited_to(game), ""))


@router.post("/invitations/{invitation}", response_model=Room)
def enter_room(invitation: Invitation, caller: CallerId, server: Server) -> Response:
    """Enter a game's room, without a seat."""
    with server.database.writing() as db:
        found = db.scalar(select(GameRow.id).filter_by(invitation=invitation))
        game = _invited_to(rooms.lock_game(db, found or ""))
        rooms.enter(db, server.quota, game, caller)
    server.game_changed()
    return json_response(room_of(game, caller))


@router.get("/games/{game}", response_model=Room)
def get_room(game: GameId, caller: CallerId, server: Server) -> Response:
    """Return one of the caller's games."""
    with server.database.reading() as db:
        return json_response(room_of(rooms.require_member(db.get(GameRow, game), caller), caller))


@router.delete("/games/{game}/membership", status_code=204)
def leave_room(game: GameId, caller: CallerId, server: Server) -> None:
    """Leave a room, and any seat in it."""
    with server.database.writing() as db:
        rooms.leave(db, rooms.require_member(rooms.lock_game(db, game), caller), caller)
    server.game_changed()


@router.get(
    "/games/{game}/save",
    response_class=Response,
    openapi_extra=GIVES_A_FILE,
    dependencies=[TRANSFER],
)
async def whole_save(game: GameId, caller: CallerId, server: Server) -> Response:
    """Return the save: to any member once the game is over, or to a seat once all release it."""
    async with server.halting_on_fault(game), server.request_workers.ticket(caller) as ticket:
        job, size = await run_in_threadpool(_export_job, server, game, caller)
        data = await server.request_workers.run_with(ticket, job, MAX_JOB_SECONDS + size / MIB)
    return await run_in_threadpool(download, server, caller, [data])


@router.get(
    "/games/{game}/stored",
    response_class=Response,
    openapi_extra=GIVES_A_FILE,
    dependencies=[TRANSFER],
)
def stored_game(game: PathId, caller: CallerId, server: Server) -> Response:
    """Return the game's rows as a ZIP file, without loading it.

    A caller who may not have the save gets only the rows of its own seat.
    """
    with server.database.reading() as db:
        found = rooms.require_member(db.get(GameRow, game), caller)
        if _may_see_all(found, caller):
            write = partial(stored_game_archive.write_whole_game, db, found)
        elif found.phase != "lobby" and (seat_row := rooms.seat_of(found, caller)):
            write = partial(stored_game_archive.write_one_seat, db, found, seat_row)
        else:
            raise _hidden()
        return download_written(server, caller, write)


def _may_see_all(game: GameRow, caller: str) -> bool:
    return game.phase == "over" or (game.phase == "moved" and bool(rooms.seat_of(game, caller)))


def _hidden() -> RefusedError:
    return RefusedError("forbidden", "The whole game stays hidden while it is being played.")


def _export_job(server: Server, game: str, caller: str) -> tuple[Callable[[], bytes], int]:
    """Return the job that builds a game's save, and the size of its history in bytes."""
    with server.database.reading() as db:
        found = rooms.require_member(db.get(GameRow, game), caller)
        if not _may_see_all(found, caller):
            raise _hidden()
        rooms.require_playable(found)
        checkpoint = game_store.read_checkpoint(db, game)
        records = game_store.read_records(db, found, range(found.turn))
        seat_inputs = rooms.seat_inputs(found.seat_rows, replace_absent=False)
        return partial(
            game_engine_jobs.export_save, checkpoint, seat_inputs, records
        ), found.history_size


def rooms_of(server: Server, account: str) -> RoomList:
    """Return all of an account's games, most recently changed first."""
    ids = [row.game_id for row in server.database.rows(_JOINED, account=account)]
    joined = (each for each in read_rooms(server.database, ids) if account in each.members)
    return RoomList(tuple(each.seen_by(account) for each in joined), whole=True)


def _invited_to(game: GameRow | None) -> GameRow:
    if game is None:
        raise RefusedError("not_found", "That invitation is to no game here. Ask for it again.")
    return game


async def _make_game(
    server: Server,
    caller: str,
    room_options: RoomOptions,
    job: Callable[[], game_engine_jobs.TurnStart],
) -> Response:
    await run_in_threadpool(server.quota.check, caller, 1)
    turn_start = await server.request_workers.run(caller, job, MAX_JOB_SECONDS)
    return await run_in_threadpool(_open_room, server, caller, room_options, turn_start)


def _open_room(
    server: Server, caller: str, room_options: RoomOptions, turn_start: game_engine_jobs.TurnStart
) -> Response:
    scores = turn_start.public_info.scores
    humans = [n for n, score in enumerate(scores) if score.player == "human" and not score.out]
    seat = next((n for n in humans if room_options.seat in (None, n)), None)
    if seat is None:
        raise RefusedError("invalid", "That game has no such seat for a person.")
    options = room_options.model_dump(include={"name", "pace", "listed"})
    with server.database.writing() as db:
        game = rooms.open_lobby(db, server.quota, caller, seat, turn_start, **options)
    server.game_changed()
    return json_response(room_of(game, caller), 201)
