"""docs/rules/occupation.md: revolts, partisans, War Damage and razing."""

import pytest

from ascii_scenes import BLUE, DETACHMENT, NO_LUCK, RED, rules_with, scene, tidy_drawing
from everylastcity.protocol.events import Built, Captured, Halted, Lost, Razed, SeatOut
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.order_refusals import Forbidden, Lacks, Unable
from everylastcity.protocol.orders import Concede, SetPosture, SetQueue
from everylastcity.protocol.postures import Raze

ABOUT_TO_REVOLT = {"integration": 10, "unrest": 100, "simmering": 1}
#: A city of Blue's Homeland in Red's hands.
OCCUPIED = {"integration": 10, "unrest": 70, "homeland": BLUE}
PARTISAN_DUE = OCCUPIED | {"brewing": 7}
#: Rules in which Unrest does not change in a garrisoned city, so that the Partisan countdown can be
#: tested alone.
STEADY_UNREST = rules_with(NO_LUCK, occupation={"garrisoned": 0, "hostile": 0, "decay": 0})


def play(drawing, cities, rules=NO_LUCK, **terms):
    return scene(drawing, rules=rules, cities=cities, **terms)


def claimed_by_blue(game, tile):
    forces = game.game.state.seats[BLUE].forces
    forces.claims, forces.loyalty[tile] = (*forces.claims, tile), 100
    return game


def partisans(game):
    return [unit for unit in game.view(BLUE).forces.units.values() if unit.type == "partisan"]


@pytest.mark.rule("OC-12", "OC-13")
def test_an_ungarrisoned_metropolis_revolts_on_the_fifth_turn():
    game = play("(R) I {}", {}).take("I", 2)
    history = [(game.turn().city(2).unrest, game.city(2).simmering) for _ in range(4)]
    assert history == [(76, 0), (82, 0), (88, 0), (94, 1)]
    assert game.turn().map() == "(R) I {*}"
    assert game.events(Captured) == [Captured(2, NEUTRAL, RED, revolt=True)]
    assert game.game.state.neutral.cities[2].unrest == 0


@pytest.mark.rule("OC-12")
@pytest.mark.parametrize(("unrest", "held"), [(93, True), (94, False)])
def test_a_turn_below_90_resets_the_countdown(unrest, held):
    game = play("(M) (R)", {0: ABOUT_TO_REVOLT | {"unrest": unrest}}).turn()
    cities = game.view().forces.cities
    assert {tile: city.simmering for tile, city in cities.items() if tile == 0} == (
        {0: 0} if held else {}
    )


@pytest.mark.rule("OC-12")
def test_a_city_never_revolts_against_its_claimant():
    city = play("[R] (R)", {0: {"integration": 10, "unrest": 100}}, claims=[0]).turn(4).city(0)
    assert (city.unrest, city.simmering) == (100, 0)


@pytest.mark.rule("OC-13", "OC-17")
@pytest.mark.parametrize(
    ("drawing", "after"),
    [
        ("[R] (R) . . . . i . (b)", "[b] (R) . . . . i . (b)"),
        ("[R] (R) . . . . . i (b)", "[*] (R) . . . . . i (b)"),
    ],
)
def test_a_city_goes_to_a_claimant_with_a_unit_within_six(drawing, after):
    game = claimed_by_blue(play(drawing, {0: ABOUT_TO_REVOLT}), 0).turn()
    assert game.map() == after
    regained = [(c.integration, c.unrest) for c in game.view(BLUE).forces.cities.values()]
    assert regained == [(100, 0)] * after.count("b")


@pytest.mark.rule("OC-13")
def test_militia_surrender_in_a_revolt_and_the_rest_fall_back():
    game = play("{MIC} . (R)", {0: ABOUT_TO_REVOLT}).turn()
    assert game.map() == "{*} IC (R)"
    assert [(lost.unit.type, lost.fate) for lost in game.events(Lost)] == [
        ("militia", "surrendered")
    ]


@pytest.mark.rule("OC-13")
@pytest.mark.parametrize("strengths", [(40, 90), (90, 40)])
def test_the_stronger_unit_takes_the_last_place_outside_a_revolt(strengths):
    game = play("{II} II (R)", {0: ABOUT_TO_REVOLT})
    units = game.game.state.seats[RED].forces.units.values()
    for unit, strength in zip((u for u in units if u.tile == 0), strengths, strict=True):
        unit.strength = strength
    weaker = next(unit.id for unit in units if unit.strength == 40)
    assert [lost.unit.id for lost in game.turn().events(Lost)] == [weaker]


