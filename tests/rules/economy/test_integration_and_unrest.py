"""docs/rules/occupation.md: Integration, Cadre, garrisons and Unrest."""

import pytest

from ascii_scenes import DETACHMENT, NO_LUCK, hulls, rules_with, scene
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.order_refusals import Forbidden, Lacks, OverLimit, Unknown
from everylastcity.protocol.orders import Disband, SetDrafts, SetQueue
from everylastcity.protocol.owned_units_and_cities import Hull, Price
from everylastcity.rules.prices import cadre_price


def raw(drawing, integration=10, unrest=0, **terms):
    """Return a scene whose city at hex 0 has low Integration. Draw a settled city to supply it."""
    cities = {0: {"integration": integration, "unrest": unrest}}
    return scene(drawing, rules=NO_LUCK, cities=cities, **terms)


def away(city, hexes):
    """Return a drawing of `city` at `hexes` from a settled Town, whose Reach is 8."""
    return f"{city} {'. ' * (hexes - 1)}(R) (b)"


@pytest.mark.rule("OC-1")
@pytest.mark.parametrize(
    ("city", "gain"), [("[MM]", 2), ("[M]", 0), ("[MMC]", 8), ("[MC]", 0), ("[MMCC]", 8)]
)
def test_integration_rises_only_while_the_garrison_is_met(city, gain):
    assert raw(away(city, 1)).turn().city(0).integration == 10 + gain


@pytest.mark.rule("OC-2")
@pytest.mark.parametrize(("hexes", "gain"), [(8, 8), (9, 6), (12, 6), (13, 4)])
def test_a_cadre_works_at_three_quarters_if_extended_and_half_if_isolated(hexes, gain):
    assert raw(away("[MMC]", hexes)).turn().city(0).integration == 10 + gain


@pytest.mark.rule("OC-2")
@pytest.mark.parametrize(("hexes", "gain"), [(8, 80), (9, 60), (13, 40)])
def test_a_fast_cadre_works_at_exactly_those_shares(hexes, gain):
    classes = to_plain(NO_LUCK)["economy"]["cities"]
    classes["city"]["integration_with_cadre"] = 80
    rules = rules_with(NO_LUCK, economy={"cities": classes})
    game = scene(away("[MMC]", hexes), rules=rules, cities={0: {"integration": 10}})
    assert game.turn().city(0).integration == 10 + gain


@pytest.mark.rule("OC-2")
def test_a_city_supplies_itself_once_it_is_settled():
    game = raw(away("[MMC]", 20), integration=46)
    assert [game.turn().city(0).integration for _ in range(2)] == [50, 58]


@pytest.mark.rule("OC-3")
@pytest.mark.parametrize(
    ("city", "hexes", "unrest", "gain"),
    [
        ("[MM]", 1, 40, 2),
        ("[MM]", 1, 41, -1),
        ("[R]", 1, 41, -1),
        ("[MM]", 12, 0, 2),
        ("[MM]", 13, 0, -1),
        ("[MM]", 13, 80, -1),
        ("[MMC]", 1, 80, 8),
    ],
)
def test_a_restless_or_isolated_city_slips_without_a_cadre(city, hexes, unrest, gain):
    assert raw(away(city, hexes), unrest=unrest).turn().city(0).integration == 10 + gain


@pytest.mark.rule("OC-3", "OC-10")
def test_integration_and_unrest_keep_to_their_scales():
    city = raw(away("[R]", 1), integration=0, unrest=99).turn().city(0)
    assert (city.integration, city.unrest) == (0, 100)
    assert raw(away("[MM]", 1), unrest=3).turn().city(0).unrest == 0


@pytest.mark.rule("OC-4")
@pytest.mark.parametrize(
    ("city", "integration", "refusal"),
    [
        ("(R)", 100, Forbidden("too_small")),
        ("[R]", 49, Lacks("integration", 49, 50)),
        ("[R]", 50, None),
        ("{R}", 50, None),
    ],
)
def test_a_cadre_is_built_in_a_settled_city_or_metropolis(city, integration, refusal):
    assert raw(city, integration).refusal(SetQueue(0, ("cadre",))) == refusal


@pytest.mark.rule("OC-5")
def test_each_cadre_being_built_raises_the_next_ones_price_by_half_the_base():
    game = scene("{R} {R} {R}").build(0, "cadre").build(1, "cadre").build(2, "cadre").turn()
    prices = [Price(150, 20), Price(225, 30), Price(300, 40)]
    assert [game.city(tile).locked for tile in range(3)] == prices
    assert [cadre_price(NO_LUCK, None, others) for others in range(3)] == prices


