"""Moves a guest's games and career to the account that its player has signed in to."""

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from everylastcity.host.server.games import erase_player_name, rooms
from everylastcity.host.server.limits import MAX_GAMES
from everylastcity.host.server.storage import career_store
from everylastcity.host.server.storage.tables import (
    AccountRow,
    DeviceRow,
    GameRow,
    MemberRow,
    SaveRow,
)
from everylastcity.host.server.web.errors import RefusedError


def merge(db: Session, guest_id: str, account_id: str) -> None:
    """Move the guest's rooms, seats and career to an account, and delete the guest.

    Raises `RefusedError` if anything would be lost.
    """
    guest, account = db.get(AccountRow, guest_id), db.get_one(AccountRow, account_id)
    if guest is None or guest is account:
        raise RefusedError("conflict", "This device is signed in to that account already.")
    devices = db.scalar(select(func.count()).where(DeviceRow.account_id == guest_id))
    saves = db.scalar(select(func.count()).where(SaveRow.account_id == guest_id))
    if guest.passphrase or devices != 1 or saves:
        raise RefusedError(
            "conflict",
            "This account has more than games in it. Give it a passphrase, then sign out first.",
        )
    erase_player_name.replace_name(db, guest_id, account.name)
    own = (
        select(MemberRow.game_id)
        .where(MemberRow.account_id == guest_id)
        .order_by(MemberRow.game_id)
    )
    for game_id in db.scalars(own).all():
        if game := rooms.lock_game(db, game_id):
            _hand_over(db, game, guest_id, account)
    db.flush()
    if (db.scalar(select(func.count()).where(MemberRow.account_id == account_id)) or 0) > MAX_GAMES:
        raise RefusedError("conflict", f"That would make over {MAX_GAMES} games. Leave some first.")
    career_store.move(db, guest_id, account_id)
    db.execute(delete(AccountRow).where(AccountRow.id == guest_id))


def _hand_over(db: Session, game: GameRow, guest_id: str, account: AccountRow) -> None:
    seat_row = rooms.seat_of(game, guest_id)
    if seat_row and not rooms.seat_of(game, account.id):
        seat_row.holder_id = account.id
    elif seat_row and game.phase == "playing" and not seat_row.out:
        raise RefusedError(
            "conflict", f"You and that account both play in {game.name}. Leave that game first."
        )
    if all(member.account_id != account.id for member in game.members):
        game.members.append(MemberRow(account_id=account.id, account=account))
    if game.host_id == guest_id:
        game.host_id = account.id
    rooms.leave(db, game, guest_id)
