"""Units on the map: who is where, where there is room, and what a step costs."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import pairwise
from operator import attrgetter

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.terrain_bits import AIRFIELD, RIVER_SHIFT, Ground, is_water
from everylastcity.content.unit_schema import Gait
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.rules.movement import EntryCosts, MoveAllowance, must_ford
from everylastcity.rules.unit_capabilities import (
    can_capture,
    domain_of,
    has_ability,
    has_zone,
    is_armed,
    move_points,
)

_ID = attrgetter("id")


class UnitPositions:
    """An index of units by hex. `ground` returns None for a hex that is not known.

    A unit that is aboard a ship is in no stack: use `cargo` to find it. `anti_air` has every unit
    that could fire on a flight.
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
        self.anti_air: dict[Unit, None] = {}
        self._cargo: dict[tuple[Seat, UnitId], list[Unit]] = {}
        self._entry_costs: dict[Gait, EntryCosts] = {}
        for unit in units:
            self.place(unit)

    def place(self, unit: Unit) -> None:
        """Add a unit at its tile."""
        if self.rules.units[unit.type].air_attack:
            self.anti_air[unit] = None
        if unit.aboard is not None:
            self._cargo.setdefault((unit.owner, unit.aboard), []).append(unit)
        elif unit.tile in self.stacks:
            self.stacks[unit.tile].append(unit)
        else:
            self.stacks[unit.tile] = [unit]

    def remove(self, unit: Unit) -> None:
        """Remove a unit. Do this before its tile or its ship changes."""
        if unit in self.anti_air:
            del self.anti_air[unit]
        if unit.aboard is not None:
            self._cargo[unit.owner, unit.aboard].remove(unit)
            return
        stack = self.stacks[unit.tile]
        stack.remove(unit)
        if not stack:
            del self.stacks[unit.tile]

    def cargo(self, ship: Unit) -> list[Unit]:
        """Return the units aboard a ship, lowest id first."""
        aboard = self._cargo.get((ship.owner, ship.id))
        return sorted(aboard, key=_ID) if aboard else []

    def free_berths(self, ship: Unit, unit: Unit) -> int:
        """Return how many more units of `unit`'s domain a ship can take aboard."""
        kind, domain = self.rules.units[ship.type], domain_of(self.rules, unit)
        taken = sum(domain_of(self.rules, each) == domain for each in self.cargo(ship))
        return {"land": kind.carries, "air": kind.hangar, "sea": 0}[domain] - taken

    def is_water(self, tile: Tile) -> bool:
        """Return whether a hex is known to be water."""
        ground = self.ground(tile)
        return ground is not None and is_water(ground)

    def is_dock(self, tile: Tile, seat: Seat) -> bool:
        """Return whether `tile` is a city of `seat` that is next to water."""
        held = tile in self.cities and self.cities[tile].owner == seat
        return held and any(map(self.is_water, self.grid.neighbours(tile)))

    def is_base(self, tile: Tile, seat: Seat) -> bool:
        """Return whether aircraft of `seat` can fly from the ground at `tile`."""
        if tile in self.cities:
            return self.cities[tile].owner == seat
        return bool((self.ground(tile) or 0) & AIRFIELD) and not self.enemies(tile, seat)

    def defends(self, unit: Unit) -> bool:
        """Return whether an enemy must fight `unit` to enter its hex. A ship in port does not."""
        kind = self.rules.units[unit.type]
        return kind.defends or (kind.gait == "ship" and unit.tile not in self.cities)

    def takes_room(self, unit: Unit, tile: Tile) -> bool:
        """Return whether `unit` would count toward the stacking limit of `tile`."""
        kind = self.rules.units[unit.type]
        return "combat" in kind.abilities or (kind.gait == "ship" and tile not in self.cities)

    def enemies(self, tile: Tile, seat: Seat) -> list[Unit]:
        """Return the units at `tile` that do not belong to `seat`."""
        if tile not in self.stacks:
            return []
        return [unit for unit in self.stacks[tile] if unit.owner != seat]

    def combatants(self, tile: Tile, seat: Seat) -> list[Unit]:
        """Return the ground combat units of `seat` at `tile`."""
        stack = self.stacks.get(tile, ())
        return [
            unit for unit in stack if unit.owner == seat and has_ability(self.rules, unit, "combat")
        ]

    def is_full(self, tile: Tile, seat: Seat) -> bool:
        """Return whether `seat` can put no more combat units on `tile`."""
        room, stack = self.rules.land.stack, self.stacks.get(tile, ())
        if len(stack) < room:
            return False
        for unit in stack:
            room -= unit.owner == seat and self.takes_room(unit, tile)
        return room <= 0

    def has_room(self, tile: Tile, unit: Unit) -> bool:
        """Return whether the stacking limit lets `unit`, which is elsewhere, stop at `tile`."""
        if tile not in self.stacks or len(self.stacks[tile]) < self.rules.land.stack:
            return True
        return not (self.is_full(tile, unit.owner) and self.takes_room(unit, tile))

    def is_foreign_city(self, tile: Tile, seat: Seat) -> bool:
        """Return whether `tile` has a city that `seat` does not hold."""
        return tile in self.cities and self.cities[tile].owner != seat

    def is_barred(self, tile: Tile, unit: Unit, claims: Collection[Tile]) -> bool:
        """Return whether an enemy, or a city that it cannot capture, keeps `unit` out of `tile`."""
        rules, seat = self.rules, unit.owner
        if tile in self.stacks:
            for other in self.stacks[tile]:
                if other.owner != seat and (self.defends(other) or not is_armed(rules, unit)):
                    return True
        foreign = tile in self.cities and self.cities[tile].owner != seat
        return foreign and not can_capture(rules, unit, claimed=tile in claims)

    def has_adjacent_enemy(self, tile: Tile, seat: Seat) -> bool:
        """Return whether an enemy of `seat` is on land next to `tile`."""
        beside = self.grid.neighbours(tile)
        return any(self.enemies(other, seat) and not self.is_water(other) for other in beside)

    def in_zone(self, tile: Tile, seat: Seat) -> bool:
        """Return whether `tile` is in the zone of control of an enemy of `seat`. Water never is."""
        stacks = self.stacks
        for other in self.grid.neighbours(tile):
            if other in stacks:
                for unit in stacks[other]:
                    if unit.owner != seat and has_zone(self.rules, unit):
                        return not self.is_water(tile)
        return False

    def allowance(self, unit: Unit, tile: Tile, *, clear: bool = False) -> MoveAllowance:
        """Return the movement that `unit` has in an activation that begins at `tile`.

        `clear` means that the caller knows that no enemy is next to the hex.
        """
        # Landing from a ship uses the whole move, as leaving a zone of control does.
        gait = self.rules.units[unit.type].gait
        if gait == "air":
            return MoveAllowance(1, engaged=False)
        engaged = unit.aboard is not None or (
            not clear and gait != "ship" and self.in_zone(tile, unit.owner)
        )
        return MoveAllowance(move_points(self.rules, unit), engaged)

    def is_stopped_by_zone(self, tile: Tile, unit: Unit) -> bool:
        """Return whether a zone of control stops `unit` at `tile`. Ships are never stopped."""
        return self.in_zone(tile, unit.owner) and self.rules.units[unit.type].gait != "ship"

    def entry_costs(self, gait: Gait) -> EntryCosts:
        """Return what `gait` pays to enter each kind of ground."""
        if gait not in self._entry_costs:
            self._entry_costs[gait] = EntryCosts(self.rules, gait)
        return self._entry_costs[gait]

    def step_cost(self, unit: Unit, here: Tile, there: Tile) -> int | None:
        """Return the cost of a step between adjacent hexes, or None if the terrain forbids it."""
        gait, end = self.rules.units[unit.type].gait, self.ground(there)
        cost = (self._entry_costs.get(gait) or self.entry_costs(gait))[end]
        if gait == "ship":
            docks = there in self.cities and self.is_dock(there, unit.owner)
            return self.rules.land.road_cost if docks else cost
        if cost and end and end >> RIVER_SHIFT:
            direction = self.grid.neighbours(there)[here]
            return cost + self.rules.land.river_cost * must_ford(
                end, self.ground(here) or 0, direction
            )
        return cost

    def can_follow(self, unit: Unit, route: Sequence[Tile]) -> bool:
        """Return whether a route starts next to a unit and crosses only hexes that it can enter."""
        return all(
            there in self.grid.neighbours(here) and self.step_cost(unit, here, there) is not None
            for here, there in pairwise((unit.tile, *route))
        )
