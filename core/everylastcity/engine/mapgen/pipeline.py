"""Runs the steps of map generation in order, and retries when an attempt fails."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from everylastcity.content.map_generation_schema import (
    SEAFARING,
    Generator,
    LandmarkType,
    MapRules,
    Tier,
)
from everylastcity.engine.mapgen.capitals_and_home_cities import choose_capitals, found_homelands
from everylastcity.engine.mapgen.fairness_checks import check_fairness
from everylastcity.engine.mapgen.land_and_sea import raise_land
from everylastcity.engine.mapgen.landmarks import place_landmarks
from everylastcity.engine.mapgen.map_draft import FailedAttemptError, MapDraft
from everylastcity.engine.mapgen.mountains_and_forests import add_marsh_and_forest, raise_ranges
from everylastcity.engine.mapgen.neutral_cities import NeutralCityPlacer
from everylastcity.engine.mapgen.ocean_padding import OceanPadding
from everylastcity.engine.mapgen.place_names import NameGenerator
from everylastcity.engine.mapgen.regions import make_regions
from everylastcity.engine.mapgen.rivers import add_rivers
from everylastcity.engine.mapgen.roads import link_neighbours
from everylastcity.engine.mapgen.start_positions import StartRing, make_start_ring
from everylastcity.engine.world_map import Homeland, Site, World
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.rng import stream
from everylastcity.protocol.public_map import Atlas, Landmark, Region

#: With the standard pack, about half of the attempts succeed even for the hardest usual setup.
_LANDSCAPE_ATTEMPTS = 60
#: Few attempts fit islands on the smallest maps, so those are tried until this many hexes are made.
_HEXES_TO_TRY = 120_000
_SETTLEMENT_ATTEMPTS = 4
_SMALLEST_SIDE = 16
_HOMELAND_CITIES = 5

#: A callback that receives the percentage done. The value falls back when an attempt is retried.
Progress: TypeAlias = Callable[[int], object]


class MapError(ValueError):
    """No map can be made from these arguments. The message gives the cause in one line."""


@dataclass(frozen=True, slots=True)
class _Request:
    maps: MapRules
    tier: Tier
    generator: Generator
    seats: int
    progress: Progress


def generate(
    maps: MapRules,
    *,
    tier: str,
    generator: Generator,
    seed: int,
    seats: int,
    mirrored: bool,
    progress: Progress | None = None,
) -> World:
    """Return the map for `seed`, with sites in tile order and Homelands in seat order.

    Raises `MapError` for arguments that `maps` does not allow, or if its numbers leave no room for
    the cities. The standard pack's numbers always leave room.
    """
    if tier not in maps.tiers:
        raise MapError(f"unknown tier {tier!r}: choose from {', '.join(maps.tiers)}")
    request = _Request(maps, maps.tiers[tier], generator, seats, progress or (lambda _: None))
    _check(request, tier, mirrored=mirrored)
    padding = OceanPadding(request.tier)
    for attempt in range(max(_LANDSCAPE_ATTEMPTS, _HEXES_TO_TRY // padding.grid.size)):
        draft = MapDraft(padding.grid, stream(seed, "map", generator, attempt), mirrored=mirrored)
        try:
            ring, capitals = _make_landscape(draft, request)
            homelands, landmarks = _populate(draft, request, ring, capitals)
        except FailedAttemptError as failure:
            cause = str(failure)
        else:
            return _to_world(draft, request, padding, homelands, landmarks)
    raise MapError(f"no {tier} {generator} map fits {seats} seats: {cause}")


def most_seats_on(tier: Tier) -> int:
    """Return the most seats for which a map of this size can be generated."""
    return min(tier.most_seats, tier.cities // _HOMELAND_CITIES)


def _check(request: _Request, name: str, *, mirrored: bool) -> None:
    maps, tier, seats = request.maps, request.tier, request.seats
    if request.generator not in maps.landscapes:
        known = ", ".join(maps.landscapes)
        raise MapError(f"unknown generator {request.generator!r}: choose from {known}")
    if not 2 <= seats <= tier.most_seats:
        allowed = "2" if tier.most_seats == 2 else f"2 to {tier.most_seats}"
        raise MapError(f"a {name} map is for {allowed} seats, not {seats}")
    if mirrored and seats != 2:
        raise MapError(f"a mirrored map is for 2 seats, not {seats}")
    if mirrored and (tier.height % 2 or tier.cities % 2):
        raise MapError(f"a {name} map cannot be mirrored: its rows and cities must be even")
    if min(tier.width, tier.height) < _SMALLEST_SIDE:
        raise MapError(f"a {name} map is too small: each side needs {_SMALLEST_SIDE} hexes")
    if tier.cities < _HOMELAND_CITIES * seats:
        raise MapError(f"a {name} map has too few cities for {seats} Homelands")


def _make_landscape(draft: MapDraft, request: _Request) -> tuple[StartRing, list[Tile]]:
    """Generate the terrain, and return the start ring and the capitals."""
    landscape, settlement = request.maps.landscapes[request.generator], request.maps.settlement
    if request.tier.nearest_rival:
        settlement = replace(settlement, nearest_rival=request.tier.nearest_rival)
    # Capitals move off the ring to find good ground, so the ring is made smaller than the limit.
    ring = make_start_ring(draft, request.seats, settlement.farthest_rival * 3 // 4)
    request.progress(2)
    raise_land(draft, request.generator, landscape, ring)
    request.progress(15)
    capitals = choose_capitals(draft, settlement, ring, seafaring=request.generator in SEAFARING)
    raise_ranges(draft, landscape, capitals)
    request.progress(30)
    add_rivers(draft, landscape)
    request.progress(45)
    add_marsh_and_forest(draft, landscape, capitals)
    return ring, capitals


def _populate(
    draft: MapDraft, request: _Request, ring: StartRing, capitals: list[Tile]
) -> tuple[list[Homeland], dict[Tile, LandmarkType]]:
    """Add cities, roads and Landmarks. Retry a few times, since new terrain costs more."""
    terrain = bytes(draft.terrain)
    for _ in range(_SETTLEMENT_ATTEMPTS - 1):
        try:
            return _place_cities(draft, request, ring, capitals)
        except FailedAttemptError:
            draft.reset_to_terrain(terrain)
    return _place_cities(draft, request, ring, capitals)


def _place_cities(
    draft: MapDraft, request: _Request, ring: StartRing, capitals: list[Tile]
) -> tuple[list[Homeland], dict[Tile, LandmarkType]]:
    settlement, seafaring = request.maps.settlement, request.generator in SEAFARING
    homelands = found_homelands(draft, settlement, capitals, seafaring=seafaring)
    request.progress(55)
    claimed = len(draft.cities)
    placer = NeutralCityPlacer(
        draft, settlement, capitals, request.tier.cities, seafaring=seafaring
    )
    placer.place_all(ring)
    request.progress(75)
    neutrals = list(draft.cities)[claimed:]
    link_neighbours(draft, settlement, neutrals)
    check_fairness(draft, settlement, homelands, neutrals)
    return homelands, place_landmarks(draft, request.tier.landmarks, capitals, placer.seat_areas)


def _to_world(
    draft: MapDraft,
    request: _Request,
    padding: OceanPadding,
    homelands: list[Homeland],
    landmarks: dict[Tile, LandmarkType],
) -> World:
    """Add Regions and names to the finished draft, and convert it to a World."""
    request.progress(85)
    division = make_regions(draft, request.tier.regions, homelands)
    names = NameGenerator(request.maps.names, draft.rng)
    sites = tuple(
        Site(padding.tile(tile), names.city(), size) for tile, size in sorted(draft.cities.items())
    )
    atlas = Atlas(
        width=request.tier.width,
        height=request.tier.height,
        regions=tuple(
            Region(names.region(), padding.tile(capital), padding.tile(label))
            for capital, label in zip(division.capitals, division.labels, strict=True)
        ),
        region_runs=padding.runs(division.owners),
        landmarks=tuple(
            Landmark(names.landmark(kind), kind, padding.tile(tile))
            for tile, kind in sorted(landmarks.items())
        ),
    )
    return World(
        atlas=atlas,
        surface=padding.layer(draft.surface()),
        rivers=padding.layer(draft.rivers),
        sites=sites,
        homelands=tuple(
            Homeland(padding.tile(home.capital), tuple(map(padding.tile, home.claims)))
            for home in homelands
        ),
    )
