"""The benchmarks and their targets. `docs/speed.md` has the measured figures."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from statistics import mean, median
from time import process_time_ns
from typing import TypeAlias, TypeVar

from everylastcity.host.parse_ai_seat_names import seats_named
from everylastcity.host.speed_benchmark import game_positions
from everylastcity.host.speed_benchmark.imagined_battle import closest_battle
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain, to_terse
from everylastcity.protocol.game_setup import Setup
from everylastcity.safe_json.packed_json import Packed, pack
from everylastcity.worker.benchmark_calls import (
    BenchmarkAmounts,
    BenchPosition,
    TimingRequest,
    TurnTimes,
)

T = TypeVar("T")

#: Calls the core by name, in this process or in a browser. The request and the answer are JSON.
CoreCaller: TypeAlias = Callable[[str, str], str]
#: How many times `battle` is played, each with other luck.
_BATTLES = 101


@dataclass(frozen=True, slots=True)
class Measurement:
    """One measured value. `most` is its target (an upper limit), if it has one."""

    what: str
    value: float
    unit: str
    most: float | None = None


@dataclass(frozen=True, slots=True)
class SampleCounts:
    """How many `turns` of each position and how many whole `games` are timed.

    The `warm_up` turns come first and are not counted. They fill caches and give jobs to idle
    armies.
    """

    warm_up: int = 2
    turns: int = 9
    games: int = 20


class Benchmarks:
    """Each public method is a benchmark, and its docstring is printed as its heading.

    Turn times are medians, and game times are means.
    """

    def __init__(self, core: CoreCaller, counts: SampleCounts, *, in_browser: bool) -> None:
        self._core = core
        self._counts = counts
        self._in_browser = in_browser

    def turn(self) -> Iterator[Measurement]:
        """Six Captains with 600 units on the standard tier."""
        times, here = (
            self._time_turns(game_positions.packed_reference_position()),
            not self._in_browser,
        )
        yield Measurement(
            "Cascade, Reckoning and one View",
            _median_ms(times.resolving),
            "ms",
            80 if here else 250,
        )
        whole = tuple(map(sum, zip(times.planning, times.resolving, strict=True)))
        yield Measurement(
            "The same, with every seat planning", _median_ms(whole), "ms", 350 if here else None
        )

    def skirmish(self) -> Iterator[Measurement]:
        """Two Captains, from making the map to the end."""
        seats, seeds = seats_named(["captain"] * 2), range(1, self._counts.games + 1)
        games = (
            self._ask("time_game", Setup("skirmish", "pangaea", n, seats), BenchmarkAmounts)
            for n in seeds
        )
        seconds = mean(each.amounts["game"] for each in games) / 1e6
        yield Measurement("A whole game", seconds, "s", None if self._in_browser else 3)

    def tenfold(self) -> Iterator[Measurement]:
        """Ten copies of the armies and cities of `turn`, against one."""
        grid = self._played.world.grid
        many = _packed(
            game_positions.tiled_position(self._played, 5, 2, 5 * grid.width, 2 * grid.height)
        )
        yield from self._compare_with_single_copy(many, 12)
        one, ten = (self._peak_memory(position) for position in (self._single_copy, many))
        yield Measurement("Memory", ten / one, "times", 12)

    def area(self) -> Iterator[Measurement]:
        """The armies of `turn` in an ocean of 100 times the area, against their own map."""
        grid = self._played.world.grid
        vast = game_positions.tiled_position(self._played, 1, 1, 10 * grid.width, 10 * grid.height)
        yield from self._compare_with_single_copy(_packed(vast), 2)

    def colossal(self) -> Iterator[Measurement]:
        """Twelve Captains with 400 cities and 4,000 units, on 2000 by 2000 hexes."""
        making = self._ask("time_new_game", game_positions.COLOSSAL, BenchmarkAmounts).amounts[
            "making"
        ]
        yield Measurement("Making a new game", making / 1e6, "s", 30)
        position = _packed(
            game_positions.populated_position(self._played, game_positions.COLOSSAL, 4000)
        )
        times = self._time_turns(position)
        yield Measurement(
            "Cascade, Reckoning and one View", _median_ms(times.resolving) / 1e3, "s", 2
        )
        yield Measurement("Every seat planning", _median_ms(times.planning) / 1e3, "s")
        for what, spent in self._ask(
            "time_saving", TimingRequest(position, 0), BenchmarkAmounts
        ).amounts.items():
            yield Measurement(what.title(), spent / 1e6, "s")

    def battle(self) -> Iterator[Measurement]:
        """Ten units against ten, imagined from a View of `turn`. It is timed only in CPython."""
        if not self._in_browser:
            battle, spent = closest_battle(game_positions.reference_position()), []
            for luck in range(_BATTLES):
                began = process_time_ns()
                battle.play(luck)
                spent.append((process_time_ns() - began) // 1000)
            yield Measurement(
                "Imagining it, and playing one turn", _median_ms(tuple(spent)), "ms", 5
            )

    @cached_property
    def _played(self) -> BenchPosition:
        return game_positions.reference_position()

    @cached_property
    def _single_copy(self) -> Packed:
        """The reference position tiled once, so that its units start with no jobs too."""
        grid = self._played.world.grid
        return _packed(game_positions.tiled_position(self._played, 1, 1, grid.width, grid.height))

    def _compare_with_single_copy(self, position: Packed, most: int) -> Iterator[Measurement]:
        one, other = self._time_turns(self._single_copy), self._time_turns(position)
        ratio = _median_ms(other.resolving) / _median_ms(one.resolving)
        yield Measurement("Cascade, Reckoning and one View", ratio, "times", most)
        yield Measurement(
            "Every seat planning", _median_ms(other.planning) / _median_ms(one.planning), "times"
        )

    def _time_turns(self, position: Packed) -> TurnTimes:
        first = self._counts.warm_up
        times = self._ask(
            "time_turns", TimingRequest(position, first + self._counts.turns), TurnTimes
        )
        return TurnTimes(times.planning[first:], times.resolving[first:], times.hash)

    def _peak_memory(self, position: Packed) -> int:
        return self._ask("measure_memory", TimingRequest(position, 1), BenchmarkAmounts).amounts[
            "peak"
        ]

    def _ask(self, call: str, request: object, answer: type[T]) -> T:
        return from_plain(answer, json.loads(self._core(call, json.dumps(to_plain(request)))))


BENCHMARK_NAMES = tuple(name for name in vars(Benchmarks) if not name.startswith("_"))


def _median_ms(microseconds: tuple[int, ...]) -> float:
    return median(microseconds) / 1e3


def _packed(position: BenchPosition) -> Packed:
    return pack(to_terse(position))
