"""Writes the JSON Schemas of a pack, a map and a campaign. With `--check`, only compares."""

import inspect
import json
import sys
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from everylastcity.content.campaigns import MISSION_KEY_PATTERN, Campaign
from everylastcity.content.icons_and_wording import SVG_PATH_PATTERN
from everylastcity.content.pack_layering import Pack
from everylastcity.content.ruleset_schema import KEY_PATTERN, Ruleset
from everylastcity.content.scenarios import Scenario
from everylastcity.kernel.dataclass_serialization import (
    bounds_of,
    defaults_of,
    field_types,
    is_union,
)
from everylastcity.protocol.versions import WORK_VERSION
from tools.paths_and_subprocesses import ROOT
from tools.write_or_check_generated import write_or_check

FOLDER = ROOT / "docs" / "schemas"

Schema = dict[str, Any]
_SCALARS = {bool: "boolean", int: "integer", str: "string"}
_LIMITS = {
    "integer": ("minimum", "maximum"),
    "string": ("minLength", "maxLength"),
    "array": ("minItems", "maxItems"),
    "object": ("minProperties", "maxProperties"),
}


def schema_of(shape: Any, *, whole: bool) -> Schema:
    """Return a type's schema. Unless `whole`, every field is optional, as in a pack."""
    origin, arguments = get_origin(shape), get_args(shape)
    if origin is Annotated:
        inner, bounds = schema_of(arguments[0], whole=whole), bounds_of(shape)
        if bounds is None:
            return inner
        least, most = _LIMITS[inner["type"]]
        merged = inner["type"] == "object" and not whole
        return inner | {least: 0 if merged else bounds.lowest, most: bounds.highest}
    if origin is Literal:
        return {"enum": list(arguments)}
    if is_union(shape):
        return schema_of(next(each for each in arguments if each is not NoneType), whole=whole)
    if origin is tuple:
        return {"type": "array", "items": schema_of(arguments[0], whole=True)}
    if origin is dict:
        keys, entries = (schema_of(each, whole=whole) for each in arguments)
        return {"type": "object", "propertyNames": keys, "additionalProperties": entries}
    if shape in _SCALARS:
        return {"type": _SCALARS[shape]}
    fields = field_types(shape)
    return {
        "type": "object",
        "description": " ".join((inspect.getdoc(shape) or "").split()),
        "properties": {name: schema_of(each, whole=whole) for name, each in fields.items()},
        "required": [name for name in fields if whole and name not in defaults_of(shape)],
        "additionalProperties": False,
    }


def _file_schema(title: str, formats: list[str], body: Schema, required: list[str]) -> Schema:
    heading = {
        "format": {"enum": formats},
        "version": {"type": "integer", "minimum": 1, "maximum": WORK_VERSION},
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": title,
        "type": "object",
        "properties": heading | body,
        "required": ["format", *required],
        "additionalProperties": False,
    }


def pack_schema() -> Schema:
    """Return the JSON Schema of a pack."""
    parts = schema_of(Ruleset, whole=False)["properties"]
    keyed = {"propertyNames": {"pattern": f"^{KEY_PATTERN}$"}}
    track = schema_of(field_types(field_types(Ruleset)["victory"])["tracks"], whole=True)["items"]
    del track["properties"]["key"]
    parts["victory"]["properties"]["tracks"] = {
        "type": "object",
        "additionalProperties": track | {"required": []},
    } | keyed
    parts["traits"] |= keyed
    parts["units"] |= keyed
    parts["units"]["additionalProperties"]["properties"]["like"] = {"type": "string"}
    del parts["seat_nations"]
    parts["nations"] |= keyed
    nation = parts["nations"]["additionalProperties"]["properties"]
    nation["units"] |= keyed | {"additionalProperties": parts["units"]["additionalProperties"]}
    nation["emblem"]["pattern"] = f"^{SVG_PATH_PATTERN}$"
    parts["icons"]["additionalProperties"]["pattern"] = f"^{SVG_PATH_PATTERN}$"
    own = {name: each for name, each in field_types(Pack).items() if name != "changes"}
    body = {name: schema_of(each, whole=True) for name, each in own.items()} | parts
    return _file_schema("A pack for Every Last City", ["everylastcity-pack"], body, ["name"])


def map_schema() -> Schema:
    """Return the JSON Schema of a map or a scenario."""
    body = schema_of(Scenario, whole=True)["properties"]
    del body["muster"]
    formats = ["everylastcity-map", "everylastcity-scenario"]
    return _file_schema("A map or a scenario for Every Last City", formats, body, ["name"])


def campaign_schema() -> Schema:
    """Return the JSON Schema of a campaign. A mission's scenario may be left to its own file."""
    body = schema_of(Campaign, whole=True)["properties"]
    mission = body["missions"]["items"]
    scenario = {key: each for key, each in map_schema().items() if key not in ("$schema", "title")}
    mission["properties"]["scenario"] = scenario | {"required": ["name"]}
    mission["properties"]["key"]["pattern"] = f"^{MISSION_KEY_PATTERN}$"
    mission["required"] = ["key"]
    title, formats = "A campaign for Every Last City", ["everylastcity-campaign"]
    return _file_schema(title, formats, body, ["key", "name", "missions"])


if __name__ == "__main__":
    schemas = {"pack": pack_schema(), "map": map_schema(), "campaign": campaign_schema()}
    texts = {
        FOLDER / f"{n}.schema.json": json.dumps(s, indent=1) + "\n" for n, s in schemas.items()
    }
    sys.exit(write_or_check(texts, sys.argv[1:]))
