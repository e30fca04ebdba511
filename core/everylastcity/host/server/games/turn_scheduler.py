"""Resolves each turn that is due exactly once, even if several processes share the database."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.exc import DBAPIError

from everylastcity.host.server.games import halted_games, rooms
from everylastcity.host.server.limits import MAX_JOB_SECONDS, MAX_MISSED_DEADLINES, now
from everylastcity.host.server.notifications.web_push import WebPush
from everylastcity.host.server.polling_loop import PollingLoop
from everylastcity.host.server.processes import game_engine_jobs
from everylastcity.host.server.processes.game_faults import GameFaultError
from everylastcity.host.server.processes.process_pool import ProcessPool
from everylastcity.host.server.processes.worker_process import OvertimeError
from everylastcity.host.server.storage import game_store
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.tables import GameRow, SeatRow, TurnRow
from everylastcity.host.server.telemetry import Metrics, log
from everylastcity.protocol.versions import RULES_VERSION

#: How long a lease outlives the process that holds it, and the wait after a turn has failed.
_LEASE_MS, _RETRY_MS = 3000, 60_000
#: When a server starts, every turn has at least this long left, so that players can reconnect.
_GRACE_MS = 30_000
#: How long a stopping server waits for the turns that it is resolving.
_STOPPING_SECONDS = 30
_DUE = (
    select(GameRow.id, GameRow.host_id)
    .where(GameRow.due <= bindparam("moment"), GameRow.lease < bindparam("moment"))
    .where(GameRow.rules_version == RULES_VERSION)
    .order_by(GameRow.due)
)
_CLAIM = (
    update(GameRow)
    .where(GameRow.id == bindparam("game"))
    .where(GameRow.due <= bindparam("moment"), GameRow.lease <= bindparam("moment"))
    .values(closed=True, lease=bindparam("until"))
)
_SEATS = (
    select(GameRow.turn, SeatRow.player, SeatRow.away, SeatRow.orders, SeatRow.revision)
    .join_from(GameRow, SeatRow)
    .where(GameRow.id == bindparam("game"))
    .order_by(SeatRow.number)
)
_ADD_TURN = insert(TurnRow)


@dataclass(frozen=True, slots=True)
class _Claim:
    turn: int
    job: Callable[[], game_engine_jobs.PlayedTurn]


class TurnScheduler:
    """Finds the turns that are due, and resolves them in worker processes.

    A turn counts against its host's share of the workers. A lease avoids duplicate work.
    Correctness comes from storing a result only if the game's turn number is unchanged.
    """

    def __init__(
        self,
        database: Database,
        pool: ProcessPool,
        pusher: WebPush,
        metrics: Metrics,
        on_turn: Callable[[], None],
    ) -> None:
        self._database, self._pool, self._pusher = database, pool, pusher
        self._metrics, self._on_turn = metrics, on_turn
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._claimed: set[str] = set()
        #: How often each game's turn has run out of CPU time. Each retry gets twice as much.
        self._overruns: Counter[str] = Counter()
        self._renewed, self._failures = 0, 0
        self.loop = PollingLoop(self._poll)

    def allow_for_downtime(self) -> None:
        """Postpone the deadlines that passed, or nearly did, while nobody could give orders."""
        moment = now()
        late = update(GameRow).where(GameRow.due < moment + _GRACE_MS, ~GameRow.closed)
        with self._database.writing() as db:
            db.execute(
                late.values(due=moment + _GRACE_MS, version=GameRow.version + 1, touched=moment)
            )

    async def finish(self) -> None:
        """Wait a while for the turns being resolved, and cancel the rest. Stop the loop first."""
        tasks = dict(self._busy)
        for game_id in tasks.keys() - self._claimed:
            tasks[game_id].cancel()
        if tasks:
            await asyncio.wait(tasks.values(), timeout=_STOPPING_SECONDS)
        for task in tasks.values():
            task.cancel()
        await asyncio.gather(*tasks.values(), return_exceptions=True)

    async def _poll(self) -> None:
        for game_id, host in await asyncio.to_thread(
            self._renew_leases_and_find_due, list(self._claimed)
        ):
            if game_id not in self._busy:
                self._busy[game_id] = asyncio.create_task(self._try_to_resolve(game_id, host))

    def _renew_leases_and_find_due(self, claimed: list[str]) -> list[tuple[str, str]]:
        """Renew this process's leases, and return the id and host of each game that is due."""
        if (failures := self._database.failures) != self._failures:
            # Orders could not be stored either, so this was downtime for the players.
            self.allow_for_downtime()
            self._failures = failures
        moment = now()
        if claimed and moment > self._renewed + _LEASE_MS // 3:
            self._renewed, until = moment, moment + _LEASE_MS
            for game_id in claimed:
                own = GameRow.id == game_id, GameRow.lease > 0, GameRow.lease < until
                self._database.change(update(GameRow).where(*own).values(lease=until))
        return [(row.id, row.host_id) for row in self._database.rows(_DUE, moment=moment)]

    async def _try_to_resolve(self, game_id: str, host: str) -> None:
        try:
            await self._resolve_or_halt(game_id, host)
        except Exception as error:  # noqa: BLE001 - one game's failure must not stop the others
            log.exception("turn failed", game=game_id)
            self._metrics.failures.inc()
            if isinstance(error, OvertimeError):
                self._overruns[game_id] += 1
            await self._retry_later(game_id)
        finally:
            del self._busy[game_id]
            self._claimed.discard(game_id)
            self.loop.wake()

    async def _retry_later(self, game_id: str) -> None:
        later = update(GameRow).where(GameRow.id == game_id).values(lease=now() + _RETRY_MS)
        try:
            await asyncio.to_thread(self._database.change, later)
        except DBAPIError:
            # The database failed and not the game, so try again soon.
            await asyncio.sleep(_LEASE_MS / 1000)

    async def _resolve_or_halt(self, game_id: str, host: str) -> None:
        try:
            await self._resolve(game_id, host)
        except GameFaultError as fault:
            await asyncio.to_thread(halted_games.halt, self._database, game_id, fault)
            self._metrics.failures.inc()
            self._on_turn()

    async def _resolve(self, game_id: str, host: str) -> None:
        async with self._pool.ticket(host, subject=game_id) as ticket:
            self._claimed.add(game_id)
            if not (claim := await asyncio.to_thread(self._claim, game_id)):
                return
            with self._metrics.turns.time():
                seconds = MAX_JOB_SECONDS << self._overruns[game_id]
                played = await self._pool.run_with(ticket, claim.job, seconds)
        self._metrics.loads.inc(played.was_loaded)
        await asyncio.to_thread(self._store, game_id, claim.turn, played.turn_start)
        if played.turn_start.public_info.outcome:
            del self._overruns[game_id]

    def _claim(self, game_id: str) -> _Claim | None:
        """Close a turn to orders and take its lease. Return None if it is not due or is leased."""
        with self._database.writing() as db:
            connection, moment = db.connection(), now()
            claim = {"game": game_id, "moment": moment, "until": moment + _LEASE_MS}
            if not connection.execute(_CLAIM, claim).rowcount:
                return None
            seat_rows = connection.execute(_SEATS, {"game": game_id}).all()
            checkpoint = game_store.read_checkpoint(db, game_id)
        seat_inputs = rooms.seat_inputs(seat_rows, replace_absent=True)
        job = partial(game_engine_jobs.resolve_turn, game_id, checkpoint, seat_inputs)
        return _Claim(seat_rows[0].turn, job)

    def _store(self, game_id: str, turn: int, turn_start: game_engine_jobs.TurnStart) -> None:
        with self._database.writing() as db:
            game = rooms.lock_game(db, game_id)
            if not game or (game.phase, game.turn) != ("playing", turn):
                return
            told = [seat_row.holder_id for seat_row in rooms.awaited_seats(game)]
            for seat_row in rooms.awaited_seats(game):
                seat_row.missed = 0 if seat_row.revision else seat_row.missed + 1
                seat_row.away = seat_row.missed >= MAX_MISSED_DEADLINES
            played = {"game_id": game_id, "number": turn, "hash": turn_start.hash}
            db.connection().execute(_ADD_TURN, played)
            rooms.begin_turn(db, game, turn_start)
            rooms.apply_changes(game)
        log.info("turn resolved", game=game_id, turn=turn)
        self._on_turn()
        self._pusher.notify(game, told)
