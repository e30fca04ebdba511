"""An army in 12 Formations fights for 30 turns on a dozen orders a turn."""

import os

import pytest
from large_army_scenario import FALLBACK, FORMATIONS, FRONT, LargeArmyScenario
from stuck_unit_detector import StuckUnitDetector

from ascii_scenes import BLUE, RED
from everylastcity.command.postures.hold_line import line_of
from everylastcity.protocol.events import Fought
from everylastcity.staff import plan_ai_turn

SOAK = os.environ.get("ELC_SOAK") == "1"
#: The units in a Formation, and the rows in its sector.
SIZE, SECTOR = (25, 5) if SOAK else (5, 2)
FALL_BACK, RE_FORMED, COUNTER_ATTACK, TURNS = 14, 21, 23, 30


class AiOpponent:
    def __init__(self, war):
        self.game, self.memory = war.game, None

    def give_orders(self, _):
        orders, self.memory = plan_ai_turn.plan(self.game.view(BLUE), self.memory)
        for order in orders:
            self.game.order(order, BLUE)


class ScriptedOpponent:
    """Forms a front, attacks Red's cities with all of it, and then pulls it back."""

    def __init__(self, war):
        self.war = war
        war.organise(BLUE)

    def give_orders(self, turn):
        if turn in (1, 17):
            self.war.hold(BLUE, FRONT)
        elif turn == 7:
            self.war.attack(BLUE)


def covered(war, column):
    """Return the percentage of a front's hexes that Red stands on or next to."""
    held = {tile for unit in war.troops(RED) for tile in war.grid.disc(unit.tile, 1)}
    front = war.hexes(RED, column)
    return 100 * sum(tile in held for tile in front) // len(front)


def in_line(war, excused=()):
    """Return the percentage of Red's fit starting units that are close to their line.

    A unit whose status is `excused` counts wherever it is.
    """
    fit = [u for u in war.troops(RED) if not (u.born or u.routed or u.response)]
    lines = {u: line_of(war.grid, war.line(RED, u.formation, FALLBACK).waypoints) for u in fit}
    away = {u: min(war.grid.distance(u.tile, tile) for tile in lines[u]) for u in fit}
    near = sum(away[u] <= 2 or u.status in excused for u in fit)
    return 100 * near // len(fit)


@pytest.mark.parametrize("seed", range(3 if SOAK else 1))
@pytest.mark.parametrize("opponent", [AiOpponent, ScriptedOpponent])
@pytest.mark.untraced
def test_an_army_holds_falls_back_re_forms_and_attacks(opponent, seed):
    war, detector = LargeArmyScenario(seed, SIZE, SECTOR), StuckUnitDetector()
    game, blue, clashes, retreats = war.game, opponent(war), 0, 0
    war.organise(RED)
    game.turn()
    assert len(war.troops(RED)) == FORMATIONS * SIZE
    idle_partisans = 0
    for turn in range(1, TURNS + 1):
        if turn in (1, FALL_BACK):
            war.hold(RED, FRONT if turn == 1 else FALLBACK)
        elif turn == COUNTER_ATTACK:
            war.attack(RED)
        assert len(game.view().staged) <= FORMATIONS
        blue.give_orders(turn)
        detector.see(game.turn().view())
        # A Partisan rises outside every Formation, so this test never gives it orders.
        units = game.view().forces.units.values()
        idle_partisans += sum((u.type, u.status) == ("partisan", "awaiting_orders") for u in units)
        fights = [each for each in game.events(Fought) if each.fire == "attack"]
        clashes += len(fights)
        retreats += sum(each.defender.owner == RED and each.result != "held" for each in fights)
        if turn == RE_FORMED:
            # The AI may have broken the line, so that units are still making their way to it.
            excused = ("marching", "attacking") if opponent is AiOpponent else ()
            assert in_line(war, excused) >= 85, game.map()
            # The AI may have destroyed too many units for them to cover the whole front.
            assert opponent is AiOpponent or covered(war, FALLBACK) >= 95, game.map()
    assert detector.faults == [], game.map()
    assert (detector.said["awaiting_orders"] - idle_partisans) * 100 < detector.said.total()
    assert clashes > FORMATIONS * SIZE
    assert retreats > SIZE
