"""Decides when the AI builds the units whose job is not simply to fight."""

from collections.abc import Iterator

from everylastcity.content.unit_schema import UnitType
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.production import has_room, militia_coming
from everylastcity.staff.operations.rivals_overseas import seems_island
from everylastcity.staff.production.build_planning_state import BuildPlan, UnitRole, able_to
from everylastcity.staff.production.fighting_units import has_troops_to_spare


def militia_to_build(plan: BuildPlan, city: City) -> str | None:
    """Return Militia for a city that has none, if the enemy could walk in."""
    situation, rules = plan.situation, plan.rules
    present = situation.picture.field.stacks.get(city.tile, [])
    militia = plan.best_for(city, able_to("garrison"), plan.habits.longest_investment)
    if not militia or city.hulls or not has_room(rules, city, militia, present):
        return None
    if any("garrison" in rules.units[unit.type].abilities for unit in present):
        return None
    bare = not any(rules.units[unit.type].defends for unit in present)
    exposed = bare and situation.threat_to(city.tile, plan.habits.alarm_range)
    raiders = plan.habits.guesses and situation.memory.sighted is not None
    exposed = exposed or (raiders and situation.geography.is_near_sea(city.tile))
    wanted = exposed or has_troops_to_spare(plan, city)
    coming = militia_coming(rules, situation.view.forces)[city.tile] if wanted else 0
    return militia if wanted and not coming else None


def depot_to_build(plan: BuildPlan, city: City) -> str | None:
    """Return a Depot if one is needed, and few cities could get it to its place sooner."""
    situation, role = plan.situation, able_to("depot")
    need = situation.depot_target
    if need is None or plan.is_building(role) or not (item := plan.best_for(city, role)):
        return None
    land = situation.geography.possible_land(need)
    near = [each for each in plan.cities.values() if each.tile in land]
    near = [each for each in near if plan.best_for(each, role)] or list(plan.cities.values())

    def turns(each: City) -> int:
        walk = situation.distance(each.tile, need) // max(1, plan.rules.units[item].move)
        return plan.turns_for(each, item) + walk

    soonest = min(map(turns, near))
    return item if city in near and turns(city) <= soonest + plan.habits.lead_time else None


def raider_to_build(plan: BuildPlan, city: City) -> str | None:
    """Return a Scout if there is an enemy supply line to raid, and too few to raid it."""
    wanted = plan.having(_is_scout) < plan.situation.raiders_wanted
    return plan.best_for(city, _is_scout) if wanted else None


def air_defence_to_build(plan: BuildPlan, city: City) -> str | None:
    """Return a Fighter or Flak, if it has too few for the harm that air strikes have done.

    Flak is built only on the land that was last bombed.
    """
    habits, raid = plan.habits, plan.situation.memory.raid
    if raid is None:
        return None
    wanted = min(raid.harm // habits.harm_per_flak, habits.most_flak)
    near = raid.tile in plan.situation.geography.known_area(city.tile)
    roles = sorted((_is_fighter, _is_flak) if near else (_is_fighter,), key=plan.having)
    items = (plan.best_for(city, role) for role in roles if plan.having(role) < wanted)
    return next(filter(None, items), None)


def specialist_to_build(plan: BuildPlan, city: City) -> str | None:
    """Return a type for the first role that is short of units, if the city can build one."""
    for role, wanted in _wanted_counts(plan, city):
        if wanted and plan.having(role) < wanted and (item := plan.best_for(city, role)):
            return item
    return None


def _is_fighter(kind: UnitType) -> bool:
    return kind.domain == "air" and kind.air_attack > 0


def _is_flak(kind: UnitType) -> bool:
    return kind.domain == "land" and "flak" in kind.abilities


def _is_scout(kind: UnitType) -> bool:
    return kind.domain == "land" and "recon" in kind.abilities


def _wanted_counts(plan: BuildPlan, city: City) -> Iterator[tuple[UnitRole, int]]:
    """Yield each role, and how many units are wanted for it."""
    situation, habits = plan.situation, plan.habits
    troops, known = plan.having(able_to("combat")), situation.view.knowledge.ground
    at_sea = plan.having(lambda kind: kind.carries > 0) and seems_island(situation, city.tile)
    yield (
        _is_fighter,
        troops // (habits.troops_per_sea_fighter if at_sea else habits.troops_per_fighter),
    )
    if situation.crossing_from(city.tile):
        return
    unseen = any(region.capital not in known for region in situation.view.atlas.regions)
    exploring = unseen and bool(situation.geography.frontier(city.tile, "vehicle"))
    yield _is_scout, max(habits.scouts * exploring, troops // habits.troops_per_scout)
    yield able_to("engineer"), troops // habits.troops_per_specialist
    yield able_to("airborne"), troops // habits.troops_per_specialist
