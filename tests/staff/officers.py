"""The Staff in Red's seat of a drawn scene, against a Blue that does as the test says."""

from everylastcity.kernel.schema import from_plain
from everylastcity.staff import officer
from everylastcity.staff.habits import habits_of
from everylastcity.staff.report import Report
from scenes import scene

#: A queue that the Staff leaves alone, and that gives a Town nothing for a long time.
BUSY = {"queue": ("armour",) * 2}


class Officer:
    """The Marshal, or another `player`, with any `changes` to its habits."""

    def __init__(self, game, player="marshal", **changes):
        self.habits = habits_of(player).changed({"hopeless_ratio": 0} | changes)
        self.game, self.memory, self.orders = game, None, []

    def plan(self):
        self.orders, self.memory = officer.plan(self.game.view(), self.memory, self.habits)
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
    return Officer(scene(drawing, **details)).plan()


def played(turns, drawing, **details):
    return Officer(scene(drawing, **details)).play(turns)


def report_on(drawing, player="marshal", **details):
    staff = Officer(scene(drawing, **details), player)
    staff.plan()
    return staff.report
