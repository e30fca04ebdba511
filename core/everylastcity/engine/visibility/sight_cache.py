"""Computes and caches the hexes that units and cities watch on the true map."""

from collections.abc import Callable
from itertools import compress
from operator import itemgetter
from typing import NamedTuple

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.terrain_bits import TERRAIN_BITS, TERRAINS, Ground
from everylastcity.engine.world_map import World
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import Forces, Unit
from everylastcity.rules.city_stats import city_sight
from everylastcity.rules.sight import (
    ADJACENT,
    IN_SIGHT,
    FieldOfView,
    detail_range,
    field_of_view,
    sight_range,
)

_MAX_CACHED = 20_000
#: Watchers this close in one row see mostly the same hexes, so only the difference is added.
_NEAR = 3


class SeatSight(NamedTuple):
    """What a whole seat watches. It is shared: copy a part before changing it.

    `eyes` has each hex that it watches from, with the field of view there. `levels` says how
    closely each hex is watched, and `ground` lists those whose ground is seen, in tile order. A
    submerged ship is seen only on the hexes in `sonar`.
    """

    eyes: dict[tuple[Tile, FieldOfView], None]
    levels: dict[Tile, int]
    ground: tuple[Tile, ...]
    sonar: dict[Tile, None]


class SightCache:
    """A cache of fields of view on one map. Terrain never changes, so entries stay valid."""

    def __init__(self, rules: Ruleset, world: World) -> None:
        self._rules = rules
        self._grid = world.grid
        self._surface = world.surface
        # One value of the terrain bits is unused.
        terrain = [
            rules.land.terrain[TERRAINS[(n & TERRAIN_BITS) % len(TERRAINS)]] for n in range(256)
        ]
        self._walls = world.surface.translate(bytes(each.blocks_sight for each in terrain))
        self._cover = [each.conceals for each in terrain]
        #: Every hex that has a city, or once had.
        self.sites = dict.fromkeys(site.tile for site in world.sites)
        self._ranges: dict[tuple[str, Ground | None], tuple[int, int]] = {}
        self._fields: dict[tuple[Tile, tuple[int, int]], FieldOfView] = {}
        #: The unit types that have sonar.
        self.listeners = {
            name: None for name, kind in rules.units.items() if "sonar" in kind.abilities
        }
        self._last: dict[Seat, SeatSight] = {}

    def conceals(self, tile: Tile) -> bool:
        """Return whether a unit on a hex is seen only from next to it."""
        return self._cover[self._surface[tile]] and tile not in self.sites

    def of_unit(self, unit: Unit, ground: Ground | None) -> FieldOfView:
        """Return what a unit watches from its hex, whose ground is `ground`."""
        if not (ranges := self._ranges.get((unit.type, ground))):
            rules, kind = self._rules, self._rules.units[unit.type]
            ranges = sight_range(rules, kind, ground or 0), detail_range(rules, kind)
            self._ranges[unit.type, ground] = ranges
        return self._fields.get((unit.tile, ranges)) or self._compute(unit.tile, ranges)

    def sonar_of(self, unit: Unit) -> tuple[Tile, ...]:
        """Return the hexes on which a unit finds submerged ships."""
        return (
            self._grid.disc(unit.tile, self._rules.sea.sonar) if unit.type in self.listeners else ()
        )

    def of_seat(
        self, seat: Seat, forces: Forces, ground: Callable[[Tile], Ground | None]
    ) -> SeatSight:
        """Return everything that a seat's units and cities watch. Cargo sees nothing."""
        if forces.handicap.full_vision:
            every = range(self._grid.size)
            return SeatSight({}, dict.fromkeys(every, ADJACENT), tuple(every), dict.fromkeys(every))
        eyes: dict[tuple[Tile, FieldOfView], None] = {}
        sonar: dict[Tile, None] = {}
        for tile, city in forces.cities.items():
            ranges = city_sight(self._rules, city), 1
            eyes[tile, self._fields.get((tile, ranges)) or self._compute(tile, ranges)] = None
        for unit in {
            (u.tile, u.type): u for u in forces.units.values() if u.aboard is None
        }.values():
            eyes[unit.tile, self.of_unit(unit, ground(unit.tile))] = None
            if unit.type in self.listeners:
                sonar.update(dict.fromkeys(self.sonar_of(unit)))
        # A turn begins with the sight with which the last one ended, unless an order changed it.
        last = self._last.get(seat)
        levels, seen = (last.levels, last.ground) if last and last.eyes == eyes else _merged(eyes)
        self._last[seat] = SeatSight(eyes, levels, seen, sonar)
        return self._last[seat]

    def _compute(self, tile: Tile, ranges: tuple[int, int]) -> FieldOfView:
        if len(self._fields) >= _MAX_CACHED:
            self._fields.clear()
        seen = self._fields[tile, ranges] = field_of_view(self._grid, tile, *ranges, self._walls)
        return seen


def _merged(eyes: dict[tuple[Tile, FieldOfView], None]) -> tuple[dict[Tile, int], tuple[Tile, ...]]:
    levels: dict[Tile, int] = {}
    last_eye, last = 0, None
    for eye, seen in sorted(eyes, key=itemgetter(0)):
        shift = eye - last_eye
        for offset, level in seen.gain_over(last, shift) if last and shift <= _NEAR else seen.cells:
            tile = eye + offset
            if tile not in levels or levels[tile] < level:
                levels[tile] = level
        last_eye, last = eye, seen
    return levels, tuple(sorted(compress(levels, map(IN_SIGHT.__le__, levels.values()))))
