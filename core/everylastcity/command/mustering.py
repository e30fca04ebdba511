"""Finding ships for invasions and passengers for ferries, among units with nothing to do."""

from everylastcity.command.invading import Landing
from everylastcity.command.jobs import assign
from everylastcity.command.picture import Picture
from everylastcity.command.shipping import beachhead, passengers
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import Embark, Ferry, Invade, Move


def muster(picture: Picture) -> None:
    """Give jobs to the idle units that a seat's invasions and ferries have need of."""
    units = list(picture.forces.units.values())
    for posture in dict.fromkeys(unit.job for unit in units if isinstance(unit.job, Invade)):
        _find_ships(picture, posture)
    for ship in units:
        if isinstance(ship.job, Ferry):
            _load(picture, ship, ship.job)
            _unload(picture, ship, ship.job)


def _is_idle(unit: Unit) -> bool:
    return not (
        unit.posture or unit.response or unit.routed or unit.emplaced or unit.stance == "hold"
    )


def _find_ships(picture: Picture, posture: Invade) -> None:
    """Take the ships that troops are aboard, then the nearest until there are berths for all."""
    landing, kinds, units = Landing(picture, posture), picture.rules.units, picture.forces.units
    ships = list(landing.ships)
    for number in dict.fromkeys(unit.aboard for unit in landing.troops if unit.aboard is not None):
        if _is_idle(units[number]):
            assign(units[number], posture)
            ships.append(units[number])
    if not landing.waiting:
        return
    first, formations = landing.waiting[0], [None, *(unit.formation for unit in landing.troops)]
    land = picture.chart.expanse(kinds[first.type].gait, first.tile).grown()
    spare = [
        ship
        for ship in units.values()
        if kinds[ship.type].carries
        and _is_idle(ship)
        and ship.formation in formations
        and not picture.field.cargo(ship)
        and land & picture.chart.expanse("ship", ship.tile)
    ]
    for ship in sorted(spare, key=lambda each: picture.grid.distance(each.tile, first.tile)):
        if sum(kinds[each.type].carries for each in ships) < len(landing.troops):
            assign(ship, posture)
            ships.append(ship)


def _load(picture: Picture, ship: Unit, route: Ferry) -> None:
    distance, kinds, radius = (
        picture.grid.distance,
        picture.rules.units,
        picture.rules.sea.ferry_radius,
    )
    if distance(ship.tile, route.start) > radius + 1:
        return
    ashore = (
        u for t in beachhead(picture, route.start, radius) for u in picture.field.stacks.get(t, ())
    )
    waiting = [
        unit
        for unit in ashore
        if unit.owner == ship.owner
        and kinds[unit.type].gait in ("foot", "vehicle")
        and _is_idle(unit)
        and distance(unit.tile, route.start) < distance(unit.tile, route.end)
    ]
    waiting.sort(key=lambda unit: (distance(unit.tile, ship.tile), unit.id))
    if waiting:
        berths = picture.field.berths(ship, waiting[0]) - len(passengers(picture, ship))
        for unit in waiting[: max(0, berths)]:
            assign(unit, Embark(ship.id))


def _unload(picture: Picture, ship: Unit, route: Ferry) -> None:
    if ship.tile in beachhead(picture, route.end).grown():
        for unit in picture.field.cargo(ship):
            if unit.posture is None:
                assign(unit, Move((route.end,)))
