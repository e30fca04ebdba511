"""docs/rules/supply.md: Reach, Depots, supply states, repair and attrition."""

import pytest

from ascii_scenes import DETACHMENT, EMPLACED, NO_LUCK, ROUTED, rules_with, scene
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.movement_by_turn import turn_ends
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.events import Lost, Strained
from everylastcity.protocol.orders import Disband, Join
from everylastcity.protocol.postures import ExtendSupply
from everylastcity.rules.unit_capabilities import initiative

#: Ends a row with Blue's city, so that the scene gets no extra sea that supply could cross.
END = " (b)"


def play(drawing, rules=NO_LUCK, **terms):
    return scene(drawing + END, rules=rules, **terms)


def line(game, hexes):
    """Return Red's known supply of the first hexes: `S` supplied, `e` extended, `-` isolated."""
    supply = Picture.of(game.view()).supply
    marks = {"supplied": "S", "extended": "e", "isolated": "-"}
    return "".join(marks[supply.at(tile)] for tile in range(hexes))


def out(hexes, word):
    """Return a drawing of `word` at `hexes` from a Town, with plains beyond it."""
    return f"(R) {'. ' * (hexes - 1)}{word} . . . . . ."


@pytest.mark.rule("SU-1")
@pytest.mark.parametrize(
    ("city", "reach", "far"), [("(R)", 8, 12), ("[R]", 12, 18), ("{R}", 18, 27)]
)
def test_a_city_supplies_to_its_reach_and_extends_half_as_far_again(city, reach, far):
    expected = "S" * (reach + 1) + "e" * (far - reach) + "-" * (29 - far)
    assert line(play(city + " ." * 30), 30) == expected


@pytest.mark.rule("SU-1")
@pytest.mark.parametrize(("integration", "supply"), [(49, "isolated"), (50, "supplied")])
def test_only_a_settled_city_is_a_source(integration, supply):
    game = play("(R) I .", cities={0: {"integration": integration}})
    assert (game["I"].supply, game.city(0).supply) == (supply, supply)


@pytest.mark.rule("SU-1")
def test_each_source_keeps_its_own_reach():
    game = play("(R)" + " ." * 33 + " [R]")
    assert line(game, 35) == "S" * 9 + "e" * 4 + "-" * 3 + "e" * 6 + "S" * 13


@pytest.mark.rule("SU-2")
@pytest.mark.parametrize(
    ("ground", "expected"),
    [
        ("% + % + % + %", "SSSSSee-"),
        ("^ _ ^ _ ^ . .", "SSSee---"),
        ("^= _= ^= _= ^= %= +=", "SSSSSSSS"),
        ("| . | . | . | . | . | . | .", "SSSSSee-"),
    ],
)
def test_supply_pays_as_foot_does(ground, expected):
    assert line(play(f"(R) {ground}"), 8) == expected


@pytest.mark.rule("SU-3")
@pytest.mark.parametrize(("sea_hexes", "supplied"), [(1, 9), (2, 15), (3, 17), (4, 18)])
def test_supply_crosses_several_hexes_of_water_for_a_point_from_a_coastal_city(sea_hexes, supplied):
    game = play("(R)" + " ~" * 12 + " ." * 11, rules_with(NO_LUCK, supply={"sea_hexes": sea_hexes}))
    assert line(game, 24) == ("S" * supplied + "eeee").ljust(24, "-")


@pytest.mark.rule("SU-3")
def test_water_stops_supply_from_an_inland_city_or_a_depot():
    assert line(play("(R) . D ~ .", D=EMPLACED), 5) == "SSS--"


@pytest.mark.rule("SU-4")
def test_supply_runs_only_over_explored_ground():
    game = play("(R) . . . . . . I . . . . . . .", fog=True)
    assert game["I"].supply == "isolated"
    assert game.move("I", 6).turn()["I"].supply == "supplied"


@pytest.mark.rule("SU-5")
def test_a_foreign_city_stops_supply_until_it_is_taken():
    game = play("(R) . I () . S")
    assert (game["S"].supply, line(game, 6)) == ("isolated", "SSS---")
    assert game.take("I", 3).turn()["S"].supply == "supplied"


@pytest.mark.rule("SU-5")
@pytest.mark.parametrize(
    ("upper", "fields", "supply"),
    [
        (".", {}, "isolated"),
        ("C", {}, "supplied"),
        (".", DETACHMENT, "supplied"),
        (".", ROUTED, "supplied"),
    ],
)
def test_a_zone_of_control_cuts_supply_unless_a_friend_stands_there(upper, fields, supply):
    drawing = f"""
        (R) . . {upper} {upper} . I
         . . ~ i ~ ~ (b)
    """
    rules = rules_with(NO_LUCK, clash={"recovery": 0})
    assert scene(drawing, rules=rules, i=fields).turn()["I"].supply == supply


