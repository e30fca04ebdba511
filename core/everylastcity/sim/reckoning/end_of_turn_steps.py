"""Runs the steps of the Reckoning, in order, after each Cascade."""

from collections.abc import Callable

from everylastcity.rules import city_unrest_and_integration
from everylastcity.sim.board import Board
from everylastcity.sim.cascade.end_and_start_unit_jobs import prepare_next_jobs
from everylastcity.sim.reckoning import city_production, supply_and_repair, unrest_and_revolts
from everylastcity.sim.reckoning.exile_and_elimination import update_exile_and_elimination


def run_reckoning(board: Board, score: Callable[[], None] | None = None) -> None:
    """Advance the state to the start of the next turn. The caller decides the outcome.

    `score` updates the Tracks, which need the whole map.
    """
    seats = range(len(board.state.seats))
    supply_and_repair.trace_supply_states(board)
    works = [city_production.accrue_works(board, seat) for seat in seats]
    for seat in seats:
        unrest_and_revolts.govern_cities(board, seat)
    unrest_and_revolts.revolts_and_partisans(board)
    for seat in seats:
        city_production.deliver_militia(board, seat)
        city_production.complete_units(board, seat, works[seat])
        city_production.collect_levy(board, seat)
        city_production.pay_hulls(board, seat)
        city_production.follow_policies(board, seat)
    _age_cities(board)
    supply_and_repair.repair_and_recover(board)
    supply_and_repair.apply_attrition(board)
    update_exile_and_elimination(board)
    _submerge_submarines(board)
    board.observers.turn_ended()
    if score:
        score()
    prepare_next_jobs(board)


def _age_cities(board: Board) -> None:
    for owner in board.state.owners():
        for city in board.cities_of(owner):
            city_unrest_and_integration.update_growth_and_repair(
                board.rules, city, board.state.turn
            )


def _submerge_submarines(board: Board) -> None:
    for unit in board.state.units():
        if unit.surfaced and unit not in board.surfaced:
            unit.surfaced = False
            board.observers.unit_changed(unit)
