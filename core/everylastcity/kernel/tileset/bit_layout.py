"""How a map's hexes are stored as bits: the `Layout` interface, and the dense layout.

A hex is given by its row-major index.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, reduce
from itertools import compress, count
from operator import or_
from typing import Any, Protocol, TypeAlias

from everylastcity.kernel.tileset.flood_fill import with_neighbours

#: A set in a layout's own representation. It supports `|`, `&`, `^` and `bit_count` like an
#: integer, and the empty set is 0.
Bits: TypeAlias = Any

#: The most single-hex sets that are cached.
_MAX_CACHED_SINGLES = 8192
#: If at least one bit in this many is set, scanning every bit is faster than searching for each.
_DENSE = 12
_DIGIT_TO_BYTE = bytes.maketrans(b"01", b"\0\1")


class SingleHexCache(dict[int, Bits]):
    """Caches the set that contains only one hex. A hex off the map gives the empty set."""

    def __init__(self, size: int, make: Callable[[int], Bits]) -> None:
        super().__init__()
        self._size = size
        self._make = make

    def __missing__(self, tile: int) -> Bits:
        if len(self) >= _MAX_CACHED_SINGLES:
            self.clear()
        bits = self[tile] = self._make(tile) if 0 <= tile < self._size else 0
        return bits


class Window(Protocol):
    """Part of a map as one integer, in which each of a hex's six neighbours is a bit shift.

    A row is `stride` bits. A flood that reaches the `rim` needs a wider window.
    """

    stride: int
    rim: int

    def cut(self, bits: Bits) -> int:
        """Return the part of a set that is in the window, as one integer."""

    def paste(self, cut: int) -> Bits:
        """Return the set that an integer from `cut` stands for."""

    def position(self, tile: int) -> int:
        """Return the bit position of a hex in the window."""

    def tile(self, position: int) -> int:
        """Return the hex at a bit position in the window."""


class Layout(Protocol):
    """The operations of a tile set that depend on how hexes are stored as bits."""

    singles: SingleHexCache

    @property
    def everything(self) -> Bits:
        """The set of every hex on the map."""

    def of(self, tiles: Iterable[int]) -> Bits:
        """Return the set of some hexes."""

    def of_rows(self, rows: Iterable[str]) -> Bits:
        """Return the set of the hexes marked "1" in the map's rows of "0" and "1"."""

    def holds(self, bits: Bits, tile: int) -> bool:
        """Return whether a set has a hex. No set has a hex that is off the map."""

    def tiles(self, bits: Bits) -> Iterator[int]:
        """Yield a set's hexes in tile order."""

    def grown(self, bits: Bits, steps: int) -> Bits:
        """Return a set together with every hex within `steps` of it."""

    def connected(self, bits: Bits, within: Bits) -> Bits:
        """Return the hexes that are connected to a set without leaving `within`."""

    def window(self, bits: Bits, margin: int) -> Window:
        """Return a window that contains a set and at least `margin` hexes around it."""


def set_bit_positions(bits: int) -> Iterator[int]:
    """Yield the positions of the bits that are set in an integer, lowest first."""
    number = bits.bit_count()
    if number < 2:
        return iter((bits.bit_length() - 1,) if number else ())
    lowest = (bits ^ bits - 1).bit_length() - 1
    digits = bin(bits >> lowest)[:1:-1]
    if number * _DENSE >= len(digits):
        return compress(count(lowest), digits.encode().translate(_DIGIT_TO_BYTE))
    return _ones(digits, lowest)


def _ones(digits: str, lowest: int) -> Iterator[int]:
    index = 0
    while index >= 0:
        yield lowest + index
        index = digits.find("1", index + 1)


class DenseLayout:
    """The layout for a small map: a set is one integer, and the whole map is the only window.

    Rows are `width + 2` bits apart and every second row starts one bit early. That leaves guard
    bits between rows, and makes each neighbour a bit shift.
    """

    rim = 0

    def __init__(self, width: int, height: int) -> None:
        self.stride = width + 2
        self._width = width
        self._height = height
        self._tiles = [0] * (self.stride * height)
        for tile in range(width * height):
            self._tiles[self.position(tile)] = tile
        self.singles = SingleHexCache(width * height, lambda tile: 1 << self.position(tile))
        self._all_singles_fit = width * height <= _MAX_CACHED_SINGLES

    @cached_property
    def everything(self) -> int:
        """The set of every hex on the map."""
        return self.of_rows(["1" * self._width] * self._height)

    def of(self, tiles: Iterable[int]) -> int:
        """Return the set of some hexes."""
        if self._all_singles_fit:
            return reduce(or_, map(self.singles.__getitem__, tiles), 0)
        positions = list(map(self.position, tiles))
        if len(positions) < 2:
            return 1 << positions[0] if positions else 0
        packed = bytearray(max(positions) // 8 + 1)
        for position in positions:
            packed[position >> 3] |= 1 << (position & 7)
        return int.from_bytes(packed, "little")

    def of_rows(self, rows: Iterable[str]) -> int:
        """Return the set of the hexes marked "1" in the map's rows of "0" and "1"."""
        digits = "".join(row + ("0" if index & 1 else "00") for index, row in enumerate(rows))
        return int(digits[::-1], 2)

    def holds(self, bits: int, tile: int) -> bool:
        """Return whether a set has a hex."""
        return bool(bits & self.singles[tile])

    def tiles(self, bits: int) -> Iterator[int]:
        """Yield a set's hexes in tile order."""
        return map(self._tiles.__getitem__, set_bit_positions(bits))

    def grown(self, bits: int, steps: int) -> int:
        """Return a set together with every hex within `steps` of it."""
        stride, board = self.stride, self.everything
        for _ in range(steps):
            bits = with_neighbours(bits, stride) & board
        return bits

    def connected(self, bits: int, within: int) -> int:
        """Return the hexes that are connected to a set without leaving `within`."""
        bits &= within
        while (wider := with_neighbours(bits, self.stride) & within) != bits:
            bits = wider
        return bits

    def window(self, bits: int, margin: int) -> "DenseLayout":
        """Return the layout itself, because its only window is the whole map."""
        return self

    def cut(self, bits: int) -> int:
        """Return the set unchanged, because all of it is in the window."""
        return bits

    def paste(self, cut: int) -> int:
        """Return the integer unchanged, because it already is a set."""
        return cut

    def position(self, tile: int) -> int:
        """Return the bit position of a hex."""
        row = tile // self._width
        return tile + 2 * row - (row >> 1)

    def tile(self, position: int) -> int:
        """Return the hex at a bit position."""
        return self._tiles[position]