@pytest.mark.rule("SU-5")
@pytest.mark.parametrize("enemy", ["c", "(*)"])
def test_any_enemy_unit_blocks_its_own_hex(enemy):
    assert play(f"(R) . {enemy} . I").turn()["I"].supply == "isolated"


@pytest.mark.rule("SU-5")
def test_a_zone_of_control_does_not_reach_over_water():
    drawing = """
        (R) ~ ~ ~ ~ I
         ~ ~ i ~ ~ (b)
    """
    assert scene(drawing, rules=NO_LUCK).turn()["I"].supply == "supplied"


@pytest.mark.rule("SU-6")
def test_a_depot_takes_a_turn_to_emplace_and_then_supplies_to_ten():
    game = play(out(7, "D") + " ." * 12).post("D", ExtendSupply(8))
    assert (game.turn()["D"].tile, game["D"].emplaced) == (8, False)
    assert (game.turn()["D"].emplaced, game["D"].posture) == (True, None)
    assert line(game, 25) == "S" * 19 + "eeeee-"


@pytest.mark.rule("SU-6")
def test_a_depot_that_moves_is_no_longer_a_source():
    game = play(out(8, "D"), D=EMPLACED).move("D", 7).turn()
    assert (game["D"].emplaced, line(game, 14)) == (False, "S" * 9 + "eeee-")


@pytest.mark.rule("SU-6", "SU-12")
def test_a_depot_does_not_emplace_while_something_unseen_cuts_it_off():
    game = play("(R) . . . . %i . . D . .").post("D", ExtendSupply(8)).turn(2)
    assert (game["D"].emplaced, game["D"].status) == (False, "resupplying")


@pytest.mark.rule("SU-7")
@pytest.mark.parametrize(("gap", "supply"), [(10, "supplied"), (11, "isolated")])
def test_a_depot_is_a_source_only_while_it_is_supplied(gap, supply):
    drawing = "(R)" + " ." * 7 + " D" + " ." * (gap - 1) + " D" + " ." * 9 + " I"
    assert play(drawing, D=EMPLACED, D2=EMPLACED).turn()["I"].supply == supply


@pytest.mark.rule("SU-7")
def test_a_cut_chain_fails_beyond_the_cut_and_comes_back():
    road = "(R)" + " ." * 7 + " D" + " ." * 9 + " D" + " ." * 9 + " I"
    bank = ". " + "~ " * 12 + ". " + "~ " * 15
    far = "~ " * 13 + "s " + "~ " * 14 + "(b)"
    game = scene(f"{road}\n{bank}\n{far}", rules=NO_LUCK, D=EMPLACED, D2=EMPLACED)

    def states():
        return [game.turn()[name].supply for name in ("D", "D2", "I")]

    assert states() == ["supplied"] * 3
    game.move("s", game.at(13, 1))
    assert states() == ["supplied", "isolated", "isolated"]
    game.move("s", game.at(13, 2))
    assert states() == ["supplied"] * 3


@pytest.mark.rule("SU-8")
@pytest.mark.parametrize(
    ("unit", "hexes", "moved"),
    [("A", 8, 4), ("A", 9, 3), ("A", 13, 2), ("I", 9, 1), ("I", 13, 1), ("C", 9, 1), ("C", 13, 1)],
)
def test_extended_costs_a_point_of_move_and_isolated_half(unit, hexes, moved):
    assert play(out(hexes, unit)).move(unit, hexes + 5).turn()[unit].tile == hexes + moved


@pytest.mark.rule("SU-8")
def test_a_very_fast_unit_has_exactly_half_its_move_when_isolated():
    fast = to_plain(NO_LUCK.units["armour"]) | {"move": 20}
    game = play(out(13, "A") + " ." * 8, rules_with(NO_LUCK, units={"armour": fast}))
    assert game.move("A", 26).turn()["A"].tile == 13 + 10


@pytest.mark.rule("SU-8", "SU-12")
def test_a_planned_march_slows_where_the_real_one_does():
    game = play(out(4, "A") + " ." * 12)
    picture = Picture.of(game.view())
    ends = turn_ends(picture, game["A"], range(5, 20), picture.supply)
    game.move("A", 19)
    assert [4 + end for end in ends] == [game.turn()["A"].tile for _ in ends] == [8, 12, 15, 17, 19]


@pytest.mark.rule("SU-8", "TN-5")
@pytest.mark.parametrize(("hexes", "expected"), [(8, 4), (12, 4), (13, 3)])
def test_an_isolated_unit_loses_a_point_of_initiative(hexes, expected):
    assert initiative(NO_LUCK, play(out(hexes, "I"))["I"]).total == expected


