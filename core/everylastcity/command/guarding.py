"""The Postures that watch over something that moves: Patrol, Escort and Support."""

from collections.abc import Callable
from itertools import takewhile
from typing import TypeAlias

from everylastcity.command.actions import Action, Finish, Stand, Walk
from everylastcity.command.fighting import guard
from everylastcity.command.pace import steps_in_pace
from everylastcity.command.picture import Picture
from everylastcity.command.routes import turn_ends
from everylastcity.command.travel import UNDER_WAY, close_on, make_for, needs_guarding
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import Escort, Patrol, Support
from everylastcity.rules.movement import Stride
from everylastcity.rules.troops import domain_of, initiative

#: How to find out what another unit means to do.
Ask: TypeAlias = Callable[[Picture, Unit, Stride], Action]


def patrol(picture: Picture, unit: Unit, posture: Patrol, stride: Stride) -> Action:
    """Strike at an enemy nearby if the odds are good; else go on to the next waypoint."""
    if blow := guard(picture, unit, unit.tile, picture.rules.command.guard_radius, stride):
        return blow
    points = posture.waypoints
    for index, point in enumerate(points):
        if going := close_on(picture, unit, point, stride):
            return Finish("arrived", Patrol(points[index:] + points[:index])) if index else going
    return Stand("on_station")


def escort(picture: Picture, unit: Unit, posture: Escort, stride: Stride, ask: Ask) -> Action:
    """Keep with a ward for as long as there is one."""
    ward = picture.forces.units.get(posture.ward)
    return shadow(picture, unit, ward, stride, ask) if ward else Finish("target_gone")


def shadow(
    picture: Picture, unit: Unit, ward: Unit, stride: Stride, ask: Ask | None = None
) -> Action:
    """Strike at an enemy near a ward if the odds are good; else go where it will end the turn."""
    # It does not leave the side of a ward that would be overrun.
    free = Stride(0, engaged=False) if needs_guarding(picture.rules, ward) else stride
    blow = guard(picture, unit, ward.tile, picture.rules.command.guard_radius, free)
    return (
        blow
        or close_on(picture, unit, _bound_for(picture, unit, ward, ask), stride)
        or Stand("on_station")
    )


def support(picture: Picture, unit: Unit, posture: Support, stride: Stride, ask: Ask) -> Action:
    """Fire on an enemy near a ward; else keep close enough to cover it, and clear of the enemy."""
    ward = picture.forces.units.get(posture.ward)
    if ward is None:
        return Finish("target_gone")
    rules = picture.rules
    if blow := guard(picture, unit, ward.tile, rules.command.guard_radius, stride):
        return blow
    danger = picture.threat(domain_of(rules, unit))[1]
    centre = TileSet.of(picture.grid, (_bound_for(picture, unit, ward, ask),))
    rings = (centre.grown(radius) - danger for radius in range(1, rules.command.rally_radius + 1))
    return make_for(picture, unit, rings, stride) or Stand("on_station")


def _bound_for(picture: Picture, unit: Unit, ward: Unit, ask: Ask | None) -> Tile:
    """Where a ward is, or where its move will take it if it has yet to act."""
    rules, field = picture.rules, picture.field
    lead = initiative(rules, unit).total - initiative(rules, ward).total
    if lead < 0 or (lead == 0 and ward.deeds) or ward.aboard is not None:
        return ward.tile
    route = ward.route if ward.status in UNDER_WAY and field.can_follow(ward, ward.route) else ()
    # Two that follow each other would ask each other for ever.
    if ask and not isinstance(ward.job, Escort | Support):
        wish = ask(picture, ward, field.stride(ward, ward.tile))
        route = wish.route if isinstance(wish, Walk) else ()
    if route:
        route = route[: steps_in_pace(picture, ward, route)]
    route = tuple(takewhile(lambda t: not field.is_barred(t, ward, picture.forces.claims), route))
    return route[turn_ends(picture, ward, route)[0] - 1] if route else ward.tile
