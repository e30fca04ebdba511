"""Units of both seats are left unattended on Postures of every kind for many turns."""

import os
from dataclasses import replace
from typing import get_args

import pytest
from stuck_unit_detector import StuckUnitDetector

from ascii_scenes import BLUE, FIXED, NO_REFLEXES, RED, scene
from everylastcity.kernel.dataclass_serialization import defaults_of, field_types
from everylastcity.kernel.rng import stream
from everylastcity.protocol import postures as p
from everylastcity.protocol.orders import Enlist, SetFormation, SetPosture, SetSanctions
from everylastcity.protocol.unit_standing_orders import Formation, Sanctions, Task

SOAK = os.environ.get("ELC_SOAK") == "1"
TURNS = 200 if SOAK else 50
#: The three seeds of the short run include a gap in supply, a post at the edge of supply, and a
#: line that is partly out of sight.
SEEDS = range(20) if SOAK else (2, 3, 17)
#: Red's half. Blue's is its mirror image.
HALF = """
    ~ ~Y ~T ~ ~Q ~U ~T ~ ~Y ~ ~
    : ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
    . {MLO} II . @L (MJ) . I . + .
    . CI W % . I _ . % . ()
    D . AG . . . II . . . .
    . [MC] . ^ ^ . E % (*) . +
    . IS . ^ + G . . I . .
    . . NI . . % . [I] . _ .
    . S . . (R) . IA . . % .
    . . F . . + . . G . .
"""
LIMITS = [
    {},
    {},
    {"fight": "odds", "odds": 600},
    {"fight": "defence"},
    {"fight": "never"},
    {"stray": 2},
    {"supply": "supplied"},
    {"supply": "extended", "withdraw": 80},
]


def board():
    rows = [row.split() for row in HALF.strip().splitlines()]
    return "\n".join(" ".join(row + [word.lower() for word in reversed(row)]) for row in rows)


def any_posture(kind, view, dice):
    """Return a Posture of one kind, with random targets that the seat knows of."""
    ground, units = list(view.knowledge.ground), list(view.forces.units)
    here, there = dice.choice(ground), dice.choice(ground)
    shore = range(2 * view.atlas.width, 3 * view.atlas.width)
    by_field = {
        "city": dice.choice(list(view.knowledge.cities)),
        "contact": dice.choice([0, *view.knowledge.contacts]),
        **{name: dice.choice(shore) for name in ("start", "end", "beach")},
        **dict.fromkeys(("ward", "ship"), dice.choice(units)),
        **dict.fromkeys(("waypoints", "sites"), (here, there)),
        "radius": 2,
        "what": "road",
    }
    required = (name for name in field_types(kind) if name not in defaults_of(kind))
    return kind(**{name: by_field.get(name, here) for name in required})


def give_jobs(game, seat, dice, usual):
    """Give out every kind of Posture among a seat's units, and return the kinds accepted."""
    view, taken = game.view(seat), set()
    free = dice.shuffled([u.id for u in view.forces.units.values() if u.type != "militia"])

    def limits():
        return replace(usual, **dice.choice(LIMITS))

    tasks = tuple(Task(any_posture(kind, view, dice)) for kind in (p.Move, p.Take, p.HoldLine))
    game.order(SetFormation(0, Formation("First", tasks, limits())), seat)
    troops = [n for n in free if view.forces.units[n].type in ("infantry", "artillery")][:4]
    game.order(Enlist(tuple(troops), 0), seat)
    free = [number for number in free if number not in troops]
    # The kinds that the fewest units can take are given out first.
    first = [p.Drop, p.Build, p.Ferry, p.ExtendSupply, p.Govern, p.Strike, p.Intercept, p.Recon]
    kinds = [*first, *(kind for kind in get_args(p.Posture) if kind not in first)]
    for kind in kinds * 3:
        for number in free * 8:
            if game.refusal(SetPosture((number,), any_posture(kind, view, dice)), seat) is None:
                game.order(SetSanctions((number,), limits()), seat)
                free.remove(number)
                taken.add(kind)
                break
    return taken


@pytest.mark.rule("PO-1", "PO-47", "PO-41")
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("usual", [Sanctions(), NO_REFLEXES], ids=["Reflexes", "no Reflexes"])
@pytest.mark.untraced
def test_no_unit_oscillates_or_stands_without_a_reason(usual, seed):
    ready = {"orderly": 9, "integration": 40}
    game = scene(
        board(), rules=FIXED, secret=seed, last_turn=TURNS + 1, cities={161: ready, 168: ready}
    )
    dice, detectors = stream(seed, "jobs"), {RED: StuckUnitDetector(), BLUE: StuckUnitDetector()}
    taken = {kind for seat in detectors for kind in give_jobs(game, seat, dice, usual)}
    assert set(get_args(p.Posture)) - taken <= {p.Raze}
    while game.view().turn <= TURNS and not game.view().outcome:
        game.turn()
        for seat, detector in detectors.items():
            detector.see(game.view(seat))
    assert detectors[RED].faults + detectors[BLUE].faults == [], game.map()
