"""The Cost of Conquest: what taking a city would gain and cost, from known facts only."""

from dataclasses import dataclass, replace

from everylastcity.advisor.economy.city_forecast import forecast_city
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.command.knowledge.supply_lines import trace_supply
from everylastcity.content.ruleset_schema import FULL, SupplyState
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import City, Price
from everylastcity.rules import city_unrest_and_integration
from everylastcity.rules.city_stats import city_defence, population_cap
from everylastcity.rules.explained_figures import Figure
from everylastcity.rules.prices import cadre_price
from everylastcity.rules.works_and_manpower_income import effective_works, levy


@dataclass(frozen=True, slots=True)
class ConquestCost:
    """The Cost of Conquest for one city, which was last observed `age` turns ago.

    `works` is a minimum, because it assumes Industry 1. `levy` is a maximum and `first_levy` is the
    earliest turn, because they assume that Population is at its cap. `turns` assumes a Cadre, a
    full garrison and `supply` from the first turn. `damage` is the War Damage that the capture
    adds. The other fields are exact.
    """

    age: int
    walls: Figure
    integration: int
    works: Figure
    unrest: Figure
    garrison: int
    supply: SupplyState
    turns: int | None
    cadre_price: Price | None
    levy: int
    first_levy: int | None
    damage: int


def cost_of_conquest(projection: TurnProjection, tile: Tile) -> ConquestCost | None:
    """Return the cost of taking the city on `tile`, or None if no foreign city is known there."""
    view, picture, rules, forces = (
        projection.view,
        projection.picture,
        projection.rules,
        projection.forces,
    )
    known = view.knowledge.cities.get(tile)
    if known is None or tile in forces.cities:
        return None
    supposed = City(tile, known.name, known.size, 0, 0, traits=known.traits)
    supposed.port = _is_known_port(projection, tile)
    supposed.population = population_cap(rules, supposed).total
    city = city_unrest_and_integration.city_after_capture(rules, forces, supposed)
    owned = replace(forces, cities={**forces.cities, tile: city})
    enemies = (unit for unit in picture.believed.values() if unit.tile != tile)
    supply = trace_supply(rules, picture.known_terrain, owned, enemies, holding=(tile,)).at(tile)
    garrison = city_unrest_and_integration.garrison_needed(rules, city)
    schooling = city_unrest_and_integration.academy_bonuses(rules, picture.grid, owned.cities)[tile]
    now = city_unrest_and_integration.CityCircumstances(
        garrison, True, supply, schooling, claimed=tile in forces.claims
    )
    future = forecast_city(rules, city, now, view.turn)
    return ConquestCost(
        age=0 if tile in view.knowledge.sight else view.turn - view.knowledge.seen[tile],
        walls=city_defence(rules, known),
        integration=city.integration,
        works=effective_works(rules, city),
        unrest=city_unrest_and_integration.unrest_on_capture(rules, forces, tile, known),
        garrison=garrison,
        supply=supply,
        turns=0 if city.integration == FULL else future.integrated,
        cadre_price=cadre_price(rules, forces.nation, projection.other_cadre()),
        levy=levy(rules, replace(city, integration=FULL)).total,
        first_levy=0 if levy(rules, city).total else future.first_levy,
        damage=city.damage - supposed.damage,
    )


def _is_known_port(projection: TurnProjection, tile: Tile) -> bool:
    """Return whether enough of the water beside a hex has been seen to know that it is a sea."""
    terrain, least = projection.picture.known_terrain, projection.rules.sea.least_sea
    shore = (t for t in projection.picture.grid.neighbours(tile) if t in terrain.passable("ship"))
    return any(len(terrain.connected_area("ship", each)) >= least for each in shore)
