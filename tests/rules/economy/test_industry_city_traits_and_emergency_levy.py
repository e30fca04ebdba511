"""docs/rules/cities.md: Industry, traits, the Emergency Levy and the simplified ruleset."""

import pytest

from ascii_scenes import BLUE, FIXED, NO_LUCK, rules_with, scene
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.load_standard_pack import simplified
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.events import Upgraded
from everylastcity.protocol.order_refusals import Forbidden, Lacks, OverLimit, Unknown
from everylastcity.protocol.orders import Disband, EmergencyLevy, Retract, SetQueue


def city_with(word, *traits, rules=NO_LUCK, manpower=50, **fields):
    """Return a scene whose city at hex 0 has the given traits and fields."""
    return scene(word, rules=rules, cities={0: {"traits": traits} | fields}, manpower=manpower)


def cost(game, item):
    """Build an item in the city at hex 0, and return the Works that it cost."""
    game.build(0, item)
    paid = 0
    works = game.turn().city(0).yard
    while game.city(0).queue:
        paid += works
        game.turn()
    return paid + works - game.city(0).yard


@pytest.mark.rule("CT-18")
@pytest.mark.parametrize(
    ("word", "industry", "works"),
    [("(R)", 2, 7), ("[R]", 2, 15), ("[R]", 3, 18), ("{R}", 2, 25), ("{R}", 3, 30), ("{R}", 4, 40)],
)
def test_industry_multiplies_works(word, industry, works):
    assert city_with(word, industry=industry).turn().city(0).yard == works


@pytest.mark.rule("CT-18")
@pytest.mark.parametrize(
    ("item", "level", "works", "manpower"),
    [("marines", 2, 50, 24), ("mechanised", 3, 80, 20), ("heavy_armour", 4, 170, 18)],
)
def test_each_level_unlocks_a_type(item, level, works, manpower):
    short = city_with("{R}", industry=level - 1)
    assert short.refusal(SetQueue(0, (item,))) == Lacks("industry", level - 1, level)
    game = city_with("{R}", industry=level, manpower=120)
    assert cost(game, item) == works
    forces = game.view().forces
    assert ([u.type for u in forces.units.values()], forces.manpower) == ([item], 132 - manpower)


@pytest.mark.rule("CT-19")
@pytest.mark.parametrize(
    ("word", "industry", "works"),
    [
        ("(R)", 1, 4 * 6),
        ("[R]", 1, 4 * 12),
        ("[R]", 2, 5 * 12),
        ("{R}", 2, 5 * 20),
        ("{R}", 3, 10 * 20),
    ],
)
def test_the_next_level_costs_4_5_or_10_times_base_works(word, industry, works):
    game = city_with(word, industry=industry, manpower=0)
    assert cost(game, "industry") == works
    assert game.city(0).industry == industry + 1
    assert game.events(Upgraded) == [Upgraded(0, industry + 1)]


@pytest.mark.rule("CT-19")
@pytest.mark.parametrize(("word", "most"), [("(R)", 2), ("[R]", 3), ("{R}", 4)])
def test_each_class_has_a_highest_industry(word, most):
    game = city_with(word)
    assert game.refusal(SetQueue(0, ("industry",) * most)) == OverLimit("industry", most)
    assert game.refusal(SetQueue(0, ("industry",) * (most - 1))) is None


@pytest.mark.rule("CT-19")
def test_industry_needs_a_settled_city_and_does_not_repeat():
    order = SetQueue(0, ("industry",))
    assert city_with("[R]", integration=49).refusal(order) == Lacks("integration", 49, 50)
    repeated = SetQueue(0, ("industry",), repeat=True)
    assert city_with("[R]").refusal(repeated) == Forbidden("not_repeatable")


