"""Drafting Militia costs work in proportion to the number of cities."""

from ascii_scenes import NO_LUCK, scene
from everylastcity.sim.reckoning import city_production


def test_each_city_is_weighed_once_however_many_militia_are_drafted(monkeypatch):
    raw = {tile: {"integration": 0} for tile in range(2, 40, 2)}
    game = scene(" . ".join(["(R)"] * 20), rules=NO_LUCK, cities=raw, militia=True)
    works, weighed = city_production.effective_works, []
    monkeypatch.setattr(
        city_production, "effective_works", lambda *args: weighed.append(1) or works(*args)
    )
    cities = game.turn().view().forces.cities.values()
    assert sum(len(city.drafts) for city in cities) >= len(raw)
    assert len(weighed) == len(cities)
