"""The Cascade: every unit activates once, highest Initiative first."""

from everylastcity.command.mustering import muster
from everylastcity.engine.activation import Activation
from everylastcity.engine.board import Board
from everylastcity.engine.combat import Combat
from everylastcity.protocol.forces import Unit
from everylastcity.rules.troops import initiative


def run_cascade(board: Board, secret: int) -> None:
    """Carry out every unit's Posture. The order is fixed before anything moves."""
    seats = len(board.state.seats)

    def place(unit: Unit) -> tuple[int, ...]:
        seniority = unit.born, (unit.owner - unit.born) % seats, unit.origin, unit.id
        return -initiative(board.rules, unit).total, *seniority

    for unit in board.state.units():
        unit.deeds = ()
    for observer in board.observers:
        muster(observer.picture)
    order = sorted((unit for unit in board.state.units() if unit.job), key=place)
    waiting = dict.fromkeys(order)
    combat = Combat(board, secret)
    for unit in order:
        if unit in waiting and board.is_alive(unit):
            del waiting[unit]
            Activation(board, combat, unit, waiting).run()
