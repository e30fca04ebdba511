"""A game's past: each turn's orders and hash, and what it changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from everylastcity.engine.game import Game
from everylastcity.kernel.canonical import Plain
from everylastcity.kernel.columns import to_columns
from everylastcity.kernel.schema import Bounds
from everylastcity.protocol.orders import MOST_ORDERS, Staged
from everylastcity.protocol.setup import Seed
from everylastcity.rules.economy import in_the_field, total_works
from everylastcity.session.packing import Packed

#: The whole position is kept after every turn that is a multiple of this, and a delta otherwise.
KEYFRAME_EVERY = 10

Orders = Annotated[tuple[Staged, ...], Bounds(0, MOST_ORDERS)]


@dataclass(frozen=True, slots=True)
class Figures:
    """One seat's point on the charts. `army` is the Manpower in the field."""

    standing: int
    works: int
    manpower: int
    army: int


@dataclass(frozen=True, slots=True)
class TurnRecord:
    """One turn: each seat's orders, then the hash, figures and position that they led to.

    `change` holds the whole position in a keyframe, and otherwise its delta from the turn before.
    Record 0 is the opening. If the game was `resumed` from that position, `hash` is of the state
    that it gave. `reports` has what each AI seat thought of the turn, and is not hashed.
    If the Clash secret was replaced after this turn, the one that it had had is `retired`.
    """

    orders: tuple[Orders, ...]
    hash: Annotated[str, Bounds(16, 16)]
    figures: tuple[Figures, ...]
    keyframe: bool
    change: Packed
    resumed: bool = False
    reports: Packed | None = None
    retired: Seed | None = None


def secret_during(history: Sequence[TurnRecord], turn: int, present: Seed) -> Seed:
    """The Clash secret that a turn was played with."""
    return next((each.retired for each in history[turn:] if each.retired is not None), present)


_STEERING = "route", "trail", "deeds"


def figures_of(game: Game) -> tuple[Figures, ...]:
    """Every seat's figures now."""
    rules = game.rules
    return tuple(
        Figures(
            public.standing,
            total_works(rules, side.forces),
            side.forces.manpower,
            in_the_field(rules, side.forces),
        )
        for public, side in zip(game.public_seats(), game.state.seats, strict=True)
    )


def position_in(state: Plain) -> Plain:
    """What playing back needs of a state. The rest would double the size of a history.

    It leaves out each unit's `route` and `trail`, which only steer it, its `deeds`, which
    the events repeat, and each seat's `sight`, which is the hexes of its `ground` that are not in
    `seen`. A unit's `anchor` is kept only while Sanctions tie it there. Events are in columns.
    """
    seats = []
    for side in state["seats"]:
        forces = side.get("forces", {})
        units = {key: _at_rest(unit) for key, unit in forces.get("units", {}).items()}
        knowledge = _without(side.get("knowledge", {}), "sight")
        events = to_columns(side.get("events", []))
        changed = {"forces": {**forces, "units": units}, "knowledge": knowledge, "events": events}
        seats.append(side | changed)
    return {**state, "seats": seats}


def _at_rest(unit: dict[str, Plain]) -> dict[str, Plain]:
    leashed = unit.get("sanctions", {}).get("stray") is not None
    return _without(unit, *_STEERING) if leashed else _without(unit, *_STEERING, "anchor")


def _without(table: dict[str, Plain], *keys: str) -> dict[str, Plain]:
    rest = dict(table)
    for key in keys:
        rest.pop(key, None)
    return rest
