"""`TileSet`, a set of hexes stored as a bitboard, and cheapest-path floods from one.

The grid's layout decides which bit is which hex.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from operator import attrgetter, itemgetter, or_
from typing import NamedTuple

from everylastcity.kernel.hex_grid import Grid, Tile
from everylastcity.kernel.tileset.bit_layout import Bits, set_bit_positions
from everylastcity.kernel.tileset.flood_fill import Flood, release_cached_integers

_BITS = attrgetter("_bits")
#: A flood first uses a window of this many hexes around its start: `_NEAR` if it has a goal, and
#: `_FAR` if not.
_NEAR, _FAR = 16, 48
#: A goal with no more hexes than this is assumed to be all in one place.
_COMPACT = 40


class TileSet:
    """An immutable set of hexes on one grid. It iterates in tile order."""

    __slots__ = ("_bits", "grid")

    def __init__(self, grid: Grid, bits: Bits = 0) -> None:
        """Create the empty set. Only this module passes `bits`."""
        self.grid = grid
        self._bits = bits

    @staticmethod
    def of(grid: Grid, tiles: Iterable[Tile]) -> TileSet:
        """Return the set of `tiles`."""
        return TileSet(grid, grid.layout.of(tiles))

    @staticmethod
    def everything(grid: Grid) -> TileSet:
        """Return the set of every hex on the map."""
        return TileSet(grid, grid.layout.everything)

    @staticmethod
    def where(grid: Grid, layer: bytes | bytearray, values: Iterable[int]) -> TileSet:
        """Return the hexes whose byte in `layer` (one byte for each tile) is among `values`."""
        table = bytearray(b"0" * 256)
        for value in values:
            table[value] = ord("1")
        digits = layer.translate(table).decode("ascii")
        rows = (digits[start : start + grid.width] for start in range(0, grid.size, grid.width))
        return TileSet(grid, grid.layout.of_rows(rows))

    @staticmethod
    def union(grid: Grid, sets: Iterable[TileSet]) -> TileSet:
        """Return the hexes that are in any of `sets`."""
        return TileSet(grid, reduce(or_, map(_BITS, sets), 0))

    def __or__(self, other: TileSet) -> TileSet:
        return TileSet(self.grid, self._bits | other._bits)

    def __and__(self, other: TileSet) -> TileSet:
        return TileSet(self.grid, self._bits & other._bits)

    def __sub__(self, other: TileSet) -> TileSet:
        shared = self._bits & other._bits
        return TileSet(self.grid, self._bits ^ shared) if shared else self

    def __xor__(self, other: TileSet) -> TileSet:
        return TileSet(self.grid, self._bits ^ other._bits)

    def __le__(self, other: TileSet) -> bool:
        within: bool = self._bits & other._bits == self._bits
        return within

    def __bool__(self) -> bool:
        return bool(self._bits)

    def __len__(self) -> int:
        count: int = self._bits.bit_count()
        return count

    def __contains__(self, tile: Tile) -> bool:
        return self.grid.layout.holds(self._bits, tile)

    def __iter__(self) -> Iterator[Tile]:
        return self.grid.layout.tiles(self._bits)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, TileSet) and self._bits == other._bits

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"TileSet({list(self)})"

    def among(self, table: Collection[Tile]) -> list[Tile]:
        """Return the set's hexes that are in `table`, in tile order. It loops over the smaller."""
        if len(self) <= len(table):
            return [tile for tile in self if tile in table]
        return list(self & TileSet.of(self.grid, table))

    def grown(self, steps: int = 1) -> TileSet:
        """Return this set together with every hex within `steps` of it."""
        if steps > 1 and self._bits.bit_count() == 1:
            return _disc(self.grid, next(iter(self)), steps)
        return TileSet(self.grid, self.grid.layout.grown(self._bits, steps))

    def connected(self, within: TileSet) -> TileSet:
        """Return the hexes that are connected to this set without leaving `within`."""
        return TileSet(self.grid, self.grid.layout.connected(self._bits, within._bits))

    def flood(
        self,
        tolls: Sequence[tuple[int, TileSet]],
        limit: int,
        *,
        crossings: Sequence[TileSet] = (),
        crossing_toll: int = 0,
        until: TileSet | None = None,
        starts: Mapping[int, TileSet] | None = None,
    ) -> CostRings:
        """Return the hexes that cost exactly 0, 1, 2... to reach from this set, up to `limit`.

        `tolls` pairs each positive cost of entry with its hexes; a hex in none is impassable.
        `crossings[d]` holds the hexes that cost `crossing_toll` more to leave in direction `d`. The
        flood stops early at the first ring that touches `until`. `starts` divides this set by the
        cost at which each part starts, which is otherwise 0.
        """
        return self.flood_with(FloodCosts(tolls, limit, crossings, crossing_toll), until, starts)

    def flood_with(
        self, costs: FloodCosts, until: TileSet | None, starts: Mapping[int, TileSet] | None = None
    ) -> CostRings:
        """Do the same as `flood`, with the costs in one value."""
        rings = CostRings(self, costs, starts, self._margin_for(until) if until else _FAR)
        rings.run(any_of=until)
        return rings

    def _margin_for(self, goal: TileSet) -> int:
        """Estimate how far from its start a flood will go before it finds `goal`."""
        if not self or len(goal) > _COMPACT:
            return _NEAR
        return _NEAR // 2 + self.grid.distance(next(iter(self)), next(iter(goal))) * 5 // 4


@lru_cache(maxsize=1024)
def _disc(grid: Grid, centre: Tile, radius: int) -> TileSet:
    layout = grid.layout
    return TileSet(grid, layout.grown(layout.of((centre,)), radius))


