"""What the Advisor says of hexes, routes and reach is what the engine then does."""

import re

import pytest
from bot_helpers import advisor_of

from ascii_scenes import NO_LUCK, ROUTED, one_row_scene, scene
from everylastcity import Advisor
from manual_pages import page_text
from sample_games import played


def test_a_hex_has_its_terrain_installations_rivers_and_occupants():
    game = scene("(I) %=# | .i ~TI")
    advisor = advisor_of(game)
    city, wood, field, sea = map(advisor.hex, range(4))
    assert (wood["terrain"], wood["installations"]) == ("forest", ["road", "fort"])
    assert (wood["rivers"], field["rivers"], city["rivers"]) == ([2], [1], [])
    assert (city["owner"], city["city"]["size"], wood["owner"]) == (0, "town", None)
    assert (field["contacts"], field["units"]) == ([game.contact("i").id], [])
    assert (sea["units"], sea["contacts"]) == (list(game.ids("T I2")), [])
    assert (sea["water"], sea["coast"], field["water"], field["coast"]) == (
        True,
        False,
        False,
        True,
    )
    assert (wood["enemy_zone"], city["enemy_zone"]) == (True, False)


def test_what_is_under_the_fog_changes_no_answer():
    def answers(far_end):
        game = scene(f"(I) . . . . . . . . . . {far_end} .", fog=True)
        advisor, (unit,) = advisor_of(game), game.ids("I")
        return advisor.hex(11), advisor.route(unit, 12), advisor.threats(10), advisor.odds(unit, 11)

    unseen, route, threats, odds = answers("^=a")
    assert (unseen, route, threats, odds) == answers("~")
    assert (unseen["explored"], unseen["terrain"], unseen["last_seen"]) == (False, None, None)
    assert route["unexplored"] > 0


def test_a_hex_that_was_left_behind_is_explored_but_not_visible():
    game = scene("S . . . . . . . . . . . . . . .", fog=True)
    assert advisor_of(game).hex(0)["visible"]
    left = advisor_of(game.move("S", 15).turn(8)).hex(0)
    assert (left["explored"], left["visible"]) == (True, False)
    assert left["last_seen"] < game.view().turn


def test_the_manual_says_how_to_unpack_the_terrain_number():
    view, text = played(12).view(0), page_text("api.md")
    advisor, width = Advisor(view), view["atlas"]["width"]
    terrains = dict(re.findall(r"(\d) `(\w+)`", re.search("The terrain: .*", text)[0]))
    masks = re.findall(r"^\| \d \| (\d+) \| `(\w+)` \|", text, re.MULTILINE)
    steps = re.findall(
        r"^\| (\d) \| [\w-]+ \| (-?\d), (-?\d) \| (-?\d), (-?\d) \|", text, re.MULTILINE
    )
    assert (len(terrains), len(masks), len(steps)) == (7, 4, 6)
    found = list(map(advisor.hex, view["knowledge"]["ground"]))
    for each, number in zip(found, view["knowledge"]["ground"].values(), strict=True):
        assert each["terrain"] == terrains[str(number & 7)]
        assert each["installations"] == [name for mask, name in masks if number & int(mask)]
        across = []
        for way, *changes in (map(int, step) for step in steps):
            column, row = changes[2:] if each["row"] % 2 else changes[:2]
            across += [each["tile"] + row * width + column] * bool(number & 256 << way)
        assert each["rivers"] == sorted(across)
    assert {each["row"] % 2 for each in found if each["rivers"]} == {0, 1}
    assert any(each["installations"] for each in found)
    for index, region in enumerate(view["atlas"]["regions"]):
        assert advisor.hex(region["capital"])["region"] == index


def test_neighbours_distance_and_discs_agree():
    advisor = advisor_of(scene(". . .\n . I .\n. . ."))
    centre = advisor.neighbours(1)[-1]
    assert len(advisor.neighbours(centre)) == 6
    assert advisor.within(centre, 1) == sorted([centre, *advisor.neighbours(centre)])
    everything = advisor.within(centre, 10**9)
    assert advisor.within(centre, 3) == [t for t in everything if advisor.distance(centre, t) <= 3]


def test_connected_keeps_to_one_land_or_one_water():
    advisor = advisor_of(one_row_scene("I ^ ~ : . ."))
    assert [advisor.connected(tile) for tile in (0, 3, 5)] == [[0, 1], [2, 3], [4, 5]]
    assert advisor_of(scene("I . . . . . . . . .", fog=True)).connected(9) == []


def test_a_step_costs_what_the_terrain_and_the_river_do():
    game = scene("I % | . ^ ~")
    advisor, land, (unit,) = advisor_of(game), NO_LUCK.land, game.ids("I")
    assert advisor.move_cost(unit, 0, 1) == land.terrain["forest"].cost
    assert advisor.move_cost(unit, 1, 2) == land.terrain["plains"].cost + land.river_cost
    assert advisor.move_cost("infantry", 2, 3) == land.terrain["mountains"].cost
    assert [advisor.move_cost(kind, 2, 3) for kind in ("armour", "transport", "bomber")] == [
        None
    ] * 3


@pytest.mark.parametrize("stance", ["advance", "march"])
def test_a_unit_ends_each_turn_where_its_route_says(stance):
    game = scene("(I) . % | + = = _ . . . . . . . . . . .", rules=NO_LUCK)
    route = advisor_of(game).route(game["I"].id, 14, stance=stance)
    assert (route["path"], route["turns"]) == (list(range(15)), len(route["stops"]))
    game.stance("I", stance).move("I", 14)
    assert advisor_of(game).plan(game["I"].id)["stops"] == route["stops"]
    assert [game.turn()["I"].tile for _ in route["stops"]] == route["stops"]


def test_a_route_may_be_for_a_type_and_says_when_there_is_none():
    game = one_row_scene("(IML) . . i . ~ ~ .")
    advisor, (unit, militia, fighter) = advisor_of(game), game.ids("I M L")
    assert advisor.route("infantry", 2, start=0) == advisor.route(unit, 2)
    assert advisor.route(unit, 2, start=1)["path"] == [1, 2]
    assert advisor.route("transport", 6, start=5)["turns"] == 1
    assert advisor.route(unit, 0)["turns"] == 0
    assert advisor.route(unit, 3)["path"] == advisor.route(unit, 4, caution="bold")["path"][:-1]
    assert advisor.route(unit, 3, caution="wary") is None
    assert [advisor.route(unit, tile) for tile in (4, 5, 7)] == [None] * 3
    assert [advisor.route(each, 1) for each in (militia, fighter)] == [None] * 2
    assert advisor.plan(unit) is None


def test_reach_has_exactly_the_hexes_that_a_move_arrives_at_in_one_turn():
    drawing = ". % . . + . .\n . . A | . . . .\n. _ . ^ . . ."
    game = scene(drawing)
    advisor, start = advisor_of(game), game["A"].tile
    ways = {tile: advisor.route(game["A"].id, tile) for tile in advisor.connected(start)}
    arrives = [
        t
        for t, way in ways.items()
        if way and t != start and scene(drawing).move("A", t).turn()["A"].tile == t
    ]
    assert advisor.reach(game["A"].id) == arrives != []


def test_an_aircraft_reaches_bases_and_militia_and_the_routed_reach_nothing():
    game = one_row_scene("(LMI) . @ . .", I=ROUTED)
    fighter, militia, routed = map(advisor_of(game).reach, game.ids("L M I"))
    assert (fighter[0], 1 in fighter, militia, routed) == (2, False, [], [])
