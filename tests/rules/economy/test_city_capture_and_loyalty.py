"""docs/rules/cities.md and occupation.md: the start, capture, Integration and Loyalty."""

import pytest

from ascii_scenes import BLUE, FIXED, RED, hulls, scene
from everylastcity.engine.game import Game
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.state_invariants import check_invariants
from everylastcity.protocol.events import Captured, Integrated
from everylastcity.protocol.game_setup import NEUTRAL, SeatSetup, Setup
from everylastcity.protocol.orders import Commit


@pytest.fixture
def opening():
    seats = (SeatSetup("Red", "human"), SeatSetup("Blue", "human"))
    game = Game.create(Setup("skirmish", "pangaea", 1, seats), FIXED, secret=0)
    check_invariants(game.rules, game.world, game.state)
    return game


@pytest.mark.rule("CT-1", "CT-9")
@pytest.mark.parametrize("seat", [RED, BLUE])
def test_a_seat_starts_with_a_capital_four_units_and_four_claims(opening, seat):
    view, home = opening.view(seat), opening.world.homelands[seat]
    forces = view.forces
    (capital,) = forces.cities.values()
    assert (capital.tile, capital.size, capital.integration) == (home.capital, "metropolis", 100)
    assert (capital.queue, capital.repeat) == (("infantry",), True)
    assert sorted((unit.type, unit.tile) for unit in forces.units.values()) == [
        (kind, home.capital) for kind in ("cadre", "infantry", "infantry", "scout")
    ]
    assert (view.turn, view.events, forces.manpower) == (1, (), 60)
    assert forces.loyalty == dict.fromkeys(forces.claims, 100)
    assert set(forces.claims) == {home.capital, *home.claims}


@pytest.mark.rule("CT-1", "CT-2")
def test_militia_hold_every_neutral_city_but_the_claims(opening):
    for seat in (RED, BLUE) * 3:
        assert opening.apply(seat, Commit(opening.state.turn)) is None
    neutral = opening.state.neutral
    claims = {tile for home in opening.world.homelands for tile in home.claims}
    assert len(neutral.cities) == 18
    for tile, city in neutral.cities.items():
        militia, population = {"town": (1, 20), "city": (2, 50), "metropolis": (3, 120)}[city.size]
        garrison = [unit.type for unit in neutral.units.values() if unit.tile == tile]
        assert garrison == ([] if tile in claims else ["militia"] * militia)
        assert (city.population, city.yard) == (population + 20 * ("granary" in city.traits), 0)


@pytest.mark.rule("MP-2")
def test_a_skirmish_is_36_by_28_hexes_and_for_two_seats(opening):
    assert (opening.world.grid.width, opening.world.grid.height) == (36, 28)
    three = (SeatSetup("Red", "human"),) * 3
    with pytest.raises(MapError, match="is for 2 seats, not 3"):
        Game.create(Setup("skirmish", "pangaea", 1, three), FIXED, secret=0)


@pytest.mark.rule("KN-7")
def test_a_seat_starts_knowing_its_homeland_and_the_atlas_but_not_its_rival(opening):
    view, (home, rival) = opening.view(RED), opening.world.homelands
    for tile in home.claims:
        assert view.knowledge.cities[tile].owner == NEUTRAL
        assert set(opening.world.grid.disc(tile, 1)) <= set(view.knowledge.ground)
    assert (len(view.atlas.regions), len(view.atlas.landmarks)) == (6, 6)
    assert rival.capital not in view.knowledge.ground


@pytest.mark.rule("CT-13", "CT-9")
def test_capture_empties_the_yard_and_starts_the_default_build():
    busy = {"yard": 100, "queue": ("armour",), "hulls": hulls("scout"), "population": 30}
    game = scene("I [b] . . . . (b)", cities={1: busy}, manpower=50).take("I", 1).turn()
    city = game.city(1)
    # The Yard holds only this turn's Works, which is a fifth of 12.
    assert (city.yard, city.queue, city.repeat, city.hulls) == (2, ("infantry",), True, ())
    assert (city.population, game.map()) == (30, ". [I] . . . . (b)")
    assert game.events(Captured, RED) == game.events(Captured, BLUE) == [Captured(1, RED, BLUE)]


@pytest.mark.rule("CT-13")
def test_a_city_falls_only_when_its_last_defender_has_gone():
    game = scene("I [**]", **{"*": {"disorder": 40}, "*2": {"disorder": 45}}).take("I", 1)
    assert game.turn().map() == "I [*]"


@pytest.mark.rule("CT-13")
def test_a_move_onto_an_empty_city_takes_it():
    assert scene("I . ()").move("I", 2).turn().map() == ". . (I)"


@pytest.mark.rule("OC-1")
@pytest.mark.parametrize(
    ("drawing", "rate"),
    [("(R) C", 3), ("[R]", 2), ("{R}", 1), ("(C)", 12), ("[C]", 8), ("{C}", 4), ("{CC}", 4)],
)
def test_integration_rises_faster_with_a_cadre(drawing, rate):
    assert (
        scene(f"{drawing} (R)", cities={0: {"integration": 10}}).turn().city(0).integration
        == 10 + rate
    )


@pytest.mark.rule("OC-1")
def test_integration_stops_at_100_and_is_reported_once():
    game = scene("(C)", cities={0: {"integration": 95}}).turn()
    assert (game.city(0).integration, game.events(Integrated)) == (100, [Integrated(0)])
    assert game.turn().events(Integrated) == []


def lost_and_retaken(red_holds):
    """Blue takes Red's Town at hex 2 and moves off, and Red takes it back."""
    game = scene("I . (R) i . . (R)", cities={2: red_holds}, I={"born": 1})
    game.move("i", 2).turn()
    assert game.city(2, BLUE).integration == 0 + 3
    return game.move("i", 3).turn().take("I", 2).turn()


@pytest.mark.rule("OC-17")
def test_a_city_starts_at_half_its_loyalty_to_the_captor():
    game = lost_and_retaken({"integration": 61})
    assert (game.city(2).integration, game.view().forces.loyalty[2]) == (30 + 3, 61)
    assert game.view(BLUE).forces.loyalty[2] == 6


@pytest.mark.rule("OC-17")
def test_a_claimant_gets_all_its_loyalty_back_at_once():
    assert lost_and_retaken({}).city(2).integration == 100
    assert scene("I []", claims=[1]).take("I", 1).turn().city(1).integration == 100


@pytest.mark.rule("OC-18")
def test_the_first_seat_to_integrate_a_city_claims_it():
    game = scene("(R)", cities={0: {"integration": 94}})
    assert [0 in game.turn().view().forces.claims for _ in range(2)] == [False, True]


@pytest.mark.rule("OC-18")
def test_a_claim_outlasts_a_rivals_integration():
    game = scene("(b)", cities={0: {"integration": 99}}, claims=[0]).turn()
    assert game.city(0, BLUE).integration == 100
    assert (0 in game.view(RED).forces.claims, 0 in game.view(BLUE).forces.claims) == (True, False)
