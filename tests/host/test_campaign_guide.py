"""The modding guide's campaign is played through, and the page about scripts has every field."""

import re
import runpy
from pathlib import Path
from typing import get_args

import pytest

from everylastcity import Match
from everylastcity.content.campaigns import Campaign, Mission
from everylastcity.content.drawn_map_schema import Drawing, DrawnCity
from everylastcity.content.scenario_script import ObjectiveTask
from everylastcity.kernel.dataclass_serialization import field_types
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.file_formats import scenario_data
from everylastcity.workshop.script_fields import TASK_FIELDS, TRIGGER_FIELDS, script_form
from everylastcity.workshop.toml_editing import write_toml
from manual_pages import blocks, page_text
from sample_packs_and_plugins import examples
from scripted_scenes import scripted

[ROAD] = (each for each in blocks("modding.md", "toml") if "everylastcity-campaign" in each)
SEATS = [{"name": "Carters", "player": "human"}, {"name": "Tollmen", "player": "captain"}]
SETUP = {"tier": "scenario", "generator": "pangaea", "seed": 0, "seats": SEATS}


def start(key, record):
    mission = {"key": key, "record": record}
    return Match.new(SETUP | {"mission": mission}, scenario=ROAD.encode(), secret=1)


def company(match):
    return [u for u in match.view(0)["forces"]["units"].values() if u["group"] == "company"]


def play(match, *, idle=False):
    """Send the company at each objective in turn, and return the script at the end."""
    while not match.over:
        if not idle:
            left = (o for o in match.view(0)["script"]["objectives"] if o["status"] == "open")
            goal = next(each for each in left if each["do"] in ("take", "escort"))
            units = [unit["id"] for unit in company(match)]
            posture = {"kind": "move", "waypoints": goal["places"]}
            if goal["do"] == "take":
                posture = {"kind": "take", "city": goal["places"][0]}
            assert not match.order(0, {"kind": "set_posture", "units": units, "posture": posture})
        match.play_ais()
        assert not match.order(0, {"kind": "commit", "turn": match.turn})
    return match.view(0)["script"]


def test_the_campaign_is_won_and_its_veterans_march_into_the_second_mission():
    assert examples()["toll-road.toml"].decode() == ROAD
    first = play(start("toll-house", {}))
    assert (first["medals"], first["record"]["won"]) == (["quick"], ["toll-house"])
    clashes = [each["clashes"] for each in first["record"]["veterans"]["company"]]
    assert len(clashes) == 3
    assert max(clashes) > 0

    match = start("salt-pans", first["record"])
    assert [unit["clashes"] for unit in company(match)] == clashes
    second = play(match := Match.load(match.save(), verify=True))
    assert (second["medals"], second["record"]["won"]) == (["whole"], ["toll-house", "salt-pans"])
    assert [each["text"][:19] for each in second["messages"]] == ["There are the pans."]
    assert Match.load(match.save(), verify=True).hash == match.hash


@pytest.mark.parametrize("key", ["toll-house", "salt-pans"])
def test_no_mission_is_won_by_ending_turns(key):
    assert play(start(key, {}), idle=True)["record"] is None


def test_the_python_example_plays_both_missions(capsys):
    Path("toll-road.toml").write_text(ROAD)
    Path("example.py").write_text(*blocks("scenario_files.md", "python"))
    runpy.run_path("example.py")
    lines = capsys.readouterr().out.splitlines()
    assert [line.split()[0] for line in lines] == ["toll-house", "salt-pans"]


def test_the_examples_of_a_script_have_no_fault():
    scenario = scripted("".join(blocks("scenario_files.md", "toml")), mid={"seat": 0})
    assert (len(scenario.objectives), len(scenario.events)) == (1, 1)
    assert examine("a.toml", write_toml(scenario_data(scenario)).encode()).faults == ()


def test_the_guide_names_every_field():
    quoted = re.findall(r"`(\w+)[^`\n]*`", page_text("modding.md") + page_text("scenario_files.md"))
    records = [*script_form().records.values(), TASK_FIELDS, TRIGGER_FIELDS]
    records += map(field_types, (Campaign, Mission, Drawing, DrawnCity))
    assert {name for record in records for name in record} - set(quoted) == {"muster"}
    assert tuple(TASK_FIELDS) == get_args(ObjectiveTask)
    assert tuple(TRIGGER_FIELDS) == script_form().records["EventTrigger"]["on"].choices
