"""Sets of hexes as bitboards, and floods over them.

A set is one integer with a bit per hex. Rows are `width + 2` bits apart and every second row
starts one bit early, which leaves a guard between rows and makes each of the six neighbours a
plain shift. The integer covers only a window of rows, so a small set is cheap on any map.
On a small map every window is the whole of it, which saves lining two sets up.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from operator import attrgetter, itemgetter, or_

from everylastcity.kernel.floods import Flood, spread
from everylastcity.kernel.hexes import Grid, Tile

_BITS = attrgetter("_bits")


def _row_start(grid: Grid, row: int) -> int:
    return row * (grid.width + 2) - (row >> 1)


@lru_cache(maxsize=16)
def _bit_of(grid: Grid) -> Callable[[Tile], int]:
    """What gives each hex's bit on a small map."""
    rows, columns = range(grid.height), range(grid.width)
    return [1 << _row_start(grid, row) + column for row in rows for column in columns].__getitem__


@lru_cache(maxsize=256)
def _full_rows(grid: Grid, rows: int) -> int:
    return _from_rows(grid, ["1" * grid.width] * rows)


def _from_rows(grid: Grid, rows: Iterable[str]) -> int:
    digits = "".join(row + ("0" if index & 1 else "00") for index, row in enumerate(rows))
    return int(digits[::-1] or "0", 2)


