"""Reach: which hexes a seat's cities and Depots supply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from everylastcity.content.ruleset_schema import WHOLE, Ruleset, SupplyState
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import CostRings, FloodCosts, TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_capabilities import full_strength

#: The supply states, best first.
SUPPLY_STATES: tuple[SupplyState, ...] = ("supplied", "extended", "isolated")
#: Sources in one square of this many hexes a side are flooded and cached together.
_DISTRICT = 40
#: The first flood of a district begins in a window of this many hexes around its sources.
_FIRST_MARGIN = 28


class SupplySource(NamedTuple):
    """A hex where supply starts. From a `coastal` one it also crosses water."""

    tile: Tile
    reach: int
    coastal: bool = False


@dataclass(frozen=True, slots=True)
class SupplyTerrain:
    """Where supply can go: `land` by cost of entry, and `water`, but only through `open` hexes."""

    land: Sequence[tuple[int, TileSet]]
    water: TileSet
    fords: Sequence[TileSet]
    open: TileSet


@dataclass(frozen=True, slots=True)
class Supply:
    """The hexes that are supplied, and those that are at least extended."""

    supplied: TileSet
    extended: TileSet
    _near: dict[int, TileSet] = field(default_factory=dict, compare=False, repr=False)

    def near(self, steps: int) -> TileSet:
        """Return the hexes within `steps` of `extended`."""
        if steps not in self._near:
            self._near[steps] = self.extended.grown(steps)
        return self._near[steps]

    def __or__(self, other: "Supply") -> "Supply":
        return Supply(self.supplied | other.supplied, self.extended | other.extended)

    def at(self, tile: Tile) -> SupplyState:
        """Return the supply state of a hex."""
        if tile in self.supplied:
            return "supplied"
        return "extended" if tile in self.extended else "isolated"


class _CachedFlood(NamedTuple):
    """The supply from some sources. It is valid while the open hexes of `fringe` equal `open`."""

    supply: Supply
    fringe: TileSet
    open: TileSet


_FloodCache: TypeAlias = dict[tuple[SupplySource, ...], _CachedFlood]


class SupplyNetwork:
    """Computes one seat's supply, repeating only the floods whose surroundings have changed.

    A new instance computes everything. `redone` counts the floods that the last `trace` ran.
    """

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._floods: _FloodCache = {}
        #: How far each district last reached. Its next flood begins in a window of that size.
        self._extents: dict[tuple[int, ...], TileSet] = {}
        self.redone = 0

    def trace(
        self, ways: SupplyTerrain, cities: Sequence[SupplySource], depots: Sequence[Tile]
    ) -> Supply:
        """Return the supply from some cities, and from each emplaced Depot that it reaches."""
        earlier, self._floods, self.redone = self._floods, {}, 0
        grid = ways.open.grid
        supply, sources, waiting = Supply(TileSet(grid), TileSet(grid)), cities, sorted(depots)
        while sources:
            districts: dict[tuple[int, int, bool], list[SupplySource]] = {}
            for source in sorted(sources):
                row, column = divmod(source.tile, grid.width)
                key = row // _DISTRICT, column // _DISTRICT, source.coastal
                districts.setdefault(key, []).append(source)
            for key, district in districts.items():
                supply |= self._flood(ways, tuple(district), earlier, (*key, sources is cities))
            reach = self._rules.supply.depot_reach
            sources = [SupplySource(tile, reach) for tile in waiting if tile in supply.supplied]
            waiting = [tile for tile in waiting if tile not in supply.supplied]
        return supply

    def _flood(
        self,
        ways: SupplyTerrain,
        sources: tuple[SupplySource, ...],
        earlier: _FloodCache,
        district: tuple[int, ...],
    ) -> Supply:
        flood = earlier.get(sources)
        if flood is None or flood.open != ways.open & flood.fringe:
            likely = self._extents.get(district)
            rings = self._spread(ways, sources, self._rules.supply.extension, likely)
            extended, reach = rings.covered(), sources[0].reach
            if all(source.reach == reach for source in sources):
                supplied = rings.covered(reach * self._steps_per_point(sources[0]))
            else:
                supplied = self._spread(ways, sources, WHOLE, extended).covered()
            supply = Supply(supplied, extended)
            fringe = self._extents[district] = extended.grown()
            flood = _CachedFlood(supply, fringe, ways.open & fringe)
            self.redone += 1
        self._floods[sources] = flood
        return flood.supply

    def _steps_per_point(self, source: SupplySource) -> int:
        """Return how many steps of a source's flood make one point of Reach."""
        return self._rules.supply.sea_hexes if source.coastal else 1

    def _spread(
        self,
        ways: SupplyTerrain,
        sources: tuple[SupplySource, ...],
        factor: int,
        likely: TileSet | None,
    ) -> CostRings:
        """Flood from all the sources at once.

        A source with a shorter Reach starts at a higher cost.
        """
        grid, coastal = ways.open.grid, sources[0].coastal
        scale = self._steps_per_point(sources[0])
        tolls = [(scale * cost, tiles) for cost, tiles in ways.land]
        if coastal:
            tolls.append((1, ways.water))
        budgets: dict[int, list[Tile]] = {}
        for source in sources:
            budgets.setdefault(scale * source.reach * factor // WHOLE, []).append(source.tile)
        limit = max(budgets)
        starts = {limit - budget: TileSet.of(grid, tiles) for budget, tiles in budgets.items()}
        toll = scale * self._rules.land.river_cost
        costs = FloodCosts(tolls, limit, ways.fords, toll, ways.open)
        rings = CostRings(
            TileSet.union(grid, starts.values()), costs, starts, _FIRST_MARGIN, likely
        )
        rings.run()
        return rings


def attrition(rules: Ruleset, unit: Unit, cut_off: int) -> int:
    """Return the strength that a unit loses in its `cut_off`-th turn of isolation."""
    return rules.supply.attrition * max(0, cut_off - rules.units[unit.type].endurance)


def repaired_strength(rules: Ruleset, unit: Unit) -> int:
    """Return a unit's strength after one turn of repair in its supply state."""
    return min(unit.strength + rules.supply.states[unit.supply].repair, full_strength(unit))