@pytest.mark.rule("CT-19")
def test_a_queue_can_hold_a_type_after_the_industry_for_it():
    game = city_with("{R}")
    assert game.refusal(SetQueue(0, ("marines", "industry"))) == Lacks("industry", 1, 2)
    # 80 Works at 20 a turn, and then 50 at 25.
    assert game.build(0, "industry", "marines").turn(4 + 1).map() == "{R}"
    assert game.turn().map() == "{N}"


@pytest.mark.rule("CT-20")
@pytest.mark.parametrize(
    ("queue", "left"), [(("marines", "cadre", "armour"), ("armour",)), (("industry",), ())]
)
def test_what_can_no_longer_be_built_is_dropped(queue, left):
    city = city_with("[MM] (R)", integration=20, queue=queue, repeat=True).turn().city(0)
    assert (city.queue, city.repeat, city.locked) == (left, bool(left), None)


@pytest.mark.rule("CT-13", "CT-21", "KN-6")
def test_industry_and_traits_pass_to_a_captor_who_sees_the_industry_only_close_up():
    fields = {"industry": 2, "traits": ("quarry",)}
    game = scene("(R) . . . I . [b] (b)", cities={6: fields}, fog=True)
    known = game.view().knowledge.cities[6]
    assert (known.traits, known.industry) == (("quarry",), None)
    assert game.move("I", 5).turn().view().knowledge.cities[6].industry == 2
    city = game.take("I", 6).turn().city(6)
    assert (city.traits, city.industry) == (("quarry",), 2)


@pytest.mark.rule("CT-21")
@pytest.mark.parametrize(
    ("hexes", "owner", "gain"), [(12, "RR", 12), (13, "RR", 8), (12, "bb", 8), (11, "RR", 12)]
)
def test_an_academy_speeds_its_owners_cities_within_12(hexes, owner, gain):
    academy = {"traits": ("academy",)}
    cities = {0: {"integration": 10}, hexes: academy, hexes + 1: academy}
    drawing = f"[MMC] (R) {'. ' * (hexes - 2)}({owner[0]}) ({owner[1]})"
    assert scene(drawing, rules=NO_LUCK, cities=cities).turn().city(0).integration == 10 + gain


@pytest.mark.rule("CT-21", "CL-6")
def test_a_citadel_makes_a_town_as_strong_as_a_metropolis():
    def harm(word, *traits):
        return scene(f"I {word}", cities={1: {"traits": traits}}).attack("I", "*").defender_harm

    assert harm("(*)", "citadel") == harm("{*}") != harm("(*)")


@pytest.mark.rule("CT-21", "OC-10")
def test_a_citadel_adds_20_unrest_on_capture():
    game = scene("(R) I ()", rules=NO_LUCK, cities={2: {"traits": ("citadel",)}})
    assert game.take("I", 2).turn().city(2).unrest == 30 + 20 - 4


@pytest.mark.rule("CT-21")
@pytest.mark.parametrize(("industry", "works"), [(1, 15), (3, 22)])
def test_a_quarry_adds_3_base_works(industry, works):
    assert city_with("[R]", "quarry", industry=industry).turn().city(0).yard == works


@pytest.mark.rule("CT-21")
@pytest.mark.parametrize(
    ("traits", "item", "works"),
    [(("harbour",), "transport", 45), ((), "transport", 60), (("harbour",), "artillery", 60)],
)
def test_a_harbour_builds_ships_at_three_quarters(traits, item, works):
    assert cost(city_with("[R]", *traits), item) == works


@pytest.mark.rule("CT-21")
def test_a_foundry_cheapens_industry_and_raises_its_limit():
    assert cost(city_with("[R]", "foundry"), "industry") == 4 * 12 * 2 // 3
    assert cost(city_with("[R]", "foundry", industry=3), "industry") == 10 * 12 * 2 // 3
    for word, most in (("(R)", 3), ("{R}", 4)):
        game = city_with(word, "foundry", industry=most)
        assert game.refusal(SetQueue(0, ("industry",))) == OverLimit("industry", most)


