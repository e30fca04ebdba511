"""The jobs in which the server runs the core. Each one runs in a worker process.

A job on a stored game raises `GameFaultError` if that game cannot be loaded or played.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from secrets import randbelow

from everylastcity.content.pack_layering import apply_packs
from everylastcity.content.seat_nations import nation_choices
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.formats.save import save_file, server_checkpoint_and_turns
from everylastcity.host.server.limits import LOADED_GAMES_BYTES, MAX_HEXES
from everylastcity.host.server.processes.game_faults import GameFaultError, as_game_fault
from everylastcity.host.server.processes.loaded_games import LoadedGames
from everylastcity.host.server.storage import seat_view_encoding
from everylastcity.host.server.storage.checkpoint import Checkpoint
from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.response_bodies import RoomNations
from everylastcity.kernel.canonical_json import MAX_SAFE_INT, Plain, encode
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain, reader, to_plain
from everylastcity.modes.by_link.when_fog_may_lift import fog_reason
from everylastcity.protocol.game_setup import Player, Seat, Setup
from everylastcity.protocol.orders import Orders
from everylastcity.protocol.versions import RULES_VERSION
from everylastcity.protocol.victory_progress import Outcome, PublicSeat
from everylastcity.session.change_nation import is_at_start, with_changed_nations
from everylastcity.session.rematch import rematch_of
from everylastcity.session.replay.past_positions import HistoryError
from everylastcity.session.replay.viewer import RecallResult
from everylastcity.session.saved_mode_and_challenge import REPLACEMENT_AI, Company, DroppedOrder
from everylastcity.session.session import Session, ruleset_for
from everylastcity.upgrades.migrations import migrate_orders
from everylastcity.upgrades.releases import release_with_rules

_LOADED_GAMES = LoadedGames(LOADED_GAMES_BYTES)


@dataclass(frozen=True, slots=True)
class PublicGameInfo:
    """The facts about a game that anybody may know."""

    tier: str
    last_turn: int
    scores: tuple[PublicSeat, ...]
    outcome: Outcome | None
    #: The release that the game was last played with, until a turn is played under today's rules.
    upgraded_from: str | None = None


@dataclass(frozen=True, slots=True)
class TurnStart:
    """A game at the start of a turn, in the form that the database stores."""

    turn: int
    hash: str
    public_info: PublicGameInfo
    known_map: bool
    checkpoint: bytes
    views: tuple[bytes, ...]
    #: The newest history records, which the database does not have yet.
    records: tuple[bytes, ...]

    @property
    def history_size(self) -> int:
        """The size of `records` in bytes."""
        return sum(map(len, self.records))

    @property
    def size(self) -> int:
        """The total number of bytes to store."""
        return len(self.checkpoint) + sum(map(len, self.views)) + self.history_size


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    """The start of the next turn, and whether the game had to be loaded from its checkpoint."""

    turn_start: TurnStart
    was_loaded: bool


@dataclass(frozen=True, slots=True)
class SeatInput:
    """Who plays a seat this turn, and its orders. It is `silent` if its player sent nothing."""

    player: Player
    orders: Plain
    silent: bool


@dataclass(frozen=True, slots=True)
class VettedOrders:
    """A seat's orders that today's rules allow, and a `DroppedOrder` for each other, as JSON."""

    orders: list[Plain]
    dropped: list[Plain]


@dataclass(frozen=True, slots=True)
class ReloadedGame:
    """All that the database stores of a game's present turn, under today's rules."""

    turn_start: TurnStart
    orders: tuple[VettedOrders, ...]


def create_game(plain_setup: Plain) -> TurnStart:
    """Create a game from a Setup, with a random map seed and Clash secret."""
    try:
        setup = from_plain(Setup, {**plain_setup, "seed": randbelow(MAX_SAFE_INT)})
        if any(seat.player == "program" for seat in setup.seats):
            raise SetupError("a server runs no bots or plug-ins")
        rules = ruleset_for(setup)
        scenario = setup.scenario
        tier = scenario.tier if scenario else rules.maps.tiers.get(setup.tier)
        size = scenario.drawing.grid if scenario and scenario.drawing else tier
        if size:
            _check_size(size.width * size.height)
        session = Session.start(setup, randbelow(MAX_SAFE_INT), rules)
    except (SchemaError, MapError, SetupError) as error:
        raise RefusedError("invalid", f"There can be no such game: {error}.") from None
    return _turn_start(session, 0, known_map=scenario is not None)


def create_rematch(
    checkpoint: Checkpoint, players: tuple[Player, ...]
) -> tuple[TurnStart, tuple[Seat, ...]]:
    """Create a finished game's rematch. Also return the new seat of each old seat's player."""
    rematch = rematch_of(_load(checkpoint).game.setup, players, 0)
    return create_game(to_plain(rematch.setup)), rematch.seats


def import_save(save: Path) -> TurnStart:
    """Load a player's save, and reset all that its owner could know of the turns to come."""
    try:
        with save.open("rb") as file:
            session = save_file.load(file)
    except save_file.SaveError as error:
        raise RefusedError("invalid", f"That save cannot be opened: {error}.") from None
    if session.outcome:
        raise RefusedError("invalid", "That game is over.")
    if fog_reason(session):
        why = "A game by link can move here once everybody has agreed, in Post, to lift the fog."
        raise RefusedError("invalid", why)
    _check_size(session.game.world.atlas.width * session.game.world.atlas.height)
    session.company = Company(session.company.stand_ins, assisted=True)
    for seat in range(len(session.memories)):
        session.game.clear_pending_orders(seat)
        if session.player(seat) == "program":
            session.set_player(seat, REPLACEMENT_AI)
    session.change_secret(randbelow(MAX_SAFE_INT))
    return _turn_start(session, 0, known_map=True)


