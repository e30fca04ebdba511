"""Assigns idle ships to troops that need them, and idle ground units to ferries."""

from everylastcity.command.duties import is_needed_in_city, is_only_defender
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.order_stack import assign
from everylastcity.command.postures.embark_ferry import ferry_cargo, passengers, quay_for
from everylastcity.command.postures.invade import Landing
from everylastcity.command.routing.boarding_points import QUAY_RADIUS, is_near_ship, land_of, moor
from everylastcity.command.routing.landing_beaches import Beach, beachhead
from everylastcity.command.routing.sea_routes import reachable_water
from everylastcity.command.unit_actions import Walk
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import FAILED, Embark, Ferry, Invade, Move


def assign_transports(picture: Picture) -> None:
    """Give jobs to the idle units that the seat's sea crossings need."""
    units = picture.forces.units
    picture.forget_roster()
    crossings: dict[Invade | Embark, None] = {}
    ferries: list[tuple[Unit, Ferry]] = []
    for unit in units.values():
        job = unit.job
        if not isinstance(job, (Invade, Ferry)):
            unit.beachhead = None
        if isinstance(job, (Invade, Embark)):
            crossings[job] = None
        elif isinstance(job, Ferry):
            ferries.append((unit, job))
    for job in crossings:
        if isinstance(job, Invade):
            _find_ships(picture, job)
        elif job.ship in units:
            _send_ship_to_passengers(picture, units[job.ship])
    for ship, route in ferries:
        Beach(picture, route.end).note_holder((ship,))
        if ship.beachhead != "lost":
            _load(picture, ship, route)
            _unload(picture, ship, route)


def _send(picture: Picture, unit: Unit, job: Invade | Embark) -> None:
    assign(unit, job)
    picture.forget_roster()


def _is_idle(unit: Unit) -> bool:
    return not (
        unit.posture or unit.response or unit.routed or unit.emplaced or unit.stance == "hold"
    )


def _find_ships(picture: Picture, posture: Invade) -> None:
    """Add idle Transports to a landing until all its troops have room.

    The ships that troops were aboard when they got the order come first, and then the nearest.
    """
    landing, kinds, units = Landing(picture, posture), picture.rules.units, picture.forces.units
    landing.note_beachhead()
    ships = list(landing.ships)
    for unit in landing.troops:
        if unit.aboard is not None and unit.status == "ordered" and _is_idle(units[unit.aboard]):
            _send(picture, units[unit.aboard], posture)
            ships.append(units[unit.aboard])
    berths = sum(kinds[ship.type].carries for ship in ships)
    if not landing.waiting or berths >= len(landing.troops) or landing.is_lost:
        return
    first, formations = landing.waiting[0], [None, *(unit.formation for unit in landing.troops)]
    spare = [
        ship
        for ship in units.values()
        if kinds[ship.type].carries
        and _is_idle(ship)
        and ship.status not in FAILED
        and ship.formation in formations
        and not picture.field.cargo(ship)
        and not passengers(picture, ship)
        and landing.is_open_to(ship)
        and land_of(picture, first).grown() & reachable_water(picture, ship)
    ]
    for ship in sorted(spare, key=lambda each: picture.grid.distance(each.tile, first.tile)):
        if sum(kinds[each.type].carries for each in ships) < len(landing.troops):
            _send(picture, ship, posture)
            ships.append(ship)


def _send_ship_to_passengers(picture: Picture, ship: Unit) -> None:
    """Send an idle ship to meet the units that have orders to board it."""
    waiting = passengers(picture, ship)
    if not waiting or not _is_idle(ship):
        return
    if any(is_near_ship(picture, ship, unit, waiting) for unit in waiting):
        return
    if (quay := quay_for(picture, ship, waiting[0])) is not None:
        way = moor(picture, ship, quay, waiting, picture.field.allowance(ship, ship.tile))
        if isinstance(way, Walk):
            assign(ship, Move(way.route[-1:]))


def _load(picture: Picture, ship: Unit, route: Ferry) -> None:
    """Order the idle units near a ferry's start to board, once the ferry is there."""
    distance, kinds = picture.grid.distance, picture.rules.units
    if distance(ship.tile, route.start) > QUAY_RADIUS:
        return
    camp = beachhead(picture, route.start, picture.rules.sea.ferry_radius)
    waiting = [
        unit
        for tile in camp - Beach(picture, route.end).land
        for unit in picture.field.stacks.get(tile, ())
        if unit.owner == ship.owner
        and kinds[unit.type].gait in ("foot", "vehicle")
        and _is_idle(unit)
        and unit.status not in FAILED
        and not unit.in_step
    ]
    waiting.sort(key=lambda unit: (distance(unit.tile, ship.tile), unit.id))
    if waiting:
        berths = picture.field.free_berths(ship, waiting[0]) - len(passengers(picture, ship))
        for unit in waiting:
            if berths > 0 and not (
                is_needed_in_city(picture, unit) or is_only_defender(picture, unit)
            ):
                _send(picture, unit, Embark(ship.id))
                berths -= 1


def _unload(picture: Picture, ship: Unit, route: Ferry) -> None:
    """Order a ferry's idle cargo to move to its end, through a free hex beside the ship."""
    beach = Beach(picture, route.end)
    for unit in ferry_cargo(picture, ship, route):
        job = unit.posture
        sent = job is None or (isinstance(job, Move) and job.waypoints[-1] == route.end)
        if sent and (place := beach.landing_hex(unit, ship)) is not None:
            assign(unit, Move(tuple(dict.fromkeys((place, route.end)))), unit.until)


def note_landing(picture: Picture, job: Invade) -> None:
    """Record that troops have gone ashore, so that the beach is lost if they do not survive."""
    for unit in picture.roster().crossing(job):
        unit.beachhead = unit.beachhead or "held"
