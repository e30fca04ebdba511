"""Chooses the fighting unit that gives a city the most for its Works and Manpower."""

from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.content.unit_schema import UnitType
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.prices import price
from everylastcity.staff.operations.rivals_overseas import seems_island
from everylastcity.staff.production.build_planning_state import BuildPlan
from everylastcity.staff.production.force_value import ForceValue


def best_for_army(plan: BuildPlan, city: City) -> tuple[int, str | None]:
    """Return the best ground unit or aircraft for a city, after its value for the price.

    A type that could not get to the war is left out.
    """
    kinds = plan.rules.units
    useful = [name for name in plan.army.types if _can_reach_war(plan, city, kinds[name])]
    return _best_of(plan, city, plan.army, useful)


def best_for_fleet(plan: BuildPlan, city: City) -> tuple[int, str | None]:
    """Return the best warship for a city, after its value for the price."""
    return _best_of(plan, city, plan.fleet, plan.fleet.types)


def _best_of(
    plan: BuildPlan, city: City, force: ForceValue, types: list[str]
) -> tuple[int, str | None]:
    levy_price, patience = plan.levy_price(), plan.habits.build_patience
    distance = _distance_to_war(plan, city.tile)
    if plan.situation.threat_to(city.tile, plan.habits.threat_range):
        patience //= 4
    best: tuple[int, str | None] = 0, None
    for name in (name for name in types if plan.can_build(city, name)):
        kind, cost = plan.rules.units[name], price(plan.rules, city, name, plan.other_cadre)
        # A unit is worth less the later it would reach the war.
        delay = plan.turns_for(city, name) + distance // (kind.move or kind.radius or 1)
        gain = force.gain(name) * (100 + _overseas_bonus(plan, city, kind)) * WHOLE * (patience + 1)
        value = gain // ((100 * cost.works + levy_price * cost.manpower) * (patience + 1 + delay))
        if value > best[0]:
            best = value, name
    return best


def _overseas_bonus(plan: BuildPlan, city: City, kind: UnitType) -> int:
    """Return the percentage added to a type's value if it suits a war across the sea."""
    if kind.domain == "air":
        return plan.habits.overseas_air_value * seems_island(plan.situation, city.tile)
    crossing = plan.situation.crossing_from(city.tile)
    wanted = crossing is not None and crossing.opposed and "amphibious" in kind.abilities
    return plan.habits.ability_value * wanted


def _distance_to_war(plan: BuildPlan, tile: Tile) -> int:
    situation = plan.situation
    fronts = situation.memory.main or [each.tile for each in situation.objectives[:1]]
    return min((situation.distance(tile, front) for front in fronts), default=0)


def _can_reach_war(plan: BuildPlan, city: City, kind: UnitType) -> bool:
    situation = plan.situation
    if kind.domain == "land":
        return not has_troops_to_spare(plan, city)
    rivals = TileSet.of(situation.picture.grid, (o.tile for o in situation.objectives if o.rival))
    covered = situation.geography.linked_bases(city.tile, kind).grown(kind.radius)
    raided = situation.memory.sighted is not None and plan.having(lambda each: each.carries > 0)
    return bool(rivals & covered or raided) and kind.attack > kind.air_attack


def has_troops_to_spare(plan: BuildPlan, city: City) -> bool:
    """Return whether a city's land has more idle troops than one landing could take."""
    crossing = plan.situation.crossing_from(city.tile)
    return crossing is not None and crossing.waiting >= plan.habits.largest_wave
