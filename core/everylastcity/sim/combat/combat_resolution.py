"""Resolves attacks and reaction fire: draws the luck, and applies losses and retreats."""

from everylastcity.content.ruleset_schema import FULL
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import DefenderResult, Fate, Fire, Harm
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.hold_retreat_or_surrender import Aftermath, aftermath
from everylastcity.rules.unit_capabilities import can_fire, domain_of, has_ability
from everylastcity.sim.board import Board
from everylastcity.sim.combat.dice import Dice


class Combat:
    """Resolves the fights of one Cascade."""

    def __init__(self, board: Board, dice: Dice) -> None:
        self._board = board
        self._dice = dice

    def fire_on_mover(self, mover: Unit) -> None:
        """Make each adjacent enemy on Hold fire at a unit that has just moved."""
        board = self._board
        for sentry in board.field.hold_firers(mover):
            if sentry not in board.reacted and board.is_alive(mover):
                self._react(sentry, mover, "hold_fire")

    def intercept(self, firer: Unit, flyer: Unit, fire: Fire) -> None:
        """Make `firer` fire at a unit in flight, unless it has already reacted this turn."""
        if firer not in self._board.reacted:
            self._react(firer, flyer, fire)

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
            guns = [gun for gun in field.supporting_guns(defender) if gun not in board.reacted]
            if guns:
                self._react(guns[0], attacker, "support")
            if not board.is_alive(attacker) or not can_fire(board.rules, attacker):
                return None
        own, dealt = self._roll(attacker, defender, fire)
        end = aftermath(field, defender, dealt, attacker.tile if base is None else base)
        others = [u for u in field.stacks[target] if u is not defender and field.defends(u)]
        if fire == "bombard":
            board.bombarded[defender] = attacker
        self._apply_result(attacker, defender, fire, own, end)
        for other in others if has_ability(board.rules, attacker, "barrage") else ():
            if not board.is_alive(attacker):
                break
            shock = Harm(0, min(dealt.disorder, FULL - other.disorder))
            self._apply_result(attacker, other, fire, own, Aftermath("held", shock))
        return end.result

    def _react(self, firer: Unit, target: Unit, fire: Fire) -> None:
        self._board.reacted[firer] = None
        own, dealt = self._roll(firer, target, fire)
        result: DefenderResult = "surrendered" if dealt.strength >= target.strength else "held"
        self._apply_result(firer, target, fire, own, Aftermath(result, dealt))

    def _roll(self, attacker: Unit, defender: Unit, fire: Fire) -> tuple[Harm, Harm]:
        exchange = self._board.field.exchange(attacker, defender, fire)
        return exchange.harms(*self._dice.roll(attacker))

    def _apply_result(
        self, attacker: Unit, defender: Unit, fire: Fire, own: Harm, end: Aftermath
    ) -> None:
        board = self._board
        board.observers.fought(fire, (attacker, defender), (own, end.harm), end.result)
        if fire == "attack":
            for unit in (attacker, defender):
                unit.clashes += 1
                board.clashed[unit] = None
            winner = defender if end.result == "held" else attacker
            if has_ability(board.rules, winner, "irregular"):
                board.partisan_wins.append(winner)
        else:
            board.shelled[defender] = None
        defender.routed = defender.routed or end.result == "routed"
        for unit, harm, foe in ((attacker, own, defender), (defender, end.harm, attacker)):
            if harm.strength >= unit.strength:
                board.remove(unit, self._fate(unit), by=foe.owner)
            else:
                unit.strength -= harm.strength
                unit.disorder += harm.disorder
                board.observers.unit_changed(unit)
        for tile in end.path:
            board.step(defender, tile, "retreat")

    def _fate(self, unit: Unit) -> Fate:
        if unit in self._board.in_flight:
            return "shot_down"
        return "sunk" if domain_of(self._board.rules, unit) == "sea" else "surrendered"
