"""docs/rules/postures.md: no unit waits in silence."""

import pytest
from unit_order_helpers import all_halts, form, held_up, reported

from ascii_scenes import FIXED, NO_LUCK, RED, one_row_scene, scene
from everylastcity.engine.true_board import TrueBoard
from everylastcity.protocol.events import Halted
from everylastcity.protocol.postures import (
    Defend,
    Embark,
    ExtendSupply,
    Ferry,
    Govern,
    Invade,
    Move,
    Refit,
    Strike,
    Take,
)
from everylastcity.sim.cascade.report_status import set_status

LONG = FIXED.command.long_wait


def awaiting_ship():
    game = one_row_scene("I ~ : : : : : :T")
    return game.post("T", Defend(7, 0)).post("I", Embark(game["T"].id))


def aboard():
    return one_row_scene(". ~ : :TI : ~ .").move("I", 6)


def no_work():
    return one_row_scene("(C) ~ ~ (M)", cities={3: {"integration": 0}}).post("C", Govern())


def resupplying():
    game = scene("(R) ~ ~" + " ~" * 30 + " S", rules=NO_LUCK, S={"supply": "isolated"})
    return game.post("S", Refit())


def recovering():
    game = scene(
        "(R)" + " ." * 17 + " @O . .", rules=NO_LUCK, O={"strength": 30, "supply": "extended"}
    )
    return game.post("O", Strike(20))


@pytest.mark.rule("PO-47", "PO-41")
@pytest.mark.parametrize("waiting", [awaiting_ship, aboard, no_work, resupplying, recovering])
def test_a_long_wait_is_reported_once_and_stays_on_the_order_board(waiting):
    game, reason = waiting(), waiting.__name__
    cadre = reason == "no_work"  # The Order Board lists it at once, and with no count.
    assert (all_halts(game, LONG - 1), held_up(game)) == ([], [(reason, 0)] * cadre)
    assert [event.reason for event in reported(game.turn(), "held_up")] == [reason]
    assert all_halts(game, 3) == []
    assert held_up(game) == [(reason, int(not cadre))]


@pytest.mark.rule("PO-41")
def test_a_unit_leaves_the_order_board_when_help_is_on_its_way():
    game = one_row_scene(f"II ~ {': ' * 20} :T")
    game.post("T", Defend(22, 0)).post("I I2", Embark(game["T"].id)).turn(LONG)
    assert held_up(game) == [("awaiting_ship", 2)]
    assert held_up(game.move("T", 1).turn(2)) == []


@pytest.mark.rule("PO-47")
def test_a_second_wave_says_nothing_while_its_ship_is_crossing():
    game = one_row_scene(f"II III ~T {': ' * 20} ~ . . .").post("I I2 I3 I4 I5 T", Invade(24))
    assert set(all_halts(game, 20)) == {"landed", "relieved"}


@pytest.mark.rule("PO-47")
def test_units_that_nobody_needs_or_that_are_repairing_are_not_held_up():
    game = one_row_scene("(CDI) ~T : ~ .", I={"strength": 1}).post("T", Ferry(0, 4))
    game.post("C", Govern()).post("D", ExtendSupply()).post("I", Refit())
    assert (all_halts(game, LONG), held_up(game)) == ([], [])


@pytest.mark.rule("PO-41", "CO-15")
def test_a_member_that_has_given_up_its_task_is_listed():
    game = form(one_row_scene(f"I ~ I {'. ' * 14} ()"), "I I2", Take(17))
    assert (all_halts(game, 4), held_up(game)) == (["no_route"], [("no_route", 1)])


@pytest.mark.rule("PO-1", "PO-47")
def test_a_queue_that_stops_and_starts_is_reported_once():
    game = scene("I . .").game
    board = TrueBoard(game.rules, game.world, game.state)
    (unit,) = board.state.forces_of(RED).units.values()
    unit.posture, board.state.turn = Move((2,)), 20
    for reason in ("queuing", "no_room", "queuing", "queuing", "no_room", "queuing", "queuing"):
        set_status(board, unit, reason)
        board.state.turn += 1
    told = [each.reason for each in board.state.seats[RED].events if isinstance(each, Halted)]
    assert told == ["no_room"]
