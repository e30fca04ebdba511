"""Carries out the steps of the Reckoning on a Board, after each Cascade."""

from collections.abc import Callable
from typing import TypeAlias

from everylastcity.kernel.hex_grid import Tile
from everylastcity.rules.city_unrest_and_integration import update_growth_and_repair
from everylastcity.sim.board import Board
from everylastcity.sim.cascade.end_and_start_unit_jobs import prepare_next_jobs
from everylastcity.sim.reckoning import city_production, supply_and_repair, unrest_and_revolts
from everylastcity.sim.reckoning.exile_and_elimination import update_exile_and_elimination
from everylastcity.sim.reckoning.step_order import ReckoningSteps

_Step: TypeAlias = Callable[[], None] | None


def run_reckoning(board: Board, score: _Step = None, script: _Step = None) -> None:
    """Advance the state to the start of the next turn. The caller decides the outcome.

    `score` updates the Tracks, and `script` follows a scenario. Both need the whole map.
    """
    _WholeReckoning(board, score, script).run()


def run_unit_reckoning(board: Board) -> None:
    """Carry out only the steps for units, which keep their supply states.

    This is for a part of the map, because the other steps depend on a whole realm.
    """
    _UnitReckoning(board).run()


class _UnitReckoning(ReckoningSteps):
    def __init__(self, board: Board) -> None:
        self._board = board

    def repair_units(self) -> None:
        supply_and_repair.repair_and_recover(self._board)

    def apply_attrition(self) -> None:
        supply_and_repair.apply_attrition(self._board)

    def update_sight(self) -> None:
        board = self._board
        for unit in board.state.units():
            if unit.surfaced and unit not in board.surfaced:
                unit.surfaced = False
                board.observers.unit_changed(unit)
        board.observers.turn_ended()

    def prepare_jobs(self) -> None:
        prepare_next_jobs(self._board)


class _WholeReckoning(_UnitReckoning):
    def __init__(self, board: Board, score: _Step, script: _Step) -> None:
        super().__init__(board)
        self._score = score
        self._script = script
        self._seats = range(len(board.state.seats))
        self._strains: list[supply_and_repair.Strain] = []
        self._works: list[dict[Tile, int]] = []

    def trace_supply(self) -> None:
        self._strains = supply_and_repair.trace_supply_states(self._board)

    def update_sight(self) -> None:
        super().update_sight()
        supply_and_repair.report_strains(self._board, self._strains)

    def accrue_works(self) -> None:
        self._works = [city_production.accrue_works(self._board, seat) for seat in self._seats]

    def govern_cities(self) -> None:
        for seat in self._seats:
            unrest_and_revolts.govern_cities(self._board, seat)

    def revolt(self) -> None:
        unrest_and_revolts.revolts_and_partisans(self._board)

    def deliver_militia(self) -> None:
        for seat in self._seats:
            city_production.deliver_militia(self._board, seat)

    def complete_items(self) -> None:
        for seat in self._seats:
            city_production.complete_units(self._board, seat, self._works[seat])

    def collect_levy(self) -> None:
        for seat in self._seats:
            city_production.collect_levy(self._board, seat)

    def pay_hulls(self) -> None:
        for seat in self._seats:
            city_production.pay_hulls(self._board, seat)

    def follow_policies(self) -> None:
        for seat in self._seats:
            city_production.follow_policies(self._board, seat)

    def age_cities(self) -> None:
        state = self._board.state
        for owner in state.owners():
            for city in state.forces_of(owner).cities.values():
                update_growth_and_repair(self._board.rules, city, state.turn)

    def follow_script(self) -> None:
        if self._script:
            self._script()

    def exile_seats(self) -> None:
        update_exile_and_elimination(self._board)

    def score(self) -> None:
        if self._score:
            self._score()
