"""A series of games between the same entrants, and the single games that make it up."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

from everylastcity.content.layering import Packs
from everylastcity.content.maps import MOST_SEATS, Generator
from everylastcity.content.victory import TrackKeys
from everylastcity.host.programs.code import Code
from everylastcity.host.seats import seats_named
from everylastcity.kernel.canonical import LARGEST_INT, digest
from everylastcity.kernel.schema import Bounds, to_plain
from everylastcity.protocol.setup import Seed, Setup

MOST_GAMES = 1_000_000


@dataclass(frozen=True, slots=True)
class Bout:
    """One game. The seat that is `changed`, if any, plays with `habits` laid over its own."""

    setup: Setup
    changed: int | None = None
    habits: dict[str, Any] = field(default_factory=dict)
    checked: bool = False
    codes: tuple[Code, ...] = ()

    @property
    def key(self) -> str:
        """What two bouts share if they are the same game."""
        return digest(to_plain(self))


@dataclass(frozen=True, slots=True)
class Hypotheses:
    """A sequential test of whether the first entrant wins `low` or `high` percent of games."""

    low: Annotated[int, Bounds(1, 99)]
    high: Annotated[int, Bounds(1, 99)]


@dataclass(frozen=True, slots=True)
class Series:
    """At most `games` games on seeds from `seed`. With `rotate`, each is played from every seat.

    `habits` are laid over those of the first entrant. A `test` may stop the series early. In a
    game that is `checked`, every turn must hold the invariants, and the save must verify. `codes`
    has the programs among the `seats`.
    """

    seats: Annotated[tuple[str, ...], Bounds(2, MOST_SEATS)]
    games: Annotated[int, Bounds(1, MOST_GAMES)]
    tier: str = "skirmish"
    seed: Seed = 1
    generator: Generator = "pangaea"
    mirrored: bool = False
    rotate: bool = True
    tracks: TrackKeys | None = None
    habits: dict[str, Any] = field(default_factory=dict)
    test: Hypotheses | None = None
    checked: bool = False
    packs: Packs = ()
    codes: dict[str, Code] = field(default_factory=dict)

    @property
    def round(self) -> int:
        """How many games are played on each seed."""
        return len(self.seats) if self.rotate else 1

    def bouts(self) -> Iterator[tuple[int, Bout]]:
        """Each game in order, with the seat that the first entrant has in it."""
        count = len(self.seats)
        for index in range(self.games):
            step, first = divmod(index, self.round)
            names = [self.seats[(seat - first) % count] for seat in range(count)]
            seats = seats_named(names, self.codes)
            seed = (self.seed + step) % LARGEST_INT
            setup = Setup(
                self.tier,
                self.generator,
                seed,
                seats,
                self.mirrored,
                tracks=self.tracks,
                packs=self.packs,
            )
            changed, codes = first if self.habits else None, tuple(self.codes.values())
            yield first, Bout(setup, changed, self.habits, self.checked, codes)
