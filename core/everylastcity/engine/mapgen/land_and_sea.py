"""Generates the shapes of land and sea."""

from everylastcity.content.map_generation_schema import SEAFARING, Generator, Landscape
from everylastcity.content.terrain_bits import OCEAN, PLAINS, SHALLOWS
from everylastcity.engine.mapgen.capitals_and_home_cities import HOMELAND_RADIUS
from everylastcity.engine.mapgen.continent_plates import Plates, make_plates
from everylastcity.engine.mapgen.integer_math import square_root
from everylastcity.engine.mapgen.map_draft import LAND, WATER, MapDraft, connected_parts
from everylastcity.engine.mapgen.noise_fields import UNIT, NoiseField, highest, lift, noise
from everylastcity.engine.mapgen.start_positions import StartRing
from everylastcity.kernel.tileset.tile_set import TileSet

_RIM_DROP = UNIT * 3 // 2
_STRAIT_DROP = UNIT * 3 // 2
_MIN_HOME_LAND = 90
#: Land covers at most this percentage of a home plate. With more, the coast would follow the map's
#: edge.
_FULLEST_PLATE = 80
#: No home plate gets more land than this percentage of the smallest plate's capacity.
_MAX_HOME_PERCENT = 115
_SMALLEST_ISLAND = 3
_SMALLEST_LAKE = 2


def raise_land(
    draft: MapDraft, generator: Generator, landscape: Landscape, ring: StartRing
) -> None:
    """Fill the draft with plains, shallows and ocean. Every island touches the open sea."""
    if generator in SEAFARING:
        _raise_plates(draft, landscape, ring, make_plates(draft, generator, ring.starts))
    else:
        height = _height(draft, landscape, ring, draft.span)
        _slope(height, draft.within(draft.with_mirror(draft.centre), 1), draft.span // 4, UNIT)
        inner = list(TileSet.everything(draft.grid) - draft.rim)
        draft.paint(highest(height, inner, draft.grid.size * landscape.land // 100), PLAINS)
    _remove_specks(draft)
    _add_shallows(draft)


def _raise_plates(draft: MapDraft, landscape: Landscape, ring: StartRing, plates: Plates) -> None:
    """Put land on every plate, with about the same amount on each plate where seats start."""
    height = _height(draft, landscape, ring, plates.breadth)
    _slope(height, plates.straits, square_root(draft.span) * 2 // 3, -_STRAIT_DROP)
    water = plates.straits | draft.rim
    percent = landscape.land * draft.grid.size // sum(draft.inner)
    usual = sum(map(len, plates.homes)) * percent // (100 * len(plates.homes))
    limits = [len(home - water) * _FULLEST_PLATE // 100 for home in plates.homes]
    at_home = min(max(usual, _MIN_HOME_LAND), min(limits) * _MAX_HOME_PERCENT // 100)
    quotas = [
        *((home, min(at_home, limit)) for home, limit in zip(plates.homes, limits, strict=True)),
        (plates.middle, len(plates.middle) // 2),
        (plates.others, len(plates.others) * percent // 100),
    ]
    for area, quota in quotas:
        draft.paint(highest(height, list(area - water), quota), PLAINS)


def _height(draft: MapDraft, landscape: Landscape, ring: StartRing, coarsest: int) -> NoiseField:
    """Return a height field: noise that is lower near the map's edge and higher at the starts."""
    height = noise(draft, min(coarsest, draft.span * landscape.grain // 100))
    _lower_rim(draft, height, max(2, draft.span * landscape.shelf // 100))
    _slope(height, draft.within(ring.starts, 2), HOMELAND_RADIUS, UNIT)
    return height


def _lower_rim(draft: MapDraft, height: NoiseField, shelf: int) -> None:
    def drops(length: int) -> list[int]:
        depths = [max(0, shelf - min(place, length - 1 - place)) for place in range(length)]
        return [_RIM_DROP * depth * depth // (shelf * shelf) for depth in depths]

    across = drops(draft.grid.width)
    fall = [down + drop for down in drops(draft.grid.height) for drop in across]
    height[:] = [value - drop for value, drop in zip(height, fall, strict=True)]


def _slope(height: NoiseField, tiles: TileSet, width: int, amount: int) -> None:
    """Add `amount` to the height of `tiles`, fading to nothing over `width` hexes around them."""
    ring = tiles
    for left in range(width, 0, -1):
        lift(height, ring, amount * left * left // (width * width))
        ring = tiles.grown() - tiles
        tiles |= ring


def _remove_specks(draft: MapDraft) -> None:
    """Remove tiny islands, tiny lakes, and islands inside lakes."""
    shore = draft.sea().grown()
    for island in connected_parts(draft.with_terrain(*LAND)):
        if len(island) < _SMALLEST_ISLAND or not island & shore:
            draft.paint(island, OCEAN)
    for lake in connected_parts(draft.with_terrain(*WATER) - draft.sea()):
        if len(lake) < _SMALLEST_LAKE:
            draft.paint(lake, PLAINS)


def _add_shallows(draft: MapDraft) -> None:
    """Turn the water next to land into shallows, and some of the water one hex farther out."""
    land = draft.with_terrain(*LAND)
    draft.paint(land.grown() - land, SHALLOWS)
    offshore = list(land.grown(2) - land.grown() - draft.rim)
    draft.paint(highest(noise(draft, 6), offshore, len(offshore) // 3), SHALLOWS)
