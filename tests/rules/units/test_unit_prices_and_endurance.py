"""docs/rules/units.md: the price, Industry and endurance of every type of unit."""

import pytest

from ascii_maps import UNIT_TYPES
from ascii_scenes import FIXED, NO_LUCK, scene
from everylastcity.protocol.order_refusals import Lacks
from everylastcity.protocol.orders import SetQueue

#: The Works, Manpower and Industry that the rulebook gives for each type that can be built.
PRICES = {
    "militia": (24, 10, 1),
    "scout": (30, 6, 1),
    "engineer": (40, 12, 2),
    "infantry": (40, 24, 1),
    "flak": (50, 8, 2),
    "marines": (50, 24, 2),
    "paratroops": (55, 24, 3),
    "artillery": (60, 12, 1),
    "depot": (60, 4, 1),
    "mechanised": (80, 20, 3),
    "rocket_artillery": (110, 10, 4),
    "armour": (120, 16, 1),
    "cadre": (150, 20, 1),
    "heavy_armour": (170, 18, 4),
    "transport": (60, 6, 1),
    "destroyer": (80, 10, 2),
    "submarine": (100, 6, 3),
    "cruiser": (140, 16, 3),
    "carrier": (180, 26, 4),
    "battleship": (240, 28, 4),
    "fighter": (70, 4, 2),
    "bomber": (110, 6, 3),
}
#: The Works that a Metropolis makes in a turn, by its Industry.
METROPOLIS_WORKS = {1: 20, 2: 25, 3: 30, 4: 40}
METROPOLIS_LEVY = 12


def port_metropolis(**fields):
    return scene("{R} ~ (b)", cities={0: fields}, manpower=50)


def test_every_type_that_can_be_built_has_a_price_here():
    assert set(PRICES) == {name for name, kind in FIXED.units.items() if kind.buildable}


@pytest.mark.rule("UN-1", "CT-18")
@pytest.mark.parametrize("kind", PRICES)
def test_a_type_is_built_for_exactly_its_works_and_manpower(kind):
    works, manpower, industry = PRICES[kind]

    def forces_after_paying(total):
        yard = total - METROPOLIS_WORKS[industry]
        game = port_metropolis(industry=industry, yard=yard, queue=(kind,))
        return game.turn().view().forces

    assert forces_after_paying(works - 1).units == {}
    forces = forces_after_paying(works)
    assert [unit.type for unit in forces.units.values()] == [kind]
    assert forces.manpower == 50 - manpower + METROPOLIS_LEVY


@pytest.mark.rule("CT-18")
@pytest.mark.parametrize("kind", [kind for kind in PRICES if PRICES[kind][2] > 1])
def test_a_type_is_refused_one_level_below_its_industry(kind):
    needed = PRICES[kind][2]
    refusal = port_metropolis(industry=needed - 1).refusal(SetQueue(0, (kind,)))
    assert refusal == Lacks("industry", needed - 1, needed)


#: The endurance of each type that moves, with the hex that it is drawn on.
ENDURANCE = {
    **dict.fromkeys(["I", "G", "A", "C", "D", "E", "H", "W", "F", "K", "@L", "@O"], 1),
    **dict.fromkeys(["N", "J"], 4),
    "S": 12,
    **dict.fromkeys(["~T", "~Y", "~U", "~Q", "~Z", "~V"], 20),
}


@pytest.mark.rule("SU-10")
@pytest.mark.parametrize("word", ENDURANCE, ids=lambda word: UNIT_TYPES[word[-1]])
def test_an_isolated_unit_loses_strength_only_after_its_endurance(word):
    name = word[-1]
    game = scene(f"(R) (b) . {word}", rules=NO_LUCK, **{name: {"cut_off": ENDURANCE[word] - 1}})
    assert [game.turn()[name].strength for _ in range(2)] == [100, 95]
