"""The JSON bodies of the server's responses. The client's types are generated from these."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from everylastcity.content.seat_nations import NationChoices
from everylastcity.kernel.canonical_json import Plain
from everylastcity.protocol.game_setup import Player, Seat
from everylastcity.protocol.versions import RULES_VERSION
from everylastcity.protocol.victory_progress import Outcome, PublicSeat

Phase: TypeAlias = Literal["lobby", "playing", "over", "moved"]
HaltReason: TypeAlias = Literal["unreadable", "upgrade_failed", "turn_failed"]


@dataclass(frozen=True, slots=True)
class ErrorBody:
    """Why a request was refused: an `error` code for programs, and a `detail` for people."""

    error: str
    detail: str


@dataclass(frozen=True, slots=True)
class ServerHealth:
    """Says that the server and its database are up."""

    name: Literal["everylastcity"]
    version: str
    rules_version: int = RULES_VERSION


@dataclass(frozen=True, slots=True)
class Profile:
    """The caller's account. A browser subscribes to notifications with the server's `push_key`."""

    id: str
    name: str
    passphrase: bool
    devices: int
    notified: bool
    push_key: str


@dataclass(frozen=True, slots=True)
class DeviceToken:
    """The bearer token with which a device acts for an account."""

    token: str


@dataclass(frozen=True, slots=True)
class PairingCode:
    """A code that signs in one more device, and the `seconds` for which it is valid."""

    code: str
    seconds: int


@dataclass(frozen=True, slots=True)
class RoomSeat:
    """A seat as everyone in the room sees it. The AI plays it while its holder is `away`."""

    player: Player
    holder: str | None
    online: bool
    ready: bool
    committed: bool
    away: bool
    #: The pace that the seat has voted for, and whether it lets the game leave the server.
    pace: int | None
    releases: bool


@dataclass(frozen=True, slots=True)
class RematchOffer:
    """The `game` that is a finished game's rematch, and the old `seat` that asked for it."""

    game: str
    seat: Seat


@dataclass(frozen=True, slots=True)
class Room:
    """A game's public data, and the caller's place in it. A spectator has no `seat`.

    `berths` has every seat of the game.
    """

    id: str
    version: int
    name: str
    phase: Phase
    invitation: str
    listed: bool
    tier: str
    #: Whether the player who created or uploaded the game could have seen its map.
    known_map: bool
    turn: int
    last_turn: int
    #: The seconds allowed for each turn, and the milliseconds `left` in this one.
    pace: int
    left: int | None
    hosting: bool
    seat: Seat | None
    berths: tuple[RoomSeat, ...]
    spectators: int
    scores: tuple[PublicSeat, ...]
    outcome: Outcome | None
    #: Why the server cannot continue the game. It has no deadline meanwhile.
    halted: HaltReason | None
    rematch: RematchOffer | None


@dataclass(frozen=True, slots=True)
class RoomNations:
    """The nations of a game's packs. Seats can choose only in a game that is `at_start`."""

    choices: NationChoices
    at_start: bool


@dataclass(frozen=True, slots=True)
class OrdersReceipt:
    """Confirms that a revision of a seat's orders for a turn is in the database."""

    turn: int
    revision: int


@dataclass(frozen=True, slots=True)
class RoomList:
    """A list of games. It is complete if `whole`, and otherwise has only those that changed."""

    rooms: tuple[Room, ...]
    whole: bool
    #: Sent only on the WebSocket: for each game id, the revision of the caller's own orders, if
    #: another device may have changed them.
    revisions: dict[str, OrdersReceipt] = field(default_factory=dict)
    #: The version of the server's rules.
    rules_version: int = RULES_VERSION


@dataclass(frozen=True, slots=True)
class StoredSave:
    """One of the caller's saves. `saved_at` is milliseconds since 1970 by the device's clock."""

    id: str
    name: str
    turn: int
    saved_at: int


@dataclass(frozen=True, slots=True)
class StoredSaves:
    """All of the caller's saves, latest first."""

    saves: tuple[StoredSave, ...]


@dataclass(frozen=True, slots=True)
class CareerDifference:
    """The account's `results` that a device lacks, and the ids of those that the account lacks.

    With `more`, there was not room for all of the results.
    """

    results: tuple[dict[str, Plain], ...]
    wanted: tuple[str, ...]
    more: bool


#: The response bodies for which the client's types are generated.
RESPONSE_TYPES = (
    ErrorBody,
    ServerHealth,
    Profile,
    DeviceToken,
    PairingCode,
    RoomList,
    RoomNations,
    OrdersReceipt,
    StoredSaves,
    CareerDifference,
)
