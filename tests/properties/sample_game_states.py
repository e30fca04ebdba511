"""Positions from real games, from the opening to open war, for property tests to start from."""

import os
from dataclasses import dataclass
from functools import cache

from everylastcity.engine.game import Game
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import from_plain
from everylastcity.kernel.rng import stream
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.protocol.orders import Commit
from everylastcity.session.session import Session
from everylastcity.sim.state import State
from everylastcity.staff import plan_ai_turn
from tools.random_orders import random_order

SOAK = os.environ.get("ELC_SOAK") == "1"


def captains_setup(tier, generator, seed, seats=2, last_turn=None):
    chosen = tuple(SeatSetup(f"Seat {n}", "captain") for n in range(seats))
    return Setup(tier, generator, seed, chosen, last_turn=last_turn)


def give_orders(session, seat, dice, random_orders=2):
    """Stage the AI's orders, which bring the armies into contact, then some random orders."""
    orders, session.memories[seat] = plan_ai_turn.plan(session.view(seat), session.memories[seat])
    session.submit(seat, orders, commit=False)
    for _ in range(random_orders):
        session.apply(seat, random_order(session.view(seat), dice))


def play_turn(session, dice, random_orders=2):
    for seat in session.game.awaited():
        give_orders(session, seat, dice, random_orders)
        session.apply(seat, Commit(session.turn))


@dataclass(frozen=True)
class SamplePosition:
    name: str
    source: Game
    state: Plain
    memories: tuple[Plain, ...]

    def game(self):
        """Return a new game at this position."""
        old = self.source
        return Game.load(old.setup, old.rules, old.secret, old.world, from_plain(State, self.state))


@cache
def sample_positions():
    setups = [
        captains_setup("skirmish", "pangaea", 11),
        captains_setup("small", "highlands", 12, seats=3),
    ]
    if SOAK:
        for seed in range(5):
            setups += [captains_setup("skirmish", name, seed) for name in ("pangaea", "continents")]
            setups += [captains_setup("small", "pangaea", seed, seats=4)]
    found = []
    for setup in setups:
        session, dice = Session.start(setup, secret=setup.seed), stream(setup.seed, "positions")
        while session.turn <= (61 if SOAK else 37) and not session.outcome:
            if session.turn % 9 == 1:
                name = f"{setup.tier} {setup.generator} {setup.seed}, turn {session.turn}"
                memories = tuple(session.memories)
                found.append(SamplePosition(name, session.game, session.snapshot, memories))
            play_turn(session, dice)
    return found
