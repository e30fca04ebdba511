"""docs/rules/command.md: Reflexes."""

from typing import get_args

import pytest
from unit_order_helpers import halts, reactions, reported, sanction, tasks, trace

from ascii_scenes import HOLD, NO_LUCK, scene
from everylastcity.protocol.orders import SetPosture
from everylastcity.protocol.postures import Defend, Garrison, Hunt, Move, Patrol, Refit
from everylastcity.protocol.unit_standing_orders import Reflex, Until

LATER = tasks(Patrol((0,)))
CUT = """
    (R) . . . . I . . . . . . . . .
     ^ ^ ^ (i) ^ ^ ^ ^ ^ ^ ^ ^ ^ ^ (b)
"""


def ordered(game, posture, until=None):
    return game.order(SetPosture(game.ids("I"), posture, until or Until(turn=99), LATER))


def worn():
    game = scene("(R) . . I s", reflexes=True, I={"strength": 45})
    return sanction(ordered(game, Defend(3, 0)), "I", fight="defence").hunt("s", "I")


def cut_off():
    return ordered(scene(CUT, rules=NO_LUCK, reflexes=True), Defend(5, 0))


def under_fire():
    game = scene("I . . . . . . . . \n ~ ~ ~ . g ~ ~ ~ ~", reflexes=True)
    return ordered(game, Move((8,))).defend("g", game.at(4, 1))


def empty_city():
    return ordered(scene("I . . . . . . \n ~ ~ () ~ ~ ~ ~", reflexes=True), Move((6,)))


def contact():
    game = scene("I . . . . . . . \n ~ ~ ~ ~ ~ ~ ~ ~ \n ~ ~ ~ ~ i ~ ~ ~", reflexes=True)
    return ordered(game, Move((7,)))


SITUATIONS = {each.__name__: each for each in (worn, cut_off, under_fire, empty_city, contact)}
#: The Reflex of unarmed units is in test_keeping_out_of_reach.py.
OF_INFANTRY = [reflex for reflex in get_args(Reflex) if reflex != "in_reach"]


def set_off(reflex):
    game = SITUATIONS[reflex]()
    for _ in range(3):
        if reflex in reactions(game.turn()):
            return game
    raise AssertionError(f"{reflex} was not set off")


@pytest.mark.rule("CO-8")
@pytest.mark.parametrize("reflex", OF_INFANTRY)
def test_a_reflex_is_reported_and_leaves_the_orders_as_they_were(reflex):
    before, game = SITUATIONS[reflex]()["I"], set_off(reflex)
    assert [event.reflex for event in reported(game, "reacted")] == [reflex]
    for _ in range(2):
        unit = game["I"]
        assert (unit.posture, unit.until, unit.stack) == (before.posture, before.until, LATER)
        game.turn()


@pytest.mark.rule("CO-9")
@pytest.mark.parametrize("reflex", OF_INFANTRY)
def test_a_muted_reflex_is_never_set_off(reflex):
    game = sanction(SITUATIONS[reflex](), "I", muted=(reflex,))
    assert all(reflex not in reactions(game.turn()) for _ in range(3))


@pytest.mark.rule("CO-9")
def test_a_new_order_or_muting_ends_a_response():
    assert set_off("worn").move("I", 2)["I"].job == Move((2,))
    assert sanction(set_off("worn"), "I", muted=("worn",))["I"].job == Defend(3, 0)
    assert sanction(set_off("worn"), "I", muted=("contact",))["I"].job == Refit()


@pytest.mark.rule("CO-8")
def test_a_job_whose_time_runs_out_does_not_cut_a_response_short():
    game = ordered(worn(), Defend(3, 0), Until(turn=3)).turn().post("s", None).turn()
    assert (halts(game), game["I"].job, game["I"].posture) == (["time_up"], Refit(), Patrol((0,)))


@pytest.mark.rule("CO-10")
def test_a_worn_unit_withdraws_until_it_is_fit_and_goes_back_once():
    game = set_off("worn").post("s", None)
    assert trace(game, "I", 8) == [2, 2, 2, 3, 3, 3, 3, 3]


@pytest.mark.rule("CO-10")
def test_an_idle_unit_that_has_withdrawn_asks_for_orders():
    game = scene("(R) . . I s", reflexes=True, I={"strength": 45}).hunt("s", "I").turn()
    game.post("s", None).turn(4)
    assert (game["I"].tile, game["I"].job, game["I"].status) == (2, None, "awaiting_orders")


