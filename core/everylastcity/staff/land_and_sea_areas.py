"""Finds the connected land and sea areas in the part of the map that a seat knows."""

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.content.unit_schema import Gait, UnitType
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import CostRings, FloodCosts, TileSet

#: The AI ignores routes that cost more movement points than this.
MAX_PATH_COST = 90


class Geography:
    """The connected areas of a Picture, cached. A port is in its land and each adjacent sea."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._known_areas: dict[Gait, list[TileSet]] = {}
        self._possible_lands: list[TileSet] = []

    def known_area(self, tile: Tile, gait: Gait = "foot") -> TileSet:
        """Return the explored hexes that `gait` can reach from a hex."""
        found = self._known_areas.setdefault(gait, [])
        if whole := next((each for each in found if tile in each), None):
            return whole
        known_terrain, start = self._picture.known_terrain, TileSet.of(self._picture.grid, (tile,))
        passable = known_terrain.passable(gait) & known_terrain.explored
        if tile not in passable:
            return (start.grown() & passable).connected(passable)
        found.append(start.connected(passable))
        return found[-1]

    def frontier(self, tile: Tile, gait: Gait = "foot") -> TileSet:
        """Return the unexplored hexes next to `known_area`."""
        return self.known_area(tile, gait).grown() - self._picture.known_terrain.explored

    def possible_land(self, tile: Tile) -> TileSet:
        """Return the hexes reachable on foot from a hex, if unexplored hexes are land."""
        if whole := next((each for each in self._possible_lands if tile in each), None):
            return whole
        self._possible_lands.append(self._picture.known_terrain.connected_area("foot", tile))
        return self._possible_lands[-1]

    def sea(self, tile: Tile) -> TileSet:
        """Return the explored water that a ship can reach from a hex."""
        return self.known_area(tile, "ship")

    def is_walk_within(self, start: Tile, goals: TileSet, steps: int) -> bool:
        """Return whether a goal is within so many hexes on foot, if unexplored hexes are land."""
        reached, land = TileSet.of(self._picture.grid, (start,)), self.possible_land(start)
        for _ in range(steps if goals & land else 0):
            reached = reached.grown() & land
            if reached & goals:
                return True
        return False

    def is_near_sea(self, tile: Tile) -> bool:
        """Return whether troops could land on a hex or next to it."""
        around = TileSet.of(self._picture.grid, (tile,)).grown(2)
        known_terrain = self._picture.known_terrain
        return bool(around & known_terrain.explored & known_terrain.passable("ship"))

    def linked_bases(self, tile: Tile, aircraft: UnitType) -> TileSet:
        """Return a hex and the own cities that an aircraft can reach from it, hop by hop."""
        picture = self._picture
        hop = aircraft.radius * picture.rules.air.transfer // WHOLE
        cities = TileSet.of(picture.grid, picture.forces.cities)
        bases = TileSet.of(picture.grid, (tile,))
        while further := (bases.grown(hop) & cities) - bases:
            bases |= further
        return bases

    def costs_to(self, goal: Tile, tiles: TileSet, gait: Gait) -> dict[Tile, int]:
        """Return the movement cost from each of `tiles` to `goal`, up to `MAX_PATH_COST`."""
        known_terrain, river = self._picture.known_terrain, self._picture.rules.land.river_cost
        tolls = list(known_terrain.costs(gait).items())
        going = FloodCosts(tolls, MAX_PATH_COST, known_terrain.fords, river)
        # The flood is not kept: on a large map each one can take a megabyte.
        return CostRings(TileSet.of(tiles.grid, (goal,)), going).costs_of(tiles)
