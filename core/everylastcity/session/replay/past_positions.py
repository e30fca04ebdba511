"""Rebuilds any earlier position of a game from its history, without running the rules."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.column_encoding import from_columns, to_columns
from everylastcity.kernel.dataclass_serialization import SchemaError, from_plain, reader
from everylastcity.kernel.json_delta import patch
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.orders import Staged
from everylastcity.safe_json.json_reader import read_json_unchecked
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.safe_json.packed_json import unpack
from everylastcity.session.replay.all_seats_view import UnitTiles
from everylastcity.session.turn_history import KEYFRAME_EVERY, TurnRecord
from everylastcity.sim.state import SeatState, State
from everylastcity.staff.ai_decision_report import Report
from everylastcity.upgrades.migrations import DAMAGE, migrate, migrate_orders, steps_for
from everylastcity.upgrades.upgrade_record import Upgrade, rules_version_of


class HistoryError(ValueError):
    """A turn of a history cannot be read. The message is one line that names the cause."""

    def __init__(self, turn: int, cause: object) -> None:
        super().__init__(f"the recorded history of turn {turn} is damaged: {cause}")


class PastPositions:
    """The positions in a `history`, which may keep growing and starts at record `first`.

    What was recorded before any of the game's `upgrades` is migrated as it is read.
    """

    def __init__(
        self, history: Sequence[TurnRecord], upgrades: Sequence[Upgrade], first: int = 0
    ) -> None:
        self._history, self._upgrades, self._first = history, upgrades, first
        # Large enough to scrub back and forth between two keyframes.
        self._position = lru_cache(maxsize=2 * KEYFRAME_EVERY)(self._rebuild)

    def position(self, turn: int) -> Plain:
        """Return the position after a turn as terse data. It is cached, so do not change it."""
        self._record(turn)
        start = next((n for n in range(turn, 0, -1) if self._record(n).keyframe), 0)
        for earlier in range(start, turn):
            self._position(earlier)
        position, written_under = self._position(turn), rules_version_of(self._upgrades, turn)
        if not steps_for("state", written_under):
            return position
        try:
            state = migrate("state", _with_events(position, from_columns), written_under)
            return _with_events(state, to_columns)
        except DAMAGE as error:
            raise HistoryError(turn, error) from None

    def orders(self, turn: int, seat: Seat) -> list[Staged]:
        """Return a seat's orders in a turn, without any that today's rules cannot read."""
        stored = [order for given in self._record(turn).orders[seat : seat + 1] for order in given]
        orders = []
        for order in migrate_orders(stored, rules_version_of(self._upgrades, turn)):
            with suppress(SchemaError):
                orders.append(reader(Staged)(order))
        return orders

    def state(self, turn: int, detailed: Seat | None = None, *, knowing: bool = True) -> State:
        """Return the state after a turn, without what `recorded_position` leaves out.

        It is quicker if only one seat is `detailed`, or if `knowing` is false, which leaves out the
        seats' knowledge. Raises `HistoryError`.
        """
        position = self.position(turn)
        try:
            seats = [
                _full_seat(side, knowing=knowing)
                if detailed in (None, seat)
                else _public_seat(side)
                for seat, side in enumerate(position["seats"])
            ]
            state = from_plain(State, {**position, "seats": seats})
        except DAMAGE as error:
            raise HistoryError(turn, error) from None
        for side in state.seats:
            _restore_derived_fields(side)
        return state

    def unit_tiles(self, turn: int) -> UnitTiles:
        """Return where every unit was after a turn. Raises `HistoryError`."""
        position = self.position(turn)
        try:
            forces = (position["neutral"], *(side["forces"] for side in position["seats"]))
            return {
                owner: {int(key): unit["tile"] for key, unit in each.get("units", {}).items()}
                for owner, each in enumerate(forces, NEUTRAL)
            }
        except DAMAGE as error:
            raise HistoryError(turn, error) from None

    def report(self, turn: int, seat: Seat) -> Report | None:
        """Return an AI seat's report on the orders that it gave in a turn.

        A report from an earlier AI is left out if it no longer parses. Raises `HistoryError`.
        """
        packed = self._record(turn).reports if turn < self._first + len(self._history) else None
        try:
            plain = packed and unpack(packed)[seat]
            return from_plain(Report, plain) if plain else None
        except (UnreadableError, SchemaError, LookupError, TypeError) as error:
            if any(turn <= each.played + 1 for each in self._upgrades):
                return None
            raise HistoryError(turn, error) from None

    def _record(self, turn: int) -> TurnRecord:
        if not 0 <= turn < self._first + len(self._history):
            raise ValueError(f"turn {turn} has not been played")
        if turn < self._first:
            raise HistoryError(turn, "no keyframe leads to it")
        return self._history[turn - self._first]

    def _rebuild(self, turn: int) -> Plain:
        record = self._record(turn)
        try:
            change = unpack(record.change, read_json_unchecked)
        except UnreadableError as error:
            raise HistoryError(turn, error) from None
        if record.keyframe or not turn:
            return change
        before = self._position(turn - 1)
        try:
            return patch(before, change)
        except DAMAGE:
            raise HistoryError(turn, "it does not follow from the turn before") from None


def _with_events(position: Plain, convert: Callable[[Plain], Plain]) -> Plain:
    seats = [side | {"events": convert(side.get("events", []))} for side in position["seats"]]
    return position | {"seats": seats}


def _full_seat(side: Plain, *, knowing: bool) -> Plain:
    side = {**side, "events": from_columns(side["events"])}
    return side if knowing else {**side, "knowledge": {}}


def _public_seat(side: Plain) -> Plain:
    forces = {"conceded": side["forces"].get("conceded", False)}
    return {**side, "forces": forces, "knowledge": {}, "subjects": {}, "events": []}


def _restore_derived_fields(side: SeatState) -> None:
    """Recompute a seat's sight, and anchor each unanchored Posture where its unit stands."""
    for unit in side.forces.units.values():
        if unit.posture and unit.anchor is None:
            unit.anchor = unit.tile
    known = side.knowledge
    known.sight = tuple(tile for tile in known.ground if tile not in known.seen)
