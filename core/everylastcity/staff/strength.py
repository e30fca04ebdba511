"""How strong each Rank was measured to be. `python -m tools.strength` writes the figures."""

from dataclasses import dataclass

from everylastcity.content.pack import standard_file
from everylastcity.kernel.schema import from_plain
from everylastcity.protocol.setup import Rank


@dataclass(frozen=True, slots=True)
class Strength:
    """A Rank's `wins` in some `games` with the one below it, and its Elo above the lowest."""

    rank: Rank
    elo: int
    wins: int
    games: int


def strengths() -> tuple[Strength, ...]:
    """Every Rank's, from the weakest."""
    return tuple(from_plain(Strength, each) for each in standard_file("strength")["ranks"])
