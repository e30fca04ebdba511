"""What a unit does next, from its seat's knowledge alone."""

from typing import assert_never

from everylastcity.command.actions import Action, Stand
from everylastcity.command.fighting import defend, hunt, take
from everylastcity.command.governing import extend_supply, garrison, govern, raze
from everylastcity.command.picture import Picture
from everylastcity.command.travel import explore, move, rally
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.postures import (
    Defend,
    Explore,
    ExtendSupply,
    Garrison,
    Govern,
    Hunt,
    Move,
    Rally,
    Raze,
    Take,
)
from everylastcity.rules.movement import Stride


def decide(picture: Picture, unit: Unit, stride: Stride) -> Action:
    """The unit's next action with `stride` left. It changes nothing, and never walks if spent."""
    if unit.routed:
        return Stand("routed")
    match unit.posture:
        case None:
            return Stand("awaiting_orders")
        case Move():
            return move(picture, unit, unit.posture, stride)
        case Explore():
            return explore(picture, unit, stride)
        case Take():
            return take(picture, unit, unit.posture, stride)
        case Hunt():
            return hunt(picture, unit, unit.posture, stride)
        case Defend():
            return defend(picture, unit, unit.posture, stride)
        case Govern():
            return govern(picture, unit, unit.posture, stride)
        case Garrison():
            return garrison(picture, unit, unit.posture, stride)
        case ExtendSupply():
            return extend_supply(picture, unit, unit.posture, stride)
        case Rally():
            return rally(picture, unit, unit.posture, stride)
        case Raze():
            return raze(picture, unit, stride)
        case _:
            assert_never(unit.posture)
