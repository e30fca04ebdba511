"""The calls behind the campaign page, the Scenarios page and a mission's end screen."""

import json
from dataclasses import replace

from everylastcity.content.campaigns import CampaignRecord, MissionStart, Veteran
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.session.session import scenario_setup
from everylastcity.worker import dispatch
from everylastcity.workshop.built_in_scenarios import built_in_campaigns, standalone_scenarios
from everylastcity.workshop.library_file import ScenarioLibrary, library_json
from scripted_scenes import ScriptedGame, hex_at, scripted, unit

GROUPS = 'groups = { old = { name = "The Old Guard", veterans = true }, foe = { name = "Foe" } }\n'


def call(name, **request):
    return json.loads(dispatch.call_here(name, json.dumps(request)))


def mission(script, *units, **veterans):
    listed = {key: tuple(Veteran(*each) for each in group) for key, group in veterans.items()}
    setup = scenario_setup(scripted(GROUPS + script, *units), ["human", "sentry"])
    return to_plain(replace(setup, mission=MissionStart("it", "war", CampaignRecord((), listed))))


def test_the_library_file_reads_back_as_the_built_in_content():
    library = from_plain(ScenarioLibrary, json.loads(library_json()))
    assert library == ScenarioLibrary(tuple(built_in_campaigns().values()), standalone_scenarios())


def test_a_briefing_keeps_the_fog_and_lists_only_the_veterans_who_have_places():
    late = 'units = [{ at = [1, 1], type = "%s", seat = 0, group = "old" }]'
    script = f"""events = [
        {{ key = "a", turn = 2, warning = "w", {late % "infantry"} }},
        {{ key = "b", turn = 2, warning = "w", if_won = "other", {late % "armour"} }},
    ]"""
    old = [("infantry", 1), ("infantry", 2), ("armour", 20), ("infantry", 6)]
    setup = mission(script, unit(1, 0, group="old"), unit(12, 0, seat=1), old=old)
    opening = call("scenario_opening", setup=setup, seat=0)
    assert opening["view"]["knowledge"]["contacts"] == {}
    graded = [{"type": "infantry", "grade": 2}, {"type": "infantry", "grade": 1}]
    assert opening["veterans"] == [{"name": "The Old Guard", "units": graded}]


def test_a_scenario_that_cannot_start_has_an_error_in_place_of_its_opening():
    opening = call("scenario_opening", setup=mission("", unit(1, 0, kind="dragon")), seat=0)
    assert opening["view"] is None
    assert "dragon" in opening["error"]


def test_a_won_mission_lists_who_goes_on_and_gives_its_setup_for_another_try():
    hold = 'objectives = [{ key = "k", name = "K", do = "hold", at = [[0, 1]], last_turn = 1 }]'
    setup = mission(hold, unit(1, 0, group="old"), old=[("infantry", 14)])
    call("start", setup=setup, secret=1)
    assert call("played_scenario") == {"setup": setup, "veterans": []}
    while request := call("next_ai_request")["request"]:
        call("submit_ai_orders", **call("plan_ai_turn", **request))
    call("order", orders=[{"kind": "commit", "turn": 1}])
    (group,) = call("played_scenario")["veterans"]
    assert group["units"] == [{"type": "infantry", "grade": 3}]


def test_a_campaigns_map_needs_no_capital_and_no_region():
    world = call("campaign_map", terrain=["..~", "..~"])
    assert (world["atlas"]["width"], world["sites"]) == (3, [])


def test_an_objective_lists_its_own_units_and_only_the_enemies_that_are_identified():
    script = """objectives = [
        { key = "keep", name = "K", do = "protect", group = "old" },
        { key = "break", name = "B", do = "destroy", group = "foe" },
    ]"""
    own = unit(6, 1, group="old"), unit(1, 0)
    foes = unit(7, 1, seat=1, group="foe"), unit(6, 0, seat=1), unit(12, 0, seat=1, group="foe")
    game = ScriptedGame(scripted(GROUPS + script, *own, *foes))
    known = *game.units(), *game.view().knowledge.contacts.values()
    ids = {each.tile: each.id for each in known}
    assert game.objective("keep").units == (ids[hex_at(6, 1)],)
    assert game.objective("break").units == (ids[hex_at(7, 1)],)
