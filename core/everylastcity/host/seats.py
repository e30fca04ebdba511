"""AI seats by the names that the command line gives them, such as `colonel` or `colonel:lancer`."""

from collections.abc import Sequence
from typing import get_args

from everylastcity.protocol.setup import Personality, Player, Rank, SeatSetup, Sparrer

PLAYERS: tuple[Player, ...] = (*get_args(Rank), *get_args(Sparrer))
PERSONALITIES: tuple[Personality, ...] = get_args(Personality)


def seats_named(names: Sequence[str]) -> tuple[SeatSetup, ...]:
    """A seat for each name. Raises `ValueError` for one that is not an AI's."""
    return tuple(_seat(name, number) for number, name in enumerate(names, 1))


def name_of(seat: SeatSetup) -> str:
    """The name that gives a seat's player."""
    return f"{seat.player}:{seat.personality}" if seat.personality else seat.player


def _seat(name: str, number: int) -> SeatSetup:
    first, colon, second = (part.strip() for part in name.lower().partition(":"))
    player = next((each for each in PLAYERS if each == first), None)
    personality = next((each for each in PERSONALITIES if each == second), None)
    if player is None:
        raise ValueError(f"{first!r} is not an AI; choose from {', '.join(PLAYERS)}")
    if colon and personality is None:
        raise ValueError(f"{second!r} is not a personality; choose from {', '.join(PERSONALITIES)}")
    if colon and player not in get_args(Rank):
        raise ValueError(f"only a Rank has a personality, and {first!r} is not one")
    return SeatSetup(f"{player.title()} {number}", player, personality=personality)
