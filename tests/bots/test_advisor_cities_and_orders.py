"""The Advisor's city reports and refusals come true, and a bad argument names its cause."""

import pytest
from bot_helpers import advisor_of

from ascii_scenes import NO_LUCK, scene
from everylastcity import Advisor, Match
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.kernel.rng import stream
from everylastcity.protocol.events import Built
from everylastcity.protocol.orders import Commit, Retract
from everylastcity.protocol.postures import ExtendSupply
from everylastcity.protocol.seat_view import View
from sample_games import explore, played, setup
from tools.random_orders import random_order


def test_a_city_builds_in_the_turns_and_at_the_price_given():
    game = scene("[R] .", manpower=50)
    advisor = advisor_of(game)
    choice = next(each for each in advisor.build_choices(0) if each["type"] == "infantry")
    ordered = advisor.after([choice["now"]])
    assert ordered.city(0)["forecast"]["schedule"] == [choice["turns"]]
    assert ordered.economy()["promised"] == choice["price"]["manpower"]
    assert advisor.city(0)["forecast"]["schedule"] == []
    assert not game.build(0, "infantry").turn(choice["turns"] - 1).events(Built)
    assert game.turn().events(Built)


def test_a_city_can_build_what_the_game_accepts():
    match = Match.new(setup("human", "human"))
    view = match.view(0)
    (city,) = view["forces"]["cities"]
    items = [*view["rules"]["units"], "industry"]
    orders = {item: {"kind": "set_queue", "city": int(city), "queue": [item]} for item in items}
    accepted = [item for item in items if match.order(0, orders[item]) is None]
    assert sorted(Advisor(view).buildable(city)) == sorted(accepted)
    assert "industry" in accepted
    assert len(accepted) < len(items)


def test_the_cost_of_a_conquest_is_the_report_after_it():
    game = scene("(R) I []", rules=NO_LUCK)
    cost = advisor_of(game).conquest(2)
    report = advisor_of(game.take("I", 2).turn()).city(2)
    assert (cost["garrison"], cost["walls"]) == (report["garrison_needed"], report["walls"])


def test_a_depot_supplies_what_its_plan_says():
    game = scene("(D)" + " ." * 30, rules=NO_LUCK)
    advisor = advisor_of(game)
    plan = advisor.depot_plan(game["D"].id, 30)
    assert "supplied" not in map(advisor.supply, plan["gain"])
    game.post("D", ExtendSupply(30)).turn(plan["turns"])
    assert (game["D"].tile, game["D"].emplaced) == (plan["site"], True)
    assert set(map(advisor_of(game).supply, plan["gain"])) == {"supplied"}


def test_refusals_are_those_that_the_game_gives():
    match, dice = played(10), stream(1, "orders")
    view = match.view(0)
    advisor, whole = Advisor(view), from_plain(View, view)
    drawn = (random_order(whole, dice) for _ in range(300))
    orders = [to_plain(order) for order in drawn if not isinstance(order, Commit | Retract)]
    alone, in_turn = list(map(advisor.refusal, orders)), advisor.refusals(orders)
    assert alone == [advisor.refusals([order])[0] for order in orders] != in_turn
    assert in_turn == [match.order(0, order) for order in orders]
    assert len({each and each["kind"] for each in in_turn}) >= 4
    assert advisor.after(orders).economy() == Advisor(match.view(0)).economy()


def test_a_seat_that_can_give_no_orders_is_told_why():
    match = Match.new(setup("human", "human", last_turn=1))
    order = explore(match.view(0))
    for seat, why in enumerate(("committed", "game_over")):
        match.order(seat, {"kind": "commit", "turn": 1})
        refusal = Advisor(match.view(0)).refusal(order)
        assert refusal == match.order(0, order) == {"kind": "not_now", "why": why}


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda a: a.hex(-1), r"there is no hex -1: the map has hexes 0 to \d+"),
        (lambda a: a.distance(0, 10**6), "there is no hex 1000000"),
        (lambda a: a.hex(None), "a hex should be a whole number, not None"),
        (lambda a: a.hex(True), "a hex should be a whole number, not True"),
        (lambda a: a.hex((1, 2)), r"a hex should be a whole number, not \(1, 2\)"),
        (lambda a: a.within(0, -1), "a radius cannot be negative"),
        (lambda a: a.reach(99), "seat 0 has no unit 99$"),
        (lambda a: a.reach(3), "seat 0 has no unit 3, which is a Contact"),
        (lambda a: a.reach({"id": 1}), "a unit's id should be a whole number"),
        (lambda a: a.whereabouts(1), "no Contact 1, which is its own unit"),
        (lambda a: a.reach(1, stance="charge"), "that is not a Stance: expected one of advance"),
        (lambda a: a.reach(2, stance="hold"), "a unit of type 'cadre' has no Stance"),
        (lambda a: a.route("infantry", 1), "a route for the type 'infantry' needs a start"),
        (lambda a: a.route("infantri", 1, start=0), "no unit type 'infantri'.*infantry"),
        (lambda a: a.route(1, 1, caution="rash"), "that is not a caution"),
        (lambda a: a.move_cost(1, 0, 2), "hexes 0 and 2 are not next to each other"),
        (lambda a: a.matchup("armour", None), "there is no unit type None"),
        (lambda a: a.matchup("armour", "scout", terrain="sand"), "that is not a terrain"),
        (lambda a: a.city(1), "seat 0 has no city on hex 1"),
        (lambda a: a.conquest(0), "seat 0 knows of no foreign city on hex 0"),
        (lambda a: a.depot_plan(1), "unit 1 is of type 'infantry', which is not a Depot"),
        (lambda a: a.propose(1, 1), "units should be a list of ids, not 1"),
        (lambda a: a.propose([], 1), "units should have at least one id"),
        (lambda a: a.propose([1], 1, "win"), "that is not an aim"),
        (lambda a: a.refusal({"kind": "split"}), "not an order: the field 'unit' is missing"),
        (lambda a: a.after({"kind": "concede"}), "orders should be a list"),
        (lambda _: Advisor({}), "that is not a View: the field 'seat' is missing"),
    ],
)
def test_a_bad_argument_names_the_cause(ask, cause):
    with pytest.raises(ValueError, match=cause):
        ask(advisor_of(scene("(IC) i .")))
