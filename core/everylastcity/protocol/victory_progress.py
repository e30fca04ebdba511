"""Each seat's progress toward victory. It is public: the one exception to the fog of war."""

from dataclasses import dataclass

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import NO_HANDICAP, Handicap, Personality, Player, Seat


@dataclass(frozen=True, slots=True)
class TrackGoal:
    """A Track's target as fixed at setup: its first `need`, and the `least` that the Ebb leaves.

    `places` has the hexes that the Track counts, if they are the same for the whole game.
    """

    track: str
    need: int
    least: int
    places: tuple[Tile, ...] = ()


@dataclass(frozen=True, slots=True)
class TrackProgress:
    """A seat's progress on one Track.

    During a Vigil the seat wins after `left` more turns, and `pillars` has the hexes that its count
    depends on.
    """

    name: str
    have: int
    need: int
    left: int | None = None
    pillars: tuple[Tile, ...] = ()


@dataclass(frozen=True, slots=True)
class PublicSeat:
    """What every seat knows about a seat. A seat in `exile` is out after that many more turns."""

    name: str
    player: Player
    standing: int
    tenure: int
    out: bool
    tracks: tuple[TrackProgress, ...]
    exile: int | None = None
    conceded: bool = False
    handicap: Handicap = NO_HANDICAP
    personality: Personality | None = None
    nation: str | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    """How the game ended. There is no `winner` in a draw."""

    winner: Seat | None
    track: str
