"""The destination of a sea crossing: where cargo can land, and how its ship gets there."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from everylastcity.command.knowledge.enemy_reach import contacts_near, presses_on
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.sea_routes import reachable_water, sail
from everylastcity.command.unit_actions import Action, Stand
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Defend, Invade
from everylastcity.rules.movement import MoveAllowance


def beachhead(picture: Picture, beach: Tile, radius: int) -> TileSet:
    """Return the land within `radius` of a beach that is known to be connected to it."""
    centre = TileSet.of(picture.grid, (beach,))
    near = centre.grown(radius) & picture.known_terrain.explored
    return centre.connected(near & picture.known_terrain.passable("foot"))


def is_beach_lost(party: Sequence[Unit]) -> bool:
    """Return whether some units have lost their beach, and none has been told to go on since."""
    told = [unit for unit in party if unit.beachhead == "lost"]
    asked = any(unit.status == "ordered" for unit in told) or all(map(presses_on, party))
    return bool(told) and not asked


class Beach:
    """The shore around `tile`.

    Units land on its `head` (the beachhead). When that is full they use the rest of its `land`.
    """

    def __init__(self, picture: Picture, tile: Tile) -> None:
        self._picture = picture
        self.tile = tile
        self.land = beachhead(picture, tile, 2 * picture.rules.sea.beach_radius)

    @cached_property
    def head(self) -> TileSet:
        """The beachhead: the connected land within the ruleset's beach radius."""
        return beachhead(self._picture, self.tile, self._picture.rules.sea.beach_radius)

    def note_holder(self, party: Sequence[Unit]) -> None:
        """Record in the units bound for the beach whether their seat holds it, or has lost it."""
        picture = self._picture
        own, field = picture.forces.cities, picture.field
        state: Literal["held", "lost"] | None
        if all(map(presses_on, party)):
            state = None
        elif any(tile in own or field.combatants(tile, picture.seat) for tile in self.land):
            state = "held"
        elif is_beach_lost(party):
            state = "lost"
        elif any(unit.beachhead == "held" and unit.status != "ordered" for unit in party):
            state = "lost" if self._has_enemy_troops() else "held"
        else:
            state = None
        for unit in party:
            # A recruit that has only now joined does not count as the order to go on.
            unit.beachhead = None if state == "lost" and unit.status == "ordered" else state

    def _has_enemy_troops(self) -> bool:
        picture, kinds = self._picture, self._picture.rules.units
        return any(
            each.domain == "land"
            and each.tile in self.land
            and each.owner != NEUTRAL
            and (kinds[each.type].fights if each.type else each.tile not in picture.field.cities)
            for each in contacts_near(picture, self.tile, 2 * picture.rules.sea.beach_radius)
        )

    def landing_hexes(self, unit: Unit, ship: Unit) -> tuple[TileSet, TileSet]:
        """Return the free hexes on which cargo can land, and those that the enemy holds.

        The second set is filled only when the first is empty.
        """
        picture = self._picture
        coast = self._coast(unit, ship)
        free = held = TileSet(picture.grid)
        for stretch in (self.head & coast, coast):
            held = TileSet.of(picture.grid, (t for t in stretch if self._is_denied(unit, t)))
            room = (t for t in stretch - held if picture.field.has_room(t, unit))
            if free := TileSet.of(picture.grid, room):
                return free, TileSet(picture.grid)
            if held:
                break
        return free, held

    def _coast(self, unit: Unit, ship: Unit) -> TileSet:
        """Return the hexes by the beach on which a ship could put a unit, if they were empty."""
        picture = self._picture
        footing = picture.known_terrain.passable(picture.rules.units[unit.type].gait)
        return (reachable_water(picture, ship) & self.land.grown()).grown() & footing & self.land

    def landing_hex(self, unit: Unit, ship: Unit) -> Tile | None:
        """Return the best hex for cargo to land on from its ship's current hex, or None."""
        grid = self._picture.grid
        if not any(tile in self.land for tile in grid.neighbours(ship.tile)):
            return None
        free, _ = self.landing_hexes(unit, ship)
        places = (tile for tile in grid.neighbours(ship.tile) if tile in free)
        return min(places, key=lambda tile: grid.distance(tile, self.tile), default=None)

    def deliver(self, ship: Unit, cargo: list[Unit], allowance: MoveAllowance) -> Action:
        """Sail a ship to the free shore nearest the beach, or else to an enemy-held shore."""
        picture, grid = self._picture, self._picture.grid
        if any(self.landing_hex(unit, ship) is not None for unit in cargo):
            return Stand("landing")
        shores = [self.landing_hexes(unit, ship) for unit in cargo]
        free, held = (TileSet.union(grid, each) for each in zip(*shores, strict=True))
        if not (shore := free or held):
            crowded = any(self._coast(unit, ship) for unit in cargo)
            return Stand("landing" if crowded else "unreachable")
        nearest = min(grid.distance(tile, self.tile) for tile in shore)
        centre = TileSet.of(grid, (self.tile,))
        stretches = shore & centre.grown(nearest), shore & centre.grown(nearest + 1), shore
        goals = [stretch.grown() - stretch for stretch in stretches]
        return sail(picture, ship, goals, allowance) or Stand("landing" if free else "beach_held")

    def post_for(self, unit: Unit) -> Tile:
        """Return the hex that a landed unit should hold.

        A hex by the water keeps one place free for the next unit to land.
        """
        picture, grid = self._picture, self._picture.grid
        footing = picture.known_terrain.passable(picture.rules.units[unit.type].gait)
        ground = TileSet.of(grid, (unit.tile,)).connected(self.land & footing - picture.threat()[0])
        posts = [
            other.posture.centre if isinstance(other.posture, Defend) else other.tile
            for other in picture.forces.units.values()
            if other.stance and other.aboard is None and not isinstance(other.posture, Invade)
        ]

        def is_manned(tile: Tile) -> bool:
            by_water = any(map(picture.field.is_water, grid.neighbours(tile)))
            return posts.count(tile) + by_water >= picture.rules.land.stack

        return min(
            ground, key=lambda t: (is_manned(t), grid.distance(t, self.tile)), default=unit.tile
        )

    def _is_denied(self, unit: Unit, tile: Tile) -> bool:
        """Return whether the enemy keeps a unit off a hex.

        A non-combat unit can land next to the enemy only where a friendly combat unit stands.
        """
        picture, field = self._picture, self._picture.field
        if field.is_barred(tile, unit, picture.forces.claims):
            return True
        timid = not picture.rules.units[unit.type].fights
        return timid and tile in picture.threat()[1] and not field.combatants(tile, unit.owner)
