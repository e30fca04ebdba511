"""docs/rules/cities.md: scenarios, and what every seat starts with for governing."""

from dataclasses import replace

import pytest

from ascii_scenes import STANDARD, rules_with
from everylastcity.content.load_standard_pack import simplified
from everylastcity.content.scenarios import CityHolding, standard_scenarios
from everylastcity.engine.game import Game
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.state_invariants import check_invariants
from everylastcity.protocol.city_standing_orders import REALM, Theatre
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.protocol.postures import Govern
from everylastcity.session.session import scenario_setup

EXAMPLE = standard_scenarios()["five-against-forty"]
FIVE, FORTY = EXAMPLE.sides


def opened(scenario=EXAMPLE, seats=2, rules=STANDARD):
    game = Game.create(scenario_setup(scenario, ["human"] * seats), rules, secret=0)
    check_invariants(game.rules, game.world, game.state)
    return game


@pytest.mark.rule("CT-26")
def test_each_side_opens_with_its_army_and_its_cadre_at_work():
    game = opened()
    forces = game.view(1).forces
    types = [unit.type for unit in forces.units.values()]
    assert [types.count(each) for each in ("infantry", "artillery", "armour")] == [10, 2, 4]
    cadre = [unit for unit in forces.units.values() if unit.type == "cadre"]
    assert sorted(unit.born for unit in cadre) == [0] + [1] * 7
    assert len({unit.posture.city for unit in cadre} - {None}) == 8
    assert (game.view(0).forces.manpower, forces.manpower, game.last_turn) == (260, 120, 120)
    integrated = {tile for tile, city in forces.cities.items() if city.integration == 100}
    assert set(forces.claims) == integrated


@pytest.mark.rule("CT-26", "CT-25")
def test_a_scenario_under_the_simplified_ruleset_has_no_manpower():
    assert opened(rules=simplified(STANDARD)).view(0).forces.manpower == 0


@pytest.mark.rule("CT-26", "CT-2")
def test_cities_that_no_side_is_dealt_are_neutral_and_units_with_no_room_are_left_out():
    small = replace(FIVE, holdings=(CityHolding("town", 100, 1),), units={"infantry": 5})
    game = opened(replace(EXAMPLE, sides=(small, small)))
    assert len(game.state.neutral.cities) == 43
    assert [unit.type for unit in game.view(0).forces.units.values()] == ["infantry"] * 3


@pytest.mark.rule("CT-26")
def test_a_side_s_ships_start_in_its_ports():
    navy = replace(FORTY, units={"destroyer": 2})
    forces = opened(replace(EXAMPLE, sides=(FIVE, navy))).view(1).forces
    ships = [unit for unit in forces.units.values() if unit.type == "destroyer"]
    assert [forces.cities[ship.tile].port for ship in ships] == [True, True]


@pytest.mark.rule("CT-26")
@pytest.mark.parametrize(
    ("side", "seats", "message"),
    [
        (FIVE, 3, "is for 2 seats, not 3"),
        (replace(FIVE, units={"dragon": 1}), 2, "has units of an unknown type, 'dragon'"),
        (replace(FIVE, holdings=(CityHolding("town", 100, 6),)), 2, "deals out more cities than"),
    ],
)
def test_a_scenario_that_cannot_be_set_up_says_why(side, seats, message):
    with pytest.raises(MapError, match=f"Five against forty {message}"):
        opened(replace(EXAMPLE, sides=(side, FORTY)), seats)


@pytest.mark.rule("TH-4", "TH-5", "TH-7", "TH-9", "UN-6")
def test_a_seat_starts_with_the_realm_three_doctrines_and_no_cadre():
    seats = (SeatSetup("Red", "human"), SeatSetup("Blue", "human"))
    forces = Game.create(Setup("skirmish", "pangaea", 1, seats), STANDARD, 0).view(0).forces
    assert forces.theatres == {REALM: Theatre("The realm", priority=2, militia=True)}
    assert [each.name for each in forces.doctrines.values()] == ["Combined arms", "Foot", "Steel"]
    assert "cadre" not in [unit.type for unit in forces.units.values()]


@pytest.mark.rule("PO-18")
def test_a_cadre_that_a_pack_starts_a_seat_with_is_on_govern():
    seats = (SeatSetup("Red", "human"), SeatSetup("Blue", "human"))
    rules = rules_with(STANDARD, economy={"starting_units": ["infantry", "cadre"]})
    forces = Game.create(Setup("skirmish", "pangaea", 1, seats), rules, 0).view(0).forces
    assert [unit.posture for unit in forces.units.values() if unit.posture] == [Govern()]


@pytest.mark.rule("CT-26")
def test_the_order_in_which_a_side_lists_its_units_makes_no_difference():
    counts = [("scout", 1), ("armour", 2)]
    sides = [replace(FIVE, units=dict(each)) for each in (counts, counts[::-1])]
    games = [opened(replace(EXAMPLE, sides=(side, FORTY))) for side in sides]
    first, second = ([(u.id, u.type, u.tile) for u in game.state.units()] for game in games)
    assert first == second
