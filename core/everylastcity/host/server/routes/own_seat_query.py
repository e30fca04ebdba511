"""Reads the caller's seat and its View in one statement, for the two most common requests."""

from typing import Any

from fastapi.concurrency import run_in_threadpool
from sqlalchemy import Executable, Select, bindparam, select

from everylastcity.host.server.games import rooms
from everylastcity.host.server.services import Services
from everylastcity.host.server.storage import game_store
from everylastcity.host.server.storage.tables import GameRow, SeatRow, ViewRow
from everylastcity.protocol.versions import RULES_VERSION

#: Matches a seat if the caller holds it. The parameters are `game`, `seat` and `caller`.
OWN_SEAT = (
    SeatRow.game_id == bindparam("game"),
    SeatRow.number == bindparam("seat"),
    SeatRow.holder_id == bindparam("caller"),
)


def own_seat_query(*columns: Any) -> Select[Any]:
    """Return a query for the `view` and some columns of the game and the seat.

    It finds no row unless the game has begun and is playable.
    """
    return (
        select(ViewRow.view, *columns)
        .join_from(GameRow, SeatRow)
        .join(ViewRow, (ViewRow.game_id == GameRow.id) & (ViewRow.seat == SeatRow.number))
        .where(*OWN_SEAT, GameRow.phase != "lobby")
        .where(GameRow.rules_version == RULES_VERSION, GameRow.halted.is_(None))
    )


async def require_own_seat(server: Services, query: Executable, own: dict[str, Any]) -> Any:
    """Return the row of an `own_seat_query` after any upgrade, or refuse with the reason."""
    await server.upgrader.wait_for(GameRow.id == own["game"])
    return await run_in_threadpool(_row_or_refusal, server, query, own)


def _row_or_refusal(server: Services, query: Executable, own: dict[str, Any]) -> Any:
    if found := server.database.row(query, **own):
        return found
    with server.database.reading() as db:
        game, _ = rooms.require_seat_in_started_game(db, own["game"], own["seat"], own["caller"])
        game_store.read_view(db, game, own["seat"])
        # The game has just become playable.
        return db.execute(query, own).one()
