"""The exact distribution of an attack, reactions included."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.protocol.events import Fire, Harm, Result
from everylastcity.protocol.forces import Unit
from everylastcity.rules.aftermath import aftermath
from everylastcity.rules.battlefield import Battlefield
from everylastcity.rules.clash import LUCK, Exchange
from everylastcity.rules.troops import can_fire

#: "stopped" is an attacker that reactions broke or destroyed before it could attack.
Ending: TypeAlias = Result | Literal["stopped"]


@dataclass(frozen=True, slots=True)
class Chance:
    """One way that an attack can end. Each harm is the total, from reactions and attack."""

    ending: Ending
    attacker: Harm
    defender: Harm


def reactions(
    field: Battlefield, attacker: Unit, defender: Unit, *, moving: bool
) -> list[tuple[Unit, Fire]]:
    """Who fires on `attacker` before it attacks, in order, if none has yet reacted this turn."""
    if field.fire_of(attacker) == "strike":
        path = field.grid.flight(attacker.tile, defender.tile)
        return [(unit, fire) for _, unit, fire in field.interceptions(path, attacker.owner)]
    sentries = field.sentries(attacker) if moving else []
    shots: list[tuple[Unit, Fire]] = [(unit, "hold_fire") for unit in sentries]
    if field.fire_of(attacker) == "attack":
        guns = [gun for gun in field.guns(defender) if gun not in sentries]
        shots.extend((gun, "support") for gun in guns[:1])
    return shots


def distribution(
    field: Battlefield, attacker: Unit, defender: Unit, *, moving: bool, rests_below: int = 0
) -> dict[Chance, int]:
    """Every ending, weighted, of an attack from `attacker.tile`, which it may be `moving` to.

    The attack is called off if Hold fire brings the mover's strength under `rests_below`.
    """
    rules = field.rules
    all_draws = sum(rules.clash.luck) ** 2
    suffered = {(Harm(0, 0), False): 1}
    for firer, fire in reactions(field, attacker, defender, moving=moving):
        after: dict[tuple[Harm, bool], int] = {}
        for (so_far, rests), weight in suffered.items():
            unit = _harmed(attacker, so_far)
            # Only Hold fire is kept up on an attacker that has already been stopped.
            if not unit.strength or (fire != "hold_fire" and (rests or not can_fire(rules, unit))):
                after[so_far, rests] = after.get((so_far, rests), 0) + weight * all_draws
                continue
            for _, harm, odds in _rolls(field.exchange(firer, unit, fire)):
                worn = fire == "hold_fire" and unit.strength - harm.strength < rests_below
                total = _added(so_far, harm), worn
                after[total] = after.get(total, 0) + weight * odds
        suffered = after

    chances: dict[Chance, int] = {}
    endings: dict[Harm, tuple[Result, Harm]] = {}
    for (so_far, rests), weight in suffered.items():
        unit = _harmed(attacker, so_far)
        if rests or not unit.strength or not can_fire(rules, unit):
            chance = Chance("stopped", so_far, Harm(0, 0))
            chances[chance] = chances.get(chance, 0) + weight * all_draws
            continue
        for own, dealt, odds in _rolls(field.exchange(unit, defender, field.fire_of(unit))):
            if dealt not in endings:
                end = aftermath(field, defender, dealt, unit.tile)
                endings[dealt] = end.result, end.harm
            chance = Chance(endings[dealt][0], _added(so_far, own), endings[dealt][1])
            chances[chance] = chances.get(chance, 0) + weight * odds
    return chances


def _rolls(exchange: Exchange) -> Iterator[tuple[Harm, Harm, int]]:
    """The 25 outcomes. Strength follows only the first draw and disorder only the second."""
    draws = [
        (*exchange.harms(index - LUCK, index - LUCK), weight)
        for index, weight in enumerate(exchange.rules.clash.luck)
    ]
    for own_cost, dealt_cost, cost_weight in draws:
        for own_line, dealt_line, line_weight in draws:
            yield (
                Harm(own_cost.strength, own_line.disorder),
                Harm(dealt_cost.strength, dealt_line.disorder),
                cost_weight * line_weight,
            )


def _added(first: Harm, second: Harm) -> Harm:
    return Harm(first.strength + second.strength, first.disorder + second.disorder)


def _harmed(unit: Unit, harm: Harm) -> Unit:
    harmed = unit.copy()
    harmed.strength -= harm.strength
    harmed.disorder += harm.disorder
    return harmed
