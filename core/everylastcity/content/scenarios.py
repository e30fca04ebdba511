"""Scenarios: games that open with the cities already shared out."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated

from everylastcity.content.maps import MOST_SEATS, CityClass, Generator, Tier
from everylastcity.content.pack import standard_file
from everylastcity.content.ruleset import Percent
from everylastcity.content.units import Amount, Name
from everylastcity.content.victory import CONQUEST, VERDICT, TrackKeys
from everylastcity.kernel.schema import Bounds, from_plain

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
    to a rival, and `bought` Cadre among its least integrated ones.
    """

    name: Name
    holdings: Annotated[tuple[Holding, ...], Bounds(1, 20)]
    manpower: Amount
    units: Annotated[dict[str, Count], Bounds(0, 20)]
    bought: Annotated[int, Bounds(0, 100)] = 0


@dataclass(frozen=True, slots=True)
class Scenario:
    """A map to generate, and each seat's side of it. Its cities have no traits.

    It is played for its `tracks` unless the Setup has others, and has no Ultimatum.
    """

    name: Name
    about: Annotated[str, Bounds(0, 400)]
    tier: Tier
    generator: Generator
    seed: Amount
    sides: Annotated[tuple[Side, ...], Bounds(2, MOST_SEATS)]
    tracks: TrackKeys = (CONQUEST, VERDICT)


@cache
def standard_scenarios() -> dict[str, Scenario]:
    """The scenarios that ship with the game, by name. They are shared: do not change them."""
    return {name: from_plain(Scenario, data) for name, data in standard_file("scenarios").items()}
