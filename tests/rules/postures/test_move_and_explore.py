"""docs/rules/postures.md: routes, Move and Explore."""

import pytest

from ascii_scenes import DETACHMENT, HOLD, scene
from everylastcity.protocol.events import Halted, Moved

WORN = {"strength": 39}


def halts(game):
    return [halt.reason for halt in game.events(Halted)]


def path(game):
    return game.events(Moved)[0].path


@pytest.mark.rule("PO-1")
def test_a_unit_says_what_it_is_doing_and_reports_the_end_of_its_job():
    game = scene("I . . .")
    assert game["I"].status == "awaiting_orders"
    assert game.move("I", 3)["I"].status == "ordered"
    assert (game.turn()["I"].status, halts(game)) == ("marching", [])
    assert (game.turn()["I"].status, halts(game)) == ("arrived", ["arrived"])
    assert (game["I"].posture, halts(game.turn())) == (None, [])


@pytest.mark.rule("PO-1")
def test_a_posture_can_be_changed_or_taken_away():
    game = scene(". . I . . . . .").move("I", 7).turn()
    assert game.move("I", 0).turn()["I"].tile == 2
    assert game.post("I", None).turn()["I"].tile == 2


@pytest.mark.rule("PO-2")
@pytest.mark.parametrize(
    ("straight", "expected"),
    [
        ("A . . .", (0, 1, 2, 3)),
        ("A _ . .", (0, 4, 5, 2, 3)),
        ("A | . | . .", (0, 4, 5, 2, 3)),
        ("A III . .", (0, 4, 5, 2, 3)),
        ("A () . .", (0, 4, 5, 2, 3)),
    ],
)
def test_a_route_goes_round_what_is_dear_or_in_the_way(straight, expected):
    game = scene(f"""
        {straight}
         . . ~ ~
    """)
    assert path(game.move("A", 3).turn()) == expected


@pytest.mark.rule("PO-2")
def test_a_route_avoids_hexes_next_to_an_enemy_when_that_is_cheap():
    game = scene("""
        ~ i ~ ~
         . . . ~
        A . . .
    """)
    assert path(game.move("A", game.at(2, 1)).turn()) == (8, 9, 10, 6)


@pytest.mark.rule("PO-2")
def test_a_unit_hopes_for_a_way_through_fog_and_thinks_again():
    game = scene(
        """
        I . . . ~ . .
         . . . ~ ~ . .
        . . . . . . .
        """,
        fog=True,
    )
    assert game.move("I", 6).turn()["I"].tile == 2
    assert game.turn(4)["I"].tile == 6


@pytest.mark.rule("PO-3")
@pytest.mark.parametrize(("name", "fields"), [("I", WORN), ("I", DETACHMENT), ("C", {})])
def test_the_weak_wait_rather_than_pass_an_enemy(name, fields):
    game = scene(f"{name} . . . \n ~ i ~ S", **{name: fields}).move(name, 3).turn()
    assert (game[name].tile, game[name].status, halts(game)) == (0, "danger", ["danger"])


@pytest.mark.rule("PO-1")
def test_being_held_up_is_reported_only_once():
    game = scene("C . i").move("C", 1)
    assert [halts(game.turn()) for _ in range(3)] == [["danger"], [], []]
    assert game["C"].status == "danger"


@pytest.mark.rule("PO-3")
def test_a_unit_that_is_not_worn_passes_the_enemy():
    game = scene("I . . . \n ~ i ~ S", I={"strength": 40}).move("I", 3)
    assert game.turn(3)["I"].tile == 3


@pytest.mark.rule("PO-3")
def test_a_worn_unit_goes_next_to_the_enemy_if_sent_to_that_hex():
    assert scene("I . i", I=WORN).move("I", 1).turn().map() == ". I i"


