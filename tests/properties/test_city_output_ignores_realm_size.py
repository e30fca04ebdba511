"""No city's output depends on how many cities its owner has."""

import pytest
from sample_game_states import SOAK

from ascii_scenes import NO_LUCK, scene
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.kernel.rng import stream
from everylastcity.sim.reckoning import city_production


def city_history(seed, others):
    """Return a city's first levy, then all its fields and figures for each later turn."""
    dice = stream(seed, "city")
    opening, closing = dice.choice(["()", "[]", "{}"])
    city = {
        "integration": dice.below(101),
        "population": dice.between(5, 20),
        "traits": tuple(sorted(dice.shuffled(NO_LUCK.traits)[: dice.below(3)])),
        "industry": dice.between(1, 2),
        "damage": dice.below(5),
        "queue": ("depot",),
        "repeat": True,
    }
    drawing = f"{opening}III{dice.choice(['', 'C'])}{closing} . {{R}}" + " . (R)" * others
    game, story = scene(drawing, rules=NO_LUCK, cities={0: city}), []
    story.append(game.turn().view().forces.manpower - 2 * others)
    for _ in range(12):
        report = advise(TurnProjection(game.turn().view())).cities[0]
        story.append((to_plain(game.city(0)), report.works, report.levy))
    return story


def check(seed):
    assert city_history(seed, 0) == city_history(seed, 3) == city_history(seed, 38)


@pytest.mark.parametrize("seed", range(60 if SOAK else 4))
def test_a_city_does_the_same_in_a_realm_of_two_five_or_forty(seed):
    check(seed)


def test_a_tax_on_size_is_caught(monkeypatch):
    total = city_production.total_levy
    monkeypatch.setattr(
        city_production, "total_levy", lambda r, f: total(r, f) - len(f.cities) // 10
    )
    with pytest.raises(AssertionError):
        check(0)