@pytest.mark.rule("OC-13")
def test_a_unit_with_no_way_out_of_a_revolt_surrenders():
    assert play("{I} ~ (R)", {0: ABOUT_TO_REVOLT}).turn().map() == "{*} ~ (R)"


@pytest.mark.rule("OC-13", "TN-23")
def test_a_city_that_revolts_finishes_nothing_and_levies_nothing():
    game = play(
        "{R} (R)", {0: ABOUT_TO_REVOLT | {"yard": 40, "queue": ("scout",)}}, manpower=20
    ).turn()
    assert (game.events(Built), game.view().forces.manpower) == ([], 22)


@pytest.mark.rule("OC-14")
def test_a_partisan_rises_on_the_eighth_turn_clear_of_the_garrison():
    game = play("(I) . . (R) . . (b)", {0: OCCUPIED}, STEADY_UNREST)
    assert [game.turn().city(0).brewing for _ in range(7)] == [1, 2, 3, 4, 5, 6, 7]
    assert partisans(game) == []
    assert game.turn().map() == "(I) . p (R) . . (b)"
    assert [built.unit.type for built in game.events(Built, BLUE)] == ["partisan"]


@pytest.mark.rule("OC-14")
@pytest.mark.parametrize(
    ("fields", "rises"),
    [
        ({"unrest": 60}, True),
        ({"unrest": 59}, False),
        ({"integration": 49}, True),
        ({"integration": 50}, False),
        ({"homeland": None}, False),
        ({"homeland": RED}, False),
    ],
)
def test_partisans_need_an_unsettled_angry_city_of_a_rivals_homeland(fields, rises):
    game = play("(M) . . (R) . . (b)", {0: PARTISAN_DUE | fields}, STEADY_UNREST).turn()
    assert (len(partisans(game)), game.city(0).brewing) == ((1, 8) if rises else (0, 0))


@pytest.mark.rule("OC-14")
def test_a_partisan_needs_free_ground():
    game = play("(M) I ~ (R) . . (b)", {0: PARTISAN_DUE}, STEADY_UNREST).turn()
    assert (partisans(game), game.turn().city(0).brewing) == ([], 1)


@pytest.mark.rule("OC-14")
def test_a_partisan_rises_for_a_seat_in_exile_but_for_none_that_is_out():
    game = play("(M) . . I (b)", {0: PARTISAN_DUE}, STEADY_UNREST, seats=3).take("I", 4).turn()
    assert game.map() == "(M) p . . (I)"
    game.order(Concede(), BLUE).turn()
    assert (game.map(), game.events(SeatOut)) == ("(M) . . . (I)", [SeatOut(BLUE, conceded=True)])
    assert game.turn().city(0).brewing == 0


@pytest.mark.rule("OC-15")
def test_the_countdown_runs_on_but_there_is_one_partisan_at_a_time():
    game = play("(M) . . (R) . . (b)", {0: PARTISAN_DUE}, STEADY_UNREST).turn()
    assert [game.turn().city(0).brewing for _ in range(9)] == [1, 2, 3, 4, 5, 6, 7, 8, 1]
    assert len(partisans(game)) == 1


@pytest.mark.rule("OC-16")
@pytest.mark.parametrize(("hexes", "supply"), [(6, "supplied"), (7, "isolated")])
def test_a_partisan_is_supplied_within_six_of_its_city(hexes, supply):
    game = play(f"(M) {'. ' * (hexes - 1)}p (I) (b)", {0: OCCUPIED}, p={"origin": 0})
    assert game.turn()["p"].supply == supply


@pytest.mark.rule("OC-16")
@pytest.mark.parametrize(("disorder", "unrest"), [(45, 85), (0, 70)])
def test_a_partisan_that_drives_a_unit_back_stirs_its_city(disorder, unrest):
    game = play(
        "(M) (R) . I p (b)", {0: OCCUPIED}, STEADY_UNREST, p={"origin": 0}, I={"disorder": disorder}
    )
    assert game.hunt("p", "I").turn().city(0).unrest == unrest


@pytest.mark.rule("OC-16")
def test_a_partisan_that_holds_its_ground_wins_too():
    game = play("(M) (R) . S p . (b)", {0: OCCUPIED}, STEADY_UNREST, p={"origin": 0})
    assert (game.attack("S", "p").result, game.city(0).unrest) == ("held", 85)


@pytest.mark.rule("OC-17")
def test_a_claimant_meets_no_unrest():
    city = play("(R) I {}", {}, claims=[2]).take("I", 2).turn().city(2)
    assert (city.integration, city.unrest) == (100, 0)


