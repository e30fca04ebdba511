"""Puts back each seat's saved orders and AI memory, leaving out what no longer fits the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import SchemaError, to_plain
from everylastcity.programs.requests_and_replies import check_saved_memory
from everylastcity.protocol.game_setup import Player, Seat
from everylastcity.protocol.orders import Commit
from everylastcity.session.saved_mode_and_challenge import Company
from everylastcity.session.session import Session
from everylastcity.staff.ai_memory_between_turns import read_memory


@dataclass(frozen=True, slots=True)
class SavedSeat:
    """A seat's orders for the current turn, and its AI's memory. A save lists these as `desks`."""

    orders: tuple[Any, ...]
    committed: bool
    memory: Any


def saved_seats(session: Session) -> tuple[SavedSeat, ...]:
    """Return the part of a session's save that changes with each order."""
    return tuple(
        SavedSeat(tuple(map(to_plain, draft.orders)), draft.committed, memory)
        for draft, memory in zip(session.game.pending_orders, session.memories, strict=True)
    )


def restore_seats(session: Session, company: Company, seats: Sequence[SavedSeat]) -> None:
    """Restore a game's company, and its seats' orders and memories if any. Raises `SchemaError`."""
    game = session.game
    company.check([seat.player for seat in game.setup.seats], session.turn)
    company.dropped = tuple(each for each in company.dropped if each.turn == session.turn)
    session.company = company
    if not seats:
        return
    if len(seats) != len(game.pending_orders):
        raise SchemaError("it does not have one desk for each seat")
    if game.awaited() and all(seats[seat].committed for seat in game.awaited()):
        raise SchemaError("every seat has committed, but the turn is not resolved")
    for seat, saved in enumerate(seats):
        session.memories[seat] = _readable_memory(session.player(seat), saved.memory)
        if _restore_orders(session, seat, saved.orders) and saved.committed:
            session.apply(seat, Commit(session.turn))


def _restore_orders(session: Session, seat: Seat, orders: Sequence[Plain]) -> bool:
    """Give a seat's saved orders, and return whether any commit of them still stands."""
    if not (dropped := session.stage_legal(seat, orders)):
        return True
    if session.player(seat) != "human":
        session.game.clear_pending_orders(seat)
        return False
    session.company.dropped += tuple(dropped)
    # A commit by link may have been sent, so it cannot be taken back.
    return session.company.post is not None


def _readable_memory(player: Player, memory: Plain) -> Plain:
    try:
        (check_saved_memory if player == "program" else read_memory)(memory)
    except SchemaError:
        return None
    return memory
