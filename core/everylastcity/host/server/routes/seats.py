"""Routes for one seat: taking it, its votes, its View and its past turns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy import bindparam, select

from everylastcity.formats.save.server_checkpoint_and_turns import records_to_recall
from everylastcity.host.server.games import rooms
from everylastcity.host.server.games.public_rooms import room_of
from everylastcity.host.server.limits import MAX_JOB_SECONDS
from everylastcity.host.server.processes import game_engine_jobs
from everylastcity.host.server.processes.game_faults import as_game_fault
from everylastcity.host.server.routes.caller_rules_version import SAME_RULES
from everylastcity.host.server.routes.own_seat_query import own_seat_query, require_own_seat
from everylastcity.host.server.routes.shared_parameters import (
    CallerId,
    GameId,
    NonNegativeInt,
    Pace,
    PathId,
    RequestBody,
    SeatNumber,
    Server,
)
from everylastcity.host.server.storage import game_store, seat_view_encoding
from everylastcity.host.server.storage.tables import GameRow, SeatRow
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.middleware import json_response
from everylastcity.host.server.web.response_bodies import Room
from everylastcity.kernel.canonical_json import encode
from everylastcity.protocol.game_setup import Rank
from everylastcity.protocol.versions import RULES_VERSION

router = APIRouter(prefix="/v1/games/{game}/seats/{seat}")

_SEAT = own_seat_query(
    GameRow.notice, SeatRow.orders, SeatRow.committed, SeatRow.revision, SeatRow.dropped
)
_PLAYERS = select(SeatRow.player).filter_by(game_id=bindparam("game")).order_by(SeatRow.number)


class PlayerBody(RequestBody):
    """Who is to play a seat."""

    player: Literal["human"] | Rank


class SeatOptionsBody(RequestBody):
    """A seat's options and votes. A field that is left out is not changed."""

    ready: bool = False
    away: bool = False
    pace: Pace | None = None
    releases: bool = False


@router.put("/holder", response_model=Room)
def take_seat(game: GameId, seat: SeatNumber, caller: CallerId, server: Server) -> Response:
    """Take a free seat in a lobby, giving up any other that the caller holds there."""
    with _changing(server, game, caller) as found:
        seat_row = rooms.require_lobby_seat(found, seat)
        if seat_row.holder_id != caller:
            if seat_row.holder_id or seat_row.player != "human":
                raise RefusedError("conflict", "That seat is taken.")
            if own := rooms.seat_of(found, caller):
                rooms.vacate(found, own)
            seat_row.holder_id = caller
    return json_response(room_of(found, caller))


@router.put("/player", response_model=Room)
def set_player(
    game: GameId, seat: SeatNumber, body: PlayerBody, caller: CallerId, server: Server
) -> Response:
    """As a lobby's host, empty another seat, and give it to a Rank or open it to a person."""
    with _changing(server, game, caller) as found:
        if found.host_id != caller:
            raise RefusedError("forbidden", "Only the host chooses who plays.")
        seat_row = rooms.require_lobby_seat(found, seat)
        if seat_row.holder_id == caller:
            raise RefusedError("conflict", "That is your own seat.")
        rooms.vacate(found, seat_row)
        seat_row.player = body.player
        for each in found.seat_rows:
            each.ready = False
    return json_response(room_of(found, caller))


@router.patch("", response_model=Room)
def update_seat(
    game: GameId, seat: SeatNumber, body: SeatOptionsBody, caller: CallerId, server: Server
) -> Response:
    """Set ready or away, or vote on the pace or on releasing the game."""
    with _changing(server, game, caller) as found:
        seat_row = rooms.require_own_seat(found, caller, seat)
        said = body.model_dump(exclude_unset=True)
        allowed = {"lobby": {"ready", "pace"}, "playing": {"away", "pace", "releases"}}
        if seat_row.out or not said.keys() <= allowed.get(found.phase, set()):
            raise RefusedError("conflict", "That cannot be chosen at this stage of the game.")
        for name, value in said.items():
            setattr(seat_row, name, value)
        seat_row.missed = 0
        phase = found.phase
    if (phase, found.phase) == ("lobby", "playing"):
        server.pusher.notify(
            found, [each.holder_id for each in found.seat_rows if each is not seat_row]
        )
    return json_response(room_of(found, caller))


@router.get("", dependencies=[SAME_RULES])
async def get_seat(game: PathId, seat: SeatNumber, caller: CallerId, server: Server) -> Response:
    """Return the seat's `view` at the turn's start, its `orders`, `committed` and `revision`.

    In the turn of an upgrade, `upgraded_from` names a release, and `dropped` has the lost orders.
    """
    own = {"game": game, "seat": seat, "caller": caller}
    async with server.halting_on_fault(game):
        if response := await run_in_threadpool(_answer_if_playable, server, own):
            return response
        found = await require_own_seat(server, _SEAT, own)
        return await run_in_threadpool(_seat_response, server, game, found)


def _answer_if_playable(server: Server, own: dict[str, Any]) -> Response | None:
    found = server.database.row(_SEAT, **own)
    return _seat_response(server, own["game"], found) if found else None


def _seat_response(server: Server, game: str, found: Any) -> Response:
    if not (players := [row.player for row in server.database.rows(_PLAYERS, game=game)]):
        raise RefusedError("not_found", "That game has just been deleted.")
    given = {
        "orders": found.orders,
        "committed": found.committed,
        "revision": found.revision,
        "dropped": found.dropped or [],
        "upgraded_from": found.notice.get("upgraded_from"),
        "rules_version": RULES_VERSION,
    }
    with as_game_fault("unreadable"):
        view = seat_view_encoding.as_json(found.view, players)
    whole = b'{"view":%b,%b' % (view, encode(given, check=False)[1:])
    return Response(whole, media_type="application/json")


@router.get("/turns/{turn}", dependencies=[SAME_RULES])
async def recall(
    game: GameId, seat: SeatNumber, turn: NonNegativeInt, caller: CallerId, server: Server
) -> Response:
    """Return the `moment` after a played turn, as this seat saw it."""
    server.count("work", caller)
    async with server.halting_on_fault(game), server.request_workers.ticket(caller) as ticket:
        job = await run_in_threadpool(_recall_job, server, game, seat, turn, caller)
        recalled = await server.request_workers.run_with(ticket, job, MAX_JOB_SECONDS)
    return Response(recalled, media_type="application/json")


def _recall_job(
    server: Server, game: str, seat: int, turn: int, caller: str
) -> Callable[[], bytes]:
    with server.database.reading() as db:
        found, _ = rooms.require_seat_in_started_game(db, game, seat, caller)
        if turn >= found.turn:
            raise RefusedError("not_found", f"Turn {turn} has not been played.")
        records = game_store.read_records(db, found, records_to_recall(turn))
        return partial(
            game_engine_jobs.recall_turn, game_store.read_checkpoint(db, game), seat, turn, records
        )


@contextmanager
def _changing(server: Server, game: str, caller: str) -> Iterator[GameRow]:
    server.count("orders", caller)
    with server.database.writing() as db:
        found = rooms.require_member(rooms.lock_game(db, game), caller)
        yield found
        rooms.apply_changes(found)
    server.game_changed()
