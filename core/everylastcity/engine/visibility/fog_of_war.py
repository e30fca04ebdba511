"""`FogOfWar`: passes each change of the true game to the seats that can see it."""

from collections.abc import Iterator, Sequence

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.terrain_bits import PLAINS
from everylastcity.engine.visibility.sight_cache import SightCache
from everylastcity.engine.visibility.update_seat_knowledge import Observer
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import (
    Captured,
    DefenderResult,
    Fate,
    Fire,
    Fought,
    Harm,
    Lost,
    MovementKind,
)
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import DETAILED, IDENTIFIED, Contact
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.who_fights_whom import Battlefield
from everylastcity.sim.observers import Observers
from everylastcity.sim.state import State, unit_key


class FogOfWar(Observers):
    """The observers of the true game: one `Observer` for each seat."""

    def __init__(self, state: State, truth: Battlefield, sight: SightCache) -> None:
        self._state = state
        self._truth = truth
        self.pictures = [
            Picture(truth.rules, truth.grid, seat, state.turn, side.forces, side.knowledge)
            for seat, side in enumerate(state.seats)
        ]
        units = {unit_key(unit): unit for unit in state.units()}
        self._observers = [
            Observer(side, picture, truth, sight, state.built, units)
            for side, picture in zip(state.seats, self.pictures, strict=True)
        ]
        self._rivals = {
            owner: [each for each in self._observers if each.seat != owner]
            for owner in state.owners()
        }

    def __getitem__(self, seat: Seat) -> Observer:
        return self._observers[seat]

    def __iter__(self) -> Iterator[Observer]:
        return iter(self._observers)

    def update_all_sight(self) -> None:
        """Recompute what every seat sees from the current positions of its units and cities."""
        for observer in self._observers:
            observer.update_sight()

    def reveal_vigils(self) -> None:
        """Reveal the cities of each seat on Vigil to all other seats."""
        for seat, side in enumerate(self._state.seats):
            if any(track.left for track in side.tracks):
                for observer in self._observers:
                    if observer.seat != seat:
                        observer.reveal(side.forces.cities)

    def unit_moved(self, unit: Unit, origin: Tile, pace: MovementKind, *, flying: bool) -> bool:
        """Show a step. The terrain under a unit in flight gives no sight bonus."""
        own, tile = self._observers[unit.owner], unit.tile
        if origin == tile:
            self.unit_changed(unit)
        else:
            own.tell_step(unit.id, origin, tile, pace)
            for observer in self._rivals[unit.owner]:
                if tile in observer.watched or unit in observer.contact_ids:
                    observer.saw_move(unit, origin, pace)
        return own.extend_sight(unit, origin, PLAINS if flying else self._truth.ground(tile))

    def unit_changed(self, unit: Unit) -> None:
        """Update the Contact of every seat that sees the unit."""
        for observer in self._rivals[unit.owner]:
            if unit.tile in observer.watched or unit in observer.contact_ids:
                observer.refresh(unit)

    def units_lost(self, units: Sequence[Unit], fate: Fate, by: Seat | None) -> None:
        """Report the losses that each seat sees.

        Its events are sorted by its own ids for the units, so that their order does not reveal a
        rival's ids.
        """
        for observer in self._observers:
            own_kill = fate == "shot_down" and by == observer.seat
            seen = [observer.observed_unit(u) for u in units if own_kill or observer.fidelity(u)]
            for lost in sorted(seen, key=lambda each: each.id):
                observer.tell(Lost(lost, fate, credited=by == observer.seat))
                if observer.seat != lost.owner:
                    observer.forget(lost.id)

    def fought(
        self, fire: Fire, units: tuple[Unit, Unit], harms: tuple[Harm, Harm], end: DefenderResult
    ) -> None:
        """Report an exchange to both sides, and to each seat that sees both."""
        (attacker, defender), (own, dealt) = units, harms
        owners = attacker.owner, defender.owner
        for observer in self._observers:
            if not (defender.tile in observer.watched or observer.seat in owners):
                continue
            sees_attacker, sees_defender = observer.fidelity(attacker), observer.fidelity(defender)
            if observer.seat == defender.owner:
                observer.exchanged_fire_with(attacker)
            elif observer.seat == attacker.owner:
                observer.exchanged_fire_with(defender)
            elif not (sees_attacker and sees_defender):
                continue
            observer.tell(
                Fought(
                    fire,
                    observer.observed_unit(attacker),
                    observer.observed_unit(defender),
                    own if sees_attacker == DETAILED and fire == "attack" else None,
                    dealt if sees_defender == DETAILED else None,
                    end if sees_defender >= IDENTIFIED else None,
                )
            )

    def city_captured(self, capture: Captured) -> None:
        """Report a capture to the new owner, and to each seat that sees the city."""
        for observer in self._observers:
            if observer.sees_ground(capture.city) or observer.seat == capture.owner:
                observer.saw_capture(capture)

    def city_razed(self, tile: Tile) -> None:
        """Show the ruins to each seat that sees them."""
        for observer in self._observers:
            if observer.sees_ground(tile):
                observer.read_cities((tile,))

    def installed(self, tile: Tile) -> None:
        """Show an Installation to each seat that sees its hex."""
        for observer in self._observers:
            if observer.sees_ground(tile):
                observer.read_installations((tile,))

    def turn_ended(self) -> None:
        """Update every seat's sight, and let its old Contacts fade."""
        self.update_all_sight()
        for observer in self._observers:
            observer.age_contacts()

    def contact_for(self, seat: Seat, unit: Unit) -> Contact | None:
        """Return a seat's Contact for a foreign unit, or None."""
        return self._observers[seat].contact_for(unit)
