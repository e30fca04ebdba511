"""Adds up the losses in a battle's events."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from everylastcity.protocol.battles import BattleLosses, BattleScore, DestroyedUnits
from everylastcity.protocol.events import Captured, Event, Fought, Lost, ObservedUnit
from everylastcity.protocol.game_setup import Seat


def score_of(seat: Seat, events: Sequence[Event]) -> BattleScore:
    """Return what some events of one battle cost each side."""
    captures = [each for each in events if isinstance(each, Captured)]
    return BattleScore(
        own=_losses(seat, events, own=True),
        enemy=_losses(seat, events, own=False),
        cities=sum(1 if each.owner == seat else -1 for each in captures),
    )


def add_scores(a: BattleScore, b: BattleScore) -> BattleScore:
    """Return the sum of two scores."""
    return BattleScore(_add(a.own, b.own), _add(a.enemy, b.enemy), a.cities + b.cities)


def units_in(events: Iterable[Event]) -> Iterator[ObservedUnit]:
    """Yield each unit that fought or was lost, as often as it appears."""
    for event in events:
        if isinstance(event, Fought):
            yield from (event.attacker, event.defender)
        elif isinstance(event, Lost):
            yield event.unit


def _losses(seat: Seat, events: Sequence[Event], *, own: bool) -> BattleLosses:
    strength, unseen, destroyed = 0, 0, []
    for event in events:
        if isinstance(event, Lost) and (event.unit.owner == seat) == own:
            destroyed.append(DestroyedUnits(event.unit.owner, event.unit.type, 1))
        elif isinstance(event, Fought):
            defends = (event.defender.owner == seat) == own
            harm = event.defender_harm if defends else event.attacker_harm
            strength += harm.strength if harm else 0
            # Only a Clash can harm the attacker.
            unseen += harm is None and (defends or event.fire == "attack")
    return BattleLosses(strength, _merged(destroyed), unseen)


def _add(a: BattleLosses, b: BattleLosses) -> BattleLosses:
    destroyed = _merged((*a.destroyed, *b.destroyed))
    return BattleLosses(a.strength + b.strength, destroyed, a.unseen + b.unseen)


def _merged(destroyed: Iterable[DestroyedUnits]) -> tuple[DestroyedUnits, ...]:
    counts: Counter[tuple[Seat | None, str | None]] = Counter()
    for each in destroyed:
        counts[each.owner, each.type] += each.count
    return tuple(DestroyedUnits(*kind, count) for kind, count in counts.most_common())
