"""Tile sets against Python's own sets, and floods against Dijkstra's algorithm."""

import heapq
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from everylastcity.kernel.hex_grid import Grid, grid_of
from everylastcity.kernel.tileset.bit_layout import DenseLayout
from everylastcity.kernel.tileset.sparse_layout import SparseLayout
from everylastcity.kernel.tileset.tile_set import TileSet


def dense_grid(width, height):
    return Grid(width, height, DenseLayout(width, height))


def sparse_grid(width, height):
    """Return a sparse grid with small patches, so that a small map has many."""
    return Grid(width, height, SparseLayout(width, height, side=8))


grids = st.builds(dense_grid, st.integers(1, 9), st.integers(1, 14)) | st.builds(
    sparse_grid, st.integers(1, 20), st.integers(1, 20)
)
thorough = settings(max_examples=4 * settings().max_examples)


@st.composite
def subsets(draw, grid):
    """Draw sets from one range of tiles, so that different sets use different patches."""
    first = draw(st.integers(0, grid.size - 1))
    last = draw(st.integers(first, grid.size - 1))
    dense = st.randoms(use_true_random=True).map(
        lambda chance: {tile for tile in range(first, last + 1) if chance.randrange(3)}
    )
    return draw(st.sets(st.integers(first, last), max_size=3) | dense)


def layers(grid, highest):
    return st.randoms(use_true_random=True).map(
        lambda chance: bytes(chance.randint(0, highest) for _ in range(grid.size))
    )


def cheapest(grid, sources, step_cost):
    costs = {}
    queue = [(0, tile) for tile in sorted(sources)]
    while queue:
        cost, tile = heapq.heappop(queue)
        if tile not in costs:
            costs[tile] = cost
            for other, direction in grid.neighbours(tile).items():
                if step := step_cost(tile, direction, other):
                    heapq.heappush(queue, (cost + step, other))
    return costs


def assert_holds(tiles, expected):
    assert list(tiles) == sorted(expected)
    assert [tile for tile in range(tiles.grid.size) if tile in tiles] == sorted(expected)
    assert (len(tiles), bool(tiles)) == (len(expected), bool(expected))
    assert tiles == TileSet.of(tiles.grid, expected)


@thorough
@given(grids, st.data())
def test_set_algebra(grid, data):
    a, b = data.draw(subsets(grid)), data.draw(subsets(grid))
    left, right = TileSet.of(grid, a), TileSet.of(grid, b)
    assert_holds(left | right, a | b)
    assert_holds(left & right, a & b)
    assert_holds(left - right, a - b)
    assert_holds(TileSet.everything(grid) - left, set(range(grid.size)) - a)
    assert (left == right) == (a == b)


@given(grids, st.data())
def test_where_picks_hexes_by_their_byte(grid, data):
    layer = data.draw(layers(grid, 3))
    expected = {tile for tile, value in enumerate(layer) if value in (0, 2)}
    assert_holds(TileSet.where(grid, layer, [0, 2]), expected)


@thorough
@given(grids, st.integers(0, 6), st.data())
def test_growing_covers_a_disc_round_each_hex(grid, steps, data):
    tiles = data.draw(subsets(grid))
    expected = {near for tile in tiles for near in grid.disc(tile, steps)}
    assert_holds(TileSet.of(grid, tiles).grown(steps), expected)


@thorough
@given(grids, st.data())
def test_connected_is_what_can_be_walked_to(grid, data):
    within = data.draw(subsets(grid))
    starts = data.draw(st.sets(st.sampled_from([0, *sorted(within)]), max_size=2))
    expected = cheapest(grid, starts & within, lambda _, __, other: other in within)
    assert_holds(TileSet.of(grid, starts).connected(TileSet.of(grid, within)), expected)


