"""Positions from real games, from the opening to open war, for the properties to start from."""

import os
from dataclasses import dataclass
from functools import cache

from everylastcity.engine.game import Game
from everylastcity.engine.state import State
from everylastcity.kernel.canonical import Plain
from everylastcity.kernel.rng import stream
from everylastcity.kernel.schema import from_plain
from everylastcity.protocol.orders import Commit
from everylastcity.protocol.setup import SeatSetup, Setup
from everylastcity.session.session import Session
from everylastcity.staff import officer
from tools.whims import whim

SOAK = os.environ.get("ELC_SOAK") == "1"


def terms(tier, generator, seed, seats=2, last_turn=None):
    chosen = tuple(SeatSetup(f"Seat {n}", "captain") for n in range(seats))
    return Setup(tier, generator, seed, chosen, last_turn=last_turn)


def give_orders(session, seat, dice, whims=2):
    """The AI's orders, which bring armies together, and then some at random."""
    orders, session.memories[seat] = officer.plan(session.view(seat), session.memories[seat])
    session.submit(seat, orders, commit=False)
    for _ in range(whims):
        session.apply(seat, whim(session.view(seat), dice))


def play_turn(session, dice, whims=2):
    for seat in session.game.awaited():
        give_orders(session, seat, dice, whims)
        session.apply(seat, Commit(session.turn))


@dataclass(frozen=True)
class Position:
    name: str
    source: Game
    state: Plain
    memories: tuple[Plain, ...]

    def game(self):
        """A fresh game at this position."""
        old = self.source
        return Game.load(old.setup, old.rules, old.secret, old.world, from_plain(State, self.state))


@cache
def positions():
    setups = [terms("skirmish", "pangaea", 11), terms("small", "highlands", 12, seats=3)]
    if SOAK:
        for seed in range(5):
            setups += [terms("skirmish", name, seed) for name in ("pangaea", "continents")]
            setups += [terms("small", "pangaea", seed, seats=4)]
    found = []
    for setup in setups:
        session, dice = Session.start(setup, secret=setup.seed), stream(setup.seed, "positions")
        while session.turn <= (61 if SOAK else 37) and not session.outcome:
            if session.turn % 9 == 1:
                name = f"{setup.tier} {setup.generator} {setup.seed}, turn {session.turn}"
                memories = tuple(session.memories)
                found.append(Position(name, session.game, session.snapshot, memories))
            play_turn(session, dice)
    return found
