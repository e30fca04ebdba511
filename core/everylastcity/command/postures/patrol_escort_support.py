"""The Patrol, Escort and Support Postures."""

from itertools import filterfalse, takewhile

from everylastcity.command.formation_pace import steps_in_pace
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.postures.choose_attack import attack_intruder
from everylastcity.command.postures.definition_type import DecideAction
from everylastcity.command.routing.move_toward_destination import (
    UNDER_WAY,
    go_near,
    go_to_any,
    needs_guarding,
)
from everylastcity.command.routing.movement_by_turn import turn_ends
from everylastcity.command.unit_actions import Action, Finish, Stand, Walk
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Escort, Patrol, Support, WardPosture
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.unit_capabilities import domain_of, initiative


def patrol(picture: Picture, unit: Unit, posture: Patrol, allowance: MoveAllowance) -> Action:
    """Attack a nearby enemy at good odds, or else go on to the next waypoint."""
    if strike := attack_intruder(
        picture, unit, unit.tile, picture.rules.command.guard_radius, allowance
    ):
        return strike
    points = posture.waypoints
    for index, point in enumerate(points):
        if going := go_near(picture, unit, point, allowance):
            return Finish("arrived", Patrol(points[index:] + points[:index])) if index else going
    return Stand("on_station")


def escort(
    picture: Picture, unit: Unit, posture: Escort, allowance: MoveAllowance, decide: DecideAction
) -> Action:
    """Stay with the ward for as long as it exists."""
    ward = picture.forces.units.get(posture.ward)
    return follow_ward(picture, unit, ward, allowance, decide) if ward else Finish("target_gone")


def follow_ward(
    picture: Picture,
    unit: Unit,
    ward: Unit,
    allowance: MoveAllowance,
    decide: DecideAction | None = None,
) -> Action:
    """Attack an enemy near a ward at good odds, or else go where the ward will end its move."""
    # An escort does not step away from a ward that cannot defend itself.
    free = MoveAllowance(0, engaged=False) if needs_guarding(picture.rules, ward) else allowance
    strike = attack_intruder(picture, unit, ward.tile, picture.rules.command.guard_radius, free)
    return (
        strike
        or go_near(picture, unit, _ward_destination(picture, unit, ward, decide), allowance)
        or Stand("on_station")
    )


def support(
    picture: Picture, unit: Unit, posture: Support, allowance: MoveAllowance, decide: DecideAction
) -> Action:
    """Fire on an enemy near the ward, or else stay near the ward and clear of the enemy."""
    ward = picture.forces.units.get(posture.ward)
    if ward is None:
        return Finish("target_gone")
    rules = picture.rules
    if strike := attack_intruder(picture, unit, ward.tile, rules.command.guard_radius, allowance):
        return strike
    in_danger = picture.danger(domain_of(rules, unit)).__contains__
    centre, radii = (
        _ward_destination(picture, unit, ward, decide),
        range(rules.command.rally_radius),
    )
    rings = (tuple(filterfalse(in_danger, picture.grid.disc(centre, n + 1))) for n in radii)
    return go_to_any(picture, unit, rings, allowance) or Stand("on_station")


def _ward_destination(
    picture: Picture, unit: Unit, ward: Unit, decide: DecideAction | None
) -> Tile:
    """Return the ward's hex, or where its move will end if it has not acted yet."""
    rules, field = picture.rules, picture.field
    lead = initiative(rules, unit).total - initiative(rules, ward).total
    if lead < 0 or (lead == 0 and ward.deeds) or ward.aboard is not None:
        return ward.tile
    route = ward.route if ward.status in UNDER_WAY and field.can_follow(ward, ward.route) else ()
    # Two units that follow each other would otherwise recurse for ever.
    if decide and not isinstance(ward.job, WardPosture):
        intended = decide(picture, ward, field.allowance(ward, ward.tile))
        route = intended.route if isinstance(intended, Walk) else ()
    if route:
        route = route[: steps_in_pace(picture, ward, route)]
    route = tuple(takewhile(lambda t: not field.is_barred(t, ward, picture.forces.claims), route))
    return route[turn_ends(picture, ward, route)[0] - 1] if route else ward.tile
