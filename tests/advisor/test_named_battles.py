"""How a seat's fights are gathered into named battles that run over turns."""

from dataclasses import replace

import pytest

from ascii_scenes import BLUE, HOLD, RED, scene
from everylastcity.advisor.reports.battle_reports import battle_reports, lead_of
from everylastcity.command.battles.last_turn import QUIET_TURNS_TO_END, remember_battles
from everylastcity.engine.game import Game
from everylastcity.engine.state_invariants import BrokenStateError
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain, to_terse
from everylastcity.kernel.hash_masks import without_wording
from everylastcity.protocol.battles import BattleLosses, BattleScore, DestroyedUnits
from everylastcity.protocol.events import Captured, Fought, Harm, Lost, ObservedUnit
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.public_map import Landmark
from everylastcity.sim.state import State

#: One row, with cities at hexes 2 and 8, and none within naming distance of hexes 13 and up.
ROW = ". . (R) . . . . . (b) . . . . . . . . . . . . . . . . . . . ~ ~"


def fight(tile, *, own=5, enemy=10, seats=(RED, BLUE)):
    attacker = ObservedUnit(100 + tile, tile - 1, seats[0], "infantry")
    defender = ObservedUnit(200 + tile, tile, seats[1], "armour")
    return Fought("attack", attacker, defender, Harm(own, 0), Harm(enemy, 0), "held")


def after(*turns, **options):
    """Return Red's battles and ended battles after some turns, each given as its events."""
    view = scene(ROW, **options).view()
    for events in turns:
        remember_battles(view.atlas, RED, view.turn - 1, view.knowledge, view.events)
        view = replace(view, turn=view.turn + 1, events=tuple(events))
    return battle_reports(view)


def names(*turns, **options):
    return [(each.battle.name, each.battle.ordinal) for each in after(*turns, **options)[0]]


def only_battle(game, seat=RED):
    [report], _ = battle_reports(game.view(seat))
    return report


def test_each_side_keeps_running_totals_of_the_same_battle():
    game = scene("I i . (b)", i=HOLD).hunt("I", "i").turn()
    first = only_battle(game)
    second, theirs = only_battle(game.turn()), only_battle(game, BLUE)
    assert (second.battle.name, second.battle.began, second.battle.foe) == ("City 3", 1, BLUE)
    total = second.battle.total
    assert total.own.strength == first.latest.own.strength + second.latest.own.strength > 0
    assert (total.own, total.enemy) == (theirs.battle.total.enemy, theirs.battle.total.own)
    assert [each.turn for each in second.battle.recent] == [1, 2]
    assert [unit.id for unit in second.own_units] == [*game.ids("I")]


def test_battles_are_saved_but_are_in_no_hash():
    game = scene("I i . (b)", i=HOLD).hunt("I", "i").turn(2).game
    state = from_plain(State, to_terse(game.state))
    loaded = Game.load(game.setup, game.rules, game.secret, game.world, state)
    assert battle_reports(loaded.view(RED)) == battle_reports(game.view(RED))
    state.seats[RED].knowledge.battles = {}
    assert to_plain(state) != to_plain(game.state)
    assert without_wording(state) == without_wording(game.state)


def test_a_save_with_a_fight_off_the_map_is_refused():
    game = scene(ROW).game
    game.state.seats[RED].events.append(fight(100_000))
    with pytest.raises(BrokenStateError, match="battle off the map"):
        Game.load(game.setup, game.rules, game.secret, game.world, game.state)


def test_fights_in_one_place_are_one_battle_and_the_heaviest_comes_first():
    events = [fight(10), fight(11), fight(10), fight(3, own=60)]
    assert names(events) == [("City 2", 1), ("City 8", 1)]
    assert after(events)[0][1].events == (0, 1, 2)


def test_a_battle_is_named_after_the_nearest_city_or_landmark_or_else_its_region():
    atlas = {"landmarks": (Landmark("Mount Tala", "peak", 14),)}
    named = [names([fight(tile)], atlas=atlas)[0][0] for tile in (11, 12, 24)]
    assert named == ["City 8", "Mount Tala", "Scene"]
    assert [after([fight(tile)])[0][0].battle.at_sea for tile in (24, 29)] == [False, True]


def test_distant_fights_in_one_region_are_separate_battles():
    apart = [fight(14, own=50), fight(18), fight(26)]
    assert names(apart) == names(apart, apart[::-1]) == [("Scene", 1), ("Scene", 2)]
    assert names(apart, *[[]] * QUIET_TURNS_TO_END, [fight(14)]) == [("Scene", 3)]


def test_a_battle_keeps_its_name_as_it_drifts_until_it_reaches_another_city_or_goes_far():
    assert names([fight(4)], [fight(6)]) == [("City 2", 1)]
    assert names([fight(4)], [fight(6)], [fight(7)]) == [("City 8", 1)]
    advance = [[fight(tile)] for tile in (10, 13, 16)]
    assert (names(*advance[:2]), names(*advance)) == ([("City 8", 1)], [("Scene", 1)])


