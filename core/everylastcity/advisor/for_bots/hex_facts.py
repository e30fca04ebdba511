"""Unpacks what a seat knows of a hex."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.ruleset_schema import SupplyState
from everylastcity.content.terrain_bits import (
    INSTALLATIONS,
    Installation,
    Terrain,
    has_river,
    terrain_of,
)
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import UnitId
from everylastcity.protocol.public_map import Atlas, Landmark


@dataclass(frozen=True, slots=True)
class Hex:
    """What a seat knows of a hex. If it is not `explored`, it has no `terrain`.

    It is `visible` if it is in sight now. `last_seen` is the turn on which it was last in sight.
    `coast` means land beside known water, and `rivers` has the neighbours that lie across a river.
    `owner` is that of its city. `units` has the seat's units on it, with cargo, and `contacts` the
    Contacts that are there or were last seen there. `enemy_zone` means that it is in the zone of
    control of a known enemy. `region` is an index into the Atlas's Regions.
    """

    tile: Tile
    column: int
    row: int
    explored: bool
    visible: bool
    last_seen: int | None
    terrain: Terrain | None
    water: bool
    coast: bool
    installations: tuple[Installation, ...]
    rivers: tuple[Tile, ...]
    city: KnownCity | None
    owner: Seat | None
    ruins: str | None
    landmark: Landmark | None
    region: int
    units: tuple[UnitId, ...]
    contacts: tuple[UnitId, ...]
    enemy_zone: bool
    supply: SupplyState


class HexFacts:
    """Describes the hexes of one Picture."""

    def __init__(self, picture: Picture, atlas: Atlas) -> None:
        self._picture, self._atlas = picture, atlas
        self._run_ends = list(accumulate(atlas.region_runs[1::2]))
        self._landmarks = {landmark.tile: landmark for landmark in atlas.landmarks}

    def describe(self, tile: Tile) -> Hex:
        """Return all that the seat knows of a hex."""
        picture, known, field = self._picture, self._picture.knowledge, self._picture.field
        explored, ground = tile in known.ground, known.ground.get(tile, 0)
        visible, water, city = tile in picture.sight, field.is_water(tile), known.cities.get(tile)
        around, here = picture.grid.neighbours(tile), self._occupants.get(tile, ())
        return Hex(
            tile,
            *picture.grid.column_row(tile),
            explored=explored,
            visible=visible,
            last_seen=picture.turn if visible else known.seen.get(tile),
            terrain=terrain_of(ground) if explored else None,
            water=water,
            coast=explored and not water and any(map(field.is_water, around)),
            installations=tuple(name for name, bit in INSTALLATIONS.items() if ground & bit),
            rivers=tuple(other for other, way in around.items() if has_river(ground, way)),
            city=city,
            owner=city.owner if city else None,
            ruins=known.ruins.get(tile),
            landmark=self._landmarks.get(tile),
            region=self._atlas.region_runs[2 * bisect_right(self._run_ends, tile)],
            units=tuple(number for number in here if number in picture.forces.units),
            contacts=tuple(number for number in here if number in known.contacts),
            enemy_zone=field.in_zone(tile, picture.seat),
            supply=picture.supply.at(tile),
        )

    def connected(self, tile: Tile) -> TileSet:
        """Return the explored land or water joined to a hex, or nothing if it is unexplored."""
        picture, terrain = self._picture, self._picture.known_terrain
        if tile not in picture.knowledge.ground:
            return TileSet(picture.grid)
        water = terrain.supply_terrain().water
        alike = water if tile in water else terrain.explored - water
        return TileSet.of(picture.grid, (tile,)).connected(alike)

    @cached_property
    def _occupants(self) -> dict[Tile, list[UnitId]]:
        picture, found = self._picture, dict[Tile, list[UnitId]]()
        for table in (picture.forces.units, picture.knowledge.contacts):
            for number, each in table.items():
                found.setdefault(each.tile, []).append(number)
        return found
