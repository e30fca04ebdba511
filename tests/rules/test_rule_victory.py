"""docs/rules/victory.md: Standing, Tenure, Conquest and Verdict."""

import pytest

from everylastcity.protocol.events import Lost, SeatOut
from everylastcity.protocol.orders import Commit
from everylastcity.protocol.refusals import NotNow
from everylastcity.protocol.view import Outcome, Track
from scenes import BLUE, RED, scene

#: A city that is fully integrated, but not in its seat's Homeland.
ABROAD = {"integration": 100}


@pytest.mark.rule("VC-1")
@pytest.mark.parametrize(("integration", "standing"), [(49, 1 + 2 + 4), (50, 2 + 4 + 8)])
def test_standing_counts_half_under_integration_50(integration, standing):
    game = scene("(R) [R] {R}", cities={n: {"integration": integration} for n in range(3)})
    assert game.view().seats[RED].standing == standing


@pytest.mark.rule("VC-2")
def test_tenure_sums_the_standing_outside_the_homeland():
    game = scene("{R} [R]", cities={1: {"integration": 45}})
    assert [game.turn().view().seats[RED].tenure for _ in range(4)] == [2, 4, 8, 12]


@pytest.mark.rule("VC-3")
def test_every_seat_sees_the_same_scores_through_the_fog():
    game = scene("(R) . . . . . {b} [b]", cities={7: ABROAD}, fog=True, last_turn=9).turn(2)
    blue = game.view(RED).seats[BLUE]
    assert (blue.standing, blue.tenure) == (12, 8)
    assert blue.tracks == (Track("conquest", 0, 1), Track("verdict", 2, 9))
    assert game.view(RED).seats == game.view(BLUE).seats


@pytest.mark.rule("VC-4", "VC-5")
def test_a_seat_with_no_city_is_out_and_the_rest_play_on():
    game = scene("I (b) . i", seats=3).take("I", 1).turn()
    assert (game.map(), game.view().outcome) == (". (I) . .", None)
    assert [game.events(SeatOut, seat) for seat in range(3)] == [[SeatOut(BLUE)]] * 3
    assert [lost.fate for lost in game.events(Lost, BLUE)] == ["surrendered"]
    assert game.view().seats[RED].tracks[0] == Track("conquest", 1, 2)
    assert game.game.apply(BLUE, Commit(2)) == NotNow("seat_out")
    assert game.game.awaited() == [RED, 2]
    assert game.turn().events(SeatOut) == []


@pytest.mark.rule("VC-4")
def test_a_seat_that_takes_another_city_before_the_reckoning_stays_in():
    game = scene("A (b) . i ()").take("A", 1).take("i", 4).turn()
    assert (game.map(), game.view().seats[BLUE].out) == (". (A) . . (i)", False)


@pytest.mark.rule("VC-5")
@pytest.mark.parametrize("last_turn", [1, 50])
def test_conquest_needs_no_neutral_city_and_comes_before_the_verdict(last_turn):
    game = scene("I (b) . (*)", last_turn=last_turn).take("I", 1).turn()
    assert game.view(RED).outcome == game.view(BLUE).outcome == Outcome(RED, "conquest")


@pytest.mark.rule("VC-6")
def test_the_highest_standing_wins_after_the_last_turn():
    game = scene("(R) (R) . {b}", cities={1: ABROAD}, last_turn=3)
    outcomes = [game.turn().view().outcome for _ in range(3)]
    assert outcomes == [None, None, Outcome(BLUE, "verdict")]


@pytest.mark.rule("VC-6")
def test_a_skirmish_lasts_120_turns_unless_another_is_chosen():
    assert scene("(R)").view().last_turn == 120


@pytest.mark.rule("VC-7")
@pytest.mark.parametrize(
    ("abroad", "winner"), [({0: ABROAD}, RED), ({2: ABROAD}, BLUE), ({}, None)]
)
def test_a_tie_goes_to_tenure_and_then_is_a_draw(abroad, winner):
    game = scene("[R] . [b]", cities=abroad, last_turn=1).turn()
    assert game.view().outcome == Outcome(winner, "verdict")


@pytest.mark.rule("VC-8")
def test_a_decided_game_takes_no_orders():
    game = scene("[R] . (b)", last_turn=1).turn().game
    assert (game.apply(RED, Commit(2)), game.awaited()) == (NotNow("game_over"), [])
