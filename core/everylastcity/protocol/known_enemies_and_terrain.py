"""What a seat has learned about everything that it does not own."""

from dataclasses import dataclass, field
from typing import Annotated

from everylastcity.content.map_generation_schema import CityClass
from everylastcity.content.ruleset_schema import FULL, Stance, SupplyState
from everylastcity.content.terrain_bits import Ground
from everylastcity.content.unit_schema import Domain, Hexes
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.records import record
from everylastcity.protocol.battles import Battle, BattlePlace
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import Disorder, Stock, UnitId

#: The fidelities of a Contact, and 0 for what is not seen at all.
UNSEEN, GLIMPSED, IDENTIFIED, DETAILED = range(4)


@record
class ContactDetail:
    """The facts about a Contact that are known only at fidelity 3."""

    strength: Annotated[int, Bounds(1, FULL)]
    disorder: Disorder
    grade: Hexes
    stance: Stance | None
    dug_in: bool
    routed: bool
    detachment: bool
    supply: SupplyState = "supplied"
    cut_off: Stock = 0


@record
class Contact:
    """A foreign unit as it was on the turn `seen`. It is `live` while it is still observed.

    `thirds` is its strength in thirds, rounded up.
    """

    id: UnitId
    tile: Tile
    seen: int
    live: bool
    fidelity: Annotated[int, Bounds(GLIMPSED, DETAILED)]
    owner: Seat | None = None
    type: str | None = None
    thirds: Annotated[int, Bounds(1, 3)] | None = None
    detail: ContactDetail | None = None
    domain: Domain = "land"

    def lost(self) -> "Contact":
        """Return the Contact as it is once the unit is out of sight."""
        known = self.fidelity, self.owner, self.type, self.thirds, self.detail, self.domain
        return Contact(self.id, self.tile, self.seen, False, *known)


@record
class KnownCity:
    """A city as it was last seen. Its `industry` is known only from fidelity 3."""

    name: Wording[str]
    size: CityClass
    owner: Seat
    traits: tuple[str, ...] = ()
    industry: int | None = None


@dataclass(slots=True)
class Knowledge:
    """A seat's Terrain Record and its Contacts.

    `sight` lists the hexes in sight now. `seen` has the turn on which each other hex of `ground`
    was last observed. `ruins` has the names of the cities that are known to have been razed.

    `battles` has the seat's unfinished battles as they stood before its latest events, and
    `battles_ended` has the ordinal of the last finished one at each place. `met` has the rivals
    that it had met before those events.
    """

    ground: dict[Tile, Ground] = field(default_factory=dict)
    seen: dict[Tile, int] = field(default_factory=dict)
    sight: tuple[Tile, ...] = ()
    cities: dict[Tile, KnownCity] = field(default_factory=dict)
    contacts: dict[UnitId, Contact] = field(default_factory=dict)
    ruins: dict[Tile, Wording[str]] = field(default_factory=dict)
    battles: Wording[dict[BattlePlace, Battle]] = field(default_factory=dict)
    battles_ended: Wording[dict[BattlePlace, Stock]] = field(default_factory=dict)
    met: Wording[tuple[Seat, ...]] = ()

    def copy(self) -> "Knowledge":
        """Return an independent copy."""
        return Knowledge(
            dict(self.ground),
            dict(self.seen),
            self.sight,
            dict(self.cities),
            dict(self.contacts),
            dict(self.ruins),
            dict(self.battles),
            dict(self.battles_ended),
            self.met,
        )
