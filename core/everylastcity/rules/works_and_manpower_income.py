"""Works and Manpower. No city's output depends on what else its owner holds."""

from functools import lru_cache

from everylastcity.content.ruleset_schema import FULL, WHOLE, Ruleset
from everylastcity.protocol.owned_units_and_cities import City, Forces, Unit
from everylastcity.rules.city_stats import base_works
from everylastcity.rules.explained_figures import Figure, FigurePart, scaled
from everylastcity.rules.nations import city_bend


def effective_works(rules: Ruleset, city: City) -> Figure:
    """Return the Works that a city adds to its Yard each turn."""
    floor = rules.economy.works_floor
    percent = floor + (FULL - floor) * city.integration // FULL
    return scaled(
        base_works(rules, city),
        ("integration", percent * WHOLE // 100),
        ("handicap", city.handicap.works * WHOLE // 100),
    )


def levy(rules: Ruleset, city: City) -> Figure:
    """Return the Manpower that a city adds to the pool each turn."""
    if not rules.economy.uses_manpower:
        return Figure(0, ())
    divisor, bend = (
        rules.economy.levy_divisor,
        city_bend(rules, city, "levy") if city.nation else WHOLE,
    )
    return _levy(city.population, city.integration, divisor, city.handicap.levy, bend)


@lru_cache(maxsize=4096)
def _levy(population: int, integration: int, divisor: int, handicap: int, bend: int) -> Figure:
    parts = (
        FigurePart("population", "add", population),
        FigurePart("integration", "times", integration * WHOLE // divisor),
        *([FigurePart("handicap", "times", handicap * WHOLE // 100)] if handicap != 100 else []),
        *([FigurePart("nation", "times", bend)] if bend != WHOLE else []),
    )
    return Figure(population * integration * handicap * bend // (divisor * 100 * WHOLE), parts)


def total_works(rules: Ruleset, forces: Forces) -> int:
    """Return the effective Works of all a seat's cities."""
    return sum(effective_works(rules, city).total for city in forces.cities.values())


def total_levy(rules: Ruleset, forces: Forces) -> int:
    """Return the levy of all a seat's cities."""
    return sum(levy(rules, city).total for city in forces.cities.values())


def pool_cap(rules: Ruleset, forces: Forces) -> int:
    """Return the most Manpower that a seat can store."""
    return pool_cap_for(rules, total_levy(rules, forces))


def pool_cap_for(rules: Ruleset, levied: int) -> int:
    """Return the most Manpower that a seat with this total levy can store."""
    economy = rules.economy
    cap = max(economy.least_pool_cap, economy.pool_turns * levied)
    return cap if economy.uses_manpower else 0


def manpower_in(rules: Ruleset, unit: Unit) -> int:
    """Return a unit's worth in Manpower. A detachment is worth half."""
    return rules.units[unit.type].manpower // (2 if unit.detachment else 1)


def works_in(rules: Ruleset, unit: Unit) -> int:
    """Return a unit's worth in Works. A detachment is worth half."""
    return rules.units[unit.type].works // (2 if unit.detachment else 1)


def manpower_in_units(rules: Ruleset, forces: Forces) -> int:
    """Return the Manpower in all a seat's units."""
    return sum(manpower_in(rules, unit) for unit in forces.units.values())


def refund(rules: Ruleset, forces: Forces, unit: Unit) -> int:
    """Return the Manpower that a seat gets back by disbanding a unit on its current hex."""
    if (
        unit.tile not in forces.cities
        or unit.supply != "supplied"
        or not rules.economy.uses_manpower
    ):
        return 0
    return manpower_in(rules, unit) * rules.economy.refund // 100
