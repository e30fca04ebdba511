"""No city's output depends on how many cities its owner has."""

import pytest
from positions import SOAK

from everylastcity.advisor.advice import advise
from everylastcity.advisor.prospects import Prospects
from everylastcity.engine import yards
from everylastcity.kernel.rng import stream
from everylastcity.kernel.schema import to_plain
from scenes import ECONOMY, scene


def career(seed, others):
    """A city's every field and figure, turn by turn, and what it adds to the pool in the first."""
    dice = stream(seed, "city")
    opening, closing = dice.choice(["()", "[]", "{}"])
    city = {
        "integration": dice.below(101),
        "population": dice.between(5, 20),
        "traits": tuple(sorted(dice.shuffled(ECONOMY.traits)[: dice.below(3)])),
        "industry": dice.between(1, 2),
        "damage": dice.below(5),
        "queue": ("depot",),
        "repeat": True,
    }
    drawing = f"{opening}III{dice.choice(['', 'C'])}{closing} . {{R}}" + " . (R)" * others
    game, story = scene(drawing, rules=ECONOMY, cities={0: city}), []
    story.append(game.turn().view().forces.manpower - 2 * others)
    for _ in range(12):
        report = advise(Prospects(game.turn().view())).cities[0]
        story.append((to_plain(game.city(0)), report.works, report.levy))
    return story


def check(seed):
    assert career(seed, 0) == career(seed, 3) == career(seed, 38)


@pytest.mark.parametrize("seed", range(60 if SOAK else 4))
def test_a_city_does_the_same_in_a_realm_of_two_five_or_forty(seed):
    check(seed)


def test_a_tax_on_size_is_caught(monkeypatch):
    total = yards.total_levy
    monkeypatch.setattr(yards, "total_levy", lambda r, f: total(r, f) - len(f.cities) // 10)
    with pytest.raises(AssertionError):
        check(0)
