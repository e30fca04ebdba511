"""What a seat owns. The seat knows all of it, so the engine and a View use the same types."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Annotated, Literal, TypeAlias

from everylastcity.content.map_generation_schema import CityClass
from everylastcity.content.ruleset_schema import FULL, Doctrine, Percent, Stance, SupplyState
from everylastcity.content.terrain_bits import Installation
from everylastcity.content.unit_schema import Positive
from everylastcity.kernel.canonical_json import MAX_SAFE_INT
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.city_standing_orders import DefaultQueue, SlotNumber, Theatre
from everylastcity.protocol.game_setup import NO_HANDICAP, Handicap, Seat
from everylastcity.protocol.postures import Posture, Reason
from everylastcity.protocol.unit_standing_orders import (
    DEFAULT_SANCTIONS,
    Deed,
    Formation,
    ReflexResponse,
    Sanctions,
    Tasks,
    Turn,
    Until,
)

#: The id that one seat gives to its own units and to its Contacts. Each seat counts separately.
UnitId: TypeAlias = int
#: An amount that grows during play, and so can exceed any limit in a ruleset.
Stock: TypeAlias = Annotated[int, Bounds(0, MAX_SAFE_INT)]
#: Disorder is at most 100, except in a game saved by 0.1.0, where a close "barrage" could add more.
Disorder: TypeAlias = Stock


@dataclass(slots=True, eq=False)
class Unit:
    """A unit, raised on the turn `born` at the hex `origin`.

    `route` is the path that it plans to follow, and `trail` has the hexes where its last few turns
    ended. `cut_off` counts the turns for which it has been isolated. It may be `aboard` a ship,
    whose hex it shares. A ship that can submerge is visible while it is `surfaced`. `status` says
    what it is doing, and `deeds` what it did in the last Cascade.

    Its job is `posture`, which began at the hex `anchor` and may end early at `until`. `stack` has
    the jobs that follow. `in_step` means that the job comes from its Formation. A Reflex's
    `response` overrides all of these.

    `waiting_since` is the turn from which a wait in vain is counted, or None. On an Invade or a
    Ferry, `beachhead` says whether its seat has held the far shore, or has lost it. `group` is the
    key of its group in a scenario.
    """

    id: UnitId
    owner: Seat
    type: str
    tile: Tile
    origin: Tile
    born: int
    strength: Annotated[int, Bounds(1, FULL)] = FULL
    disorder: Disorder = 0
    clashes: Stock = 0
    stance: Stance | None = None
    dug_in: bool = False
    routed: bool = False
    detachment: bool = False
    posture: Posture | None = None
    status: Reason = "awaiting_orders"
    route: tuple[Tile, ...] = ()
    trail: tuple[Tile, ...] = ()
    supply: SupplyState = "supplied"
    cut_off: Stock = 0
    emplaced: bool = False
    aboard: UnitId | None = None
    surfaced: bool = False
    anchor: Tile | None = None
    until: Until | None = None
    stack: Tasks = ()
    response: ReflexResponse | None = None
    sanctions: Sanctions = DEFAULT_SANCTIONS
    formation: SlotNumber | None = None
    in_step: bool = False
    deeds: tuple[Deed, ...] = ()
    waiting_since: Turn | None = None
    beachhead: Literal["held", "lost"] | None = None
    group: str | None = None

    @property
    def job(self) -> Posture | None:
        """The Posture that the unit is acting on: a Reflex's if it has one, or else its own."""
        return self.response.posture if self.response else self.posture

    def copy(self) -> "Unit":
        """Return an independent copy."""
        return Unit(*_unit_values(self))


@dataclass(frozen=True, slots=True)
class Price:
    """A cost in Works and Manpower."""

    works: int
    manpower: int


@dataclass(frozen=True, slots=True)
class Hull:
    """A built unit that waits in its city for `manpower` or for room.

    A Militia may be `bound_for` another city.
    """

    type: str
    manpower: Stock
    bound_for: Tile | None = None


