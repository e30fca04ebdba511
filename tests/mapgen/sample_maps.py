"""The sample maps that the mapgen tests inspect, and simple helpers to measure them."""

import os
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import get_args

import pytest

from everylastcity.content.map_generation_schema import Generator, MapRules
from everylastcity.content.terrain_bits import OCEAN, SHALLOWS, TERRAIN_BITS
from everylastcity.engine.mapgen import generate
from everylastcity.kernel.dataclass_serialization import from_plain
from everylastcity.kernel.tileset.tile_set import TileSet

SOAK = os.environ.get("ELC_SOAK") == "1"
SOURCE = files("everylastcity.content").joinpath("standard/maps.toml").read_text("utf-8")
MAPS = from_plain(MapRules, tomllib.loads(SOURCE))
GENERATORS = get_args(Generator)
SEAFARING = ("continents", "archipelago")


@dataclass(frozen=True)
class Sample:
    tier: str
    generator: str
    seats: int = 2
    seed: int = 1
    mirrored: bool = False

    def __str__(self):
        return f"{self.tier}-{self.generator}-{self.seats}{'m' * self.mirrored}-{self.seed}"

    def make(self, maps=MAPS):
        return generate(maps, **vars(self))

    @property
    def is_cramped(self):
        return self.tier in ("valley", "border")

    @property
    def is_valley_of_islands(self):
        return (self.tier, self.generator) == ("valley", "archipelago")

    @property
    def world(self):
        return _made(self)


_made = cache(Sample.make)


def _samples():
    soak_seeds = {
        "valley": 20,
        "border": 60,
        "skirmish": 60,
        "small": 10,
        "standard": 3,
        "large": 1,
    }
    seeds = soak_seeds if SOAK else {"skirmish": 2}
    for generator in GENERATORS:
        for tier, count in seeds.items():
            for seed in range(count):
                yield Sample(tier, generator, 2, seed, mirrored=True)
                for seats in range(2, MAPS.tiers[tier].most_seats + 1):
                    yield Sample(tier, generator, seats, seed)
        if SOAK:
            yield Sample("huge", generator, 12)
            yield Sample("huge", generator, 2, mirrored=True)
    if not SOAK:
        yield Sample("valley", "highlands")
        yield Sample("border", "pangaea")
        yield Sample("small", "archipelago", 4)
        yield Sample("small", "highlands", 3)
        yield Sample("small", "archipelago", mirrored=True)
        yield Sample("standard", "continents", 6)
        yield Sample("standard", "pangaea", 5)


SAMPLES = list(_samples())


def for_maps(wanted=lambda _: True):
    """Run a test on each sample for which `wanted` is true."""
    return pytest.mark.parametrize("sample", list(filter(wanted, SAMPLES)), ids=str)


def having(world, *terrains):
    codes = [code for code in range(256) if code & TERRAIN_BITS in terrains]
    return TileSet.where(world.grid, world.surface, codes)


def land_of(world):
    return TileSet.everything(world.grid) - having(world, OCEAN, SHALLOWS)


def sea_of(world):
    return at(world, 0).connected(having(world, OCEAN, SHALLOWS))


def at(world, *tiles):
    return TileSet.of(world.grid, tiles)


def cities_of(world):
    return at(world, *(site.tile for site in world.sites))


def neutrals_of(world):
    claimed = [tile for home in world.homelands for tile in (home.capital, *home.claims)]
    return [site for site in world.sites if site.tile not in claimed]


def region_layer(world):
    runs = world.atlas.region_runs
    pairs = zip(runs[::2], runs[1::2], strict=True)
    return b"".join(bytes([region]) * length for region, length in pairs)


def split(tiles):
    while tiles:
        part = TileSet.of(tiles.grid, [next(iter(tiles))]).connected(tiles)
        tiles -= part
        yield part
