"""What the modes share in which this device has the whole game: local, hot seat and by link."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Literal

from everylastcity.formats.links.challenge_link import result_of
from everylastcity.modes.mode_and_awaited_seats import GameEnding, ModeName, Seating
from everylastcity.modes.mode_interface import Mode
from everylastcity.modes.turn_event_stream import EventListener, EventStream
from everylastcity.protocol.game_setup import Player, Seat
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.protocol.orders import Order, Staged
from everylastcity.protocol.seat_view import View
from everylastcity.session.replay.viewer import Replay, ReplayMoment
from everylastcity.session.review.game_review import GameReview
from everylastcity.session.saved_mode_and_challenge import ChallengeResult
from everylastcity.session.session import Session
from everylastcity.staff.plan_ai_turn import report_in
from everylastcity.upgrades.releases import release_with_rules


class FogError(PermissionError):
    """A replay was asked to show what the player may not see while the game is running."""


class WholeGameMode(Mode):
    """A `session` shown from one `seat`. The `listener` is sent the events of a long turn."""

    def __init__(self, session: Session, seat: Seat, listener: EventListener | None = None) -> None:
        self.session, self.seat = session, seat
        self.replay = Replay(session)
        self._listener = listener
        self._review: GameReview | None = None

    @property
    @abstractmethod
    def name(self) -> ModeName:
        """The name by which the page knows this way of playing."""

    @abstractmethod
    def hides_nothing(self) -> bool:
        """Return whether the whole game may be shown, because it is over for this device."""

    @abstractmethod
    def can_switch_to(self, seat: Seat) -> bool:
        """Return whether the page may show the game from `seat`."""

    def view(self) -> View:
        """Return the session's View for the seat."""
        return self.session.view(self.seat)

    def seating(self) -> Seating:
        """Return the awaited humans, and the seat's result against any challenge."""
        session, company = self.session, self.session.company
        humans, result = session.human_seats(), result_of(session, self.seat)
        to_beat = company.gauntlet.to_beat if company.gauntlet else None
        has_orders = bool(session.game.pending_orders[self.seat].orders)
        return Seating(
            self.name,
            awaited=tuple(seat for seat in session.game.awaited() if seat in humans),
            open=self.hides_nothing(),
            gauntlet=company.gauntlet,
            result=result,
            compared=_compare_results(result, to_beat) if result and to_beat else None,
            watching=company.watched_at == session.turn and not has_orders,
            upgraded_from=_upgraded_from(session),
            dropped=company.dropped_from(self.seat, session.turn),
            ending=_ending_for(session, self.seat),
        )

    def give(self, order: Order) -> Refusal | None:
        """Give an order to the session. The last Commit resolves the turn."""
        side, listener = self.session.game.state.seats[self.seat], self._listener
        stream = EventStream(side, listener).send_if_due if listener else None
        return self.session.apply(self.seat, order, stream)

    def give_all(self, orders: Sequence[Staged]) -> Refusal | None:
        """Give all of some orders to the session, or none."""
        return self.session.stage(self.seat, orders)

    def delegate(self, *, again: bool) -> Refusal | None:
        """Give the Staff's orders, if the seat is a human's and has not committed."""
        session, seat = self.session, self.seat
        due = again or not report_in(session.memories[seat], session.turn)
        if due and session.player(seat) == "human" and seat in session.game.awaited():
            return session.delegate(seat)
        return None

    def awaited_ais(self) -> list[Seat]:
        """Return the awaited AI seats, except the one shown, whose Commit ends the turn."""
        left_out = (self.seat, *self.session.awaited_programs())
        return [seat for seat in self.session.awaited_ais() if seat not in left_out]

    def awaited_programs(self) -> list[Seat]:
        """Return the programs' seats that have not committed."""
        return self.session.awaited_programs()

    def switch_seat(self, seat: Seat) -> None:
        """Show the game from `seat`. Raises `ValueError` unless it is played on this device."""
        if not self.can_switch_to(seat):
            raise ValueError(f"seat {seat} is not played on this device")
        self.seat = seat

    def recall(self, turn: int, viewer: Seat | None) -> ReplayMoment:
        """Return a past turn as `Replay.moment` does. Raises `FogError` for a hidden `viewer`."""
        if viewer != self.seat and not self.hides_nothing():
            raise FogError("a game that is not over can be seen only through its player's eyes")
        return self.replay.moment(turn, viewer)

    def may_review(self) -> bool:
        """Return whether the game is over for every person in it, on this device or another."""
        return self.hides_nothing() and not self.session.active_humans()

    def review(self) -> GameReview:
        """Return the game's review. Raises `FogError` unless `may_review`."""
        if not self.may_review():
            raise FogError("a game cannot be reviewed while anybody is playing it")
        # A game by link has another session after it goes back a turn.
        if self._review is None or self._review.session is not self.session:
            self._review = GameReview(self.session)
        return self._review

    def fork(self, turn: int) -> Session:
        """Return a new game for this device that continues from after `turn`."""
        self.require_shareable()
        return self.replay.fork(turn)

    def require_shareable(self) -> None:
        """Raise `PermissionError` if a copy of the game would reveal what must stay hidden."""

    def set_players(self, players: Sequence[Player]) -> None:
        """Give each seat its player. Then use `mode_for`, since another mode may apply."""
        session = self.session
        if len(players) != len(session.memories) or players[self.seat] != "human":
            raise ValueError("there must be a player for each seat, and a person in this one")
        self._before_players_change(players)
        for seat, player in enumerate(players):
            session.set_player(seat, player)

    def _before_players_change(self, players: Sequence[Player]) -> None:
        # If the seat stayed committed, the new players could end the turn without it watching.
        if self.session.game.pending_orders[self.seat].committed:
            for seat in self.session.human_seats():
                self.session.clear_seat(seat)


def _ending_for(session: Session, seat: Seat) -> GameEnding | None:
    if not (session.outcome or session.game.state.seats[seat].out):
        return None
    # The opening's hash covers the secret, which no two games share.
    game, has_packs = session.history[0].hash, bool(session.game.setup.packs)
    return GameEnding(game, f"{game}-{session.hash}", session.company.assisted, has_packs)


def _upgraded_from(session: Session) -> str | None:
    if not session.is_just_upgraded:
        return None
    return release_with_rules(session.upgrades[-1].rules_version).release


def _compare_results(
    own: ChallengeResult, other: ChallengeResult
) -> Literal["better", "level", "worse"]:
    if own.sort_key() == other.sort_key():
        return "level"
    return "better" if own.sort_key() > other.sort_key() else "worse"
