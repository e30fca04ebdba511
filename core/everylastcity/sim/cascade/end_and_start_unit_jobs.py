"""Ends units' jobs, starts their next jobs and Reflexes, and reports this to their seat."""

from dataclasses import replace

from everylastcity.command import formations, reflex_unit_reactions
from everylastcity.command.order_stack import finish_job, restart
from everylastcity.command.postures.decide_next_action import decide
from everylastcity.command.unit_actions import Finish
from everylastcity.protocol.events import Fought, Halted, Reacted, as_own_unit
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import ExtendSupply
from everylastcity.protocol.unit_standing_orders import ReflexResponse
from everylastcity.rules.movement import BETWEEN_TURNS
from everylastcity.sim.board import Board
from everylastcity.sim.cascade.engineer_construction import clear_abandoned_sites


def end_job(board: Board, unit: Unit, end: Finish) -> None:
    """End a unit's job and start its next one."""
    if finish_job(board.state.forces_of(unit.owner), unit, end):
        board.tell(unit.owner, Halted(as_own_unit(unit), end.reason))


def start_reflex_response(board: Board, unit: Unit, response: ReflexResponse | None) -> None:
    """Suspend a unit's orders while it carries out `response`. Does nothing for None."""
    if response:
        unit.response = response
        restart(unit)
        board.tell(unit.owner, Reacted(as_own_unit(unit), response.reflex))


def end_finished_jobs(board: Board, unit: Unit) -> None:
    """End each of a unit's jobs that is already complete."""
    while (job := unit.job) and job.checked_between_turns:
        end = decide(board.observers.pictures[unit.owner], unit, BETWEEN_TURNS)
        if not isinstance(end, Finish):
            return
        end_job(board, unit, end)


def prepare_next_jobs(board: Board) -> None:
    """Give every unit its job for the next turn now, so that it does not waste that turn."""
    for picture in board.observers.pictures:
        picture.invalidate_supply()
        gave_way = {
            event.defender.id: None
            for event in board.state.seats[picture.seat].events
            if isinstance(event, Fought) and event.result in ("retreated", "routed")
        }
        for unit in picture.forces.units.values():
            if unit.response and reflex_unit_reactions.is_response_over(
                picture, unit, unit.response
            ):
                unit.response = None
                restart(unit)
            if unit.until and reflex_unit_reactions.is_until_reached(
                picture, unit.until, [unit], picture.turn + 1, gave_way
            ):
                _end_expired_job(board, unit)
            if (job := unit.job) and job.checked_between_turns and type(job) is not ExtendSupply:
                end_finished_jobs(board, unit)
        formations.advance_formations(picture, gave_way)
        for unit in picture.forces.units.values():
            firer = board.bombarded.get(unit)
            turn = reflex_unit_reactions.TurnExperience(
                hurt=unit in board.clashed or unit in board.shelled,
                stayed=unit not in board.moved,
                firer=board.observers.contact_for(unit.owner, firer) if firer else None,
            )
            start_reflex_response(
                board, unit, reflex_unit_reactions.reflex_after_turn(picture, unit, turn)
            )
        clear_abandoned_sites(picture.forces)


def _end_expired_job(board: Board, unit: Unit) -> None:
    """End a unit's own job when its time is up, even while a Reflex has suspended it."""
    response, unit.response = unit.response, None
    drove_off = unit.until is not None and unit.until.condition == "gave_way"
    end_job(board, unit, Finish("gave_way" if drove_off else "time_up"))
    if response:
        unit.response = replace(response, place=None)
        restart(unit)
