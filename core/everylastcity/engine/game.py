"""The `Game` class. Its state changes only through `create`, `apply` and `load`."""

from collections.abc import Sequence
from functools import partial

from everylastcity.command.battles.last_turn import remember_battles
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.knowledge.rivals_met import remember_rivals
from everylastcity.command.orders.draft import OrderDraft
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.mapgen import generate
from everylastcity.engine.mapgen.city_traits import with_traits
from everylastcity.engine.mapgen.pipeline import Progress
from everylastcity.engine.script.script_counts import Census, take_census
from everylastcity.engine.script.script_outcome import outcome_with_script
from everylastcity.engine.script.script_runner import script_runner
from everylastcity.engine.script.script_validation import script_errors
from everylastcity.engine.script.seat_script_view import seat_script
from everylastcity.engine.setup.initial_state import initial_state
from everylastcity.engine.setup.scenario_setup import scenario_world
from everylastcity.engine.state_invariants import BrokenStateError, check_invariants
from everylastcity.engine.true_board import TrueBoard
from everylastcity.engine.victory.goal_thresholds import (
    SetupError,
    goals_for,
    last_turn_of,
    track_counter_for,
)
from everylastcity.engine.victory.scoring import Scorer
from everylastcity.engine.visibility.sight_cache import SightCache
from everylastcity.engine.world_map import World
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.protocol.order_refusals import NotNow, Refusal, Unknown
from everylastcity.protocol.orders import Commit, Order, Staged
from everylastcity.protocol.seat_view import View
from everylastcity.protocol.victory_progress import PublicSeat
from everylastcity.rules import victory
from everylastcity.sim.cascade.activation_order import AfterActivation, run_cascade
from everylastcity.sim.combat.dice import SeededDice
from everylastcity.sim.reckoning.end_of_turn_steps import run_reckoning
from everylastcity.sim.state import State


def make_world(rules: Ruleset, setup: Setup, progress: Progress | None = None) -> World:
    """Return the map that today's generators make. Raises `MapError` if none can be made."""
    if setup.scenario:
        return scenario_world(rules, setup.scenario, len(setup.seats))
    world = generate(
        rules.maps,
        tier=setup.tier,
        generator=setup.generator,
        seed=setup.seed,
        seats=len(setup.seats),
        mirrored=setup.mirrored,
        progress=progress,
    )
    return with_traits(rules, world, setup.seed, mirrored=setup.mirrored)


def _has_nations_of(setup: Setup, rules: Ruleset) -> bool:
    return rules.seat_nations == (setup.nations if any(setup.nations) else ())


