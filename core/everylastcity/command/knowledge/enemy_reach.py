"""Where the enemies that a seat knows of could destroy one of its unarmed units next turn."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.ruleset_schema import WHOLE, Ruleset
from everylastcity.content.terrain_bits import AIRFIELD
from everylastcity.content.unit_schema import Gait, UnitType
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.known_enemies_and_terrain import Contact
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Escort, Reason
from everylastcity.rules.unit_capabilities import (
    has_zone,
    is_armed,
    is_broken,
    strengths_in,
    withdraws_below,
)

#: The statuses of a unit that has stopped for the enemy's reach.
KEEPING_OUT: tuple[Reason, ...] = ("enemy_reach", "aircraft_reach")


class Threat(NamedTuple):
    """An enemy on `tile` that can move `move` points, and then fire over `fire` hexes."""

    tile: Tile
    gait: Gait
    move: int
    fire: int
    power: int


def is_vulnerable(picture: Picture, unit: Unit) -> bool:
    """Return whether a unit is an unarmed or loaded ship, or a ground unit that cannot defend."""
    kind = picture.rules.units[unit.type]
    if kind.gait == "ship":
        return not kind.attack or bool((kind.carries or kind.hangar) and picture.field.cargo(unit))
    return not (kind.fights or kind.defends) and unit.aboard is None


def presses_on(unit: Unit) -> bool:
    """Return whether a unit has been told not to halt for the enemy."""
    return "contact" in unit.sanctions.muted


def contacts_near(picture: Picture, tile: Tile, radius: int) -> list[Contact]:
    """Return the seat's Contacts within `radius` of a hex."""
    width, distance = picture.grid.width, picture.grid.distance
    first, last, left = tile - (radius + 1) * width, tile + (radius + 1) * width, tile - radius
    return [
        contact
        for contact in picture.knowledge.contacts.values()
        if first < contact.tile < last
        and (contact.tile - left) % width <= 2 * radius
        and distance(tile, contact.tile) <= radius
    ]