def test_a_battle_does_not_keep_its_name_at_another_named_place():
    atlas = {"landmarks": (Landmark("The Neck", "pass", 13),)}
    assert names([fight(9)], [fight(11)], atlas=atlas) == [("City 8", 1)]
    assert names([fight(9)], [fight(12)], atlas=atlas) == [("The Neck", 1)]
    both = names([fight(9, own=50), fight(11), fight(13)], atlas=atlas)
    assert both == [("City 8", 1), ("The Neck", 1)]


def test_a_line_of_fights_is_one_battle_whichever_place_each_is_nearest():
    atlas = {"landmarks": (Landmark("The Neck", "pass", 15),)}
    assert names([fight(10, own=50), fight(12), fight(14)], atlas=atlas) == [("City 8", 1)]


def test_a_running_fight_at_sea_is_one_battle():
    view = scene("(R) " + "~ " * 24 + "(b)").view()
    events = (fight(4), fight(9), fight(14))
    [report], _ = battle_reports(replace(view, turn=2, events=events))
    assert (report.battle.name, report.battle.at_sea) == ("City 0", True)


def test_a_battle_that_comes_ashore_is_no_longer_at_sea():
    [report], _ = after([fight(29)], [fight(27)])
    assert (report.battle.began, report.battle.at_sea) == (1, False)


@pytest.mark.parametrize(("tile", "name"), [(9, "City 8"), (24, "Scene")])
def test_a_battle_outlasts_a_lull_and_a_later_one_is_the_second(tile, name):
    lull = [[]] * (QUIET_TURNS_TO_END - 1)
    assert names([fight(tile)], *lull, [fight(tile)]) == [(name, 1)]
    assert after([fight(tile)], *lull) == ((), ())
    [ended] = after([fight(tile)], *lull, [])[1]
    assert (ended.battle.name, ended.lead) == (name, "winning")
    assert after([fight(tile)], *lull, [], []) == ((), ())
    [second], _ = after([fight(tile)], *lull, [], [fight(tile)])
    assert (second.battle.ordinal, second.battle.total) == (2, second.latest)


def test_the_fights_of_others_and_losses_far_from_any_fight_are_in_no_battle():
    depot = ObservedUnit(7, 24, RED, "depot")
    assert names([fight(9, seats=(2, BLUE)), Lost(depot, "overrun")]) == []
    [report], _ = after([fight(9), Lost(depot, "overrun"), Lost(fight(9).attacker, "starved")])
    assert report.events == (0,)


def test_cargo_is_lost_in_the_battle_that_sank_its_ship():
    blow = fight(29, seats=(BLUE, RED))
    cargo = [Lost(ObservedUnit(number, 29, RED, "infantry"), "drowned") for number in (1, 2)]
    [report], _ = after([blow, *cargo, Lost(blow.defender, "sunk")])
    lost = DestroyedUnits(RED, "infantry", 2), DestroyedUnits(RED, "armour", 1)
    assert (report.latest.own.destroyed, report.lead) == (lost, "losing")


def test_taking_the_city_wins_its_battle_whatever_it_cost():
    costly = [fight(8, own=90)]
    assert after(costly)[0][0].lead == "losing"
    assert after(costly, [Captured(8, RED, BLUE)])[0][0].lead == "winning"
    assert names([Captured(8, RED, BLUE)]) == []


def test_losses_that_were_not_seen_are_not_counted():
    shelling = replace(fight(9), fire="bombard", attacker_harm=None, defender_harm=None)
    [report], _ = after([shelling])
    assert report.latest.own == BattleLosses()
    assert (report.latest.enemy, report.lead) == (BattleLosses(unseen=1), "unclear")


@pytest.mark.parametrize(
    ("own", "enemy", "unseen", "lead"),
    [
        (40, 45, 0, "even"),
        (0, 3, 0, "even"),
        (40, 50, 0, "winning"),
        (40, 50, 9, "winning"),
        (40, 10, 1, "losing"),
        (40, 10, 3, "unclear"),
    ],
)
def test_who_is_winning(own, enemy, unseen, lead):
    assert lead_of(BattleScore(BattleLosses(own), BattleLosses(enemy, (), unseen))) == lead


def test_a_battle_with_a_rival_comes_before_a_heavier_one_with_neutrals():
    siege = fight(9, own=60, enemy=90, seats=(RED, NEUTRAL))
    reports, _ = after([siege, fight(20)])
    assert [each.battle.foe for each in reports] == [BLUE, NEUTRAL]


def test_the_unit_that_entered_a_city_took_part_though_it_did_not_fight():
    view = scene(ROW.replace("(R)", "(R)I")).view()
    [infantry] = view.forces.units.values()
    events = (fight(2), Captured(2, RED, BLUE))
    [report], _ = battle_reports(replace(view, turn=2, events=events))
    assert [unit.id for unit in report.own_units] == [infantry.id, 102]