class Game:
    """A game with all hidden state. `secret` seeds the Clash draws, and no seat may learn it."""

    def __init__(
        self, setup: Setup, rules: Ruleset, world: World, secret: int, state: State | None
    ) -> None:
        self.setup = setup
        self.rules = rules
        self.world = world
        self.secret = secret
        #: If set, this seeds the Clash draws of the present turn in place of `secret`.
        self.luck: int | None = None
        self._pictures: Sequence[Picture] = []
        self.last_turn = last_turn_of(rules, setup)
        self._sight = SightCache(rules, world)
        counter = track_counter_for(rules, setup, world)
        self._scorer = Scorer(rules, counter, self.last_turn)
        self.state = state or self._initial_state()
        self.pending_orders = [self._empty_draft(seat) for seat in range(len(setup.seats))]

    @staticmethod
    def create(setup: Setup, rules: Ruleset, secret: int, world: World | None = None) -> "Game":
        """Return a game at turn 1, on `world` or else on the map generated from the Setup.

        Raises `MapError` or `SetupError` if the Setup cannot be played.
        """
        if not _has_nations_of(setup, rules):
            raise SetupError("the ruleset was not made for these seats' nations")
        return Game(setup, rules, world or make_world(rules, setup), secret, None)

    @staticmethod
    def load(setup: Setup, rules: Ruleset, secret: int, world: World, state: State) -> "Game":
        """Return a game that continues from `state`. Raises `BrokenStateError` if it is invalid."""
        if not len(setup.seats) == len(state.seats) == len(world.homelands):
            raise BrokenStateError("the setup, the map and the state differ in their seats")
        if not setup.scenario and setup.tier not in rules.maps.tiers:
            raise BrokenStateError("the setup's tier is not in the ruleset")
        if not _has_nations_of(setup, rules):
            raise BrokenStateError("the setup and the ruleset differ in their nations")
        check_invariants(rules, world, state)
        if setup.scenario and setup.scenario.drawing:
            for error in script_errors(rules, setup.scenario, setup.scenario.drawing):
                raise BrokenStateError(f"its script is wrong: {error.cause}")
        return Game(setup, rules, world, secret, state)

    def apply(
        self, seat: Seat, order: Order, after_activation: AfterActivation | None = None
    ) -> Refusal | None:
        """Accept a seat's order, or return a refusal and change nothing.

        Orders are held until every seat still in the game has committed. Then the turn is resolved.
        """
        if refusal := self._cannot_order_now(seat):
            return refusal
        refusal = self.pending_orders[seat].give(order)
        if isinstance(order, Commit) and not refusal and not self.awaited():
            self._resolve(after_activation)
        return refusal

    def apply_all(self, seat: Seat, orders: Sequence[Staged]) -> Refusal | None:
        """Accept all of some orders as `apply` would, or none, and return the first refusal."""
        if not orders:
            return None
        return self._cannot_order_now(seat) or self.pending_orders[seat].give_all(orders)

    def clear_pending_orders(self, seat: Seat) -> None:
        """Discard all of a seat's orders for this turn, including its commit."""
        self.pending_orders[seat] = self._empty_draft(seat)

    def awaited(self) -> list[Seat]:
        """Return the seats that have not committed, or none if the game is over."""
        if self.state.outcome:
            return []
        sides = enumerate(self.state.seats)
        return [
            seat for seat, side in sides if not side.out and not self.pending_orders[seat].committed
        ]

    def view(self, seat: Seat) -> View:
        """Return everything that `seat` may know."""
        side, pending = self.state.seats[seat], self.pending_orders[seat]
        return View(
            seat=seat,
            turn=self.state.turn,
            last_turn=self.last_turn,
            rules=self.rules,
            atlas=self.world.atlas,
            seats=self.public_seats(),
            forces=pending.forces.copy(),
            knowledge=side.knowledge.copy(),
            staged=tuple(pending.orders),
            committed=pending.committed,
            events=tuple(side.events),
            outcome=self.state.outcome,
            scenario=self.setup.scenario.name if self.setup.scenario else None,
            goals=self.state.goals,
            generator=None if self.setup.scenario else self.setup.generator,
            script=seat_script(self.setup, self.rules, self.state, seat),
        )

    def public_seats(self) -> tuple[PublicSeat, ...]:
        """Return the public information about every seat."""
        return self.state.public_seats(self.setup)

    def _initial_state(self) -> State:
        goals, scenario = goals_for(self.rules, self.setup, self.world), self.setup.scenario
        state = initial_state(self.rules, self.world, self._sight, self.setup)
        self._scorer.open(state, goals, ultimatum=not scenario or scenario.muster)
        for track in (track for side in state.seats for track in side.tracks):
            if track.left is not None:
                name = self.rules.victory.name_of(track.name)
                raise SetupError(f"{name} cannot be played: a seat meets its need at the start")
        return state

    def _cannot_order_now(self, seat: Seat) -> Refusal | None:
        if not 0 <= seat < len(self.pending_orders):
            return Unknown("seat", seat)
        if self.state.outcome:
            return NotNow("game_over")
        return NotNow("seat_out") if self.state.seats[seat].out else None

    def _empty_draft(self, seat: Seat) -> OrderDraft:
        # The draft does not refer to the game, so that a game is freed without a collection.
        state, setup = self.state, self.setup
        return OrderDraft(
            self.rules,
            self.world.grid,
            state.turn,
            state.seats[seat],
            lambda: state.public_seats(setup)[seat],
        )

    def _resolve(self, after_activation: AfterActivation | None) -> None:
        state = self.state
        census = take_census(state) if state.script else Census()
        for seat, (side, draft) in enumerate(zip(state.seats, self.pending_orders, strict=True)):
            remember_battles(self.world.atlas, seat, state.turn - 1, side.knowledge, side.events)
            remember_rivals(seat, side.knowledge, side.events)
            side.forces, side.events = draft.forces, []
        board = TrueBoard(self.rules, self.world, state, self._sight)
        last, self._pictures = self._pictures, board.observers.pictures
        for picture, before in zip(self._pictures, last, strict=False):
            picture.reuse_caches(before)
        board.observers.update_all_sight()
        dice = SeededDice(self.rules, self.secret if self.luck is None else self.luck, state.turn)
        script = script_runner(board, self.setup)
        run_cascade(board, dice, after_activation)
        self.luck = None

        def score() -> None:
            self._scorer.score(state)
            board.observers.reveal_vigils()

        run_reckoning(board, score, partial(script.end_turn, census) if script else None)
        state.turn += 1
        state.outcome = outcome_with_script(self.setup, state, victory.outcome(self.public_seats()))
        state.sort_tables()
        self.pending_orders = [self._empty_draft(seat) for seat in range(len(state.seats))]
