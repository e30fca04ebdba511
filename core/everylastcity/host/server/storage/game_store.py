"""Reads and writes a game's checkpoint, history records and Views."""

from sqlalchemy import insert, select
from sqlalchemy.orm import Session

from everylastcity.host.server.processes.game_engine_jobs import Checkpoint, TurnStart
from everylastcity.host.server.processes.game_faults import GameFaultError
from everylastcity.host.server.storage.tables import CheckpointRow, GameRow, HistoryRow, ViewRow
from everylastcity.protocol.versions import RULES_VERSION


def write_turn_start(db: Session, game: GameRow, turn_start: TurnStart) -> None:
    """Replace the checkpoint and the Views, and add the new history records."""
    db.merge(CheckpointRow(game_id=game.id, checkpoint=turn_start.checkpoint))
    for seat, view in enumerate(turn_start.views):
        db.merge(ViewRow(game_id=game.id, seat=seat, view=view))
    records = enumerate(turn_start.records, turn_start.turn - len(turn_start.records))
    if rows := [{"game_id": game.id, "number": n, "data": r} for n, r in records]:
        db.execute(insert(HistoryRow), rows)
    game.rules_version = RULES_VERSION
    game.history_size += turn_start.history_size
    game.position_size = turn_start.size - turn_start.history_size


def read_checkpoint(db: Session, game: GameRow) -> Checkpoint:
    """Return the checkpoint and the last record, which are enough to play a turn.

    Raises `GameFaultError` if either is missing.
    """
    stored, last = db.get(CheckpointRow, game.id), db.get(HistoryRow, (game.id, game.turn - 1))
    if stored is None or last is None:
        missing = f"the record of turn {game.turn - 1}" if stored else "its checkpoint"
        raise GameFaultError("unreadable", f"{missing} is missing")
    return Checkpoint(stored.checkpoint, last.data)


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
