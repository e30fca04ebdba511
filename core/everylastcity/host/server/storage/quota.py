"""Storage quotas. They refuse new data, but never stop a running game.

An account is charged for its saves, career and orders, and in full for every game whose room it is
in. So it cannot pass a game's cost to another account, and it can always make room by leaving one.
"""

from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from everylastcity.host.server.limits import MIB, RESERVED_SPACE
from everylastcity.host.server.storage.database import Database
from everylastcity.host.server.storage.tables import (
    AccountRow,
    CareerRow,
    GameRow,
    MemberRow,
    SaveRow,
    SeatRow,
)
from everylastcity.host.server.web.errors import RefusedError

_GAMES = select(func.coalesce(func.sum(GameRow.history_size + GameRow.position_size), 0))
_ORDERS = select(func.coalesce(func.sum(SeatRow.orders_size), 0))
_SAVES = select(func.coalesce(func.sum(SaveRow.size), 0))
_CAREERS = select(func.coalesce(func.sum(CareerRow.size), 0))


@dataclass(frozen=True, slots=True)
class Quota:
    """The bytes that one account and the whole server may store."""

    database: Database
    account_bytes: int
    server_bytes: int

    def check(self, account: str, size: int) -> None:
        """Raise `RefusedError` if `reserve` would, without taking a lock."""
        with self.database.reading() as db:
            self._check_account(db, account, size)
            self._check_server(db, size)

    def reserve(self, db: Session, account: str, size: int, *, stored: bool = False) -> None:
        """Raise `RefusedError` unless `size` more bytes fit in the quotas.

        Bytes that are `stored` already count only against the account. The account stays locked
        until the transaction ends, so two requests cannot both claim the same free space.
        """
        db.get(AccountRow, account, with_for_update={"key_share": True})
        self._check_account(db, account, size)
        if not stored:
            self._check_server(db, size)

    def _check_account(self, db: Session, account: str, size: int) -> None:
        games = (
            db.scalar(_GAMES.join_from(GameRow, MemberRow).where(MemberRow.account_id == account))
            or 0
        )
        saves = db.scalar(_SAVES.where(SaveRow.account_id == account)) or 0
        orders = db.scalar(_ORDERS.where(SeatRow.holder_id == account)) or 0
        career = db.scalar(_CAREERS.where(CareerRow.account_id == account)) or 0
        if games + saves + orders + career + size > self.account_bytes:
            room = f"An account has room for {self.account_bytes // MIB} MiB of games and saves"
            raise RefusedError("conflict", f"{room}. Leave a game or delete a save.")

    def _check_server(self, db: Session, size: int) -> None:
        total = sum(db.scalar(part) or 0 for part in (_GAMES, _SAVES, _ORDERS, _CAREERS))
        if total + size > self.server_bytes or not self.database.has_space(size + RESERVED_SPACE):
            cause = "The server has no room for more games or saves. Tell whoever runs it."
            raise RefusedError("conflict", cause)
