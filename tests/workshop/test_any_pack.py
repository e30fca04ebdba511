"""Whatever passes the check can be played: the rules and the AI assume nothing else of a pack."""

import os
import random
from dataclasses import is_dataclass
from typing import Annotated, Literal, get_args, get_origin

import pytest

from everylastcity.advisor.advice import advise
from everylastcity.advisor.prospects import Prospects
from everylastcity.advisor.rulebook import tables
from everylastcity.content.layering import Pack, PackError, Removals, layered, overlaid
from everylastcity.content.pack import standard_ruleset
from everylastcity.content.ruleset import Ruleset
from everylastcity.engine.goals import SetupError
from everylastcity.engine.invariants import check_invariants
from everylastcity.engine.mapgen import MapError
from everylastcity.kernel.schema import field_types
from everylastcity.protocol.setup import SeatSetup, Setup
from everylastcity.session.saves import load, save
from everylastcity.session.session import Session

SEEDS = range(60 if os.environ.get("ELC_SOAK") == "1" else 4)
TURNS = 14


def knobs(shape, value, place=()):
    """Each place in a ruleset that a pack can set, with the values at its extremes."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Annotated and arguments[0] is int:
        yield place, (arguments[1].lowest, arguments[1].highest)
    elif origin is Annotated:
        yield from knobs(arguments[0], value, place)
    elif shape is bool:
        yield place, (not value,)
    elif origin is Literal:
        yield place, arguments
    elif origin is tuple and get_origin(arguments[0]) is Literal:
        options = get_args(arguments[0])
        yield place, ([], *([*(v for v in value if v != option), option] for option in options))
    elif origin is dict:
        for key, entry in value.items():
            yield from knobs(arguments[1], entry, (*place, key))
    elif is_dataclass(shape):
        for name, inner in field_types(shape).items():
            yield from knobs(inner, getattr(value, name), (*place, name))


def wild_pack(dice):
    rules = standard_ruleset()
    settable = [each for each in knobs(Ruleset, rules) if each[0][:2] != ("maps", "tiers")]
    parts = sorted({place[0] for place, _ in settable})
    spare = sorted(set(rules.units) - {"infantry", "militia", "partisan", "scout", "cadre"})
    removed = Removals(tuple(dice.sample(spare, dice.choice([0, 5, len(spare)]))))
    changes = {}
    for _ in range(25):
        part = dice.choice([*parts, "units", "units", "units", "economy"])
        place, values = dice.choice([each for each in settable if each[0][0] == part])
        change = dice.choice(values)
        for key in reversed(place):
            change = {key: change}
        try:
            layered((Pack("Wild", merged := overlaid(changes, change), remove=removed),))
            changes = merged
        except PackError:
            pass
    return Pack("Wild", changes, remove=removed)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_pack_at_the_extremes_is_played_or_refused_with_a_cause(seed):
    dice = random.Random(seed)
    seats = SeatSetup("A", "captain"), SeatSetup("B", "lieutenant")
    for _ in range(20):
        generator = dice.choice(["pangaea", "archipelago"])
        setup = Setup("skirmish", generator, seed, seats, packs=(wild_pack(dice),))
        try:
            session = Session.start(setup, seed)
            break
        except (MapError, SetupError):
            continue
    game = session.game
    assert tables(game.rules)
    while session.turn <= TURNS and not session.outcome:
        check_invariants(game.rules, game.world, game.state)
        session.play_ais()
    assert advise(Prospects(session.view(0)))
    assert load(save(session)).hash == session.hash
