"""A reused SupplyNetwork, a new one and Dijkstra's algorithm agree as the world changes."""

import heapq

import pytest
from sample_game_states import SOAK

from ascii_scenes import BLUE, FIXED, RED, rules_with
from everylastcity.command.knowledge.known_terrain import KnownTerrain
from everylastcity.command.knowledge.supply_lines import trace_supply
from everylastcity.content import terrain_bits as codes
from everylastcity.kernel.hex_grid import grid_of
from everylastcity.kernel.rng import stream
from everylastcity.protocol.owned_units_and_cities import City, Forces, Unit
from everylastcity.rules import supply as supplying
from everylastcity.rules.movement import entry_cost, must_ford
from everylastcity.rules.supply import SupplyNetwork

#: Wide enough for three districts.
GRID = grid_of(110, 9)
SURFACES = [codes.PLAINS] * 6 + [codes.FOREST, codes.HILLS, codes.MARSH, codes.MOUNTAINS]
SURFACES += [codes.PLAINS | codes.ROAD, codes.FOREST | codes.ROAD]
REACH = {"town": 8, "city": 12, "metropolis": 18}


class RandomSupplyWorld:
    """A random, mostly explored map with one seat's cities, Depots and enemies."""

    def __init__(self, dice, rules):
        self.rules = rules
        self.dice, self.forces, self.enemies = dice, Forces(), []
        self.truth = {tile: dice.choice(SURFACES) for tile in range(GRID.size)}
        for _ in range(8):
            self.truth |= dict.fromkeys(GRID.disc(dice.below(GRID.size), 2), codes.SHALLOWS)
        self.dry = [tile for tile in self.truth if self.truth[tile] != codes.SHALLOWS]
        for tile in (dice.choice(self.dry) for _ in range(250)):
            other, way = dice.choice(list(GRID.neighbours(tile).items()))
            self.truth[tile] |= 1 << codes.RIVER_SHIFT + way
            self.truth[other] |= 1 << codes.RIVER_SHIFT + (way + 3) % 6
        self.known = {tile: code for tile, code in self.truth.items() if dice.below(12)}
        self.chart = KnownTerrain(rules, GRID, self.known)
        for change in [self.city] * 4 + [self.friend, self.enemy] * 8:
            change()

    def place(self):
        return self.dice.choice([tile for tile in self.dry if tile in self.known])

    def city(self):
        dice, tile = self.dice, self.place()
        if len(self.forces.cities) > 4:
            del self.forces.cities[dice.choice(list(self.forces.cities))]
        size, traits = dice.choice(list(REACH)), dice.choice([(), (), ("crossroads",)])
        self.forces.cities[tile] = City(
            tile, "", size, 9, dice.choice([49, 50, 100]), traits=traits
        )

    def friend(self):
        tile, units = self.place(), self.forces.units
        unit = Unit(self.forces.new_id(), RED, "depot", tile, tile, 0)
        unit.emplaced = bool(self.dice.below(4))
        units[unit.id] = unit
        if len(units) > 12:
            del units[self.dice.choice(list(units))]

    def enemy(self):
        tile, kind = self.place(), self.dice.choice(["infantry", "infantry", "cadre"])
        self.enemies = [*self.enemies[-9:], Unit(0, BLUE, kind, tile, tile, 0)]

    def explore(self):
        found = self.dice.shuffled([tile for tile in self.truth if tile not in self.known])[:3]
        self.known.update({tile: self.truth[tile] for tile in found})
        self.chart.add(found, self.known)

    def trace(self, network):
        supply = trace_supply(self.rules, self.chart, self.forces, self.enemies, network)
        return set(supply.supplied), set(supply.extended)


def by_dijkstra(land):
    """Compute supply directly from the rule, one source at a time. A hex of water costs 1."""
    known, units = land.known, land.forces.units.values()
    point = land.rules.supply.sea_hexes
    water = {tile for tile in known if entry_cost(FIXED, "foot", known[tile]) is None}
    zones = {t for e in land.enemies if e.type == "infantry" for t in GRID.neighbours(e.tile)}
    blocked = (zones - water | {e.tile for e in land.enemies}) - {unit.tile for unit in units}
    sources = [
        (tile, REACH[city.size] + 4 * len(city.traits), bool(water & set(GRID.neighbours(tile))))
        for tile, city in land.forces.cities.items()
        if city.integration >= 50
    ]
    waiting, supplied, extended = {unit.tile for unit in units if unit.emplaced}, set(), set()
    for start, reach, coastal in sources:
        queue, done = [(0, start)], set()
        while queue and queue[0][0] <= 3 * point * reach // 2:
            cost, tile = heapq.heappop(queue)
            if tile in done:
                continue
            done.add(tile)
            supplied |= {tile} if cost <= point * reach else set()
            for other, way in GRID.neighbours(tile).items():
                if other in known and other not in blocked and (coastal or other not in water):
                    step = 1 if other in water else point * entry_cost(FIXED, "foot", known[other])
                    step += (
                        point * FIXED.land.river_cost * must_ford(known[tile], known[other], way)
                    )
                    heapq.heappush(queue, (cost + step, other))
        extended |= done
        sources += [(tile, 10, False) for tile in waiting & supplied]
        waiting -= supplied
    return supplied, extended


def check(seed):
    dice, rules = stream(seed, "supply"), rules_with(supply={"sea_hexes": 1 + seed % 4})
    land, kept, spared = RandomSupplyWorld(dice, rules), SupplyNetwork(rules), 0
    for _ in range(30):
        dice.choice([land.city, land.friend, land.enemy, land.enemy, land.explore])()
        fresh = SupplyNetwork(rules)
        assert land.trace(kept) == land.trace(fresh) == by_dijkstra(land)
        spared += fresh.redone - kept.redone
    return spared


@pytest.mark.parametrize("seed", range(100 if SOAK else 4))
def test_incremental_supply_equals_a_full_recompute(seed):
    assert check(seed) > 0, "some floods were kept"


def test_a_flood_that_is_kept_too_long_is_caught(monkeypatch):
    flood = supplying._CachedFlood
    monkeypatch.setattr(supplying, "_CachedFlood", lambda s, f, o: flood(s, f - f, o - o))
    with pytest.raises(AssertionError):
        check(0)


def test_only_the_floods_that_a_change_touches_are_redone():
    chart = KnownTerrain(FIXED, GRID, dict.fromkeys(range(GRID.size), codes.PLAINS))
    forces = Forces(cities={tile: City(tile, "", "town", 9, 100) for tile in (5, 55, 105)})
    network = SupplyNetwork(FIXED)

    def redone(*enemies):
        units = [Unit(0, BLUE, "infantry", tile, tile, 0) for tile in enemies]
        trace_supply(FIXED, chart, forces, units, network)
        return network.redone

    assert [redone(), redone(), redone(30), redone(58), redone(58), redone(8)] == [3, 0, 0, 1, 0, 2]
    forces.units[1] = Unit(1, RED, "depot", 100, 100, 0, emplaced=True)
    assert redone(8) == 1
    forces.cities[55].integration = 49
    assert redone(8) == 0
