"""Reads and writes a game's checkpoint, history records and Views."""

from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.orm import Session

from everylastcity.host.server.processes.game_engine_jobs import TurnStart
from everylastcity.host.server.processes.game_faults import GameFaultError
from everylastcity.host.server.storage.checkpoint import Checkpoint
from everylastcity.host.server.storage.tables import CheckpointRow, GameRow, HistoryRow, ViewRow
from everylastcity.protocol.versions import RULES_VERSION

_GAME = bindparam("game", type_=GameRow.id.type)
_REPLACE_CHECKPOINT = update(CheckpointRow).where(CheckpointRow.game_id == _GAME)
_REPLACE_VIEW = update(ViewRow).where(ViewRow.game_id == _GAME, ViewRow.seat == bindparam("of"))
_ADD_RECORD = insert(HistoryRow)
_CHECKPOINT = (
    select(GameRow.turn, CheckpointRow.checkpoint, HistoryRow.data)
    .outerjoin_from(GameRow, CheckpointRow)
    .outerjoin(
        HistoryRow, (HistoryRow.game_id == GameRow.id) & (HistoryRow.number == GameRow.turn - 1)
    )
    .where(GameRow.id == _GAME)
)


def write_turn_start(db: Session, game: GameRow, turn_start: TurnStart) -> None:
    """Replace the checkpoint and the Views, and add the new history records."""
    connection = db.connection()
    _write_checkpoint(connection, game.id, turn_start.checkpoint)
    _write_views(connection, game.id, turn_start.views)
    records = enumerate(turn_start.records, turn_start.turn - len(turn_start.records))
    if rows := [{"game_id": game.id, "number": n, "data": r} for n, r in records]:
        connection.execute(_ADD_RECORD, rows)
    game.rules_version = RULES_VERSION
    game.history_size += turn_start.history_size
    game.position_size = turn_start.size - turn_start.history_size


def delete_history(db: Session, game: GameRow) -> None:
    """Delete every history record of a game that is about to be started again."""
    db.connection().execute(delete(HistoryRow).filter_by(game_id=game.id))
    game.history_size = 0


def read_checkpoint(db: Session, game_id: str) -> Checkpoint:
    """Return the checkpoint and the last record, which are enough to play a turn.

    Raises `GameFaultError` if either is missing.
    """
    turn, stored, last = db.connection().execute(_CHECKPOINT, {"game": game_id}).one()
    if stored is None or last is None:
        missing = "its checkpoint" if stored is None else f"the record of turn {turn - 1}"
        raise GameFaultError("unreadable", f"{missing} is missing")
    return Checkpoint(stored, last)


def read_view(db: Session, game: GameRow, seat: int) -> bytes:
    """Return a seat's packed View. Raises `GameFaultError` if it is missing."""
    if (stored := db.get(ViewRow, (game.id, seat))) is None:
        raise GameFaultError("unreadable", f"the View of seat {seat} is missing")
    return stored.view


def read_records(db: Session, game: GameRow, numbers: range) -> tuple[bytes, ...]:
    """Return the history records with these numbers, in order, skipping any that do not exist."""
    wanted = (
        HistoryRow.game_id == game.id,
        HistoryRow.number.between(numbers.start, numbers.stop - 1),
    )
    return tuple(db.scalars(select(HistoryRow.data).where(*wanted).order_by(HistoryRow.number)))


def _write_checkpoint(connection: Connection, game_id: str, data: bytes) -> None:
    if not connection.execute(_REPLACE_CHECKPOINT, {"game": game_id, "checkpoint": data}).rowcount:
        connection.execute(insert(CheckpointRow), {"game_id": game_id, "checkpoint": data})


def _write_views(connection: Connection, game_id: str, views: tuple[bytes, ...]) -> None:
    changes = [{"game": game_id, "of": seat, "view": view} for seat, view in enumerate(views)]
    if connection.execute(_REPLACE_VIEW, changes).rowcount != len(views):
        rows = [{"game_id": game_id, "seat": seat, "view": view} for seat, view in enumerate(views)]
        connection.execute(delete(ViewRow).filter_by(game_id=game_id))
        connection.execute(insert(ViewRow), rows)
