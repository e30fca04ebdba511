"""Moves a unit along its route, step by step, until the true map or an enemy stops it."""

from everylastcity.command.order_stack import leave_hold
from everylastcity.command.postures.decide_next_action import decide
from everylastcity.command.reflex_unit_reactions import empty_city_beside
from everylastcity.command.routing.move_toward_destination import needs_guarding
from everylastcity.command.routing.pathfinding import Route
from everylastcity.command.unit_actions import Walk
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Explore
from everylastcity.rules.movement import MoveAllowance
from everylastcity.sim.board import Board
from everylastcity.sim.combat.combat_resolution import Combat


class UnitMover:
    """Moves one unit. `waiting` holds the units that have not yet been activated.

    `stopped_for_escort` is set if the unit stopped short of an enemy because it has no escort.
    """

    def __init__(self, board: Board, combat: Combat, unit: Unit, waiting: dict[Unit, None]) -> None:
        self._board = board
        self._combat = combat
        self._unit = unit
        self._waiting = waiting
        self._picture = board.observers.pictures[unit.owner]
        self.stopped_for_escort = False

    def walk(self, route: Route, allowance: MoveAllowance, most: int) -> None:
        """Take at least one step, or else use up the unit's movement.

        Stops after `most` steps, or when the unit sees something new.
        """
        board, unit, known = self._board, self._unit, self._picture.knowledge.ground
        unexplored = [tile for tile in route if tile not in known]
        charted, rest = len(known), len(route) - most
        while len(route) > rest and not allowance.spent and board.is_alive(unit):
            steps = self._next_steps(route, allowance.copy())
            if not steps:
                allowance.halt()
                break
            news = False
            for tile in steps:
                news |= self._step(tile, allowance)
            route = route[len(steps) :]
            if news or any(tile in known for tile in unexplored):
                break
            if empty_city_beside(self._picture, unit) is not None:
                break
        # A route through unexplored hexes is a guess, so it is planned again each time.
        unit.route = () if unexplored else route
        # An explorer keeps its route until it reveals new hexes, which counts as progress.
        if isinstance(unit.job, Explore):
            unit.route, unit.trail = ((), ()) if len(known) > charted else (route, unit.trail)

    def _next_steps(self, route: Route, allowance: MoveAllowance) -> Route:
        """Return the steps to the next hex where the unit can stop, passing through full hexes."""
        field, unit = self._board.field, self._unit
        here = unit.tile
        for index, tile in enumerate(route):
            cost = field.step_cost(unit, here, tile)
            if cost is None or not allowance.affords(cost):
                break
            if field.is_barred(tile, unit, self._picture.forces.claims):
                self._board.surface(tile)
                break
            if self._needs_escort_at(tile):
                self.stopped_for_escort = True
                break
            if field.has_room(tile, unit):
                return route[: index + 1]
            allowance.pay(cost, into_zone=field.is_stopped_by_zone(tile, unit))
            here = tile
        # A unit swaps places only to get past a hex, never to enter the last hex of its route.
        must_pass = here != unit.tile and len(route) > 1 and unit.aboard is None
        return route[:1] if must_pass and self._swap_with_friend(route[0]) else ()

    def _needs_escort_at(self, tile: Tile) -> bool:
        """Return whether a unit that needs guarding would be next to a known enemy, unescorted."""
        board, unit = self._board, self._unit
        if not needs_guarding(board.rules, unit):
            return False
        return not board.field.combatants(tile, unit.owner) and tile in self._picture.threat()[1]

    def _swap_with_friend(self, tile: Tile) -> bool:
        """Swap places with a friendly unit on the full hex `tile`, and return whether that worked.

        The other unit must be coming the opposite way, or be idle.
        """
        board, unit, field = self._board, self._unit, self._board.field
        if field.in_zone(tile, unit.owner) or field.in_zone(unit.tile, unit.owner):
            return False
        for friend in sorted(field.stacks[tile], key=lambda each: each.id):
            if friend in board.moved or friend.routed or not field.takes_room(friend, tile):
                continue
            if field.step_cost(friend, tile, unit.tile) is None:
                continue
            wanted = decide(self._picture, friend, field.allowance(friend, tile))
            oncoming = isinstance(wanted, Walk) and wanted.route[0] == unit.tile
            idle = friend.job is None and friend.stance != "hold" and tile not in field.cities
            if oncoming or idle:
                self._waiting.pop(friend, None)
                leave_hold(friend)
                board.step(friend, unit.tile, "march")
                friend.route, friend.trail = friend.route[1:], ()
                friend.status = "marching" if oncoming else friend.status
                return True
        return False

    def _step(self, tile: Tile, allowance: MoveAllowance) -> bool:
        board, unit = self._board, self._unit
        cost = board.field.step_cost(unit, unit.tile, tile) or 0
        leave_hold(unit)
        news = board.step(unit, tile, "march")
        allowance.pay(cost, into_zone=board.field.is_stopped_by_zone(tile, unit))
        self._combat.fire_on_mover(unit)
        return news
