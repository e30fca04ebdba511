"""Hands an absent player's seat to the computer, once all the other humans have voted for it."""

from everylastcity.session.saved_by_link_state import ByLinkState
from everylastcity.session.saved_mode_and_challenge import REPLACEMENT_AI
from everylastcity.session.session import Session


def count_votes(session: Session, by_link: ByLinkState) -> None:
    """Hand over the seats that this device voted on, if everybody else who plays on did too.

    A player who is out has no vote, and follows the votes of those who are still in.
    """
    own, playing = by_link.seat, session.active_humans()
    for proposer in [own] if own in playing else playing:
        absent = [seat for seat in by_link.votes_of(proposer) if seat in playing]
        voters = [seat for seat in playing if seat not in absent]
        is_agreed = all(seat in by_link.votes_of(voter) for voter in voters for seat in absent)
        if absent and proposer in voters and is_agreed:
            for seat in absent:
                session.set_player(seat, REPLACEMENT_AI)
                by_link.relieved[seat] = session.turn
                by_link.this_turn.pop(seat, None)
            if voters == [own]:
                by_link.relieved_alone = tuple(absent)
            return
