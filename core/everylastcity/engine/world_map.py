"""`World`, the map: the terrain, city sites and Homelands that are fixed before turn 1."""

from dataclasses import dataclass

from everylastcity.content.map_generation_schema import CityClass
from everylastcity.content.terrain_bits import RIVER_SHIFT, Ground, is_water
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.hex_grid import Grid, Tile, grid_of
from everylastcity.protocol.public_map import Atlas


@dataclass(frozen=True, slots=True)
class Site:
    """A city's position, name, class and traits on the generated map."""

    tile: Tile
    name: Wording[str]
    size: CityClass
    traits: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Homeland:
    """A seat's starting capital, and the empty cities nearby that it claims."""

    capital: Tile
    claims: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class World:
    """The true map. `surface` and `rivers` hold the low and high byte of each tile's `Ground`."""

    atlas: Atlas
    surface: bytes
    rivers: bytes
    sites: tuple[Site, ...]
    homelands: tuple[Homeland, ...]

    @property
    def grid(self) -> Grid:
        """The map's geometry."""
        return grid_of(self.atlas.width, self.atlas.height)

    def ground(self, tile: Tile) -> Ground:
        """Return a hex's terrain, starting Installations and rivers."""
        return self.surface[tile] | self.rivers[tile] << RIVER_SHIFT

    def is_port(self, tile: Tile, least_sea: int) -> bool:
        """Return whether `tile` touches a body of water of at least `least_sea` hexes."""
        for first in self.grid.neighbours(tile):
            sea = [first] if is_water(self.surface[first]) else []
            for here in sea:
                if len(sea) >= least_sea:
                    return True
                beside = self.grid.neighbours(here)
                sea += [t for t in beside if is_water(self.surface[t]) and t not in sea]
        return False
