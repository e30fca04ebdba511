"""A game's room: its members, seats, votes and deadline."""

import secrets
from collections.abc import Iterable
from typing import Any

from sqlalchemy import Select, bindparam, func, select
from sqlalchemy.orm import Session, joinedload, lazyload

from everylastcity.host.server.limits import MAX_GAMES, MAX_MEMBERS, now
from everylastcity.host.server.processes.game_engine_jobs import (
    SeatInput,
    TurnStart,
)
from everylastcity.host.server.processes.game_faults import halt_message
from everylastcity.host.server.storage.game_store import write_turn_start
from everylastcity.host.server.storage.quota import Quota
from everylastcity.host.server.storage.tables import AccountRow, GameRow, MemberRow, SeatRow
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.versions import RULES_VERSION
from everylastcity.session.saved_mode_and_challenge import REPLACEMENT_AI

_LOCK = select(GameRow.id).where(GameRow.id == bindparam("id")).with_for_update()
_WITH_SEATS = (
    select(GameRow)
    .where(GameRow.id == bindparam("id"))
    .options(joinedload(GameRow.seat_rows), lazyload(GameRow.members))
    .execution_options(populate_existing=True)
)


def lock_game(db: Session, game_id: str) -> GameRow | None:
    """Return a game, locked until the transaction ends, or None if there is no such game."""
    # In one statement, PostgreSQL would read the seats as they were before it waited for the lock.
    db.connection().execute(_LOCK, {"id": game_id})
    return db.scalars(_WITH_SEATS, {"id": game_id}).unique().one_or_none()


def games_of(account: str) -> Select[GameRow]:
    """Return a query for the games whose rooms an account is in."""
    return select(GameRow).join(MemberRow).where(MemberRow.account_id == account)


def require_member(game: GameRow | None, account: str) -> GameRow:
    """Return the game if the account is in its room. Otherwise refuse with `not_found`."""
    if game is None or all(member.account_id != account for member in game.members):
        raise RefusedError("not_found", "You are in no such game.")
    return game


def require_playable(game: GameRow) -> None:
    """Refuse unless a game's checkpoint, Views and orders are fit for this release to use."""
    if game.halted:
        raise RefusedError("halted", halt_message(game.halted))
    if game.rules_version != RULES_VERSION:
        cause = "The server is moving this game to a new release. Try again in a moment."
        raise RefusedError("unavailable", cause)


def seat_of(game: GameRow, account: str) -> SeatRow | None:
    """Return the seat that an account holds, or None."""
    return next((seat_row for seat_row in game.seat_rows if seat_row.holder_id == account), None)


def require_own_seat(game: GameRow, account: str, seat: int) -> SeatRow:
    """Return a seat if the account holds it. Otherwise refuse with `forbidden`."""
    seat_row = seat_of(game, account)
    if seat_row is None or seat_row.number != seat:
        raise RefusedError("forbidden", "That seat is not yours.")
    return seat_row


def require_lobby_seat(game: GameRow, seat: int) -> SeatRow:
    """Return a seat of a game that has not begun. Otherwise refuse."""
    if game.phase != "lobby":
        raise RefusedError("conflict", "The game has begun.")
    if seat >= len(game.seat_rows) or game.seat_rows[seat].out:
        raise RefusedError("not_found", "The game has no such seat.")
    return game.seat_rows[seat]


def require_seat_in_started_game(
    db: Session, game_id: str, seat: int, account: str
) -> tuple[GameRow, SeatRow]:
    """Return a game and the account's seat in it, and refuse unless it has begun and is playable.

    In the lobby a player could change seats and so see every View.
    """
    game = require_member(db.get(GameRow, game_id), account)
    seat_row = require_own_seat(game, account, seat)
    if game.phase == "lobby":
        raise RefusedError("conflict", "The game has not begun.")
    require_playable(game)
    return game, seat_row


def awaited_seats(game: GameRow) -> list[SeatRow]:
    """Return the seats that a turn waits for: held by a player who is neither out nor away."""
    return [
        seat_row
        for seat_row in game.seat_rows
        if seat_row.holder_id and not (seat_row.out or seat_row.away)
    ]


def seat_inputs(seat_rows: Iterable[Any], *, replace_absent: bool) -> tuple[SeatInput, ...]:
    """Return each seat's player and orders. With `replace_absent`, the AI plays away seats."""
    return tuple(
        SeatInput(
            REPLACEMENT_AI if replace_absent and seat_row.away else seat_row.player,
            seat_row.orders,
            not seat_row.revision,
        )
        for seat_row in seat_rows
    )