def list_nations(checkpoint: Checkpoint) -> RoomNations:
    """Return the nations that a game's seats can choose, or else those that are in it."""
    session = _load_for_reading(checkpoint)
    at_start = is_at_start(session)
    rules = apply_packs(session.game.setup.packs) if at_start else session.game.rules
    return RoomNations(nation_choices(rules), at_start)


def change_nation(checkpoint: Checkpoint, seat: Seat, nation: str | None) -> TurnStart:
    """Start a game again, on the same map, with another nation in one seat."""
    session = _load(checkpoint)
    if not is_at_start(session):
        raise RefusedError("conflict", "This game goes on from a position, with its own nations.")
    try:
        return _turn_start(with_changed_nations(session, {seat: nation}), 0)
    except SetupError as error:
        raise RefusedError("invalid", f"There can be no such game: {error}.") from None


def reload_game(
    checkpoint: Checkpoint, orders: tuple[Plain, ...], written_under: int
) -> ReloadedGame:
    """Migrate a stored game, derive its Views again, and vet each seat's staged `orders`."""
    with as_game_fault("upgrade_failed" if written_under < RULES_VERSION else "unreadable"):
        session = server_checkpoint_and_turns.load_checkpoint(
            checkpoint.data, checkpoint.last_record
        )
        turn_start = _turn_start(session, session.turn)
        vetted = (_vet(session, seat, given, written_under) for seat, given in enumerate(orders))
        return ReloadedGame(turn_start, tuple(vetted))


@as_game_fault("turn_failed")
def resolve_turn(
    game_id: str, checkpoint: Checkpoint, seat_inputs: tuple[SeatInput, ...]
) -> PlayedTurn:
    """Play one turn, and keep the game in this process for the next."""
    kept = _LOADED_GAMES.take(game_id, checkpoint)
    session = _with_orders(kept or _load(checkpoint), seat_inputs)
    stored = session.turn
    for seat in session.game.awaited():
        if seat_inputs[seat].player != "human":
            session.play_ai(seat)
            continue
        if seat_inputs[seat].silent:
            session.delegate(seat)
        session.submit(seat, ())
    start = _turn_start(session, stored)
    if start.records and not session.outcome:
        _LOADED_GAMES.keep(game_id, Checkpoint(start.checkpoint, start.records[-1]), session)
    return PlayedTurn(start, was_loaded=kept is None)


