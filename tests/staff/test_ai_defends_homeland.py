"""The Staff keeps an army ready, meets an invasion with it, and raids the invader's Depots."""

import pytest
from run_ai_in_test_scene import BUSY, ScenePlayer

from ascii_scenes import EMPLACED, NO_LUCK, scene
from everylastcity.protocol.events import Lost
from everylastcity.protocol.postures import Invade, Move


def operations(drawing, **habits):
    player = ScenePlayer(scene(drawing, cities={0: BUSY}), **habits)
    player.plan()
    return {(each.project, each.place): len(each.units) for each in player.report.operations}


def test_it_does_not_divide_its_army_while_a_large_one_approaches():
    drawing = """
        {R} . . . . III III iii iii . . . . . . . {b}
          . . . . . . . . . . . . . . . . .
        . . . () . . . . . . . . . . . . .
    """
    assert ("offensive", 37) in operations(drawing, army_range=0)
    assert operations(drawing) == {("defence", 7): 6}


def test_a_lone_intruder_does_not_stop_its_conquests():
    drawing = """
        {R} . . . . III III i . . . . . . . . {b}
          . . . . . . . . . . . . . . . . .
        . . . () . . . . . . . . . . . . .
    """
    assert ("offensive", 37) in operations(drawing)


def test_it_calls_distant_troops_back_to_a_capital_that_is_in_danger():
    drawing = "{M} . iii iii" + " ." * 14 + " III . () . {b}"
    assert operations(drawing) == {("defence", 0): 3}


def test_it_still_gives_orders_against_an_invader_once_its_capital_is_razed():
    game = scene("{R} . . . . III III iii iii . . . . . . . {b}")
    game.game.state.seats[0].forces.homeland = (2, 0)
    player = ScenePlayer(game)
    player.plan()
    assert game.view().staged


@pytest.mark.parametrize(("army", "invests"), [(". . .", False), ("III III III", True)])
def test_it_invests_only_once_it_could_meet_what_a_rival_may_have_raised(army, invests):
    game = scene(f"{{R}} {army} . . . . . . (b)", rules=NO_LUCK, manpower=70, last_turn=120)
    player = ScenePlayer(game, rival_capital=10, safe_turns=0, warning_turns=14)
    assert (player.plan().city(0).queue == ("industry",)) == invests


def test_it_invests_in_the_first_turns_whatever_its_army():
    game = scene("{R} . . . . . . . . . (b)", rules=NO_LUCK, manpower=70, last_turn=120)
    player = ScenePlayer(game, rival_capital=10, warning_turns=14)
    assert player.plan().city(0).queue == ("industry",)


def test_an_opening_replaces_its_first_choices_and_buys_one_cadre():
    game = scene("{R} [R] (R) . . . (b)", rules=NO_LUCK, manpower=70)
    cities = ScenePlayer(game, opening=["cadre", "artillery"]).plan().view().forces.cities
    assert [city.queue for city in cities.values()] == [("cadre",), ("artillery",), ("artillery",)]


SUPPLY_LINE = """
    {M} . . . . I iii iii . . . . . . d . . . . . . . {b}
      . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . . . . . . . . . . . . . . . . . . .
      . . . . . . . . . . . . . . . . . . . . . . .
    . . . . . S . . . . . . . . . . . . . . . . .
      . . . . . . . . . . . . . . . . . . . . . . .
"""


def test_a_scout_goes_round_an_invading_army_and_destroys_its_depot():
    game = scene(SUPPLY_LINE, fog=True, cities={0: BUSY}, d=EMPLACED)
    player = ScenePlayer(game, rival_capital=22, raid_value=0)
    lost = [event.unit.type for _ in range(6) for event in player.play(1).events(Lost)]
    assert "depot" in lost
    assert "scout" not in lost


def test_a_scout_searches_the_supply_line_if_no_depot_is_known():
    game = scene(SUPPLY_LINE.replace("d", "."), fog=True, cities={0: BUSY})
    job = ScenePlayer(game, rival_capital=22).plan()["S"].posture
    assert isinstance(job, Move)
    assert job.waypoints[0] % 23 > 5


@pytest.mark.parametrize(("raiders", "builds"), [(2, True), (0, False)])
def test_it_builds_a_scout_to_raid_with(raiders, builds):
    game = scene(SUPPLY_LINE, manpower=60)
    player = ScenePlayer(game, rival_capital=22, raiders=raiders)
    assert (player.plan().city(0).queue == ("scout",)) == builds


@pytest.mark.parametrize(("home_guard", "sailing"), [(0, 6), (50, 3)])
def test_an_island_keeps_troops_at_home_against_a_landing(home_guard, sailing):
    game = scene("{R} III III ~T ~T ~ ~ ~ . (*) . ~ ~ (b)", cities={0: BUSY})
    units = (
        ScenePlayer(game, home_guard=home_guard, landing_party=8, races=False)
        .plan()
        .view()
        .forces.units
    )
    troops = [unit for unit in units.values() if unit.type == "infantry"]
    assert sum(isinstance(unit.posture, Invade) for unit in troops) == sailing
