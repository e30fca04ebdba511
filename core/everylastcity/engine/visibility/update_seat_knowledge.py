"""Updates one seat's knowledge. This is the only way in which a true fact reaches a seat."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import filterfalse

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.terrain_bits import Ground
from everylastcity.engine.visibility.sight_cache import SightCache
from everylastcity.kernel.hex_grid import Tile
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
    KnownCity,
)
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.rules.sight import ADJACENT, IN_DETAIL, IN_SIGHT, FieldOfView, can_hide
from everylastcity.rules.unit_capabilities import grade_of, thirds_of
from everylastcity.rules.who_fights_whom import Battlefield
from everylastcity.sim.state import SeatState, unit_key

#: Details are immutable and mostly equal to one another, so they are shared through a cache.
_detail = lru_cache(maxsize=4096)(ContactDetail)


class Observer:
    """Updates a seat's knowledge and events from the part of `truth` that the seat can see.

    `watched` says how closely the seat watches each hex. `contact_ids` has its number for each
    foreign unit that it has a Contact for. It need not be told of a unit that is in neither.
    """

    def __init__(
        self,
        side: SeatState,
        picture: Picture,
        truth: Battlefield,
        sight: SightCache,
        built: Collection[Tile],
        units: Mapping[str, Unit],
    ) -> None:
        """`built` has the hexes changed since the map was made. `units` is keyed by `unit_key`."""
        self.seat = picture.seat
        self.picture = picture
        self._side = side
        self._truth = truth
        self._sight = sight
        self._built = built
        kinds = truth.rules.units
        self._divers = {name: None for name in kinds if "submerge" in kinds[name].abilities}
        self.watched: dict[Tile, int] = {}
        self._sonar: dict[Tile, None] = {}
        #: A field of view that is already part of `watched`, by the hex that it is seen from.
        self._eyes: dict[Tile, FieldOfView] = {}
        #: The hexes whose ground came into sight since the last `update_sight`.
        self._passed: list[Tile] = []
        self._unit_of_contact = {n: units[key] for n, key in side.subjects.items() if key in units}
        self.contact_ids = {unit: contact for contact, unit in self._unit_of_contact.items()}

    def tell(self, event: Event) -> None:
        """Add an event to the seat's list."""
        self._side.events.append(event)

    def fidelity(self, unit: Unit) -> int:
        """Return how well the seat sees a unit now."""
        if unit.owner == self.seat:
            return DETAILED
        tile = unit.tile
        if tile not in self.watched or unit.aboard is not None:
            return UNSEEN
        if unit.type in self._divers and self._is_submerged(unit):
            return UNSEEN
        level = self.watched[tile]
        return DETAILED if level == ADJACENT else UNSEEN if self._sight.conceals(tile) else level

    def sees_ground(self, tile: Tile) -> bool:
        """Return whether the seat sees a hex's ground now."""
        return self.watched.get(tile, 0) >= IN_SIGHT

    def contact_for(self, unit: Unit) -> Contact | None:
        """Return the seat's Contact for a foreign unit, or None."""
        return self.picture.knowledge.contacts.get(self.contact_ids.get(unit, 0))

    def observed_unit(self, unit: Unit) -> ObservedUnit:
        """Describe a unit for an event, as the seat knows it. It must be its own, or visible."""
        if unit.owner == self.seat:
            return ObservedUnit(unit.id, unit.tile, unit.owner, unit.type)
        if unit not in self.contact_ids:  # It was created after the last sight update.
            self.refresh(unit)
        contact = self.picture.knowledge.contacts[self.contact_ids[unit]]
        return ObservedUnit(contact.id, unit.tile, contact.owner, contact.type)

    def update_sight(self) -> None:
        """Recompute the seat's sight from where its units and cities are.

        What is no longer seen is remembered.
        """
        picture, known = self.picture, self.picture.knowledge
        sight = self._sight.of_seat(self.seat, picture.forces, self._truth.ground)
        self.watched, self._sonar = sight.levels.copy(), sight.sonar.copy()
        self._eyes = dict(iter(sight.eyes))
        if self._passed or sight.ground != known.sight:
            now = dict.fromkeys(sight.ground)
            left = filterfalse(now.__contains__, (*known.sight, *self._passed))
            known.seen.update(dict.fromkeys(left, picture.turn))
            for tile in list(filter(known.seen.__contains__, now)):
                del known.seen[tile]
            known.sight, self._passed = sight.ground, []
        self._read_ground(sight.ground)
        present = self._read_units(sorted(filter(self._truth.stacks.__contains__, self.watched)))
        for number in list(filterfalse(present.__contains__, known.contacts)):
            # A Contact whose hex is in plain view, but which is not there, is dropped.
            contact, believed = known.contacts[number], picture.believed.get(number)
            if believed and self._would_be_identified(believed):
                self.forget(number)
            elif contact.live:
                picture.learn_contact(contact.lost())

    def extend_sight(self, unit: Unit, origin: Tile, vantage: Ground | None) -> bool:
        """Add what a unit sees after a step, and return whether it revealed a unit or a city."""
        eye, more, watched = unit.tile, self._sight.of_unit(unit, vantage), self.watched
        sharper, ground = [], []
        if more is not self._eyes.get(eye):  # Units in a column see the same hexes repeatedly.
            last, self._eyes[eye] = self._eyes.get(origin), more
            for offset, level in more.gain_over(last, eye - origin) if last else more.cells:
                tile = eye + offset
                before = watched[tile] if tile in watched else 0  # noqa: SIM401 - this is quicker
                if before < level:
                    watched[tile] = level
                    sharper.append(tile)
                    if before < IN_SIGHT <= level:
                        ground.append(tile)
        if unit.type in self._sight.listeners:
            sounded = self._sight.sonar_of(unit)
            sharper = sorted(
                dict.fromkeys((*sharper, *filterfalse(self._sonar.__contains__, sounded)))
            )
            self._sonar.update(dict.fromkeys(sounded))
        if not sharper:
            return False
        news = False
        if ground:
            self._passed += ground
            seen = self.picture.knowledge.seen
            for tile in ground:
                if tile in seen:
                    del seen[tile]
            news = self._read_ground(ground)
        occupied = list(filter(self._truth.stacks.__contains__, sharper))
        present, believed = self._read_units(occupied) if occupied else {}, self.picture.field
        for tile in filter(believed.stacks.__contains__, sharper):
            for each in tuple(believed.stacks[tile]):
                missing = each.owner != self.seat and each.id not in present
                if missing and self._would_be_identified(each):
                    self.forget(each.id)
                    news = True
        return news or bool(present)

    def tell_step(self, mover: UnitId, origin: Tile, tile: Tile, pace: MovementKind) -> None:
        """Report a step. It is added to the last event, if that is the same unit's move."""
        events = self._side.events
        last = events[-1] if events else None
        if type(last) is Moved and last.unit == mover and last.pace == pace:
            events[-1] = Moved(mover, (*last.path, tile), pace)
        else:
            events.append(Moved(mover, (origin, tile), pace))

    def saw_move(self, unit: Unit, origin: Tile, pace: MovementKind) -> None:
        """Record a foreign unit's step from `origin`, as far as the seat can see it."""
        contact = self.picture.knowledge.contacts.get(self.contact_ids.get(unit, 0))
        if fidelity := self.fidelity(unit):
            if contact and contact.live:
                self.tell_step(contact.id, origin, unit.tile, pace)
            self._record(unit, fidelity, live=True)
        elif contact and contact.live:
            self.picture.learn_contact(contact.lost())

    def refresh(self, unit: Unit) -> None:
        """Update a foreign unit's Contact, or mark it as out of sight."""
        if fidelity := self.fidelity(unit):
            self._record(unit, fidelity, live=True)
        elif (contact := self.contact_for(unit)) and contact.live:
            self.picture.learn_contact(contact.lost())

    def exchanged_fire_with(self, unit: Unit) -> None:
        """Record the position of an unseen unit that fought one of the seat's units."""
        if not self.fidelity(unit):
            self._record(unit, GLIMPSED, live=False)

    def forget(self, contact: UnitId) -> None:
        """Drop a Contact."""
        del self._side.subjects[contact]
        if unit := self._unit_of_contact.pop(contact, None):
            del self.contact_ids[unit]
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

    def reveal(self, tiles: Iterable[Tile]) -> None:
        """Give the seat current knowledge of some hexes and their cities, without sight of them."""
        known, listed = self.picture.knowledge, sorted(tiles)
        in_sight = dict.fromkeys((*known.sight, *self._passed))
        unwatched = filterfalse(in_sight.__contains__, listed)
        known.seen.update(dict.fromkeys(unwatched, self.picture.turn))
        self._read_ground(listed)

    def saw_capture(self, capture: Captured) -> None:
        """Record that a city changed hands."""
        self._read_city(capture.city, witnessed=True)
        if not self.sees_ground(capture.city):
            self.reveal((capture.city,))
        self.tell(capture)

    def read_cities(self, tiles: Iterable[Tile]) -> bool:
        """Record the cities and ruins on `tiles`, and return whether the seat learned anything."""
        known, cities, news = self.picture.knowledge.cities, self._truth.cities, False
        for tile in filter(self._sight.sites.__contains__, tiles):
            if known.get(tile) is not cities.get(tile):
                news |= self._read_city(tile)
        return news

    def read_installations(self, tiles: Iterable[Tile]) -> None:
        """Record the Installations built on explored `tiles` since they were last seen."""
        known, truth = self.picture.knowledge.ground, self._truth.ground
        for tile in filter(self._built.__contains__, tiles):
            if known[tile] != (ground := truth(tile) or 0):
                self.picture.revise_ground({tile: ground})

    def _would_be_identified(self, believed: Unit) -> bool:
        return self.fidelity(believed) >= IDENTIFIED

    def _is_submerged(self, unit: Unit) -> bool:
        if unit.surfaced or unit.tile in self._sonar:
            return False
        rules = self._truth.rules
        return can_hide(rules, rules.units[unit.type], self._truth.ground(unit.tile) or 0)

    def _read_city(self, tile: Tile, *, witnessed: bool = False) -> bool:
        city, before = self._truth.cities.get(tile), self.picture.knowledge.cities.get(tile)
        if city is None:
            self.picture.learn_ruins(tile)
            self.tell(Razed(tile))
            return True
        if city.owner != self.seat and self.watched.get(tile, 0) < IN_DETAIL:
            industry = before.industry if before else None
            city = KnownCity(city.name, city.size, city.owner, city.traits, industry)
        if before is None or (city.owner != before.owner and not witnessed):
            self.tell(Discovered(tile, anew=before is not None))
        if city != before:
            self.picture.learn_city(tile, city)
        return before is None or city.owner != before.owner

    def _read_ground(self, tiles: Sequence[Tile]) -> bool:
        known, truth = self.picture.knowledge.ground, self._truth.ground
        if fresh := list(filterfalse(known.__contains__, tiles)):
            self.picture.learn_ground({tile: truth(tile) or 0 for tile in fresh})
        if self._built:
            self.read_installations(tiles)
        return self.read_cities(tiles)

    def _read_units(self, tiles: Iterable[Tile]) -> dict[UnitId, None]:
        """Record the visible foreign units on `tiles`, and return their Contact ids.

        `tiles` must be in ascending order, and each must have a unit.
        """
        present: dict[UnitId, None] = {}
        stacks, seat, ids = self._truth.stacks, self.seat, self.contact_ids
        for tile in tiles:
            stack = stacks[tile]
            if stack[0].owner == seat == stack[-1].owner:  # Rivals never share a hex.
                continue
            if len(stack) > 1:
                known = all(map(ids.__contains__, stack))
                stack = sorted(stack, key=ids.__getitem__ if known else self._visible_order)
            for unit in stack:
                if unit.owner != seat and (fidelity := self.fidelity(unit)):
                    present[self._record(unit, fidelity, live=True)] = None
        return present

    def _visible_order(self, unit: Unit) -> tuple[int, list[str]]:
        """Return a sort key that uses only what can be seen of a unit.

        New Contacts are numbered in this order, so that their numbers do not reveal which unit is
        older.
        """
        if known := self.contact_ids.get(unit, 0):
            return known, []
        return 0, [f"{unit.type} {thirds_of(unit.strength)}", repr(self._detail_of(unit))]

    def _record(self, unit: Unit, fidelity: int, *, live: bool) -> UnitId:
        picture = self.picture
        if unit in self.contact_ids:
            number = self.contact_ids[unit]
            before = picture.knowledge.contacts[number]
        else:
            number, before = picture.forces.new_id(), None
            self.contact_ids[unit], self._unit_of_contact[number] = number, unit
            self._side.subjects[number] = unit_key(unit)
        owner = kind = thirds = detail = None
        if fidelity >= IDENTIFIED:
            owner, kind, thirds = unit.owner, unit.type, thirds_of(unit.strength)
            detail = self._detail_of(unit) if fidelity == DETAILED else None
        elif before and before.live:
            owner, kind = before.owner, before.type
        tile, turn, rules = unit.tile, picture.turn, picture.rules
        if not (before and before.live and before.type == kind):
            domain = rules.units[unit.type].domain
            contact = Contact(
                number, tile, turn, live, fidelity, owner, kind, thirds, detail, domain
            )
            first = before is None or before.seen < turn - rules.command.wary_turns
            self.tell(Sighted(contact, first))
            picture.learn_contact(contact)
            return number
        same = before.tile == tile and before.detail is detail and before.thirds == thirds
        if not (same and live and before.seen == turn and before.fidelity == fidelity):
            domain = before.domain
            contact = Contact(
                number, tile, turn, live, fidelity, owner, kind, thirds, detail, domain
            )
            if same and live:
                picture.knowledge.contacts[number] = contact  # Nothing that is indexed has changed.
            else:
                picture.learn_contact(contact)
        return number

    def _detail_of(self, unit: Unit) -> ContactDetail:
        return _detail(
            unit.strength,
            unit.disorder,
            grade_of(self._truth.rules, unit),
            unit.stance,
            unit.dug_in,
            unit.routed,
            unit.detachment,
            unit.supply,
            unit.cut_off,
        )
