"""What one more unit of a type would add to the AI's army or fleet."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.unit_schema import UnitType
from everylastcity.protocol.game_setup import Seat
from everylastcity.staff.ai_memory_between_turns import Memory
from everylastcity.staff.ai_tuning_parameters import Habits
from everylastcity.staff.production.unit_matchups import FightingValue, fighting_value

#: Types are measured against only this many of the enemy's commonest types.
_ENEMY_TYPES = 4
#: A force is taken to have at least this much firepower and toughness.
_LEAST_FORCE = 300


class ForceValue:
    """The army (with its aircraft) or the fleet, measured against what the enemy has shown.

    A force is worth its firepower times its toughness, so a type adds most where it has what the
    force lacks. `types` are those that could join it.
    """

    def __init__(
        self,
        rules: Ruleset,
        habits: Habits,
        memory: Memory,
        seat: Seat,
        domain: Literal["land", "sea"],
        owned: Iterable[str],
    ) -> None:
        self._rules = rules
        self._habits = habits
        self._seat = seat
        self._variety = habits.variety[domain]
        self.types = [name for name, kind in rules.units.items() if _joins(kind, domain)]
        self._enemies = _enemy_mix(rules, memory, [n for n in self.types if rules.units[n].move])
        seen = [(rules.units[name], weight) for name, weight in memory.enemy_types.items()]
        anti_air = sum(weight for kind, weight in seen if kind.air_attack)
        self._anti_air = 100 * anti_air // max(1, sum(weight for _, weight in seen))
        self._values: dict[str, FightingValue] = {}
        self._counts = Counter[str]()
        self._firepower = self._toughness = _LEAST_FORCE
        for name in owned:
            self.add(name)

    def add(self, name: str) -> None:
        """Count one more unit as part of the force, if it is of a type that joins it."""
        if name in self.types:
            self._counts[name] += 1
            self._firepower += self._value_of(name).firepower
            self._toughness += self._value_of(name).toughness

    def gain(self, name: str) -> int:
        """Return what a unit would add. One with even odds adds 100 to a balanced force."""
        habits, kind, value = self._habits, self._rules.units[name], self._value_of(name)
        weighted = value.firepower * self._toughness + value.toughness * self._firepower
        gain = weighted // (self._firepower + self._toughness)
        if kind.domain == "land":
            usual = self._rules.units[self._rules.economy.default_build]
            gain = gain * max(1, 100 + habits.speed_value * (kind.move - usual.move)) // 100
            gain += gain * habits.armed_cadre_value // 100 * ("govern" in kind.abilities)
        elif kind.domain == "air":
            gain = gain * 100 // (100 + self._anti_air * habits.anti_air_fear // 100)
        share = 100 * self._counts[name] // (self._counts.total() + 1)
        return gain * (100 - self._variety * share // 100) * habits.liking(name) // (100 * 100)

    def _value_of(self, name: str) -> FightingValue:
        if name not in self._values:
            self._values[name] = fighting_value(
                self._rules, self._habits, self._seat, name, self._enemies
            )
        return self._values[name]


def _joins(kind: UnitType, domain: str) -> bool:
    """Return whether a type adds to the fighting power of the force of a domain."""
    if not (kind.attack and kind.fights):
        return False
    if domain == "sea":
        return kind.domain == "sea"
    return kind.domain == "air" or (kind.domain == "land" and "recon" not in kind.abilities)


def _enemy_mix(rules: Ruleset, memory: Memory, types: list[str]) -> dict[str, int]:
    """Return the weights of the commonest of `types` in the enemy's forces.

    One unit of the most basic type is always assumed.
    """
    seen = Counter({name: memory.enemy_types[name] for name in types if name in memory.enemy_types})
    basic = rules.economy.default_build
    if types and basic not in types:
        basic = min(types, key=lambda name: (rules.units[name].industry, rules.units[name].works))
    seen[basic] += 100
    return dict(seen.most_common(_ENEMY_TYPES))
