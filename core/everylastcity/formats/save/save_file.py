"""Reads and writes the save file, which `docs/saves.md` describes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import islice, pairwise
from typing import BinaryIO, Literal

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.game import Game
from everylastcity.engine.state_invariants import BrokenStateError
from everylastcity.engine.world_map import World
from everylastcity.formats.save.restore_seats import SavedSeat, restore_seats, saved_seats
from everylastcity.kernel.canonical_json import NotCanonicalError, Plain, encode, require_plain
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain, to_plain, to_terse
from everylastcity.protocol.game_setup import Seed, Setup
from everylastcity.protocol.versions import FORMAT_VERSION, RULES_VERSION
from everylastcity.safe_json import limited_gzip
from everylastcity.safe_json.json_reader import NotJsonError, repeated_key_error
from everylastcity.safe_json.json_stream import JsonStream
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.safe_json.packed_json import Packed, pack, unpack
from everylastcity.session.saved_mode_and_challenge import Company
from everylastcity.session.session import Session
from everylastcity.session.turn_history import TurnRecord
from everylastcity.sim.state import State
from everylastcity.upgrades.migrations import DAMAGE
from everylastcity.upgrades.upgrade_record import Upgrade
from everylastcity.upgrades.upgrade_save import NOT_YET_HASHED, matches_its_hash, upgrade_save

FORMAT: Literal["everylastcity-save"] = "everylastcity-save"
#: The most turns that a save may hold. A standard game lasts at most 200.
MAX_RECORDS = 100_000

_MAX_FIELDS = 1000
_GZIP_LEVEL = 6
_NOT_A_SAVE = "it is not an Every Last City save"
#: A file that shows none of these fields before it becomes unreadable is not taken for a save.
_TELLING_FIELDS = "company", "desks", "format", "history", "rules_version", "ruleset", "setup"


class SaveError(ValueError):
    """A save cannot be opened, or does not replay. The message is one line that names the cause."""


@dataclass(frozen=True, slots=True)
class SaveHead:
    """The part of a save that is the same from one upgrade to the next."""

    format: Literal["everylastcity-save"]
    version: int
    rules_version: int
    setup: Setup
    secret: Seed
    ruleset: Ruleset
    world: Packed
    upgrades: tuple[Upgrade, ...] = field(default=(), kw_only=True)


@dataclass(frozen=True, slots=True)
class SaveContents(SaveHead):
    """All the fields of a save."""

    history: tuple[TurnRecord, ...]
    state: State
    desks: tuple[SavedSeat, ...]
    company: Company = field(default_factory=Company)


def head_of(session: Session) -> SaveHead:
    """Return the part of a session's save that only an upgrade changes."""
    game = session.game
    world = pack(to_plain(game.world))
    terms = game.setup, game.secret, game.rules, world
    return SaveHead(FORMAT, FORMAT_VERSION, RULES_VERSION, *terms, upgrades=session.upgrades)


def save(session: Session, *, compress: bool = False) -> bytes:
    """Return the whole game as JSON, gzipped if asked."""
    return save_with(session, session.company, saved_seats(session), compress=compress)


def save_with(
    session: Session, company: Company, seats: tuple[SavedSeat, ...], *, compress: bool = False
) -> bytes:
    """Return the game as `save` does, but with the given company and seats."""
    if session.first_record:
        raise ValueError("a game that was loaded without its early history cannot be saved whole")
    records = (encode(to_plain(record)) for record in session.history)
    return write_save(fields_of(session, company, seats), records, compress=compress)


def fields_of(session: Session, company: Company, seats: tuple[SavedSeat, ...]) -> Plain:
    """Return every field of a save except `history`, as plain data."""
    fields = to_plain(head_of(session))
    fields["state"], fields["desks"] = session.snapshot, [to_plain(seat) for seat in seats]
    fields["company"] = to_terse(company)
    return fields


def write_save(fields: Plain, records: Iterable[bytes], *, compress: bool) -> bytes:
    """Return a save built from `fields_of` and the JSON of each history record."""
    pieces = _pieces(fields, records)
    return limited_gzip.compress(pieces, _GZIP_LEVEL) if compress else b"".join(pieces)


def _pieces(fields: Plain, records: Iterable[bytes]) -> Iterator[bytes]:
    """Yield a save's canonical JSON in pieces, with `history` in its sorted place."""
    before = {key: value for key, value in fields.items() if key < "history"}
    after = {key: value for key, value in fields.items() if key > "history"}
    yield encode(before)[:-1] + b',"history":['
    for number, record in enumerate(records):
        yield b"," + record if number else record
    yield b"]," + encode(after)[1:]


def load(data: bytes | BinaryIO, *, trusted: bool = False) -> Session:
    """Return the game in a save, without replaying it. Raises `SaveError`.

    A `trusted` save comes from this program's own storage, so no size limit applies to it.
    """
    saved = _read(BytesIO(data) if isinstance(data, bytes) else data, trusted=trusted)
    if not saved.history or len(saved.history) != saved.state.turn:
        raise SaveError("its history does not lead to its turn")
    return session_from(saved)


