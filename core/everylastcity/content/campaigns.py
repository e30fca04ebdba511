"""The schema of a campaign, and of what one mission passes on to the next."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, TypeAlias

from everylastcity.content.drawn_map_schema import Drawing, HexPosition
from everylastcity.content.scenario_script import (
    MAX_SPEAKERS,
    Keys,
    ScenarioEvent,
    Sentence,
    Speakers,
    SpokenLine,
)
from everylastcity.content.scenarios import Scenario
from everylastcity.content.unit_schema import Amount, Name
from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError
from everylastcity.kernel.hash_masks import Wording
from everylastcity.kernel.spelling_suggestions import suggestion

MAX_MISSIONS = 40
#: The most veterans that one group passes on.
MAX_VETERANS = 24
MAX_VETERAN_GROUPS = 100
#: A mission's key is also the name of its file, so it is one that every system allows.
MISSION_KEY_PATTERN = "(?!(con|prn|aux|nul|com[0-9]|lpt[0-9])$)[a-z0-9][a-z0-9_-]{0,39}"


def is_mission_key(key: object) -> bool:
    """Return whether a value can be a mission's key."""
    return isinstance(key, str) and re.fullmatch(MISSION_KEY_PATTERN, key) is not None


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
    veterans: Annotated[dict[Name, Veterans], Bounds(0, MAX_VETERAN_GROUPS)] = field(
        default_factory=dict
    )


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
        groups = (pair for each in self.missions for pair in each.scenario.groups.items())
        if len({key: group for key, group in groups if group.veterans}) > MAX_VETERAN_GROUPS:
            raise SchemaError(f"it has over {MAX_VETERAN_GROUPS} groups of veterans", ("missions",))

    def scenario(self, key: str) -> Scenario:
        """Return the scenario of a mission, with the campaign's people. The key must exist."""
        own = next(each.scenario for each in self.missions if each.key == key)
        return own.with_people(self.people)

    def start(self, key: str | None = None) -> MissionStart:
        """Return the start of a mission, or of the first, with no record. Raises `ValueError`."""
        keys = [each.key for each in self.missions]
        if key is not None and key not in keys:
            raise ValueError(f"it has no mission {key!r}: choose from {', '.join(keys)}")
        return MissionStart(key or keys[0], self.key)

    def _errors(
        self, mission: Mission, earlier: list[str]
    ) -> Iterator[tuple[tuple[str, ...], str]]:
        scenario = mission.scenario
        if mission.key in earlier:
            yield ("key",), f"the key {mission.key!r} is taken"
        if len(self.people | scenario.people) > MAX_SPEAKERS:
            yield ("scenario", "people"), f"with the campaign's, there are over {MAX_SPEAKERS}"
        named = [(("scenario", *place), key) for place, key in missions_named_in(scenario)]
        named += [(("after",), key) for key in mission.after]
        for place, key in (each for each in named if each[1] not in earlier):
            yield place, f"{key!r} is not an earlier mission{suggestion(key, earlier)}"
        if self.map and mission.at is None:
            yield (), "a campaign with a map needs each mission's place on it, as `at`"
        elif self.map and mission.at:
            grid = self.map.grid
            if mission.at[0] >= grid.width or mission.at[1] >= grid.height:
                yield ("at",), f"it is off a map of {grid.width} by {grid.height}"


def missions_named_in(scenario: Scenario) -> Iterator[tuple[tuple[str, ...], str]]:
    """Yield the place and the value of each `if_won` in a scenario."""
    parts: dict[tuple[str, ...], Sequence[SpokenLine | ScenarioEvent]] = {
        ("briefing",): scenario.briefing,
        ("after_victory",): scenario.after_victory,
        ("after_defeat",): scenario.after_defeat,
        ("events",): scenario.events,
    }
    parts |= {("events", str(n), "say"): event.say for n, event in enumerate(scenario.events)}
    for place, entries in parts.items():
        for number, entry in enumerate(entries):
            if entry.if_won:
                yield (*place, str(number), "if_won"), entry.if_won
