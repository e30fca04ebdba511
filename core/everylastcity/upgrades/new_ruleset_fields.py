"""Gives an old game's ruleset the fields that have been added since. It keeps its own numbers."""

from dataclasses import is_dataclass
from typing import Annotated, Any, get_args, get_origin

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import defaults_of, field_types, to_plain


def with_new_fields(ruleset: Plain) -> Plain:
    """Return a stored ruleset with the standard pack's value for each field that it lacks.

    An entry that the standard pack does not have, such as a player's own unit type, gets the
    field's default. If there is none, it gets the value in the first entry of its table.
    """
    return _filled(Ruleset, ruleset, to_plain(standard_ruleset()), same_entry=True)


def _filled(shape: Any, data: Plain, model: Plain, *, same_entry: bool) -> Plain:
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return _filled(arguments[0], data, model, same_entry=same_entry)
    if is_dataclass(shape):
        return _filled_record(shape, data, model, same_entry=same_entry)
    if origin is dict and model:
        return _filled_table(arguments[1], data, model, same_entry=same_entry)
    if origin is tuple and model and is_dataclass(arguments[0]):
        rows = {_key(number, row): row for number, row in enumerate(model)}
        own = {_key(number, row): row for number, row in enumerate(data)}
        return list(_filled_table(arguments[0], own, rows, same_entry=same_entry).values())
    return data


def _filled_record(record: Any, data: Plain, model: Plain, *, same_entry: bool) -> Plain:
    shapes = field_types(record)
    new = {name: model[name] for name in shapes if same_entry or name not in defaults_of(record)}
    known = (name for name in shapes if name in data)
    kept = {n: _filled(shapes[n], data[n], model[n], same_entry=same_entry) for n in known}
    return new | data | kept


def _filled_table(shape: Any, table: Plain, model: Plain, *, same_entry: bool) -> Plain:
    first = next(iter(model.values()))
    return {
        key: _filled(shape, entry, model.get(key, first), same_entry=same_entry and key in model)
        for key, entry in table.items()
    }


def _key(number: int, row: Plain) -> Plain:
    return row.get("key", number)
