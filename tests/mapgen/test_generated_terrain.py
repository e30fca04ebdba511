"""Coasts, ranges, rivers and symmetry."""

from collections import defaultdict

import pytest
from sample_maps import (
    MAPS,
    SEAFARING,
    Sample,
    at,
    cities_of,
    for_maps,
    having,
    land_of,
    region_layer,
    split,
)

from everylastcity.content.terrain_bits import FOREST, HILLS, MOUNTAINS, OCEAN, has_river
from everylastcity.kernel.hex_grid import DIRECTIONS, EAST, WEST
from everylastcity.kernel.tileset.tile_set import TileSet


@pytest.mark.rule("MP-1")
def test_the_map_is_a_rectangle_of_rows_that_does_not_wrap():
    grid = Sample("skirmish", "pangaea").world.grid
    assert grid.column_row(37) == (1, 1)
    assert grid.step(35, EAST) is None
    assert grid.step(36, WEST) is None
    assert grid.distance(0, 35) == 35


@pytest.mark.rule("MP-4")
@for_maps(lambda sample: sample.generator not in SEAFARING)
def test_wheels_can_reach_every_city(sample):
    world = sample.world
    passable = land_of(world) - having(world, MOUNTAINS)
    assert not cities_of(world) - at(world, world.sites[0].tile).connected(passable)


@pytest.mark.rule("MP-4")
def test_highlands_have_more_land_and_more_mountains_than_pangaea():
    highlands, pangaea = (Sample("skirmish", name).world for name in ("highlands", "pangaea"))
    assert len(land_of(highlands)) > len(land_of(pangaea))
    assert len(having(highlands, MOUNTAINS)) > 2 * len(having(pangaea, MOUNTAINS))


@pytest.mark.rule("MP-5")
@for_maps(lambda sample: sample.generator in SEAFARING)
def test_sea_divides_the_seats_evenly(sample):
    world = sample.world
    capitals = at(world, *(home.capital for home in world.homelands))
    seats = [len(mass & capitals) for mass in split(capitals.connected(land_of(world)))]
    assert len(seats) > 1
    assert min(seats) == max(seats)
    assert sample.generator == "continents" or max(seats) == 1


@pytest.mark.rule("MP-6")
@for_maps(lambda sample: sample.mirrored)
def test_a_mirrored_map_is_the_same_turned_half_round(sample):
    world = sample.world
    last = world.grid.size - 1
    assert world.surface == world.surface[::-1]
    assert world.rivers == bytes((edges << 3 | edges >> 3) & 63 for edges in world.rivers[::-1])
    for kinds in (
        {site.tile: site.size for site in world.sites},
        {landmark.tile: landmark.type for landmark in world.atlas.landmarks},
    ):
        assert kinds == {last - tile: kind for tile, kind in kinds.items()}
    first, second = world.homelands
    assert second.capital == last - first.capital
    assert second.claims == tuple(last - tile for tile in first.claims)
    regions, layer = world.atlas.regions, region_layer(world)
    for one, opposite in dict.fromkeys(zip(layer, layer[::-1], strict=True)):
        assert regions[one].capital == last - regions[opposite].capital
        assert regions[one].label == last - regions[opposite].label


@pytest.mark.rule("MP-7")
@for_maps()
def test_the_rim_is_sea_and_shallows_fringe_the_land(sample):
    world = sample.world
    land = land_of(world)
    for column, row in map(world.grid.column_row, land):
        assert 0 < column < world.grid.width - 1
        assert 0 < row < world.grid.height - 1
    assert not land.grown() & having(world, OCEAN)


@pytest.mark.rule("MP-8")
@for_maps()
def test_mountains_divide_no_land_mass(sample):
    mountains = having(sample.world, MOUNTAINS)
    for mass in split(land_of(sample.world)):
        assert len(list(split(mass - mountains))) <= 1


@pytest.mark.rule("MP-8")
@for_maps()
def test_mountains_and_forests_keep_company(sample):
    # A valley's islands have no room for a range.
    has_ranges = sample.tier != "valley" or sample.generator in ("pangaea", "highlands")
    for terrain in (MOUNTAINS, FOREST) if has_ranges else (FOREST,):
        tiles = having(sample.world, terrain)
        alone = sum(len(part) == 1 for part in split(tiles))
        assert 2 * alone < len(tiles)


@for_maps()
def test_land_covers_about_the_share_that_the_pack_asks_for(sample):
    share = 100 * len(land_of(sample.world)) // sample.world.grid.size
    wanted = MAPS.landscapes[sample.generator].land
    # On the smallest map, the islands that the Homelands need take a larger share.
    most = 4 * wanted // 3 if sample.is_cramped else 5 * wanted // 4
    assert wanted // 2 <= share <= (60 if sample.is_valley_of_islands else most)


def river_corners(world):
    """Map each river corner, given as its three hexes, to the corners that it connects to."""
    grid, links = world.grid, defaultdict(list)
    for tile in TileSet.where(grid, world.rivers, range(1, 256)):
        for direction in DIRECTIONS:
            if has_river(world.ground(tile), direction):
                other = grid.step(tile, direction)
                assert has_river(world.ground(other), (direction + 3) % 6)
                one, two = (
                    tuple(sorted((tile, other, grid.step(tile, (direction + turn) % 6))))
                    for turn in (1, -1)
                )
                links[one].append(two)
    return links


@pytest.mark.rule("MP-9")
@for_maps()
def test_rivers_are_trees_from_high_ground_to_one_mouth(sample):
    world = sample.world
    land, high = land_of(world), having(world, HILLS, MOUNTAINS) | cities_of(world)
    assert not TileSet.where(world.grid, world.rivers, range(1, 256)) - land
    links = river_corners(world)
    mouths = [corner for corner in links if not all(tile in land for tile in corner)]
    assert mouths or sample.is_cramped, "only the smallest maps may lack a river"
    seen = list(mouths)
    pending = [(mouth, None) for mouth in mouths]
    while pending:
        corner, lower = pending.pop()
        uppers = [upper for upper in links[corner] if upper != lower]
        assert uppers or any(tile in high for tile in corner)
        seen += uppers
        assert len(seen) <= len(links)
        pending += [(upper, corner) for upper in uppers]
    assert sorted(seen) == sorted(links)
