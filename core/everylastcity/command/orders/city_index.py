"""An index of a seat's cities, so that no order has to loop over all of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import TypeAlias

from everylastcity.content.ruleset_schema import Doctrine, Ruleset
from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.protocol.city_standing_orders import REALM, Theatre
from everylastcity.protocol.owned_units_and_cities import City, Forces
from everylastcity.rules.prices import build_refusal
from everylastcity.rules.production import militia_coming, militia_queued
from everylastcity.rules.theatre_automatic_builds import raises_industry
from everylastcity.rules.works_and_manpower_income import levy, pool_cap_for

#: A set of the seat's cities: one bit for each, in the order of `Forces.cities`.
CitySet: TypeAlias = int


class CityIndex:
    """Answers the questions that orders ask about all of a seat's cities.

    Each part is computed when it is first needed. The index is valid while a seat gives its orders,
    because orders cannot change which cities it has or what they can build. Call `update` for any
    city that changes.
    """

    def __init__(self, rules: Ruleset, grid: Grid, forces: Forces) -> None:
        self._rules, self._grid, self._forces = rules, grid, forces
        self._areas: dict[int, tuple[Theatre, CitySet]] = {}
        self._item_builders: dict[str, CitySet] = {}
        self._industry_builders: dict[int, CitySet] = {}
        self._doctrine_builders: dict[int, tuple[Doctrine, CitySet]] = {}
        self._idle: CitySet | None = None
        self._levies: dict[Tile, int] = {}
        self._levy = 0
        self._drafts: dict[Tile, tuple[Tile, ...]] = {}
        self._unqueued_militia: dict[Tile, int] = {}

    def update(self, city: City) -> None:
        """Record that a city's queue, drafts or Population have changed."""
        tile = city.tile
        if self._idle is not None:
            self._idle = self._idle & ~self.set_of_one(tile) | (
                0 if city.queue else self.set_of_one(tile)
            )
        if self._levies:
            before, self._levies[tile] = self._levies[tile], levy(self._rules, city).total
            self._levy += self._levies[tile] - before
        if self._drafts and self._drafts[tile] != city.drafts:
            for drafts, change in ((self._drafts[tile], -1), (city.drafts, 1)):
                for bound_for in drafts:
                    self._unqueued_militia[bound_for] += change
            self._drafts[tile] = city.drafts

    def pool_cap(self) -> int:
        """Return the most Manpower that the seat can store."""
        if not self._levies:
            self._levies = {city.tile: levy(self._rules, city).total for city in self._cities}
            self._levy = sum(self._levies.values())
        return pool_cap_for(self._rules, self._levy)

    def militia_coming(self, tile: Tile) -> int:
        """Return how many Militia are queued, drafted, built or on their way for a city."""
        rules = self._rules
        if not self._drafts:
            self._drafts = {city.tile: city.drafts for city in self._cities}
            self._unqueued_militia = militia_coming(rules, self._forces)
            for city in self._cities:
                self._unqueued_militia[city.tile] -= militia_queued(rules, city.queue)
        return self._unqueued_militia[tile] + militia_queued(rules, self._forces.cities[tile].queue)

    def idle(self) -> CitySet:
        """Return the cities whose queue is empty."""
        if self._idle is None:
            self._idle = self._set_of(city for city in self._cities if not city.queue)
        return self._idle

    def by_doctrine(self) -> dict[int, CitySet]:
        """Return the cities that follow each Doctrine, keyed by the Doctrine's number."""
        left = self._set_of_all
        following: dict[int, CitySet] = {}
        for number, theatre in sorted(self._forces.theatres.items(), reverse=True):
            cities = left if number == REALM else left & self._area(number, theatre)
            left &= ~cities
            if theatre.doctrine is not None:
                following[theatre.doctrine] = following.get(theatre.doctrine, 0) | cities
        return following

    def builders(self, number: int) -> CitySet:
        """Return the cities that can build at least one of a Doctrine's types, or its Industry."""
        doctrine, kept = self._forces.doctrines[number], self._doctrine_builders.get(number)
        if kept is None or kept[0] is not doctrine:
            cities = self._raising_industry(doctrine.industry)
            for item in doctrine.ratio:
                if item not in self._item_builders:
                    able = (
                        city for city in self._cities if not build_refusal(self._rules, city, item)
                    )
                    self._item_builders[item] = self._set_of(able)
                cities |= self._item_builders[item]
            kept = self._doctrine_builders[number] = doctrine, cities
        return kept[1]

    def _raising_industry(self, level: int) -> CitySet:
        if level not in self._industry_builders:
            able = (city for city in self._cities if raises_industry(self._rules, city, level))
            self._industry_builders[level] = self._set_of(able)
        return self._industry_builders[level]

    def set_of_one(self, tile: Tile) -> CitySet:
        """Return the set that has only the city on `tile`."""
        return self._bits[tile]

    def cities_in(self, cities: CitySet) -> Iterator[City]:
        """Yield the cities in a set."""
        while cities:
            last = cities.bit_length() - 1
            cities ^= 1 << last
            yield self._cities[last]

    def _area(self, number: int, theatre: Theatre) -> CitySet:
        """Return the cities for which `rules.theatre_automatic_builds.covers` is true.

        Each of the Theatre's blocks costs the same time, however many cities it has.
        """
        kept = self._areas.get(number)
        if kept is None or kept[0] is not theatre:
            grid, cities = self._grid, 0
            columns, rows, *diagonals = self._axes
            for block in theatre.blocks:
                (left, top), (right, bottom) = (
                    grid.column_row(block.corner),
                    grid.column_row(block.opposite),
                )
                cities |= columns.between(left, right) & rows.between(top, bottom)
            if theatre.centre is not None:
                # A hex is within a radius if it is within it along each of the three axes.
                disc, centre = self._set_of_all, _coordinates(grid, theatre.centre)[1:]
                for axis, middle in zip((rows, *diagonals), centre, strict=True):
                    disc &= axis.between(middle - theatre.radius, middle + theatre.radius)
                cities |= disc
            kept = self._areas[number] = theatre, cities
        return kept[1]

    def _set_of(self, cities: Iterable[City]) -> CitySet:
        return sum(self._bits[city.tile] for city in cities)

    @cached_property
    def _set_of_all(self) -> CitySet:
        return self._set_of(self._cities)

    @cached_property
    def _cities(self) -> list[City]:
        return list(self._forces.cities.values())

    @cached_property
    def _bits(self) -> dict[Tile, CitySet]:
        return {city.tile: 1 << index for index, city in enumerate(self._cities)}

    @cached_property
    def _axes(self) -> list["_Axis"]:
        places = [_coordinates(self._grid, city.tile) for city in self._cities]
        return [_Axis([place[axis] for place in places]) for axis in range(4)]


def _coordinates(grid: Grid, tile: Tile) -> tuple[int, int, int, int]:
    """Return a hex's column, its row, and its position along each of the two diagonals."""
    q, row = grid.axial(tile)
    return tile % grid.width, row, q, q + row


class _Axis:
    """The cities sorted by one coordinate."""

    def __init__(self, values: Sequence[int]) -> None:
        order = sorted(range(len(values)), key=values.__getitem__)
        self._values = sorted(values)
        self._first = list(accumulate((1 << index for index in order), initial=0))

    def between(self, one_end: int, other_end: int) -> CitySet:
        start = bisect_left(self._values, min(one_end, other_end))
        stop = bisect_right(self._values, max(one_end, other_end))
        return self._first[stop] - self._first[start]
