"""`ClashBoard`: a private copy of a battlefield, on which attacks can be played and undone."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import DefenderResult, Fate, Fire, Harm
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import KnownCity
from everylastcity.protocol.owned_units_and_cities import Forces, Unit
from everylastcity.rules.unit_positions import UnitPositions
from everylastcity.sim.board import Board
from everylastcity.sim.observers import Observers
from everylastcity.sim.state import SeatState, State

_id_of = attrgetter("id")


class _SavedUnits(Observers):
    """Keeps a copy of each unit as it was before its first change."""

    def __init__(self, field: UnitPositions) -> None:
        self._field = field
        self.before: dict[Unit, Unit] = {}

    def save(self, unit: Unit) -> None:
        if unit not in self.before:
            self.before[unit] = unit.copy()
            if self._field.rules.units[unit.type].gait == "ship":
                for cargo in self._field.cargo(unit):
                    self.save(cargo)

    def fought(
        self, fire: Fire, units: tuple[Unit, Unit], harms: tuple[Harm, Harm], end: DefenderResult
    ) -> None:
        self.save(units[1])

    def units_lost(self, units: Sequence[Unit], fate: Fate, by: Seat | None) -> None:
        for unit in units:
            self.save(unit)


class ClashBoard(Board):
    """A Board with copies of some units, for an `AttackSequence` only.

    Get each attacker from `take`. `undo` then costs only as much as what has changed. Of a city it
    has only what every seat can know, and its `state` has nothing of use but the units.
    """

    observers: _SavedUnits

    def __init__(self, known: UnitPositions, units: Iterable[Unit]) -> None:
        """`known` gives the rules, the ground and the cities. Nothing that is passed is changed."""
        state = State(0, [], Forces())
        for unit in sorted(units, key=_id_of):
            while unit.owner >= len(state.seats):
                state.seats.append(SeatState())
            state.forces_of(unit.owner).units[unit.id] = unit.copy()
        super().__init__(known.rules, known.grid, known.ground, state, dict(known.cities))
        self.observers = _SavedUnits(self.field)
        self._captured: dict[Tile, KnownCity] = {}

    @staticmethod
    def of(picture: Picture) -> "ClashBoard":
        """Return a board with a seat's own units, and the enemies that it believes in."""
        units = *picture.forces.units.values(), *picture.believed.values()
        return ClashBoard(picture.field, units)

    def take(self, original: Unit) -> Unit:
        """Return this board's copy of a unit, which the caller may change until `undo`."""
        unit = self.state.forces_of(original.owner).units[original.id]
        self.observers.save(unit)
        return unit

    def changes(self) -> Iterator[tuple[Unit, Unit | None]]:
        """Yield each unit that may have changed: as it was, and as it is, or None if it is lost."""
        for unit, before in self.observers.before.items():
            yield before, unit if self.is_alive(unit) else None

    def undo(self) -> None:
        """Put back every unit and city, and forget what has happened in the turn."""
        for before, unit in self.changes():
            if unit:
                self._lift(unit)
            self.state.forces_of(before.owner).units[before.id] = before
            self._place(before)
        # The order of a stack decides between units that are alike.
        for before in self.observers.before.values():
            if before.aboard is None:
                self.field.stacks[before.tile].sort(key=_id_of)
        self._cities.update(self._captured)
        self.observers.before, self._captured = {}, {}
        self._forget_turn()

    def expose(self, unit: Unit) -> None:
        """Keep a submarine visible, until `undo`."""
        self.observers.save(unit)
        super().expose(unit)

    def transfer_city(self, tile: Tile, seat: Seat, *, revolt: bool = False) -> None:
        """Change a city's owner, until `undo`."""
        city = self._cities[tile]
        self._captured.setdefault(tile, city)
        self._cities[tile] = replace(city, owner=seat)
