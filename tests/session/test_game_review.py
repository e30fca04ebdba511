"""The review of a finished game: its chances, its swings, their causes, and the Staff's orders."""

from dataclasses import replace
from itertools import pairwise

import pytest

from ascii_scenes import BLUE, RED, scene
from everylastcity.engine.game import Game
from everylastcity.kernel.hex_grid import grid_of
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.orders import Concede, SetPosture
from everylastcity.protocol.postures import Move
from everylastcity.protocol.victory_progress import Outcome, PublicSeat, TrackProgress
from everylastcity.session.review.choose_swings import Swing, choose_swings
from everylastcity.session.review.game_review import GameReview
from everylastcity.session.review.position_facts import PositionFacts, SeatFacts, facts_of
from everylastcity.session.review.review_settings import review_settings
from everylastcity.session.review.swing_causes import (
    ArmyChanged,
    CityChangedHands,
    LossesSuffered,
    SeatLeft,
    TrackMoved,
)
from everylastcity.session.review.true_chance import odds_terms, percent_chances
from everylastcity.session.session import Session


def seat(standing=20, army=2000, works=30, *tracks, out=False):
    return SeatFacts(PublicSeat("A", "human", standing, 0, out, tracks), army, works)


def chances(*seats, outcome=None):
    return percent_chances(PositionFacts(seats, outcome))


def session_of(drawn):
    """Return the scene as a session whose first turn has been played with the scene's orders."""
    game = drawn.game
    opening = Game.load(game.setup, game.rules, game.secret, game.world, game.state)
    session = Session(opening, [], [None for _ in game.setup.seats])
    for number, draft in enumerate(game.pending_orders):
        session.submit(number, tuple(draft.orders))
    return session


@pytest.mark.parametrize("count", range(2, 13))
def test_chances_sum_to_100_and_nobody_in_play_is_certain_or_hopeless(count):
    level, lopsided = [seat()] * count, [seat(900, 10**6, 999), *[seat(0, 0, 0)] * (count - 1)]
    for seats in level, lopsided:
        assert sum(chances(*seats)) == 100
        assert all(0 < each < 100 for each in chances(*seats))
    assert max(chances(*level)) - min(chances(*level)) <= 1


def test_the_end_is_certain_and_a_draw_is_shared_by_the_leaders():
    assert chances(seat(), seat(90), outcome=Outcome(0, "keys")) == (100, 0)
    assert chances(seat(), seat(5), seat(), outcome=Outcome(None, "verdict")) == (50, 0, 50)
    assert chances(seat(out=True), seat(9, out=True), outcome=Outcome(None, "conquest")) == (50, 50)
    assert chances(seat(), seat(out=True), seat()) == (50, 0, 50)


def test_every_term_has_a_weight_that_rewards_it():
    weights = review_settings().weights
    assert sorted(weights) == sorted(odds_terms(seat()))
    assert min(weights.values()) > 0


def test_a_track_counts_for_more_as_it_nears_its_need_and_its_vigil_runs_down():
    steps = [(1, None), (3, None), (4, 8), (4, 4), (4, 1)]
    tracks = (TrackProgress("keys", have, 4, left) for have, left in steps)
    rising = [chances(seat(20, 2000, 30, track), seat())[0] for track in tracks]
    assert all(earlier < later for earlier, later in pairwise(rising))


def test_a_lead_in_standing_is_safer_as_the_verdict_nears():
    clocks = (TrackProgress("verdict", played, 120) for played in (10, 100, 119))
    rising = [chances(seat(26, 2000, 30, c), seat(20, 2000, 30, c))[0] for c in clocks]
    assert 50 < rising[0] < rising[1] < rising[2]


def test_finishing_a_unit_does_not_make_an_army_jump():
    drawn = scene("(R) . . . . . (b)", manpower=100).build(0, "infantry")
    armies = []
    while not drawn.game.state.seats[RED].forces.units:
        game = drawn.turn().game
        armies.append(facts_of(game.rules, game.setup, game.state).seats[RED].army)
    gains = [later - earlier for earlier, later in pairwise([0, *armies])]
    assert len(gains) > 2
    assert gains[-1] <= gains[0] + 1


def swing_turns(line, places=None, routine=()):
    def swing_in(turn):
        place = (places or {}).get(turn, turn * 10 % 100 + 100 * turn)
        cause = ArmyChanged(place, 0, True, ()) if turn in routine else SeatLeft(place, 1, True)
        return Swing(turn, line[turn - 1], line[turn], place, (cause,))

    return [each.turn for each in choose_swings(line, grid_of(100, 100), swing_in)]


def line_with(changes, turns=60):
    return [50 + sum(by for at, by in changes.items() if at <= turn) for turn in range(turns + 1)]


