"""`Observers`: whatever keeps each seat's knowledge up to date while a Board changes."""

from collections.abc import Sequence

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import Captured, DefenderResult, Fate, Fire, Harm, MovementKind
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import Contact
from everylastcity.protocol.owned_units_and_cities import Unit


class Observers:
    """Is told of each change to a Board. This base class ignores them all.

    That is enough for a Clash. A Cascade and a Reckoning need a subclass that keeps `pictures`,
    which has each seat's Picture, because units decide from those.
    """

    pictures: Sequence[Picture] = ()

    def unit_moved(self, unit: Unit, origin: Tile, pace: MovementKind, *, flying: bool) -> bool:
        """A unit has come from the hex `origin`. Return whether its seat saw something new."""
        return False

    def unit_changed(self, unit: Unit) -> None:
        """A unit's condition has changed, or it has boarded a ship, taken off or landed."""

    def units_lost(self, units: Sequence[Unit], fate: Fate, by: Seat | None) -> None:
        """Some units are about to be removed. The seat `by` destroyed them."""

    def fought(
        self, fire: Fire, units: tuple[Unit, Unit], harms: tuple[Harm, Harm], end: DefenderResult
    ) -> None:
        """An attacker and a defender are about to take `harms`."""

    def city_captured(self, capture: Captured) -> None:
        """A city has changed hands."""

    def city_razed(self, tile: Tile) -> None:
        """A city has been razed."""

    def installed(self, tile: Tile) -> None:
        """An Installation has been finished."""

    def turn_ended(self) -> None:
        """Nothing more will move, appear or be lost in this turn."""

    def contact_for(self, seat: Seat, unit: Unit) -> Contact | None:
        """Return a seat's Contact for a foreign unit, or None."""
        return None