@pytest.mark.rule("OC-5")
@pytest.mark.parametrize(
    ("born", "waiting", "works"), [(0, (), 150), (1, (), 225), (0, ("cadre",), 225)]
)
def test_bought_cadre_and_their_hulls_count_but_not_the_first(born, waiting, works):
    game = scene("{C} (R)", C={"born": born}, cities={1: {"hulls": hulls(*waiting)}})
    assert game.build(0, "cadre").turn().city(0).locked.works == works


@pytest.mark.rule("OC-5", "OC-6")
def test_the_locked_price_is_what_is_paid_whatever_happens_to_other_cadre():
    game = scene("{R} C", C={"born": 1}, manpower=120).build(0, "cadre").turn()
    game.order(Disband(game.ids("C")))
    assert game.turn(10).map() == "{R} ."
    assert game.turn().map() == "{C} ."
    city = game.city(0)
    assert (city.yard, city.locked, game.view().forces.manpower) == (240 - 225, None, 120 - 30 + 12)


@pytest.mark.rule("OC-6")
def test_the_lock_holds_only_while_the_cadre_heads_the_queue():
    game = scene("{R} C", C={"born": 1}).build(0, "cadre").turn().order(Disband((1,)))
    assert game.build(0, "cadre", "scout").turn().city(0).locked == Price(225, 30)
    assert game.build(0, "armour").build(0, "cadre").turn().city(0).locked == Price(150, 20)


@pytest.mark.rule("OC-5", "OC-6")
def test_a_repeating_cadre_is_priced_afresh_each_time():
    game = scene("{R}", manpower=120).build(0, "cadre", repeat=True).turn(9)
    assert (game.map(), game.city(0).locked) == ("{C}", Price(225, 30))


@pytest.mark.rule("OC-7")
@pytest.mark.parametrize(
    ("city", "integration", "met"),
    [
        ("(M)", 10, True),
        ("(I)", 10, True),
        ("(A)", 10, False),
        ("(AS)", 10, True),
        ("(CD)", 10, False),
        ("[IG]", 10, False),
        ("[IM]", 10, True),
        ("{MMG}", 10, False),
        ("{MMI}", 10, True),
        ("{MG}", 49, False),
        ("{MG}", 50, True),
        ("{M}", 74, False),
        ("{R}", 75, True),
        ("(S)", 50, True),
    ],
)
def test_a_garrison_is_met_by_points(city, integration, met):
    unrest = raw(away(city, 1), integration, unrest=20).turn().city(0).unrest
    assert unrest == (20 - 4 if met else 20 + 6)


@pytest.mark.rule("OC-7")
@pytest.mark.parametrize(("city", "unrest"), [("(I)", 26), ("(IS)", 16)])
def test_a_detachment_counts_for_half(city, unrest):
    assert raw(away(city, 1), unrest=20, I=DETACHMENT).turn().city(0).unrest == unrest


def drafting(drawing, builder, **terms):
    """Return a scene in which the Metropolis at `builder` drafts a Militia for hex 0."""
    return raw(drawing, manpower=50, **terms).order(SetDrafts(builder, (0,)))


@pytest.mark.rule("OC-8")
def test_a_draft_goes_ahead_of_the_queue_and_arrives_a_turn_after_it_is_crewed():
    game = drafting("(R) . {R}", 2).build(2, "scout").turn(2)
    assert (game.view().forces.convoys, game.map()) == ((0,), "(R) . {R}")
    assert (game.city(2).drafts, game.city(2).yard) == ((), 40 - 24)
    assert (game.turn().view().forces.convoys, game.map()) == ((), "(M) . {S}")


@pytest.mark.rule("OC-8")
def test_a_draft_for_the_city_itself_needs_no_journey():
    game = scene("{R}", rules=NO_LUCK, manpower=50).order(SetDrafts(0, (0,)))
    assert game.turn(2).map() == "{M}"


@pytest.mark.rule("OC-8")
def test_militia_wait_while_an_enemy_is_next_to_their_city():
    game = drafting("(I) {R} . . . \n s . . . (b)", 1).turn(4)
    assert game.view().forces.convoys == (0,)
    assert game.move("s", game.at(3, 1)).turn(2).map().startswith("(IM)")


@pytest.mark.rule("OC-8")
@pytest.mark.parametrize(("hexes", "convoys"), [(27, ()), (28, (0,))])
def test_militia_do_not_reach_an_isolated_city(hexes, convoys):
    game = drafting(f"(I) {'. ' * (hexes - 1)}{{R}} (b)", hexes).turn(4)
    assert (game.view().forces.convoys, "M" in game.map()) == (convoys, not convoys)


