"""Plays one game of the farm. It runs in a worker, so all that it takes and gives is pickled."""

import traceback
from dataclasses import dataclass
from time import process_time

from everylastcity.engine.game import Game
from everylastcity.engine.invariants import check_invariants
from everylastcity.host.farm.ledger import Accounts, Ledger
from everylastcity.host.farm.series import Bout
from everylastcity.host.sim import collect_seldom, turn_limit
from everylastcity.kernel.canonical import Plain
from everylastcity.protocol.orders import Commit, Order, Staged
from everylastcity.protocol.setup import Seat
from everylastcity.protocol.view import View
from everylastcity.session.saves import save, verify
from everylastcity.session.session import IllegalOrderError, Session, ruleset_for, secret_from
from everylastcity.staff import officer
from everylastcity.staff.habits import habits_of


@dataclass(frozen=True, slots=True)
class Result:
    """How a game went. It has no `track` if it was stopped undecided.

    It is `early` if it ended before its last turn. Each seat took `thought` microseconds of CPU
    over `plans` turns.
    """

    winner: Seat | None
    track: str | None
    early: bool
    thought: tuple[int, ...]
    plans: tuple[int, ...]
    accounts: Accounts


@dataclass(frozen=True, slots=True)
class Crash:
    """A game that raised on `turn`, and a save of it as that turn began."""

    turn: int
    traceback: str
    save: bytes


def play(bout: Bout) -> Result | Crash:
    """The game that `everylastcity sim` would play. Only one that is checked is recorded.

    Raises `MapError` or `SetupError` if there can be no such game.
    """
    collect_seldom()
    setup = bout.setup
    game = Game.create(setup, ruleset_for(setup), secret_from(setup.seed))
    session = Session(game, [], [None for _ in setup.seats]) if bout.checked else None
    ledger, limit = Ledger(game), turn_limit(game)
    memories: list[Plain] = [None for _ in setup.seats]
    thought, plans = [0.0 for _ in setup.seats], [0 for _ in setup.seats]
    while (turn := game.state.turn) <= limit and not game.state.outcome:
        try:
            for seat in game.awaited():
                view, began = game.view(seat), process_time()
                orders, memories[seat] = _plan(bout, view, memories[seat])
                thought[seat] += process_time() - began
                plans[seat] += 1
                _give(session or game, seat, (*orders, Commit(turn)))
            if session:
                _check(session, is_last=turn == limit or game.state.outcome is not None)
        except Exception:  # noqa: BLE001  Any fault is what the farm is there to find.
            return Crash(turn, traceback.format_exc(), _save_before(bout, turn))
        ledger.count()
    outcome = game.state.outcome
    return Result(
        outcome.winner if outcome else None,
        outcome.track if outcome else None,
        outcome is not None and game.state.turn <= game.last_turn,
        tuple(round(each * 1e6) for each in thought),
        tuple(plans),
        ledger.accounts,
    )


def _plan(bout: Bout, view: View, memory: Plain) -> tuple[list[Staged], Plain]:
    seat = bout.setup.seats[view.seat]
    changed = view.seat == bout.changed
    habits = habits_of(seat.player, seat.personality).changed(bout.habits) if changed else None
    return officer.plan(view, memory, habits)


def _check(session: Session, *, is_last: bool) -> None:
    check_invariants(session.game.rules, session.game.world, session.game.state)
    if is_last:
        verify(save(session))


def _give(game: Game | Session, seat: Seat, orders: tuple[Order, ...]) -> None:
    for order in orders:
        if refusal := game.apply(seat, order):
            raise IllegalOrderError(f"an order of seat {seat} is refused: {refusal}")


def _save_before(bout: Bout, turn: int) -> bytes:
    """Play the game again, this time with its history, up to the turn that failed."""
    session = Session.start(bout.setup, secret_from(bout.setup.seed))
    while session.turn < turn:
        for seat in session.awaited_ais():
            orders, session.memories[seat] = _plan(bout, session.view(seat), session.memories[seat])
            session.submit(seat, orders)
    return save(session, compress=True)
