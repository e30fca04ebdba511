"""Reports on the seat's battles: what the last turn cost each side, and who is winning."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.command.battles.last_turn import TurnOfBattle, battles_in_turn, is_over
from everylastcity.command.battles.scores import score_of, units_in
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.battles import Battle, BattleLosses, BattleScore
from everylastcity.protocol.events import Captured, Fought, ObservedUnit
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.seat_view import View

#: How a battle is going for the seat. It is "unclear" if losses that were not seen could change it.
BattleLead: TypeAlias = Literal["winning", "losing", "even", "unclear"]

#: What a destroyed unit, a city and a hit of unseen effect each count for, in strength.
_UNIT_WEIGHT, _CITY_WEIGHT, _UNSEEN_HIT_WEIGHT = 50, 300, 10
#: A side is winning if the other's losses are this percentage of its own, and this much greater.
_WINNING_PERCENT, _WINNING_MARGIN = 125, 5


@dataclass(frozen=True, slots=True)
class BattleReport:
    """A battle with its running totals, and its part in the last turn.

    `lead` judges the whole battle. The other fields are of the last turn alone: its score, the
    hexes that were attacked, the units that took part, and the indexes of its events in the View.
    """

    battle: Battle
    lead: BattleLead
    latest: BattleScore
    hexes: tuple[Tile, ...]
    own_units: tuple[ObservedUnit, ...]
    enemy_units: tuple[ObservedUnit, ...]
    events: tuple[int, ...]


def battle_reports(view: View) -> tuple[tuple[BattleReport, ...], tuple[BattleReport, ...]]:
    """Return the battles fought in the last turn, and those that ended with it.

    Battles with rivals come before those with neutrals, and otherwise the heaviest are first.
    """
    turn = view.turn - 1
    fought = battles_in_turn(view.atlas, view.seat, turn, view.knowledge, view.events)
    heaviest = sorted(fought.values(), key=lambda e: (e.battle.foe == NEUTRAL, -_weight(e.score)))
    ended = [
        TurnOfBattle(battle, score_of(view.seat, ()), ())
        for place, battle in sorted(view.knowledge.battles.items())
        if place not in fought and is_over(battle, turn)
    ]
    return tuple(_report(view, e) for e in heaviest), tuple(_report(view, e) for e in ended)


def lead_of(score: BattleScore) -> BattleLead:
    """Return who is winning. A city that has changed hands decides it, and otherwise losses do."""
    if score.cities:
        return "winning" if score.cities > 0 else "losing"
    own, enemy = _cost(score.own), _cost(score.enemy)
    seen = _lead_by_losses(own, enemy)
    guessed = _lead_by_losses(own, enemy + score.enemy.unseen * _UNSEEN_HIT_WEIGHT)
    return seen if seen == guessed else "unclear"


def _lead_by_losses(own: int, enemy: int) -> BattleLead:
    less, more = sorted((own, enemy))
    if more * 100 < less * _WINNING_PERCENT or more - less < _WINNING_MARGIN:
        return "even"
    return "winning" if own < enemy else "losing"


def _cost(losses: BattleLosses) -> int:
    return losses.strength + _UNIT_WEIGHT * sum(each.count for each in losses.destroyed)


def _weight(score: BattleScore) -> int:
    unseen = score.enemy.unseen * _UNSEEN_HIT_WEIGHT
    return _cost(score.own) + _cost(score.enemy) + unseen + abs(score.cities) * _CITY_WEIGHT


def _report(view: View, turn: TurnOfBattle) -> BattleReport:
    events = [view.events[index] for index in turn.events]
    # A unit may be identified in only some of its events, so those come last and are kept.
    seen = sorted(units_in(events), key=lambda unit: unit.type is not None)
    # A unit may enter a city without a fight, after guns have cleared it.
    taken = [event.city for event in events if isinstance(event, Captured)]
    entered = [
        ObservedUnit(unit.id, unit.tile, unit.owner, unit.type)
        for unit in view.forces.units.values()
        if unit.tile in taken and unit.stance
    ]
    units = {unit.id: unit for unit in (*entered, *seen)}.values()
    return BattleReport(
        battle=turn.battle,
        lead=lead_of(turn.battle.total),
        latest=turn.score,
        hexes=tuple(dict.fromkeys(e.defender.tile for e in events if isinstance(e, Fought))),
        own_units=tuple(unit for unit in units if unit.owner == view.seat),
        enemy_units=tuple(unit for unit in units if unit.owner != view.seat),
        events=turn.events,
    )
