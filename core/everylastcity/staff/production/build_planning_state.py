"""The state that the steps of production share in one turn."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import TypeAlias

from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.content.unit_schema import Ability, UnitType
from everylastcity.kernel.integer_math import clamp
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.prices import bought_cadre, build_refusal, is_cadre, list_price, price
from everylastcity.rules.works_and_manpower_income import effective_works, total_levy
from everylastcity.staff.production.force_value import ForceValue
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.wanted_by_objectives import has_objectives

#: A test of whether a unit type can do some job.
UnitRole: TypeAlias = Callable[[UnitType], bool]


def able_to(ability: Ability) -> UnitRole:
    """Return the role of the types that have an ability."""
    return lambda kind: ability in kind.abilities


class BuildPlan:
    """What a seat has, and what it has decided to build.

    `building` has each city's next item, and `counts` has the units of each type that are owned,
    finished or queued. `works` has each city's output. `other_cadre` sets the next Cadre's price.
    """

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.rules = rules = situation.rules
        self.habits = situation.habits
        self.cities = cities = situation.view.forces.cities
        self.works = {tile: effective_works(rules, city).total for tile, city in cities.items()}
        self.building = {t: city.queue[0] for t, city in cities.items() if city.queue}
        self.building = {t: item for t, item in self.building.items() if not cities[t].repeat}
        coming = [hull.type for city in cities.values() for hull in city.hulls]
        coming += [item for tile in self.building for item in cities[tile].queue]
        self.coming = Counter(item for item in coming if item != INDUSTRY)
        self.counts = self.coming + Counter(u.type for u in situation.view.forces.units.values())
        self.other_cadre = bought_cadre(rules, situation.view.forces)
        self._levy = total_levy(rules, situation.view.forces)

    @cached_property
    def army(self) -> ForceValue:
        """The ground units and aircraft."""
        memory, seat = self.situation.memory, self.situation.view.seat
        return ForceValue(self.rules, self.habits, memory, seat, "land", self.counts.elements())

    @cached_property
    def fleet(self) -> ForceValue:
        """The warships."""
        memory, seat = self.situation.memory, self.situation.view.seat
        return ForceValue(self.rules, self.habits, memory, seat, "sea", self.counts.elements())

    def add(self, city: City, item: str) -> None:
        """Record that a city will build an item."""
        self.building[city.tile] = item
        if item != INDUSTRY:
            (self.fleet if self.rules.units[item].domain == "sea" else self.army).add(item)
            self.coming[item] += 1
            self.counts[item] += 1
            self.other_cadre += is_cadre(self.rules, item)

    def having(self, role: UnitRole) -> int:
        """Return how many units for a role the seat has or is building."""
        return sum(count for name, count in self.counts.items() if role(self.rules.units[name]))

    def is_building(self, role: UnitRole) -> bool:
        """Return whether a unit for a role is on its way."""
        return any(role(self.rules.units[name]) for name in self.coming)

    def can_build(self, city: City, name: str) -> bool:
        """Return whether a city can build a type in time, and the habits allow it."""
        allowed = bool(self.habits.liking(name)) and not build_refusal(self.rules, city, name)
        return allowed and self.is_in_time(city, name)

    def is_in_time(self, city: City, item: str) -> bool:
        """Return whether an item would be ready for the last turn, in a game with objectives."""
        if not has_objectives(self.situation.view):
            return True
        works = city.yard + self.works[city.tile] * self.situation.turns_left
        return works >= price(self.rules, city, item, self.other_cadre).works

    def turns_for(self, city: City, item: str) -> int:
        """Return how many whole turns a city would take over an item."""
        works = effective_works(self.rules, city).total
        return price(self.rules, city, item, 0).works // max(1, works)

    def best_for(self, city: City, role: UnitRole, turns: int | None = None) -> str | None:
        """Return the strongest type for a role that a city can build soon enough."""
        kinds, turns = self.rules.units, turns or self.habits.longest_build
        able = [
            name
            for name, kind in kinds.items()
            if role(kind) and self.can_build(city, name) and self.turns_for(city, name) <= turns
        ]
        return max(able, key=lambda name: kinds[name].attack + kinds[name].defence, default=None)

    def levy_price(self) -> int:
        """Return the worth of a point of Manpower, in hundredths of a Work.

        It is 0 while the pool is ample, and rises as the pool runs down.
        """
        rules, habits = self.rules, self.habits
        promised = sum(list_price(rules, name).manpower * n for name, n in self.coming.items())
        spare = self.situation.view.forces.manpower + habits.levy_foresight * self._levy - promised
        ample = max(1, habits.ample_pool * self._levy)
        return habits.levy_price * clamp(ample - spare, 0, 2 * ample) // ample
