"""The Embark and Ferry Postures: boarding one ship, and sailing a fixed route."""

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.boarding_points import (
    board,
    choose_quay,
    is_coming,
    is_near_ship,
    land_of,
    moor,
    wait_at,
)
from everylastcity.command.routing.landing_beaches import Beach, is_beach_lost
from everylastcity.command.unit_actions import Action, Finish, Stand
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Embark, Ferry, places_of
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.unit_capabilities import domain_of


def embark(picture: Picture, unit: Unit, posture: Embark, allowance: MoveAllowance) -> Action:
    """Walk to a ship, or to the shore to wait for it, and go aboard."""
    ship = picture.forces.units.get(posture.ship)
    if ship is None:
        return Finish("target_gone")
    if unit.aboard == ship.id:
        return Finish("embarked")
    # A full ferry will come back empty, so it is worth waiting for.
    if picture.field.free_berths(ship, unit) <= 0 and not isinstance(ship.job, Ferry):
        return Finish("blocked")
    has_berth = picture.field.free_berths(ship, unit) > 0
    if has_berth and picture.grid.distance(unit.tile, ship.tile) <= 1:
        return board(picture, unit, ship, allowance)
    if unit.aboard is not None:
        return Stand("unreachable")
    if has_berth and is_near_ship(picture, ship, unit, [unit, *passengers(picture, ship)]):
        return board(picture, unit, ship, allowance)
    quay = quay_for(picture, ship, unit)
    return Stand("unreachable") if quay is None else wait_at(picture, unit, quay, allowance)


def quay_for(picture: Picture, ship: Unit, unit: Unit) -> Tile | None:
    """Return the hex where a ship and one of its passengers should meet."""
    land = land_of(picture, unit)
    if isinstance(ship.job, Ferry):
        return ship.job.start if ship.job.start in land else None
    others = [each for each in passengers(picture, ship) if each.tile in land]
    return choose_quay(picture, others or [unit], ship)


def passengers(picture: Picture, ship: Unit) -> list[Unit]:
    """Return the ground units that are on their way to board a ship."""
    return [
        unit
        for unit in picture.roster().crossing(Embark(ship.id))
        if not unit.response and unit.aboard is None and domain_of(picture.rules, unit) == "land"
    ]


def ferry_cargo(picture: Picture, ship: Unit, route: Ferry) -> list[Unit]:
    """Return the cargo that a ferry delivers: units with no job, or with a job at its far end."""
    land = picture.known_terrain.connected_area("foot", route.end)
    return [
        unit
        for unit in picture.field.cargo(ship)
        if domain_of(picture.rules, unit) == "land"
        and (unit.job is None or any(tile in land for tile in places_of(unit.job)[:1]))
    ]


def ferry(picture: Picture, ship: Unit, posture: Ferry, allowance: MoveAllowance) -> Action:
    """Load the units that are near, carry them over, and go back for more."""
    if is_beach_lost((ship,)):
        return Stand("beach_lost")
    cargo, waiting = ferry_cargo(picture, ship, posture), passengers(picture, ship)
    if any(
        picture.field.free_berths(ship, unit) > 0
        and is_coming(unit)
        and is_near_ship(picture, ship, unit, waiting)
        for unit in waiting
    ):
        return Stand("loading")
    if cargo:
        return Beach(picture, posture.end).deliver(ship, cargo, allowance)
    going = moor(picture, ship, posture.start, waiting, allowance)
    return going or Stand("loading" if waiting else "no_work")
