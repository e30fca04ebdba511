"""Plays one farm game. It runs in a worker process, so its input and result are pickled."""

import traceback
from dataclasses import dataclass
from functools import partial
from time import perf_counter, process_time

from everylastcity.engine.game import Game
from everylastcity.engine.state_invariants import check_invariants
from everylastcity.formats.save.save_file import save
from everylastcity.formats.save.verify_save import verify
from everylastcity.host.ai_match_farm.seat_metrics.seat_recorder import SeatMetrics, SeatRecorder
from everylastcity.host.ai_match_farm.series_spec import GameSpec
from everylastcity.host.ai_match_farm.snowball_metrics import GameMetrics, MetricsRecorder
from everylastcity.host.archived_ai_seats import ArchivedAiSeats, UnplayableSeatError
from everylastcity.host.programs import bot_and_plugin_runners
from everylastcity.host.simulate_ai_game import reduce_garbage_collection, turn_limit
from everylastcity.kernel.canonical_json import Plain
from everylastcity.programs.requests_and_replies import Runner, apply_reply, request_for
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.orders import Commit, Order, Staged
from everylastcity.protocol.seat_view import View
from everylastcity.session.session import IllegalOrderError, Session, ruleset_for, secret_from
from everylastcity.staff import plan_ai_turn
from everylastcity.staff.ai_tuning_parameters import habits_of
from everylastcity.upgrades.archive_process import ArchiveProcesses
from everylastcity.upgrades.maps_by_generator_version import map_for


@dataclass(frozen=True, slots=True)
class FarmGameResult:
    """The result of one game, as stored in the journal.

    `track` is None if the game was stopped undecided, and `early` is true if it ended before its
    last turn. For each seat, `thought` is the planning time in microseconds (CPU time, or wall time
    for a program or an old release), `plans` is the number of turns planned, `forfeits` the number
    forfeited, and `dropped` the number of an old release's orders that today's rules refused.
    `slowest` is its longest planning time for one turn, and `chances` has its estimate of its
    chance to win on each turn that it planned. `remark` describes the first fault of any program.
    """

    winner: Seat | None
    track: str | None
    early: bool
    thought: tuple[int, ...]
    plans: tuple[int, ...]
    accounts: GameMetrics
    forfeits: tuple[int, ...]
    dropped: tuple[int, ...]
    remark: str | None
    slowest: tuple[int, ...]
    chances: tuple[tuple[int | None, ...], ...]
    seats: tuple[SeatMetrics, ...]


@dataclass(frozen=True, slots=True)
class FarmGameCrash:
    """A game that raised an exception on `turn`, with a save from the start of that turn."""

    turn: int
    traceback: str
    save: bytes


def play_farm_game(spec: GameSpec) -> FarmGameResult | FarmGameCrash:
    """Play the same game as `everylastcity sim`. History is kept only if it is `checked`.

    Raises `MapError`, `SetupError` or `UnplayableSeatError` if the game cannot be set up.
    """
    reduce_garbage_collection()
    with bot_and_plugin_runners.open_runners(spec.codes) as runners, ArchiveProcesses() as archives:
        return _play(spec, runners, archives)


