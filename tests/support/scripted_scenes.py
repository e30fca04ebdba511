"""A small drawn scenario, to which a test adds a script.

Seat 0 has West at 0, 1 and seat 1 has East at 13, 1. Mid, at 4, 1, is an empty neutral town.
Row 3 is sea.
"""

import tomllib
from dataclasses import replace

from everylastcity.engine.state_invariants import check_invariants
from everylastcity.protocol.orders import SetPosture
from everylastcity.protocol.postures import Move, Take
from everylastcity.session.session import Session, scenario_setup
from everylastcity.workshop.file_formats import scenario_from

WIDTH = 14


def hex_at(column, row):
    return row * WIDTH + column


def unit(column, row, kind="infantry", seat=0, **more):
    return {"at": [column, row], "type": kind, "seat": seat, **more}


def scripted(script, *units, mid=None, last_turn=12):
    """Return the scenario. `script` is TOML, and `mid` has more fields for the town."""
    cities = [
        {"at": [0, 1], "name": "West", "size": "metropolis", "homeland": 0, "capital": True},
        {"at": [13, 1], "name": "East", "size": "metropolis", "homeland": 1, "capital": True},
        {"at": [4, 1], "name": "Mid", **(mid or {})},
    ]
    terrain = ["." * WIDTH] * 3 + ["~" * WIDTH]
    drawing = {"terrain": terrain, "cities": cities, "units": [*units], "last_turn": last_turn}
    heading = {"format": "everylastcity-scenario", "name": "Test", "luck": False}
    return scenario_from(heading | {"drawing": drawing | {"charted": True}} | tomllib.loads(script))


class ScriptedGame:
    def __init__(self, scenario, players=("human", "human"), mission=None):
        self.session = Session.start(replace(scenario_setup(scenario, players), mission=mission), 1)

    def view(self, seat=0):
        return self.session.view(seat)

    def units(self, seat=0):
        return list(self.view(seat).forces.units.values())

    def objective(self, key="it", seat=0):
        return next((each for each in self.view(seat).script.objectives if each.key == key), None)

    def said(self, seat=0):
        return [(each.turn, each.text) for each in self.view(seat).script.messages]

    @property
    def result(self):
        """The winner and the turn on which it won, or None."""
        return self.session.outcome and (self.session.outcome.winner, self.session.turn - 1)

    def give(self, *orders, seat=0):
        self.session.submit(seat, orders, commit=False)
        return self

    def send(self, column, row, seat=0, which=slice(None)):
        """Send some of a seat's units to a hex, or against the city there."""
        tile, view = hex_at(column, row), self.view(seat)
        foreign = tile in view.knowledge.cities and tile not in view.forces.cities
        numbers = tuple(each.id for each in self.units(seat)[which])
        return self.give(SetPosture(numbers, Take(tile) if foreign else Move((tile,))), seat=seat)

    def turns(self, count=1):
        session, game = self.session, self.session.game
        for _ in range(count):
            turn = session.turn
            session.play_ais()
            for seat in game.awaited() if session.turn == turn else ():
                session.submit(seat, ())
            check_invariants(game.rules, game.world, game.state)
        return self
