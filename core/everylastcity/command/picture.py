"""The Intelligence Picture: a seat's forces and knowledge, indexed for making decisions."""

from dataclasses import replace
from functools import cached_property
from typing import Literal, TypeAlias

from everylastcity.command.chart import Chart
from everylastcity.command.lines import trace_supply
from everylastcity.command.threats import Threats
from everylastcity.content.ruleset import Ruleset
from everylastcity.content.units import Domain, Gait
from everylastcity.kernel.hexes import Grid, Tile, grid_of
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Forces, Unit, UnitId
from everylastcity.protocol.knowledge import Contact, Knowledge, KnownCity
from everylastcity.protocol.postures import Defend, HoldLine
from everylastcity.protocol.setup import Seat
from everylastcity.protocol.view import View
from everylastcity.rules.battlefield import Battlefield
from everylastcity.rules.supply import Network, Supply
from everylastcity.rules.troops import has, strengths_in

#: How a route treats the enemy. "bold" may go through it, "peaceful" only past it, and "wary" not
#: even next to it; "escorted" is wary except where a friendly combat unit stands.
Manner: TypeAlias = Literal["bold", "peaceful", "wary", "escorted"]
Tolls: TypeAlias = list[tuple[int, TileSet]]


def imagine(rules: Ruleset, contact: Contact) -> Unit | None:
    """The unit that a Contact stands for, or None if it is not identified.

    Without detail it is taken to be as strong as it could be, Green, in good order, on Advance.
    """
    if contact.type is None or contact.owner is None:
        return None
    unit = Unit(contact.id, contact.owner, contact.type, contact.tile, contact.tile, born=0)
    if detail := contact.detail:
        unit.strength, unit.disorder = detail.strength, detail.disorder
        unit.clashes = rules.clash.grades[detail.grade].clashes
        unit.stance, unit.dug_in = detail.stance, detail.dug_in
        unit.routed, unit.detachment, unit.supply = detail.routed, detail.detachment, detail.supply
    else:
        unit.strength = strengths_in(contact.thirds or 3)[1]
        unit.stance = "advance" if "combat" in rules.units[unit.type].abilities else None
    return unit


