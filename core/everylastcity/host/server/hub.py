"""Tells each connected device of changes to its account's games, and keeps track of presence.

It learns of changes from the database, so it does not matter which process made them.
"""

import asyncio
from dataclasses import dataclass, field

from sqlalchemy import bindparam, select, update

from everylastcity.host.server import rooms
from everylastcity.host.server.database import Database
from everylastcity.host.server.forms import Room, Rooms
from everylastcity.host.server.limits import MOST_SOCKETS, now
from everylastcity.host.server.models import Account, Device, Game, Member
from everylastcity.host.server.refusals import RefusedError
from everylastcity.host.server.rounds import Rounds

#: In milliseconds: between heartbeats, and how long presence outlasts the last one.
_BEAT, _PRESENCE = 20_000, 50_000
#: How far back each round looks. It allows for slow transactions and for clocks that differ.
_HINDSIGHT = 15_000
_LATELY = select(Game.id, Game.version).where(Game.touched > bindparam("since"))


@dataclass(eq=False)
class Listener:
    """One socket. Only a game's latest Room waits for it, so a slow one costs no memory."""

    account: str
    device: str
    dismissed: bool = False
    _waiting: dict[str, Room] = field(default_factory=dict)
    _stirred: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, *changed: Room) -> None:
        """Have a message sent, even if it is empty."""
        self._waiting |= {room.id: room for room in changed}
        self._stirred.set()

    async def news(self) -> Rooms:
        """The next message."""
        await self._stirred.wait()
        self._stirred.clear()
        changed, self._waiting = tuple(self._waiting.values()), {}
        return Rooms(changed, whole=False)


class Hub:
    """This process's sockets."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._listeners: dict[str, set[Listener]] = {}
        self._versions: dict[str, int] = {}
        self._shown: set[str] = set()
        self._beaten = now()
        self.rounds = Rounds(self._round)

    def __len__(self) -> int:
        return sum(map(len, self._listeners.values()))

    def add(self, listener: Listener) -> None:
        """Begin to tell a socket of changes."""
        own = self._listeners.setdefault(listener.account, set())
        if len(own) >= MOST_SOCKETS:
            raise RefusedError("too_often", f"An account can have {MOST_SOCKETS} tabs connected.")
        own.add(listener)
        self.rounds.hasten()

    def remove(self, listener: Listener) -> None:
        """Stop."""
        self._listeners[listener.account].discard(listener)
        if not self._listeners[listener.account]:
            del self._listeners[listener.account]
        self.rounds.hasten()

    async def _round(self) -> None:
        accounts = set(self._listeners)
        if accounts != self._shown:
            await asyncio.to_thread(self._show, accounts - self._shown, self._shown - accounts)
            self._shown = accounts
        if now() > self._beaten + _BEAT:
            await self._beat()
        for game in await asyncio.to_thread(self._changed):
            for member in game.members:
                for listener in self._listeners.get(member.account_id, ()):
                    listener.tell(rooms.room_of(game, member.account_id))

    async def _beat(self) -> None:
        listeners = [each for own in self._listeners.values() for each in own]
        known = await asyncio.to_thread(self._renew, {each.device for each in listeners})
        self._beaten = now()
        for listener in listeners:
            listener.dismissed = listener.device not in known
            listener.tell()

    def _renew(self, devices: set[str]) -> set[str]:
        self._mark(self._shown, now() + _PRESENCE)
        with self._database.reading() as db:
            return set(db.scalars(select(Device.id).where(Device.id.in_(devices))))

    def _show(self, come: set[str], gone: set[str]) -> None:
        self._mark(come, now() + _PRESENCE)
        self._mark(gone, 0)
        theirs = select(Member.game_id).where(Member.account_id.in_(come | gone))
        live = select(Game.id).where(Game.id.in_(theirs), Game.phase.in_(("lobby", "playing")))
        with self._database.writing() as db:
            ids = list(db.scalars(live.order_by(Game.id).with_for_update()))
            touch = update(Game).where(Game.id.in_(ids))
            db.execute(touch.values(version=Game.version + 1, touched=now()))

    def _mark(self, accounts: set[str], until: int) -> None:
        if accounts:
            with self._database.writing() as db:
                some = update(Account).where(Account.id.in_(accounts))
                db.execute(some.values(online_until=until))

    def _changed(self) -> list[Game]:
        versions = dict(self._database.rows(_LATELY, since=now() - _HINDSIGHT))
        games = []
        if ids := [each for each in versions if versions[each] != self._versions.get(each)]:
            with self._database.reading() as db:
                games = list(db.scalars(select(Game).where(Game.id.in_(ids))))
        self._versions = versions
        return games