@thorough
@given(grids, st.integers(0, 20), st.none() | st.integers(0, 3), st.data())
def test_a_flood_finds_the_cheapest_cost_of_every_hex(grid, limit, crossing_toll, data):
    sources = data.draw(st.sets(st.integers(0, grid.size - 1), max_size=3))
    tolls = data.draw(layers(grid, 4))
    banks = [] if crossing_toll is None else [data.draw(subsets(grid)) for _ in range(6)]
    goal = data.draw(st.sets(st.integers(0, grid.size - 1), max_size=2))

    def step_cost(tile, direction, other):
        crossing = crossing_toll if banks and tile in banks[direction] else 0
        return tolls[other] and tolls[other] + crossing

    costs = cheapest(grid, sources, step_cost)
    last = min([limit, *(costs[tile] for tile in goal if tile in costs)])
    rings = TileSet.of(grid, sources).flood(
        [(toll, TileSet.where(grid, tolls, [toll])) for toll in range(1, 5)],
        limit,
        crossings=[TileSet.of(grid, bank) for bank in banks],
        crossing_toll=crossing_toll or 0,
        until=TileSet.of(grid, goal),
    )
    found = sorted((tile, cost) for cost, ring in enumerate(rings) for tile in ring)
    assert found == sorted((tile, cost) for tile, cost in costs.items() if cost <= last)


@thorough
@given(grids, st.integers(0, 20), st.data())
def test_a_flood_with_late_starts_takes_the_cheapest_of_them(grid, limit, data):
    delays = data.draw(
        st.dictionaries(st.integers(0, grid.size - 1), st.integers(0, 6), max_size=4)
    )
    tolls, costs = data.draw(layers(grid, 3)), {}
    for source, delay in delays.items():
        for tile, cost in cheapest(grid, [source], lambda _, __, other: tolls[other]).items():
            costs[tile] = min(cost + delay, costs.get(tile, limit + 1))
    starts = {d: TileSet.of(grid, (t for t in delays if delays[t] == d)) for d in delays.values()}
    rings = TileSet.of(grid, delays).flood(
        [(toll, TileSet.where(grid, tolls, [toll])) for toll in range(1, 4)], limit, starts=starts
    )
    found = sorted((tile, cost) for cost, ring in enumerate(rings) for tile in ring)
    assert found == sorted((tile, cost) for tile, cost in costs.items() if cost <= limit)


def test_a_small_set_stays_small_on_a_huge_map():
    grid = grid_of(2000, 2000)
    disc = TileSet.of(grid, [1500 * 2000 + 700]).grown(2)
    assert len(disc) == 19
    assert sum(patch.bit_length() for patch in disc._bits.patches.values()) < 4 * grid.width


@given(st.integers(0, 2**32))
@settings(max_examples=max(4, settings().max_examples // 10))
def test_sparse_and_dense_layouts_agree_far_beyond_the_first_window(seed):
    def results(grid):
        dice = Random(seed)
        layer = bytes(dice.choices(range(4), (2, 4, 2, 1), k=grid.size))
        tolls = [(toll, TileSet.where(grid, layer, [toll])) for toll in (1, 2, 3)]
        start, end = dice.sample(list(tolls[0][1]), 2)
        here, there = TileSet.of(grid, [start]), TileSet.of(grid, [end])
        route, whole = here.flood(tolls, 900, until=there), here.flood(tolls, 130)
        return (
            route.path(start, end) if route[-1] & there else None,
            whole.costs_of(tolls[2][1]),
            *(list(tiles) for tiles in (whole.covered(), whole[-1], here.grown(70))),
            list(here.connected(tolls[0][1] | tolls[1][1])),
            list(here.connected(TileSet.everything(grid) - there.grown(9))),
        )

    assert results(grid_of(170, 150)) == results(dense_grid(170, 150))


def test_a_tile_set_shows_its_tiles_and_equals_no_other_type():
    tiles = TileSet.of(grid_of(3, 3), [7, 2])
    assert repr(tiles) == "TileSet([2, 7])"
    assert tiles != [2, 7]


@given(st.data(), grids)
def test_one_set_is_within_another_as_python_has_it(data, grid):
    one, other = data.draw(subsets(grid)), data.draw(subsets(grid))
    for inner, outer in ((one, other), (one, one | other), (one & other, other)):
        assert (TileSet.of(grid, inner) <= TileSet.of(grid, outer)) == (inner <= outer)


@given(grids, st.integers(-40, 0))
def test_a_flood_with_nothing_to_spend_stays_at_its_start(grid, limit):
    start = TileSet.of(grid, (grid.size // 2,))
    assert list(start.flood([(1, TileSet.everything(grid))], limit)) == [start]
