"""The state of a game between turns. Only the engine has the true one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import TypeVar

from everylastcity.content.terrain_bits import Ground
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import Event
from everylastcity.protocol.game_setup import NEUTRAL, Seat, Setup
from everylastcity.protocol.known_enemies_and_terrain import Knowledge
from everylastcity.protocol.owned_units_and_cities import Forces, Unit, UnitId
from everylastcity.protocol.victory_progress import Outcome, PublicSeat, TrackGoal, TrackProgress
from everylastcity.sim.script_state import ScriptState

T = TypeVar("T")


@dataclass(slots=True)
class BattleTally:
    """A seat's totals for the battle report. The first three are in Manpower."""

    recruited: int = 0
    destroyed: int = 0
    lost: int = 0
    cities_taken: int = 0
    cities_lost: int = 0


@dataclass(slots=True)
class SeatState:
    """One seat's part of the state.

    `subjects` maps each of its Contacts to the `unit_key` of the real unit. `tracks` and `standing`
    are as of the last Reckoning. `balance` is the Works value of the rival units that it has
    destroyed, minus that of its own losses. `occupier` is the seat that last took its capital.
    `exile` is the number of turns of exile left.
    """

    forces: Forces = field(default_factory=Forces)
    knowledge: Knowledge = field(default_factory=Knowledge)
    subjects: dict[UnitId, str] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    tally: BattleTally = field(default_factory=BattleTally)
    tenure: int = 0
    out: bool = False
    tracks: tuple[TrackProgress, ...] = ()
    standing: int = 0
    balance: int = 0
    occupier: Seat | None = None
    exile: int | None = None


@dataclass(slots=True)
class State:
    """Everything that changes during a game, as it is at the start of `turn`.

    `built` has the bits of the Installations that have been added to each hex.
    """

    turn: int
    seats: list[SeatState]
    neutral: Forces
    outcome: Outcome | None = None
    ruins: tuple[Tile, ...] = ()
    built: dict[Tile, Ground] = field(default_factory=dict)
    goals: tuple[TrackGoal, ...] = ()
    script: ScriptState | None = None

    def forces_of(self, owner: Seat) -> Forces:
        """Return the forces of a seat, or the neutral forces."""
        return self.neutral if owner == NEUTRAL else self.seats[owner].forces

    def owners(self) -> range:
        """Return `NEUTRAL`, followed by every seat."""
        return range(NEUTRAL, len(self.seats))

    def units(self) -> Iterator[Unit]:
        """Iterate over every unit in the game."""
        return chain.from_iterable(self.forces_of(owner).units.values() for owner in self.owners())

    def tell_all(self, event: Event) -> None:
        """Add an event to every seat's list."""
        for side in self.seats:
            side.events.append(event)

    def public_seats(self, setup: Setup) -> tuple[PublicSeat, ...]:
        """Return the public information about every seat."""
        return tuple(
            PublicSeat(
                name=chosen.name,
                player=chosen.player,
                standing=side.standing,
                tenure=side.tenure,
                out=side.out,
                tracks=side.tracks,
                exile=side.exile,
                conceded=side.forces.conceded,
                handicap=chosen.handicap,
                nation=side.forces.nation,
                personality=chosen.personality,
            )
            for chosen, side in zip(setup.seats, self.seats, strict=True)
        )

    def sort_tables(self) -> None:
        """Sort every dict by key, as loading does, so that a loaded game behaves the same."""
        for owner in self.owners():
            forces = self.forces_of(owner)
            forces.units, forces.cities = (
                _sorted_by_key(forces.units),
                _sorted_by_key(forces.cities),
            )
            forces.loyalty, forces.theatres = (
                _sorted_by_key(forces.loyalty),
                _sorted_by_key(forces.theatres),
            )
            forces.doctrines = _sorted_by_key(forces.doctrines)
            forces.formations = _sorted_by_key(forces.formations)
        self.built = _sorted_by_key(self.built)
        for side in self.seats:
            known = side.knowledge
            known.ground, known.seen = _sorted_by_key(known.ground), _sorted_by_key(known.seen)
            known.cities, known.contacts = (
                _sorted_by_key(known.cities),
                _sorted_by_key(known.contacts),
            )
            side.subjects, known.ruins = _sorted_by_key(side.subjects), _sorted_by_key(known.ruins)


def _sorted_by_key(table: dict[int, T]) -> dict[int, T]:
    keys = sorted(table)
    return (
        table if keys == list(table) else dict(zip(keys, map(table.__getitem__, keys), strict=True))
    )


def unit_key(unit: Unit) -> str:
    """Return a key that identifies a unit among those of all owners."""
    return f"{unit.owner}:{unit.id}"
