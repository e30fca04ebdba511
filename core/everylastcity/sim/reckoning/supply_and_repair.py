"""The Reckoning's steps for supply: supply states, repair, recovery and attrition."""

from everylastcity.command.knowledge.supply_lines import supply_state, trace_supply
from everylastcity.command.order_stack import restart
from everylastcity.protocol.events import Strained, as_own_unit
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.supply import SUPPLY_STATES, attrition
from everylastcity.rules.unit_capabilities import full_strength, has_ability
from everylastcity.sim.board import Board


def trace_supply_states(board: Board) -> None:
    """Set the supply state of every unit and city."""
    rules = board.rules
    for seat, picture in enumerate(board.observers.pictures):
        enemies = (unit for unit in board.state.units() if unit.owner != seat)
        supply = trace_supply(
            rules, picture.known_terrain, picture.forces, enemies, picture.network
        )
        picture.invalidate_supply()
        for tile, city in picture.forces.cities.items():
            city.supply = supply.at(tile)
        for unit in picture.forces.units.values():
            before, unit.supply = unit.supply, supply_state(rules, supply, unit, unit.tile)
            worse = SUPPLY_STATES.index(unit.supply) > SUPPLY_STATES.index(before)
            if worse and unit.aboard is None and not has_ability(rules, unit, "garrison"):
                expected = supply_state(rules, picture.supply, unit, unit.tile)
                unseen = SUPPLY_STATES.index(unit.supply) > SUPPLY_STATES.index(expected)
                board.tell(seat, Strained(as_own_unit(unit), unit.supply, 0, unseen))


def repair_and_recover(board: Board) -> None:
    """Repair supplied units, reduce disorder, and dig in units that stayed on Hold."""
    rules, clash = board.rules, board.rules.clash
    for unit in board.state.units():
        clashed = unit in board.clashed
        if not clashed and unit not in board.shelled:
            repair = rules.supply.states[unit.supply].repair
            unit.strength = min(unit.strength + repair, full_strength(unit))
        recovered = clash.recovery_after_clash if clashed else clash.recovery
        unit.disorder = max(0, unit.disorder - recovered)
        unit.routed = unit.routed and unit.disorder >= clash.rally_below
        unit.dug_in = unit.stance == "hold" and unit not in board.moved and unit.aboard is None
        if unit.routed:
            unit.status = "routed"
        elif unit.status == "routed":
            restart(unit)


def apply_attrition(board: Board) -> None:
    """Take strength from each unit that has been isolated for longer than its endurance."""
    starved = []
    for unit in [unit for unit in board.state.units() if unit.aboard is None]:
        unit.cut_off = unit.cut_off + 1 if _lacks_supply(board, unit) else 0
        loss, cargo = attrition(board.rules, unit, unit.cut_off), board.field.cargo(unit)
        for each in cargo:
            each.cut_off = 0
        if loss >= unit.strength:
            starved.append(unit)
            continue
        for each in (unit, *cargo) if loss else ():
            if loss >= each.strength:
                starved.append(each)
            else:
                each.strength -= loss
                board.tell(each.owner, Strained(as_own_unit(each), each.supply, loss, unseen=False))
    board.remove_all(starved, "starved", by=None)


def _lacks_supply(board: Board, unit: Unit) -> bool:
    if (
        unit.supply != "isolated"
        or unit.owner == NEUTRAL
        or has_ability(board.rules, unit, "garrison")
    ):
        return False
    at_home = unit.tile in board.state.forces_of(unit.owner).cities
    return not at_home or board.field.has_adjacent_enemy(unit.tile, unit.owner)
