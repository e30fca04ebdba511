"""Reach: which hexes a seat's cities and Depots supply."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from everylastcity.content.ruleset_schema import WHOLE, Ruleset, SupplyState
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit

#: The supply states, best first.
SUPPLY_STATES: tuple[SupplyState, ...] = ("supplied", "extended", "isolated")
#: Sources in one square of this many hexes a side are flooded and cached together.
_DISTRICT = 40


class SupplySource(NamedTuple):
    """A hex where supply starts. From a `coastal` one it also crosses water, at half cost."""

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
            for district in districts.values():
                supply |= self._flood(ways, tuple(district), earlier)
            reach = self._rules.supply.depot_reach
            sources = [SupplySource(tile, reach) for tile in waiting if tile in supply.supplied]
            waiting = [tile for tile in waiting if tile not in supply.supplied]
        return supply

    def _flood(
        self, ways: SupplyTerrain, sources: tuple[SupplySource, ...], earlier: _FloodCache
    ) -> Supply:
        flood = earlier.get(sources)
        if flood is None or flood.open != ways.open & flood.fringe:
            factors = WHOLE, self._rules.supply.extension
            supplied, extended = (self._spread(ways, sources, factor) for factor in factors)
            supply = Supply(supplied, extended)
            fringe = supply.extended.grown()
            flood = _CachedFlood(supply, fringe, ways.open & fringe)
            self.redone += 1
        self._floods[sources] = flood
        return flood.supply

    def _spread(
        self, ways: SupplyTerrain, sources: tuple[SupplySource, ...], factor: int
    ) -> TileSet:
        """Flood from all the sources at once.

        A source with a shorter Reach starts at a higher cost.
        """
        grid, coastal = ways.open.grid, sources[0].coastal
        scale = 2 if coastal else 1
        tolls = [(scale * cost, tiles) for cost, tiles in ways.land]
        if coastal:
            tolls.append((1, ways.water))
        budgets = {source.tile: scale * source.reach * factor // WHOLE for source in sources}
        limit = max(budgets.values())
        starts = {
            limit - budget: TileSet.of(grid, (tile for tile in budgets if budgets[tile] == budget))
            for budget in dict.fromkeys(budgets.values())
        }
        toll = scale * self._rules.land.river_cost
        rings = TileSet.of(grid, budgets).flood(
            tolls, limit, crossings=ways.fords, crossing_toll=toll, starts=starts, within=ways.open
        )
        return rings.covered()


def attrition(rules: Ruleset, unit: Unit, cut_off: int) -> int:
    """Return the strength that a unit loses in its `cut_off`-th turn of isolation."""
    return rules.supply.attrition * max(0, cut_off - rules.units[unit.type].endurance)
