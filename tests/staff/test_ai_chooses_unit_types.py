"""The Staff values unit types by their odds against what it has seen, whatever they are called."""

from dataclasses import replace

import pytest
from run_ai_in_test_scene import ScenePlayer

from ascii_scenes import NO_LUCK_OR_SUPPLY, STANDARD, STANDARD_NO_LUCK_OR_SUPPLY, scene
from everylastcity.staff.ai_memory_between_turns import Memory
from everylastcity.staff.ai_tuning_parameters import habits_of
from everylastcity.staff.production.force_value import ForceValue


def gain(name, seen=(), owned=(), domain="land"):
    memory = Memory(enemy_types=dict.fromkeys(seen, 1000))
    return ForceValue(STANDARD, habits_of("marshal"), memory, 0, domain, owned).gain(name)


def first_build(drawing="{M} . . .", rules=STANDARD_NO_LUCK_OR_SUPPLY, manpower=120, **habits):
    game = scene(drawing, rules=rules, manpower=manpower, cities={0: {"port": False}})
    return ScenePlayer(game, industry_value=0, **habits).plan().city(0).queue


def test_guns_are_worth_more_against_a_slow_enemy():
    slow, fast = (
        gain("artillery", [enemy]) / gain("infantry", [enemy]) for enemy in ("infantry", "armour")
    )
    assert slow > fast


def test_bombers_are_worth_less_against_flak():
    assert gain("bomber", ["infantry", "flak"]) < gain("bomber", ["infantry"]) / 2


def test_submarines_are_worth_less_against_sonar():
    hunted, unseen = (
        gain("submarine", [enemy], domain="sea") / gain("cruiser", [enemy], domain="sea")
        for enemy in ("destroyer", "battleship")
    )
    assert hunted < unseen


def test_an_army_wants_what_it_lacks():
    foot, guns = ["infantry"] * 20, ["artillery"] * 20
    assert gain("artillery", owned=foot) > gain("artillery", owned=guns)
    assert gain("infantry", owned=guns) > gain("infantry", owned=foot)


def test_it_builds_militia_when_the_enemy_could_walk_in():
    assert first_build("{R} . . i") == ("militia",)


def test_it_spares_manpower_when_that_is_short():
    hungry = (first_build(manpower=pool, levy_price=400)[0] for pool in (120, 0))
    ample, short = (STANDARD.units[name].manpower / STANDARD.units[name].works for name in hungry)
    assert short < ample


@pytest.mark.parametrize(("works", "built"), [(30, True), (400, False)])
def test_it_builds_a_packs_type_if_that_is_good_for_its_price(works, built):
    rules = NO_LUCK_OR_SUPPLY
    pikes = replace(rules.units["infantry"], name="Pikes", works=works, defence=20)
    rules = replace(rules, units=rules.units | {"pikes": pikes})
    assert (first_build(rules=rules) == ("pikes",)) == built


def test_its_likes_can_hold_it_to_one_type():
    assert first_build(likes={"others": 0, "armour": 100}) == ("armour",)
