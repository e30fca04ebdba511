"""docs/rules/units.md: the types, joining, splitting and disbanding."""

import pytest

from ascii_scenes import BLUE, DETACHMENT, DUG_IN, FIXED, NO_LUCK, RED, one_row_scene, scene
from everylastcity.protocol.events import Built, Fought, Harm
from everylastcity.protocol.order_refusals import Unable
from everylastcity.protocol.orders import Disband, Join, SetPosture, Split
from everylastcity.protocol.postures import Build, Explore, Take


def units(game):
    return list(game.view().forces.units.values())


def strengths(game):
    return [(unit.strength, unit.detachment) for unit in units(game)]


@pytest.mark.rule("UN-1")
@pytest.mark.parametrize(
    ("kind", "works", "manpower"),
    [
        ("militia", 24, 10),
        ("infantry", 40, 24),
        ("scout", 30, 6),
        ("artillery", 60, 12),
        ("armour", 120, 16),
    ],
)
def test_a_unit_costs_its_works_and_manpower_once(kind, works, manpower):
    def town(yard):
        return scene("(R)", cities={0: {"yard": yard}}, manpower=30).build(0, kind).turn()

    assert town(works - 7).events(Built) == []
    game = town(works - 6)
    (unit,) = units(game)
    assert (unit.type, unit.strength, unit.disorder, unit.clashes) == (kind, 100, 0, 0)
    assert unit.stance == (None if kind == "militia" else "advance")
    assert game.turn(2).view().forces.manpower == 30 - manpower + 3 * 2


@pytest.mark.rule("UN-1")
def test_the_types_have_their_standard_figures():
    figures = {
        name: (kind.move, kind.initiative, kind.sight, kind.attack, kind.defence, kind.range)
        for name, kind in FIXED.units.items()
    }
    assert figures == {
        "militia": (0, 1, 1, 0, 6, 1),
        "infantry": (2, 4, 2, 10, 12, 1),
        "scout": (4, 7, 3, 4, 5, 1),
        "artillery": (2, 6, 2, 16, 4, 2),
        "armour": (4, 5, 2, 30, 20, 1),
        "cadre": (1, 1, 1, 0, 0, 1),
        "depot": (1, 1, 1, 0, 0, 1),
        "partisan": (2, 4, 2, 8, 8, 1),
        "marines": (2, 4, 2, 13, 11, 1),
        "mechanised": (4, 5, 2, 17, 20, 1),
        "heavy_armour": (3, 4, 2, 44, 34, 1),
        "engineer": (2, 3, 2, 6, 8, 1),
        "flak": (2, 4, 2, 0, 6, 1),
        "paratroops": (2, 4, 2, 11, 11, 1),
        "rocket_artillery": (3, 6, 2, 24, 5, 3),
        "transport": (5, 3, 2, 0, 4, 1),
        "destroyer": (6, 6, 3, 14, 12, 1),
        "submarine": (4, 7, 2, 26, 7, 1),
        "cruiser": (5, 5, 3, 22, 22, 2),
        "battleship": (5, 4, 3, 40, 38, 3),
        "carrier": (5, 3, 3, 0, 20, 1),
        "fighter": (0, 9, 3, 6, 12, 1),
        "bomber": (0, 8, 2, 24, 7, 1),
    }


@pytest.mark.rule("UN-2")
def test_militia_stay_put_and_never_fire():
    game = scene("(M) . i").move("i", 1)
    assert game.game.apply(RED, SetPosture(game.ids("M"), Explore())) == Unable(1, "immobile")
    assert (game.turn().fires(), game.map()) == ([], "(M) i .")


@pytest.mark.rule("UN-3")
def test_a_scout_takes_only_a_city_that_its_seat_claims():
    assert scene("S ()", claims=[1]).take("S", 1).turn().map() == ". (S)"
    game = scene("S ()")
    assert game.game.apply(RED, SetPosture(game.ids("S"), Take(1))) == Unable(1, "claims_only")
    assert game.move("S", 1).turn().map() == "S ()"


