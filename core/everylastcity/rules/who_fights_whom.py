"""Who fights whom: the defender of a hex, the weighing of an exchange, and who reacts.

The engine keeps a `Battlefield` of the true world, and each seat keeps one of what it believes. So
a preview and the Clash itself use the same code.
"""

from collections.abc import Sequence
from functools import cached_property

from everylastcity.content.terrain_bits import PLAINS
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import Fire
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Intercept
from everylastcity.rules.clash_combat_formula import (
    ANTI_AIR,
    ClashSetting,
    Exchange,
    defence_modifiers,
    power,
)
from everylastcity.rules.unit_capabilities import (
    can_fire,
    domain_of,
    grade_of,
    is_broken,
    may_react,
    stance_of,
)
from everylastcity.rules.unit_positions import UnitPositions

_OPEN_SKY = ClashSetting(PLAINS, PLAINS, None, None, 0)


class Battlefield(UnitPositions):
    """Unit positions, with the queries that combat needs."""

    def defender(self, tile: Tile, against: Seat) -> Unit | None:
        """Return the strongest unit that defends `tile` against a seat, or None."""
        stack = self.stacks.get(tile)
        if not stack:
            return None
        if len(stack) == 1:
            return stack[0] if stack[0].owner != against and self.defends(stack[0]) else None
        return self._strongest([u for u in stack if u.owner != against and self.defends(u)])

    def attack_victim(self, tile: Tile, attacker: Unit) -> Unit | None:
        """Return the unit that an attack on `tile` hits. Only aircraft hit non-defenders."""
        defender = self.defender(tile, attacker.owner)
        if defender or domain_of(self.rules, attacker) != "air":
            return defender
        return self._strongest(self.enemies(tile, attacker.owner))

    def _strongest(self, able: list[Unit]) -> Unit | None:
        if len(able) < 2:
            return able[0] if able else None
        rules, most, best = self.rules, -1, able[0]
        for unit in able:
            modifiers = defence_modifiers(rules, unit, PLAINS, None)
            strength = power(rules.units[unit.type].defence, unit, modifiers)
            if strength > most or (
                strength == most and self._tie_break_key(unit) > self._tie_break_key(best)
            ):
                most, best = strength, unit
        return best

    def fire_of(self, unit: Unit) -> Fire:
        """Return the kind of attack that `unit` makes when it is not reacting."""
        kind = self.rules.units[unit.type]
        return "strike" if kind.gait == "air" else "bombard" if kind.range > 1 else "attack"

    def in_reach(self, unit: Unit, origin: Tile, target: Tile) -> bool:
        """Return whether `unit` could attack `target` from `origin`.

        For close combat it must be able to enter the target hex.
        """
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
            return Exchange(self.rules, attacker, defender, _OPEN_SKY, fire)
        origin, target = attacker.tile, defender.tile
        start, end = self.ground(origin), self.ground(target)
        close = fire == "attack"
        setting = ClashSetting(
            PLAINS if start is None else start,
            PLAINS if end is None else end,
            self.cities.get(target),
            self.grid.neighbours(origin).get(target) if close else None,
            self._flanks(attacker, target) if close and not self.is_water(target) else 0,
        )
        return Exchange(self.rules, attacker, defender, setting, fire)

    def _flanks(self, attacker: Unit, target: Tile) -> int:
        stacks, kinds, flanks = self.stacks, self.rules.units, 0
        for tile in self.grid.neighbours(target):
            if tile in stacks and tile != attacker.tile:
                for unit in stacks[tile]:
                    if unit.owner == attacker.owner and "combat" in kinds[unit.type].abilities:
                        flanks += 1
                        break
        return flanks

    def hold_firers(self, mover: Unit) -> list[Unit]:
        """Return the units on Hold that fire on a ground unit that has moved, in firing order."""
        rules, stacks, seat = self.rules, self.stacks, mover.owner
        found = [
            unit
            for other in self.grid.neighbours(mover.tile)
            if other in stacks
            for unit in stacks[other]
            if unit.owner != seat and unit.stance == "hold"
            if can_fire(rules, unit) and may_react(unit)
        ]
        if not found or domain_of(rules, mover) != "land":
            return []
        return sorted(found, key=self._tie_break_key) if found[1:] else found

    def interceptions(self, path: Sequence[Tile], against: Seat) -> list[tuple[int, Unit, Fire]]:
        """Return who fires on a flight along `path`, in order.

        Each entry starts with the first index in `path` at which that unit can fire.
        """
        if not path:
            return []
        distance, width, reach = self.grid.distance, self.grid.width, self._longest_air_cover
        first, last = min(path) - (reach + 1) * width, max(path) + (reach + 1) * width
        columns = [tile % width for tile in path]
        left, right = min(columns) - reach, max(columns) + reach
        near = [
            unit
            for unit in self.anti_air
            if first < unit.tile < last
            and unit.owner != against
            and left <= unit.tile % width <= right
        ]
        found: list[tuple[int, Unit, Fire]] = []
        for unit in near:
            if cover := self.air_cover(unit):
                centre, radius, fire = cover
                index = 0
                # Each step comes at most one hex nearer, so those in between can be skipped.
                while index < len(path) and (gap := distance(path[index], centre) - radius) > 0:
                    index += gap
                if index < len(path):
                    found.append((index, unit, fire))
        return sorted(found, key=lambda each: (each[0], self._tie_break_key(each[1]), each[1].id))

    def air_cover(self, unit: Unit) -> tuple[Tile, int, Fire] | None:
        """Return the centre and radius of a unit's air cover, and its kind of fire, or None."""
        rules, kind = self.rules, self.rules.units[unit.type]
        if not kind.air_attack or is_broken(rules, unit) or not may_react(unit):
            return None
        if "flak" in kind.abilities:
            ready = unit.aboard is None and stance_of(rules, unit).attack > 0
            return (unit.tile, kind.radius, "flak") if ready else None
        if isinstance(job := unit.job, Intercept) and self.in_reach(unit, unit.tile, job.centre):
            return job.centre, rules.air.cover_radius, "intercept"
        return None

    def supporting_guns(self, defender: Unit) -> list[Unit]:
        """Return the other units that could fire in support of `defender`, strongest first."""
        rules, stacks, kinds = self.rules, self.stacks, self.rules.units
        near = self.grid.disc(defender.tile, self._longest_support)
        found = [
            unit
            for tile in filter(stacks.__contains__, near)
            for unit in stacks[tile]
            if unit.owner == defender.owner
            and "support" in kinds[unit.type].abilities
            and unit is not defender
            and can_fire(rules, unit)
            and may_react(unit)
            and self.grid.distance(tile, defender.tile) <= kinds[unit.type].range
        ]
        if found[1:]:
            found.sort(key=lambda u: (-power(kinds[u.type].attack, u), self._tie_break_key(u)))
        return found

    @cached_property
    def _longest_support(self) -> int:
        kinds = self.rules.units.values()
        return max((kind.range for kind in kinds if "support" in kind.abilities), default=0)

    @cached_property
    def _longest_air_cover(self) -> int:
        """The farthest that a unit can be from a hex that it covers."""
        kinds = [kind for kind in self.rules.units.values() if kind.air_attack]
        longest = max((max(kind.radius, kind.range) for kind in kinds), default=0)
        return longest + self.rules.air.cover_radius

    def _tie_break_key(self, unit: Unit) -> tuple[object, ...]:
        # Ties are broken by what an enemy can see, so that its preview picks the same unit.
        return (
            *(unit.tile, unit.type, unit.strength, unit.disorder, grade_of(self.rules, unit)),
            *(unit.stance or "", unit.dug_in, unit.routed, unit.detachment, unit.supply),
        )
