"""Validates orders about a seat's cities and policies, using only what it knows."""

from dataclasses import dataclass
from typing import assert_never

from everylastcity.command.orders.forces_index import ForcesIndex
from everylastcity.command.orders.unit_index import UnitIndex
from everylastcity.content.ruleset_schema import INDUSTRY, Ruleset
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.protocol.city_standing_orders import REALM, DefaultQueue
from everylastcity.protocol.known_enemies_and_terrain import Knowledge
from everylastcity.protocol.order_refusals import (
    Forbidden,
    Lacks,
    OverLimit,
    Refusal,
    Unable,
    Unbuildable,
    Unknown,
)
from everylastcity.protocol.orders import (
    EmergencyLevy,
    RealmOrder,
    SetDefault,
    SetDoctrine,
    SetDrafts,
    SetQueue,
    SetTheatre,
)
from everylastcity.protocol.owned_units_and_cities import City, Forces, Unit
from everylastcity.rules.city_stats import is_settled
from everylastcity.rules.nations import is_buildable
from everylastcity.rules.prices import build_refusal
from everylastcity.rules.production import is_militia, militia_queued
from everylastcity.rules.unit_capabilities import domain_of, has_ability, is_armed


def raze_refusal(
    rules: Ruleset, forces: Forces, unit: Unit, index: UnitIndex | None = None
) -> Refusal | None:
    """Return why a unit cannot raze the city that it is in, or None if it can."""
    city = forces.cities.get(unit.tile)
    if not is_armed(rules, unit):
        return Unable(unit.id, "cannot_attack")
    if city is None:
        return Unable(unit.id, "not_in_city")
    if city.capital or len(forces.cities) == 1:
        return Forbidden("capital" if city.capital else "last_city")
    if city.orderly < rules.occupation.raze_after:
        return Lacks("order", city.orderly, rules.occupation.raze_after)
    index = index or UnitIndex(forces)
    based = map(index.one_of, index.stack(unit.tile))
    return Forbidden("in_use") if any(domain_of(rules, each) != "land" for each in based) else None


@dataclass(frozen=True, slots=True)
class CityOrderValidator:
    """Validates orders about one seat's cities and policies."""

    rules: Ruleset
    grid: Grid
    forces: Forces
    knowledge: Knowledge
    index: ForcesIndex

    def refusal(self, order: RealmOrder) -> Refusal | None:
        """Return why the order cannot be given, or None if it can."""
        match order:
            case SetQueue() | SetDrafts() | EmergencyLevy() if order.city not in self.forces.cities:
                return Unknown("own_city", order.city)
            case SetQueue():
                return self._queue(order, self.forces.cities[order.city])
            case SetDrafts():
                return self._drafts(order, self.forces.cities[order.city])
            case EmergencyLevy():
                return self._levy(self.forces.cities[order.city])
            case SetTheatre():
                return self._theatre(order)
            case SetDoctrine():
                return self._doctrine(order)
            case SetDefault():
                return self._default(order.default)
            case _:
                assert_never(order)

    def _items(self, order: SetQueue | DefaultQueue) -> Refusal | None:
        rules = self.rules
        if len(order.queue) > rules.economy.longest_queue:
            return OverLimit("queue", rules.economy.longest_queue)
        for item in order.queue:
            if item != INDUSTRY and not is_buildable(rules, self.forces.nation, item):
                return Unbuildable(item)
        last = order.queue[-1] if order.queue and order.repeat else None
        once = last is not None and (last == INDUSTRY or is_militia(rules, last))
        return Forbidden("not_repeatable") if once else None

    def _queue(self, order: SetQueue, city: City) -> Refusal | None:
        if refusal := self._items(order):
            return refusal
        planned = city.copy()
        for item in order.queue:
            if refusal := build_refusal(self.rules, planned, item):
                return refusal
            planned.industry += item == INDUSTRY
        wanted, queued = (militia_queued(self.rules, each) for each in (order.queue, city.queue))
        return self._militia(city.tile, wanted - queued)

    def _drafts(self, order: SetDrafts, city: City) -> Refusal | None:
        if len(order.drafts) > self.rules.economy.longest_queue:
            return OverLimit("queue", self.rules.economy.longest_queue)
        for tile in dict.fromkeys(order.drafts):
            if tile not in self.forces.cities:
                return Unknown("own_city", tile)
            if refusal := self._militia(tile, order.drafts.count(tile) - city.drafts.count(tile)):
                return refusal
        return None

    def _militia(self, tile: Tile, more: int) -> Refusal | None:
        if more <= 0:
            return None
        rules, units = self.rules, self.index.units
        held = sum(
            len(g) for g in units.stack(tile) if has_ability(rules, units.one_of(g), "garrison")
        )
        room = rules.economy.cities[self.forces.cities[tile].size].militia
        crowded = held + self.index.cities.militia_coming(tile) + more > room
        return OverLimit("militia", room) if crowded else None

    def _levy(self, city: City) -> Refusal | None:
        economy, terms = self.rules.economy, self.rules.economy.emergency_levy
        least = max(terms.least_population, terms.population)
        if not economy.uses_manpower:
            return Forbidden("no_manpower")
        if not is_settled(self.rules, city):
            return Lacks("integration", city.integration, economy.settled_at)
        if city.levy_wait:
            return Lacks("rest", terms.wait - city.levy_wait, terms.wait)
        if city.population < least:
            return Lacks("population", city.population, least)
        enemies = self.index.enemy_hexes(self.knowledge)
        if any(tile in enemies for tile in self.grid.neighbours(city.tile)):
            return Forbidden("enemy_adjacent")
        cap = self.index.cities.pool_cap()
        return OverLimit("pool", cap) if self.forces.manpower + terms.manpower > cap else None

    def _theatre(self, order: SetTheatre) -> Refusal | None:
        theatre = order.theatre
        if theatre is None:
            return Forbidden("whole_realm") if order.number == REALM else None
        if order.number == REALM and (theatre.blocks or theatre.centre is not None):
            return Forbidden("whole_realm")
        if theatre.doctrine is not None and theatre.doctrine not in self.forces.doctrines:
            return Unknown("doctrine", theatre.doctrine)
        corners = [tile for block in theatre.blocks for tile in (block.corner, block.opposite)]
        places = [tile for tile in (theatre.centre, theatre.rally, *corners) if tile is not None]
        return next((Unknown("hex", tile) for tile in places if not self.grid.contains(tile)), None)

    def _doctrine(self, order: SetDoctrine) -> Refusal | None:
        if order.doctrine and order.doctrine.industry > len(self.rules.economy.industry):
            return OverLimit("industry", len(self.rules.economy.industry))
        for item in order.doctrine.ratio if order.doctrine else ():
            if not is_buildable(self.rules, self.forces.nation, item):
                return Unbuildable(item)
            if not self.rules.units[item].fights:
                return Forbidden("not_doctrinal")
        return None

    def _default(self, default: DefaultQueue) -> Refusal | None:
        if default.trait is not None and default.trait not in self.rules.traits:
            return Unknown("trait", 0)
        return self._items(default)
