"""A seat's Terrain Record as tile sets, for route finding and supply floods."""

from collections.abc import Collection, Iterable, Mapping

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.terrain_bits import RIVER_SHIFT, Ground, river_edges
from everylastcity.content.unit_schema import Gait
from everylastcity.kernel.hex_grid import DIRECTIONS, Grid, Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.rules.movement import EntryCosts, entry_cost, must_ford
from everylastcity.rules.supply import SupplyTerrain

_SURFACE = (1 << RIVER_SHIFT) - 1


class KnownTerrain:
    """The hexes that a seat has explored, and what each costs to enter.

    `cities` has the known cities of any owner. The code that creates this object must keep it up to
    date.
    """

    def __init__(self, rules: Ruleset, grid: Grid, ground: Mapping[Tile, Ground]) -> None:
        self._rules = rules
        self._grid = grid
        self._surfaces: dict[Ground, TileSet] = {}
        self._costs: dict[Gait, dict[int, TileSet]] = {}
        self._passable: dict[Gait, TileSet] = {}
        self._connected_areas: dict[Gait, list[TileSet]] = {}
        self._supply_terrain: SupplyTerrain | None = None
        self._explored = TileSet(grid)
        self._grown = self._explored, self._explored
        self._fords = [TileSet(grid) for _ in DIRECTIONS]
        self._ground = ground
        self._on_foot = EntryCosts(rules, "foot")
        #: The hexes that are not yet indexed. A turn adds many, and seldom needs the tile sets.
        self._pending = list(ground)
        self.cities = TileSet(grid)

    @property
    def explored(self) -> TileSet:
        """The hexes in the Terrain Record."""
        if self._pending:
            self._index_pending()
        return self._explored

    @property
    def explored_and_beside(self) -> TileSet:
        """The explored hexes and their neighbours."""
        grown_from, grown = self._grown
        if fresh := self.explored - grown_from:
            grown |= fresh.grown()
            self._grown = self.explored, grown
        return grown

    @property
    def fords(self) -> list[TileSet]:
        """For each direction, the hexes from which a step that way crosses an unbridged river."""
        if self._pending:
            self._index_pending()
        return self._fords

    def add(self, tiles: Iterable[Tile], ground: Mapping[Tile, Ground]) -> None:
        """Note some hexes that have been added to the Terrain Record, `ground`."""
        self._pending += tiles
        self._ground = ground
        self._costs.clear()
        self._passable.clear()
        self._connected_areas.clear()
        self._supply_terrain = None

    def _index_pending(self) -> None:
        grid, ground, tiles, self._pending = self._grid, self._ground, self._pending, []
        surfaces: dict[Ground, list[Tile]] = {}
        banks = []
        for tile in tiles:
            surfaces.setdefault(ground[tile] & _SURFACE, []).append(tile)
            if ground[tile] > _SURFACE:
                banks.append(tile)
        for surface, listed in surfaces.items():
            added = TileSet.of(grid, listed)
            self._surfaces[surface] = self._surfaces.get(surface, added) | added
            self._explored |= added
        if banks:
            self._add_rivers(banks, ground)

    def revise(self, tiles: Collection[Tile], ground: Mapping[Tile, Ground]) -> None:
        """Index again some explored hexes that changed in the Terrain Record, `ground`."""
        changed = TileSet.of(self._grid, tiles)
        self._surfaces = {surface: each - changed for surface, each in self._surfaces.items()}
        self.add(tiles, ground)

    def with_installation(self, installation: Ground) -> TileSet:
        """Return the hexes known to have an Installation, which is given by its bit."""
        self._index_pending()
        found = (tiles for surface, tiles in self._surfaces.items() if surface & installation)
        return TileSet.union(self._grid, found)

    def is_by_water(self, tile: Tile) -> bool:
        """Return whether a hex is next to explored ground that nobody can walk on."""
        return None in map(
            self._on_foot.__getitem__, map(self._ground.get, self._grid.neighbours(tile))
        )

    def passable(self, gait: Gait) -> TileSet:
        """Return the hexes that `gait` can enter. Unexplored hexes count as passable."""
        if gait not in self._passable:
            self._passable[gait] = TileSet.union(self._grid, self.costs(gait).values())
        return self._passable[gait]

    def connected_area(self, gait: Gait, tile: Tile) -> TileSet:
        """Return the land or sea that `gait` may reach from a hex, ignoring the enemy."""
        return self.connected_area_from(gait, TileSet.of(self._grid, (tile,)))

    def connected_area_from(self, gait: Gait, tiles: TileSet) -> TileSet:
        """Return the land or sea that `gait` may reach from any of some hexes."""
        footing, known = self.passable(gait), self._connected_areas.setdefault(gait, [])
        starts = tiles.grown() & footing
        found = TileSet.union(self._grid, (each for each in known if each & starts))
        while rest := starts - found:
            known.append(TileSet.of(self._grid, (next(iter(rest)),)).connected(footing))
            found |= known[-1]
        return found

    def costs(self, gait: Gait) -> dict[int, TileSet]:
        """Return the hexes that `gait` can enter, by cost. Unexplored ones are included."""
        if gait not in self._costs:
            unexplored = TileSet.everything(self._grid) - self.explored
            costs = self._costs[gait] = {self._rules.command.unknown_cost: unexplored}
            for surface, tiles in self._surfaces.items():
                if (cost := entry_cost(self._rules, gait, surface)) is not None:
                    costs[cost] = costs.get(cost, tiles) | tiles
        return self._costs[gait]

    def supply_terrain(self) -> SupplyTerrain:
        """Return the terrain that supply can cross: explored water and walkable land."""
        if self._supply_terrain is None:
            explored = self.explored
            land = [(cost, tiles & explored) for cost, tiles in self.costs("foot").items()]
            water = explored - TileSet.union(self._grid, (tiles for _, tiles in land))
            self._supply_terrain = SupplyTerrain(land, water, self.fords, explored)
        return self._supply_terrain

    def _add_rivers(self, banks: list[Tile], ground: Mapping[Tile, Ground]) -> None:
        grid = self._grid
        wet: list[list[Tile]] = [[] for _ in DIRECTIONS]
        bridged: list[list[Tile]] = [[] for _ in DIRECTIONS]
        for tile in banks:
            here = ground[tile]
            rivers = river_edges(here)
            for other, direction in grid.neighbours(tile).items():
                if direction in rivers:
                    ford = must_ford(here, ground.get(other, 0), direction)
                    edges = wet if ford else bridged
                    edges[direction].append(tile)
                    edges[(direction + 3) % 6].append(other)
        self._fords = [
            (known | TileSet.of(grid, more)) - TileSet.of(grid, fewer)
            for known, more, fewer in zip(self._fords, wet, bridged, strict=True)
        ]
