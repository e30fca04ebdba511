"""Who plays a game, and how: the `company` field of a save. No hash or outcome depends on it."""

from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError
from everylastcity.protocol.game_setup import Player, Seat
from everylastcity.protocol.order_refusals import Refusal
from everylastcity.session.saved_by_link_state import ByLinkState, UInt16

#: The Rank that takes over a human's seat when nobody has chosen one.
REPLACEMENT_AI: Player = "captain"

#: Days since 1970-01-01, in UTC.
Day: TypeAlias = UInt16


@dataclass(frozen=True, slots=True)
class ChallengeResult:
    """The result of the realm called `name`, in a game that lasted `turns`.

    The game began under version `rules_version` of the rules.
    """

    name: Annotated[str, Bounds(0, 40)]
    won: bool
    turns: UInt16
    standing: int
    rules_version: UInt16

    def sort_key(self) -> tuple[int, ...]:
        """Return a key that is higher for a better result.

        A win counts first, then a quicker win or a later defeat, then more Standing.
        """
        return self.won, -self.turns if self.won else self.turns, self.standing


@dataclass(frozen=True, slots=True)
class ChallengeGoal:
    """The goal of a challenge: a result `to_beat`, or the `day` of a daily challenge."""

    to_beat: ChallengeResult | None = None
    day: Day | None = None


@dataclass(frozen=True, slots=True)
class DroppedOrder:
    """A saved order that today's rules do not allow. With no `refusal`, it could not be read."""

    seat: Seat
    turn: int
    refusal: Refusal | None


@dataclass(slots=True)
class Company:
    """Who plays a game, and how.

    `stand_ins` replace the Setup's players. The result of an `assisted` game does not count as a
    record. `post` is set in a game by link, and `gauntlet` in a challenge. `watched_at` is the turn
    at which a friend's replay was shared. `dropped` has the orders that loading left out, so that
    their players can be told.
    """

    stand_ins: dict[Seat, Player] = field(default_factory=dict)
    assisted: bool = False
    post: ByLinkState | None = None
    gauntlet: ChallengeGoal | None = None
    watched_at: int | None = None
    dropped: tuple[DroppedOrder, ...] = ()

    def dropped_from(self, seat: Seat, turn: int) -> tuple[DroppedOrder, ...]:
        """Return the orders that loading left out of a seat's turn."""
        return tuple(each for each in self.dropped if (each.seat, each.turn) == (seat, turn))

    def check(self, players: list[Player], turn: int) -> None:
        """Raise `SchemaError` unless this fits a game on `turn` whose Setup has these players."""
        by_link = self.post
        named = [*self.stand_ins, *(by_link.named_seats() if by_link else ())]
        if any(not 0 <= seat < len(players) for seat in named):
            raise SchemaError("it names a seat that the game does not have", ("company",))
        if by_link and self.stand_ins.get(by_link.seat, players[by_link.seat]) != "human":
            raise SchemaError("its seat is the computer's", ("company", "post"))
        if by_link and not 1 <= by_link.began <= turn:
            raise SchemaError("it began on a turn that has not been", ("company", "post"))
