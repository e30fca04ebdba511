"""The save container, which `docs/saves.md` describes."""

import gzip
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from everylastcity.content.ruleset import Ruleset
from everylastcity.engine.game import Game
from everylastcity.engine.goals import SetupError
from everylastcity.engine.invariants import BrokenStateError
from everylastcity.engine.state import State
from everylastcity.engine.world import World
from everylastcity.kernel.canonical import NotCanonicalError, Plain, encode, require_plain
from everylastcity.kernel.schema import SchemaError, from_plain, to_plain, to_terse
from everylastcity.protocol.setup import Seed, Setup
from everylastcity.session.company import Company
from everylastcity.session.history import Orders, TurnRecord, secret_during
from everylastcity.session.packing import Packed, pack, unpack
from everylastcity.session.programs.replies import check_notes
from everylastcity.session.reading import UnreadableError, read_json
from everylastcity.session.replay import Replay
from everylastcity.session.session import IllegalOrderError, Session
from everylastcity.session.versions import FORMAT_VERSION, RULES_VERSION
from everylastcity.staff.officer import check_memory

FORMAT: Literal["everylastcity-save"] = "everylastcity-save"


class SaveError(ValueError):
    """A save cannot be opened, or does not replay. The message is one line that names the cause."""


@dataclass(frozen=True, slots=True)
class Head:
    """The part of a save that is the same for a whole game."""

    format: Literal["everylastcity-save"]
    version: int
    rules_version: int
    setup: Setup
    secret: Seed
    ruleset: Ruleset
    world: Packed


@dataclass(frozen=True, slots=True)
class SavedDesk:
    """A seat's part in the turn that is not yet resolved, and its AI's memory."""

    orders: Orders
    committed: bool
    memory: Any


@dataclass(frozen=True, slots=True)
class Save(Head):
    """A whole save."""

    history: tuple[TurnRecord, ...]
    state: State
    desks: tuple[SavedDesk, ...]
    company: Company = field(default_factory=Company)


def head_of(session: Session) -> Head:
    """The fixed part of a session's save."""
    game = session.game
    world = pack(to_plain(game.world))
    return Head(FORMAT, FORMAT_VERSION, RULES_VERSION, game.setup, game.secret, game.rules, world)


def desks_of(session: Session) -> tuple[SavedDesk, ...]:
    """The part of a session's save that changes with each order."""
    return tuple(
        SavedDesk(tuple(desk.orders), desk.committed, memory)
        for desk, memory in zip(session.game.desks, session.memories, strict=True)
    )


def save(session: Session, *, compress: bool = False) -> bytes:
    """The whole game as JSON, or as gzipped JSON."""
    data = save_with(session, session.company, desks_of(session))
    return gzip.compress(data, mtime=0) if compress else data


def save_with(session: Session, company: Company, desks: tuple[SavedDesk, ...]) -> bytes:
    """The game as JSON, with another company and desks than its own."""
    data = to_plain(head_of(session))
    data["history"] = [to_plain(record) for record in session.history]
    data["state"], data["desks"] = session.snapshot, [to_plain(desk) for desk in desks]
    data["company"] = to_terse(company)
    return encode(data)


def load(data: bytes) -> Session:
    """The game in a save, ready to play on. Nothing is replayed. Raises `SaveError`."""
    saved = _read(data)
    if not saved.history or len(saved.history) != saved.state.turn:
        raise SaveError("its history does not lead to its turn")
    if len(saved.desks) != len(saved.setup.seats):
        raise SaveError("it does not have one desk for each seat")
    try:
        world = from_plain(World, unpack(saved.world))
    except (UnreadableError, SchemaError) as error:
        raise SaveError(f"its map is damaged: {error}") from None
    try:
        game = Game.load(saved.setup, saved.ruleset, saved.secret, world, saved.state)
    except BrokenStateError as error:
        raise SaveError(f"its state is impossible: {error}") from None
    session = Session(game, list(saved.history), [None for _ in saved.desks])
    if session.state_hash() != session.hash:
        raise SaveError(f"its state or terms do not match the hash of turn {session.turn - 1}")
    furnish(session, saved.company, saved.desks)
    return session


def furnish(session: Session, company: Company, desks: tuple[SavedDesk, ...]) -> None:
    """Give a game its company, and its desks if there are any. Raises `SaveError`."""
    game = session.game
    try:
        company.check([seat.player for seat in game.setup.seats], session.turn)
    except SchemaError as error:
        raise SaveError(str(error)) from None
    session.company = company
    if not desks:
        return
    if len(desks) != len(game.desks):
        raise SaveError("it does not have one desk for each seat")
    if game.awaited() and all(desks[seat].committed for seat in game.awaited()):
        raise SaveError("every seat has committed, but the turn is not resolved")
    for seat, desk in enumerate(desks):
        try:
            if (player := session.player(seat)) == "program":
                check_notes(desk.memory)
            else:
                check_memory(player, desk.memory)
            session.memories[seat] = desk.memory
            session.submit(seat, desk.orders, commit=desk.committed)
        except (SchemaError, IllegalOrderError) as error:
            raise SaveError(f"the desk of seat {seat} is damaged: {error}") from None


def verify(data: bytes) -> Session:
    """Replay a save from its opening, and return it if every turn agrees. Raises `SaveError`."""
    saved = load(data)
    game = saved.game
    try:
        first = secret_during(saved.history, 0, game.secret)
        fresh = Game.create(game.setup, game.rules, first, game.world)
    except SetupError as error:
        raise SaveError(f"its setup is impossible: {error}") from None
    replay = Session(fresh, [], [None for _ in saved.memories])
    for turn, record in enumerate(saved.history):
        if turn:
            play_again(replay, record.orders)
        if record.retired is not None:
            replay.change_secret(secret_during(saved.history, turn + 1, game.secret))
        if record.resumed:
            replay = Replay(replay, None).resumed(turn)
        replayed = replay.history[turn]
        if replayed.hash != record.hash:
            raise SaveError(f"turn {turn} replays to hash {replayed.hash}, not {record.hash!r}")
        try:
            same = unpack(record.change) == unpack(replayed.change)
        except UnreadableError as error:
            raise SaveError(f"the recorded history of turn {turn} is damaged: {error}") from None
        if not same or replace(record, change=replayed.change, reports=None) != replayed:
            raise SaveError(f"the recorded history of turn {turn} is not what its orders lead to")
    return saved


def play_again(replay: Session, orders: tuple[Orders, ...]) -> None:
    """Play a turn from each seat's logged orders. Raises `SaveError`."""
    turn, seats = replay.turn, replay.game.awaited()
    if not seats or len(orders) != len(replay.memories):
        raise SaveError(f"the orders of turn {turn} do not fit the seats that were playing")
    try:
        for seat in seats:
            replay.submit(seat, orders[seat])
    except IllegalOrderError as error:
        raise SaveError(f"turn {turn} has an illegal order: {error}") from None


def _read(data: bytes) -> Save:
    try:
        plain: Plain = read_json(data)
        if not isinstance(plain, dict) or plain.get("format") != FORMAT:
            raise SaveError("it is not an Every Last City save")
        for name, newest in (("version", FORMAT_VERSION), ("rules_version", RULES_VERSION)):
            found = plain.get(name)
            if type(found) is int and found > newest:
                raise SaveError(f"it needs a newer release: its {name} is {found}, not {newest}")
            if type(found) is int and found < 1:
                raise SaveError(f"its {name} is {found}, which no release has written")
        require_plain(plain)
        return from_plain(Save, plain)
    except (UnreadableError, SchemaError, NotCanonicalError) as error:
        raise SaveError(str(error)) from None
