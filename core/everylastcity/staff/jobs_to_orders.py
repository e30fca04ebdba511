"""Converts the AI's unit jobs into the orders that a player would give."""

from collections.abc import Iterable
from typing import TypeAlias

from everylastcity.content.ruleset_schema import Stance
from everylastcity.protocol.city_standing_orders import MAX_POLICIES
from everylastcity.protocol.orders import (
    Enlist,
    SetFormation,
    SetPosture,
    SetSanctions,
    SetStance,
    Staged,
)
from everylastcity.protocol.owned_units_and_cities import UnitId
from everylastcity.protocol.postures import Defend, Hunt, Invade, Move, Posture, Take
from everylastcity.protocol.unit_standing_orders import Formation, Sanctions, Task, Tasks
from everylastcity.staff.shared_ai_planning_state import Situation

#: The AI replans every unit each turn, and itself decides when to rest and which city to enter.
SANCTIONS = Sanctions(muted=("worn", "empty_city", "contact"))

_FORMATION_NAMES = {
    Take: "Army",
    Invade: "Expedition",
    Defend: "Guard",
    Move: "Column",
    Hunt: "Squadron",
}

#: The number of the Formation that has each task.
_FormationNumbers: TypeAlias = dict[Posture, int]
#: The units that should get each combination of Posture and task stack.
_UnitsByPosture: TypeAlias = dict[tuple[Posture | None, Tasks], list[UnitId]]


def orders_without_formations(situation: Situation, units: Iterable[UnitId]) -> list[Staged]:
    """Return orders for a human's units, leaving their Formations and Sanctions unchanged."""
    stances: dict[Stance, list[UnitId]] = {}
    postures: _UnitsByPosture = {}
    for number in units:
        job, unit = situation.jobs[number], situation.view.forces.units[number]
        if job.stance and unit.stance not in (None, job.stance):
            stances.setdefault(job.stance, []).append(number)
        if (job.posture, job.stack) != (unit.posture, unit.stack) or unit.response:
            _add_posture(situation, number, postures)
    return [*_stance_orders(stances), *_posture_orders(postures)]


def unit_orders(situation: Situation) -> list[Staged]:
    """Return the orders that make each unit match its job. Identical orders are merged."""
    numbers_by_task, formations = _update_formations(situation)
    stances: dict[Stance, list[UnitId]] = {}
    enlisted: dict[int | None, list[UnitId]] = {}
    postures: _UnitsByPosture = {}
    need_sanctions = []
    remade = [order.number for order in formations]
    for number, job in situation.jobs.items():
        unit = situation.view.forces.units[number]
        member_of = None if unit.formation in remade else unit.formation
        formation = numbers_by_task.get(job.task) if job.task else None
        in_step = formation is not None and job.posture == job.task
        changed = (job.posture, job.stack) != (unit.posture, unit.stack)
        if job.stance and unit.stance not in (None, job.stance):
            stances.setdefault(job.stance, []).append(number)
        if formation != member_of or (in_step and (changed or not unit.in_step)):
            enlisted.setdefault(formation, []).append(number)
            changed = changed or formation is not None
        if formation is None and unit.sanctions != SANCTIONS:
            need_sanctions.append(number)
        if changed and not in_step:
            _add_posture(situation, number, postures)
    return [
        *_stance_orders(stances),
        *formations,
        *(Enlist(tuple(units), formation) for formation, units in enlisted.items()),
        *([SetSanctions(tuple(need_sanctions), SANCTIONS)] if need_sanctions else []),
        *_posture_orders(postures),
    ]


def _add_posture(situation: Situation, number: UnitId, postures: _UnitsByPosture) -> None:
    job = situation.jobs[number]
    if not situation.validator.refusal(SetPosture((number,), job.posture, stack=job.stack)):
        postures.setdefault((job.posture, job.stack), []).append(number)


def _stance_orders(stances: dict[Stance, list[UnitId]]) -> list[SetStance]:
    return [SetStance(tuple(units), stance) for stance, units in stances.items()]


def _posture_orders(postures: _UnitsByPosture) -> list[SetPosture]:
    return [SetPosture(tuple(units), job, stack=then) for (job, then), units in postures.items()]


def _update_formations(situation: Situation) -> tuple[_FormationNumbers, list[SetFormation]]:
    """Keep the Formations whose task is still wanted, delete the rest, and add missing ones."""
    tasks = dict.fromkeys(job.task for job in situation.jobs.values() if job.task)
    numbers_by_task: _FormationNumbers = {}
    orders = []
    for number, formation in situation.view.forces.formations.items():
        task = formation.tasks[0].posture if formation.tasks else None
        if task and task in tasks and task not in numbers_by_task:
            numbers_by_task[task] = number
        else:
            orders.append(SetFormation(number, None))
    taken = list(numbers_by_task.values())
    spare = (number for number in range(MAX_POLICIES) if number not in taken)
    for task, number in zip(
        [task for task in tasks if task not in numbers_by_task], spare, strict=False
    ):
        name = f"{_FORMATION_NAMES.get(type(task), 'Wing')} {number + 1}"
        order = SetFormation(number, Formation(name, (Task(task),), SANCTIONS))
        if not situation.validator.refusal(order):
            numbers_by_task[task] = number
            orders.append(order)
    return numbers_by_task, orders
