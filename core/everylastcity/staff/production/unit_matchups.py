"""Measures a unit type against the enemy's mix of types, with the rules' own combat formula."""

from collections.abc import Mapping
from typing import NamedTuple

from everylastcity.content.ruleset_schema import WHOLE, Ruleset
from everylastcity.content.terrain_bits import PLAINS, SHALLOWS, TERRAINS
from everylastcity.content.unit_schema import UnitType
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.clash_combat_formula import ClashSetting, Exchange
from everylastcity.staff.ai_tuning_parameters import Habits

#: Where land fights are measured: twice in the open, once in Forest and once in a Town.
_ON_LAND = (
    (2, ClashSetting(PLAINS, PLAINS, None, None, 1)),
    (1, ClashSetting(PLAINS, TERRAINS.index("forest"), None, None, 1)),
    (1, ClashSetting(PLAINS, PLAINS, KnownCity("", "town", NEUTRAL), None, 1)),
)
_AT_SEA = ((1, ClashSetting(SHALLOWS, SHALLOWS, None, None, 0)),)
#: A share is limited to this, so that no type's odds are endless.
_LARGEST_SHARE = 900


class FightingValue(NamedTuple):
    """A type's odds when it attacks, and when it is attacked.

    Even odds are 100. Both have `numbers_value` added, for what any unit is worth.
    """

    firepower: int
    toughness: int


def fighting_value(
    rules: Ruleset, habits: Habits, seat: Seat, name: str, enemies: Mapping[str, int]
) -> FightingValue:
    """Return the odds of a seat's type against `enemies`, which gives each armed type a weight."""
    kind, own = rules.units[name], Unit(0, seat, name, 0, 0, 0)
    dealt = taken = edge = 0
    for other, weight in enemies.items():
        enemy = Unit(0, NEUTRAL, other, 0, 0, 0)
        dealt += weight * _mean_share(rules, own, enemy)
        taken += weight * _mean_share(rules, enemy, own)
        edge += weight * _edge(habits, kind, rules.units[other])
    total = sum(enemies.values())
    firepower = (_odds(dealt // total) + habits.numbers_value) * edge // (100 * total)
    toughness = _odds(WHOLE - taken // total) + habits.numbers_value
    return FightingValue(firepower, 0 if kind.domain == "air" else toughness)


def _odds(share: int) -> int:
    share = min(share, _LARGEST_SHARE)
    return 100 * share // (WHOLE - share)


def _mean_share(rules: Ruleset, one: Unit, other: Unit) -> int:
    """Return the mean share of `one` when it attacks `other`."""
    kind = rules.units[one.type]
    close = kind.range == 1 and kind.domain != "air"
    settings = _AT_SEA if rules.units[other.type].domain == "sea" else _ON_LAND
    shares = (
        weight * Exchange(rules, one, other, setting, "attack" if close else "bombard").share
        for weight, setting in settings
    )
    return sum(shares) // sum(weight for weight, _ in settings)


def _edge(habits: Habits, kind: UnitType, enemy: UnitType) -> int:
    """Return the percentage by which a type's firepower is scaled against one enemy type.

    It counts what the odds of one exchange leave out: who strikes first, and who can strike back.
    """
    if kind.domain == "air":
        return habits.air_value
    first = (kind.initiative > enemy.initiative) - (kind.initiative < enemy.initiative)
    edge = 100 + habits.first_strike * first
    if kind.range > 1:  # A gun has more shots at an enemy that is slow to reach it.
        closing = habits.engagement_range + (enemy.move if kind.domain == "land" else enemy.range)
        edge = edge * habits.gun_value * (habits.engagement_range + kind.range) // (100 * closing)
    unseen = "submerge" in kind.abilities and "sonar" not in enemy.abilities
    if unseen or "barrage" in kind.abilities:
        edge += edge * habits.ability_value // 100
    return edge
