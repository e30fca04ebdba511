"""The six brakes on growth, with this seat's own integers."""

from dataclasses import dataclass, replace

from everylastcity.advisor.cities import CityReport
from everylastcity.advisor.prospects import Prospects
from everylastcity.command.lines import supply_state
from everylastcity.content.ruleset import FULL, Ruleset
from everylastcity.kernel.exact import ceil_div
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.forces import City
from everylastcity.rules.cities import harm, population_cap
from everylastcity.rules.economy import effective_works, levy
from everylastcity.rules.occupation import integration_on_capture
from everylastcity.rules.supply import attrition
from everylastcity.rules.troops import has


@dataclass(frozen=True, slots=True)
class Brakes:
    """What each brake costs now, and what comes next. A number of turns is None for never."""

    # Manpower.
    levy_withheld: int
    hulls_waiting: int
    turns_to_crew: int | None
    # Integration.
    raw_cities: int
    works_withheld: int
    governed: int
    next_integrated: int | None
    # Garrison and Unrest.
    points_needed: int
    points_short: int
    militia_coming: int
    next_revolt: int | None
    # Reach.
    extended: int
    isolated: int
    attrition: int
    depots: int
    # Loyalty.
    claims_lost: int
    works_reclaimable: int
    remembered: int
    # War Damage.
    damaged: int
    works_idled: int
    population_lost: int
    next_mended: int | None


def brakes(prospects: Prospects, reports: dict[Tile, CityReport], owed: int) -> Brakes:
    """The figures. `owed` is the Manpower that waiting hulls need."""
    rules, forces, known = prospects.rules, prospects.forces, prospects.view.knowledge.cities
    cities = list(forces.cities.values())
    raw = [city for city in cities if city.integration < FULL]
    whole = [replace(city, integration=FULL) for city in raw]
    scarred = [city for city in cities if harm(rules, city)]
    mended = [replace(city, damage=0) for city in scarred]
    supply = prospects.picture.supply
    states = {
        unit: supply_state(rules, supply, unit, tile)
        for unit, tile in prospects.places.items()
        if not has(rules, unit, "garrison")
    }
    field = prospects.picture.field
    shelters = [tile for tile in forces.cities if not field.is_beset(tile, prospects.view.seat)]
    starving = [
        u for u in states if states[u] == "isolated" and prospects.places[u] not in shelters
    ]
    lost = [tile for tile in forces.claims if tile in known and tile not in forces.cities]
    income = sum(report.levy.total for report in reports.values())
    forecasts = [report.forecast for report in reports.values()]
    mends_after = rules.occupation.damage_mends_after
    return Brakes(
        levy_withheld=sum(
            levy(rules, a).total - levy(rules, b).total for a, b in zip(whole, raw, strict=True)
        ),
        hulls_waiting=sum(report.hulls.count("levy") for report in reports.values()),
        turns_to_crew=ceil_div(max(0, owed - forces.manpower), income) if income else None,
        raw_cities=len(raw),
        works_withheld=_works(rules, whole) - _works(rules, raw),
        governed=sum(reports[city.tile].cadre for city in raw),
        next_integrated=min(filter(None, (each.integrated for each in forecasts)), default=None),
        points_needed=sum(report.garrison_needed for report in reports.values()),
        points_short=sum(max(0, r.garrison_needed - r.garrison) for r in reports.values()),
        militia_coming=sum(prospects.militia_coming.values()),
        next_revolt=min(filter(None, (each.revolt for each in forecasts)), default=None),
        extended=list(states.values()).count("extended"),
        isolated=list(states.values()).count("isolated"),
        attrition=sum(min(u.strength, attrition(rules, u, u.cut_off + 1)) for u in starving),
        depots=sum(unit.emplaced for unit in forces.units.values()),
        claims_lost=len(lost),
        works_reclaimable=_works(
            rules,
            [
                City(
                    t,
                    "",
                    known[t].size,
                    0,
                    integration_on_capture(forces, t),
                    traits=known[t].traits,
                    handicap=forces.handicap,
                )
                for t in lost
            ],
        ),
        remembered=sum(
            t in known and t not in forces.cities and t not in lost and n > 1
            for t, n in forces.loyalty.items()
        ),
        damaged=len(scarred),
        works_idled=_works(rules, mended) - _works(rules, scarred),
        population_lost=sum(
            population_cap(rules, a).total - population_cap(rules, b).total
            for a, b in zip(mended, scarred, strict=True)
        ),
        next_mended=min((mends_after - city.mending for city in scarred), default=None),
    )


def _works(rules: Ruleset, cities: list[City]) -> int:
    return sum(effective_works(rules, city).total for city in cities)
