"""Judges whether the AI could hold a city if it took it this turn."""

from everylastcity.kernel.hex_grid import Tile
from everylastcity.rules.city_unrest_and_integration import garrison_points, unrest_on_capture
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.wanted_by_objectives import open_objectives


def is_rash(situation: Situation, tile: Tile) -> bool:
    """Return whether the AI would enter a city without a thought of holding it."""
    return situation.memory.times_lost.get(tile, 0) < situation.habits.rash_captures


def can_hold(situation: Situation, tile: Tile) -> bool:
    """Return whether the troops near a foreign city could garrison it and keep the enemy out.

    A rival's Vigil is broken by any capture, however brief, and an objective is worth the risk.
    """
    view, rules, habits = situation.view, situation.rules, situation.habits
    if not habits.hold_ratio or is_rash(situation, tile) or situation.strategy.aim == "break_vigil":
        return True
    if any(tile in each.places for each in open_objectives(view, "take")):
        return True
    near = [
        unit
        for unit in view.forces.units.values()
        if has_ability(rules, unit, "combat") and not unit.routed
        if situation.distance(unit.tile, tile) <= habits.relief_range
    ]
    city = view.knowledge.cities[tile]
    restless = unrest_on_capture(rules, view.forces, tile, city).total
    if (
        restless + 2 * habits.lead_time * rules.occupation.ungarrisoned
        >= rules.occupation.revolt_at
    ):
        points = sorted((garrison_points(rules, (unit,)) for unit in near), reverse=True)
        if sum(points[: rules.land.stack]) < rules.economy.cities[city.size].garrison:
            return False
    outside = situation.threat_to(tile, habits.relief_range) - situation.threat_to(tile, 0) // 2
    # A city that it has lost more than once has more enemies within reach than it allowed for.
    repeats = max(0, situation.memory.times_lost.get(tile, 0) - 1)
    if repeats:
        outside = (outside + situation.threat_to(tile, 2 * habits.relief_range)) // 2
        outside = max(outside, repeats * habits.overhead)
    ratio = habits.hold_ratio + habits.hold_step * repeats
    return 100 * sum(map(situation.might_of, near)) >= outside * ratio