@pytest.mark.rule("UN-3")
def test_a_scout_that_empties_a_city_does_not_advance_into_it():
    game = scene("S (*)", **{"*": {"disorder": 45}}).hunt("S", "*").turn()
    assert game.map() == "S ()"


@pytest.mark.rule("UN-5")
def test_armour_has_its_move_again_after_a_rout_but_not_its_attack():
    game = scene("+A . . . i . . .", i={"disorder": 60}).hunt("A", "i").turn()
    assert (game.fires(), game.map()) == (["attack"], "+ . . . . A i .")


@pytest.mark.rule("UN-5")
@pytest.mark.parametrize(
    ("attacker", "beside", "column"), [("A", "~", 3), ("A", "s", 1), ("I", "~", 1)]
)
def test_only_armour_moves_on_and_it_pays_for_the_hex_that_it_won(attacker, beside, column):
    game = scene(
        f"""
        ~ ~ . ~ ~ ~ ~
         {beside} . ~ ~ ~ ~ ~
        {attacker} +i . . . . ()
        """,
        i={"disorder": 70},
    )
    game.take(attacker, game.at(6, 2)).turn()
    assert (game["i"].routed, game[attacker].tile) == (True, game.at(column, 2))


@pytest.mark.rule("UN-6")
def test_a_cadre_moves_one_hex_and_takes_nothing():
    game = scene("(C) = = ()").move("C", 2, 3)
    assert [game.turn()["C"].tile for _ in range(3)] == [1, 2, 2]


@pytest.mark.rule("UN-7")
@pytest.mark.parametrize(
    ("before", "after"),
    [((30, 40, 20), [90]), ((70, 80, 10), [60, 100]), ((90, 90, 90), [100, 100, 70])],
)
def test_joining_pours_strength_into_the_fullest_first(before, after):
    names = ("I", "I2", "I3")
    game = scene("III", **{name: {"strength": n} for name, n in zip(names, before, strict=True)})
    game.order(Join(game.ids("I I2 I3")))
    assert [unit.strength for unit in units(game)] == after


@pytest.mark.rule("UN-7")
def test_militia_can_join_too():
    game = scene("[MM]", M={"strength": 60}, M2={"strength": 70})
    assert strengths(game.order(Join(game.ids("M M2")))) == [(30, False), (100, False)]


@pytest.mark.rule("UN-7")
def test_a_joined_unit_still_moves():
    game = scene("II . .", I={"strength": 60}, I2={"strength": 30})
    assert game.order(Join(game.ids("I I2"))).move("I", 2).turn().map() == ". . I"


@pytest.mark.rule("UN-8")
def test_strength_brings_its_disorder_and_experience():
    game = scene(
        "II", I=DUG_IN | {"strength": 60, "clashes": 7}, I2={"strength": 30, "disorder": 31}
    )
    unit = game.order(Join(game.ids("I I2")))["I"]
    assert (unit.strength, unit.disorder, unit.clashes, unit.dug_in) == (90, 11, 4, False)


@pytest.mark.rule("UN-9")
def test_a_split_shares_the_strength_and_ends_the_posture():
    game = scene("I .", I={"strength": 75}).move("I", 1)
    game.order(Split(*game.ids("I")))
    assert strengths(game) == [(38, True), (37, True)]
    assert game.turn().map() == "II ."


@pytest.mark.rule("UN-10")
def test_a_detachment_defends_but_takes_nothing():
    assert scene("i (I)", I=DETACHMENT).take("i", 1).turn().fires() == ["attack"]
    assert scene("I ()", I=DETACHMENT).move("I", 1).turn().map() == "I ()"
    assert scene("I c", I=DETACHMENT).move("I", 1).turn().map() == "I c"


