"""Tells each connected device about changes to its games, and tracks who is online.

Changes are read from the database, so it does not matter which process made them. A page answers
each message with whether it is visible, and only that answer renews its presence. A client that
never answers, such as a program, is present for as long as it is connected.
"""

import asyncio
from collections import deque
from dataclasses import dataclass, field

from sqlalchemy import bindparam, func, select, update

from everylastcity.host.server.games.public_rooms import SharedRoom, read_rooms
from everylastcity.host.server.limits import MAX_SOCKETS, now
from everylastcity.host.server.polling_loop import PollingLoop
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.tables import (
    NEEDS_UPGRADE,
    AccountRow,
    DeviceRow,
    GameRow,
    MemberRow,
    SeatRow,
)
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.response_bodies import OrdersReceipt, Room, RoomList

#: The time between heartbeats, and how long presence lasts after it is renewed.
_HEARTBEAT_MS, PRESENCE_MS = 20_000, 50_000
#: How far back each poll looks, to allow for slow transactions and clocks that differ.
_LOOK_BACK_MS = 15_000
_RECENT_GAMES = select(GameRow.id, GameRow.version).where(
    GameRow.touched > bindparam("since"), ~NEEDS_UPGRADE
)
_WITH_SEVERAL_DEVICES = (
    select(DeviceRow.account_id).group_by(DeviceRow.account_id).having(func.count() > 1)
)
#: Revisions are sent apart from Rooms, because rivals must not learn when an order is given.
_REVISIONS = (
    select(SeatRow.holder_id, GameRow.id, GameRow.turn, SeatRow.revision)
    .join_from(SeatRow, GameRow)
    .where(
        SeatRow.revision > 0,
        GameRow.phase == "playing",
        SeatRow.holder_id.in_(_WITH_SEVERAL_DEVICES),
    )
)
_ACCOUNTS = bindparam("accounts", expanding=True, type_=AccountRow.id.type)
_SET_ONLINE = update(AccountRow).where(AccountRow.id.in_(_ACCOUNTS))
_LOCK_THEIR_GAMES = (
    select(GameRow.id)
    .where(GameRow.id.in_(select(MemberRow.game_id).where(MemberRow.account_id.in_(_ACCOUNTS))))
    .where(GameRow.phase.in_(("lobby", "playing")))
    .order_by(GameRow.id)
    .with_for_update()
)
_TOUCH = (
    update(GameRow)
    .where(GameRow.id.in_(bindparam("ids")))
    .values(version=GameRow.version + 1, touched=bindparam("moment"))
)
#: The time between two checks of the revisions.
_REVISIONS_INTERVAL_MS = 1000


@dataclass(eq=False)
class Listener:
    """One WebSocket. Only each game's latest Room is queued, so a slow one costs no memory."""

    account: str
    device: str
    signed_out: bool = False
    visible: bool = True
    #: When the page last reported its visibility, or None if it never has.
    reported: int | None = None
    _waiting: dict[str, Room] = field(default_factory=dict)
    _revisions: dict[str, OrdersReceipt] = field(default_factory=dict)
    _new_revisions: dict[str, OrdersReceipt] = field(default_factory=dict)
    _has_message: asyncio.Event = field(default_factory=asyncio.Event)

    def is_present(self) -> bool:
        """Return whether a player is assumed to be looking at this socket's page."""
        return self.visible and (self.reported is None or now() < self.reported + PRESENCE_MS)

    def notify(self, *changed: Room) -> None:
        """Queue a message with these rooms. It is sent even if there are none."""
        self._waiting |= {room.id: room for room in changed}
        self._has_message.set()

    def notify_revision(self, game: str, latest: OrdersReceipt) -> None:
        """Queue a message if this revision of the account's orders is new to the socket."""
        if self._revisions.get(game) != latest:
            self._revisions[game] = self._new_revisions[game] = latest
            self._has_message.set()

    async def next_message(self) -> RoomList:
        """Wait for the next message to send, and return it."""
        await self._has_message.wait()
        self._has_message.clear()
        changed, self._waiting = tuple(self._waiting.values()), {}
        revisions, self._new_revisions = self._new_revisions, {}
        return RoomList(changed, whole=False, revisions=revisions)


