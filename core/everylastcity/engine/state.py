"""The true state of a game between turns. Nothing outside the engine and the session sees it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from everylastcity.content.ground import Ground
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.events import Event
from everylastcity.protocol.forces import Forces, Unit, UnitId
from everylastcity.protocol.knowledge import Knowledge
from everylastcity.protocol.scores import Goal, Outcome, PublicSeat, Track
from everylastcity.protocol.setup import NEUTRAL, Seat, Setup

T = TypeVar("T")


@dataclass(slots=True)
class Tally:
    """A seat's line in the battle report. The first three are in Manpower."""

    recruited: int = 0
    destroyed: int = 0
    lost: int = 0
    cities_taken: int = 0
    cities_lost: int = 0


@dataclass(slots=True)
class SeatState:
    """One seat's side of the game. `subjects` gives the `unit_key` behind each of its Contacts.

    `tracks` and `standing` are as of the last Reckoning. `balance` is the Works of the rivals'
    units that it has destroyed, less those of its own losses. `occupier` last took its capital.
    """

    forces: Forces = field(default_factory=Forces)
    knowledge: Knowledge = field(default_factory=Knowledge)
    subjects: dict[UnitId, str] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)
    tenure: int = 0
    out: bool = False
    tracks: tuple[Track, ...] = ()
    standing: int = 0
    balance: int = 0
    occupier: Seat | None = None
    exile: int | None = None


@dataclass(slots=True)
class State:
    """Everything that changes, as it stands when the orders of `turn` begin.

    `built` has the bits of the Installations that have been added to each hex.
    """

    turn: int
    seats: list[SeatState]
    neutral: Forces
    outcome: Outcome | None = None
    ruins: tuple[Tile, ...] = ()
    built: dict[Tile, Ground] = field(default_factory=dict)
    goals: tuple[Goal, ...] = ()

    def forces_of(self, owner: Seat) -> Forces:
        """The forces of a seat, or the neutral ones."""
        return self.neutral if owner == NEUTRAL else self.seats[owner].forces

    def owners(self) -> range:
        """`NEUTRAL`, then every seat."""
        return range(NEUTRAL, len(self.seats))

    def units(self) -> Iterator[Unit]:
        """Every unit in the game."""
        for owner in self.owners():
            yield from self.forces_of(owner).units.values()

    def public_seats(self, setup: Setup) -> tuple[PublicSeat, ...]:
        """What is published about every seat."""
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
                personality=chosen.personality,
            )
            for chosen, side in zip(setup.seats, self.seats, strict=True)
        )

    def put_in_order(self) -> None:
        """Sort every table by key, as loading does, so that a loaded game runs the same."""
        for owner in self.owners():
            forces = self.forces_of(owner)
            forces.units, forces.cities = _in_order(forces.units), _in_order(forces.cities)
            forces.loyalty, forces.theatres = _in_order(forces.loyalty), _in_order(forces.theatres)
            forces.doctrines = _in_order(forces.doctrines)
            forces.formations = _in_order(forces.formations)
        self.built = _in_order(self.built)
        for side in self.seats:
            known = side.knowledge
            known.ground, known.seen = _in_order(known.ground), _in_order(known.seen)
            known.cities, known.contacts = _in_order(known.cities), _in_order(known.contacts)
            side.subjects, known.ruins = _in_order(side.subjects), _in_order(known.ruins)


def _in_order(table: dict[int, T]) -> dict[int, T]:
    keys = sorted(table)
    return table if keys == list(table) else {key: table[key] for key in keys}


def unit_key(unit: Unit) -> str:
    """What tells a unit from every other in the game."""
    return f"{unit.owner}:{unit.id}"
