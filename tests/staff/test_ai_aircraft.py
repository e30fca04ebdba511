"""The Staff builds and flies aircraft, and answers the enemy's."""

import pytest
from run_ai_in_test_scene import BUSY, ScenePlayer, planned, played

from ascii_scenes import BLUE, scene
from everylastcity.protocol.orders import SetPosture
from everylastcity.protocol.postures import Intercept, Recon, Refit, Strike

ARMY = " III III III I . . . . . . (b)"


def test_a_bomber_strikes_the_city_that_the_army_is_before():
    game = played(1, "(O) . . . III . [mm] . i", cities={0: BUSY})
    assert game["O"].posture == Strike(6)
    assert "strike" in game.fires()


def test_it_looks_at_an_objective_that_is_out_of_sight():
    assert planned("(L) I . . . . . (m)", cities={0: BUSY})["L"].posture == Recon(7)


def test_it_explores_from_the_air():
    game = played(1, "(L) ~ ~ ~ ~ ~ ~ ~ ~ (b)", fog=True, cities={0: BUSY})
    assert 9 in game.view().knowledge.cities


def test_a_worn_aircraft_stays_on_the_ground():
    assert planned("(O) . i", O={"strength": 30})["O"].posture == Refit()


def test_aircraft_are_no_threat_to_a_city_on_the_ground():
    game = planned("() . . . [I] . @o . .", claims=(0,), cities={4: BUSY})
    assert game["I"].posture.city == 0


def bombed(drawing, turns, **details):
    player = ScenePlayer(scene(drawing, **details), industry_value=0, home_guard=0)
    bombers = [unit.id for unit in player.game.view(BLUE).forces.units.values()]
    player.game.order(SetPosture(tuple(bombers), Strike(0)), BLUE)
    player.play(turns)
    return player


def test_a_fighter_covers_the_place_that_was_bombed():
    game = bombed("[MI] . . (L) ~ ~ ~ ~ ~ ~ (o)", 2, cities={0: BUSY, 3: BUSY}).game
    assert game["L"].posture == Intercept(0)
    assert "intercept" in game.fires(BLUE)


def test_it_builds_flak_when_it_is_bombed_again_and_again():
    drawing = "{MMM} III III ~ ~ ~ ~ (ooo)"
    game = bombed(drawing, 16, manpower=60, cities={0: {"industry": 2, "port": False}}).game
    assert "flak" in [unit.type for unit in game.view().forces.units.values()]


@pytest.mark.parametrize(
    ("drawing", "item"),
    [
        ("{R}" + ARMY, "fighter"),
        ("{L} III III III I . . . (b)", "bomber"),
        ("{L}" + ARMY, "artillery"),
    ],
    ids=["a lookout first", "a bomber", "the war is out of its range"],
)
def test_a_big_army_gets_aircraft(drawing, item):
    game = scene(drawing, manpower=40, cities={0: {"industry": 3, "port": False}})
    player = ScenePlayer(
        game, troops_per_fighter=10, industry_value=0, air_value=900, gun_value=300
    )
    assert player.plan().city(0).queue == (item,)


def test_aircraft_go_for_a_transport_before_troops():
    assert planned("(O) i ~t ~ (b)", cities={0: BUSY})["O"].posture == Strike(2)


def test_aircraft_leave_a_base_that_could_be_overrun():
    game = played(1, "(R) . . . . . (O) . iii", cities={0: BUSY, 6: BUSY})
    assert game["O"].tile == 0


def test_an_idle_aircraft_goes_aboard_a_carrier():
    game = played(2, "(L) ~ ~V ~ ~", cities={0: BUSY})
    assert game["L"].aboard == game["V"].id
