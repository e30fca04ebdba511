"""Measures a scenario's objectives, and decides when each is done or has failed."""

from everylastcity.content.scenario_script import LASTING_TASKS, PLACE_TASKS, ScenarioObjective
from everylastcity.engine.script.script_counts import ScriptCounter
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.protocol.seat_script import ObjectiveStatus
from everylastcity.rules.objectives import halves_of
from everylastcity.sim.script_state import ObjectiveState


def measure(
    counter: ScriptCounter, objective: ScenarioObjective, progress: ObjectiveState, seats: int
) -> None:
    """Bring an objective's count up to date."""
    seat = objective.seat
    if objective.do in PLACE_TASKS:
        progress.met = counter.places_met(objective)
        progress.have = len(progress.met)
    elif objective.do == "escort":
        progress.have = sum(map(halves_of, counter.units_near(objective))) // 2
    elif objective.do == "evacuate":
        progress.have = counter.evacuated(seat, objective) // 2
    elif objective.do == "destroy":
        progress.have = counter.lost((n for n in range(seats) if n != seat), objective) // 2
    elif objective.do == "protect":
        progress.have = ceil_div(counter.lost((seat,), objective), 2)


def judge(
    counter: ScriptCounter, objective: ScenarioObjective, progress: ObjectiveState, turns_left: int
) -> ObjectiveStatus:
    """Return the status of a measured objective that has `turns_left` after this one."""
    enough, last = progress.have >= objective.need, turns_left <= 0
    if objective.do == "win":
        return "open"
    if objective.do in LASTING_TASKS:
        broken = progress.have > objective.need if objective.do == "protect" else not enough
        return "failed" if broken else "done" if last else "open"
    progress.streak = progress.streak + 1 if enough else 0
    if progress.streak >= objective.turns:
        return "done"
    # An optional objective stays open to its last turn, since it may be what an AI seat plays for.
    hopeless = objective.role != "optional" and progress.streak + turns_left < objective.turns
    too_late = last or hopeless
    return "failed" if too_late or _has_too_few_units(counter, objective) else "open"


def _has_too_few_units(counter: ScriptCounter, objective: ScenarioObjective) -> bool:
    """Return whether losses have left too few of a group. Other units can be built again."""
    if objective.do not in ("escort", "evacuate") or not objective.group:
        return False
    seat = objective.seat
    alive = sum(map(halves_of, counter.units(seat, objective)))
    left = alive + counter.evacuated(seat, objective) + counter.still_to_arrive(seat, objective)
    return left // 2 < objective.need