@pytest.mark.rule("PO-3")
def test_a_cadre_goes_next_to_the_enemy_only_with_a_combat_unit():
    assert scene("C (M) i").move("C", 1).turn().map() == "C (M) i"
    assert scene("C I i").move("C", 1).turn().map() == ". CI i"
    assert scene("CI . i").move("C I", 1).turn().map() == ". CI i"


@pytest.mark.rule("PO-3")
def test_the_weak_keep_clear_of_a_lost_contact_for_two_turns():
    game = scene("C . s . . .").move("s", 5).turn()
    assert (game.contact("s").tile, game.contact("s").live) == (2, False)
    game.move("C", 1)
    assert [game.turn()["C"].status for _ in range(3)] == ["danger", "danger", "arrived"]


@pytest.mark.rule("PO-4")
def test_a_move_visits_its_waypoints_in_order_without_pausing():
    game = scene(". . A . .").move("A", 3, 1, 4).turn()
    assert path(game) == (2, 3, 2, 1, 2)
    assert game.turn()["A"].tile == 4


@pytest.mark.rule("PO-4")
def test_the_hex_next_to_a_full_waypoint_will_do():
    game = scene("A . III").move("A", 2).turn()
    assert (game.map(), halts(game)) == (". A III", ["arrived"])


@pytest.mark.rule("PO-4", "PO-5")
def test_a_move_never_attacks_and_ends_before_an_enemy_on_its_waypoint():
    game = scene("A . s").move("A", 2).turn(2)
    assert (game.map(), game.fires(), halts(game)) == (". A s", [], ["blocked"])


@pytest.mark.rule("PO-5")
def test_a_move_with_no_route_ends_at_once():
    game = scene("I . ~ .").move("I", 3).turn()
    assert (game["I"].tile, game["I"].posture, halts(game)) == (0, None, ["no_route"])


@pytest.mark.rule("PO-5")
@pytest.mark.parametrize("drawing", ["A . s .", "A . () ."])
def test_a_move_waits_if_the_only_way_is_through_an_enemy_or_a_foreign_city(drawing):
    game = scene(drawing).move("A", 3).turn()
    assert (game.map(), game["A"].status, game["A"].posture is None) == (drawing, "danger", False)


@pytest.mark.rule("PO-5")
def test_a_unit_that_friends_block_for_good_keeps_its_job_and_reports_once():
    game = scene("G %III . .\n~ i ~ ~", I=HOLD, I2=HOLD, I3=HOLD).move("G", 2)
    assert (game.turn()["G"].status, halts(game)) == ("no_room", ["no_room"])
    assert (game.turn(5)["G"].status, halts(game)) == ("no_room", [])
    assert game["G"].posture


@pytest.mark.rule("PO-6")
def test_an_explorer_uncovers_all_that_it_can_reach_and_then_stops():
    game = scene("S . . . . . . . . ~ ~ ~ ~ . .", fog=True).explore("S").turn(4)
    assert game.picture().replace("S", ".").startswith(". . . . . . . . . ~")
    assert game.picture().endswith("? ?")
    assert (game["S"].posture, game["S"].status) == (None, "explored")


@pytest.mark.rule("PO-6")
def test_an_explorer_prefers_a_broad_stretch_to_a_nearer_scrap():
    game = scene(". . . I . (R) . . . . . . (b)", fog=True)
    assert game.picture().startswith("? . . I")
    assert game.explore("I").turn()["I"].tile == 5


@pytest.mark.rule("PO-6")
def test_an_explorer_does_not_close_with_an_enemy_that_bars_the_way():
    game = scene("S . . . . i . . . . .", fog=True).explore("S").turn(3)
    assert (game["S"].status, game.fires()) == ("danger", [])
    assert game["S"].tile < 4


@pytest.mark.rule("PO-7")
def test_two_explorers_go_different_ways():
    game = scene(". . . . . . . . . . SS . . . . . . . . . .", fog=True).explore("S S2").turn()
    assert game.map() == ". . . . . . S . . . . . . . S . . . . . ."
