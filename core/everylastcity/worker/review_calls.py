"""The worker calls for the review of a finished game."""

from dataclasses import dataclass

from everylastcity.protocol.game_setup import Seat
from everylastcity.session.replay.past_positions import HistoryError
from everylastcity.session.review.choose_swings import Swing
from everylastcity.session.review.compare_orders import OrderComparison
from everylastcity.worker.common_message_types import EmptyMessage, SeatRequest
from everylastcity.worker.worker_state import CallGroup


@dataclass(frozen=True, slots=True)
class ReviewProgress:
    """Each seat's chance in percent, by turn and then by seat, as far as the game has been read.

    If the history is damaged, the `error` says where.
    """

    chances: tuple[tuple[int, ...], ...]
    complete: bool
    error: str | None = None


@dataclass(frozen=True, slots=True)
class ReviewSwings:
    """The turns on which a seat's chance swung most."""

    swings: tuple[Swing, ...]


@dataclass(frozen=True, slots=True)
class ReviewTurnRequest:
    """Asks about any past `turn`, for a `seat`."""

    seat: Seat
    turn: int


@dataclass(frozen=True, slots=True)
class ReviewedTurn:
    """A turn's `swing`, however small, and its `orders` unless the seat was out by then.

    If the turn's history is damaged, there is only the `error`.
    """

    swing: Swing | None
    orders: OrderComparison | None
    error: str | None = None


class ReviewCalls(CallGroup):
    """These raise `FogError` while any person is still playing the game."""

    def advance_review(self, _: EmptyMessage) -> ReviewProgress:
        """Read a few more turns of the game. Call it until the answer is complete."""
        review = self._worker.whole_game.review()
        try:
            review.advance()
        except HistoryError as error:
            return ReviewProgress(tuple(review.chances), complete=False, error=str(error))
        return ReviewProgress(tuple(review.chances), review.is_complete)

    def review_swings(self, request: SeatRequest) -> ReviewSwings:
        """Return a seat's swings, once `advance_review` has read the game without an error."""
        return ReviewSwings(self._worker.whole_game.review().swings(request.seat))

    def review_turn(self, request: ReviewTurnRequest) -> ReviewedTurn:
        """Return what happened in a turn, what the seat ordered, and what the Staff would have."""
        review = self._worker.whole_game.review()
        try:
            swing = review.swing_in(request.seat, request.turn)
            return ReviewedTurn(swing, review.orders(request.seat, swing))
        except HistoryError as error:
            return ReviewedTurn(None, None, str(error))
