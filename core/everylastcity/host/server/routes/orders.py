"""The route that stores a seat's orders.

It is the most common request, so it loads the game's rows only when other players must be notified.
"""

from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field
from sqlalchemy import bindparam, select, update

from everylastcity.host.server.games import order_validation, rooms
from everylastcity.host.server.limits import (
    MAX_VALIDATION_SECONDS,
    QUICK_VALIDATION_SECONDS,
    SMALL_ORDERS,
    SMALL_VIEW,
)
from everylastcity.host.server.processes.worker_process import OvertimeError
from everylastcity.host.server.routes.caller_rules_version import CallersRules
from everylastcity.host.server.routes.own_seat_query import (
    OWN_SEAT,
    own_seat_query,
    require_own_seat,
)
from everylastcity.host.server.routes.shared_parameters import (
    CallerId,
    NonNegativeInt,
    PathId,
    RequestBody,
    SeatNumber,
    Server,
)
from everylastcity.host.server.services import Services
from everylastcity.host.server.storage import seat_view_encoding
from everylastcity.host.server.storage.tables import GameRow, SeatRow
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.middleware import json_response
from everylastcity.host.server.web.response_bodies import OrdersReceipt
from everylastcity.protocol.orders import MAX_ORDERS
from everylastcity.protocol.versions import RULES_VERSION

router = APIRouter(prefix="/v1/games/{game}/seats/{seat}")

_SEAT_STATE = own_seat_query(
    *(GameRow.phase, GameRow.turn, GameRow.closed),
    *(SeatRow.out, SeatRow.away, SeatRow.committed, SeatRow.revision, SeatRow.receipt),
)
_TAKING_ORDERS = (
    select(GameRow.id)
    .where(GameRow.id == bindparam("game"), GameRow.turn == bindparam("at"))
    .where(GameRow.phase == "playing", ~GameRow.closed)
    .with_for_update()
)
#: Writes orders without notifying anybody. It matches no row if the seat or game has changed.
_WRITE_QUIETLY = update(SeatRow).where(
    *OWN_SEAT,
    _TAKING_ORDERS.exists(),
    SeatRow.revision == bindparam("after"),
    SeatRow.committed == bindparam("having_committed"),
    ~SeatRow.away,
    ~SeatRow.out,
)


class OrdersBody(RequestBody):
    """All of a seat's orders for a turn. Its `revision` is one more than the server's."""

    revision: NonNegativeInt
    orders: Annotated[list[dict[str, Any]], Field(max_length=MAX_ORDERS)]
    committed: bool


@router.put("/turns/{turn}", response_model=OrdersReceipt)
async def give_orders(
    game: PathId,
    seat: SeatNumber,
    turn: NonNegativeInt,
    body: OrdersBody,
    request: Request,
    caller: CallerId,
    rules: CallersRules,
    server: Server,
) -> Response:
    """Replace the seat's orders. A repeat is acknowledged again, and changes nothing."""
    server.count("orders", caller)
    own = {"game": game, "seat": seat, "caller": caller}
    is_small = len(await request.body()) <= SMALL_ORDERS
    async with server.halting_on_fault(game):
        if not (
            is_small and await run_in_threadpool(_take_quickly, server, own, turn, body, rules)
        ):
            seat_state = await require_own_seat(server, _SEAT_STATE, own)
            job = _validation_job(seat_state, turn, body, rules)
            validated = await server.validation_workers.run(caller, job, MAX_VALIDATION_SECONDS)
            await run_in_threadpool(_store, server, own, seat_state, turn, body, validated)
    return json_response(OrdersReceipt(turn, body.revision))


def _take_quickly(
    server: Services, own: dict[str, Any], turn: int, body: OrdersBody, rules: int
) -> bool:
    """Validate and store small orders without a worker. Return False if that cannot be done."""
    seat_state = server.database.row(_SEAT_STATE, **own)
    if seat_state is None or seat_view_encoding.unpacked_size(seat_state.view) > SMALL_VIEW:
        return False
    try:
        validated = _validation_job(seat_state, turn, body, rules)(QUICK_VALIDATION_SECONDS)
    except OvertimeError:
        return False
    _store(server, own, seat_state, turn, body, validated)
    return True


def _validation_job(
    seat_state: Any, turn: int, body: OrdersBody, rules: int
) -> partial[order_validation.ValidatedOrders]:
    # Orders with the wrong revision are a repeat or stale, so only their syntax is checked.
    view = None if _stale_reason(seat_state, seat_state, turn, body) else seat_state.view
    given = body.orders, turn, body.revision, body.committed, view
    if rules < RULES_VERSION:
        return partial(order_validation.validate_earlier_orders, rules, *given)
    return partial(order_validation.validate_orders, *given)


def _store(
    server: Services,
    own: dict[str, Any],
    seat_state: Any,
    turn: int,
    body: OrdersBody,
    validated: order_validation.ValidatedOrders,
) -> None:
    if not _is_new(seat_state, seat_state, turn, body, validated.receipt):
        return
    if not validated.is_quota_free:
        server.quota.check(own["caller"], validated.size)
    given = {
        "orders": validated.orders,
        "revision": body.revision,
        "receipt": validated.receipt,
        "orders_size": validated.size,
    }
    if validated.dropped:
        given["dropped"] = validated.dropped
    committed = validated.committed
    expected = {"at": turn, "after": seat_state.revision, "having_committed": committed}
    if not _is_public(seat_state, committed) and server.database.change(
        _WRITE_QUIETLY, **own, **given, **expected
    ):
        return

    with server.database.writing() as db:
        game = rooms.lock_game(db, own["game"])
        seat_row = rooms.seat_of(game, own["caller"]) if game else None
        if game is None or seat_row is None or seat_row.number != own["seat"]:
            raise RefusedError("stale", "That seat has just changed hands.")
        if not _is_new(game, seat_row, turn, body, validated.receipt):
            return
        public = _is_public(seat_row, committed)
        for name, value in (given | {"committed": committed, "away": False}).items():
            setattr(seat_row, name, value)
        if public:
            rooms.apply_changes(game)
    if public:
        server.game_changed()


def _is_public(seat_state: Any, committed: bool) -> bool:
    """Return whether rivals must be told: the seat's commit changed, or its player is back."""
    return bool(seat_state.away or seat_state.committed != committed)


def _is_new(game: Any, seat: Any, turn: int, body: OrdersBody, receipt: str) -> bool:
    """Return False for a repeated request. Raises `RefusedError` for stale orders."""
    if receipt == seat.receipt:
        return False
    if cause := _stale_reason(game, seat, turn, body):
        raise RefusedError("stale", cause)
    return True


def _stale_reason(game: Any, seat: Any, turn: int, body: OrdersBody) -> str | None:
    """Return why these orders are not the seat's next revision, or None if they are.

    `game` and `seat` are their rows, or the one row of `_SEAT_STATE`.
    """
    if game.phase != "playing" or seat.out or game.turn != turn or game.closed:
        return f"Turn {turn} is not taking orders."
    if body.revision != seat.revision + 1:
        return f"The seat's orders are at revision {seat.revision}."
    return None
