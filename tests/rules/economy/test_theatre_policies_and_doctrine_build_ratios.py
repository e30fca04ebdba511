"""docs/rules/theatres.md: defaults, Theatres and Doctrines."""

from collections import Counter
from dataclasses import replace

import pytest

from ascii_scenes import NO_LUCK, hulls, scene
from everylastcity.content.ruleset_schema import Doctrine
from everylastcity.kernel.dataclass_serialization import from_plain
from everylastcity.protocol.city_standing_orders import REALM, DefaultQueue, Theatre, TheatreBlock
from everylastcity.protocol.events import Built
from everylastcity.protocol.order_refusals import Forbidden, OverLimit, Unbuildable, Unknown
from everylastcity.protocol.orders import Disband, SetDefault, SetDoctrine, SetTheatre
from everylastcity.protocol.postures import Govern, Rally

COMBINED_ARMS, FOOT, STEEL = 0, 1, 2
GUNS = Doctrine("Guns", {"artillery": 1})
RAW = {"integration": 10}


def around(number, centre, radius=0, **settings):
    return SetTheatre(number, Theatre(f"No. {number}", centre=centre, radius=radius, **settings))


def realm(**settings):
    return SetTheatre(REALM, Theatre("The realm", **settings))


def captured(word, *orders, traits=(), claims=()):
    """Give some orders, capture a city, and return its queue and whether that repeats."""
    game = scene(f"(R) I {word}", cities={2: {"traits": traits}}, claims=claims)
    for order in orders:
        game.order(SetDefault(order) if isinstance(order, DefaultQueue) else order)
    city = game.take("I", 2).turn().city(2)
    return city.queue, city.repeat


def drafts(game):
    return {tile: city.drafts for tile, city in game.view().forces.cities.items() if city.drafts}


@pytest.mark.rule("TH-1")
@pytest.mark.parametrize(
    ("word", "traits", "item"),
    [
        ("()", (), "scout"),
        ("[]", (), "artillery"),
        ("[]", ("quarry",), "armour"),
        ("{}", ("granary", "quarry"), "depot"),
    ],
)
def test_a_captured_city_adopts_the_default_that_fits_it_best(word, traits, item):
    defaults = [
        DefaultQueue("metropolis", "quarry", ("depot",)),
        DefaultQueue(None, "quarry", ("armour",)),
        DefaultQueue("city", None, ("artillery",)),
        DefaultQueue(None, None, ("scout",)),
    ]
    assert captured(word, *defaults, traits=traits) == ((item,), False)


@pytest.mark.rule("TH-1")
def test_a_default_is_replaced_by_another_of_its_kind_and_removed_by_an_empty_one():
    first, second = (
        DefaultQueue("town", None, (item,), repeat=True) for item in ("scout", "armour")
    )
    assert captured("()", first, second) == (("armour",), True)
    assert captured("()", first, DefaultQueue("town", None, ())) == (("infantry",), True)


@pytest.mark.rule("TH-2")
def test_a_city_leaves_out_what_it_cannot_build():
    default = DefaultQueue(None, None, ("militia", "militia", "industry", "marines"), repeat=True)
    assert captured("()", default) == (("militia", "infantry"), True)
    assert captured("[]", default, claims=[2]) == (default.queue, True)


@pytest.mark.rule("TH-2")
def test_under_a_doctrine_a_default_does_not_repeat():
    policy = SetDoctrine(5, GUNS), realm(doctrine=5)
    assert captured("()", *policy) == (("artillery",), False)
    default = DefaultQueue(None, None, ("militia", "scout"), repeat=True)
    assert captured("()", *policy, default) == (("militia",), False)


@pytest.mark.rule("TH-3", "TH-4")
def test_a_city_is_in_the_highest_numbered_theatre_that_covers_it_or_else_the_realm():
    game = scene("""
        (R) (R) (R) (R) (R)
         (R) (R) (R) (R) (b)
    """)
    for number, item in ((3, "scout"), (4, "armour"), (5, "artillery")):
        game.order(SetDoctrine(number, Doctrine(item, {item: 1})))
    game.order(around(7, 2, 1, doctrine=5))
    game.order(SetTheatre(2, Theatre("West", blocks=(TheatreBlock(6, 0),), doctrine=4)))
    game.order(realm(doctrine=3))
    assert [city.queue[0] for city in game.view().forces.cities.values()] == [
        *("armour", "artillery", "artillery", "artillery", "scout"),
        *("armour", "artillery", "artillery", "scout"),
    ]


