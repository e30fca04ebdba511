"""The facts about a map that every seat knows from the first turn."""

from dataclasses import dataclass

from everylastcity.content.map_generation_schema import LandmarkType, SideLength
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.hex_grid import Tile


@dataclass(frozen=True, slots=True)
class Region:
    """A named division of the map. `capital` is a city's hex, and the name is drawn at `label`."""

    name: Wording[str]
    capital: Tile
    label: Tile


@dataclass(frozen=True, slots=True)
class Landmark:
    """A named place on the map."""

    name: Wording[str]
    type: LandmarkType
    tile: Tile


@dataclass(frozen=True, slots=True)
class Atlas:
    """The map's size, Regions and Landmarks.

    Regions cover sea as well as land, so that their borders do not reveal the coastline.
    `region_runs` is run-length encoded: a Region's index, and then the number of consecutive tiles
    that it covers.
    """

    width: SideLength
    height: SideLength
    regions: tuple[Region, ...]
    region_runs: tuple[int, ...]
    landmarks: tuple[Landmark, ...]
