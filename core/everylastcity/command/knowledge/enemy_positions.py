"""Tracks the hexes where a seat knows the enemy to be, as its Contacts change."""

from collections.abc import Iterable
from itertools import filterfalse

from everylastcity.content.unit_schema import Domain
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.kernel.tileset.tile_set import TileSet


class CountedHexes:
    """Counts the things on each hex. `counts` has only the hexes that have some.

    A question about one hex reads `counts`. The tile sets are updated only when asked for.
    """

    def __init__(self, grid: Grid, tiles: Iterable[Tile] = ()) -> None:
        self.counts = dict.fromkeys(tiles, 1)
        self._flipped = list(self.counts)
        self._tiles = TileSet(grid)
        self._around: TileSet | None = None

    def add(self, tile: Tile) -> bool:
        """Count one more thing on a hex, and return whether it is the first."""
        if tile in self.counts:
            self.counts[tile] += 1
            return False
        self.counts[tile] = 1
        self._flipped.append(tile)
        return True

    def remove(self, tile: Tile) -> bool:
        """Count one thing fewer on a hex, and return whether it was the last."""
        if self.counts[tile] > 1:
            self.counts[tile] -= 1
            return False
        del self.counts[tile]
        self._flipped.append(tile)
        return True

    def tiles(self) -> TileSet:
        """Return the hexes that have something."""
        if self._flipped:
            grid, flipped, counted = self._tiles.grid, self._flipped, self.counts.__contains__
            self._tiles -= TileSet.of(grid, filterfalse(counted, flipped))
            self._tiles |= TileSet.of(grid, filter(counted, flipped))
            self._flipped, self._around = [], None
        return self._tiles

    def around(self) -> TileSet:
        """Return the hexes that have something, and their neighbours."""
        tiles = self.tiles()
        if self._around is None:
            self._around = tiles.grown()
        return self._around


class EnemyPositions:
    """The hexes that the enemy holds, and those where it is or lately was, by domain."""

    def __init__(self, grid: Grid, cities: Iterable[Tile]) -> None:
        self._grid = grid
        self.held = CountedHexes(grid, cities)
        self.lately: dict[Domain, CountedHexes] = {
            "land": CountedHexes(grid),
            "sea": CountedHexes(grid),
            "air": CountedHexes(grid),
        }
        self._danger: dict[Domain, dict[Tile, int]] = {}

    def add(self, tile: Tile, domain: Domain, *, there: bool) -> None:
        """Add an enemy. `there` is false for one that was seen recently, but may have left."""
        if there:
            self.held.add(tile)
        if self.lately[domain].add(tile) and domain in self._danger:
            self._add_danger(self._danger[domain], tile)

    def remove(self, tile: Tile, domain: Domain, *, there: bool) -> None:
        """Undo `add`."""
        if there:
            self.held.remove(tile)
        if self.lately[domain].remove(tile) and domain in self._danger:
            danger = self._danger[domain]
            for near in (tile, *self._grid.neighbours(tile)):
                if danger[near] > 1:
                    danger[near] -= 1
                else:
                    del danger[near]

    def danger(self, domain: Domain) -> dict[Tile, int]:
        """Return the hexes at or next to an enemy of `domain`. The result is kept up to date."""
        if domain not in self._danger:
            danger = self._danger[domain] = {}
            for tile in self.lately[domain].counts:
                self._add_danger(danger, tile)
        return self._danger[domain]

    def _add_danger(self, danger: dict[Tile, int], tile: Tile) -> None:
        for near in (tile, *self._grid.neighbours(tile)):
            danger[near] = danger[near] + 1 if near in danger else 1
