"""Moves a unit along its route, step by step, until the true map or an enemy stops it."""

from itertools import filterfalse

from everylastcity.command.reflex_unit_reactions import empty_city_beside
from everylastcity.command.routing.move_toward_destination import needs_guarding
from everylastcity.command.routing.route_search import Route
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Explore
from everylastcity.rules.movement import MoveAllowance
from everylastcity.sim.board import Board
from everylastcity.sim.combat.combat_resolution import Combat


class UnitMover:
    """Moves one unit.

    `stopped_for_escort` is set if the unit stopped short of an enemy because it has no escort, and
    `stopped_by_friends` if it could not get past a full hex.
    """

    def __init__(self, board: Board, combat: Combat, unit: Unit) -> None:
        self._board = board
        self._combat = combat
        self._unit = unit
        self._picture = board.observers.pictures[unit.owner]
        self._own = self._picture.forces.units
        self.stopped_for_escort = self.stopped_by_friends = False

    def walk(self, route: Route, allowance: MoveAllowance, most: int) -> None:
        """Take at least one step, or else use up the unit's movement.

        Stops after `most` steps, or when the unit sees something new.
        """
        unit, known = self._unit, self._picture.knowledge.ground
        charted, rest = len(known), len(route) - most
        guessed = list(filterfalse(known.__contains__, route))
        while len(route) > rest and allowance.points > 0:
            count = self._steps_to_next_stop(route, allowance)
            if not count:
                allowance.halt()
                break
            news = self.take_steps(route[:count], allowance)
            route = route[count:]
            if (
                news
                or unit.id not in self._own
                or (guessed and any(map(known.__contains__, guessed)))
            ):
                break
            if allowance.points > 0 and empty_city_beside(self._picture, unit) is not None:
                break
        unit.route = route
        # An explorer keeps its route until it reveals new hexes, which counts as progress.
        if len(known) > charted and isinstance(unit.job, Explore):
            unit.route = unit.trail = ()

    def take_steps(self, steps: Route, allowance: MoveAllowance) -> bool:
        """Take some steps, whatever they cost. Return whether the unit saw something new."""
        field, unit, news = self._board.field, self._unit, False
        for tile in steps:
            cost = field.step_cost(unit, unit.tile, tile) or 0
            news |= self._combat.march(unit, tile)
            near_enemy = allowance.points > cost and tile in self._picture.danger()
            allowance.pay(cost, into_zone=near_enemy and field.is_stopped_by_zone(tile, unit))
            if unit.id not in self._own:
                break
        return news

    def _steps_to_next_stop(self, route: Route, allowance: MoveAllowance) -> int:
        """Return the number of steps to the next hex that has room, or 0 if it is out of reach."""
        field, unit = self._board.field, self._unit
        here, guarded = unit.tile, needs_guarding(self._board.rules, unit)
        for index, tile in enumerate(route):
            cost = field.step_cost(unit, here, tile)
            if cost is None or not allowance.affords(cost):
                break
            occupied = tile in field.stacks or tile in field.cities
            if occupied and field.is_barred(tile, unit, self._picture.forces.claims):
                self._board.surface(tile)
                break
            if (
                guarded
                and tile in self._picture.danger()
                and not field.combatants(tile, unit.owner)
            ):
                self.stopped_for_escort = True
                break
            if not occupied or field.has_room(tile, unit):
                return index + 1
            allowance, here = allowance.copy(), tile
            allowance.pay(cost, into_zone=field.is_stopped_by_zone(tile, unit))
        self.stopped_by_friends = here != unit.tile
        return 0
