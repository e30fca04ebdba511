"""Getting ground units on and off ships: Embark and Ferry, and what Invade shares with them."""

from collections.abc import Sequence

from everylastcity.command.actions import Action, Finish, GoAboard, Stand
from everylastcity.command.picture import Manner, Picture
from everylastcity.command.routes import find_route
from everylastcity.command.travel import make_for
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import HELD_UP, Embark, Ferry
from everylastcity.rules.movement import Stride
from everylastcity.rules.troops import domain_of, is_armed

#: A ship waits where it is for a unit that has this many hexes to walk to it.
_QUAYSIDE = 3


def embark(picture: Picture, unit: Unit, posture: Embark, stride: Stride) -> Action:
    """Walk to a ship, or to the shore to wait for it, and go aboard."""
    ship = picture.forces.units.get(posture.ship)
    if ship is None:
        return Finish("target_gone")
    if unit.aboard == ship.id:
        return Finish("embarked")
    if picture.field.berths(ship, unit) <= 0:
        return Finish("blocked")
    return meet(picture, unit, ship, unit, stride)


def meet(picture: Picture, unit: Unit, ship: Unit, leader: Unit, stride: Stride) -> Action:
    """Board a ship, or go to it, or to the quay where it will fetch the `leader`."""
    if picture.grid.distance(unit.tile, ship.tile) <= 1:
        return Stand("awaiting_ship") if stride.spent else GoAboard(ship)
    if unit.aboard is not None:
        return Stand("aboard")
    alongside = _around(picture, ship.tile)
    waits = ship.job is None or _is_at_hand(picture, ship, leader)
    if waits and alongside & _land_of(picture, unit):
        return make_for(picture, unit, (alongside, alongside.grown()), stride) or Stand(
            "awaiting_ship"
        )
    if (quay := _quay(picture, leader, ship)) is None:
        return Stand("unreachable")
    rings = map(TileSet.of(picture.grid, (quay,)).grown, range(_QUAYSIDE))
    return make_for(picture, unit, rings, stride) or Stand("awaiting_ship")


def fetch(picture: Picture, ship: Unit, leader: Unit, stride: Stride) -> Action:
    """Bring a ship to where a unit can board it."""
    if _is_at_hand(picture, ship, leader):
        return Stand("loading")
    if (quay := _quay(picture, leader, ship)) is None:
        return Stand("unreachable")
    return sail(picture, ship, [_around(picture, quay)], stride) or Stand("loading")


def nearest_of(picture: Picture, ship: Unit, units: Sequence[Unit]) -> Unit:
    """The unit that a ship fetches first."""
    distance = picture.grid.distance
    return min(units, key=lambda u: (u.status in HELD_UP, distance(u.tile, ship.tile), u.id))


def sail(picture: Picture, ship: Unit, goals: list[TileSet], stride: Stride) -> Action | None:
    """Take an unarmed ship to some hexes. It passes close to an enemy only under escort."""
    rules, grid = picture.rules, picture.grid
    going = make_for(picture, ship, goals, stride)
    if going != Stand("danger"):
        return going
    escorted = any(
        domain_of(rules, other) == "sea" and is_armed(rules, other)
        for tile in grid.disc(ship.tile, rules.command.guard_radius)
        for other in picture.field.stacks.get(tile, ())
        if other.owner == ship.owner
    )
    manner: Manner = "peaceful"
    return make_for(picture, ship, goals, stride, manner) if escorted else going


def beachhead(picture: Picture, beach: Tile, radius: int | None = None) -> TileSet:
    """The land round a beach that is known to be joined to it."""
    centre = TileSet.of(picture.grid, (beach,))
    near = centre.grown(picture.rules.sea.beach_radius if radius is None else radius)
    return centre.connected(near & picture.chart.explored & picture.chart.footing("foot"))


def ferry(picture: Picture, ship: Unit, posture: Ferry, stride: Stride) -> Action:
    """Load whoever is coming aboard, carry them over, and go back for more."""
    cargo = picture.field.cargo(ship)
    coming = [u for u in passengers(picture, ship) if not cargo or u.status not in HELD_UP]
    if coming and picture.field.berths(ship, coming[0]) > 0:
        return fetch(picture, ship, nearest_of(picture, ship, coming), stride)
    if not cargo:
        return sail(picture, ship, [_around(picture, posture.start)], stride) or Stand("no_work")
    return deliver(picture, ship, posture.end, stride)


def passengers(picture: Picture, ship: Unit) -> list[Unit]:
    """The units that are on their way aboard a ship."""
    units = picture.forces.units.values()
    return [unit for unit in units if unit.job == Embark(ship.id) and unit.aboard is None]


def deliver(picture: Picture, ship: Unit, beach: Tile, stride: Stride) -> Action:
    """Bring a ship alongside the free land that is nearest to a beach, or else the enemy's."""
    field, cargo = picture.field, picture.field.cargo(ship)
    head = beachhead(picture, beach)
    if any(landing_places(picture, unit, head) for unit in cargo):
        return Stand("landing")
    claims = picture.forces.claims
    cities = (t for t in head if t in field.cities and not field.is_barred(t, cargo[0], claims))
    free = head & (picture.open_to(cargo[0]) | TileSet.of(picture.grid, cities))
    centre = TileSet.of(picture.grid, (beach,))
    shores = [free & centre.grown(radius) for radius in range(picture.rules.sea.beach_radius + 1)]
    held = head & picture.threat()[0]
    goals = [shore.grown() for shore in (*shores, held, head)]
    return sail(picture, ship, goals, stride) or Stand("landing")


def landing_places(picture: Picture, unit: Unit, head: TileSet) -> list[Tile]:
    """The hexes of a beachhead on which a unit could step from its ship."""
    field, claims = picture.field, picture.forces.claims
    timid = not picture.rules.units[unit.type].fights
    return [
        tile
        for tile in picture.grid.neighbours(unit.tile)
        if tile in head
        and field.step_cost(unit, unit.tile, tile) is not None
        and field.has_room(tile, unit)
        and not field.is_barred(tile, unit, claims)
        and not (timid and tile in picture.threat()[1] and not field.combatants(tile, unit.owner))
    ]


def _around(picture: Picture, tile: Tile) -> TileSet:
    return TileSet.of(picture.grid, (tile,)).grown()


def _land_of(picture: Picture, unit: Unit) -> TileSet:
    return picture.chart.expanse(picture.rules.units[unit.type].gait, unit.tile)


def _is_at_hand(picture: Picture, ship: Unit, unit: Unit) -> bool:
    """Whether a unit has only a short walk to a ship."""
    near = TileSet.of(picture.grid, (ship.tile,)).grown(_QUAYSIDE)
    land = near & picture.chart.footing(picture.rules.units[unit.type].gait)
    return unit.tile in _around(picture, ship.tile).connected(land)


def _quay(picture: Picture, unit: Unit, ship: Unit) -> Tile | None:
    """The nearest hex to a unit that is beside a ship's sea."""
    chart = picture.chart
    shore = (chart.expanse("ship", ship.tile) & chart.explored).grown() & chart.explored
    if unit.tile in shore:
        return unit.tile
    route = find_route(picture, unit, shore, "peaceful")
    return route[-1] if route else None
