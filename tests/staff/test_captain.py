"""The Captain plays Red in drawn scenes, against a Blue that does as the test says."""

from copy import deepcopy

import pytest
from captaincy import BUSY, Captain, planned, played

from everylastcity.kernel.canonical import encode
from everylastcity.kernel.schema import to_plain
from everylastcity.protocol.events import Fought
from everylastcity.protocol.orders import SetQueue
from everylastcity.protocol.postures import Defend, Explore, Hunt, Move, Take
from everylastcity.staff import captain
from everylastcity.staff.habits import habits_of
from scenes import DUG_IN, RED, scene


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
    player = Captain(scene("{IIG} . . . (m) . . [mi]\n . . . . . . . .", manpower=60))
    while not player.game.view().outcome and player.game.view().turn < 30:
        player.play(1)
    assert player.game.view().outcome.winner == RED


def test_it_gangs_up_on_an_enemy_in_the_open():
    game = planned("III . i . .")
    assert {game[name].posture for name in ("I", "I2", "I3")} == {Hunt(game.contact("i").id)}


def test_it_does_not_throw_one_unit_at_an_enemy_dug_in_on_hills():
    assert played(1, ". I +i . .", i=DUG_IN).events(Fought) == []


def test_it_shells_what_it_could_not_storm():
    assert played(1, "G . +i . .", i=DUG_IN).fires() == ["bombard"]


def test_it_waits_for_numbers_before_a_strong_city_and_then_storms_it():
    player = Captain(scene("(R) III . . . . . I . . [mm]", cities={0: BUSY}))
    assert player.plan()["I4"].posture == Defend(7, 1)
    game = player.game.turn()
    while not game.events(Fought):
        assert game.view().turn < 6
        player.play(1)
    assert min(game[name].tile for name in ("I", "I2", "I3")) >= 7


def test_units_that_would_only_queue_before_one_city_go_on_to_the_next():
    game = planned("(m) . . . III III III [III] III III . . . . . (m)", cities={7: BUSY})
    jobs = [unit.posture for unit in game.view().forces.units.values()]
    assert (jobs.count(Take(0)), jobs.count(Take(15))) == (12, 6)


def test_it_does_not_wait_for_ever():
    player = Captain(scene("(R) . I . [mm]", cities={0: BUSY}))
    patience = habits_of("captain").longest_muster
    fights = [bool(player.play(1).events(Fought)) for _ in range(patience + 1)]
    assert fights == [False] * patience + [True]


def test_it_calls_a_unit_back_to_a_threatened_city_and_holds_it():
    player = Captain(scene("() . I . [R] . . i .", cities={4: BUSY}, claims=(0,)))
    assert player.plan()["I"].posture == Defend(4, 2)
    player.game.take("i", 4).turn()
    assert 4 in player.play(4).view().forces.cities


def test_it_leaves_a_city_that_nothing_threatens():
    assert planned("() . . . [I] . . . .", claims=(0,))["I"].posture == Take(0)


def test_a_worn_unit_falls_back_and_rests_until_it_is_fit():
    player = Captain(scene("(R) . . . . I . g . . (b)", cities={0: BUSY}, I={"strength": 30}))
    assert player.plan()["I"].posture == Move((0,))
    assert player.game.turn()["I"].strength == 50
    assert not isinstance(player.plan()["I"].posture, Take | Hunt)
    player.game.turn()
    player.play(1)
    assert isinstance(player.plan()["I"].posture, Take | Hunt)


def test_with_no_port_it_ignores_a_city_across_the_water_and_settles_down():
    player = Captain(scene("(IS) . ~ ~ (b)", cities={0: BUSY}))
    assert player.play(2)["I"].posture == Defend(0, 2)
    player.plan()
    assert player.orders == []


def test_with_no_city_known_it_looks_behind_the_enemy_and_leaves_the_rest_to_scouts():
    game = planned(". . . . (R) . . . . . I S . . g . . . . (b)", fog=True)
    assert game["S"].posture == Explore()
    assert game["I"].posture.waypoints[0] > game["g"].tile


@pytest.mark.parametrize(
    ("drawing", "manpower", "item"),
    [
        ("{R} . . i", 100, "militia"),
        ("{III} III . .", 120, "infantry"),
        ("{III} III . .", 20, "armour"),
        ("{R} . . .", 20, "infantry"),
        ("{R} . . .", 0, "armour"),
    ],
    ids=["threatened", "pool full", "mix wants it", "mix wants the line", "pool thin"],
)
def test_what_a_city_builds(drawing, manpower, item):
    inland = {0: {"port": False}}
    assert planned(drawing, manpower=manpower, cities=inland).city(0).queue == (item,)


def test_it_lets_a_city_finish_what_it_began():
    player = Captain(scene("{R} . . .", manpower=120, cities={0: {"queue": ("armour",)}}))
    player.plan()
    assert not any(isinstance(order, SetQueue) for order in player.orders)


def test_a_plan_changes_neither_the_view_nor_the_memory_that_it_is_given():
    game = scene("(C) III G . i [mm]", I={"strength": 20})
    view, memory = game.view(), {"objectives": [5], "resting": [], "mustering": {"5": 2}}
    before = to_plain(view), deepcopy(memory)
    orders, remembered = captain.plan(view, memory)
    assert (to_plain(view), memory) == before
    assert captain.plan(view, memory) == (orders, remembered)
    assert encode(remembered) != encode(memory)
