"""Geometry of a rectangle of pointy-top hexes, with odd rows shifted half a hex east."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from everylastcity.kernel.tileset.bit_layout import DenseLayout, Layout
from everylastcity.kernel.tileset.sparse_layout import SparseLayout

#: A hex's row-major index: `row * width + column`.
Tile: TypeAlias = int

#: Directions run clockwise from east, so the opposite of `d` is `(d + 3) % 6`.
EAST, SOUTH_EAST, SOUTH_WEST, WEST, NORTH_WEST, NORTH_EAST = DIRECTIONS = range(6)

#: On a map with more hexes than this, the sparse layout is faster than one integer for each set.
_MAX_DENSE_HEXES = 20_000
#: The most hexes whose neighbours are cached.
_MAX_CACHED_NEIGHBOURS = 60_000

#: The change of axial coordinates for a step in each direction.
AXIAL_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
#: For even rows and for odd ones: each neighbour's change of column and of row, and its direction.
_STEPS_BY_PARITY = [
    [
        (AXIAL_STEPS[way][0] + (parity + AXIAL_STEPS[way][1] >> 1), AXIAL_STEPS[way][1], way)
        for way in (NORTH_WEST, NORTH_EAST, WEST, EAST, SOUTH_WEST, SOUTH_EAST)
    ]
    for parity in (0, 1)
]


class _Neighbours(dict[Tile, dict[Tile, int]]):
    """Caches each hex's neighbours."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__()
        self._width = width
        self._height = height

    def __missing__(self, tile: Tile) -> dict[Tile, int]:
        if len(self) >= _MAX_CACHED_NEIGHBOURS:
            self.clear()
        width, height = self._width, self._height
        row, column = divmod(tile, width)
        exits = self[tile] = {
            tile + down * width + across: direction
            for across, down, direction in _STEPS_BY_PARITY[row & 1]
            if 0 <= column + across < width and 0 <= row + down < height
        }
        return exits


class Grid:
    """The hexes of one map size. It does not wrap. Get one from `grid_of`."""

    __slots__ = ("height", "is_small", "layout", "neighbours", "size", "width")

    def __init__(self, width: int, height: int, layout: Layout) -> None:
        self.width = width
        self.height = height
        self.size = width * height
        self.layout = layout
        #: Whether an operation on the whole map is cheap.
        self.is_small = isinstance(layout, DenseLayout)
        #: Returns the adjacent hexes in tile order, each with its direction. Do not change them.
        self.neighbours: Callable[[Tile], dict[Tile, int]] = _Neighbours(width, height).__getitem__

    def contains(self, tile: int) -> bool:
        """Return whether `tile` is on the map."""
        return 0 <= tile < self.size

    def column_row(self, tile: Tile) -> tuple[int, int]:
        """Return the column and row of `tile`."""
        return tile % self.width, tile // self.width

    def axial(self, tile: Tile) -> tuple[int, int]:
        """Return axial coordinates, in which each direction is the same offset on every row."""
        row, column = divmod(tile, self.width)
        return column - (row >> 1), row

    def from_axial(self, q: int, row: int) -> Tile | None:
        """Return the tile at axial coordinates, or None if that is off the map."""
        column = q + (row >> 1)
        if 0 <= column < self.width and 0 <= row < self.height:
            return row * self.width + column
        return None

    def step(self, tile: Tile, direction: int) -> Tile | None:
        """Return the next hex in `direction`, or None if that is off the map."""
        q, row = self.axial(tile)
        dq, down = AXIAL_STEPS[direction]
        return self.from_axial(q + dq, row + down)

    def distance(self, a: Tile, b: Tile) -> int:
        """Return the number of steps from `a` to `b`."""
        width = self.width
        row_a, row_b = a // width, b // width
        down = row_b - row_a
        dq = b - a - down * width - (row_b >> 1) + (row_a >> 1)
        if down < 0:
            dq, down = -dq, -down
        return dq + down if dq >= 0 else down if down > -dq else -dq  # noqa: FURB136 - it is quicker

    def disc(self, centre: Tile, radius: int) -> tuple[Tile, ...]:
        """Return every hex within `radius` of `centre`, in tile order."""
        return _near_disc(self, centre, radius) if radius <= 2 else self._make_disc(centre, radius)

    def _make_disc(self, centre: Tile, radius: int) -> tuple[Tile, ...]:
        width, row = self.width, centre // self.width
        if radius <= row < self.height - radius and radius <= centre - row * width < width - radius:
            return tuple([centre + offset for offset in _disc_offsets(width, row & 1, radius)])
        return _disc(width, self.height, centre, radius)

    def straight_path(self, a: Tile, b: Tile) -> list[Tile]:
        """Return the hexes on a straight line from `a` to `b`, in order, without `a`."""
        if a == b:
            return []
        (q, row), (far_q, far_row), width = self.axial(a), self.axial(b), self.width
        offsets = line_offsets(far_q - q, far_row - row, 1)
        path = [
            (row + down) * width + column
            for dq, down in offsets
            if 0 <= (column := q + dq + (row + down >> 1)) < width
        ]
        return [*(path if len(path) == len(offsets) else max(self.lines(a, b), key=len)), b]

    def lines(self, a: Tile, b: Tile) -> list[list[Tile]]:
        """Return two lists of the hexes strictly between `a` and `b`.

        Each follows the straight line nudged to one side, so they differ only where the line runs
        along an edge. Hexes off the map are left out.
        """
        q, row = self.axial(a)
        far_q, far_row = self.axial(b)
        return [
            [
                tile
                for dq, down in line_offsets(far_q - q, far_row - row, side)
                if (tile := self.from_axial(q + dq, row + down)) is not None
            ]
            for side in (1, -1)
        ]


