"""Raises land from the sea."""

from everylastcity.content.ground import OCEAN, PLAINS, SHALLOWS
from everylastcity.content.maps import Generator, Landscape
from everylastcity.engine.mapgen.curves import square_root
from everylastcity.engine.mapgen.fields import UNIT, Field, highest, lift, noise
from everylastcity.engine.mapgen.homelands import HOMELAND_RADIUS
from everylastcity.engine.mapgen.plates import Plates, break_plates
from everylastcity.engine.mapgen.ring import Ring
from everylastcity.engine.mapgen.sketch import LAND, WATER, Sketch, pieces
from everylastcity.kernel.tiles import TileSet

#: The generators that put sea between the seats.
SEAFARING: tuple[Generator, ...] = ("continents", "archipelago")

_RIM_DROP = UNIT * 3 // 2
_STRAIT_DROP = UNIT * 3 // 2
_LEAST_HOME_LAND = 90
#: Land covers at most this percentage of a home plate, or it would take the shape of the rim.
_FULLEST_PLATE = 80
#: No home plate gets more land than this percentage of what the smallest can hold.
_LARGEST_HOME = 115
_SMALLEST_ISLAND = 3
_SMALLEST_LAKE = 2


def raise_land(sketch: Sketch, generator: Generator, landscape: Landscape, ring: Ring) -> None:
    """Fill the sketch with plains, shallows and ocean. Every island touches the open sea."""
    if generator in SEAFARING:
        _raise_plates(sketch, landscape, ring, break_plates(sketch, generator, ring.starts))
    else:
        height = _height(sketch, landscape, ring, sketch.span)
        _slope(height, sketch.within(sketch.twins(sketch.centre), 1), sketch.span // 4, UNIT)
        inner = list(TileSet.everything(sketch.grid) - sketch.rim)
        sketch.paint(highest(height, inner, sketch.grid.size * landscape.land // 100), PLAINS)
    _tidy(sketch)
    _fringe(sketch)


def _raise_plates(sketch: Sketch, landscape: Landscape, ring: Ring, plates: Plates) -> None:
    """Raise land on every plate, and about the same amount on each where seats start."""
    height = _height(sketch, landscape, ring, plates.breadth)
    _slope(height, plates.straits, square_root(sketch.span) * 2 // 3, -_STRAIT_DROP)
    water = plates.straits | sketch.rim
    percent = landscape.land * sketch.grid.size // sum(sketch.inner)
    usual = sum(map(len, plates.homes)) * percent // (100 * len(plates.homes))
    limits = [len(home - water) * _FULLEST_PLATE // 100 for home in plates.homes]
    at_home = min(max(usual, _LEAST_HOME_LAND), min(limits) * _LARGEST_HOME // 100)
    quotas = [
        *((home, min(at_home, limit)) for home, limit in zip(plates.homes, limits, strict=True)),
        (plates.middle, len(plates.middle) // 2),
        (plates.others, len(plates.others) * percent // 100),
    ]
    for area, quota in quotas:
        sketch.paint(highest(height, list(area - water), quota), PLAINS)


def _height(sketch: Sketch, landscape: Landscape, ring: Ring, coarsest: int) -> Field:
    """Noise that falls away towards the rim and is raised where the seats start."""
    height = noise(sketch, min(coarsest, sketch.span * landscape.grain // 100))
    _sink_rim(sketch, height, max(2, sketch.span * landscape.shelf // 100))
    _slope(height, sketch.within(ring.starts, 2), HOMELAND_RADIUS, UNIT)
    return height


def _sink_rim(sketch: Sketch, height: Field, shelf: int) -> None:
    def drops(length: int) -> list[int]:
        depths = [max(0, shelf - min(place, length - 1 - place)) for place in range(length)]
        return [_RIM_DROP * depth * depth // (shelf * shelf) for depth in depths]

    across = drops(sketch.grid.width)
    fall = [down + drop for down in drops(sketch.grid.height) for drop in across]
    height[:] = [value - drop for value, drop in zip(height, fall, strict=True)]


def _slope(height: Field, tiles: TileSet, width: int, amount: int) -> None:
    """Add `amount` on `tiles`, and less and less of it out to `width` hexes from them."""
    ring = tiles
    for left in range(width, 0, -1):
        lift(height, ring, amount * left * left // (width * width))
        ring = tiles.grown() - tiles
        tiles |= ring


def _tidy(sketch: Sketch) -> None:
    """Remove specks of land and water, and islands in lakes."""
    shore = sketch.sea().grown()
    for island in pieces(sketch.having(*LAND)):
        if len(island) < _SMALLEST_ISLAND or not island & shore:
            sketch.paint(island, OCEAN)
    for lake in pieces(sketch.having(*WATER) - sketch.sea()):
        if len(lake) < _SMALLEST_LAKE:
            sketch.paint(lake, PLAINS)


def _fringe(sketch: Sketch) -> None:
    """Make shallows of the water next to land, and of banks that reach farther out."""
    land = sketch.having(*LAND)
    sketch.paint(land.grown() - land, SHALLOWS)
    offshore = list(land.grown(2) - land.grown() - sketch.rim)
    sketch.paint(highest(noise(sketch, 6), offshore, len(offshore) // 3), SHALLOWS)
