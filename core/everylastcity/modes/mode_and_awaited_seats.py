"""The `Seating`, which tells the page how the open game is played and who is awaited."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.modes.by_link.status import ByLinkStatus
from everylastcity.modes.by_link.when_fog_may_lift import FogReason
from everylastcity.protocol.game_setup import Seat
from everylastcity.session.saved_mode_and_challenge import (
    ChallengeGoal,
    ChallengeResult,
    DroppedOrder,
)

ModeName: TypeAlias = Literal["local", "hot_seat", "by_link", "server"]


@dataclass(frozen=True, slots=True)
class GameEnding:
    """What tells a finished game from every other, on any device and under any name.

    Every copy and fork of a game has the same `game`, and copies that ended alike have the same
    `id`. An `assisted` game changed its players, or was played on from an earlier turn.
    """

    game: str
    id: str
    assisted: bool
    has_packs: bool


@dataclass(frozen=True, slots=True)
class Seating:
    """How the open game is played, and by whom.

    `awaited` are the humans who have not committed. `open` means that nothing is hidden any more.
    `gauntlet` is set in a challenge.
    """

    mode: ModeName
    awaited: tuple[Seat, ...]
    open: bool
    by_link: ByLinkStatus | None = None
    gauntlet: ChallengeGoal | None = None
    result: ChallengeResult | None = None
    #: How the `result` compares with the one to beat, once there are both.
    compared: Literal["better", "level", "worse"] | None = None
    #: Why a game by link shows only the player's own View, and cannot be shared or forked.
    fog: FogReason | None = None
    #: Whether the game is a friend's replay in which the player has given no orders.
    watching: bool = False
    #: The release that the game was last played with, until a turn is played under today's rules.
    upgraded_from: str | None = None
    #: The seat's saved orders for this turn that today's rules do not allow.
    dropped: tuple[DroppedOrder, ...] = ()
    #: Set once the game is over for the seat, if this device has the whole game.
    ending: GameEnding | None = None