@pytest.mark.rule("SU-8")
@pytest.mark.parametrize(("hexes", "attack", "defence"), [(9, 70, 84), (13, 60, 72)])
@pytest.mark.parametrize(("attacker", "defender"), [("N", "i"), ("i", "N")])
def test_extended_fights_at_seven_eighths_and_isolated_at_three_quarters(
    hexes, attack, defence, attacker, defender
):
    def fight(hexes, attack, defence):
        kinds = {name: to_plain(NO_LUCK.units[name]) for name in ("marines", "infantry")}
        kinds["marines"] |= {"attack": attack, "defence": defence}
        kinds["infantry"] |= {"attack": 80, "defence": 96}
        game = play(f"(R) {'. ' * (hexes - 1)}N i .", rules_with(NO_LUCK, units=kinds))
        fought = game.attack(attacker, defender)
        return fought.attacker_harm, fought.defender_harm

    assert fight(hexes, 80, 96) == fight(8, attack, defence) != fight(8, 80, 96)


@pytest.mark.rule("SU-9")
@pytest.mark.parametrize(("hexes", "strength"), [(8, 70), (9, 50), (13, 50)])
def test_only_a_supplied_unit_repairs(hexes, strength):
    assert play(out(hexes, "I"), I={"strength": 50}).turn()["I"].strength == strength


@pytest.mark.rule("SU-10")
def test_an_isolated_unit_wastes_away_in_seven_turns():
    game = play(out(13, "I"))
    assert [game.turn()["I"].strength for _ in range(6)] == [100, 95, 85, 70, 50, 25]
    assert [(each.supply, each.loss) for each in game.events(Strained)] == [("isolated", 25)]
    assert [lost.fate for lost in game.turn().events(Lost)] == ["starved"]
    assert "I" not in game


@pytest.mark.rule("SU-10")
@pytest.mark.parametrize(("unit", "endurance"), [("N", 4), ("S", 12), ("C", 1), ("D", 1)])
def test_attrition_begins_when_endurance_is_spent(unit, endurance):
    game = play(out(13, unit))
    assert [game.turn(turns)[unit].strength for turns in (endurance, 1)] == [100, 95]


@pytest.mark.rule("SU-10")
def test_a_turn_in_extended_supply_starts_the_count_again():
    game = play(out(13, "I")).turn(3).move("I", 12).turn().move("I", 13)
    assert [game.turn()["I"].strength for _ in range(2)] == [85, 80]


@pytest.mark.rule("KN-8")
def test_a_besieger_counts_the_turns_for_which_an_enemy_has_been_cut_off():
    game = scene("i I (R) . . . (b)", rules=NO_LUCK)
    assert [game.turn().contact("i").detail.cut_off for _ in range(3)] == [1, 2, 3]


@pytest.mark.rule("SU-10", "UN-8")
def test_joining_does_not_shed_hunger():
    game = play(out(13, "II"), I={"strength": 60}, I2={"strength": 40, "cut_off": 3})
    assert game.order(Join(game.ids("I I2"))).turn()["I"].strength == 100 - 15


@pytest.mark.rule("SU-11")
@pytest.mark.parametrize(("beside", "strength"), [(". i", 100), ("i .", 85)])
def test_a_city_feeds_its_units_until_an_enemy_is_next_to_it(beside, strength):
    game = play(f"(IM) {beside}", cities={0: {"integration": 10}}).turn(3)
    assert (game["I"].supply, game["I"].strength, game["M"].strength) == ("isolated", strength, 100)


@pytest.mark.rule("SU-11")
def test_neutral_militia_never_starve():
    assert play("(R) I (*)").turn(8)["*"].strength == 100


@pytest.mark.rule("SU-12")
def test_a_worsening_state_is_reported_once():
    game = play(out(8, "I")).move("I", 9).turn()
    assert [(e.supply, e.loss, e.unseen) for e in game.events(Strained)] == [("extended", 0, False)]
    assert game.turn().events(Strained) == []


@pytest.mark.rule("SU-12")
@pytest.mark.parametrize(("ground", "overlay"), [("%", "SSSSSS"), (".", "SSS---")])
def test_an_unseen_cut_is_reported_as_such_and_the_overlay_does_not_show_it(ground, overlay):
    drawing = f"""
        (R) . . . . I
         . ~ ~ {ground} ~ ~
        ~ ~ ~ s . (b)
    """
    game = scene(drawing, rules=NO_LUCK)
    game.move("s", game.at(3, 1)).turn()
    reports = [(each.supply, each.unseen) for each in game.events(Strained)]
    assert (reports, line(game, 6)) == ([("isolated", ground == "%")], overlay)


@pytest.mark.rule("UN-11")
@pytest.mark.parametrize(("hexes", "refund"), [(8, 14), (9, 0)])
def test_a_refund_needs_supply(hexes, refund):
    game = play(out(hexes, "(I)"), cities={hexes: {"integration": 10}})
    assert game.order(Disband(game.ids("I"))).view().forces.manpower == refund
