"""Cheapest-first floods over bitboards, as `tiles` lays them out. A `stride` is a row's bits."""

from collections.abc import Callable, Sequence
from functools import reduce
from operator import or_

from everylastcity.kernel.hexes import EAST, NORTH_EAST, NORTH_WEST, SOUTH_EAST, SOUTH_WEST, WEST


def spread(bits: int, stride: int) -> int:
    """Some hexes and their neighbours. It may set guard bits."""
    east, west = bits | bits << 1, bits | bits >> 1
    return east | west | east << (stride - 1) | west >> (stride - 1)


class Flood:
    """A flood whose `rings` are the hexes that cost 0, 1, 2... to reach.

    `entries` pairs costs with hexes, cheapest first. `banks[d]` holds the hexes that cost `toll`
    more to leave in direction `d`.
    """

    def __init__(
        self, stride: int, entries: Sequence[tuple[int, int]], banks: Sequence[int], toll: int
    ) -> None:
        self._stride = stride
        self._entries = entries
        self._banks = banks
        self._toll = toll
        self._any_bank = reduce(or_, banks, 0)
        self.rings: list[int] = []

    def run(self, pending: dict[int, int], limit: int, goal: int) -> None:
        """Flood from the hexes that set out at each cost, up to `limit` or as far as a `goal`."""
        stride, entries, rings, any_bank = self._stride, self._entries, self.rings, self._any_bank
        unreached = reduce(or_, (*(bits for _, bits in entries), *pending.values()))
        while pending and (cost := len(rings)) <= limit:
            front = pending.pop(cost, 0) & unreached
            rings.append(front)
            if not front:
                continue
            if front & goal:
                return
            unreached ^= front
            stepped, wet = spread(front, stride) & unreached, 0
            if front & any_bank:
                dry = stepped & self._dry_steps(front)
                stepped, wet = dry, stepped ^ dry
            while stepped or wet:
                for toll, bits in entries:
                    if entered := stepped & bits:
                        pending[cost + toll] = pending.get(cost + toll, 0) | entered
                        stepped ^= entered
                        if not stepped:
                            break
                stepped, wet, cost = wet, 0, cost + self._toll

    def way_back(self, position: int, rank: Callable[[int], int]) -> list[int]:
        """The bit positions from one in the last ring back to, but not including, the source.

        Of equal steps it takes the lowest in `rank`, and then the first in tile order.
        """
        stride, rings, banks = self._stride, self.rings, self._banks
        steps = (
            *((-stride, NORTH_WEST), (1 - stride, NORTH_EAST), (-1, WEST)),
            *((1, EAST), (stride - 1, SOUTH_WEST), (stride, SOUTH_EAST)),
        )
        way, cost = [], len(rings) - 1
        while cost:
            way.append(position)
            here = 1 << position
            for toll, bits in self._entries:
                if here & bits:
                    cost -= toll
                    break
            on_a_bank, costs = here & self._any_bank, {}
            for shift, direction in steps:
                before = cost - self._toll if on_a_bank and here & banks[direction] else cost
                if before >= 0 <= position + shift and rings[before] >> position + shift & 1:
                    costs[position + shift] = before
            position = min(costs, key=rank) if len(costs) > 1 else next(iter(costs))
            cost = costs[position]
        return way

    def _dry_steps(self, front: int) -> int:
        stride = self._stride
        east, south_east, south_west, west, north_west, north_east = self._banks
        return (
            (front ^ front & east) << 1
            | (front ^ front & south_east) << stride
            | (front ^ front & south_west) << (stride - 1)
            | (front ^ front & west) >> 1
            | (front ^ front & north_west) >> stride
            | (front ^ front & north_east) >> (stride - 1)
        )
