"""A pool of worker processes that is shared fairly between accounts.

A pool has `size` slots. The next free one goes to the account that has the fewest jobs running,
and then to the one that has waited longest since its last. No job keeps a slot for long:

- A job with a permit gives up its slot after a short time, and runs on in its own process.
  Permits are limited for each account and in all, which bounds the number of processes.
- A job without one is stopped after a short time, and starts again once it can have a permit.

Those times are CPU time. On a busy computer every job is slow by the clock, and starting more
processes would make it busier.
"""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import TypeVar
from weakref import WeakValueDictionary

from everylastcity.host.server.limits import SPARE_PERMITS, TRIAL_SECONDS
from everylastcity.host.server.processes.worker_process import OvertimeError, WorkerProcess

T = TypeVar("T")

#: A job that gets no CPU time gives up its slot after this many times as long by the clock.
_CLOCK_FACTOR = 30
#: For how many subjects a pool remembers the last process.
_MAX_SUBJECTS = 10_000


@dataclass(eq=False)
class Ticket:
    """One job's entry in a `ProcessPool`, both while it waits and while it runs."""

    account: str
    #: Jobs with one subject run in the same process, if it is idle.
    subject: str | None = None
    needs_permit: bool = False
    has_permit: bool = False
    has_slot: bool = False
    admitted: asyncio.Event = field(default_factory=asyncio.Event)


class ProcessPool:
    """Runs jobs in processes that start on demand. Use it only from the event loop."""

    def __init__(
        self, size: int, *, niceness: int, slot_seconds: float, max_jobs_each: int
    ) -> None:
        """An account may run `max_jobs_each` jobs, and a job keeps a slot for `slot_seconds`."""
        self._size, self._niceness = size, niceness
        self._slot_seconds, self._max_jobs_each = slot_seconds, max_jobs_each
        self._permits, self._permits_each = size + SPARE_PERMITS, max(1, size // 2)
        self._waiting: dict[str, list[Ticket]] = {}
        self._running: list[Ticket] = []
        self._last_served: dict[str, int] = {}
        self._serial = count(1)
        self._idle: list[WorkerProcess] = []
        self._last_worker: WeakValueDictionary[str, WorkerProcess] = WeakValueDictionary()
        self._threads = ThreadPoolExecutor(self._permits + size)

    async def run(self, account: str, job: Callable[[], T], cpu_seconds: float) -> T:
        """Wait for a slot, run a job and return its result. Raises as `WorkerProcess.run` does."""
        async with self.ticket(account) as ticket:
            return await self.run_with(ticket, job, cpu_seconds)

    @asynccontextmanager
    async def ticket(self, account: str, subject: str | None = None) -> AsyncIterator[Ticket]:
        """Wait for a slot. Load the job's input inside the block, so waiting takes no memory."""
        ticket = Ticket(account, subject)
        try:
            await self._wait(ticket)
            yield ticket
        finally:
            self._withdraw(ticket)
            if account not in self._waiting and all(t.account != account for t in self._running):
                self._last_served.pop(account, None)
            self._admit()

    async def run_with(self, ticket: Ticket, job: Callable[[], T], cpu_seconds: float) -> T:
        """Run a job on a ticket that has a slot. A ticket is good for one job."""
        if not ticket.has_permit:
            try:
                return await self._execute(ticket, job, min(cpu_seconds, TRIAL_SECONDS))
            except OvertimeError:
                self._withdraw(ticket)
                ticket.needs_permit = True
                await self._wait(ticket)
        by_the_clock = _CLOCK_FACTOR * self._slot_seconds
        timer = asyncio.get_running_loop().call_later(by_the_clock, self._free_slot, ticket)
        try:
            return await self._execute(ticket, job, cpu_seconds)
        finally:
            timer.cancel()

    def close(self) -> None:
        """Stop the idle processes. A busy process is stopped when its job is cancelled."""
        while self._idle:
            self._idle.pop().stop()
        self._threads.shutdown(wait=False)

    async def _wait(self, ticket: Ticket) -> None:
        ticket.admitted.clear()
        self._waiting.setdefault(ticket.account, []).append(ticket)
        self._admit()
        await ticket.admitted.wait()

    def _withdraw(self, ticket: Ticket) -> None:
        if ticket in self._running:
            self._running.remove(ticket)
        else:
            self._stop_waiting(ticket)

    def _stop_waiting(self, ticket: Ticket) -> None:
        self._waiting[ticket.account].remove(ticket)
        if not self._waiting[ticket.account]:
            del self._waiting[ticket.account]

    def _free_slot(self, ticket: Ticket) -> None:
        ticket.has_slot = False
        self._admit()

    def _admit(self) -> None:
        while sum(each.has_slot for each in self._running) < self._size:
            if not (ticket := self._next()):
                return
            self._stop_waiting(ticket)
            ticket.has_slot, ticket.has_permit = True, self._has_permit_for(ticket.account)
            self._running.append(ticket)
            self._last_served[ticket.account] = next(self._serial)
            ticket.admitted.set()

    def _next(self) -> Ticket | None:
        running = Counter(each.account for each in self._running)
        for account in sorted(
            self._waiting, key=lambda a: (running[a], self._last_served.get(a, 0))
        ):
            if running[account] < self._max_jobs_each:
                permitted = self._has_permit_for(account)
                for ticket in self._waiting[account]:
                    if permitted or not ticket.needs_permit:
                        return ticket
        return None

    def _has_permit_for(self, account: str) -> bool:
        holders = [each.account for each in self._running if each.has_permit]
        return len(holders) < self._permits and holders.count(account) < self._permits_each

    def _take_worker(self, subject: str | None) -> WorkerProcess:
        self._idle = [each for each in self._idle if each.is_alive()]
        if not self._idle:
            self._idle.append(WorkerProcess(self._niceness))
        if subject is None:
            return self._idle.pop()
        last = self._last_worker.pop(subject, None)
        # The process that has been idle longest takes a new subject, which spreads them evenly.
        worker = last if last in self._idle else self._idle[0]
        self._idle.remove(worker)
        self._last_worker[subject] = worker
        if len(self._last_worker) > _MAX_SUBJECTS:
            del self._last_worker[next(iter(self._last_worker))]
        return worker

    async def _execute(self, ticket: Ticket, job: Callable[[], T], cpu_seconds: float) -> T:
        worker = self._take_worker(ticket.subject)
        slow_after = self._slot_seconds if ticket.has_permit else math.inf
        on_slow = partial(asyncio.get_running_loop().call_soon_threadsafe, self._free_slot, ticket)
        done = self._threads.submit(worker.run, job, cpu_seconds, slow_after, on_slow)
        try:
            return await asyncio.wrap_future(done)
        finally:
            if done.done() and len(self._idle) < self._size + SPARE_PERMITS // 2:
                self._idle.append(worker)
            else:
                worker.stop()