@pytest.mark.rule("OC-8", "CT-11")
def test_a_city_that_is_full_of_units_and_hulls_still_finishes_its_drafts():
    game = raw("(I) {III}", manpower=50).build(1, "scout", repeat=True).turn(6)
    assert game.city(1).hulls == hulls("scout", "scout")
    assert game.order(SetDrafts(1, (0,))).turn(2).map() == "(IM) {III}"


@pytest.mark.rule("OC-8", "CT-10")
def test_two_drafted_hulls_can_await_levy():
    rules = rules_with(NO_LUCK, economy={"levy_divisor": 10_000})
    game = scene("{R} [R]", rules=rules).order(SetDrafts(0, (1, 1, 0))).turn(6)
    assert (game.city(0).hulls, game.city(0).drafts) == ((Hull("militia", 10, 1),) * 2, (0,))


@pytest.mark.rule("OC-8", "CT-12")
def test_drafts_are_refused_for_a_city_that_is_not_yours_or_has_no_room():
    game = drafting("(R) {R} {R} (b)", 1)
    assert game.refusal(SetDrafts(1, (3,))) == Unknown("own_city", 3)
    assert game.refusal(SetDrafts(3, (0,))) == Unknown("own_city", 3)
    assert game.refusal(SetDrafts(1, (2,) * 9)) == OverLimit("queue", 8)
    assert game.refusal(SetDrafts(1, (0, 2))) is None
    # The Militia is first drafted, then in transit, and then in the city.
    for turns in (0, 2, 1):
        assert game.turn(turns).refusal(SetDrafts(2, (0,))) == OverLimit("militia", 1)
        assert game.refusal(SetQueue(0, ("militia",))) == OverLimit("militia", 1)


@pytest.mark.rule("OC-9")
def test_militia_meant_for_a_city_are_lost_with_it():
    builder = {"drafts": (1,), "hulls": (Hull("militia", 10, 1),)}
    game = scene("i {R} . . [R]", rules=NO_LUCK, cities={4: builder})
    game.game.state.seats[0].forces.convoys = (1,)
    forces = game.take("i", 1).turn().view().forces
    assert (forces.convoys, forces.cities[4].drafts, forces.cities[4].hulls) == ((), (), ())
    assert (forces.units, forces.manpower) == ({}, 5)


@pytest.mark.rule("OC-10")
@pytest.mark.parametrize(("city", "unrest"), [("()", 30 - 4), ("[]", 50 + 6), ("{}", 70 + 6)])
def test_a_captured_city_starts_with_the_unrest_of_its_class(city, unrest):
    assert scene(f"(R) I {city}", rules=NO_LUCK).take("I", 2).turn().city(2).unrest == unrest


@pytest.mark.rule("OC-11")
@pytest.mark.parametrize(
    ("beyond", "rise"),
    [
        (". . i", 5),
        ("c . .", 5),
        (". ii i", 5),
        (". S . i", 0),
        (". %i .", 0),
        ("(*) . .", 0),
    ],
)
def test_a_rivals_unit_seen_within_three_hexes_adds_five(beyond, rise):
    assert raw(f"(M) {beyond}", unrest=20).turn().city(0).unrest == 20 - 4 + rise


@pytest.mark.rule("OC-11")
@pytest.mark.parametrize(
    ("city", "beyond", "spare_point", "change"),
    [
        ("(M)", "i", 1, -4 + 5),
        ("(MA)", "i", 1, -4 + 5 - 1),
        ("(MI)", "i", 1, -4 + 5 - 2),
        ("(MI)", "i", 2, -4 + 5 - 4),
        ("(MIII)", "i", 1, -4),
        ("(MIII)", "i", 0, -4 + 5),
        ("(MIII)", ".", 1, -4),
        ("(A)", "i", 1, 6 + 5),
    ],
)
def test_spare_garrison_points_cancel_an_enemys_unrest_and_no_more(
    city, beyond, spare_point, change
):
    rules = rules_with(NO_LUCK, occupation={"spare_point": spare_point})
    game = scene(f"{city} . {beyond}", rules=rules, cities={0: {"integration": 10, "unrest": 20}})
    assert game.turn().city(0).unrest == 20 + change


@pytest.mark.rule("TN-23")
def test_integration_and_unrest_each_go_by_how_the_city_stood_before():
    # Unrest 44 counts as restless although it falls to 40 in this turn. One Militia is enough at
    # Integration 50, although that falls to 49.
    assert raw(away("[MM]", 1), unrest=44).turn().city(0).integration == 9
    assert raw(away("[M]", 1), integration=50, unrest=50).turn().city(0).unrest == 46
