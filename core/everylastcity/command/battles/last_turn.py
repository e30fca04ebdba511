"""Adds a turn's events to a seat's battles.

A seat's Knowledge has its battles as they stood before its latest events. The advisor adds those
events to report on them, and the engine adds them for good just before it replaces them.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from everylastcity.command.battles.places import JOINING_DISTANCE, BattlePlaces
from everylastcity.command.battles.scores import add_scores, score_of, units_in
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.battles import (
    Battle,
    BattleLosses,
    BattlePlace,
    BattleScore,
    BattleTurn,
)
from everylastcity.protocol.events import Captured, Event, Fought, Lost
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import Knowledge
from everylastcity.protocol.owned_units_and_cities import UnitId
from everylastcity.protocol.public_map import Atlas

#: A battle is over after this many turns in a row without fighting.
QUIET_TURNS_TO_END = 3
#: A battle keeps the losses of this many turns apart, as well as in its total.
_RECENT_TURNS = 6

_NO_SCORE = BattleScore(BattleLosses(), BattleLosses())


@dataclass(frozen=True, slots=True)
class TurnOfBattle:
    """A battle after one more turn, with that turn's `score` and the indexes of its `events`."""

    battle: Battle
    score: BattleScore
    events: tuple[int, ...]


def battles_in_turn(
    atlas: Atlas, seat: Seat, turn: int, knowledge: Knowledge, events: Sequence[Event]
) -> dict[BattlePlace, TurnOfBattle]:
    """Return the battles that the seat's `events` of `turn` belong to, by place."""
    fights = Counter(
        each.defender.tile for each in events if isinstance(each, Fought) and _took_part(seat, each)
    )
    if not (fights or knowledge.battles):
        return {}
    places = BattlePlaces(atlas, knowledge)
    place_of_hex = places.assign(fights)
    ordinals = knowledge.battles_ended | {p: each.ordinal for p, each in knowledge.battles.items()}
    turns = {}
    for place, indexes in _group_events(places, place_of_hex, seat, knowledge, events).items():
        own_events = [events[index] for index in indexes]
        hexes = {tile: n for tile, n in fights.items() if place_of_hex[tile] == place}
        # A city may be entered without a fight, a turn or two after its defenders have gone.
        centre = places.centre_of(hexes) if hexes else knowledge.battles[place].tile
        score = score_of(seat, own_events)
        earlier = (n for other, n in ordinals.items() if places.share_a_name(place, other))
        before = knowledge.battles.get(place) or Battle(
            name=places.name_of(place),
            ordinal=max(earlier, default=0) + 1,
            at_sea=True,
            origin=centre,
            tile=centre,
            began=turn,
            last_fought=turn,
            foe=None,
            total=_NO_SCORE,
            recent=(),
        )
        ordinals[place] = before.ordinal
        foes = Counter(u.owner for u in units_in(own_events) if u.owner not in (seat, None))
        latest = BattleTurn(turn, score.own.strength, score.enemy.strength)
        battle = replace(
            before,
            at_sea=before.at_sea and all(map(places.is_at_sea, hexes)),
            tile=centre,
            last_fought=turn,
            foe=foes.most_common(1)[0][0] if foes else before.foe,
            total=add_scores(before.total, score),
            recent=(*before.recent, latest)[-_RECENT_TURNS:],
        )
        turns[place] = TurnOfBattle(battle, score, tuple(indexes))
    return turns


def is_over(battle: Battle, turn: int) -> bool:
    """Return whether a battle is over once `turn` has been played."""
    return turn - battle.last_fought >= QUIET_TURNS_TO_END


def remember_battles(
    atlas: Atlas, seat: Seat, turn: int, knowledge: Knowledge, events: Sequence[Event]
) -> None:
    """Add the seat's `events` of `turn` to the battles in its Knowledge."""
    fought = battles_in_turn(atlas, seat, turn, knowledge, events)
    battles = knowledge.battles | {place: each.battle for place, each in fought.items()}
    ended = {place: each.ordinal for place, each in battles.items() if is_over(each, turn)}
    knowledge.battles = {place: battles[place] for place in sorted(battles) if place not in ended}
    if ended:
        knowledge.battles_ended = dict(sorted((knowledge.battles_ended | ended).items()))


def _took_part(seat: Seat, fight: Fought) -> bool:
    return seat in (fight.attacker.owner, fight.defender.owner)


def _group_events(
    places: BattlePlaces,
    place_of_hex: dict[Tile, BattlePlace],
    seat: Seat,
    knowledge: Knowledge,
    events: Sequence[Event],
) -> dict[BattlePlace, list[int]]:
    """Return the indexes of each place's events: fights, and the losses and captures among them."""
    groups: dict[BattlePlace, list[int]] = {}
    last_fought_at: dict[UnitId, BattlePlace] = {}
    for index, event in enumerate(events):
        place = None
        if isinstance(event, Fought) and _took_part(seat, event):
            place = place_of_hex[event.defender.tile]
            last_fought_at[event.attacker.id] = last_fought_at[event.defender.id] = place
        elif isinstance(event, Lost):
            if event.fate != "starved" and (event.credited or event.unit.owner == seat):
                near = places.nearest(place_of_hex, event.unit.tile, JOINING_DISTANCE)
                nearby = None if near is None else place_of_hex[near]
                place = last_fought_at.get(event.unit.id, nearby)
        elif isinstance(event, Captured) and seat in (event.owner, event.previous):
            fought_over = event.city in knowledge.battles or event.city in place_of_hex.values()
            place = event.city if fought_over and not event.revolt else None
        if place is not None:
            groups.setdefault(place, []).append(index)
    return groups
