"""The Captain: an AI that plays from its seat's View and its own memory, and nothing else."""

from everylastcity.kernel.canonical import Plain
from everylastcity.kernel.schema import from_plain, to_plain
from everylastcity.protocol.orders import IssueUltimatum, Staged
from everylastcity.protocol.view import View
from everylastcity.rules.victory import bar_to_ultimatum
from everylastcity.staff.air import fly, man_flak
from everylastcity.staff.campaign import campaign
from everylastcity.staff.habits import habits_of
from everylastcity.staff.investing import emergency_levy
from everylastcity.staff.lines import extend_lines
from everylastcity.staff.memory import Memory
from everylastcity.staff.navy import refit, sail
from everylastcity.staff.objectives import appraise
from everylastcity.staff.orders import unit_orders
from everylastcity.staff.overseas import embark, keep_course
from everylastcity.staff.rear import garrison, govern, guard, rest, scout, stir_up
from everylastcity.staff.recruiting import recruit
from everylastcity.staff.situation import Situation
from everylastcity.staff.tactics import strike

_STEPS = (
    *(appraise, stir_up, garrison, rest, refit, guard, strike, man_flak),
    *(keep_course, campaign, embark, govern, extend_lines, scout, sail, fly),
)


def plan(view: View, memory: Plain) -> tuple[list[Staged], Plain]:
    """A turn's orders, and the memory to hand back next turn. The first turn's is None.

    The same arguments give the same result on every platform.
    """
    situation = Situation(view, habits_of("captain"), from_plain(Memory, memory or {}))
    situation.memory.take_note(view, situation.habits.long_memory)
    for step in _STEPS:
        step(situation)
    orders = [*unit_orders(situation), *recruit(situation), *emergency_levy(situation)]
    if bar_to_ultimatum(view.seats[view.seat], view.forces) is None:
        orders.append(IssueUltimatum())
    return orders, to_plain(situation.memory)
