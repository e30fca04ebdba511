"""Estimates a seat's chance to win, from the public scores and its beliefs about the armies."""

from collections.abc import Mapping

from everylastcity.content.victory_schema import ULTIMATUM, VERDICT
from everylastcity.kernel.integer_math import LOG_UNIT, exp2, log2
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.seat_view import View
from everylastcity.staff.ai_tuning_parameters import ChanceWeights, chance_weights

#: A seat is never given less than 2 to the minus this of the leader's odds.
_WIDEST_GAP = 16


def win_chance(view: View, armies: Mapping[Seat, int]) -> int:
    """Return the seat's chance to win, in percent. `armies` has the might of each seat in play.

    Each seat's odds are a product of powers of its Standing and its army, raised during a Vigil.
    """
    weights = chance_weights()
    logs = {seat: _log_odds(view, weights, seat, army) for seat, army in armies.items()}
    floor = max(logs.values()) - _WIDEST_GAP * LOG_UNIT
    odds = {seat: exp2(max(0, each - floor)) for seat, each in logs.items()}
    return (200 * odds[view.seat] // sum(odds.values()) + 1) // 2


def _log_odds(view: View, weights: ChanceWeights, seat: Seat, army: int) -> int:
    public, victory = view.seats[seat], view.rules.victory
    ends = any(goal.track == VERDICT for goal in view.goals)
    played = min(100 * view.turn // view.last_turn, 100 if ends else 50)
    standing = weights.standing + weights.late_standing * played * played // (100 * 100)
    total = standing * log2(public.standing + weights.least_standing)
    total += weights.army * log2(army + weights.least_army)
    vigils = [0]
    for track in (track for track in public.tracks if track.left is not None):
        length = (victory.ultimatum if track.name == ULTIMATUM else victory.track(track.name)).vigil
        vigils.append(LOG_UNIT * (length + 1 - (track.left or 0)) // (length + 1))
    return (total + weights.vigil * max(vigils)) // 100
