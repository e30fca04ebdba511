"""What can move a seat's chance in one turn. The client puts each into a sentence."""

from dataclasses import dataclass
from typing import TypeAlias

from everylastcity.kernel.dataclass_serialization import Tagged
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import Seat


@dataclass(frozen=True, slots=True)
class CityChangedHands(Tagged):
    """A city passed from `previous` to `owner`, which is None if it was razed.

    `capital` means that it is the starting capital of `previous`.
    """

    tile: Tile
    name: str
    previous: Seat
    owner: Seat | None
    capital: bool
    revolt: bool


@dataclass(frozen=True, slots=True)
class CityDeveloped(Tagged):
    """A city stayed with its `owner`, and its Standing or its Works changed by these amounts."""

    tile: Tile
    name: str
    owner: Seat
    standing: int
    works: int


@dataclass(frozen=True, slots=True)
class SeatLosses:
    """What a seat lost in one place: the types of the units `destroyed`, and all the `strength`."""

    seat: Seat
    destroyed: tuple[str, ...]
    strength: int


@dataclass(frozen=True, slots=True)
class LossesSuffered(Tagged):
    """Losses near a hex, those that mattered first. Without `fighting`, hunger caused them."""

    tile: Tile
    sides: tuple[SeatLosses, ...]
    fighting: bool


@dataclass(frozen=True, slots=True)
class ArmyChanged(Tagged):
    """Away from any battle, an army `grew` by building and resting, or shrank by disbanding.

    `raised` has the types of its new units, the first of which is at `tile`.
    """

    tile: Tile
    seat: Seat
    grew: bool
    raised: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class TrackMoved(Tagged):
    """A seat's count on a Track changed, or its Vigil's countdown went from `was` to `left`."""

    tile: Tile
    seat: Seat
    track: str
    have: int
    need: int
    was: int | None
    left: int | None


@dataclass(frozen=True, slots=True)
class VerdictNeared(Tagged):
    """The Verdict came nearer, with `left` turns to go, and the `leader` had the most Standing."""

    tile: Tile
    leader: Seat
    left: int


@dataclass(frozen=True, slots=True)
class SeatLeft(Tagged):
    """A seat `conceded`, or its exile ran out."""

    tile: Tile
    seat: Seat
    conceded: bool


@dataclass(frozen=True, slots=True)
class GameEnded(Tagged):
    """The game was won on a Track, or drawn if there is no `winner`."""

    tile: Tile
    winner: Seat | None
    track: str


SwingCause: TypeAlias = (
    CityChangedHands
    | CityDeveloped
    | LossesSuffered
    | ArmyChanged
    | TrackMoved
    | VerdictNeared
    | SeatLeft
    | GameEnded
)

#: These happen in most turns, so they explain a swing only if nothing else does.
ROUTINE_CAUSES = CityDeveloped, ArmyChanged, VerdictNeared
