"""Measures the quantities that victory Tracks use, for one seat or for the whole map."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, assert_never

from everylastcity.content.ruleset_schema import FULL, Ruleset
from everylastcity.content.victory_schema import Basis, Measure
from everylastcity.engine.world_map import World
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import City, Forces
from everylastcity.rules.city_stats import base_works, is_settled
from everylastcity.rules.victory import standing
from everylastcity.rules.works_and_manpower_income import levy, manpower_in, total_works
from everylastcity.sim.state import State


class TrackCount(NamedTuple):
    """A seat's current value on a Track, and the hexes that contribute to it."""

    have: int
    tiles: tuple[Tile, ...] = ()


def _count_tiles(tiles: Iterable[Tile]) -> TrackCount:
    listed = tuple(sorted(tiles))
    return TrackCount(len(listed), listed)


class TrackCounter:
    """Measures Tracks on one map. A `mirrored` map has two centres, and so two Crown cities."""

    def __init__(self, rules: Ruleset, world: World, *, mirrored: bool) -> None:
        self._rules = rules
        self._world = world
        self._capitals = tuple(home.capital for home in world.homelands)
        # The first Region after those of the Homelands belongs to the central Metropolis.
        abroad = [
            each.capital for each in world.atlas.regions if each.capital not in self._capitals
        ]
        self._crown = tuple(abroad[: 2 if mirrored else 1])

    def places(self, measure: Measure) -> tuple[Tile, ...]:
        """Return the hexes that a measure counts, if they are fixed and public."""
        atlas = self._world.atlas
        fixed: dict[Measure, tuple[Tile, ...]] = {
            "capitals": self._capitals,
            "crown": self._crown,
            "regions": tuple(region.capital for region in atlas.regions),
            "landmarks": tuple(mark.tile for mark in atlas.landmarks),
        }
        return fixed.get(measure, ())

    def basis(self, basis: Basis, cities: list[City], last_turn: int) -> int:
        """Return the whole-map total from which a Track's need is computed.

        `cities` are all the map's cities, as generated and fully integrated.
        """
        rules, seats = self._rules, len(self._capitals)
        homeland = 1 + len(self._world.homelands[0].claims)
        match basis:
            case "rivals":
                return seats - 1
            case "capitals" | "crown" | "regions" | "landmarks":
                return len(self.places(basis))
            case "standing":
                return standing(rules, cities)
            case "works":
                return sum(base_works(rules, city).total for city in cities)
            case "levy":
                return sum(levy(rules, city).total for city in cities)
            case "ports":
                return sum(city.port for city in cities)
            case "cities_abroad":
                return len(cities) - homeland
            case "homeland_and_capital":
                return homeland + 1
            case "last_turn":
                return last_turn
            case _:
                assert_never(basis)

    def count(
        self, measure: Measure, state: State, seat: Seat, *, settled: bool = True
    ) -> TrackCount:
        """Return a seat's value of a measure, at the Reckoning of the state's turn.

        With `settled`, a capital or the Crown counts only once it is settled.
        """
        rules, side = self._rules, state.seats[seat]
        forces, cities = side.forces, side.forces.cities
        match measure:
            case "rivals_out":
                return TrackCount(sum(other.out for other in state.seats if other is not side))
            case "standing":
                return TrackCount(standing(rules, cities.values()), tuple(sorted(cities)))
            case "works":
                return TrackCount(total_works(rules, forces), tuple(sorted(cities)))
            case "capitals" | "crown":
                held = (cities[tile] for tile in self.places(measure) if tile in cities)
                return _count_tiles(c.tile for c in held if not settled or is_settled(rules, c))
            case "regions":
                return self._regions(state, forces)
            case "landmarks":
                ashore = (unit for unit in forces.units.values() if unit.aboard is None)
                manned = dict.fromkeys(unit.tile for unit in ashore if unit.supply != "isolated")
                return _count_tiles(tile for tile in self.places(measure) if tile in manned)
            case "integrated":
                abroad = (tile for tile in cities if tile not in forces.homeland)
                return _count_tiles(tile for tile in abroad if cities[tile].integration == FULL)
            case "ports":
                return _count_tiles(tile for tile, city in cities.items() if city.port)
            case "muster":
                return self._muster(state, seat)
            case "attrition":
                return TrackCount(max(0, side.balance))
            case "tenure":
                return TrackCount(side.tenure)
            case "liberation":
                return self._liberation(state, seat)
            case "turns":
                return TrackCount(state.turn)
            case _:
                assert_never(measure)

    @cached_property
    def _region_of(self) -> dict[Tile, int]:
        runs = self._world.atlas.region_runs
        ends = list(accumulate(runs[1::2]))
        return {site.tile: runs[2 * bisect_right(ends, site.tile)] for site in self._world.sites}

    def _regions(self, state: State, forces: Forces) -> TrackCount:
        rules, whole, own = self._rules, Counter[int](), Counter[int]()
        for owner in state.owners():
            for tile, city in state.forces_of(owner).cities.items():
                whole[self._region_of[tile]] += rules.economy.cities[city.size].standing
        for tile, city in forces.cities.items():
            own[self._region_of[tile]] += standing(rules, (city,))
        return _count_tiles(
            region.capital
            for number, region in enumerate(self._world.atlas.regions)
            if region.capital in forces.cities and 2 * own[number] > whole[number]
        )

    def _muster(self, state: State, seat: Seat) -> TrackCount:
        distance, home = self._world.grid.distance, self._capitals[seat]
        rivals = [tile for n, tile in enumerate(self._capitals) if not state.seats[n].out]
        return TrackCount(
            sum(
                manpower_in(self._rules, unit)
                for unit in state.seats[seat].forces.units.values()
                if any(distance(unit.tile, tile) < distance(unit.tile, home) for tile in rivals)
            )
        )

    def _liberation(self, state: State, seat: Seat) -> TrackCount:
        """Count the Liberation Track. A razed city cannot be retaken, so it counts as held."""
        side = state.seats[seat]
        if side.occupier is None:
            return TrackCount(0)
        wanted = (*side.forces.homeland, self._capitals[side.occupier])
        held = tuple(sorted(tile for tile in wanted if tile in side.forces.cities))
        return TrackCount(len(held) + sum(tile in state.ruins for tile in wanted), held)
