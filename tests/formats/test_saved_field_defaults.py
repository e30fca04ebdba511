"""Saves, links and hashes omit fields at their defaults, so defaults are part of the format."""

import json
from dataclasses import is_dataclass
from pathlib import Path
from typing import get_args

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.engine.world_map import World
from everylastcity.formats.links.game_link import LinkedGame
from everylastcity.kernel.dataclass_serialization import defaults_of, field_types, value_to_terse
from everylastcity.protocol.game_setup import Setup
from everylastcity.sim.state import State

LISTED = Path(__file__).with_name("saved_field_defaults.json")


def records_in(shape, found):
    if is_dataclass(shape) and isinstance(shape, type) and shape not in found:
        found.append(shape)
        for inner in field_types(shape).values():
            records_in(inner, found)
    for inner in get_args(shape):
        records_in(inner, found)
    return found


def present_defaults():
    table = {
        f"{record.__name__}.{name}": value_to_terse(field_types(record)[name], default)
        for record in records_in(tuple[State, Setup, Ruleset, World, LinkedGame], [])
        for name, default in defaults_of(record).items()
    }
    return json.loads(json.dumps(table))


def test_every_default_in_a_save_is_as_listed():
    """Add a new field to the list. Changing a listed default changes old saves: migrate them."""
    assert present_defaults() == json.loads(LISTED.read_text("utf-8"))
