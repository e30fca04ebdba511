"""What aircraft do under each Posture, and the Drop Posture of Paratroops."""

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.postures.choose_attack import (
    attack_score,
    observed_defender,
    share_of_score,
)
from everylastcity.command.routing.move_toward_destination import go_to_any
from everylastcity.command.sanctions_unit_limits import least_share
from everylastcity.command.unit_actions import Action, ChangeBase, Finish, Parachute, Sortie, Stand
from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.content.terrain_bits import AIRFIELD
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import (
    Drop,
    Embark,
    Explore,
    Hunt,
    Intercept,
    Invade,
    Move,
    Rally,
    Refit,
    Support,
)
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.unit_capabilities import full_strength, is_armed, is_broken


def move(picture: Picture, unit: Unit, posture: Move) -> Action:
    """Change base to each waypoint in turn."""
    first, *later = posture.waypoints
    if flight := _rebase(picture, unit, first):
        return flight
    if unit.tile != first and not unit.in_step:
        return Finish("blocked")
    return Finish("arrived", Move(tuple(later)) if later else None)


def rally(picture: Picture, unit: Unit, posture: Rally) -> Action:
    """Change base to the one that is nearest to the rally point."""
    return _rebase(picture, unit, posture.point) or Finish("arrived")


def intercept(picture: Picture, unit: Unit, posture: Intercept) -> Action:
    """Wait at a base that has the centre of the area in range."""
    return _into_range(picture, unit, posture.centre) or Stand("on_station")


def fly_over(picture: Picture, unit: Unit, tile: Tile) -> Action:
    """Fly to a hex and back, after changing base if the hex is out of range."""
    if flight := _into_range(picture, unit, tile):
        return flight
    return Stand("on_station") if tile == unit.tile else Sortie(tile)


def hunt_area(picture: Picture, unit: Unit, posture: Hunt) -> tuple[Tile, int] | None:
    """Return the hunted Contact's hex, unless the aircraft has looked and not found it there."""
    contact = picture.knowledge.contacts.get(posture.contact)
    if contact and (contact.seen >= picture.turn - 1 or unit.status != "flying"):
        return contact.tile, 0
    return None


def support_area(picture: Picture, unit: Unit, posture: Support) -> tuple[Tile, int] | None:
    """Return the area around the ward, for as long as the ward exists."""
    ward = picture.forces.units.get(posture.ward)
    return (ward.tile, picture.rules.air.strike_radius) if ward else None


def invasion_area(picture: Picture, unit: Unit, posture: Invade) -> tuple[Tile, int] | None:
    """Return the area around the beach, for as long as any combat unit has yet to land there."""
    landing = any(each.stance for each in picture.roster().crossing(posture))
    return (posture.beach, picture.rules.air.strike_radius) if landing else None


def is_shaken(picture: Picture, unit: Unit) -> bool:
    """Return whether a unit is broken, or is still recovering from that.

    Such a unit would only turn back.
    """
    return is_broken(picture.rules, unit) or (unit.status == "recovering" and unit.disorder > 0)


def bases(picture: Picture) -> TileSet:
    """Return the seat's cities, and the Airfields on which it knows of no enemy."""
    fields = picture.known_terrain.with_installation(AIRFIELD) - picture.threat()[0]
    return fields | TileSet.of(picture.grid, picture.forces.cities)


def transfer_range(picture: Picture, unit: Unit) -> int:
    """Return how far an aircraft can fly to another base."""
    return picture.rules.units[unit.type].radius * picture.rules.air.transfer // WHOLE


def _safe_bases(picture: Picture, area: TileSet) -> TileSet:
    """Return the bases in an area that an aircraft may choose for itself.

    Airfields that are out of supply or next to the enemy are left out.
    """
    terrain, own = picture.known_terrain, picture.forces.cities
    cities = TileSet.of(picture.grid, (tile for tile in terrain.cities & area if tile in own))
    if fields := terrain.with_installation(AIRFIELD) & area:
        held, danger = picture.threat()
        fields = fields - held - danger
    return cities | (fields & picture.supply.extended) if fields else cities


def strike_best_target(
    picture: Picture, unit: Unit, base: Tile, centre: Tile, radius: int
) -> Action | None:
    """Attack the target near `centre` with the highest product of cost and share.

    Return None if no target is in sight.
    """
    kinds, field = picture.rules.units, picture.field
    tiles = (
        tile
        for tile in picture.grid.disc(centre, radius)
        if tile in field.stacks and field.in_reach(unit, base, tile)
    )
    chances = {t: chance for t in tiles if (chance := attack_score(picture, unit, t))}
    if not chances or not is_armed(picture.rules, unit):
        return None
    if unit.sanctions.fight in ("never", "defence"):
        return Stand("forbidden")

    def worth(tile: Tile) -> int:
        victim = observed_defender(picture, tile, unit)
        return share_of_score(chances[tile]) * kinds[victim.type].works if victim else 0

    target = max(chances, key=worth)
    if chances[target] < least_share(unit, 0):
        return Stand("outmatched")
    return Sortie(target, share_of_score(chances[target]))


