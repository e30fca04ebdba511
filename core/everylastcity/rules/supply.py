"""Reach: which hexes a seat's cities and Depots supply."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from everylastcity.content.ruleset import WHOLE, Ruleset, SupplyState
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Unit

#: Best first.
STATES: tuple[SupplyState, ...] = ("supplied", "extended", "isolated")
#: Sources in one square of this many hexes are flooded together, and redone together.
_DISTRICT = 40


class Source(NamedTuple):
    """Somewhere that supply starts. From a `coastal` one it also crosses water, at half cost."""

    tile: Tile
    reach: int
    coastal: bool = False


@dataclass(frozen=True, slots=True)
class Ways:
    """Where supply can go: `land` by cost of entry, and `water`, so far as they are `open`."""

    land: Sequence[tuple[int, TileSet]]
    water: TileSet
    fords: Sequence[TileSet]
    open: TileSet


@dataclass(frozen=True, slots=True)
class Supply:
    """The hexes that are supplied, and those that are at least extended."""

    supplied: TileSet
    extended: TileSet

    def __or__(self, other: "Supply") -> "Supply":
        return Supply(self.supplied | other.supplied, self.extended | other.extended)

    def at(self, tile: Tile) -> SupplyState:
        """The supply state of a hex."""
        if tile in self.supplied:
            return "supplied"
        return "extended" if tile in self.extended else "isolated"


class _Flood(NamedTuple):
    """What some sources supply. It holds for as long as `open` is what is open of `fringe`."""

    supply: Supply
    fringe: TileSet
    open: TileSet


_Floods: TypeAlias = dict[tuple[Source, ...], _Flood]


class Network:
    """Works out one seat's supply, redoing only the floods that something has touched since.

    A new Network is a full recompute. `redone` counts the floods of the last `trace`.
    """

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules
        self._floods: _Floods = {}
        self.redone = 0

    def trace(self, ways: Ways, cities: Sequence[Source], depots: Sequence[Tile]) -> Supply:
        """The supply from some cities, and from each emplaced Depot that it comes to."""
        earlier, self._floods, self.redone = self._floods, {}, 0
        grid = ways.open.grid
        supply, sources, waiting = Supply(TileSet(grid), TileSet(grid)), cities, sorted(depots)
        while sources:
            districts: dict[tuple[int, int, bool], list[Source]] = {}
            for source in sorted(sources):
                row, column = divmod(source.tile, grid.width)
                key = row // _DISTRICT, column // _DISTRICT, source.coastal
                districts.setdefault(key, []).append(source)
            for district in districts.values():
                supply |= self._flood(ways, tuple(district), earlier)
            reach = self._rules.supply.depot_reach
            sources = [Source(tile, reach) for tile in waiting if tile in supply.supplied]
            waiting = [tile for tile in waiting if tile not in supply.supplied]
        return supply

    def _flood(self, ways: Ways, sources: tuple[Source, ...], earlier: _Floods) -> Supply:
        flood = earlier.get(sources)
        if flood is None or flood.open != ways.open & flood.fringe:
            factors = WHOLE, self._rules.supply.extension
            supply = Supply(*(self._spread(ways, sources, factor) for factor in factors))
            fringe = supply.extended.grown()
            flood = _Flood(supply, fringe, ways.open & fringe)
            self.redone += 1
        self._floods[sources] = flood
        return flood.supply

    def _spread(self, ways: Ways, sources: tuple[Source, ...], factor: int) -> TileSet:
        """One flood serves every source: the shorter its Reach, the later it sets out."""
        grid, coastal = ways.open.grid, sources[0].coastal
        scale = 2 if coastal else 1
        tolls = [(scale * cost, tiles & ways.open) for cost, tiles in ways.land]
        if coastal:
            tolls.append((1, ways.water & ways.open))
        budgets = {source.tile: scale * source.reach * factor // WHOLE for source in sources}
        limit = max(budgets.values())
        starts = {
            limit - budget: TileSet.of(grid, (tile for tile in budgets if budgets[tile] == budget))
            for budget in dict.fromkeys(budgets.values())
        }
        toll = scale * self._rules.land.river_cost
        rings = TileSet.of(grid, budgets).flood(
            tolls, limit, crossings=ways.fords, crossing_toll=toll, starts=starts
        )
        return rings.covered()


def attrition(rules: Ruleset, unit: Unit, cut_off: int) -> int:
    """The strength that a unit loses in the turn that makes `cut_off` turns of isolation."""
    return rules.supply.attrition * max(0, cut_off - rules.units[unit.type].endurance)
