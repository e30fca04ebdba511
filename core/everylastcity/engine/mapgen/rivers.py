"""Rivers, which run from corner to corner along the edges of hexes."""

from heapq import heappop, heappush
from typing import TypeAlias

from everylastcity.content.ground import HILLS, MOUNTAINS, PLAINS
from everylastcity.content.maps import Landscape
from everylastcity.engine.mapgen.fields import UNIT, lift, noise
from everylastcity.engine.mapgen.sketch import LAND, WATER, Sketch
from everylastcity.kernel.hexes import Tile

#: `2 * tile` is a hex's northern corner and `2 * tile + 1` its southern. Every corner is one.
Corner: TypeAlias = int

_SHORTEST_RIVER = 5
_SPRING_SPACING = 2
#: Each river is the longest of this many that might have been.
_CONTENDERS = 5


def run_rivers(sketch: Sketch, landscape: Landscape) -> None:
    """Add rivers that rise by hills or mountains, may merge, and end at the first water."""
    downstream = _drainage(sketch)
    springs = sketch.rng.shuffled(list(sketch.having(HILLS, MOUNTAINS)))
    wanted = len(sketch.having(*LAND)) * landscape.rivers // 100
    wet: dict[Corner, None] = {}
    for first in range(0, len(springs), _CONTENDERS):
        if len(wet) >= wanted:
            break
        courses = [
            _course(2 * tile + sketch.rng.below(2), downstream, wet)
            for tile in springs[first : first + _CONTENDERS]
            if not any(sketch.rivers[near] for near in sketch.grid.disc(tile, _SPRING_SPACING))
        ]
        course = max(courses, key=len, default=[])
        if len(course) >= _SHORTEST_RIVER:
            for corner in course:
                for twin in _twins(sketch, corner):
                    wet[twin] = None
                    _flow(sketch, twin, downstream[twin])


def _twins(sketch: Sketch, corner: Corner) -> tuple[Corner, ...]:
    return (corner, 2 * sketch.grid.size - 1 - corner) if sketch.mirrored else (corner,)


def _edges(sketch: Sketch, corner: Corner) -> tuple[tuple[Corner, Tile, Tile], ...]:
    """The three edges that meet at `corner`: the far end of each, and its two banks."""
    tile = corner >> 1
    _, south_east, south_west, _, north_west, north_east = sketch.steps(tile)
    two_rows = 2 * sketch.grid.width
    if corner & 1:
        left, right, beyond, end = tile + south_west, tile + south_east, tile + two_rows, 0
    else:
        left, right, beyond, end = tile + north_west, tile + north_east, tile - two_rows, 1
    return (
        (2 * left + end, tile, left),
        (2 * right + end, tile, right),
        (2 * beyond + end, left, right),
    )


def _drainage(sketch: Sketch) -> dict[Corner, Corner]:
    """For each inland corner, the next on the easiest way to water, which follows the valleys."""
    # Valleys lie where the noise crosses zero, which it does along winding lines.
    toll = [16 + value * value // UNIT for value in noise(sketch, 5 + sketch.span // 20)]
    lift(toll, sketch.having(HILLS), UNIT // 8)
    lift(toll, sketch.having(MOUNTAINS), UNIT)
    terrain = sketch.terrain
    inland = bytearray(2 * sketch.grid.size)
    for tile in sketch.having(*LAND):
        _, south_east, south_west, _, north_west, north_east = sketch.steps(tile)
        inland[2 * tile] = min(terrain[tile + north_west], terrain[tile + north_east]) >= PLAINS
        inland[2 * tile + 1] = min(terrain[tile + south_west], terrain[tile + south_east]) >= PLAINS
    queue = sorted(
        (toll[left] + toll[right], corner, mouth)
        for tile in sketch.having(*WATER).grown(2) & sketch.having(*LAND)
        for corner in (2 * tile, 2 * tile + 1)
        if inland[corner]
        for mouth, left, right in _edges(sketch, corner)
        if not inland[mouth]
    )
    downstream: dict[Corner, Corner] = {}
    while queue:
        cost, corner, lower = heappop(queue)
        if corner not in downstream:
            downstream.update(zip(_twins(sketch, corner), _twins(sketch, lower), strict=True))
            for upper, left, right in _edges(sketch, corner):
                if inland[upper] and upper not in downstream:
                    heappush(queue, (cost + toll[left] + toll[right], upper, corner))
    return downstream


def _course(
    corner: Corner, downstream: dict[Corner, Corner], wet: dict[Corner, None]
) -> list[Corner]:
    """The corners that water leaves on its way from `corner` to a shore or another river."""
    course = []
    while corner in downstream and corner not in wet:
        course.append(corner)
        corner = downstream[corner]
    return course


def _flow(sketch: Sketch, upper: Corner, lower: Corner) -> None:
    left, right = next((a, b) for end, a, b in _edges(sketch, upper) if end == lower)
    direction = sketch.around(left).index(right)
    sketch.rivers[left] |= 1 << direction
    sketch.rivers[right] |= 1 << (direction + 3) % 6
