"""Regions, which spread from their capitals over land and sea alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from everylastcity.engine.mapgen.partition import NOBODY, partition
from everylastcity.engine.mapgen.sketch import Sketch
from everylastcity.engine.world import Homeland
from everylastcity.kernel.hexes import Tile

_RANK = {"town": 2, "city": 3, "metropolis": 4}


@dataclass(frozen=True, slots=True)
class Division:
    """Each Region's capital and label, and the Region of every tile that is not on the rim."""

    capitals: list[Tile]
    labels: list[Tile]
    owners: list[int]


def divide(sketch: Sketch, count: int, homelands: Sequence[Homeland]) -> Division:
    """Make about `count` Regions. The first ones each hold a whole Homeland, in seat order."""
    seeds = {
        tile: seat for seat, home in enumerate(homelands) for tile in (home.capital, *home.claims)
    }
    capitals = [home.capital for home in homelands]
    distance = sketch.grid.distance
    gaps = {
        city: min(distance(city, capital) for capital in capitals)
        for city in sketch.cities
        if city not in seeds
    }
    # The first neutral city is the central Metropolis, which always heads a Region.
    chosen = next(iter(gaps), None)
    while chosen is not None and len(capitals) < count:
        for twin in sketch.twins(chosen):
            seeds[twin] = len(capitals)
            capitals.append(twin)
            gaps = {
                city: min(gap, distance(city, twin)) for city, gap in gaps.items() if city != twin
            }
        chosen = max(gaps, key=lambda city: gaps[city] * _RANK[sketch.cities[city]], default=None)
    owners = partition(sketch, _joined(sketch, seeds, capitals), 4 + sketch.span // 16)
    return Division(capitals, _labels(sketch, owners, capitals), owners)


def _joined(sketch: Sketch, seeds: dict[Tile, int], capitals: list[Tile]) -> dict[Tile, int]:
    """`seeds`, and a line from each to its capital, which keeps a Homeland in one piece."""
    joined = dict(seeds)
    for tile, region in seeds.items():
        for step in sketch.grid.lines(capitals[region], tile)[0]:
            if step not in joined:
                for twin, capital in zip(
                    sketch.twins(step), sketch.twins(capitals[region]), strict=True
                ):
                    joined[twin] = seeds[capital]
    return joined


def _labels(sketch: Sketch, owners: list[int], capitals: list[Tile]) -> list[Tile]:
    """A hex halfway from each Region's middle to its capital, clear of cities if possible."""
    width = sketch.grid.width
    areas: list[list[Tile]] = [[] for _ in capitals]
    for tile, owner in enumerate(owners):
        if owner != NOBODY:
            areas[owner].append(tile)
    apart = sketch.clear_of(sketch.cities, 3)
    labels: list[Tile] = []
    for area, capital in list(zip(areas, capitals, strict=True))[:: 2 if sketch.mirrored else 1]:
        column = (sum(tile % width for tile in area) // len(area) + capital % width) // 2
        row = (sum(tile // width for tile in area) // len(area) + capital // width) // 2
        tiles = sketch.within(area, 0)
        labels += sketch.twins(
            sketch.pick(sketch.nearest(tiles & apart or tiles, row * width + column, 0))
        )
    return labels
