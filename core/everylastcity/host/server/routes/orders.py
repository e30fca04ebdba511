"""Giving orders. It is the commonest request, so it loads a whole game only if others are told."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field
from sqlalchemy import bindparam, select, update

from everylastcity.host.server import rooms, sights
from everylastcity.host.server.forms import Acknowledgement
from everylastcity.host.server.gate import reply
from everylastcity.host.server.models import Chair, Game, Sight
from everylastcity.host.server.refusals import RefusedError
from everylastcity.host.server.routes.calling import Body, Caller, Count, Key, SeatNumber, Server
from everylastcity.kernel.canonical import digest
from everylastcity.kernel.schema import SchemaError, reader, to_plain
from everylastcity.protocol.orders import MOST_ORDERS
from everylastcity.session.history import Orders
from everylastcity.session.outpost import Pad

router = APIRouter(prefix="/v1/games/{game}/seats/{seat}")

_OWN = (
    Chair.game_id == bindparam("game"),
    Chair.number == bindparam("seat"),
    Chair.holder_id == bindparam("caller"),
)
_OF_THE_CHAIR = Chair.out, Chair.away, Chair.committed, Chair.revision, Chair.receipt
_STANDING = (
    select(Game.phase, Game.turn, Game.closed, *_OF_THE_CHAIR)
    .join_from(Game, Chair)
    .where(*_OWN, Game.phase != "lobby")
)
_WITH_ITS_VIEW = _STANDING.add_columns(Sight.view).join(
    Sight, (Sight.game_id == Game.id) & (Sight.seat == Chair.number)
)
_LOCK = select(Game.id).where(Game.id == bindparam("game")).with_for_update()
_WRITE = update(Chair).where(*_OWN)
_TAKING_ORDERS = _LOCK.where(Game.phase == "playing", Game.turn == bindparam("at"), ~Game.closed)
#: Writes orders that are news to nobody else, unless the seat or its game has changed meanwhile.
_WRITE_QUIETLY = _WRITE.where(
    _TAKING_ORDERS.exists(),
    Chair.revision == bindparam("after"),
    Chair.committed == bindparam("having_committed"),
    ~Chair.away,
    ~Chair.out,
)


class Sheet(Body):
    """All of a seat's orders for a turn. Its `revision` is one more than the server's."""

    revision: Count
    orders: Annotated[list[dict[str, Any]], Field(max_length=MOST_ORDERS)]
    committed: bool


@router.put("/turns/{turn}", response_model=Acknowledgement)
def give_orders(
    game: Key, seat: SeatNumber, turn: Count, sheet: Sheet, caller: Caller, server: Server
) -> Response:
    """Replace the seat's orders. A repeat is acknowledged again, and changes nothing."""
    server.count("orders", caller)
    try:
        orders = reader(Orders)(sheet.orders)
    except SchemaError as error:
        raise RefusedError("invalid", f"orders.{error}.") from None
    plain = [to_plain(order) for order in orders]
    receipt = digest([turn, sheet.revision, plain, sheet.committed], check=False)
    acknowledged = reply(Acknowledgement(turn, sheet.revision))
    own = {"game": game, "seat": seat, "caller": caller}

    if (standing := server.database.row(_WITH_ITS_VIEW, **own)) is None:
        with server.database.reading() as db:
            rooms.begun(db, game, seat, caller)
    if not _is_news(standing, turn, sheet, receipt):
        return acknowledged
    _vet(orders, standing.view)

    given = {"orders": plain, "revision": sheet.revision, "receipt": receipt}
    expected = {"at": turn, "after": standing.revision, "having_committed": sheet.committed}
    if not _is_public(standing, sheet) and server.database.change(
        _WRITE_QUIETLY, **own, **given, **expected
    ):
        return acknowledged

    with server.database.writing() as db:
        connection = db.connection()
        connection.execute(_LOCK, own)
        standing = connection.execute(_STANDING, own).first()
        if not _is_news(standing, turn, sheet, receipt):
            return acknowledged
        connection.execute(_WRITE, {**own, **given, "committed": sheet.committed, "away": False})
        if public := _is_public(standing, sheet):
            rooms.settle(db.get_one(Game, game))
    if public:
        server.stir()
    return acknowledged


def _vet(orders: Orders, view: bytes) -> None:
    pad = Pad(sights.for_vetting(view))
    for number, order in enumerate(orders):
        if refusal := pad.write([order]):
            cause = json.dumps(to_plain(refusal))
            raise RefusedError("invalid", f"orders.{number} is refused: {cause}.")


def _is_public(standing: Any, sheet: Sheet) -> bool:
    """Rivals are told when a seat commits or comes back, and not whenever it gives an order."""
    return bool(standing.away or standing.committed != sheet.committed)


def _is_news(standing: Any, turn: int, sheet: Sheet, receipt: str) -> bool:
    """False for a repeat. Raises `RefusedError` for orders that are too late."""
    if standing is None:
        raise RefusedError("stale", "That seat has just changed hands.")
    if receipt == standing.receipt:
        return False
    if standing.phase != "playing" or standing.out or standing.turn != turn or standing.closed:
        raise RefusedError("stale", f"Turn {turn} is not taking orders.")
    if sheet.revision != standing.revision + 1:
        raise RefusedError("stale", f"The seat's orders are at revision {standing.revision}.")
    return True
