"""Reads a game's history for its review. It hides nothing: the caller decides who may ask."""

from everylastcity.protocol.game_setup import Seat
from everylastcity.session.replay.past_positions import PastPositions
from everylastcity.session.replay.viewer import Replay
from everylastcity.session.review.choose_swings import Swing, choose_swings
from everylastcity.session.review.compare_orders import OrderComparison, compare_orders
from everylastcity.session.review.explain_swing import explain_swing
from everylastcity.session.review.position_facts import facts_of
from everylastcity.session.review.true_chance import percent_chances
from everylastcity.session.session import Session
from everylastcity.sim.state import State

#: One step reads positions until they have had this many units and cities in all.
_PIECES_PER_STEP = 1500


class GameReview:
    """The review of one session. Its methods raise `HistoryError` if the history is damaged."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._past = PastPositions(session.history, session.upgrades, session.first_record)
        self._replay = Replay(session, self._past)
        #: Each seat's chance in percent: at the opening, and after each turn that has been read.
        self.chances: list[tuple[int, ...]] = []

    @property
    def is_complete(self) -> bool:
        """Whether every turn has been read."""
        return len(self.chances) == self.session.turn

    def advance(self) -> None:
        """Read the next few turns. A step's work is about the same in a game of any size."""
        game, pieces = self.session.game, 0
        while pieces < _PIECES_PER_STEP and not self.is_complete:
            state = self._state(len(self.chances))
            self.chances.append(percent_chances(facts_of(game.rules, game.setup, state)))
            every = map(state.forces_of, state.owners())
            pieces += sum(len(forces.units) + len(forces.cities) for forces in every)

    def swings(self, seat: Seat) -> tuple[Swing, ...]:
        """Return the turns on which a seat's chance swung most."""
        grid = self.session.game.world.grid
        return choose_swings(self._chances_of(seat), grid, lambda turn: self.swing_in(seat, turn))

    def swing_in(self, seat: Seat, turn: int) -> Swing:
        """Return how a seat's chance moved in any turn, and why."""
        chances = self._chances_of(seat)
        if not 1 <= turn < len(chances):
            raise ValueError(f"turn {turn} has not been played")
        before, after = self._state(turn - 1), self._state(turn)
        place, causes = explain_swing(self.session.game, before, after, seat)
        return Swing(turn, chances[turn - 1], chances[turn], place, causes)

    def orders(self, seat: Seat, swing: Swing) -> OrderComparison | None:
        """Return a seat's orders at a swing beside the Staff's, or None if the seat was out."""
        view = self._replay.view(seat, swing.turn)
        if view.seats[seat].out:
            return None
        return compare_orders(view, self._past.orders(swing.turn, seat), swing.place)

    def _state(self, turn: int) -> State:
        return self._replay.state(turn, None, knowing=False)

    def _chances_of(self, seat: Seat) -> list[int]:
        if not 0 <= seat < len(self.session.memories):
            raise ValueError(f"there is no seat {seat}")
        while not self.is_complete:
            self.advance()
        return [each[seat] for each in self.chances]
