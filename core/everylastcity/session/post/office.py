"""One device's side of a game by correspondence: what it sends, and what it makes of the mail."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from everylastcity.kernel.p256 import is_signed
from everylastcity.protocol.orders import Commit
from everylastcity.protocol.refusals import NotNow, Refusal
from everylastcity.protocol.setup import Seat
from everylastcity.session.company import CARETAKER, Company, KeyPair, Letter, Post
from everylastcity.session.links.envelope import Flaw, LinkError, unwrap
from everylastcity.session.post.bundle import (
    Bundle,
    Contents,
    bundle_of,
    dispute_over,
    read_bundle,
    to_sign,
)
from everylastcity.session.replay import Replay
from everylastcity.session.session import IllegalOrderError, Session

#: Only the first three change anything.
Verdict: TypeAlias = Literal[
    "taken",
    "motion",
    "disputed",
    "not_a_turn",
    "other_game",
    "forged",
    "tampered",
    "own",
    "repeated",
    "conflicting",
    "early",
    "stale",
    "not_playing",
    "illegal",
    "about_you",
    "gone_back",
    "stopped",
    Flaw,
]


@dataclass(frozen=True, slots=True)
class Receipt:
    """What became of a bundle, and whose and which turn's it says it is."""

    verdict: Verdict
    seat: Seat | None = None
    turn: int = 0
    cause: str = ""


def go_postal(session: Session, seat: Seat, game: bytes, pair: KeyPair) -> None:
    """Have every other person play by link, from the start of this turn's orders.

    A Rank takes over from any program, which the other devices would not have.
    """
    others = [other for other, _ in enumerate(session.memories) if other != seat]
    for other in others:
        # Each device plans for the computer's seats, so all must begin from the same memory.
        session.clear(other)
        if session.player(other) == "program":
            session.reseat(other, CARETAKER)
    if session.game.desks[seat].committed:
        session.clear(seat)
    guests = tuple(session.correspondents(seat))
    session.company.post = Post(game, seat, session.turn, {seat: pair.public}, pair, guests)


def invitation(session: Session, guest: Seat) -> Company:
    """The company that a guest's device begins with."""
    post = Office(session).post
    theirs = Post(post.game, guest, post.began, dict(post.keys), attempt=post.attempt)
    return Company(dict(session.company.stand_ins), assisted=True, post=theirs)


