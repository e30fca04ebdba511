"""Each seat's capital, and the four cities that it claims."""

from functools import partial

from everylastcity.content.maps import CityClass, Settlement
from everylastcity.engine.mapgen.ring import Ring
from everylastcity.engine.mapgen.roads import lay_road
from everylastcity.engine.mapgen.sketch import BUILDABLE, LAND, WATER, DeadEndError, Sketch, pieces
from everylastcity.engine.mapgen.travel import survey
from everylastcity.engine.world import Homeland
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet

#: No claim is more hexes than this from its capital.
HOMELAND_RADIUS = 5
#: The hexes from a capital to each of its Cities, to which it has roads...
_CITY_DISTANCE = 4
#: ...and the cost of walking to each of its Towns.
_TOWN_WALK = 5
#: The most land that a seat may have around it, as a percentage of the least.
_MOST_HOME_LAND = 150


def choose_capitals(
    sketch: Sketch, settlement: Settlement, ring: Ring, *, seafaring: bool
) -> list[Tile]:
    """An inland hex near each start: close to the sea if `seafaring`, else all on one land mass."""
    masses = pieces(sketch.having(*LAND))
    if seafaring:
        room = TileSet(sketch.grid)
        # Each seat takes the largest land mass around its start, not an islet that is nearer.
        for start in ring.starts:
            around = sketch.within([start], 2 * HOMELAND_RADIUS)
            room |= max(masses, key=partial(_overlap, around), default=room)
        room &= sketch.sea().grown(_CITY_DISTANCE)
    else:
        room = max(masses, key=len, default=TileSet(sketch.grid))
    water = sketch.having(*WATER)
    capitals: list[Tile] = []
    for start in ring.starts[: 1 if sketch.mirrored else None]:
        near = sketch.nearest(room - water.grown(), start, 2)
        capitals += sketch.twins(sketch.pick(near, near - water.grown(2)))
    for capital in capitals:
        rival = sorted(sketch.grid.distance(capital, other) for other in capitals)[1]
        if not settlement.nearest_rival <= rival <= settlement.farthest_rival:
            raise DeadEndError("the capitals cannot be spaced")
        if capital not in room:
            raise DeadEndError("the land is divided")
    _check_shares(TileSet.of(sketch.grid, capitals), masses)
    return capitals


def _check_shares(capitals: TileSet, masses: list[TileSet]) -> None:
    """The land masses where seats start must hold equal numbers of them, and be of like size."""
    homes = [mass for mass in masses if mass & capitals]
    sizes, seats = [len(home) for home in homes], [_overlap(capitals, home) for home in homes]
    if max(seats) > min(seats) or 100 * max(sizes) > _MOST_HOME_LAND * min(sizes):
        raise DeadEndError("the seats' lands are unequal")


def _overlap(first: TileSet, second: TileSet) -> int:
    return len(first & second)


def found_homelands(
    sketch: Sketch, settlement: Settlement, capitals: list[Tile], *, seafaring: bool
) -> list[Homeland]:
    """Found each capital and its claims, Cities first. If `seafaring`, the first is a port."""
    for capital in capitals:
        sketch.found(capital, "metropolis")
    claims: dict[Tile, list[Tile]] = {capital: [] for capital in capitals}
    chosen = capitals[: 1 if sketch.mirrored else None]
    land, buildable = sketch.having(*LAND), sketch.having(*BUILDABLE)
    coast = sketch.sea().grown()

    def room_near(capital: Tile) -> TileSet:
        disc = sketch.within([capital], HOMELAND_RADIUS)
        home = sketch.within([capital], 0).connected(disc & land)
        return home & buildable & sketch.clear_of(sketch.cities, settlement.closest)

    def claim(capital: Tile, size: CityClass, room: TileSet, *wishes: TileSet) -> Tile:
        spread = [sketch.clear_of(claims[capital], spacing) for spacing in (4, 5)]
        tile = sketch.pick(room, *wishes, *spread)
        sketch.found(tile, size)
        for owner, twin in zip(sketch.twins(capital), sketch.twins(tile), strict=True):
            claims[owner].append(twin)
        return tile

    for capital in chosen:
        band = sketch.within([capital], _CITY_DISTANCE)
        band -= sketch.within([capital], _CITY_DISTANCE - 1)
        for port in (seafaring, False):
            room = room_near(capital) & coast if port else room_near(capital)
            lay_road(sketch, capital, claim(capital, "city", room, band))
    for capital, travel in zip(chosen, survey(sketch, chosen, _TOWN_WALK + 1), strict=True):
        for _ in range(2):
            about = travel.between(_TOWN_WALK - 1, _TOWN_WALK + 1)
            exactly = travel.between(_TOWN_WALK, _TOWN_WALK)
            claim(capital, "town", room_near(capital), about, exactly)
    return [Homeland(capital, tuple(claims[capital])) for capital in capitals]
