"""Describes a series of games between the same entrants, and each game in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

from everylastcity.content.map_generation_schema import MAX_SEATS, Generator
from everylastcity.content.pack_layering import Packs
from everylastcity.content.victory_schema import TrackKeys
from everylastcity.host.parse_ai_seat_names import archived_seats, seats_named, with_nations
from everylastcity.host.programs.bot_and_plugin_runners import ProgramCode
from everylastcity.kernel.canonical_json import MAX_SAFE_INT, digest
from everylastcity.kernel.dataclass_serialization import Bounds, to_plain
from everylastcity.protocol.game_setup import Seat, Seed, Setup

MAX_GAMES = 1_000_000


@dataclass(frozen=True, slots=True)
class GameSpec:
    """Everything needed to play one game.

    If `changed` is a seat's number, that seat plays with `habits` overriding its own. `releases`
    has the seats that old releases play.
    """

    setup: Setup
    changed: int | None = None
    habits: dict[str, Any] = field(default_factory=dict)
    checked: bool = False
    codes: tuple[ProgramCode, ...] = ()
    releases: dict[Seat, str] = field(default_factory=dict)

    @property
    def key(self) -> str:
        """A hash that is equal for two specs exactly when they describe the same game."""
        return digest(to_plain(self))


@dataclass(frozen=True, slots=True)
class SprtHypotheses:
    """The two win rates, in percent, between which a sequential test (SPRT) decides."""

    low: Annotated[int, Bounds(1, 99)]
    high: Annotated[int, Bounds(1, 99)]


@dataclass(frozen=True, slots=True)
class Series:
    """Up to `games` games, on consecutive seeds starting from `seed`.

    With `rotate`, each seed is played with the entrants in every seat. `habits` override those of
    the first entrant. A `test` may stop the series early. If `checked`, the invariants are checked
    every turn and the save is verified. `codes` has the programs that `seats` names.
    `nations` is empty, or has each entrant's nation, which follows it from seat to seat.
    """

    seats: Annotated[tuple[str, ...], Bounds(2, MAX_SEATS)]
    games: Annotated[int, Bounds(1, MAX_GAMES)]
    tier: str = "skirmish"
    seed: Seed = 1
    generator: Generator = "pangaea"
    mirrored: bool = False
    rotate: bool = True
    tracks: TrackKeys | None = None
    habits: dict[str, Any] = field(default_factory=dict)
    test: SprtHypotheses | None = None
    checked: bool = False
    packs: Packs = ()
    codes: dict[str, ProgramCode] = field(default_factory=dict)
    nations: tuple[str, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        """What each entrant is called in a report: its player, with its nation if it has one."""
        named = (
            f"{seat} as {nation}" for seat, nation in zip(self.seats, self.nations, strict=False)
        )
        return tuple(named) or self.seats

    @property
    def games_per_seed(self) -> int:
        """How many games are played on each seed."""
        return len(self.seats) if self.rotate else 1

    @property
    def title(self) -> str:
        """A one-line description of the seats and the settings."""
        alike = len(set(self.names)) == 1
        seats = f"{len(self.names)} of {self.names[0]}" if alike else " v ".join(self.names)
        terms = self.tier, self.generator, *["mirrored"] * self.mirrored, *(self.tracks or ())
        changes = f", first seat {self.habits}" if self.habits else ""
        return f"{seats} ({', '.join(terms)}{changes})"

    def unchanged_entrant(self, name: str) -> int | None:
        """Return the index of the first entrant of this name whose habits are its own, or None."""
        start = 1 if self.habits else 0
        return self.seats.index(name, start) if name in self.seats[start:] else None

    def game_specs(self) -> Iterator[tuple[int, GameSpec]]:
        """Yield the first entrant's seat and the spec of each game, in order."""
        count = len(self.seats)
        for index in range(self.games):
            step, first = divmod(index, self.games_per_seed)
            order = [(seat - first) % count for seat in range(count)]
            names = [self.seats[entrant] for entrant in order]
            nations = [self.nations[entrant] for entrant in order if self.nations]
            seats = with_nations(seats_named(names, self.codes), nations)
            seed = (self.seed + step) % MAX_SAFE_INT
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
            releases = archived_seats(names)
            yield first, GameSpec(setup, changed, self.habits, self.checked, codes, releases)
