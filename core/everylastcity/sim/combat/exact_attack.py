"""Plays an attack for every draw at once, to give the exact chance of each outcome."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple, TypeAlias

from everylastcity.content.ruleset_schema import FULL
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.records import record
from everylastcity.protocol.events import DefenderResult, Fire, Harm
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.attack_effects import AttackEffects
from everylastcity.rules.clash_combat_formula import LUCK, UNHARMED, Exchange, limited_harm
from everylastcity.sim.board import Board
from everylastcity.sim.combat.attack_sequence import AttackSequence, UnitTest

#: "stopped" means that reactions broke or destroyed the attacker before it could attack.
AttackEnding: TypeAlias = DefenderResult | Literal["stopped"]
#: The weight of each possible value of something.
Weights: TypeAlias = dict[int, int]


class AttackOutcome(NamedTuple):
    """What an attack does: the defender's ending and harm, and a barrage's harm to the `others`."""

    ending: AttackEnding
    harm: Harm
    others: tuple[Harm, ...] = ()


@record
class AttackChances:
    """The weight of each outcome, and of each total loss of strength by the attacker.

    Both sets of weights have the same sum. `reactions` has the fire that the attacker may meet.
    """

    outcomes: dict[AttackOutcome, int]
    attacker_loss: Weights
    reactions: tuple[Fire, ...]


def attack_chances(
    board: Board, attacker: Unit, origin: Tile, target: Tile, *, quick: bool = False
) -> AttackChances:
    """Return the chances of `move_and_attack`. The attacker moves, but no unit is harmed.

    With `quick`, every reaction has draws of 0. That is no longer exact if there are reactions,
    but many of them then take little longer than none.
    """
    strength, disorder = attacker.strength, attacker.disorder
    attack = ExactAttack(board, attacker, quick=quick)
    attack.move_and_attack(attacker, origin, target)
    attacker.strength, attacker.disorder = strength, disorder
    losses = {strength - left: weight for left, weight in attack.strength_left.items()}
    return AttackChances(dict(attack.outcomes), losses, tuple(attack.reactions))


def strike_outcomes(attack: Exchange, effects: AttackEffects) -> list[tuple[AttackOutcome, int]]:
    """Return the outcomes of an attack whose reactions are over, with weights. Some may repeat."""
    return _outcomes([(_draws(attack), 1)], attack.defender, effects)


class _Draws(NamedTuple):
    """The losses of an exchange, before they are limited to what each unit has left.

    The draws for strength and for disorder are independent of each other.
    """

    own_strength: Weights
    strength: Weights
    disorder: Weights


class ExactAttack(AttackSequence):
    """Follows every draw of one attack. Get the result from `attack_chances`.

    Reactions change only the attacker's strength and disorder. So draws that leave those equal are
    merged, and the work grows with the number of such conditions, not of sequences of draws.
    """

    def __init__(self, board: Board, attacker: Unit, *, quick: bool = False) -> None:
        super().__init__(board)
        self._reaction_draws = _middle_draws if quick else _draws
        self._attacker = attacker
        self._conditions = {(attacker.strength, attacker.disorder): 1}
        self.outcomes: defaultdict[AttackOutcome, int] = defaultdict(int)
        self.strength_left: defaultdict[int, int] = defaultdict(int)
        self.reactions: list[Fire] = []

    def _goes_on(self, unit: Unit, test: UnitTest | None = None) -> bool:
        rules, going, stopped = self._board.rules, {}, 0
        for condition, weight in self._conditions.items():
            unit.strength, unit.disorder = condition
            if unit.strength and (test is None or test(rules, unit)):
                going[condition] = weight
            else:
                self.strength_left[unit.strength] += weight
                stopped += weight
        if stopped:
            self.outcomes[AttackOutcome("stopped", UNHARMED)] += stopped
        self._conditions = going
        return bool(going)

    def _shoot(self, reaction: Exchange) -> None:
        self.reactions.append(reaction.fire)
        after: defaultdict[tuple[int, int], int] = defaultdict(int)
        for strength, disorder, weight, draws in self._draw(reaction, self._reaction_draws):
            lines = [(min(disorder + more, FULL), odds) for more, odds in draws.disorder.items()]
            for lost, cost_odds in draws.strength.items():
                left, both = max(0, strength - lost), weight * cost_odds
                for shaken, line_odds in lines:
                    after[left, shaken] += both * line_odds
        self._conditions = after

    def _strike(self, attack: Exchange, effects: AttackEffects) -> None:
        any_draw = sum(self._board.rules.clash.luck)
        shares: dict[int, tuple[_Draws, int]] = {}
        for strength, _, weight, draws in self._draw(attack, _draws):
            shares[attack.share] = draws, shares.get(attack.share, (draws, 0))[1] + weight
            for lost, odds in draws.own_strength.items():
                self.strength_left[max(0, strength - lost)] += weight * odds * any_draw
        for outcome, weight in _outcomes(list(shares.values()), attack.defender, effects):
            self.outcomes[outcome] += weight

    def _draw(
        self, exchange: Exchange, draws_of: Callable[[Exchange], _Draws]
    ) -> Iterator[tuple[int, int, int, _Draws]]:
        """Weigh an exchange for each condition of the attacker, and yield both with the weight.

        Whatever has already ended is the same for all of this exchange's draws.
        """
        unit, all_draws = self._attacker, sum(self._board.rules.clash.luck) ** 2
        for outcome in self.outcomes:
            self.outcomes[outcome] *= all_draws
        for left in self.strength_left:
            self.strength_left[left] *= all_draws
        by_share: dict[int, _Draws] = {}
        for condition, weight in self._conditions.items():
            unit.strength, unit.disorder = condition
            exchange.weigh()
            if exchange.share not in by_share:
                by_share[exchange.share] = draws_of(exchange)
            yield *condition, weight, by_share[exchange.share]


def _draws(exchange: Exchange) -> _Draws:
    own: Weights = {}
    strength: Weights = {}
    disorder: Weights = {}
    for luck, odds in enumerate(exchange.rules.clash.luck, -LUCK):
        own_cost, _, cost, line = exchange.losses(luck, luck)
        own[own_cost] = own.get(own_cost, 0) + odds
        strength[cost] = strength.get(cost, 0) + odds
        disorder[line] = disorder.get(line, 0) + odds
    return _Draws(own, strength, disorder)


def _middle_draws(exchange: Exchange) -> _Draws:
    own_cost, _, cost, line = exchange.losses(0, 0)
    weight = sum(exchange.rules.clash.luck)
    return _Draws({own_cost: weight}, {cost: weight}, {line: weight})


def _outcomes(
    attacks: list[tuple[_Draws, int]], defender: Unit, effects: AttackEffects
) -> list[tuple[AttackOutcome, int]]:
    dealt: defaultdict[tuple[int, int], int] = defaultdict(int)
    for draws, weight in attacks:
        for cost, cost_odds in draws.strength.items():
            for line, line_odds in draws.disorder.items():
                dealt[cost, line] += weight * cost_odds * line_odds
    outcomes = []
    for (cost, line), weight in dealt.items():
        harm = limited_harm(defender, cost, line)
        end = effects.on_defender(harm)
        others = effects.on_others(harm) if effects.others else ()
        outcomes.append((AttackOutcome(end.result, end.harm, others), weight))
    return outcomes
