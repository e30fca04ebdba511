"""Lets the AI play Red in a drawn scene, while the test controls Blue."""

from dataclasses import replace

from ascii_scenes import scene
from everylastcity.kernel.dataclass_serialization import from_plain
from everylastcity.protocol.public_map import Region
from everylastcity.staff import plan_ai_turn
from everylastcity.staff.ai_decision_report import Report
from everylastcity.staff.ai_tuning_parameters import habits_of

#: A queue that the AI does not change, and that takes a Town a long time to finish.
BUSY = {"queue": ("armour",) * 2}


class ScenePlayer:
    """Plays Red as the Marshal or another `player`, with optional `changes` to its habits.

    A scene's map has one Region. With `rival_capital`, the AI is also told where Blue began, and
    with `neutral_capital`, of a third Region. `generator` is the kind of map that it is told of.
    """

    def __init__(
        self,
        game,
        player="marshal",
        rival_capital=None,
        neutral_capital=None,
        generator="pangaea",
        **changes,
    ):
        capitals = (tile for tile in (rival_capital, neutral_capital) if tile is not None)
        self._regions, self._generator = tuple(Region("", tile, 0) for tile in capitals), generator
        self.habits = habits_of(player).with_changes({"hopeless_chance": 0} | changes)
        self.game, self.memory, self.orders = game, None, []

    def plan(self):
        view = self.game.view()
        atlas = replace(view.atlas, regions=(*view.atlas.regions, *self._regions))
        view = replace(view, atlas=atlas, generator=self._generator)
        self.orders, self.memory = plan_ai_turn.plan(view, self.memory, self.habits)
        for order in self.orders:
            self.game.order(order)
        return self.game

    @property
    def report(self):
        return from_plain(Report, self.memory["report"])

    def play(self, turns):
        for _ in range(turns):
            self.plan().turn()
        return self.game


def planned(drawing, **details):
    return ScenePlayer(scene(drawing, **details)).plan()


def played(turns, drawing, **details):
    return ScenePlayer(scene(drawing, **details)).play(turns)


def report_on(drawing, player="marshal", **details):
    staff = ScenePlayer(scene(drawing, **details), player)
    staff.plan()
    return staff.report
