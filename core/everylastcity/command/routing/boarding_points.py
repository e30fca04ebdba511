"""The start of a sea crossing: where troops meet their ships, and how they board.

No unit is assigned to a particular ship. All go to one quay (a place on the shore), and the first
to be next to a ship boards it.
"""

from collections.abc import Sequence
from itertools import islice

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.move_toward_destination import go_to_any
from everylastcity.command.routing.pathfinding import route_limit
from everylastcity.command.routing.sea_routes import reachable_water, sail
from everylastcity.command.unit_actions import Action, GoAboard, Stand
from everylastcity.content.unit_schema import Gait
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import CostRings, FloodCosts, TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import HELD_UP
from everylastcity.rules.movement import MoveAllowance

#: A quay extends this many hexes along the shore. A unit this close to a ship counts as near it.
QUAY_RADIUS = 3


def land_of(picture: Picture, unit: Unit) -> TileSet:
    """Return the explored land that a unit can walk to, ignoring the enemy."""
    footing = picture.known_terrain.passable(picture.rules.units[unit.type].gait)
    return TileSet.of(picture.grid, (unit.tile,)).connected(
        footing & picture.known_terrain.explored
    )


def choose_quay(
    picture: Picture, troops: Sequence[Unit], ship: Unit, beach: TileSet | None = None
) -> Tile | None:
    """Return the shore hex from which some troops would board, and reach `beach`, soonest.

    The troops must all be on one land mass. The quay is computed from where their jobs began, so
    that it does not move while they walk to it. Once a unit is waiting on the shore with no ship
    nearby, its hex is the quay.
    """
    grid, kinds, distance = picture.grid, picture.rules.units, picture.grid.distance
    if gathered := TileSet.of(grid, (u.tile for u in troops if u.status == "awaiting_ship")):
        stacks = picture.field.stacks
        near = gathered.grown(QUAY_RADIUS).among(stacks)
        loading = (tile for tile in near if any(u.status == "loading" for u in stacks[tile]))
        gathered -= TileSet.of(grid, loading).grown(QUAY_RADIUS)
        if ashore := gathered & _shore(picture, ship):
            return next(iter(ashore))
    starts = [unit.tile if unit.anchor is None else unit.anchor for unit in troops]
    hub = min(starts, key=lambda tile: sum(distance(tile, other) for other in starts))
    gait: Gait = "vehicle" if any(kinds[u.type].gait == "vehicle" for u in troops) else "foot"
    paces = sorted(kinds[unit.type].move for unit in troops)
    berth = ship.tile if ship.anchor is None else ship.anchor
    key = hub, gait, paces[len(paces) // 2], ship.id, berth, tuple(beach or ())
    if key not in picture.quays:
        picture.quays[key] = _best_quay(picture, (hub, gait, key[2]), ship, berth, beach)
    return picture.quays[key]


def _best_quay(
    picture: Picture, party: tuple[Tile, Gait, int], ship: Unit, berth: Tile, beach: TileSet | None
) -> Tile | None:
    grid, known_terrain, (hub, gait, pace) = picture.grid, picture.known_terrain, party
    sea, speed = reachable_water(picture, ship), picture.rules.units[ship.type].move
    lanes = [(cost, tiles & sea) for cost, tiles in known_terrain.costs("ship").items()]
    lanes.append((picture.rules.land.road_cost, picture.docks()))
    (held, danger), river = picture.threat(), picture.rules.land.river_cost
    open_ground = known_terrain.explored - held
    shore = _shore(picture, ship) - held
    start, limit = TileSet.of(grid, (hub,)), route_limit(0)
    for ground in (open_ground - danger - held.grown(), open_ground, known_terrain.explored):
        roads = [(cost, tiles & ground) for cost, tiles in known_terrain.costs(gait).items()]
        rings = CostRings(start, FloodCosts(roads, limit, known_terrain.fords, river))
        if walk := rings.costs_of(shore & known_terrain.passable(gait)):
            break
    else:
        return None
    quays, voyage = TileSet.of(grid, walk), route_limit(grid.width + grid.height)

    def sailing(origin: TileSet) -> dict[Tile, int]:
        costs = CostRings(origin, FloodCosts(lanes, voyage)).costs_of(
            quays.grown() & (sea | origin)
        )
        return {
            quay: min(costs.get(tile, voyage) for tile in (quay, *grid.neighbours(quay)))
            for quay in walk
        }

    come, go = sailing(TileSet.of(grid, (berth,))), sailing(beach) if beach else {}

    def delay(tile: Tile) -> tuple[int, int]:
        loading = max(walk[tile] * speed, come[tile] * pace)
        return loading + go.get(tile, voyage) * pace, walk[tile]

    return min(walk, key=delay)


def _shore(picture: Picture, ship: Unit) -> TileSet:
    """Return the explored hexes next to explored water that a ship can reach."""
    explored = picture.known_terrain.explored
    return ((reachable_water(picture, ship) & explored) - picture.docks()).grown() & explored


def is_coming(unit: Unit) -> bool:
    """Return whether a unit is making progress with its job, and so is worth waiting for."""
    return unit.status not in HELD_UP and not unit.routed


def is_near_ship(picture: Picture, ship: Unit, unit: Unit, troops: Sequence[Unit]) -> bool:
    """Return whether a unit, one of `troops`, has only a short walk to a ship."""
    if picture.grid.distance(ship.tile, unit.tile) > QUAY_RADIUS:
        return False
    near = TileSet.of(picture.grid, (ship.tile,)).grown(QUAY_RADIUS)
    land = near & picture.known_terrain.passable(picture.rules.units[unit.type].gait)
    beside_ship = _around(picture, ship.tile) & _standing_room(picture, troops)
    return unit.tile in beside_ship.connected(land - picture.threat()[0])


def board(picture: Picture, unit: Unit, ship: Unit, allowance: MoveAllowance) -> Action:
    """Board a ship that is next to the unit, or else walk toward it."""
    if picture.grid.distance(unit.tile, ship.tile) <= 1:
        return Stand("awaiting_ship") if allowance.spent else GoAboard(ship)
    alongside = _around(picture, ship.tile) & land_of(picture, unit)
    return _gather(picture, unit, alongside, allowance)


def wait_at(picture: Picture, unit: Unit, quay: Tile, allowance: MoveAllowance) -> Action:
    """Go to a quay, and wait there for a ship."""
    return _gather(picture, unit, TileSet.of(picture.grid, (quay,)), allowance)


def moor(
    picture: Picture, ship: Unit, quay: Tile, troops: Sequence[Unit], allowance: MoveAllowance
) -> Action | None:
    """Sail to a part of a quay from which some troops can board. Return None if already there."""
    centre, room = TileSet.of(picture.grid, (quay,)), _standing_room(picture, troops)
    land = picture.known_terrain.passable("foot") & picture.known_terrain.explored
    stretches = (centre.connected(centre.grown(radius) & land) for radius in range(QUAY_RADIUS))
    return sail(picture, ship, ((stretch & room).grown() for stretch in stretches), allowance)


def _gather(picture: Picture, unit: Unit, place: TileSet, allowance: MoveAllowance) -> Action:
    land = land_of(picture, unit)
    rings = (place.connected(place.grown(radius) & land) for radius in range(2 * QUAY_RADIUS))
    room = picture.open_to(unit)
    innermost = islice((ring for ring in rings if ring & room), 1)
    return go_to_any(picture, unit, innermost, allowance) or Stand("awaiting_ship")


def _standing_room(picture: Picture, troops: Sequence[Unit]) -> TileSet:
    """Return the hexes where all of some troops can stand, now or once others have boarded."""
    known_terrain, kinds = picture.known_terrain, picture.rules.units
    room = known_terrain.explored - picture.threat()[0] - picture.full_hexes()
    for gait in dict.fromkeys(("foot", *(kinds[unit.type].gait for unit in troops))):
        room &= known_terrain.passable(gait)
    return room | TileSet.of(picture.grid, (unit.tile for unit in troops))


def _around(picture: Picture, tile: Tile) -> TileSet:
    return TileSet.of(picture.grid, (tile,)).grown()
