"""The schema of a pack's `maps.toml`: the tiers, and the numbers that shape generated maps."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError, field_types
from everylastcity.kernel.hash_masks import Wording

Generator: TypeAlias = Literal["continents", "pangaea", "archipelago", "highlands"]
#: The generators that put sea between the seats.
SEAFARING: tuple[Generator, ...] = ("continents", "archipelago")
CityClass: TypeAlias = Literal["town", "city", "metropolis"]
LandmarkType: TypeAlias = Literal["peak", "pass", "ford", "cape", "wood", "fen", "fort", "tower"]

MAX_SEATS = 12
SideLength: TypeAlias = Annotated[int, Bounds(1, 2000)]
CoverPercent: TypeAlias = Annotated[int, Bounds(0, 40)]
PositivePercent: TypeAlias = Annotated[int, Bounds(1, 100)]
CityDistance: TypeAlias = Annotated[int, Bounds(3, 30)]
Syllables: TypeAlias = Annotated[str, Bounds(1, 600)]


@dataclass(frozen=True, slots=True)
class Tier:
    """A size of game: its map, and how many seats, cities and turns it has."""

    width: SideLength
    height: SideLength
    most_seats: Annotated[int, Bounds(2, MAX_SEATS)]
    cities: Annotated[int, Bounds(10, 400)]
    last_turn: Annotated[int, Bounds(1, 10_000)]
    regions: Annotated[int, Bounds(2, 60)]
    landmarks: Annotated[int, Bounds(0, 60)]
    #: It replaces the settlement's least distance between two capitals.
    nearest_rival: CityDistance | None = None
    #: Every Vigil, exile, and the time between steps of the Ebb are this share of the usual.
    countdowns: PositivePercent = 100
    #: Each seat also starts with these, round its capital. A type is left out unless the ruleset
    #: has it as a land unit, so that a pack can remove any type.
    army: Annotated[tuple[Annotated[str, Bounds(1, 40)], ...], Bounds(0, 12)] = ()


@dataclass(frozen=True, slots=True)
class Landscape:
    """The terrain that one map generator makes. Every number is a percentage."""

    #: The share of the map that is land.
    land: Annotated[int, Bounds(20, 90)]
    #: How far from the map's edge the land starts to give way to sea, as a share of the shorter
    #: side.
    shelf: PositivePercent
    #: The size of the largest bays and headlands, as a share of the shorter side.
    grain: PositivePercent
    #: The share of the land that has each terrain.
    mountains: CoverPercent
    hills: CoverPercent
    forest: CoverPercent
    marsh: CoverPercent
    #: River edges for each hundred hexes of land.
    rivers: CoverPercent


@dataclass(frozen=True, slots=True)
class CityLayoutRules:
    """How cities are laid out. Distances are in hexes."""

    #: Cities are at least `closest` apart, and up to `roomiest` apart if there is enough land.
    closest: CityDistance
    roomiest: CityDistance
    #: Every city has another within this distance.
    neighbour: CityDistance
    #: The widest sea that must be crossed to reach a city.
    crossing: Annotated[int, Bounds(3, 100)]
    #: Limits on the distance from a capital to the nearest other.
    nearest_rival: CityDistance
    farthest_rival: Annotated[int, Bounds(20, 400)]
    #: The percentage by which one seat's routes to its first cities may be longer than another's.
    tolerance: PositivePercent
    #: The percentage chance that a road links two neighbouring neutral cities.
    roads: Annotated[int, Bounds(0, 100)]
    #: The ratio of classes among neutral cities.
    towns: PositivePercent
    cities: PositivePercent
    metropolises: PositivePercent


@dataclass(frozen=True, slots=True)
class NameSyllables:
    """The syllables of generated names, each list separated by spaces.

    A name is a head followed by an ending.
    """

    heads: Syllables
    #: One of these goes between the head and the ending when the short names run out.
    middles: Syllables
    city_endings: Syllables
    region_endings: Syllables

    def __post_init__(self) -> None:
        for part in field_types(NameSyllables):
            if not getattr(self, part).split():
                raise SchemaError("it needs at least one syllable", (part,))


@dataclass(frozen=True, slots=True)
class MapRules:
    """Everything that map generation reads from a pack."""

    tiers: dict[str, Tier]
    landscapes: dict[Generator, Landscape]
    settlement: CityLayoutRules
    names: Wording[NameSyllables]


def seats_per_land(generator: Generator, seats: int) -> int:
    """Return how many of a game's seats start on each land of a generated map."""
    if generator not in SEAFARING:
        return seats
    shares = (size for size in (2, 3) if seats % size == 0 and seats > size)
    return min(shares, default=1) if generator == "continents" else 1
