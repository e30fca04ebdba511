"""How a map's hexes are stored as bits: the `Layout` interface, and the dense layout.

A hex is given by its row-major index.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import compress, count
from operator import or_
from typing import Any, Protocol, TypeAlias

from everylastcity.kernel.tileset.flood_fill import with_neighbours

#: A set in a layout's own representation. It supports `|`, `&`, `^` and `bit_count` like an
#: integer, and the empty set is 0.
Bits: TypeAlias = Any

#: For fewer hexes than this, joining their single bits is quicker than packing bytes.
_FEW = 5
#: If at least one bit in this many is set, scanning every bit is faster than searching for each.
_DENSE = 12
_DIGIT_TO_BYTE = bytes.maketrans(b"01", b"\0\1")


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
    """The layout for a small map: a set is one integer, and a window is some whole rows.

    Rows are `width + 2` bits apart and every second row starts one bit early. That leaves guard
    bits between rows, and makes each neighbour a bit shift.
    """

    def __init__(self, width: int, height: int) -> None:
        self.stride = width + 2
        self._width = width
        self._height = height
        #: The bit position of each hex, and the hex at each bit position.
        self.positions = [t + 2 * (t // width) - (t // width >> 1) for t in range(width * height)]
        self.hexes = [0] * (self.stride * height)
        for tile, position in enumerate(self.positions):
            self.hexes[position] = tile

    @cached_property
    def everything(self) -> int:
        """The set of every hex on the map."""
        return self.of_rows(["1" * self._width] * self._height)

    def of(self, tiles: Iterable[int]) -> int:
        """Return the set of some hexes."""
        positions = list(map(self.positions.__getitem__, tiles))
        if len(positions) < _FEW:
            return reduce(or_, map((1).__lshift__, positions), 0)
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
        return 0 <= tile < len(self.positions) and bits >> self.positions[tile] & 1 == 1

    def tiles(self, bits: int) -> Iterator[int]:
        """Yield a set's hexes in tile order."""
        return map(self.hexes.__getitem__, set_bit_positions(bits))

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

    def window(self, bits: int, margin: int) -> "RowsWindow":
        """Return a window of the rows that contain a set, and `margin` more on each side."""
        lowest, highest = (bits ^ bits - 1).bit_length() - 1, bits.bit_length() - 1
        top, bottom = (self.hexes[each] // self._width for each in (lowest, highest))
        return self._rows(max(0, top - margin - 1), min(self._height - 1, bottom + margin + 1))

    def _rows(self, top: int, bottom: int) -> "RowsWindow":
        width, positions, row = self._width, self.positions, (1 << self._width) - 1
        first, last = positions[top * width], positions[bottom * width]
        rim = (row if top else 0) | (row << last - first if bottom < self._height - 1 else 0)
        return RowsWindow(self, first, last + width - first, rim)


class RowsWindow:
    """A window on a `DenseLayout`: `length` bits from the position `first`."""

    def __init__(self, layout: DenseLayout, first: int, length: int, rim: int) -> None:
        self.stride = layout.stride
        self.rim = rim
        self._layout = layout
        self._first = first
        self._mask = (1 << length) - 1

    def cut(self, bits: int) -> int:
        """Return the part of a set that is in the window."""
        return bits >> self._first & self._mask

    def paste(self, cut: int) -> int:
        """Return the set that an integer from `cut` stands for."""
        return cut << self._first

    def position(self, tile: int) -> int:
        """Return the bit position of a hex in the window."""
        return self._layout.positions[tile] - self._first

    def tile(self, position: int) -> int:
        """Return the hex at a bit position in the window."""
        return self._layout.hexes[position + self._first]
