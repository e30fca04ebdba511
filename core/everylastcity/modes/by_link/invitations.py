"""Switches a game to play by link, and makes the state that each guest's device starts with."""

from everylastcity.modes.by_link.turn_exchange import TurnExchange
from everylastcity.protocol.game_setup import Seat
from everylastcity.session.change_nation import is_at_start
from everylastcity.session.saved_by_link_state import ByLinkState, KeyPair
from everylastcity.session.saved_mode_and_challenge import REPLACEMENT_AI, Company
from everylastcity.session.session import Session


def start_by_link(session: Session, seat: Seat, game: bytes, pair: KeyPair) -> None:
    """Switch a game to play by link, and restart the other seats' orders for this turn.

    A Rank takes over from any program, since the other devices would not have that program.
    """
    others = [other for other, _ in enumerate(session.memories) if other != seat]
    for other in others:
        # Each device plans the AI seats itself, so all must start from the same AI memory.
        session.clear_seat(other)
        if session.player(other) == "program":
            session.set_player(other, REPLACEMENT_AI)
    if session.game.pending_orders[seat].committed:
        session.clear_seat(seat)
    guests = tuple(session.other_active_humans(seat))
    session.company.post = ByLinkState(game, seat, session.turn, {seat: pair.public}, pair, guests)
    if any(session.game.setup.nations) and is_at_start(session):
        session.company.post.opening = bytes.fromhex(session.hash)


def invitation_company(session: Session, guest: Seat) -> Company:
    """Return the Company for a guest's device. Raises `PermissionError` for a taken seat."""
    exchange = TurnExchange(session)
    by_link = exchange.state
    if guest not in exchange.unjoined():
        raise PermissionError(f"seat {guest} is not waiting for an invitation from this device")
    theirs = ByLinkState(
        by_link.game, guest, by_link.began, dict(by_link.keys), attempt=by_link.attempt
    )
    theirs.opening = by_link.opening
    return Company(dict(session.company.stand_ins), session.company.assisted, theirs)
