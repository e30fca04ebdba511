"""The processes in which the core runs, so that no turn holds up a request."""

import _thread
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from threading import BoundedSemaphore, Event, Lock, Thread, Timer
from typing import Any, TypeVar

from everylastcity.host.server import limits
from everylastcity.host.server.refusals import RefusedError

T = TypeVar("T")
_overdue = Event()


class Crew:
    """So many processes, which start as they are needed and are replaced if one dies."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._places = BoundedSemaphore(limits.MOST_JOBS)
        self._hiring = Lock()
        self._pool = self._hire()

    def run(self, job: Callable[..., T], *arguments: Any) -> T:
        """Wait for a job. Raises `RefusedError` if the job does, takes too long, or is lost."""
        pool = self._pool
        try:
            return pool.submit(_within, limits.LONGEST_JOB, job, *arguments).result()
        except BrokenProcessPool:
            with self._hiring:
                if self._pool is pool:
                    self._pool = self._hire()
            raise RefusedError("unavailable", "The server lost that work. Try again.") from None

    def oblige(self, job: Callable[..., T], *arguments: Any) -> T:
        """The same for a request, which is refused if too many are waiting."""
        if not self._places.acquire(blocking=False):
            raise RefusedError("too_often", "The server is busy. Try again in a moment.")
        try:
            return self.run(job, *arguments)
        finally:
            self._places.release()

    def dismiss(self) -> None:
        """End the processes, once they have done what they have begun."""
        self._pool.shutdown(cancel_futures=True)

    def _hire(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.size, multiprocessing.get_context("spawn"), _begin)


def _begin() -> None:
    signal.signal(signal.SIGINT, _interrupted)
    if sys.platform != "win32":
        os.nice(10)
    Thread(target=_die_with_the_server, daemon=True).start()


def _die_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)


def _interrupted(*_: object) -> None:
    """Ctrl+C reaches these processes too, but it is for the server to stop them."""
    if _overdue.is_set():
        _overdue.clear()
        raise RefusedError("invalid", "That game takes longer to work out than a server allows.")


def _within(seconds: float, job: Callable[..., T], *arguments: Any) -> T:
    def interrupt() -> None:
        _overdue.set()
        _thread.interrupt_main()

    timer = Timer(seconds, interrupt)
    timer.start()
    try:
        return job(*arguments)
    finally:
        timer.cancel()
        _overdue.clear()