@pytest.mark.rule("TH-5", "CT-10")
@pytest.mark.parametrize(
    ("order", "first"),
    [(around(1, 2, priority=1), 2), (around(1, 0, priority=3), 1), (around(1, 2), 0)],
)
def test_hulls_are_crewed_by_priority_and_then_by_hex(order, first):
    cities = {tile: {"hulls": hulls("infantry")} for tile in range(3)}
    game = scene("(R) (R) (R)", cities=cities, manpower=24).order(order).turn()
    assert [built.unit.tile for built in game.events(Built)] == [first]


@pytest.mark.rule("TH-6")
def test_new_combat_units_go_to_their_theatres_rally_point():
    cities = {0: {"hulls": hulls("scout", "cadre")}, 5: {"hulls": hulls("scout")}}
    game = scene("(R) . . . . (R)", cities=cities, manpower=50).order(around(1, 0, rally=3)).turn()
    assert [unit.posture for unit in game.view().forces.units.values()] == [
        Rally(3),
        Govern(),
        None,
    ]
    assert game.turn().map() == "(C) . . S . (S)"


@pytest.mark.rule("TH-7")
def test_a_theatre_raises_militia_even_where_other_units_keep_order():
    game = scene("{R} . [IM]", rules=NO_LUCK, cities={2: RAW}, militia=True, manpower=50)
    assert drafts(game.turn()) == {0: (2,)}
    assert (game.turn(6).map(), drafts(game)) == ("{R} . [IMM]", {})


@pytest.mark.rule("TH-7")
@pytest.mark.parametrize(("integration", "count"), [(10, 3), (50, 2), (75, 0)])
def test_it_drafts_only_what_the_garrison_calls_for(integration, count):
    cities = {1: {"integration": integration}}
    game = scene("{R} {R}", rules=NO_LUCK, cities=cities, militia=True).turn()
    assert sum(drafts(game).values(), ()) == (1,) * count


@pytest.mark.rule("TH-7")
def test_the_switch_is_each_theatres_own():
    game = scene("{R} (R) (R)", rules=NO_LUCK, cities={1: RAW, 2: RAW}, militia=True)
    assert drafts(game.order(around(1, 1, militia=False)).turn()) == {0: (2,)}


@pytest.mark.rule("TH-8")
@pytest.mark.parametrize(
    ("theatre", "waiting", "expected"),
    [
        (around(1, 4), (), {0: (3,), 1: (3,)}),
        (around(1, 3, 1), (), {2: (3, 3)}),
        (around(1, 3), (), {0: (3,), 1: (3,)}),
        (around(1, 4), ("infantry", "infantry"), {1: (3, 3)}),
    ],
)
def test_a_draft_goes_to_the_city_that_would_finish_it_soonest(theatre, waiting, expected):
    cities = {0: {"hulls": hulls(*waiting)}, 3: RAW}
    game = scene("{R} [R] (R) [R] .", rules=NO_LUCK, cities=cities, militia=True)
    assert drafts(game.order(theatre).turn()) == expected


@pytest.mark.rule("TH-8")
def test_an_isolated_city_builds_its_own_militia():
    game = scene("(R)" + " ." * 13 + " [R] (b)", rules=NO_LUCK, cities={14: RAW}, militia=True)
    assert drafts(game.turn()) == {14: (14, 14)}


def built_over(game, count):
    """Return the types of the next `count` units built. Each is disbanded to make room."""
    types = []
    while len(types) < count:
        for built in game.turn().events(Built):
            types.append(built.unit.type)
            game.order(Disband((built.unit.id,)))
    return types


@pytest.mark.rule("TH-9")
def test_a_city_builds_its_doctrines_ratio():
    game = scene("{R}", manpower=120).order(realm(doctrine=COMBINED_ARMS))
    assert Counter(built_over(game, 16)) == {"infantry": 12, "artillery": 2, "armour": 2}


@pytest.mark.rule("TH-9")
def test_the_first_units_of_a_theatre_are_already_a_mix():
    game = scene(" ".join(["(R)"] * 8)).order(realm(doctrine=COMBINED_ARMS))
    first = Counter(city.queue[0] for city in game.view().forces.cities.values())
    assert first == {"infantry": 6, "artillery": 1, "armour": 1}


