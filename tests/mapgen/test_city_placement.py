"""Cities, Homelands and the fairness of starts."""

from heapq import heappop, heappush

import pytest
from sample_maps import (
    MAPS,
    SEAFARING,
    at,
    cities_of,
    for_maps,
    land_of,
    neutrals_of,
    sea_of,
    split,
)

from everylastcity.content.terrain_bits import ROAD, has_river, terrain_of

TOLLS = {"plains": 1, "forest": 2, "hills": 2, "marsh": 3, "shallows": 2, "ocean": 2}


@pytest.mark.rule("MP-2")
@for_maps()
def test_the_tier_sets_the_size_and_the_number_of_cities(sample):
    world, tier = sample.world, MAPS.tiers[sample.tier]
    assert (world.atlas.width, world.atlas.height) == (tier.width, tier.height)
    assert len(world.surface) == len(world.rivers) == tier.width * tier.height
    assert [site.tile for site in world.sites] == list(cities_of(world))
    assert len(world.sites) == tier.cities
    assert len(world.homelands) == sample.seats


@pytest.mark.rule("MP-10")
@for_maps()
def test_cities_stand_on_plains_and_every_road_leads_to_one(sample):
    world = sample.world
    roads = at(world, *(tile for tile, ground in enumerate(world.surface) if ground & ROAD))
    assert all(terrain_of(world.ground(site.tile)) == "plains" for site in world.sites)
    assert all(terrain_of(world.ground(tile)) != "mountains" for tile in roads)
    assert not cities_of(world) - roads
    assert cities_of(world).connected(roads & land_of(world)) == roads
    assert len(world.sites) < len(roads) < len(land_of(world)) // 4


@pytest.mark.rule("MP-11")
@for_maps()
def test_cities_are_neither_crowded_nor_alone(sample):
    cities, distance = list(cities_of(sample.world)), sample.world.grid.distance
    for city in cities:
        assert 3 <= min(distance(city, other) for other in cities if other != city) <= 12


@pytest.mark.rule("MP-12")
@for_maps(lambda sample: sample.generator in SEAFARING)
def test_every_inhabited_island_has_a_port_and_a_short_crossing(sample):
    world = sample.world
    sea, inhabited = sea_of(world), cities_of(world).connected(land_of(world))
    islands = list(split(inhabited))
    assert all(island & cities_of(world) & sea.grown() for island in islands)
    reached = islands[0]
    for _ in islands:
        for ring in reached.flood([(1, sea)], 25):
            reached |= ring.grown().connected(inhabited)
    assert reached == inhabited


@pytest.mark.rule("MP-14")
@for_maps()
def test_a_homeland_is_a_metropolis_two_cities_and_two_towns(sample):
    world = sample.world
    sizes = {site.tile: site.size for site in world.sites}
    assert len(neutrals_of(world)) == len(sizes) - 5 * sample.seats
    for home in world.homelands:
        assert sizes[home.capital] == "metropolis"
        assert [sizes[tile] for tile in home.claims] == ["city", "city", "town", "town"]
        capital = at(world, home.capital)
        assert not at(world, *home.claims) - capital.connected(capital.grown(5) & land_of(world))


@pytest.mark.rule("MP-15")
@for_maps(lambda sample: sample.generator in SEAFARING)
def test_a_seat_that_needs_ships_has_a_port(sample):
    coast = sea_of(sample.world).grown()
    assert all(home.claims[0] in coast for home in sample.world.homelands)


@pytest.mark.rule("MP-16")
@for_maps()
def test_a_rival_is_neither_next_door_nor_out_of_reach(sample):
    capitals = [home.capital for home in sample.world.homelands]
    least = 8 if sample.tier == "valley" else 12
    for capital in capitals:
        nearest = sorted(sample.world.grid.distance(capital, each) for each in capitals)[1]
        assert least <= nearest <= 80


def costs_from(world, start, limit=48):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, tile = heappop(queue)
        if tile in costs or cost > limit:
            continue
        costs[tile] = cost
        here = world.ground(tile)
        for other, direction in world.grid.neighbours(tile).items():
            there = world.ground(other)
            if terrain_of(there) in TOLLS:
                toll = 1 if there & ROAD else TOLLS[terrain_of(there)]
                toll += has_river(here, direction) and not here & there & ROAD
                heappush(queue, (cost + toll, other))
    return costs


@pytest.mark.rule("MP-17")
@for_maps()
def test_no_seat_has_much_farther_to_go_than_another(sample):
    world = sample.world
    to_claims, to_neutrals = [], []
    for home in world.homelands:
        costs = costs_from(world, home.capital)
        to_claims.append(sum(costs[tile] for tile in home.claims))
        near = sorted(costs[site.tile] for site in neutrals_of(world) if site.tile in costs)
        to_neutrals.append(sum(near[:3]))
    assert 5 * max(to_claims) <= 6 * min(to_claims)
    assert 5 * max(to_neutrals) <= 6 * min(to_neutrals)


@pytest.mark.rule("MP-18")
@for_maps()
def test_a_neutral_metropolis_is_there_for_anyone_to_take(sample):
    world = sample.world
    prizes = at(world, *(site.tile for site in neutrals_of(world) if site.size == "metropolis"))
    if sample.generator in SEAFARING:
        prizes -= at(world, *(home.capital for home in world.homelands)).connected(land_of(world))
    grid = world.grid
    centre = at(world, grid.size // 2 + grid.width // 2)
    # On the smallest map, the only room for a third island may be at the edge.
    reach = grid.width // 2 if sample.is_cramped else grid.height // 2
    assert prizes if sample.is_valley_of_islands else prizes & centre.grown(reach)
