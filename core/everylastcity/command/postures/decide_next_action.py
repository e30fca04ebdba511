"""Chooses a unit's next action, using only what its seat knows."""

from dataclasses import replace
from itertools import takewhile

from everylastcity.command.duties import guards_threatened_city
from everylastcity.command.knowledge.enemy_reach import presses_on, reach_to_avoid
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.postures.air_missions import fly_over, is_shaken, strike_best_target
from everylastcity.command.postures.definitions import definition_of
from everylastcity.command.postures.keep_out_of_reach import (
    keep_out_of_reach,
    reason_to_wait,
)
from everylastcity.command.reflex_unit_reactions import is_kept_out, is_until_reached
from everylastcity.command.routing.move_toward_destination import is_worn
from everylastcity.command.sanctions_unit_limits import (
    allowed_hexes,
    has_movement_limits,
    stray_area,
)
from everylastcity.command.unit_actions import (
    Action,
    AttackHex,
    ChangeBase,
    Finish,
    GoAshore,
    Sortie,
    Stand,
    Walk,
)
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import FAILED, Explore, Posture, Rally
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.unit_capabilities import domain_of

#: The actions by which a unit reports that it found no route.
_NO_WAY_FOUND = (Finish("no_route"), Finish("explored"), Stand("unreachable"), Stand("danger"))


def decide(picture: Picture, unit: Unit, allowance: MoveAllowance) -> Action:
    """Return the unit's next action, given the movement that it has left.

    It changes no state, and never returns a move when the allowance is spent.
    """
    job = unit.job
    if unit.routed:
        return Stand("routed")
    if job is None:
        return Stand("alerted" if unit.response else "awaiting_orders")
    if (
        unit.until
        and not unit.response
        and is_until_reached(picture, unit.until, [unit], picture.turn)
    ):
        return Finish("time_up")
    if domain_of(picture.rules, unit) == "air":
        return _fly(picture, unit, job, allowance)
    if unit.aboard is not None and not job.acts_aboard:
        return _go_ashore(picture, unit, job, allowance)
    action = _act_within_limits(picture, unit, job, allowance)
    if picture.rules.units[unit.type].defends:
        stays = isinstance(action, Walk) and _is_sent_automatically(picture, unit, job)
        return Stand("last_defender") if stays and guards_threatened_city(picture, unit) else action
    if isinstance(action, Walk | Stand):
        return _keep_safe(picture, unit, job, action, allowance)
    return action


def _is_sent_automatically(picture: Picture, unit: Unit, job: Posture) -> bool:
    """Return whether a unit is still in the city that raised it, with orders from its Theatre."""
    if unit.tile != unit.origin or unit.response:
        return False
    formation = picture.forces.formations.get(-1 if unit.formation is None else unit.formation)
    recruited = unit.in_step and formation is not None and formation.theatre is not None
    return recruited or isinstance(job, Rally)


def _keep_safe(
    picture: Picture, unit: Unit, job: Posture, action: Walk | Stand, allowance: MoveAllowance
) -> Action:
    """Keep a vulnerable unit out of the enemy's reach."""
    reach = reach_to_avoid(picture, unit)
    if reach is None:
        return action
    if not allowance.spent:
        return keep_out_of_reach(picture, unit, reach, action, allowance)
    # A unit that has spent its move running, or has come to the edge of the reach, says so now.
    if allowance.moved and action == Stand("marching") and not presses_on(unit):
        fresh = picture.field.allowance(unit, unit.tile)
        if reach.is_within(fresh.points):
            meant = _act_within_limits(picture, unit, job, fresh)
            if isinstance(meant, Walk | Stand):
                then = keep_out_of_reach(picture, unit, reach, meant, fresh)
                if then != meant and isinstance(then, Stand):
                    return then
                if then != meant and reach.covers(unit.tile):
                    return Stand(reason_to_wait(reach, unit.tile))
    return action


