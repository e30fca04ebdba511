"""The Battle report's figures.

When a realm concedes and the game goes on, the engine removes its army and hands over its cities,
and its tally counts them as lost. They were not lost in battle, so they are taken out again here,
from the events of that turn. The tallies themselves are hashed, and cannot change.
"""

from dataclasses import dataclass, replace
from itertools import takewhile

from everylastcity.command.orders.apply import apply_order
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import Captured, Event, Fought, Lost, ObservedUnit, SeatOut
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.orders import Concede
from everylastcity.rules.city_stats import as_known
from everylastcity.rules.works_and_manpower_income import manpower_in
from everylastcity.session.replay.past_positions import HistoryError, PastPositions
from everylastcity.session.session import Session
from everylastcity.sim.state import BattleTally


@dataclass(frozen=True, slots=True)
class ConcededAssets:
    """The army, in `manpower`, and the `cities` that a realm had when it conceded on `turn`."""

    turn: int
    manpower: int
    cities: tuple[Tile, ...]


def build_battle_report(session: Session) -> tuple[tuple[BattleTally, ...], dict[Tile, KnownCity]]:
    """Return each seat's tally and every city. A realm that has just conceded keeps its cities."""
    state, tallies = session.game.state, []
    cities = {
        tile: as_known(city, owner)
        for owner in state.owners()
        for tile, city in state.forces_of(owner).cities.items()
    }
    for seat, side in enumerate(state.seats):
        tally = side.tally
        if side.forces.conceded and (given := _conceded_assets(session, seat)):
            lost, cities_lost = tally.lost - given.manpower, tally.cities_lost - len(given.cities)
            tally = replace(tally, lost=lost, cities_lost=cities_lost)
            for tile in given.cities if given.turn == session.turn - 1 else ():
                cities[tile] = replace(cities[tile], owner=seat)
        tallies.append(tally)
    return tuple(tallies), cities


def _conceded_assets(session: Session, seat: Seat) -> ConcededAssets | None:
    """Return what a seat gave up by conceding.

    Return None if the realm stayed on the map, or if the history of that turn cannot be read.
    """
    game, past = session.game, PastPositions(session.history, session.upgrades)
    turns = (
        turn
        for turn in reversed(range(session.turn))
        if any(isinstance(order, Concede) for order in past.orders(turn, seat))
    )
    left = game.state.seats[seat].forces
    if not left.conceded or left.units or left.cities or (turn := next(turns, None)) is None:
        return None
    try:
        forces = past.state(turn - 1, seat, knowing=False).seats[seat].forces
        events = past.state(turn, seat, knowing=False).seats[seat].events
    except HistoryError:
        return None
    # The turn's orders may have split or joined units, which changes their Manpower.
    for order in past.orders(turn, seat):
        apply_order(game.rules, game.world.grid, forces, order)
    units, cities = _last_losses(events, seat)
    manpower = sum(
        manpower_in(game.rules, forces.units[unit.id])
        if unit.id in forces.units
        else game.rules.units[unit.type or ""].manpower
        for unit in units
    )
    return ConcededAssets(turn, manpower, cities)


def _last_losses(events: list[Event], seat: Seat) -> tuple[list[ObservedUnit], tuple[Tile, ...]]:
    """Return the units and cities that a seat lost by conceding, from the end of its events."""
    events = list(takewhile(lambda event: event != SeatOut(seat, conceded=True), events))
    cities: list[Tile] = []
    while events and not _is_surrender(events[-1], seat):
        last = events.pop()
        if isinstance(last, Captured) and (last.previous, last.owner) == (seat, NEUTRAL):
            cities.append(last.city)
    units: list[ObservedUnit] = []
    while events and isinstance(last := events[-1], Lost) and _is_surrender(last, seat):
        units.append(last.unit)
        events.pop()
    if units and events and isinstance(fight := events[-1], Fought):
        # The first of these units may have surrendered in that fight instead. Units lost by
        # conceding are reported in order of id.
        beaten = fight.result == "surrendered" and fight.defender.id == units[-1].id
        if beaten or any(unit.id < units[-1].id for unit in units[-2:]):
            units.pop()
    return units, tuple(cities)


def _is_surrender(event: Event, seat: Seat) -> bool:
    return isinstance(event, Lost) and event.fate == "surrendered" and event.unit.owner == seat
