"""Every mission and scenario can be won, with each of its medals, and not by ending turns alone.

The solutions are in `solutions/`. They play against the present AI, as a Captain unless they
name another Rank.
"""

import runpy
from pathlib import Path

import pytest

from everylastcity.rules.prices import price
from everylastcity.rules.works_and_manpower_income import effective_works
from everylastcity.workshop.built_in_scenarios import built_in_scenarios
from scenario_player import ScenarioPlayer

LIBRARY = built_in_scenarios()
SOLUTIONS = [
    each
    for path in sorted((Path(__file__).parent / "solutions").glob("*.py"))
    for each in runpy.run_path(str(path)).values()
    if hasattr(each, "terms")
]
#: Each medal must be earned under one of these. Ending turns alone is tried under the first two.
LUCKS = range(8)
SEATS = [
    (key, seat)
    for key, entry in LIBRARY.items()
    for seat in range(2 if entry.scenario.kind == "two_people" else 1)
]


@pytest.mark.parametrize(("key", "seat"), SEATS)
def test_it_is_won_by_legal_orders_with_every_medal(key, seat):
    scenario = LIBRARY[key].scenario
    missing = {o.key for o in scenario.objectives if (o.seat, o.role) == (seat, "medal")} | {
        "a win"
    }
    solutions = [s for s in SOLUTIONS if (s.key, s.terms.get("seat", 0)) == (key, seat)]
    for luck in LUCKS if scenario.luck else LUCKS[:1]:
        for solution in solutions:
            player = ScenarioPlayer(key, luck, **solution.terms).play(solution)
            if player.has_won:
                missing -= {"a win", *player.view.script.medals}
            if not missing:
                return
    pytest.fail(f"no solution earned {sorted(missing)}")


@pytest.mark.parametrize("rival", ["cadet", "captain"])
@pytest.mark.parametrize(("key", "seat"), SEATS)
def test_it_is_not_won_by_ending_turns_alone(key, seat, rival):
    scenario, campaign = LIBRARY[key].scenario, LIBRARY[key].campaign
    # Every help that an earlier mission can bring.
    won = [mission.key for mission in campaign.missions] if campaign else []
    for luck in LUCKS[: 2 if scenario.luck else 1]:
        assert not ScenarioPlayer(key, luck, rival, seat, won).play(lambda _: None).has_won


@pytest.mark.parametrize(("key", "seat"), SEATS)
def test_no_city_starts_on_something_that_it_could_not_finish(key, seat):
    view = ScenarioPlayer(key, seat=seat).view
    for city in (each for each in view.forces.cities.values() if each.queue):
        works = effective_works(view.rules, city).total * (view.last_turn - 1)
        assert price(view.rules, city, city.queue[0], 0).works <= works, city.tile
