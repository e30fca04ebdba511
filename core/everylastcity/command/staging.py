"""What an accepted order does to a seat's own forces. It touches nothing else."""

from typing import assert_never

from everylastcity.command.city_staging import stage_for_cities
from everylastcity.command.regroup import joined, split
from everylastcity.content.ruleset import Ruleset, Stance
from everylastcity.kernel.hexes import Grid
from everylastcity.protocol.forces import Forces, Unit
from everylastcity.protocol.orders import (
    Disband,
    Join,
    RealmOrder,
    SetPosture,
    SetStance,
    Split,
    Staged,
)
from everylastcity.protocol.postures import Defend, Garrison, Posture
from everylastcity.rules.economy import pool_cap, refund


def stage(rules: Ruleset, grid: Grid, forces: Forces, order: Staged) -> None:
    """Carry out an order that `Vetting` has passed."""
    if isinstance(order, RealmOrder):
        stage_for_cities(rules, grid, forces, order)
        return
    match order:
        case SetPosture():
            for number in order.units:
                assign(forces.units[number], order.posture)
        case SetStance():
            for number in order.units:
                unit = forces.units[number]
                take_stance(unit, order.stance)
                if order.stance == "hold" and not isinstance(unit.posture, Defend | Garrison):
                    assign(unit, None)
        case Join():
            numbers = dict.fromkeys(order.units)
            survivors = {unit.id: unit for unit in joined([forces.units[n] for n in numbers])}
            forces.units.update(survivors)
            for number in numbers:
                if number not in survivors:
                    del forces.units[number]
        case Split():
            split(forces, forces.units[order.unit])
        case Disband():
            for number in dict.fromkeys(order.units):
                room = max(0, pool_cap(rules, forces) - forces.manpower)
                forces.manpower += min(room, refund(rules, forces, forces.units.pop(number)))
        case _:
            assert_never(order)


def assign(unit: Unit, posture: Posture | None) -> None:
    """Give a unit a fresh start on a job, or on none."""
    unit.posture = posture
    unit.status = "ordered" if posture else "awaiting_orders"
    unit.route = unit.trail = ()


def take_stance(unit: Unit, stance: Stance) -> None:
    """Change a unit's Stance. Only one that stays on Hold stays dug in."""
    unit.dug_in = unit.dug_in and stance == "hold"
    unit.stance = stance
