"""The Cost of Conquest: what taking a known city would bring and cost, from known facts alone."""

from dataclasses import dataclass, replace

from everylastcity.advisor.forecast import forecast
from everylastcity.advisor.prospects import Prospects
from everylastcity.command.lines import trace_supply
from everylastcity.content.ruleset import FULL, SupplyState
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.forces import City, Price
from everylastcity.rules import occupation
from everylastcity.rules.cities import population_cap, walls
from everylastcity.rules.economy import effective_works, levy
from everylastcity.rules.figures import Figure
from everylastcity.rules.prices import cadre_price


@dataclass(frozen=True, slots=True)
class Conquest:
    """The seven lines for one city, which was observed `age` turns ago.

    `works` is a floor, since it takes Industry to be 1. `levy` is a ceiling, and `first_levy` the
    soonest, since they take the Population to be at its cap. `turns` assumes a Cadre, a met
    garrison and `supply` from the first turn. `damage` is an increase. The rest are exact.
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


def cost_of_conquest(prospects: Prospects, tile: Tile) -> Conquest | None:
    """The seven lines, or None if no foreign city is known there."""
    view, picture, rules, forces = (
        prospects.view,
        prospects.picture,
        prospects.rules,
        prospects.forces,
    )
    known = view.knowledge.cities.get(tile)
    if known is None or tile in forces.cities:
        return None
    supposed = City(tile, known.name, known.size, 0, 0, traits=known.traits)
    supposed.population = population_cap(rules, supposed).total
    city = occupation.taken(rules, forces, supposed)
    owned = replace(forces, cities={**forces.cities, tile: city})
    enemies = (unit for unit in picture.believed.values() if unit.tile != tile)
    supply = trace_supply(rules, picture.chart, owned, enemies, holding=(tile,)).at(tile)
    garrison = occupation.garrison_needed(rules, city)
    schooling = occupation.schooling(rules, picture.grid, owned.cities.values(), tile)
    now = occupation.Circumstances(garrison, True, supply, schooling, claimed=tile in forces.claims)
    future = forecast(rules, city, now, view.turn)
    return Conquest(
        age=0 if tile in view.knowledge.sight else view.turn - view.knowledge.seen[tile],
        walls=walls(rules, known),
        integration=city.integration,
        works=effective_works(rules, city),
        unrest=occupation.unrest_on_capture(rules, forces, tile, known),
        garrison=garrison,
        supply=supply,
        turns=0 if city.integration == FULL else future.integrated,
        cadre_price=cadre_price(rules, prospects.other_cadre()),
        levy=levy(rules, replace(city, integration=FULL)).total,
        first_levy=0 if levy(rules, city).total else future.first_levy,
        damage=city.damage - supposed.damage,
    )
