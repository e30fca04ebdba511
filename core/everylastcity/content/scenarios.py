"""Scenarios: games that open with the cities already shared out."""

from dataclasses import dataclass, field
from functools import cache
from typing import Annotated

from everylastcity.content.drawings import Drawing
from everylastcity.content.maps import MOST_SEATS, CityClass, Generator, Tier
from everylastcity.content.pack import standard_file
from everylastcity.content.ruleset import Percent
from everylastcity.content.units import Amount, Name
from everylastcity.content.victory import CONQUEST, VERDICT, TrackKeys
from everylastcity.kernel.schema import Bounds, SchemaError, from_plain

Count = Annotated[int, Bounds(1, 400)]


@dataclass(frozen=True, slots=True)
class Holding:
    """Some cities of one class. Each has all the Militia that its Integration calls for."""

    size: CityClass
    integration: Percent
    count: Count
    unrest: Percent = 0


@dataclass(frozen=True, slots=True)
class Side:
    """What a seat opens with.

    `holdings` are dealt outwards from its capital. `units` are dealt among the cities nearest
    to a rival, and `bought` Cadre among its least integrated ones. A Drawing places its own.
    """

    name: Name
    holdings: Annotated[tuple[Holding, ...], Bounds(0, 20)] = ()
    manpower: Amount = 0
    units: Annotated[dict[str, Count], Bounds(0, 20)] = field(default_factory=dict)
    bought: Annotated[int, Bounds(0, 100)] = 0


@dataclass(frozen=True, slots=True)
class Scenario:
    """Each seat's side of a `drawing`, or of a map to generate for a `tier`.

    It is played for its `tracks` unless the Setup has others. Without `exile`, a seat is out as
    soon as it has no city. With `muster` it is only a map: the game opens as on a generated one,
    with whatever is drawn added. Any other has no Ultimatum.
    """

    name: Name
    about: Annotated[str, Bounds(0, 400)]
    sides: Annotated[tuple[Side, ...], Bounds(2, MOST_SEATS)]
    tier: Tier | None = None
    generator: Generator = "pangaea"
    seed: Amount = 0
    drawing: Drawing | None = None
    tracks: TrackKeys = (CONQUEST, VERDICT)
    exile: bool = True
    muster: bool = False

    def __post_init__(self) -> None:
        """Raise `SchemaError` unless it has one way to make its map."""
        if (self.tier is None) == (self.drawing is None):
            raise SchemaError("a scenario has either a tier or a drawing")
        if self.muster and not self.drawing:
            raise SchemaError("a map needs a drawing")
        for number, side in enumerate(self.sides if self.drawing else ()):
            if side.holdings or side.units or side.bought:
                raise SchemaError(
                    "a drawing places its own cities and units", ("sides", str(number))
                )

    @property
    def last_turn(self) -> int:
        """The turn of its Verdict."""
        return next(each.last_turn for each in (self.tier, self.drawing) if each)


@cache
def standard_scenarios() -> dict[str, Scenario]:
    """The scenarios that ship with the game, by name. They are shared: do not change them."""
    return from_plain(dict[str, Scenario], standard_file("scenarios"))


@cache
def standard_lessons() -> dict[str, Scenario]:
    """Likewise those that teach the game. The player has the first side of each."""
    return from_plain(dict[str, Scenario], standard_file("lessons"))
