"""One device's side of a game by link. `docs/links.md` describes the exchange.

A turn has three steps. Each human commits, and sends their orders sealed. Each gives out their key
once they hold everybody's orders. A device that has all the keys plays the turn.
"""

from dataclasses import replace
from typing import Literal, TypeAlias, cast, get_args

from everylastcity.formats.links.turn_link import TurnLink, read_turn_link
from everylastcity.formats.links.url_fragment import Envelope, LinkError, decode_fragment
from everylastcity.modes.by_link.disputes import Dispute, find_dispute, mark_of, part_hashes
from everylastcity.modes.by_link.guest_nations import basis_of, may_choose_nation, nation_to_send
from everylastcity.modes.by_link.handover_votes import count_votes
from everylastcity.modes.by_link.link_checks import check_link, is_outdated
from everylastcity.modes.by_link.opened_link_result import OpenedLinkResult
from everylastcity.modes.by_link.own_link import carried_over, link_items
from everylastcity.modes.by_link.play_turn import ai_mark, play_if_ready
from everylastcity.modes.by_link.sealing import own_key, seal
from everylastcity.modes.by_link.take_link_contents import (
    occasion_of,
    restore_own_turn,
    take_rivals_turn,
)
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.order_refusals import NotNow, Refusal
from everylastcity.protocol.orders import Commit
from everylastcity.protocol.platform_requests import ArchiveCall, PlatformError
from everylastcity.session.change_nation import with_changed_nations
from everylastcity.session.opened_link_verdicts import KeptVerdict, LinkVerdict
from everylastcity.session.replay.viewer import Replay
from everylastcity.session.saved_by_link_state import (
    MAX_KEPT_LINKS,
    KeptLink,
    KeyPair,
    LinkItem,
    SeatTurn,
)
from everylastcity.session.session import Session

#: Why the game could not go on: the browser has no `cryptography`, or the `archive` of an old
#: release could not be fetched.
Obstacle: TypeAlias = Literal["cryptography", "archive"]

#: The verdicts on a sound link that has something new from a rival, and on one that has not.
_NEWS: tuple[LinkVerdict, ...] = "taken", "motion", "about_you", "fog_waived"
_NO_NEWS: tuple[LinkVerdict, ...] = "own", "repeated", "stale"