@pytest.mark.rule("UN-10")
def test_two_detachments_make_a_whole_unit_and_a_third_stays_one():
    game = scene("III", I=DETACHMENT, I2=DETACHMENT, I3=DETACHMENT | {"strength": 20})
    assert strengths(game.order(Join(game.ids("I I2 I3")))) == [(100, False), (20, True)]
    weak = DETACHMENT | {"strength": 10}
    game = scene("II", I=weak, I2=weak)
    assert strengths(game.order(Join(game.ids("I I2"))).turn(3)) == [(80, False)]


@pytest.mark.rule("UN-11")
@pytest.mark.parametrize(
    ("drawing", "fields", "pool", "after"),
    [
        ("(I) .", {}, 0, 14),
        ("(I) .", {"strength": 10}, 0, 14),
        ("(I) .", DETACHMENT, 0, 7),
        ("(R) I", {}, 0, 0),
        ("(I) .", {}, 45, 50),
        ("(I) .", {}, 60, 60),
    ],
)
def test_disbanding_in_a_city_refunds_60_percent(drawing, fields, pool, after):
    game = scene(drawing, I=fields, manpower=pool)
    game.order(Disband(game.ids("I I")))
    assert (game.view().forces.manpower, units(game)) == (after, [])


@pytest.mark.rule("UN-11")
@pytest.mark.parametrize(("word", "refund"), [("(C)", 12), ("(Z) ~", 16)])
def test_a_refund_is_rounded_down(word, refund):
    # 60% of a Cadre's 20 Manpower is exactly 12, and 60% of a Battleship's 28 is 16.8.
    assert scene(word).order(Disband((1,))).view().forces.manpower == refund


@pytest.mark.rule("UN-9", "UN-10")
@pytest.mark.parametrize(
    ("word", "splits"), [("N", 1), ("W", 1), ("J", 1), ("F", 0), ("K", 0), ("~Y", 0), ("[L]", 0)]
)
def test_of_the_specialists_only_those_on_foot_split(word, splits):
    refusal = scene(word).refusal(Split(1))
    assert refusal == (None if splits else Unable(1, "cannot_split"))


@pytest.mark.rule("UN-10", "IN-1")
def test_a_detachment_of_engineers_does_not_build():
    game = scene("W").order(Split(1))
    assert game.refusal(SetPosture((1,), Build("fort", (0,)))) == Unable(1, "cannot_build")


@pytest.mark.rule("UN-13")
def test_a_barrage_disorders_every_defender_but_hurts_and_moves_only_one():
    game = scene("K S . iisd .", i={"disorder": 30}, i2={"disorder": 40}, s={"disorder": 90})
    game.hunt("K", "i").turn()
    fights = [(f.defender.type, f.result, f.defender_harm) for f in game.events(Fought, BLUE)]
    assert fights == [
        ("infantry", "retreated", Harm(12, 28)),
        ("infantry", "held", Harm(0, 28)),
        ("scout", "held", Harm(0, 10)),
    ]
    assert [game[name].tile for name in ("i", "i2", "s", "d")] == [4, 3, 3, 3]


@pytest.mark.rule("UN-4", "UN-5")
def test_mechanised_keeps_up_with_armour_but_neither_suffers_in_forest_nor_moves_on():
    game = scene("AE . . . .").move("A E", 4).turn()
    assert (game["A"].tile, game["E"].tile) == (4, 4)
    assert scene("E %i .").attack("E", "i").defender_harm.strength == 19
    game = scene("E s . . .", s={"disorder": 49}).hunt("E", "s").turn()
    assert (game["s"].routed, game["E"].tile) == (True, 1)


@pytest.mark.rule("SU-8")
def test_a_partisan_is_supplied_near_where_it_rose_and_infantry_is_not():
    game = one_row_scene("PI ^ ^ ^ ^", rules=NO_LUCK)
    assert (game["P"].supply, game["I"].supply) == ("supplied", "isolated")
