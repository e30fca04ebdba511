"""Plays a series on a pool of workers, local or on a Dask cluster."""

import os
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from tqdm import tqdm

from everylastcity.host.ai_match_farm import win_statistics
from everylastcity.host.ai_match_farm.play_game import FarmGameCrash, FarmGameResult, play_farm_game
from everylastcity.host.ai_match_farm.result_journal import Journal, fingerprint
from everylastcity.host.ai_match_farm.series_spec import GameSpec, Series

_CONNECT_SECONDS = 10


class FarmError(Exception):
    """The farm cannot continue. The message is one line that names the cause."""


@dataclass(frozen=True, slots=True)
class WorkerPool:
    """An executor and its number of workers."""

    executor: Executor
    size: int


@contextmanager
def local_pool(jobs: int | None) -> Iterator[WorkerPool]:
    """Yield a pool of local processes. They ignore Ctrl+C, which the parent handles."""
    size = jobs or os.cpu_count() or 1
    executor = ProcessPoolExecutor(size, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield WorkerPool(executor, size)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster_pool(address: str) -> Iterator[WorkerPool]:
    """Yield a pool of a Dask scheduler's workers, which must run this same code."""
    try:
        from distributed import Client  # noqa: PLC0415
    except ImportError:
        raise FarmError("--scheduler needs Dask: pip install 'everylastcity[cluster]'") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise FarmError(f"cannot reach a scheduler at {address}: {error}") from None
    with client:
        if any(each != fingerprint() for each in client.run(fingerprint).values()):
            raise FarmError(f"a worker of {address} has another version of the game")
        yield WorkerPool(client.get_executor(pure=False), max(1, sum(client.nthreads().values())))


@dataclass(frozen=True, slots=True)
class PlayedGame:
    """A finished game of a series. The series' first entrant had the seat `first_seat`."""

    spec: GameSpec
    first_seat: int
    result: FarmGameResult

    def entrant(self, seat: int) -> int:
        """Return the index of the entrant that played a seat."""
        return (seat - self.first_seat) % len(self.spec.setup.seats)

    def seat_of(self, entrant: int) -> int:
        """Return the seat that an entrant played."""
        return (entrant + self.first_seat) % len(self.spec.setup.seats)

    @property
    def score(self) -> float:
        """The first entrant's score: 1 for a win, 0 for a loss, an equal share for a draw."""
        winner = self.result.winner
        return (
            1 / len(self.spec.setup.seats) if winner is None else float(winner == self.first_seat)
        )


@dataclass(slots=True)
class SeriesResults:
    """The games of a series that have been played, and the saves of those that crashed."""

    series: Series
    games: list[PlayedGame] = field(default_factory=list)
    crashes: list[Path] = field(default_factory=list)

    @property
    def score(self) -> float:
        """The first entrant's total score."""
        return sum(game.score for game in self.games)

    @property
    def decision(self) -> str | None:
        """The rate that the sequential test accepts, or None if undecided or there is no test."""
        test = self.series.test
        return win_statistics.sprt_decision(test, self.score, len(self.games)) if test else None


def run_series(series: Series, pool: WorkerPool, journal: Journal) -> SeriesResults:
    """Play a series and return its results.

    Games are counted in their planned order, so the sequential test stops at the same game with any
    number of workers.
    """
    series_results, label = SeriesResults(series), " v ".join(series.names)
    with tqdm(total=series.games, desc=label, unit="game", leave=False, disable=None) as bar:
        for count, (first, spec, outcome) in enumerate(_results_in_order(series, pool, journal), 1):
            if isinstance(outcome, FarmGameCrash):
                series_results.crashes.append(journal.save_crash(spec, outcome))
            else:
                series_results.games.append(PlayedGame(spec, first, outcome))
            bar.update()
            if count % series.games_per_seed == 0 and series_results.decision:
                break
    return series_results


def _results_in_order(
    series: Series, pool: WorkerPool, journal: Journal
) -> Iterator[tuple[int, GameSpec, FarmGameResult | FarmGameCrash]]:
    """Yield each game's result in order, while later games run in parallel.

    A game that occurs twice in the series is played only once.
    """
    specs = series.game_specs()
    ahead: deque[tuple[int, GameSpec]] = deque()
    running: dict[Future[FarmGameResult | FarmGameCrash], GameSpec] = {}
    crashes: dict[str, FarmGameCrash] = {}
    try:
        while True:
            while len(running) < pool.size and len(ahead) < 8 * pool.size:
                if not (upcoming := next(specs, None)):
                    break
                ahead.append(upcoming)
                _, spec = upcoming
                if not (
                    spec.key in journal.results or spec.key in crashes or spec in running.values()
                ):
                    running[pool.executor.submit(play_farm_game, spec)] = spec
            if not ahead:
                return
            first, spec = ahead[0]
            if outcome := journal.results.get(spec.key) or crashes.get(spec.key):
                ahead.popleft()
                yield first, spec, outcome
                continue
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                spec, outcome = running.pop(future), future.result()
                if isinstance(outcome, FarmGameCrash):
                    crashes[spec.key] = outcome
                else:
                    journal.add(spec, outcome)
    finally:
        for future in running:
            future.cancel()
