"""The Postures that watch over something that moves: Patrol, Escort and Support."""

from everylastcity.command.actions import Action, Finish, Stand
from everylastcity.command.fighting import guard
from everylastcity.command.picture import Picture
from everylastcity.command.routes import turn_ends
from everylastcity.command.travel import close_on, make_for, visit
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import Escort, Patrol, Support
from everylastcity.rules.movement import Stride
from everylastcity.rules.troops import domain_of, initiative


def patrol(picture: Picture, unit: Unit, posture: Patrol, stride: Stride) -> Action:
    """Strike at an enemy nearby if the odds are good; else go on to the next waypoint."""
    if blow := guard(picture, unit, unit.tile, picture.rules.command.guard_radius, stride):
        return blow
    points = posture.waypoints
    for index, point in enumerate(points):
        if going := visit(picture, unit, point, stride):
            return Finish("arrived", Patrol(points[index:] + points[:index])) if index else going
    return Stand("on_station")


def escort(picture: Picture, unit: Unit, posture: Escort, stride: Stride) -> Action:
    """Keep with a ward for as long as there is one."""
    ward = picture.forces.units.get(posture.ward)
    return shadow(picture, unit, ward, stride) if ward else Finish("target_gone")


def shadow(picture: Picture, unit: Unit, ward: Unit, stride: Stride) -> Action:
    """Strike at an enemy near a ward if the odds are good; else go where it will end the turn."""
    blow = guard(picture, unit, ward.tile, picture.rules.command.guard_radius, stride)
    return (
        blow
        or close_on(picture, unit, _bound_for(picture, unit, ward), stride)
        or Stand("on_station")
    )


def support(picture: Picture, unit: Unit, posture: Support, stride: Stride) -> Action:
    """Fire on an enemy near a ward; else keep close enough to cover it, and clear of the enemy."""
    ward = picture.forces.units.get(posture.ward)
    if ward is None:
        return Finish("target_gone")
    rules = picture.rules
    if blow := guard(picture, unit, ward.tile, rules.command.guard_radius, stride):
        return blow
    danger = picture.threat(domain_of(rules, unit))[1]
    centre = TileSet.of(picture.grid, (_bound_for(picture, unit, ward),))
    rings = (centre.grown(radius) - danger for radius in range(1, rules.command.rally_radius + 1))
    return make_for(picture, unit, rings, stride) or Stand("on_station")


def _bound_for(picture: Picture, unit: Unit, ward: Unit) -> Tile:
    """Where a ward is, or where its route will have taken it if it acts after the unit."""
    rules, route = picture.rules, ward.route
    if not route or initiative(rules, ward).total >= initiative(rules, unit).total:
        return ward.tile
    if ward.status != "marching" or not picture.field.can_follow(ward, route):
        return ward.tile
    return route[turn_ends(picture, ward, route)[0] - 1]