@as_game_fault("unreadable")
def export_save(
    checkpoint: Checkpoint, seat_inputs: tuple[SeatInput, ...], records: tuple[bytes, ...]
) -> bytes:
    """Return the game as a gzipped save, with this turn's orders staged but not committed."""
    session = _with_orders(_load(checkpoint), seat_inputs)
    return server_checkpoint_and_turns.whole_save(
        server_checkpoint_and_turns.checkpoint_of(session), records
    )


def recall_turn(checkpoint: Checkpoint, seat: Seat, turn: int, records: tuple[bytes, ...]) -> bytes:
    """Return a seat's own view of a past turn as JSON. Pass the `records_to_recall`."""
    first = server_checkpoint_and_turns.records_to_recall(turn).start
    session = _load_for_reading(checkpoint)
    try:
        with as_game_fault("unreadable"):
            replay = server_checkpoint_and_turns.replay_of(session, first, records)
        recalled = RecallResult(replay.moment(turn, seat), None)
    except GameFaultError:
        # Play needs only the last record, so the game is not halted.
        recalled = RecallResult(None, str(HistoryError(turn, "a record cannot be read")))
    except HistoryError as error:
        recalled = RecallResult(None, str(error))
    return encode(to_plain(recalled), check=False)


@as_game_fault("unreadable")
def _load(checkpoint: Checkpoint) -> Session:
    return server_checkpoint_and_turns.load_checkpoint(checkpoint.data, checkpoint.last_record)


_load_for_reading = lru_cache(maxsize=2)(_load)


def _with_orders(session: Session, seat_inputs: tuple[SeatInput, ...]) -> Session:
    for seat, seat_input in enumerate(seat_inputs):
        session.set_player(seat, seat_input.player)
        if seat_input.player == "human":
            session.submit(seat, reader(Orders)(seat_input.orders), commit=False)
    return session


def _vet(session: Session, seat: Seat, stored: Plain, written_under: int) -> VettedOrders:
    migrated = migrate_orders(stored, written_under)
    unreadable = [DroppedOrder(seat, session.turn, None)] * (len(stored) - len(migrated))
    dropped = unreadable + session.stage_legal(seat, migrated)
    legal = session.game.pending_orders[seat].orders
    return VettedOrders(list(map(to_plain, legal)), list(map(to_plain, dropped)))


def _check_size(hexes: int) -> None:
    if hexes > MAX_HEXES:
        raise RefusedError("invalid", f"A server takes maps of up to {MAX_HEXES:,} hexes.")


def _turn_start(session: Session, stored: int, *, known_map: bool = False) -> TurnStart:
    """Return what to store of a game. The database has `stored` of its records already."""
    game = session.game
    views = [session.view(seat) for seat in range(len(game.pending_orders))]
    scenario = game.setup.scenario
    public_info = PublicGameInfo(game.setup.tier, game.last_turn, views[0].seats, session.outcome)
    if session.is_just_upgraded:
        earlier = release_with_rules(session.upgrades[-1].rules_version)
        public_info = replace(public_info, upgraded_from=earlier.release)
    return TurnStart(
        session.turn,
        session.hash,
        replace(public_info, tier=scenario.name) if scenario else public_info,
        known_map,
        server_checkpoint_and_turns.checkpoint_of(session),
        seat_view_encoding.pack_all(views),
        tuple(
            map(
                server_checkpoint_and_turns.encode_record,
                session.history[stored - session.first_record :],
            )
        ),
    )
