"""The obvious ways to play a puzzle do not win it."""

import pytest

from everylastcity.protocol.postures import Defend
from everylastcity.workshop.built_in_scenarios import standalone_scenarios
from scenario_player import ScenarioPlayer
from scenario_tactics import move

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


@pytest.mark.parametrize("post", [(2, 6), (4, 4), (5, 4), (6, 6), (8, 6)], ids=str)
def test_goat_country_is_not_won_by_blocking_the_road(post):
    def block(player):
        player.post(player.units("goatherds"), Defend(player.at(post), 0))

    assert not ScenarioPlayer("goat-country").play(block).has_won


@pytest.mark.parametrize(
    ("southern", "northern", "wins"),
    [
        ({1: (2, 7), 3: (5, 7)}, {1: (3, 3), 5: (4, 3)}, True),
        ({1: (2, 7)}, {1: (3, 3)}, False),
        ({1: (5, 7)}, {1: (3, 3), 5: (4, 3)}, False),
        ({1: (2, 7)}, {1: (3, 3), 5: (4, 3)}, False),
        ({1: (2, 7), 3: (5, 7)}, {1: (3, 3)}, False),
        ({1: (2, 7), 3: (5, 7)}, {1: (4, 3)}, False),
    ],
)
def test_goat_country_needs_moves_on_three_turns(southern, northern, wins):
    def climb(player):
        for unit, crags in zip(player.units("goatherds"), (southern, northern), strict=False):
            if player.turn in crags:
                move(player, [unit], crags[player.turn])

    assert ScenarioPlayer("goat-country").play(climb).has_won == wins
