"""Mountain ranges, their passes, and the hills, forests and marshes around them."""

from everylastcity.content.ground import FOREST, HILLS, MARSH, MOUNTAINS, PLAINS
from everylastcity.content.maps import Landscape
from everylastcity.engine.mapgen.fields import UNIT, highest, lift, noise
from everylastcity.engine.mapgen.sketch import LAND, WALKABLE, WATER, Sketch, pieces
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet

#: A range's heading is counted in these parts of the turn from one direction to the next.
_PARTS = 10
_SHORTEST_RANGE = 4
_RANGE_SPACING = 3
_CAPITAL_CLEARING = 3
#: Each range starts at the loneliest of this many hexes, which spreads them over the land.
_CONTENDERS = 4


def raise_ranges(sketch: Sketch, landscape: Landscape, capitals: list[Tile]) -> None:
    """Add mountains and hills. Mountains never cut one part of a land mass off from another."""
    land = sketch.having(*LAND)
    room = land - sketch.within(capitals, _CAPITAL_CLEARING)
    room -= sketch.within(sketch.twins(sketch.centre), 1)
    inland = sketch.rng.shuffled(list(room - sketch.having(*WATER).grown()))
    free = bytearray(sketch.grid.size)
    for tile in room:
        free[tile] = 1
    wanted = len(land) * landscape.mountains // 100
    starts: list[Tile] = []

    def isolation(tile: Tile) -> int:
        return min((sketch.grid.distance(tile, other) for other in starts), default=0)

    for first in range(0, len(inland), _CONTENDERS):
        if sketch.terrain.count(MOUNTAINS) >= wanted:
            break
        start = max(inland[first : first + _CONTENDERS], key=isolation)
        if free[start] and len(spine := _spine(sketch, start, free)) >= _SHORTEST_RANGE:
            _build_range(sketch, spine, free)
            starts += sketch.twins(start)
    for mass in pieces(land):
        _cut_passes(sketch, mass)
    _raise_hills(sketch, len(land) * landscape.hills // 100, capitals)


def _spine(sketch: Sketch, start: Tile, free: bytearray) -> list[Tile]:
    """A gently bending chain of free hexes through `start`."""
    rng = sketch.rng
    bearing = rng.below(6 * _PARTS)
    spine = [start]
    for heading in (bearing, bearing + 3 * _PARTS):
        carried, bend = 0, 0
        for _ in range(rng.between(2, 3 + sketch.span // 7)):
            bend += rng.between(-2, 2)
            direction, carried = divmod(heading + bend + carried, _PARTS)
            tile = sketch.around(spine[-1])[direction % 6]
            if not free[tile] or tile in spine:
                break
            spine.append(tile)
        spine.reverse()
    return spine


def _build_range(sketch: Sketch, spine: list[Tile], free: bytearray) -> None:
    """Raise the spine, leaving a pass every few hexes and thickening it between them."""
    rng = sketch.rng
    # Ranges are thicker on a larger map, where a thin one would be lost.
    girth = min(60, sketch.span // 2)
    rest = spine
    while rest:
        length = rng.between(3, 5 + sketch.span // 30)
        if len(rest) < length + 3:
            length = len(rest)
        ridge, gap, rest = rest[:length], rest[length : length + 1], rest[length + 1 :]
        flanks = [other for tile in ridge[1:-1] for other in sketch.around(tile) if free[other]]
        sketch.paint(ridge + [tile for tile in flanks if rng.below(160) < girth], MOUNTAINS)
        sketch.paint(gap, HILLS)
    for tile in sketch.within(spine, _RANGE_SPACING):
        for twin in sketch.twins(tile):
            free[twin] = 0


def _cut_passes(sketch: Sketch, mass: TileSet) -> None:
    """Lower mountains to hills until all the rest of `mass` can be reached on wheels."""
    while len(parts := pieces(mass & sketch.having(*WALKABLE))) > 1:
        reached, beyond = [parts[0]], mass & sketch.having(*WALKABLE) - parts[0]
        while not reached[-1] & beyond:
            reached.append(reached[-1].grown() & mass)
        tile = sketch.pick(reached.pop() & beyond)
        for ring in reversed(reached[1:]):
            tile = sketch.pick(sketch.within([tile], 1) & ring)
            sketch.paint([tile], HILLS)


def _raise_hills(sketch: Sketch, count: int, capitals: list[Tile]) -> None:
    height = noise(sketch, 3 + sketch.span // 30)
    mountains = sketch.having(MOUNTAINS)
    lift(height, mountains.grown(), UNIT // 2)
    lift(height, mountains.grown(2), UNIT // 6)
    lift(height, sketch.having(*WATER).grown() & sketch.having(PLAINS), -UNIT // 4)
    sketch.paint(highest(height, _open_plains(sketch, capitals), count), HILLS)


def grow_cover(sketch: Sketch, landscape: Landscape, capitals: list[Tile]) -> None:
    """Add marshes on wet lowland, and then forests."""
    land = sketch.having(*LAND)
    wet = noise(sketch, 4 + sketch.span // 40)
    shore = sketch.having(*WATER).grown(2) & land
    lift(wet, shore, UNIT // 3)
    lift(wet, sketch.banks(), UNIT // 3)
    lift(wet, sketch.having(HILLS, MOUNTAINS).grown(), -UNIT // 2)
    lift(wet, sketch.within(capitals, _CAPITAL_CLEARING), -UNIT)
    marshes = len(land) * landscape.marsh // 100
    sketch.paint(highest(wet, _open_plains(sketch, capitals), marshes), MARSH)
    wooded = noise(sketch, 3 + sketch.span // 28)
    forests = len(land) * landscape.forest // 100
    sketch.paint(highest(wooded, _open_plains(sketch, capitals), forests), FOREST)


def _open_plains(sketch: Sketch, capitals: list[Tile]) -> list[Tile]:
    """The plains, less those next to a capital, which stay open for the first moves."""
    return list(sketch.having(PLAINS) - sketch.within(capitals, 1))