class SocketHub:
    """The WebSockets that are connected to this process."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: dict[str, set[Listener]] = {}
        self._versions: dict[str, int] = {}
        self._online: set[str] = set()
        #: The accounts whose presence the next poll renews.
        self._confirmed: set[str] = set()
        #: The accounts that have just signed a device out.
        self._accounts_to_check: deque[str] = deque()
        self._last_heartbeat = self._last_revisions_check = now()
        self.loop = PollingLoop(self._poll)

    def __len__(self) -> int:
        return sum(map(len, self._listeners.values()))

    def add(self, listener: Listener) -> None:
        """Start notifying a socket. Raises `RefusedError` if its account has too many."""
        own = self._listeners.setdefault(listener.account, set())
        if len(own) >= MAX_SOCKETS:
            raise RefusedError("too_often", f"An account can have {MAX_SOCKETS} tabs connected.")
        own.add(listener)
        self.loop.wake()

    def remove(self, listener: Listener) -> None:
        """Stop notifying a socket."""
        self._listeners[listener.account].discard(listener)
        if not self._listeners[listener.account]:
            del self._listeners[listener.account]
        self.loop.wake()

    def report(self, listener: Listener, *, visible: bool) -> None:
        """Note whether a socket's page is visible."""
        listener.visible, listener.reported = visible, now()
        if visible:
            self._confirmed.add(listener.account)
        self.loop.wake()

    def check_devices(self, account: str) -> None:
        """Close an account's signed-out sockets before the next heartbeat. It is thread-safe."""
        self._accounts_to_check.append(account)
        self.loop.wake()

    async def _poll(self) -> None:
        if now() > self._last_heartbeat + _HEARTBEAT_MS:
            await self._heartbeat(self._all())
            self._last_heartbeat = now()
        while self._accounts_to_check:
            await self._heartbeat(list(self._listeners.get(self._accounts_to_check.popleft(), ())))
        present = {listener.account for listener in self._all() if listener.is_present()}
        renewed, self._confirmed = self._confirmed & present & self._online, set()
        if present != self._online:
            await asyncio.to_thread(
                self._publish_presence, present - self._online, self._online - present
            )
            self._online = present
        if renewed:
            await asyncio.to_thread(self._set_online_until, renewed, now() + PRESENCE_MS)
        for shared in await asyncio.to_thread(self._changed_rooms):
            for account in shared.members:
                for listener in self._listeners.get(account, ()):
                    self._notify(listener, shared.seen_by(account))
        if self._listeners and now() > self._last_revisions_check + _REVISIONS_INTERVAL_MS:
            await self._notify_revisions()

    async def _notify_revisions(self) -> None:
        self._last_revisions_check = now()
        rows = await asyncio.to_thread(self._database.rows, _REVISIONS)
        for account, game, turn, revision in rows:
            for listener in self._listeners.get(account, ()):
                listener.notify_revision(game, OrdersReceipt(turn, revision))

    def _all(self) -> list[Listener]:
        return [each for own in self._listeners.values() for each in own]

    def _notify(self, listener: Listener, *changed: Room) -> None:
        listener.notify(*changed)
        if listener.reported is None:
            self._confirmed.add(listener.account)

    async def _heartbeat(self, listeners: list[Listener]) -> None:
        known = await asyncio.to_thread(self._existing_devices, {each.device for each in listeners})
        for listener in listeners:
            listener.signed_out = listener.device not in known
            self._notify(listener)

    def _existing_devices(self, devices: set[str]) -> set[str]:
        with self._database.reading() as db:
            return set(db.scalars(select(DeviceRow.id).where(DeviceRow.id.in_(devices))))

    def _publish_presence(self, come: set[str], gone: set[str]) -> None:
        self._set_online_until(come, now() + PRESENCE_MS)
        self._set_online_until(gone, 0)
        with self._database.writing() as db:
            connection = db.connection()
            if ids := connection.scalars(_LOCK_THEIR_GAMES, {"accounts": [*come, *gone]}).all():
                connection.execute(_TOUCH, {"ids": ids, "moment": now()})

    def _set_online_until(self, accounts: set[str], until: int) -> None:
        if accounts:
            self._database.change(_SET_ONLINE, accounts=list(accounts), online_until=until)

    def _changed_rooms(self) -> list[SharedRoom]:
        versions = dict(self._database.rows(_RECENT_GAMES, since=now() - _LOOK_BACK_MS))
        ids = [each for each in versions if versions[each] != self._versions.get(each)]
        changed = read_rooms(self._database, ids) if ids else []
        self._versions = versions
        return changed
