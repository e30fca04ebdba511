"""Numbers that carry their own explanation, so that one function gives a rule and its tooltip."""

from functools import lru_cache
from typing import Literal, TypeAlias

from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.kernel.records import record

FigureTerm: TypeAlias = Literal[
    "base",
    "attack",
    "defence",
    "strength",
    "disorder",
    "stance",
    "grade",
    "terrain",
    "city",
    "fort",
    "dug_in",
    "river",
    "landing",
    "mire",
    "close_terrain",
    "flanks",
    "integration",
    "population",
    "supply",
    "traits",
    "industry",
    "damage",
    "levies",
    "cadre",
    "academy",
    "garrisoned",
    "ungarrisoned",
    "hostile",
    "spare_garrison",
    "restless",
    "other_cadre",
    "handicap",
    "nation",
]


@record
class FigurePart:
    """One term of a Figure.

    It is added to the terms before it, or multiplies them in thousandths.
    """

    term: FigureTerm
    op: Literal["add", "times"]
    value: int


@record
class Figure:
    """A number, and the parts that it is made of."""

    total: int
    parts: tuple[FigurePart, ...]


@lru_cache(maxsize=4096)
def summed(base: int, *terms: tuple[FigureTerm, int]) -> Figure:
    """Return `base` plus `terms`. Terms of 0 are left out of the parts."""
    parts = (
        FigurePart("base", "add", base),
        *(FigurePart(term, "add", n) for term, n in terms if n),
    )
    return Figure(sum(part.value for part in parts), parts)


def scaled(figure: Figure, *factors: tuple[FigureTerm, int]) -> Figure:
    """Return `figure` times `factors`, rounded down once.

    Factors of 1 are left out of the parts.
    """
    product, scale, parts = figure.total, 1, figure.parts
    for term, factor in factors:
        if factor != WHOLE:
            product, scale = product * factor, scale * WHOLE
            parts += (FigurePart(term, "times", factor),)
    return Figure(product // scale, parts) if scale > 1 else figure
