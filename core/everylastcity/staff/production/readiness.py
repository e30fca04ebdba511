"""Judges whether the AI could meet the largest army that a rival might already have raised."""

from everylastcity.content.ruleset_schema import FULL
from everylastcity.protocol.game_setup import Seat
from everylastcity.staff.city_values import rival_capitals
from everylastcity.staff.production.build_planning_state import BuildPlan
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.unit_fighting_value import type_might


def is_ready(plan: BuildPlan) -> bool:
    """Return whether the seat's forces, with those being built, leave it free to invest."""
    kinds, habits = plan.rules.units, plan.habits
    if plan.situation.view.turn <= habits.safe_turns:
        return True
    types = (*plan.army.types, *plan.fleet.types)
    own = sum(type_might(kinds[name]) * plan.counts[name] for name in types)
    return 100 * own >= habits.readiness * largest_attack(plan.situation, habits.warning_turns)


def largest_attack(situation: Situation, turns: int) -> int:
    """Return the most might that one rival could have at the seat's capital in so many turns.

    That is if it has built nothing but the default type, and sent every unit straight there.
    """
    view, rules = situation.view, situation.rules
    usual, homes = rules.units[rules.economy.default_build], view.forces.homeland
    gaps = [situation.distance(home, each) for home in homes[:1] for each in rival_capitals(view)]
    if not gaps:
        return 0
    building = max(0, view.turn + turns - min(gaps) // (usual.move + 1))
    return max(_most_raised(situation, seat, building) for seat in situation.intel.armies)


def _most_raised(situation: Situation, seat: Seat, turns: int) -> int:
    """Return the might that a rival could raise in its first turns, less what it has lost.

    Its Homeland is taken to be like the seat's own. Its conquests keep part of its army busy.
    """
    view, economy = situation.view, situation.rules.economy
    usual, known = situation.rules.units[economy.default_build], view.knowledge.cities
    home = [economy.cities[known[tile].size] for tile in view.forces.homeland if tile in known]
    standing = max(1, sum(each.standing for each in home))
    held = standing * turns + view.seats[seat].tenure // 2
    might = type_might(usual) * held * sum(each.works for each in home) // (standing * usual.works)
    if economy.uses_manpower and usual.manpower:
        levy = sum(each.population for each in home) * FULL // economy.levy_divisor
        men = economy.starting_manpower + held * levy // standing
        might = min(might, type_might(usual) * men // usual.manpower)
    conquests = max(0, view.seats[seat].standing - standing)
    might = might * 100 // (100 + situation.habits.conquest_cost * conquests)
    return might - situation.memory.killed // len(situation.intel.armies)
