"""The View: all that one seat may know. The client and the AI see nothing else."""

from dataclasses import dataclass

from everylastcity.content.map_generation_schema import Generator
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.protocol.events import Event
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.known_enemies_and_terrain import Knowledge
from everylastcity.protocol.orders import Staged
from everylastcity.protocol.owned_units_and_cities import Forces
from everylastcity.protocol.public_map import Atlas
from everylastcity.protocol.seat_script import SeatScript
from everylastcity.protocol.victory_progress import Outcome, PublicSeat, TrackGoal


@dataclass(frozen=True, slots=True)
class View:
    """What one seat knows while it gives the orders of `turn`, counted from 1.

    `forces` already shows the effect of the `staged` orders, and `events` are those of the last
    turn. A View shares nothing mutable with the game, and holds no seed. `generator` made the
    map, unless a scenario brought its own. `script` is the seat's part in a scenario that has one.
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
    goals: tuple[TrackGoal, ...] = ()
    generator: Generator | None = None
    script: SeatScript | None = None
