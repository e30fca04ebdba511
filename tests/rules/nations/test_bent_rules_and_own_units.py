"""docs/rules/nations.md: bent rules and own units, in drawn scenes."""

from dataclasses import replace

import pytest

from ascii_scenes import BLUE, DUG_IN, NO_LUCK, NO_LUCK_OR_SUPPLY, RED, scene
from everylastcity import Advisor
from everylastcity.advisor.combat.unit_matchups import matchup_odds
from everylastcity.advisor.economy.build_choices import build_choices
from everylastcity.advisor.economy.conquest_cost import cost_of_conquest
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.content.nation_schema import Bend
from everylastcity.content.ruleset_schema import Doctrine
from everylastcity.content.seat_nations import with_seat_nations
from everylastcity.content.terrain_bits import PLAINS
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.city_standing_orders import DefaultQueue
from everylastcity.protocol.order_refusals import Forbidden, Unable, Unbuildable
from everylastcity.protocol.orders import SetDefault, SetDoctrine, SetQueue, Split
from everylastcity.protocol.postures import Govern
from everylastcity.rules.city_stats import supply_reach
from everylastcity.rules.clash_combat_formula import ClashSetting, Exchange
from everylastcity.rules.explained_figures import FigurePart
from everylastcity.rules.prices import cadre_price, price, works_price
from everylastcity.rules.unit_capabilities import initiative
from everylastcity.rules.works_and_manpower_income import effective_works, levy


def bent(*bends, seat=RED, rules=NO_LUCK_OR_SUPPLY):
    """Return rules in which one seat plays a nation with these Bends, and the other none."""
    nation = replace(rules.nations["cantons"], bends=bends)
    seats = ["cantons" if number == seat else None for number in (RED, BLUE)]
    return with_seat_nations(replace(rules, nations={"cantons": nation}), seats)


def playing(red, blue=None, rules=NO_LUCK_OR_SUPPLY):
    return with_seat_nations(rules, (red, blue))


def powers(game, attacker, defender):
    setting = ClashSetting(PLAINS, PLAINS, None, 0, 0)
    return Exchange(game.game.rules, game[attacker], game[defender], setting, "attack").powers()


@pytest.mark.rule("NA-3")
def test_a_bent_defence_is_a_part_of_the_figure_and_only_in_its_case_and_for_its_seat():
    rules = bent(Bend("defence", "dug_in", times=2000))
    game = scene("(R) I I i i (b)", rules=rules, I=DUG_IN, i=DUG_IN)
    own, moving, rival = (powers(game, *pair)[1] for pair in (("i", "I"), ("i", "I2"), ("I", "i")))
    assert own.parts == (*rival.parts, FigurePart("nation", "times", 2000))
    assert own.total == 2 * rival.total
    assert "nation" not in [part.term for part in moving.parts]


@pytest.mark.rule("NA-3")
def test_a_rivals_bent_defence_is_in_the_fight_and_in_its_preview():
    losses = []
    for times in (1000, 2000):
        rules = bent(Bend("defence", "dug_in", times=times), seat=BLUE)
        game = scene("(R) . I i . (b)", rules=rules, i=DUG_IN)
        foreseen = matchup_odds(game.view().rules, "infantry", "infantry", PLAINS, dug_in=True)
        game.attack("I", "i")
        losses.append((100 - game["i"].strength, foreseen))
    assert losses[1][0] < losses[0][0]
    assert losses[1][1] != losses[0][1]


@pytest.mark.rule("NA-3")
def test_attack_and_initiative_are_bent_by_domain_and_by_supply():
    bends = Bend("attack", "unsupplied", times=1500), Bend("initiative", "sea", add=3)
    rules = bent(*bends, rules=NO_LUCK)
    game = scene(f"(R) ~Y I {'. ' * 20}I i (b)", rules=rules)
    assert FigurePart("nation", "times", 1500) in powers(game, "I2", "i")[0].parts
    assert "nation" not in [part.term for part in powers(game, "I", "i")[0].parts]
    raised = [initiative(rules, game[n]).total - rules.units[game[n].type].initiative for n in "YI"]
    assert raised == [3, 0]


@pytest.mark.rule("NA-4")
def test_a_rule_about_cities_follows_the_owner():
    rules = bent(Bend("levy", times=1500), Bend("reach", add=4))
    game = scene("(R) I [b] . [R] i (b)", rules=rules).take("I", 2).take("i", 4).turn()
    taken, lost = (replace(c, integration=100) for c in (game.city(2), game.city(4, BLUE)))
    assert 2 * levy(rules, taken).total == 3 * levy(rules, lost).total - 1
    assert levy(rules, taken).parts[-1] == FigurePart("nation", "times", 1500)
    assert supply_reach(rules, taken).total == supply_reach(rules, lost).total + 4


@pytest.mark.rule("NA-3")
def test_a_bent_reach_supplies_further():
    drawing = f"(R) {'. ' * 9}I {'. ' * 10}(b)"
    reaches = (bent(Bend("reach", add=more), rules=NO_LUCK) for more in (0, 4))
    assert [scene(drawing, rules=rules)["I"].supply for rules in reaches] == [
        "extended",
        "supplied",
    ]


@pytest.mark.rule("NA-5")
def test_added_works_are_base_works_and_the_cost_of_conquest_counts_them():
    rules = bent(Bend("works", "port", add=4))
    game = scene(
        f"~ [R] I [] {'~ ' * rules.sea.least_sea}(b)", rules=rules, cities={1: {"industry": 3}}
    )
    city = rules.economy.cities["city"].works
    assert effective_works(rules, game.city(1)).total == (city + 4) * 3 // 2
    foreseen = cost_of_conquest(TurnProjection(game.view()), 3).works
    assert FigurePart("nation", "add", 4) in foreseen.parts
    assert effective_works(rules, game.take("I", 3).turn().city(3)).parts[:2] == foreseen.parts[:2]


