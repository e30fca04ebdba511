"""What each queue item costs in a city, and whether the city can build it."""

from everylastcity.content.ruleset_schema import INDUSTRY, WHOLE, Ruleset
from everylastcity.protocol.order_refusals import Forbidden, Lacks, OverLimit, Refusal, Unbuildable
from everylastcity.protocol.owned_units_and_cities import City, Forces, Price
from everylastcity.rules.city_stats import is_settled, most_industry, traits_of, working_industry


def is_cadre(rules: Ruleset, item: str) -> bool:
    """Return whether a queue item is a Cadre, whose price rises with the number owned."""
    return item != INDUSTRY and "govern" in rules.units[item].abilities


def bought_cadre(rules: Ruleset, forces: Forces) -> int:
    """Return how many Cadre the seat has or is building, not counting its starting ones."""
    types = [name for name, kind in rules.units.items() if "govern" in kind.abilities]
    count = len([unit for unit in forces.units.values() if unit.type in types and unit.born > 0])
    for city in forces.cities.values():
        count += city.locked is not None
        for hull in city.hulls:
            count += hull.type in types
    return count


def has_or_plans_cadre(rules: Ruleset, forces: Forces) -> bool:
    """Return whether the seat has a Cadre on the map, as a hull or anywhere in a queue."""
    items = [unit.type for unit in forces.units.values()]
    for city in forces.cities.values():
        items += [*city.queue, *(hull.type for hull in city.hulls)]
    return any(is_cadre(rules, item) for item in items)


def list_price(rules: Ruleset, item: str, other_cadre: int = 0) -> Price:
    """Return a unit's price in a city with no traits."""
    kind = rules.units[item]
    manpower = kind.manpower if rules.economy.uses_manpower else 0
    factor = WHOLE + rules.economy.cadre_price_step * other_cadre * is_cadre(rules, item)
    return Price(kind.works * factor // WHOLE, manpower * factor // WHOLE)


def price(rules: Ruleset, city: City, item: str, other_cadre: int) -> Price:
    """Return what an item would cost if started now. For Industry, that is the next level."""
    traits = traits_of(rules, city)
    if item == INDUSTRY:
        level = rules.economy.industry[min(city.industry, len(rules.economy.industry) - 1)]
        listed = Price(level.cost * rules.economy.cities[city.size].works, 0)
        factors = [trait.industry_cost for trait in traits]
    else:
        listed = list_price(rules, item, other_cadre)
        factors = [trait.ship_cost for trait in traits if rules.units[item].domain == "sea"]
    return Price(max(1, listed.works * min(factors, default=WHOLE) // WHOLE), listed.manpower)


def build_refusal(rules: Ruleset, city: City, item: str) -> Refusal | None:
    """Return why a city cannot build an item now, or None if it can."""
    if item == INDUSTRY:
        if city.industry >= most_industry(rules, city):
            return OverLimit("industry", most_industry(rules, city))
    elif item not in rules.units or not rules.units[item].buildable:
        return Unbuildable(item)
    elif rules.units[item].domain == "sea" and not city.port:
        return Forbidden("no_port")
    elif working_industry(rules, city) < rules.units[item].industry:
        return Lacks("industry", working_industry(rules, city), rules.units[item].industry)
    elif not is_cadre(rules, item):
        return None
    elif not rules.economy.cities[city.size].builds_cadre:
        return Forbidden("too_small")
    if not is_settled(rules, city):
        return Lacks("integration", city.integration, rules.economy.settled_at)
    return None


def cadre_price(rules: Ruleset, other_cadre: int) -> Price | None:
    """Return the price of one more Cadre, or None if the ruleset has no buildable Cadre."""
    types = (name for name, kind in rules.units.items() if kind.buildable and is_cadre(rules, name))
    return next((list_price(rules, name, other_cadre) for name in types), None)
