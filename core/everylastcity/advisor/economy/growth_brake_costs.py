"""Measures what each of the six limits on growth ("brakes") costs this seat."""

from dataclasses import dataclass, replace

from everylastcity.advisor.economy.city_reports import CityReport
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.command.knowledge.supply_lines import supply_state
from everylastcity.content.ruleset_schema import FULL, Ruleset
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.city_stats import effective_damage, population_cap
from everylastcity.rules.city_unrest_and_integration import integration_on_capture
from everylastcity.rules.supply import attrition
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.rules.works_and_manpower_income import effective_works, levy


@dataclass(frozen=True, slots=True)
class GrowthBrakes:
    """The current cost of each brake, and when it next changes. None turns means never."""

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


def growth_brakes(
    projection: TurnProjection, reports: dict[Tile, CityReport], owed: int
) -> GrowthBrakes:
    """Return the seat's figures. `owed` is the Manpower that its waiting hulls need."""
    rules, forces, known = projection.rules, projection.forces, projection.view.knowledge.cities
    cities = list(forces.cities.values())
    raw = [city for city in cities if city.integration < FULL]
    whole = [replace(city, integration=FULL) for city in raw]
    scarred = [city for city in cities if effective_damage(rules, city)]
    mended = [replace(city, damage=0) for city in scarred]
    supply = projection.picture.supply
    states = {
        unit: supply_state(rules, supply, unit, tile)
        for unit, tile in projection.end_tiles.items()
        if not has_ability(rules, unit, "garrison")
    }
    field = projection.picture.field
    shelters = [
        tile for tile in forces.cities if not field.has_adjacent_enemy(tile, projection.view.seat)
    ]
    starving = [
        u for u in states if states[u] == "isolated" and projection.end_tiles[u] not in shelters
    ]
    lost = [tile for tile in forces.claims if tile in known and tile not in forces.cities]
    income = sum(report.levy.total for report in reports.values())
    forecasts = [report.forecast for report in reports.values()]
    mends_after = rules.occupation.damage_mends_after
    return GrowthBrakes(
        levy_withheld=sum(
            levy(rules, a).total - levy(rules, b).total for a, b in zip(whole, raw, strict=True)
        ),
        hulls_waiting=sum(report.hulls.count("levy") for report in reports.values()),
        turns_to_crew=ceil_div(max(0, owed - forces.manpower), income) if income else None,
        raw_cities=len(raw),
        works_withheld=_total_works(rules, whole) - _total_works(rules, raw),
        governed=sum(reports[city.tile].cadre for city in raw),
        next_integrated=min(filter(None, (each.integrated for each in forecasts)), default=None),
        points_needed=sum(report.garrison_needed for report in reports.values()),
        points_short=sum(max(0, r.garrison_needed - r.garrison) for r in reports.values()),
        militia_coming=sum(projection.militia_coming.values()),
        next_revolt=min(filter(None, (each.revolt for each in forecasts)), default=None),
        extended=list(states.values()).count("extended"),
        isolated=list(states.values()).count("isolated"),
        attrition=sum(min(u.strength, attrition(rules, u, u.cut_off + 1)) for u in starving),
        depots=sum(unit.emplaced for unit in forces.units.values()),
        claims_lost=len(lost),
        works_reclaimable=_total_works(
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
                    nation=forces.nation,
                )
                for t in lost
            ],
        ),
        remembered=sum(
            t in known and t not in forces.cities and t not in lost and n > 1
            for t, n in forces.loyalty.items()
        ),
        damaged=len(scarred),
        works_idled=_total_works(rules, mended) - _total_works(rules, scarred),
        population_lost=sum(
            population_cap(rules, a).total - population_cap(rules, b).total
            for a, b in zip(mended, scarred, strict=True)
        ),
        next_mended=min((mends_after - city.mending for city in scarred), default=None),
    )


def _total_works(rules: Ruleset, cities: list[City]) -> int:
    return sum(effective_works(rules, city).total for city in cities)