class TurnExchange:
    """The links of one game. Call `advance` after any change. It may replace `session`."""

    def __init__(self, session: Session) -> None:
        if session.company.post is None:
            raise RuntimeError("this game is not played by link")
        self.session = session
        self.state = session.company.post
        self.obstacle: Obstacle | None = None
        #: The kept links that have been tried since the game was opened or last changed its turn.
        self._tried: list[KeptLink] = []
        for seat in session.other_active_humans(self.state.seat):
            session.clear_seat(seat)

    @property
    def dispute(self) -> Dispute | None:
        """How a rival's game differs from this one, if it does. Play then stops."""
        return find_dispute(self.session, self.state)

    def commit(self, order: Commit) -> Refusal | None:
        """Commit this device's orders, for `advance` to seal."""
        if self.dispute:
            return NotNow("disputed")
        if order.turn == self.session.turn and self.state.seat in self.session.game.awaited():
            self.session.play_ais()
        return self.session.apply(self.state.seat, order)

    def accept_invitation(self, pair: KeyPair) -> None:
        """Give this device's seat its keys, unless it has some."""
        state = self.state
        if state.pair is None:
            state.pair, state.keys[state.seat] = pair, pair.public

    def choose_nation(self, nation: str | None) -> None:
        """Change this seat's nation and discard its orders, if it may still choose.

        Raises `SetupError` if the game cannot be played with that nation.
        """
        if may_choose_nation(self.session, self.state):
            self.session = with_changed_nations(self.session, {self.state.seat: nation})

    def mark_sent(self, items: tuple[LinkItem, ...]) -> None:
        """Note that the player has sent a link with these things in it."""
        self.state.sent = tuple(dict.fromkeys((*self.state.sent, *items)))

    def vote_absent(self, absent: Seat) -> None:
        """Vote to hand a seat to the AI, which happens once all the other humans have voted too."""
        playing, own = self.session.active_humans(), self.state.seat
        if own in playing and absent in playing and absent != own and not self.dispute:
            votes = dict.fromkeys((*self.state.votes_of(own), absent))
            self.state.this_turn[own] = replace(self._own_turn(), absent=tuple(sorted(votes)))

    def waive_fog(self) -> None:
        """Agree that everybody may see the whole game. It takes effect once all humans agree."""
        if self.state.seat not in self.state.waived_fog:
            self.state.waived_fog += (self.state.seat,)

    def unjoined(self) -> tuple[Seat, ...]:
        """Return the seats that this device has invited and has not heard from yet."""
        by_link, others = self.state, self.session.other_active_humans(self.state.seat)
        return tuple(
            seat for seat in by_link.invited if seat in others and seat not in by_link.keys
        )

    async def receive(self, text: str) -> OpenedLinkResult:
        """Use the turn link in some text, or keep it until it can be used."""
        try:
            envelope = decode_fragment(text)
            if envelope.kind != "turn":
                return OpenedLinkResult("not_a_turn")
            link = read_turn_link(envelope)
            verdict = await self._take(envelope, link)
        except LinkError as error:
            return OpenedLinkResult(error.flaw, cause=error.cause)
        except PlatformError as error:
            return OpenedLinkResult("unchecked", cause=str(error))
        await self.advance()
        if verdict in ("taken", "motion") and self.dispute:
            verdict = "disputed"
        seat, turn = link.sender.seat, link.turns[-1].turn if link.turns else 0
        is_known = verdict != "other_game" and seat < len(self.session.memories)
        return OpenedLinkResult(verdict, seat if is_known else None, turn)

    def roll_back(self) -> None:
        """Follow a friend who has gone back, or else end a dispute. Raises `HistoryError`."""
        if kept := next((each for each in self.state.kept if each.verdict == "gone_back"), None):
            link = read_turn_link(decode_fragment(kept.fragment))
            self._rewind(link.turns[0].turn, link.sender.attempt)
        elif dispute := self.dispute:
            self._rewind(dispute.agreed, self.state.attempt + 1)

    async def advance(self) -> None:
        """Take every step that is possible. It is safe to call at any time, and again."""
        self.obstacle = None
        self._drop_what_is_past()
        try:
            while await self._take_kept_link() or await self._step():
                pass
        except PlatformError as error:
            self.obstacle = "archive" if isinstance(error.request, ArchiveCall) else "cryptography"

    async def _step(self) -> bool:
        """Seal this seat's orders, give out its key and play the turn, as far as is allowed."""
        await self._seal_own_orders()
        if self.dispute:
            return False
        count_votes(self.session, self.state)
        await self._release_own_key()
        if played := await play_if_ready(self.session, self.state):
            self.session = played
        self._drop_what_is_past()
        return played is not None

    def _own_turn(self) -> SeatTurn:
        session = self.session
        return self.state.this_turn.get(self.state.seat) or SeatTurn(
            session.turn, basis_of(session, self.state), b"".join(part_hashes(session))
        )

    async def _seal_own_orders(self) -> None:
        session, by_link, own = self.session, self.state, self.state.seat
        draft = session.game.pending_orders[own]
        if draft.committed and by_link.pair and by_link.sealed_by(own) is None:
            occasion = occasion_of(session, by_link, own)
            sealed = await seal(occasion, by_link.pair, draft.orders, ai_mark(session))
            sealed = replace(sealed, nation=nation_to_send(session, by_link))
            by_link.this_turn[own] = replace(self._own_turn(), sealed=sealed)

    async def _release_own_key(self) -> None:
        session, by_link, own = self.session, self.state, self.state.seat
        held = {seat: by_link.sealed_by(seat) for seat in session.other_active_humans(own)}
        holds = {seat: mark_of(sealed) for seat, sealed in held.items() if sealed}
        sealed = by_link.sealed_by(own)
        if sealed and by_link.pair and by_link.key_of(own) is None and len(holds) == len(held):
            key = await own_key(occasion_of(session, by_link, own), by_link.pair, sealed.salt)
            by_link.this_turn[own] = replace(self._own_turn(), key=key, holds=holds)

    def _drop_what_is_past(self) -> None:
        """Forget what was said about a turn that has been played, except what rivals still need."""
        session, by_link = self.session, self.state
        if any(said.turn != session.turn for said in by_link.this_turn.values()):
            by_link.last_turn, by_link.this_turn = carried_over(by_link), {}
            self._tried = []
        others = [seat for seat in session.human_seats() if seat != by_link.seat]
        all_are_here = bool(others) and all(seat in by_link.this_turn for seat in others)
        if by_link.last_turn and (all_are_here or by_link.last_turn.turn != session.turn - 1):
            by_link.last_turn = None
        if not session.is_just_upgraded:
            by_link.before_upgrade = {}
        current = link_items(by_link) + [LinkItem("invitation", seat=n) for n in self.unjoined()]
        by_link.sent = tuple(item for item in by_link.sent if item in current)

    async def _take(self, envelope: Envelope, link: TurnLink) -> LinkVerdict:
        """Use what a link says about the present turn, and keep it if it also has a later one."""
        if refusal := await check_link(self.session, self.state, envelope, link):
            is_kept = refusal in get_args(KeptVerdict)
            return self._keep(envelope, link, cast(KeptVerdict, refusal)) if is_kept else refusal
        verdict = await self._take_contents(link)
        if verdict in _NEWS:
            await self._note_sender(link)
        if verdict in (*_NEWS, *_NO_NEWS, "restored") and self._next_turn_in(link):
            kept = self._keep(envelope, link, "early")
            return kept if verdict in _NO_NEWS else verdict
        return verdict

    async def _take_contents(self, link: TurnLink) -> LinkVerdict:
        session, by_link, seat = self.session, self.state, link.sender.seat
        said = next((each for each in link.turns if each.turn == session.turn), None)
        if seat == by_link.seat:
            return await restore_own_turn(session, by_link, said) if said else "own"
        is_recent = all(each.turn >= session.turn - 1 for each in link.turns[-1:])
        verdict: LinkVerdict = "repeated" if is_recent else "stale"
        if said:
            verdict = await take_rivals_turn(session, by_link, seat, said)
        is_sound = verdict in (*_NEWS, *_NO_NEWS, "not_playing")
        if is_sound and link.waives_fog and seat not in by_link.waived_fog:
            by_link.waived_fog += (seat,)
            return verdict if verdict in _NEWS else "fog_waived"
        return verdict

    async def _note_sender(self, link: TurnLink) -> None:
        """Remember a rival's key and release. A link of theirs from another build is outdated."""
        by_link, sender = self.state, link.sender
        by_link.keys.setdefault(sender.seat, sender.key)
        by_link.outdated.pop(sender.seat, None)
        if await is_outdated(link):
            by_link.outdated[sender.seat] = sender.release
        replaced = sender.seat, "other_build"
        by_link.kept = [each for each in by_link.kept if (each.seat, each.verdict) != replaced]

    def _next_turn_in(self, link: TurnLink) -> int | None:
        return next((said.turn for said in link.turns if said.turn > self.session.turn), None)

    def _keep(self, envelope: Envelope, link: TurnLink, verdict: KeptVerdict) -> LinkVerdict:
        by_link, sender = self.state, link.sender
        is_checked = verdict == "early" and sender.seat in by_link.keys
        turn = (is_checked and self._next_turn_in(link)) or self.session.turn
        kept = KeptLink(verdict, sender.seat, turn, sender.release, envelope.fragment())
        if all(each.fragment != kept.fragment for each in by_link.kept):
            if len(by_link.kept) >= MAX_KEPT_LINKS:
                return "too_early"
            by_link.kept.append(kept)
        self._tried.append(kept)
        return verdict

    async def _take_kept_link(self) -> bool:
        """Try one kept link again, and return whether there was one to try."""
        by_link, turn = self.state, self.session.turn
        due = (each for each in by_link.kept if each.turn <= turn and each not in self._tried)
        if (kept := next(due, None)) is None:
            return False
        before = list(by_link.kept)
        by_link.kept.remove(kept)
        try:
            envelope = decode_fragment(kept.fragment)
            verdict = await self._take(envelope, read_turn_link(envelope))
        except LinkError:
            return True
        except PlatformError:
            by_link.kept = before
            raise
        if kept.verdict == "other_build" and verdict != "other_build":
            # The sender could not read this device's link either.
            by_link.sent = ()
        return True

    def _rewind(self, turn: int, attempt: int) -> None:
        by_link = self.state
        relieved = {seat: when for seat, when in by_link.relieved.items() if when < turn}
        self.session = Replay(self.session).fork(turn - 1)
        self.state = self.session.company.post = replace(
            by_link,
            attempt=attempt,
            this_turn={},
            last_turn=None,
            sent=(),
            kept=[replace(link, turn=turn) for link in by_link.kept],
            relieved=relieved,
            relieved_alone=tuple(seat for seat in by_link.relieved_alone if seat in relieved),
            waived_fog=(),
            before_upgrade={},
        )
        self._tried = []
        for seat in by_link.relieved:
            if seat not in relieved:
                self.session.set_player(seat, "human")