@pytest.mark.rule("CT-21")
def test_a_granary_holds_20_more_population():
    assert city_with("(R)", "granary", population=38).turn(8).city(0).population == 40


@pytest.mark.rule("CT-21")
def test_a_crossroads_reaches_4_further():
    supply = Picture.of(city_with("(R)" + " ." * 20 + " (b)", "crossroads").view()).supply
    assert (max(supply.supplied), max(supply.extended)) == (12, 18)


@pytest.mark.rule("CT-21")
@pytest.mark.parametrize(("traits", "sight"), [((), 3), (("observatory",), 5)])
def test_an_observatory_sees_2_further(traits, sight):
    game = scene("(R)" + " ." * 8 + " (b)", cities={0: {"traits": traits}}, fog=True)
    assert max(game.view().knowledge.sight) == sight


@pytest.mark.rule("UN-12")
def test_marines_attack_across_a_river_with_no_penalty():
    def harm(drawing):
        return scene(drawing).attack(drawing[0], "i").defender_harm

    assert harm("N | i .") == harm("N i .")
    assert harm("I | i .") != harm("I i .")


@pytest.mark.rule("CT-23")
def test_an_emergency_levy_trades_population_for_manpower_for_good():
    game = city_with("[R]", manpower=0).order(EmergencyLevy(0))
    city = game.city(0)
    assert (city.population, city.unrest, game.view().forces.manpower) == (40, 25, 20)
    assert game.turn(6).city(0).population == 40


@pytest.mark.rule("CT-23", "TN-2")
def test_an_emergency_levy_can_be_taken_back():
    game = city_with("[R]", manpower=0)
    before = to_plain(game.view())
    assert to_plain(game.order(EmergencyLevy(0)).order(Retract()).view()) == before


@pytest.mark.rule("CT-24")
@pytest.mark.parametrize(
    ("word", "fields", "refusal"),
    [
        ("[R]", {"integration": 49}, Lacks("integration", 49, 50)),
        ("[R]", {"integration": 50}, None),
        ("[R]", {"population": 19}, Lacks("population", 19, 20)),
        ("[R]", {"population": 20}, None),
        ("[R] i", {}, Forbidden("enemy_adjacent")),
        ("[R] . i", {}, None),
        ("[R]", {"manpower": 31}, OverLimit("pool", 50)),
        ("[R]", {"manpower": 30}, None),
        ("[b]", {}, Unknown("own_city", 0)),
    ],
)
def test_what_an_emergency_levy_needs(word, fields, refusal):
    assert city_with(word, **{"manpower": 0} | fields).refusal(EmergencyLevy(0)) == refusal


@pytest.mark.rule("CT-24")
def test_a_city_rests_30_turns_between_levies():
    rules = rules_with(NO_LUCK, economy={"least_pool_cap": 1000})
    game = city_with("[R]", rules=rules).order(EmergencyLevy(0))
    assert game.refusal(EmergencyLevy(0)) == Lacks("rest", 0, 30)
    assert game.turn(29).refusal(EmergencyLevy(0)) == Lacks("rest", 29, 30)
    assert game.turn().order(EmergencyLevy(0)).city(0).population == 30


@pytest.mark.rule("CT-23", "CT-24")
def test_a_captor_inherits_the_levy_and_the_rest_from_it():
    game = scene("[R] . i (R)", rules=NO_LUCK).order(EmergencyLevy(0)).take("i", 0).turn(4)
    assert (game.city(0, BLUE).population, game.city(0, BLUE).levy_wait) == (40, 26)


@pytest.mark.rule("CT-25")
def test_the_simplified_ruleset_builds_from_works_alone():
    game = scene("{A}", rules=simplified(FIXED)).build(0, "infantry", repeat=True).turn(4)
    assert (game.map(), game.city(0).hulls) == ("{AII}", ())
    assert game.refusal(EmergencyLevy(0)) == Forbidden("no_manpower")
    assert game.order(Disband(game.ids("A"))).view().forces.manpower == 0
