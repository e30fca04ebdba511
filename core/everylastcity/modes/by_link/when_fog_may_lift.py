"""The rule that keeps a game by link from showing more than its player's own View.

A device cannot tell that it holds the only copy of its game. So nothing that its player can do
alone, such as voting a rival out, lifts the fog. Even a concession is played only with a key that
a rival gave out for it.
"""

from typing import Literal, TypeAlias

from everylastcity.protocol.game_setup import Seat
from everylastcity.session.session import Session

#: Why a rival may still be playing: the game is `live`, or this player alone voted for a
#: `handover` of their seat to the computer.
FogReason: TypeAlias = Literal["live", "handover"]


def fog_reason(session: Session) -> FogReason | None:
    """Return why only the player's own View may be shown, or None if there is no such limit."""
    by_link = session.company.post
    if by_link is None:
        return None
    playing = [seat for seat in session.human_seats() if not session.game.state.seats[seat].out]
    if all(
        seat in by_link.waived_fog for seat in (by_link.seat, *playing, *by_link.relieved_alone)
    ):
        return None
    if by_link.relieved_alone:
        return "handover"
    return "live" if len(playing) > 1 and not session.outcome else None


def only_visible_seat(session: Session) -> Seat | None:
    """Return the one seat whose View may be shown, or None if the game has no such limit."""
    by_link = session.company.post
    return by_link.seat if by_link and fog_reason(session) else None
