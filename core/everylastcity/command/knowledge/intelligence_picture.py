"""The Intelligence Picture: a seat's forces and knowledge, indexed for making decisions."""

from collections.abc import Callable, Container
from dataclasses import replace
from functools import cached_property
from typing import Literal, TypeAlias

from everylastcity.command.knowledge.enemy_positions import CountedHexes, EnemyPositions
from everylastcity.command.knowledge.known_terrain import KnownTerrain
from everylastcity.command.knowledge.supply_lines import trace_supply
from everylastcity.command.knowledge.unit_roster import UnitRoster
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.unit_schema import Domain, Gait
from everylastcity.kernel.hex_grid import Grid, Tile, grid_of
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import Contact, Knowledge, KnownCity
from everylastcity.protocol.owned_units_and_cities import Forces, Unit, UnitId
from everylastcity.protocol.postures import Defend, HoldLine, Posture
from everylastcity.protocol.seat_view import View
from everylastcity.rules.supply import Supply, SupplyNetwork
from everylastcity.rules.unit_capabilities import has_ability, move_points, strengths_in
from everylastcity.rules.who_fights_whom import Battlefield

#: How a route treats the enemy. "bold" may go through it, "peaceful" may go next to it, and "wary"
#: may not. "escorted" is like "wary", except on hexes where a friendly combat unit stands.
RouteCaution: TypeAlias = Literal["bold", "peaceful", "wary", "escorted"]


def assumed_unit(rules: Ruleset, contact: Contact) -> Unit | None:
    """Return the unit that a Contact is assumed to be, or None if it is not identified.

    Without detail it is assumed to be as strong as it could be, Green, in good order and on
    Advance.
    """
    if contact.type is None or contact.owner is None:
        return None
    unit = Unit(contact.id, contact.owner, contact.type, contact.tile, contact.tile, born=0)
    _assume_condition(rules, unit, contact)
    return unit


def _assume_condition(rules: Ruleset, unit: Unit, contact: Contact) -> None:
    if detail := contact.detail:
        unit.strength, unit.disorder = detail.strength, detail.disorder
        unit.clashes = rules.clash.grades[detail.grade].clashes
        unit.stance, unit.dug_in = detail.stance, detail.dug_in
        unit.routed, unit.detachment, unit.supply = detail.routed, detail.detachment, detail.supply
        unit.cut_off = detail.cut_off
    else:
        unit.strength = strengths_in(contact.thirds or 3)[1]
        unit.stance = "advance" if "combat" in rules.units[unit.type].abilities else None
        unit.disorder = unit.clashes = 0
        unit.dug_in = unit.routed = unit.detachment = False
        unit.supply = "supplied"


