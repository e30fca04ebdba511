"""The calls that time the core, wherever it runs. `everylastcity bench` makes them."""

import gc
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import process_time_ns
from typing import Any

from everylastcity.content.ruleset import Ruleset
from everylastcity.engine.game import Game
from everylastcity.engine.state import State
from everylastcity.engine.world import World
from everylastcity.kernel.canonical import digest
from everylastcity.kernel.schema import from_plain, to_terse
from everylastcity.protocol.orders import Commit, Order
from everylastcity.protocol.setup import Seat, Setup
from everylastcity.session.packing import Packed, unpack
from everylastcity.session.saves import load, save
from everylastcity.session.session import IllegalOrderError, Session, secret_from
from everylastcity.staff.officer import plan


@dataclass(frozen=True, slots=True)
class Position:
    """A game between AI seats at some turn, without its history."""

    setup: Setup
    rules: Ruleset
    world: World
    state: State
    memories: tuple[Any, ...]

    def game(self) -> Game:
        """The game that goes on from it, and changes its state."""
        secret = secret_from(self.setup.seed)
        return Game.load(self.setup, self.rules, secret, self.world, self.state)


@dataclass(frozen=True, slots=True)
class Drill:
    """A packed Position, and how many turns to play from it."""

    position: Packed
    turns: int


@dataclass(frozen=True, slots=True)
class Laps:
    """Microseconds for each turn's `planning` and `resolving`, and the hash that they led to."""

    planning: tuple[int, ...]
    resolving: tuple[int, ...]
    hash: str


@dataclass(frozen=True, slots=True)
class Spent:
    """Microseconds or bytes, by what they went on."""

    on: dict[str, int]


class Stopwatch:
    """Its times are of the processor, and in a browser of the clock."""

    def time_turns(self, drill: Drill) -> Laps:
        """Play some turns. Resolving is the Cascade, the Reckoning and one View."""
        position = from_plain(Position, unpack(drill.position))
        game, memories = position.game(), list(position.memories)
        planning, resolving = list[int](), list[int]()
        for _ in range(drill.turns):
            with _timed(planning.append):
                last = _give_orders(game, memories)
            with _timed(resolving.append):
                _give(game, last, Commit(game.state.turn))
                game.view(last)
        return Laps(tuple(planning), tuple(resolving), digest(to_terse(game.state)))

    def weigh_turns(self, drill: Drill) -> Spent:
        """The most memory that Python holds for a game while it plays some turns."""
        plain = unpack(drill.position)
        gc.collect()
        tracemalloc.start()
        try:
            position = from_plain(Position, plain)
            game, memories = position.game(), list(position.memories)
            for _ in range(drill.turns):
                _give(game, _give_orders(game, memories), Commit(game.state.turn))
            return Spent({"peak": tracemalloc.get_traced_memory()[1]})
        finally:
            tracemalloc.stop()

    def time_game(self, setup: Setup) -> Spent:
        """Make a game between AI seats and play it to its end, recording every turn."""
        spent = list[int]()
        with _timed(spent.append):
            session = Session.start(setup, secret_from(setup.seed))
            while not session.outcome:
                session.play_ais()
            session.catch_up()
        return Spent({"game": spent[0]})

    def time_making(self, setup: Setup) -> Spent:
        """Make a game's map and its opening."""
        spent = list[int]()
        with _timed(spent.append):
            Session.start(setup, secret_from(setup.seed)).catch_up()
        return Spent({"making": spent[0]})

    def time_saving(self, drill: Drill) -> Spent:
        """Save a Position as a game's opening, and load it."""
        position = from_plain(Position, unpack(drill.position))
        opening = replace(position, state=replace(position.state, turn=1))
        session, spent = Session(opening.game(), [], list(position.memories)), list[int]()
        with _timed(spent.append):
            data = save(session, compress=True)
        with _timed(spent.append):
            load(data)
        return Spent({"saving": spent[0], "loading": spent[1]})


@contextmanager
def _timed(note: Callable[[int], None]) -> Iterator[None]:
    began = process_time_ns()
    yield
    note((process_time_ns() - began) // 1000)


def _give_orders(game: Game, memories: list[Any]) -> Seat:
    """Have every seat plan, and all commit but one, which is returned."""
    seats = game.awaited()
    for seat in seats:
        orders, memories[seat] = plan(game.view(seat), memories[seat])
        for order in orders if seat == seats[-1] else (*orders, Commit(game.state.turn)):
            _give(game, seat, order)
    return seats[-1]


def _give(game: Game, seat: Seat, order: Order) -> None:
    if refusal := game.apply(seat, order):
        raise IllegalOrderError(f"an order of seat {seat} is refused: {refusal}")
