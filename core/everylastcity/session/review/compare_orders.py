"""Sets a seat's orders in a past turn beside those that the Staff would have given.

Both are worked out from the seat's View of that turn, so the Staff knows no more than the player.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from everylastcity.advisor.orders.unit_move_preview import UnitPlan, plan_of
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.orders.draft import OrderDraft
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.orders import Concede, SetQueue, Staged
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Defend, Hunt, Move, Posture, Rally
from everylastcity.protocol.seat_view import View
from everylastcity.rules.unit_capabilities import is_armed
from everylastcity.session.review.review_settings import review_settings
from everylastcity.staff.ai_decision_report import StrategicAim
from everylastcity.staff.player_advice_and_delegation import advise_player

#: What an order comes to. "job" is a Posture whose own name says it best, such as Take or Invade.
IntentKind: TypeAlias = Literal["attack", "advance", "withdraw", "move", "hold", "idle", "job"]


@dataclass(frozen=True, slots=True)
class UnitIntent:
    """What a unit was to be `doing` at `tile`, under its `job`, and the way that it would go."""

    unit: UnitId
    doing: IntentKind
    tile: Tile
    job: Posture | None
    plan: UnitPlan


@dataclass(frozen=True, slots=True)
class TurnOrders:
    """One commander's orders: for `units`, what each city `builds` next, and whether to concede."""

    units: tuple[UnitIntent, ...]
    builds: dict[Tile, str | None]
    concedes: bool


@dataclass(frozen=True, slots=True)
class OrderComparison:
    """The orders `given` and those that the `staff` would have given, for its `aim`.

    They cover the same units, nearest to the swing first, and agree for the units in `agreed`.
    They cover only the nearby cities on which they differ.
    """

    given: TurnOrders
    staff: TurnOrders
    aim: StrategicAim
    agreed: tuple[UnitId, ...]


def compare_orders(view: View, given: list[Staged], place: Tile) -> OrderComparison:
    """Compare the orders near `place`. `view` is from the start of the turn, with none staged."""
    advice = advise_player(view)
    own, staff = _picture_after(view, given), _picture_after(view, advice.orders)
    units = [number for number in _units_near(staff, place) if number in own.forces.units]
    pairs = [(_intent(own, number), _intent(staff, number)) for number in units]
    advised = (order.city for order in advice.orders if isinstance(order, SetQueue))
    near = (t for t in advised if own.grid.distance(t, place) <= review_settings().orders.radius)
    cities = [tile for tile in near if _next_build(own, tile) != _next_build(staff, tile)]
    return OrderComparison(
        TurnOrders(
            tuple(intent for intent, _ in pairs),
            {tile: _next_build(own, tile) for tile in cities},
            concedes=Concede() in given,
        ),
        TurnOrders(
            tuple(intent for _, intent in pairs),
            {tile: _next_build(staff, tile) for tile in cities},
            concedes=False,
        ),
        advice.report.strategy.aim,
        tuple(one.unit for one, other in pairs if _agree(own, one, other)),
    )


def _picture_after(view: View, orders: Iterable[Staged]) -> Picture:
    """Leave out any order of an earlier release that today's rules refuse."""
    draft = OrderDraft.from_view(view)
    for order in orders:
        draft.give(order)
    return Picture.of(replace(view, forces=draft.forces.copy()))


def _units_near(picture: Picture, place: Tile) -> list[UnitId]:
    settings, types = review_settings().orders, picture.rules.units
    mobile = (unit for unit in picture.forces.units.values() if types[unit.type].gait != "fixed")
    ranked = sorted((picture.grid.distance(unit.tile, place), unit.id) for unit in mobile)
    return [
        number
        for rank, (distance, number) in enumerate(ranked)
        if distance <= settings.radius or rank < settings.least_units
    ]


def _next_build(picture: Picture, city: Tile) -> str | None:
    return next(iter(picture.forces.cities[city].queue), None)


def _intent(picture: Picture, number: UnitId) -> UnitIntent:
    unit = picture.forces.units[number]
    job = unit.job
    plan = plan_of(picture, unit) if job else UnitPlan(number, (unit.tile,), (), None, None)
    end = plan.path[-1] if plan.flight is None else plan.flight
    if plan.strike is not None and plan.turns == 1:
        return UnitIntent(number, "attack", plan.strike, job, plan)
    if job and not isinstance(job, Move | Rally | Defend | Hunt):
        return UnitIntent(number, "job", end, job, plan)
    if end != unit.tile:
        return UnitIntent(number, _direction(picture, unit, end), end, job, plan)
    stands = job or unit.stance == "hold" or unit.emplaced or unit.aboard is not None
    return UnitIntent(number, "hold" if stands else "idle", end, job, plan)


def _direction(picture: Picture, unit: Unit, end: Tile) -> IntentKind:
    """Return whether a move goes toward or away from the armed enemies that the seat knows of."""
    enemies = [each.tile for each in picture.believed.values() if is_armed(picture.rules, each)]
    before, after = (
        min((picture.grid.distance(tile, enemy) for enemy in enemies), default=0)
        for tile in (unit.tile, end)
    )
    if before == after or min(before, after) > review_settings().orders.radius:
        return "move"
    return "advance" if after < before else "withdraw"


def _agree(picture: Picture, one: UnitIntent, other: UnitIntent) -> bool:
    if one.job and one.job == other.job:
        return True
    if {one.doing, other.doing} <= {"hold", "idle"}:
        return True
    alike = one.doing == other.doing != "job"
    reach = 0 if one.doing == "attack" else review_settings().orders.same_place
    return alike and picture.grid.distance(one.tile, other.tile) <= reach
