"""Writes `everylastcity.types` from the core's dataclasses. With `--check`, only compares."""

import inspect
import json
import sys
from dataclasses import is_dataclass
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from everylastcity.advisor.for_bots.advisor import ANSWERS
from everylastcity.command.knowledge.intelligence_picture import RouteCaution
from everylastcity.content import map_generation_schema, ruleset_schema, terrain_bits, unit_schema
from everylastcity.kernel.dataclass_serialization import (
    Tagged,
    defaults_of,
    field_types,
    is_union,
    kind_of,
)
from everylastcity.protocol import events, order_refusals, orders, postures
from everylastcity.protocol.seat_view import View
from tools.paths_and_subprocesses import PACKAGE
from tools.write_or_check_generated import write_or_check

TARGET = PACKAGE / "types.py"

_HEADING = '''\
"""The types of the plain data in a View, in orders, and in the answers of an `Advisor`.

A table that is keyed by a hex or an id has that number as a string. A `NotRequired` field may be
left out of an order, and is always present in a View or an answer unless its type says otherwise.
"""

# Generated from the core's types by `python build.py types`. Do not edit.

from typing import Literal, NotRequired, TypeAlias, TypedDict
'''
_LINE_LENGTH = 100
_SCALARS: dict[Any, str] = {NoneType: "None", bool: "bool", int: "int", str: "str"}
#: Each union that gets a name, and its description.
_ALIASES: dict[str, tuple[Any, str]] = {
    "Ability": (unit_schema.Ability, "A behaviour that sets a unit type apart."),
    "Aim": (postures.Aim, "What a click on a hex is meant to order."),
    "CityClass": (map_generation_schema.CityClass, "The size of a city."),
    "Domain": (unit_schema.Domain, "Where a unit moves and fights."),
    "Event": (events.Event, "Something that a seat observed in the last turn."),
    "Gait": (unit_schema.Gait, "How a unit moves."),
    "Installation": (terrain_bits.Installation, "Something that an Engineer builds on a hex."),
    "Order": (orders.Staged, "An order that a bot can give."),
    "Posture": (postures.Posture, "A unit's standing job."),
    "Reason": (postures.Reason, "What a unit is doing, or why it is not."),
    "Refusal": (order_refusals.Refusal, "Why an order is not accepted."),
    "RouteCaution": (RouteCaution, "How near to the enemy a route may go."),
    "Stance": (ruleset_schema.Stance, "How a ground combat unit fights."),
    "SupplyState": (ruleset_schema.SupplyState, "How well a hex or a unit is supplied."),
    "Terrain": (terrain_bits.Terrain, "The ground of a hex."),
}


class _Writer:
    """Collects definitions, each after those that it uses.

    A record that is first met while `optional_defaults` is set may leave out its defaulted fields.
    """

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}
        self.optional_defaults = False
        self._records: dict[str, Any] = {}

    def name(self, shape: Any) -> str:
        origin, arguments = get_origin(shape), get_args(shape)
        if alias := next((name for name, (each, _) in _ALIASES.items() if each == shape), None):
            return self._alias(alias)
        if origin is Annotated:
            return self.name(arguments[0])
        if origin is Literal:
            return f"Literal[{', '.join(map(json.dumps, arguments))}]"
        if is_union(shape):
            return self._union(arguments)
        if origin in (tuple, list):
            return f"list[{self.name(arguments[0])}]"
        if origin is dict:
            key = self.name(arguments[0])
            return f"dict[{'str' if key == 'int' else key}, {self.name(arguments[1])}]"
        return self._record(shape) if is_dataclass(shape) else _SCALARS[shape]

    def _union(self, members: tuple[Any, ...]) -> str:
        present = tuple(member for member in members if member is not NoneType)
        named = (name for name, (each, _) in _ALIASES.items() if get_args(each) == present)
        alias = next(named, None)
        names = [self._alias(alias)] if alias else [self.name(member) for member in present]
        return " | ".join(names + ["None"] * (NoneType in members))

    def _alias(self, name: str) -> str:
        if name not in self.definitions:
            shape, about = _ALIASES[name]
            if get_origin(shape) is Literal:
                value = _long_literal(get_args(shape), "")
            else:
                value = "(\n    " + "\n    | ".join(map(self.name, get_args(shape))) + "\n)"
            self.definitions[name] = f'{name}: TypeAlias = {value}\n"""{about}"""\n'
        return name

    def _record(self, record: Any) -> str:
        name: str = record.__name__
        if name in _ALIASES or self._records.setdefault(name, record) is not record:
            raise ValueError(f"two types are called {name}")
        if name not in self.definitions:
            tag = {"kind": Literal[kind_of(record)]} if issubclass(record, Tagged) else {}
            optional = defaults_of(record) if self.optional_defaults else {}
            fields = "".join(
                self._field(field, shape, optional=field in optional)
                for field, shape in (tag | field_types(record)).items()
            )
            self.definitions[name] = f"class {name}(TypedDict):\n{_docstring(record)}\n{fields}"
        return name

    def _field(self, field: str, shape: Any, *, optional: bool) -> str:
        spelled = self.name(shape)
        line = f"    {field}: {f'NotRequired[{spelled}]' if optional else spelled}\n"
        if len(line) > _LINE_LENGTH and get_origin(shape) is Literal and not optional:
            return f"    {field}: {_long_literal(get_args(shape), '    ')}\n"
        return line


def _long_literal(options: tuple[str, ...], indent: str) -> str:
    lines = "".join(f"{indent}    {json.dumps(option)},\n" for option in options)
    return f"Literal[\n{lines}{indent}]"


def _docstring(record: type) -> str:
    first, *rest = inspect.cleandoc(record.__doc__ or "").splitlines()
    body = "".join(f"\n    {line}".rstrip(" ") for line in rest)
    return f'    """{first}{body}\n    """\n' if rest else f'    """{first}"""\n'


def source() -> str:
    """Return the text of `everylastcity/types.py`."""
    writer = _Writer()
    writer.optional_defaults = True
    for given in (orders.Staged, orders.Retract, orders.Commit):
        writer.name(given)
    writer.optional_defaults = False
    for shape in (View, *ANSWERS, *(shape for shape, _ in _ALIASES.values())):
        writer.name(shape)
    return "\n\n".join([_HEADING, *writer.definitions.values()])


if __name__ == "__main__":
    sys.exit(write_or_check({TARGET: source()}, sys.argv[1:]))
