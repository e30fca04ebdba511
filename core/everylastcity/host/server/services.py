"""The parts of a running server, which its routes share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from everylastcity.host.server.clerk import Clerk
from everylastcity.host.server.crew import Crew
from everylastcity.host.server.database import Database
from everylastcity.host.server.hub import Hub
from everylastcity.host.server.limits import RATES
from everylastcity.host.server.push import Pusher
from everylastcity.host.server.rates import Rate
from everylastcity.host.server.refusals import RefusedError
from everylastcity.host.server.watching import Metrics


@dataclass(frozen=True, slots=True)
class Settings:
    """What the command line has chosen."""

    database: str
    site: Path | None
    jobs: int
    rate_scale: int
    contact: str
    push_services: tuple[str, ...]


class Services:
    """Raises `CommandError` if the database cannot be opened."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = database = Database(settings.database)
        self.metrics = Metrics()
        self.crew = Crew(settings.jobs)
        self.pusher = Pusher(database, settings.contact, settings.push_services)
        self.hub = Hub(database)
        self._clerk = Clerk(database, self.crew, self.pusher, self.metrics, self.hub.rounds.hasten)
        self._rates = {
            kind: Rate(most * settings.rate_scale, seconds)
            for kind, (most, seconds) in RATES.items()
        }

    def stir(self) -> None:
        """Note that a game has changed."""
        self.hub.rounds.hasten()
        self._clerk.rounds.hasten()

    def count(self, kind: str, who: str) -> None:
        """Count something that an address or an account does, and refuse it if it is too often."""
        if not self._rates[kind].allows(who, monotonic()):
            raise RefusedError("too_often", "That is too often for this server. Wait a little.")

    @asynccontextmanager
    async def running(self, _: object) -> AsyncIterator[None]:
        """Keep deadlines and tell sockets for as long as the block lasts."""
        self._clerk.allow_for_downtime()
        tasks = [asyncio.create_task(part.rounds.run()) for part in (self._clerk, self.hub)]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._clerk.finish()
            await asyncio.to_thread(self.crew.dismiss)
            self.pusher.close()
            self.database.close()
