"""What can be seen from a hex."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.terrain_bits import WATCHTOWER, Ground, terrain_of
from everylastcity.content.unit_schema import UnitType
from everylastcity.kernel.hex_grid import Grid, Tile, line_offsets

#: How closely a hex is watched. On open ground, the first three equal the fidelity at which a unit
#: there is seen. The ground itself is seen from `IN_SIGHT`. Only `ADJACENT` sees into cover.
BEYOND_SIGHT, IN_SIGHT, IN_DETAIL, ADJACENT = range(1, 5)


class FieldOfView:
    """The hexes that are watched from one hex, in tile order.

    Each of `cells` is a hex's number minus the watcher's, and how closely it is watched. So one
    field serves every hex that has the same surroundings.
    """

    __slots__ = ("cells",)

    def __init__(self, cells: tuple[tuple[int, int], ...]) -> None:
        self.cells = cells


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
    for offset, _, on_left, on_right in shadows:
        if is_wall[eye + offset]:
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
    cells = enumerate(_pattern(*key).cells)
    return FieldOfView(tuple([cell for index, cell in cells if not hidden >> index & 1]))
