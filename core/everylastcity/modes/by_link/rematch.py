"""The rematch of a game by link.

Every device derives the same id, map and secret from the finished game. So if several players ask
for a rematch at once, each has started their own seat of one game.
"""

from dataclasses import dataclass
from hashlib import blake2b

from everylastcity.kernel.canonical_json import MAX_SAFE_INT
from everylastcity.protocol.game_setup import Seat, Seed, Setup
from everylastcity.session.rematch import rematch_of
from everylastcity.session.saved_by_link_state import ByLinkState, GameId
from everylastcity.session.session import Session

#: A map's number is kept short enough to read out, as in New game.
_SEEDS = 10**9


@dataclass(frozen=True, slots=True)
class RematchByLink:
    """What this device starts a rematch from, and its own `seat` there."""

    game: GameId
    setup: Setup
    secret: Seed
    seat: Seat


def rematch_by_link(session: Session, by_link: ByLinkState) -> RematchByLink:
    """Return the rematch. Raises `PermissionError` unless two or more people have finished."""
    if session.active_humans() or len(session.human_seats()) < 2:
        raise PermissionError("a rematch follows a game that two or more people have finished")

    def derived(purpose: bytes) -> bytes:
        return blake2b(by_link.game, digest_size=8, person=b"rematch " + purpose).digest()

    setup = session.game.setup
    players = [session.player(seat) for seat in range(len(setup.seats))]
    rematch = rematch_of(setup, players, int.from_bytes(derived(b"map")) % _SEEDS)
    secret = int.from_bytes(derived(b"secret")) % MAX_SAFE_INT
    return RematchByLink(derived(b"id"), rematch.setup, secret, rematch.seats[by_link.seat])
