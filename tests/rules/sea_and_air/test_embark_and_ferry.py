"""docs/rules/crossings.md: Embark and Ferry."""

import pytest

from ascii_scenes import HOLD, one_row_scene, scene
from everylastcity.protocol.events import Boarded, Halted
from everylastcity.protocol.order_refusals import Unable
from everylastcity.protocol.postures import Embark, Ferry


def embark(game, names, ship):
    return game.post(names, Embark(*game.ids(ship)))


def halts(game):
    return [halt.reason for halt in game.events(Halted)]


@pytest.mark.rule("CR-1")
def test_a_unit_walks_to_a_ship_and_boards_it():
    game = embark(one_row_scene("I . ~T ~"), "I", "T").turn()
    assert (game["I"].tile, game["I"].aboard, halts(game)) == (2, game["T"].id, ["embarked"])
    assert [event.ship for event in game.events(Boarded)] == [game["T"].id]


@pytest.mark.rule("CR-1")
def test_boarding_needs_some_movement_left():
    game = embark(one_row_scene("I . . ~T ~"), "I", "T").turn()
    assert (game["I"].tile, game["I"].status) == (2, "awaiting_ship")
    assert game.turn()["I"].tile == 3


@pytest.mark.rule("CR-1", "SE-6")
def test_the_job_ends_if_the_ship_fills_or_is_lost():
    game = embark(one_row_scene("II ~TIII"), "I I2", "T").turn()
    assert sorted(halts(game)) == ["blocked", "embarked"]
    game = (
        embark(one_row_scene("I . . . . . ~T ~y", T={"strength": 5}), "I", "T")
        .hunt("y", "T")
        .turn()
    )
    assert halts(game) == ["target_gone"]


@pytest.mark.rule("CR-1")
@pytest.mark.parametrize(("unit", "ship"), [("I", "Y"), ("I", "V"), ("L", "T")])
def test_a_unit_boards_only_a_ship_that_carries_its_kind(unit, ship):
    game = one_row_scene("[IL] ~TYV")
    order = game.posting(unit, Embark(*game.ids(ship)))
    assert game.refusal(order) == Unable(*game.ids(ship), "cannot_carry")


@pytest.mark.rule("CR-1")
def test_cargo_changes_to_a_ship_alongside_but_does_not_swim():
    game = embark(one_row_scene(":TI :T : :T"), "I", "T3").turn()
    assert (game["I"].tile, game["I"].status) == (0, "unreachable")
    assert embark(game, "I", "T2").turn()["I"].aboard == game["T2"].id


@pytest.mark.rule("CR-2")
def test_an_idle_ship_comes_to_the_shore_for_its_passengers():
    game = embark(one_row_scene("I . . . . . ~ : : : : : : :T"), "I", "T").turn(4)
    assert (game["I"].tile, game["I"].aboard, game["T"].posture) == (6, game["T"].id, None)


@pytest.mark.rule("CR-2")
def test_a_busy_ship_is_waited_for_and_one_on_another_sea_is_reported():
    game = embark(one_row_scene(f"I . ~ :T {': ' * 12}"), "I", "T").move("T", 14).turn(2)
    assert (game["I"].tile, game["I"].status, game["T"].tile) == (1, "awaiting_ship", 13)
    assert halts(embark(one_row_scene("I ~ . ~T"), "I", "T").turn()) == ["unreachable"]


@pytest.mark.rule("CR-3")
def test_a_ferry_carries_the_idle_units_at_its_start_trip_after_trip():
    game = scene("""
        III II ~T : : : : ~ . .
         A   D  ~  : : : : ~ . .
    """)
    game.post("T", Ferry(1, 8)).turn(14)
    for name in ("I", "I2", "I3", "I4", "I5", "A", "D"):
        assert (game[name].tile % 10 >= 8, game[name].aboard) == (True, None)
    assert (game["T"].tile % 10, game["T"].status) == (2, "no_work")


@pytest.mark.rule("CR-3")
def test_a_ferry_leaves_those_who_are_far_off_busy_baffled_or_on_hold():
    failed = one_row_scene("I ~T : ~ .", I={"status": "blocked"}).post("T", Ferry(0, 4)).turn()
    assert failed["I"].tile == 0
    game = (
        one_row_scene("I I I I ~T : ~ . .", I2=HOLD).defend("I3", 2).post("T", Ferry(3, 8)).turn(6)
    )
    assert [game[name].tile for name in ("I", "I2", "I3", "I4")] == [0, 1, 2, 8]


@pytest.mark.rule("CR-3")
def test_a_ferry_over_a_strait_does_not_bring_anyone_back():
    game = one_row_scene("I ~T . .").post("T", Ferry(0, 2)).turn(3)
    assert [game.turn()["I"].tile for _ in range(3)] == [2, 2, 2]


@pytest.mark.rule("CR-3")
def test_a_ferry_leaves_a_unit_that_could_walk_to_the_end():
    game = scene("""
        I  .  . (*) ~
         ~T ~ ~  ~  ~
    """)
    game.post("T", Ferry(0, 3))
    assert not any(game.turn().events(Boarded) for _ in range(4))


@pytest.mark.rule("CR-3")
def test_a_ferry_s_cargo_lands_to_one_side_when_the_straight_way_is_full():
    game = scene("""
        . ~ ~ ~ ~TI III . .
         ~ ~ ~ ~ ^   ~   ~ ~
    """)
    game.move("I", 6).post("T", Ferry(0, 6)).turn()
    assert (game["I"].tile, game["I"].aboard) == (12, None)


@pytest.mark.rule("CR-3")
def test_a_ferry_runs_from_port_to_port_and_takes_what_is_built():
    game = one_row_scene("[MT] ~ : : ~ (R)", manpower=50, cities={0: {"yard": 28}}).build(
        0, "infantry"
    )
    game.post("T", Ferry(0, 5)).turn(5)
    (recruit,) = (unit for unit in game.view().forces.units.values() if unit.type == "infantry")
    assert (recruit.tile, recruit.aboard) == (5, None)


@pytest.mark.rule("CR-4")
def test_a_unit_told_to_board_a_ferry_goes_to_its_start_and_waits_out_a_full_trip():
    game = one_row_scene("I . . . . . ~TIIII : : : : ~ . . .").post("T", Ferry(5, 12))
    embark(game, "I", "T").move("I2 I3 I4 I5", 14).turn(9)
    assert (game["I"].tile, game["I"].aboard) == (12, None)


@pytest.mark.rule("CR-4")
def test_a_ferry_carries_a_unit_to_its_job_and_is_not_held_up_by_one_bound_elsewhere():
    game = one_row_scene(". ~TII : : ~ . () ~ .").take("I", 6).move("I2", 8).post("T", Ferry(0, 5))
    assert 6 in game.turn(4).view().forces.cities
    assert (game["T"].tile, game["I2"].tile) == (1, 1)


@pytest.mark.rule("CR-4")
def test_a_ferry_whose_end_is_held_says_so_and_does_not_fight():
    game = one_row_scene("I ~T : : ~ s").post("T", Ferry(0, 5)).turn()
    assert halts(game) == ["embarked", "beach_held"]
    assert (game.turn().fires(), game["I"].tile) == ([], 4)


@pytest.mark.rule("CR-4", "CR-14")
def test_a_ferry_that_is_stopped_calls_nobody_aboard():
    game = one_row_scene(f"I ~ {': ' * 10} ~T .").post("T", Ferry(0, 13)).turn()
    assert (game.post("T", None).turn(3)["I"].posture, game["I"].tile) == (None, 0)
