"""Lets each guest of a new game with nations choose one, until they commit their first orders.

A guest's choice goes with those sealed orders. Every device starts the game again with all the
choices just before it plays the first turn. Nobody's first orders depend on a rival's nation.
"""

from contextlib import suppress

from everylastcity.content.nation_schema import PLAIN
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.session.change_nation import with_changed_nations
from everylastcity.session.saved_by_link_state import ByLinkState
from everylastcity.session.session import Session


def basis_of(session: Session, by_link: ByLinkState) -> bytes:
    """Return the hash on which all devices must agree as a turn begins."""
    return (by_link.opening if session.turn == 1 else b"") or bytes.fromhex(session.hash)


def _is_guest_in_first_turn(session: Session, by_link: ByLinkState) -> bool:
    return bool(by_link.opening) and session.turn == 1 and not by_link.invited


def may_choose_nation(session: Session, by_link: ByLinkState) -> bool:
    """Return whether this device's seat may still change its nation."""
    return _is_guest_in_first_turn(session, by_link) and by_link.seat in session.game.awaited()


def nation_to_send(session: Session, by_link: ByLinkState) -> str:
    """Return the nation that goes with this seat's sealed orders, or "" if none does."""
    if not _is_guest_in_first_turn(session, by_link):
        return ""
    return session.game.setup.seats[by_link.seat].nation or PLAIN


def with_guests_nations(session: Session, by_link: ByLinkState) -> Session:
    """Return the game in which to play the present turn, once every seat's orders are here.

    A choice with which the game could not be played is left out, alike on every device.
    """
    for seat in session.active_humans() if by_link.opening and session.turn == 1 else ():
        if (sealed := by_link.sealed_by(seat)) and sealed.nation:
            nation = None if sealed.nation == PLAIN else sealed.nation
            # After going back, a device that changes nothing must start again as the others do.
            if nation != session.game.setup.seats[seat].nation or by_link.attempt:
                with suppress(SetupError):
                    session = with_changed_nations(session, {seat: nation})
    return session
