"""What the page is told of who plays, who is awaited, and what there is to send."""

from dataclasses import dataclass
from typing import Literal

from everylastcity.protocol.setup import Seat
from everylastcity.session.company import Dispute, Gauntlet, KeyPair, Result
from everylastcity.session.links.challenge import result_of
from everylastcity.session.post.bundle import to_sign
from everylastcity.session.post.office import Office
from everylastcity.session.session import Session


@dataclass(frozen=True, slots=True)
class Outgoing:
    """A bundle for the page to sign and send: a turn's orders, or a motion about the `absent`."""

    turn: int
    absent: tuple[Seat, ...]
    to_sign: bytes
    sent: bool


@dataclass(frozen=True, slots=True)
class Mailbag:
    """A game by correspondence. After a `dispute`, it would go back to the `agreed` turn."""

    game: bytes
    pair: KeyPair | None
    #: Those whom this device invited, and has yet to hear from.
    unjoined: tuple[Seat, ...]
    outgoing: tuple[Outgoing, ...]
    motions: dict[Seat, tuple[Seat, ...]]
    dispute: Dispute | None
    agreed: int
    attempt: int


@dataclass(frozen=True, slots=True)
class Seating:
    """`awaited` are the people who have yet to commit. If `open`, there is nothing left to hide."""

    mode: Literal["solo", "hot_seat", "post", "server"]
    awaited: tuple[Seat, ...]
    open: bool
    mail: Mailbag | None
    gauntlet: Gauntlet | None
    result: Result | None
    #: How the `result` compares with the one to beat, once there are both.
    compared: Literal["better", "level", "worse"] | None


def seating_of(session: Session, seat: Seat, *, is_open: bool) -> Seating:
    """The Seating, as the person in a seat is told it."""
    company, people = session.company, session.people()
    result = result_of(session, seat)
    to_beat = company.gauntlet.to_beat if company.gauntlet else None
    # Someone who has just left the game still needs its last turn, to see that they have.
    owed = company.post and company.post.letters and len(people) > 1
    by_post = company.post and (owed or session.correspondents(seat))
    return Seating(
        "post" if by_post else "hot_seat" if len(people) > 1 and not company.post else "solo",
        tuple(each for each in session.game.awaited() if each in people),
        is_open,
        _mailbag(Office(session)) if by_post else None,
        company.gauntlet,
        result,
        _compared(result, to_beat) if result and to_beat else None,
    )


def _compared(own: Result, other: Result) -> Literal["better", "level", "worse"]:
    if own.rank() == other.rank():
        return "level"
    return "better" if own.rank() > other.rank() else "worse"


def _mailbag(office: Office) -> Mailbag:
    post, session = office.post, office.session
    others = session.correspondents(post.seat)
    letters = post.letters
    return Mailbag(
        post.game,
        post.pair,
        tuple(seat for seat in post.invited if seat in others and seat not in post.keys),
        tuple(Outgoing(each.turn, each.absent, to_sign(each.body), each.sent) for each in letters),
        dict(post.motions),
        post.dispute,
        office.agreed_turn(),
        post.attempt,
    )
