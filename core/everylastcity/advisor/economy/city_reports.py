"""Reports on a seat's cities and Manpower, computed by the same rules as in the engine."""

from dataclasses import dataclass
from typing import Literal

from everylastcity.advisor.economy.city_forecast import CityForecast, forecast_city
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.content.ruleset_schema import SupplyState
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.protocol.orders import EmergencyLevy
from everylastcity.protocol.owned_units_and_cities import City, Hull, Price
from everylastcity.rules import (
    city_stats,
    city_unrest_and_integration,
    production,
    works_and_manpower_income,
)
from everylastcity.rules.explained_figures import Figure
from everylastcity.rules.prices import cadre_price, is_cadre, list_price
from everylastcity.rules.theatre_automatic_builds import theatre_number


@dataclass(frozen=True, slots=True)
class CityReport:
    """The figures for one of the seat's cities, with units at their end-of-turn positions.

    `cost` is the price of the first item in the queue. `next_works` is the Works cost of what the
    Yard finishes next, which is a draft if there is one. `hulls` says what each hull waits for.
    """

    tile: Tile
    theatre: int
    works: Figure
    levy: Figure
    population_cap: Figure
    walls: Figure
    reach: Figure
    working_industry: int
    most_industry: int
    supply: SupplyState
    cadre: bool
    garrison: int
    garrison_needed: int
    militia_coming: int
    integration_rate: Figure
    unrest_rate: Figure
    forecast: CityForecast
    cost: Price | None
    next_works: int | None
    hulls: tuple[Literal["levy", "room", "over_cap"], ...]
    levy_refusal: Refusal | None


@dataclass(frozen=True, slots=True)
class EconomyTotals:
    """The seat's totals of Works and Manpower.

    `owed` is the Manpower that hulls Awaiting Levy need, and `promised` is the Manpower that the
    items being built will need. `cadre` is the number of its Cadre. `cadre_price` is the price of
    one more, or None if the ruleset has no Cadre.
    """

    works: int
    pool: int
    levy: int
    cap: int
    in_the_field: int
    owed: int
    promised: int
    in_yards: int
    cadre: int
    cadre_price: Price | None


def city_report(projection: TurnProjection, city: City, cap: int) -> CityReport:
    """Return what the city panel and the map show. `cap` is the cap of the Manpower pool."""
    rules, now = projection.rules, projection.city_circumstances[city.tile]
    others = projection.other_cadre(city.tile)
    cost = production.head_price(rules, city, others) if city.queue else None
    next_up = list_price(rules, rules.economy.neutral_garrison) if city.drafts else cost
    return CityReport(
        tile=city.tile,
        theatre=theatre_number(projection.picture.grid, projection.forces, city.tile),
        works=works_and_manpower_income.effective_works(rules, city),
        levy=works_and_manpower_income.levy(rules, city),
        population_cap=city_stats.population_cap(rules, city),
        walls=city_stats.city_defence(rules, city),
        reach=city_stats.supply_reach(rules, city),
        working_industry=city_stats.working_industry(rules, city),
        most_industry=city_stats.most_industry(rules, city),
        supply=now.supply,
        cadre=now.cadre,
        garrison=now.garrison,
        garrison_needed=city_unrest_and_integration.garrison_needed(rules, city),
        militia_coming=projection.militia_coming[city.tile],
        integration_rate=city_unrest_and_integration.integration_rate(rules, city, now),
        unrest_rate=city_unrest_and_integration.unrest_rate(rules, city, now),
        forecast=forecast_city(
            rules, city, now, projection.view.turn, others, projection.supply_if_raw
        ),
        cost=cost,
        next_works=next_up.works if next_up else None,
        hulls=tuple(_hull_waits_for(projection, city, hull, cap) for hull in city.hulls),
        levy_refusal=projection.validator.refusal(EmergencyLevy(city.tile)),
    )


def economy_totals(projection: TurnProjection, reports: dict[Tile, CityReport]) -> EconomyTotals:
    """Return the totals that are always on screen."""
    rules, forces = projection.rules, projection.forces
    owed = (
        hull.manpower
        for tile, city in forces.cities.items()
        for hull, lack in zip(city.hulls, reports[tile].hulls, strict=True)
        if lack == "levy"
    )
    return EconomyTotals(
        works=works_and_manpower_income.total_works(rules, forces),
        pool=forces.manpower,
        levy=works_and_manpower_income.total_levy(rules, forces),
        cap=works_and_manpower_income.pool_cap(rules, forces),
        in_the_field=works_and_manpower_income.manpower_in_units(rules, forces),
        owed=sum(owed),
        promised=sum(report.cost.manpower for report in reports.values() if report.cost),
        in_yards=sum(city.yard for city in forces.cities.values()),
        cadre=sum(is_cadre(rules, unit.type) for unit in forces.units.values()),
        cadre_price=cadre_price(rules, projection.forces.nation, projection.other_cadre()),
    )


def _hull_waits_for(
    projection: TurnProjection, city: City, hull: Hull, cap: int
) -> Literal["levy", "room", "over_cap"]:
    if hull.manpower > cap:
        return "over_cap"
    staying = [unit for unit, tile in projection.end_tiles.items() if tile == city.tile]
    leaves = hull.bound_for not in (None, city.tile)
    return (
        "levy"
        if leaves or production.has_room(projection.rules, city, hull.type, staying)
        else "room"
    )
