"""Merges every seat's forces and events for a replay that shows all seats at once."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import TypeAlias

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import (
    Arrived,
    Boarded,
    Built,
    Captured,
    Ebbed,
    Evacuated,
    Event,
    Exiled,
    Fought,
    Installed,
    Integrated,
    Lost,
    Moved,
    ObservedUnit,
    Razed,
    SeatOut,
    Upgraded,
    Vigil,
)
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.owned_units_and_cities import Forces, UnitId
from everylastcity.sim.state import State

#: Greater than the number of owners that a game can have.
_ID_STRIDE = 16
_PUBLIC_EVENTS = SeatOut, Exiled, Vigil, Ebbed

#: The hex of every unit, by owner and unit id.
UnitTiles: TypeAlias = dict[Seat, dict[UnitId, Tile]]


def global_unit_id(owner: Seat, unit: UnitId) -> UnitId:
    """Return an id for a unit that is unique across all owners."""
    return unit * _ID_STRIDE + owner - NEUTRAL


def all_forces(state: State) -> Forces:
    """Return every unit, city and worksite. This renumbers the state's own units in place."""
    forces = Forces()
    for owner in state.owners():
        own = state.forces_of(owner)
        for unit in own.units.values():
            unit.id, unit.formation = global_unit_id(owner, unit.id), None
            unit.aboard = None if unit.aboard is None else global_unit_id(owner, unit.aboard)
            forces.units[unit.id] = unit
        forces.cities |= own.cities if owner != NEUTRAL else {}
        forces.worksites += own.worksites
    return forces


def all_events(state: State, before: UnitTiles, ruined: Collection[Tile]) -> tuple[Event, ...]:
    """Return a turn's events, each once and as the seat that caused it saw it.

    `before` has the units at the start of the turn, and `ruined` the cities that were ruins
    already. A fight is in the events of both its sides, which is how the seats' events are put in
    order.
    """
    queues = [deque(side.events) for side in state.seats]
    neutral = dict(before[NEUTRAL])
    # A unit that moved was there before, unless it was split off; a Contact is in neither table.
    own = [{**before[seat], **side.forces.units} for seat, side in enumerate(state.seats)]
    merged: list[Event] = []
    while any(queues):
        for seat, queue in enumerate(queues):
            while queue and not _is_fight_between_seats(seat, queue[0]):
                event = queue.popleft()
                if not isinstance(event, Moved) or event.unit in own[seat]:
                    merged += _own_event(seat, event, neutral)
        merged += _next_fight(queues)
    razed = dict.fromkeys(e for side in state.seats for e in side.events if isinstance(e, Razed))
    merged += (each for each in razed if each.city not in ruined)
    public = (each for each in state.seats[0].events if isinstance(each, _PUBLIC_EVENTS))
    return (*merged, *public)


def _is_fight_between_seats(seat: Seat, event: Event) -> bool:
    """Return whether an event is a fight of this seat's that another seat may also record."""
    if not isinstance(event, Fought):
        return False
    owners = event.attacker.owner, event.defender.owner
    return seat in owners and NEUTRAL not in owners


def _next_fight(queues: list[deque[Event]]) -> Iterator[Fought]:
    """Remove and yield the fight that is at the head of two queues.

    If there is none, drop a fight that only one seat recorded, against an enemy that it could not
    identify.
    """
    heads = [(seat, q[0]) for seat, q in enumerate(queues) if q and isinstance(q[0], Fought)]
    for seat, blow in heads:
        for other, felt in heads:
            if (blow.attacker.owner, felt.defender.owner) == (seat, other) and _is_same_fight(
                blow, felt
            ):
                queues[seat].popleft()
                queues[other].popleft()
                attacker, defender = _renumber(seat, blow.attacker), _renumber(other, felt.defender)
                yield replace(
                    felt, attacker=attacker, defender=defender, attacker_harm=blow.attacker_harm
                )
                return
    for seat, blow in heads:
        rest = (each for n, queue in enumerate(queues) if n != seat for each in queue)
        if not any(isinstance(each, Fought) and _is_same_fight(blow, each) for each in rest):
            queues[seat].popleft()
            return
    if heads:  # Only a damaged history has fights that fit no order.
        queues[heads[0][0]].popleft()


def _is_same_fight(one: Fought, other: Fought) -> bool:
    places = [(each.fire, each.attacker.tile, each.defender.tile) for each in (one, other)]
    return places[0] == places[1]


def _renumber(seat: Seat, party: ObservedUnit) -> ObservedUnit:
    return replace(party, id=global_unit_id(seat, party.id))


def _renumber_neutral(party: ObservedUnit, units: dict[UnitId, Tile]) -> ObservedUnit:
    """Give a neutral Militia the id of any on its hex, since they are much alike."""
    there = (
        global_unit_id(NEUTRAL, number) for number, tile in units.items() if tile == party.tile
    )
    return replace(party, id=next(there, 0))


def _own_event(seat: Seat, event: Event, neutral: dict[UnitId, Tile]) -> Iterator[Event]:
    """Yield the event with global ids if this seat is the one to report it."""
    match event:
        case Moved():
            yield replace(event, unit=global_unit_id(seat, event.unit))
        case Fought() if event.attacker.owner == seat:
            yield replace(
                event,
                attacker=_renumber(seat, event.attacker),
                defender=_renumber_neutral(event.defender, neutral),
            )
        case Lost() | Built() | Arrived() | Evacuated() if event.unit.owner == seat:
            yield replace(event, unit=_renumber(seat, event.unit))
        case Lost() if event.unit.owner == NEUTRAL and event.credited:
            lost = _renumber_neutral(event.unit, neutral)
            neutral.pop(lost.id // _ID_STRIDE, None)
            yield replace(event, unit=lost)
        case Boarded():
            yield Boarded(_renumber(seat, event.unit), global_unit_id(seat, event.ship))
        case Captured() if seat == (event.previous if event.owner == NEUTRAL else event.owner):
            yield event
        case Installed() | Integrated() | Upgraded():
            yield event
