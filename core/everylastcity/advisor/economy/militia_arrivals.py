"""Predicts when each ordered Militia will arrive in its city, or why it will not."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal, NamedTuple, TypeAlias

from everylastcity.advisor.economy.city_forecast import HORIZON
from everylastcity.advisor.economy.city_reports import CityReport, EconomyTotals
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.prices import list_price, price
from everylastcity.rules.production import has_room, is_militia
from everylastcity.rules.theatre_automatic_builds import theatre_of
from everylastcity.sim.reckoning.step_order import ReckoningSteps

DelayReason: TypeAlias = Literal["isolated", "beset", "room", "stalled", "levy"]


@dataclass(frozen=True, slots=True)
class MilitiaArrival:
    """The expected arrival of one Militia. `builder` is None once it is built and in transit.

    It arrives in `turns`, where 1 means this turn. None means that it cannot arrive while
    `delay_reason` holds. If the reason is "levy", `turns` is a minimum, because units that are
    queued later may get their Manpower first.
    """

    builder: Tile | None
    turns: int | None
    delay_reason: DelayReason | None


class _PendingUnit(NamedTuple):
    """A unit that needs Manpower after `built` turns. `bound_for` is set only for Militia."""

    builder: Tile
    built: int | None
    manpower: int
    bound_for: Tile | None


def militia_arrivals(
    projection: TurnProjection, reports: dict[Tile, CityReport], totals: EconomyTotals
) -> dict[Tile, tuple[MilitiaArrival, ...]]:
    """Return the expected arrivals for each city that waits for Militia, soonest first."""
    forces, grid = projection.forces, projection.picture.grid
    due: dict[Tile, list[MilitiaArrival]] = {
        t: [] for t, n in projection.militia_coming.items() if n
    }
    if not due:
        return {}
    for tile in forces.convoys:
        blocker = _blocked_by(projection, tile, travels=True)
        due[tile].append(MilitiaArrival(None, None if blocker else 1, blocker))
    by_priority = sorted(reports, key=lambda tile: (theatre_of(grid, forces, tile).priority, tile))
    pending = [
        unit
        for tile in by_priority
        for unit in _pending_units(projection, forces.cities[tile], reports[tile])
    ]
    for unit, crewed in zip(pending, _turns_crewed(pending, totals), strict=True):
        if unit.bound_for is not None:
            due[unit.bound_for].append(_arrival(projection, unit, unit.bound_for, crewed))
    return {
        tile: tuple(sorted(each, key=lambda arrival: (not arrival.turns, arrival.turns or 0)))
        for tile, each in due.items()
    }


def _pending_units(
    projection: TurnProjection, city: City, report: CityReport
) -> Iterator[_PendingUnit]:
    """Yield a city's hulls, drafts and queue, in the order in which they need Manpower."""
    rules, forecast = projection.rules, report.forecast

    def post(item: str) -> Tile | None:
        return city.tile if is_militia(rules, item) else None

    for hull, lack in zip(city.hulls, report.hulls, strict=True):
        bound_for = post(hull.type) if hull.bound_for is None else hull.bound_for
        yield _PendingUnit(city.tile, 0 if lack == "levy" else None, hull.manpower, bound_for)
    militia = list_price(rules, rules.economy.neutral_garrison)
    for tile, built in zip_longest(city.drafts, forecast.drafts):
        yield _PendingUnit(city.tile, built, militia.manpower, tile)
    jammed = sum(lack != "levy" for lack in report.hulls) >= rules.economy.most_hulls
    for index, (item, built) in enumerate(zip_longest(city.queue, forecast.schedule)):
        cost = report.cost if index == 0 else None
        cost = cost or price(rules, city, item, projection.other_cadre())
        yield _PendingUnit(city.tile, None if jammed else built, cost.manpower, post(item))


def _turns_crewed(pending: list[_PendingUnit], totals: EconomyTotals) -> list[int | None]:
    """Return the turn in which each unit gets its Manpower, at the current levy.

    The simulation stops after the last Militia, so later entries are None.
    """
    levy = _LevyReckoning(pending, totals)
    while levy.turn < HORIZON and any(pending[n].bound_for is not None for n in levy.waiting):
        levy.turn += 1
        levy.run()
    return levy.crewed


class _LevyReckoning(ReckoningSteps):
    """The Reckonings of a seat's Manpower alone. `waiting` has the turn when each unit is built."""

    def __init__(self, pending: list[_PendingUnit], totals: EconomyTotals) -> None:
        self._pending = pending
        self._totals = totals
        self._pool = totals.pool
        self.turn = 0
        self.crewed: list[int | None] = [None] * len(pending)
        self.waiting = {
            index: each.built
            for index, each in enumerate(pending)
            if each.built is not None and each.manpower <= totals.cap
        }

    def collect_levy(self) -> None:
        self._pool = min(self._pool + self._totals.levy, self._totals.cap)

    def pay_hulls(self) -> None:
        for index in [index for index, built in self.waiting.items() if built <= self.turn]:
            if self._pending[index].manpower > self._pool:
                break
            self._pool -= self._pending[index].manpower
            self.crewed[index] = self.turn
            del self.waiting[index]


def _arrival(
    projection: TurnProjection, unit: _PendingUnit, city: Tile, crewed: int | None
) -> MilitiaArrival:
    travels = unit.builder != city
    if blocker := _blocked_by(projection, city, travels=travels):
        return MilitiaArrival(unit.builder, None, blocker)
    if unit.built is None:
        return MilitiaArrival(unit.builder, None, "stalled")
    if crewed is None:
        return MilitiaArrival(unit.builder, None, "levy")
    return MilitiaArrival(
        unit.builder, crewed + travels, "levy" if crewed > max(1, unit.built) else None
    )


def _blocked_by(projection: TurnProjection, tile: Tile, *, travels: bool) -> DelayReason | None:
    """Return why a Militia cannot enter a city, or None. One built there needs only room."""
    rules, field = projection.rules, projection.picture.field
    if travels and projection.city_circumstances[tile].supply == "isolated":
        return "isolated"
    if travels and field.has_adjacent_enemy(tile, projection.view.seat):
        return "beset"
    city, present = projection.forces.cities[tile], field.stacks.get(tile, [])
    return None if has_room(rules, city, rules.economy.neutral_garrison, present) else "room"
