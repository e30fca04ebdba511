"""Routes on which a Cadre or a Depot neither meets the enemy nor starves."""

from functools import cached_property

from everylastcity.command.knowledge.enemy_reach import (
    EnemyReach,
    contacts_near,
    is_unchecked,
    presses_on,
    reach_to_avoid,
)
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.boarding_points import land_of
from everylastcity.command.routing.kept_routes import kept_route
from everylastcity.command.routing.move_toward_destination import escorted_route
from everylastcity.command.routing.pathfinding import find_route
from everylastcity.command.routing.route_search import Route
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.supply import attrition


class SafeWays:
    """Finds the safe routes of one unit, for one decision."""

    def __init__(self, picture: Picture, unit: Unit) -> None:
        self._picture, self._unit = picture, unit

    def route_to(self, goal: tuple[Tile, ...]) -> Route | None:
        """Return a safe route to one of some hexes, or None."""
        picture, unit, reach = self._picture, self._unit, self._reach
        if kept := kept_route(picture, unit, goal):
            exposed = reach and any(map(reach.covers, kept[: picture.rules.command.detour]))
            if not exposed and self._survives(kept):
                return kept
        for ground in (self._ventured, None):
            within = ground or picture.supply.extended | TileSet.of(picture.grid, goal)
            route = find_route(picture, unit, goal, "escorted", within=within - self._feared)
            route = route or escorted_route(picture, unit, goal, within)
            if route is None or self._survives(route):
                return route
        return None

    def is_barred_by_enemy(self, goal: tuple[Tile, ...]) -> bool:
        """Return whether the enemy, and not hunger, is why no route to some hexes is safe."""
        picture, unit, danger = self._picture, self._unit, self._picture.danger()
        land = land_of(picture, unit) | self.land
        goal = tuple(tile for tile in goal if tile in land)
        # The enemy may stand on the way, or may be why supply does not reach along it.
        routes = (find_route(picture, unit, goal, "bold", within=by) for by in (land, self.land))
        return any(t in danger or t in self._feared for route in routes for t in route or ())

    @cached_property
    def land(self) -> TileSet:
        """The hexes that the unit could walk to, near supply, if no enemy stood in its way."""
        picture, unit = self._picture, self._unit
        footing = picture.known_terrain.passable(picture.rules.units[unit.type].gait)
        return TileSet.of(picture.grid, (unit.tile,)).grown().connected(self._ventured & footing)

    @cached_property
    def _ventured(self) -> TileSet:
        """The hexes that are in supply or a little beyond it, or are near the unit."""
        picture, here, venture = self._picture, self._unit.tile, self._picture.rules.command.venture
        near = picture.supply.near(venture)
        return near if here in near else near | TileSet.of(picture.grid, (here,)).grown(venture)

    @cached_property
    def _reach(self) -> EnemyReach | None:
        """The enemy's reach that a safe way keeps out of.

        A unit that has been stopped sets out again only on a way that no enemy can close with one
        move. It would otherwise walk to and fro as an enemy came and went.
        """
        if self._unit.status == "needs_escort":
            return EnemyReach(self._picture, self._unit, wary=False, margin=1)
        return None if presses_on(self._unit) else reach_to_avoid(self._picture, self._unit)

    @cached_property
    def _feared(self) -> TileSet:
        """The enemy's reach, and the unguarded hexes round each lost Contact not looked for since.

        A unit with short sight would otherwise walk up to the same enemy again and again.
        """
        picture, field = self._picture, self._picture.field
        near = contacts_near(picture, self._unit.tile, 2 * picture.rules.command.detour)
        lost = (c.tile for c in near if c.domain == "land" and is_unchecked(picture, c))
        feared = TileSet.of(picture.grid, lost).grown()
        guarded = (t for t in feared.among(field.stacks) if field.combatants(t, picture.seat))
        feared -= TileSet.of(picture.grid, guarded)
        return feared | self._reach.hexes if self._reach else feared

    def _survives(self, route: Route) -> bool:
        """Return whether the unit can start a route, and survive it at one hex a turn."""
        picture, unit = self._picture, self._unit
        if route and picture.field.is_barred(route[0], unit, picture.forces.claims):
            return False
        lost, cut_off, fed = 0, unit.cut_off, picture.supply.extended
        for tile in route:
            cut_off = 0 if tile in fed or tile in picture.forces.cities else cut_off + 1
            lost += attrition(picture.rules, unit, cut_off) if cut_off else 0
        return lost < unit.strength
