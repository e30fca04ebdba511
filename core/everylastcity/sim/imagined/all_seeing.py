"""`AllSeeing`: observers with no fog, for an imagined state."""

from collections.abc import Iterable, Sequence

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.knowledge.known_terrain import KnownTerrain
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.events import Captured, Fate, MovementKind
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import DETAILED, Contact, ContactDetail
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_capabilities import grade_of, thirds_of
from everylastcity.sim.board import Board
from everylastcity.sim.observers import Observers


class AllSeeing(Observers):
    """Keeps each seat's Picture equal to the Board, except that cargo is hidden. It adds no events.

    A Contact has its unit's own id, so ids must be unique across all owners.
    """

    def __init__(self, board: Board, pictures: Sequence[Picture], watching: Iterable[Seat]) -> None:
        """The `pictures` start with no Contacts. Only those of the seats `watching` get any.

        They may share `known_terrain` with other Pictures, which is then never changed. If an
        Installation can be finished, they need a `knowledge.ground` that may be changed.
        """
        self.pictures = pictures
        self._rules = board.rules
        self._state = board.state
        self._truth = board.field
        self._ground = board.ground
        watchers = [pictures[seat] for seat in watching]
        self._rivals = {
            owner: [picture for picture in watchers if picture.seat != owner]
            for owner in board.state.owners()
        }
        self._contacts: dict[Unit, Contact] = {}
        self._shares_terrain = True
        self.turn_ended()

    def unit_moved(self, unit: Unit, origin: Tile, pace: MovementKind, *, flying: bool) -> bool:
        """Show a step. Nothing is ever new to the unit's seat."""
        self.unit_changed(unit)
        return False

    def unit_changed(self, unit: Unit) -> None:
        """Update every rival's Contact for the unit."""
        before = self._contacts.get(unit)
        if unit.aboard is not None and not (before and before.live):
            return
        detail = ContactDetail(
            unit.strength,
            unit.disorder,
            grade_of(self._rules, unit),
            unit.stance,
            unit.dug_in,
            unit.routed,
            unit.detachment,
            unit.supply,
            unit.cut_off,
        )
        live = unit.aboard is None
        if before and before.detail == detail:
            if before.tile == unit.tile and before.live == live:
                return
            detail = before.detail
        contact = self._contacts[unit] = Contact(
            unit.id,
            before.tile if before and not live else unit.tile,
            self._state.turn,
            live,
            DETAILED,
            unit.owner,
            unit.type,
            thirds_of(unit.strength),
            detail,
            self._rules.units[unit.type].domain,
        )
        for picture in self._rivals[unit.owner]:
            picture.learn_contact(contact)

    def units_lost(self, units: Sequence[Unit], fate: Fate, by: Seat | None) -> None:
        """Drop the Contacts of some units."""
        for unit in units:
            if self._contacts.pop(unit, None):
                for picture in self._rivals[unit.owner]:
                    picture.forget_contact(unit.id)

    def city_captured(self, capture: Captured) -> None:
        """Show every seat the city's new owner."""
        for picture in self.pictures:
            picture.learn_city(capture.city, self._truth.cities[capture.city])

    def city_razed(self, tile: Tile) -> None:
        """Show every seat the ruins."""
        self._stop_sharing_terrain()
        for picture in self.pictures:
            picture.learn_ruins(tile)

    def installed(self, tile: Tile) -> None:
        """Show every seat the Installation."""
        self._stop_sharing_terrain()
        for picture in self.pictures:
            picture.revise_ground({tile: self._ground(tile)})

    def turn_ended(self) -> None:
        """Show every unit as it is now, including new ones."""
        for unit in self._state.units():
            self.unit_changed(unit)

    def contact_for(self, seat: Seat, unit: Unit) -> Contact | None:
        """Return a seat's Contact for a foreign unit, or None."""
        return self.pictures[seat].knowledge.contacts.get(unit.id)

    def _stop_sharing_terrain(self) -> None:
        """Give the Pictures one new index of the terrain, which belongs to them alone."""
        if self._shares_terrain:
            self._shares_terrain, known = False, self.pictures[0].knowledge
            terrain = KnownTerrain(self._rules, self._truth.grid, known.ground)
            terrain.cities = TileSet.of(self._truth.grid, known.cities)
            for picture in self.pictures:
                picture.known_terrain = terrain
