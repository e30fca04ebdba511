"""The schema of a pack's `nations.toml`. The rules are in docs/rules/nations.md."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from everylastcity.content.icons_and_wording import NOT_A_PATH, SVG_PATH_PATTERN, Outline
from everylastcity.content.unit_schema import Name, UnitType
from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.spelling_suggestions import suggestion

#: What stands for a seat with no nation, in a list of nations. No nation may have this key.
PLAIN = "plain"
#: What stands for a nation that is still to be drawn by lot. No nation may have this key.
RANDOM = "random"

UnitFigure: TypeAlias = Literal["attack", "defence", "initiative"]
CityFigure: TypeAlias = Literal["works", "levy", "integration", "unrest", "reach"]
BentFigure: TypeAlias = Literal[UnitFigure, CityFigure, "price", "cadre_step"]
BendCase: TypeAlias = Literal[
    "always", "land", "sea", "air", "dug_in", "unsupplied", "port", "capital", "industry"
]
Sentence: TypeAlias = Annotated[str, Bounds(0, 200)]

#: The figures that a Bend multiplies. It adds to the others.
MULTIPLIED: tuple[BentFigure, ...] = ("attack", "defence", "levy", "price", "cadre_step")
_UNIT_CASES: tuple[BendCase, ...] = ("always", "land", "sea", "air", "dug_in", "unsupplied")
_CITY_CASES: tuple[BendCase, ...] = ("always", "port", "capital")
_CASES: dict[BentFigure, tuple[BendCase, ...]] = {
    "attack": _UNIT_CASES,
    "defence": _UNIT_CASES,
    "initiative": _UNIT_CASES,
    "price": ("always", "land", "sea", "air", "industry"),
    "cadre_step": ("always",),
}


@dataclass(frozen=True, slots=True)
class Bend:
    """A change to one figure of a nation's units, cities or prices, in the case `when`.

    Attack, defence, levy, price and `cadre_step` (the rise in price with each Cadre) are multiplied
    by `times`, in thousandths. Any other figure has `add` added.
    """

    figure: BentFigure
    when: BendCase = "always"
    add: Annotated[int, Bounds(-20, 20)] = 0
    times: Annotated[int, Bounds(100, 4000)] = 1000

    def errors(self) -> Iterator[str]:
        """Yield each error in how the Bend's fields are combined."""
        cases = _CASES.get(self.figure, _CITY_CASES)
        if self.when not in cases:
            yield f"for {self.figure}, `when` is one of {', '.join(cases)}"
        if self.figure in MULTIPLIED and self.add:
            yield f"{self.figure} is bent with `times`, not with `add`"
        if self.figure not in MULTIPLIED and self.times != Bend(self.figure).times:
            yield f"{self.figure} is bent with `add`, not with `times`"
        if self.figure in ("works", "reach") and self.add < 0:
            yield f"{self.figure} can only be raised"


@dataclass(frozen=True, slots=True)
class Nation:
    """A nation that any seat may play.

    Only it can build its `units`. Its bent rule is called `rule`, and is made of `bends`. `about`
    says how it plays. `emblem` is an SVG path in a box of 48 by 48. Its Homeland's cities are named
    from `cities`, the capital first. It begins with `starting_units` in place of the usual ones, if
    it has any, and with a Doctrine of the ratio `doctrine`.
    """

    name: Wording[Name]
    emblem: Wording[Outline]
    bends: Annotated[tuple[Bend, ...], Bounds(0, 4)]
    about: Wording[Sentence] = ""
    cities: Wording[Annotated[tuple[Name, ...], Bounds(0, 60)]] = ()
    rule: Wording[Annotated[str, Bounds(0, 40)]] = ""
    units: Annotated[dict[str, UnitType], Bounds(0, 3)] = field(default_factory=dict)
    starting_units: Annotated[tuple[str, ...], Bounds(0, 20)] = ()
    doctrine: Annotated[dict[str, Annotated[int, Bounds(1, 20)]], Bounds(0, 20)] = field(
        default_factory=dict
    )

    def errors(self, common: Mapping[str, UnitType], stack: int) -> Iterator[tuple[str, str]]:
        """Yield the place and the cause of each error, given the types that every seat has."""
        if not re.fullmatch(SVG_PATH_PATTERN, self.emblem):
            yield "emblem", NOT_A_PATH
        for number, bend in enumerate(self.bends):
            yield from ((f"bends.{number}", cause) for cause in bend.errors())
        for key, kind in self.units.items():
            if key in common:
                yield f"units.{key}", f"there is already a unit type {key!r}"
            yield from ((f"units.{key}", cause) for cause in kind.errors())
        kinds = {**common, **self.units}
        for place, names in (("starting_units", self.starting_units), ("doctrine", self.doctrine)):
            for name in (name for name in names if name not in kinds):
                yield place, f"the unit type {name!r} is missing{suggestion(name, kinds)}"
                return
        for name in self.doctrine:
            if not kinds[name].buildable or not kinds[name].fights:
                yield "doctrine", f"{name!r} is not a combat unit that can be built"
        for cause in starting_unit_errors([kinds[name] for name in self.starting_units], stack):
            yield "starting_units", cause


def starting_unit_errors(starting: list[UnitType], stack: int) -> Iterator[str]:
    """Yield each reason why some units could not all start in a capital."""
    if any(kind.domain == "sea" for kind in starting):
        yield "a capital may be far from the sea"
    if sum("combat" in kind.abilities for kind in starting) > stack:
        yield f"a hex holds only {stack} combat units"
