"""Reads the campaigns and the drawn scenarios that ship with the game, from `content/library/`.

A browser's wheel leaves that folder out, and the page fetches its contents when they are wanted.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from everylastcity.content.campaigns import Campaign
from everylastcity.content.scenarios import Scenario, standard_scenarios
from everylastcity.kernel.canonical_json import Plain
from everylastcity.workshop.campaign_files import CAMPAIGN_FILE, CampaignFiles
from everylastcity.workshop.file_formats import scenario_from


@dataclass(frozen=True, slots=True)
class BuiltInScenario:
    """A scenario, its `key`, and the Campaign of which it is a mission, if any."""

    key: str
    scenario: Scenario
    campaign: Campaign | None = None


def _library(folder: str) -> list[Traversable]:
    entries = files("everylastcity.content").joinpath("library").joinpath(folder).iterdir()
    return sorted(entries, key=lambda entry: entry.name)


def _read(file: Traversable) -> Plain:
    return tomllib.loads(file.read_text(encoding="utf-8-sig"))


def _read_campaign(folder: Traversable) -> Campaign:
    def read(name: str) -> str:
        return folder.joinpath(name).read_text(encoding="utf-8-sig")

    return CampaignFiles(read(CAMPAIGN_FILE), read).campaign()


@cache
def built_in_campaigns() -> dict[str, Campaign]:
    """Return the campaigns by key. Each is a folder, with a file for each mission."""
    campaigns = (_read_campaign(entry) for entry in _library("campaigns") if entry.is_dir())
    return {campaign.key: campaign for campaign in campaigns}


@cache
def standalone_scenarios() -> dict[str, Scenario]:
    """Return the library's scenarios that are in no campaign, by key, shortest first."""
    listed = (entry for entry in _library("scenarios") if entry.name.endswith(".toml"))
    found = {file.name.removesuffix(".toml"): scenario_from(_read(file)) for file in listed}
    return dict(sorted(found.items(), key=lambda pair: pair[1].minutes or 0))


def built_in_scenarios() -> dict[str, BuiltInScenario]:
    """Return every mission and then every other scenario, by key."""
    listed = [
        BuiltInScenario(mission.key, campaign.scenario(mission.key), campaign)
        for campaign in built_in_campaigns().values()
        for mission in campaign.missions
    ]
    others = standalone_scenarios() | standard_scenarios()
    listed += [BuiltInScenario(key, scenario) for key, scenario in others.items()]
    return {each.key: each for each in listed}
