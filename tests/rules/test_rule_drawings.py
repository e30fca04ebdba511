"""docs/rules/cities.md: scenarios that are drawn."""

import pytest

from everylastcity.content import ground
from everylastcity.content.scenarios import Scenario
from everylastcity.engine.mapgen import MapError
from everylastcity.kernel.hexes import EAST, NORTH_EAST, SOUTH_EAST
from everylastcity.kernel.schema import SchemaError, from_plain
from everylastcity.protocol.setup import NEUTRAL
from everylastcity.session.session import Session, scenario_setup

ROWS = ["A =|% B ~", " . a|. C :"]
POSTS = {
    "A": {"seat": 0, "city": "Home", "homeland": 0, "builds": "scout", "region": "West"},
    "B": {"seat": 1, "city": "Away", "homeland": 1, "size": "city", "region": "East"},
    "C": {"city": "Free", "units": {"militia": 1}},
    "a": {"seat": 0, "terrain": "hills", "units": {"infantry": 2}, "dug_in": True},
}


def opened(rows=ROWS, *, charted=False, exile=True, **posts):
    drawing = {"rows": rows, "posts": POSTS | posts, "last_turn": 9, "charted": charted}
    sides = [{"name": "One", "manpower": 7}, {"name": "Two"}]
    plain = {"name": "Test", "about": "", "sides": sides, "drawing": drawing, "exile": exile}
    return Session.start(scenario_setup(from_plain(Scenario, plain), ["sentry"] * 2), 0)


@pytest.mark.rule("CT-27")
def test_everything_is_where_it_is_drawn():
    view = opened(charted=True).view(0)
    known, forces = view.knowledge, view.forces
    assert [ground.terrain_of(known.ground[tile]) for tile in (1, 2, 4, 6, 9)] == [
        *("plains", "forest", "shallows", "hills", "ocean")
    ]
    assert known.ground[1] & ground.ROAD
    assert ground.river_edges(known.ground[6]) == (EAST, NORTH_EAST)
    assert SOUTH_EAST not in ground.river_edges(known.ground[1])
    assert {tile: city.owner for tile, city in known.cities.items()} == {0: 0, 3: 1, 8: NEUTRAL}
    assert [(u.type, u.tile, u.dug_in) for u in forces.units.values()] == [
        ("infantry", 6, True)
    ] * 2
    assert (forces.cities[0].queue, forces.manpower, view.last_turn) == (("scout",), 7, 9)
    assert [region.name for region in view.atlas.regions] == ["West", "East"]


@pytest.mark.rule("CT-27")
def test_a_capital_in_other_hands_is_occupied():
    session = opened(A=POSTS["A"] | {"seat": 1}, C={"seat": 0, "city": "Refuge", "homeland": 0})
    assert [side.occupier for side in session.game.state.seats] == [1, None]


@pytest.mark.rule("CT-27")
@pytest.mark.parametrize("exile", [True, False])
def test_without_exile_a_seat_with_no_city_is_out(exile):
    session = opened(exile=exile, B=POSTS["B"] | {"seat": 0})
    session.play_ais()
    assert session.view(0).seats[1].out is not exile


@pytest.mark.parametrize(
    ("changes", "error", "cause"),
    [
        ({"rows": [ROWS[0], ". a C"]}, SchemaError, "row 2 has 3 hexes, and row 1 5"),
        ({"rows": [ROWS[0], "? a . C :"]}, SchemaError, "'\\?', which is no terrain or Post"),
        ({"rows": [ROWS[0], "a a . C :"]}, SchemaError, "'a' is drawn 2 times"),
        ({"a": {"seat": 2}}, MapError, "a seat beyond its 2"),
        ({"a": {"units": {"dragon": 1}}}, MapError, "unknown type, 'dragon'"),
        ({"B": {"seat": 1, "city": "Away"}}, MapError, "no Homeland for seat 1"),
    ],
)
def test_a_faulty_drawing_is_refused_with_its_cause(changes, error, cause):
    with pytest.raises(error, match=cause):
        opened(**changes)


def test_a_scenario_has_one_way_to_make_its_map():
    with pytest.raises(SchemaError, match="either a tier or a drawing"):
        from_plain(Scenario, {"name": "None", "about": "", "sides": [{"name": "One"}] * 2})
