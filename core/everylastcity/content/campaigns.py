"""The schema of a campaign, and of what one mission passes on to the next."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, TypeAlias

from everylastcity.content.drawn_map_schema import Drawing, HexPosition
from everylastcity.content.scenario_script import Keys, Sentence, Speakers
from everylastcity.content.scenarios import Scenario
from everylastcity.content.unit_schema import Amount, Name
from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.spelling_suggestions import suggestion

MAX_MISSIONS = 40
#: The most veterans that one group passes on.
MAX_VETERANS = 24


@dataclass(frozen=True, slots=True)
class Veteran:
    """A unit that survived a mission, with the experience of some `clashes`."""

    type: Name
    clashes: Amount


Veterans: TypeAlias = Annotated[tuple[Veteran, ...], Bounds(0, MAX_VETERANS)]


@dataclass(frozen=True, slots=True)
class CampaignRecord:
    """The missions `won` on the way to some point of a campaign, and each group's `veterans`."""

    won: Annotated[tuple[Name, ...], Bounds(0, MAX_MISSIONS)] = ()
    veterans: Annotated[dict[Name, Veterans], Bounds(0, 100)] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class MissionStart:
    """Which scenario a game is, by its `key`, and the `record` that a `campaign` brings to it."""

    key: Name
    campaign: Name | None = None
    record: CampaignRecord = field(default_factory=CampaignRecord)


@dataclass(frozen=True, slots=True)
class Mission:
    """A scenario in a campaign. The player has its first side.

    It opens once any mission that it comes `after` is won, and is shown `at` a hex of the
    campaign's map. Where several follow one mission, `choice` says what choosing this one means.
    """

    key: Name
    scenario: Scenario
    after: Keys = ()
    at: HexPosition | None = None
    choice: Wording[Sentence | None] = None


@dataclass(frozen=True, slots=True)
class Campaign:
    """Missions that follow one another. Its `people` can speak in every one of them."""

    key: Name
    name: Wording[Name]
    missions: Annotated[tuple[Mission, ...], Bounds(1, MAX_MISSIONS)]
    about: Wording[Annotated[str, Bounds(0, 400)]] = ""
    people: Wording[Speakers] = field(default_factory=dict)
    map: Wording[Drawing | None] = None

    def __post_init__(self) -> None:
        """Raise `SchemaError` if the missions do not fit together."""
        for number, mission in enumerate(self.missions):
            earlier = [each.key for each in self.missions[:number]]
            for place, cause in self._errors(mission, earlier):
                raise SchemaError(cause, ("missions", str(number), *place))

    def scenario(self, key: str) -> Scenario:
        """Return the scenario of a mission, with the campaign's people. The key must exist."""
        own = next(each.scenario for each in self.missions if each.key == key)
        return replace(own, people=dict(sorted((self.people | own.people).items())))

    def _errors(
        self, mission: Mission, earlier: list[str]
    ) -> Iterator[tuple[tuple[str, ...], str]]:
        scenario = mission.scenario
        if mission.key in earlier:
            yield ("key",), f"the key {mission.key!r} is taken"
        said = [line for event in scenario.events for line in event.say]
        said += [*scenario.briefing, *scenario.after_victory, *scenario.after_defeat]
        conditions = [*(line.if_won for line in said), *(each.if_won for each in scenario.events)]
        for part, keys in (("after", mission.after), ("scenario", conditions)):
            for key in (key for key in keys if key and key not in earlier):
                yield (part,), f"{key!r} is not an earlier mission{suggestion(key, earlier)}"
        if self.map and mission.at is None:
            yield (), "a campaign with a map needs each mission's place on it, as `at`"
        elif self.map and mission.at:
            grid = self.map.grid
            if mission.at[0] >= grid.width or mission.at[1] >= grid.height:
                yield ("at",), f"it is off a map of {grid.width} by {grid.height}"
