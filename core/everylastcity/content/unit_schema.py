"""The schema of a pack's `units.toml`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, TypeAlias

from everylastcity.kernel.dataclass_serialization import Bounds
from everylastcity.kernel.hash_masks import Wording

Name: TypeAlias = Annotated[str, Bounds(1, 40)]
Amount: TypeAlias = Annotated[int, Bounds(0, 10_000)]
Positive: TypeAlias = Annotated[int, Bounds(1, 10_000)]
Hexes: TypeAlias = Annotated[int, Bounds(0, 20)]

Gait: TypeAlias = Literal["foot", "vehicle", "fixed", "ship", "air"]
Domain: TypeAlias = Literal["land", "sea", "air"]

_DOMAINS: dict[Gait, Domain] = {"ship": "sea", "air": "air"}

#: Every behaviour that differs between unit types. No rule tests a type's name.
Ability: TypeAlias = Literal[
    "combat",  # Takes up room in a land hex, defends it, has a Stance and a zone of control.
    "garrison",  # Defends its city, and surrenders instead of retreating.
    "recon",  # Sees detail further off, and captures only cities that its seat claims.
    "support",  # Fires on whoever attacks a friend within its range.
    "exploit",  # Moves on after routing a defender.
    "open_ground",  # Attacks cities and close terrain poorly.
    "govern",  # Speeds the Integration of the city that it stands in.
    "depot",  # Once emplaced, carries supply further.
    "irregular",  # Needs no supply near its home city, and raises Unrest there by winning.
    "amphibious",  # Attacks across a river or from a ship with no penalty.
    "engineer",  # Builds Installations.
    "airborne",  # Drops from a base, as far as its `radius`.
    "barrage",  # Its fire disorders every defender of the hex.
    "flak",  # Fires on aircraft that come within its `radius`.
    "submerge",  # Is unseen in deep water.
    "sonar",  # Finds what is submerged.
]

#: The domains in which each ability is allowed. An ability that is not listed is for land only.
_ABILITY_DOMAINS: dict[Ability, tuple[Domain, ...]] = {
    "recon": ("land", "sea", "air"),
    "barrage": ("land", "sea", "air"),
    "sonar": ("land", "sea", "air"),
    "support": ("land", "sea"),
    "flak": ("land", "sea"),
    "submerge": ("sea",),
}


@dataclass(frozen=True)
class UnitType:
    """A type of unit. A `range` above 1 makes all its attacks ranged fire.

    `industry` is the level needed to build it, and `endurance` the turns that it can be isolated
    before attrition starts. An aircraft flies as far as `radius`. `air_attack` is its attack on an
    aircraft in flight. A ship `carries` that many ground units, and is a base for `hangar`
    aircraft.
    """

    name: Wording[Name]
    icon: Wording[Name]
    purpose: Wording[Annotated[str, Bounds(0, 200)]]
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
    radius: Hexes = 0
    air_attack: Amount = 0
    carries: Hexes = 0
    hangar: Hexes = 0

    @cached_property
    def domain(self) -> Domain:
        """Whether the type moves and fights on land, at sea or in the air."""
        return _DOMAINS.get(self.gait, "land")

    @cached_property
    def defends(self) -> bool:
        """Whether an enemy must fight it to enter its hex on land."""
        return "combat" in self.abilities or "garrison" in self.abilities

    @cached_property
    def fights(self) -> bool:
        """Whether it is a combat unit, a ship or an aircraft, and not a garrison or a rear unit."""
        return "combat" in self.abilities or self.gait in _DOMAINS

    def errors(self) -> Iterator[str]:
        """Yield each error in how the type's gait, numbers and abilities are combined."""
        for ability in self.abilities:
            if self.domain not in _ABILITY_DOMAINS.get(ability, ("land",)):
                yield f"{ability!r} is not an ability for a unit of the {self.domain}"
        if (self.carries or self.hangar) and self.domain != "sea":
            yield "only a ship can carry other units"
        if not self.move and self.gait not in ("fixed", "air"):
            yield "a unit that moves needs a Move"
