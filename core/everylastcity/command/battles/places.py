"""Decides which battle each hex of fighting belongs to, and what a new battle is named after.

A battle is keyed by its *place*: the city, Landmark or Region that it is named after. A place has
one battle at a time. A Region is large, so it has as many places as it needs.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate, count

from everylastcity.content.terrain_bits import PLAINS, is_water
from everylastcity.kernel.hex_grid import Tile, grid_of
from everylastcity.protocol.battles import BattlePlace
from everylastcity.protocol.known_enemies_and_terrain import Knowledge
from everylastcity.protocol.public_map import Atlas

#: Fighting this close to a city always belongs to that city's battle.
_CITY_OUTSKIRTS = 1
#: Fighting on a Landmark always belongs to its battle, unless a city is this close.
_LANDMARK_CLEARANCE = 2
#: A unit that is lost within this many hexes of a fight is lost in that battle.
JOINING_DISTANCE = 3
#: A new battle is named after the nearest city or Landmark that is within this many hexes.
_NAMING_DISTANCE = 4
#: A battle does not go on under its name where another named place is more than this much nearer.
_NEARER_NAME_MARGIN = 2


@dataclass(frozen=True, slots=True)
class _Reach:
    """How far a battle reaches, in hexes.

    Fights of one turn that are within `link` of each other are one battle, up to `extent` from its
    centre. A fight continues an earlier battle within `drift` of its centre, if it is within `name`
    of that battle's city or Landmark, or within `extent` of where a Region's battle began.
    """

    link: int
    extent: int
    drift: int
    name: int


_ON_LAND = _Reach(link=2, extent=6, drift=3, name=5)
#: Ships go several times as far in a turn.
_AT_SEA = _Reach(link=5, extent=12, drift=6, name=9)


class BattlePlaces:
    """Finds places on the map as one seat knows it."""

    def __init__(self, atlas: Atlas, knowledge: Knowledge) -> None:
        self.grid = grid_of(atlas.width, atlas.height)
        self._atlas = atlas
        self._ground = knowledge.ground
        self._battles = knowledge.battles
        self._cities = knowledge.ruins | {t: city.name for t, city in knowledge.cities.items()}
        self._landmarks = {mark.tile: mark.name for mark in atlas.landmarks}

    def assign(self, fights: Mapping[Tile, int]) -> dict[Tile, BattlePlace]:
        """Return the place of each hex's battle, given the number of fights on each hex."""
        hexes = sorted(fights, key=lambda tile: (-fights[tile], tile))
        places = {tile: place for tile in hexes if (place := self._fought_over(tile)) is not None}
        centres = {place: battle.tile for place, battle in self._battles.items()}
        centres |= {place: place for place in places.values()}
        self._spread(places, list(places), fights, centres)
        for tile in hexes:
            if tile not in places:
                joined = self._battle_to_join(centres, tile)
                places[tile] = self._place_near(centres, tile) if joined is None else joined
                centres[places[tile]] = tile
                self._spread(places, [tile], fights, centres)
        return places

    def is_at_sea(self, tile: Tile) -> bool:
        """Return whether a hex is known to be water."""
        return is_water(self._ground.get(tile, PLAINS))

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

    def _reach_at(self, tile: Tile) -> _Reach:
        return _AT_SEA if self.is_at_sea(tile) else _ON_LAND

    def _fought_over(self, tile: Tile) -> BattlePlace | None:
        """Return the city that a hex is in or beside, or a Landmark on it, away from cities."""
        city = self._nearest_in(self._cities, tile, _LANDMARK_CLEARANCE)
        if city is None:
            return tile if tile in self._landmarks else None
        return city if self.grid.distance(city, tile) <= _CITY_OUTSKIRTS else None

    def _spread(
        self,
        places: dict[Tile, BattlePlace],
        queue: list[Tile],
        fights: Mapping[Tile, int],
        centres: Mapping[BattlePlace, Tile],
    ) -> None:
        """Add to `places` the fights that are linked to those in `queue`, the nearest first."""
        distance = self.grid.distance
        for tile in queue:
            place = places[tile]
            for other in self.grid.disc(tile, self._reach_at(tile).link):
                if other in fights and other not in places:
                    reach = self._reach_at(other)
                    linked = distance(tile, other) <= reach.link
                    if linked and distance(centres[place], other) <= reach.extent:
                        places[other] = place
                        queue.append(other)

    def _battle_to_join(
        self, centres: Mapping[BattlePlace, Tile], tile: Tile
    ) -> BattlePlace | None:
        near = [
            (away, place)
            for place, centre in centres.items()
            if (away := self.grid.distance(centre, tile)) <= self._drift(place, tile)
            if self._name_fits(place, tile)
        ]
        return min(near)[1] if near else None

    def _drift(self, place: BattlePlace, tile: Tile) -> int:
        battle = self._battles.get(place)
        return (_ON_LAND if battle and not battle.at_sea else self._reach_at(tile)).drift

    def _name_fits(self, place: BattlePlace, tile: Tile) -> bool:
        """Return whether fighting on a hex could still be called after a place."""
        distance, reach = self.grid.distance, self._reach_at(tile)
        if place >= 0:
            away = distance(place, tile)
            if away > reach.name:
                return False
        else:
            away, battle = _NAMING_DISTANCE + 1, self._battles.get(place)
            if battle and distance(battle.origin, tile) > reach.extent:
                return False
        nearest = self._nearest_named(tile)
        return nearest is None or away - distance(nearest, tile) <= _NEARER_NAME_MARGIN

    def _nearest_named(self, tile: Tile) -> Tile | None:
        """Return the nearest city or Landmark to name a battle after. A city wins a tie."""
        found = [
            self._nearest_in(each, tile, _NAMING_DISTANCE)
            for each in (self._cities, self._landmarks)
        ]
        near = [each for each in found if each is not None]
        return min(near, key=lambda each: self.grid.distance(each, tile), default=None)

    def _place_near(self, centres: Mapping[BattlePlace, Tile], tile: Tile) -> BattlePlace:
        if (named := self._nearest_named(tile)) is not None:
            return named
        in_region = count(-1 - self._region_at(tile), -len(self._atlas.regions))
        return next(
            place
            for place in in_region
            if self.grid.distance(centres.get(place, tile), tile) <= self._reach_at(tile).extent
        )

    def _region_of(self, place: BattlePlace) -> int:
        return (-1 - place) % len(self._atlas.regions)

    def _region_at(self, tile: Tile) -> int:
        runs = self._atlas.region_runs
        ends = zip(runs[::2], accumulate(runs[1::2]), strict=True)
        return next(region for region, end in ends if tile < end)
