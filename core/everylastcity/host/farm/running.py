"""Plays a series on a pool of workers, local or on a Dask cluster."""

import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from everylastcity.host.farm import inference
from everylastcity.host.farm.journal import Journal, fingerprint
from everylastcity.host.farm.playing import Crash, Result, play
from everylastcity.host.farm.series import Bout, Series

_CONNECT_SECONDS = 10


class FarmError(Exception):
    """The farm cannot go on. The message is one line that names the cause."""


@dataclass(frozen=True, slots=True)
class Pool:
    """Workers, and how many of them there are."""

    executor: Executor
    size: int


@contextmanager
def local_pool(jobs: int | None) -> Iterator[Pool]:
    """Processes on this computer. They leave an interrupt to their parent."""
    size = jobs or os.cpu_count() or 1
    executor = ProcessPoolExecutor(size, None, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield Pool(executor, size)
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    """The workers of a Dask scheduler, which must all have this same version of the game."""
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
        yield Pool(client.get_executor(pure=False), max(1, sum(client.nthreads().values())))


@dataclass(frozen=True, slots=True)
class Played:
    """A game of a series, in which the first entrant had the seat `first`."""

    bout: Bout
    first: int
    result: Result

    def entrant(self, seat: int) -> int:
        """Which entrant had a seat."""
        return (seat - self.first) % len(self.bout.setup.seats)

    @property
    def score(self) -> float:
        """The first entrant's: 1 for a win, and an even share of a draw."""
        winner = self.result.winner
        return 1 / len(self.bout.setup.seats) if winner is None else float(winner == self.first)


@dataclass(slots=True)
class Standings:
    """A series as far as it went, and the saves of the games that crashed."""

    series: Series
    games: list[Played] = field(default_factory=list)
    crashes: list[Path] = field(default_factory=list)

    @property
    def score(self) -> float:
        """The first entrant's."""
        return sum(game.score for game in self.games)

    @property
    def decision(self) -> str | None:
        """What the series' test has accepted, if it has one."""
        test = self.series.test
        return inference.decision(test, self.score, len(self.games)) if test else None


def run(series: Series, pool: Pool, journal: Journal) -> Standings:
    """Play a series. Results count in order, so that the test stops alike on any workers."""
    standings, label = Standings(series), " v ".join(series.seats)
    with tqdm(total=series.games, desc=label, unit="game", file=sys.stderr, leave=False) as bar:
        for count, (first, bout, ending) in enumerate(_endings(series, pool, journal), 1):
            if isinstance(ending, Crash):
                standings.crashes.append(journal.keep(bout, ending))
            else:
                standings.games.append(Played(bout, first, ending))
            bar.update()
            if count % series.round == 0 and standings.decision:
                break
    return standings


def _endings(
    series: Series, pool: Pool, journal: Journal
) -> Iterator[tuple[int, Bout, Result | Crash]]:
    """Each game in order. Later ones are played meanwhile, and any that repeats only once."""
    bouts = series.bouts()
    ahead: deque[tuple[int, Bout]] = deque()
    running: dict[Future[Result | Crash], Bout] = {}
    crashes: dict[str, Crash] = {}
    try:
        while True:
            while len(running) < pool.size and len(ahead) < 8 * pool.size:
                if not (more := list(islice(bouts, 1))):
                    break
                ahead += more
                bout = more[0][1]
                if not (
                    bout.key in journal.results or bout.key in crashes or bout in running.values()
                ):
                    running[pool.executor.submit(play, bout)] = bout
            if not ahead:
                return
            first, bout = ahead[0]
            if ending := journal.results.get(bout.key) or crashes.get(bout.key):
                ahead.popleft()
                yield first, bout, ending
                continue
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                bout, ending = running.pop(future), future.result()
                if isinstance(ending, Crash):
                    crashes[bout.key] = ending
                else:
                    journal.add(bout, ending)
    finally:
        for future in running:
            future.cancel()