def explore(picture: Picture, unit: Unit, posture: Explore) -> Action:
    """Fly to the furthest unexplored hex in range, preferring large unexplored areas."""
    kind, explored = picture.rules.units[unit.type], picture.known_terrain.explored
    in_range = TileSet.of(picture.grid, (unit.tile,)).grown(kind.radius)
    unexplored = in_range - explored
    if not unexplored:
        return Finish("explored")
    broad = unexplored - explored.grown(kind.sight)
    return Sortie(max(broad or unexplored, key=lambda t: picture.grid.distance(unit.tile, t)))


def refit(picture: Picture, unit: Unit, posture: Refit) -> Action:
    """Change base to the nearest supplied one, and rest there until at full strength."""
    if unit.supply == "supplied":
        return Finish("refitted") if unit.strength >= full_strength(unit) else Stand("recovering")
    homes = _safe_bases(picture, picture.supply.supplied)
    home = min(homes, key=lambda tile: picture.grid.distance(unit.tile, tile), default=None)
    return (None if home is None else _rebase(picture, unit, home)) or Stand("resupplying")


def embark(picture: Picture, unit: Unit, posture: Embark) -> Action:
    """Change base to a ship."""
    ship = picture.forces.units.get(posture.ship)
    if ship is None:
        return Finish("target_gone")
    if unit.aboard == ship.id:
        return Finish("embarked")
    if picture.field.free_berths(ship, unit) <= 0:
        return Finish("blocked")
    if picture.grid.distance(unit.tile, ship.tile) <= transfer_range(picture, unit):
        return ChangeBase(ship.tile, ship)
    return _rebase(picture, unit, ship.tile) or Stand("out_of_range")


def _into_range(picture: Picture, unit: Unit, tile: Tile) -> Action | None:
    """Return what an aircraft must do to have a hex in range, or None if it already has.

    An aircraft on a Carrier stays on it.
    """
    if picture.field.in_reach(unit, unit.tile, tile):
        return None
    in_range = TileSet.of(picture.grid, (tile,)).grown(picture.rules.units[unit.type].radius)
    near = unit.aboard is None and _safe_bases(picture, in_range)
    flight = _rebase(picture, unit, tile) if near else None
    return flight or Stand("out_of_range")


def _rebase(picture: Picture, unit: Unit, toward: Tile) -> Action | None:
    """Return the next flight toward the base nearest to a hex, or None if it is there."""
    distance, hop = picture.grid.distance, transfer_range(picture, unit)
    goal = _nearest_base(picture, unit, toward)
    if goal == unit.tile and unit.aboard is None:
        return None
    if goal is not None and distance(unit.tile, goal) <= hop:
        return ChangeBase(goal)
    stops = [*_safe_bases(picture, picture.known_terrain.explored)]
    chain = [] if goal is None else [goal]
    for base in chain:
        if distance(unit.tile, base) <= hop:
            return ChangeBase(base)
        chain += [tile for tile in stops if distance(tile, base) <= hop and tile not in chain]
    return Stand("out_of_range")


def _nearest_base(picture: Picture, unit: Unit, toward: Tile) -> Tile | None:
    """Return `toward` if it is a base, or else the safe base that is nearest to it."""
    grid, centre = picture.grid, TileSet.of(picture.grid, (toward,))
    if toward in picture.forces.cities or bases(picture) & centre:
        return toward
    stops = _safe_bases(picture, centre.grown(picture.rules.units[unit.type].radius))
    stops = stops or _safe_bases(picture, picture.known_terrain.explored)
    return min(stops, key=lambda t: (grid.distance(t, toward), t != unit.tile), default=None)


def drop(picture: Picture, unit: Unit, posture: Drop, allowance: MoveAllowance) -> Action:
    """March to a base that has the zone in range, and jump in a turn that starts there."""
    zone = posture.zone
    if unit.tile == zone:
        return Finish("landed")
    if zone not in picture.open_to(unit) and not _is_open_city(picture, unit, zone):
        return Finish("blocked")
    reach = TileSet.of(picture.grid, (zone,)).grown(picture.rules.units[unit.type].radius)
    if not (starts := bases(picture) & reach):
        return Stand("out_of_range")
    if going := go_to_any(picture, unit, (starts,), allowance):
        return going
    if is_shaken(picture, unit):
        return Stand("recovering")
    return Stand("loading") if allowance.moved or allowance.spent else Parachute(zone)


def _is_open_city(picture: Picture, unit: Unit, tile: Tile) -> bool:
    field, claims = picture.field, picture.forces.claims
    return field.is_foreign_city(tile, unit.owner) and not field.is_barred(tile, unit, claims)
