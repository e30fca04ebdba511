"""Writes a benchmark's save. It runs on the code of release 0.1.0, so both releases can open it.

Its arguments are the position's name and the file to write. A late position other than `late`
reads the save of `late` from standard input.
"""

import sys
from dataclasses import replace
from pathlib import Path

from everylastcity.host.bench import positions
from everylastcity.host.seats import seats_named
from everylastcity.host.sim import simulate
from everylastcity.protocol.setup import SeatSetup, Setup
from everylastcity.session.company import Post
from everylastcity.session.saves import load, save

from everylastcity.protocol.orders import SetTheatre
from everylastcity.session.session import Session


def late():
    """Return a standard game between six Colonels, at turn 180."""
    seats = seats_named(["colonel"] * 6)
    return simulate(Setup("standard", "pangaea", 1, seats, tracks=("verdict",)), 179)


def late_with_humans(count, device=None):
    """Give the largest armies to humans. With `device`, it is that one's copy of a game by link."""
    session = load(sys.stdin.buffer.read())
    sides = session.game.state.seats
    humans = sorted(range(len(sides)), key=lambda seat: -len(sides[seat].forces.units))[:count]
    for seat in humans:
        session.reseat(seat, "human")
    if device is not None:
        session.company.post = Post(b"lategame", humans[device], session.turn, {})
    return session


def long_war():
    """Return a skirmish of 300 turns in which the Staff runs the player's realm."""
    seats = SeatSetup("Own", "human"), SeatSetup("Rival", "captain")
    setup = Setup("skirmish", "archipelago", 1, seats, tracks=("verdict",), last_turn=301)
    session = Session.start(setup, 1)
    theatres = session.view(0).forces.theatres.items()
    orders = [SetTheatre(number, replace(each, staffed=True)) for number, each in theatres]
    session.submit(0, orders, commit=False)
    return session


def colossal():
    """Return the `colossal` position of 4,000 units, with a human in the first seat."""
    crowd = positions.peopled(positions.played(), positions.COLOSSAL, 4000)
    seats = (SeatSetup("Own", "human"), *crowd.setup.seats[1:])
    game = replace(crowd, setup=replace(crowd.setup, seats=seats)).game()
    return Session(game, [], list(crowd.memories))


POSITIONS = {
    "late": late,
    "late-one-human": lambda: late_with_humans(1),
    "late-two-humans": lambda: late_with_humans(2),
    "late-first-by-link": lambda: late_with_humans(2, device=0),
    "late-second-by-link": lambda: late_with_humans(2, device=1),
    "long-war": long_war,
    "colossal": colossal,
}

if __name__ == "__main__":
    name, file = sys.argv[1:]
    Path(file).write_bytes(save(POSITIONS[name](), compress=True))