@pytest.mark.rule("CO-8")
@pytest.mark.parametrize(("drawing", "fields"), [(". . (I) s", {}), ("(R) . I s", HOLD)])
def test_a_unit_in_a_city_or_told_only_to_hold_stays(drawing, fields):
    game = scene(drawing, reflexes=True, I=fields | {"strength": 39}).hunt("s", "I").turn()
    assert (game.fires(), reactions(game)) == (["attack"], [])


@pytest.mark.rule("CO-11")
def test_a_unit_that_is_cut_off_breaks_out_and_stays_out_until_the_way_is_open():
    game = set_off("cut_off")
    way = trace(game, "I", 16)
    assert (way, game["I"].status) == (sorted(way, reverse=True), "would_be_cut_off")
    assert (game["I"].supply, game["I"].posture) == ("supplied", Defend(5, 0))
    game.move("i", game.at(14, 1)).turn(22)
    assert (game["I"].tile, game["I"].status) == (5, "on_station")


@pytest.mark.rule("CO-11")
@pytest.mark.parametrize("drawing", ["(R) . . h . I", "(R)" + " ." * 13 + " I"])
def test_a_unit_with_no_way_out_or_sent_beyond_supply_stays(drawing):
    game = scene(drawing, rules=NO_LUCK, reflexes=True)
    post = game["I"].tile
    assert trace(game.defend("I", post, 0), "I", 4) == [post] * 4


@pytest.mark.rule("CO-12")
def test_a_unit_under_fire_goes_for_a_gun_that_it_can_beat_for_two_turns():
    game = scene("I . g . . .", reflexes=True).defend("g", 2).turn()
    assert game["I"].job == Hunt(game.contact("g").id)
    assert "attack" in game.turn().fires()
    assert game.post("g", None).turn()["I"].response is None


@pytest.mark.rule("CO-12")
def test_an_idle_unit_moves_away_from_a_gun_that_it_cannot_answer():
    game = scene(". . I . gh", reflexes=True).defend("g", 4)
    assert trace(game, "I", 4) == [2, 1, 1, 1]


@pytest.mark.rule("CO-12")
@pytest.mark.parametrize("job", [Defend(2, 0), Patrol((2,))])
def test_a_unit_with_a_job_bears_fire_that_it_cannot_answer(job):
    game = scene(". . I . gh", reflexes=True).post("I", job).defend("g", 4)
    assert trace(game, "I", 3) == [2, 2, 2]


@pytest.mark.rule("CO-13")
def test_a_unit_takes_an_empty_city_in_passing_and_goes_on():
    game = empty_city().turn(4)
    assert (game.city(game.at(2, 1)).tile, game["I"].posture) == (game.at(2, 1), Patrol((0,)))


@pytest.mark.rule("CO-13")
@pytest.mark.parametrize(
    ("drawing", "fields", "fight"),
    [
        ("I (*)", {}, "always"),
        ("(I) ()", {}, "always"),
        ("I ()", HOLD, "always"),
        ("I ()", {}, "never"),
        ("I ()", {"detachment": True, "strength": 50}, "always"),
    ],
)
def test_a_city_is_left_alone_unless_it_is_free_for_the_taking(drawing, fields, fight):
    game = sanction(scene(drawing, reflexes=True, I=fields), "I", fight=fight)
    assert game.turn(2).map() == drawing


@pytest.mark.rule("CO-13")
def test_a_garrison_does_not_leave_its_city_for_an_empty_one():
    game = scene("[MI] ()", rules=NO_LUCK, reflexes=True, cities={0: {"integration": 0}})
    game.post("I", Garrison(0))
    assert trace(game, "I", 2) == [0, 0]


@pytest.mark.rule("CO-14")
def test_a_marching_unit_halts_for_one_turn_at_a_new_contact():
    drawing = "A . . . . . . . . . \n ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ \n ~ ~ ~ ~ ~ i ~ ~ ~ ~"
    assert trace(scene(drawing, reflexes=True).move("A", 9), "A", 3) == [3, 7, 9]
    assert trace(scene(drawing).move("A", 9), "A", 3) == [4, 8, 9]


@pytest.mark.rule("CO-14")
def test_a_citys_garrison_alarms_nobody():
    drawing = "A . . . . . . . . . \n ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ \n ~ ~ ~ ~ ~ (i) ~ ~ ~ ~"
    assert trace(scene(drawing, reflexes=True).move("A", 9), "A", 2) == [4, 8]