class FloodCosts(NamedTuple):
    """The costs and the limit of a flood. `TileSet.flood` explains most of the fields.

    The first of `extras` that has a hex adds its number to that hex's toll, or with None makes the
    hex impassable. `within` and `extras` are applied only near the flood, which on a large map is
    much quicker than changing `tolls`.
    """

    tolls: Sequence[tuple[int, TileSet]]
    limit: int
    crossings: Sequence[TileSet] = ()
    crossing_toll: int = 0
    within: TileSet | None = None
    extras: Sequence[tuple[int | None, TileSet]] = ()

    def enterable(self) -> TileSet:
        """Return every hex that the flood may enter, whatever the limit."""
        left = TileSet.union(self.tolls[0][1].grid, map(itemgetter(1), self.tolls))
        left = found = left if self.within is None else left & self.within
        for extra, tiles in self.extras:
            if extra is None:
                found -= left & tiles
            left -= tiles
        return found


class CostRings(Sequence[TileSet]):
    """The hexes that a flood has reached at each cost. It is empty until it is run."""

    def __init__(
        self,
        start: TileSet,
        flood_costs: FloodCosts,
        starts: Mapping[int, TileSet] | None = None,
        margin: int = _FAR,
        likely: TileSet | None = None,
    ) -> None:
        """The flood begins in a window of `margin` hexes around its start.

        If `likely` is given, the window has those hexes instead. Neither changes the result.
        """
        if flood_costs.limit < 0:  # A pack can give a unit less than no movement.
            flood_costs = flood_costs._replace(limit=0)
        self._grid = start.grid
        self._costs = flood_costs
        self._starts = starts or {0: start}
        self._around = start if likely is None else start | likely
        self._begin(min(flood_costs.limit + 1, margin if likely is None else 1))

    def run(self, any_of: TileSet | None = None, all_of: TileSet | None = None) -> None:
        """Flood to the limit, or until any hex of `any_of` or every hex of `all_of` is reached."""
        while True:
            window, rings = self._window, self._flood.rings
            goal, wanted = window.cut(any_of._bits) if any_of else 0, None
            if all_of is not None:
                wanted = window.cut(all_of._bits)
                wanted = wanted if wanted.bit_count() == len(all_of) else None
            self._flood.run(self._costs.limit, goal | window.rim, wanted)
            if not rings or not rings[-1] & window.rim or rings[-1] & goal:
                break
            self._begin(self._margin * 3 // 2 + _NEAR)
        if window.rim:
            release_cached_integers()

    def _begin(self, margin: int) -> None:
        """Start the flood again, in a window with `margin` hexes around the start."""
        self._margin, self._window = margin, self._grid.layout.window(self._around._bits, margin)
        flood_costs, cut = self._costs, self._window.cut
        self._flood = Flood(
            self._window.stride,
            {cost: cut(part._bits) for cost, part in self._starts.items()},
            self._entries(),
            [cut(tiles._bits) for tiles in flood_costs.crossings],
            flood_costs.crossing_toll,
        )

    def _entries(self) -> list[tuple[int, int]]:
        """Return each cost of entry with its hexes in the window, cheapest first."""
        costs, cut = self._costs, self._window.cut
        plain = [(toll, cut(tiles._bits)) for toll, tiles in costs.tolls if tiles._bits]
        left = reduce(or_, map(itemgetter(1), plain), 0)
        if costs.within is not None:
            left &= cut(costs.within._bits)
        zones = []
        for extra, tiles in costs.extras:
            if zone := cut(tiles._bits) & left:
                left ^= zone
                if extra is not None:
                    zones.append((extra, zone))
        entries: dict[int, int] = {}
        for extra, zone in ((0, left), *zones):
            for toll, tiles_bits in plain:
                if bits := tiles_bits & zone:
                    cost = toll + extra
                    entries[cost] = entries[cost] | bits if cost in entries else bits
        return sorted(entries.items())

    def __len__(self) -> int:
        return len(self._flood.rings)

    def __getitem__(self, cost: int) -> TileSet:  # type: ignore[override]
        return TileSet(self._grid, self._window.paste(self._flood.rings[cost]))

    def ran_out(self) -> bool:
        """Return whether the flood ended before its limit, because it had nowhere left to go."""
        return len(self) <= self._costs.limit

    def covered(self, most: int | None = None) -> TileSet:
        """Return the hexes of all the rings, or of those up to the cost `most`."""
        rings = self._flood.rings if most is None else self._flood.rings[: most + 1]
        return TileSet(self._grid, self._window.paste(reduce(or_, filter(None, rings), 0)))

    def costs_of(self, tiles: TileSet) -> dict[Tile, int]:
        """Return the cost of each of `tiles` within the limit, flooding as far as needed."""
        self.run(all_of=tiles)
        costs: dict[Tile, int] = {}
        wanted = self._window.cut(tiles._bits)
        for cost, ring in enumerate(self._flood.rings):
            if found := ring & wanted:
                costs.update(dict.fromkeys(map(self._window.tile, set_bit_positions(found)), cost))
                if not (wanted := wanted ^ found):
                    break
        return costs

    def path(self, start: Tile, end: Tile) -> tuple[Tile, ...]:
        """Return the hexes to enter from the flood's single `start` to an `end` in its last ring.

        Among equally cheap steps, the one nearest the straight line is taken.
        """
        axial, tile_at = self._grid.axial, self._window.tile
        (q0, row0), (q1, row1) = axial(start), axial(end)

        def off_line(position: int) -> int:
            q, row = axial(tile_at(position))
            return abs((q - q0) * (row1 - row0) - (row - row0) * (q1 - q0))

        way = self._flood.path_back(self._window.position(end), off_line)
        if self._window.rim:
            release_cached_integers()
        return tuple(map(tile_at, reversed(way)))
