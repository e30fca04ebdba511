"""The Staff explores, fights and builds on land, in drawn scenes."""

from copy import deepcopy

import pytest
from run_ai_in_test_scene import BUSY, ScenePlayer, planned, played

from ascii_scenes import DUG_IN, RED, scene
from everylastcity.kernel.canonical_json import encode
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.events import Fought
from everylastcity.protocol.orders import SetQueue
from everylastcity.protocol.postures import Defend, Hunt, Move, Take
from everylastcity.staff import plan_ai_turn


def test_it_explores_until_it_has_seen_all_the_land():
    game = played(4, "(S) . . . . . . . . . . . . . ~ (b)", fog=True)
    assert set(game.view().knowledge.ground) >= set(range(15))


def test_it_finds_a_neutral_city_in_the_fog_and_takes_it():
    game = played(9, "(II) . . . . . . . (*) ~ ~ ~ ~ (b)", fog=True, cities={0: BUSY})
    assert 8 in game.view().forces.cities


def test_it_sends_a_unit_to_each_empty_claim_at_once():
    game = planned("() . . (IS) . . ()", claims=(0, 6))
    assert {game["I"].posture, game["S"].posture} == {Take(0), Take(6)}


def test_it_conquers_a_weaker_seat():
    player = ScenePlayer(scene("{IIG} . . . (m) . . [mi]\n . . . . . . . .", manpower=60))
    while not player.game.view().outcome and player.game.view().turn < 30:
        player.play(1)
    assert player.game.view().outcome.winner == RED


def test_it_gangs_up_on_an_enemy_in_the_open():
    assert played(1, "III i . .").fires()[:2] == ["attack"] * 2


def test_it_does_not_throw_one_unit_at_an_enemy_dug_in_on_hills():
    assert played(1, ". I +i . .", i=DUG_IN).events(Fought) == []


def test_it_shells_what_it_could_not_storm():
    assert played(1, "G . +i . .", i=DUG_IN).fires() == ["bombard"]


def test_it_gathers_before_a_strong_city_and_then_storms_it():
    player = ScenePlayer(scene("(R) III . . . . . . . I . . [mmi]", cities={0: BUSY}))
    stages = []
    while not player.play(1).events(Fought):
        stages += [each.stage for each in player.report.operations]
        assert len(stages) < 8
    assert stages[0] == "gathering"
    assert min(player.game[name].tile for name in ("I", "I2", "I3")) >= 7


def test_units_that_would_only_queue_before_one_city_go_on_to_the_next():
    drawing = "(m) . . . III III III [III] III III . . . . . (m)"
    player = ScenePlayer(scene(drawing, cities={7: BUSY}), biggest_party=8)
    player.plan()
    parties = {each.place: len(each.units) for each in player.report.operations}
    assert sum(parties.values()) == 18
    assert min(parties[0], parties[15]) >= 6


def test_a_neutral_city_that_holds_out_is_sent_more():
    player = ScenePlayer(scene("(R) . . . . . . . . . . . I ^ {***}", cities={0: BUSY}))
    needs = [player.play(1) and player.report.operations[0].need for _ in range(10)]
    assert needs[-1] > needs[0]


def test_it_calls_a_unit_back_to_a_threatened_city_and_holds_it():
    player = ScenePlayer(scene("() . I . [R] . . i .", cities={4: BUSY}, claims=(0,)))
    assert player.plan()["I"].posture == Defend(4, 2)
    player.game.take("i", 4).turn()
    assert 4 in player.play(4).view().forces.cities


def test_it_leaves_a_city_that_nothing_threatens():
    assert planned("() . . . [I] . . . .", claims=(0,))["I"].posture == Take(0)


def test_a_worn_unit_slips_out_of_range_and_comes_back_when_it_is_fit():
    player = ScenePlayer(scene("(R) . . . . I . g . . (b)", cities={0: BUSY}, I={"strength": 30}))
    assert player.plan()["I"].stance == "screen"
    assert player.game.turn()["I"].tile < 5
    assert player.game.events(Fought) == []
    assert any(player.play(1).events(Fought) for _ in range(6))


def test_with_no_port_it_ignores_a_city_across_the_water_and_settles_down():
    player = ScenePlayer(scene("(IS) . ~ ~ (b)", cities={0: BUSY}), home_guard=0)
    assert player.play(2)["I"].posture == Defend(0, 2)
    player.plan()
    assert player.orders == []


def test_with_no_city_known_it_looks_behind_the_enemy_and_its_scout_keeps_out_of_range():
    game = planned(". . . . (R) . . . . . I S . . g . . . . (b)", fog=True)
    assert (game["S"].posture, game["S"].stance) == (Move((8,)), "screen")
    assert game.view().forces.formations[0].tasks[0].posture.waypoints[0] > game["g"].tile


@pytest.mark.parametrize(
    ("drawing", "enters"),
    [("(R) . . I (b) iii", False), ("(R) . III III (b) ii", True), ("(R) . . I (b) .", True)],
    ids=["outnumbered", "in force", "unopposed"],
)
def test_it_enters_a_city_only_if_it_could_hold_it(drawing, enters):
    assert (4 in played(1, drawing, cities={0: BUSY}).view().forces.cities) == enters


@pytest.mark.parametrize(
    ("rank", "losses", "army", "enters"),
    [
        ("captain", 0, "II", True),
        ("captain", 1, "II", False),
        ("marshal", 0, "III III", True),
        ("marshal", 4, "III III", False),
    ],
)
def test_each_loss_of_a_city_makes_it_slower_to_enter_again(rank, losses, army, enters):
    game = scene(f"(b) {army} (R)\n ii" + " ." * (1 + len(army.split())))
    player = ScenePlayer(game, rank)
    player.memory = {"times_lost": {"0": losses}}
    assert (0 in player.play(1).view().forces.cities) == enters


def test_an_attacker_whose_victim_is_gone_turns_on_the_next():
    game = planned("III ii . .")
    jobs = game["I"].posture, *(task.posture for task in game["I"].stack)
    assert len({each.contact for each in jobs if isinstance(each, Hunt)}) == 2


def test_guns_do_not_pursue_a_ship_that_they_would_drive_into_port():
    game = played(1, "(R) GGG ~t ~ (b)", cities={0: BUSY})
    assert "bombard" in game.fires()


def test_it_lets_a_city_finish_what_it_began():
    player = ScenePlayer(scene("{R} . . .", manpower=120, cities={0: {"queue": ("armour",)}}))
    player.plan()
    assert not any(isinstance(order, SetQueue) for order in player.orders)


def test_a_plan_changes_neither_the_view_nor_the_memory_that_it_is_given():
    game = scene("(C) III G . i [mm]", I={"strength": 20})
    view, memory = game.view(), {"main": [5], "resting": [], "stalled": {"5": 2}}
    before = to_plain(view), deepcopy(memory)
    orders, remembered = plan_ai_turn.plan(view, memory)
    assert (to_plain(view), memory) == before
    assert plan_ai_turn.plan(view, memory) == (orders, remembered)
    assert encode(remembered) != encode(memory)