@pytest.mark.rule("TH-9")
@pytest.mark.parametrize(
    ("doctrine", "ratio"),
    [
        (COMBINED_ARMS, {"infantry": 6, "armour": 1, "artillery": 1}),
        (STEEL, {"infantry": 4, "armour": 2, "artillery": 1}),
    ],
)
def test_the_standard_doctrines_have_their_ratios(doctrine, ratio):
    game = scene(" ".join(["(R)"] * 56) + " (b)").order(realm(doctrine=doctrine))
    first = Counter(city.queue[0] for city in game.view().forces.cities.values())
    assert first == {kind: 56 * share // sum(ratio.values()) for kind, share in ratio.items()}


@pytest.mark.rule("TH-9")
def test_a_city_follows_a_doctrine_as_far_as_it_can():
    game = scene("{R}", manpower=120).order(SetDoctrine(9, Doctrine("Elite", {"marines": 3})))
    assert game.order(realm(doctrine=9)).turn().city(0).queue == ()
    game.order(SetDoctrine(9, Doctrine("Elite", {"marines": 3, "scout": 1})))
    assert built_over(game, 3) == ["scout"] * 3


@pytest.mark.rule("TH-10")
def test_a_city_given_a_doctrine_finishes_its_queue_but_stops_repeating():
    game = scene("{R}", manpower=120).build(0, "scout", repeat=True).order(realm(doctrine=FOOT))
    assert built_over(game, 3) == ["scout", "infantry", "infantry"]
    assert built_over(game.build(0, "scout", repeat=True), 3) == ["scout"] * 3
    assert game.build(0).city(0).queue == ("infantry",)


@pytest.mark.rule("TH-11")
@pytest.mark.parametrize("order", [SetTheatre(1, None), SetDoctrine(5, None), around(1, 0)])
@pytest.mark.parametrize(
    ("own", "after"), [((), ("artillery",)), (("militia",), ("militia", "infantry"))]
)
def test_a_city_that_loses_its_doctrine_does_not_fall_idle(order, own, after):
    game = scene("{R}").order(SetDoctrine(5, GUNS)).order(around(1, 0, doctrine=5)).build(0, *own)
    city = game.order(order).turn().city(0)
    assert (city.queue, city.repeat) == (after, True)


@pytest.mark.rule("TH-3", "TH-4", "TH-9", "TH-1", "TN-3")
@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        (SetTheatre(REALM, None), Forbidden("whole_realm")),
        (around(REALM, 0), Forbidden("whole_realm")),
        (realm(blocks=(TheatreBlock(0, 1),)), Forbidden("whole_realm")),
        (around(1, 0, doctrine=9), Unknown("doctrine", 9)),
        (around(1, 2), Unknown("hex", 2)),
        (around(1, 0, rally=-1), Unknown("hex", -1)),
        (around(1, 0, blocks=(TheatreBlock(0, 5),)), Unknown("hex", 5)),
        (SetDoctrine(3, Doctrine("Myth", {"dragon": 1})), Unbuildable("dragon")),
        (SetDoctrine(3, Doctrine("Rabble", {"partisan": 1})), Unbuildable("partisan")),
        (SetDoctrine(3, Doctrine("Clerks", {"cadre": 1})), Forbidden("not_doctrinal")),
        (SetDefault(DefaultQueue(None, "volcano", ("scout",))), Unknown("trait", 0)),
        (SetDefault(DefaultQueue(None, None, ("dragon",))), Unbuildable("dragon")),
        (SetDefault(DefaultQueue(None, None, ("scout",) * 9)), OverLimit("queue", 8)),
        (
            SetDefault(DefaultQueue(None, None, ("militia",), repeat=True)),
            Forbidden("not_repeatable"),
        ),
    ],
    ids=repr,
)
def test_a_policy_that_cannot_be_is_refused(order, refusal):
    assert scene("(R) (b)").refusal(order) == refusal


@pytest.mark.rule("TH-12")
def test_a_doctrine_raises_industry_before_it_builds_its_ratio():
    steel = Doctrine("Steel", {"mechanised": 1}, industry=3)
    game = scene("{R}", manpower=120).order(SetDoctrine(5, steel)).order(realm(doctrine=5))
    queues = [game.city(0).queue, *(game.turn().city(0).queue for _ in range(12))]
    assert list(dict.fromkeys(queues)) == [("industry",), ("mechanised",)]
    assert game.city(0).industry == 3


@pytest.mark.rule("TH-12")
@pytest.mark.parametrize("fields", [{"integration": 10}, {"industry": 2}])
def test_a_city_that_cannot_raise_its_industry_builds_units(fields):
    game = scene("(R)", cities={0: fields}).order(SetDoctrine(5, replace(GUNS, industry=4)))
    assert game.order(realm(doctrine=5)).city(0).queue == ("artillery",)


@pytest.mark.rule("TH-12")
def test_a_doctrine_stored_without_industry_raises_none_and_a_level_must_exist():
    stored = from_plain(Doctrine, {"name": "Guns", "ratio": {"artillery": 1}})
    game = scene("{R}").order(SetDoctrine(5, stored)).order(realm(doctrine=5))
    assert game.city(0).queue == ("artillery",)
    assert game.refusal(SetDoctrine(5, replace(GUNS, industry=5))) == OverLimit("industry", 4)
