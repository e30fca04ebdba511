"""Whatever orders are given, a game keeps its invariants, ends, and can be saved and loaded."""

from dataclasses import replace
from typing import get_args

import pytest
from sample_game_states import SOAK, captains_setup, give_orders, play_turn

from everylastcity.advisor.economy.build_choices import build_choices, draft_choices
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.engine.state_invariants import check_invariants
from everylastcity.formats.save import save_file
from everylastcity.formats.save.verify_save import verify
from everylastcity.kernel.dataclass_serialization import to_plain, to_terse
from everylastcity.kernel.rng import stream
from everylastcity.protocol.orders import Command, Commit, Retract, SetPosture, SetQueue
from everylastcity.protocol.postures import Posture
from everylastcity.session.session import Session, scenario_setup
from everylastcity.sim.state import SeatState
from tools.random_orders import random_order

GENERATORS = "pangaea", "highlands", "continents", "archipelago"
SEEDS = range(20 if SOAK else 1)


def start(seed, last_turn):
    tier, seats = ("small", 3) if seed % 5 == 4 else ("skirmish", 2)
    setup = captains_setup(tier, GENERATORS[seed % 4], seed, seats, last_turn)
    return Session.start(replace(setup, ruleset="simplified") if seed % 7 == 3 else setup, seed)


def everything(game, seat):
    return to_plain(game.view(seat).forces), [
        (d.orders[:], d.committed) for d in game.pending_orders
    ]


def check_staged(game, seat):
    """Check the invariants on a seat's forces with its orders staged, before anything moves."""
    sides = [SeatState(side.forces, tracks=side.tracks) for side in game.state.seats]
    sides[seat].forces = game.view(seat).forces
    check_invariants(game.rules, game.world, replace(game.state, seats=sides))


def any_order(view, dice):
    roll = dice.below(12)
    if roll == 0:
        return Commit(view.turn + dice.choice((-1, 1)))
    return Retract(dice.between(1, 4)) if roll == 1 else random_order(view, dice)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("led", [True, False], ids=["armies at war", "crowds at home"])
def test_no_orders_break_a_game_and_a_refused_one_changes_nothing(seed, led):
    session, dice = start(seed, last_turn=40), stream(seed, "orders")
    game, answers = session.game, set()
    while not session.outcome:
        for seat in game.awaited():
            if led:
                give_orders(session, seat, dice, random_orders=0)
            for _ in range(10):
                before = everything(game, seat)
                refusal = session.apply(seat, any_order(game.view(seat), dice))
                answers.add(type(refusal).__name__)
                assert refusal is None or everything(game, seat) == before
            check_staged(game, seat)
            assert to_terse(game.state) == session.snapshot, "orders wait for the last commit"
            session.apply(seat, Commit(session.turn))
        check_invariants(game.rules, game.world, game.state)
    assert session.turn <= 41
    assert answers >= {"NoneType", "NotNow", "Unknown", "Unable", "Unbuildable", "OverLimit"}
    assert answers >= {"Lacks", "Forbidden"}
    assert verify(save_file.save(session)).hash == session.hash


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", ["standard", "simplified"])
def test_no_orders_break_forty_cities_and_every_kind_is_sometimes_accepted(seed, ruleset):
    setup = scenario_setup(standard_scenarios()["five-against-forty"], ["captain"] * 2)
    session = Session.start(replace(setup, ruleset=ruleset), secret=seed)
    game, dice, accepted = session.game, stream(seed, "orders"), set()
    for _ in range(30 if SOAK else 12):
        for seat in game.awaited():
            give_orders(session, seat, dice, random_orders=0)
            view = game.view(seat)
            for order in (random_order(view, dice) for _ in range(250)):
                if session.apply(seat, order) is None:
                    accepted.add(type(order.posture if isinstance(order, SetPosture) else order))
            if session.turn <= 6:  # So that there are Depots to give orders to.
                for city in view.forces.cities:
                    session.apply(seat, SetQueue(city, ("depot",)))
            check_staged(game, seat)
            advise(TurnProjection(game.view(seat)))
            session.apply(seat, Commit(session.turn))
        check_invariants(game.rules, game.world, game.state)
    missing = {kind.__name__ for kind in {*get_args(Command), *get_args(Posture)} - accepted}
    # These need a Contact or two worn units on a hex, which not every game has.
    usual = {"SetPosture", "Hunt", "Join"}
    # This scenario has no ships, aircraft or Engineers. The test with all unit types covers them.
    usual |= {"Embark", "Ferry", "Build", "Drop", "Recon", "Strike", "Intercept"}
    assert missing - usual == ({"EmergencyLevy"} if ruleset == "simplified" else set())
    assert verify(save_file.save(session)).hash == session.hash


@pytest.mark.parametrize("seed", SEEDS)
def test_saving_loading_and_playing_on_equals_playing_straight_through(seed):
    straight, dice = start(seed, last_turn=45), stream(seed, "orders")
    while not straight.outcome:
        play_turn(straight, dice)

    broken, dice, breaks = start(seed, last_turn=45), stream(seed, "orders"), stream(seed, "breaks")
    saved_with = set()

    def perhaps_reopened(session):
        if breaks.below(3):
            return session
        desks = session.game.pending_orders
        saved_with.update(
            ["staged orders"] * any(desk.orders and not desk.committed for desk in desks),
            ["a commit"] * any(desk.committed for desk in desks),
            ["a memory"] * any(any((memory or {}).values()) for memory in session.memories),
        )
        return save_file.load(save_file.save(session))

    while not broken.outcome:
        for seat in broken.game.awaited():
            give_orders(broken, seat, dice)
            broken = perhaps_reopened(broken)
            broken.apply(seat, Commit(broken.turn))
            broken = perhaps_reopened(broken)
    assert [record.hash for record in broken.history] == [r.hash for r in straight.history]
    assert save_file.save(broken) == save_file.save(straight)
    assert saved_with == {"staged orders", "a commit", "a memory"}


# With seed 2, a column waits on a route through ground that turns out to be impassable.
@pytest.mark.parametrize("seed", SEEDS if SOAK else [2])
def test_every_order_that_is_offered_is_accepted(seed):
    session, dice = start(seed, last_turn=40), stream(seed, "orders")
    while not session.outcome:
        seat = dice.choice(session.game.awaited())
        view = session.view(seat)
        prospects, units = TurnProjection(view), list(view.forces.units)
        picture, cities = prospects.picture, list(view.forces.cities.values())
        offers = [[each.join] for each in advise(prospects).units.values() if each.join]
        for city in [dice.choice(cities)] if cities else ():
            offers += [[each.order] for each in draft_choices(prospects, city)]
            for choice in build_choices(prospects, city):
                offers += [[choice.now]] * (not choice.now_refusal)
                offers += [[choice.later]] * (not choice.later_refusal)
        places = [*view.knowledge.cities, *(c.tile for c in view.knowledge.contacts.values())]
        for aim in ("go", "go", "via", "defend") if units else ():
            tile = dice.choice([dice.choice(places), dice.below(picture.grid.size)])
            intent = OrderIntent(tuple(dice.shuffled(units)[:3]), tile, aim)
            offers.append(propose(picture, intent).orders)
        for orders in filter(None, offers):
            assert session.stage(seat, orders) is None
            session.apply(seat, Retract(len(orders)))
        assert to_plain(session.view(seat)) == to_plain(view)
        play_turn(session, dice)
