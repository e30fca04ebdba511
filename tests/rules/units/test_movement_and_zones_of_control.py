"""docs/rules/turn.md: movement, room and zones of control."""

import pytest

from ascii_scenes import BLUE, DETACHMENT, NO_LUCK_OR_SUPPLY, ROUTED, rules_with, scene
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.movement_by_turn import reachable_this_turn, turn_ends
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.events import Lost, Moved


def marched(drawing, **units):
    """Send the leftmost unit toward the far right for one turn, and return where it ends."""
    hexes = drawing.replace("|", "").split()
    name = hexes[0][-1]
    return scene(drawing, **units).move(name, len(hexes) - 1).turn()[name].tile


@pytest.mark.rule("TN-8")
@pytest.mark.parametrize(
    ("drawing", "tile"),
    [
        ("I . . . . .", 2),
        ("S . . . . .", 4),
        ("G . . . . .", 2),
        ("A . . . . .", 4),
        ("C . . . . .", 1),
        ("A % % % % %", 2),
        ("A + + + + +", 2),
        ("A _ . . . .", 2),
        ("I . % . . .", 1),
    ],
)
def test_a_unit_pays_for_each_hex_that_it_enters(drawing, tile):
    assert marched(drawing) == tile


@pytest.mark.rule("TN-8")
def test_mountains_cost_3():
    mountaineers = to_plain(NO_LUCK_OR_SUPPLY.units["infantry"]) | {"move": 7}
    assert (
        marched(
            "I ^ ^ . . .", rules=rules_with(NO_LUCK_OR_SUPPLY, units={"infantry": mountaineers})
        )
        == 3
    )


@pytest.mark.rule("TN-8")
@pytest.mark.parametrize("drawing", ["I _ . .", "I ^ . .", "C | ^ . ."])
def test_a_unit_can_always_take_one_step(drawing):
    assert marched(drawing) == 1


@pytest.mark.rule("TN-8", "TN-15")
def test_the_hexes_shown_as_in_reach_are_those_that_a_move_reaches():
    drawing = """
        . % . ^ . .
         S | . _ i . ~
        . III . . . .
    """
    game = scene(drawing)
    shown = reachable_this_turn(Picture.of(game.view()), game["S"])
    assert shown == {0: 3, 1: 2, 2: 1, 7: 2, 12: 3, 14: 2, 15: 0}
    for tile in shown:
        assert scene(drawing).move("S", tile).turn()["S"].tile == tile


@pytest.mark.rule("TN-8")
def test_a_route_is_shown_in_the_stages_that_the_unit_walks():
    game = scene("I . % . . _ . ~")
    picture, unit = Picture.of(game.view()), game["I"]
    assert turn_ends(picture, unit, range(1, 7)) == [1, 2, 4, 5, 6]
    game.move("I", 6)
    assert [game.turn()["I"].tile for _ in range(5)] == [1, 2, 4, 5, 6]
    with pytest.raises(ValueError, match="cannot enter hex 7"):
        turn_ends(picture, unit, range(1, 8))


@pytest.mark.rule("TN-9")
@pytest.mark.parametrize(
    ("drawing", "tile"), [("I ~ .", 0), ("A ^ .", 0), ("S ^ .", 0), ("G ^ .", 0), ("A ^= .", 2)]
)
def test_water_stops_everyone_and_roadless_mountains_stop_vehicles(drawing, tile):
    assert marched(drawing) == tile


@pytest.mark.rule("TN-10")
@pytest.mark.parametrize(
    ("drawing", "tile"),
    [
        ("A _= += %= ^= .", 4),
        ("A | . . . . .", 3),
        ("A | . | . . . .", 2),
        ("=A | . . . . .", 3),
        ("A | = . . . .", 3),
        ("=A | = . . . .", 4),
    ],
)
def test_roads_cost_1_and_a_river_1_more_unless_bridged(drawing, tile):
    assert marched(drawing) == tile


@pytest.mark.rule("TN-11")
def test_a_hex_holds_three_combat_units():
    assert scene("I I I I .").move("I I2 I3 I4", 4).turn(3).map() == ". . . I III"


@pytest.mark.rule("TN-11")
def test_militia_and_cadre_take_no_room():
    assert scene("C [MMCII] I").move("I3 C", 1).turn().map() == ". [CMMCIII] ."


@pytest.mark.rule("TN-11")
def test_a_unit_passes_through_a_full_hex():
    assert scene("A III III .").move("A", 3).turn().map() == ". III III A"


@pytest.mark.rule("TN-13")
def test_a_cadre_alone_is_overrun():
    game = scene("I c .").hunt("I", "c").turn()
    assert game.map() == ". I ."
    assert [(lost.unit.type, lost.fate) for lost in game.events(Lost, BLUE)] == [
        ("cadre", "overrun")
    ]
    assert game.fires() == []


@pytest.mark.rule("TN-13")
def test_a_cadre_is_lost_when_its_escort_is_driven_off():
    game = scene("I ic .", i={"disorder": 30}).hunt("I", "i").turn()
    assert game.map() == ". I i"


@pytest.mark.rule("TN-14", "TN-15")
@pytest.mark.parametrize(
    ("enemy", "fields", "tile"),
    [
        ("i", {}, 2),
        ("s", {}, 2),
        ("g", {}, 2),
        ("i", ROUTED, 4),
        ("i", DETACHMENT, 4),
        ("(m)", {}, 4),
        ("c", {}, 4),
    ],
)
def test_entering_a_zone_of_control_ends_the_move(enemy, fields, tile):
    game = scene(
        f"""
        A . . . .
         ~ ~ {enemy} ~ ~
        """,
        **{enemy.strip("()"): fields},
    )
    assert game.move("A", 4).turn()["A"].tile == tile


@pytest.mark.rule("TN-15")
def test_leaving_a_zone_of_control_is_the_whole_move():
    game = scene("i A . . . . .").move("A", 6).turn()
    assert game.map() == "i . A . . . ."
    assert game.turn().map() == "i . . . . . A"


@pytest.mark.rule("TN-15")
def test_a_unit_steps_from_one_zone_to_another_and_still_attacks():
    game = scene("i A . i").hunt("A", "i2").turn()
    assert game.events(Moved)[0].path == (1, 2)
    assert game.fires() == ["attack"]
