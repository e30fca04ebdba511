"""Counts one seat's loaded sea crossings, and those in which the ship was sunk."""

from everylastcity.engine.game import Game
from everylastcity.protocol.events import Boarded, Fate, Lost, Moved
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import UnitId


class CrossingCounter:
    """Follows each ship that has ground units aboard.

    A crossing begins when such a ship moves. It is counted when it ends: with the ship empty, or
    destroyed. A ship that is sunk while it loads also counts. Events are read in order, because a
    ship can load, sail and unload within one turn.
    """

    def __init__(self, game: Game, seat: Seat) -> None:
        self.crossings = self.sunk = 0
        self._game, self._seat = game, seat
        self._ship_of = self._cargo_now()
        self._under_way: set[UnitId] = set()

    def record_turn(self) -> None:
        """Record the turn that has just been played."""
        types = self._game.rules.units
        for event in self._game.state.seats[self._seat].events:
            if isinstance(event, Boarded):
                if event.unit.type and types[event.unit.type].domain == "land":
                    self._ship_of[event.unit.id] = event.ship
            elif not self._ship_of:
                continue
            elif isinstance(event, Moved):
                if event.unit in self._ship_of.values():
                    self._under_way.add(event.unit)
                self._leave_ship(event.unit)
            elif isinstance(event, Lost):
                if event.unit.id in self._ship_of.values():
                    self._lose_ship(event.unit.id, event.fate)
                self._leave_ship(event.unit.id)
        self._ship_of = self._cargo_now()
        self._end_empty_crossings()

    def _cargo_now(self) -> dict[UnitId, UnitId]:
        types, units = self._game.rules.units, self._game.state.seats[self._seat].forces.units
        return {
            unit.id: unit.aboard
            for unit in units.values()
            if unit.aboard is not None and types[unit.type].domain == "land"
        }

    def _leave_ship(self, unit: UnitId) -> None:
        if self._ship_of.pop(unit, None) is not None:
            self._end_empty_crossings()

    def _end_empty_crossings(self) -> None:
        emptied = self._under_way.difference(self._ship_of.values())
        self.crossings += len(emptied)
        self._under_way -= emptied

    def _lose_ship(self, ship: UnitId, fate: Fate) -> None:
        # Ships surrender when their seat leaves the game, which says nothing about the crossing.
        if fate == "sunk" or (ship in self._under_way and fate != "surrendered"):
            self.crossings += 1
            self.sunk += 1
        self._under_way.discard(ship)
