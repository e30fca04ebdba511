"""The obvious ways to play a puzzle do not win it."""

import pytest

from everylastcity.protocol.postures import Defend
from everylastcity.workshop.built_in_scenarios import standalone_scenarios
from scenario_player import ScenarioPlayer

PUZZLES = [key for key, each in standalone_scenarios().items() if each.kind == "puzzle"]


@pytest.mark.parametrize("rank", ["captain", "marshal"])
@pytest.mark.parametrize("key", PUZZLES)
def test_the_ai_does_not_solve_it(key, rank):
    assert not ScenarioPlayer(key).play(lambda player: player.staff(rank)).has_won


@pytest.mark.parametrize("stance", ["advance", "assault"])
@pytest.mark.parametrize("key", PUZZLES)
def test_sending_everything_to_the_goal_does_not_solve_it(key, stance):
    def everything(player):
        player.post(player.units(), None, stance)
        goal = next(each for each in player.view.script.objectives if each.role == "main")
        player.click(player.units(), goal.places[0])

    assert not ScenarioPlayer(key).play(everything).has_won


@pytest.mark.parametrize("post", [(9, 4), (9, 5), (10, 5), (11, 5), (12, 4)], ids=str)
def test_goat_country_is_not_won_by_blocking_the_road(post):
    def block(player):
        player.post(player.units("infantry"), Defend(player.at(post), 0))

    assert not ScenarioPlayer("goat-country").play(block).has_won
