"""The built-in campaigns and scenarios as one file, which the site has for a page to fetch."""

import json
from dataclasses import dataclass

from everylastcity.content.campaigns import Campaign
from everylastcity.content.scenarios import Scenario
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.workshop.built_in_scenarios import built_in_campaigns, standalone_scenarios


@dataclass(frozen=True, slots=True)
class ScenarioLibrary:
    """The built-in campaigns, and the scenarios that are in none, by key."""

    campaigns: tuple[Campaign, ...]
    scenarios: dict[str, Scenario]


def library_json() -> str:
    """Return the file's text."""
    library = ScenarioLibrary(tuple(built_in_campaigns().values()), standalone_scenarios())
    return json.dumps(to_plain(library), separators=(",", ":"))
