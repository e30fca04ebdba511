"""Sets the status in which a unit ends its activation, and reports a hold-up to its seat."""

from everylastcity.command.knowledge.enemy_reach import KEEPING_OUT
from everylastcity.command.long_waits import is_wait_in_vain, turns_waited
from everylastcity.protocol.events import Halted, as_own_unit
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import HELD_UP, WAITING, Reason
from everylastcity.sim.board import Board


def set_status(board: Board, unit: Unit, reason: Reason) -> None:
    """Set a unit's status. A hold-up is reported once, when it begins, and so is a long wait."""
    turn, long_wait = board.state.turn, board.rules.command.long_wait
    if reason in WAITING and not unit.deeds:
        news = _count_wait(board, unit, reason)
    elif reason in HELD_UP:
        # A queue may stop and start many times before the unit moves, and is reported only once.
        told = unit.status == "queuing" and turns_waited(unit, turn) >= long_wait
        alike = reason in KEEPING_OUT and unit.status in KEEPING_OUT
        news = not (reason == unit.status or alike or (told and reason == "no_room"))
        # If it goes on to wait in vain for something else, it is still held up.
        if unit.status not in HELD_UP or unit.waiting_since is None:
            unit.waiting_since = max(0, turn - long_wait)
    else:
        news = reason == "going_round" and reason != unit.status
        unit.waiting_since = None
    if news:
        board.tell(unit.owner, Halted(as_own_unit(unit), reason))
    unit.status = reason


def _count_wait(board: Board, unit: Unit, reason: Reason) -> bool:
    """Count a turn in which a unit did nothing, and return whether that makes its wait long."""
    turn, waited = board.state.turn, turns_waited(unit, board.state.turn)
    if not is_wait_in_vain(board.observers.pictures[unit.owner], unit, reason):
        unit.waiting_since = None
        return False
    unit.waiting_since = turn - waited
    return waited + 1 == board.rules.command.long_wait
