"""Lists a campaign's veterans with their grades, for a mission's briefing and for its ending."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from everylastcity.content.campaigns import CampaignRecord, Veteran
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenarios import Scenario
from everylastcity.engine.script.scenario_units import CAMPAIGN_SEAT
from everylastcity.protocol.game_setup import Setup
from everylastcity.rules.unit_capabilities import grade_after


@dataclass(frozen=True, slots=True)
class GradedVeteran:
    """A veteran's type, and its index in the ruleset's grades."""

    type: str
    grade: int


@dataclass(frozen=True, slots=True)
class VeteranGroup:
    """The veterans of one group, the most experienced first."""

    name: str
    units: tuple[GradedVeteran, ...]


def veterans_in(rules: Ruleset, setup: Setup) -> tuple[VeteranGroup, ...]:
    """Return the veterans for whom a mission has places, at its start or as reinforcements."""
    scenario, mission = setup.scenario, setup.mission
    if not (scenario and scenario.drawing and mission):
        return ()
    events = (each for each in scenario.events if each.if_won in (None, *mission.record.won))
    drawn = [*scenario.drawing.units, *(unit for event in events for unit in event.units)]
    places = [(u.group, u.type) for u in drawn if u.seat == CAMPAIGN_SEAT for _ in range(u.count)]
    placed: dict[str, list[Veteran]] = {}
    for group, veterans in mission.record.veterans.items():
        for each in _best_first(veterans):
            if (group, each.type) in places:
                places.remove((group, each.type))
                placed.setdefault(group, []).append(each)
    return _graded(rules, scenario, placed)


def veterans_after(
    rules: Ruleset, setup: Setup, record: CampaignRecord
) -> tuple[VeteranGroup, ...]:
    """Return the veterans of a mission's own groups, from the `record` that it passes on."""
    return _graded(rules, setup.scenario, record.veterans) if setup.scenario else ()


def _graded(
    rules: Ruleset, scenario: Scenario, veterans: Mapping[str, Sequence[Veteran]]
) -> tuple[VeteranGroup, ...]:
    return tuple(
        VeteranGroup(
            group.name,
            tuple(
                GradedVeteran(each.type, grade_after(rules, each.clashes))
                for each in _best_first(veterans[key])
            ),
        )
        for key, group in scenario.groups.items()
        if veterans.get(key)
    )


def _best_first(veterans: Iterable[Veteran]) -> list[Veteran]:
    return sorted(veterans, key=lambda each: -each.clashes)