def session_from(saved: SaveContents) -> Session:
    """Return the game in a parsed save, which may lack early records. Raises `SaveError`."""
    if len(saved.desks) != len(saved.setup.seats):
        raise SaveError("it does not have one desk for each seat")
    _check_upgrades(saved)
    try:
        game = Game.load(saved.setup, saved.ruleset, saved.secret, world_in(saved), saved.state)
    except BrokenStateError as error:
        raise SaveError(f"its state is impossible: {error}") from None
    session = Session(game, list(saved.history), [None for _ in saved.desks], saved.upgrades)
    if saved.upgrades and (last := saved.upgrades[-1]).hash == NOT_YET_HASHED:
        session.upgrades = *saved.upgrades[:-1], replace(last, hash=session.state_hash())
    if not session.matches_its_hash():
        raise _hash_mismatch(session.turn)
    try:
        restore_seats(session, saved.company, saved.desks)
    except SchemaError as error:
        raise SaveError(str(error)) from None
    return session


def world_in(head: SaveHead) -> World:
    """Return a save's map. Raises `SaveError`."""
    try:
        return from_plain(World, unpack(head.world))
    except (UnreadableError, SchemaError) as error:
        raise SaveError(f"its map is damaged: {error}") from None


def parse_fields(fields: Plain, history: Sequence[TurnRecord]) -> SaveContents:
    """Return a save's contents under today's rules, from its plain fields and its records.

    Raises `SaveError`.
    """
    _check_version(fields)
    try:
        require_plain(fields)
        written_under = fields.get("rules_version")
        if type(written_under) is int and written_under < RULES_VERSION:
            fields = _upgraded(fields, history)
        return replace(from_plain(SaveContents, fields), history=tuple(history))
    except (SchemaError, NotCanonicalError) as error:
        raise SaveError(str(error)) from None


def _upgraded(fields: Plain, history: Sequence[TurnRecord]) -> Plain:
    if not history:
        raise SaveError("its history does not lead to its turn")
    try:
        if matches_its_hash(fields, history[-1].hash):
            return upgrade_save(fields, history[-1].ending())
        turn = int(fields["state"]["turn"])
    except KeyError as error:
        raise SaveError(f"the field {error} is missing") from None
    except DAMAGE as error:
        raise SaveError(f"it is from an earlier release, and is damaged: {error}") from None
    raise _hash_mismatch(turn)


def _hash_mismatch(turn: int) -> SaveError:
    return SaveError(f"its state or terms do not match the hash of turn {turn - 1}")


def _check_upgrades(saved: SaveContents) -> None:
    turns = [0, *(each.played for each in saved.upgrades), saved.state.turn - 1]
    versions = [0, *(each.rules_version for each in saved.upgrades), RULES_VERSION]
    if turns != sorted(turns) or any(earlier >= later for earlier, later in pairwise(versions)):
        raise SaveError("its upgrades are out of order")


def _check_version(fields: Plain) -> None:
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise SaveError(_NOT_A_SAVE)
    for name, newest in (("version", FORMAT_VERSION), ("rules_version", RULES_VERSION)):
        found = fields.get(name)
        if type(found) is int and found > newest:
            raise SaveError(f"it needs a newer release: its {name} is {found}, not {newest}")
        if type(found) is int and found < 1:
            raise SaveError(f"its {name} is {found}, which no release has written")


def _read(file: BinaryIO, *, trusted: bool) -> SaveContents:
    """Parse a save. Only one record of its history is held as plain data at a time."""
    fields: Plain = {}
    history: list[TurnRecord] = []
    fault = None
    try:
        stream = JsonStream(file, trusted=trusted)
        if not stream.peek():
            raise UnreadableError("it is empty")
        if stream.peek() != "{":
            raise SaveError(_NOT_A_SAVE)
        for key in stream.keys():  # noqa: SIM118 - a stream is not a dict
            if key in fields:
                raise repeated_key_error(key)
            if len(fields) >= _MAX_FIELDS:
                raise SaveError(_NOT_A_SAVE)
            fields[key] = []
            if key == "history" and stream.peek() == "[":
                fault = _read_history(stream.items(), history)
            else:
                fields[key] = stream.value()
        stream.finish()
    except NotJsonError as error:
        is_save = any(name in fields for name in _TELLING_FIELDS)
        raise SaveError(f"it is damaged at {error.place}" if is_save else _NOT_A_SAVE) from None
    except UnreadableError as error:
        raise SaveError(str(error)) from None
    # The version may follow the history in the file, and a newer one explains any other fault.
    _check_version(fields)
    if fault:
        raise SaveError(fault)
    return parse_fields(fields, history)


def _read_history(items: Iterator[Plain], history: list[TurnRecord]) -> str | None:
    """Append each item to `history`. Return what is wrong with the first bad one, if any."""
    fault = None
    for number, item in enumerate(islice(items, MAX_RECORDS)):
        if fault:
            continue
        try:
            require_plain(item)
            history.append(from_plain(TurnRecord, item))
        except SchemaError as error:
            fault = str(SchemaError(error.cause, ("history", str(number), *error.place)))
        except NotCanonicalError as error:
            fault = str(error)
    for _ in items:
        raise SaveError(f"it has more than the limit of {MAX_RECORDS:,} turns")
    return fault
