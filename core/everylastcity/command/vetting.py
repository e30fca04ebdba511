"""Whether a seat may give an order. Only its own forces and knowledge are consulted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from everylastcity.command.city_vetting import CityVetting, bar_to_razing
from everylastcity.command.regroup import joined
from everylastcity.content.ruleset import Ruleset
from everylastcity.content.units import Ability
from everylastcity.kernel.hexes import Grid, Tile
from everylastcity.protocol.forces import Forces, Unit
from everylastcity.protocol.knowledge import Knowledge
from everylastcity.protocol.orders import (
    Disband,
    Join,
    RealmOrder,
    SetPosture,
    SetStance,
    Split,
    Staged,
)
from everylastcity.protocol.postures import (
    Defend,
    Explore,
    ExtendSupply,
    Garrison,
    Govern,
    Hunt,
    Move,
    Posture,
    Rally,
    Raze,
    Take,
)
from everylastcity.protocol.refusals import (
    Impassable,
    Inability,
    OverLimit,
    Refusal,
    Unable,
    Unknown,
)
from everylastcity.rules.movement import entry_cost
from everylastcity.rules.troops import can_capture, has, is_armed


@dataclass(frozen=True, slots=True)
class Vetting:
    """Judges orders for one seat."""

    rules: Ruleset
    grid: Grid
    forces: Forces
    knowledge: Knowledge

    def refusal(self, order: Staged) -> Refusal | None:
        """Why the order cannot be given, or None if it can."""
        if isinstance(order, RealmOrder):
            return CityVetting(self.rules, self.grid, self.forces, self.knowledge).refusal(order)
        units = []
        for number in dict.fromkeys((order.unit,) if isinstance(order, Split) else order.units):
            if number not in self.forces.units:
                return Unknown("unit", number)
            if self.forces.units[number].routed:
                return Unable(number, "routed")
            units.append(self.forces.units[number])
        match order:
            case SetPosture(posture=posture):
                refusals = (self._posture(unit, posture) for unit in units if posture)
                return next(filter(None, refusals), None)
            case SetStance():
                return next((Unable(u.id, "no_stance") for u in units if u.stance is None), None)
            case Join():
                return self._join(units)
            case Split():
                return self._split(units[0])
            case Disband():
                return None
            case _:
                assert_never(order)

    def _posture(self, unit: Unit, posture: Posture) -> Refusal | None:
        if self.rules.units[unit.type].gait == "fixed":
            return Unable(unit.id, "immobile")
        match posture:
            case Move():
                return next(filter(None, (self._hex(unit, t) for t in posture.waypoints)), None)
            case Explore():
                return None
            case Take():
                return self._take(unit, posture.city)
            case Hunt():
                if posture.contact not in self.knowledge.contacts:
                    return Unknown("contact", posture.contact)
                return None if is_armed(self.rules, unit) else Unable(unit.id, "cannot_attack")
            case Defend():
                if not has(self.rules, unit, "combat"):
                    return Unable(unit.id, "cannot_attack")
                return self._hex(unit, posture.centre)
            case Govern(city):
                return self._needs(unit, "govern", "cannot_govern") or self._own_city(city)
            case Garrison(city):
                return self._needs(unit, "combat", "cannot_garrison") or self._own_city(city)
            case ExtendSupply(toward):
                return self._needs(unit, "depot", "cannot_emplace") or self._on_map(toward)
            case Rally(point):
                return self._on_map(point)
            case Raze():
                return bar_to_razing(self.rules, self.forces, unit)
            case _:
                assert_never(posture)

    def _needs(self, unit: Unit, ability: Ability, why: Inability) -> Refusal | None:
        return None if has(self.rules, unit, ability) else Unable(unit.id, why)

    def _own_city(self, tile: Tile | None) -> Refusal | None:
        return None if tile is None or tile in self.forces.cities else Unknown("own_city", tile)

    def _on_map(self, tile: Tile | None) -> Refusal | None:
        return None if tile is None or self.grid.holds(tile) else Unknown("hex", tile)

    def _hex(self, unit: Unit, tile: Tile) -> Refusal | None:
        if not self.grid.holds(tile):
            return Unknown("hex", tile)
        ground = self.knowledge.ground.get(tile)
        gait = self.rules.units[unit.type].gait
        if ground is not None and entry_cost(self.rules, gait, ground) is None:
            return Impassable(unit.id, tile)
        return None

    def _take(self, unit: Unit, city: Tile) -> Refusal | None:
        if city not in self.knowledge.cities or city in self.forces.cities:
            return Unknown("foreign_city", city)
        if can_capture(self.rules, unit, claimed=city in self.forces.claims):
            return None
        return Unable(unit.id, "claims_only" if is_armed(self.rules, unit) else "cannot_capture")

    def _join(self, units: Sequence[Unit]) -> Refusal | None:
        first = units[0]
        for unit in units:
            if (unit.type, unit.tile) != (first.type, first.tile):
                return Unable(unit.id, "cannot_join")
        before = {unit.id: (unit.strength, unit.detachment) for unit in units}
        if before == {unit.id: (unit.strength, unit.detachment) for unit in joined(units)}:
            return Unable(first.id, "nothing_to_join")
        return None

    def _split(self, unit: Unit) -> Refusal | None:
        rules = self.rules
        on_foot = rules.units[unit.type].gait == "foot" and has(rules, unit, "combat")
        if not on_foot or unit.detachment or unit.strength < 2:
            return Unable(unit.id, "cannot_split")
        stack = [each for each in self.forces.units.values() if each.tile == unit.tile]
        if sum(has(rules, each, "combat") for each in stack) >= rules.land.stack:
            return OverLimit("stack", rules.land.stack)
        return None
