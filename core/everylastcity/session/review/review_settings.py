"""The review's tuned numbers. `content/standard/review.toml` explains each."""

from dataclasses import dataclass
from functools import cache

from everylastcity.content.load_standard_pack import standard_file
from everylastcity.kernel.dataclass_serialization import from_plain


@dataclass(frozen=True, slots=True)
class LeastFigures:
    """What is added to a seat's figures before their logarithms are taken."""

    standing: int
    army: int
    works: int


@dataclass(frozen=True, slots=True)
class SwingSettings:
    """How the swings and their causes are chosen."""

    count: int
    least_points: int
    lasting_turns: int
    apart_turns: int
    alike_factor: int
    battle_radius: int
    causes: int
    least_cause: int


@dataclass(frozen=True, slots=True)
class ComparisonSettings:
    """Which units' orders are compared with the Staff's, and when they agree."""

    radius: int
    least_units: int
    same_place: int


@dataclass(frozen=True, slots=True)
class ReviewSettings:
    """All of the review's numbers. `weights` has one for each term of a seat's odds."""

    weights: dict[str, int]
    least: LeastFigures
    swings: SwingSettings
    orders: ComparisonSettings


@cache
def review_settings() -> ReviewSettings:
    """Return the numbers in `review.toml`."""
    return from_plain(ReviewSettings, standard_file("review"))
