"""Gives each unit in an Operation its job: a part in a battle, or a march toward one."""

from everylastcity.content.ruleset_schema import Stance
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.tactics.choose_battle_plan import choose_battle_plans
from everylastcity.staff.tactics.tactical_threat_map import TacticalMap
from everylastcity.staff.tactics.unit_placement import is_at_front


def plan_battles(situation: Situation) -> None:
    """Give a job to every unit that is in an Operation."""
    # A unit that an objective claimed may since have been sent to rest, or to a garrison.
    tasks = {n: task for n, task in situation.operation_tasks.items() if n in situation.free}
    if not tasks:
        return
    threats = TacticalMap(situation)
    if front := [situation.free[n] for n in tasks if is_at_front(situation, threats, n)]:
        plan = choose_battle_plans(situation, threats, front)
        situation.engagements += plan.engagements
        for number, job in plan.jobs.items():
            then = [task.posture for task in job.stack]
            situation.assign(
                situation.free[number], job.posture, job.stance, tasks[number].task, then
            )
    for number, assigned in tasks.items():
        if unit := situation.free.get(number):
            stance = _travel_stance(situation, unit, assigned.operation.place)
            situation.assign_in_formation(unit, assigned.task, stance)


def _travel_stance(situation: Situation, unit: Unit, place: Tile) -> Stance:
    """Return the Stance for a unit that is away from the enemy."""
    kind, habits = situation.rules.units[unit.type], situation.habits
    distance = situation.distance(unit.tile, place)
    known = situation.view.knowledge
    unseen = place in known.seen and place not in situation.view.forces.claims
    if habits.marches and (distance > kind.move + kind.range or not unseen):
        return "march" if distance > 1 else "advance"
    return "assault" if habits.assaults and unseen and distance <= kind.move + 1 else "advance"
