"""Chooses a plan for each battle, by playing every plan against the enemy's likely answers."""

from dataclasses import replace
from typing import get_args

from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Defend, Hunt
from everylastcity.staff.ai_decision_report import Engagement, PlanKind
from everylastcity.staff.shared_ai_planning_state import Situation, UnitJob
from everylastcity.staff.tactics.battle_plan import BattlePlan, BattlePlanner
from everylastcity.staff.tactics.battle_scripts import gang_up, hold_ground, withdraw
from everylastcity.staff.tactics.imagined_battle import BattleResult, ImaginedBattle, battle_areas
from everylastcity.staff.tactics.tactical_threat_map import TacticalMap


def choose_battle_plans(
    situation: Situation, threats: TacticalMap, front: list[Unit]
) -> BattlePlan:
    """Return the usual plan for the front, changed in each battle where another plays better.

    The largest battles are imagined first, until the turn's budget of units is spent.
    """
    habits = situation.habits
    plan = BattlePlanner(situation, habits, threats, front).plan()
    areas = battle_areas(situation) if habits.look_ahead else ()
    budget, left = habits.look_budget, {unit.id: unit for unit in front}
    for area in sorted(areas, key=lambda area: -sum(unit.tile in area for unit in front)):
        party = [left.pop(unit.id) for unit in front if unit.id in left and unit.tile in area]
        if not party or budget <= 0:
            continue
        battle = ImaginedBattle(situation, threats, area, party)
        budget -= battle.size
        _improve(situation, threats, battle, plan)
    return plan


def _improve(
    situation: Situation, threats: TacticalMap, battle: ImaginedBattle, plan: BattlePlan
) -> None:
    """Try each other plan on top of the best so far, and keep those that play clearly better."""
    habits = situation.habits
    jobs = {unit.id: plan.jobs[unit.id] for unit in battle.units}
    best = _play(situation, battle, jobs)
    for kind in (kind for kind in get_args(PlanKind) if habits.plans.get(kind)):
        other = _make_plan(situation, threats, battle, kind, jobs, best)
        changed = {number: job for number, job in other.jobs.items() if job != jobs[number]}
        if not changed:
            continue
        result = _play(situation, battle, jobs | changed)
        if result.score > best.score + habits.plans[kind] * len(changed):
            best, jobs = result, jobs | changed
            plan.jobs |= changed
            kept = (
                each for each in plan.engagements if any(n not in other.jobs for n in each.units)
            )
            plan.engagements = [*kept, *other.engagements]


def _play(
    situation: Situation, battle: ImaginedBattle, jobs: dict[UnitId, UnitJob]
) -> BattleResult:
    """Return a plan's mean score over the enemy's answers, and all that any of them brings."""
    weights = {answer: weight for answer, weight in situation.habits.answers.items() if weight}
    results = {answer: battle.play(jobs, answer) for answer in weights}
    total = sum(weights[answer] * result.score for answer, result in results.items())
    return BattleResult(
        total // max(1, sum(weights.values())),
        [number for result in results.values() for number in result.lost],
        [number for result in results.values() for number in result.shaken],
    )


def _make_plan(
    situation: Situation,
    threats: TacticalMap,
    battle: ImaginedBattle,
    kind: PlanKind,
    jobs: dict[UnitId, UnitJob],
    result: BattleResult,
) -> BattlePlan:
    """Return new jobs for some or all of a battle's units, given their `jobs` and its `result`."""
    habits, units = situation.habits, list(battle.units)
    seen = [enemy for enemy in battle.enemies if enemy.id in situation.picture.believed]
    match kind:
        case "hold":
            return BattlePlan(hold_ground(units))
        case "withdraw":
            return BattlePlan(withdraw(situation, threats, units))
        case "rescue":
            return BattlePlan(
                withdraw(situation, threats, [u for u in units if u.id in result.lost])
            )
        case "all_out":
            attacks = gang_up(situation, threats, units, seen, odds=100)
            return BattlePlan(attacks, _engagements(situation, attacks))
        case "pursue":
            idle = [unit for unit in units if isinstance(jobs[unit.id].posture, Defend)]
            idle = [unit for unit in idle if unit.tile not in situation.view.forces.cities]
            shaken = [enemy for enemy in seen if enemy.id in result.shaken]
            attacks = gang_up(situation, threats, idle, shaken, odds=1)
            attacks = {n: job for n, job in attacks.items() if isinstance(job.posture, Hunt)}
            return BattlePlan(attacks, _engagements(situation, attacks))
        case "bold":
            habits = replace(habits, caution=habits.caution // 3, zeal=3 * habits.zeal // 2)
        case "careful":
            habits = replace(habits, caution=3 * habits.caution, zeal=2 * habits.zeal // 3)
    return BattlePlanner(situation, habits, threats, units).plan()


def _engagements(situation: Situation, jobs: dict[UnitId, UnitJob]) -> list[Engagement]:
    """Return the attacks that a script's jobs make, for the Report."""
    parties: dict[UnitId, list[UnitId]] = {}
    for number, job in jobs.items():
        if isinstance(job.posture, Hunt):
            parties.setdefault(job.posture.contact, []).append(number)
    believed = situation.picture.believed
    return [Engagement(believed[n].tile, "press", 0, tuple(party)) for n, party in parties.items()]