def _act_within_limits(
    picture: Picture, unit: Unit, job: Posture, allowance: MoveAllowance
) -> Action:
    """Return the next action of a job, as far as a Reflex and the unit's Sanctions allow."""
    action = _act_on(picture, unit, job, allowance)
    if unit.response and action == Finish("refitted") and is_kept_out(picture, unit, unit.response):
        return Stand("would_be_cut_off")
    if has_movement_limits(unit) and action in _NO_WAY_FOUND:
        return _stop_at_sanction_limit(picture, unit, job, allowance) or action
    return action


def _go_ashore(picture: Picture, unit: Unit, job: Posture, allowance: MoveAllowance) -> Action:
    """Choose the action of cargo whose job is on land.

    It stays aboard, and keeps the job, until its ship brings it to where it can step ashore.
    """
    field = picture.field
    if unit.tile in picture.forces.cities and field.has_room(unit.tile, unit):
        ashore = unit.copy()
        ashore.aboard = None
        if _act_on(picture, ashore, job, field.allowance(ashore, unit.tile)) in _NO_WAY_FOUND:
            return Stand("aboard")
        return Stand("landing") if allowance.spent else GoAshore()
    if not all(map(field.is_water, picture.grid.neighbours(unit.tile))):
        action = _act_on(picture, unit, job, allowance)
        if isinstance(action, Walk | AttackHex) or action == Finish("target_gone"):
            return action
        if isinstance(action, Finish) and action.then and action.reason not in FAILED:
            return action
    return Stand("aboard")


def _stop_at_sanction_limit(
    picture: Picture, unit: Unit, job: Posture, allowance: MoveAllowance
) -> Action | None:
    """Go as far as the unit's Sanctions allow, and report the limit.

    Return None if something other than the Sanctions is in the way.
    """
    free = unit.copy()
    free.sanctions = replace(unit.sanctions, stray=None, supply="isolated")
    intended, allowed = _act_on(picture, free, job, allowance), allowed_hexes(picture, unit)
    if not isinstance(intended, Walk) or allowed is None:
        return None
    near = stray_area(picture, unit)
    if near is not None and any(tile not in near for tile in intended.route):
        return Finish("strayed") if job.ends_at_stray_limit else Stand("forbidden")
    if isinstance(job, Explore):
        return None
    way = [*takewhile(allowed.__contains__, intended.route)]
    while way and not picture.field.has_room(way[-1], unit):
        way.pop()
    return Walk(tuple(way)) if way else Stand("supply_limit")


def _act_on(picture: Picture, unit: Unit, job: Posture, allowance: MoveAllowance) -> Action:
    definition = definition_of(job)
    if definition.follow:
        return definition.follow(picture, unit, job, allowance, decide)
    if definition.act:
        return definition.act(picture, unit, job, allowance)
    raise ValueError(f"unit {unit.id} has an aircraft's job")


def _fly(picture: Picture, unit: Unit, job: Posture, allowance: MoveAllowance) -> Action:
    """Return an aircraft's next action. It flies once a turn, and makes no sortie while worn."""
    if area := _strike_area(picture, unit, job):
        if allowance.spent:  # The job goes on, whatever is in the area.
            return Stand("flying")
        strike = strike_best_target(picture, unit, unit.tile, *area)
        action = strike or fly_over(picture, unit, area[0])
    else:
        fly = definition_of(job).fly
        action = fly(picture, unit, job) if fly else Finish("target_gone")
    if isinstance(action, Sortie | ChangeBase):
        if is_shaken(picture, unit) or (isinstance(action, Sortie) and is_worn(picture, unit)):
            return Stand("recovering")
        if allowance.spent:
            return Stand("flying")
    return action


def target_of_opportunity(picture: Picture, unit: Unit, base: Tile) -> Sortie | None:
    """Return the attack that an aircraft from `base` makes on a target found in flight."""
    area = unit.job and _strike_area(picture, unit, unit.job)
    strike = strike_best_target(picture, unit, base, *area) if area else None
    return strike if isinstance(strike, Sortie) else None


def _strike_area(picture: Picture, unit: Unit, job: Posture) -> tuple[Tile, int] | None:
    strike_area = definition_of(job).strike_area
    return strike_area(picture, unit, job) if strike_area else None
