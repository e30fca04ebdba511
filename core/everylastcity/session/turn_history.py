"""A game's history: each turn's orders and hash, and how the position changed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from everylastcity.engine.game import Game
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.column_encoding import to_columns
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.protocol.game_setup import Seed
from everylastcity.rules.works_and_manpower_income import manpower_in_units, total_works
from everylastcity.safe_json.packed_json import Packed
from everylastcity.upgrades.upgrade_record import RecordEnding

#: The whole position is stored after every turn that is a multiple of this, and after the first
#: turn under new rules. Other turns store a delta.
KEYFRAME_EVERY = 10


@dataclass(frozen=True, slots=True)
class ChartFigures:
    """One seat's point on the charts. `army` is the Manpower in the field."""

    standing: int
    works: int
    manpower: int
    army: int


@dataclass(frozen=True, slots=True)
class TurnRecord:
    """One turn: each seat's orders, and the hash, figures and position that they led to.

    `change` holds the whole position in a keyframe, and otherwise the delta from the turn before.
    Record 0 is the opening. If the game was forked from this position, `resumed` is set and `hash`
    is that of the rebuilt state. `reports` has each AI seat's report on the turn, and is not
    hashed. If the Clash secret was replaced after this turn, `retired` is the old one. `luck`
    decided the turn's Clashes in place of the secret, if it was played by link.

    A record keeps the shape that its `orders` and `change` had under the rules that played it. Read
    them through `PastPositions`.
    """

    orders: tuple[tuple[Plain, ...], ...]
    hash: Annotated[str, Bounds(16, 16)]
    figures: tuple[ChartFigures, ...]
    keyframe: bool
    change: Packed
    resumed: bool = False
    reports: Packed | None = None
    retired: Seed | None = None
    luck: Seed | None = None

    def ending(self) -> RecordEnding:
        """Return the fields that a fork or a new Clash secret replaces."""
        return RecordEnding(self.hash, self.resumed, self.retired)

    def with_ending(self, ending: RecordEnding) -> "TurnRecord":
        """Return the record as it was when it had an `ending`."""
        return replace(self, hash=ending.hash, resumed=ending.resumed, retired=ending.retired)


def secret_during(history: Sequence[TurnRecord], turn: int, present: Seed) -> Seed:
    """Return the Clash secret that a turn was played with."""
    return next((each.retired for each in history[turn:] if each.retired is not None), present)


_UNRECORDED_UNIT_FIELDS = "route", "trail", "deeds"


def chart_figures(game: Game) -> tuple[ChartFigures, ...]:
    """Return every seat's current point on the charts."""
    rules = game.rules
    return tuple(
        ChartFigures(
            public.standing,
            total_works(rules, side.forces),
            side.forces.manpower,
            manpower_in_units(rules, side.forces),
        )
        for public, side in zip(game.public_seats(), game.state.seats, strict=True)
    )


def recorded_position(state: Plain) -> Plain:
    """Return the part of a state that a replay needs. The rest would double a history's size.

    It leaves out each unit's `route` and `trail`, which only steer it, its `deeds`, which the
    events repeat, and each seat's `sight`, which is the hexes of its `ground` that are not in
    `seen`. A unit's `anchor` is kept only while Sanctions tie it there. Events are stored in
    columns.
    """
    seats = []
    for side in state["seats"]:
        forces = side.get("forces", {})
        units = {key: _recorded_unit(unit) for key, unit in forces.get("units", {}).items()}
        knowledge = _without(side.get("knowledge", {}), "sight")
        events = to_columns(side.get("events", []))
        changed = {"forces": {**forces, "units": units}, "knowledge": knowledge, "events": events}
        seats.append(side | changed)
    return {**state, "seats": seats}


def _recorded_unit(unit: dict[str, Plain]) -> dict[str, Plain]:
    leashed = unit.get("sanctions", {}).get("stray") is not None
    return (
        _without(unit, *_UNRECORDED_UNIT_FIELDS)
        if leashed
        else _without(unit, *_UNRECORDED_UNIT_FIELDS, "anchor")
    )


def _without(table: dict[str, Plain], *keys: str) -> dict[str, Plain]:
    rest = dict(table)
    for key in keys:
        rest.pop(key, None)
    return rest
