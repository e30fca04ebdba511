"""The layout for a large map, on which a set costs time only for the area that it touches.

The map is cut into square patches in axial coordinates: `x` across, and the row down. A patch is an
integer whose rows are machine words, so that a window can be assembled by memory copies in C.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal

from everylastcity.kernel.tileset.bit_layout import Bits, set_bit_positions
from everylastcity.kernel.tileset.flood_fill import with_neighbours
from everylastcity.kernel.tileset.sparse_bits import SparseBits

_WORDS: dict[int, Literal["B", "Q"]] = {8: "B", 64: "Q"}
#: Windows begin and end on multiples of this many rows, so that cached cuts are reused.
_ROW_STEP = 8


@lru_cache(maxsize=64)
def _rim(stride: int, rows: int) -> int:
    """Return the outermost bits of a rectangle."""
    full, ends = (1 << stride) - 1, 1 | 1 << stride - 1
    first, middle = (row.to_bytes(stride // 8, "little") for row in (full, ends))
    return int.from_bytes(first + middle * (rows - 2) + first, "little")


def _sparse_or_zero(patches: dict[int, int]) -> Bits:
    return SparseBits(patches) if patches else 0


class SparseLayout:
    """Stores each set as `SparseBits`.

    A patch's number is `columns` times its band of rows, plus its column. The first and last
    columns are off the map, so that every patch has neighbours.
    """

    def __init__(self, width: int, height: int, side: Literal[8, 64] = 64) -> None:
        self.width = width
        self.height = height
        self.side = side
        #: Added to an axial `q` coordinate to give `x`.
        self.indent = side + height // 2
        self.columns = (self.indent + width) // side + 2
        self._full = (1 << side * side) - 1
        self._rim = _rim(side, side)
        self._first_row = (1 << side) - 1
        self._first_column = self._full // self._first_row
        self._last_column = self._first_column << side - 1

    @cached_property
    def everything(self) -> Bits:
        """The set of every hex on the map. Its full patches share one integer object."""
        patches = self.of_rows(["1" * self.width] * self.height).patches
        return SparseBits({key: self._full if b == self._full else b for key, b in patches.items()})

    def of(self, tiles: Iterable[int]) -> Bits:
        """Return the set of some hexes."""
        patches: dict[int, int] = {}
        side, width, indent, columns = self.side, self.width, self.indent, self.columns
        for tile in tiles:
            row = tile // width
            x = tile - row * width - (row >> 1) + indent
            key, bit = row // side * columns + x // side, 1 << row % side * side + x % side
            patches[key] = patches[key] | bit if key in patches else bit
        return SparseBits(patches) if patches else 0

    def of_rows(self, rows: Iterable[str]) -> Bits:
        """Return the set of the hexes marked "1" in the map's rows of "0" and "1"."""
        whole = SparseWindow(self, range(self.height), range(self.columns))
        lines = (
            (int(digits[::-1], 2) << self.indent - (row >> 1)).to_bytes(whole.stride // 8, "little")
            for row, digits in enumerate(rows)
        )
        return whole.paste(int.from_bytes(b"".join(lines), "little"))

    def holds(self, bits: Bits, tile: int) -> bool:
        """Return whether a set has a hex."""
        side, row = self.side, tile // self.width
        x = tile - row * self.width - (row >> 1) + self.indent
        patch = bits and bits.patches.get(row // side * self.columns + x // side, 0)
        return bool(patch >> row % side * side + x % side & 1)

    def tiles(self, bits: Bits) -> Iterator[int]:
        """Yield a set's hexes in tile order."""
        side, width, columns = self.side, self.width, self.columns
        for band, keys in groupby(sorted(bits.patches if bits else ()), lambda key: key // columns):
            found = []
            for key in keys:
                top, left = band * side, key % columns * side - self.indent
                for position in set_bit_positions(bits.patches[key]):
                    row = top + position // side
                    found.append(row * width + (row >> 1) + left + position % side)
            yield from sorted(found)

    def grown(self, bits: Bits, steps: int) -> Bits:
        """Return a set together with every hex within `steps` of it."""
        for _ in range(steps if bits else 0):
            wider: dict[int, int] = {}
            for key, patch in bits.patches.items():
                for near, more in self._grown_pieces(key, patch):
                    wider[near] = wider[near] | more if near in wider else more
            bits = SparseBits(wider) & self.everything
        return bits

    def connected(self, bits: Bits, within: Bits) -> Bits:
        """Return the hexes that are connected to a set without leaving `within`."""
        if not (seeds := bits & within):
            return 0
        allowed, waiting = within.patches, dict(seeds.patches)
        found: dict[int, int] = {}
        while waiting:
            key, seed = waiting.popitem()
            found[key] = self._fill(seed | found.get(key, 0), allowed[key])
            for near, more in self._grown_pieces(key, found[key]):
                if near in allowed and (had := found.get(near, 0)) != allowed[near]:
                    more &= allowed[near]  # noqa: PLW2901 - it is narrowed, not replaced
                    if more & had != more:
                        waiting[near] = waiting.get(near, 0) | more
        return SparseBits(found)

    def window(self, bits: Bits, margin: int) -> "SparseWindow":
        """Return a window that contains a set and at least `margin` hexes around it."""
        side, rows, across = self.side, [], []
        for key, patch in bits.patches.items() if bits else ((1, 1),):
            band, column = divmod(key, self.columns)
            ends = (patch ^ patch - 1).bit_length() - 1, patch.bit_length() - 1
            rows += [band * side + end // side for end in ends]
            sides = (ends[0] % side,) if ends[0] == ends[1] else self._first_and_last_column(patch)
            across += [column * side + x for x in sides]
        top = max(-1, min(rows) - margin) // _ROW_STEP * _ROW_STEP
        bottom = (min(self.height, max(rows) + margin) // _ROW_STEP + 1) * _ROW_STEP
        left = max(0, (min(across) - margin) // side)
        right = min(self.columns, (max(across) + margin) // side + 1)
        return SparseWindow(self, range(top, bottom), range(left, right))

    def _first_and_last_column(self, patch: int) -> tuple[int, int]:
        size = self.side * self.side
        while (size := size // 2) >= self.side:
            patch = patch >> size | patch & (1 << size) - 1
        return (patch ^ patch - 1).bit_length() - 1, patch.bit_length() - 1

    def _fill(self, seed: int, allowed: int) -> int:
        """Return the hexes of `allowed` that are connected to `seed` inside one patch."""
        if allowed == self._full:
            return allowed
        side, not_first = self.side, self._full ^ self._first_column
        while True:
            east, west = seed | seed << 1 & not_first, seed | (seed & not_first) >> 1
            wider = (east | west | west << side | east >> side) & allowed
            if wider == seed:
                return seed
            seed = wider

    def _grown_pieces(self, key: int, patch: int) -> list[tuple[int, int]]:
        """Return a patch's hexes and their neighbours, as pairs of a patch number and its bits."""
        if not patch & self._rim:
            return [(key, with_neighbours(patch, self.side))]
        pieces = self._full_patch_pieces if patch == self._full else self._pieces_across_rim(patch)
        return [(key + offset, piece) for offset, piece in pieces]

    @cached_property
    def _full_patch_pieces(self) -> list[tuple[int, int]]:
        return self._pieces_across_rim(self._full)

    def _pieces_across_rim(self, patch: int) -> list[tuple[int, int]]:
        # In axial coordinates a step south goes straight or one to the west, and a step north goes
        # straight or one to the east.
        side, depth = self.side, self.side * (self.side - 1)
        first, last = patch & self._first_column, patch & self._last_column
        columns = (
            (0, patch | (patch ^ last) << 1, patch | (patch ^ first) >> 1),
            (1, last >> side - 1, 0),
            (-1, 0, first << side - 1),
        )
        pieces = []
        for offset, east, west in columns:
            if east or west:
                pieces.append((offset, (east | west | west << side | east >> side) & self._full))
                if below := west >> depth:
                    pieces.append((offset + self.columns, below))
                if above := east & self._first_row:
                    pieces.append((offset - self.columns, above << depth))
        return pieces


class SparseWindow:
    """A window on a `SparseLayout`: some `rows` of some whole `columns` of patches."""

    def __init__(self, layout: SparseLayout, rows: range, columns: range) -> None:
        side, across = layout.side, len(columns)
        self.stride = side * across
        self.rim = _rim(self.stride, len(rows))
        self._layout = layout
        self._place = rows.start, rows.stop, columns.start, columns.stop
        self._top, self._left = rows.start, columns.start * side - layout.indent
        bands = range(rows.start // side, (rows.stop - 1) // side + 1)
        # The buffer holds whole bands of patches, as machine words. Each patch is a slice of it,
        # and so are the window's rows.
        self._words = len(bands) * self.stride
        skipped = rows.start % side * across
        self._rows = slice(skipped, skipped + len(rows) * across)
        self._slices = [
            (band * layout.columns + column, slice(start + n, start + self.stride, across))
            for band, start in zip(bands, range(0, self._words, self.stride), strict=True)
            for n, column in enumerate(columns)
        ]

    def cut(self, bits: Bits) -> int:
        """Return the part of a set that is in the window, as one integer."""
        if not bits:
            return 0
        if bits.cuts is None:
            bits.cuts = {}
        if self._place not in bits.cuts:
            side, buffer = self._layout.side, self._new_buffer()
            for key, words in self._slices:
                if patch := bits.patches.get(key):
                    raw = patch.to_bytes(side * side // 8, "little")
                    buffer[words] = memoryview(raw).cast(_WORDS[side])
            bits.cuts[self._place] = int.from_bytes(buffer[self._rows], "little")
        cut: int = bits.cuts[self._place]
        return cut

    def paste(self, cut: int) -> Bits:
        """Return the set that an integer from `cut` stands for."""
        buffer = self._new_buffer()
        raw = cut.to_bytes(buffer[self._rows].nbytes, "little")
        buffer[self._rows] = memoryview(raw).cast(_WORDS[self._layout.side])
        # The slices have a step, and since Python 3.15 `from_bytes` needs contiguous bytes.
        patches = (
            (key, int.from_bytes(buffer[words].tobytes(), "little")) for key, words in self._slices
        )
        return _sparse_or_zero({key: patch for key, patch in patches if patch})

    def position(self, tile: int) -> int:
        """Return the bit position of a hex in the window."""
        row, column = divmod(tile, self._layout.width)
        return (row - self._top) * self.stride + column - (row >> 1) - self._left

    def tile(self, position: int) -> int:
        """Return the hex at a bit position in the window."""
        row = self._top + position // self.stride
        return row * self._layout.width + (row >> 1) + self._left + position % self.stride

    def _new_buffer(self) -> memoryview:
        side = self._layout.side
        return memoryview(bytearray(self._words * side // 8)).cast(_WORDS[side])
