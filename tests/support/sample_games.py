"""Short sample games, and helpers that edit their saves."""

import json
from functools import cache

from everylastcity import Match

EXPLORE = {"kind": "explore"}


def setup(*players, **changes):
    seats = [{"name": f"Seat {n}", "player": player} for n, player in enumerate(players)]
    return {"tier": "skirmish", "generator": "pangaea", "seed": 1, "seats": seats, **changes}


def with_nations(*nations, player="human", **changes):
    """Return the setup of a small game with a seat for each nation."""
    seats = [
        {"name": f"Seat {n}", "player": player, "nation": key} for n, key in enumerate(nations)
    ]
    return setup(seats=seats, tier="border", **changes)


def played(turns, **changes):
    match = Match.new(setup("captain", "captain", **changes), secret=7)
    for _ in range(turns):
        match.play_ais()
    return match


@cache
def saved(turns=4):
    return played(turns).save()


def edited(path, value, data=None):
    """Return a save with `value` at a dotted `path`. A callable `value` maps the old value."""
    root = holder = json.loads(data or saved())
    *parents, last = path.split(".")
    for step in parents:
        holder = holder[int(step) if isinstance(holder, list) else step]
    key = int(last) if isinstance(holder, list) else last
    holder[key] = value(holder[key]) if callable(value) else value
    return json.dumps(root).encode()


def unit_of(view, kind):
    return next(unit for unit in view["forces"]["units"].values() if unit["type"] == kind)


def explore(view, kind="scout"):
    return {"kind": "set_posture", "units": [unit_of(view, kind)["id"]], "posture": EXPLORE}
