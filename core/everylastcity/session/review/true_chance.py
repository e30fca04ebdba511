"""Estimates every seat's chance of winning from the true position. It ignores who is playing."""

from math import isqrt

from everylastcity.content.victory_schema import CONQUEST, ULTIMATUM, VERDICT
from everylastcity.kernel.integer_math import LOG_UNIT, exp2, log2
from everylastcity.protocol.game_setup import Seat
from everylastcity.session.review.position_facts import PositionFacts, SeatFacts
from everylastcity.session.review.review_settings import review_settings

#: `exact_chance` counts in parts of this.
CERTAIN = 10**9
#: A seat in play is never given less than 2 to the minus this of the leader's odds.
_WIDEST_GAP = 24
#: These Tracks are no race: Conquest shows in the armies, and the other two in Standing.
_NOT_RACES = CONQUEST, VERDICT, ULTIMATUM


def percent_chances(position: PositionFacts) -> tuple[int, ...]:
    """Return each seat's chance in percent. They sum to 100, and only the end gives a certainty."""
    odds = _odds(position)
    total = sum(odds)
    percents = [100 * each // total for each in odds]
    by_remainder = sorted(range(len(odds)), key=lambda seat: -(100 * odds[seat] % total))
    for seat in by_remainder[: 100 - sum(percents)]:
        percents[seat] += 1
    for seat, each in enumerate(odds):
        if each and not percents[seat]:
            percents[percents.index(max(percents))] -= 1
            percents[seat] = 1
    return tuple(percents)


def exact_chance(position: PositionFacts, seat: Seat) -> int:
    """Return a seat's chance in parts of `CERTAIN`."""
    odds = _odds(position)
    return CERTAIN * odds[seat] // sum(odds)


def odds_terms(seat: SeatFacts) -> dict[str, int]:
    """Return the terms of a seat's log odds, in thousandths, by the names of their weights."""
    least, tracks = review_settings().least, seat.public.tracks
    standing = log2(seat.public.standing + least.standing)
    to_verdict = [max(0, each.need - each.have) for each in tracks if each.name == VERDICT]
    races = [each for each in tracks if each.name not in _NOT_RACES and each.need > 0]
    share = max((LOG_UNIT * each.have // each.need for each in races), default=0)
    countdown = min((each.left for each in tracks if each.left is not None), default=None)
    return {
        # A lead is safer the less time is left to overturn it, as in a random walk.
        "standing": sum(_over_root(standing, turns) for turns in to_verdict),
        "army": log2(seat.army + least.army),
        "works": log2(seat.works + least.works),
        "progress": max(0, min(share, LOG_UNIT)) ** 4 // LOG_UNIT**3,
        "vigil": 0 if countdown is None else _over_root(LOG_UNIT, countdown),
    }


def _over_root(value: int, turns: int) -> int:
    return value * LOG_UNIT // isqrt(max(1, turns) * LOG_UNIT * LOG_UNIT)


def _odds(position: PositionFacts) -> list[int]:
    seats, outcome = position.seats, position.outcome
    if outcome and outcome.winner is not None:
        return [int(seat == outcome.winner) for seat in range(len(seats))]
    if outcome or all(each.public.out for each in seats):
        scores = [(not s.public.out, s.public.standing, s.public.tenure) for s in seats]
        return [int(each == max(scores) or not max(scores)[0]) for each in scores]
    logs = [None if each.public.out else _log_odds(each) for each in seats]
    floor = max(each for each in logs if each is not None) - _WIDEST_GAP * LOG_UNIT
    return [0 if each is None else exp2(max(0, each - floor)) for each in logs]


def _log_odds(seat: SeatFacts) -> int:
    weights = review_settings().weights
    return sum(weights[name] * term for name, term in odds_terms(seat).items()) // 100