@pytest.mark.rule("OC-19")
def test_a_capture_adds_war_damage_and_starts_the_mending_again():
    city = (
        scene("(R) I [b] (b)", cities={2: {"damage": 1, "mending": 8}}).take("I", 2).turn().city(2)
    )
    assert (city.damage, city.mending) == (2, 1)


@pytest.mark.rule("OC-19")
def test_a_revolt_adds_no_war_damage():
    game = play("{R} (R)", {0: ABOUT_TO_REVOLT | {"damage": 1}}).turn()
    assert game.game.state.neutral.cities[0].damage == 1


@pytest.mark.rule("OC-19")
def test_a_point_of_war_damage_mends_every_ten_turns():
    game = scene("[R]", cities={0: {"damage": 2}})
    assert [game.turn(turns).city(0).damage for turns in (9, 1, 9, 1, 10)] == [2, 1, 1, 0, 0]


@pytest.mark.rule("OC-20")
@pytest.mark.parametrize(
    ("damage", "population", "works"), [(2, 120, 30), (3, 108, 25), (4, 96, 20), (13, 0, 20)]
)
def test_each_point_past_the_second_costs_population_and_industry(damage, population, works):
    city = scene("{R}", cities={0: {"damage": damage, "industry": 3}}).turn().city(0)
    assert (city.population, city.yard, city.industry) == (population, works, 3)


@pytest.mark.rule("OC-20")
def test_idle_industry_unlocks_nothing():
    game = scene("{R}", cities={0: {"damage": 3, "industry": 3}})
    assert game.refusal(SetQueue(0, ("mechanised",))) == Lacks("industry", 2, 3)


ORDERLY = {"integration": 10, "orderly": 5}


@pytest.mark.rule("OC-21", "PO-26")
def test_razing_destroys_the_city_and_angers_yours_within_ten():
    game = play("(IM) . . . . . . . . . (R) (R) (b)", {0: ORDERLY}).post("I", Raze()).turn()
    assert game.map() == "I . . . . . . . . . (R) (R) (b)"
    assert (game.city(10).unrest, game.city(11).unrest, game.city(12, BLUE).unrest) == (26, 0, 0)
    assert (game.events(Razed), game.view().knowledge.ruins) == ([Razed(0)], {0: "City 0"})
    assert [halted.reason for halted in game.events(Halted)] == ["razed"]


@pytest.mark.rule("OC-21", "PO-8")
def test_a_rival_learns_of_a_razing_when_it_sees_the_ruins():
    game = play("(R) (I) . . . . . . i (b)", {1: ORDERLY}).post("I", Raze()).take("i", 1).turn()
    assert 1 in game.view(BLUE).knowledge.cities
    game.turn(2)
    assert (game.view(BLUE).knowledge.ruins, game["i"].status) == ({1: "City 1"}, "target_gone")


@pytest.mark.rule("OC-22")
def test_a_city_can_be_razed_after_five_turns_running_of_order():
    game = play("(R) (I) .", {1: {"integration": 10}}).turn(3).move("I", 2).turn().move("I", 1)
    order = SetPosture(game.ids("I"), Raze())
    assert game.turn(4).refusal(order) == Lacks("order", 4, 5)
    assert game.turn().refusal(order) is None


@pytest.mark.rule("OC-21", "OC-22")
@pytest.mark.parametrize(
    ("drawing", "city", "unit", "refusal"),
    [
        ("(I) (R)", {"capital": True}, {}, Forbidden("capital")),
        ("(I) .", {}, {}, Forbidden("last_city")),
        ("(R) I (R)", {}, {}, Unable(1, "not_in_city")),
        ("(I) (R)", {}, DETACHMENT, Unable(1, "cannot_attack")),
    ],
)
def test_what_cannot_be_razed(drawing, city, unit, refusal):
    game = play(drawing, {0: ORDERLY | city}, I=unit)
    assert game.refusal(SetPosture((1,), Raze())) == refusal


@pytest.mark.rule("OC-22")
def test_a_captured_capital_stays_a_capital():
    game = play("(R) I (b) (b)", {2: {"capital": True}}).take("I", 2).turn(6)
    assert game.refusal(SetPosture((1,), Raze())) == Forbidden("capital")


@pytest.mark.rule("PO-26", "OC-22")
def test_two_razings_in_one_turn_leave_the_last_city():
    game = play("(I) (I)", {0: ORDERLY, 1: ORDERLY}).post("I I2", Raze()).turn()
    assert (game.map(), game["I2"].status) == (tidy_drawing("I (I)"), "target_gone")
