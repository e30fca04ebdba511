"""Scenarios: games that start with the cities already divided among the seats."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Literal

from everylastcity.content.drawn_map_schema import Drawing, DrawnUnit
from everylastcity.content.load_standard_pack import standard_file
from everylastcity.content.map_generation_schema import MAX_SEATS, CityClass, Generator, Tier
from everylastcity.content.ruleset_schema import Percent
from everylastcity.content.scenario_script import (
    ScenarioEvent,
    ScenarioObjective,
    Speakers,
    SpokenLines,
    UnitGroup,
)
from everylastcity.content.unit_schema import Amount, Name, Positive, UnitType
from everylastcity.content.victory_schema import CONQUEST, VERDICT, TrackKeys
from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError, from_plain
from everylastcity.kernel.hash_masks import Wording

PieceCount = Annotated[int, Bounds(1, 400)]


@dataclass(frozen=True, slots=True)
class CityHolding:
    """Some cities of one class that a seat starts with.

    Each has all the Militia that its Integration requires.
    """

    size: CityClass
    integration: Percent
    count: PieceCount
    unrest: Percent = 0


@dataclass(frozen=True, slots=True)
class ScenarioSide:
    """What one seat starts a scenario with.

    `holdings` are assigned outwards from its capital. `units` are placed in the cities nearest to a
    rival, and `bought` Cadre in its least integrated cities. A scenario with a Drawing places its
    cities and units there instead. With no `nation`, its seat may choose one. Without `reflexes`,
    the units that are drawn for it start with no job, and with every Reflex switched off.
    Without `militia`, its realm starts with the raising of Militia switched off.
    """

    name: Wording[Name]
    holdings: Annotated[tuple[CityHolding, ...], Bounds(0, 20)] = ()
    manpower: Amount = 0
    units: Annotated[dict[str, PieceCount], Bounds(0, 20)] = field(default_factory=dict)
    bought: Annotated[int, Bounds(0, 100)] = 0
    nation: Name | None = None
    reflexes: bool = True
    militia: bool = True


@dataclass(frozen=True, slots=True)
class Scenario:
    """A starting position, on a `drawing` or on a map generated for a `tier`.

    It uses its own `tracks` unless the Setup chooses others. Without `exile`, a seat is out as soon
    as it has no city. With `muster` it is only a map: the game starts as on a generated map, plus
    whatever is drawn. Any other scenario has no Ultimatum.

    Without `luck`, every Clash has its average result. Its `unit_types` are added to the rules. The
    fields from `objectives` on are its script. `kind` and `minutes` tell a player what to expect.
    """

    name: Wording[Name]
    about: Wording[Annotated[str, Bounds(0, 400)]]
    sides: Annotated[tuple[ScenarioSide, ...], Bounds(2, MAX_SEATS)]
    tier: Tier | None = None
    generator: Generator = "pangaea"
    seed: Amount = 0
    drawing: Drawing | None = None
    tracks: TrackKeys = (CONQUEST, VERDICT)
    exile: bool = True
    muster: bool = False
    generator_version: Positive = 1
    luck: bool = True
    kind: Wording[Literal["battle", "puzzle", "two_people"]] = "battle"
    minutes: Wording[Positive | None] = None
    unit_types: Annotated[dict[Name, UnitType], Bounds(0, 10)] = field(default_factory=dict)
    objectives: Annotated[tuple[ScenarioObjective, ...], Bounds(0, 60)] = ()
    events: Annotated[tuple[ScenarioEvent, ...], Bounds(0, 100)] = ()
    groups: Annotated[dict[Name, UnitGroup], Bounds(0, 20)] = field(default_factory=dict)
    people: Wording[Speakers] = field(default_factory=dict)
    briefing: Wording[SpokenLines] = ()
    after_victory: Wording[SpokenLines] = ()
    after_defeat: Wording[SpokenLines] = ()

    def __post_init__(self) -> None:
        """Raise `SchemaError` unless the scenario has exactly one way to make its map."""
        if (self.tier is None) == (self.drawing is None):
            raise SchemaError("a scenario has either a tier or a drawing")
        if self.muster and not self.drawing:
            raise SchemaError("a map needs a drawing")
        if (self.objectives or self.events) and not self.drawing:
            raise SchemaError("objectives and events need a drawing")
        for number, side in enumerate(self.sides if self.drawing else ()):
            if side.holdings or side.units or side.bought:
                raise SchemaError(
                    "a drawing places its own cities and units", ("sides", str(number))
                )

    @property
    def has_script(self) -> bool:
        """Whether anything happens or is said in the scenario beyond the usual rules."""
        said = self.briefing or self.after_victory or self.after_defeat
        return self.has_script_rules or bool(said)

    @property
    def has_script_rules(self) -> bool:
        """Whether its script is more than wording, so that a game has to keep its state."""
        return bool(self.objectives or self.events or self.groups)

    @property
    def all_units(self) -> tuple[DrawnUnit, ...]:
        """The drawn units, and then those that events bring."""
        brought = (unit for event in self.events for unit in event.units)
        return *(self.drawing.units if self.drawing else ()), *brought

    def with_people(self, people: Speakers) -> "Scenario":
        """Return the scenario with more `people`. Where a key is in both, it keeps its own."""
        return replace(self, people=dict(sorted((people | self.people).items())))

    @property
    def last_turn(self) -> int:
        """The turn of the scenario's Verdict."""
        return next(each.last_turn for each in (self.tier, self.drawing) if each)


@cache
def standard_scenarios() -> dict[str, Scenario]:
    """Return the scenarios that ship with the game, by name.

    They are shared: do not change them.
    """
    return from_plain(dict[str, Scenario], standard_file("scenarios"))


@cache
def standard_lessons() -> dict[str, Scenario]:
    """Return the tutorial scenarios, by name. The player has the first side of each."""
    return from_plain(dict[str, Scenario], standard_file("lessons"))
