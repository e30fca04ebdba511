"""What is measured, and against which targets. `docs/speed.md` has the figures."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import mean, median
from typing import TypeAlias, TypeVar

from everylastcity.host.bench import positions
from everylastcity.host.seats import seats_named
from everylastcity.kernel.schema import from_plain, to_plain, to_terse
from everylastcity.protocol.setup import Setup
from everylastcity.session.packing import Packed, pack
from everylastcity.session.stopwatch import Drill, Laps, Position, Spent

T = TypeVar("T")

#: Makes a call of the core, wherever that is running. The request and the answer are JSON.
Core: TypeAlias = Callable[[str, str], str]


@dataclass(frozen=True, slots=True)
class Figure:
    """One measurement, and the `most` that it should be, if it has a target here."""

    what: str
    value: float
    unit: str
    most: float | None = None


@dataclass(frozen=True, slots=True)
class Counts:
    """How many `turns` of each position are timed after the `first`, and how many `games`.

    The first turns fill caches, and give jobs to armies that have none.
    """

    first: int = 2
    turns: int = 9
    games: int = 20


class Benchmarks:
    """Each public method is a benchmark. Turns are medians, and games means."""

    def __init__(self, core: Core, counts: Counts, *, in_browser: bool) -> None:
        self._core = core
        self._counts = counts
        self._in_browser = in_browser

    def turn(self) -> Iterator[Figure]:
        """Six Captains with 600 units on the standard tier."""
        laps, here = self._laps(positions.kept()), not self._in_browser
        yield Figure(
            "Cascade, Reckoning and one View", _ms(laps.resolving), "ms", 80 if here else 250
        )
        whole = tuple(map(sum, zip(laps.planning, laps.resolving, strict=True)))
        yield Figure("The same, with every seat planning", _ms(whole), "ms", 350 if here else None)

    def skirmish(self) -> Iterator[Figure]:
        """Two Captains, from making the map to the end."""
        seats, seeds = seats_named(["captain"] * 2), range(1, self._counts.games + 1)
        games = (
            self._ask("time_game", Setup("skirmish", "pangaea", n, seats), Spent) for n in seeds
        )
        seconds = mean(each.on["game"] for each in games) / 1e6
        yield Figure("A whole game", seconds, "s", None if self._in_browser else 3)

    def tenfold(self) -> Iterator[Figure]:
        """Ten copies of the armies and cities of `turn`, against one."""
        grid = self._played.world.grid
        many = _packed(positions.copied(self._played, 5, 2, 5 * grid.width, 2 * grid.height))
        yield from self._against_one(many, 12)
        one, ten = (self._peak(position) for position in (self._one, many))
        yield Figure("Memory", ten / one, "times", 12)

    def area(self) -> Iterator[Figure]:
        """The armies of `turn` in an ocean of 100 times the area, against their own map."""
        grid = self._played.world.grid
        vast = positions.copied(self._played, 1, 1, 10 * grid.width, 10 * grid.height)
        yield from self._against_one(_packed(vast), 2)

    def colossal(self) -> Iterator[Figure]:
        """Twelve Captains with 400 cities and 4,000 units, on 2000 by 2000 hexes."""
        making = self._ask("time_making", positions.COLOSSAL, Spent).on["making"]
        yield Figure("Making a new game", making / 1e6, "s", 30)
        position = _packed(positions.peopled(self._played, positions.COLOSSAL, 4000))
        laps = self._laps(position)
        yield Figure("Cascade, Reckoning and one View", _ms(laps.resolving) / 1e3, "s", 2)
        yield Figure("Every seat planning", _ms(laps.planning) / 1e3, "s")
        for what, spent in self._ask("time_saving", Drill(position, 0), Spent).on.items():
            yield Figure(what.title(), spent / 1e6, "s")

    @cached_property
    def _played(self) -> Position:
        return positions.played()

    @cached_property
    def _one(self) -> Packed:
        """One copy, so that it starts as the others do: with no jobs."""
        grid = self._played.world.grid
        return _packed(positions.copied(self._played, 1, 1, grid.width, grid.height))

    def _against_one(self, position: Packed, most: int) -> Iterator[Figure]:
        one, other = self._laps(self._one), self._laps(position)
        ratio = _ms(other.resolving) / _ms(one.resolving)
        yield Figure("Cascade, Reckoning and one View", ratio, "times", most)
        yield Figure("Every seat planning", _ms(other.planning) / _ms(one.planning), "times")

    def _laps(self, position: Packed) -> Laps:
        first = self._counts.first
        laps = self._ask("time_turns", Drill(position, first + self._counts.turns), Laps)
        return Laps(laps.planning[first:], laps.resolving[first:], laps.hash)

    def _peak(self, position: Packed) -> int:
        return self._ask("weigh_turns", Drill(position, 1), Spent).on["peak"]

    def _ask(self, call: str, request: object, answer: type[T]) -> T:
        return from_plain(answer, json.loads(self._core(call, json.dumps(to_plain(request)))))


NAMES = tuple(name for name in vars(Benchmarks) if not name.startswith("_"))


def _ms(microseconds: tuple[int, ...]) -> float:
    return median(microseconds) / 1e3


def _packed(position: Position) -> Packed:
    return pack(to_terse(position))
