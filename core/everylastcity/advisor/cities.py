"""A seat's cities and Manpower, with every number worked out by the rules that apply it."""

from dataclasses import dataclass
from typing import Literal

from everylastcity.advisor.forecast import Forecast, forecast
from everylastcity.advisor.prospects import Prospects
from everylastcity.content.ruleset import SupplyState
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.forces import City, Hull, Price
from everylastcity.protocol.orders import EmergencyLevy
from everylastcity.protocol.refusals import Refusal
from everylastcity.rules import cities, economy, occupation, production
from everylastcity.rules.figures import Figure
from everylastcity.rules.prices import cadre_price, is_cadre, list_price
from everylastcity.rules.theatres import theatre_number


@dataclass(frozen=True, slots=True)
class CityReport:
    """One of the seat's cities, with its units where they will be at the end of this turn.

    `cost` is the price of the head of its queue, and `next_works` the Works for what its Yard
    finishes next, which is a draft if it has one. `hulls` says what each hull waits for.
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
    forecast: Forecast
    cost: Price | None
    next_works: int | None
    hulls: tuple[Literal["levy", "room", "over_cap"], ...]
    levy_refusal: Refusal | None


@dataclass(frozen=True, slots=True)
class Ledger:
    """The seat's totals.

    Hulls Awaiting Levy are `owed` Manpower, and the items being built will need `promised`.
    `cadre` counts all its Cadre, and `cadre_price` is that of one more, if it can have any.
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


def city_report(prospects: Prospects, city: City, cap: int) -> CityReport:
    """What the city panel and the map show. `cap` is the pool's."""
    rules, now = prospects.rules, prospects.around[city.tile]
    others = prospects.other_cadre(city.tile)
    cost = production.head_price(rules, city, others) if city.queue else None
    next_up = list_price(rules, rules.economy.neutral_garrison) if city.drafts else cost
    return CityReport(
        tile=city.tile,
        theatre=theatre_number(prospects.picture.grid, prospects.forces, city.tile),
        works=economy.effective_works(rules, city),
        levy=economy.levy(rules, city),
        population_cap=cities.population_cap(rules, city),
        walls=cities.walls(rules, city),
        reach=cities.reach(rules, city),
        working_industry=cities.working_industry(rules, city),
        most_industry=cities.most_industry(rules, city),
        supply=now.supply,
        cadre=now.cadre,
        garrison=now.points,
        garrison_needed=occupation.garrison_needed(rules, city),
        militia_coming=prospects.militia_coming[city.tile],
        integration_rate=occupation.integration_rate(rules, city, now),
        unrest_rate=occupation.unrest_rate(rules, city, now),
        forecast=forecast(rules, city, now, prospects.view.turn, others, prospects.supply_if_raw),
        cost=cost,
        next_works=next_up.works if next_up else None,
        hulls=tuple(_lack(prospects, city, hull, cap) for hull in city.hulls),
        levy_refusal=prospects.vetting.refusal(EmergencyLevy(city.tile)),
    )


def ledger(prospects: Prospects, reports: dict[Tile, CityReport]) -> Ledger:
    """The counters that are always on screen."""
    rules, forces = prospects.rules, prospects.forces
    owed = (
        hull.manpower
        for tile, city in forces.cities.items()
        for hull, lack in zip(city.hulls, reports[tile].hulls, strict=True)
        if lack == "levy"
    )
    return Ledger(
        works=economy.total_works(rules, forces),
        pool=forces.manpower,
        levy=economy.total_levy(rules, forces),
        cap=economy.pool_cap(rules, forces),
        in_the_field=economy.in_the_field(rules, forces),
        owed=sum(owed),
        promised=sum(report.cost.manpower for report in reports.values() if report.cost),
        in_yards=sum(city.yard for city in forces.cities.values()),
        cadre=sum(is_cadre(rules, unit.type) for unit in forces.units.values()),
        cadre_price=cadre_price(rules, prospects.other_cadre()),
    )


def _lack(
    prospects: Prospects, city: City, hull: Hull, cap: int
) -> Literal["levy", "room", "over_cap"]:
    if hull.manpower > cap:
        return "over_cap"
    staying = [unit for unit, tile in prospects.places.items() if tile == city.tile]
    leaves = hull.bound_for not in (None, city.tile)
    return (
        "levy"
        if leaves or production.has_room(prospects.rules, city, hull.type, staying)
        else "room"
    )
