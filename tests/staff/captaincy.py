"""The Captain in Red's seat of a drawn scene, against a Blue that does as the test says."""

from everylastcity.staff import captain
from scenes import scene

#: A queue that the Captain leaves alone, and that gives a Town nothing for a long time.
BUSY = {"queue": ("armour",) * 2}


class Captain:
    def __init__(self, game):
        self.game, self.memory, self.orders = game, None, []

    def plan(self):
        self.orders, self.memory = captain.plan(self.game.view(), self.memory)
        for order in self.orders:
            self.game.order(order)
        return self.game

    def play(self, turns):
        for _ in range(turns):
            self.plan().turn()
        return self.game


def planned(drawing, **details):
    return Captain(scene(drawing, **details)).plan()


def played(turns, drawing, **details):
    return Captain(scene(drawing, **details)).play(turns)
