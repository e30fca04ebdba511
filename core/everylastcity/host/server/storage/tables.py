"""The database's tables. A change here needs a migration."""

from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, BigInteger, ForeignKey, String
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

from everylastcity.host.server.web.response_bodies import HaltReason, Phase
from everylastcity.protocol.game_setup import Player
from everylastcity.protocol.versions import RULES_VERSION

Time = Annotated[int, mapped_column(BigInteger)]


def _part_of(table: str) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), primary_key=True)


class Base(DeclarativeBase):
    """The base class of every table."""

    type_annotation_map: ClassVar = {Any: JSON(none_as_null=True)}


class SettingRow(Base):
    """A value that all the processes of a server share."""

    __tablename__ = "settings"
    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class AccountRow(Base):
    """A player. One with a `passphrase` signs in by `handle`.

    `passphrase` and the `pairing` code are stored as hashes.
    """

    __tablename__ = "accounts"
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    handle: Mapped[str | None] = mapped_column(unique=True)
    passphrase: Mapped[str | None]
    pairing: Mapped[str | None] = mapped_column(unique=True)
    pairing_until: Mapped[Time] = mapped_column(default=0)
    online_until: Mapped[Time] = mapped_column(default=0)


class DeviceRow(Base):
    """A browser that acts for an account. Its `id` is the hash of its token."""

    __tablename__ = "devices"
    id: Mapped[str] = mapped_column(primary_key=True)
    account_id: Mapped[str] = mapped_column(
        ForeignKey("accounts.id", ondelete="CASCADE"), index=True
    )
    admitted: Mapped[Time]
    subscription: Mapped[Any] = mapped_column(nullable=True)


class SaveRow(Base):
    """A save that an account syncs between its own devices. The server never opens it."""

    __tablename__ = "saves"
    account_id: Mapped[str] = _part_of("accounts")
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    turn: Mapped[int]
    saved_at: Mapped[Time]
    size: Mapped[int]
    data: Mapped[bytes] = mapped_column(deferred=True)


class CareerRow(Base):
    """One result of an account's career, as JSON. It never changes, and only pages read it."""

    __tablename__ = "career_results"
    account_id: Mapped[str] = _part_of("accounts")
    id: Mapped[str] = mapped_column(primary_key=True)
    size: Mapped[int]
    data: Mapped[str]


class SeatRow(Base):
    """A seat in a game, with its orders for the current turn."""

    __tablename__ = "chairs"
    game_id: Mapped[str] = _part_of("games")
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    player: Mapped[Player] = mapped_column(String)
    holder_id: Mapped[str | None] = mapped_column(ForeignKey("accounts.id"), index=True)
    out: Mapped[bool] = mapped_column(default=False)
    ready: Mapped[bool] = mapped_column(default=False)
    away: Mapped[bool] = mapped_column(default=False)
    missed: Mapped[int] = mapped_column(default=0)
    pace: Mapped[int | None]
    releases: Mapped[bool] = mapped_column(default=False)
    committed: Mapped[bool] = mapped_column(default=False)
    revision: Mapped[int] = mapped_column(default=0)
    #: The hash of the last acknowledged orders, used to recognise a repeated request.
    receipt: Mapped[str | None]
    orders: Mapped[Any] = mapped_column(nullable=False, default=list, deferred=True)
    #: The size of `orders` in bytes, which counts against quotas.
    orders_size: Mapped[int] = mapped_column(default=0, server_default="0")
    #: A `DroppedOrder`, as JSON, for each order of this turn that newer rules did not allow.
    dropped: Mapped[Any] = mapped_column(nullable=True, deferred=True)
    #: Once the game has a rematch, the seat that this seat's player has there.
    rematch_seat: Mapped[int | None]


class MemberRow(Base):
    """An account that is in a game's room, as a player or a spectator."""

    __tablename__ = "members"
    game_id: Mapped[str] = _part_of("games")
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True, index=True)
    account: Mapped[AccountRow] = relationship(lazy="joined", innerjoin=True)


class GameRow(Base):
    """A game's public data. Any transaction that changes a game locks this row first."""

    __tablename__ = "games"
    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    invitation: Mapped[str] = mapped_column(unique=True)
    listed: Mapped[bool]
    host_id: Mapped[str]
    phase: Mapped[Phase] = mapped_column(String, default="lobby")
    known_map: Mapped[bool]
    turn: Mapped[int]
    #: A `PublicGameInfo`, as JSON.
    notice: Mapped[Any] = mapped_column(nullable=False)
    pace: Mapped[int]
    #: When the turn is to be resolved. A `closed` turn accepts no more orders.
    due: Mapped[Time | None] = mapped_column(index=True)
    closed: Mapped[bool] = mapped_column(default=False)
    #: Until this time one process is resolving the turn, and the others leave it alone.
    lease: Mapped[Time] = mapped_column(default=0)
    version: Mapped[int] = mapped_column(default=0)
    touched: Mapped[Time] = mapped_column(default=0, index=True)
    #: The size in bytes of the history records, and of the checkpoint and Views, for quotas.
    history_size: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    position_size: Mapped[int] = mapped_column(BigInteger, default=0, server_default="0")
    #: The version of the rules that wrote the checkpoint, the Views, the `notice` and the orders.
    rules_version: Mapped[int] = mapped_column(server_default="1", index=True)
    #: Why the game cannot be loaded or played. Only the server's host may see `halt_cause`.
    halted: Mapped[HaltReason | None] = mapped_column(String)
    halt_cause: Mapped[str | None]
    #: The game that was made as this one's rematch, and the seat of this game that asked for it.
    rematch_id: Mapped[str | None] = mapped_column(index=True)
    rematch_by: Mapped[int | None]

    seat_rows: Mapped[list[SeatRow]] = relationship(
        lazy="selectin", order_by=SeatRow.number, cascade="all, delete-orphan"
    )
    members: Mapped[list[MemberRow]] = relationship(lazy="selectin", cascade="all, delete-orphan")


#: Matches the games that are waiting to be moved to today's rules.
NEEDS_UPGRADE = (GameRow.rules_version < RULES_VERSION) & GameRow.halted.is_(None)


class CheckpointRow(Base):
    """A game's full state at the start of its turn. No route sends it during play."""

    __tablename__ = "truths"
    game_id: Mapped[str] = _part_of("games")
    checkpoint: Mapped[bytes]


class HistoryRow(Base):
    """One record of a game's history, written once. Number 0 is the opening position."""

    __tablename__ = "records"
    game_id: Mapped[str] = _part_of("games")
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    data: Mapped[bytes]


class ViewRow(Base):
    """A seat's View at the start of the turn, packed by `seat_view_encoding`."""

    __tablename__ = "sights"
    game_id: Mapped[str] = _part_of("games")
    seat: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    view: Mapped[bytes]


class TurnRow(Base):
    """A turn that this server has resolved. The primary key prevents a second resolution."""

    __tablename__ = "turns"
    game_id: Mapped[str] = _part_of("games")
    number: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    hash: Mapped[str]
