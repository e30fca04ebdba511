"""The parts of a running server, which its routes share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from everylastcity.host.server.games import halted_games
from everylastcity.host.server.games.game_upgrader import GameUpgrader
from everylastcity.host.server.games.turn_scheduler import TurnScheduler
from everylastcity.host.server.notifications.socket_hub import SocketHub
from everylastcity.host.server.notifications.web_push import WebPush
from everylastcity.host.server.processes.game_faults import GameFaultError
from everylastcity.host.server.processes.process_pool import ProcessPool
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.database_write_probe import WriteProbe
from everylastcity.host.server.storage.quota import Quota
from everylastcity.host.server.telemetry import Metrics
from everylastcity.host.server.web.request_throttle import Throttle


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """The server's settings, from the command line."""

    database: str
    site: Path | None
    jobs: int
    rate_scale: int
    contact: str
    push_services: tuple[str, ...]
    account_quota: int
    server_quota: int
    metrics_token: str


class Services:
    """The server's shared objects. Raises `CommandError` if the database cannot be opened."""

    def __init__(self, settings: ServerSettings) -> None:
        self.settings = settings
        self.database = database = Database(settings.database)
        self.metrics = Metrics()
        self.throttle = Throttle(settings.rate_scale, settings.account_quota)
        self.quota = Quota(database, settings.account_quota, settings.server_quota)
        self.write_probe = WriteProbe(database)
        # Each kind of work has its own processes, so a turn never waits for another kind.
        size = settings.jobs
        self._turn_workers = ProcessPool(size, niceness=10, slot_seconds=1, max_jobs_each=size + 1)
        self.request_workers = ProcessPool(
            size, niceness=15, slot_seconds=1, max_jobs_each=size + 1
        )
        self.validation_workers = ProcessPool(2, niceness=0, slot_seconds=0.2, max_jobs_each=1)
        self.pusher = WebPush(database, settings.contact, settings.push_services)
        self.hub = SocketHub(database)
        on_turn = self.hub.loop.wake
        self._scheduler = TurnScheduler(
            database, self._turn_workers, self.pusher, self.metrics, on_turn
        )
        self.upgrader = GameUpgrader(database, self.request_workers, self.pusher, self.game_changed)

    def game_changed(self) -> None:
        """Wake the socket hub and the turn scheduler, because a game has changed."""
        self.hub.loop.wake()
        self._scheduler.loop.wake()

    @asynccontextmanager
    async def halting_on_fault(self, game_id: str) -> AsyncIterator[None]:
        """Halt a game if the block finds that it cannot be loaded, and refuse the request."""
        try:
            yield
        except GameFaultError as fault:
            await asyncio.to_thread(halted_games.halt, self.database, game_id, fault)
            self.game_changed()
            raise

    def count(self, kind: str, who: str, amount: int = 1) -> None:
        """Count an action against a caller's rate limit. Raises `RefusedError` past the limit."""
        self.throttle.count(kind, who, amount)

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        """Run the background loops during the block, then shut everything down."""
        self._scheduler.allow_for_downtime()
        parts = self._scheduler, self.hub, self.upgrader
        tasks = [asyncio.create_task(part.loop.run()) for part in parts]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self.upgrader.finish()
            await self._scheduler.finish()
            for workers in (self._turn_workers, self.request_workers, self.validation_workers):
                workers.close()
            self.pusher.close()
            self.database.close()
