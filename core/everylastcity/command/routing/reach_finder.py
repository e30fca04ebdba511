"""Finds where units can end one turn's move, for many units at once."""

from everylastcity.command.knowledge.known_terrain import KnownTerrain
from everylastcity.content.unit_schema import Gait
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet


class ReachFinder:
    """Finds where one side's units can end a move, given the other side's hexes and zones."""

    def __init__(
        self, known_terrain: KnownTerrain, river: int, held: TileSet, zones: TileSet
    ) -> None:
        self._chart = known_terrain
        self._river = river
        self._held = held
        self._zones = zones
        self._tolls: dict[Gait, tuple[list[tuple[int, TileSet]], ...]] = {}
        self._found: dict[tuple[Tile, Gait, int], TileSet] = {}

    def reachable(self, tile: Tile, gait: Gait, points: int) -> TileSet:
        """Return the hexes that can be reached from a hex, including that hex."""
        if (key := (tile, gait, points)) not in self._found:
            start = TileSet.of(self._held.grid, (tile,))
            found = start | (start.grown() & self._chart.passable(gait)) - self._held
            if points > 1 and tile not in self._zones:
                found |= self._flood(start, gait, points)
            self._found[key] = found
        return self._found[key]

    def _flood(self, start: TileSet, gait: Gait, points: int) -> TileSet:
        """Return the hexes within `points` of movement.

        A zone of control ends a move, so a second flood adds the zone hexes at the edge of the
        first.
        """
        if gait not in self._tolls:
            tolls = [(cost, tiles - self._held) for cost, tiles in self._chart.costs(gait).items()]
            self._tolls[gait] = (
                [(cost, tiles - self._zones) for cost, tiles in tolls],
                [(cost, tiles & self._zones) for cost, tiles in tolls],
            )
        (clear, zones), fords = self._tolls[gait], self._chart.fords
        rings = start.flood(clear, points, crossings=fords, crossing_toll=self._river)
        free = rings.covered()
        if not (edge := free.grown() & self._zones):
            return free
        starts = dict(enumerate(rings))
        last = free.flood(zones, points, crossings=fords, crossing_toll=self._river, starts=starts)
        return free | (last.covered() & edge)
