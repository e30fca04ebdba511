"""Units on ground: who defends, who reacts, where there is room, and where a loser can go.

The engine keeps one of the true world, and each seat one of what it believes, so that a preview
and the Clash itself ask the same questions of the same code.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice, pairwise

from everylastcity.content.ground import AIRFIELD, PLAINS, Ground, is_water
from everylastcity.content.ruleset import Ruleset
from everylastcity.kernel.hexes import Grid, Tile
from everylastcity.protocol.events import Fire
from everylastcity.protocol.forces import Unit, UnitId
from everylastcity.protocol.knowledge import KnownCity
from everylastcity.protocol.postures import Intercept
from everylastcity.protocol.setup import Seat
from everylastcity.rules.clash import ANTI_AIR, Exchange, Setting, defence_modifiers, power, weigh
from everylastcity.rules.movement import Stride, entry_cost, must_ford
from everylastcity.rules.troops import (
    can_capture,
    can_fire,
    domain_of,
    grade_of,
    has,
    has_zone,
    is_armed,
    is_broken,
    may_react,
    move_points,
    stance_of,
)

_OPEN_SKY = Setting(PLAINS, PLAINS, None, None, 0)


class Battlefield:
    """An index of units by hex. `ground` gives None for a hex that is not known.

    A unit that is aboard a ship is in no stack: `cargo` finds it.
    """

    def __init__(
        self,
        rules: Ruleset,
        grid: Grid,
        ground: Callable[[Tile], Ground | None],
        cities: Mapping[Tile, KnownCity],
        units: Iterable[Unit],
    ) -> None:
        self.rules = rules
        self.grid = grid
        self.ground = ground
        self.cities = cities
        self.stacks: dict[Tile, list[Unit]] = {}
        self._holds: dict[tuple[Seat, UnitId], list[Unit]] = {}
        for unit in units:
            self.place(unit)

    def place(self, unit: Unit) -> None:
        """Add a unit at its tile."""
        if unit.aboard is None:
            self.stacks.setdefault(unit.tile, []).append(unit)
        else:
            self._holds.setdefault((unit.owner, unit.aboard), []).append(unit)

    def lift(self, unit: Unit) -> None:
        """Remove a unit. Do this before its tile or its ship changes."""
        if unit.aboard is not None:
            self._holds[unit.owner, unit.aboard].remove(unit)
            return
        stack = self.stacks[unit.tile]
        stack.remove(unit)
        if not stack:
            del self.stacks[unit.tile]

    def cargo(self, ship: Unit) -> list[Unit]:
        """The units aboard a ship, lowest number first."""
        return sorted(self._holds.get((ship.owner, ship.id), ()), key=lambda unit: unit.id)

    def berths(self, ship: Unit, unit: Unit) -> int:
        """How many more units like `unit` a ship could take aboard."""
        kind, domain = self.rules.units[ship.type], domain_of(self.rules, unit)
        taken = sum(domain_of(self.rules, each) == domain for each in self.cargo(ship))
        return {"land": kind.carries, "air": kind.hangar, "sea": 0}[domain] - taken

    def is_water(self, tile: Tile) -> bool:
        """Whether a hex is known to be water."""
        ground = self.ground(tile)
        return ground is not None and is_water(ground)

    def is_dock(self, tile: Tile, seat: Seat) -> bool:
        """Whether `tile` is a city of `seat` that stands by the water."""
        held = tile in self.cities and self.cities[tile].owner == seat
        return held and any(map(self.is_water, self.grid.neighbours(tile)))

    def is_base(self, tile: Tile, seat: Seat) -> bool:
        """Whether aircraft of `seat` can fly from the ground at `tile`."""
        if tile in self.cities:
            return self.cities[tile].owner == seat
        return bool((self.ground(tile) or 0) & AIRFIELD) and not self.enemies(tile, seat)

    def defends(self, unit: Unit) -> bool:
        """Whether an enemy must fight `unit` to enter its hex. A ship in port does not defend."""
        kind = self.rules.units[unit.type]
        return kind.defends or (kind.gait == "ship" and unit.tile not in self.cities)

    def takes_room(self, unit: Unit, tile: Tile) -> bool:
        """Whether `unit` would count toward the most that `tile` holds."""
        kind = self.rules.units[unit.type]
        return "combat" in kind.abilities or (kind.gait == "ship" and tile not in self.cities)

    def enemies(self, tile: Tile, seat: Seat) -> list[Unit]:
        """The units at `tile` that are not `seat`'s."""
        return [unit for unit in self.stacks.get(tile, ()) if unit.owner != seat]

    def combatants(self, tile: Tile, seat: Seat) -> list[Unit]:
        """The ground combat units of `seat` at `tile`."""
        stack = self.stacks.get(tile, ())
        return [unit for unit in stack if unit.owner == seat and has(self.rules, unit, "combat")]

    def is_full(self, tile: Tile, seat: Seat) -> bool:
        """Whether `seat` can put no more combat units on `tile`."""
        most, stack = self.rules.land.stack, self.stacks.get(tile, ())
        return len(stack) >= most and most <= sum(
            unit.owner == seat and self.takes_room(unit, tile) for unit in stack
        )

    def has_room(self, tile: Tile, unit: Unit) -> bool:
        """Whether `unit`, which is elsewhere, could stop at `tile` for all its friends there."""
        return not (self.is_full(tile, unit.owner) and self.takes_room(unit, tile))

    def is_foreign_city(self, tile: Tile, seat: Seat) -> bool:
        """Whether a city that `seat` does not hold stands at `tile`."""
        return tile in self.cities and self.cities[tile].owner != seat

    def is_barred(self, tile: Tile, unit: Unit, claims: Collection[Tile]) -> bool:
        """Whether an enemy, or a city that it cannot take, keeps `unit` out of `tile`."""
        rules, seat = self.rules, unit.owner
        enemies = self.enemies(tile, seat)
        if enemies and (not is_armed(rules, unit) or any(map(self.defends, enemies))):
            return True
        return self.is_foreign_city(tile, seat) and not can_capture(
            rules, unit, claimed=tile in claims
        )

    def is_beset(self, tile: Tile, seat: Seat) -> bool:
        """Whether an enemy of `seat` is on land next to `tile`."""
        beside = self.grid.neighbours(tile)
        return any(self.enemies(other, seat) and not self.is_water(other) for other in beside)

    def in_zone(self, tile: Tile, seat: Seat) -> bool:
        """Whether `tile` is in the zone of control of an enemy of `seat`. Water is in none."""
        stacks = self.stacks
        for other in self.grid.neighbours(tile):
            if other in stacks:
                for unit in stacks[other]:
                    if unit.owner != seat and has_zone(self.rules, unit):
                        return not self.is_water(tile)
        return False

    def stride(self, unit: Unit, tile: Tile) -> Stride:
        """The movement that `unit` has in an activation that begins at `tile`."""
        # A landing is a whole move, just as leaving a zone of control is.
        engaged = unit.aboard is not None or self.is_checked(tile, unit)
        flies = self.rules.units[unit.type].gait == "air"
        return Stride(1 if flies else move_points(self.rules, unit), engaged)

    def is_checked(self, tile: Tile, unit: Unit) -> bool:
        """Whether a zone of control acts on `unit` at `tile`. None does on a ship."""
        return self.in_zone(tile, unit.owner) and self.rules.units[unit.type].gait != "ship"

    def step_cost(self, unit: Unit, here: Tile, there: Tile) -> int | None:
        """The cost of a step between adjacent hexes, or None if the ground forbids it."""
        rules, start, end = self.rules, self.ground(here), self.ground(there)
        if end is None:
            return rules.command.unknown_cost
        gait = rules.units[unit.type].gait
        cost = entry_cost(rules, gait, end)
        if gait == "ship":
            return rules.land.road_cost if self.is_dock(there, unit.owner) else cost
        if cost is not None and must_ford(end, start or 0, self.grid.neighbours(there)[here]):
            return cost + rules.land.river_cost
        return cost

    def can_follow(self, unit: Unit, route: Sequence[Tile]) -> bool:
        """Whether a route leads on from where a unit is, over ground that it can enter."""
        return all(
            there in self.grid.neighbours(here) and self.step_cost(unit, here, there) is not None
            for here, there in pairwise((unit.tile, *route))
        )

    def defender(self, tile: Tile, against: Seat) -> Unit | None:
        """The strongest unit that defends `tile` from `against`, if any does."""
        return self._strongest([each for each in self.enemies(tile, against) if self.defends(each)])

    def victim(self, tile: Tile, attacker: Unit) -> Unit | None:
        """The unit that an attack on `tile` falls on. Only aircraft hit what does not defend."""
        defender = self.defender(tile, attacker.owner)
        if defender or domain_of(self.rules, attacker) != "air":
            return defender
        return self._strongest(self.enemies(tile, attacker.owner))

    def _strongest(self, able: list[Unit]) -> Unit | None:
        rules = self.rules
        if len(able) < 2:
            return able[0] if able else None

        def strength(unit: Unit) -> int:
            modifiers = defence_modifiers(rules, unit, PLAINS, None)
            return power(rules.units[unit.type].defence, unit, modifiers)

        return max(able, key=lambda unit: (strength(unit), self._looks(unit)))

    def fire_of(self, unit: Unit) -> Fire:
        """The kind of attack that `unit` makes of its own accord."""
        kind = self.rules.units[unit.type]
        return "strike" if kind.gait == "air" else "bombard" if kind.range > 1 else "attack"

    def in_reach(self, unit: Unit, origin: Tile, target: Tile) -> bool:
        """Whether `unit` could attack `target` from `origin`. Close combat needs a way in."""
        kind = self.rules.units[unit.type]
        if kind.gait == "air":
            return self.grid.distance(origin, target) <= kind.radius
        if not 0 < self.grid.distance(origin, target) <= kind.range:
            return False
        if kind.range > 1:
            return unit.aboard is None or origin != unit.tile
        return self.step_cost(unit, origin, target) is not None

    def exchange(self, attacker: Unit, defender: Unit, fire: Fire) -> Exchange:
        """Weigh an attack or a shot between two units, each at its own tile."""
        if fire in ANTI_AIR:
            return weigh(self.rules, attacker, defender, _OPEN_SKY, fire)
        origin, target = attacker.tile, defender.tile
        flanks = sum(
            bool(self.combatants(tile, attacker.owner))
            for tile in self.grid.neighbours(target)
            if tile != origin and tile in self.stacks
        )
        start, end = self.ground(origin), self.ground(target)
        setting = Setting(
            origin=PLAINS if start is None else start,
            ground=PLAINS if end is None else end,
            city=self.cities.get(target),
            direction=self.grid.neighbours(origin).get(target),
            flanks=0 if self.is_water(target) else flanks,
        )
        return weigh(self.rules, attacker, defender, setting, fire)

    def sentries(self, mover: Unit) -> list[Unit]:
        """The units on Hold that fire on a ground unit for coming where it is, in firing order."""
        if domain_of(self.rules, mover) != "land":
            return []
        found = [
            unit
            for other in self.grid.neighbours(mover.tile)
            for unit in self.stacks.get(other, ())
            if unit.stance == "hold" and unit.owner != mover.owner
            if can_fire(self.rules, unit) and may_react(unit)
        ]
        return sorted(found, key=self._looks)

    def interceptions(self, path: Sequence[Tile], against: Seat) -> list[tuple[int, Unit, Fire]]:
        """Who fires on a flight along `path`, in order, each with the index where it first can."""
        found: list[tuple[int, Unit, Fire]] = []
        for stack in (*self.stacks.values(), *self._holds.values()):
            for unit in stack:
                if unit.owner != against and (cover := self.air_cover(unit)):
                    centre, radius, fire = cover
                    near = (
                        n for n, t in enumerate(path) if self.grid.distance(t, centre) <= radius
                    )
                    found += [(index, unit, fire) for index in islice(near, 1)]
        return sorted(found, key=lambda each: (each[0], self._looks(each[1]), each[1].id))

    def air_cover(self, unit: Unit) -> tuple[Tile, int, Fire] | None:
        """The centre and radius of the area in which a unit fires on aircraft, and how."""
        rules, kind = self.rules, self.rules.units[unit.type]
        if not kind.air_attack or is_broken(rules, unit) or not may_react(unit):
            return None
        if "flak" in kind.abilities:
            ready = unit.aboard is None and stance_of(rules, unit).attack > 0
            return (unit.tile, kind.radius, "flak") if ready else None
        if isinstance(job := unit.job, Intercept) and self.in_reach(unit, unit.tile, job.centre):
            return job.centre, rules.air.cover_radius, "intercept"
        return None

    def guns(self, defender: Unit) -> list[Unit]:
        """The other units that could fire in support of `defender`, strongest first."""
        rules = self.rules
        reach = max(kind.range for kind in rules.units.values())
        found = [
            unit
            for tile in self.grid.disc(defender.tile, reach)
            for unit in self.stacks.get(tile, ())
            if unit.owner == defender.owner
            and unit is not defender
            and has(rules, unit, "support")
            and can_fire(rules, unit)
            and may_react(unit)
            and self.grid.distance(tile, defender.tile) <= rules.units[unit.type].range
        ]
        return sorted(
            found, key=lambda gun: (-power(rules.units[gun.type].attack, gun), self._looks(gun))
        )

    def way_back(self, unit: Unit, away_from: Tile, hexes: int) -> tuple[Tile, ...] | None:
        """The best line of retreat that ends `hexes` from where `unit` is, or None if blocked."""
        distance, lines = self.grid.distance, self._lines_back(unit, hexes)

        def merit(line: tuple[Tile, ...]) -> tuple[bool, int, bool]:
            end = line[-1]
            return not self.in_zone(end, unit.owner), distance(end, away_from), end in self.cities

        return max(lines, key=merit)[1:] if lines else None

    def way_to_port(self, ship: Unit, away_from: Tile) -> tuple[Tile, ...] | None:
        """How a ship breaks off: as far as it may, away from the enemy and toward its cities."""
        distance = self.grid.distance
        ports = [tile for tile, city in self.cities.items() if city.owner == ship.owner]

        def merit(line: tuple[Tile, ...]) -> tuple[bool, int]:
            home = min((distance(line[-1], port) for port in ports), default=0)
            return distance(line[-1], away_from) > distance(ship.tile, away_from), -home

        for hexes in range(self.rules.sea.break_off, 0, -1):
            if lines := self._lines_back(ship, hexes):
                return max(lines, key=merit)[1:]
        return None

    def _lines_back(self, unit: Unit, hexes: int) -> list[tuple[Tile, ...]]:
        lines: list[tuple[Tile, ...]] = [(unit.tile,)]
        for step in range(1, hexes + 1):
            lines = [
                (*line, tile)
                for line in lines
                for tile in self.grid.neighbours(line[-1])
                if self.grid.distance(unit.tile, tile) == step
                and self._can_fall_back(unit, line[-1], tile)
            ]
        return lines

    def _can_fall_back(self, unit: Unit, here: Tile, there: Tile) -> bool:
        seat = unit.owner
        return (
            self.step_cost(unit, here, there) is not None
            and not self.enemies(there, seat)
            and not self.is_foreign_city(there, seat)
            and self.has_room(there, unit)
            and (there in self.stacks or not self.is_checked(there, unit))
        )

    def _looks(self, unit: Unit) -> tuple[object, ...]:
        # Ties are broken by what an enemy can see, so that its preview picks the same unit.
        return (
            *(unit.tile, unit.type, unit.strength, unit.disorder, grade_of(self.rules, unit)),
            *(unit.stance or "", unit.dug_in, unit.routed, unit.detachment, unit.supply),
        )
