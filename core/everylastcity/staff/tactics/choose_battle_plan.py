"""Chooses a plan for each battle, by playing every plan against the enemy's likely answers."""

from collections.abc import Iterator
from dataclasses import replace

from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.staff.ai_tuning_parameters import Habits
from everylastcity.staff.shared_ai_planning_state import Situation, UnitJob
from everylastcity.staff.tactics.battle_plan import BattlePlan, BattlePlanner
from everylastcity.staff.tactics.imagined_battle import ImaginedBattle, battle_areas
from everylastcity.staff.tactics.tactical_threat_map import TacticalMap


def choose_battle_plans(
    situation: Situation, threats: TacticalMap, front: list[Unit]
) -> BattlePlan:
    """Return the usual plan for the front, changed in each battle where another plays better.

    The largest battles are imagined first, until the turn's budget of units is spent.
    """
    habits = situation.habits
    plan = BattlePlanner(situation, habits, threats, front).plan()
    budget, left = habits.look_budget, {unit.id: unit for unit in front}
    for area in battle_areas(situation, front) if habits.look_ahead else ():
        party = [left.pop(unit.id) for unit in front if unit.id in left and unit.tile in area]
        if not party:
            continue
        battle = ImaginedBattle(situation, threats, area, party)
        if better := _best_plan(situation, threats, battle, plan):
            plan.jobs |= better.jobs
            kept = (each for each in plan.engagements if each.units[0] not in better.jobs)
            plan.engagements = [*kept, *better.engagements]
        if (budget := budget - battle.size) <= 0:
            break
    return plan


def _best_plan(
    situation: Situation, threats: TacticalMap, battle: ImaginedBattle, usual: BattlePlan
) -> BattlePlan | None:
    """Return the plan that plays best in a battle, or None if that is the usual one."""
    habits, best = situation.habits, None
    tried = [{unit.id: usual.jobs[unit.id] for unit in battle.units}]
    scores: list[int] = []
    for other in _other_habits(habits):
        plan = BattlePlanner(situation, other, threats, list(battle.units)).plan()
        if plan.jobs not in tried:
            tried.append(plan.jobs)
            scores = scores or [battle.score(tried[0], answer) for answer in habits.answers]
            if better := _scores_if_better(habits, battle, plan.jobs, scores):
                best, scores = plan, better
    return best


def _other_habits(habits: Habits) -> Iterator[Habits]:
    for plan in habits.plans:
        caution, zeal = habits.caution * plan.caution // 100, habits.zeal * plan.zeal // 100
        yield replace(habits, caution=caution, zeal=zeal)


def _scores_if_better(
    habits: Habits, battle: ImaginedBattle, jobs: dict[UnitId, UnitJob], best: list[int]
) -> list[int] | None:
    """Return some jobs' score against each answer, unless one is worse or they gain too little."""
    scores = []
    for answer, old in zip(habits.answers, best, strict=True):
        scores.append(battle.score(jobs, answer))
        if scores[-1] < old - habits.plan_margin:
            return None
    return scores if sum(scores) - sum(best) > habits.plan_margin * len(scores) else None
