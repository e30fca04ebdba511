"""The schema of a hand-drawn map and its opening position."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from string import ascii_letters, digits
from typing import Annotated, TypeAlias

from everylastcity.content.map_generation_schema import MAX_SEATS, CityClass, LandmarkType
from everylastcity.content.ruleset_schema import FULL, Percent
from everylastcity.content.terrain_bits import (
    INSTALLATIONS,
    RIVER_SHIFT,
    TERRAIN_BITS,
    Ground,
    Installation,
    has_river,
)
from everylastcity.content.unit_schema import Amount, Name, Positive
from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError, field_types
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.hex_grid import (
    DIRECTIONS,
    EAST,
    SOUTH_EAST,
    SOUTH_WEST,
    Grid,
    Tile,
    grid_of,
)

#: The character that draws each terrain, in the order of `TERRAINS`.
MARKS = ":~.%+_^"
#: The character that draws each Region, in order, and the one for a hex that belongs to the nearest
#: Region.
REGION_MARKS, NEAREST = ascii_letters + digits, "."
#: The most hexes across or down.
MAX_MAP_SIDE = 200
MAX_NAMED_PLACES = 60

SeatNumber: TypeAlias = Annotated[int, Bounds(0, MAX_SEATS - 1)]
_Count: TypeAlias = Annotated[int, Bounds(0, MAX_MAP_SIDE)]
#: A column and a row, from 0.
HexPosition: TypeAlias = Annotated[tuple[_Count, ...], Bounds(2, 2)]
#: A column, a row and a side of that hex. Side 0 is east, and sides are counted clockwise.
HexEdge: TypeAlias = Annotated[tuple[_Count, ...], Bounds(3, 3)]
_Rows: TypeAlias = tuple[Annotated[str, Bounds(1, 3 * MAX_MAP_SIDE)], ...]
_Many = Bounds(0, 3 * MAX_MAP_SIDE * MAX_MAP_SIDE)


@dataclass(frozen=True, slots=True)
class DrawnCity:
    """A city on a drawn map.

    It may lie in a seat's `homeland`, and be that seat's `capital`. It `builds` one unit type again
    and again. With no `seat`, a capital belongs to its Homeland's seat and any other city is
    neutral.
    """

    at: HexPosition
    name: Wording[Name]
    size: CityClass = "town"
    traits: Annotated[tuple[Name, ...], Bounds(0, 3)] = ()
    homeland: SeatNumber | None = None
    capital: bool = False
    seat: SeatNumber | None = None
    integration: Percent = FULL
    unrest: Percent = 0
    builds: Name | None = None
    industry: Positive = 1

    @property
    def holder(self) -> int | None:
        """The seat that owns the city at the start, or None if it is neutral."""
        return self.homeland if self.seat is None and self.capital else self.seat


@dataclass(frozen=True, slots=True)
class DrawnUnit:
    """Some units of one type on a drawn map. With no `seat` they are neutral.

    Each has the experience of some `clashes`, and may be in one of the scenario's groups.
    """

    at: HexPosition
    type: Name
    seat: SeatNumber | None = None
    count: Annotated[int, Bounds(1, 8)] = 1
    dug_in: bool = False
    strength: Annotated[int, Bounds(1, FULL)] = FULL
    clashes: Amount = 0
    group: Name | None = None


@dataclass(frozen=True, slots=True)
class DrawnRegion:
    """A Region on a drawn map. Its capital is the city on the hex `at`."""

    at: HexPosition
    name: Wording[Name]


@dataclass(frozen=True, slots=True)
class DrawnLandmark:
    """A Landmark on a drawn map."""

    at: HexPosition
    name: Wording[Name]
    type: LandmarkType


@dataclass(frozen=True, slots=True)
class MapFeatures:
    """Everything in a Drawing except its terrain, rivers, borders and Installations.

    If the map is `charted`, every seat knows all its terrain from the start.
    """

    last_turn: Annotated[int, Bounds(1, 10_000)] = 120
    charted: bool = False
    cities: Annotated[tuple[DrawnCity, ...], Bounds(0, 400)] = ()
    units: Annotated[tuple[DrawnUnit, ...], Bounds(0, 2000)] = ()
    landmarks: Annotated[tuple[DrawnLandmark, ...], Bounds(0, MAX_NAMED_PLACES)] = ()
    regions: Annotated[tuple[DrawnRegion, ...], Bounds(0, MAX_NAMED_PLACES)] = ()

    def drawn_on(
        self, grid: Grid, ground: Sequence[Ground], region_numbers: Sequence[int]
    ) -> "Drawing":
        """Return a Drawing with these features on `ground`. Raises `SchemaError`."""
        built = {
            what: tuple(grid.column_row(tile) for tile, bits in enumerate(ground) if bits & bit)
            for what, bit in INSTALLATIONS.items()
        }
        return Drawing(
            **{name: getattr(self, name) for name in field_types(MapFeatures)},
            terrain=_rows(grid, [MARKS[bits & TERRAIN_BITS] for bits in ground]),
            borders=_rows(grid, [REGION_MARKS[zone] for zone in region_numbers])
            if self.regions[1:]
            else (),
            rivers=tuple(
                (*grid.column_row(tile), side)
                for tile, bits in enumerate(ground)
                for side in (EAST, SOUTH_EAST, SOUTH_WEST)
                if has_river(bits, side)
            ),
            installations={what: places for what, places in built.items() if places},
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Drawing(MapFeatures):
    """A drawn map: rows of characters, and what stands on them.

    `terrain` and `borders` have one character for each hex, and may contain spaces. Odd rows lie
    half a hex further east. With no `borders`, each hex is in the Region whose capital is nearest.
    """

    terrain: Annotated[_Rows, Bounds(2, MAX_MAP_SIDE)]
    borders: Annotated[_Rows, Bounds(0, MAX_MAP_SIDE)] = ()
    rivers: Annotated[tuple[HexEdge, ...], _Many] = ()
    installations: dict[Installation, Annotated[tuple[HexPosition, ...], _Many]] = field(
        default_factory=dict
    )

    def __post_init__(self) -> None:
        """Raise `SchemaError` for an unknown character, or for anything that is off the map."""
        for place, cause in self._errors():
            raise SchemaError(cause, tuple(map(str, place)))

    @property
    def grid(self) -> Grid:
        """The hex grid of the map's size."""
        return grid_of(len(_marks(self.terrain[0])), len(self.terrain))

    def tile(self, at: HexPosition) -> Tile:
        """Return the hex at a column and row."""
        return at[1] * self.grid.width + at[0]

    def ground(self) -> list[Ground]:
        """Return the packed terrain, rivers and Installations of each hex."""
        grid, ground = self.grid, [MARKS.index(mark) for mark in _marks("".join(self.terrain))]
        for what, places in self.installations.items():
            for column, row in places:
                ground[row * grid.width + column] |= INSTALLATIONS[what]
        for column, row, side in self.rivers:
            tile = row * grid.width + column
            if (across := grid.step(tile, side)) is not None:
                ground[tile] |= 1 << RIVER_SHIFT + side
                ground[across] |= 1 << RIVER_SHIFT + (side + 3) % 6
        return ground

    def region_numbers(self) -> list[int]:
        """Return the Region number of each hex. A capital is always in its own Region."""
        grid, capitals = self.grid, [self.tile(region.at) for region in self.regions]
        marks = _marks("".join(self.borders)) or NEAREST * grid.size

        def nearest(tile: Tile) -> int:
            distances = [grid.distance(tile, capital) for capital in capitals] or [0]
            return distances.index(min(distances))

        zones = [nearest(t) if m == NEAREST else REGION_MARKS.index(m) for t, m in enumerate(marks)]
        for number, capital in enumerate(capitals):
            zones[capital] = number
        return zones

    def _errors(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        width, height = len(_marks(self.terrain[0])), len(self.terrain)
        if not 2 <= width <= MAX_MAP_SIDE:
            yield ("terrain", 0), f"expected 2 to {MAX_MAP_SIDE} hexes, found {width}"
        if len(self.borders) not in (0, height):
            yield ("borders",), f"it has {len(self.borders)} rows, and the terrain {height}"
        for part, rows, known in (
            ("terrain", self.terrain, MARKS),
            ("borders", self.borders, REGION_MARKS[: len(self.regions)] + NEAREST),
        ):
            for number, row in enumerate(map(_marks, rows)):
                if len(row) != width:
                    yield (part, number), f"it has {len(row)} hexes, and the first row {width}"
                for mark in (mark for mark in row if mark not in known):
                    yield (part, number), f"{mark!r} is not one of the marks {' '.join(known)}"
        placed: dict[tuple[str, ...], Sequence[HexPosition]] = {
            (part,): [each.at for each in getattr(self, part)]
            for part in ("cities", "units", "landmarks", "regions")
        }
        placed |= {("installations", what): at for what, at in self.installations.items()}
        for place, hexes in (*placed.items(), (("rivers",), self.rivers)):
            for number, (across, down, *side) in enumerate(hexes):
                if across >= width or down >= height:
                    yield (*place, number), f"{across}, {down} is off a map of {width} by {height}"
                if side and side[0] not in DIRECTIONS:
                    yield (*place, number), f"a hex has sides 0 to 5, and not {side[0]}"


def _marks(row: str) -> str:
    return "".join(row.split())


def _rows(grid: Grid, marks: Sequence[str]) -> tuple[str, ...]:
    starts = enumerate(range(0, grid.size, grid.width))
    return tuple(" " * (row % 2) + " ".join(marks[at : at + grid.width]) for row, at in starts)
