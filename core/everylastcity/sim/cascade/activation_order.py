"""Runs the Cascade: every unit is activated once, highest Initiative first."""

from collections.abc import Callable
from typing import TypeAlias

from everylastcity.command.postures.assign_transports import assign_transports
from everylastcity.command.routing.move_toward_destination import needs_guarding
from everylastcity.command.routing.route_search import Route
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Escort
from everylastcity.sim.board import Board
from everylastcity.sim.cascade.queues import Queues
from everylastcity.sim.cascade.unit_activation import Activation
from everylastcity.sim.combat.combat_resolution import Combat
from everylastcity.sim.combat.dice import Dice
from everylastcity.sim.initiative_order import in_acting_order

#: A callback that runs after each activation. It may read the state, but must not change it.
AfterActivation: TypeAlias = Callable[[], None]


def run_cascade(board: Board, dice: Dice, after_activation: AfterActivation | None = None) -> None:
    """Carry out every unit's Posture. The order is fixed before anything moves."""
    for unit in board.state.units():
        unit.deeds = ()
    for picture in board.observers.pictures:
        # Units plan on the supply as it is now. Traced later, it would depend on who had moved.
        picture.trace_supply()
        assign_transports(picture)
    busy = (unit for unit in board.state.units() if unit.job and unit.owner != NEUTRAL)
    order = in_acting_order(board.rules, busy, len(board.state.seats))
    waiting = dict.fromkeys(order)
    combat = Combat(board, dice)

    def activate(unit: Unit, first_steps: Route = ()) -> bool:
        blocked = Activation(board, combat, unit).run(first_steps)
        if after_activation:
            after_activation()
        return blocked

    queues = Queues(board, activate)
    for first in order:
        escorts = isinstance(first.job, Escort)
        for unit in (first, *_escorted_unit(board, first)) if escorts else (first,):
            if unit in waiting and board.is_alive(unit):
                del waiting[unit]
                if activate(unit):
                    queues.add(unit)
    queues.settle()


def _escorted_unit(board: Board, unit: Unit) -> list[Unit]:
    """Return the unit that `unit` escorts, in a list of at most one.

    It acts straight after its Escort, so that no enemy can find it alone.
    """
    job = unit.job
    ward = isinstance(job, Escort) and board.state.forces_of(unit.owner).units.get(job.ward)
    return [ward] if ward and needs_guarding(board.rules, ward) else []
