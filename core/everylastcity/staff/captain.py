"""The Captain: an AI that plays from its seat's View and its own memory, and nothing else."""

from everylastcity.content.ruleset import Stance
from everylastcity.kernel.canonical import Plain
from everylastcity.kernel.schema import from_plain, to_plain
from everylastcity.protocol.forces import UnitId
from everylastcity.protocol.orders import SetPosture, SetStance, Staged
from everylastcity.protocol.postures import Posture
from everylastcity.protocol.view import View
from everylastcity.staff.campaign import campaign
from everylastcity.staff.habits import habits_of
from everylastcity.staff.investing import emergency_levy
from everylastcity.staff.lines import extend_lines
from everylastcity.staff.rear import garrison, govern, guard, rest, scout, stir_up
from everylastcity.staff.recruiting import recruit
from everylastcity.staff.situation import Memory, Situation
from everylastcity.staff.tactics import strike


def plan(view: View, memory: Plain) -> tuple[list[Staged], Plain]:
    """A turn's orders, and the memory to hand back next turn. The first turn's is None.

    The same arguments give the same result on every platform.
    """
    situation = Situation(view, habits_of("captain"), from_plain(Memory, memory or {}))
    for step in (govern, stir_up, garrison, rest, guard, strike, campaign, extend_lines, scout):
        step(situation)
    orders = [*_changes(situation), *recruit(situation), *emergency_levy(situation)]
    return orders, to_plain(situation.memory)


def _changes(situation: Situation) -> list[Staged]:
    """Orders for the units whose job is not the one that they have. Like ones share an order."""
    view, vetting = situation.view, situation.vetting
    stances: dict[Stance, list[UnitId]] = {}
    postures: dict[Posture | None, list[UnitId]] = {}
    for number, job in situation.jobs.items():
        unit = view.forces.units[number]
        if job.stance and job.stance != unit.stance:
            stances.setdefault(job.stance, []).append(number)
        if job.posture != unit.posture and not vetting.refusal(SetPosture((number,), job.posture)):
            postures.setdefault(job.posture, []).append(number)
    return [
        *(SetStance(tuple(units), stance) for stance, units in stances.items()),
        *(SetPosture(tuple(units), posture) for posture, units in postures.items()),
    ]
