"""Brings each game that an earlier release wrote up to date, and retries the halted games."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy import ColumnElement, select

from everylastcity.host.server.games import halted_games, rooms
from everylastcity.host.server.limits import MAX_JOB_SECONDS, UPGRADE_GRACE_SECONDS, now
from everylastcity.host.server.notifications.web_push import WebPush
from everylastcity.host.server.polling_loop import PollingLoop
from everylastcity.host.server.processes import game_engine_jobs
from everylastcity.host.server.processes.game_engine_jobs import ReloadedGame, VettedOrders
from everylastcity.host.server.processes.game_faults import GameFaultError
from everylastcity.host.server.processes.process_pool import ProcessPool
from everylastcity.host.server.processes.worker_process import OvertimeError
from everylastcity.host.server.storage import game_store
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.tables import NEEDS_UPGRADE, GameRow, SeatRow
from everylastcity.host.server.telemetry import log
from everylastcity.kernel.canonical_json import encode
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.versions import RULES_VERSION

#: How long a request waits for its games. Their upgrades continue after that.
_WAIT_SECONDS = 20
#: The wait after a passing failure. It doubles each time, up to the second number.
_FIRST_RETRY_MS, _LAST_RETRY_MS = 2000, 60_000
_GAMES = select(GameRow.id, GameRow.host_id, GameRow.halted).order_by(GameRow.due.nulls_last())
_OLD = _GAMES.where(NEEDS_UPGRADE)
_OLD_OR_HALTED = _GAMES.where(NEEDS_UPGRADE | GameRow.halted.is_not(None))


@dataclass(frozen=True, slots=True)
class _Reading:
    """A game's reloading `job`, and the `state` that the game had when its input was read."""

    state: object
    job: Callable[[], ReloadedGame]


