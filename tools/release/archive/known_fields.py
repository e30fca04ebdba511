"""Cuts data from a later release down to what an archived release's types can read."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from re import sub
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints


class UnknownKindError(ValueError):
    """A value is of a kind, such as a new Posture or event, that the archived release lacks."""


def known_fields(shape: Any, data: Any) -> Any:
    """Return plain data without the fields that `shape` lacks.

    A value of an unknown kind is dropped from its list, or leaves its field at the default.
    """
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return known_fields(arguments[0], data)
    if origin in (Union, UnionType) and data is not None:
        return known_fields(_member_for(arguments, data), data)
    if origin in (tuple, list) and isinstance(data, list):
        return list(_known_entries(dict(enumerate(data)), arguments[0]).values())
    if origin is dict and isinstance(data, dict):
        return _known_entries(data, arguments[1])
    return _known_record(shape, data) if is_dataclass(shape) and isinstance(data, dict) else data


def _member_for(members: tuple[Any, ...], data: Any) -> Any:
    present = [member for member in members if member is not NoneType]
    if len(present) == 1 or not isinstance(data, dict):
        return present[0]
    for member in present:
        if _kind_of(member) == data.get("kind"):
            return member
    raise UnknownKindError(data.get("kind"))


def _known_entries(table: dict[Any, Any], shape: Any) -> dict[Any, Any]:
    known = {}
    for key, entry in table.items():
        try:
            known[key] = known_fields(shape, entry)
        except UnknownKindError:
            continue
    return known


def _known_record(record: Any, data: dict[str, Any]) -> dict[str, Any]:
    known = {"kind": data["kind"]} if data.get("kind") == _kind_of(record) else {}
    for name, shape, is_required in _fields_of(record):
        try:
            known |= {name: known_fields(shape, data[name])} if name in data else {}
        except UnknownKindError:
            if is_required:
                raise
    return known


@cache
def _fields_of(record: Any) -> list[tuple[str, Any, bool]]:
    shapes = get_type_hints(record, include_extras=True)
    return [
        (each.name, shapes[each.name], each.default is MISSING and each.default_factory is MISSING)
        for each in fields(record)
    ]


@cache
def _kind_of(record: Any) -> str:
    return sub(r"(?<!^)(?=[A-Z])", "_", record.__name__).lower()