def open_lobby(
    db: Session, quota: Quota, host: str, seat: int, turn_start: TurnStart, **options: object
) -> GameRow:
    """Store a new game with its `host` in `seat`. The `options` are its name, pace and listing."""
    quota.reserve(db, host, turn_start.size)
    scores = turn_start.public_info.scores
    seat_rows = [SeatRow(number=number, player=score.player) for number, score in enumerate(scores)]
    seat_rows[seat].holder_id = host
    game = GameRow(
        id=secrets.token_urlsafe(12),
        invitation=secrets.token_hex(12),
        host_id=host,
        known_map=turn_start.known_map,
        seat_rows=seat_rows,
        members=[_new_member(db, host)],
        **options,
    )
    db.add(game)
    begin_turn(db, game, turn_start)
    apply_changes(game)
    return game


def enter(db: Session, quota: Quota, game: GameRow, account: str) -> None:
    """Add an account to a room, without a seat, unless it is there already."""
    if any(member.account_id == account for member in game.members):
        return
    if len(game.members) >= MAX_MEMBERS:
        raise RefusedError("conflict", f"That room is full: it holds {MAX_MEMBERS}.")
    quota.reserve(db, account, game.history_size + game.position_size, stored=True)
    game.members.append(_new_member(db, account))
    apply_changes(game)


def _new_member(db: Session, caller: str) -> MemberRow:
    if (db.scalar(select(func.count()).where(MemberRow.account_id == caller)) or 0) >= MAX_GAMES:
        raise RefusedError("conflict", f"You are in {MAX_GAMES} games. Leave one first.")
    if (account := db.get(AccountRow, caller)) is None:
        raise RefusedError("unknown_device", "This account has been deleted.")
    return MemberRow(account_id=caller, account=account)


def begin_turn(db: Session, game: GameRow, turn_start: TurnStart) -> None:
    """Store a game at the start of a turn, and reset its seats' orders."""
    game.turn, game.notice = turn_start.turn, to_plain(turn_start.public_info)
    game.due, game.closed, game.lease = None, False, 0
    game.halted = game.halt_cause = None
    for seat_row, score in zip(game.seat_rows, turn_start.public_info.scores, strict=True):
        seat_row.out, seat_row.committed, seat_row.revision, seat_row.orders = (
            score.out,
            False,
            0,
            [],
        )
        seat_row.orders_size, seat_row.dropped = 0, None
    if game in db.new:
        db.flush()
    write_turn_start(db, game, turn_start)
    if turn_start.public_info.outcome:
        game.phase = "over"


def vacate(game: GameRow, seat_row: SeatRow) -> None:
    """Take a seat from its holder. Once the game has begun, the AI keeps the seat for good."""
    seat_row.holder_id, seat_row.pace, seat_row.orders, seat_row.receipt = None, None, [], None
    seat_row.orders_size, seat_row.dropped = 0, None
    seat_row.ready = seat_row.away = seat_row.releases = seat_row.committed = False
    if game.phase == "playing":
        seat_row.player = REPLACEMENT_AI


def leave(db: Session, game: GameRow, account: str) -> None:
    """Remove an account from a room, and delete the game if the room is then empty."""
    game.members = [member for member in game.members if member.account_id != account]
    if seat_row := seat_of(game, account):
        vacate(game, seat_row)
    if not game.members:
        _withdraw_as_rematch(db, game)
        db.delete(game)
        return
    if game.host_id == account:
        holders = (seat_row.holder_id for seat_row in game.seat_rows if seat_row.holder_id)
        game.host_id = next(holders, game.members[0].account_id)
    apply_changes(game)


def _withdraw_as_rematch(db: Session, game: GameRow) -> None:
    """Stop offering a game as the rematch of an earlier one, which can then have another."""
    for earlier_id in db.scalars(select(GameRow.id).filter_by(rematch_id=game.id)).all():
        db.flush()
        if earlier := lock_game(db, earlier_id):
            earlier.rematch_id = earlier.rematch_by = None
            apply_changes(earlier)


def apply_changes(game: GameRow) -> None:
    """Update a game's phase, pace and deadline after any change to it.

    This also raises its version, so that its members are notified.
    """
    humans = [
        seat_row for seat_row in game.seat_rows if seat_row.player == "human" and not seat_row.out
    ]
    all_ready = humans and all(seat_row.ready for seat_row in humans)
    if game.phase == "lobby" and all_ready and not game.halted:
        game.phase = "playing"
    if game.phase == "playing" and not humans:
        game.phase = "over"
    if game.phase == "playing" and all(seat_row.releases for seat_row in humans):
        game.phase = "moved"
    waited_for = awaited_seats(game)
    match list({seat_row.pace for seat_row in waited_for}):
        case [int(pace)]:
            game.pace, game.due = pace, game.due if game.closed else None
            for seat_row in game.seat_rows:
                seat_row.pace = None
    if game.phase != "playing" or game.halted or not (waited_for or game.closed):
        game.due = None
    elif not game.closed and all(seat_row.committed for seat_row in waited_for):
        game.due, game.closed = now(), True
    elif game.due is None:
        game.due = now() + 1000 * game.pace
    game.version, game.touched = game.version + 1, now()
