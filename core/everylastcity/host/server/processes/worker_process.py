"""A process that runs one job at a time, and exits if a job exceeds its CPU time."""

import gc
import math
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from threading import Lock, Thread
from time import process_time
from typing import TypeVar

from everylastcity.host.server.web.errors import RefusedError

T = TypeVar("T")

_OVERTIME_STATUS = 75
#: The seconds between two checks of the CPU time.
_WATCH_INTERVAL = 0.1


class OvertimeError(RefusedError):
    """A job was stopped at its limit of CPU time."""

    def __init__(self) -> None:
        super().__init__("invalid", "That takes longer to work out than a server allows.")


class _StillRunning:
    """The message that a job has used the CPU time of its slot."""


class WorkerProcess:
    """A child process, started at once, with a priority lower than the server's by `niceness`."""

    def __init__(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        with theirs:
            self._process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
            self._process.start()

    def is_alive(self) -> bool:
        """Return whether the process can run another job."""
        return self._process.is_alive()

    def run(
        self,
        job: Callable[[], T],
        cpu_seconds: float,
        slow_after: float,
        on_slow: Callable[[], object],
    ) -> T:
        """Run a job and wait for it. Raises its exception, `OvertimeError` or `RefusedError`.

        `on_slow` is called once the job has used `slow_after` seconds of CPU time.
        """
        try:
            self._pipe.send((job, cpu_seconds, slow_after))
            result: T | Exception | _StillRunning = self._pipe.recv()
            while isinstance(result, _StillRunning):
                on_slow()
                result = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join()
            if self._process.exitcode == _OVERTIME_STATUS:
                raise OvertimeError from None
            raise RefusedError("unavailable", "The server lost that work. Try again.") from None
        if isinstance(result, Exception):
            raise result
        return result

    def stop(self) -> None:
        """End the process, even in the middle of a job. Jobs store nothing, so nothing is lost."""
        self._process.kill()


class _JobTimer:
    """Watches the CPU time of the present job from another thread."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._lock = pipe, Lock()
        self._deadline = self._slow_at = math.inf

    def set(self, cpu_seconds: float, slow_after: float) -> None:
        with self._lock:
            self._deadline = process_time() + cpu_seconds
            self._slow_at = process_time() + slow_after

    def watch(self) -> None:
        """Exit when the server has gone, or when a job passes its deadline."""
        server = multiprocessing.parent_process()
        with suppress(OSError):
            while server and server.is_alive():
                self._check()
                server.join(_WATCH_INTERVAL)
        os._exit(1)

    def _check(self) -> None:
        # The lock keeps this message from being sent at the same time as the job's result.
        with self._lock:
            if process_time() > self._deadline:
                os._exit(_OVERTIME_STATUS)
            if process_time() > self._slow_at:
                self._slow_at = math.inf
                self._pipe.send(_StillRunning())


def _serve(pipe: Connection, niceness: int) -> None:
    # Ctrl+C reaches this process too, but the server decides when to stop it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    # A job makes many objects and few reference cycles, so frequent collections find nothing.
    gc.set_threshold(20_000)
    timer = _JobTimer(pipe)
    Thread(target=timer.watch, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_result_of(*pipe.recv(), timer=timer))


def _result_of(
    job: Callable[[], object], cpu_seconds: float, slow_after: float, *, timer: _JobTimer
) -> object:
    timer.set(cpu_seconds, slow_after)
    try:
        return job()
    except RefusedError as refusal:
        return refusal
    except Exception:  # noqa: BLE001 - the server logs it, and not every exception can be pickled
        return RuntimeError(traceback.format_exc())
    finally:
        timer.set(math.inf, math.inf)
