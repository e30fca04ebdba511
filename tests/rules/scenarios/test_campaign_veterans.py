import pytest

from everylastcity.content.campaigns import CampaignRecord, MissionStart, Veteran
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.orders import Disband, Enlist, SetFormation
from everylastcity.protocol.unit_standing_orders import Formation
from scripted_scenes import ScriptedGame, scripted, unit

GROUPS = """
[groups]
old = { name = "The Old Guard", veterans = true }
away = { name = "The Absent", veterans = true }
"""
HOLD = 'objectives = [{ key = "it", name = "It", do = "hold", at = [[0, 1]], last_turn = 2 }]\n'


def mission(script, *units, won=(), players=("human", "human"), **veterans):
    listed = {key: tuple(Veteran(*each) for each in group) for key, group in veterans.items()}
    start = MissionStart("this", "war", CampaignRecord(won, listed))
    return ScriptedGame(scripted(script + GROUPS, *units), players, start)


def passed_on(game, group="old"):
    return [(each.type, each.clashes) for each in game.view().script.record.veterans[group]]


@pytest.mark.rule("SC-23")
def test_the_best_veterans_of_each_type_take_the_places_and_green_units_the_rest():
    late = '{ at = [1, 1], type = "infantry", seat = 0, count = 2, group = "old" }'
    script = f'events = [{{ key = "e", turn = 2, warning = "w", units = [{late}] }}]'
    old = [("infantry", 3), ("armour", 20), ("infantry", 9)]
    game = mission(script, unit(1, 0, group="old"), unit(1, 0), old=old).turns()
    assert [(u.clashes, u.formation) for u in game.units()] == [(9, 0), (0, None), (3, 0), (0, 0)]
    assert game.view().forces.formations[0].name == "The Old Guard"


@pytest.mark.rule("SC-23")
def test_survivors_recruits_and_those_with_no_place_pass_on_and_the_lost_do_not():
    units = unit(1, 0, count=2, group="old"), unit(1, 1, clashes=4), unit(1, 2, clashes=5)
    old = [("infantry", 9), ("infantry", 7), ("armour", 20)]
    game = mission(HOLD, *units, won=("first",), old=old, away=[("scout", 2)])
    game.give(Disband((1,)), Enlist((3,), 0)).turns()
    assert game.view().script.record is None
    assert passed_on(game.turns()) == [("armour", 20), ("infantry", 7), ("infantry", 4)]
    assert passed_on(game, "away") == [("scout", 2)]
    assert (game.view().script.record.won, game.view(1).script.record) == (("first", "this"), None)


@pytest.mark.rule("SC-23")
def test_an_evacuated_veteran_passes_on():
    script = 'objectives = [{ key = "it", name = "It", do = "evacuate", at = [[1, 0]] }]'
    game = mission(script, unit(1, 0, group="old"), old=[("infantry", 6)]).turns()
    assert passed_on(game) == [("infantry", 6)]


@pytest.mark.rule("SC-23")
def test_a_veteran_whose_reinforcement_never_came_is_not_lost():
    late = '{ at = [1, 1], type = "infantry", seat = 0, group = "old" }'
    script = HOLD + f'events = [{{ key = "e", turn = 9, warning = "w", units = [{late}] }}]'
    game = mission(script, unit(1, 0, group="old"), old=[("infantry", 9), ("infantry", 7)])
    assert passed_on(game.turns(2)) == [("infantry", 9), ("infantry", 7)]


@pytest.mark.rule("SC-24")
@pytest.mark.parametrize(("won", "count"), [((), 0), (("north",), 0), (("south",), 1)])
def test_events_and_lines_depend_on_the_missions_won(won, count):
    help_ = '{ at = [1, 1], type = "scout", seat = 0 }'
    script = f'events = [{{ key = "e", turn = 1, if_won = "south", units = [{help_}] }}]\n'
    game = mission(script + 'briefing = [{ text = "Welcome", if_won = "south" }]', won=won)
    assert (len(game.units()), len(game.view().script.briefing)) == (count, count)


@pytest.mark.rule("SC-24")
def test_the_rivals_rank_changes_nothing_of_the_position():
    games = [mission(HOLD, unit(9, 0, seat=1), players=("human", r)) for r in ("cadet", "marshal")]
    assert to_plain(games[0].session.game.state) == to_plain(games[1].session.game.state)


@pytest.mark.rule("SC-23")
def test_a_recruit_joins_the_group_of_its_formation_whatever_that_is_called():
    units = unit(1, 0, group="old"), unit(1, 1, group="away"), unit(1, 2, clashes=5)
    game = mission(HOLD, *units)
    game.give(SetFormation(0, Formation("The Absent")), Enlist((3,), 0), Disband((1,))).turns(2)
    assert (passed_on(game), passed_on(game, "away")) == ([("infantry", 5)], [("infantry", 0)])
