"""A seat's supply lines, for the engine and for forecasts alike."""

from collections.abc import Iterable
from dataclasses import replace

from everylastcity.command.chart import Chart
from everylastcity.content.ruleset import Ruleset, SupplyState
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Forces, Unit
from everylastcity.rules.cities import is_settled, reach
from everylastcity.rules.supply import Network, Source, Supply
from everylastcity.rules.troops import has, has_zone


def trace_supply(
    rules: Ruleset,
    chart: Chart,
    forces: Forces,
    enemies: Iterable[Unit],
    network: Network | None = None,
    *,
    holding: Iterable[Tile] = (),
) -> Supply:
    """A seat's supply past some `enemies`. It is taken to have friends on the hexes `holding`."""
    grid, foes = chart.explored.grid, list(enemies)
    friends = TileSet.of(grid, (*holding, *(unit.tile for unit in forces.units.values())))
    zones = TileSet.of(grid, (unit.tile for unit in foes if has_zone(rules, unit))).grown()
    ways = chart.ways(chart.explored)
    held = TileSet.of(grid, (unit.tile for unit in foes))
    held |= chart.cities - TileSet.of(grid, forces.cities)
    blocked = ((zones - ways.water) | held) - friends
    ways = replace(ways, open=ways.open - blocked)
    shore = ways.water.grown()
    cities = [
        Source(tile, reach(rules, city).total, tile in shore)
        for tile, city in forces.cities.items()
        if is_settled(rules, city)
    ]
    depots = [unit.tile for unit in forces.units.values() if unit.emplaced]
    return (network or Network(rules)).trace(ways, cities, depots)


def supply_state(rules: Ruleset, supply: Supply, unit: Unit, tile: Tile) -> SupplyState:
    """The supply state that a unit has at `tile`."""
    if has(rules, unit, "irregular"):
        near = supply.supplied.grid.distance(unit.origin, tile) <= rules.occupation.partisan_range
        if near:
            return "supplied"
    return supply.at(tile)
