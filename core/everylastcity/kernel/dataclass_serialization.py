"""Converts typed dataclasses to plain data and back, checking everything on the way in.

Supported: bool, int, str, bytes (as hex), `Literal` strings, `Annotated` bounds, `NewType`,
`X | None`, `tuple[X, ...]`, `list[X]`, dicts keyed by int or string, dataclasses, unions of
`Tagged` dataclasses, and `Any` for plain data that is passed through.
"""

import re
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from everylastcity.kernel.canonical_json import MAX_SAFE_INT, Plain
from everylastcity.kernel.spelling_suggestions import suggestion

T = TypeVar("T")
_Convert = Callable[[Any], Any]
_INT_KEY = re.compile(r"0|-?[1-9][0-9]{0,14}")


class Tagged:
    """A member of a closed union. Its data carries a `kind`: the class's name in snake case."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Bounds:
    """Inclusive limits on an integer, or on the length of any other value."""

    lowest: int
    highest: int


class SchemaError(ValueError):
    """Data does not match its type. The message gives the place and the cause.

    `unknown_key` is a key at that place which should not be there.
    """

    def __init__(
        self, cause: str, place: tuple[str, ...] = (), unknown_key: str | None = None
    ) -> None:
        super().__init__(f"{'.'.join(place)}: {cause}" if place else cause)
        self.cause = cause
        self.place = place
        self.unknown_key = unknown_key


@cache
def kind_of(member: type) -> str:
    """Return the `kind` that marks a `Tagged` class in plain data."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", member.__name__).lower()


@cache
def field_types(record: Any) -> dict[str, Any]:
    """Return the resolved type of each field of a dataclass."""
    hints = get_type_hints(record, include_extras=True)
    return {field.name: hints[field.name] for field in fields(record)}


def is_union(shape: Any) -> bool:
    """Return whether a type is a union, written with either `Union` or `|`."""
    return get_origin(shape) in (Union, UnionType)


def bounds_of(shape: Any) -> Bounds | None:
    """Return the limits that an `Annotated` type has, if any."""
    return next((each for each in get_args(shape) if isinstance(each, Bounds)), None)


def to_plain(value: object) -> Plain:
    """Return a dataclass as plain data that shares nothing mutable with it."""
    return _PLAIN_WRITERS[type(value)](value)


def to_plain_without(value: object, left_out: tuple[str, ...]) -> Plain:
    """Return a dataclass as plain data, without some of its top-level fields."""
    record: type = type(value)
    return _partial_writer(record, left_out)(value)


def to_terse(value: object) -> Plain:
    """Return a dataclass as plain data, without the fields that have their default value.

    `from_plain` reads it back to an equal value.
    """
    return _TERSE_WRITERS[type(value)](value)


def value_to_terse(shape: Any, value: object) -> Plain:
    """Return a value of any supported type as `to_terse` would write it in a field."""
    return _terse_value_writer(_expression(shape, "value"))(value)


#: The metadata of a field that is rarely used, and is never written while it has its default.
ONLY_IF_SET = {"only_if_set": True}


def written_only_if_set(record: Any) -> list[str]:
    """Return the names of a dataclass's fields that are marked `ONLY_IF_SET`."""
    return [field.name for field in fields(record) if field.metadata == ONLY_IF_SET]


@cache
def defaults_of(record: Any) -> dict[str, Any]:
    """Return the default of each field of a dataclass that has one. Shared: do not change it."""
    return {
        field.name: field.default if field.default_factory is MISSING else field.default_factory()
        for field in fields(record)
        if field.default is not MISSING or field.default_factory is not MISSING
    }


def from_plain(shape: type[T], data: Plain) -> T:
    """Read `data` as a `shape`, or raise `SchemaError`. Dicts are returned in key order."""
    key: type = shape
    result: T = reader(key)(data)
    return result