@pytest.mark.rule("NA-5")
@pytest.mark.parametrize(("city", "gain", "calm"), [("[MM]", 5, 7), ("[M]", 0, -3)])
def test_added_integration_needs_the_garrison_and_added_unrest_does_not(city, gain, calm):
    rules = bent(Bend("integration", add=3), Bend("unrest", add=-3), rules=NO_LUCK)
    cities = {0: {"integration": 10, "unrest": 30}}
    after = scene(f"{city} (R) . . . . (b)", rules=rules, cities=cities).turn().city(0)
    assert (after.integration - 10, 30 - after.unrest) == (gain, calm)


@pytest.mark.rule("NA-5")
def test_a_bent_price_is_paid_and_explained_but_militia_cost_what_they_did():
    rules = bent(Bend("price", times=500))
    game = scene("[R] . (b)", rules=rules, manpower=50)
    choices = {each.type: each for each in build_choices(TurnProjection(game.view()), game.city(0))}
    usual, half = rules.units["infantry"].works, choices["infantry"]
    assert half.works.parts == (
        FigurePart("base", "add", usual),
        FigurePart("nation", "times", 500),
    )
    assert (half.price.works, choices["militia"].price.works) == (
        usual // 2,
        rules.units["militia"].works,
    )
    assert not game.build(0, "infantry").turn(half.turns - 1).view().forces.units
    assert game.turn().view().forces.units


@pytest.mark.rule("NA-6")
def test_the_rise_in_price_is_scaled_for_every_type_of_cadre():
    rules = playing("regency")
    city, step = scene("[R] . (b)", rules=rules).city(0), rules.nations["regency"].bends[0].times
    for item in ("cadre", "wardens"):
        base, usual = (
            rules.units[item].works,
            price(rules, replace(city, nation=None), item, 10).works,
        )
        figure = works_price(rules, city, item, 10)
        assert figure.total == base + (usual - base) * step // 1000
        assert [part.term for part in figure.parts] == ["base", "other_cadre", "nation"]
    assert cadre_price(rules, "regency", 10) == price(rules, city, "wardens", 10)
    assert cadre_price(rules, None, 0).works == rules.units["cadre"].works


@pytest.mark.rule("NA-7")
@pytest.mark.parametrize("rival", [None, "commune"])
def test_only_its_nation_builds_an_own_unit(rival):
    game = scene("[R] . . [b]", rules=playing("steppe", rival), manpower=50)
    for seat, tile in ((RED, 0), (BLUE, 3)):
        orders = (
            SetQueue(tile, ("riders",)),
            SetDoctrine(9, Doctrine("Horse", {"riders": 1})),
            SetDefault(DefaultQueue(None, None, ("riders",))),
        )
        refusal = None if seat == RED else Unbuildable("riders")
        assert [game.refusal(order, seat) for order in orders] == [refusal] * 3
        offered = build_choices(TurnProjection(game.view(seat)), game.city(tile, seat))
        assert {"riders", "infantry"} & {each.type for each in offered} == (
            {"riders", "infantry"} if seat == RED else {"infantry"}
        )
    assert [unit.type for unit in game.turn(6).view().forces.units.values()] == ["riders"]


@pytest.mark.rule("NA-8")
@pytest.mark.parametrize(("integration", "job"), [(10, Govern), (100, type(None))])
def test_wardens_are_built_as_cadre_and_begin_on_govern_if_needed(integration, job):
    cities = {1: {"integration": integration}}
    game = scene("[R] (R) . . (b)", rules=playing("regency"), manpower=50, cities=cities)
    assert game.refusal(SetQueue(1, ("wardens",))) == Forbidden("too_small")
    [unit] = game.build(0, "wardens").turn(6).view().forces.units.values()
    assert (unit.type, unit.stance, type(unit.posture)) == ("wardens", "advance", job)
    assert game.refusal(Split(unit.id)) == Unable(unit.id, "cannot_split")


@pytest.mark.rule("NA-8")
def test_wardens_take_a_town_and_then_garrison_and_govern_it_alone():
    rules = playing("regency", rules=NO_LUCK)
    game = scene("(R) I () . . . . . (b)", rules=rules, I={"type": "wardens"}).take("I", 2).turn()
    before = game.city(2)
    after = game.turn().city(2)
    with_cadre = rules.economy.cities["town"].integration_with_cadre
    assert (after.integration - before.integration, after.unrest < before.unrest) == (
        with_cadre,
        True,
    )


@pytest.mark.rule("NA-7")
def test_a_bots_advisor_offers_only_its_own_nations_unit():
    game = scene("[R] I i [b]", rules=playing("steppe", "commune"), i={"type": "volunteers"})
    red, blue = (Advisor(to_plain(game.view(seat))) for seat in (RED, BLUE))
    own = {"riders", "volunteers"}
    assert (own & set(red.buildable(0)), own & set(blue.buildable(3))) == (
        {"riders"},
        {"volunteers"},
    )


@pytest.mark.rule("NA-8")
def test_wardens_with_no_city_to_govern_need_orders_though_a_cadre_does_not():
    game = scene("[R] I C . (b)", rules=playing("regency"), I={"type": "wardens"})
    reports = advise(TurnProjection(game.view())).units
    assert [reports[number].needs_orders for number in game.ids("I C")] == [True, False]
