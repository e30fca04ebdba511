"""The schema of a pack's `units.toml`."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from everylastcity.kernel.schema import Bounds

Name: TypeAlias = Annotated[str, Bounds(1, 40)]
Amount: TypeAlias = Annotated[int, Bounds(0, 10_000)]
Positive: TypeAlias = Annotated[int, Bounds(1, 10_000)]
Hexes: TypeAlias = Annotated[int, Bounds(0, 20)]

Gait: TypeAlias = Literal["foot", "vehicle", "fixed"]

#: All behaviour that sets one type apart from another. No rule tests a type's name.
Ability: TypeAlias = Literal[
    "combat",  # Fills a place in a hex, defends it, has a Stance and a zone of control.
    "garrison",  # Defends its city, and surrenders instead of retreating.
    "recon",  # Sees detail further off, and takes only cities that its seat claims.
    "support",  # Fires on whoever attacks a friend within its range.
    "exploit",  # Moves on after routing a defender.
    "open_ground",  # Attacks cities and close terrain poorly.
    "govern",  # Speeds the Integration of the city that it stands in.
    "depot",  # Once emplaced, carries supply further.
    "irregular",  # Needs no supply near the city that raised it, and stirs that city by winning.
    "amphibious",  # Attacks across a river with no penalty.
    "naval",  # Is a ship, and so cheaper in a Harbour.
]


@dataclass(frozen=True, slots=True)
class UnitType:
    """A kind of unit. A `range` above 1 makes all its attacks ranged fire.

    `industry` is the level that builds it, and `endurance` the turns that it lasts unsupplied.
    """

    name: Name
    icon: Name
    purpose: Annotated[str, Bounds(0, 200)]
    works: Positive
    manpower: Amount
    gait: Gait
    move: Hexes
    initiative: Hexes
    sight: Annotated[int, Bounds(1, 20)]
    attack: Amount
    defence: Amount
    abilities: tuple[Ability, ...]
    range: Annotated[int, Bounds(1, 20)] = 1
    buildable: bool = True
    industry: Annotated[int, Bounds(1, 10)] = 1
    endurance: Amount = 1

    @property
    def defends(self) -> bool:
        """Whether an enemy must fight it to enter its hex."""
        return "combat" in self.abilities or "garrison" in self.abilities
