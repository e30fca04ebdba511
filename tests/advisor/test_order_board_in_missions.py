import pytest

from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.protocol.orders import SetPosture
from scripted_scenes import ScriptedGame, scripted, unit


@pytest.mark.parametrize(("task", "asks"), [("govern", True), ("hold", False)])
def test_a_cadre_is_asked_for_only_in_a_mission_that_is_about_governing(task, asks):
    script = f'objectives = [{{ key = "it", name = "It", do = "{task}", at = [[4, 1]] }}]'
    game = ScriptedGame(scripted(script, mid={"seat": 0, "integration": 30}))
    problems = [each.problem for each in advise(TurnProjection(game.view())).order_board]
    assert ("no_cadre" in problems) == asks


@pytest.mark.parametrize(("task", "asks"), [("govern", True), ("hold", False)])
def test_an_idle_cadre_is_a_problem_only_in_a_mission_that_is_about_governing(task, asks):
    script = f'objectives = [{{ key = "it", name = "It", do = "{task}", at = [[4, 1]] }}]'
    game = ScriptedGame(scripted(script, unit(1, 1, "cadre"), mid={"seat": 0, "integration": 30}))
    view = game.give(SetPosture((game.units()[-1].id,), None)).view()
    problems = [each.problem for each in advise(TurnProjection(view)).order_board]
    assert ("cadre_unassigned" in problems) == asks


@pytest.mark.parametrize(
    ("manpower", "last_turn", "asks"), [(40, 20, True), (40, 3, False), (0, 20, False)]
)
def test_an_idle_city_is_reported_only_if_it_could_raise_a_unit_in_time(manpower, last_turn, asks):
    script = f"""
        objectives = [{{ key = "it", name = "It", do = "hold", at = [[0, 1]] }}]
        sides = [{{ name = "Us", manpower = {manpower} }}, {{ name = "Them" }}]
    """
    game = ScriptedGame(scripted(script, last_turn=last_turn))
    problems = [each.problem for each in advise(TurnProjection(game.view())).order_board]
    assert ("idle" in problems) == asks
