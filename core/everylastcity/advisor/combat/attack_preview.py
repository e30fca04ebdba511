"""Previews an attack: exact odds if the enemy is seen at fidelity 3, or else a range."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.integer_math import round_div
from everylastcity.protocol.events import Fire
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.rules.explained_figures import Figure
from everylastcity.rules.unit_capabilities import strengths_in
from everylastcity.sim.combat.exact_attack import AttackEnding, attack_chances
from everylastcity.sim.imagined.clash_board import ClashBoard

Assumption: TypeAlias = Literal[
    "nothing_moves",
    "no_unseen_support",
    "retreat_as_known",
    "fresh_and_green",
    "remembered",
    "no_unseen_cover",
    "nothing_submerged",
]


@dataclass(frozen=True, slots=True)
class LossRange:
    """The minimum, mean and maximum of a loss."""

    least: int
    mean: int
    most: int


@dataclass(frozen=True, slots=True)
class EndingChance:
    """One possible ending of an attack, and its probability in thousandths."""

    ending: AttackEnding
    chance: int


@dataclass(frozen=True, slots=True)
class BarrageEffect:
    """A barrage's effect on the other `defenders` of a hex: the most `disorder` that one gains."""

    defenders: int
    disorder: LossRange


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """A summary of an attack's possible outcomes. Powers and share are before reaction fire.

    `defender_disorder` is the disorder that the defender gains.
    """

    attack: Figure
    defence: Figure
    share: int
    endings: tuple[EndingChance, ...]
    attacker_loss: LossRange
    defender_loss: LossRange
    reactions: tuple[Fire, ...]
    barrage: BarrageEffect | None
    defender_disorder: LossRange


@dataclass(frozen=True, slots=True)
class AttackPreview:
    """An attack's odds. If `worst` is set, they are a range from `odds` (best) to `worst`."""

    attacker: UnitId
    defender: UnitId
    fire: Fire
    odds: AttackOdds
    worst: AttackOdds | None
    assumptions: tuple[Assumption, ...]


def preview_attack(
    picture: Picture, unit: Unit, origin: Tile, target: Tile, *, quick: bool = False
) -> AttackPreview | None:
    """Return the odds of attacking `target` from `origin`, or None if no defender is known.

    `attack_chances` explains `quick`.
    """
    board, contacts = ClashBoard.of(picture), picture.knowledge.contacts
    vague = [enemy for enemy in picture.believed.values() if contacts[enemy.id].detail is None]
    for enemy in vague:
        board.take(enemy).strength = strengths_in(contacts[enemy.id].thirds or 1)[0]
    defender = board.field.attack_victim(target, unit)
    if defender is None:
        return None
    odds = worst_odds = attack_odds(board, unit, defender, origin, quick=quick)
    if vague:
        board.undo()
        for enemy in map(board.take, vague):
            if enemy.stance is not None:
                enemy.stance, enemy.dug_in = "hold", True
        strongest = board.field.attack_victim(target, unit) or defender
        worst_odds = attack_odds(board, unit, strongest, origin, quick=quick)
    contact, fire, at_sea = (
        contacts[defender.id],
        board.field.fire_of(unit),
        board.field.is_water(target),
    )
    assumed: dict[Assumption, bool] = {
        "nothing_moves": True,
        "no_unseen_support": fire == "attack",
        "no_unseen_cover": fire == "strike",
        "nothing_submerged": at_sea,
        "retreat_as_known": defender.stance is not None or at_sea,
        "fresh_and_green": contact.detail is None or odds != worst_odds,
        "remembered": not contact.live,
    }
    assumptions = tuple(name for name, holds in assumed.items() if holds)
    return AttackPreview(
        unit.id, contact.id, fire, odds, None if odds == worst_odds else worst_odds, assumptions
    )


def attack_odds(
    board: ClashBoard, unit: Unit, defender: Unit, origin: Tile, *, quick: bool = False
) -> AttackOdds:
    """Return the odds of an attack from `origin` on one of the board's units, and move there."""
    attacker = board.take(unit)
    chances = attack_chances(board, attacker, origin, defender.tile, quick=quick)
    outcomes, endings = chances.outcomes.items(), Counter[AttackEnding]()
    for outcome, weight in outcomes:
        endings[outcome.ending] += weight
    total, barrage = endings.total(), None
    if others := max(len(outcome.others) for outcome in chances.outcomes):
        shocks = [(max((h.disorder for h in o.others), default=0), w) for o, w in outcomes]
        barrage = BarrageEffect(others, _spread(shocks))
    exchange = board.field.exchange(attacker, defender, board.field.fire_of(attacker))
    return AttackOdds(
        *exchange.powers(),
        exchange.share,
        tuple(EndingChance(end, round_div(WHOLE * endings[end], total)) for end in sorted(endings)),
        _spread(chances.attacker_loss.items()),
        _spread([(outcome.harm.strength, weight) for outcome, weight in outcomes]),
        chances.reactions,
        barrage,
        _spread([(outcome.harm.disorder, weight) for outcome, weight in outcomes]),
    )


def _spread(losses: Collection[tuple[int, int]]) -> LossRange:
    """Summarise some losses, each of which comes with its weight."""
    weighed, total = sum(loss * weight for loss, weight in losses), sum(w for _, w in losses)
    return LossRange(min(losses)[0], round_div(weighed, total), max(losses)[0])
