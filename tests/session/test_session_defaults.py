"""A save leaves out the fields that have their defaults, which makes those part of the format."""

import json
from dataclasses import is_dataclass
from pathlib import Path
from typing import get_args

from everylastcity.engine.state import State
from everylastcity.kernel.schema import defaults_of, field_types, to_plain

LISTED = Path(__file__).with_name("defaults.json")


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
        f"{record.__name__}.{name}": default
        for record in records_in(State, [])
        for name, default in defaults_of(record).items()
    }
    return json.loads(json.dumps(table, default=to_plain))


def test_every_default_of_a_state_is_as_listed():
    """List a new field. To change a listed one changes old saves, and so needs a migration."""
    assert present_defaults() == json.loads(LISTED.read_text("utf-8"))
