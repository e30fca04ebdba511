"""Estimates what a Cadre or a level of Industry would return for its price."""

from everylastcity.content.ruleset_schema import FULL, INDUSTRY
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.city_stats import is_settled
from everylastcity.rules.nations import city_bend
from everylastcity.rules.prices import bought_cadre, build_refusal, price
from everylastcity.rules.works_and_manpower_income import effective_works, levy
from everylastcity.staff.production.build_planning_state import BuildPlan, able_to
from everylastcity.staff.production.fighting_units import best_for_army


def _horizon(plan: BuildPlan) -> int:
    """Return for how many more turns an investment's gains are counted."""
    return plan.situation.turns_left * plan.habits.horizon // 100


def cadre_return(plan: BuildPlan, city: City, item: str) -> int:
    """Return what one more Cadre, built in `city`, would gain, as a percentage of its price."""
    situation, rules, habits = plan.situation, plan.rules, plan.habits
    cost = price(rules, city, item, bought_cadre(rules, situation.view.forces))
    ready = ceil_div(cost.works, max(1, plan.works[city.tile]))
    if ready > habits.longest_investment:
        return 0
    backlog, others = _backlog(plan, city), [0] * plan.having(able_to("govern"))
    gain = _governing_gain(plan, backlog, [*others, ready]) - _governing_gain(plan, backlog, others)
    gain *= habits.cadre_value * (2 if situation.measure == "integrated" else 1)
    return gain // (cost.works + habits.levy_worth * cost.manpower)


def _backlog(plan: BuildPlan, home: City) -> list[tuple[int, int, City]]:
    """Return the cities that a Cadre from `home` could govern, best first.

    Each comes after the output that it lacks, and the turn from which it should be held. Neutral
    cities are expected to fall one after another.
    """
    situation, rules, habits = plan.situation, plan.rules, plan.habits
    land, known = situation.geography.possible_land(home.tile), situation.view.knowledge.cities
    afloat = plan.having(lambda kind: kind.carries > 0)
    raw = [(0, city) for city in plan.cities.values() if city.integration < FULL]
    neutral = (each.tile for each in situation.objectives if known[each.tile].owner == NEUTRAL)
    for rank, tile in enumerate(t for t in neutral if t not in situation.view.forces.claims):
        size = known[tile].size
        expected = City(tile, "", size, rules.economy.cities[size].population, 0)
        expected.nation = home.nation
        raw.append(((rank + 1) * habits.capture_interval, expected))
    found = [(_output_lacking(plan, c), t, c) for t, c in raw if afloat or c.tile in land]
    return sorted(found, key=lambda each: (each[1], -each[0]))


def _output_lacking(plan: BuildPlan, city: City) -> int:
    """Return how much more a city would make each turn if it were integrated, in Works."""
    whole = city.copy()
    whole.integration = FULL
    now, then = (
        effective_works(plan.rules, each).total
        + plan.habits.levy_worth * levy(plan.rules, each).total
        for each in (city, whole)
    )
    return then - now + plan.habits.settling_value * (not is_settled(plan.rules, city))


def _governing_gain(plan: BuildPlan, backlog: list[tuple[int, int, City]], free: list[int]) -> int:
    """Return the Works that some Cadre would gain, if each is `free` after so many turns."""
    horizon, total, free = _horizon(plan), 0, list(free)
    for lacking, held_from, city in backlog if free else ():
        size, cadre = plan.rules.economy.cities[city.size], free.index(min(free))
        start = max(free[cadre], held_from) + plan.habits.cadre_travel
        left, bend = FULL - city.integration, city_bend(plan.rules, city, "integration")
        without = max(0, size.integration_without + bend)
        alone = max(1, left // max(1, without))
        work = max(0, left - (start - held_from) * without)
        turns = ceil_div(work, max(1, size.integration_with_cadre + bend))
        free[cadre] = start + turns
        # Left alone, what a city lacks falls steadily to 0. A Cadre gains all of it from halfway
        # through its work.
        first, last = (min(alone, each - held_from) for each in (start + turns // 2, horizon))
        if first < last:
            total += lacking * (last - first) * (2 * alone - first - last) // (2 * alone)
    return total


def industry_return(plan: BuildPlan, city: City) -> int:
    """Return what more Industry would gain in a city, as a percentage of its price.

    The gain is in Works, and in better units for those Works. The next two levels are tried.
    """
    rules, habits, works = plan.rules, plan.habits, max(1, plan.works[city.tile])
    if build_refusal(rules, city, INDUSTRY) or plan.turns_for(city, INDUSTRY) > (
        habits.longest_investment
    ):
        return 0
    raised, cost, best, now = city.copy(), 0, 0, best_for_army(plan, city)[0]
    while raised.industry < city.industry + 2 and not build_refusal(rules, raised, INDUSTRY):
        cost += price(rules, raised, INDUSTRY, 0).works
        raised.industry += 1
        quality = 100 * best_for_army(plan, raised)[0] // now if now else 100
        gain = effective_works(rules, raised).total * max(100, quality) - 100 * works
        best = max(best, gain * (_horizon(plan) - cost // works) // cost)
    return best * habits.industry_value * (2 if plan.situation.measure == "works" else 1) // 100
