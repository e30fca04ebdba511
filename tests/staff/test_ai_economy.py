"""The Staff governs, garrisons, supplies and invests, with the whole economy in force."""

from dataclasses import replace

import pytest
from run_ai_in_test_scene import BUSY, ScenePlayer

from ascii_scenes import BLUE, NO_LUCK, scene
from everylastcity.protocol.events import Lost, Strained
from everylastcity.protocol.orders import EmergencyLevy
from everylastcity.protocol.owned_units_and_cities import Hull
from everylastcity.protocol.postures import Defend, Garrison, Govern, Move, Raze, Take

RAW = {"integration": 0, **BUSY}
#: Blue's Town on an island, so that no sea carries Red's supply along the row.
ISLAND = " ~ ~ ~ ~ (b)"
SIMPLIFIED = replace(NO_LUCK, economy=replace(NO_LUCK.economy, uses_manpower=False))


def captain(drawing, *, rules=NO_LUCK, **details):
    return ScenePlayer(scene(drawing + ISLAND, rules=rules, **details))


def planned(drawing, **details):
    return captain(drawing, **details).plan()


def test_it_leaves_its_cadre_to_govern_one_city_after_another():
    player = captain("(C) . (M) . (M)", cities={0: BUSY, 2: RAW, 4: RAW})
    game = player.play(20)
    assert [game.city(tile).integration for tile in (2, 4)] == [100, 100]
    assert isinstance(game["C"].posture, Govern)


def test_it_holds_a_captured_city_until_militia_relieve_it():
    player = captain("{R} . . II . [] . . ()", cities={0: BUSY}, manpower=100, militia=True)
    game, held = player.play(1), []
    for _ in range(8):
        player.plan()
        held.append([game[name].posture for name in ("I", "I2")].count(Garrison(5)))
        game.turn()
    assert (held[0], held[-1]) == (2, 0)
    assert game.city(5).integration > 0
    assert 8 in game.view().forces.cities


@pytest.mark.parametrize(("traits", "wanted"), [((), True), (("citadel",), False)])
def test_it_leaves_alone_a_neutral_city_that_would_revolt_at_once(traits, wanted):
    game = planned("[I] . {}", cities={2: {"traits": traits}})
    assert (game["I"].posture == Take(2)) == wanted


def test_it_posts_no_more_than_a_garrison_lacks():
    game = planned("(R) . [MIII] . . ()", cities={2: RAW})
    assert [game[name].posture for name in ("I", "I2", "I3")].count(Garrison(2)) == 1


def test_vehicles_make_way_for_the_foot_that_a_metropolis_needs():
    player = captain("[R] III {AG} . . . ()", cities={0: BUSY, 2: RAW | {"unrest": 70}})
    assert player.play(1).city(2).unrest == 66
    assert [player.game[name].tile == 2 for name in ("I", "I2", "I3", "A", "G")] == [1, 1, 1, 0, 0]


@pytest.mark.parametrize(("unrest", "called"), [(40, False), (41, True)])
def test_a_restless_city_calls_its_garrison_from_further_off(unrest, called):
    game = planned("[R] (R) . . . I . ()", cities={1: RAW | {"unrest": unrest}})
    assert (game["I"].posture == Garrison(1)) == called


def test_it_builds_a_depot_and_so_takes_a_city_beyond_its_supply_without_starving():
    player = captain("(II)" + " ." * 17 + " ()", manpower=50)
    game = player.plan()
    assert game.city(0).queue == ("depot",)
    assert not isinstance(game["I"].posture, Take)
    while 18 not in game.view().forces.cities:
        assert game.view().turn < 40
        assert not any(event.loss for event in player.play(1).events(Strained))
    assert any(unit.emplaced for unit in game.view().forces.units.values())


def test_it_sends_a_depot_to_a_raw_city_beyond_reach_and_builds_no_second():
    game = captain("(D)" + " ." * 13 + " (M)", cities={14: RAW}, manpower=50).play(11)
    assert (game["D"].emplaced, game.city(14).supply) == (True, "supplied")
    assert "depot" not in game.city(0).queue


def test_it_builds_no_depot_when_all_is_in_reach():
    assert planned("(I) . . (M) . ()", cities={3: RAW}, manpower=50).city(0).queue != ("depot",)


