"""What a unit does next, from its seat's knowledge alone."""

from dataclasses import replace
from itertools import takewhile

from everylastcity.command.actions import Action, Alight, Attack, Finish, Stand, Walk
from everylastcity.command.engineering import build
from everylastcity.command.fighting import defend, hunt, take
from everylastcity.command.flying import drop, fly
from everylastcity.command.fronts import man_post
from everylastcity.command.governing import extend_supply, garrison, govern, raze
from everylastcity.command.guarding import escort, patrol, support
from everylastcity.command.invading import Landing
from everylastcity.command.picture import Picture
from everylastcity.command.reflexes import is_due, is_kept_out
from everylastcity.command.sanctions import bounds, has_bounds, leash
from everylastcity.command.shipping import embark, ferry
from everylastcity.command.travel import explore, move, rally, refit
from everylastcity.protocol import postures
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import FAILED, Embark, Explore, Hunt, Invade, Posture
from everylastcity.rules.movement import Stride
from everylastcity.rules.troops import domain_of

#: How a unit says that it has found no way.
_BAFFLED = (Finish("no_route"), Finish("explored"), Stand("unreachable"), Stand("danger"))


def decide(picture: Picture, unit: Unit, stride: Stride) -> Action:
    """The unit's next action with `stride` left. It changes nothing, and never moves if spent."""
    job = unit.job
    if unit.routed:
        return Stand("routed")
    if job is None:
        return Stand("alerted" if unit.response else "awaiting_orders")
    if unit.until and not unit.response and is_due(picture, unit.until, [unit], picture.turn):
        return Finish("time_up")
    if domain_of(picture.rules, unit) == "air":
        return fly(picture, unit, job, stride)
    if unit.aboard is not None and not isinstance(job, Invade | Embark):
        return _go_ashore(picture, unit, job, stride)
    action = _pursue(picture, unit, job, stride)
    if unit.response and action == Finish("refitted") and is_kept_out(picture, unit, unit.response):
        return Stand("supply_limit")
    if has_bounds(unit) and action in _BAFFLED:
        return _at_the_limit(picture, unit, job, stride) or action
    return action


def _go_ashore(picture: Picture, unit: Unit, job: Posture, stride: Stride) -> Action:
    """Cargo keeps a job that is to be done on land until its ship brings it within a step of it."""
    field = picture.field
    if unit.tile in picture.forces.cities and field.has_room(unit.tile, unit):
        ashore = unit.copy()
        ashore.aboard = None
        if _pursue(picture, ashore, job, field.stride(ashore, unit.tile)) in _BAFFLED:
            return Stand("aboard")
        return Stand("landing") if stride.spent else Alight()
    if not all(map(field.is_water, picture.grid.neighbours(unit.tile))):
        action = _pursue(picture, unit, job, stride)
        if isinstance(action, Walk | Attack) or action == Finish("target_gone"):
            return action
        if isinstance(action, Finish) and action.then and action.reason not in FAILED:
            return action
    return Stand("aboard")


def _at_the_limit(picture: Picture, unit: Unit, job: Posture, stride: Stride) -> Action | None:
    """Go as far as Sanctions allow, and say so. None if they are not what is in the way."""
    free = unit.copy()
    free.sanctions = replace(unit.sanctions, stray=None, supply="isolated")
    wish, allowed = _pursue(picture, free, job, stride), bounds(picture, unit)
    if not isinstance(wish, Walk) or allowed is None:
        return None
    near = leash(picture, unit)
    if near is not None and any(tile not in near for tile in wish.route):
        return Finish("strayed") if isinstance(job, Hunt | Explore) else Stand("forbidden")
    if isinstance(job, Explore):
        return None
    way = [*takewhile(allowed.__contains__, wish.route)]
    while way and not picture.field.has_room(way[-1], unit):
        way.pop()
    return Walk(tuple(way)) if way else Stand("supply_limit")


def _pursue(picture: Picture, unit: Unit, job: Posture, stride: Stride) -> Action:
    match job:
        case postures.Move():
            return move(picture, unit, job, stride)
        case postures.Explore():
            return explore(picture, unit, stride)
        case postures.Take():
            return take(picture, unit, job, stride)
        case postures.Hunt():
            return hunt(picture, unit, job, stride)
        case postures.Defend() if unit.in_step:
            return man_post(picture, unit, job, stride)
        case postures.Defend():
            return defend(picture, unit, job, stride)
        case postures.Govern():
            return govern(picture, unit, job, stride)
        case postures.Garrison():
            return garrison(picture, unit, job, stride)
        case postures.ExtendSupply():
            return extend_supply(picture, unit, job, stride)
        case postures.Rally():
            return rally(picture, unit, job, stride)
        case postures.Raze():
            return raze(picture, unit, stride)
        case postures.HoldLine():
            return man_post(picture, unit, job, stride)
        case postures.Patrol():
            return patrol(picture, unit, job, stride)
        case postures.Escort():
            return escort(picture, unit, job, stride, decide)
        case postures.Support():
            return support(picture, unit, job, stride, decide)
        case postures.Refit():
            return refit(picture, unit, stride)
        case postures.Embark():
            return embark(picture, unit, job, stride)
        case postures.Ferry():
            return ferry(picture, unit, job, stride)
        case postures.Invade():
            return Landing(picture, job, unit).part_of(unit, stride)
        case postures.Build():
            return build(picture, unit, job, stride)
        case postures.Drop():
            return drop(picture, unit, job, stride)
        case postures.Recon() | postures.Strike() | postures.Intercept():
            raise ValueError(f"unit {unit.id} has an aircraft's job")
