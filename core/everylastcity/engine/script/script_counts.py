"""Counts the hexes and units that a scenario's objectives and triggers ask about."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from everylastcity.content.drawn_map_schema import Drawing, DrawnUnit, HexPosition
from everylastcity.content.scenario_script import EventTrigger, ScenarioObjective
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.rules.objectives import UnitChoice, halves_of, is_chosen
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.sim.board import Board
from everylastcity.sim.script_state import DepartedUnits, ScriptState
from everylastcity.sim.state import State

#: The halves of units, by seat, type and group.
Census: TypeAlias = Counter[tuple[Seat, str, str | None]]


def take_census(state: State, first_new_ids: Sequence[UnitId] | None = None) -> Census:
    """Count every seat's units, leaving out those numbered from its `first_new_ids` on."""
    census = Census()
    for seat, side in enumerate(state.seats):
        for unit in side.forces.units.values():
            if first_new_ids is None or unit.id < first_new_ids[seat]:
                census[seat, unit.type, unit.group] += halves_of(unit)
    return census


def record_losses(script: ScriptState, losses: Mapping[tuple[Seat, str, str | None], int]) -> None:
    """Add to the totals of lost units."""
    total = Census({(each.seat, each.type, each.group): each.halves for each in script.lost})
    total.update(losses)
    script.lost = tuple(DepartedUnits(*key, halves) for key, halves in total.items())


class ScriptCounter:
    """Answers a script's questions about the true position. Units are counted in halves."""

    def __init__(
        self, board: Board, drawing: Drawing, script: ScriptState, awaited: Sequence[DrawnUnit]
    ) -> None:
        """`awaited` has the units of the events that can still happen."""
        self._board = board
        self._drawing = drawing
        self._script = script
        self._awaited = awaited

    def units(self, seat: Seat, choice: UnitChoice) -> list[Unit]:
        """Return a seat's chosen units."""
        rules, units = self._board.rules, self._board.state.seats[seat].forces.units.values()
        return [unit for unit in units if is_chosen(rules, choice, unit.type, unit.group)]

    def units_near(self, wanted: ScenarioObjective | EventTrigger) -> list[Unit]:
        """Return the chosen units that are near enough to any of the hexes."""
        distance, tiles = self._board.field.grid.distance, self.tiles(wanted.at)
        return [
            unit
            for unit in self.units(wanted.seat, wanted)
            if any(distance(unit.tile, tile) <= wanted.within for tile in tiles)
        ]

    def tiles(self, places: Iterable[HexPosition]) -> list[Tile]:
        """Return the hexes at some columns and rows."""
        return [self._drawing.tile(at) for at in places]

    def lost(self, seats: Iterable[Seat], choice: UnitChoice) -> int:
        """Return the halves of the chosen units that some seats have lost in the whole game."""
        return sum(self._departed(self._script.lost, seat, choice) for seat in seats)

    def evacuated(self, seat: Seat, choice: UnitChoice) -> int:
        """Return the halves of the chosen units that a seat has evacuated."""
        return self._departed(self._script.evacuated, seat, choice)

    def still_to_arrive(self, seat: Seat, choice: UnitChoice) -> int:
        """Return the halves of a seat's chosen units that events may yet bring."""
        own = (
            DepartedUnits(seat, u.type, u.group, 2 * u.count)
            for u in self._awaited
            if u.seat == seat
        )
        return self._departed(own, seat, choice)

    def places_met(self, objective: ScenarioObjective) -> tuple[Tile, ...]:
        """Return those of an objective's hexes that count for it now."""
        return tuple(tile for tile in self.tiles(objective.at) if self._counts(objective, tile))

    def _departed(self, departed: Iterable[DepartedUnits], seat: Seat, choice: UnitChoice) -> int:
        rules, own = self._board.rules, (each for each in departed if each.seat == seat)
        return sum(each.halves for each in own if is_chosen(rules, choice, each.type, each.group))

    def _counts(self, objective: ScenarioObjective, tile: Tile) -> bool:
        board, seat = self._board, objective.seat
        city = board.state.seats[seat].forces.cities.get(tile)
        if objective.do == "govern":
            return city is not None and city.integration >= objective.level
        if objective.do == "calm":
            return city is not None and city.unrest <= objective.level
        if objective.do != "supply" and (tile in board.field.cities or tile in board.state.ruins):
            return city is not None
        area = board.field.grid.disc(tile, objective.within)
        near = [u for each in area for u in board.field.stacks.get(each, ()) if u.aboard is None]
        if objective.do == "supply":
            traced = board.state.turn > 0  # Supply is first traced after the script has opened.
            return traced and any(u.owner == seat and u.supply == "supplied" for u in near)
        owners = [unit.owner for unit in near if self._occupies(unit)]
        if objective.do == "take":
            return seat in owners
        return all(unit.owner == seat for unit in board.field.stacks.get(tile, ()))

    def _occupies(self, unit: Unit) -> bool:
        rules = self._board.rules
        fights = has_ability(rules, unit, "combat") or rules.units[unit.type].gait == "ship"
        return fights and not unit.routed
