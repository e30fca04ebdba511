"""Forecasts a city's future by running the Reckoning's own steps on a copy of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from everylastcity.content.ruleset_schema import FULL, Ruleset, SupplyState
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules import city_unrest_and_integration, production
from everylastcity.rules.city_stats import is_settled, population_cap
from everylastcity.rules.city_unrest_and_integration import CityCircumstances
from everylastcity.rules.works_and_manpower_income import levy
from everylastcity.sim.reckoning.step_order import ReckoningSteps

#: The maximum number of turns that a forecast looks ahead.
HORIZON = 400


@dataclass(frozen=True, slots=True)
class CityForecast:
    """The number of turns until each event. None means that it has happened or never will.

    `drafts` has the turns for each drafted Militia, and `schedule` for each item in the queue. Both
    assume that no waiting hull blocks the Yard. Units that are not yet built do not count toward
    the garrison.
    """

    drafts: tuple[int, ...]
    schedule: tuple[int, ...]
    settled: int | None
    integrated: int | None
    first_levy: int | None
    revolt: int | None
    partisan: int | None


def forecast_city(
    rules: Ruleset,
    city: City,
    now: CityCircumstances,
    turn: int,
    other_cadre: int = 0,
    supply_if_raw: Callable[[Tile], SupplyState] | None = None,
) -> CityForecast:
    """Return the forecast from `turn` onward, if nothing around the city changes.

    A settled city whose Integration falls stops being a supply source. `supply_if_raw` gives its
    supply from then on.
    """
    future = _CityReckoning(rules, city, now, turn, other_cadre, supply_if_raw)
    while future.ahead < HORIZON and future.may_change():
        future.ahead += 1
        future.run()
    names = "settled", "integrated", "first_levy", "revolt", "partisan"
    return CityForecast(
        tuple(future.drafts), tuple(future.schedule), *map(future.events.get, names)
    )


class _CityReckoning(ReckoningSteps):
    """The Reckoning of one city, `ahead` turns from now. It records when each event happens."""

    def __init__(
        self,
        rules: Ruleset,
        city: City,
        now: CityCircumstances,
        turn: int,
        other_cadre: int,
        supply_if_raw: Callable[[Tile], SupplyState] | None,
    ) -> None:
        self._rules = rules
        self._city = city.copy()
        self._city.hulls, self._city.repeat = (), False
        self._now = now
        self._turn = turn
        self._other_cadre = other_cadre
        self._begun = _milestones(rules, city)
        self._supply_if_raw = supply_if_raw if self._begun["settled"] else None
        self._works = 0
        #: Whether Integration and Unrest have stopped changing.
        self._steady = False
        self._awaits_levy = True
        self.ahead = 0
        self.drafts: list[int] = []
        self.schedule: list[int] = []
        self.events: dict[str, int] = {}

    def may_change(self) -> bool:
        city = self._city
        busy = city.queue or city.drafts or self._awaits_levy or not self._steady
        return bool(busy) and "revolt" not in self.events

    def trace_supply(self) -> None:
        if self._supply_if_raw and not is_settled(self._rules, self._city):
            self._now = replace(self._now, supply=self._supply_if_raw(self._city.tile))
            self._supply_if_raw = None

    def accrue_works(self) -> None:
        self._other_cadre += production.start_work(self._rules, self._city, self._other_cadre)
        self._works = production.add_works_to_yard(self._rules, self._city)

    def govern_cities(self) -> None:
        if not self._steady:
            city = self._city
            before = city.integration, city.unrest, 0, 0
            city_unrest_and_integration.update_occupation(self._rules, city, self._now)
            if city.integration == FULL and city.homeland is None:
                self._now = replace(self._now, claimed=True)
            self._steady = before == (city.integration, city.unrest, city.simmering, city.brewing)

    def revolt(self) -> None:
        if city_unrest_and_integration.revolts(self._rules, self._city):
            self.events["revolt"] = self.ahead
        elif city_unrest_and_integration.raises_partisan(self._rules, self._city):
            self.events.setdefault("partisan", self.ahead)

    def complete_items(self) -> None:
        if "revolt" not in self.events and (
            finished := production.complete_next_item(self._rules, self._city, self._works)
        ):
            (self.schedule if finished.bound_for is None else self.drafts).append(self.ahead)

    def collect_levy(self) -> None:
        if "revolt" not in self.events:
            for name, reached in _milestones(self._rules, self._city).items():
                if reached and not self._begun[name]:
                    self.events.setdefault(name, self.ahead)
            self._awaits_levy = self._steady and _levy_may_come(self._rules, self._city)

    def age_cities(self) -> None:
        turn = self._turn + self.ahead - 1
        city_unrest_and_integration.update_growth_and_repair(self._rules, self._city, turn)


def _levy_may_come(rules: Ruleset, city: City) -> bool:
    """Return whether a city gives no levy yet, but would with more Population."""
    if levy(rules, city).total:
        return False
    grown = replace(city, damage=0)
    grown.population = population_cap(rules, grown).total
    return levy(rules, grown).total > 0


def _milestones(rules: Ruleset, city: City) -> dict[str, bool]:
    return {
        "settled": is_settled(rules, city),
        "integrated": city.integration == FULL,
        "first_levy": levy(rules, city).total > 0,
    }
