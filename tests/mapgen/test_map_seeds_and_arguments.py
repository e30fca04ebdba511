"""Which arguments `generate` accepts and refuses, and that each seed keeps its map."""

from dataclasses import replace
from hashlib import blake2b

import pytest
from sample_maps import GENERATORS, MAPS, SOAK, Sample, at, cities_of, land_of, region_layer

from everylastcity.content.map_generation_schema import Landscape, Tier
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.mapgen.ocean_padding import OceanPadding
from everylastcity.kernel.hex_grid import grid_of
from everylastcity.kernel.rng import stream

# A change here changes the map of every shared seed.
DIGESTS = {
    Sample("skirmish", "pangaea"): "65ab826b0f94c033",
    Sample("skirmish", "continents"): "5cd94731981e018a",
    Sample("skirmish", "archipelago", mirrored=True): "b0931865bf67883a",
    Sample("small", "highlands", 3): "9765c974c263adee",
    Sample("standard", "continents", 6): "4f57c726ea60d5ff",
}


def digest(world):
    return blake2b(repr(world).encode(), digest_size=8).hexdigest()


def with_tier(**changes):
    return replace(MAPS, tiers={"skirmish": replace(MAPS.tiers["skirmish"], **changes)})


@pytest.mark.rule("MP-3")
@pytest.mark.parametrize("sample", DIGESTS, ids=str)
def test_a_seed_keeps_its_map(sample):
    assert digest(sample.world) == DIGESTS[sample]


@pytest.mark.rule("MP-3")
def test_a_map_depends_on_its_seed_and_on_nothing_made_before():
    first, other, again = (Sample("skirmish", "pangaea", seed=seed).make() for seed in (7, -7, 7))
    assert first == again
    assert first.surface != other.surface


@pytest.mark.rule("MP-2", "MP-6")
@pytest.mark.parametrize(
    ("sample", "cause"),
    [
        (Sample("vast", "pangaea"), "unknown tier 'vast': choose from border, colossal, "),
        (Sample("small", "moon"), "unknown generator 'moon': choose from archipelago, "),
        (Sample("small", "pangaea", 1), "a small map is for 2 to 4 seats, not 1"),
        (Sample("skirmish", "pangaea", 3), "a skirmish map is for 2 seats, not 3"),
        (Sample("small", "pangaea", 4, mirrored=True), "a mirrored map is for 2 seats, not 4"),
    ],
    ids=str,
)
def test_bad_arguments_are_refused_with_their_cause(sample, cause):
    with pytest.raises(MapError, match=cause):
        sample.make()


@pytest.mark.parametrize(
    ("maps", "seats", "mirrored", "cause"),
    [
        (with_tier(height=27), 2, True, "cannot be mirrored"),
        (with_tier(cities=21), 2, True, "cannot be mirrored"),
        (with_tier(width=15), 2, False, "each side needs 16 hexes"),
        (with_tier(most_seats=5), 5, False, "too few cities for 5 Homelands"),
        (with_tier(width=16, height=16), 2, False, "no skirmish pangaea map fits 2 seats: "),
    ],
)
def test_a_pack_that_allows_no_map_is_refused_with_its_cause(maps, seats, mirrored, cause):
    with pytest.raises(MapError, match=cause):
        Sample("skirmish", "pangaea", seats, mirrored=mirrored).make(maps)


@pytest.mark.parametrize("part", ["heads", "middles", "city_endings", "region_endings"])
def test_a_blank_list_of_name_parts_is_refused(part):
    with pytest.raises(ValueError, match=f"{part}: it needs at least one syllable"):
        replace(MAPS.names, **{part: " "})


@pytest.mark.parametrize("seed", range(150 if SOAK else 4))
def test_an_odd_pack_gives_a_whole_map_or_a_refusal(seed):
    rng = stream(seed, "odd pack")
    draw, generator = rng.between, rng.choice(GENERATORS)
    tier = Tier(draw(16, 48), 2 * draw(8, 18), 3, 2 * draw(5, 14), 100, draw(2, 30), draw(0, 8))
    covers = [rng.choice([0, 10, 40]) for _ in range(5)]
    landscape = Landscape(draw(20, 90), draw(1, 100), draw(1, 100), *covers)
    settlement = replace(MAPS.settlement, nearest_rival=draw(3, 12), roomiest=draw(3, 30))
    maps = replace(
        MAPS, tiers={"odd": tier}, landscapes={generator: landscape}, settlement=settlement
    )
    seats, mirrored = rng.choice([(2, False), (2, True), (3, False)])
    try:
        world = Sample("odd", generator, seats, seed, mirrored).make(maps)
    except MapError:
        return
    assert len(cities_of(world) & land_of(world)) == tier.cities
    assert len(region_layer(world)) == world.grid.size


def test_padding_keeps_distances_and_symmetry():
    padding, grid = OceanPadding(MAPS.tiers["colossal"]), grid_of(2000, 2000)
    inner = padding.grid
    tiles = [0, 401, 1234, 77_777, inner.size - 1]
    for tile in tiles:
        assert padding.tile(inner.size - 1 - tile) == grid.size - 1 - padding.tile(tile)
        for other in tiles:
            assert grid.distance(padding.tile(tile), padding.tile(other)) == inner.distance(
                tile, other
            )


@pytest.mark.rule("MP-2", "MP-16", "MP-19")
@pytest.mark.parametrize(
    "sample",
    [Sample("colossal", generator, seats) for generator in GENERATORS for seats in (2, 12)]
    if SOAK
    else [Sample("skirmish", "pangaea")],
    ids=str,
)
def test_a_map_wider_than_cities_can_fill_is_settled_in_the_middle(sample):
    maps = MAPS if SOAK else with_tier(width=440, height=20)
    world, tier = sample.make(maps), maps.tiers[sample.tier]
    layer = region_layer(world)
    assert len(world.surface) == len(world.rivers) == len(layer) == tier.width * tier.height
    assert len(cities_of(world) & land_of(world)) == tier.cities
    for index, region in enumerate(world.atlas.regions):
        assert layer[region.capital] == layer[region.label] == index
    capitals = at(world, *(home.capital for home in world.homelands))
    for capital in capitals:
        assert len(at(world, capital).grown(80) & capitals) > 1
