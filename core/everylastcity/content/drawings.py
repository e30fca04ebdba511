"""A map and an opening position that are drawn as text, and not generated."""

from dataclasses import dataclass, field
from typing import Annotated

from everylastcity.content import ground
from everylastcity.content.maps import MOST_SEATS, CityClass
from everylastcity.content.ruleset import FULL, Percent
from everylastcity.content.units import Name
from everylastcity.kernel.schema import Bounds, SchemaError

#: What each mark of a drawing stands for. Any other is the key of a Post.
MARKS = {
    ":": ground.OCEAN,
    "~": ground.SHALLOWS,
    ".": ground.PLAINS,
    "%": ground.FOREST,
    "+": ground.HILLS,
    "_": ground.MARSH,
    "^": ground.MOUNTAINS,
    "=": ground.PLAINS | ground.ROAD,
}
#: Stands between two hexes of a row. A river runs from there to the one in the next row.
RIVER = "|"

SeatNumber = Annotated[int, Bounds(0, MOST_SEATS - 1)]


@dataclass(frozen=True, slots=True)
class Post:
    """What is on a hex: the `units` of a `seat`, or neutral ones, and a city if it is named.

    A city may lie in a seat's `homeland`, whose capital is the first such Post by key. It may head
    a `region`. It repeats what it `builds`.
    """

    seat: SeatNumber | None = None
    units: Annotated[dict[str, Annotated[int, Bounds(1, 8)]], Bounds(0, 8)] = field(
        default_factory=dict
    )
    terrain: ground.Terrain = "plains"
    dug_in: bool = False
    city: Name | None = None
    size: CityClass = "town"
    homeland: SeatNumber | None = None
    region: Name | None = None
    integration: Percent = FULL
    unrest: Percent = 0
    builds: Name | None = None


@dataclass(frozen=True, slots=True)
class Drawing:
    """Rows of marks with spaces between them. If it is `charted`, every seat knows all the ground.

    Odd rows lie half a hex further east.
    """

    rows: Annotated[tuple[Annotated[str, Bounds(1, 500)], ...], Bounds(2, 200)]
    posts: Annotated[dict[str, Post], Bounds(2, 400)]
    last_turn: Annotated[int, Bounds(1, 10_000)]
    charted: bool = False

    def __post_init__(self) -> None:
        """Raise `SchemaError` unless every hex is understood, and every Post has just one."""
        rows = self.marks()
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise SchemaError(f"row {number} has {len(row)} hexes, and row 1 {len(rows[0])}")
            if unknown := [mark for mark in row if mark not in MARKS and mark not in self.posts]:
                raise SchemaError(f"row {number} has {unknown[0]!r}, which is no terrain or Post")
        for key in self.posts:
            if (count := sum(row.count(key) for row in rows)) != 1:
                raise SchemaError(f"the Post {key!r} is drawn {count} times")

    def marks(self) -> list[list[str]]:
        """The mark of each hex, row by row."""
        return [row.replace(RIVER, " ").split() for row in self.rows]

    def west_banks(self) -> list[int | None]:
        """For each row, how many of its hexes lie west of the river, if that crosses it."""
        return [len(row.split(RIVER)[0].split()) if RIVER in row else None for row in self.rows]