def _expression(shape: Any, name: str) -> str:
    """Return the source that makes the variable `name` plain. It is `name` if that already is."""
    origin, arguments, item = get_origin(shape), get_args(shape), f"{name}_"
    if origin is Annotated:
        return _expression(arguments[0], name)
    if is_union(shape):
        inner = _expression(next(each for each in arguments if each is not NoneType), name)
        if inner == name or NoneType not in arguments:
            return inner
        return f"(None if {name} is None else {inner})"
    if origin in (tuple, list):
        inner = _expression(arguments[0], item)
        return f"[*{name}]" if inner == item else f"[{inner} for {item} in {name}]"
    if origin is dict:
        return f"{{str(key): {_expression(arguments[1], item)} for key, {item} in {name}.items()}}"
    if shape is bytes:
        return f"{name}.hex()"
    return f"writers[type({name})]({name})" if is_dataclass(shape) else name


class _Writers(dict[type, _Convert]):
    """The function that makes each dataclass plain.

    As in `dataclasses`, each is compiled from source, which takes 40% less time than a loop over
    the fields. The source comes only from the types, and never from data.
    """

    def __init__(self, *, terse: bool) -> None:
        self._terse = terse

    def __missing__(self, record: type) -> _Convert:
        self[record] = self.compile(record)
        return self[record]

    def compile(self, record: Any, left_out: tuple[str, ...] = ()) -> _Convert:
        defaults = defaults_of(record)
        if not self._terse:
            defaults = {name: defaults[name] for name in written_only_if_set(record)}
        tag = {"kind": kind_of(record)} if issubclass(record, Tagged) else {}
        lines = [f"data = {tag!r}"]
        for name, shape in field_types(record).items():
            if name in left_out:
                continue
            write = f"data[{name!r}] = {_expression(shape, 'entry')}"
            if name in defaults:
                write = f"if entry is not default_{name} and entry != default_{name}: {write}"
            lines += [f"entry = value.{name}", write]
        constants = {f"default_{name}": default for name, default in defaults.items()}
        return self.function([*lines, "return data"], constants)

    def function(self, lines: list[str], constants: dict[str, Any]) -> _Convert:
        scope = {"writers": self, **constants}
        exec("\n ".join(["def write(value):", *lines]), scope)  # noqa: S102
        write: _Convert = scope["write"]
        return write


_PLAIN_WRITERS, _TERSE_WRITERS = _Writers(terse=False), _Writers(terse=True)
_partial_writer = cache(_PLAIN_WRITERS.compile)


@cache
def _terse_value_writer(source: str) -> _Convert:
    return _TERSE_WRITERS.function([f"return {source}"], {})


