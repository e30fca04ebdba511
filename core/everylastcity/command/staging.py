"""What an accepted order does to a seat's own forces. It touches nothing else."""

from typing import assert_never

from everylastcity.command.city_staging import stage_for_cities
from everylastcity.command.formations import close_ranks, enlist, set_formation
from everylastcity.command.jobs import replace_orders, take_stance
from everylastcity.command.regroup import joined, split
from everylastcity.command.sanctions import sanction
from everylastcity.content.ruleset import Ruleset
from everylastcity.kernel.hexes import Grid
from everylastcity.protocol.forces import Forces, Unit
from everylastcity.protocol.orders import (
    Concede,
    Disband,
    Enlist,
    IssueUltimatum,
    Join,
    RealmOrder,
    SetFormation,
    SetPosture,
    SetSanctions,
    SetStance,
    Split,
    Staged,
    UnitOrder,
)
from everylastcity.protocol.postures import Embark, Ferry, Posted
from everylastcity.rules.economy import pool_cap, refund


def stage(rules: Ruleset, grid: Grid, forces: Forces, order: Staged) -> None:
    """Carry out an order that has been accepted."""
    if isinstance(order, RealmOrder):
        stage_for_cities(rules, grid, forces, order)
    elif isinstance(order, IssueUltimatum):
        forces.ultimatum = True
    elif isinstance(order, Concede):
        forces.conceded = True
    elif isinstance(order, SetFormation):
        set_formation(rules, forces, order.number, order.formation)
    else:
        units = [
            forces.units[n] for n in ((order.unit,) if isinstance(order, Split) else order.units)
        ]
        touched = dict.fromkeys(u.formation for u in units if u.in_step and u.formation is not None)
        _stage_for_units(rules, forces, order)
        for number in touched:
            close_ranks(rules, forces, number)


def _dismiss_passengers(forces: Forces, ship: Unit) -> None:
    """Stop those who are on their way to a ferry, which is to ply no more."""
    if isinstance(ship.posture, Ferry):
        for unit in forces.units.values():
            if unit.posture == Embark(ship.id):
                replace_orders(unit, None)


def _stage_for_units(rules: Ruleset, forces: Forces, order: UnitOrder) -> None:
    match order:
        case SetPosture():
            for number in order.units:
                if not isinstance(order.posture, Ferry):
                    _dismiss_passengers(forces, forces.units[number])
                replace_orders(forces.units[number], order.posture, order.until, order.stack)
        case SetSanctions():
            for number in order.units:
                sanction(forces.units[number], order.sanctions)
        case Enlist():
            enlist(rules, forces, [forces.units[number] for number in order.units], order.formation)
        case SetStance():
            for number in order.units:
                unit = forces.units[number]
                take_stance(unit, order.stance)
                if order.stance == "hold" and not isinstance(unit.posture, Posted):
                    replace_orders(unit, None)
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
