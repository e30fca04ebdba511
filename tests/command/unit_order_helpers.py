"""Helpers that the command tests share, for giving orders and reading results."""

from dataclasses import replace

from ascii_scenes import NO_REFLEXES, RED
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.advisor.panel_data_and_alerts import advise
from everylastcity.advisor.reports.turn_event_summary import build_dispatch
from everylastcity.protocol.events import Halted, Reacted
from everylastcity.protocol.orders import Enlist, SetFormation, SetSanctions
from everylastcity.protocol.unit_standing_orders import Formation, Task


def tasks(*jobs):
    return tuple(job if isinstance(job, Task) else Task(job) for job in jobs)


def form(game, names, *jobs, number=0, sanctions=NO_REFLEXES, theatre=None):
    """Make one of Red's Formations."""
    game.order(SetFormation(number, Formation("First", tasks(*jobs), sanctions, theatre)))
    return game.order(Enlist(game.ids(names), number)) if names else game


def formation(game, number=0):
    return game.view().forces.formations[number]


def amend(game, number=0, **changes):
    return game.order(SetFormation(number, replace(formation(game, number), **changes)))


def sanction(game, names, **changes):
    limits = replace(game[names.split()[0]].sanctions, **changes)
    return game.order(SetSanctions(game.ids(names), limits))


def each(game, names, field):
    return [getattr(game[name], field) for name in names.split()]


def trace(game, name, turns):
    """Play some turns, and return the hex on which a unit ends each."""
    return [game.turn()[name].tile for _ in range(turns)]


def halts(game):
    return [halt.reason for halt in game.events(Halted)]


def reactions(game):
    return [event.reflex for event in game.events(Reacted)]


def held_up(game):
    """Return the reason and the number of units of each entry about units on Red's Order Board."""
    view = game.view(RED)
    entries = advise(TurnProjection(view)).order_board
    units = view.forces.units
    return [(units[e.unit].status, e.amount) for e in entries if e.unit is not None]


def all_halts(game, turns):
    """Play some turns, and return every reason that was reported."""
    return [reason for _ in range(turns) for reason in halts(game.turn())]


def reported(game, topic):
    """Return the events that Red's Dispatch has under a topic."""
    return [
        e for item in build_dispatch(game.view(RED)) if item.topic == topic for e in item.events
    ]
