"""Predicts what a unit's job will make it do, for drawing on the map."""

from dataclasses import dataclass

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.order_stack import finish_job
from everylastcity.command.postures.choose_attack import observed_defender
from everylastcity.command.postures.decide_next_action import decide
from everylastcity.command.postures.definitions import definition_of
from everylastcity.command.routing.move_toward_destination import is_worn
from everylastcity.command.routing.movement_by_turn import turn_ends
from everylastcity.command.unit_actions import (
    AttackHex,
    ChangeBase,
    Finish,
    Parachute,
    Sortie,
    Stand,
    Walk,
)
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import FAILED, HELD_UP, Move, Reason, Take

#: The reasons for stopping that the player is told about when giving an order.
_NOTABLE_STOP_REASONS: tuple[Reason, ...] = (
    *HELD_UP,
    *FAILED,
    *("recovering", "routed", "no_work", "resupplying", "explored", "target_gone", "relieved"),
)


@dataclass(frozen=True, slots=True)
class UnitPlan:
    """What a unit will do if nothing else moves.

    `path` starts at its current hex. `stops` has the index in `path` at which each turn ends.
    `strike` is the hex that it then attacks, and `flight` is the hex that it flies to. `rebases`
    means that the flight is to a new base. `stop_reason` says why it gets no further.
    """

    unit: UnitId
    path: tuple[Tile, ...]
    stops: tuple[int, ...]
    strike: Tile | None
    stop_reason: Reason | None
    flight: Tile | None = None
    rebases: bool = False

    @property
    def turns(self) -> int:
        """The number of turns to reach the end of the path, where 1 means this turn."""
        return max(1, len(self.stops))


def plan_of(picture: Picture, unit: Unit) -> UnitPlan:
    """Return a unit's plan, from the same `decide` function that the Cascade uses."""
    field, walker = picture.field, unit.copy()
    route: list[Tile] = []
    strike: Tile | None = None
    flight: Tile | None = None
    stop_reason: Reason | None = None
    while True:
        match action := decide(picture, walker, field.allowance(walker, walker.tile)):
            case AttackHex():
                strike = action.target
            case Sortie(tile, share):
                flight, strike = tile, None if share is None else tile
            case ChangeBase(tile) | Parachute(tile):
                flight = tile
            case Finish(reason):
                finish_job(picture.forces, walker, action)
                if walker.job:
                    continue
                stop_reason = reason if reason in _NOTABLE_STOP_REASONS else None
            case Stand(reason):
                stop_reason = reason if reason in _NOTABLE_STOP_REASONS else None
            case Walk() if _falls_back(picture, walker):
                route += _route_until_blocked(picture, walker, action.route)[0]
                stop_reason = "resupplying"
            case Walk():
                steps, barrier = _route_until_blocked(picture, walker, action.route)
                route += steps
                if isinstance(walker.job, Move) and barrier is None and steps:
                    walker.tile, walker.aboard, walker.route = steps[-1], None, ()
                    continue
                strike = _attack_target(picture, walker, route[-1] if route else unit.tile, barrier)
        break
    stops = tuple(turn_ends(picture, unit, route, picture.supply))
    return UnitPlan(
        unit.id,
        (unit.tile, *route),
        stops,
        strike,
        stop_reason,
        flight,
        isinstance(action, ChangeBase),
    )


def _falls_back(picture: Picture, unit: Unit) -> bool:
    """Return whether a unit on Take is walking back to repair, instead of to the attack."""
    if not isinstance(job := unit.job, Take) or not is_worn(picture, unit):
        return False
    return picture.field.defender(job.city, picture.seat) is not None


def _route_until_blocked(
    picture: Picture, unit: Unit, route: tuple[Tile, ...]
) -> tuple[tuple[Tile, ...], Tile | None]:
    field = picture.field
    barred = (i for i, t in enumerate(route) if field.is_barred(t, unit, picture.forces.claims))
    end = next(barred, len(route))
    barrier = route[end] if end < len(route) else None
    while end and route[end - 1] != unit.tile and not field.has_room(route[end - 1], unit):
        end -= 1
    return route[:end], barrier


def _attack_target(picture: Picture, unit: Unit, end: Tile, barrier: Tile | None) -> Tile | None:
    job = unit.job
    if job is None or (target_of := definition_of(job).attack_target) is None:
        return None
    for tile in (target_of(picture, job), barrier):
        if tile is not None and picture.field.in_reach(unit, end, tile):
            remembered = tile == barrier and picture.field.defender(tile, picture.seat)
            if remembered or observed_defender(picture, tile):
                return tile
    return None
