"""The promises that placement aims at but cannot ensure. A sketch that breaks one is dropped."""

from collections.abc import Sequence

from everylastcity.content.maps import Settlement
from everylastcity.engine.mapgen.neutrals import FIRST_CONQUESTS
from everylastcity.engine.mapgen.sketch import LAND, DeadEndError, Sketch
from everylastcity.engine.mapgen.travel import survey
from everylastcity.engine.world import Homeland
from everylastcity.kernel.hexes import Tile


def audit(
    sketch: Sketch, settlement: Settlement, homelands: Sequence[Homeland], neutrals: Sequence[Tile]
) -> None:
    """Raise `DeadEndError` unless cities have neighbours, seas are narrow and starts are fair."""
    cities, distance = list(sketch.cities), sketch.grid.distance
    for city in cities:
        if not any(0 < distance(city, other) <= settlement.neighbour for other in cities):
            raise DeadEndError("a city has no neighbour")
    _check_crossings(sketch, settlement.crossing)
    travels = survey(sketch, [home.capital for home in homelands], 4 * settlement.neighbour)
    to_claims = [
        sum(map(travel.cost, home.claims)) for travel, home in zip(travels, homelands, strict=True)
    ]
    to_neutrals = [sum(sorted(map(travel.cost, neutrals))[:FIRST_CONQUESTS]) for travel in travels]
    for costs in (to_claims, to_neutrals):
        if 100 * max(costs) > (100 + settlement.tolerance) * min(costs):
            raise DeadEndError("the starts are unequal")


def _check_crossings(sketch: Sketch, widest: int) -> None:
    land, sea = sketch.having(*LAND), sketch.sea()
    cities = sketch.within(sketch.cities, 0)
    reached = sketch.within(list(sketch.cities)[:1], 0).connected(land)
    inhabited = cities.connected(land)
    while cities - reached:
        afloat = reached
        for _ in range(widest):
            afloat = afloat.grown() & sea
        landfall = afloat.grown() & inhabited - reached
        if not landfall:
            raise DeadEndError("a sea is too wide to cross")
        reached |= landfall.connected(land)
