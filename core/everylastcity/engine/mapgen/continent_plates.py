"""Divides a map into plates. Each plate will hold one land mass, surrounded by sea."""

from dataclasses import dataclass
from itertools import combinations

from everylastcity.content.map_generation_schema import Generator, seats_per_land
from everylastcity.engine.mapgen.capitals_and_home_cities import HOMELAND_RADIUS
from everylastcity.engine.mapgen.integer_math import square_root
from everylastcity.engine.mapgen.map_draft import MapDraft
from everylastcity.engine.mapgen.noise_fields import UNIT, noise
from everylastcity.engine.mapgen.split_into_irregular_areas import NOBODY, partition
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet

_MIDDLE = NOBODY - 1
#: One island in this many is merged with a neighbour, so that island sizes vary.
_JOINED = 3


@dataclass(frozen=True, slots=True)
class Plates:
    """A map's plates: those where seats start, the central island, and all the others."""

    homes: list[TileSet]
    middle: TileSet
    others: TileSet
    #: The hexes on both sides of every border between plates.
    straits: TileSet
    #: The approximate width of a plate, in hexes.
    breadth: int


def make_plates(draft: MapDraft, generator: Generator, starts: list[Tile]) -> Plates:
    """Return the plates for `generator`. Every home plate holds the same number of `starts`."""
    grid, seats = draft.grid, len(starts)
    continents = generator == "continents"
    sharing = seats_per_land(generator, seats)
    breadth = draft.span * 3 // 5 if continents else square_root(draft.span * 3)
    seeds = {tile: seat // sharing for seat, tile in enumerate(starts)}
    owners = partition(
        draft, seeds | _unoccupied_plate_seeds(draft, starts, breadth), draft.span // 6
    )
    if continents:
        for tile in draft.within(draft.with_mirror(draft.centre), 2 + draft.span // 14):
            owners[tile] = _MIDDLE
    gap = min(grid.distance(a, b) for a, b in combinations(starts, 2))
    owners = _warped(draft, owners, min(gap, breadth) // 2)
    areas: dict[int, list[Tile]] = {}
    for tile, owner in enumerate(owners):
        if owner != NOBODY:
            areas.setdefault(owner, []).append(tile)
    homes = [draft.within(areas.pop(plate, []), 0) for plate in range(seats // sharing)]
    middle = draft.within(areas.pop(_MIDDLE, []), 0)
    others = draft.within([tile for area in areas.values() for tile in area], 0)
    return Plates(homes, middle, others, _borders(draft, owners), breadth)


def _unoccupied_plate_seeds(draft: MapDraft, starts: list[Tile], breadth: int) -> dict[Tile, int]:
    """Return the seeds of the plates where no seat starts, packed from the centre outward."""
    inland = TileSet.everything(draft.grid) - draft.rim.grown(breadth // 4)
    inland -= draft.within(starts, max(breadth, 2 * HOMELAND_RADIUS))
    seeds: dict[Tile, int] = {}
    while room := inland & draft.clear_of(seeds, breadth):
        tile = draft.pick(draft.nearest(room, draft.centre, breadth // 4))
        near = [seed for seed in seeds if draft.grid.distance(seed, tile) < breadth * 3 // 2]
        host = draft.rng.choice(near) if near and not draft.rng.below(_JOINED) else tile
        for image, joined in zip(draft.with_mirror(tile), draft.with_mirror(host), strict=True):
            seeds[image] = seeds.get(joined, len(starts) + len(seeds))
    return seeds


def _warped(draft: MapDraft, owners: list[int], reach: int) -> list[int]:
    """Return `owners` displaced by noise of up to `reach` hexes, to make borders irregular."""
    grid = draft.grid
    pushes = [noise(draft, 2 * reach, opposed=True) for _ in range(2)]
    # Rounding toward zero gives opposite hexes exactly opposite displacements.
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


def _borders(draft: MapDraft, owners: list[int]) -> TileSet:
    border: list[Tile] = []
    for tile, owner in enumerate(owners):
        if owner != NOBODY:
            for step in draft.steps(tile)[:3]:
                if owners[tile + step] not in (owner, NOBODY):
                    border += (tile, tile + step)
    return TileSet.of(draft.grid, border)
