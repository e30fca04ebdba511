"""Shows a past turn as one seat or all seats saw it, and forks a new game from a past turn."""

from dataclasses import dataclass, replace

from everylastcity.engine.game import Game
from everylastcity.engine.script.seat_script_view import seat_script
from everylastcity.engine.setup.national_city_names import city_names
from everylastcity.engine.state_invariants import BrokenStateError
from everylastcity.protocol.events import Event
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import Knowledge
from everylastcity.protocol.owned_units_and_cities import Forces
from everylastcity.protocol.seat_script import SeatScript
from everylastcity.protocol.seat_view import View
from everylastcity.protocol.victory_progress import Outcome, PublicSeat
from everylastcity.rules.city_stats import as_known
from everylastcity.session.replay.all_seats_view import all_events, all_forces
from everylastcity.session.replay.past_positions import HistoryError, PastPositions
from everylastcity.session.saved_mode_and_challenge import Company
from everylastcity.session.session import Session
from everylastcity.session.turn_history import secret_during
from everylastcity.sim.state import State
from everylastcity.staff.ai_decision_report import Report
from everylastcity.upgrades.upgrade_record import Upgrade


@dataclass(frozen=True, slots=True)
class ReplayMoment:
    """The changing parts of a View, as they were after `played` turns.

    For all seats at once, `forces` has every owner's units, and the Terrain Record has only the
    hexes that were built on since the map was made. For an AI seat, `report` is its report on that
    position. For all seats at once, `script` is the first seat's.
    """

    played: int
    seats: tuple[PublicSeat, ...]
    forces: Forces
    knowledge: Knowledge
    events: tuple[Event, ...]
    outcome: Outcome | None
    report: Report | None = None
    script: SeatScript | None = None


@dataclass(frozen=True, slots=True)
class RecallResult:
    """A past turn, or the `error` that says why it cannot be shown."""

    moment: ReplayMoment | None
    error: str | None


class Replay:
    """A game's past. It hides nothing: the caller decides what a player may see."""

    def __init__(self, session: Session, past: PastPositions | None = None) -> None:
        self._session = session
        self._past = past or PastPositions(session.history, session.upgrades, session.first_record)

    def moment(self, turn: int, viewer: Seat | None) -> ReplayMoment:
        """Return the game after a turn as the seat `viewer` saw it, or with None for all seats.

        Raises `HistoryError`.
        """
        setup = self._session.game.setup
        if viewer is not None and not 0 <= viewer < len(setup.seats):
            raise ValueError(f"there is no seat {viewer}")
        state = self.state(turn, viewer, knowing=viewer is not None)
        seats = state.public_seats(setup)
        script = seat_script(setup, self._session.game.rules, state, viewer or 0)
        if viewer is not None:
            side = state.seats[viewer]
            events, report = tuple(side.events), self._past.report(turn + 1, viewer)
            return ReplayMoment(
                turn, seats, side.forces, side.knowledge, events, state.outcome, report, script
            )
        before = max(0, turn - 1)
        ruins = self._past.position(before).get("ruins", ())
        events = all_events(state, self._past.unit_tiles(before), ruins)
        known = self._full_knowledge(state)
        return ReplayMoment(
            turn, seats, all_forces(state), known, events, state.outcome, None, script
        )

    def view(self, seat: Seat, turn: int) -> View:
        """Return a seat's View at the start of a turn, before any order. Raises `HistoryError`."""
        session, state = self._session, self.state(turn - 1, seat)
        side = state.seats[seat]
        return replace(
            session.view(seat),
            turn=turn,
            seats=session.with_stand_ins(state.public_seats(session.game.setup)),
            forces=side.forces,
            knowledge=side.knowledge,
            staged=(),
            committed=False,
            events=tuple(side.events),
            outcome=state.outcome,
            script=seat_script(session.game.setup, session.game.rules, state, seat),
        )

    def fork(self, turn: int) -> Session:
        """Return a new game that continues from after a turn. Its AI seats start with no memory."""
        old, history = self._session.game, self._session.history[: turn + 1]
        try:
            game = Game.load(old.setup, old.rules, old.secret, old.world, self.state(turn, None))
        except BrokenStateError as error:
            raise HistoryError(turn, error) from None
        session = Session(game, history, [None for _ in old.setup.seats])
        session.company = Company(dict(self._session.company.stand_ins), assisted=True)
        secret = secret_during(self._session.history, turn, old.secret)
        retired, hashed = None if secret == old.secret else secret, session.state_hash()
        history[turn] = replace(history[turn], hash=hashed, resumed=True, retired=retired)
        session.upgrades = self._upgrades_until(turn, hashed)
        return session

    def _upgrades_until(self, turn: int, hashed: str) -> tuple[Upgrade, ...]:
        """Return the upgrades of a fork. One from before an upgrade leaves the old rules early."""
        history, upgrades = self._session.history, self._session.upgrades
        earlier = tuple(each for each in upgrades if each.played < turn)
        if (following := next(iter(upgrades[len(earlier) :]), None)) is None:
            return earlier
        if following.played > turn:
            secret = secret_during(history, turn + 1, self._session.game.secret)
            ending = history[turn].ending()
            following = replace(following, played=turn, secret=secret, ending=ending)
        return *earlier, replace(following, hash=hashed)

    def state(self, turn: int, detailed: Seat | None, *, knowing: bool = True) -> State:
        """Return the state as `PastPositions.state` does, and check that it is of this game."""
        seats = len(self._session.memories)
        self._session.record_last_turn()
        state = self._past.state(turn, detailed, knowing=knowing)
        if (state.turn, len(state.seats)) != (turn + 1, seats):
            raise HistoryError(turn, "it is of another turn or game")
        return state

    def _full_knowledge(self, state: State) -> Knowledge:
        game = self._session.game
        world, names = game.world, city_names(game.rules, game.setup, game.world)
        built = {t: bits for t, bits in state.built.items() if world.grid.contains(t)}
        return Knowledge(
            ground={tile: world.ground(tile) | bits for tile, bits in built.items()},
            cities={
                tile: as_known(city, owner)
                for owner in state.owners()
                for tile, city in state.forces_of(owner).cities.items()
            },
            ruins={tile: names.get(tile, "") for tile in state.ruins},
        )
