"""What each queue item costs in a city, and whether the city can build it."""

from everylastcity.content.ruleset_schema import INDUSTRY, WHOLE, Ruleset
from everylastcity.protocol.order_refusals import Forbidden, Lacks, OverLimit, Refusal, Unbuildable
from everylastcity.protocol.owned_units_and_cities import City, Forces, Price
from everylastcity.rules.city_stats import is_settled, most_industry, traits_of, working_industry
from everylastcity.rules.explained_figures import Figure, scaled, summed
from everylastcity.rules.nations import buildable_types, cadre_price_step, is_buildable, price_bend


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


def list_price(rules: Ruleset, item: str, other_cadre: int = 0, nation: str | None = None) -> Price:
    """Return a unit's price before a city's traits and a nation's `price_bend`."""
    kind = rules.units[item]
    manpower = kind.manpower if rules.economy.uses_manpower else 0
    rises = other_cadre and is_cadre(rules, item)
    factor = WHOLE + (cadre_price_step(rules, nation) * other_cadre if rises else 0)
    return Price(kind.works * factor // WHOLE, manpower * factor // WHOLE)


def price(rules: Ruleset, city: City, item: str, other_cadre: int) -> Price:
    """Return what an item would cost if started now. For Industry, that is the next level."""
    manpower = 0 if item == INDUSTRY else list_price(rules, item, other_cadre, city.nation).manpower
    return Price(max(1, works_price(rules, city, item, other_cadre).total), manpower)


def works_price(rules: Ruleset, city: City, item: str, other_cadre: int) -> Figure:
    """Return the Works of `price`, with their parts."""
    traits = traits_of(rules, city)
    if item == INDUSTRY:
        level = rules.economy.industry[min(city.industry, len(rules.economy.industry) - 1)]
        listed = summed(level.cost * rules.economy.cities[city.size].works)
        factors = [trait.industry_cost for trait in traits]
    else:
        listed = summed(base := rules.units[item].works)
        if other_cadre:
            usual, own = (
                list_price(rules, item, other_cadre, n).works for n in (None, city.nation)
            )
            listed = summed(base, ("other_cadre", usual - base), ("nation", own - usual))
        factors = [trait.ship_cost for trait in traits if rules.units[item].domain == "sea"]
    return scaled(
        listed,
        ("traits", min(factors, default=WHOLE)),
        ("nation", price_bend(rules, city.nation, item) if city.nation else WHOLE),
    )


def build_refusal(rules: Ruleset, city: City, item: str) -> Refusal | None:
    """Return why a city cannot build an item now, or None if it can."""
    if item == INDUSTRY:
        if city.industry >= most_industry(rules, city):
            return OverLimit("industry", most_industry(rules, city))
    elif not is_buildable(rules, city.nation, item):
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


def cadre_price(rules: Ruleset, nation: str | None, other_cadre: int) -> Price | None:
    """Return the price of one more Cadre for a nation, or None if it can build none.

    That is of its own type of Cadre, if it has one.
    """
    own = rules.nations[nation].units if nation else {}
    types = [name for name in buildable_types(rules, nation) if is_cadre(rules, name)]
    if not types:
        return None
    item = min(types, key=lambda name: name not in own)
    listed = list_price(rules, item, other_cadre, nation)
    return Price(max(1, listed.works * price_bend(rules, nation, item) // WHOLE), listed.manpower)
