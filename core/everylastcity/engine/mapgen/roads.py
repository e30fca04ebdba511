"""Roads between neighbouring cities."""

from heapq import heappop, heappush

from everylastcity.content.ground import ROAD
from everylastcity.content.maps import Settlement
from everylastcity.engine.mapgen.sketch import WALKABLE, Sketch
from everylastcity.engine.mapgen.travel import TOLLS
from everylastcity.kernel.hexes import Tile

#: A step costs 1 along a road, so roads merge. Elsewhere it costs this and the terrain's toll.
_NEW_ROAD = 2
_BRIDGE = 2
#: No road is built that costs more than this for each hex of the straight distance.
_DEAREST = 5


def link_neighbours(sketch: Sketch, settlement: Settlement, cities: list[Tile]) -> None:
    """Join some pairs of `cities` that are neighbours with no third city between them."""
    distance = sketch.grid.distance
    for city in cities:
        near = {
            other: gap
            for other in sketch.cities
            if 0 < (gap := distance(city, other)) <= settlement.neighbour
        }
        for other, gap in near.items():
            # A pair and its mirror image are considered once, and a city and its twin never.
            if (
                other in cities
                and city < min(sketch.twins(other))
                and not any(max(near[third], distance(third, other)) < gap for third in near)
                and sketch.rng.below(100) < settlement.roads
            ):
                lay_road(sketch, city, other)


def lay_road(sketch: Sketch, start: Tile, end: Tile) -> None:
    """Build a road by the easiest way, unless water or mountains force a long detour."""
    limit = _DEAREST * sketch.grid.distance(start, end)
    came_from: dict[Tile, Tile] = {}
    queue = [(0, 0, start, start)]
    while queue and end not in came_from:
        _, cost, tile, previous = heappop(queue)
        if tile in came_from:
            continue
        came_from[tile] = previous
        for direction, other in enumerate(sketch.around(tile)):
            if other not in came_from and sketch.terrain[other] in WALKABLE:
                total = cost + _BRIDGE * (sketch.rivers[tile] >> direction & 1)
                total += 1 if sketch.works[other] else _NEW_ROAD + TOLLS[sketch.terrain[other]]
                if (hope := total + sketch.grid.distance(other, end)) <= limit:
                    heappush(queue, (hope, total, other, tile))
    while end in came_from and end != start:
        end = came_from[end]
        sketch.install(end, ROAD)