class Office:
    """The post of a session that has one. Going back replaces the `session`."""

    def __init__(self, session: Session) -> None:
        if session.company.post is None:
            raise RuntimeError("this game is not played by correspondence")
        self.session = session
        self.post = session.company.post

    def commit(self, order: Commit) -> Refusal | None:
        """Commit this device's orders, and keep them as a letter to send."""
        session, post = self.session, self.post
        if post.dispute:
            return NotNow("disputed")
        if order.turn != session.turn or post.seat not in session.game.awaited():
            return session.apply(post.seat, order)
        session.play_ais()
        if session.correspondents(post.seat):
            self._write(Contents(tuple(session.game.desks[post.seat].orders)))
        refusal = session.apply(post.seat, order)
        self._tidy(order.turn)
        return refusal

    def move(self, absent: Seat) -> None:
        """Vote to hand a seat to the computer. It goes once all the other people have."""
        session, post, turn = self.session, self.post, self.session.turn
        here = post.seat in session.correspondents(absent) and not post.dispute
        if here and absent in session.correspondents(post.seat):
            self._vote(post.seat, (absent,))
            post.letters = [each for each in post.letters if not each.absent or each.turn != turn]
            self._write(Contents(absent=post.motions[post.seat]))
            self._count_votes()
            self._tidy(turn)

    def receive(self, text: str, *, go_back: bool = False) -> Receipt:
        """Take the bundle in a link. With `go_back`, follow a sender who has gone back a turn."""
        try:
            kind, data = unwrap(text)
            if kind != "turn":
                return Receipt("not_a_turn")
            bundle, signature = read_bundle(data)
            verdict = self._vet(bundle, signature)
            if verdict == "gone_back" and go_back:
                self._rewind(bundle.turn, bundle.attempt)
                verdict = None
            verdict = verdict or self._take(bundle)
        except LinkError as error:
            return Receipt(error.flaw, cause=error.cause)
        known = verdict != "other_game" and bundle.seat < len(self.session.memories)
        return Receipt(verdict, bundle.seat if known else None, bundle.turn)

    def agreed_turn(self) -> int:
        """The turn to play again after a dispute: the last that began the same on every device."""
        return max(self.post.began, self.session.turn - 1)

    def go_back(self) -> None:
        """End a dispute, by playing the last agreed turn again."""
        if self.post.dispute:
            self._rewind(self.agreed_turn(), self.post.attempt + 1)

    def _vet(self, bundle: Bundle, signature: bytes) -> Verdict | None:
        """Why a bundle's contents are not to be looked at, if they are not."""
        session, post = self.session, self.post
        if bundle.game != post.game:
            return "other_game"
        if bundle.seat >= len(session.memories):
            return "forged"
        if bundle.seat not in post.keys and session.player(bundle.seat) != "human":
            return "not_playing" if bundle.seat in post.relieved else "forged"
        if bundle.seat not in post.keys and bundle.turn > session.turn:
            # Its key comes with the first turn, so nothing of this one can be checked yet.
            return "early"
        key = post.keys.get(bundle.seat, bundle.key)
        if not key.startswith(bundle.key):
            return "forged"
        if not is_signed(key, to_sign(bundle.body()), signature):
            return "tampered"
        if bundle.seat == post.seat:
            return "own"
        if bundle.attempt < post.attempt:
            return "stale"
        if bundle.attempt > post.attempt:
            if bundle.turn > session.turn:
                return "early"
            return "gone_back" if bundle.turn >= self.agreed_turn() else "stale"
        if bundle.turn > session.turn:
            return "early"
        return "stopped" if post.dispute and bundle.turn == session.turn else None

    def _take(self, bundle: Bundle) -> Verdict:
        session, post, seat = self.session, self.post, bundle.seat
        contents, desk = bundle.contents(), session.game.desks[seat]
        if post.relieved.get(seat, bundle.turn + 1) <= bundle.turn:
            return "not_playing"
        if bundle.turn < session.turn:
            latest = bundle.turn == session.turn - 1 and not desk.committed and not contents.absent
            had = latest and session.history[-1].orders[seat : seat + 1] == (contents.orders,)
            return "repeated" if had else "stale"
        if seat not in session.correspondents(post.seat):
            return "not_playing"
        if bundle.basis.hex() != session.hash:
            post.dispute = dispute_over(session, bundle)
            verdict: Verdict = "disputed"
        elif contents.absent:
            verdict = self._take_motion(seat, contents.absent)
        elif desk.committed:
            verdict = "repeated" if tuple(desk.orders) == contents.orders else "conflicting"
        else:
            verdict = self._take_orders(seat, contents)
        if verdict in ("taken", "motion", "disputed"):
            post.keys.setdefault(seat, bundle.key)
            self._tidy(bundle.turn)
        return verdict

    def _take_orders(self, seat: Seat, contents: Contents) -> Verdict:
        """They lie on their seat's desk, unseen, until this device's own seat has committed."""
        session = self.session
        try:
            session.submit(seat, contents.orders, commit=False)
        except IllegalOrderError:
            return "illegal"
        session.play_ais()
        session.submit(seat, ())
        return "taken"

    def _take_motion(self, seat: Seat, absent: tuple[Seat, ...]) -> Verdict:
        post = self.post
        if post.seat in absent:
            return "about_you"
        if all(each in post.motions.get(seat, ()) or each in post.relieved for each in absent):
            return "repeated"
        others = [*self.session.correspondents(seat), *post.relieved]
        if any(each not in others for each in absent):
            return "illegal"
        self._vote(seat, absent)
        self._count_votes()
        return "motion"

    def _vote(self, seat: Seat, absent: tuple[Seat, ...]) -> None:
        votes = dict.fromkeys((*self.post.motions.get(seat, ()), *absent))
        self.post.motions[seat] = tuple(sorted(votes))

    def _count_votes(self) -> None:
        """Relieve the seats that this device has voted on, if all the others have too."""
        session, post = self.session, self.post
        people = session.correspondents(post.seat)
        absent = [seat for seat in post.motions.get(post.seat, ()) if seat in people]
        voters = [seat for seat in people if seat not in absent]
        if absent and all(seat in post.motions.get(v, ()) for v in voters for seat in absent):
            for seat in absent:
                session.reseat(seat, CARETAKER)
                post.relieved[seat] = session.turn
            session.play_ais()

    def _write(self, contents: Contents) -> None:
        body = bundle_of(self.session, contents).body()
        self.post.letters.append(Letter(self.session.turn, contents.absent, body))

    def _tidy(self, turn: int) -> None:
        """Forget what was about `turn` if it has been played, and letters that everyone has had."""
        session, post = self.session, self.post
        if session.turn != turn:
            post.motions = {}
        desks, others = session.game.desks, session.correspondents(post.seat)
        answered = bool(others) and all(desks[seat].committed for seat in others)
        oldest = session.turn if answered else session.turn - 1
        post.letters = [letter for letter in post.letters if letter.turn >= oldest]

    def _rewind(self, turn: int, attempt: int) -> None:
        relieved = self.post.relieved
        kept = {seat: when for seat, when in relieved.items() if when < turn}
        self.session = Replay(self.session, None).resumed(turn - 1)
        self.post = replace(
            self.post, attempt=attempt, letters=[], motions={}, relieved=kept, dispute=None
        )
        for seat in relieved:
            if seat not in kept:
                self.session.reseat(seat, "human")
        self.session.company.post = self.post
