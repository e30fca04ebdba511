"""Breaks a map into plates, each of which will carry a land mass with straits all round it."""

from dataclasses import dataclass
from itertools import combinations

from everylastcity.content.maps import Generator
from everylastcity.engine.mapgen.curves import square_root
from everylastcity.engine.mapgen.fields import UNIT, noise
from everylastcity.engine.mapgen.homelands import HOMELAND_RADIUS
from everylastcity.engine.mapgen.partition import NOBODY, partition
from everylastcity.engine.mapgen.sketch import Sketch
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet

_MIDDLE = NOBODY - 1
#: One island in this many is joined to the next, so that they are not all of a size.
_JOINED = 3


@dataclass(frozen=True, slots=True)
class Plates:
    """The plates where seats start, the isle between the continents, and all the others."""

    homes: list[TileSet]
    middle: TileSet
    others: TileSet
    #: The hexes on both sides of every border between plates.
    straits: TileSet
    #: About how far it is across a plate.
    breadth: int


def break_plates(sketch: Sketch, generator: Generator, starts: list[Tile]) -> Plates:
    """Plates for `generator`. Every home plate holds the same number of `starts`."""
    grid, seats = sketch.grid, len(starts)
    continents = generator == "continents"
    shares = [size for size in (2, 3) if continents and seats % size == 0 and seats > size]
    sharing = min(shares, default=1)
    breadth = sketch.span * 3 // 5 if continents else square_root(sketch.span * 3)
    seeds = {tile: seat // sharing for seat, tile in enumerate(starts)}
    owners = partition(sketch, seeds | _wild_seeds(sketch, starts, breadth), sketch.span // 6)
    if continents:
        for tile in sketch.within(sketch.twins(sketch.centre), 2 + sketch.span // 14):
            owners[tile] = _MIDDLE
    gap = min(grid.distance(a, b) for a, b in combinations(starts, 2))
    owners = _warped(sketch, owners, min(gap, breadth) // 2)
    areas: dict[int, list[Tile]] = {}
    for tile, owner in enumerate(owners):
        if owner != NOBODY:
            areas.setdefault(owner, []).append(tile)
    homes = [sketch.within(areas.pop(plate, []), 0) for plate in range(seats // sharing)]
    middle = sketch.within(areas.pop(_MIDDLE, []), 0)
    others = sketch.within([tile for area in areas.values() for tile in area], 0)
    return Plates(homes, middle, others, _borders(sketch, owners), breadth)


def _wild_seeds(sketch: Sketch, starts: list[Tile], breadth: int) -> dict[Tile, int]:
    """The seeds of the plates where nobody starts, packed from the centre outwards."""
    inland = TileSet.everything(sketch.grid) - sketch.rim.grown(breadth // 4)
    inland -= sketch.within(starts, max(breadth, 2 * HOMELAND_RADIUS))
    seeds: dict[Tile, int] = {}
    while room := inland & sketch.clear_of(seeds, breadth):
        tile = sketch.pick(sketch.nearest(room, sketch.centre, breadth // 4))
        near = [seed for seed in seeds if sketch.grid.distance(seed, tile) < breadth * 3 // 2]
        host = sketch.rng.choice(near) if near and not sketch.rng.below(_JOINED) else tile
        for twin, joined in zip(sketch.twins(tile), sketch.twins(host), strict=True):
            seeds[twin] = seeds.get(joined, len(starts) + len(seeds))
    return seeds


def _warped(sketch: Sketch, owners: list[int], reach: int) -> list[int]:
    """`owners` pushed about by up to `reach` hexes, which turns straight borders into coasts."""
    grid = sketch.grid
    pushes = [noise(sketch, 2 * reach, opposed=True) for _ in range(2)]
    # Rounding towards zero gives opposite hexes exactly opposite pushes.
    across, down = (
        [push * reach // UNIT if push > 0 else -(-push * reach // UNIT) for push in field]
        for field in pushes
    )
    warped = list(owners)
    for tile, owner in enumerate(owners):
        q, row = grid.axial(tile)
        source = grid.from_axial(q + across[tile], row + down[tile])
        if owner != NOBODY and source is not None and owners[source] != NOBODY:
            warped[tile] = owners[source]
    return warped


def _borders(sketch: Sketch, owners: list[int]) -> TileSet:
    border: list[Tile] = []
    for tile, owner in enumerate(owners):
        if owner != NOBODY:
            for step in sketch.steps(tile)[:3]:
                if owners[tile + step] not in (owner, NOBODY):
                    border += (tile, tile + step)
    return TileSet.of(sketch.grid, border)
