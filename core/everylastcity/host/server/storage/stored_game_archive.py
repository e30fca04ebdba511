"""Exports a game's rows as a ZIP file, exactly as they are stored and without loading the game."""

import json
from contextlib import suppress
from typing import IO
from zipfile import ZipFile

from sqlalchemy import select
from sqlalchemy.orm import Session

from everylastcity.formats.save.server_checkpoint_and_turns import whole_save
from everylastcity.host.server.processes.game_faults import GameFaultError, as_game_fault
from everylastcity.host.server.storage.tables import (
    CheckpointRow,
    GameRow,
    HistoryRow,
    SeatRow,
    ViewRow,
)


def write_whole_game(db: Session, game: GameRow, file: IO[bytes]) -> None:
    """Write everything, including what the fog hides. It has no account's name or id."""
    checkpoint = db.scalar(select(CheckpointRow.checkpoint).filter_by(game_id=game.id))
    own = select(HistoryRow.number, HistoryRow.data).filter_by(game_id=game.id)
    records = db.execute(own.order_by(HistoryRow.number)).all()
    with ZipFile(file, "w") as archive:
        _write_room_and_seats(db, game, game.seat_rows, archive, game.halt_cause)
        for number, data in records:
            archive.writestr(f"records/{number}.json.gz", data)
        if checkpoint is None:
            return
        archive.writestr("checkpoint.json.gz", checkpoint)
        # Damaged rows cannot be joined, and are in the archive as they are.
        with suppress(GameFaultError):
            with as_game_fault("unreadable"):
                save = whole_save(checkpoint, (data for _, data in records))
            archive.writestr("save.json.gz", save)


def write_one_seat(db: Session, game: GameRow, seat_row: SeatRow, file: IO[bytes]) -> None:
    """Write only what one seat may know: the public facts, its View and its orders."""
    with ZipFile(file, "w") as archive:
        _write_room_and_seats(db, game, [seat_row], archive, None)


def _write_room_and_seats(
    db: Session, game: GameRow, seat_rows: list[SeatRow], archive: ZipFile, cause: str | None
) -> None:
    facts = {
        "name": game.name,
        "phase": game.phase,
        "turn": game.turn,
        "rules_version": game.rules_version,
        "halted": game.halted,
        "cause": cause,
        "public": game.notice,
    }
    archive.writestr("game.json", json.dumps(facts, indent=1))
    for row in seat_rows:
        given = {"player": row.player, "orders": row.orders, "committed": row.committed}
        archive.writestr(f"seats/{row.number}/orders.json", json.dumps(given, indent=1))
        if view := db.get(ViewRow, (game.id, row.number)):
            archive.writestr(f"seats/{row.number}/view.txt.gz", view.view)
