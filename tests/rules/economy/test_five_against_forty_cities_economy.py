"""The example that the economy is tuned to: five integrated cities against forty raw ones."""

from collections import Counter
from fractions import Fraction

import pytest

from ascii_scenes import STANDARD, STANDARD_NO_LUCK, rules_with, scene
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.engine.game import Game
from everylastcity.protocol.events import Built
from everylastcity.protocol.orders import Commit, Disband, SetQueue
from everylastcity.rules.works_and_manpower_income import manpower_in_units, total_levy, total_works
from everylastcity.session.session import scenario_setup

#: Each is a list of (class, Integration, how many).
SMALL = [("metropolis", 100, 1), ("city", 100, 2), ("town", 100, 2)]
BLITZER = [
    *[("metropolis", 100, 1), ("city", 100, 3), ("town", 100, 14)],
    *[("metropolis", 20, 6), ("city", 20, 13), ("town", 20, 3)],
]
DIGESTED = [("metropolis", 100, 7), ("city", 100, 16), ("town", 100, 17)]
RAW = [("metropolis", 100, 1), ("metropolis", 20, 6), ("city", 20, 16), ("town", 20, 17)]
#: Half of each class of the forty cities. The leftover city is a Town.
GOVERNED = [("metropolis", 100, 3), ("city", 100, 8), ("town", 100, 9)]
FIVE, FORTY = 0, 1


def empire(holdings, *, garrisoned=False, unrest=40, rules=STANDARD_NO_LUCK, **terms):
    """Return a row of cities, mixed so that all are supplied. Each raw one has `unrest`."""
    listed = [(size, level) for size, level, count in holdings for _ in range(count)]
    words, cities = [], {}
    for tile in range(len(listed)):
        size, level = listed[tile * 11 % len(listed)]
        opening, closing = {"town": "()", "city": "[]", "metropolis": "{}"}[size]
        militia = STANDARD.economy.cities[size].militia if garrisoned and level < 100 else 0
        cities[tile] = {"integration": level, "unrest": unrest if level < 100 else 0}
        words.append(opening + ("M" * militia or "R") + closing)
    return scene(" ".join(words), rules=rules, cities=cities, **terms)


def output(forces):
    return total_works(STANDARD, forces), total_levy(STANDARD, forces)


def mix(works, levy):
    """Return the numbers of Infantry and Armour per turn that use up both resources exactly."""
    foot, tank = STANDARD.units["infantry"], STANDARD.units["armour"]
    determinant = foot.manpower * tank.works - foot.works * tank.manpower
    infantry = Fraction(levy * tank.works - works * tank.manpower, determinant)
    return infantry, Fraction(works * foot.manpower - levy * foot.works, determinant)


@pytest.fixture(scope="module")
def opening():
    setup = scenario_setup(standard_scenarios()["five-against-forty"], ["human", "human"])
    return Game.create(setup, STANDARD, secret=0)


@pytest.mark.rule("CT-3", "CT-4")
@pytest.mark.parametrize(
    ("holdings", "works", "levy", "units_a_turn", "infantry_per_armour"),
    [(SMALL, 56, 26, 1.13, 7.32), (BLITZER, 240, 80, 3.71, 2.25), (DIGESTED, 434, 198, 8.62, 6.74)],
)
def test_an_empires_output(holdings, works, levy, units_a_turn, infantry_per_armour):
    game = empire(holdings)
    assert output(game.view().forces) == (works, levy)
    # With no garrisons Integration stands still, so the turn's levy is the one that was shown.
    forces = game.turn().view().forces
    assert (sum(city.yard for city in forces.cities.values()), forces.manpower) == (works, levy)
    infantry, armour = mix(works, levy)
    assert round(float(infantry + armour), 2) == units_a_turn
    assert round(float(infantry / armour), 2) == infantry_per_armour


@pytest.mark.rule("CT-26")
@pytest.mark.parametrize(
    ("seat", "holdings", "figures", "militia"),
    [(FIVE, SMALL, (56, 26), 0), (FORTY, BLITZER, (240, 80), 47)],
)
def test_the_scenario_is_the_example(opening, seat, holdings, figures, militia):
    forces = opening.view(seat).forces
    cities = forces.cities.values()
    held = Counter((city.size, city.integration) for city in cities)
    assert held == {(size, integration): count for size, integration, count in holdings}
    assert {(city.industry, city.traits) for city in cities} == {(1, ())}
    assert all(city.population == STANDARD.economy.cities[city.size].population for city in cities)
    assert output(forces) == figures
    assert sum(unit.type == "militia" for unit in forces.units.values()) == militia


