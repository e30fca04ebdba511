"""How a city builds: its Yard, its queue and its Militia."""

from collections.abc import Iterable

from everylastcity.content.ruleset_schema import INDUSTRY, Ruleset
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import City, Forces, Hull, Price, Unit
from everylastcity.rules.prices import build_refusal, is_cadre, list_price, price
from everylastcity.rules.works_and_manpower_income import effective_works


def is_militia(rules: Ruleset, item: str) -> bool:
    """Return whether a queue item is a Militia, a unit that never leaves its city."""
    return item != INDUSTRY and "garrison" in rules.units[item].abilities


def head_price(rules: Ruleset, city: City, other_cadre: int) -> Price:
    """Return the price of the first item in a city's queue."""
    return city.locked or price(rules, city, city.queue[0], other_cadre)


def start_work(rules: Ruleset, city: City, other_cadre: int) -> bool:
    """Drop leading items that the city cannot build, and lock the price of a Cadre.

    Return whether a price was locked.
    """
    while city.queue and build_refusal(rules, city, city.queue[0]):
        city.queue, city.locked = city.queue[1:], None
        city.repeat = city.repeat and bool(city.queue)
    if city.locked or not city.queue or not is_cadre(rules, city.queue[0]):
        return False
    city.locked = price(rules, city, city.queue[0], other_cadre)
    return True


def add_works_to_yard(rules: Ruleset, city: City) -> int:
    """Add a turn's Works to the Yard, and return them."""
    works = effective_works(rules, city).total
    city.yard += works
    return works


def complete_next_item(rules: Ruleset, city: City, works: int) -> Hull | None:
    """Finish one item if it is paid for: a drafted Militia, or else the first in the queue.

    The Yard keeps at most `works`, one turn's worth, beyond the cost of what is being built.
    """
    militia = list_price(rules, rules.economy.neutral_garrison)
    head = head_price(rules, city, 0) if city.queue else Price(0, 0)
    stalled = len(city.hulls) >= rules.economy.most_hulls
    # Drafted Militia have their own limit, so that a city full of hulls can still raise garrisons.
    drafted = sum(hull.bound_for is not None for hull in city.hulls)
    finished = None
    if city.drafts:
        if city.yard >= militia.works and drafted < rules.economy.most_hulls:
            city.yard -= militia.works
            finished = Hull(rules.economy.neutral_garrison, militia.manpower, city.drafts[0])
            city.drafts = city.drafts[1:]
    elif city.queue and city.yard >= head.works and (city.queue[0] == INDUSTRY or not stalled):
        finished = Hull(city.queue[0], head.manpower)
        city.yard, city.locked, head = city.yard - head.works, None, Price(0, 0)
        if len(city.queue) > 1 or not city.repeat:
            city.queue = city.queue[1:]
        city.industry += finished.type == INDUSTRY
    city.yard = min(city.yard, head.works + militia.works * len(city.drafts) + works)
    return finished


def has_room(rules: Ruleset, city: City, hull: str, present: Iterable[Unit]) -> bool:
    """Return whether a new unit fits in a city beside the units `present`."""
    abilities = [rules.units[unit.type].abilities for unit in present if unit.aboard is None]
    if is_militia(rules, hull):
        room = rules.economy.cities[city.size].militia
        return sum("garrison" in each for each in abilities) < room
    if "combat" in rules.units[hull].abilities:
        return sum("combat" in each for each in abilities) < rules.land.stack
    return True


def militia_queued(rules: Ruleset, queue: Iterable[str]) -> int:
    """Return how many items of a queue are Militia."""
    return sum(is_militia(rules, item) for item in queue)


def militia_coming(rules: Ruleset, forces: Forces) -> dict[Tile, int]:
    """Return how many Militia are queued, drafted, built or on their way for each city."""
    coming = dict.fromkeys(forces.cities, 0)
    for city in forces.cities.values():
        coming[city.tile] += militia_queued(rules, city.queue)
        if not city.hulls and not city.drafts:
            continue
        hulls = [hull.bound_for for hull in city.hulls if is_militia(rules, hull.type)]
        for tile in (*city.drafts, *(city.tile if each is None else each for each in hulls)):
            coming[tile] = coming.get(tile, 0) + 1
    for tile in forces.convoys:
        coming[tile] = coming.get(tile, 0) + 1
    return coming
