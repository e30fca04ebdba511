"""Plays one game of the farm. It runs in a worker, so all that it takes and gives is pickled."""

import traceback
from dataclasses import dataclass
from functools import partial
from time import perf_counter, process_time

from everylastcity.engine.game import Game
from everylastcity.engine.invariants import check_invariants
from everylastcity.host.farm.ledger import Accounts, Ledger
from everylastcity.host.farm.series import Bout
from everylastcity.host.programs import code
from everylastcity.host.sim import collect_seldom, turn_limit
from everylastcity.kernel.canonical import Plain
from everylastcity.protocol.orders import Commit, Order, Staged
from everylastcity.protocol.setup import Seat
from everylastcity.protocol.view import View
from everylastcity.session.programs.replies import Runner, carry_out, request_for
from everylastcity.session.saves import save, verify
from everylastcity.session.session import IllegalOrderError, Session, ruleset_for, secret_from
from everylastcity.staff import officer
from everylastcity.staff.habits import habits_of


@dataclass(frozen=True, slots=True)
class Result:
    """How a game went. It has no `track` if it was stopped undecided.

    It is `early` if it ended before its last turn. Each seat took `thought` microseconds of CPU
    over `plans` turns. A program's took that long by the clock, and made so many `forfeits`.
    `remark` is the first thing that went wrong with any.
    """

    winner: Seat | None
    track: str | None
    early: bool
    thought: tuple[int, ...]
    plans: tuple[int, ...]
    accounts: Accounts
    forfeits: tuple[int, ...]
    remark: str | None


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
    with code.running(bout.codes) as runners:
        return _play(bout, runners)


def _play(bout: Bout, runners: dict[str, Runner]) -> Result | Crash:
    setup, seats = bout.setup, _Seats(bout, runners)
    game = Game.create(setup, ruleset_for(setup), secret_from(setup.seed))
    session = Session(game, [], [None for _ in setup.seats]) if bout.checked else None
    ledger, limit = Ledger(game), turn_limit(game)
    while (turn := game.state.turn) <= limit and not game.state.outcome:
        try:
            for seat in game.awaited():
                seats.play(session or game, game.view(seat))
            if session:
                _check(session, is_last=turn == limit or game.state.outcome is not None)
        except Exception:  # noqa: BLE001  Any fault is what the farm is there to find.
            return Crash(turn, traceback.format_exc(), _save_before(_Seats(bout, runners), turn))
        ledger.count()
    outcome = game.state.outcome
    return Result(
        outcome.winner if outcome else None,
        outcome.track if outcome else None,
        outcome is not None and game.state.turn <= game.last_turn,
        tuple(round(each * 1e6) for each in seats.thought),
        tuple(seats.plans),
        ledger.accounts,
        tuple(seats.forfeits),
        seats.remark,
    )


class _Seats:
    """Whoever plays each seat of one game, and what they have cost."""

    def __init__(self, bout: Bout, runners: dict[str, Runner]) -> None:
        self.bout, self._runners = bout, runners
        seats = bout.setup.seats
        self.memories: list[Plain] = [None for _ in seats]
        self.thought = [0.0 for _ in seats]
        self.plans, self.forfeits = [0 for _ in seats], [0 for _ in seats]
        self.remark: str | None = None

    def play(self, game: Game | Session, view: View) -> None:
        """Give a seat's orders, and commit."""
        seat, chosen = view.seat, self.bout.setup.seats[view.seat]
        clock = perf_counter if chosen.program else process_time
        memory, began = self.memories[seat], clock()
        orders: list[Staged] = []
        if chosen.program:
            reply = self._runners[chosen.program.hash](request_for(view, memory))
            memory, remark = carry_out(reply, seat, view.turn, memory, partial(game.apply, seat))
            if remark:
                self.forfeits[seat] += remark.forfeit
                self.remark = self.remark or code.in_words(remark, chosen.program.name)
        else:
            changed = seat == self.bout.changed
            habits = habits_of(chosen.player, chosen.personality) if changed else None
            orders, memory = officer.plan(view, memory, habits and habits.changed(self.bout.habits))
        self.memories[seat] = memory
        self.thought[seat] += clock() - began
        self.plans[seat] += 1
        _give(game, seat, (*orders, Commit(view.turn)))


def _check(session: Session, *, is_last: bool) -> None:
    check_invariants(session.game.rules, session.game.world, session.game.state)
    if is_last:
        verify(save(session))


def _give(game: Game | Session, seat: Seat, orders: tuple[Order, ...]) -> None:
    for order in orders:
        if refusal := game.apply(seat, order):
            raise IllegalOrderError(f"an order of seat {seat} is refused: {refusal}")


def _save_before(seats: _Seats, turn: int) -> bytes:
    """Play the game again, this time with its history, up to the turn that failed."""
    session = Session.start(seats.bout.setup, secret_from(seats.bout.setup.seed))
    session.memories = seats.memories
    while session.turn < turn:
        for seat in session.awaited_ais():
            seats.play(session, session.view(seat))
    return save(session, compress=True)
