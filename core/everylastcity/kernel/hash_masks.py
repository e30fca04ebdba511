"""Marks the fields that are only wording, and leaves them out of data before it is hashed.

A *mask* says what to leave out. It is plain data, so that a release's masks can be kept after its
types have changed. It is `LEAVE_OUT`, or an object with any of these keys:

    fields      the mask of each named field
    items       the mask of every item in a list, or every value in a table
    defaults    for each named field, the value at which it is left out
"""

from dataclasses import is_dataclass
from functools import cache
from types import NoneType
from typing import Annotated, Any, TypeAlias, TypeVar, get_args, get_origin

from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import (
    defaults_of,
    field_types,
    is_union,
    to_terse,
    value_to_terse,
)

T = TypeVar("T")
Mask: TypeAlias = Plain

LEAVE_OUT = True
_WORDING = "wording"

#: A name, a description, an icon or a report. No rule may depend on it, and no hash covers it.
Wording: TypeAlias = Annotated[T, _WORDING]


@cache
def mask_of(shape: Any, *, defaults: bool = False) -> Mask:
    """Return the mask that leaves out a type's wording. It is shared: do not change it.

    With `defaults` it also leaves out the fields that `to_terse` does.
    """
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return LEAVE_OUT if _WORDING in arguments else mask_of(arguments[0], defaults=defaults)
    if is_union(shape):
        masks = [mask_of(each, defaults=defaults) for each in arguments if each is not NoneType]
        if len(masks) > 1 and any(masks):
            raise TypeError(f"a mask cannot tell the members of {shape} apart")
        return masks[0]
    if origin in (tuple, list, dict):
        item = mask_of(arguments[1 if origin is dict else 0], defaults=defaults)
        return {"items": item} if item else {}
    return _record_mask(shape, defaults=defaults) if is_dataclass(shape) else {}


def _record_mask(record: Any, *, defaults: bool) -> Mask:
    shapes = field_types(record)
    masks = {name: mask_of(shape, defaults=defaults) for name, shape in shapes.items()}
    usual = defaults_of(record) if defaults else {}
    parts = {
        "fields": {name: mask for name, mask in masks.items() if mask},
        "defaults": {name: value_to_terse(shapes[name], value) for name, value in usual.items()},
    }
    return {key: part for key, part in parts.items() if part}


def masked(mask: Mask, data: Plain) -> Plain:
    """Return plain data without what a mask leaves out. Unchanged parts are shared with `data`."""
    if mask is LEAVE_OUT:
        return None
    if (item := mask.get("items")) and isinstance(data, list):
        return [masked(item, each) for each in data]
    if not (mask and isinstance(data, dict)):
        return data
    if item:
        return {key: masked(item, each) for key, each in data.items()}
    kept = dict(data)
    for name, inner in mask.get("fields", {}).items():
        if inner is LEAVE_OUT:
            kept.pop(name, None)
        elif name in kept:
            kept[name] = masked(inner, kept[name])
    for name, default in mask.get("defaults", {}).items():
        if name in kept and kept[name] == default:
            del kept[name]
    return kept


def without_wording(value: object) -> Plain:
    """Return a dataclass as `to_terse` does, but without its wording."""
    record: type = type(value)
    return masked(mask_of(record), to_terse(value))