def _play(
    spec: GameSpec, runners: dict[str, Runner], archives: ArchiveProcesses
) -> FarmGameResult | FarmGameCrash:
    setup, seats = spec.setup, _SeatPlayers(spec, runners, archives)
    rules = ruleset_for(setup)
    game = Game.create(setup, rules, secret_from(setup.seed), archives.run(map_for(rules, setup)))
    session = Session(game, [], [None for _ in setup.seats]) if spec.checked else None
    recorder, seat_recorder, limit = MetricsRecorder(game), SeatRecorder(game), turn_limit(game)
    while (turn := game.state.turn) <= limit and not game.state.outcome:
        try:
            for seat in game.awaited():
                seats.play(session or game, game.view(seat))
            if session:
                _check(session, is_last=turn == limit or game.state.outcome is not None)
        except UnplayableSeatError:
            raise
        except Exception:  # noqa: BLE001  Any fault is what the farm is there to find.
            fresh = _SeatPlayers(spec, runners, archives)
            return FarmGameCrash(turn, traceback.format_exc(), _save_before(fresh, turn))
        recorder.record_turn()
        seat_recorder.record_turn()
    outcome = game.state.outcome
    return FarmGameResult(
        outcome.winner if outcome else None,
        outcome.track if outcome else None,
        outcome is not None and game.state.turn <= game.last_turn,
        tuple(round(sum(each) * 1e6) for each in seats.seconds),
        tuple(map(len, seats.seconds)),
        recorder.metrics,
        tuple(seats.forfeits),
        tuple(seats.archived.dropped[seat] for seat in range(len(setup.seats))),
        seats.remark,
        tuple(round(max(each, default=0) * 1e6) for each in seats.seconds),
        tuple(map(tuple, seats.chances)),
        seat_recorder.metrics,
    )


class _SeatPlayers:
    """Plays the seats of one game, and records each seat's memory, planning times and chances."""

    def __init__(
        self, spec: GameSpec, runners: dict[str, Runner], archives: ArchiveProcesses
    ) -> None:
        self.spec, self._runners = spec, runners
        self.archived = ArchivedAiSeats(spec.releases, archives)
        seats = spec.setup.seats
        self.memories: list[Plain] = [None for _ in seats]
        self.seconds: list[list[float]] = [[] for _ in seats]
        self.chances: list[list[int | None]] = [[] for _ in seats]
        self.forfeits = [0 for _ in seats]
        self.remark: str | None = None

    def play(self, game: Game | Session, view: View) -> None:
        """Plan and apply a seat's orders, then commit."""
        seat, chosen = view.seat, self.spec.setup.seats[view.seat]
        clock = perf_counter if chosen.program or seat in self.archived else process_time
        memory, began = self.memories[seat], clock()
        orders: list[Staged] = []
        if seat in self.archived:
            self.archived.stage(game, view)
        elif chosen.program:
            reply = self._runners[chosen.program.hash](request_for(view, memory))
            memory, problem = apply_reply(reply, seat, view.turn, memory, partial(game.apply, seat))
            if problem:
                self.forfeits[seat] += problem.forfeit
                self.remark = self.remark or bot_and_plugin_runners.describe_program_problem(
                    problem, chosen.program.name
                )
        else:
            changed = seat == self.spec.changed
            habits = habits_of(chosen.player, chosen.personality) if changed else None
            orders, memory = plan_ai_turn.plan(
                view, memory, habits and habits.with_changes(self.spec.habits)
            )
        self.memories[seat] = memory
        self.seconds[seat].append(clock() - began)
        # A program's memory can be anything, and holds no Report.
        report = None if chosen.program else plan_ai_turn.report_in(memory, view.turn)
        self.chances[seat].append(report["estimate"]["chance"] if report else None)
        _apply_orders(game, seat, (*orders, Commit(view.turn)))


def _check(session: Session, *, is_last: bool) -> None:
    check_invariants(session.game.rules, session.game.world, session.game.state)
    if is_last:
        verify(save(session))


def _apply_orders(game: Game | Session, seat: Seat, orders: tuple[Order, ...]) -> None:
    for order in orders:
        if refusal := game.apply(seat, order):
            raise IllegalOrderError(f"an order of seat {seat} is refused: {refusal}")


def _save_before(seats: _SeatPlayers, turn: int) -> bytes:
    """Replay the game with its history up to the turn that failed, and return the save."""
    session = Session.start(seats.spec.setup, secret_from(seats.spec.setup.seed))
    session.memories = seats.memories
    while session.turn < turn:
        for seat in session.awaited_ais():
            seats.play(session, session.view(seat))
    return save(session, compress=True)
