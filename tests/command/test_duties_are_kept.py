"""docs/rules/command.md: no automatic job takes a unit from a duty."""

from dataclasses import replace

import pytest
from unit_order_helpers import all_halts, amend, form, reactions

from ascii_scenes import EMPLACED, NO_LUCK, one_row_scene, scene
from everylastcity.protocol.city_standing_orders import REALM
from everylastcity.protocol.orders import SetTheatre
from everylastcity.protocol.postures import (
    Build,
    Defend,
    Embark,
    Escort,
    ExtendSupply,
    Ferry,
    HoldLine,
    Hunt,
    Move,
)

RAW = {0: {"integration": 10}}


@pytest.mark.rule("CO-32")
@pytest.mark.parametrize(
    ("city", "fields", "stay"),
    [
        ("(II)", {}, ["infantry"]),
        ("(MII)", {}, ["militia"]),
        ("[III]", RAW, ["infantry", "infantry"]),
        ("(MMC)", RAW, ["militia", "militia", "cadre"]),
        ("(MC)", {}, ["militia"]),
    ],
)
def test_a_ferry_leaves_a_city_what_it_needs(city, fields, stay):
    game = one_row_scene(f"{city} ~T : ~ . .", rules=NO_LUCK, cities=fields)
    units = game.post("T", Ferry(0, 4)).turn(4).view().forces.units.values()
    assert [unit.type for unit in units if unit.tile == 0] == stay


@pytest.mark.rule("CO-33")
@pytest.mark.parametrize(
    ("job", "goes"),
    [
        (lambda game: Escort(game["C"].id), False),
        (lambda game: Escort(game["A"].id), True),
        (lambda _: HoldLine((1,)), False),
        (lambda _: Defend(1, 0), True),
        (lambda _: Build("fort", (1,)), False),
    ],
)
def test_a_unit_that_is_tied_to_its_job_leaves_an_empty_city_alone(job, goes):
    game = scene("(R) WCA (i) . .", reflexes=True, A={"stance": "hold"})
    game.post("W", job(game)).turn().move("i", 4).turn(2)
    assert (2 in game.view().forces.cities) == goes


@pytest.mark.rule("CO-33")
@pytest.mark.parametrize(("ward", "answers"), [("C", []), ("I", [Hunt])])
def test_the_escort_of_a_cadre_does_not_go_after_a_gun(ward, answers):
    game = scene(f"s ~ A{ward} . . k ~ S", reflexes=True)
    game.post("A", Escort(game[ward].id)).hunt("k", "A").turn()
    assert [type(each.posture) for each in [game["A"].response] if each] == answers


@pytest.mark.rule("CO-33")
@pytest.mark.parametrize(("fields", "goes"), [(RAW, False), ({}, True)])
def test_a_garrison_is_not_left_short_for_an_empty_city(fields, goes):
    game = scene("[MI] ()", rules=NO_LUCK, reflexes=True, cities=fields).turn(2)
    assert (1 in game.view().forces.cities) == goes


@pytest.mark.rule("CO-10")
def test_a_worn_depot_stays_emplaced():
    game = scene("(R) . D . (o)", reflexes=True, D=EMPLACED | {"strength": 50})
    game.hunt("o", "D").turn()
    assert (game["D"].strength < 40, reactions(game)) == (True, [])


@pytest.mark.rule("CO-34", "CO-15")
def test_a_formation_leaves_its_depot_emplaced():
    game = form(scene("(R) ID . . . . ."), "I D", Defend(6, 0))
    assert game.post("D", ExtendSupply(1)).turn(3)["D"].emplaced
    amend(game, tasks=(replace(game.view().forces.formations[0].tasks[0], posture=Move((4,))),))
    assert game.turn(2)["D"].emplaced


@pytest.mark.rule("CO-34")
def test_a_formation_leaves_a_member_aboard_the_ship_that_it_was_told_to_board():
    game = form(one_row_scene(". . I ~T"), "I", Defend(0, 0))
    assert game.post("I", Embark(game["T"].id)).turn(3)["I"].aboard == game["T"].id


@pytest.mark.rule("CO-34")
def test_a_formation_recalls_the_defender_of_a_city_only_when_the_enemy_has_gone():
    game = form(scene(". . . I (R) . . i . . . . . . ."), "I", Defend(0, 0)).move("I", 4)
    assert game.turn(3)["I"].tile == 4
    assert game.move("i", 14).turn(8)["I"].tile == 0


@pytest.mark.rule("CO-35")
@pytest.mark.parametrize("sent", ["rally", "formation"])
def test_a_recruit_stays_while_it_is_the_only_defender_of_a_threatened_city(sent):
    game = scene(". . . . [R] . . i . . . . . . .", manpower=50, cities={4: {"yard": 39}})
    if sent == "rally":
        game.order(SetTheatre(REALM, replace(game.view().forces.theatres[REALM], rally=0)))
    else:
        form(game, "", Defend(0, 0), theatre=REALM)
    assert all_halts(game.build(4, "infantry"), 4) == ["last_defender"]
    (recruit,) = game.move("i", 14).turn(8).view().forces.units.values()
    assert recruit.tile == 0
