"""Traces a seat's supply. The engine and the forecasts both use it."""

from collections.abc import Iterable
from itertools import compress
from operator import attrgetter, not_
from typing import NamedTuple

from everylastcity.command.knowledge.known_terrain import KnownTerrain
from everylastcity.content.ruleset_schema import Ruleset, SupplyState
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Forces, Unit
from everylastcity.rules.city_stats import is_settled, supply_reach
from everylastcity.rules.supply import Supply, SupplyNetwork, SupplySource, SupplyTerrain
from everylastcity.rules.unit_capabilities import has_ability, has_zone

_TILE = attrgetter("tile")


class Presence(NamedTuple):
    """The hexes that some units are on, and those of them from which a zone of control spreads."""

    occupied: TileSet
    controlling: TileSet

    @staticmethod
    def of(rules: Ruleset, grid: Grid, units: Iterable[Unit]) -> "Presence":
        """Return the presence of some units."""
        controls: dict[Tile, bool] = {}
        for unit in units:
            if not controls.get(unit.tile):
                controls[unit.tile] = has_zone(rules, unit)
        controlling = TileSet.of(grid, compress(controls, controls.values()))
        others = TileSet.of(grid, compress(controls, map(not_, controls.values())))
        return Presence(controlling | others, controlling)


def trace_supply(
    rules: Ruleset,
    known_terrain: KnownTerrain,
    forces: Forces,
    enemies: Iterable[Unit] | Presence,
    network: SupplyNetwork | None = None,
    *,
    holding: Iterable[Tile] = (),
) -> Supply:
    """Return the hexes that a seat supplies, with some `enemies` in the way.

    The seat is assumed to have units on the hexes in `holding`.
    """
    ways = known_terrain.supply_terrain()
    grid = ways.open.grid
    foes = enemies if isinstance(enemies, Presence) else Presence.of(rules, grid, enemies)
    friends = TileSet.of(grid, dict.fromkeys([*holding, *map(_TILE, forces.units.values())]))
    zones = (foes.controlling & known_terrain.explored_and_beside).grown() - ways.water
    foreign = known_terrain.cities - TileSet.of(grid, forces.cities)
    blocked = (zones | foreign | foes.occupied) - friends
    ways = SupplyTerrain(ways.land, ways.water, ways.fords, ways.open - blocked)
    cities = [
        SupplySource(tile, supply_reach(rules, city).total, known_terrain.is_by_water(tile))
        for tile, city in forces.cities.items()
        if is_settled(rules, city)
    ]
    depots = [unit.tile for unit in forces.units.values() if unit.emplaced]
    return (network or SupplyNetwork(rules)).trace(ways, cities, depots)


def supply_state(rules: Ruleset, supply: Supply, unit: Unit, tile: Tile) -> SupplyState:
    """Return the supply state that a unit would have at `tile`."""
    if has_ability(rules, unit, "irregular"):
        near = supply.supplied.grid.distance(unit.origin, tile) <= rules.occupation.partisan_range
        if near:
            return "supplied"
    return supply.at(tile)
