"""The map editor's calls keep a script, and its author's comments, in a scenario or a campaign."""

import json
import random
from collections import Counter
from dataclasses import replace

import pytest
from random_scripts import with_random_script

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.worker.dispatch import call_here
from everylastcity.workshop import toml_editing
from everylastcity.workshop.built_in_scenarios import built_in_scenarios
from everylastcity.workshop.file_check import examine
from everylastcity.workshop.file_editing import (
    with_mission_scenario,
    with_new_mission,
    with_scenario,
)
from everylastcity.workshop.file_formats import campaign_from, scenario_from
from everylastcity.workshop.packs_needed_by_map import added_keys
from everylastcity.workshop.toml_reading import comments_in, read_toml
from sample_packs_and_plugins import example, examples

ROAD = examples()["toll-road.toml"].decode()
RAID = """\
format = "everylastcity-scenario"
version = 1
name = "Raid"
about = ""
sides = [{ name = "West" }, { name = "East" }]

# First.
[[events]]
key = "first"
turn = 2  # Early

# Second.
[[events]]
key = "second"
turn = 3

# Third.
[[events]]
key = "third"
when = { on = "after", key = "first" }

# The land.
[drawing]
terrain = ["......", "......", "......"]
cities = [
    { at = [0, 1], name = "A", homeland = 0, capital = true },
    { at = [5, 1], name = "B", homeland = 1, capital = true },
]
units = [{ at = [1, 1], type = "infantry", seat = 0 }]
"""
SECOND = '# Second.\n[[events]]\nkey = "second"\nturn = 3\n\n'


def ask(name, /, **request):
    return json.loads(call_here(name, json.dumps(request)))


def scenario_in(text):
    return scenario_from(read_toml(text))


@pytest.fixture
def in_place(monkeypatch):
    """Fail if an edit falls back on writing the whole file again."""
    monkeypatch.setattr(toml_editing, "write_toml", lambda _: pytest.fail("it was written again"))


def test_every_built_in_script_comes_back_from_the_editor_as_it_was():
    for entry in (each for each in built_in_scenarios().values() if each.scenario.drawing):
        editable = ask("open_map", **to_plain(entry.scenario))
        back = scenario_in(ask("change_map", text="", editable=editable)["text"])
        assert replace(back, drawing=entry.scenario.drawing) == entry.scenario
        assert back.drawing.units == entry.scenario.drawing.units
        assert back.drawing.cities == entry.scenario.drawing.cities


def test_a_comment_stays_above_its_event(in_place):
    scenario = scenario_in(RAID)
    first, second, third = scenario.events

    def with_events(*events):
        return with_scenario(RAID, replace(scenario, events=events))

    assert with_events(first, third) == RAID.replace(SECOND, "") + "\n# Second.\n"
    assert "\n# Second.\n[[events]]\n" + 'key = "second"' in with_events(second, third)
    assert "\n# The land.\n[drawing]\n" in with_events(first, second)
    added = with_events(first, second, third, replace(third, key="last"))
    last = '[[events]]\nkey = "last"\nwhen = { on = "after", key = "first" }\n\n'
    assert added == RAID.replace("# The land.", f"{last}# The land.")


def changed_at_random(rng, scenario, base):
    """Return the scenario with some parts of another random script, and its own in a new order."""
    other = with_random_script(rng, standard_ruleset(), base)
    parts = "objectives", "events", "groups", "people", "briefing", "after_defeat", "drawing"
    part = rng.choice(parts)
    old, new = getattr(scenario, part), getattr(other, part)
    if isinstance(old, tuple):
        new = [each for each in (*old, *new[:2]) if rng.random() < 0.7]
        new = tuple(rng.sample(new, len(new)) if rng.random() < 0.3 else new)
    elif isinstance(old, dict):
        new = {key: each for key, each in new.items() if rng.random() < 0.5}
    return replace(scenario, **{part: new})


@pytest.mark.parametrize("seed", range(3))
def test_random_changes_to_a_script_are_made_in_place(in_place, seed):
    rng, text, base = random.Random(seed), RAID, replace(scenario_in(RAID), events=())
    for _ in range(20):
        wanted = changed_at_random(rng, scenario_in(text), base)
        text = with_scenario(text, wanted)
        assert scenario_in(text) == wanted
        assert Counter(comments_in(text)) == Counter(comments_in(RAID))


@pytest.mark.parametrize("seed", range(3))
def test_random_changes_to_one_mission_leave_the_rest_of_a_campaign_alone(in_place, seed):
    rng, text = random.Random(seed), ROAD
    for _ in range(12):
        before = campaign_from(read_toml(text))
        mission = rng.choice(before.missions)
        base = replace(mission.scenario, objectives=(), events=())
        wanted = changed_at_random(rng, mission.scenario, base)
        if "earlier" in repr(wanted):  # The campaign has no such mission.
            continue
        text = with_mission_scenario(text, mission.key, wanted)
        missions = (replace(m, scenario=wanted) if m is mission else m for m in before.missions)
        assert campaign_from(read_toml(text)) == replace(before, missions=tuple(missions))
        assert text.startswith(ROAD[: ROAD.index("[[missions]]")])


def test_a_mission_is_checked_with_its_campaigns_people():
    campaign = example("toll-road.toml").campaign
    editable = ask("open_map", **to_plain(campaign.missions[0].scenario))
    checked = ask("check_map", editable=editable, packs=[], people=to_plain(campaign)["people"])
    assert (checked["faults"], list(checked["scenario"]["people"])) == ([], ["brandt", "voss"])
    assert ask("change_map", text=ROAD, editable=editable, mission="toll-house")["text"] == ROAD


def test_a_new_mission_comes_last_with_a_key_of_its_own():
    raid, land = scenario_in(RAID), example("two-fords.toml").scenario
    text = with_new_mission("", replace(raid, name="Ночь"), "My war!")
    for scenario in replace(raid, name="Nul"), land, land:
        text = with_new_mission(text, scenario, "Ignored")
    work = examine("war.toml", text.encode())
    keys = ["mission", "nul-2", "two-fords", "two-fords-2"]
    assert (work.error, work.name) == (None, "My war!")
    assert [(m.key, m.after) for m in work.campaign.missions] == [
        (key, tuple(keys[:n][-1:])) for n, key in enumerate(keys)
    ]
    assert work.campaign.missions[-1].scenario == land
    assert with_new_mission(ROAD, raid, "Ignored").startswith(ROAD)


def test_a_script_needs_the_packs_whose_unit_types_it_names():
    text = RAID.replace("turn = 3", 'turn = 3\nunits = [{ at = [1, 1], type = "pike", seat = 0 }]')
    text = text.replace('key = "first" }', 'key = "first", types = ["bow"] }')
    assert added_keys([scenario_in(text)]) == [("units", "bow"), ("units", "pike")]


def test_the_form_has_each_fields_limits_and_default():
    objective = ask("script_form")["records"]["ScenarioObjective"]
    assert objective["level"] == {
        "limits": {"lowest": 0, "highest": 100},
        "choices": [],
        "optional": False,
        "default": 100,
        "used_by": ["govern", "calm"],
    }
    assert objective["name"]["limits"] == {"lowest": 1, "highest": 160}
    assert (objective["last_turn"]["optional"], objective["at"]["default"]) == (True, [])
    assert objective["role"]["choices"] == ["main", "medal", "optional"]