@pytest.mark.rule("CT-26")
def test_eight_times_the_cities_give_little_over_three_times_the_units(opening):
    five, forty = (output(opening.view(seat).forces) for seat in (FIVE, FORTY))
    ratios = forty[0] / five[0], forty[1] / five[1], sum(mix(*forty)) / sum(mix(*five))
    assert [round(float(ratio), 1) for ratio in ratios] == [4.3, 3.1, 3.3]


@pytest.mark.rule("CT-26")
def test_a_played_turn_of_the_scenario_fills_the_yards_with_those_works(opening):
    game = Game.create(opening.setup, STANDARD, secret=0, world=opening.world)
    for seat in (FIVE, FORTY):
        assert game.apply(seat, Commit(1)) is None
    yards = [sum(c.yard for c in game.view(seat).forces.cities.values()) for seat in (FIVE, FORTY)]
    assert yards == [56, 240]


@pytest.mark.rule("CT-1", "OC-17")
def test_taking_the_homeland_gives_the_five_cities_at_once():
    game = scene("{R} I [] I [] I () I ()", rules=STANDARD_NO_LUCK, claims=[2, 4, 6, 8])
    game.take("I", 2).take("I2", 4).take("I3", 6).take("I4", 8)
    forces = game.turn().view().forces
    assert (total_works(STANDARD, forces), forces.manpower) == (56, 26)
    assert manpower_in_units(STANDARD, forces) == 4 * 24


@pytest.mark.rule("OC-7", "TH-7")
def test_the_raw_cities_call_for_47_militia_at_1128_works_and_470_manpower():
    game = empire(BLITZER, unrest=0, militia=True).turn()
    drafts = [tile for city in game.view().forces.cities.values() for tile in city.drafts]
    militia = STANDARD.units["militia"]
    assert (len(drafts), len(drafts) * militia.works) == (47, 1128)
    forces = game.turn(12).view().forces
    assert (len(forces.units), manpower_in_units(STANDARD, forces)) == (47, 470)


@pytest.mark.rule("OC-5")
def test_the_first_seven_cadre_cost_2625_works_and_350_manpower():
    game = empire([("metropolis", 100, 7)])
    for tile in range(7):
        game.build(tile, "cadre")
    prices = [city.locked for city in game.turn().view().forces.cities.values()]
    assert (sum(p.works for p in prices), sum(p.manpower for p in prices)) == (2625, 350)
    # The last, at 600 Works, takes 30 turns.
    assert [len(game.turn(turns).view().forces.units) for turns in (28, 1)] == [6, 7]


@pytest.mark.rule("OC-1")
@pytest.mark.parametrize(
    ("city", "turns"), [("(MC)", 9), ("[MMC]", 13), ("{MMMC}", 25), ("{MMM}", 100)]
)
def test_the_turns_that_it_takes_to_digest_a_city(city, turns):
    game = scene(
        f"{city} (R)", rules=STANDARD_NO_LUCK, cities={0: {"integration": 0, "unrest": 40}}
    )
    assert game.turn(turns - 1).city(0).integration < 100
    assert game.turn().city(0).integration == 100


@pytest.mark.rule("SU-10")
def test_a_pocket_surrenders_in_six_to_eight_turns():
    game = scene("(R) . . i I i (b)", rules=STANDARD_NO_LUCK)
    assert "I" in game.turn(5)
    assert "I" not in game.turn(3)


def infantry_built(holdings, turns, **terms):
    """Build Infantry everywhere and return how many are made.

    Each is disbanded with no refund, so room is no limit.
    """
    game, count = (
        empire(holdings, rules=rules_with(STANDARD_NO_LUCK, economy={"refund": 0}), **terms),
        0,
    )
    for tile in game.view().forces.cities:
        game.order(SetQueue(tile, ("infantry",), repeat=True))
    for _ in range(turns):
        built = [event.unit for event in game.turn().events(Built)]
        if new := tuple(unit.id for unit in built if unit.type == "infantry"):
            game.order(Disband(new))
        count += len(new)
    return count


@pytest.mark.rule("CT-3", "CT-4")
@pytest.mark.parametrize(
    ("forty", "terms"),
    [(RAW, {"garrisoned": True}), (BLITZER, {"militia": True}), (BLITZER, {})],
    ids=["raw with free garrisons", "blitzer raising its garrisons", "blitzer with none"],
)
def test_twenty_governed_cities_outbuild_forty_raw_ones(forty, terms):
    twenty, theirs = (output(empire(holdings).view().forces) for holdings in (GOVERNED, forty))
    assert sum(mix(*twenty)) > sum(mix(*theirs))
    assert infantry_built(GOVERNED, 20) > infantry_built(forty, 20, **terms)
