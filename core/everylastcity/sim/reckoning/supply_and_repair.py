"""The Reckoning's steps for supply: supply states, repair, recovery and attrition."""

from dataclasses import replace
from typing import NamedTuple

from everylastcity.command.knowledge.supply_lines import Presence, supply_state, trace_supply
from everylastcity.command.order_stack import restart
from everylastcity.content.ruleset_schema import FULL, SupplyState
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.events import Strained, as_own_unit
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import City, Unit
from everylastcity.rules.supply import SUPPLY_STATES, attrition, repaired_strength
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.sim.board import Board


class Strain(NamedTuple):
    """A seat's `units` whose supply state has worsened, and its `cities` as they were then."""

    units: list[Unit]
    cities: dict[Tile, City]


def trace_supply_states(board: Board) -> list[Strain]:
    """Set the supply state of every unit and city. Return what `report_strains` needs."""
    strains = []
    rules, grid, state = board.rules, board.field.grid, board.state
    presences = [
        Presence.of(rules, grid, state.forces_of(n).units.values()) for n in state.owners()
    ]
    everyone = Presence(*(TileSet.union(grid, layer) for layer in zip(*presences, strict=True)))
    for picture, own in zip(board.observers.pictures, presences[1:], strict=True):
        # Rivals never share a hex.
        enemies = Presence(everyone.occupied - own.occupied, everyone.controlling - own.controlling)
        supply = trace_supply(
            rules, picture.known_terrain, picture.forces, enemies, picture.network
        )
        picture.invalidate_supply()
        for tile, city in picture.forces.cities.items():
            city.supply = supply.at(tile)
        short = dict.fromkeys(own.occupied - supply.supplied)
        worse = []
        for unit in picture.forces.units.values():
            before = unit.supply
            unit.supply = (
                supply_state(rules, supply, unit, unit.tile) if unit.tile in short else "supplied"
            )
            if unit.supply != before and _is_worse(unit.supply, before):
                worse.append(unit)
        worse = [u for u in worse if u.aboard is None and not has_ability(rules, u, "garrison")]
        if worse:
            cities = {tile: city.copy() for tile, city in picture.forces.cities.items()}
            strains.append(Strain(worse, cities))
    return strains


def report_strains(board: Board, strains: list[Strain]) -> None:
    """Report worsened supply, and whether the enemies that the seat knows of explain it.

    This waits until sight is updated, so that the next turn can reuse the floods.
    """
    rules = board.rules
    for units, cities in strains:
        picture = board.observers.pictures[units[0].owner]
        forces, enemies = replace(picture.forces, cities=cities), picture.believed.values()
        known = trace_supply(rules, picture.known_terrain, forces, enemies, picture.network)
        for unit in filter(board.is_alive, units):
            unseen = _is_worse(unit.supply, supply_state(rules, known, unit, unit.tile))
            board.tell(unit.owner, Strained(as_own_unit(unit), unit.supply, 0, unseen))


def _is_worse(state: SupplyState, other: SupplyState) -> bool:
    return SUPPLY_STATES.index(state) > SUPPLY_STATES.index(other)


def repair_and_recover(board: Board) -> None:
    """Repair supplied units, reduce disorder, and dig in units that stayed on Hold."""
    rules, clash = board.rules, board.rules.clash
    for unit in board.state.units():
        clashed = unit in board.clashed
        if unit.strength < FULL and not clashed and unit not in board.shelled:
            unit.strength = repaired_strength(rules, unit)
        if unit.disorder:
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
    concerned = (u for u in board.state.units() if u.cut_off or u.supply == "isolated")
    for unit in list(concerned):
        if unit.aboard is not None:
            unit.cut_off = 0
            continue
        unit.cut_off = unit.cut_off + 1 if _lacks_supply(board, unit) else 0
        loss, cargo = attrition(board.rules, unit, unit.cut_off), board.field.cargo(unit)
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
