"""Builds the Order Board: a list of problems only, so an empty list means that all is well."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from everylastcity.advisor.economy.city_reports import CityReport
from everylastcity.advisor.economy.new_unit_reachability import new_unit_routes
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.command.long_waits import is_held_up
from everylastcity.content.ruleset_schema import FULL
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import City, Unit, UnitId
from everylastcity.protocol.postures import FAILED, Garrison, Govern, Reason
from everylastcity.rules.city_stats import is_settled
from everylastcity.rules.prices import build_refusal, has_or_plans_cadre, is_cadre, list_price
from everylastcity.rules.theatre_automatic_builds import theatre_number
from everylastcity.rules.unit_capabilities import has_ability

#: In order of urgency.
OrderBoardProblem: TypeAlias = Literal[
    "revolt",
    "under_garrisoned",
    "unrest_rising",
    "restless",
    "isolated",
    "was_isolated",
    "rally_lost",
    "no_way_to_rally",
    "no_way_to_formation",
    "no_cadre",
    "cadre_unassigned",
    "held_up",
    "idle",
    "no_room",
    "over_cap",
    "awaiting_levy",
]

#: A revolt that is more turns away than this is listed under its cause instead.
_REVOLT_COUNTDOWN_TURNS = 5


@dataclass(frozen=True, slots=True)
class OrderBoardEntry:
    """One problem on the Order Board.

    Depending on the problem, `amount` is the turns until a revolt, the garrison points missing,
    this turn's rise in Unrest or loss of Integration, the number of hulls Awaiting Levy, or the
    number of units on the hex that are held up for the same reason as `unit`.
    """

    problem: OrderBoardProblem
    theatre: int
    tile: Tile
    amount: int = 0
    unit: UnitId | None = None


def order_board(
    projection: TurnProjection, reports: dict[Tile, CityReport]
) -> tuple[OrderBoardEntry, ...]:
    """Return the problems, sorted by Theatre, then by urgency, then worst first."""
    cities = projection.forces.cities
    entries = [
        OrderBoardEntry(problem, report.theatre, tile, amount)
        for tile, report in reports.items()
        for problem, amount in _city_problems(projection, cities[tile], report)
    ]
    cadres = list(_cadre_problems(projection))
    entries += [*cadres, *_held_up_units(projection, {each.unit: None for each in cadres})]
    entries += [*_new_unit_problems(projection), *_lack_of_cadre(projection, reports)]
    urgency = get_args(OrderBoardProblem)
    entries.sort(key=lambda each: each.amount if each.problem == "revolt" else -each.amount)
    return tuple(sorted(entries, key=lambda each: (each.theatre, urgency.index(each.problem))))


def is_garrison_coming(projection: TurnProjection, tile: Tile, report: CityReport) -> bool:
    """Return whether a city's garrison is met, or the rest of it has been sent for."""
    short = report.garrison_needed - report.garrison
    return report.militia_coming * projection.rules.occupation.foot_points >= short or any(
        unit.posture == Garrison(tile) for unit in projection.forces.units.values()
    )


def _city_problems(
    projection: TurnProjection, city: City, report: CityReport
) -> Iterator[tuple[OrderBoardProblem, int]]:
    terms, revolt = projection.rules.occupation, report.forecast.revolt
    short = report.garrison_needed - report.garrison
    relieved = is_garrison_coming(projection, city.tile, report)
    at_risk = city.tile not in projection.forces.claims or city.unrest >= terms.restless_over
    # A garrison that is on its way will stop the rise, unless an enemy causes it or the Militia
    # cannot get through.
    in_hand = (
        short > 0
        and report.supply != "isolated"
        and not projection.city_circumstances[city.tile].hostile
    )
    rise = min(report.unrest_rate.total, FULL - city.unrest)
    if revolt is not None and revolt <= _REVOLT_COUNTDOWN_TURNS:
        yield "revolt", revolt
    elif short > 0 and not relieved:
        yield "under_garrisoned", short
    elif rise > 0 and at_risk and not in_hand:
        yield "unrest_rising", rise
    yield from _integration_problems(projection, city, report)
    if not city.queue and not city.drafts and _is_worth_building(projection, report):
        yield "idle", 0
    if "room" in report.hulls:
        yield "no_room", 0
    if "over_cap" in report.hulls:
        yield "over_cap", 0
    if "levy" in report.hulls:
        yield "awaiting_levy", report.hulls.count("levy")


