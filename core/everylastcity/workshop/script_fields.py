"""Describes the fields of a scenario's script, for the map editor's forms and for `check`."""

from dataclasses import dataclass
from types import NoneType
from typing import Annotated, Any, Literal, get_args, get_origin

from everylastcity.content.drawn_map_schema import DrawnUnit
from everylastcity.content.scenario_script import (
    CityChange,
    EventTrigger,
    ObjectiveTask,
    RevealedGround,
    ScenarioEvent,
    ScenarioObjective,
    Speaker,
    SpokenLine,
    UnitGroup,
)
from everylastcity.content.scenarios import Scenario
from everylastcity.kernel.dataclass_serialization import (
    Bounds,
    bounds_of,
    defaults_of,
    field_types,
    is_union,
    value_to_terse,
)

_UNITS = "group", "types", "count"
#: The fields that only some objectives use, by the objective's task. A `group` on an objective
#: about hexes tells the AI which units to send.
TASK_FIELDS: dict[ObjectiveTask, tuple[str, ...]] = {
    "take": ("at", "within", "turns", *_UNITS),
    "hold": ("at", "within", *_UNITS),
    "govern": ("at", "count", "level", "turns"),
    "calm": ("at", "count", "level"),
    "supply": ("at", "within", "count", "turns", "group"),
    "escort": ("at", "within", "turns", *_UNITS),
    "evacuate": ("at", "within", *_UNITS),
    "destroy": ("at", "within", *_UNITS),
    "protect": ("at", *_UNITS),
    "win": (),
    "scripted": ("at", "within"),
}
#: The fields that only some triggers use, by the trigger's `on`.
TRIGGER_FIELDS: dict[str, tuple[str, ...]] = {
    "capture": ("seat", "at"),
    "loss": ("seat", "at", *_UNITS),
    "arrival": ("seat", "at", "within", *_UNITS),
    "done": ("key",),
    "failed": ("key",),
    "after": ("key",),
}

_RECORDS = (
    Scenario,
    ScenarioObjective,
    ScenarioEvent,
    EventTrigger,
    SpokenLine,
    DrawnUnit,
    CityChange,
    RevealedGround,
    UnitGroup,
    Speaker,
)


@dataclass(frozen=True, slots=True)
class ScriptField:
    """What one field may hold. `limits` are of a number, or of the length of anything else.

    It may be null if it is `optional`. If it has `used_by`, only an objective with one of those
    tasks, or a trigger of one of those kinds, uses it.
    """

    limits: Bounds | None
    choices: tuple[str, ...]
    optional: bool
    default: Any
    used_by: tuple[str, ...] | None


@dataclass(frozen=True, slots=True)
class ScriptForm:
    """The fields of each part of a script, by the name of the part's type."""

    records: dict[str, dict[str, ScriptField]]


def script_form() -> ScriptForm:
    """Return the description of every field, from the types."""
    return ScriptForm(
        {
            record.__name__: {name: _described(record, name) for name in field_types(record)}
            for record in _RECORDS
        }
    )


def unused_fields(part: ScenarioObjective | EventTrigger) -> list[str]:
    """Return the fields that have been given a value, but that its task or its kind ignores."""
    record: type = type(part)
    kind = part.on if isinstance(part, EventTrigger) else part.do
    given = (name for name, usual in defaults_of(record).items() if getattr(part, name) != usual)
    return [name for name in given if kind not in (_used_by(record, name) or (kind,))]


def _used_by(record: type, name: str) -> tuple[str, ...] | None:
    tables: dict[type, Any] = {ScenarioObjective: TASK_FIELDS, EventTrigger: TRIGGER_FIELDS}
    return tuple(kind for kind, used in tables.get(record, {}).items() if name in used) or None


def _described(record: type, name: str) -> ScriptField:
    whole = shape = field_types(record)[name]
    limits, optional = None, False
    while get_origin(shape) is Annotated or is_union(shape):
        limits, optional = limits or bounds_of(shape), optional or NoneType in get_args(shape)
        shape = get_args(shape)[0]
    choices = get_args(shape) if get_origin(shape) is Literal else ()
    usual = defaults_of(record).get(name)
    default = None if usual is None else value_to_terse(whole, usual)
    return ScriptField(limits, choices, optional, default, _used_by(record, name))
