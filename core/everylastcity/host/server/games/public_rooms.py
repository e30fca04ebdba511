"""Builds the Room that a game's members are sent."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import bindparam, select

from everylastcity.host.server.limits import now
from everylastcity.host.server.processes.game_engine_jobs import PublicGameInfo
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.tables import AccountRow, GameRow, MemberRow, SeatRow
from everylastcity.host.server.web.response_bodies import RematchOffer, Room, RoomSeat
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain
from everylastcity.protocol.victory_progress import PublicSeat

_IDS = bindparam("ids", expanding=True, type_=GameRow.id.type)
_GAMES = select(GameRow.__table__).where(GameRow.id.in_(_IDS)).order_by(GameRow.touched.desc())
_SEATS = (
    select(SeatRow.game_id, SeatRow.number, SeatRow.player, SeatRow.holder_id, SeatRow.out)
    .add_columns(SeatRow.ready, SeatRow.committed, SeatRow.away, SeatRow.pace, SeatRow.releases)
    .where(SeatRow.game_id.in_(_IDS))
    .order_by(SeatRow.number)
)
_ACCOUNTS = (
    select(MemberRow.game_id, AccountRow.id, AccountRow.name, AccountRow.online_until)
    .join_from(MemberRow, AccountRow)
    .where(MemberRow.game_id.in_(_IDS))
)


@dataclass(frozen=True, slots=True)
class SharedRoom:
    """A Room as a stranger sees it, and the ids of the accounts in it."""

    room: Room
    members: list[str]
    host: str
    #: The seat of each account that holds one.
    seats: dict[str, int]

    def seen_by(self, account: str) -> Room:
        """Return the Room that an account is sent."""
        return replace(self.room, hosting=self.host == account, seat=self.seats.get(account))


def room_of(game: GameRow, account: str) -> Room:
    """Return the Room that an account is sent. Only `hosting` and `seat` depend on who asks."""
    accounts = [member.account for member in game.members]
    return _shared_room(game, game.seat_rows, accounts).seen_by(account)


def read_rooms(database: Database, ids: Collection[str]) -> list[SharedRoom]:
    """Return the rooms of some games, most recently changed first.

    This reads plain rows, which is much quicker than loading each `GameRow`.
    """
    seat_rows: dict[str, list[Any]] = defaultdict(list)
    accounts: dict[str, list[Any]] = defaultdict(list)
    with database.snapshot() as connection:
        games = connection.execute(_GAMES, {"ids": list(ids)}).all()
        for query, found in ((_SEATS, seat_rows), (_ACCOUNTS, accounts)):
            for row in connection.execute(query, {"ids": list(ids)}):
                found[row.game_id].append(row)
    return [_shared_room(game, seat_rows[game.id], accounts[game.id]) for game in games]


def _public_info_of(game: Any, seat_rows: Sequence[Any]) -> PublicGameInfo:
    """Return a game's public facts, or blank ones if it is not upgraded and they do not parse."""
    try:
        return from_plain(PublicGameInfo, game.notice)
    except SchemaError:
        scores = tuple(
            PublicSeat(f"Seat {row.number + 1}", row.player, 0, 0, row.out, ()) for row in seat_rows
        )
        return PublicGameInfo("", 0, scores, None)


def _shared_room(game: Any, seat_rows: Sequence[Any], accounts: Sequence[Any]) -> SharedRoom:
    """Build a room from rows of three tables, which may be plain rows or mapped objects."""
    public_info, moment = _public_info_of(game, seat_rows), now()
    members = {account.id: account for account in accounts}
    seats = {row.holder_id: row.number for row in seat_rows if row.holder_id}

    def room_seat(row: Any) -> RoomSeat:
        holder = members.get(row.holder_id)
        name, online = (holder.name, holder.online_until > moment) if holder else (None, False)
        state = row.ready, row.committed, row.away, row.pace, row.releases
        return RoomSeat(row.player, name, online, *state)

    room = Room(
        id=game.id,
        version=game.version,
        name=game.name,
        phase=game.phase,
        invitation=game.invitation,
        listed=game.listed,
        tier=public_info.tier,
        known_map=game.known_map,
        turn=game.turn,
        last_turn=public_info.last_turn,
        pace=game.pace,
        left=None if game.due is None else max(0, game.due - moment),
        hosting=False,
        seat=None,
        berths=tuple(map(room_seat, seat_rows)),
        spectators=len(members) - len(seats),
        scores=public_info.scores,
        outcome=public_info.outcome,
        halted=game.halted,
        rematch=RematchOffer(game.rematch_id, game.rematch_by) if game.rematch_id else None,
    )
    return SharedRoom(room, list(members), game.host_id, seats)
