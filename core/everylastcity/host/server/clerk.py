"""Resolves each turn that falls due, exactly once, however many processes share the database."""

import asyncio
from collections.abc import Callable

from sqlalchemy import bindparam, select, update

from everylastcity.host.server import jobs, rooms
from everylastcity.host.server.crew import Crew
from everylastcity.host.server.database import Database
from everylastcity.host.server.limits import MOST_MISSED, now
from everylastcity.host.server.models import Game, Truth, Turn
from everylastcity.host.server.push import Pusher
from everylastcity.host.server.rounds import Rounds
from everylastcity.host.server.watching import Metrics, log

#: In milliseconds: how long a claim outlives its process, and the wait after a turn has failed.
_LEASE, _RETRY = 3000, 60_000
#: The least that is left of a turn when a server starts, so that its players can come back.
_GRACE = 30_000
_DUE = (
    select(Game.id)
    .where(Game.due <= bindparam("moment"), Game.lease < bindparam("moment"))
    .where(Game.id.not_in(bindparam("busy", expanding=True)))
    .order_by(Game.due)
    .limit(bindparam("room"))
)


class Clerk:
    """A lease only spares work. A turn is single because its result is written by number."""

    def __init__(
        self,
        database: Database,
        crew: Crew,
        pusher: Pusher,
        metrics: Metrics,
        on_turn: Callable[[], None],
    ) -> None:
        self._database, self._crew, self._pusher = database, crew, pusher
        self._metrics, self._on_turn = metrics, on_turn
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._renewed = 0
        self.rounds = Rounds(self._round)

    def allow_for_downtime(self) -> None:
        """Put off the deadlines that passed, or nearly, while nobody could give orders."""
        soon = now() + _GRACE
        with self._database.writing() as db:
            db.execute(update(Game).where(Game.due < soon, ~Game.closed).values(due=soon))

    async def finish(self) -> None:
        """Wait for the turns in hand, once the rounds have stopped."""
        await asyncio.gather(*self._busy.values(), return_exceptions=True)

    async def _round(self) -> None:
        for game_id in await asyncio.to_thread(self._survey, list(self._busy)):
            self._busy[game_id] = asyncio.create_task(self._see_to(game_id))

    def _survey(self, busy: list[str]) -> list[str]:
        """Keep the leases of the games in hand, and find as many more as there is room for."""
        moment = now()
        if busy and moment > self._renewed + _LEASE // 3:
            self._renewed, until = moment, moment + _LEASE
            for game_id in busy:
                claimed = Game.id == game_id, Game.lease > 0, Game.lease < until
                self._database.change(update(Game).where(*claimed).values(lease=until))
        # While one game is being read or written, its process can be resolving another.
        room = 2 * self._crew.size - len(busy)
        if not room:
            return []
        return [row.id for row in self._database.rows(_DUE, moment=moment, busy=busy, room=room)]

    async def _see_to(self, game_id: str) -> None:
        try:
            await asyncio.to_thread(self._try_to_resolve, game_id)
        finally:
            del self._busy[game_id]
            self.rounds.hasten()

    def _try_to_resolve(self, game_id: str) -> None:
        try:
            self._resolve(game_id)
        except Exception:  # noqa: BLE001 - one game's fault must not stop the others
            log.exception("turn failed", game=game_id)
            self._metrics.failures.inc()
            with self._database.writing() as db:
                db.execute(update(Game).where(Game.id == game_id).values(lease=now() + _RETRY))

    def _resolve(self, game_id: str) -> None:
        with self._database.writing() as db:
            game = rooms.locked(db, game_id)
            if not game or game.due is None or max(game.due, game.lease) > now():
                return
            game.closed, game.lease = True, now() + _LEASE
            turn, hands = game.turn, rooms.hands_of(game, relieving=True)
            save = db.get_one(Truth, game_id).save
        with self._metrics.turns.time():
            position = self._crew.run(jobs.resolve, save, hands)
        with self._database.writing() as db:
            game = rooms.locked(db, game_id)
            if not game or (game.phase, game.turn) != ("playing", turn):
                return
            told = [chair.holder_id for chair in rooms.present(game)]
            for chair in rooms.present(game):
                chair.missed = 0 if chair.revision else chair.missed + 1
                chair.away = chair.missed >= MOST_MISSED
            db.add(Turn(game_id=game_id, number=turn, hash=position.hash))
            rooms.store(db, game, position)
            rooms.settle(game)
        log.info("turn resolved", game=game_id, turn=turn)
        self._on_turn()
        self._pusher.tell(game, told)
