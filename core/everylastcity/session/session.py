"""A game together with its history and its AI seats' memories."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b

from everylastcity.content.load_standard_pack import simplified
from everylastcity.content.pack_layering import PackError, apply_packs
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenarios import Scenario
from everylastcity.content.seat_nations import with_seat_nations
from everylastcity.engine.game import Game
from everylastcity.engine.setup.tier_terms import tier_of, with_countdowns_of
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.engine.world_map import World
from everylastcity.kernel.canonical_json import MAX_SAFE_INT, Plain
from everylastcity.kernel.dataclass_serialization import SchemaError, reader, to_plain, to_terse
from everylastcity.kernel.json_delta import diff
from everylastcity.programs import requests_and_replies
from everylastcity.protocol.game_setup import Player, ProgramName, Seat, SeatSetup, Setup
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.protocol.orders import Commit, Order, Staged
from everylastcity.protocol.seat_view import View
from everylastcity.protocol.victory_progress import Outcome, PublicSeat
from everylastcity.safe_json.packed_json import pack
from everylastcity.session.saved_mode_and_challenge import REPLACEMENT_AI, Company, DroppedOrder
from everylastcity.session.turn_history import (
    KEYFRAME_EVERY,
    TurnRecord,
    chart_figures,
    recorded_position,
)
from everylastcity.sim.cascade.activation_order import AfterActivation
from everylastcity.staff.plan_ai_turn import plan, report_in
from everylastcity.staff.player_advice_and_delegation import plan_staffed_theatres
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.upgrades.game_hash import hash_masks, terms_hash, turn_hash
from everylastcity.upgrades.maps_by_generator_version import map_for
from everylastcity.upgrades.upgrade_record import Upgrade, hash_after


class IllegalOrderError(ValueError):
    """An order that must be legal, from an AI or from a log, was refused."""


def secret_from(seed: int) -> int:
    """Return a Clash secret for tests and simulations, where one number fixes the whole game."""
    mixed = blake2b(str(seed).encode(), digest_size=8, person=b"clash").digest()
    return int.from_bytes(mixed, "big") % MAX_SAFE_INT


def ruleset_for(setup: Setup) -> Ruleset:
    """Return the ruleset for a Setup. Raises `SetupError` if its packs or nations do not fit."""
    try:
        rules = apply_packs(setup.packs)
    except PackError as error:
        raise SetupError(str(error)) from None
    for key in (key for key in setup.nations if key and key not in rules.nations):
        known = (
            f"choose from {', '.join(rules.nations)}" if rules.nations else "these rules have none"
        )
        raise SetupError(f"{key!r} is not a nation: {known}")
    for seat, played in zip(setup.seats, setup.nations, strict=True):
        if played and seat.nation not in (None, played):
            raise SetupError(f"this scenario has {seat.name} play {rules.nations[played].name}")
    rules = with_seat_nations(rules, setup.nations)
    if tier := tier_of(rules, setup):
        rules = with_countdowns_of(rules, tier)
    if setup.ruleset == "simplified":
        rules = simplified(rules)
    return _with_scenario(rules, setup.scenario) if setup.scenario else rules


def _with_scenario(rules: Ruleset, scenario: Scenario) -> Ruleset:
    """Return a ruleset with the changes that a scenario makes. Raises `SetupError`."""
    for key in (key for key in scenario.unit_types if key in rules.units):
        raise SetupError(f"unit_types: the rules already have a type with the key {key!r}")
    try:
        return replace(
            rules,
            units=dict(sorted((rules.units | scenario.unit_types).items())),
            clash=rules.clash if scenario.luck else replace(rules.clash, luck_step=0),
            victory=rules.victory if scenario.exile else replace(rules.victory, exile=0),
        )
    except SchemaError as error:
        raise SetupError(f"unit_types: {error}") from None


def scenario_setup(scenario: Scenario, players: Sequence[Player], seed: int = 0) -> Setup:
    """Return the Setup for a scenario, with a player for each of its sides."""
    names = [side.name for side in scenario.sides] + [scenario.name] * len(players)
    seats = tuple(SeatSetup(name, player) for name, player in zip(names, players, strict=False))
    return Setup("scenario", scenario.generator, seed, seats, scenario=scenario)


def numbered_seat(number: int, player: Player | ProgramName) -> SeatSetup:
    """Return a seat for a game without humans, named after its player."""
    if isinstance(player, ProgramName):
        return SeatSetup(f"{player.name[:36]} {number}", "program", program=player)
    return SeatSetup(f"{player.title()} {number}", player)


def _terms_hash(game: Game) -> str:
    setup, rules, world = map(to_plain, (game.setup, game.rules, game.world))
    return terms_hash(hash_masks(), setup, rules, world, game.secret)


class Session:
    """One game in play. Begin one with `Session.start`, or with `load` from a save."""

    def __init__(
        self,
        game: Game,
        history: list[TurnRecord],
        memories: list[Plain],
        upgrades: tuple[Upgrade, ...] = (),
    ) -> None:
        self.game = game
        self.upgrades = upgrades
        self._history = history
        self.memories = memories
        self.company = Company()
        self.terms = _terms_hash(game)
        self._snapshot: Plain = to_terse(game.state)
        self._position = recorded_position(self._snapshot)
        # The orders of a turn that is resolved but not yet recorded. Recording takes a tenth of a
        # turn's time, and a player should see the turn first.
        self._unrecorded: tuple[tuple[Staged, ...], ...] | None = None if history else ()
        self._reports: list[Plain] = []
        self._luck: int | None = None

    @staticmethod
    def start(
        setup: Setup, secret: int, rules: Ruleset | None = None, world: World | None = None
    ) -> "Session":
        """Start a new game. Keep `secret` from the players: it decides every Clash."""
        rules = rules or ruleset_for(setup)
        game = Game.create(setup, rules, secret, world or run_with_archives(map_for(rules, setup)))
        return Session(game, [], [None for _ in setup.seats])

    @property
    def turn(self) -> int:
        """The turn whose orders are being given, counted from 1."""
        return self.game.state.turn

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, once it has."""
        return self.game.state.outcome

    @property
    def history(self) -> list[TurnRecord]:
        """A record for the opening, and one for each turn played, from `first_record` on."""
        self.record_last_turn()
        return self._history

    @property
    def first_record(self) -> int:
        """How many early records `history` lacks. It is 0 unless loaded from a checkpoint."""
        return self.turn - len(self.history)

    @property
    def snapshot(self) -> Plain:
        """The state after the last turn, as plain data."""
        self.record_last_turn()
        return self._snapshot

    @property
    def position(self) -> Plain:
        """The part of `snapshot` that the history keeps."""
        self.record_last_turn()
        return self._position

    @property
    def hash(self) -> str:
        """The hash recorded after the last turn. Staged orders and upgrades do not change it."""
        return self.history[-1].hash

    @property
    def is_just_upgraded(self) -> bool:
        """Whether the present turn is the game's first since it moved to today's rules."""
        return bool(self.upgrades) and self.upgrades[-1].played == self.turn - 1

    def view(self, seat: Seat) -> View:
        """Return all that `seat` may know."""
        view = self.game.view(seat)
        if not self.company.stand_ins:
            return view
        return replace(view, seats=self.with_stand_ins(view.seats))

    def with_stand_ins(self, seats: Sequence[PublicSeat]) -> tuple[PublicSeat, ...]:
        """Return the public seats, each naming who plays it at present."""
        return tuple(replace(each, player=self.player(n)) for n, each in enumerate(seats))

    def player(self, seat: Seat) -> Player:
        """Return who plays a seat at present."""
        return self.company.stand_ins.get(seat, self.game.setup.seats[seat].player)

    def human_seats(self) -> list[Seat]:
        """Return the seats that humans play, including any that are out."""
        return [seat for seat in range(len(self.memories)) if self.player(seat) == "human"]

    def active_humans(self) -> list[Seat]:
        """Return the human seats that are still in. None are once the game ends."""
        sides = self.game.state.seats
        return [] if self.outcome else [seat for seat in self.human_seats() if not sides[seat].out]

    def other_active_humans(self, seat: Seat) -> list[Seat]:
        """Return the human seats other than `seat` that are still in."""
        return [other for other in self.active_humans() if other != seat]

    def set_player(self, seat: Seat, player: Player) -> None:
        """Give a seat to another player, who starts this turn's orders again."""
        if player != self.player(seat):
            self.company.stand_ins[seat] = player
            self.company.assisted = True
            self.clear_seat(seat)

    def solo_company(self, seat: Seat) -> Company:
        """Return a Company in which `seat` is human and the built-in AI plays all the others."""
        others = (other for other in range(len(self.memories)) if other != seat)
        replaced = (other for other in others if self.player(other) in ("human", "program"))
        stand_ins = self.company.stand_ins | dict.fromkeys(replaced, REPLACEMENT_AI)
        return Company({**stand_ins, seat: "human"}, assisted=True)

    def change_secret(self, secret: int) -> None:
        """Use another secret for future Clashes. The history keeps the old one."""
        last = self.history[-1]
        retired = self.game.secret if last.retired is None else last.retired
        self.game.secret = secret
        self.terms = _terms_hash(self.game)
        self._history[-1] = replace(last, hash=self.state_hash(), retired=retired)

    def clear_seat(self, seat: Seat) -> None:
        """Discard a seat's orders and commit for this turn, and its AI's memory."""
        self.game.clear_pending_orders(seat)
        self.memories[seat] = None

    def apply(
        self, seat: Seat, order: Order, after_activation: AfterActivation | None = None
    ) -> Refusal | None:
        """Give a seat's order. A refused one changes nothing; the last commit resolves the turn."""
        self.record_last_turn()
        turn, drafts, luck = self.turn, self.game.pending_orders, self.game.luck
        refusal = self.game.apply(seat, order, after_activation)
        if self.turn != turn:
            self._unrecorded = tuple(tuple(draft.orders) for draft in drafts)
            self._luck = luck
            self._reports = [
                None if self.player(n) == "human" else report_in(memory, turn)
                for n, memory in enumerate(self.memories)
            ]
        return refusal

    def stage(self, seat: Seat, orders: Sequence[Staged]) -> Refusal | None:
        """Give all of some orders, or give none and return the first refusal."""
        self.record_last_turn()
        return self.game.apply_all(seat, orders)

    def stage_legal(self, seat: Seat, orders: Iterable[Plain]) -> list[DroppedOrder]:
        """Give each of some stored orders that today's rules allow, and return the others."""
        dropped = []
        for stored in orders:
            try:
                refusal = self.apply(seat, reader(Staged)(stored))
            except SchemaError:
                dropped.append(DroppedOrder(seat, self.turn, None))
                continue
            if refusal:
                dropped.append(DroppedOrder(seat, self.turn, refusal))
        return dropped

    def submit(self, seat: Seat, orders: Sequence[Staged], *, commit: bool = True) -> None:
        """Give orders that must all be legal, or give none and raise `IllegalOrderError`."""
        refusal = self.stage(seat, orders)
        if commit and not refusal:
            refusal = self.apply(seat, Commit(self.turn))
        if refusal:
            raise IllegalOrderError(f"an order of seat {seat} is refused: {refusal}")

    def awaited_ais(self) -> list[Seat]:
        """Return the AI seats, including programs, that have not committed."""
        return [seat for seat in self.game.awaited() if self.player(seat) != "human"]

    def awaited_programs(self) -> list[Seat]:
        """Return the seats of bots and plug-ins that have not committed."""
        return [seat for seat in self.game.awaited() if self.player(seat) == "program"]

    def play_ais(
        self, runners: Mapping[str, requests_and_replies.Runner] | None = None
    ) -> list[requests_and_replies.ProgramProblem]:
        """Have each AI seat commit. A program forfeits unless `runners` has one for its hash."""
        problems = []
        for seat in self.awaited_ais():
            if self.player(seat) != "program":
                self.play_ai(seat)
                continue
            program = self.game.setup.seats[seat].program
            run = (runners or {}).get(program.hash if program else "")
            reply = (
                run(self.program_request(seat))
                if run
                else requests_and_replies.ProgramReply(mishap="missing")
            )
            problems.append(self.apply_program_reply(seat, reply))
        return [problem for problem in problems if problem]

    def play_ai(self, seat: Seat) -> None:
        """Have the game's own AI give a seat's orders and commit."""
        orders, self.memories[seat] = plan(self.view(seat), self.memories[seat])
        self.submit(seat, orders)

    def delegate(self, seat: Seat) -> Refusal | None:
        """Have the Staff give a human's orders in the Theatres that are handed to it."""
        view = self.view(seat)
        if not any(theatre.staffed for theatre in view.forces.theatres.values()):
            return None
        orders, self.memories[seat] = plan_staffed_theatres(view, self.memories[seat])
        return self.stage(seat, orders)

    def program_request(self, seat: Seat) -> str:
        """Return the request to send to a seat's program."""
        return requests_and_replies.request_for(self.view(seat), self.memories[seat])

    def apply_program_reply(
        self, seat: Seat, reply: requests_and_replies.ProgramReply
    ) -> requests_and_replies.ProgramProblem | None:
        """Give a seat the orders in its program's reply, if there are any, and commit."""
        give, memory = partial(self.apply, seat), self.memories[seat]
        self.memories[seat], problem = requests_and_replies.apply_reply(
            reply, seat, self.turn, memory, give
        )
        self.submit(seat, ())
        return problem

    def state_hash(self) -> str:
        """Compute the hash of the game's fixed terms and its state."""
        return turn_hash(hash_masks(), self.terms, self.snapshot)

    def matches_its_hash(self) -> bool:
        """Return whether the game's terms and state are those that its history leads to."""
        return self.state_hash() == hash_after(self.upgrades, self.turn - 1, self.hash)

    def record_last_turn(self) -> None:
        """Add the last turn to the history, if that has not been done yet."""
        orders, self._unrecorded = self._unrecorded, None
        if orders is None:
            return
        self._snapshot = to_terse(self.game.state)
        before, self._position = self._position, recorded_position(self._snapshot)
        played = self.turn - 1
        under_new_rules = any(each.played == played - 1 for each in self.upgrades)
        keyframe = played % KEYFRAME_EVERY == 0 or under_new_rules
        change = pack(self._position if keyframe else diff(before, self._position))
        figures = chart_figures(self.game)
        # `pack` has checked what changed, so only a keyframe's state is checked whole.
        hashed = turn_hash(hash_masks(), self.terms, self._snapshot, check=keyframe)
        reports = pack(self._reports) if any(self._reports) else None
        log = tuple(tuple(map(to_plain, given)) for given in orders)
        self._history.append(
            TurnRecord(log, hashed, figures, keyframe, change, reports=reports, luck=self._luck)
        )
