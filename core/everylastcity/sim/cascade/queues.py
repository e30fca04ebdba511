"""Gives a second chance, at the end of a Cascade, to the units that friends kept from moving."""

from collections.abc import Callable
from itertools import takewhile

from everylastcity.command.making_room import UNWILLING, was_told_to_stay
from everylastcity.command.order_stack import leave_hold, record_deed
from everylastcity.command.postures.decide_next_action import decide
from everylastcity.command.routing.move_toward_destination import caution_of
from everylastcity.command.routing.movement_by_turn import turn_ends
from everylastcity.command.routing.route_search import Route
from everylastcity.command.unit_actions import Stand
from everylastcity.protocol.events import Halted, as_own_unit
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_capabilities import domain_of
from everylastcity.sim.board import Board
from everylastcity.sim.cascade.report_status import set_status


class Queues:
    """The units whose next hex was full of friends when they were activated.

    `activate` activates a unit again, after making it take some steps. It returns whether friends
    still keep the unit from moving.
    """

    def __init__(self, board: Board, activate: Callable[[Unit, Route], bool]) -> None:
        self._board = board
        self._activate = activate
        self._waiting: dict[Unit, None] = {}
        self._stalled: list[Unit] = []
        self._willing: dict[Unit, bool] = {}

    def add(self, unit: Unit) -> None:
        """Make a unit wait until every other has acted. Its `route` must be set."""
        self._waiting[unit] = None

    def settle(self) -> None:
        """Move each waiting unit that can now get on, and set the status of the rest."""
        board = self._board
        # A unit that was driven from its hex meanwhile has lost its place, and its turn.
        able = (u for u in self._waiting if board.is_alive(u) and u not in board.moved)
        self._waiting = dict.fromkeys(sorted(able, key=lambda unit: len(unit.route)))
        while (
            self._try_all(self._move_up) or self._try_all(self._swap) or self._try_all(self._pass)
        ):
            pass
        self._report([*self._waiting, *self._stalled])

    def _try_all(self, way: Callable[[Unit], Route | None]) -> bool:
        """Activate each unit for which `way` returns its first steps. Return whether any did."""
        board, any_acted = self._board, False
        for unit in list(self._waiting):
            if unit not in self._waiting:
                continue
            if not board.is_alive(unit) or unit in board.moved:
                del self._waiting[unit]
            elif (steps := way(unit)) is not None:
                del self._waiting[unit]
                any_acted = True
                if self._activate(unit, steps):
                    self._stalled.append(unit)
        return any_acted

    def _move_up(self, unit: Unit) -> Route | None:
        """Let a unit decide again if there is now room within its move."""
        if self._board.field.has_room(unit.route[0], unit):
            return ()
        return () if self._turns_to_pass(unit) == 1 else None

    def _swap(self, unit: Unit) -> Route | None:
        """Move a friend from a unit's next hex to the unit's own, if one gives way."""
        board, tile = self._board, unit.route[0]
        if unit.aboard is not None or board.field.has_room(tile, unit):
            return None
        friends = [
            friend
            for friend in sorted(board.field.stacks[tile], key=lambda each: each.id)
            if not (friend in board.moved or friend.deeds)
            and board.field.takes_room(friend, tile)
            and board.field.step_cost(friend, tile, unit.tile) is not None
        ]
        oncoming = (f for f in friends if f in self._waiting and f.route[0] == unit.tile)
        if friend := next(oncoming, None):
            friend.route, friend.trail, friend.status = friend.route[1:], (), "marching"
            record_deed(friend, "moved", unit.tile)
        elif friend := next((each for each in friends if self._gives_way(each, unit)), None):
            friend.route = friend.trail = ()
            board.tell(friend.owner, Halted(as_own_unit(friend), "made_room"))
        else:
            return None
        self._waiting.pop(friend, None)
        leave_hold(friend)
        board.step(friend, unit.tile, "march")
        return (tile,)

    def _gives_way(self, friend: Unit, unit: Unit) -> bool:
        """Return whether a friend has no use for its hex, while a unit has."""
        picture = self._board.observers.pictures[unit.owner]
        if was_told_to_stay(friend) or (friend.tile in picture.forces.cities and unit.route[1:]):
            return False
        danger = picture.danger(domain_of(picture.rules, friend))
        if unit.tile in danger and friend.tile not in danger:
            return False
        if friend in self._waiting:
            unwilling = not self._is_willing(friend)
        else:
            unwilling = friend.job is None or friend.status in UNWILLING
        return unwilling and friend not in self._stalled and self._is_willing(unit)

    def _is_willing(self, unit: Unit) -> bool:
        """Return whether a unit would attack the enemy on its route, if it got there."""
        if unit not in self._willing:
            picture = self._board.observers.pictures[unit.owner]
            held = picture.held()
            way = tuple(takewhile(lambda tile: tile not in held, unit.route))
            self._willing[unit] = True
            if way and way != unit.route:
                there = unit.copy()
                there.tile, there.route = way[-1], unit.route[len(way) :]
                action = decide(picture, there, picture.field.allowance(there, there.tile))
                self._willing[unit] = not (isinstance(action, Stand) and action.reason in UNWILLING)
        return self._willing[unit]

    def _pass(self, unit: Unit) -> Route | None:
        """Let a unit through the full hexes ahead, once it has waited as long as they take."""
        turns, waited = self._turns_to_pass(unit), takewhile(unit.tile.__eq__, reversed(unit.trail))
        return self._passage(unit) if turns and turns <= 1 + len(list(waited)) else None

    def _turns_to_pass(self, unit: Unit) -> int | None:
        way = self._passage(unit)
        return (
            len(turn_ends(self._board.observers.pictures[unit.owner], unit, way)) if way else None
        )

    def _passage(self, unit: Unit) -> Route | None:
        """Return the steps through the full hexes ahead to one with room, or None if barred."""
        field, picture = self._board.field, self._board.observers.pictures[unit.owner]
        if unit.aboard is not None:
            return None
        here = unit.tile
        for index, tile in enumerate(unit.route):
            impassable = field.step_cost(unit, here, tile) is None
            if impassable or field.is_barred(tile, unit, picture.forces.claims):
                return None
            if field.has_room(tile, unit):
                exposed = tile in picture.danger(domain_of(picture.rules, unit))
                timid = exposed and caution_of(picture, unit) != "peaceful"
                return None if timid else unit.route[: index + 1]
            if field.is_stopped_by_zone(tile, unit):
                return None
            here = tile
        return None

    def _report(self, units: list[Unit]) -> None:
        """Set the status of the units that did not move. One whose queue moves is not held up."""
        board, moving = self._board, dict(self._board.moved)
        remembered = board.rules.command.patience**2
        units = [unit for unit in units if board.is_alive(unit) and unit not in board.moved]
        while joined := [
            unit
            for unit in units
            if unit not in moving
            and (
                any(map(moving.__contains__, board.field.stacks.get(unit.route[0], ())))
                or (self._turns_to_pass(unit) or remembered + 1) <= remembered
            )
        ]:
            moving.update(dict.fromkeys(joined))
        for unit in units:
            unit.trail = (*unit.trail, unit.tile)[-remembered:]
            set_status(board, unit, "queuing" if unit in moving else "no_room")
