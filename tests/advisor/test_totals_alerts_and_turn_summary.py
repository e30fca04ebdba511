"""The totals, unit reports, alerts and Dispatch in `Advice`."""

from dataclasses import replace

import pytest

from ascii_scenes import BLUE, HOLD, NO_LUCK, RED, ROUTED, scene
from everylastcity.advisor.economy.city_reports import EconomyTotals
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.panel_data_and_alerts import Alert, advise
from everylastcity.advisor.reports.turn_event_summary import DispatchItem, build_dispatch
from everylastcity.protocol.events import Captured
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.orders import SetPosture
from everylastcity.protocol.owned_units_and_cities import Hull, Price
from everylastcity.protocol.postures import Garrison

BUILDING = {"queue": ("infantry",), "repeat": True}


def advice(game, seat=RED):
    return advise(TurnProjection(game.view(seat)))


def report(game, name):
    return advice(game).units[game[name].id]


def topics(game, seat=RED):
    return [(item.topic, len(item.events)) for item in advice(game, seat).dispatch]


def test_the_ledger_adds_up_cities_units_and_hulls_that_wait_for_levy():
    waiting = {"hulls": (Hull("infantry", 24),), "yard": 3, "queue": ("scout",)}
    game = scene("{III} . [S]", manpower=9, cities={0: waiting, 2: waiting})
    assert advice(game).economy == EconomyTotals(
        works=32,
        pool=9,
        levy=17,
        cap=170,
        in_the_field=78,
        owed=24,
        promised=12,
        in_yards=6,
        cadre=0,
        cadre_price=Price(150, 20),
    )
    assert [city.hulls for city in advice(game).cities.values()] == [("room",), ("levy",)]


def test_only_units_that_could_use_an_order_ask_for_one():
    game = scene("(MC) I I I I .", I2=HOLD, I3=ROUTED).move("I4", 5)
    names = "M", "C", "I", "I2", "I3", "I4"
    assert [name for name in names if report(game, name).needs_orders] == ["I"]


def test_a_cadre_asks_for_orders_only_while_a_raw_city_lacks_it():
    raw = {"integration": 5}
    assert report(scene("(C) . (R)", cities={2: raw}), "C").needs_orders
    assert not report(scene("(C) . (R)", cities={0: raw, 2: raw}), "C").needs_orders


def test_a_unit_that_is_held_up_asks_for_a_look():
    game = scene("I +i . (b)", i=HOLD, I={"strength": 60}).take("I", 3).turn()
    assert game["I"].status == "outmatched"
    assert report(game, "I").needs_orders
    assert ("held_up", 1) in topics(game)


def test_join_and_split_are_offered_only_where_they_would_work():
    game = scene("II II A", I={"strength": 40}, I2={"strength": 40})
    assert [bool(report(game, name).join) for name in ("I", "I3", "A")] == [True, False, False]
    assert [report(game, name).can_split for name in ("I3", "A")] == [True, False]


def test_a_defender_shows_the_area_that_it_watches():
    assert sorted(report(scene("I . . . .").defend("I", 2, radius=1), "I").area)[:3] == [1, 2, 3]


def test_a_city_is_called_open_when_its_last_defender_is_ordered_out():
    game = scene(". . (I) . i", cities={2: BUILDING})
    assert Alert("city_open", 2) not in advice(game).alerts
    assert Alert("city_open", 2) in advice(game.move("I", 0)).alerts


@pytest.mark.parametrize(("drawing", "warned"), [("(R) . i", 1), ("(R) . . i", 0), ("(R) . s", 0)])
def test_only_an_enemy_that_could_take_a_city_this_turn_makes_it_open(drawing, warned):
    assert advice(scene(drawing, cities={0: BUILDING})).alerts == (Alert("city_open", 0),) * warned


@pytest.mark.parametrize(("drawing", "warned"), [("(M) C i", 1), ("(M) CI i", 0)])
def test_a_cadre_with_no_escort_is_called_exposed(drawing, warned):
    alerts = advice(scene(drawing, cities={0: BUILDING})).alerts
    assert alerts == (Alert("cadre_exposed", 1),) * warned


@pytest.mark.parametrize(
    ("unrest", "sent", "warned"), [(84, True, 1), (83, True, 0), (60, False, 1)]
)
def test_a_revolt_is_called_out_if_it_is_near_or_no_help_is_coming(unrest, sent, warned):
    cities = {6: {"integration": 0, "unrest": unrest}}
    game = scene("(RI) . . . . . [R]", rules=NO_LUCK, cities=cities)
    if sent:
        game.order(SetPosture(game.ids("I"), Garrison(6)))
    assert advice(game).alerts == (Alert("revolt", 6),) * warned


def test_a_unit_is_called_starving_before_it_loses_strength_until_it_is_sent_home():
    game = scene("(M)" + " ." * 30 + " I ~ ~ ~ ~ (b)", rules=NO_LUCK)
    for _ in range(10):
        if alerts := advice(game).alerts:
            break
        game.turn()
    assert (alerts, game["I"].strength) == ((Alert("starving", 31, game["I"].id),), 100)
    assert game.turn().turn()["I"].strength < 100
    assert advice(game.move("I", 1)).alerts == ()


def test_the_dispatch_tells_each_side_its_own_story_most_urgent_first():
    game = scene("(R) . II (m) . (b)", m={"strength": 40, "disorder": 10})
    game.take("I I2", 3).turn()
    assert topics(game)[:3] == [("city_taken", 1), ("enemy_destroyed", 1), ("attacks", 1)]
    assert topics(game, BLUE)[:3] == [("city_lost", 1), ("unit_lost", 1), ("attacked", 1)]


def test_the_dispatch_folds_like_events_and_leaves_out_plain_marching():
    game = scene("III . . . . . .").move("I I2", 2).move("I3", 6).turn()
    assert topics(game) == [("finished", 2)]


def test_the_dispatch_reports_a_new_enemy_but_not_a_neutral_garrison():
    game = scene("(*) . . . . . S (R) I . . . i", fog=True).move("S", 3).move("I", 10).turn()
    found = dict(topics(game))
    assert (found["sighted"], found["discovered"]) == (1, 1)


def test_only_the_seat_that_destroyed_a_unit_is_told_that_it_did():
    game = scene("(R) S (*) ii . (b)", **{"*": {"strength": 20}}).take("i i2", 2).turn()
    assert ("enemy_destroyed", 1) in topics(game, BLUE)
    assert topics(game)[-2:] == [("city_fell", 1), ("others_lost", 1)]
    assert "enemy_destroyed" not in dict(topics(game))


def test_a_unit_that_is_overrun_counts_as_destroyed():
    assert ("enemy_destroyed", 1) in topics(scene("I c . (b)").hunt("I", "c").turn())


@pytest.mark.parametrize(
    ("owners", "topic"),
    [
        ((NEUTRAL, RED, BLUE), "city_lost"),
        ((BLUE, RED, BLUE), "city_lost"),
        ((RED, BLUE, NEUTRAL), "city_lost"),
        ((RED, BLUE, RED), "city_taken"),
        ((NEUTRAL, BLUE, RED), "city_taken"),
        ((NEUTRAL, BLUE, NEUTRAL), "city_fell"),
    ],
)
def test_a_city_that_changes_hands_twice_is_reported_once_by_how_it_ends(owners, topic):
    first, second, third = owners
    changes = Captured(2, second, first), Captured(2, third, second)
    view = replace(scene("(R) . ()").view(), events=changes)
    assert build_dispatch(view) == (DispatchItem(topic, changes),)
