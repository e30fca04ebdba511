"""The Staff's work for a human player: advice, and orders for delegated Theatres."""

from dataclasses import dataclass

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.hex_grid import grid_of
from everylastcity.protocol.orders import Staged
from everylastcity.protocol.seat_view import View
from everylastcity.rules.theatre_automatic_builds import theatre_of
from everylastcity.staff.ai_decision_report import Report
from everylastcity.staff.ai_memory_between_turns import Memory, read_memory
from everylastcity.staff.ai_tuning_parameters import habits_of
from everylastcity.staff.jobs_to_orders import orders_without_formations
from everylastcity.staff.legal_order_filter import legal_orders
from everylastcity.staff.plan_ai_turn import assign_jobs
from everylastcity.staff.production.choose_city_builds import choose_builds


@dataclass(frozen=True, slots=True)
class StaffAdvice:
    """What the Staff would do in a seat's place: all its `orders`, and each Operation's."""

    report: Report
    orders: tuple[Staged, ...]
    by_operation: tuple[tuple[Staged, ...], ...]


def advise_player(view: View) -> StaffAdvice:
    """Return advice made from the View alone. It never concedes or changes Formations."""
    situation = assign_jobs(view, habits_of("human"), Memory())
    return StaffAdvice(
        situation.report(),
        tuple(
            legal_orders(
                view,
                [*orders_without_formations(situation, situation.jobs), *choose_builds(situation)],
            )
        ),
        tuple(
            tuple(orders_without_formations(situation, each.units)) for each in situation.operations
        ),
    )


def plan_staffed_theatres(view: View, memory: Plain) -> tuple[list[Staged], Plain]:
    """Return orders for staffed Theatres, and the new memory.

    The orders cover the cities there, and the units there that are in no Formation.
    """
    grid = grid_of(view.atlas.width, view.atlas.height)
    situation = assign_jobs(
        view,
        habits_of("human"),
        read_memory(memory),
        lambda tile: theatre_of(grid, view.forces, tile).staffed,
    )
    orders = [*orders_without_formations(situation, situation.jobs), *choose_builds(situation)]
    return legal_orders(view, orders), to_plain(situation.memory)
