"""All that one seat may know. The client and the AI see nothing else."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.content.ruleset import Ruleset
from everylastcity.protocol.atlas import Atlas
from everylastcity.protocol.events import Event
from everylastcity.protocol.forces import Forces
from everylastcity.protocol.knowledge import Knowledge
from everylastcity.protocol.orders import Staged
from everylastcity.protocol.setup import Player, Seat

TrackName: TypeAlias = Literal["conquest", "verdict"]


@dataclass(frozen=True, slots=True)
class Track:
    """How near a seat is to one way of winning."""

    name: TrackName
    have: int
    need: int


@dataclass(frozen=True, slots=True)
class PublicSeat:
    """What every seat knows about a seat."""

    name: str
    player: Player
    standing: int
    tenure: int
    out: bool
    tracks: tuple[Track, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    """How the game ended. There is no `winner` in a draw."""

    winner: Seat | None
    track: TrackName


@dataclass(frozen=True, slots=True)
class View:
    """One seat's picture during the orders of `turn`, counted from 1.

    `forces` already shows the effect of the `staged` orders; `events` are those of the last turn.
    A View shares nothing changeable with the game, and holds no seed.
    """

    seat: Seat
    turn: int
    last_turn: int
    rules: Ruleset
    atlas: Atlas
    seats: tuple[PublicSeat, ...]
    forces: Forces
    knowledge: Knowledge
    staged: tuple[Staged, ...]
    committed: bool
    events: tuple[Event, ...]
    outcome: Outcome | None
    scenario: str | None = None