def _is_worth_building(projection: TurnProjection, report: CityReport) -> bool:
    """Return whether an idle city matters.

    In a mission it does only if the usual unit could be crewed, and built in half of the time left.
    """
    view, rules = projection.view, projection.rules
    if not (view.script and view.script.objectives):
        return True
    usual = list_price(rules, rules.economy.default_build)
    in_time = 2 * usual.works <= report.works.total * (view.last_turn - view.turn)
    return in_time and projection.forces.manpower >= usual.manpower


def _integration_problems(
    projection: TurnProjection, city: City, report: CityReport
) -> Iterator[tuple[OrderBoardProblem, int]]:
    rules = projection.rules
    loss = max(0, min(-report.integration_rate.total, city.integration))
    if loss and city.unrest > rules.occupation.restless_over:
        yield "restless", loss
    if report.supply == "isolated":
        yield "isolated", loss
    elif city.supply == "isolated" and not is_settled(rules, city):
        # The last Reckoning traced supply around every enemy, including some that the seat may not
        # see.
        yield "was_isolated", 0


def _new_unit_problems(projection: TurnProjection) -> list[OrderBoardEntry]:
    """Return the problems with the places that newly built units are sent to.

    A rally point in a city that the seat never held is deliberate, so it is not listed.
    """
    forces, entries = projection.forces, []
    for route in new_unit_routes(projection.picture):
        point = forces.theatres[route.theatre].rally if route.to == "rally" else None
        if not route.possible:
            problem: OrderBoardProblem = (
                "no_way_to_formation" if point is None else "no_way_to_rally"
            )
            entries.append(OrderBoardEntry(problem, route.theatre, route.city))
        elif point is not None and point in forces.loyalty and point not in forces.cities:
            entries.append(OrderBoardEntry("rally_lost", route.theatre, point))
    return list(dict.fromkeys(entries))


def _held_up_units(
    projection: TurnProjection, listed: Container[UnitId | None]
) -> Iterator[OrderBoardEntry]:
    """Yield an entry for each hex and reason, without the units that are `listed` already.

    A member that has given up its Formation's task counts, since it does not ask for orders.
    """
    forces, picture = projection.forces, projection.picture
    groups: dict[tuple[Reason, Tile], list[Unit]] = {}
    for unit in forces.units.values():
        gave_up = unit.in_step and unit.status in FAILED
        if (gave_up or is_held_up(projection.rules, unit, picture.turn)) and unit.id not in listed:
            groups.setdefault((unit.status, unit.tile), []).append(unit)
    for (_, tile), units in groups.items():
        theatre = theatre_number(picture.grid, forces, tile)
        yield OrderBoardEntry("held_up", theatre, tile, len(units), units[0].id)


def _is_governing_worthwhile(projection: TurnProjection) -> bool:
    """A mission is too short for governing to repay the trouble, unless it is an objective."""
    script = projection.view.script
    objectives = script.objectives if script else ()
    tasks = [each.do for each in objectives if each.role == "main"]
    return not tasks or "govern" in tasks


def _lack_of_cadre(
    projection: TurnProjection, reports: dict[Tile, CityReport]
) -> Iterator[OrderBoardEntry]:
    """Yield the city that would build a Cadre fastest, if one is needed and the seat has none."""
    rules, forces = projection.rules, projection.forces
    cities = forces.cities.values()
    if all(city.integration == FULL for city in cities) or has_or_plans_cadre(rules, forces):
        return
    if not _is_governing_worthwhile(projection):
        return
    types = [name for name in rules.units if is_cadre(rules, name)]
    able = [c.tile for c in cities if any(not build_refusal(rules, c, name) for name in types)]
    if able:
        best = max(sorted(able), key=lambda tile: reports[tile].works.total)
        yield OrderBoardEntry("no_cadre", reports[best].theatre, best)


def _cadre_problems(projection: TurnProjection) -> Iterator[OrderBoardEntry]:
    if not _is_governing_worthwhile(projection):
        return
    forces = projection.forces
    raw = [tile for tile, city in forces.cities.items() if city.integration < FULL]
    bound = [
        unit.posture.city for unit in forces.units.values() if isinstance(unit.posture, Govern)
    ]
    unserved = any(
        tile not in bound and not projection.city_circumstances[tile].cadre for tile in raw
    )
    for unit in forces.units.values():
        if has_ability(projection.rules, unit, "govern") and unit.tile not in raw:
            # If a Cadre finds no work while a city needs one, then it cannot reach that city.
            barred = unit.status == "needs_escort" or (unit.status == "no_work" and unserved)
            if barred if unit.posture else raw:
                theatre = theatre_number(projection.picture.grid, forces, unit.tile)
                yield OrderBoardEntry("cadre_unassigned", theatre, unit.tile, unit=unit.id)