def test_the_turns_of_one_collapse_are_one_swing():
    assert swing_turns(line_with({10: 5, 30: -9, 31: -15, 32: -9, 50: -4})) == [10, 31, 50]


def test_a_fight_that_goes_on_in_one_place_is_one_swing():
    line = line_with({10: 5, 30: -15, 37: -12, 50: -4})
    assert swing_turns(line) == [10, 30, 37]
    assert swing_turns(line, places={30: 7, 37: 8}) == [10, 30, 50]


def test_a_change_that_lasts_is_chosen_before_a_larger_one_that_is_undone_at_once():
    assert swing_turns(line_with({3: 9, 4: -9, 20: 6, 35: 6, 50: 6})) == [20, 35, 50]


def test_a_turn_of_mere_building_is_chosen_last():
    line = line_with({5: 9, 20: 4, 35: 4, 50: 4})
    assert swing_turns(line, routine=[5]) == [20, 35, 50]
    assert swing_turns(line[:40], routine=[5]) == [5, 20, 35]


def test_a_short_or_level_game_has_fewer_swings():
    assert swing_turns([50, 0]) == [1]
    assert swing_turns([50, 51, 50, 50]) == []
    assert swing_turns([50]) == []


def test_a_fallen_capital_is_named_for_both_sides_and_a_distant_city_is_not():
    drawn = scene("{R} a . . . . . . . . i () . . . (R) . . . . . (b)")
    review = GameReview(session_of(drawn.take("a", 0).take("i", 11)))
    lost, won = review.swing_in(RED, 1), review.swing_in(BLUE, 1)
    assert lost.after < lost.before
    assert (won.before, won.after) == (100 - lost.before, 100 - lost.after)
    fell = CityChangedHands(0, "City 0", RED, BLUE, capital=True, revolt=False)
    assert (lost.place, lost.causes, won.causes) == (0, (fell,), (fell,))


def test_a_battle_names_what_each_side_lost():
    drawn = scene("(R) . . . ^ I h . . . . . (b)", I={"strength": 10})
    session = session_of(drawn.hunt("h", "I"))
    (cause,) = GameReview(session).swing_in(RED, 1).causes
    assert isinstance(cause, LossesSuffered)
    assert (cause.tile, cause.fighting) == (5, True)
    assert (cause.sides[0].seat, cause.sides[0].destroyed, cause.sides[0].strength) == (
        RED,
        ("infantry",),
        10,
    )


def test_a_vigil_is_told_after_the_city_that_began_it():
    drawn = scene("(R) . . . . . {} i (b) . . (R)", tracks=("dominion", "verdict"))
    drawn.game.state.seats[BLUE].forces.loyalty[6] = 100
    city, vigil = GameReview(session_of(drawn.take("i", 6))).swing_in(RED, 1).causes
    assert (city.tile, city.previous, city.owner) == (6, NEUTRAL, BLUE)
    assert isinstance(vigil, TrackMoved)
    assert (vigil.seat, vigil.track, vigil.was, vigil.left) == (BLUE, "dominion", None, 8)


@pytest.mark.parametrize("seats", [2, 3])
def test_a_concession_is_told_as_one_and_not_as_the_loss_of_an_army(seats):
    drawn = scene("(R) II . . . . (b)", seats=seats).order(Concede())
    review = GameReview(session_of(drawn))
    (swing,) = review.swings(RED)
    assert (swing.after, swing.causes) == (0, (SeatLeft(0, RED, conceded=True),))
    assert review.orders(RED, swing).given.concedes


def test_the_orders_given_are_set_beside_the_staffs():
    drawn = scene("(R) . . . A () . . . . . . . . . . . . . (b)").move("A", 1)
    review = GameReview(session_of(drawn))
    orders = review.orders(RED, replace(review.swing_in(RED, 1), place=5))
    (given,), (advised,) = orders.given.units, orders.staff.units
    assert (given.doing, given.plan.path) == ("move", (4, 3, 2, 1))
    assert (advised.plan.path[-1], orders.agreed) == (5, ())


def test_the_staff_is_not_shown_what_the_player_could_not_see():
    def advice(hidden):
        drawn = scene(f"(R) . A () . . . . . . {hidden} . . . (b)", fog=True)
        review = GameReview(session_of(drawn))
        return review.orders(RED, replace(review.swing_in(RED, 1), place=2))

    assert advice("hh") == advice(".")


def test_an_order_from_an_earlier_turn_counts_as_given():
    drawn = scene("(R) I . . . . . . . . . . . . . . . . . . . . (b)")
    session = session_of(drawn.order(SetPosture(drawn.ids("I"), Move((14,)))))
    for number in (RED, BLUE):
        session.submit(number, ())
    review = GameReview(session)
    (given,) = review.orders(RED, review.swing_in(RED, 2)).given.units
    assert (given.job, given.tile) == (Move((14,)), 14)
