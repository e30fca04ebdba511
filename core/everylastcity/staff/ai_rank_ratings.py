"""The measured strength of each Rank, as written by `python -m tools.write_rank_ratings`."""

from dataclasses import dataclass

from everylastcity.content.load_standard_pack import standard_file
from everylastcity.kernel.dataclass_serialization import from_plain
from everylastcity.protocol.game_setup import Rank


@dataclass(frozen=True, slots=True)
class RankRating:
    """A Rank's `wins` in `games` against the Rank below."""

    rank: Rank
    wins: int
    games: int


def rank_ratings() -> tuple[RankRating, ...]:
    """Return every Rank's rating, weakest first."""
    return tuple(from_plain(RankRating, each) for each in standard_file("strength")["ranks"])
