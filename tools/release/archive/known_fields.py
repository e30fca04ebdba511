"""Cuts data from a later release down to what an archived release's types can read."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from re import sub
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints


class UnknownKindError(ValueError):
    """A value is of a kind, such as a new Posture or event, that the archived release lacks."""


def known_view(shape: Any, view: Any) -> Any:
    """Return a View without the fields, kinds and words, such as a new status, that `shape` lacks.

    An unknown word stays in `seats`, and wherever it cannot be dropped, so that parsing reports it.
    """
    try:
        known = known_fields(shape, view, drop_words=True)
    except UnknownKindError:
        return known_fields(shape, view)
    return known | known_fields(shape, {"seats": view["seats"]})


def known_fields(shape: Any, data: Any, drop_words: bool = False) -> Any:
    """Return plain data without the fields that `shape` lacks.

    A value of an unknown kind is dropped from its list, or leaves its field at the default. With
    `drop_words`, so is a word that its `Literal` lacks.
    """
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Literal and drop_words and data not in arguments:
        raise UnknownKindError(data)
    if origin is Annotated:
        return known_fields(arguments[0], data, drop_words)
    if origin in (Union, UnionType) and data is not None:
        # `_member_for` cannot tell which of several members a word belongs to.
        is_certain = isinstance(data, dict) or len(set(arguments) - {NoneType}) == 1
        return known_fields(_member_for(arguments, data), data, drop_words and is_certain)
    if origin in (tuple, list) and isinstance(data, list):
        return list(_known_entries(dict(enumerate(data)), arguments[0], drop_words).values())
    if origin is dict and isinstance(data, dict):
        return _known_entries(data, arguments[1], drop_words)
    if is_dataclass(shape) and isinstance(data, dict):
        return _known_record(shape, data, drop_words)
    return data


def _member_for(members: tuple[Any, ...], data: Any) -> Any:
    present = [member for member in members if member is not NoneType]
    if len(present) == 1 or not isinstance(data, dict):
        return present[0]
    for member in present:
        if _kind_of(member) == data.get("kind"):
            return member
    raise UnknownKindError(data.get("kind"))


def _known_entries(table: dict[Any, Any], shape: Any, drop_words: bool) -> dict[Any, Any]:
    known = {}
    for key, entry in table.items():
        try:
            known[key] = known_fields(shape, entry, drop_words)
        except UnknownKindError:
            continue
    return known


def _known_record(record: Any, data: dict[str, Any], drop_words: bool) -> dict[str, Any]:
    known = {"kind": data["kind"]} if data.get("kind") == _kind_of(record) else {}
    for name, shape, is_required in _fields_of(record):
        try:
            known |= {name: known_fields(shape, data[name], drop_words)} if name in data else {}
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
