"""The order of an attack: who fires on the attacker first, and when it is stopped."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeAlias

from everylastcity.command.order_stack import leave_hold
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import DefenderResult, Fire
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Take
from everylastcity.rules.attack_effects import AttackEffects
from everylastcity.rules.clash_combat_formula import Exchange
from everylastcity.rules.unit_capabilities import can_fire, has_ability, is_broken, withdraws_below
from everylastcity.sim.board import Board

UnitTest: TypeAlias = Callable[[Ruleset, Unit], bool]


class AttackSequence(ABC):
    """Plays moves, flights and attacks on a Board, with the reactions that they draw.

    A subclass supplies the luck: `Combat` rolls dice, and `ExactAttack` follows every draw at once.
    So the methods here must read the strength and disorder of the acting unit only through
    `_goes_on`.
    """

    def __init__(self, board: Board) -> None:
        self._board = board

    def move_and_attack(self, attacker: Unit, origin: Tile, target: Tile) -> DefenderResult | None:
        """Play the end of a planned attack: the last step, to `origin`, and then the attack.

        An aircraft flies from its base to the target instead, and is left there.
        """
        board = self._board
        if board.field.fire_of(attacker) == "strike":
            base = attacker.tile
            board.take_off(attacker)
            arrived = self.fly(attacker, board.field.grid.straight_path(base, target))
            return self.attack(attacker, target, base) if arrived else None
        if origin != attacker.tile:
            self.march(attacker, origin)
            if not self._goes_on(attacker, _still_attacks):
                return None
        return self.attack(attacker, target)

    def march(self, unit: Unit, tile: Tile) -> bool:
        """Step into a hex, under Hold fire. Return whether the unit's seat saw something new."""
        leave_hold(unit)
        news = self._board.step(unit, tile, "march")
        self.fire_on_mover(unit)
        return news

    def fire_on_mover(self, mover: Unit) -> None:
        """Make each adjacent enemy on Hold fire at a unit that has just moved."""
        for sentry in self._board.field.hold_firers(mover):
            if self._goes_on(mover):
                self._react(sentry, mover, "hold_fire")

    def fly(self, flyer: Unit, path: Sequence[Tile]) -> bool:
        """Fly along a path, under fire. Return False if the unit is stopped where it now is."""
        shots = self._board.field.interceptions(path, flyer.owner)
        for index, tile in enumerate(path):
            self._board.fly(flyer, tile)
            for at, firer, fire in shots:
                if at == index:
                    self._react(firer, flyer, fire)
                    if not self._goes_on(flyer, _is_unbroken):
                        return False
        return True

    def attack(
        self, attacker: Unit, target: Tile, base: Tile | None = None
    ) -> DefenderResult | None:
        """Attack a hex and return the result, or None if supporting fire stops the attacker.

        The target of an air strike retreats away from the aircraft's `base`.
        """
        board, field = self._board, self._board.field
        board.surface(target)
        if has_ability(board.rules, attacker, "submerge"):
            board.expose(attacker)
        defender = field.attack_victim(target, attacker)
        if defender is None:
            raise ValueError(f"there is nothing to attack at hex {target}")
        fire = field.fire_of(attacker)
        if fire == "attack":
            leave_hold(attacker)
            for gun in field.supporting_guns(defender):
                if self._react(gun, attacker, "support"):
                    break
            if not self._goes_on(attacker, can_fire):
                return None
        effects = AttackEffects(field, attacker, defender, attacker.tile if base is None else base)
        return self._strike(field.exchange(attacker, defender, fire), effects)

    def _react(self, firer: Unit, target: Unit, fire: Fire) -> bool:
        """Make a unit fire, unless it has used up its reactions. Return whether it fired."""
        board, fired = self._board, self._board.reactions.get(firer, 0)
        if fired >= (board.rules.air.shots if fire in ("flak", "intercept") else 1):
            return False
        board.reactions[firer] = fired + 1
        self._shoot(board.field.exchange(firer, target, fire))
        return True

    @abstractmethod
    def _goes_on(self, unit: Unit, test: UnitTest | None = None) -> bool:
        """Return whether the acting unit is alive and passes `test`. If not, it is stopped."""

    @abstractmethod
    def _shoot(self, reaction: Exchange) -> None:
        """Resolve a reaction. It harms only its target, which is the acting unit."""

    @abstractmethod
    def _strike(self, attack: Exchange, effects: AttackEffects) -> DefenderResult | None:
        """Resolve the attack itself, and return the defender's result if there is only one."""


def _is_unbroken(rules: Ruleset, unit: Unit) -> bool:
    return not is_broken(rules, unit)


def _still_attacks(rules: Ruleset, unit: Unit) -> bool:
    """Return whether a unit goes on after Hold fire. A worn unit on Take rests instead."""
    rests = isinstance(unit.job, Take) and unit.strength < withdraws_below(rules, unit)
    return can_fire(rules, unit) and not rests
