"""The hash of a map, a scenario or a campaign."""

from everylastcity.content.campaigns import Campaign
from everylastcity.content.drawn_map_schema import MapFeatures
from everylastcity.content.scenarios import Scenario
from everylastcity.kernel.canonical_json import digest
from everylastcity.kernel.dataclass_serialization import field_types
from everylastcity.kernel.hash_masks import without_wording


def scenario_hash(scenario: Scenario) -> str:
    """Return a hash that covers no wording, and is the same however the hexes are written."""
    data = without_wording(scenario)
    if drawing := scenario.drawing:
        features = {k: v for k, v in data["drawing"].items() if k in field_types(MapFeatures)}
        hexes = [drawing.grid.width, drawing.ground(), drawing.region_numbers()]
        data = data | {"drawing": [features, hexes]}
    return digest(data)


def campaign_hash(campaign: Campaign) -> str:
    """Return a hash that covers no wording, nor the campaign's map and the places on it."""
    missions = [[m.key, sorted(m.after), scenario_hash(m.scenario)] for m in campaign.missions]
    return digest([campaign.key, missions])
