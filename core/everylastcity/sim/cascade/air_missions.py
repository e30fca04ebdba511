"""Flies sorties, changes of base and drops. Each takes off and lands in one activation."""

from everylastcity.command.order_stack import record_deed
from everylastcity.command.postures.decide_next_action import target_of_opportunity
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Hunt
from everylastcity.protocol.unit_standing_orders import AttackMotive
from everylastcity.rules.movement import entry_cost
from everylastcity.sim.board import Board
from everylastcity.sim.combat.combat_resolution import Combat


class Flight:
    """One unit's straight flight to a hex. The unit turns back if fire breaks it on the way."""

    def __init__(self, board: Board, combat: Combat, unit: Unit, to: Tile) -> None:
        self._board = board
        self._combat = combat
        self._unit = unit
        self._to = to
        self._ship = unit.aboard
        self._flown = [unit.tile]

    def sortie(self, *, strike: bool) -> None:
        """Fly to the hex and back.

        With `strike`, attack what is on the hex. Without it, attack any target that the unit's job
        finds there.
        """
        unit, base = self._unit, self._flown[0]
        arrived = self._fly_out()
        picture = self._board.observers.pictures[unit.owner]
        if arrived and not strike and (found := target_of_opportunity(picture, unit, base)):
            motive: AttackMotive = "objective" if isinstance(unit.job, Hunt) else "chance"
            record_deed(unit, "attacked", found.tile, motive, found.share)
            arrived, strike = self._fly_to(found.tile), True
        if arrived and strike:
            self._combat.attack(unit, unit.tile, base=base)
        self._fly_back()

    def transfer(self, ship: Unit | None) -> bool:
        """Fly to another base, which may be a `ship`, and return whether the unit landed there."""
        board, unit = self._board, self._unit
        if self._fly_out() and (ship or board.field.is_base(self._to, unit.owner)):
            board.touch_down(unit, ship.id if ship else None)
            return True
        self._fly_back()
        return False

    def drop(self) -> bool:
        """Drop a ground unit by parachute, and return whether it landed on the hex."""
        board, unit, field = self._board, self._unit, self._board.field
        claims = board.state.forces_of(unit.owner).claims
        footing = entry_cost(board.rules, board.rules.units[unit.type].gait, board.ground(self._to))
        clear = field.has_room(self._to, unit) and not field.is_barred(self._to, unit, claims)
        if self._fly_out() and footing and clear:
            board.touch_down(unit, None)
            self._combat.fire_on_mover(unit)
            return True
        self._fly_back()
        return False

    def _fly_out(self) -> bool:
        self._board.take_off(self._unit)
        return self._fly_to(self._to)

    def _fly_to(self, end: Tile) -> bool:
        board, unit = self._board, self._unit
        path = board.field.grid.straight_path(unit.tile, end)
        if self._combat.fly(unit, path):
            self._flown += path
            return True
        unit.status = "recovering"
        if board.is_alive(unit):
            self._flown += path[: path.index(unit.tile) + 1]
        return False

    def _fly_back(self) -> None:
        board, unit = self._board, self._unit
        if board.is_alive(unit):
            for tile in reversed(self._flown[:-1]):
                board.fly(unit, tile)
            board.touch_down(unit, self._ship)
