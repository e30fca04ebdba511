"""Units on ground: who defends, who reacts, where there is room, and where a loser can go.

The engine keeps one of the true world, and each seat one of what it believes, so that a preview
and the Clash itself ask the same questions of the same code.
"""

from collections.abc import Callable, Collection, Iterable, Mapping

from everylastcity.content.ground import PLAINS, Ground
from everylastcity.content.ruleset import Ruleset
from everylastcity.kernel.hexes import Grid, Tile
from everylastcity.protocol.events import Fire
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.knowledge import KnownCity
from everylastcity.protocol.setup import Seat
from everylastcity.rules.clash import Exchange, Setting, defence_modifiers, power, weigh
from everylastcity.rules.movement import Stride, entry_cost, must_ford
from everylastcity.rules.troops import (
    can_capture,
    can_fire,
    grade_of,
    has,
    has_zone,
    is_armed,
    move_points,
)


class Battlefield:
    """An index of units by hex. `ground` gives None for a hex that is not known."""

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
        for unit in units:
            self.place(unit)

    def place(self, unit: Unit) -> None:
        """Add a unit at its tile."""
        self.stacks.setdefault(unit.tile, []).append(unit)

    def lift(self, unit: Unit) -> None:
        """Remove a unit. Do this before its tile changes."""
        stack = self.stacks[unit.tile]
        stack.remove(unit)
        if not stack:
            del self.stacks[unit.tile]

    def enemies(self, tile: Tile, seat: Seat) -> list[Unit]:
        """The units at `tile` that are not `seat`'s."""
        return [unit for unit in self.stacks.get(tile, ()) if unit.owner != seat]

    def combatants(self, tile: Tile, seat: Seat) -> list[Unit]:
        """The units of `seat` that take up room at `tile`."""
        stack = self.stacks.get(tile, ())
        return [unit for unit in stack if unit.owner == seat and has(self.rules, unit, "combat")]

    def is_full(self, tile: Tile, seat: Seat) -> bool:
        """Whether `seat` can put no more combat units on `tile`."""
        most = self.rules.land.stack
        return len(self.stacks.get(tile, ())) >= most and len(self.combatants(tile, seat)) >= most

    def has_room(self, tile: Tile, unit: Unit) -> bool:
        """Whether `unit`, which is elsewhere, could stop at `tile` for all its friends there."""
        return not (self.is_full(tile, unit.owner) and has(self.rules, unit, "combat"))

    def is_foreign_city(self, tile: Tile, seat: Seat) -> bool:
        """Whether a city that `seat` does not hold stands at `tile`."""
        return tile in self.cities and self.cities[tile].owner != seat

    def is_barred(self, tile: Tile, unit: Unit, claims: Collection[Tile]) -> bool:
        """Whether an enemy, or a city that it cannot take, keeps `unit` out of `tile`."""
        rules, seat = self.rules, unit.owner
        enemies = self.enemies(tile, seat)
        if enemies and not is_armed(rules, unit):
            return True
        if any(rules.units[enemy.type].defends for enemy in enemies):
            return True
        return self.is_foreign_city(tile, seat) and not can_capture(
            rules, unit, claimed=tile in claims
        )

    def is_beset(self, tile: Tile, seat: Seat) -> bool:
        """Whether an enemy of `seat` is next to `tile`."""
        return any(self.enemies(other, seat) for other in self.grid.neighbours(tile))

    def in_zone(self, tile: Tile, seat: Seat) -> bool:
        """Whether `tile` is in the zone of control of an enemy of `seat`."""
        stacks = self.stacks
        for other in self.grid.neighbours(tile):
            if other in stacks:
                for unit in stacks[other]:
                    if unit.owner != seat and has_zone(self.rules, unit):
                        return True
        return False

    def stride(self, unit: Unit, tile: Tile) -> Stride:
        """The movement that `unit` has in an activation that begins at `tile`."""
        return Stride(move_points(self.rules, unit), self.in_zone(tile, unit.owner))

    def step_cost(self, unit: Unit, here: Tile, there: Tile) -> int | None:
        """The cost of a step between adjacent hexes, or None if the ground forbids it."""
        rules, start, end = self.rules, self.ground(here), self.ground(there)
        if end is None:
            return rules.command.unknown_cost
        cost = entry_cost(rules, rules.units[unit.type].gait, end)
        if cost is not None and must_ford(end, start or 0, self.grid.neighbours(there)[here]):
            return cost + rules.land.river_cost
        return cost

    def defender(self, tile: Tile, against: Seat) -> Unit | None:
        """The strongest unit that defends `tile` from `against`, if any does."""
        rules = self.rules
        able = [unit for unit in self.enemies(tile, against) if rules.units[unit.type].defends]
        if len(able) < 2:
            return able[0] if able else None

        def strength(unit: Unit) -> int:
            modifiers = defence_modifiers(rules, unit, PLAINS, None)
            return power(rules.units[unit.type].defence, unit, modifiers)

        return max(able, key=lambda unit: (strength(unit), self._looks(unit)))

    def fire_of(self, unit: Unit) -> Fire:
        """The kind of attack that `unit` makes of its own accord."""
        return "bombard" if self.rules.units[unit.type].range > 1 else "attack"

    def in_reach(self, unit: Unit, origin: Tile, target: Tile) -> bool:
        """Whether `unit` could attack `target` from `origin`. Close combat needs a way in."""
        reach = self.rules.units[unit.type].range
        if not 0 < self.grid.distance(origin, target) <= reach:
            return False
        return reach > 1 or self.step_cost(unit, origin, target) is not None

    def exchange(self, attacker: Unit, defender: Unit, fire: Fire) -> Exchange:
        """Weigh an attack or a shot between two units, each at its own tile."""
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
            flanks=flanks,
        )
        return weigh(self.rules, attacker, defender, setting, fire)

    def sentries(self, tile: Tile, against: Seat) -> list[Unit]:
        """The units on Hold that fire on an enemy who moves to `tile`, in firing order."""
        found = [
            unit
            for other in self.grid.neighbours(tile)
            for unit in self.stacks.get(other, ())
            if unit.stance == "hold" and unit.owner != against and can_fire(self.rules, unit)
        ]
        return sorted(found, key=self._looks)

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
            and self.grid.distance(tile, defender.tile) <= rules.units[unit.type].range
        ]
        return sorted(
            found, key=lambda gun: (-power(rules.units[gun.type].attack, gun), self._looks(gun))
        )

    def way_back(self, unit: Unit, away_from: Tile, hexes: int) -> tuple[Tile, ...] | None:
        """The best line of retreat that ends `hexes` from where `unit` is, or None if blocked."""
        distance = self.grid.distance
        lines: list[tuple[Tile, ...]] = [(unit.tile,)]
        for step in range(1, hexes + 1):
            lines = [
                (*line, tile)
                for line in lines
                for tile in self.grid.neighbours(line[-1])
                if distance(unit.tile, tile) == step and self._can_fall_back(unit, line[-1], tile)
            ]

        def merit(line: tuple[Tile, ...]) -> tuple[bool, int, bool]:
            end = line[-1]
            return not self.in_zone(end, unit.owner), distance(end, away_from), end in self.cities

        return max(lines, key=merit)[1:] if lines else None

    def _can_fall_back(self, unit: Unit, here: Tile, there: Tile) -> bool:
        seat = unit.owner
        return (
            self.step_cost(unit, here, there) is not None
            and not self.enemies(there, seat)
            and not self.is_foreign_city(there, seat)
            and self.has_room(there, unit)
            and (there in self.stacks or not self.in_zone(there, seat))
        )

    def _looks(self, unit: Unit) -> tuple[object, ...]:
        # Ties are broken by what an enemy can see, so that its preview picks the same unit.
        return (
            *(unit.tile, unit.type, unit.strength, unit.disorder, grade_of(self.rules, unit)),
            *(unit.stance or "", unit.dug_in, unit.routed, unit.detachment, unit.supply),
        )
