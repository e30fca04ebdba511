"""What a seat is told of the events that would lose it a mission."""

import pytest

from everylastcity.protocol.orders import Disband
from scripted_scenes import ScriptedGame, hex_at, scripted, unit

pytestmark = pytest.mark.rule("SC-22")

TWO_ARRIVE = 'when = { on = "arrival", seat = 1, at = [[9, 0]], count = 2 }'


def game_with(event, *units, role="main", **terms):
    script = f"""
    objectives = [{{ key = "it", name = "It", do = "take", at = [[7, 2]], role = "{role}" }}]
    events = [{{ key = "a", fail = ["it"], {event} }}]
    """
    return ScriptedGame(scripted(script, *units, **terms))


def counts(game, seat=0):
    return [(each.have, each.need) for each in game.view(seat).script.defeats]


def test_a_rivals_arrivals_are_counted_until_they_lose_the_mission():
    game = game_with(TWO_ARRIVE, unit(10, 0, seat=1, count=2))
    assert (counts(game), counts(game, seat=1)) == ([(0, 2)], [])
    assert game.view().script.defeats[0].places == (hex_at(9, 0),)
    assert counts(game.send(9, 0, seat=1, which=slice(1)).turns()) == [(1, 2)]
    assert counts(game.send(9, 0, seat=1).turns()) == [(2, 2)]
    assert game.objective().status == "failed"


def test_lost_units_are_counted():
    game = game_with('when = { on = "loss", count = 2 }', unit(2, 0, count=2))
    assert counts(game.give(Disband((game.units()[0].id,))).turns()) == [(1, 2)]


def test_an_event_that_costs_only_a_medal_is_no_defeat():
    assert counts(game_with(TWO_ARRIVE, role="medal")) == []


def test_an_event_that_will_fail_an_objective_shortens_its_time_once_it_is_announced():
    game = game_with('turn = 5, notice = 2, warning = "The gates open"')
    assert [game.turns().objective().last_turn for _ in range(2)] == [12, 4]
