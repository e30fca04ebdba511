"""Builds the Dispatch: the last turn's events, grouped by topic, most urgent first."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, assert_never, get_args

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import (
    Arrived,
    Boarded,
    Built,
    Captured,
    Discovered,
    Ebbed,
    Evacuated,
    Event,
    Exiled,
    Fought,
    Halted,
    Installed,
    Integrated,
    Lost,
    Moved,
    Razed,
    Reacted,
    SeatOut,
    Sighted,
    Strained,
    Upgraded,
    Vigil,
)
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.postures import FAILED, HELD_UP, WAITING
from everylastcity.protocol.seat_view import View

#: In order of urgency.
DispatchTopic: TypeAlias = Literal[
    "vigil",
    "seat_out",
    "city_lost",
    "unit_lost",
    "city_taken",
    "arrived",
    "evacuated",
    "cut_off",
    "attacked",
    "enemy_destroyed",
    "attacks",
    "held_up",
    "reacted",
    "landed",
    "sighted",
    "city_fell",
    "others_lost",
    "ebb",
    "discovered",
    "integrated",
    "upgraded",
    "built",
    "installed",
    "boarded",
    "made_room",
    "finished",
]


@dataclass(frozen=True, slots=True)
class DispatchItem:
    """The events of one topic, in the order in which they happened.

    If a city changes hands several times, all those events go under one topic, chosen by the last
    change.
    """

    topic: DispatchTopic
    events: tuple[Event, ...]


def build_dispatch(view: View) -> tuple[DispatchItem, ...]:
    """Return the last turn's events, grouped by topic, most urgent first."""
    folded: dict[DispatchTopic, list[Event]] = {topic: [] for topic in get_args(DispatchTopic)}
    for event in view.events:
        if topic := _topic(view, event):
            folded[topic].append(event)
    return tuple(DispatchItem(topic, tuple(events)) for topic, events in folded.items() if events)


def _topic(view: View, event: Event) -> DispatchTopic | None:
    seat = view.seat
    match event:
        case Vigil():
            return "vigil"
        case Ebbed():
            return "ebb"
        case SeatOut() | Exiled():
            return "seat_out"
        case Captured():
            return _capture_topic(view, event.city)
        case Lost() if event.unit.owner == seat:
            return "unit_lost"
        case Lost():
            return "enemy_destroyed" if event.credited else "others_lost"
        case Fought():
            if event.defender.owner == seat:
                return "attacked"
            return "attacks" if event.attacker.owner == seat else None
        case Halted(reason="taken" | "razed" | "embarked" | "built"):
            return None
        case Halted(reason="landed"):
            return "landed"
        case Halted(reason="made_room"):
            return "made_room"
        case Halted():
            hindered = event.reason in (*HELD_UP, *WAITING, *FAILED, "going_round")
            return "held_up" if hindered else "finished"
        case Sighted():
            contact = view.knowledge.contacts.get(event.contact.id)
            guards = event.contact.tile in view.knowledge.cities and event.contact.owner is None
            news = event.first and contact and contact.owner != NEUTRAL and not guards
            return "sighted" if news else None
        case Discovered():
            return "city_fell" if event.anew else "discovered"
        case Integrated():
            return "integrated"
        case Built():
            return "built"
        case Arrived():
            return "arrived"
        case Evacuated():
            return "evacuated"
        case Upgraded():
            return "upgraded"
        case Razed():
            return "city_fell"
        case Strained():
            # A Scout is meant to operate out of supply, so only its losses are reported.
            hardy = view.rules.units[event.unit.type or ""].endurance > 1
            isolated = event.supply == "isolated" and not hardy
            return "cut_off" if event.unseen or event.loss or isolated else None
        case Reacted():
            return "reacted"
        case Boarded():
            return "boarded"
        case Installed():
            return "installed"
        case Moved():
            return None
        case _:
            assert_never(event)


def _capture_topic(view: View, city: Tile) -> DispatchTopic:
    changes = [each for each in view.events if isinstance(each, Captured) and each.city == city]
    if changes[-1].owner == view.seat:
        return "city_taken"
    return "city_lost" if any(each.previous == view.seat for each in changes) else "city_fell"
