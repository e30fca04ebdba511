"""Dijkstra-style flood fill on bitboards. `stride` is the number of bits in one row."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import itemgetter, or_


def with_neighbours(bits: int, stride: int) -> int:
    """Return some hexes and their neighbours. The result may have guard bits set."""
    east, west = bits | bits << 1, bits | bits >> 1
    return east | west | east << (stride - 1) | west >> (stride - 1)


def release_cached_integers() -> None:
    """Make the interpreter free the memory of the large integers that it has just dropped.

    CPython 3.14 keeps up to 100 dropped integers to reuse for small ones. A bitboard that became 0
    is kept at its full size, so each hex of a route could hold a whole window's memory. This
    function allocates enough small integers to use all the kept ones and as many new ones, and the
    new ones are dropped first.
    """
    list(range(1000, 1200))


class Flood:
    """A flood fill whose `rings` are the hexes that cost 0, 1, 2... to reach.

    It can be run in several parts. `sources` has the hexes that start at each cost. `entries` pairs
    each cost of entry with its hexes, cheapest first. `crossings[d]` has the hexes that cost `toll`
    more to leave in direction `d`, counted clockwise from east.
    """

    def __init__(
        self,
        stride: int,
        sources: Mapping[int, int],
        entries: Sequence[tuple[int, int]],
        crossings: Sequence[int],
        toll: int,
    ) -> None:
        self._stride = stride
        self._sources = sources
        self._entries = entries
        self._crossings = crossings
        self._toll = toll
        self._any_crossing = reduce(or_, crossings, 0) if toll else 0
        self._unreached = reduce(or_, (*map(itemgetter(1), entries), *sources.values()))
        self._no_crossing: list[int] = []
        #: For each cost so far, the hexes that are one step away. Entering one adds its own cost.
        self._steps: dict[int, int] = {}
        #: Given the rings so far, every ring beyond this cost is empty.
        self._horizon = max(sources)
        self.rings: list[int] = []

    def run(self, limit: int, any_of: int, all_of: int | None = None) -> None:
        """Add rings up to the cost `limit`, or until the goal is reached.

        It stops at a ring that touches `any_of`, or once all of `all_of` is reached. It cannot be
        run again after it has touched `any_of`.
        """
        stride, entries, steps, rings = self._stride, self._entries, self._steps, self.rings
        unreached, any_crossing, sources = self._unreached, self._any_crossing, self._sources
        longest = self._toll + entries[-1][0] if entries else 0
        horizon, diagonal = self._horizon, stride - 1
        for cost in range(len(rings), limit + 1):
            if cost > horizon or (all_of is not None and not all_of & unreached):
                break
            front = sources.get(cost, 0)
            for toll, bits in entries:
                if cost - toll in steps:
                    entered = steps[cost - toll] & bits
                    front = front | entered if front else entered
            rings.append(front := front & unreached)
            if not front:
                continue
            if front & any_of:
                break
            east, west = front | front << 1, front | front >> 1
            stepped = east | west | east << diagonal | west >> diagonal
            if front & any_crossing:
                steps[cost + self._toll] = stepped
                stepped = self._steps_without_crossing(front)
            steps[cost] = steps[cost] | stepped if cost in steps else stepped
            unreached ^= front
            horizon = max(horizon, cost + longest)
        self._unreached, self._horizon = unreached, horizon

    def path_back(self, position: int, rank: Callable[[int], int]) -> list[int]:
        """Return the path from a bit position in the last ring back to the source.

        The source is not included. Among equally cheap steps it takes the lowest in `rank`, and
        then the first in tile order.
        """
        stride, rings, crossings = self._stride, self.rings, self._crossings
        east, south_east, south_west, west, north_west, north_east = crossings or (0,) * 6
        steps = (
            *((-stride, north_west), (1 - stride, north_east), (-1, west)),
            *((1, east), (stride - 1, south_west), (stride, south_east)),
        )
        way, cost, around = [], len(rings) - 1, (2 << 2 * stride) - 1
        while cost:
            way.append(position)
            here = 1 << position
            for toll, bits in self._entries:
                if here & bits:
                    cost -= toll
                    break
            # Shifting a ring copies it, so cut it down once to the rows around this hex.
            corner, costs = max(0, position - stride), {}
            dry, at_crossing = rings[cost] >> corner & around, here & self._any_crossing
            for shift, crossing in steps:
                if position + shift < 0:
                    continue
                if at_crossing and here & crossing:
                    if cost >= self._toll and rings[cost - self._toll] >> position + shift & 1:
                        costs[position + shift] = cost - self._toll
                elif dry >> position + shift - corner & 1:
                    costs[position + shift] = cost
            position = min(costs, key=rank) if len(costs) > 1 else next(iter(costs))
            cost = costs[position]
        return way

    def _steps_without_crossing(self, front: int) -> int:
        if not self._no_crossing:
            board = self._unreached
            self._no_crossing = [board ^ board & crossing for crossing in self._crossings]
        stride = self._stride
        east, south_east, south_west, west, north_west, north_east = self._no_crossing
        return (
            (front & east) << 1
            | (front & south_east) << stride
            | (front & south_west) << (stride - 1)
            | (front & west) >> 1
            | (front & north_west) >> stride
            | (front & north_east) >> (stride - 1)
        )
