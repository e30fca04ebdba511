"""What each of the Staff's four layers decides, as shown in its Report, and the results."""

from dataclasses import replace
from itertools import product
from typing import get_args

import pytest
from run_ai_in_test_scene import BUSY, ScenePlayer, planned, played, report_on

from ascii_scenes import BLUE, DUG_IN, NO_LUCK, scene
from everylastcity.content.terrain_bits import FORT, ROAD
from everylastcity.kernel.dataclass_serialization import SchemaError
from everylastcity.protocol.events import Fought
from everylastcity.protocol.game_setup import Personality, Rank
from everylastcity.protocol.postures import Drop, Raze
from everylastcity.protocol.public_map import Landmark, Region
from everylastcity.staff.ai_rank_ratings import rank_ratings
from everylastcity.staff.ai_tuning_parameters import habits_of

OPEN_FIELD = """
    . . . . . . .
     . I . . . . .
    . . I i A . .
     . I . . . . .
    . . . . . . .
"""


def sources(report):
    return [each.source for each in report.estimate.beliefs]


def test_intelligence_remembers_a_lost_contact_at_less_and_less_and_then_drops_it():
    player = ScenePlayer(
        scene("(R) . . i . . . . . . . . (b)", fog=True, cities={0: BUSY}), suspicion=0
    )
    player.game.move("i", 11)
    seen = [player.play(1) and player.report.estimate.beliefs for _ in range(8)]
    mights = [beliefs[0].might for beliefs in seen if beliefs]
    assert (seen[0][0].source, seen[2][0].source, seen[-1]) == ("seen", "remembered", ())
    assert mights[0] > mights[2] > mights[-1]


def test_only_the_marshal_suspects_an_army_in_a_city_that_it_cannot_see():
    drawing = "{III} . . . . . . . . . . . [b]"
    assert (sources(report_on(drawing)), sources(report_on(drawing, "general"))) == (
        ["inferred"],
        [],
    )


def test_a_city_long_out_of_sight_is_stale_and_a_scout_goes_to_look():
    player = ScenePlayer(scene("(R) S . . . . . . . . . . . . [mm]", cities={0: BUSY}))
    reports = [player.play(1) and player.report for _ in range(11)]
    assert any(each.estimate.stale == (14,) for each in reports)
    assert player.game.view().knowledge.contacts


@pytest.mark.parametrize(
    ("tracks", "chosen"),
    [
        (("conquest", "dominion", "verdict"), "dominion"),
        (("conquest", "verdict"), "conquest"),
        (("verdict",), "verdict"),
    ],
)
def test_strategy_plays_for_the_nearest_track(tracks, chosen):
    assert report_on("(I) . . [] . . (b)", tracks=tracks).strategy.track == chosen


def test_it_expands_then_attacks_or_defends_by_the_balance_of_armies():
    drawings = "(I) . . [] . . (b)", "(III) . . i . . (b)", "(I) . iii iii . . (b)"
    assert [report_on(each).strategy.aim for each in drawings] == ["expand", "attack", "defend"]


def test_it_digests_while_most_of_its_cities_are_raw_and_one_is_restless():
    raw = {"integration": 0, "unrest": 60}
    assert report_on("(R) (I) (I) . . ()", cities={1: raw, 2: raw}).strategy.aim == "digest"


def test_it_reports_the_mix_of_enemy_types_that_it_has_seen():
    assert report_on("(I) . ggi . (b)").strategy.arms == {"infantry": 33, "artillery": 66}


def test_it_stands_on_the_landmarks_to_win_by_keys():
    marks = tuple(Landmark("Key", "fort", tile) for tile in (3, 6))
    game = scene("(II) . . . . . . ~ ~ (b)", tracks=("keys",), atlas={"landmarks": marks})
    assert ScenePlayer(game).play(5).view().seats[0].tracks[0].left is not None


def test_it_raids_a_depot_that_has_no_guard():
    player = ScenePlayer(scene("(R) A . d . . . ~ (b)", cities={0: BUSY}))
    assert "d" not in player.play(1)
    assert [each.project for each in player.report.operations] == ["raid"]


def test_it_covers_a_cadre_that_the_enemy_is_near():
    report = report_on("(R) . . . . . I C . i ~ (b)", cities={0: BUSY})
    assert [(each.project, each.place) for each in report.operations] == [("convoy", 7)]


def test_an_operation_keeps_its_date_and_its_units():
    player = ScenePlayer(scene("(m) . . . . . . [II] . . . . . . (m)", cities={7: BUSY}))
    first, later = (player.play(1) and player.report.operations for _ in range(2))
    assert {(op.place, op.since, op.units) for op in first} == {
        (op.place, op.since, op.units) for op in later
    }


def test_an_engineer_builds_a_road_toward_the_main_objective():
    game = played(5, "(W) III % % % . . . . . . . [mmi]", cities={0: BUSY})
    assert game.view().knowledge.ground[2] & ROAD


def test_an_engineer_fortifies_a_city_that_is_long_beset():
    game = scene("(W) . . . [R] . . iii ~ (b)", cities={0: BUSY, 4: BUSY})
    assert ScenePlayer(game.defend("i i2 i3", 7, 0)).play(10).view().knowledge.ground[5] & FORT


def test_paratroops_drop_on_a_city_that_is_seen_to_be_empty():
    game = planned("(J) ~ ~ S (b) . (m)", cities={0: BUSY})
    assert game["J"].posture == Drop(4)


def test_the_marshal_closes_the_ring_and_the_enemy_surrenders():
    game = played(1, OPEN_FIELD, i=DUG_IN)
    assert "i" not in game
    assert len({fight.attacker.tile for fight in game.events(Fought)}) >= 3


def test_it_does_not_walk_alone_into_an_army():
    assert played(2, "(R) . . I . . S iii iii . (b)", cities={0: BUSY})["I"].tile < 6


@pytest.mark.parametrize(("last_turn", "taken"), [(100, False), (10, True)])
def test_the_cadet_leaves_a_homeland_alone_for_most_of_the_game(last_turn, taken):
    regions = (Region("Red", 0, 0), Region("Blue", 4, 4))
    game = scene("(III) . . . (b)", atlas={"regions": regions}, last_turn=last_turn)
    assert (4 in ScenePlayer(game, "cadet").play(9).view().forces.cities) == taken


def test_the_razer_burns_what_it_takes():
    game = scene("(R) . (I) . . (b)", cities={2: {"integration": 10, "orderly": 5}}, rules=NO_LUCK)
    assert ScenePlayer(game, "razer").plan()["I"].posture == Raze()


def test_the_turtle_stays_at_home():
    player = ScenePlayer(scene("(III) . . . . . . . . . . (b)", cities={0: BUSY}), "turtle")
    assert 11 in player.play(8).view(BLUE).forces.cities


def test_every_rank_and_personality_has_habits_of_its_own():
    every = [habits_of(*each) for each in product(get_args(Rank), (None, *get_args(Personality)))]
    assert all(every.count(each) == 1 for each in every)


def test_a_change_of_habits_is_laid_over_the_rest_or_refused():
    usual = habits_of("marshal")
    assert usual.with_changes({"drive": {"holding": 1}}) == replace(
        usual, drive=usual.drive | {"holding": 1}
    )
    with pytest.raises(SchemaError, match="lead_time"):
        usual.with_changes({"lead_time": 0})


def test_each_rank_was_measured_to_be_stronger_than_the_last():
    assert [each.rank for each in rank_ratings()] == list(get_args(Rank))
    assert all(2 * each.wins > each.games for each in rank_ratings()[1:])
