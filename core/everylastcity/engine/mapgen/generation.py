"""The steps that make a map, in order, and the retries that make them certain."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from everylastcity.content.maps import Generator, LandmarkType, MapRules, Tier
from everylastcity.engine.mapgen.audit import audit
from everylastcity.engine.mapgen.coasts import SEAFARING, raise_land
from everylastcity.engine.mapgen.frame import Frame
from everylastcity.engine.mapgen.homelands import choose_capitals, found_homelands
from everylastcity.engine.mapgen.landmarks import place_landmarks
from everylastcity.engine.mapgen.names import Namer
from everylastcity.engine.mapgen.neutrals import Settlers
from everylastcity.engine.mapgen.regions import divide
from everylastcity.engine.mapgen.relief import grow_cover, raise_ranges
from everylastcity.engine.mapgen.ring import Ring, lay_ring
from everylastcity.engine.mapgen.rivers import run_rivers
from everylastcity.engine.mapgen.roads import link_neighbours
from everylastcity.engine.mapgen.sketch import DeadEndError, Sketch
from everylastcity.engine.world import Homeland, Site, World
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.rng import stream
from everylastcity.protocol.atlas import Atlas, Landmark, Region

#: With the standard pack, about half the attempts succeed even in the most awkward setup.
_LANDSCAPE_ATTEMPTS = 60
_SETTLEMENT_ATTEMPTS = 4
_SMALLEST_SIDE = 16
_HOMELAND_CITIES = 5

#: Is told what percentage of the work is done. A map that is begun again goes back.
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
    """The map of `seed`, with its sites in tile order and a Homeland for each seat in turn.

    Raises `MapError` for arguments that `maps` does not allow, or if its numbers leave no room
    for the cities. The standard pack's numbers always do leave room.
    """
    if tier not in maps.tiers:
        raise MapError(f"unknown tier {tier!r}: choose from {', '.join(maps.tiers)}")
    request = _Request(maps, maps.tiers[tier], generator, seats, progress or (lambda _: None))
    _check(request, tier, mirrored=mirrored)
    frame = Frame(request.tier)
    for attempt in range(_LANDSCAPE_ATTEMPTS):
        sketch = Sketch(frame.grid, stream(seed, "map", generator, attempt), mirrored=mirrored)
        try:
            ring, capitals = _shape(sketch, request)
            homelands, landmarks = _populate(sketch, request, ring, capitals)
        except DeadEndError as dead_end:
            cause = str(dead_end)
        else:
            return _publish(sketch, request, frame, homelands, landmarks)
    raise MapError(f"no {tier} {generator} map fits {seats} seats: {cause}")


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


def _shape(sketch: Sketch, request: _Request) -> tuple[Ring, list[Tile]]:
    """Draw the landscape, around the capitals that are returned."""
    landscape, settlement = request.maps.landscapes[request.generator], request.maps.settlement
    # Capitals move off the ring to find good ground, so it leaves them a margin.
    ring = lay_ring(sketch, request.seats, settlement.farthest_rival * 3 // 4)
    request.progress(2)
    raise_land(sketch, request.generator, landscape, ring)
    request.progress(15)
    capitals = choose_capitals(sketch, settlement, ring, seafaring=request.generator in SEAFARING)
    raise_ranges(sketch, landscape, capitals)
    request.progress(30)
    run_rivers(sketch, landscape)
    request.progress(45)
    grow_cover(sketch, landscape, capitals)
    return ring, capitals


def _populate(
    sketch: Sketch, request: _Request, ring: Ring, capitals: list[Tile]
) -> tuple[list[Homeland], dict[Tile, LandmarkType]]:
    """Add all that is built, trying a few times because that is cheaper than a new landscape."""
    terrain = bytes(sketch.terrain)
    for _ in range(_SETTLEMENT_ATTEMPTS - 1):
        try:
            return _build(sketch, request, ring, capitals)
        except DeadEndError:
            sketch.depopulate(terrain)
    return _build(sketch, request, ring, capitals)


def _build(
    sketch: Sketch, request: _Request, ring: Ring, capitals: list[Tile]
) -> tuple[list[Homeland], dict[Tile, LandmarkType]]:
    settlement, seafaring = request.maps.settlement, request.generator in SEAFARING
    homelands = found_homelands(sketch, settlement, capitals, seafaring=seafaring)
    request.progress(55)
    claimed = len(sketch.cities)
    settlers = Settlers(sketch, settlement, capitals, request.tier.cities, seafaring=seafaring)
    settlers.settle(ring)
    request.progress(75)
    neutrals = list(sketch.cities)[claimed:]
    link_neighbours(sketch, settlement, neutrals)
    audit(sketch, settlement, homelands, neutrals)
    return homelands, place_landmarks(sketch, request.tier.landmarks, capitals, settlers.spheres)


def _publish(
    sketch: Sketch,
    request: _Request,
    frame: Frame,
    homelands: list[Homeland],
    landmarks: dict[Tile, LandmarkType],
) -> World:
    """Divide and name the finished sketch, and set it in its frame."""
    request.progress(85)
    division = divide(sketch, request.tier.regions, homelands)
    namer = Namer(request.maps.names, sketch.rng)
    sites = tuple(
        Site(frame.tile(tile), namer.city(), size) for tile, size in sorted(sketch.cities.items())
    )
    atlas = Atlas(
        width=request.tier.width,
        height=request.tier.height,
        regions=tuple(
            Region(namer.region(), frame.tile(capital), frame.tile(label))
            for capital, label in zip(division.capitals, division.labels, strict=True)
        ),
        region_runs=frame.runs(division.owners),
        landmarks=tuple(
            Landmark(namer.landmark(kind), kind, frame.tile(tile))
            for tile, kind in sorted(landmarks.items())
        ),
    )
    return World(
        atlas=atlas,
        surface=frame.layer(sketch.surface()),
        rivers=frame.layer(sketch.rivers),
        sites=sites,
        homelands=tuple(
            Homeland(frame.tile(home.capital), tuple(map(frame.tile, home.claims)))
            for home in homelands
        ),
    )
