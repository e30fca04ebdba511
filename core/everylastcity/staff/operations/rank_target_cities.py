"""Estimates the force needed to take each foreign city, and ranks the cities."""

from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.city_unrest_and_integration import unrest_on_capture
from everylastcity.staff.city_values import rival_capitals
from everylastcity.staff.shared_ai_planning_state import Objective, Situation
from everylastcity.staff.wanted_by_objectives import objective_city_shares


def rank_target_cities(situation: Situation) -> None:
    """Fill `situation.objectives` with the known cities worth taking, best first."""
    view, habits, intel = situation.view, situation.habits, situation.intel
    footholds = list(view.forces.cities) or [unit.tile for unit in view.forces.units.values()]
    for tile, city in view.knowledge.cities.items():
        if city.owner == view.seat or not situation.covers(tile) or not situation.city_values[tile]:
            continue
        rival = city.owner != NEUTRAL
        # A capture puts only one unit in a city. With this much Unrest, it revolts all the same.
        unrest = unrest_on_capture(view.rules, view.forces, tile, city).total
        if not rival and unrest >= view.rules.occupation.revolt_at:
            continue
        if not rival and situation.capital_attackers and tile not in view.forces.claims:
            continue
        start = situation.nearest(tile, footholds)
        army = intel.might_on_way(tile if start is None else start, tile, habits.relief_range)
        army += intel.reserves.get(tile, 0)
        need = (
            _militia_might(situation, tile) * habits.storm_ratio + army * habits.field_ratio
        ) // 100
        need += need * _frustration(situation, tile) // 100
        distance = 0 if start is None else situation.distance(tile, start)
        merit = WHOLE * situation.city_values[tile] // ((distance + 1) * (need + habits.overhead))
        if not _is_left_alone(situation, tile, need):
            situation.objectives.append(Objective(tile, need, merit, rival))
    situation.objectives.sort(key=lambda each: (-each.merit, each.tile))


def _frustration(situation: Situation, tile: Tile) -> int:
    """Return the percentage added to a neutral city's need because it has resisted for long."""
    habits, earlier = situation.habits, situation.previous_operation("offensive", tile)
    if earlier is None or situation.view.knowledge.cities[tile].owner != NEUTRAL:
        return 0
    overdue = situation.view.turn - earlier.since - habits.longest_relief
    return min(habits.overkill_ratio, max(0, overdue) * habits.frustration)


def _is_left_alone(situation: Situation, tile: Tile, need: int) -> bool:
    """Return whether a city is too far, too strong or under a truce.

    A claim or an objective never is.
    """
    habits, forces = situation.habits, situation.view.forces
    away = min((situation.distance(tile, home) for home in forces.homeland), default=0)
    far, hard = 0 < habits.farthest < away, 0 < habits.hardest < need
    view, spared = situation.view, False
    if 100 * view.turn < habits.truce * view.last_turn:
        gaps = (situation.distance(tile, capital) for capital in rival_capitals(view))
        spared = any(2 * gap <= habits.homeland_radius for gap in gaps)
    wanted = tile in forces.claims or tile in objective_city_shares(view, habits)
    return (far or hard or spared) and not wanted


def _militia_might(situation: Situation, tile: Tile) -> int:
    """Return the might of a city's Militia: as last seen, or else the usual for its size."""
    view, rules = situation.view, situation.rules
    stack = situation.picture.field.enemies(tile, view.seat)
    known = [unit for unit in stack if rules.units[unit.type].gait == "fixed"]
    city = view.knowledge.cities[tile]
    in_sight = tile not in view.knowledge.seen
    if known or in_sight or (city.owner == NEUTRAL and tile in view.forces.claims):
        return sum(situation.defence_of(unit, tile) for unit in known)
    usual = Unit(0, city.owner, rules.economy.neutral_garrison, tile, tile, born=0)
    return situation.defence_of(usual, tile) * rules.economy.cities[city.size].militia
