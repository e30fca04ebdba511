"""Decides which battle each hex of fighting belongs to, and what a new battle is named after.

A battle is keyed by its *place*: the city, Landmark or Region that it is named after. A place has
one battle at a time. A Region is large, so it has as many places as it needs.
"""

from collections.abc import Iterable, Mapping
from itertools import accumulate, count

from everylastcity.kernel.hex_grid import Tile, grid_of
from everylastcity.protocol.battles import BattlePlace
from everylastcity.protocol.known_enemies_and_terrain import Knowledge
from everylastcity.protocol.public_map import Atlas

#: Fighting this close to a city always belongs to that city's battle.
_CITY_OUTSKIRTS = 1
#: Other fighting joins a battle whose centre is within this many hexes.
JOINING_DISTANCE = 3
#: It does not join a battle that began farther away than this, so a moving front gets new names.
_FARTHEST_FROM_ORIGIN = 6
#: A new battle is named after a city, or else a Landmark, that is within this many hexes.
_NAMING_DISTANCE = 4
#: Fighting far from both joins a battle of its Region whose centre is within this many hexes.
_FARTHEST_IN_A_REGION = 6


class BattlePlaces:
    """Finds places on the map as one seat knows it."""

    def __init__(self, atlas: Atlas, knowledge: Knowledge) -> None:
        self.grid = grid_of(atlas.width, atlas.height)
        self._atlas = atlas
        self._battles = knowledge.battles
        self._cities = knowledge.ruins | {t: city.name for t, city in knowledge.cities.items()}
        self._landmarks = {mark.tile: mark.name for mark in atlas.landmarks}

    def assign(self, fights: Mapping[Tile, int]) -> dict[Tile, BattlePlace]:
        """Return the place of each hex's battle, given the number of fights on each hex."""
        hexes = sorted(fights, key=lambda tile: (-fights[tile], tile))
        centres = {place: battle.tile for place, battle in self._battles.items()}
        places: dict[Tile, BattlePlace] = {}
        for tile in hexes:
            if (city := self._nearest_in(self._cities, tile, _CITY_OUTSKIRTS)) is not None:
                places[tile] = city
                centres.setdefault(city, city)
        for tile in hexes:
            if tile not in places:
                joined = self._battle_to_join(centres, tile)
                places[tile] = self._place_near(centres, tile) if joined is None else joined
                centres.setdefault(places[tile], tile)
        return places

    def name_of(self, place: BattlePlace) -> str:
        """Return the name of a place that `assign` has chosen for a new battle."""
        if place < 0:
            return self._atlas.regions[self._region_of(place)].name
        return (self._landmarks | self._cities)[place]

    def share_a_name(self, a: BattlePlace, b: BattlePlace) -> bool:
        """Return whether two places are the same, or are in the same Region and named after it."""
        return a == b or (max(a, b) < 0 and self._region_of(a) == self._region_of(b))

    def nearest(self, tiles: Iterable[Tile], tile: Tile, reach: int) -> Tile | None:
        """Return whichever of `tiles` is nearest to a hex, or None if none is within `reach`."""
        away, found = min(((self.grid.distance(t, tile), t) for t in tiles), default=(0, None))
        return found if away <= reach else None

    def centre_of(self, fights: Mapping[Tile, int]) -> Tile:
        """Return the hex of fighting that is nearest to all the fights."""
        distance = self.grid.distance
        return min(fights, key=lambda t: (sum(distance(t, o) * n for o, n in fights.items()), t))

    def _nearest_in(self, named: Mapping[Tile, str], tile: Tile, reach: int) -> Tile | None:
        return self.nearest(filter(named.__contains__, self.grid.disc(tile, reach)), tile, reach)

    def _battle_to_join(
        self, centres: Mapping[BattlePlace, Tile], tile: Tile
    ) -> BattlePlace | None:
        distance, battles = self.grid.distance, self._battles
        near = [
            (away, place)
            for place, centre in centres.items()
            if (away := distance(centre, tile)) <= JOINING_DISTANCE
            if place not in battles
            or distance(battles[place].origin, tile) <= _FARTHEST_FROM_ORIGIN
        ]
        return min(near)[1] if near else None

    def _place_near(self, centres: Mapping[BattlePlace, Tile], tile: Tile) -> BattlePlace:
        for named in (self._cities, self._landmarks):
            if (place := self._nearest_in(named, tile, _NAMING_DISTANCE)) is not None:
                return place
        in_region = count(-1 - self._region_at(tile), -len(self._atlas.regions))
        return next(
            place
            for place in in_region
            if self.grid.distance(centres.get(place, tile), tile) <= _FARTHEST_IN_A_REGION
        )

    def _region_of(self, place: BattlePlace) -> int:
        return (-1 - place) % len(self._atlas.regions)

    def _region_at(self, tile: Tile) -> int:
        runs = self._atlas.region_runs
        ends = zip(runs[::2], accumulate(runs[1::2]), strict=True)
        return next(region for region, end in ends if tile < end)
