"""The Staff plays its plans for a battle on an imagined game, and keeps the best."""

from run_ai_in_test_scene import BUSY, ScenePlayer

from ascii_scenes import DUG_IN, scene
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.staff.plan_ai_turn import plan

WEAK_ENEMY = """
    . . . . . . . .
     (R) II i . . . (b) .
    . I . . . . . .
"""
BOLD = {"caution": 100, "zeal": 10_000}


def attacks(drawing, details, **habits):
    player = ScenePlayer(scene(drawing, **details), **habits)
    player.plan()
    return bool(player.report.engagements)


def test_it_takes_a_bolder_plan_that_destroys_an_enemy():
    timid, details = {"zeal": 2, "plans": [BOLD], "imagined_drive": 0}, {"i": {"strength": 60}}
    assert not attacks(WEAK_ENEMY, details, look_ahead=0, **timid)
    assert attacks(WEAK_ENEMY, details, look_ahead=2, **timid)


def test_it_keeps_to_its_plan_when_a_bolder_one_would_only_cost_strength():
    drawing, details = "(R) . . I ^i . . . (b)", {"cities": {0: BUSY}, "i": DUG_IN}
    assert attacks(drawing, details, look_ahead=0, zeal=10_000)
    assert not attacks(drawing, details, plans=[BOLD], imagined_drive=0)


def test_imagining_a_battle_changes_nothing_in_the_view():
    game = scene(WEAK_ENEMY)
    view = game.view()
    before = to_plain(view)
    plan(view, None, ScenePlayer(game, zeal=2, plans=[BOLD]).habits)
    assert to_plain(view) == before