class TileSet:
    """An immutable set of hexes on one grid. It iterates in tile order."""

    __slots__ = ("_bits", "_top", "grid")

    def __init__(self, grid: Grid, top: int = 0, bits: int = 0) -> None:
        """The empty set. `top` (an even row) and `bits` are for this module's own use."""
        self.grid = grid
        self._top = top
        self._bits = bits

    @staticmethod
    def of(grid: Grid, tiles: Iterable[Tile]) -> TileSet:
        """The set of `tiles`."""
        if grid.small:
            return TileSet(grid, 0, reduce(or_, map(_bit_of(grid), tiles), 0))
        listed = list(tiles)
        if not listed:
            return TileSet(grid)
        width = grid.width
        if len(listed) == 1:
            row, column = divmod(listed[0], width)
            return TileSet(grid, row & ~1, 1 << column + (row & 1) * (width + 2))
        top = min(listed) // width & ~1
        first = top * width
        packed = bytearray(_row_start(grid, max(listed) // width - top + 1) // 8 + 1)
        for tile in listed:
            row = (tile - first) // width
            position = tile - first + 2 * row - (row >> 1)
            packed[position >> 3] |= 1 << (position & 7)
        return TileSet(grid, top, int.from_bytes(packed, "little"))

    @staticmethod
    def everything(grid: Grid) -> TileSet:
        """The whole map."""
        return TileSet(grid, 0, _full_rows(grid, grid.height))

    @staticmethod
    def where(grid: Grid, layer: bytes | bytearray, values: Iterable[int]) -> TileSet:
        """The hexes whose byte in `layer`, which has one for each tile, is among `values`."""
        table = bytearray(b"0" * 256)
        for value in values:
            table[value] = ord("1")
        digits = layer.translate(table).decode("ascii")
        rows = (digits[start : start + grid.width] for start in range(0, grid.size, grid.width))
        return TileSet(grid, 0, _from_rows(grid, rows))

    @staticmethod
    def union(grid: Grid, sets: Iterable[TileSet]) -> TileSet:
        """The hexes that are in any of `sets`."""
        if grid.small:
            return TileSet(grid, 0, reduce(or_, map(_BITS, sets), 0))
        windows: dict[int, int] = {}
        for each in sets:
            if each._bits:
                windows[each._top] = windows.get(each._top, 0) | each._bits
        first, period, whole = min(windows, default=0), 2 * grid.width + 3, 0
        for top, bits in windows.items():
            whole |= bits << (top - first >> 1) * period
        return TileSet(grid, first, whole)

    def _window(self, top: int) -> int:
        """The bits as a window that starts at row `top` holds them. Rows above it are dropped."""
        if top == self._top:
            return self._bits
        shift = (self._top - top >> 1) * (2 * self.grid.width + 3)
        return self._bits << shift if shift > 0 else self._bits >> -shift

    def _rows_around(self, margin: int) -> tuple[int, int]:
        """The first row and the height of a window with `margin` rows above and below."""
        if self.grid.small:
            return 0, self.grid.height
        top = max(0, self._top - margin) & ~1
        bottom = self._top + 2 * self._bits.bit_length() // (2 * self.grid.width + 3) + margin
        return top, min(self.grid.height, bottom + 1) - top

    def __or__(self, other: TileSet) -> TileSet:
        if self._top == other._top:
            return TileSet(self.grid, self._top, self._bits | other._bits)
        if not self._bits:
            return other
        if not other._bits:
            return self
        if self._top < other._top:
            return TileSet(self.grid, self._top, self._bits | other._window(self._top))
        return TileSet(self.grid, other._top, self._window(other._top) | other._bits)

    def __and__(self, other: TileSet) -> TileSet:
        if self._top == other._top:
            return TileSet(self.grid, self._top, self._bits & other._bits)
        if self._top < other._top:
            return TileSet(self.grid, other._top, self._window(other._top) & other._bits)
        return TileSet(self.grid, self._top, self._bits & other._window(self._top))

    def __sub__(self, other: TileSet) -> TileSet:
        shared = self._bits & (other._bits if self._top == other._top else other._window(self._top))
        return TileSet(self.grid, self._top, self._bits ^ shared)

    def __le__(self, other: TileSet) -> bool:
        return self._bits & other._window(self._top) == self._bits

    def __bool__(self) -> bool:
        return self._bits != 0

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __contains__(self, tile: Tile) -> bool:
        offset = tile - self._top * self.grid.width
        row = offset // self.grid.width
        return row >= 0 and self._bits >> (offset + 2 * row - (row >> 1)) & 1 == 1

    def __iter__(self) -> Iterator[Tile]:
        if not self._bits:
            return
        digits = bin(self._bits)[:1:-1]
        period = 2 * self.grid.width + 3
        first = self._top * self.grid.width
        position = digits.find("1")
        while position >= 0:
            row = 2 * position // period
            yield first + position - 2 * row + (row >> 1)
            position = digits.find("1", position + 1)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, TileSet):
            return NotImplemented
        top = min(self._top, other._top)
        return self._window(top) == other._window(top)

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"TileSet({list(self)})"

    def grown(self, steps: int = 1) -> TileSet:
        """This set with every hex within `steps` of it."""
        top, rows = self._rows_around(steps)
        board = _full_rows(self.grid, rows)
        bits = self._window(top)
        for _ in range(steps):
            bits = spread(bits, self.grid.width + 2) & board
        return TileSet(self.grid, top, bits)

    def connected(self, within: TileSet) -> TileSet:
        """Everything that can be walked to from this set without leaving `within`."""
        allowed = within._bits
        bits = self._window(within._top) & allowed
        while (wider := spread(bits, self.grid.width + 2) & allowed) != bits:
            bits = wider
        return TileSet(self.grid, within._top, bits)

    def flood(
        self,
        tolls: Sequence[tuple[int, TileSet]],
        limit: int,
        *,
        crossings: Sequence[TileSet] = (),
        crossing_toll: int = 0,
        until: TileSet | None = None,
        starts: Mapping[int, TileSet] | None = None,
    ) -> Rings:
        """The hexes that cost exactly 0, 1, 2... to reach from this set, up to `limit`.

        `tolls` pairs each positive cost of entry with its hexes; a hex in none is impassable.
        `crossings[d]` holds the hexes that cost `crossing_toll` more to leave in direction `d`.
        The flood stops early at the first ring that touches `until`. `starts` divides this set
        by the cost at which each part sets out, which is otherwise 0.
        """
        top, rows = self._rows_around(limit)
        board = _full_rows(self.grid, rows)
        entries = [(toll, bits) for toll, tiles in tolls if (bits := tiles._window(top) & board)]
        entries.sort(key=itemgetter(0))
        banks = [tiles._window(top) & board for tiles in crossings]
        flood = Flood(self.grid.width + 2, entries, banks, crossing_toll)
        sources = {cost: part._window(top) for cost, part in (starts or {0: self}).items()}
        flood.run(sources, limit, until._window(top) if until else 0)
        return Rings(self.grid, top, flood)


class Rings(Sequence[TileSet]):
    """The hexes that a flood reached at each cost."""

    def __init__(self, grid: Grid, top: int, flood: Flood) -> None:
        self._grid = grid
        self._top = top
        self._flood = flood

    def __len__(self) -> int:
        return len(self._flood.rings)

    def __getitem__(self, cost: int) -> TileSet:  # type: ignore[override]
        return TileSet(self._grid, self._top, self._flood.rings[cost])

    def covered(self) -> TileSet:
        """The hexes of all the rings."""
        return TileSet(self._grid, self._top, reduce(or_, self._flood.rings, 0))

    def costs_of(self, tiles: TileSet) -> dict[Tile, int]:
        """The cost of each of some hexes that the flood reached."""
        costs: dict[Tile, int] = {}
        wanted = tiles._window(self._top)
        for cost, ring in enumerate(self._flood.rings):
            if found := ring & wanted:
                costs.update(dict.fromkeys(TileSet(self._grid, self._top, found), cost))
                if not (wanted := wanted ^ found):
                    break
        return costs

    def way(self, start: Tile, end: Tile) -> tuple[Tile, ...]:
        """The hexes to enter from the flood's one `start` to an `end` in its last ring.

        Of equal steps, the one nearest the straight line is taken.
        """
        width = self._grid.width
        first, period = self._top * width, 2 * width + 3
        (q0, row0), (q1, row1) = self._grid.axial(start), self._grid.axial(end)

        def tile_at(position: int) -> Tile:
            row = 2 * position // period
            return first + position - 2 * row + (row >> 1)

        def off_line(position: int) -> int:
            q, row = self._grid.axial(tile_at(position))
            return abs((q - q0) * (row1 - row0) - (row - row0) * (q1 - q0))

        row = (end - first) // width
        last = end - first + 2 * row - (row >> 1)
        return tuple(map(tile_at, reversed(self._flood.way_back(last, off_line))))
