"""`FogOfWar`: passes each change of the true game to the seats that can see it."""

from collections.abc import Iterator, Sequence

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.terrain_bits import PLAINS
from everylastcity.engine.visibility.sight_cache import SightCache
from everylastcity.engine.visibility.update_seat_knowledge import Observer
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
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
from everylastcity.rules.sight import FieldOfView
from everylastcity.rules.who_fights_whom import Battlefield
from everylastcity.sim.observers import Observers
from everylastcity.sim.state import State, unit_key


class FogOfWar(Observers):
    """The observers of the true game: one `Observer` for each seat."""

    def __init__(self, state: State, truth: Battlefield, sight: SightCache) -> None:
        self._state = state
        self._truth = truth
        self._sight = sight
        self.pictures = [
            Picture(truth.rules, truth.grid, seat, state.turn, side.forces, side.knowledge)
            for seat, side in enumerate(state.seats)
        ]
        units = {unit_key(unit): unit for unit in state.units()}
        self._observers = [
            Observer(side, picture, truth, state.built, units)
            for side, picture in zip(state.seats, self.pictures, strict=True)
        ]

    def __getitem__(self, seat: Seat) -> Observer:
        return self._observers[seat]

    def __iter__(self) -> Iterator[Observer]:
        return iter(self._observers)

    def update_all_sight(self) -> None:
        """Recompute what every seat sees from the current positions of its units and cities."""
        grid = self._truth.grid
        occupied = TileSet.of(grid, self._truth.stacks)
        for observer in self._observers:
            forces = observer.picture.forces
            if forces.handicap.full_vision:
                observer.update_sight(FieldOfView.unbounded(grid), occupied)
            else:
                seen = self._sight.of_forces(forces, lambda tile: self._truth.ground(tile) or 0)
                observer.update_sight(seen, occupied)

    def reveal_vigils(self) -> None:
        """Reveal the cities of each seat on Vigil to all other seats."""
        for seat, side in enumerate(self._state.seats):
            if any(track.left for track in side.tracks):
                cities = TileSet.of(self._truth.grid, side.forces.cities)
                for observer in self._observers:
                    if observer.seat != seat:
                        observer.reveal(cities)

    def unit_moved(self, unit: Unit, origin: Tile, pace: MovementKind, *, flying: bool) -> bool:
        """Show a step. The terrain under a unit in flight gives no sight bonus."""
        for observer in self._observers:
            if origin == unit.tile:
                observer.refresh(unit)
            else:
                observer.saw_move(unit, origin, pace)
        vantage = PLAINS if flying else self._truth.ground(unit.tile) or 0
        return self._observers[unit.owner].extend_sight(self._sight.of_unit(unit, vantage))

    def unit_changed(self, unit: Unit) -> None:
        """Update the Contact of every seat that sees the unit."""
        for observer in self._observers:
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
        for observer in self._observers:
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
            if capture.city in observer.field_of_view.ground or observer.seat == capture.owner:
                observer.saw_capture(capture)

    def city_razed(self, tile: Tile) -> None:
        """Show the ruins to each seat that sees them."""
        for observer in self._observers:
            observer.read_cities(observer.field_of_view.ground)

    def installed(self, tile: Tile) -> None:
        """Show an Installation to each seat that sees its hex."""
        for observer in self._observers:
            observer.read_installations(observer.field_of_view.ground)

    def turn_ended(self) -> None:
        """Update every seat's sight, and let its old Contacts fade."""
        self.update_all_sight()
        for observer in self._observers:
            observer.age_contacts()

    def contact_for(self, seat: Seat, unit: Unit) -> Contact | None:
        """Return a seat's Contact for a foreign unit, or None."""
        return self._observers[seat].contact_for(unit)