def test_a_worn_unit_goes_back_to_where_it_repairs():
    player = captain("(R)" + " ." * 9 + " I", cities={0: BUSY}, I={"strength": 30})
    assert player.plan()["I"].posture == Move((8,))
    assert player.play(4)["I"].strength >= 80


def test_a_starving_unit_turns_back_in_time():
    player = captain("(R)" + " ." * 14 + " I", cities={0: BUSY})
    assert not any(player.play(1).events(Lost) for _ in range(12))
    assert player.game["I"].supply == "supplied"


BACKLOG = "{R} . {MMM} . {MMM}"


@pytest.mark.parametrize(
    ("drawing", "details", "buys"),
    [
        (BACKLOG, {}, True),
        ("{C} . {MMM} . {MMM}", {}, True),
        ("{CC} . {MMM} . {MMM}", {}, False),
        ("{R} . (M) . (M)", {}, False),
        (BACKLOG, {"last_turn": 15}, False),
    ],
    ids=["none", "too few", "enough", "little to gain", "too late"],
)
def test_it_buys_a_cadre_while_one_pays(drawing, details, buys):
    built = {"industry": 4}
    game = planned(drawing, cities={0: built, 2: RAW, 4: RAW}, manpower=60, **details)
    assert (game.city(0).queue == ("cadre",)) == buys


def test_with_a_cadre_value_of_0_it_buys_no_cadre():
    game = scene(BACKLOG + ISLAND, rules=NO_LUCK, cities={0: {"industry": 4}, 2: RAW, 4: RAW})
    assert ScenePlayer(game, cadre_value=0).plan().city(0).queue != ("cadre",)


@pytest.mark.parametrize(
    ("enemy", "last_turn", "raising"),
    [(".", 200, [0, 1, 2]), ("i", 200, [0]), (".", 30, [])],
    ids=["in peace", "at war", "too late"],
)
def test_it_raises_industry_while_that_pays_and_the_war_allows(enemy, last_turn, raising):
    drawing = f"{{R}} [R] [R] (R) . . . . III {enemy}"
    game = scene(drawing + " (b)", rules=NO_LUCK, manpower=70, last_turn=last_turn)
    cities = ScenePlayer(game).plan().view().forces.cities
    assert [tile for tile in cities if cities[tile].queue == ("industry",)] == raising


def test_a_city_drops_industry_that_it_has_barely_begun_when_the_enemy_comes():
    begun = {"queue": ("industry",), "yard": 20}
    assert planned("{M} . . i", cities={0: begun}, manpower=99).city(0).queue == ("infantry",)
    assert planned("{M} . . i", cities={0: begun | {"industry": 2, "yard": 95}}).city(0).queue == (
        "industry",
    )


WAITING = {"hulls": (Hull("militia", 10),), **BUSY}


@pytest.mark.parametrize(
    ("drawing", "city", "levied"),
    [
        ("[R] . [R] . ii", WAITING, True),
        ("[R] . [R] . ii", BUSY, False),
        ("[R] . [III] . i", WAITING, False),
    ],
    ids=["in extremity", "nothing waits", "well guarded"],
)
def test_it_uses_the_emergency_levy_only_to_save_a_city(drawing, city, levied):
    player = captain(drawing, cities={2: city})
    player.plan()
    assert sum(isinstance(order, EmergencyLevy) for order in player.orders) == levied


@pytest.mark.parametrize(("city", "posture"), [("[b]", Take(12)), ("[mm]", Defend(10, 1))])
def test_a_partisan_takes_back_its_city_or_else_lies_near_it(city, posture):
    game = planned("(R) . () . . . . . . . P . " + city, claims=(12,), P={"origin": 12})
    assert game["P"].posture == posture


def test_it_gives_up_an_objective_that_is_razed():
    player = captain("[I] . . . . . . . (i) . . ()", cities={0: BUSY, 8: {"orderly": 5}})
    game = player.plan()
    assert player.report.operations[0].place == 8
    game.post("i", Raze()).turn()
    game.move("i", 10)
    assert 8 not in game.view(BLUE).forces.cities
    player.play(8)
    assert 8 in game.view().knowledge.ruins
    assert 8 not in [each.place for each in player.report.operations]


def test_without_manpower_it_still_builds_a_mix():
    player = ScenePlayer(scene("{R}" + " ." * 30 + " (b)", rules=SIMPLIFIED), industry_value=0)
    built = [unit.type for unit in player.play(20).view().forces.units.values()]
    assert {"infantry", "artillery"} <= set(built)
