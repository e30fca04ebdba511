"""Computes how dangerous each hex is to stand on."""

from collections.abc import Iterable
from copy import copy

from everylastcity.command.routing.reach_finder import ReachFinder
from everylastcity.content.ruleset_schema import FULL, WHOLE
from everylastcity.content.terrain_bits import FORT, PLAINS, terrain_of
from everylastcity.content.unit_schema import Gait
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.city_stats import city_defence
from everylastcity.rules.unit_capabilities import has_ability, has_zone
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.unit_fighting_value import might_for, type_might

#: Friends within this radius count fully as support, and within twice this radius by half.
_SUPPORT_RADIUS = 2


class TacticalMap:
    """The threat and the support at each hex.

    `threat` is the enemy might that could attack the hex, and `support` is the own might near it.
    `reaches` has the hexes that each enemy could attack.
    """

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._cover: dict[Tile, int] = {}
        picture, rules, seat = situation.picture, situation.rules, situation.view.seat
        own = [u for u in situation.view.forces.units.values() if u.aboard is None]
        enemies = [unit for unit in picture.believed.values() if picture.field.defends(unit)]
        foreign = (tile for tile, city in picture.knowledge.cities.items() if city.owner != seat)
        self.reach_finder = self._reach_finder_past(enemies, foreign)
        self.threat: dict[Tile, int] = {}
        self.support: dict[Tile, int] = {}
        self.reaches: dict[int, TileSet] = {}
        theirs = self._reach_finder_past([u for u in own if picture.field.defends(u)], ())
        manned = TileSet.of(picture.grid, (u.tile for u in own if picture.field.defends(u)))
        alike: dict[tuple[Tile, Gait, int, int], tuple[TileSet, int]] = {}
        for enemy in situation.intel.enemies:
            kind = rules.units[enemy.unit.type]
            # The units of a stack are often alike, and so threaten the same hexes.
            if (key := (enemy.unit.tile, kind.gait, kind.move, kind.range)) in alike:
                area, might = alike[key]
            else:
                area, might = theirs.reachable(*key[:3]).grown(kind.range), 0
            self.reaches[enemy.unit.id] = area
            spread = 100 + situation.habits.dispersal * max(0, len(area & manned) - 1)
            attack = 100 * enemy.might * might_for(kind.attack) // (spread * type_might(kind))
            alike[key] = area, might + attack
        areas = list(alike.values())
        for tile, might in situation.intel.reserves.items():
            areas.append((TileSet.of(picture.grid, (tile,)).grown(_SUPPORT_RADIUS + 1), might))
        for area, might in areas:
            _add_to_hexes(self.threat, area, might)
        #: The hexes where a unit could be attacked, or is next to something that it could attack.
        self.front = TileSet.union(picture.grid, (area for area, _ in areas))
        self.front |= TileSet.of(picture.grid, (unit.tile for unit in enemies)).grown()
        near = self.front.grown(2 * _SUPPORT_RADIUS)
        stacks: dict[Tile, int] = {}
        for unit in own:
            if unit.tile in near and has_ability(rules, unit, "combat") and not unit.routed:
                stacks[unit.tile] = stacks.get(unit.tile, 0) + situation.might_of(unit)
        for tile, might in stacks.items():
            _add_to_hexes(self.support, picture.grid.disc(tile, _SUPPORT_RADIUS), might // 2)
            _add_to_hexes(self.support, picture.grid.disc(tile, 2 * _SUPPORT_RADIUS), might // 2)

    def copy(self) -> "TacticalMap":
        """Return a map whose `threat` can be changed. It shares everything else."""
        other = copy(self)
        other.threat = dict(self.threat)
        return other

    def cover(self, tile: Tile) -> int:
        """Return the factor by which a hex multiplies its defender's power."""
        if tile not in self._cover:
            rules, known = self._situation.rules, self._situation.view.knowledge
            ground, city = known.ground.get(tile, PLAINS), known.cities.get(tile)
            bare = (
                city_defence(rules, city).total
                if city
                else rules.land.terrain[terrain_of(ground)].defence
            )
            self._cover[tile] = bare * rules.land.fort_defence // WHOLE if ground & FORT else bare
        return self._cover[tile]

    def open_defence(self, unit: Unit) -> int:
        """Return a unit's might when it defends open ground on Advance."""
        return might_for(self._situation.rules.units[unit.type].defence) * unit.strength // FULL

    def _reach_finder_past(self, units: list[Unit], cities: Iterable[Tile]) -> ReachFinder:
        picture, rules = self._situation.picture, self._situation.rules
        held = TileSet.of(picture.grid, (*(unit.tile for unit in units), *cities))
        zones = TileSet.of(picture.grid, (u.tile for u in units if has_zone(rules, u))).grown()
        return ReachFinder(picture.known_terrain, rules.land.river_cost, held, zones)


def _add_to_hexes(field: dict[Tile, int], tiles: Iterable[Tile], amount: int) -> None:
    for tile in tiles:
        field[tile] = field.get(tile, 0) + amount