class GameUpgrader:
    """Reloads games in worker processes: one at a time, and at once if a request needs one.

    The result is stored in one transaction, and only if the game has not changed meanwhile. So a
    game is upgraded once, even after a crash or if several processes share the database.
    """

    def __init__(
        self, database: Database, pool: ProcessPool, pusher: WebPush, on_change: Callable[[], None]
    ) -> None:
        self._database, self._pool, self._pusher = database, pool, pusher
        self._on_change = on_change
        self._busy: dict[str, asyncio.Task[None]] = {}
        #: The games that were halted when this process started, until it has tried them again.
        self._untried = {
            row.id for row in database.rows(select(GameRow.id).where(GameRow.halted.is_not(None)))
        }
        self._failures: Counter[str] = Counter()
        self._overruns: Counter[str] = Counter()
        self._retry_at: dict[str, int] = {}
        self.loop = PollingLoop(self._poll)

    async def wait_for(self, games: ColumnElement[bool]) -> None:
        """Upgrade the games that match a condition now, and wait a while for that.

        It raises nothing if an upgrade fails, so check a game with `rooms.require_playable`.
        """
        if tasks := [self._start(*each) for each in await self._waiting(games)]:
            await asyncio.wait(tasks, timeout=_WAIT_SECONDS)

    async def finish(self) -> None:
        """Cancel the upgrades in progress, which the next start repeats. Stop the loop first."""
        tasks = list(self._busy.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _poll(self) -> None:
        for game_id, host in await self._waiting():
            await asyncio.wait([self._start(game_id, host)])

    async def _waiting(self, *conditions: ColumnElement[bool]) -> list[tuple[str, str]]:
        """Return the id and host of each game to reload now, the earliest deadline first."""
        query = _OLD_OR_HALTED if self._untried else _OLD
        rows = await asyncio.to_thread(
            self._database.rows, query.where(*conditions) if conditions else query
        )
        return [
            (row.id, row.host_id)
            for row in rows
            if (not row.halted or row.id in self._untried)
            and self._retry_at.get(row.id, 0) <= now()
        ]

    def _start(self, game_id: str, host: str) -> asyncio.Task[None]:
        if game_id not in self._busy:
            self._busy[game_id] = asyncio.create_task(self._try_to_reload(game_id, host))
        return self._busy[game_id]

    async def _try_to_reload(self, game_id: str, host: str) -> None:
        try:
            await self._reload_or_halt(game_id, host)
            self._untried.discard(game_id)
        except Exception as error:  # noqa: BLE001 - one game's failure must not stop the others
            log.exception("upgrade postponed", game=game_id)
            wait = min(_FIRST_RETRY_MS << self._failures[game_id], _LAST_RETRY_MS)
            self._retry_at[game_id] = now() + wait
            self._failures[game_id] += 1
            self._overruns[game_id] += isinstance(error, OvertimeError)
        finally:
            del self._busy[game_id]
            self._on_change()

    async def _reload_or_halt(self, game_id: str, host: str) -> None:
        try:
            async with self._pool.ticket(host) as ticket:
                if not (reading := await asyncio.to_thread(self._read, game_id)):
                    return
                seconds = MAX_JOB_SECONDS << self._overruns[game_id]
                reloaded = await self._pool.run_with(ticket, reading.job, seconds)
        except GameFaultError as fault:
            await asyncio.to_thread(halted_games.halt, self._database, game_id, fault)
        else:
            await asyncio.to_thread(self._store, game_id, reading.state, reloaded)

    def _read(self, game_id: str) -> _Reading | None:
        """Return the work for a game, or None if it needs none."""
        with self._database.reading() as db:
            game = db.get(GameRow, game_id)
            if not game or not (
                game_id in self._untried if game.halted else game.rules_version < RULES_VERSION
            ):
                return None
            checkpoint = game_store.read_checkpoint(db, game_id)
            orders = tuple(seat_row.orders for seat_row in game.seat_rows)
            job = partial(game_engine_jobs.reload_game, checkpoint, orders, game.rules_version)
            return _Reading(_state_of(game), job)

    def _store(self, game_id: str, state: object, reloaded: ReloadedGame) -> None:
        with self._database.writing() as db:
            game = rooms.lock_game(db, game_id)
            if not game or _state_of(game) != state:
                return
            written_under, public_info = game.rules_version, reloaded.turn_start.public_info
            if game.phase != "playing":
                public_info = replace(public_info, upgraded_from=None)
            game.notice, game.halted, game.halt_cause = to_plain(public_info), None, None
            game_store.write_turn_start(db, game, reloaded.turn_start)
            told = [
                seat_row.holder_id
                for seat_row, vetted in zip(game.seat_rows, reloaded.orders, strict=True)
                if _replace_orders(game, seat_row, vetted, written_under)
            ]
            _restart_clock(game, reopen=bool(told))
        event = "game upgraded" if written_under < RULES_VERSION else "game resumed"
        log.info(event, game=game_id, written_under=written_under)
        if told:
            self._pusher.notify(game, told)


def _state_of(game: GameRow) -> object:
    revisions = [seat_row.revision for seat_row in game.seat_rows]
    return game.rules_version, game.turn, game.halted, revisions


def _replace_orders(
    game: GameRow, seat_row: SeatRow, vetted: VettedOrders, written_under: int
) -> bool:
    """Store a seat's legal orders. Return whether the turn must wait for its player again.

    The revision stays, so that orders which a device has yet to send still follow it.
    """
    if not seat_row.holder_id:
        return False
    seat_row.orders = vetted.orders
    seat_row.orders_size = len(encode(vetted.orders, check=False)) if vetted.orders else 0
    # An earlier notice of dropped orders holds refusals, which have no migration.
    if vetted.dropped or written_under < RULES_VERSION:
        seat_row.dropped = vetted.dropped or None
    if not (vetted.dropped and game.phase == "playing" and seat_row in rooms.awaited_seats(game)):
        return False
    seat_row.committed = False
    return True


def _restart_clock(game: GameRow, *, reopen: bool) -> None:
    """Give an open turn its whole time again, and have a closed one played now."""
    game.closed, game.lease = game.closed and not reopen, 0
    game.due = now() + (0 if game.closed else 1000 * max(game.pace, UPGRADE_GRACE_SECONDS))
    rooms.apply_changes(game)
