"""The AI's entry point: plans a turn's orders from a View and the seat's memory.

The layers run in order: Intelligence, Strategy, Operations and Tactics.
"""

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.orders import Concede, IssueUltimatum, Staged
from everylastcity.protocol.seat_view import View
from everylastcity.rules.victory import ultimatum_refusal
from everylastcity.staff.ai_memory_between_turns import Memory, read_memory
from everylastcity.staff.ai_tuning_parameters import Habits, habits_of
from everylastcity.staff.jobs_to_orders import unit_orders
from everylastcity.staff.legal_order_filter import legal_orders
from everylastcity.staff.operations.air_missions import assign_aircraft, assign_flak
from everylastcity.staff.operations.army_allocation import allocate_armies
from everylastcity.staff.operations.defence_of_capital import note_capital_danger
from everylastcity.staff.operations.engineers_and_paratroops import (
    assign_engineers,
    assign_paratroops,
)
from everylastcity.staff.operations.garrisons_and_rest import (
    assign_cadre,
    assign_garrisons,
    assign_partisans,
    raze_conquests,
    rest_worn_units,
)
from everylastcity.staff.operations.naval_missions import assign_ships, refit_ships
from everylastcity.staff.operations.rank_target_cities import rank_target_cities
from everylastcity.staff.operations.scenario_objectives import assign_objective_units
from everylastcity.staff.operations.scouting import assign_scouts
from everylastcity.staff.operations.sea_invasions import (
    continue_invasions,
    race_overseas,
    start_invasions,
)
from everylastcity.staff.operations.supply_depots import assign_depots
from everylastcity.staff.operations.supply_raids import assign_raiders
from everylastcity.staff.production.choose_city_builds import choose_builds
from everylastcity.staff.production.emergency_levy import emergency_levy
from everylastcity.staff.shared_ai_planning_state import AreaFilter, Situation
from everylastcity.staff.tactics.front_unit_jobs import plan_battles
from everylastcity.staff.tactics.press_objectives import press_objectives

#: The planning steps, by priority. Each takes the units that it needs and leaves the rest.
_STEPS = (
    note_capital_danger,
    rank_target_cities,
    assign_objective_units,
    assign_partisans,
    raze_conquests,
    assign_garrisons,
    rest_worn_units,
    refit_ships,
    assign_flak,
    continue_invasions,
    race_overseas,
    assign_paratroops,
    assign_engineers,
    allocate_armies,
    plan_battles,
    press_objectives,
    start_invasions,
    assign_cadre,
    assign_depots,
    assign_raiders,
    assign_scouts,
    assign_ships,
    assign_aircraft,
)


def plan(view: View, memory: Plain, habits: Habits | None = None) -> tuple[list[Staged], Plain]:
    """Return a turn's orders, and the memory to pass in next turn (None on the first).

    It uses the habits of the seat's player, unless `habits` are given. The same arguments give the
    same result on every platform.
    """
    seat = view.seats[view.seat]
    if seat.player == "sentry":
        return [], memory
    habits = habits or habits_of(seat.player, seat.personality)
    situation = assign_jobs(view, habits, read_memory(memory))
    orders = [
        *unit_orders(situation),
        *choose_builds(situation, interrupt=True),
        *emergency_levy(situation),
    ]
    if situation.strategy.aim == "concede":
        orders = [Concede()]
    elif ultimatum_refusal(seat, view.forces) is None:
        orders.append(IssueUltimatum())
    return legal_orders(view, orders), to_plain(situation.memory)


def assign_jobs(
    view: View, habits: Habits, memory: Memory, area: AreaFilter | None = None
) -> Situation:
    """Run every planning step, store the Report in `memory`, and return the Situation."""
    memory.note_sightings(view, habits.long_memory)
    situation = Situation(view, habits, memory, area)
    for step in _STEPS:
        step(situation)
    memory.report = situation.report()
    return situation


def report_in(memory: Plain, turn: int) -> Plain:
    """Return the Report in a memory as plain data, or None if it has none for `turn`."""
    report = (memory or {}).get("report")
    return report if report and report["turn"] == turn else None
