"""The worker calls that time the core, natively or in a browser, for `everylastcity bench`."""

import gc
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import process_time_ns
from typing import Any

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.game import Game
from everylastcity.engine.world_map import World
from everylastcity.formats.save.save_file import load, save
from everylastcity.kernel.canonical_json import digest
from everylastcity.kernel.dataclass_serialization import from_plain, to_terse
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.protocol.orders import Commit, Order
from everylastcity.safe_json.packed_json import Packed, unpack
from everylastcity.session.session import IllegalOrderError, Session, secret_from
from everylastcity.sim.state import State
from everylastcity.staff.plan_ai_turn import plan


@dataclass(frozen=True, slots=True)
class BenchPosition:
    """A game between AI seats at some turn, without its history."""

    setup: Setup
    rules: Ruleset
    world: World
    state: State
    memories: tuple[Any, ...]

    def game(self) -> Game:
        """Return a game that continues from this position. It shares and changes `state`."""
        secret = secret_from(self.setup.seed)
        return Game.load(self.setup, self.rules, secret, self.world, self.state)


@dataclass(frozen=True, slots=True)
class TimingRequest:
    """A packed `BenchPosition`, and how many turns to play from it."""

    position: Packed
    turns: int


@dataclass(frozen=True, slots=True)
class TurnTimes:
    """Microseconds spent `planning` and `resolving` each turn, and the final state's hash."""

    planning: tuple[int, ...]
    resolving: tuple[int, ...]
    hash: str


@dataclass(frozen=True, slots=True)
class BenchmarkAmounts:
    """Measured microseconds or bytes, by the name of what was measured."""

    amounts: dict[str, int]


class BenchmarkCalls:
    """The timing calls. Times are processor time, except in a browser, which has only wall time."""

    def time_turns(self, request: TimingRequest) -> TurnTimes:
        """Play some turns and time each. Resolving is the Cascade, the Reckoning and one View."""
        position = from_plain(BenchPosition, unpack(request.position))
        game, memories = position.game(), list(position.memories)
        planning, resolving = list[int](), list[int]()
        for _ in range(request.turns):
            with _timed(planning.append):
                last = _give_orders(game, memories)
            with _timed(resolving.append):
                _apply_order(game, last, Commit(game.state.turn))
                game.view(last)
        return TurnTimes(tuple(planning), tuple(resolving), digest(to_terse(game.state)))

    def measure_memory(self, request: TimingRequest) -> BenchmarkAmounts:
        """Play some turns and return the peak memory that Python allocated for the game."""
        plain = unpack(request.position)
        gc.collect()
        tracemalloc.start()
        try:
            position = from_plain(BenchPosition, plain)
            game, memories = position.game(), list(position.memories)
            for _ in range(request.turns):
                _apply_order(game, _give_orders(game, memories), Commit(game.state.turn))
            return BenchmarkAmounts({"peak": tracemalloc.get_traced_memory()[1]})
        finally:
            tracemalloc.stop()

    def time_game(self, setup: Setup) -> BenchmarkAmounts:
        """Time a whole game between AI seats, from making the map to the end, with its history."""
        spent = list[int]()
        with _timed(spent.append):
            session = Session.start(setup, secret_from(setup.seed))
            while not session.outcome:
                session.play_ais()
            session.record_last_turn()
        return BenchmarkAmounts({"game": spent[0]})

    def time_new_game(self, setup: Setup) -> BenchmarkAmounts:
        """Time the creation of a game: its map and its opening state."""
        spent = list[int]()
        with _timed(spent.append):
            Session.start(setup, secret_from(setup.seed)).record_last_turn()
        return BenchmarkAmounts({"making": spent[0]})

    def time_saving(self, request: TimingRequest) -> BenchmarkAmounts:
        """Time saving a position as a game's first turn, and then loading that save."""
        position = from_plain(BenchPosition, unpack(request.position))
        opening = replace(position, state=replace(position.state, turn=1))
        session, spent = Session(opening.game(), [], list(position.memories)), list[int]()
        with _timed(spent.append):
            data = save(session, compress=True)
        with _timed(spent.append):
            load(data)
        return BenchmarkAmounts({"saving": spent[0], "loading": spent[1]})


@contextmanager
def _timed(note: Callable[[int], None]) -> Iterator[None]:
    began = process_time_ns()
    yield
    note((process_time_ns() - began) // 1000)


def _give_orders(game: Game, memories: list[Any]) -> Seat:
    """Plan for every seat and commit all but the last. Return that last seat."""
    seats = game.awaited()
    for seat in seats:
        orders, memories[seat] = plan(game.view(seat), memories[seat])
        for order in orders if seat == seats[-1] else (*orders, Commit(game.state.turn)):
            _apply_order(game, seat, order)
    return seats[-1]


def _apply_order(game: Game, seat: Seat, order: Order) -> None:
    if refusal := game.apply(seat, order):
        raise IllegalOrderError(f"an order of seat {seat} is refused: {refusal}")
