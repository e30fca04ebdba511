"""Resolves attacks and reaction fire with dice, and applies their losses and retreats."""

from everylastcity.protocol.events import DefenderResult, Fate, Harm
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.attack_effects import AttackEffects
from everylastcity.rules.clash_combat_formula import UNHARMED, Exchange
from everylastcity.rules.unit_capabilities import domain_of, has_ability
from everylastcity.sim.board import Board
from everylastcity.sim.combat.attack_sequence import AttackSequence, UnitTest
from everylastcity.sim.combat.dice import Dice


class Combat(AttackSequence):
    """Resolves the fights of one Cascade."""

    def __init__(self, board: Board, dice: Dice) -> None:
        super().__init__(board)
        self._dice = dice

    def _goes_on(self, unit: Unit, test: UnitTest | None = None) -> bool:
        return self._board.is_alive(unit) and (test is None or test(self._board.rules, unit))

    def _shoot(self, reaction: Exchange) -> None:
        board, firer, target = self._board, reaction.attacker, reaction.defender
        harms = reaction.harms(*self._dice.roll(firer))
        result: DefenderResult = "surrendered" if harms[1].strength >= target.strength else "held"
        board.observers.fought(reaction.fire, (firer, target), harms, result)
        board.shelled[target] = None
        self._harm(target, harms[1], firer)

    def _strike(self, attack: Exchange, effects: AttackEffects) -> DefenderResult:
        board, attacker, defender, fire = self._board, attack.attacker, attack.defender, attack.fire
        own, dealt = attack.harms(*self._dice.roll(attacker))
        end, shocks = effects.on_defender(dealt), effects.on_others(dealt)
        board.observers.fought(fire, (attacker, defender), (own, end.harm), end.result)
        for other, shock in zip(effects.others, shocks, strict=True):
            board.observers.fought(fire, (attacker, other), (UNHARMED, shock), "held")
            board.shelled[other] = None
            self._harm(other, shock, attacker)
        if fire == "attack":
            self._count_clash(attacker, defender, end.result)
            self._harm(attacker, own, defender)
        else:
            board.shelled[defender] = None
            if fire == "bombard":
                board.bombarded[defender] = attacker
        defender.routed = defender.routed or end.result == "routed"
        self._harm(defender, end.harm, attacker)
        for tile in end.path:
            board.step(defender, tile, "retreat")
        return end.result

    def _count_clash(self, attacker: Unit, defender: Unit, result: DefenderResult) -> None:
        board = self._board
        for unit in (attacker, defender):
            unit.clashes += 1
            board.clashed[unit] = None
        winner = defender if result == "held" else attacker
        if has_ability(board.rules, winner, "irregular"):
            board.partisan_wins.append(winner)

    def _harm(self, unit: Unit, harm: Harm, foe: Unit) -> None:
        if harm.strength >= unit.strength:
            self._board.remove(unit, self._fate(unit), by=foe.owner)
        else:
            unit.strength -= harm.strength
            unit.disorder += harm.disorder
            self._board.observers.unit_changed(unit)

    def _fate(self, unit: Unit) -> Fate:
        if unit in self._board.in_flight:
            return "shot_down"
        return "sunk" if domain_of(self._board.rules, unit) == "sea" else "surrendered"
