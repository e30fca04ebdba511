"""One seat's eyes during a turn: the only way that a true fact becomes its knowledge."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from everylastcity.command.picture import Picture
from everylastcity.engine.state import SeatState, unit_key
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.events import (
    Captured,
    Discovered,
    Event,
    Moved,
    Pace,
    Party,
    Razed,
    Sighted,
)
from everylastcity.protocol.forces import Unit, UnitId
from everylastcity.protocol.knowledge import (
    DETAILED,
    GLIMPSED,
    IDENTIFIED,
    UNSEEN,
    Contact,
    Detail,
)
from everylastcity.rules.battlefield import Battlefield
from everylastcity.rules.sight import Outlook, can_hide
from everylastcity.rules.troops import domain_of, grade_of, has, thirds_of


class Observer:
    """Keeps a seat's knowledge and events in step with what its `outlook` shows of `truth`."""

    def __init__(
        self, side: SeatState, picture: Picture, truth: Battlefield, built: Collection[Tile]
    ) -> None:
        """`built` has the hexes whose ground has changed since the map was made."""
        self.seat = picture.seat
        self.picture = picture
        self._side = side
        self._truth = truth
        self._built = built
        self.outlook = Outlook.blind(truth.grid)
        self._taken_in: dict[Outlook, None] = {}
        self._contact_of = {key: contact for contact, key in side.subjects.items()}

    def tell(self, event: Event) -> None:
        """Add to the seat's events."""
        self._side.events.append(event)

    def fidelity(self, unit: Unit) -> int:
        """How well the seat sees a unit now."""
        if unit.owner == self.seat:
            return DETAILED
        if unit.aboard is not None or (not unit.surfaced and self._could_hide(unit)):
            return UNSEEN
        return self.outlook.fidelity(unit.tile)

    def contact_for(self, unit: Unit) -> Contact | None:
        """The seat's Contact for a foreign unit, if it has one."""
        return self.picture.knowledge.contacts.get(self._contact_of.get(unit_key(unit), 0))

    def party(self, unit: Unit) -> Party:
        """A unit that is the seat's own or one of its Contacts, as the seat would name it."""
        if unit.owner == self.seat:
            return Party(unit.id, unit.tile, unit.owner, unit.type)
        if unit_key(unit) not in self._contact_of:  # It was raised since the last survey.
            self.refresh(unit)
        contact = self.picture.knowledge.contacts[self._contact_of[unit_key(unit)]]
        return Party(contact.id, unit.tile, contact.owner, contact.type)

    def survey(self, outlook: Outlook) -> None:
        """Look afresh. What is no longer in view is remembered as it was."""
        known, turn = self.picture.knowledge, self.picture.turn
        listed = TileSet.of(self._truth.grid, known.sight)
        watched = listed | self.outlook.ground
        known.seen.update(dict.fromkeys(watched - outlook.ground, turn))
        for tile in outlook.ground - watched:
            known.seen.pop(tile, None)
        if outlook.ground != listed:
            known.sight = tuple(outlook.ground)
        self.outlook, self._taken_in = outlook, {}
        self._read_ground(outlook.ground)
        present = self._read_units(
            outlook.glimpsed & TileSet.of(self._truth.grid, self._truth.stacks)
        )
        for contact in list(known.contacts.values()):
            if contact.id in present:
                continue
            # One that should be in plain view and is not, is gone.
            believed = self.picture.believed.get(contact.id)
            if believed and contact.tile in outlook.identified and not self._could_hide(believed):
                self.forget(contact.id)
            elif contact.live:
                self.picture.note(replace(contact, live=False))

    def widen(self, more: Outlook) -> bool:
        """Take in what a mover sees, and say whether it found a unit or a city."""
        if more in self._taken_in:  # A column sees the same things over and over.
            return False
        self._taken_in[more] = None
        before = self.outlook
        if before.covers(more):
            return False
        ground = more.ground - before.ground
        sharper = (
            (more.glimpsed - before.glimpsed)
            | (more.identified - before.identified)
            | (more.detailed - before.detailed)
        )
        sounded = more.sounded - before.sounded
        self.outlook = before | more
        for tile in ground:
            self.picture.knowledge.seen.pop(tile, None)
        news = self._read_ground(ground)
        sharper |= TileSet.of(self._truth.grid, filter(self._has_diver, sounded))
        present = self._read_units(tile for tile in sharper if tile in self._truth.stacks)
        plain = sharper & more.identified
        for unit in list(self.picture.believed.values()) if plain else ():
            if unit.id not in present and unit.tile in plain:
                self.forget(unit.id)
                news = True
        return news or bool(present)

    def saw_move(self, unit: Unit, origin: Tile, pace: Pace) -> None:
        """Follow a unit that has just stepped from `origin`, as far as it can be seen."""
        if unit.owner == self.seat:
            self._tell_step(unit.id, origin, unit.tile, pace)
            return
        contact = self.contact_for(unit)
        if contact and contact.live and self.fidelity(unit):
            self._tell_step(contact.id, origin, unit.tile, pace)
        self.refresh(unit)

    def refresh(self, unit: Unit) -> None:
        """Bring a foreign unit's Contact up to date, or note that it has gone out of view."""
        if unit.owner == self.seat:
            return
        if fidelity := self.fidelity(unit):
            self._record(unit, fidelity, live=True)
        elif (contact := self.contact_for(unit)) and contact.live:
            self.picture.note(replace(contact, live=False))

    def exchanged_fire_with(self, unit: Unit) -> None:
        """Learn where the other side of an exchange is, if it is out of sight."""
        if not self.fidelity(unit):
            self._record(unit, GLIMPSED, live=False)

    def forget(self, contact: UnitId) -> None:
        """Drop a Contact."""
        del self._contact_of[self._side.subjects.pop(contact)]
        self.picture.forget(contact)

    def recall(self, tiles: TileSet) -> None:
        """Know some ground and its cities, as of now, without having them in sight."""
        known, turn = self.picture.knowledge, self.picture.turn
        watched = TileSet.of(tiles.grid, known.sight) | self.outlook.ground
        known.seen.update(dict.fromkeys(tiles - watched, turn))
        self._read_ground(tiles)

    def witness(self, capture: Captured) -> None:
        """See a city change hands."""
        self._read_city(capture.city, witnessed=True)
        self.recall(TileSet.of(self._truth.grid, (capture.city,)))
        self.tell(capture)

    def read_cities(self, tiles: TileSet) -> bool:
        """Record the cities and ruins on some hexes as they are now, and say if that is news."""
        known, cities = self.picture.knowledge.cities, self._truth.cities
        places = tiles and tiles & TileSet.of(tiles.grid, (*known, *cities))
        return any([self._read_city(tile) for tile in places])  # noqa: C419 - every city is read

    def read_installations(self, tiles: TileSet) -> None:
        """Record what has been built on some explored hexes since they were last seen."""
        known, truth = self.picture.knowledge.ground, self._truth.ground
        changed = {t: truth(t) or 0 for t in self._built if t in tiles and known[t] != truth(t)}
        if changed:
            self.picture.revise_ground(changed)

    def _tell_step(self, mover: UnitId, origin: Tile, tile: Tile, pace: Pace) -> None:
        events = self._side.events
        last = events[-1] if events else None
        if isinstance(last, Moved) and (last.unit, last.pace) == (mover, pace):
            events[-1] = Moved(mover, (*last.path, tile), pace)
        else:
            self.tell(Moved(mover, (origin, tile), pace))

    def _has_diver(self, tile: Tile) -> bool:
        truth = self._truth
        return any(has(truth.rules, unit, "submerge") for unit in truth.enemies(tile, self.seat))

    def _could_hide(self, unit: Unit) -> bool:
        rules = self._truth.rules
        kind = rules.units[unit.type]
        if "submerge" not in kind.abilities or unit.tile in self.outlook.sounded:
            return False
        return can_hide(rules, kind, self._truth.ground(unit.tile) or 0)

    def _read_city(self, tile: Tile, *, witnessed: bool = False) -> bool:
        city, before = self._truth.cities.get(tile), self.picture.knowledge.cities.get(tile)
        if city is None:
            self.picture.learn_ruins(tile)
            self.tell(Razed(tile))
            return True
        if city.owner != self.seat and tile not in self.outlook.detailed:
            city = replace(city, industry=before.industry if before else None)
        if before is None or (city.owner != before.owner and not witnessed):
            self.tell(Discovered(tile, anew=before is not None))
        if city != before:
            self.picture.learn_city(tile, city)
        return before is None or city.owner != before.owner

    def _read_ground(self, tiles: TileSet) -> bool:
        if fresh := tiles - self.picture.chart.explored:
            self.picture.learn_ground({tile: self._truth.ground(tile) or 0 for tile in fresh})
        self.read_installations(tiles)
        return self.read_cities(tiles)

    def _read_units(self, tiles: Iterable[Tile]) -> dict[UnitId, None]:
        """Record the foreign units on some hexes, which are in tile order."""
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
        """New Contacts are numbered by their looks, so a closer view finds no clue to their age."""
        if known := self._contact_of.get(unit_key(unit), 0):
            return known, []
        return 0, [repr(self._describe(0, unit, n, live=True)) for n in (IDENTIFIED, DETAILED)]

    def _record(self, unit: Unit, fidelity: int, *, live: bool) -> UnitId:
        picture, key = self.picture, unit_key(unit)
        if key not in self._contact_of:
            self._contact_of[key] = picture.forces.new_id()
            self._side.subjects[self._contact_of[key]] = key
        contact = self._describe(self._contact_of[key], unit, fidelity, live=live)
        before = picture.knowledge.contacts.get(contact.id)
        if before and before.live and contact.type is None:
            contact = replace(contact, owner=before.owner, type=before.type)
        if before is None or not before.live or before.type != contact.type:
            lately = picture.turn - self._truth.rules.command.wary_turns
            self.tell(Sighted(contact, first=before is None or before.seen < lately))
        if contact != before:
            picture.note(contact)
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
            detail = Detail(unit.strength, unit.disorder, grade, *condition)
        return Contact(*place, unit.owner, unit.type, thirds_of(unit.strength), detail, domain)
