"""What a save stores of a game by link. The code that uses it is in `modes/by_link`."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from everylastcity.content.map_generation_schema import MAX_SEATS
from everylastcity.content.unit_schema import Name
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.protocol.game_setup import Seat
from everylastcity.safe_json.packed_json import Packed
from everylastcity.session.opened_link_verdicts import KeptVerdict

PUBLIC_KEY_BYTES = 33
MAX_KEPT_LINKS = 100

EightBytes: TypeAlias = Annotated[bytes, Bounds(8, 8)]
GameId: TypeAlias = EightBytes
PublicKey: TypeAlias = Annotated[bytes, Bounds(PUBLIC_KEY_BYTES, PUBLIC_KEY_BYTES)]
Seats: TypeAlias = Annotated[tuple[Seat, ...], Bounds(0, MAX_SEATS)]
ShortBytes: TypeAlias = Annotated[bytes, Bounds(0, 127)]
UInt16: TypeAlias = Annotated[int, Bounds(0, 65_535)]


@dataclass(frozen=True, slots=True)
class KeyPair:
    """A seat's signing keys. Only the page can use the `private` one."""

    public: PublicKey
    private: Annotated[str, Bounds(1, 500)]


@dataclass(frozen=True, slots=True)
class SealedOrders:
    """A seat's orders for a turn, encrypted as `body`. The `lock` fits only one key.

    They were given under version `rules_version` of the rules. `ai_mark` is a short hash of what
    the sender's AI had planned for the computer's seats. With a guest's first orders, `nation` is
    the nation that the guest has chosen.
    """

    rules_version: UInt16
    ai_mark: ShortBytes
    salt: ShortBytes
    lock: ShortBytes
    body: bytes
    nation: Annotated[str, Bounds(0, 40)] = ""


@dataclass(frozen=True, slots=True)
class SeatTurn:
    """All that one seat has said about one turn. Later links only add to it.

    `basis` is the game's hash as the turn began, and `parts` has short hashes of the game's parts.
    The seat votes to hand the `absent` seats to the AI. With its `key` it says whose orders it
    `holds`, by the first bytes of their locks.
    """

    turn: UInt16
    basis: EightBytes
    parts: ShortBytes = b""
    absent: Seats = ()
    sealed: SealedOrders | None = None
    key: ShortBytes | None = None
    holds: dict[Seat, ShortBytes] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class LinkItem:
    """One thing that this device has to tell the others. `seat` is voted on or invited."""

    what: Literal["orders", "key", "vote", "fog", "invitation"]
    turn: int = 0
    seat: Seat | None = None


@dataclass(frozen=True, slots=True)
class KeptLink:
    """A turn link that cannot be used yet, and why. It is tried again on `turn`."""

    verdict: KeptVerdict
    seat: Seat
    turn: int
    release: Name
    fragment: str


@dataclass(slots=True)
class ByLinkState:
    """The state of a game by link on the device of one `seat`. A save calls it `post`.

    Play by link `began` on that turn. `attempt` counts the rollbacks. An invitation has no key
    `pair` yet.
    """

    game: GameId
    seat: Seat
    began: int
    keys: dict[Seat, PublicKey]
    pair: KeyPair | None = None
    invited: Seats = ()
    attempt: UInt16 = 0
    #: What each human has said about the present turn. This seat's key is here once it may be sent.
    this_turn: dict[Seat, SeatTurn] = field(default_factory=dict)
    #: What this seat said about the turn before, which a rival may still need.
    last_turn: SeatTurn | None = None
    sent: tuple[LinkItem, ...] = ()
    kept: Annotated[list[KeptLink], Bounds(0, MAX_KEPT_LINKS)] = field(default_factory=list)
    #: The release of each rival who last wrote with earlier rules or an earlier AI.
    outdated: dict[Seat, Name] = field(default_factory=dict)
    #: The turn on which each seat was handed to the computer.
    relieved: dict[Seat, int] = field(default_factory=dict)
    #: The seats that were handed to the computer by this seat's vote and no other.
    relieved_alone: Seats = ()
    #: The seats that have agreed that everybody may see the whole game.
    waived_fog: Seats = ()
    #: The `state` and `desks` of the present turn, by the earlier rules that it was upgraded from.
    before_upgrade: dict[int, Packed] = field(default_factory=dict)
    #: The hash of the game as the host began it, if the guests may choose their nations.
    opening: Annotated[bytes, Bounds(0, 8)] = b""

    def named_seats(self) -> list[Seat]:
        """Return every seat number in this state, so that a loaded one can be checked."""
        named = [self.seat, *self.keys, *self.invited, *self.this_turn, *self.outdated]
        named += [*self.relieved, *self.relieved_alone, *self.waived_fog]
        for said in filter(None, (*self.this_turn.values(), self.last_turn)):
            named += [*said.absent, *said.holds]
        return named + [link.seat for link in self.kept]

    def sealed_by(self, seat: Seat) -> SealedOrders | None:
        """Return a seat's orders for the present turn, if it has committed and they are here."""
        return self.this_turn[seat].sealed if seat in self.this_turn else None

    def key_of(self, seat: Seat) -> bytes | None:
        """Return a seat's key for the present turn, if it has given it out."""
        return self.this_turn[seat].key if seat in self.this_turn else None

    def votes_of(self, seat: Seat) -> tuple[Seat, ...]:
        """Return the seats that a seat has voted, in this turn, to hand to the computer."""
        return self.this_turn[seat].absent if seat in self.this_turn else ()
