"""Facts that a seat has not observed change nothing that it is told or that its AI does."""

from functools import cache

import pytest
from hidden_fact_game_pairs import AFFECT_SCORES, AFFECT_SUPPLY, HIDDEN_FACTS, ObservedTurn
from sample_game_states import SOAK, sample_positions

from everylastcity.advisor.economy.build_choices import build_choices
from everylastcity.advisor.economy.conquest_cost import cost_of_conquest
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.orders.click_to_posture import OrderIntent
from everylastcity.advisor.orders.click_to_proposed_orders import propose, selection_options
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.json_delta import diff
from everylastcity.kernel.rng import stream
from everylastcity.protocol.orders import Retract
from everylastcity.staff import plan_ai_turn
from tools.random_orders import random_order


@cache
def trials():
    seated = [
        (position, seat) for position in sample_positions() for seat in position.game().awaited()
    ]
    return [ObservedTurn(position, seat) for position, seat in (seated if SOAK else seated[::2])]


def told(trial, game):
    """Return everything that the seat can find out while giving orders, as plain data."""
    view, dice = game.view(trial.seat), stream(0, trial.name)
    prospects = TurnProjection(view)
    picture, units = prospects.picture, [u for u in view.forces.units.values() if u.stance]
    targets = [contact.tile for contact in view.knowledge.contacts.values() if contact.live][:3]
    proposals = []
    for tile in [*targets, dice.below(picture.grid.size)]:
        for unit in sorted(units, key=lambda unit: picture.grid.distance(unit.tile, tile))[:1]:
            proposals += (
                propose(picture, OrderIntent((unit.id,), tile)),
                selection_options(picture, [unit]),
            )
    refusals = []
    for _ in range(25):
        refusals.append(game.apply(trial.seat, random_order(view, dice)))
        game.apply(trial.seat, Retract())
    conquests = (cost_of_conquest(prospects, tile) for tile in view.knowledge.cities)
    cities = dice.shuffled(list(view.forces.cities.values()))[:1]  # A seat in exile has none.
    orders, memory = plan_ai_turn.plan(view, trial.memory)
    return {
        "view": to_plain(view),
        "advice": to_plain(advise(prospects)),
        "conquests": [to_plain(each) for each in conquests if each],
        "choices": [to_plain(each) for city in cities for each in build_choices(prospects, city)],
        "supply": [list(picture.supply.supplied), list(picture.supply.extended)],
        "proposals": [to_plain(each) for each in proposals],
        "refusals": [each and to_plain(each) for each in refusals],
        "orders": [to_plain(order) for order in orders],
        "memory": memory,
    }


def told_over_a_turn(trial, game):
    before = told(trial, game)
    trial.resolve(game)
    return {"before": before, "after": told(trial, game)}


@cache
def told_in_control(trial):
    return told_over_a_turn(trial, trial.control())


def without_scores(answers):
    after = answers["after"]
    seats = [{**seat, "standing": 0, "tenure": 0, "tracks": []} for seat in after["view"]["seats"]]
    advice = {**after["advice"], "race": {**after["advice"]["race"], "ultimatum_refusal": None}}
    view = {**after["view"], "seats": seats}
    # The AI estimates a rival's army from its public scores, so its output is left out too.
    blind = {"view": view, "advice": advice, "orders": None, "memory": None}
    return {**answers, "after": after | blind}


def supply_felt(answers):
    """Return the true supply states that the seat is told: its own, and those seen in detail."""
    view = answers["after"]["view"]
    details = {key: each["detail"] for key, each in view["knowledge"]["contacts"].items()}
    tables = view["forces"]["units"], view["forces"]["cities"], details
    return [{key: each["supply"] for key, each in table.items() if each} for table in tables]


def repair_shows(trial, twin):
    """Return whether different supply in the twin has visibly changed a Contact's strength."""
    before, now = trial.after.knowledge.contacts, twin.view(trial.seat).knowledge.contacts
    return any(
        supply != trial.contact_supply[n] and before[n].live and before[n].thirds != now[n].thirds
        for n, supply in trial.supply_behind_contacts(twin).items()
        if n in before
    )


def compare(trial, change, twin, expected, found):
    """Assert that the seat was told the same. Return whether the whole turn was compared."""
    where = trial.name, change.__name__
    if change in AFFECT_SUPPLY and (
        supply_felt(expected) != supply_felt(found) or repair_shows(trial, twin)
    ):
        assert diff(expected["before"], found["before"]) == {}, where
        return False
    if change in AFFECT_SCORES:
        expected, found = without_scores(expected), without_scores(found)
    assert diff(expected, found) == {}, where
    return True


@pytest.mark.parametrize("change", HIDDEN_FACTS)
def test_a_seat_is_told_the_same_when(change):
    tried = 0
    for trial in trials():
        if twin := trial.twin(change, stream(0, trial.name)):
            tried += compare(
                trial, change, twin, told_in_control(trial), told_over_a_turn(trial, twin)
            )
    assert tried >= 5


def test_the_trials_have_fights_previews_and_refusals_in_them():
    answers = [told_in_control(trial)["before"] for trial in trials()]
    assert sum(bool(trial.near_fights) for trial in trials()) >= 5
    assert sum(bool(each.get("preview")) for a in answers for each in a["proposals"]) >= 5
    assert len({each["kind"] for a in answers for each in a["refusals"] if each}) >= 4
