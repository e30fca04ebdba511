"""docs/rules/postures.md: Take, Hunt and Defend."""

import pytest

from ascii_scenes import BLUE, DUG_IN, HOLD, scene
from everylastcity.protocol.events import Fought, Halted
from everylastcity.protocol.orders import Disband

WORN = {"strength": 39}


def halts(game):
    return [halt.reason for halt in game.events(Halted)]


@pytest.mark.rule("PO-8")
def test_take_marches_attacks_and_enters():
    game = scene("I . . . (*)").take("I", 4)
    assert [game.turn().map() for _ in range(3)] == [
        ". . I . (*)",
        ". . . I (*)",
        ". . . . (I)",
    ]
    assert (halts(game), game["I"].posture) == (["taken"], None)


@pytest.mark.rule("PO-8")
def test_take_ends_in_the_turn_that_a_slower_friend_takes_the_city():
    game = scene("A . . . . . () I").take("A I", 6).turn()
    assert (game["A"].posture, game["A"].status, halts(game)) == (None, "taken", ["taken"] * 2)


@pytest.mark.rule("PO-8")
def test_take_ends_if_there_is_no_way_to_the_city():
    assert halts(scene("I ~ ()").take("I", 2).turn()) == ["no_route"]


@pytest.mark.rule("PO-8")
def test_a_unit_waits_its_turn_behind_a_full_front():
    game = scene("A III {***}", I=HOLD, I2=HOLD, I3=HOLD).take("A", 2).turn(5)
    assert (game["A"].status, game["A"].posture is None) == ("no_room", False)


@pytest.mark.rule("PO-9")
@pytest.mark.parametrize("fields", [WORN, {"disorder": 50}])
def test_a_broken_or_worn_unit_rests_and_then_attacks(fields):
    game = scene("I (*)", I=fields).take("I", 1).turn()
    assert (game.fires(), game["I"].status) == ([], "recovering")
    assert game.turn().fires() == ["attack"]


@pytest.mark.rule("PO-9")
def test_a_broken_unit_does_not_walk_back_into_the_fight():
    broken = {"disorder": 50}
    assert scene("I . (*)", I=broken).take("I", 2).turn().map() == "I . (*)"
    assert scene("I . i", I=broken).hunt("I", "i").turn().map() == "I . i"
    game = scene("I s ()", I=broken).take("I", 2).turn()
    assert (game.fires(), game["I"].status) == ([], "recovering")


@pytest.mark.rule("PO-9")
@pytest.mark.parametrize("fields", [WORN, {"disorder": 50}])
def test_a_broken_or_worn_unit_still_walks_into_an_empty_city(fields):
    assert scene("I . ()", I=fields).take("I", 2).turn().map() == ". . (I)"


@pytest.mark.rule("PO-10")
def test_a_hunter_follows_its_quarry():
    game = scene("A . i . . . .", i={"stance": "screen"}).hunt("A", "i").move("i", 4).turn()
    assert (game.fires(), game.map()) == (["attack"], ". . . . A i .")
    assert game["A"].posture is not None


@pytest.mark.rule("PO-10")
def test_a_hunt_ends_when_the_quarry_is_gone():
    assert halts(scene("A i", i={"strength": 5}).hunt("A", "i").turn()) == ["target_gone"]
    game = scene("I . i").hunt("I", "i")
    assert halts(game.order(Disband(game.ids("i")), BLUE).turn()) == ["target_gone"]


@pytest.mark.rule("PO-10")
def test_a_hunt_ends_next_to_the_place_where_the_quarry_was_lost():
    game = scene("I . . s . . . . . . . .").move("s", 11).turn()
    game.hunt("I", "s").turn()
    assert (game["I"].tile, halts(game)) == (2, ["target_gone"])


@pytest.mark.rule("PO-10")
def test_a_hunt_ends_when_an_attack_leaves_the_hunter_worn():
    game = scene("I i", I={"strength": 50}).hunt("I", "i").turn()
    assert (game.fires(), halts(game)) == (["attack"], ["worn"])


@pytest.mark.rule("PO-11")
def test_a_unit_fights_through_what_bars_its_way_at_40_percent():
    # Against Infantry the share is 454; in Forest, 400; on Hills, 357.
    assert scene("I i . ()").take("I", 3).turn().fires() == ["attack"]
    assert scene("I %i . ()").take("I", 3).turn().fires() == ["attack"]
    game = scene("I +i . ()").take("I", 3).turn()
    assert (game.fires(), game["I"].status, halts(game)) == ([], "outmatched", ["outmatched"])


@pytest.mark.rule("PO-11", "UN-3")
def test_a_scout_does_not_force_its_way_through_a_city():
    game = scene("S () ()", claims=[2]).take("S", 2).turn()
    assert (game.map(), halts(game)) == ("S () ()", ["no_route"])