_near_disc = lru_cache(maxsize=4096)(Grid._make_disc)  # noqa: SLF001


@lru_cache(maxsize=256)
def _disc_offsets(width: int, parity: int, radius: int) -> tuple[int, ...]:
    """Return a disc that no edge cuts, as offsets from a centre on an even or an odd row."""
    centre = (2 * radius + parity) * width + radius
    return tuple(tile - centre for tile in _disc(width, 4 * radius + 2, centre, radius))


def _disc(width: int, height: int, centre: Tile, radius: int) -> tuple[Tile, ...]:
    middle, tiles = centre // width, list[Tile]()
    for row in range(max(0, middle - radius), min(height, middle + radius + 1)):
        down = row - middle
        column = centre % width - (middle >> 1) + (row >> 1)
        first = max(0, column - radius - min(0, down))
        last = min(width - 1, column + radius - max(0, down))
        tiles.extend(range(row * width + first, row * width + last + 1))
    return tuple(tiles)


@lru_cache(maxsize=4096)
def line_offsets(dq: int, down: int, side: int) -> tuple[tuple[int, int], ...]:
    """Return the axial offsets strictly between a hex and another, on a line nudged to a `side`."""
    steps = (abs(dq) + abs(down) + abs(dq + down)) >> 1
    scale = 16 * steps
    offsets = []
    for index in range(1, steps):
        exact = (
            16 * dq * index + side,
            16 * down * index + 2 * side,
            -16 * (dq + down) * index - 3 * side,
        )
        cube = [(2 * value + scale) // (2 * scale) for value in exact]
        errors = [abs(whole * scale - value) for whole, value in zip(cube, exact, strict=True)]
        cube[errors.index(max(errors))] -= sum(cube)
        offsets.append((cube[0], cube[1]))
    return tuple(offsets)


@lru_cache(maxsize=16)
def grid_of(width: int, height: int) -> Grid:
    """Return the shared grid of this size."""
    layout = DenseLayout if width * height <= _MAX_DENSE_HEXES else SparseLayout
    return Grid(width, height, layout(width, height))
