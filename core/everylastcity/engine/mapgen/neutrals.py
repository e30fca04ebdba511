"""The neutral cities: prizes between the seats, and then an equal share near each."""

from collections.abc import Iterator, Sequence

from everylastcity.content.maps import CityClass, Settlement
from everylastcity.engine.mapgen.curves import square_root
from everylastcity.engine.mapgen.ring import Ring
from everylastcity.engine.mapgen.sketch import BUILDABLE, LAND, DeadEndError, Sketch
from everylastcity.engine.mapgen.travel import Travel, spheres, survey
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet

#: This many neutral cities are placed at the same cost of travel from every capital.
FIRST_CONQUESTS = 3
_NEAREST_CONQUEST = 7
_FARTHEST_CONQUEST = 36
#: How many hexes a prize may stray from its place on the ring, in search of equal distances.
_PRIZE_SLACK = 4


class Settlers:
    """Places the neutral cities of a sketch whose Homelands are founded."""

    def __init__(
        self,
        sketch: Sketch,
        settlement: Settlement,
        capitals: list[Tile],
        total: int,
        *,
        seafaring: bool,
    ) -> None:
        self._sketch = sketch
        self._settlement = settlement
        self._total = total
        self._seafaring = seafaring
        self._land = sketch.having(*LAND)
        self._coast = sketch.sea().grown() & self._land
        self._banks = sketch.banks()
        self._homes = [sketch.within([capital], 0).connected(self._land) for capital in capitals]
        self._home_land = self._settled = sketch.within(capitals, 0).connected(self._land)
        self._buildable = sketch.having(*BUILDABLE)
        if not seafaring:
            self._buildable &= self._settled
        self._travels = survey(sketch, capitals, 2 * (sketch.grid.width + sketch.grid.height))
        #: For each seat, what it reaches first, less any land that is a rival's alone.
        self.spheres = [
            sphere - (self._settled - home)
            for sphere, home in zip(spheres(sketch, self._travels), self._homes, strict=True)
        ]
        self._seats = range(1 if sketch.mirrored else len(capitals))
        roomy = min(settlement.roomiest, square_root(len(self._buildable) // total) + 1)
        self._spacings = range(max(roomy, settlement.closest), settlement.closest - 1, -1)

    def settle(self, ring: Ring) -> None:
        """Found cities until there are exactly as many as wanted, each with a neighbour."""
        sketch, seats = self._sketch, len(self._travels)
        # A prize on one seat's own island would be no prize.
        abroad = self._land - self._home_land if self._seafaring else self._land
        self._found_prize(sketch.centre, "metropolis", self._travels, abroad)
        for seat in self._seats:
            rival = (seat + 1) % seats
            if self._homes[seat] == self._homes[rival]:
                rivals = [self._travels[seat], self._travels[rival]]
                self._found_prize(ring.marches[seat], "city", rivals, self._homes[seat])
        # The cities that would not divide evenly among the seats go between them instead.
        for spare in range(self._left() % seats):
            ground = abroad & self._room(self._spacings[-1]) or self._land
            self._found_prize(ring.marches[spare], "town", self._travels, ground)
        sizes = _sizes(self._settlement)
        opening = 1
        for _ in range(min(FIRST_CONQUESTS, self._left() // seats)):
            opening = max(opening, self._found_matched(next(sizes)))
        # Nothing later may be nearer to a capital than the cities that were matched.
        for travel in self._travels:
            self._buildable -= travel.within(opening - 1)
        for city in list(sketch.cities):
            near = sketch.within([city], self._settlement.neighbour)
            if len(near & sketch.within(sketch.cities, 0)) == 1:
                self._found_in([near], "town")
        while self._left():
            size = next(sizes)
            for seat in self._seats:
                near = sketch.within(sketch.cities, self._settlement.neighbour)
                self._found_in([near & self.spheres[seat], near], size)

    def _left(self) -> int:
        return self._total - len(self._sketch.cities)

    def _room(self, spacing: int) -> TileSet:
        """Where a city may stand. The first on each land mass is a port."""
        sketch = self._sketch
        allowed = self._buildable & (self._settled | self._coast)
        return allowed & sketch.clear_of(sketch.cities, spacing)

    def _found(self, tile: Tile, size: CityClass) -> None:
        sketch = self._sketch
        if self._left():
            sketch.found(tile, size)
            if tile not in self._settled:
                self._settled |= sketch.within(sketch.twins(tile), 0).connected(self._land)

    def _found_prize(
        self, target: Tile, size: CityClass, rivals: Sequence[Travel], ground: TileSet
    ) -> None:
        """Found a city on `ground` near `target`, if possible at a like cost from all `rivals`."""
        sketch = self._sketch

        def flaw(tile: Tile) -> int:
            costs = [travel.cost(tile) for travel in rivals]
            return 2 * (max(costs) - min(costs)) + sketch.grid.distance(tile, target)

        room = self._room(self._spacings[len(self._spacings) // 3]) & ground
        room = room or self._room(self._spacings[-1]) & ground
        self._found(min(sketch.nearest(room, target, _PRIZE_SLACK), key=flaw), size)

    def _found_matched(self, size: CityClass) -> int:
        """Found a city for each seat at about one cost, which is returned.

        The cities are all on the seats' own land, or else all overseas.
        """
        near = self._sketch.within(self._sketch.cities, self._settlement.neighbour)
        for spacing in self._spacings[len(self._spacings) // 3 :]:
            room = self._room(spacing) & near
            for ground in (self._home_land, self._land - self._home_land):
                areas = [room & ground & self.spheres[seat] for seat in self._seats]
                for cost in range(_NEAREST_CONQUEST, _FARTHEST_CONQUEST) if all(areas) else ():
                    bands = [
                        area & travel.between(cost, cost + 1)
                        for area, travel in zip(areas, self._travels, strict=False)
                    ]
                    if all(bands):
                        for band in bands:
                            self._found_in([band], size)
                        return cost
        raise DeadEndError("the seats cannot be given equal neighbours")

    def _found_in(self, areas: list[TileSet], size: CityClass) -> None:
        """Found a city in the first of `areas` that has room, often on the sea or a river."""
        sketch = self._sketch
        for area in areas:
            for spacing in self._spacings:
                if room := area & self._room(spacing):
                    wish = sketch.rng.choice([self._coast, self._banks, room, room])
                    self._found(sketch.pick(room, wish), size)
                    return
        raise DeadEndError("there is too little room")


def _sizes(settlement: Settlement) -> Iterator[CityClass]:
    """An endless run of classes, any start of which is close to the ratio in `settlement`."""
    shares: dict[CityClass, int] = {
        "town": settlement.towns,
        "city": settlement.cities,
        "metropolis": settlement.metropolises,
    }
    owed = dict(shares)
    while True:
        size = max(owed, key=owed.__getitem__)
        owed[size] -= sum(shares.values())
        owed = {kind: debt + shares[kind] for kind, debt in owed.items()}
        yield size
