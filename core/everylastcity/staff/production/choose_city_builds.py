"""Chooses the next item for each of the AI's cities to build."""

from collections.abc import Callable

from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.protocol.orders import SetQueue
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.prices import build_refusal, is_cadre, list_price
from everylastcity.staff.operations.rivals_overseas import seems_island
from everylastcity.staff.production.build_planning_state import BuildPlan, able_to
from everylastcity.staff.production.fighting_units import best_for_army
from everylastcity.staff.production.investment_payoff_checks import cadre_return, industry_return
from everylastcity.staff.production.readiness import is_ready
from everylastcity.staff.production.ships import transport_to_build, warship_to_build
from everylastcity.staff.production.specialists import (
    air_defence_to_build,
    depot_to_build,
    militia_to_build,
    raider_to_build,
    specialist_to_build,
)
from everylastcity.staff.shared_ai_planning_state import Situation


def choose_builds(situation: Situation, *, interrupt: bool = False) -> list[SetQueue]:
    """Return a queue order for each city whose queue is empty or only repeating.

    With `interrupt`, a city may also drop what it has barely begun for something urgent.
    """
    plan, orders = BuildPlan(situation), []
    for city in sorted(situation.cities.values(), key=lambda city: -plan.works[city.tile]):
        if city.tile not in plan.building:
            item = _next_item(plan, city)
        elif not (item := _urgent_item(plan, city) if interrupt else None):
            continue
        item = item if item and plan.is_in_time(city, item) else None
        order = SetQueue(city.tile, (item,) if item else ())
        if (item or city.queue) and not situation.validator.refusal(order):
            orders.append(order)
            if item:
                plan.add(city, item)
    return orders


def _urgent_item(plan: BuildPlan, city: City) -> str | None:
    """Return an item to build before the city's troops or Industry, if that wastes no Works."""
    head = plan.building[city.tile]
    if head != INDUSTRY and not plan.rules.units[head].attack:
        return None
    item = _first_of(plan, city, militia_to_build, depot_to_build, transport_to_build)
    if (
        not item
        and head == INDUSTRY
        and plan.situation.threat_to(city.tile, plan.habits.relief_range)
    ):
        item = best_for_army(plan, city)[1]
    fits = item and city.yard <= list_price(plan.rules, item).works + plan.works[city.tile]
    return item if item and fits and plan.is_in_time(city, item) else None


def _first_of(
    plan: BuildPlan, city: City, *steps: Callable[[BuildPlan, City], str | None]
) -> str | None:
    return next(filter(None, (step(plan, city) for step in steps)), None)


def _next_item(plan: BuildPlan, city: City) -> str | None:
    """Return what a city should build, or None if nothing that it can build would be of use."""
    if item := _first_of(plan, city, militia_to_build, _opening_item, raider_to_build):
        return item
    situation = plan.situation
    if situation.threat_to(city.tile, plan.habits.threat_range) or (
        situation.capital_attackers and city.tile in situation.view.forces.homeland
    ):
        return best_for_army(plan, city)[1]
    item = _first_of(
        plan, city, depot_to_build, air_defence_to_build, _first_warships, transport_to_build
    )
    if not item and not _must_raise_troops(plan, city):
        item = _first_of(plan, city, warship_to_build, _investment, specialist_to_build)
    return item or best_for_army(plan, city)[1]


def _first_warships(plan: BuildPlan, city: City) -> str | None:
    """Return a warship, for one of the larger cities, if a fleet of Transports has too few."""
    warships = sum(plan.counts[name] for name in plan.fleet.types)
    if warships >= plan.habits.first_warships or not plan.having(lambda kind: kind.carries > 0):
        return None
    large = plan.works[city.tile] >= plan.rules.economy.cities["city"].works
    return warship_to_build(plan, city) if large else None


def _opening_item(plan: BuildPlan, city: City) -> str | None:
    """Return what the habits' `opening` has a city build, if the game is still that young."""
    if plan.situation.view.turn > plan.habits.opening_turns:
        return None
    wanted = (i for i in plan.habits.opening if not (is_cadre(plan.rules, i) and plan.counts[i]))
    return next((item for item in wanted if not build_refusal(plan.rules, city, item)), None)


def _must_raise_troops(plan: BuildPlan, city: City) -> bool:
    """Return whether an island's city must build troops, since too few others do.

    There is always a use for more ships, but only troops take the cities overseas.
    """
    situation, habits = plan.situation, plan.habits
    crossing = situation.crossing_from(city.tile)
    if crossing and 2 * crossing.waiting >= habits.largest_wave:
        return False
    others = (t for t, item in plan.building.items() if item not in plan.army.types)
    diverted = sum(plan.works[tile] for tile in others) + plan.works[city.tile] // 2
    if 100 * diverted <= (100 - habits.troop_share) * sum(plan.works.values()):
        return False
    return bool(situation.objectives) and seems_island(situation, city.tile)


def _investment(plan: BuildPlan, city: City) -> str | None:
    """Return a Cadre or Industry, whichever returns more, if it returns enough."""
    habits, crossing = plan.habits, plan.situation.crossing_from(city.tile)
    idle = crossing is not None and crossing.waiting >= max(
        crossing.wanted, habits.largest_wave // 2
    )
    if not idle and not _can_spare(plan, city):
        return None
    returns = {INDUSTRY: industry_return(plan, city)} if habits.industry_value else {}
    role = able_to("govern")
    cadre = plan.best_for(city, role, habits.longest_investment)
    if cadre and habits.cadre_value and not plan.is_building(role):
        returns[cadre] = cadre_return(plan, city, cadre)
    best = max(returns, key=returns.__getitem__, default=None)
    least = habits.least_return // (2 if idle else 1) if is_ready(plan) else habits.unready_return
    return best if best and returns[best] >= least else None


def _can_spare(plan: BuildPlan, city: City) -> bool:
    """Return whether the war leaves room for one more city to invest."""
    situation, habits = plan.situation, plan.habits
    investing = sum(
        plan.works[tile]
        for tile, item in plan.building.items()
        if item == INDUSTRY or is_cadre(plan.rules, item)
    )
    share = habits.war_investment if situation.intel.enemies else habits.peace_investment
    if situation.strategy.aim in ("defend", "break_vigil"):
        share //= 2
    return 100 * (2 * investing + plan.works[city.tile]) <= 2 * share * sum(plan.works.values())