class EnemyReach:
    """The hexes on which a vulnerable unit should not end its turn, as far off as a detour.

    Enemies that its escort is a match for are left out, and so are the hexes that friends shelter.
    A unit that is `wary` also counts each lost Contact whose hex has not been seen since. It would
    otherwise set out again as soon as it had forgotten what it ran from.
    """

    def __init__(self, picture: Picture, unit: Unit, *, wary: bool, margin: int = 0) -> None:
        """`margin` is a number of hexes to add to the reach of each enemy on the ground."""
        self._picture, self._unit, self._wary, self._margin = picture, unit, wary, margin
        self._afloat = picture.rules.units[unit.type].gait == "ship"

    def covers(self, tile: Tile) -> bool:
        """Return whether the enemy could attack the unit on a hex."""
        return self.may_cover(tile) and tile in self._reached

    def may_cover(self, tile: Tile) -> bool:
        """Return what `covers` would, if no terrain or friend were in the enemy's way."""
        if self._is_refuge(tile):
            return False
        distance = self._picture.grid.distance
        return any(distance(t.tile, tile) <= t.move + t.fire for t in self._threats)

    def is_within(self, radius: int) -> bool:
        """Return whether the reach may come within `radius` of the unit."""
        distance, here = self._picture.grid.distance, self._unit.tile
        return any(distance(t.tile, here) <= t.move + t.fire + radius for t in self._threats)

    def is_only_from_the_air(self, tile: Tile) -> bool:
        """Return whether no ship or ground unit reaches a hex."""
        return not any(tile in area for gait, area in self._areas if gait != "air")

    @cached_property
    def hexes(self) -> TileSet:
        """The hexes for which `covers` is true."""
        picture, reached = self._picture, self._reached
        places = reached.among(picture.forces.cities if self._afloat else picture.field.stacks)
        return reached - TileSet.of(picture.grid, filter(self._is_refuge, places))

    @cached_property
    def _reached(self) -> TileSet:
        return TileSet.union(self._picture.grid, (area for _, area in self._areas))

    def _is_refuge(self, tile: Tile) -> bool:
        """Return whether a hex is a port for a ship, or has a defender for a ground unit."""
        picture = self._picture
        if self._afloat:
            return tile in picture.forces.cities
        kinds, stack = picture.rules.units, picture.field.stacks.get(tile, ())
        return any(each.owner == picture.seat and kinds[each.type].defends for each in stack)

    @cached_property
    def _threats(self) -> list[Threat]:
        """The enemies that are near and that the unit's escort is no match for."""
        picture, unit, rules = self._picture, self._unit, self._picture.rules
        horizon, distance = rules.command.detour + self._margin, picture.grid.distance
        longest = max(kind.radius + kind.move + kind.range for kind in rules.units.values())
        found = [
            threat
            for contact in contacts_near(picture, unit.tile, horizon + longest)
            if (threat := self._threat_from(contact))
            and distance(threat.tile, unit.tile) <= horizon + threat.move + threat.fire
        ]
        if not found:
            return found
        if not self._afloat:
            return [] if any(self._escorts(1)) else found
        escort = sum(_power(rules, each) for each in self._escorts(rules.sea.escort_within))
        together = [threat._replace(power=self._power_near(threat, found)) for threat in found]
        return [threat for threat in together if not self._is_match(escort, threat)]

    def _threat_from(self, contact: Contact) -> Threat | None:
        picture, rules = self._picture, self._picture.rules
        if contact.owner == NEUTRAL or not self._is_current(contact):
            return None
        if contact.type is not None:
            kind: UnitType | None = rules.units[contact.type]
        else:
            kind = _usual_attacker(rules, contact) if self._wary and not contact.live else None
        if kind is None or not (kind.attack and kind.fights):
            return None
        if contact.detail and (contact.detail.detachment or contact.detail.routed):
            return None
        strength = strengths_in(contact.thirds or 3)[1]
        power = kind.attack * (contact.detail.strength if contact.detail else strength)
        if kind.gait == "air":
            # An aircraft that was last seen in flight has a base that the seat does not know.
            known = picture.knowledge
            based = contact.tile in known.cities or known.ground.get(contact.tile, 0) & AIRFIELD
            at_sea = picture.field.is_water(contact.tile) and (contact.live or self._wary)
            return Threat(contact.tile, "air", 0, kind.radius, power) if based or at_sea else None
        if self._afloat:
            hits = kind.gait == "ship" or kind.range > 1
            return Threat(contact.tile, kind.gait, kind.move, kind.range, power) if hits else None
        # Guns fire only on a hex's defender, so an enemy has to walk in.
        walks = kind.gait != "ship"
        return Threat(contact.tile, kind.gait, kind.move, self._margin, power) if walks else None

    def _is_current(self, contact: Contact) -> bool:
        picture, known = self._picture, self._picture.knowledge
        if contact.live or contact.seen >= picture.turn - picture.rules.command.wary_turns:
            return True
        return self._wary and is_unchecked(picture, contact) and contact.tile not in known.cities

    def _power_near(self, threat: Threat, threats: list[Threat]) -> int:
        distance, radius = self._picture.grid.distance, self._picture.rules.command.guard_radius
        return sum(each.power for each in threats if distance(each.tile, threat.tile) <= radius)

    def _is_match(self, guard: int, threat: Threat) -> bool:
        """Return whether warships of some power have the share to force a way past a threat."""
        rules, unit = self._picture.rules, self._unit
        if is_armed(rules, unit):
            guard += _power(rules, unit)
        elif threat.gait == "air":  # A ship rides out a light raid, but cannot outrun a warship.
            guard += rules.units[unit.type].defence * unit.strength
        return guard > 0 and WHOLE * guard >= rules.command.force_way_share * (guard + threat.power)

    def _friends(self, tiles: Iterable[Tile]) -> Iterator[Unit]:
        stacks, seat = self._picture.field.stacks, self._picture.seat
        for tile in filter(stacks.__contains__, tiles):
            yield from (each for each in stacks[tile] if each.owner == seat)

    def _guards(self, centre: Tile, radius: int) -> Iterator[Unit]:
        """Yield the other units near a hex that are fit to fight, on the unit's own element."""
        rules = self._picture.rules
        for each in self._friends(self._picture.grid.disc(centre, radius)):
            kind = rules.units[each.type]
            able = kind.gait == "ship" and is_armed(rules, each) if self._afloat else kind.defends
            fit = each.strength >= withdraws_below(rules, each) and not is_broken(rules, each)
            if able and fit and each.id != self._unit.id:
                yield each

    def _escorts(self, radius: int) -> Iterator[Unit]:
        """Yield the guards that go where the unit goes: its Escorts, and ships with its job."""
        unit = self._unit
        for each in self._guards(unit.tile, radius):
            if each.job == Escort(unit.id) or (self._afloat and unit.job and each.job == unit.job):
                yield each

    @cached_property
    def _areas(self) -> list[tuple[Gait, TileSet]]:
        """The reach of each group of like threats, less the hexes that are guarded against it."""
        grid, groups = self._picture.grid, dict[Threat, list[Tile]]()
        for threat in self._threats:
            like = threat._replace(tile=0, power=threat.power if self._afloat else 0)
            groups.setdefault(like, []).append(threat.tile)
        areas = []
        for like, tiles in groups.items():
            area = self._moves(like, TileSet.of(grid, tiles)).grown(like.fire)
            if like.gait == "air":
                area -= self._air_cover
            if self._afloat:
                area -= self._guarded_water(like, area)
            areas.append((like.gait, area))
        return areas

    def _moves(self, threat: Threat, start: TileSet) -> TileSet:
        """Return the hexes that enemies could move to. The cost of the last step is ignored."""
        if not threat.move:
            return start
        grid, terrain = self._picture.grid, self._picture.known_terrain
        near = start.grown(threat.move)
        ground, zones = terrain.passable(threat.gait) & near, TileSet(grid)
        if threat.gait != "ship":
            rules, stacks = self._picture.rules, self._picture.field.stacks
            friends = list(self._friends(near.grown().among(stacks)))
            ground -= TileSet.of(grid, (u.tile for u in friends if rules.units[u.type].defends))
            zones = TileSet.of(grid, (u.tile for u in friends if has_zone(rules, u))).grown()
        free = ground - zones
        tolls = [(cost, tiles & free) for cost, tiles in terrain.costs(threat.gait).items()]
        if running := start - zones:
            start |= running.flood(tolls, threat.move - 1).covered()
        return start | (start.grown() & ground)

    def _guarded_water(self, threat: Threat, area: TileSet) -> TileSet:
        """Return the hexes round the friendly warships that are a match for a threat."""
        picture, rules, radius = self._picture, self._picture.rules, self._picture.rules.command
        posts = [
            tile
            for tile in area.grown(radius.guard_radius).among(picture.field.stacks)
            if picture.field.is_water(tile) and any(self._guards(tile, 0))
            if self._is_match(
                sum(_power(rules, each) for each in self._guards(tile, radius.guard_radius)), threat
            )
        ]
        return TileSet.of(picture.grid, posts).grown(radius.guard_radius)

    @cached_property
    def _air_cover(self) -> TileSet:
        """The hexes that the seat's Flak, Cruisers and intercepting Fighters cover."""
        picture, grid = self._picture, self._picture.grid
        own = (each for each in picture.field.anti_air if each.owner == picture.seat)
        far = 2 * picture.rules.command.detour
        covers = (
            TileSet.of(grid, (cover[0],)).grown(cover[1])
            for cover in map(picture.field.air_cover, own)
            if cover and grid.distance(cover[0], self._unit.tile) <= far
        )
        return TileSet.union(grid, covers)


def reach_to_avoid(picture: Picture, unit: Unit) -> EnemyReach | None:
    """Return the reach that a unit keeps out of, or None if it need not or is told not to."""
    if "in_reach" in unit.sanctions.muted or not is_vulnerable(picture, unit):
        return None
    return EnemyReach(picture, unit, wary=unit.status in KEEPING_OUT)


def is_unchecked(picture: Picture, contact: Contact) -> bool:
    """Return whether a Contact is lost, and its hex has not been seen since."""
    known = picture.knowledge
    seen = known.seen.get(contact.tile, picture.turn + 1) if contact.tile in known.ground else 0
    return not contact.live and seen <= contact.seen


def _power(rules: Ruleset, ship: Unit) -> int:
    kind = rules.units[ship.type]
    return max(kind.attack, kind.defence) * ship.strength


def _usual_attacker(rules: Ruleset, contact: Contact) -> UnitType | None:
    """Return the type that an unidentified Contact is taken for: the fastest that attacks."""
    kinds = (k for k in rules.units.values() if k.domain == contact.domain and k.attack)
    return max(kinds, key=lambda kind: kind.move + kind.radius, default=None)