@dataclass(slots=True)
class City:
    """A city as its owner knows it.

    `yard` is its stored Works. The last item of `queue` is built again and again if `repeat` is
    set. Before the queue, it builds a Militia for each city in `drafts`. `locked` is the fixed
    price of the Cadre being built, and `cycle` is the city's position in its Doctrine. `homeland`
    is the seat in whose Homeland it lies. A `port` is on a sea, and so can build ships. `handicap`
    and `nation` are its owner's.

    Five fields count turns: `simmering` with Unrest high enough for a revolt, `brewing` toward a
    Partisan, `orderly` with its garrison met, `mending` since War Damage last changed, and
    `levy_wait` until the next Emergency Levy is allowed.
    """

    tile: Tile
    name: Wording[str]
    size: CityClass
    population: Stock
    integration: Percent
    yard: Stock = 0
    queue: tuple[str, ...] = ()
    repeat: bool = False
    hulls: tuple[Hull, ...] = ()
    drafts: tuple[Tile, ...] = ()
    locked: Price | None = None
    cycle: Stock = 0
    traits: tuple[str, ...] = ()
    industry: Positive = 1
    supply: SupplyState = "supplied"
    unrest: Percent = 0
    damage: Stock = 0
    levies: Stock = 0
    homeland: Seat | None = None
    capital: bool = False
    simmering: Stock = 0
    brewing: Stock = 0
    orderly: Stock = 0
    mending: Stock = 0
    levy_wait: Stock = 0
    just_taken: bool = False
    port: bool = False
    handicap: Handicap = NO_HANDICAP
    nation: str | None = None

    def copy(self) -> "City":
        """Return an independent copy."""
        return City(*_city_values(self))


@dataclass(frozen=True, slots=True)
class Worksite:
    """An unfinished Installation, and the turns of `work` done on it so far."""

    tile: Tile
    what: Installation
    work: Positive


_unit_values = attrgetter(*(each.name for each in fields(Unit)))
_city_values = attrgetter(*(each.name for each in fields(City)))


@dataclass(slots=True)
class Forces:
    """One seat's units, cities, Manpower, claims and policies, and each city's Loyalty to it.

    `convoys` has the destination city of each Militia that is crewed and on its way. `ultimatum` is
    true while the seat's Ultimatum stands.
    """

    units: dict[UnitId, Unit] = field(default_factory=dict)
    cities: dict[Tile, City] = field(default_factory=dict)
    manpower: Stock = 0
    homeland: tuple[Tile, ...] = ()
    claims: tuple[Tile, ...] = ()
    loyalty: dict[Tile, Percent] = field(default_factory=dict)
    next_id: UnitId = 1
    convoys: tuple[Tile, ...] = ()
    theatres: dict[int, Theatre] = field(default_factory=dict)
    doctrines: dict[int, Doctrine] = field(default_factory=dict)
    defaults: tuple[DefaultQueue, ...] = ()
    formations: dict[int, Formation] = field(default_factory=dict)
    worksites: tuple[Worksite, ...] = ()
    handicap: Handicap = NO_HANDICAP
    ultimatum: bool = False
    conceded: bool = False
    nation: str | None = None

    def copy(self) -> "Forces":
        """Return an independent copy."""
        return Forces(
            {key: unit.copy() for key, unit in self.units.items()},
            {tile: city.copy() for tile, city in self.cities.items()},
            self.manpower,
            self.homeland,
            self.claims,
            dict(self.loyalty),
            self.next_id,
            self.convoys,
            dict(self.theatres),
            dict(self.doctrines),
            self.defaults,
            dict(self.formations),
            self.worksites,
            self.handicap,
            self.ultimatum,
            self.conceded,
            self.nation,
        )

    def new_id(self) -> UnitId:
        """Return the seat's next unused unit id, and mark it as used."""
        self.next_id += 1
        return self.next_id - 1
