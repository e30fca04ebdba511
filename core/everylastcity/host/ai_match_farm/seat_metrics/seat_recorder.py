"""Runs the counters of this package through one game, and gathers their figures by seat."""

from dataclasses import dataclass

from everylastcity.engine.game import Game
from everylastcity.host.ai_match_farm.seat_metrics.sea_crossings import CrossingCounter
from everylastcity.host.ai_match_farm.seat_metrics.stranded_troops import StrandedCounter
from everylastcity.host.ai_match_farm.seat_metrics.works_spent import WorksCounter


@dataclass(frozen=True, slots=True)
class SeatMetrics:
    """One seat's figures for a game.

    By type: the items `built`, and the `works` paid for them. Its loaded `crossings`, and how many
    of them were `sunk`. For each turn: its `stranded` troops.
    """

    built: dict[str, int]
    works: dict[str, int]
    crossings: int
    sunk: int
    stranded: tuple[int, ...]


class SeatRecorder:
    """Collects every seat's `metrics`. Call `record_turn` after each turn."""

    def __init__(self, game: Game) -> None:
        seats = range(len(game.state.seats))
        self._works = [WorksCounter(game, seat) for seat in seats]
        self._crossings = [CrossingCounter(game, seat) for seat in seats]
        self._stranded = StrandedCounter(game)
        self._stranded_by_turn: list[list[int]] = []

    def record_turn(self) -> None:
        """Record the turn that has just been played."""
        for works, crossings in zip(self._works, self._crossings, strict=True):
            works.record_turn()
            crossings.record_turn()
        self._stranded_by_turn.append(self._stranded.count_turn())

    @property
    def metrics(self) -> tuple[SeatMetrics, ...]:
        """Each seat's figures so far."""
        return tuple(
            SeatMetrics(
                dict(works.built),
                dict(works.works),
                crossings.crossings,
                crossings.sunk,
                tuple(turn[seat] for turn in self._stranded_by_turn),
            )
            for seat, (works, crossings) in enumerate(
                zip(self._works, self._crossings, strict=True)
            )
        )
