"""Updates one seat's knowledge. This is the only way in which a true fact reaches a seat."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.events import (
    Captured,
    Discovered,
    Event,
    Moved,
    MovementKind,
    ObservedUnit,
    Razed,
    Sighted,
)
from everylastcity.protocol.known_enemies_and_terrain import (
    DETAILED,
    GLIMPSED,
    IDENTIFIED,
    UNSEEN,
    Contact,
    ContactDetail,
)
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.rules.sight import FieldOfView, can_hide
from everylastcity.rules.unit_capabilities import domain_of, grade_of, has_ability, thirds_of
from everylastcity.rules.who_fights_whom import Battlefield
from everylastcity.sim.state import SeatState, unit_key

#: Details are immutable and mostly equal to one another, so they are shared through a cache.
_detail = lru_cache(maxsize=4096)(ContactDetail)


class Observer:
    """Updates a seat's knowledge and events from the part of `truth` that the seat can see."""

    def __init__(
        self,
        side: SeatState,
        picture: Picture,
        truth: Battlefield,
        built: Collection[Tile],
        units: Mapping[str, Unit],
    ) -> None:
        """`built` has the hexes changed since the map was made. `units` is keyed by `unit_key`."""
        self.seat = picture.seat
        self.picture = picture
        self._side = side
        self._truth = truth
        self._built = built
        self.field_of_view = FieldOfView.blind(truth.grid)
        self._fields_applied: dict[FieldOfView, None] = {}
        self._unit_of_contact = {n: units[key] for n, key in side.subjects.items() if key in units}
        self._contact_of = {unit: contact for contact, unit in self._unit_of_contact.items()}

    def tell(self, event: Event) -> None:
        """Add an event to the seat's list."""
        self._side.events.append(event)

    def fidelity(self, unit: Unit) -> int:
        """Return how well the seat sees a unit now."""
        if unit.owner == self.seat:
            return DETAILED
        fidelity = self.field_of_view.fidelity(unit.tile) if unit.aboard is None else UNSEEN
        return UNSEEN if fidelity and not unit.surfaced and self._could_hide(unit) else fidelity

    def contact_for(self, unit: Unit) -> Contact | None:
        """Return the seat's Contact for a foreign unit, or None."""
        return self.picture.knowledge.contacts.get(self._contact_of.get(unit, 0))

    def observed_unit(self, unit: Unit) -> ObservedUnit:
        """Describe a unit for an event, as the seat knows it. It must be its own, or visible."""
        if unit.owner == self.seat:
            return ObservedUnit(unit.id, unit.tile, unit.owner, unit.type)
        if unit not in self._contact_of:  # It was created after the last sight update.
            self.refresh(unit)
        contact = self.picture.knowledge.contacts[self._contact_of[unit]]
        return ObservedUnit(contact.id, unit.tile, contact.owner, contact.type)

    def update_sight(self, field_of_view: FieldOfView, occupied: TileSet) -> None:
        """Replace the seat's sight with `field_of_view`. What is no longer seen is remembered.

        `occupied` has every hex with a unit on it.
        """
        known, turn = self.picture.knowledge, self.picture.turn
        watched = self.picture.sight | self.field_of_view.ground
        known.seen.update(dict.fromkeys(watched - field_of_view.ground, turn))
        for tile in field_of_view.ground - watched:
            known.seen.pop(tile, None)
        self.picture.learn_sight(field_of_view.ground)
        self.field_of_view, self._fields_applied = field_of_view, {}
        self._read_ground(field_of_view.ground)
        present = self._read_units(field_of_view.glimpsed & occupied)
        for contact in list(known.contacts.values()):
            if contact.id in present:
                continue
            # A Contact whose hex is in plain view, but which is not there, is dropped.
            believed = self.picture.believed.get(contact.id)
            if (
                believed
                and contact.tile in field_of_view.identified
                and not self._could_hide(believed)
            ):
                self.forget(contact.id)
            elif contact.live:
                self.picture.learn_contact(replace(contact, live=False))

    def extend_sight(self, more: FieldOfView) -> bool:
        """Add what a moving unit sees, and return whether that revealed a unit or a city."""
        if more in self._fields_applied:  # Units in a column see the same hexes repeatedly.
            return False
        self._fields_applied[more] = None
        before = self.field_of_view
        if before.covers(more):
            return False
        ground = more.ground - before.ground
        sharper = (
            (more.glimpsed - before.glimpsed)
            | (more.identified - before.identified)
            | (more.detailed - before.detailed)
        )
        sounded = more.sonar - before.sonar
        self.field_of_view = before | more
        for tile in ground:
            self.picture.knowledge.seen.pop(tile, None)
        news = bool(ground) and self._read_ground(ground)
        if sounded:
            sharper |= TileSet.of(self._truth.grid, filter(self._has_submarine, sounded))
        tiles, believed = list(sharper), self.picture.field
        present = self._read_units(filter(self._truth.stacks.__contains__, tiles))
        for tile in filter(believed.stacks.__contains__, tiles):
            for unit in believed.enemies(tile, self.seat):
                if unit.id not in present and tile in more.identified:
                    self.forget(unit.id)
                    news = True
        return news or bool(present)

    def saw_move(self, unit: Unit, origin: Tile, pace: MovementKind) -> None:
        """Record a unit's step from `origin`, as far as the seat can see it."""
        if unit.owner == self.seat:
            self._tell_step(unit.id, origin, unit.tile, pace)
            return
        contact = self.contact_for(unit) if unit in self._contact_of else None
        if unit.tile in self.field_of_view.glimpsed and (fidelity := self.fidelity(unit)):
            if contact and contact.live:
                self._tell_step(contact.id, origin, unit.tile, pace)
            self._record(unit, fidelity, live=True)
        elif contact and contact.live:
            self.picture.learn_contact(replace(contact, live=False))

    def refresh(self, unit: Unit) -> None:
        """Update a foreign unit's Contact, or mark it as out of sight."""
        if unit.owner == self.seat:
            return
        if unit.tile in self.field_of_view.glimpsed and (fidelity := self.fidelity(unit)):
            self._record(unit, fidelity, live=True)
        elif unit in self._contact_of and (contact := self.contact_for(unit)) and contact.live:
            self.picture.learn_contact(replace(contact, live=False))

    def exchanged_fire_with(self, unit: Unit) -> None:
        """Record the position of an unseen unit that fought one of the seat's units."""
        if not self.fidelity(unit):
            self._record(unit, GLIMPSED, live=False)

    def forget(self, contact: UnitId) -> None:
        """Drop a Contact."""
        del self._side.subjects[contact]
        if unit := self._unit_of_contact.pop(contact, None):
            del self._contact_of[unit]
        self.picture.forget_contact(contact)

    def age_contacts(self) -> None:
        """Lower the fidelity of the Contacts that have been out of sight, and drop the oldest."""
        picture, sight = self.picture, self._truth.rules.sight
        for contact in list(picture.knowledge.contacts.values()):
            age = picture.turn - contact.seen
            if age >= sight.forget_after:
                self.forget(contact.id)
            elif age and age % sight.fade_every == 0 and contact.fidelity == DETAILED:
                picture.learn_contact(replace(contact, fidelity=IDENTIFIED, detail=None))
            elif age and age % sight.fade_every == 0:
                faded = replace(contact, fidelity=GLIMPSED, owner=None, type=None, thirds=None)
                picture.learn_contact(faded)

    def reveal(self, tiles: TileSet) -> None:
        """Give the seat current knowledge of some hexes and their cities, without sight of them."""
        known, turn = self.picture.knowledge, self.picture.turn
        watched = self.picture.sight | self.field_of_view.ground
        known.seen.update(dict.fromkeys(tiles - watched, turn))
        self._read_ground(tiles)

    def saw_capture(self, capture: Captured) -> None:
        """Record that a city changed hands."""
        self._read_city(capture.city, witnessed=True)
        self.reveal(TileSet.of(self._truth.grid, (capture.city,)))
        self.tell(capture)

    def read_cities(self, tiles: TileSet) -> bool:
        """Record the cities and ruins on `tiles`, and return whether the seat learned anything."""
        known, cities = self.picture.knowledge.cities, self._truth.cities
        places = sorted(dict.fromkeys((*tiles.among(known), *tiles.among(cities))))
        return any([self._read_city(tile) for tile in places])  # noqa: C419 - every city is read

    def read_installations(self, tiles: TileSet) -> None:
        """Record the Installations built on explored `tiles` since they were last seen."""
        known, truth = self.picture.knowledge.ground, self._truth.ground
        changed = {t: truth(t) or 0 for t in tiles.among(self._built) if known[t] != truth(t)}
        if changed:
            self.picture.revise_ground(changed)

    def _tell_step(self, mover: UnitId, origin: Tile, tile: Tile, pace: MovementKind) -> None:
        events = self._side.events
        last = events[-1] if events else None
        if isinstance(last, Moved) and (last.unit, last.pace) == (mover, pace):
            events[-1] = Moved(mover, (*last.path, tile), pace)
        else:
            self.tell(Moved(mover, (origin, tile), pace))

    def _has_submarine(self, tile: Tile) -> bool:
        truth = self._truth
        return any(
            has_ability(truth.rules, unit, "submerge") for unit in truth.enemies(tile, self.seat)
        )

    def _could_hide(self, unit: Unit) -> bool:
        rules = self._truth.rules
        kind = rules.units[unit.type]
        if "submerge" not in kind.abilities or unit.tile in self.field_of_view.sonar:
            return False
        return can_hide(rules, kind, self._truth.ground(unit.tile) or 0)

    def _read_city(self, tile: Tile, *, witnessed: bool = False) -> bool:
        city, before = self._truth.cities.get(tile), self.picture.knowledge.cities.get(tile)
        if city is None:
            self.picture.learn_ruins(tile)
            self.tell(Razed(tile))
            return True
        if city.owner != self.seat and tile not in self.field_of_view.detailed:
            city = replace(city, industry=before.industry if before else None)
        if before is None or (city.owner != before.owner and not witnessed):
            self.tell(Discovered(tile, anew=before is not None))
        if city != before:
            self.picture.learn_city(tile, city)
        return before is None or city.owner != before.owner

    def _read_ground(self, tiles: TileSet) -> bool:
        if fresh := tiles - self.picture.known_terrain.explored:
            self.picture.learn_ground({tile: self._truth.ground(tile) or 0 for tile in fresh})
        self.read_installations(tiles)
        return self.read_cities(tiles)

    def _read_units(self, tiles: Iterable[Tile]) -> dict[UnitId, None]:
        """Record the visible foreign units on `tiles`, and return their Contact ids.

        `tiles` must be in ascending order.
        """
        present: dict[UnitId, None] = {}
        for tile in tiles:
            foreign = self._truth.enemies(tile, self.seat)
            if len(foreign) > 1:
                foreign.sort(key=self._visible_order)
            for unit in foreign:
                if fidelity := self.fidelity(unit):
                    present[self._record(unit, fidelity, live=True)] = None
        return present

    def _visible_order(self, unit: Unit) -> tuple[int, list[str]]:
        """Return a sort key that uses only what can be seen of a unit.

        New Contacts are numbered in this order, so that their numbers do not reveal which unit is
        older.
        """
        if known := self._contact_of.get(unit, 0):
            return known, []
        return 0, [repr(self._describe(0, unit, n, live=True)) for n in (IDENTIFIED, DETAILED)]

    def _record(self, unit: Unit, fidelity: int, *, live: bool) -> UnitId:
        picture = self.picture
        if unit not in self._contact_of:
            number = self._contact_of[unit] = picture.forces.new_id()
            self._unit_of_contact[number], self._side.subjects[number] = unit, unit_key(unit)
        contact = self._describe(self._contact_of[unit], unit, fidelity, live=live)
        before = picture.knowledge.contacts.get(contact.id)
        if before and before.live and contact.type is None:
            contact = replace(contact, owner=before.owner, type=before.type)
        if before is None or not before.live or before.type != contact.type:
            lately = picture.turn - self._truth.rules.command.wary_turns
            self.tell(Sighted(contact, first=before is None or before.seen < lately))
        if contact != before:
            picture.learn_contact(contact)
        return contact.id

    def _describe(self, number: UnitId, unit: Unit, fidelity: int, *, live: bool) -> Contact:
        place = number, unit.tile, self.picture.turn, live, fidelity
        domain = domain_of(self._truth.rules, unit)
        if fidelity < IDENTIFIED:
            return Contact(*place, domain=domain)
        detail = None
        if fidelity == DETAILED:
            grade = grade_of(self._truth.rules, unit)
            condition = unit.stance, unit.dug_in, unit.routed, unit.detachment, unit.supply
            detail = _detail(unit.strength, unit.disorder, grade, *condition)
        return Contact(*place, unit.owner, unit.type, thirds_of(unit.strength), detail, domain)
