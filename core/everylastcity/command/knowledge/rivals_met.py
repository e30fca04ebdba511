"""Which rivals a seat has met. No rule depends on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import Captured, Discovered, Event, Sighted
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.known_enemies_and_terrain import Knowledge


@dataclass(frozen=True, slots=True)
class Meeting:
    """A unit or city of the rival `seat` was seen at `tile`."""

    seat: Seat
    tile: Tile


def first_meetings(
    seat: Seat, knowledge: Knowledge, events: Sequence[Event]
) -> tuple[Meeting, ...]:
    """Return the rivals that the seat first met in its latest `events`."""
    signs = list(_signs(knowledge, events))
    # A rival may be known without being in `met`: from the start, or in a game saved by 0.1.0.
    known = (seat, NEUTRAL, *knowledge.met, *(owner for owner, _, new in signs if not new))
    places = {owner: tile for owner, tile, _ in signs if owner not in known}
    return tuple(Meeting(owner, tile) for owner, tile in places.items() if owner is not None)


def remember_rivals(seat: Seat, knowledge: Knowledge, events: Sequence[Event]) -> None:
    """Add the rivals that the seat now knows of to those that it has met."""
    owners = (owner for owner, _, _ in _signs(knowledge, events) if owner is not None)
    rivals = (owner for owner in owners if owner not in (seat, NEUTRAL))
    knowledge.met = tuple(sorted(dict.fromkeys((*knowledge.met, *rivals))))


def _signs(
    knowledge: Knowledge, events: Sequence[Event]
) -> Iterator[tuple[Seat | None, Tile, bool]]:
    """Yield the owner and hex of each known unit and city, and whether the events revealed it."""
    sighted = {each.contact.id: each.contact for each in events if isinstance(each, Sighted)}
    found = {each.city: None for each in events if isinstance(each, Discovered | Captured)}
    for contact in (*sighted.values(), *knowledge.contacts.values()):
        yield contact.owner, contact.tile, contact.id in sighted
    for tile, city in knowledge.cities.items():
        yield city.owner, tile, tile in found
