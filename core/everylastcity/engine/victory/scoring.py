"""The Reckoning's step for winning: Standing, Tenure, Tracks and Vigils."""

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.victory_schema import ULTIMATUM
from everylastcity.engine.victory.measure_progress import TrackCount, TrackCounter
from everylastcity.protocol.events import Ebbed, Vigil
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.victory_progress import TrackGoal, TrackProgress
from everylastcity.rules import victory
from everylastcity.sim.state import State


class Scorer:
    """Updates every seat's Standing, Tenure and Tracks."""

    def __init__(self, rules: Ruleset, counter: TrackCounter, last_turn: int) -> None:
        self._rules = rules
        self._counter = counter
        self._last_turn = last_turn

    def open(self, state: State, goals: tuple[TrackGoal, ...], *, ultimatum: bool) -> None:
        """Set the goals and compute the scores for turn 1. `ultimatum` enables the Ultimatum."""
        state.goals = goals
        for side in state.seats if ultimatum else ():
            side.tracks = (TrackProgress(ULTIMATUM, 0, 1),)
        state.turn -= 1
        self.score(state)
        state.turn += 1

    def score(self, state: State) -> None:
        """Update the scores at the Reckoning of the state's turn."""
        rules, turn = self._rules, state.turn
        needs = [victory.need_at(rules, goal, self._last_turn, turn) for goal in state.goals]
        if needs != [victory.need_at(rules, g, self._last_turn, turn - 1) for g in state.goals]:
            state.tell_all(Ebbed())
        for side in state.seats:
            side.standing = victory.standing(rules, side.forces.cities.values())
            side.tenure += victory.tenure_gained(rules, side.forces) if turn else 0
        for seat, side in enumerate(state.seats):
            tracks = []
            for goal, need in zip(state.goals, needs, strict=True):
                kind = rules.victory.track(goal.track)
                count = self._counter.count(kind.measure, state, seat, settled=kind.settled)
                tracks.append(_advance_track(state, seat, goal.track, count, need, kind.vigil))
            if any(track.name == ULTIMATUM for track in side.tracks):
                tracks.append(self._advance_ultimatum(state, seat))
            side.tracks = tuple(tracks)

    def _advance_ultimatum(self, state: State, seat: Seat) -> TrackProgress:
        side, rules = state.seats[seat], self._rules
        rivals = sum(other.standing for other in state.seats if other is not side)
        count = self._counter.count("standing", state, seat)
        need = victory.ultimatum_need(rules, rivals)
        if not side.forces.ultimatum:
            return TrackProgress(ULTIMATUM, count.have, need)
        track = _advance_track(state, seat, ULTIMATUM, count, need, rules.victory.ultimatum.vigil)
        side.forces.ultimatum = track.left is not None
        return track


def _advance_track(
    state: State, seat: Seat, name: str, count: TrackCount, need: int, vigil: int
) -> TrackProgress:
    """Return a Track's progress after a Reckoning. Tell all seats if its Vigil starts or breaks."""
    side = state.seats[seat]
    before = next((track.left for track in side.tracks if track.name == name), None)
    left = victory.vigil_left(before, vigil, met=count.have >= need and not side.out)
    if vigil and (before is None) != (left is None):
        state.tell_all(Vigil(seat, name, broken=left is None))
    return TrackProgress(name, count.have, need, left, () if left is None else count.tiles)
