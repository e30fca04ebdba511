"""What can be seen from a hex."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from typing import NamedTuple, TypeAlias

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.terrain_bits import WATCHTOWER, Ground, terrain_of
from everylastcity.content.unit_schema import UnitType
from everylastcity.kernel.hex_grid import Grid, Tile, line_offsets

#: How closely a hex is watched. On open ground, the first three equal the fidelity at which a unit
#: there is seen. The ground itself is seen from `IN_SIGHT`. Only `ADJACENT` sees into cover.
BEYOND_SIGHT, IN_SIGHT, IN_DETAIL, ADJACENT = range(1, 5)

_ZERO_IS_TRUE = bytes.maketrans(b"01", b"\1\0")
_Cells: TypeAlias = tuple[tuple[int, int], ...]


class FieldOfView:
    """The hexes that are watched from one hex, in tile order.

    Each of `cells` is a hex's number minus the watcher's, and how closely it is watched. So one
    field serves every hex that has the same surroundings. `is_open` means that nothing is hidden.
    """

    __slots__ = ("_gains", "cells", "is_open")

    def __init__(self, cells: _Cells, *, is_open: bool) -> None:
        self.cells = cells
        self.is_open = is_open
        self._gains: dict[tuple[FieldOfView, int], _Cells] = {}

    def gain_over(self, other: "FieldOfView", shift: int) -> _Cells:
        """Return cells that include all that this watches more closely than `other` does.

        `shift` is this watcher's hex minus the other's, which should be near.
        """
        if not (self.is_open and other.is_open):
            return self.cells
        if (other, shift) not in self._gains:
            had = {offset - shift: level for offset, level in other.cells}
            gains = (cell for cell in self.cells if had.get(cell[0], 0) < cell[1])
            self._gains[other, shift] = tuple(gains)
        return self._gains[other, shift]


def sight_range(rules: Ruleset, kind: UnitType, ground: Ground) -> int:
    """Return how far a unit sees from a hex."""
    reach = kind.sight + rules.land.terrain[terrain_of(ground)].sight
    return max(reach, rules.land.watchtower_sight) if ground & WATCHTOWER else reach


def detail_range(rules: Ruleset, kind: UnitType) -> int:
    """Return how far a unit sees at fidelity 3."""
    return rules.sight.recon_detail if "recon" in kind.abilities else 1


def can_hide(rules: Ruleset, kind: UnitType, ground: Ground) -> bool:
    """Return whether a type of unit can submerge on a hex."""
    return "submerge" in kind.abilities and rules.land.terrain[terrain_of(ground)].deep


def field_of_view(
    grid: Grid, eye: Tile, reach: int, detail: int, is_wall: Sequence[int]
) -> FieldOfView:
    """Return what is watched from `eye`. A hex is hidden if walls cut both lines to it.

    `is_wall` has an entry for each hex of the map.
    """
    row, column = divmod(eye, grid.width)
    key = grid.width, row & 1, reach, detail
    pattern, hidden = _pattern(*key), 0
    shadows = pattern.shadows
    if not (reach < column < grid.width - reach - 1 and reach < row < grid.height - reach - 1):
        for index, (across, down) in enumerate(pattern.places):
            if not (0 <= column + across < grid.width and 0 <= row + down < grid.height):
                hidden |= 1 << index
        shadows = [each for each in shadows if not hidden >> each[1] & 1]
    left = right = 0
    for _, _, on_left, on_right in [each for each in shadows if is_wall[eye + each[0]]]:
        left, right = left | on_left, right | on_right
    return _without(key, hidden | left & right)


class _Pattern(NamedTuple):
    """Every hex that could be watched from one hex, as `cells` and as changes of column and row.

    Each of `shadows` is a cell's offset and index, and two masks of the cells behind it: one for
    lines nudged to each side.
    """

    cells: list[tuple[int, int]]
    places: list[tuple[int, int]]
    shadows: list[tuple[int, int, int, int]]


@lru_cache(maxsize=256)
def _pattern(width: int, parity: int, reach: int, detail: int) -> _Pattern:
    span = range(-reach - 1, reach + 2)
    hexes = [(dq, down) for down in span for dq in span if abs(dq + down) <= reach + 1]
    places = [(dq + (parity + down >> 1), down) for dq, down in hexes]
    cells, behind = [], {each: [0, 0] for each in hexes}
    for index, ((dq, down), (across, _)) in enumerate(zip(hexes, places, strict=True)):
        away = max(abs(dq), abs(down), abs(dq + down))
        near = ADJACENT if away <= 1 else IN_DETAIL if away <= detail else IN_SIGHT
        cells.append((down * width + across, near if away <= reach else BEYOND_SIGHT))
        for mask, side in enumerate((1, -1)):
            for between in line_offsets(dq, down, side):
                behind[between][mask] |= 1 << index
    shadows = [
        (cells[index][0], index, left, right)
        for index, (left, right) in enumerate(behind.values())
        if left or right
    ]
    return _Pattern(cells, places, shadows)


@lru_cache(maxsize=4096)
def _without(key: tuple[int, int, int, int], hidden: int) -> FieldOfView:
    cells = _pattern(*key).cells
    shown = f"{hidden:0{len(cells)}b}"[::-1].encode().translate(_ZERO_IS_TRUE)
    return FieldOfView(tuple(compress(cells, shown)), is_open=not hidden)