class Picture:
    """Everything that Postures, previews and the AI decide from. It can reach nothing hidden.

    `field` holds the seat's own units and those that it believes in: the Contacts that it
    observes now, and remembered ones that cannot have moved. Change a Picture's forces and
    knowledge through its methods, which keep the indexes true. `posts` keeps each front's share-out
    of hexes, and `quays` each crossing's quay, so that they hold for the whole turn.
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
        self.network = Network(rules)
        self._supply: Supply | None = None
        self._threats: Threats | None = None
        self._crowds: TileSet | None = None
        self.posts: dict[tuple[HoldLine | Defend, Domain], dict[UnitId, Tile | None]] = {}
        self.quays: dict[tuple[object, ...], Tile | None] = {}
        self._tolls: dict[tuple[Gait, Manner], tuple[tuple[TileSet, ...], Tolls]] = {}
        for contact in known.contacts.values():
            self._believe(contact)

    @staticmethod
    def of(view: View) -> "Picture":
        """The Picture that a View gives."""
        grid = grid_of(view.atlas.width, view.atlas.height)
        return Picture(view.rules, grid, view.seat, view.turn, view.forces, view.knowledge)

    def succeed(self, last: "Picture") -> None:
        """Start from the work of the seat's Picture of last turn, which is not used again."""
        self.chart, self.network, self.sight = last.chart, last.network, last.sight

    def supposing(self, forces: Forces) -> "Picture":
        """The Picture as it would be with other forces. It shares this one's knowledge."""
        other = Picture(self.rules, self.grid, self.seat, self.turn, forces, self.knowledge)
        other.chart, other._supply = self.chart, self.supply
        return other

    @cached_property
    def chart(self) -> Chart:
        """The Terrain Record as tile sets."""
        chart = Chart(self.rules, self.grid, self.knowledge.ground)
        chart.cities = TileSet.of(self.grid, self.knowledge.cities)
        return chart

    @cached_property
    def sight(self) -> TileSet:
        """The hexes in sight at the last survey."""
        return TileSet.of(self.grid, self.knowledge.sight)

    @property
    def supply(self) -> Supply:
        """The seat's supply as far as it knows, as of the last `retrace` or else the first look."""
        if self._supply is None:
            enemies = self.believed.values()
            self._supply = trace_supply(self.rules, self.chart, self.forces, enemies, self.network)
        return self._supply

    def supply_with(self, unit: Unit, tile: Tile) -> Supply:
        """The supply as it would be with a unit at `tile`, no longer keeping its own hex open."""
        moved = unit.copy()
        moved.tile, moved.emplaced = tile, False
        forces = replace(self.forces, units=self.forces.units | {unit.id: moved})
        return trace_supply(self.rules, self.chart, forces, self.believed.values())

    def retrace(self) -> None:
        """Have `supply` worked out again. It is too dear to follow every step of a Cascade."""
        self._supply = None

    def learn_sight(self, tiles: TileSet) -> None:
        """Record which hexes are in sight."""
        if tiles != self.sight:
            self.sight, self.knowledge.sight = tiles, tuple(tiles)

    def learn_ruins(self, tile: Tile) -> None:
        """Record that a known city has been razed."""
        self.knowledge.ruins[tile] = self.knowledge.cities.pop(tile).name
        self.chart.cities -= TileSet.of(self.grid, (tile,))
        self._cities_changed()

    def learn_ground(self, found: dict[Tile, int]) -> None:
        """Add hexes to the Terrain Record."""
        chart = self.chart
        self.knowledge.ground.update(found)
        chart.add(found, self.knowledge.ground)
        self._tolls.clear()

    def revise_ground(self, changed: dict[Tile, int]) -> None:
        """Change explored hexes in the Terrain Record."""
        chart = self.chart
        self.knowledge.ground.update(changed)
        chart.revise(changed, self.knowledge.ground)
        self.network = Network(self.rules)
        self._tolls.clear()

    def learn_city(self, tile: Tile, city: KnownCity) -> None:
        """Record a city as it is now."""
        before, self.knowledge.cities[tile] = self.knowledge.cities.get(tile), city
        if before is None or before.owner != city.owner:
            self.chart.cities |= TileSet.of(self.grid, (tile,))
            self._cities_changed()

    def note(self, contact: Contact) -> None:
        """Record a Contact, in place of any with its id."""
        if before := self.knowledge.contacts.get(contact.id):
            self._disbelieve(before)
        self.knowledge.contacts[contact.id] = contact
        self._believe(contact)

    def forget(self, contact: UnitId) -> None:
        """Drop a Contact."""
        self._disbelieve(self.knowledge.contacts.pop(contact))

    def lift(self, unit: Unit) -> None:
        """Take one of the seat's units off its hex, before its tile changes."""
        was_full = self.field.is_full(unit.tile, self.seat)
        self.field.lift(unit)
        if was_full:
            self._recount(unit.tile)

    def place(self, unit: Unit) -> None:
        """Put one of the seat's units on its hex."""
        self.field.place(unit)
        if self.field.is_full(unit.tile, self.seat):
            self._recount(unit.tile)

    def members(self, formation: int) -> list[Unit]:
        """Those who were in a Formation when this was first asked, and are still in the game."""
        return [unit for unit in self._rosters.get(formation, ()) if unit.id in self.forces.units]

    def threat(self, domain: Domain = "land") -> tuple[TileSet, TileSet]:
        """The hexes that an enemy holds, and those next to one of `domain` seen now or lately."""
        if self._threats is None:
            cities = self.knowledge.cities
            self._threats = Threats(self.grid, (t for t in cities if cities[t].owner != self.seat))
            for contact in self.knowledge.contacts.values():
                self._count(contact, 1)
        return self._threats.of(domain)

    def crowds(self) -> TileSet:
        """The hexes that are full of the seat's units."""
        if self._crowds is None:
            field, most = self.field, self.rules.land.stack
            stacks = [tile for tile, stack in field.stacks.items() if len(stack) >= most]
            self._crowds = TileSet.of(self.grid, (t for t in stacks if field.is_full(t, self.seat)))
        return self._crowds

    def docks(self) -> TileSet:
        """The seat's cities that a ship can enter."""
        cities = self.forces.cities
        return TileSet.of(self.grid, (t for t in cities if self.field.is_dock(t, self.seat)))

    def open_to(self, unit: Unit) -> TileSet:
        """The hexes where a unit may hope to stop: it can enter them, and no one is in the way."""
        gait = self.rules.units[unit.type].gait
        tiles = self.chart.footing(gait) - self.threat()[0]
        if gait == "ship" or has(self.rules, unit, "combat"):
            own = TileSet.of(self.grid, (unit.tile,) if unit.aboard is None else ())
            tiles -= self.crowds() - own
        return tiles | self.docks() if gait == "ship" else tiles

    def tolls(self, gait: Gait, manner: Manner) -> Tolls:
        """What a route pays to enter each hex. The sets do not overlap."""
        held, danger = self.threat("sea" if gait == "ship" else "land")
        if manner == "escorted":  # It depends on where every friend stands, so it is not kept.
            field, seat = self.field, self.seat
            guarded = (tile for tile in danger.among(field.stacks) if field.combatants(tile, seat))
            danger -= TileSet.of(self.grid, guarded)
            return self._weigh(gait, manner, held, danger, TileSet(self.grid))
        basis, kept = (held, danger, self.crowds()), self._tolls.get((gait, manner))
        if kept is None or kept[0] != basis:
            kept = self._tolls[gait, manner] = basis, self._weigh(gait, manner, *basis)
        return kept[1]

    def _weigh(
        self, gait: Gait, manner: Manner, held: TileSet, danger: TileSet, full: TileSet
    ) -> Tolls:
        command = self.rules.command
        surcharges = [(command.crowd_toll, full - danger - held)]
        if manner in ("bold", "peaceful"):
            surcharges.append((command.danger_toll, danger - full - held))
            surcharges.append((command.danger_toll + command.enemy_toll, (danger & full) - held))
        if manner == "bold":
            surcharges.append((command.enemy_toll, held))
        special = held | danger | full
        tolls = [(self.rules.land.road_cost, self.docks())] if gait == "ship" else []
        for cost, ground in self.chart.costs(gait).items():
            tolls.append((cost, ground - special))
            tolls += [(cost + extra, ground & where) for extra, where in surcharges]
        return tolls

    @cached_property
    def _rosters(self) -> dict[int | None, list[Unit]]:
        rosters: dict[int | None, list[Unit]] = {}
        for unit in self.forces.units.values():
            rosters.setdefault(unit.formation, []).append(unit)
        return rosters

    def _recount(self, tile: Tile) -> None:
        if self._crowds is not None:
            here, full = TileSet.of(self.grid, (tile,)), self.field.is_full(tile, self.seat)
            self._crowds = self._crowds | here if full else self._crowds - here

    def _believe(self, contact: Contact) -> None:
        stays = contact.type is not None and self.rules.units[contact.type].gait == "fixed"
        if (contact.live or stays) and (unit := imagine(self.rules, contact)):
            self.believed[contact.id] = unit
            self.field.place(unit)
        self._count(contact, 1)

    def _disbelieve(self, contact: Contact) -> None:
        self._count(contact, -1)
        if unit := self.believed.pop(contact.id, None):
            self.field.lift(unit)

    def _count(self, contact: Contact, change: int) -> None:
        if self._threats:
            there = contact.live or contact.id in self.believed
            if there or contact.seen >= self.turn - self.rules.command.wary_turns:
                self._threats.count(contact.tile, contact.domain, change, there=there)

    def _cities_changed(self) -> None:
        self._threats = None
        self._tolls.clear()
