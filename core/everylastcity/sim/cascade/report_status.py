"""Sets the status in which a unit ends its activation, and reports a hold-up to its seat."""

from everylastcity.protocol.events import Halted, as_own_unit
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import HELD_UP, Reason
from everylastcity.sim.board import Board


def set_status(board: Board, unit: Unit, reason: Reason) -> None:
    """Set a unit's status. A hold-up is reported once, when it begins."""
    if reason != unit.status and (reason in HELD_UP or reason == "going_round"):
        board.tell(unit.owner, Halted(as_own_unit(unit), reason))
    unit.status = reason