@cache
def reader(shape: Any) -> _Convert:
    """Return the function that checks plain data and builds a `shape`, which may be a union."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Annotated:
        bounds = bounds_of(shape)
        return _bounded_reader(reader(arguments[0]), bounds) if bounds else reader(arguments[0])
    if origin is Literal:
        return partial(_one_of, arguments)
    if is_union(shape):
        return _union_reader(arguments)
    if origin in (tuple, list):
        item = reader(arguments[0])
        return _sequence_reader(origin, item)
    if origin is dict:
        return _dict_reader(*arguments)
    if is_dataclass(shape):
        return _record_reader(shape)
    return _SCALAR_READERS[getattr(shape, "__supertype__", shape)]


_NOUNS: dict[type, str] = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}


def _expect(kind: type, data: Plain) -> Any:
    if type(data) is not kind:
        found = _NOUNS.get(type(data), _shown(data))
        raise SchemaError(f"expected {_NOUNS[kind]}, found {found}")
    return data


def _shown(data: Plain) -> str:
    text = repr(data)
    return text if len(text) <= 40 else text[:37] + "..."


def _one_of(options: tuple[str, ...], data: Plain) -> Any:
    if data not in options:
        found = _shown(data) + suggestion(data, options)
        raise SchemaError(f"expected one of {', '.join(options)}; found {found}")
    return data


def _read_int(data: Plain) -> Any:
    if type(data) is int and -MAX_SAFE_INT <= data <= MAX_SAFE_INT:
        return data
    _expect(int, data)
    raise SchemaError("the number is beyond 2^53")


def _read_bytes(data: Plain) -> bytes:
    text = _expect(str, data)
    try:
        return bytes.fromhex(text)
    except ValueError:
        raise SchemaError("expected pairs of hex digits") from None


_SCALAR_READERS: dict[Any, _Convert] = {
    Any: lambda data: data,
    bool: partial(_expect, bool),
    str: partial(_expect, str),
    int: _read_int,
    bytes: _read_bytes,
}


def _prefix_place(place: str | int, error: SchemaError) -> SchemaError:
    step = str(place) if re.fullmatch(r"[\w-]{1,40}", str(place)) else _shown(place)
    return SchemaError(error.cause, (step, *error.place), error.unknown_key)


def _sequence_reader(kind: Any, read_item: _Convert) -> _Convert:
    def read_sequence(data: Plain) -> Any:
        entries, items = _expect(list, data), []
        try:
            for entry in entries:
                items.append(read_item(entry))  # noqa: PERF401 - the count so far is the place
        except SchemaError as error:
            raise _prefix_place(len(items), error) from None
        return kind(items)

    return read_sequence


def _bounded_reader(read: _Convert, bounds: Bounds) -> _Convert:
    def read_bounded(data: Plain) -> Any:
        value = read(data)
        size, noun = (value, "") if isinstance(value, int) else (len(value), "a length of ")
        if not bounds.lowest <= size <= bounds.highest:
            raise SchemaError(f"expected {noun}{bounds.lowest} to {bounds.highest}, found {size}")
        return value

    return read_bounded


def _union_reader(members: tuple[Any, ...]) -> _Convert:
    present = [member for member in members if member is not NoneType]
    if len(present) == 1:
        read = reader(present[0])
    else:
        readers = {kind_of(member): reader(member) for member in present}
        kinds = tuple(readers)

        def read(data: Plain) -> Any:
            kind = _expect(dict, data).get("kind")
            try:
                _one_of(kinds, kind)
            except SchemaError as error:
                raise _prefix_place("kind", error) from None
            return readers[kind](data)

    return (lambda data: None if data is None else read(data)) if NoneType in members else read


def _dict_reader(key_shape: Any, entry_shape: Any) -> _Convert:
    numbered = getattr(key_shape, "__supertype__", key_shape) is int
    read_key, read_entry = _read_int_key if numbered else reader(key_shape), reader(entry_shape)

    def read_dict(data: Plain) -> dict[Any, Any]:
        found = {}
        for key, entry in _expect(dict, data).items():
            try:
                number = read_key(key)
                found[number] = read_entry(entry)
            except SchemaError as error:
                raise _prefix_place(key, error) from None
        return {key: found[key] for key in sorted(found)}

    return read_dict


def _read_int_key(key: str) -> int:
    if not _INT_KEY.fullmatch(key):
        raise SchemaError("the key should be a whole number")
    return int(key)


def _record_reader(record: Any) -> _Convert:
    readers = {name: reader(shape) for name, shape in field_types(record).items()}
    required = [name for name in readers if name not in defaults_of(record)]
    kind = kind_of(record) if issubclass(record, Tagged) else None

    def read_record(data: Plain) -> Any:
        values = {}
        for name, entry in _expect(dict, data).items():
            if name in readers:
                try:
                    values[name] = readers[name](entry)
                except SchemaError as error:
                    raise _prefix_place(name, error) from None
            elif kind is None or (name, entry) != ("kind", kind):
                cause = f"unknown field {_shown(name)}{suggestion(name, readers)}"
                raise SchemaError(cause, unknown_key=name)
        for name in required:
            if name not in values:
                raise SchemaError(f"the field {name!r} is missing")
        return record(**values)

    return read_record
