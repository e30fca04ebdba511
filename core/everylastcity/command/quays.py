"""The near end of a crossing: where troops meet their ships, and how they go aboard.

Nobody is allotted to a ship. All make for one quay, and whoever is alongside first has the berth.
"""

from collections.abc import Sequence
from itertools import islice

from everylastcity.command.actions import Action, GoAboard, Stand
from everylastcity.command.picture import Picture
from everylastcity.command.routes import route_limit
from everylastcity.command.sailing import sail, waters
from everylastcity.command.travel import make_for
from everylastcity.content.units import Gait
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import Going, Rings, TileSet
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import HELD_UP
from everylastcity.rules.movement import Stride

#: A quay runs this many hexes along the shore, and a unit this near to a ship is at hand.
QUAYSIDE = 3


def land_of(picture: Picture, unit: Unit) -> TileSet:
    """The ground that a unit is known to be able to walk to, whatever the enemy does."""
    footing = picture.chart.footing(picture.rules.units[unit.type].gait)
    return TileSet.of(picture.grid, (unit.tile,)).connected(footing & picture.chart.explored)


def choose_quay(
    picture: Picture, troops: Sequence[Unit], ship: Unit, beach: TileSet | None = None
) -> Tile | None:
    """The shore from which some troops on one land would be soonest aboard, and then at `beach`.

    It is reckoned from where their jobs began, so that it stays put while they go to it. Once one
    is waiting on the shore with no ship by, it is there.
    """
    grid, kinds, distance = picture.grid, picture.rules.units, picture.grid.distance
    if gathered := TileSet.of(grid, (u.tile for u in troops if u.status == "awaiting_ship")):
        loading = (u.tile for u in picture.forces.units.values() if u.status == "loading")
        gathered -= TileSet.of(grid, loading).grown(QUAYSIDE)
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
    grid, chart, (hub, gait, pace) = picture.grid, picture.chart, party
    sea, speed = waters(picture, ship), picture.rules.units[ship.type].move
    lanes = [(cost, tiles & sea) for cost, tiles in chart.costs("ship").items()]
    lanes.append((picture.rules.land.road_cost, picture.docks()))
    (held, danger), river = picture.threat(), picture.rules.land.river_cost
    open_ground = chart.explored - held
    shore = _shore(picture, ship) - held
    start, limit = TileSet.of(grid, (hub,)), route_limit(0)
    for ground in (open_ground - danger - held.grown(), open_ground, chart.explored):
        roads = [(cost, tiles & ground) for cost, tiles in chart.costs(gait).items()]
        rings = Rings(start, Going(roads, limit, chart.fords, river))
        if walk := rings.costs_of(shore & chart.footing(gait)):
            break
    else:
        return None
    quays, voyage = TileSet.of(grid, walk), route_limit(grid.width + grid.height)

    def sailing(origin: TileSet) -> dict[Tile, int]:
        costs = Rings(origin, Going(lanes, voyage)).costs_of(quays.grown() & (sea | origin))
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
    """The known hexes that are beside known water on which a ship could come."""
    explored = picture.chart.explored
    return ((waters(picture, ship) & explored) - picture.docks()).grown() & explored


def is_coming(unit: Unit) -> bool:
    """Whether a unit is getting on with its job, so that it is worth waiting for."""
    return unit.status not in HELD_UP and unit.status != "no_room" and not unit.routed


def is_at_hand(picture: Picture, ship: Unit, unit: Unit, troops: Sequence[Unit]) -> bool:
    """Whether one of some troops has only a short walk to a ship."""
    if picture.grid.distance(ship.tile, unit.tile) > QUAYSIDE:
        return False
    near = TileSet.of(picture.grid, (ship.tile,)).grown(QUAYSIDE)
    land = near & picture.chart.footing(picture.rules.units[unit.type].gait)
    gangway = _around(picture, ship.tile) & _standing_room(picture, troops)
    return unit.tile in gangway.connected(land - picture.threat()[0])


def board(picture: Picture, unit: Unit, ship: Unit, stride: Stride) -> Action:
    """Go aboard a ship that is lying by the unit's land, or else walk to it."""
    if picture.grid.distance(unit.tile, ship.tile) <= 1:
        return Stand("awaiting_ship") if stride.spent else GoAboard(ship)
    alongside = _around(picture, ship.tile) & land_of(picture, unit)
    return _gather(picture, unit, alongside, stride)


def wait_at(picture: Picture, unit: Unit, quay: Tile, stride: Stride) -> Action:
    """Go to a quay, and wait there for a ship."""
    return _gather(picture, unit, TileSet.of(picture.grid, (quay,)), stride)


def moor(
    picture: Picture, ship: Unit, quay: Tile, troops: Sequence[Unit], stride: Stride
) -> Action | None:
    """Bring a ship to a part of a quay from which some troops can board. None if it is there."""
    centre, room = TileSet.of(picture.grid, (quay,)), _standing_room(picture, troops)
    land = picture.chart.footing("foot") & picture.chart.explored
    stretches = (centre.connected(centre.grown(radius) & land) for radius in range(QUAYSIDE))
    return sail(picture, ship, ((stretch & room).grown() for stretch in stretches), stride)


def _gather(picture: Picture, unit: Unit, place: TileSet, stride: Stride) -> Action:
    land = land_of(picture, unit)
    rings = (place.connected(place.grown(radius) & land) for radius in range(2 * QUAYSIDE))
    room = picture.open_to(unit)
    innermost = islice((ring for ring in rings if ring & room), 1)
    return make_for(picture, unit, innermost, stride) or Stand("awaiting_ship")


def _standing_room(picture: Picture, troops: Sequence[Unit]) -> TileSet:
    """The hexes where all of some troops could stand, or will once those in front have boarded."""
    chart, kinds = picture.chart, picture.rules.units
    room = chart.explored - picture.threat()[0] - picture.crowds()
    for gait in dict.fromkeys(("foot", *(kinds[unit.type].gait for unit in troops))):
        room &= chart.footing(gait)
    return room | TileSet.of(picture.grid, (unit.tile for unit in troops))


def _around(picture: Picture, tile: Tile) -> TileSet:
    return TileSet.of(picture.grid, (tile,)).grown()