@pytest.mark.rule("PO-12")
@pytest.mark.parametrize(
    ("enemy", "fields", "fires"),
    [("s", {}, ["attack"]), ("i", {}, []), ("(g)", {}, []), ("s", WORN, [])],
)
def test_a_unit_that_stops_short_seizes_a_good_chance(enemy, fields, fires):
    game = scene(f"I . . . () \n ~ {enemy} ~ ~ ~", I=fields).take("I", 4).turn()
    assert (game.fires(), game["I"].tile) == (fires, 1)


@pytest.mark.rule("PO-12", "PO-15")
def test_a_good_chance_is_a_share_of_550():
    # Against Infantry at strength 68 the share is 550, and at 69 it is 547.
    assert scene("I i", i={"strength": 68}).defend("I", 0).turn().fires() == ["attack"]
    assert scene("I i", i={"strength": 69}).defend("I", 0).turn().fires() == []


@pytest.mark.rule("PO-12")
def test_a_gun_that_stops_short_always_fires():
    game = scene("G . . . . . () \n ~ ~ ~ +a ~ ~ ~", a=DUG_IN).take("G", 6).turn()
    assert game.fires() == ["bombard"]


@pytest.mark.rule("PO-13")
def test_a_gun_stops_at_its_range():
    game = scene("G . . i S").hunt("G", "i").turn()
    assert (game.map(), game.fires()) == (". G . i S", ["bombard"])


@pytest.mark.rule("PO-13")
def test_a_gun_prefers_a_hex_with_no_enemy_next_to_it():
    game = scene("""
        ~ (m) ~ ~ ~
         G . . i S
        ~ . . ~ ~
    """)
    game.hunt("G", "i").turn()
    assert (game["G"].tile, game.fires()) == (game.at(2, 2), ["bombard"])


@pytest.mark.rule("PO-13", "CT-13")
def test_a_gun_shells_a_city_empty_and_then_walks_in():
    game = scene("G . (*)", **{"*": {"disorder": 40}}).take("G", 2)
    assert [game.turn().map() for _ in range(2)] == ["G . ()", ". . (G)"]


@pytest.mark.rule("PO-14", "TN-17")
def test_defend_takes_hold_at_its_post_and_digs_in_a_turn_later():
    game = scene("I . .").defend("I", 2).turn()
    unit = game["I"]
    assert (unit.tile, unit.status, unit.stance, unit.dug_in) == (2, "on_station", "hold", False)
    assert game.turn()["I"].dug_in


@pytest.mark.rule("PO-14")
def test_defend_holds_within_its_radius_when_the_post_is_full():
    game = scene("I . . . III", I2=HOLD, I3=HOLD, I4=HOLD).defend("I", 4, radius=2).turn(3)
    assert (game["I"].tile, game["I"].stance) == (2, "hold")


@pytest.mark.rule("PO-15")
def test_a_defender_sallies_out_and_comes_back():
    game = scene("I . s . .", I=DUG_IN).defend("I", 0).turn()
    assert (game.fires(), game.map()) == (["attack"], ". I . s .")
    assert (game.turn().map(), game["I"].stance) == ("I . . s .", "hold")


@pytest.mark.rule("PO-15")
@pytest.mark.parametrize(
    ("drawing", "fields", "radius"),
    [
        ("I . i", {}, 2),
        ("I i .", {}, 2),
        ("I . s", {}, 1),
        ("I c .", {}, 2),
        ("I . s", WORN, 2),
        ("(I) . s", {}, 2),
        ("I ~ s", {}, 2),
        ("I % . s S", {}, 3),
        ("I . . . s S", {}, 4),
    ],
)
def test_a_defender_stays_unless_all_is_in_its_favour(drawing, fields, radius):
    game = scene(drawing, I=fields).defend("I", 0, radius).turn()
    assert (game.fires(), game.map(), game["I"].status) == ([], drawing, "on_station")


@pytest.mark.rule("PO-15")
def test_a_citys_defender_strikes_from_inside_or_leaves_another_behind():
    assert scene("(I) s .").defend("I", 0).turn().map() == "(I) . s"
    assert scene("(MI) . s .").defend("I", 0).turn().map() == "(M) I . s"


@pytest.mark.rule("PO-15")
def test_a_defender_picks_the_better_chance():
    game = scene("s I g", s={"strength": 90}).defend("I", 1).turn()
    assert game.events(Fought)[-1].defender.type == "artillery"


@pytest.mark.rule("PO-16")
def test_a_defending_gun_fires_on_anything_in_range_and_does_not_move():
    assert scene("G . +a").defend("G", 0, radius=0).turn().fires() == ["bombard"]
    game = scene("G . . s S").defend("G", 0, radius=3).turn()
    assert (game.fires(), game.map()) == ([], "G . . s S")
