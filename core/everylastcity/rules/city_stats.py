"""A city's derived numbers, from its class, traits, Industry and War Damage."""

from everylastcity.content.ruleset_schema import FULL, WHOLE, Ruleset, Trait
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.explained_figures import Figure, scaled, summed
from everylastcity.rules.nations import city_bend


def traits_of(rules: Ruleset, city: City | KnownCity) -> list[Trait]:
    """Return the rules of each of a city's traits."""
    return [rules.traits[name] for name in city.traits] if city.traits else []


def as_known(city: City, owner: int) -> KnownCity:
    """Return the most that another seat can learn about a city."""
    return KnownCity(city.name, city.size, owner, city.traits, city.industry)


def is_settled(rules: Ruleset, city: City) -> bool:
    """Return whether a city is integrated enough to give supply and build Cadre and Industry."""
    return city.integration >= rules.economy.settled_at


def city_defence(rules: Ruleset, city: City | KnownCity) -> Figure:
    """Return the multiplier that a city applies to its defenders' power."""
    extra = sum(trait.defence for trait in traits_of(rules, city)) if city.traits else 0
    return summed(rules.economy.cities[city.size].defence, ("traits", extra))


def supply_reach(rules: Ruleset, city: City) -> Figure:
    """Return how far a settled city supplies, in movement cost."""
    extra = sum(trait.reach for trait in traits_of(rules, city))
    bend = city_bend(rules, city, "reach") if city.nation else 0
    return summed(rules.economy.cities[city.size].reach, ("traits", extra), ("nation", bend))


def city_sight(rules: Ruleset, city: City) -> int:
    """Return how far a city sees."""
    return rules.sight.city + sum(trait.sight for trait in traits_of(rules, city))


def effective_damage(rules: Ruleset, city: City) -> int:
    """Return the points of a city's War Damage that have an effect."""
    return max(0, city.damage - rules.occupation.harmless_damage)


def working_industry(rules: Ruleset, city: City) -> int:
    """Return a city's Industry, less the levels that War Damage disables."""
    return max(1, city.industry - effective_damage(rules, city))


def most_industry(rules: Ruleset, city: City) -> int:
    """Return the highest Industry that a city can have."""
    extra = sum(trait.most_industry for trait in traits_of(rules, city))
    return min(rules.economy.cities[city.size].most_industry + extra, len(rules.economy.industry))


def base_works(rules: Ruleset, city: City) -> Figure:
    """Return a city's Works when it is fully integrated."""
    extra = sum(trait.works for trait in traits_of(rules, city))
    level = rules.economy.industry[working_industry(rules, city) - 1]
    bend = city_bend(rules, city, "works") if city.nation else 0
    works = summed(rules.economy.cities[city.size].works, ("traits", extra), ("nation", bend))
    return scaled(works, ("industry", level.works))


def population_cap(rules: Ruleset, city: City) -> Figure:
    """Return the most Population that a city can have."""
    extra = sum(trait.population for trait in traits_of(rules, city))
    whole = rules.economy.cities[city.size].population
    levied = min(whole + extra, city.levies * rules.economy.emergency_levy.population)
    spared = max(0, FULL - effective_damage(rules, city) * rules.occupation.damage_population)
    room = summed(whole, ("traits", extra), ("levies", -levied))
    return scaled(room, ("damage", spared * WHOLE // FULL))
