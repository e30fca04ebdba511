"""Decides when the AI builds Transports, warships and Carriers."""

from everylastcity.content.ruleset_schema import INDUSTRY
from everylastcity.content.unit_schema import UnitType
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.prices import build_refusal
from everylastcity.staff.operations.overseas_destinations import is_contested
from everylastcity.staff.operations.rivals_overseas import seems_island
from everylastcity.staff.production.build_planning_state import BuildPlan, able_to
from everylastcity.staff.production.fighting_units import best_for_fleet, has_troops_to_spare
from everylastcity.staff.unit_fighting_value import type_might


def _is_transport(kind: UnitType) -> bool:
    return kind.carries > 0


def _is_carrier(kind: UnitType) -> bool:
    return kind.hangar > 0


def transport_to_build(plan: BuildPlan, city: City) -> str | None:
    """Return a Transport type if one is needed and this is a good port to build it in.

    One is needed when troops wait to cross, or when there is a sea to explore.
    """
    situation, rules, habits = plan.situation, plan.rules, plan.habits
    if not city.port or not (item := plan.best_for(city, _is_transport)):
        return None
    crossings = [each for each in situation.crossings if city.tile in each.ports]
    if not crossings and not _should_explore_sea(plan, city):
        return None
    sea, units = situation.geography.sea(city.tile).grown(), situation.view.forces.units.values()
    ships = [u for u in units if _is_transport(rules.units[u.type]) and u.tile in sea]
    busy = sum(bool(situation.jobs[u.id].task) for u in ships if u.id in situation.jobs)
    waiting = sum(min(each.waiting, each.wanted) for each in crossings)
    most = habits.transports + len(plan.cities) // habits.cities_per_ship
    wanted = min(max(1, busy + ceil_div(waiting, rules.units[item].carries)), most)
    if len(ships) + plan.coming[item] >= wanted:
        return None
    best = max(plan.works[t] for t, each in plan.cities.items() if each.port and t in sea)
    return item if 3 * plan.works[city.tile] >= best else None


def _should_explore_sea(plan: BuildPlan, city: City) -> bool:
    """Return whether a port's land seems free of rivals and its sea is not fully explored."""
    situation, geography = plan.situation, plan.situation.geography
    if not geography.frontier(city.tile, "ship"):
        return False
    stuck = not geography.frontier(city.tile) & situation.operating_area
    peace = not is_contested(situation, geography.known_area(city.tile))
    return (stuck and peace) or seems_island(situation, city.tile)


def warship_to_build(plan: BuildPlan, city: City) -> str | None:
    """Return a warship or a Carrier if the fleet is too weak, or the Industry to build one."""
    if not city.port or not (wanted := _fleet_wanted(plan, city)):
        return None
    kinds, habits = plan.rules.units, plan.habits
    fleet = sum(type_might(kinds[name]) * plan.counts[name] for name in plan.fleet.types)
    if fleet >= max(habits.least_fleet, plan.situation.memory.enemy_fleet):
        carrier = plan.best_for(city, _is_carrier, habits.longest_investment)
        if carrier and _aircraft_out_of_range(plan) >= kinds[carrier].hangar // 2:
            return carrier
    if fleet >= wanted:
        return None
    hunted = any("submerge" in kinds[name].abilities for name in plan.situation.memory.enemy_types)
    if hunted and not plan.having(able_to("sonar")):
        return plan.best_for(city, lambda kind: kind.domain == "sea" and able_to("sonar")(kind))
    value, ship = best_for_fleet(plan, city)
    if (ship is None or fleet >= habits.least_fleet) and _unlocks_warship(plan, city, value):
        return INDUSTRY
    return ship if ship and plan.turns_for(city, ship) <= habits.longest_investment else None


def _aircraft_out_of_range(plan: BuildPlan) -> int:
    """Return how many aircraft reach no rival's city overseas, and have no berth on a Carrier."""
    situation, kinds = plan.situation, plan.rules.units
    if (place := situation.memory.landing_place) is None:
        return 0
    gap = min(situation.distance(place, tile) for tile in plan.cities)
    short = plan.having(lambda kind: kind.domain == "air" and kind.radius < gap)
    return short - sum(kinds[name].hangar * count for name, count in plan.counts.items())


def _fleet_wanted(plan: BuildPlan, city: City) -> int:
    """Return the might that the fleet should have. It is 0 while no war needs the sea."""
    situation, habits = plan.situation, plan.habits
    enemy = situation.memory.enemy_fleet
    opposed = any(each.opposed for each in situation.crossings) or situation.fights_overseas
    if situation.view.turn >= habits.fleet_turn and plan.having(_is_transport):
        opposed = opposed or seems_island(situation, city.tile)
    if not opposed and not (situation.memory.sighted is not None and plan.having(_is_transport)):
        return 0
    wanted = max(habits.least_fleet, enemy * habits.fleet_ratio // 100)
    wanted = max(wanted, situation.intel.own_might * habits.fleet_share // 100 * opposed)
    most = max(2 * habits.least_fleet, enemy * habits.fleet_limit // 100)
    if has_troops_to_spare(plan, city):
        return min(most, 2 * wanted)
    return min(most, wanted, max(habits.least_fleet, situation.intel.own_might))


def _unlocks_warship(plan: BuildPlan, city: City, value: int) -> bool:
    """Return whether a port's next Industry soon gives a warship that is well above a `value`."""
    if build_refusal(plan.rules, city, INDUSTRY):
        return False
    raised, habits = city.copy(), plan.habits
    raised.industry += 1
    better, ship = best_for_fleet(plan, raised)
    if ship is None or 100 * better < value * habits.shipyard_ratio:
        return False
    turns = plan.turns_for(city, INDUSTRY) + plan.turns_for(raised, ship)
    return turns <= min(habits.longest_investment, plan.situation.turns_left // 2)
