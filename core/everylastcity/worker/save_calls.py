"""The worker calls that open a save, and that keep the page's autosave up to date."""

from base64 import b64decode
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Any

from everylastcity.formats.save.restore_seats import SavedSeat, saved_seats
from everylastcity.formats.save.save_file import SaveError, head_of, load
from everylastcity.kernel.dataclass_serialization import Bounds, to_plain, to_terse
from everylastcity.session.turn_history import TurnRecord
from everylastcity.worker.common_message_types import EmptyMessage, OpenedGame
from everylastcity.worker.worker_state import CallGroup


@dataclass(frozen=True, slots=True)
class SavePiece:
    """Some of a save's bytes. A piece at `offset` 0 starts a new save."""

    base64: str
    offset: Annotated[int, Bounds(0, 2**53)] = 0


@dataclass(frozen=True, slots=True)
class LastSavePiece(SavePiece):
    """The end of a save. A `trusted` save is from the browser's own storage, and has no limits."""

    trusted: bool = False


@dataclass(frozen=True, slots=True)
class AutosavePosition:
    """How many records the page's autosave holds, and the hashes of its last record and upgrade."""

    records: Annotated[int, Bounds(0, 10**6)]
    hash: str | None = None
    upgrade: str | None = None


@dataclass(frozen=True, slots=True)
class SaveParts:
    """The parts of the save that the page lacks. If `head` is set, `history` is complete."""

    head: dict[str, Any] | None
    history: tuple[TurnRecord, ...]
    state: dict[str, Any] | None
    desks: tuple[SavedSeat, ...]
    company: dict[str, Any]


class SaveCalls(CallGroup):
    """A save comes in pieces and goes out in parts, so that no message has to hold it all."""

    def add_save_piece(self, piece: SavePiece) -> EmptyMessage:
        """Receive part of a save that is too long for one message. `open` takes the last part."""
        if piece.offset == 0:
            self._worker.incoming_save = BytesIO()
        if piece.offset != self._worker.incoming_save.tell():
            raise ValueError("the pieces of a save are out of order")
        self._worker.incoming_save.write(b64decode(piece.base64))
        return EmptyMessage()

    async def open(self, piece: LastSavePiece) -> OpenedGame:
        """Open a save. If it is damaged, the game that is open stays open."""
        self.add_save_piece(piece)
        file, self._worker.incoming_save = self._worker.incoming_save, BytesIO()
        try:
            session = load(file, trusted=piece.trusted)
        except SaveError as error:
            return OpenedGame(None, str(error))
        return await self._worker.open_session(session)

    def save_parts(self, saved: AutosavePosition) -> SaveParts:
        """Return what the page must add to its autosave."""
        session = self._worker.whole_game.session
        held = session.history[saved.records - 1 : saved.records] if saved.records else []
        upgrade = session.upgrades[-1].hash if session.upgrades else None
        # After a rollback or an upgrade, what the page holds is no longer this game's.
        is_current = [record.hash for record in held] == [saved.hash] and upgrade == saved.upgrade
        records = saved.records if is_current else 0
        history = tuple(session.history[records:])
        return SaveParts(
            None if records else to_plain(head_of(session)),
            history,
            session.snapshot if history else None,
            saved_seats(session),
            to_terse(session.company),
        )
