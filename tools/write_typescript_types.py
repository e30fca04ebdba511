"""Writes the client's message types from the Python ones. With `--check`, only compares."""

import json
import sys
from dataclasses import is_dataclass
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from everylastcity.host.server.web.response_bodies import RESPONSE_TYPES
from everylastcity.kernel.dataclass_serialization import (
    Tagged,
    field_types,
    is_union,
    kind_of,
    written_only_if_set,
)
from everylastcity.protocol import (
    events,
    order_refusals,
    orders,
    platform_requests,
    postures,
    versions,
)
from everylastcity.worker.dispatch import calls
from everylastcity.workshop.library_file import ScenarioLibrary
from tools.write_or_check_generated import write_or_check

TARGET = Path(__file__).resolve().parents[1] / "web" / "src" / "protocol.ts"

_HEADING = "// Generated from the core's types by `python build.py types`. Do not edit.\n"
_SCALARS: dict[Any, str] = {
    Any: "unknown",
    NoneType: "null",
    bool: "boolean",
    bytes: "string",
    int: "number",
    str: "string",
}
_CONSTANTS = "RELEASE", "RULES_VERSION", "GENERATOR_VERSION"
_UNIONS: dict[str, Any] = {
    "GameEvent": events.Event,
    "Order": orders.Order,
    "Staged": orders.Staged,
    "Posture": postures.Posture,
    "Aim": postures.Aim,
    "Reason": postures.Reason,
    "Refusal": order_refusals.Refusal,
    "PlatformRequest": platform_requests.PlatformRequest,
}


class _Writer:
    def __init__(self) -> None:
        self._records: dict[str, Any] = {}
        self.interfaces: dict[str, str] = {}

    def name(self, shape: Any) -> str:
        alias = next((name for name, union in _UNIONS.items() if union == shape), None)
        return alias or self.spell(shape)

    def spell(self, shape: Any) -> str:
        origin, arguments = get_origin(shape), get_args(shape)
        if origin is Annotated:
            return self.name(arguments[0])
        if origin is Literal:
            return " | ".join(json.dumps(option) for option in arguments)
        if is_union(shape):
            return " | ".join(self.name(member) for member in arguments)
        if origin in (tuple, list):
            item = self.name(arguments[0])
            return f"readonly ({item})[]" if " " in item else f"readonly {item}[]"
        if origin is dict:
            return f"Readonly<Record<{self.name(arguments[0])}, {self.name(arguments[1])}>>"
        return self._record(shape) if is_dataclass(shape) else _SCALARS[shape]

    def _record(self, record: Any) -> str:
        name: str = record.__name__
        if name not in self._records:
            self._records[name] = record
            rare = written_only_if_set(record)
            fields = {
                field + "?" * (field in rare): self.name(shape)
                for field, shape in field_types(record).items()
            }
            if issubclass(record, Tagged):
                fields = {"kind": json.dumps(kind_of(record)), **fields}
            body = "".join(f"  readonly {field}: {shape};\n" for field, shape in fields.items())
            shape = f"interface {name} {{\n{body}}}" if body else f"type {name} = object;"
            self.interfaces[name] = f"/** {record.__doc__.splitlines()[0]} */\nexport {shape}\n"
        if self._records[name] is not record:
            raise ValueError(f"two message types are called {name}")
        return name


def source() -> str:
    """Return the text of the client's `protocol.ts`."""
    writer = _Writer()
    unions = [f"export type {name} = {writer.spell(union)};\n" for name, union in _UNIONS.items()]
    lines = "".join(
        f"  {name}: {{ request: {writer.name(request)}; answer: {writer.name(answer)} }};\n"
        for name, (_, request, answer) in calls().items()
    )
    table = f"/** What a worker can be asked. */\nexport interface Calls {{\n{lines}}}\n"
    for answer in (*RESPONSE_TYPES, platform_requests.PlatformReply, ScenarioLibrary):
        writer.name(answer)
    interfaces = [writer.interfaces[name] for name in sorted(writer.interfaces)]
    kinds = get_args(postures.Posture)
    standing = "".join(f'  "{kind_of(each)}",\n' for each in kinds if each.endless)
    endless = (
        "/** The Postures that never finish by themselves. */\n"
        f'export const ENDLESS_POSTURES: readonly Posture["kind"][] = [\n{standing}];\n'
    )
    constants = "".join(
        f"export const {name} = {json.dumps(getattr(versions, name))};\n" for name in _CONSTANTS
    )
    return "\n".join([_HEADING, constants, table, *unions, endless, *interfaces])


if __name__ == "__main__":
    sys.exit(write_or_check({TARGET: source()}, sys.argv[1:]))
