"""Landmarks, each on ground that suits its type."""

from collections.abc import Sequence

from everylastcity.content.ground import (
    FOREST,
    FORT,
    HILLS,
    MARSH,
    MOUNTAINS,
    PLAINS,
    WATCHTOWER,
)
from everylastcity.content.maps import LandmarkType
from everylastcity.engine.mapgen.homelands import HOMELAND_RADIUS
from everylastcity.engine.mapgen.sketch import (
    BUILDABLE,
    LAND,
    WALKABLE,
    WATER,
    DeadEndError,
    Sketch,
)
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet

_INSTALLATIONS: dict[LandmarkType, int] = {"fort": FORT, "tower": WATCHTOWER}
#: A Landmark is this near to a city, so that a unit which holds it can be supplied.
_FARTHEST_CITY = 6
_CLOSEST = 3


def place_landmarks(
    sketch: Sketch, count: int, capitals: list[Tile], spheres: Sequence[TileSet]
) -> dict[Tile, LandmarkType]:
    """Place `count` Landmarks, or one more to keep symmetry, in each seat's sphere in turn."""
    land = sketch.having(*LAND)
    room = sketch.within(sketch.cities, 0).connected(land)
    room &= sketch.within(sketch.cities, _FARTHEST_CITY)
    room -= sketch.within(sketch.cities, 1) | sketch.within(capitals, HOMELAND_RADIUS)
    fits = _fitting_ground(sketch, room)
    types = sketch.rng.shuffled(list(fits))
    placed: dict[Tile, LandmarkType] = {}
    while len(placed) < count:
        apart = sketch.clear_of(placed, _CLOSEST)
        roomy = sketch.clear_of(placed, max(2 * _CLOSEST, sketch.span // 8))
        sphere = spheres[len(placed) % len(spheres)]
        choices = (
            (kind, ground)
            for area in (roomy & sphere, apart & sphere, apart)
            for kind in types
            if (ground := fits[kind] & area)
        )
        if (choice := next(choices, None)) is None:
            raise DeadEndError("there is no room for the Landmarks")
        kind, ground = choice
        tile = sketch.pick(ground)
        placed.update(dict.fromkeys(sketch.twins(tile), kind))
        sketch.install(tile, _INSTALLATIONS.get(kind, 0))
        types.remove(kind)
        types.append(kind)
    return placed


def _fitting_ground(sketch: Sketch, room: TileSet) -> dict[LandmarkType, TileSet]:
    def surrounded(tiles: TileSet, terrains: tuple[int, ...], least: int) -> TileSet:
        return TileSet.of(
            sketch.grid,
            [
                tile
                for tile in tiles & room
                if sum(sketch.terrain[other] in terrains for other in sketch.around(tile)) >= least
            ],
        )

    mountains, walkable = sketch.having(MOUNTAINS), sketch.having(*WALKABLE)
    foothills = mountains.grown() & walkable & room
    return {
        "peak": surrounded(mountains, (MOUNTAINS,), 2) & walkable.grown(),
        "pass": TileSet.of(sketch.grid, [tile for tile in foothills if _is_pass(sketch, tile)]),
        "ford": sketch.banks() & sketch.having(PLAINS) & room,
        "cape": surrounded(sketch.sea().grown() & sketch.having(*BUILDABLE), WATER, 4),
        "wood": surrounded(sketch.having(FOREST), (FOREST,), 4),
        "fen": surrounded(sketch.having(MARSH), (MARSH,), 2),
        "fort": surrounded(sketch.having(PLAINS), WALKABLE, 6),
        "tower": sketch.having(HILLS) & room - foothills,
    }


def _is_pass(sketch: Sketch, tile: Tile) -> bool:
    """Whether mountains stand on two opposite sides of `tile`, with a way through between."""
    sides = [sketch.terrain[other] for other in sketch.around(tile)]
    return any(
        sides[side] == sides[side - 3] == MOUNTAINS
        and any(sides[side - turn] in WALKABLE for turn in (1, 2))
        and any(sides[side - turn] in WALKABLE for turn in (4, 5))
        for side in range(3)
    )
