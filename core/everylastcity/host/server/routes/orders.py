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
from everylastcity.host.server.routes.shared_parameters import (
    CallerId,
    NonNegativeInt,
    PathId,
    RequestBody,
    SeatNumber,
    Server,
)
from everylastcity.host.server.services import Services
from everylastcity.host.server.storage import game_store, seat_view_encoding
from everylastcity.host.server.storage.tables import GameRow, SeatRow, ViewRow
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.middleware import json_response
from everylastcity.host.server.web.response_bodies import OrdersReceipt
from everylastcity.protocol.orders import MAX_ORDERS
from everylastcity.protocol.versions import RULES_VERSION

router = APIRouter(prefix="/v1/games/{game}/seats/{seat}")

_OWN = (
    SeatRow.game_id == bindparam("game"),
    SeatRow.number == bindparam("seat"),
    SeatRow.holder_id == bindparam("caller"),
)
_PLAYABLE = GameRow.rules_version == RULES_VERSION, GameRow.halted.is_(None)
_SEAT_COLUMNS = SeatRow.out, SeatRow.away, SeatRow.committed, SeatRow.revision, SeatRow.receipt
_SEAT_STATE = (
    select(GameRow.phase, GameRow.turn, GameRow.closed, *_SEAT_COLUMNS)
    .join_from(GameRow, SeatRow)
    .where(*_OWN, GameRow.phase != "lobby")
)
_WITH_ITS_VIEW = (
    _SEAT_STATE.add_columns(ViewRow.view)
    .where(*_PLAYABLE)
    .join(ViewRow, (ViewRow.game_id == GameRow.id) & (ViewRow.seat == SeatRow.number))
)
_LOCK = select(GameRow.id).where(GameRow.id == bindparam("game")).with_for_update()
_WRITE = update(SeatRow).where(*_OWN)
_TAKING_ORDERS = _LOCK.where(
    GameRow.phase == "playing", GameRow.turn == bindparam("at"), ~GameRow.closed
)
#: Writes orders without notifying anybody. It matches no row if the seat or game has changed.
_WRITE_QUIETLY = _WRITE.where(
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
            await server.upgrader.wait_for(GameRow.id == game)
            seat_state = await run_in_threadpool(_read_seat_state, server, own)
            job = _validation_job(seat_state, turn, body, rules)
            validated = await server.validation_workers.run(caller, job, MAX_VALIDATION_SECONDS)
            await run_in_threadpool(_store, server, own, seat_state, turn, body, validated)
    return json_response(OrdersReceipt(turn, body.revision))


def _take_quickly(
    server: Services, own: dict[str, Any], turn: int, body: OrdersBody, rules: int
) -> bool:
    """Validate and store small orders without a worker. Return False if that cannot be done."""
    seat_state = server.database.row(_WITH_ITS_VIEW, **own)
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
    view = None if _stale_reason(seat_state, turn, body) else seat_state.view
    given = body.orders, turn, body.revision, body.committed, view
    if rules < RULES_VERSION:
        return partial(order_validation.validate_earlier_orders, rules, *given)
    return partial(order_validation.validate_orders, *given)


def _read_seat_state(server: Services, own: dict[str, Any]) -> Any:
    if (seat_state := server.database.row(_WITH_ITS_VIEW, **own)) is None:
        with server.database.reading() as db:
            game, _ = rooms.require_seat_in_started_game(
                db, own["game"], own["seat"], own["caller"]
            )
            game_store.read_view(db, game, own["seat"])
        # The game may have just become playable.
        seat_state = server.database.row(_WITH_ITS_VIEW, **own)
    return seat_state


def _store(
    server: Services,
    own: dict[str, Any],
    seat_state: Any,
    turn: int,
    body: OrdersBody,
    validated: order_validation.ValidatedOrders,
) -> None:
    if not _is_new(seat_state, turn, body, validated.receipt):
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
        connection = db.connection()
        connection.execute(_LOCK, own)
        seat_state = connection.execute(_SEAT_STATE, own).first()
        if not _is_new(seat_state, turn, body, validated.receipt):
            return
        connection.execute(_WRITE, {**own, **given, "committed": committed, "away": False})
        if public := _is_public(seat_state, committed):
            rooms.apply_changes(db.get_one(GameRow, own["game"]))
    if public:
        server.game_changed()


def _is_public(seat_state: Any, committed: bool) -> bool:
    """Return whether rivals must be told: the seat's commit changed, or its player is back."""
    return bool(seat_state.away or seat_state.committed != committed)


def _is_new(seat_state: Any, turn: int, body: OrdersBody, receipt: str) -> bool:
    """Return False for a repeated request. Raises `RefusedError` for stale orders."""
    if seat_state is not None and receipt == seat_state.receipt:
        return False
    if cause := _stale_reason(seat_state, turn, body):
        raise RefusedError("stale", cause)
    return True


def _stale_reason(seat_state: Any, turn: int, body: OrdersBody) -> str | None:
    """Return why these orders are not the seat's next revision, or None if they are."""
    if seat_state is None:
        return "That seat has just changed hands."
    if (
        seat_state.phase != "playing"
        or seat_state.out
        or seat_state.turn != turn
        or seat_state.closed
    ):
        return f"Turn {turn} is not taking orders."
    if body.revision != seat_state.revision + 1:
        return f"The seat's orders are at revision {seat_state.revision}."
    return None