class Picture:
    """One seat's forces and knowledge, from which Postures, previews and the AI decide.

    It has no reference to anything hidden. `field` holds the seat's own units and the `believed`
    enemy units: the Contacts observed now, and remembered ones that cannot have moved.

    Change a Picture's forces and knowledge only through its methods, which keep the indexes valid.
    `posts` caches each front's posts and `quays` each crossing's quay, so that they stay the same
    for the whole turn. `marches` has the long routes found to each hex, for other units to share.
    """

    def __init__(
        self, rules: Ruleset, grid: Grid, seat: Seat, turn: int, forces: Forces, known: Knowledge
    ) -> None:
        self.rules = rules
        self.grid = grid
        self.seat = seat
        self.turn = turn
        self.forces = forces
        self.knowledge = known
        self.field = Battlefield(rules, grid, known.ground.get, known.cities, forces.units.values())
        self.believed: dict[UnitId, Unit] = {}
        self.network = SupplyNetwork(rules)
        self._supply: Supply | None = None
        self._enemy: EnemyPositions | None = None
        self._full: CountedHexes | None = None
        self._roster: UnitRoster | None = None
        self._docks: TileSet | None = None
        self.posts: dict[tuple[HoldLine | Defend, Domain], dict[UnitId, Tile | None]] = {}
        self._speeds: dict[int, dict[Unit, int]] = {}
        self.marches: dict[tuple[Tile, Gait, RouteCaution, bool], list[tuple[Tile, ...]]] = {}
        self.quays: dict[tuple[object, ...], Tile | None] = {}
        for contact in known.contacts.values():
            self._index_contact(contact)

    @staticmethod
    def of(view: View) -> "Picture":
        """Build the Picture of a View."""
        grid = grid_of(view.atlas.width, view.atlas.height)
        return Picture(view.rules, grid, view.seat, view.turn, view.forces, view.knowledge)

    def reuse_caches(self, last: "Picture") -> None:
        """Take over the caches of the seat's Picture of last turn, which must not be used again."""
        self.known_terrain, self.network = last.known_terrain, last.network

    def with_forces(self, forces: Forces) -> "Picture":
        """Return a Picture with other forces. It shares this one's knowledge."""
        other = Picture(self.rules, self.grid, self.seat, self.turn, forces, self.knowledge)
        other.known_terrain, other._supply = self.known_terrain, self.supply
        return other

    @cached_property
    def known_terrain(self) -> KnownTerrain:
        """The Terrain Record as tile sets."""
        known_terrain = KnownTerrain(self.rules, self.grid, self.knowledge.ground)
        known_terrain.cities = TileSet.of(self.grid, self.knowledge.cities)
        return known_terrain

    @cached_property
    def sight(self) -> TileSet:
        """The hexes that were in sight when the seat's sight was last updated."""
        return TileSet.of(self.grid, self.knowledge.sight)

    @property
    def supply(self) -> Supply:
        """The seat's supply as far as it knows. It is cached until `invalidate_supply`."""
        return self._supply or self.trace_supply()

    def trace_supply(self) -> Supply:
        """Compute `supply` now. Before anything moves, last turn's floods can still be used."""
        enemies, terrain = self.believed.values(), self.known_terrain
        self._supply = trace_supply(self.rules, terrain, self.forces, enemies, self.network)
        return self._supply

    @cached_property
    def supply_without_enemies(self) -> Supply:
        """The supply as it would be with no enemy in the way, when this was first asked for."""
        return trace_supply(self.rules, self.known_terrain, self.forces, ())

    def supply_with(self, unit: Unit, tile: Tile) -> Supply:
        """Return the supply as it would be if a unit left its hex and stood at `tile`."""
        moved = unit.copy()
        moved.tile, moved.emplaced = tile, False
        forces = replace(self.forces, units=self.forces.units | {unit.id: moved})
        return trace_supply(self.rules, self.known_terrain, forces, self.believed.values())

    def invalidate_supply(self) -> None:
        """Drop the cached `supply`. It is too slow to trace again after every step of a Cascade."""
        self._supply = None

    def learn_ruins(self, tile: Tile) -> None:
        """Record that a known city has been razed."""
        city = self.knowledge.cities.pop(tile)
        self.knowledge.ruins[tile] = city.name
        self.known_terrain.cities -= TileSet.of(self.grid, (tile,))
        self._city_changed_hands(tile, city, None)

    def learn_ground(self, found: dict[Tile, int]) -> None:
        """Add hexes to the Terrain Record."""
        known_terrain = self.known_terrain
        self.knowledge.ground.update(found)
        known_terrain.add(found, self.knowledge.ground)
        self._docks = None

    def revise_ground(self, changed: dict[Tile, int]) -> None:
        """Change explored hexes in the Terrain Record."""
        known_terrain = self.known_terrain
        self.knowledge.ground.update(changed)
        known_terrain.revise(changed, self.knowledge.ground)
        self.network = SupplyNetwork(self.rules)

    def learn_city(self, tile: Tile, city: KnownCity) -> None:
        """Record a city as it is now."""
        before, self.knowledge.cities[tile] = self.knowledge.cities.get(tile), city
        if before is None:
            self.known_terrain.cities |= TileSet.of(self.grid, (tile,))
        if before is None or before.owner != city.owner:
            self._city_changed_hands(tile, before, city)

    def _city_changed_hands(
        self, tile: Tile, before: KnownCity | None, after: KnownCity | None
    ) -> None:
        self._docks = None
        if self._enemy and after and after.owner != self.seat:
            self._enemy.held.add(tile)
        if self._enemy and before and before.owner != self.seat:
            self._enemy.held.remove(tile)

    def learn_contact(self, contact: Contact) -> None:
        """Record a Contact, replacing any that has the same id."""
        contacts, number = self.knowledge.contacts, contact.id
        before, contacts[number] = contacts.get(number), contact
        unit = self.believed.get(number)
        # Most changes are a step or a loss of a unit that stays in view: update it in place.
        if not (before and before.live and contact.live and before.type == contact.type):
            if before:
                self._unindex_contact(before)
            self._index_contact(contact)
            return
        if unit and (contact.detail is not before.detail or contact.thirds != before.thirds):
            _assume_condition(self.rules, unit, contact)
        if contact.tile != before.tile:
            if unit:
                self.field.remove(unit)
                unit.tile = unit.origin = contact.tile
                self.field.place(unit)
            if self._enemy:
                self._enemy.add(contact.tile, contact.domain, there=True)
                self._enemy.remove(before.tile, contact.domain, there=True)

    def forget_contact(self, contact: UnitId) -> None:
        """Remove a Contact."""
        self._unindex_contact(self.knowledge.contacts.pop(contact))

    def remove(self, unit: Unit) -> None:
        """Take one of the seat's units off its hex. Call this before its tile changes."""
        self.field.remove(unit)
        full, tile = self._full, unit.tile
        if full and tile in full.counts and not self.field.is_full(tile, self.seat):
            full.remove(tile)

    def place(self, unit: Unit) -> None:
        """Put one of the seat's units on its hex."""
        self.field.place(unit)
        full, tile = self._full, unit.tile
        if full and tile not in full.counts and self.field.is_full(tile, self.seat):
            full.add(tile)

    def roster(self) -> UnitRoster:
        """Return the seat's units by type and by crossing."""
        if not (self._roster and self._roster.is_complete()):
            self._roster = UnitRoster(self.rules, self.forces)
        return self._roster

    def forget_roster(self) -> None:
        """Call this after giving a unit an Embark or an Invade that was not in its order stack."""
        self._roster = None

    def members(self, formation: int) -> list[Unit]:
        """Return the surviving units that were in a Formation when this was first called."""
        return [unit for unit in self._members.get(formation, ()) if unit.id in self.forces.units]

    def speeds(self, formation: int) -> dict[Unit, int]:
        """Return the Move of each member of a Formation, as it was when first asked for."""
        if formation not in self._speeds:
            members = self.members(formation)
            self._speeds[formation] = {unit: move_points(self.rules, unit) for unit in members}
        return self._speeds[formation]

    def doing(self, job: Posture) -> list[Unit]:
        """Return the units that have a job, and had it when this was first called for any job."""
        units = self.forces.units
        return [unit for unit in self._jobs.get(job, ()) if unit.id in units and unit.job == job]

    def held(self) -> Container[Tile]:
        """Return the hexes that the enemy holds: foreign cities, and where its units are."""
        return (self._enemy or self._index_enemy()).held.counts

    def danger(self, domain: Domain = "land") -> Container[Tile]:
        """Return the hexes at or next to an enemy of `domain` that is or lately was seen."""
        return (self._enemy or self._index_enemy()).danger(domain)

    def full(self) -> Container[Tile]:
        """Return the hexes that are full of the seat's units."""
        return (self._full or self._index_full()).counts

    def threat(self, domain: Domain = "land") -> tuple[TileSet, TileSet]:
        """Return `held` and `danger` as tile sets. To test single hexes, those are quicker."""
        enemy = self._enemy or self._index_enemy()
        return enemy.held.tiles(), enemy.lately[domain].around()

    def full_hexes(self) -> TileSet:
        """Return `full` as a tile set."""
        return (self._full or self._index_full()).tiles()

    def docks(self) -> TileSet:
        """Return the seat's cities that a ship can enter."""
        if self._docks is None:
            docks = (t for t in self.forces.cities if self.field.is_dock(t, self.seat))
            self._docks = TileSet.of(self.grid, docks)
        return self._docks

    def can_stop(self, unit: Unit, tile: Tile) -> bool:
        """Return whether a unit may be able to stop on a hex: passable, not held and not full."""
        field, gait = self.field, self.rules.units[unit.type].gait
        if gait == "ship" and tile in self.forces.cities:
            return field.is_dock(tile, self.seat)
        if tile in self.held() or not field.entry_costs(gait)[field.ground(tile)]:
            return False
        return field.has_room(tile, unit) or (tile == unit.tile and unit.aboard is None)

    def open_to(self, unit: Unit) -> TileSet:
        """Return every hex for which `can_stop` is true."""
        gait = self.rules.units[unit.type].gait
        tiles = self.known_terrain.passable(gait) - self.threat()[0]
        if gait == "ship" or has_ability(self.rules, unit, "combat"):
            own = TileSet.of(self.grid, (unit.tile,) if unit.aboard is None else ())
            tiles -= self.full_hexes() - own
        return tiles | self.docks() if gait == "ship" else tiles

    @cached_property
    def _jobs(self) -> dict[Posture | None, list[Unit]]:
        jobs: dict[Posture | None, list[Unit]] = {}
        for unit in self.forces.units.values():
            jobs.setdefault(unit.job, []).append(unit)
        return jobs

    @cached_property
    def _members(self) -> dict[int | None, list[Unit]]:
        rosters: dict[int | None, list[Unit]] = {}
        for unit in self.forces.units.values():
            rosters.setdefault(unit.formation, []).append(unit)
        return rosters

    def _index_full(self) -> CountedHexes:
        field, most = self.field, self.rules.land.stack
        crowded = [tile for tile, stack in field.stacks.items() if len(stack) >= most]
        self._full = CountedHexes(self.grid, [t for t in crowded if field.is_full(t, self.seat)])
        return self._full

    def _index_enemy(self) -> EnemyPositions:
        foreign = [tile for tile, city in self.knowledge.cities.items() if city.owner != self.seat]
        enemy = self._enemy = EnemyPositions(self.grid, foreign)
        for contact in self.knowledge.contacts.values():
            self._count_enemy(contact, enemy.add)
        return enemy

    def _index_contact(self, contact: Contact) -> None:
        kind = contact.type
        stays = contact.live or (kind is not None and self.rules.units[kind].gait == "fixed")
        if stays and (unit := assumed_unit(self.rules, contact)):
            self.believed[contact.id] = unit
            self.field.place(unit)
        if self._enemy:
            self._count_enemy(contact, self._enemy.add)

    def _unindex_contact(self, contact: Contact) -> None:
        if self._enemy:
            self._count_enemy(contact, self._enemy.remove)
        if unit := self.believed.pop(contact.id, None):
            self.field.remove(unit)

    def _count_enemy(self, contact: Contact, change: Callable[..., None]) -> None:
        there = contact.live or contact.id in self.believed
        if there or contact.seen >= self.turn - self.rules.command.wary_turns:
            change(contact.tile, contact.domain, there=there)
