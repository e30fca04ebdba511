"""Applies the changes of the pack, map and campaign editors to the text of a file.

This module needs tomlkit, so it must not be imported at start-up. See `toml_editing`.
"""

import re
from itertools import count

from everylastcity.content.campaigns import is_mission_key
from everylastcity.content.scenarios import Scenario
from everylastcity.content.unit_schema import UnitType
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import to_plain, to_terse
from everylastcity.workshop.file_formats import (
    campaign_from,
    file_heading,
    scenario_data,
    scenario_from,
)
from everylastcity.workshop.toml_editing import edit_toml, write_toml


def with_unit(text: str, key: str, unit: UnitType | None, below: UnitType | None) -> str:
    """Return a pack's text with the unit type `key` set to `unit`.

    The pack lists only what differs from `below`, which is that type in the packs under it. With no
    `unit`, the pack's entry is removed.
    """

    def change(old: Plain) -> Plain:
        units = {name: fields for name, fields in old.get("units", {}).items() if name != key}
        if unit and unit != below:
            units[key] = _differences(unit, below)
        rest = {name: value for name, value in old.items() if name != "units"}
        return rest | {"units": units} if units else rest

    return edit_toml(text, change)


def with_name(text: str, name: str) -> str:
    """Return a pack's text with its name changed."""
    return edit_toml(text, lambda old: old | {"name": name})


def with_scenario(text: str, scenario: Scenario) -> str:
    """Return a drawn map's text changed to describe `scenario`. Empty text gives a new file."""
    new = scenario_data(scenario)
    if not text:
        return write_toml(new)
    return edit_toml(
        text,
        lambda old: _laid_out_like(old, new),
        normalise=lambda data: scenario_data(scenario_from(data)),
    )


def with_mission_scenario(text: str, key: str, scenario: Scenario) -> str:
    """Return a campaign's text with the drawn scenario of the mission `key` changed."""

    def changed(mission: Plain) -> Plain:
        if mission["key"] != key:
            return mission
        return mission | {"scenario": _laid_out_like(mission["scenario"], _as_mission(scenario))}

    return edit_toml(
        text,
        lambda old: old | {"missions": list(map(changed, old["missions"]))},
        normalise=_with_terse_missions,
    )


def with_new_mission(text: str, scenario: Scenario, name: str) -> str:
    """Return a campaign's text with one more mission, which comes after its last.

    Empty text gives a new campaign, called `name`.
    """

    def change(old: Plain) -> Plain:
        keys = [each["key"] for each in old["missions"]]
        mission: Plain = {"key": _unused_key(scenario.name, keys)}
        mission |= {"after": keys[-1:]} if keys else {}
        mission |= {"at": old["missions"][-1]["at"]} if "map" in old else {}
        return old | {"missions": [*old["missions"], mission | {"scenario": _as_mission(scenario)}]}

    if text:
        return edit_toml(text, change, normalise=_with_terse_missions)
    heading = file_heading("campaign") | {"key": _unused_key(name, []), "name": name}
    return write_toml(change(heading | {"missions": []}))


def _unused_key(name: str, taken: list[str]) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", name.lower()))[:30] or "mission"
    keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if is_mission_key(key) and key not in taken)


def _as_mission(scenario: Scenario) -> Plain:
    """Return a scenario's data as a campaign has it, where only a map needs to say what it is."""
    implied = ("version",) if scenario.muster else ("version", "format")
    return {key: value for key, value in scenario_data(scenario).items() if key not in implied}


def _with_terse_missions(data: Plain) -> Plain:
    missions = zip(data["missions"], campaign_from(data).missions, strict=True)
    return data | {"missions": [own | {"scenario": _as_mission(m.scenario)} for own, m in missions]}


def _laid_out_like(old: Plain, new: Plain) -> Plain:
    return new | {"drawing": _in_layout_of(old.get("drawing", {}), new["drawing"])}


def _differences(unit: UnitType, below: UnitType | None) -> Plain:
    if below is None:
        return to_terse(unit)
    old = to_plain(below)
    return {field: value for field, value in to_plain(unit).items() if value != old[field]}


def _in_layout_of(old: Plain, new: Plain) -> Plain:
    """Return the `new` drawing, with the spacing of rows and the order of hexes of the `old`."""
    drawing = dict(new)
    for key in new.keys() & {"terrain", "borders"}:
        old_rows = dict(enumerate(old.get(key, ())))
        drawing[key] = [_spaced_like(old_rows.get(n, ""), row) for n, row in enumerate(new[key])]
    if "rivers" in new:
        drawing["rivers"] = _ordered_like(old.get("rivers", ()), new["rivers"])
    if "installations" in new:
        drawing["installations"] = {
            kind: _ordered_like(old.get("installations", {}).get(kind, ()), hexes)
            for kind, hexes in new["installations"].items()
        }
    return drawing


def _spaced_like(old: str, new: str) -> str:
    marks = new.split()
    if old == new or len("".join(old.split())) != len(marks):
        return new
    remaining = iter(marks)
    return re.sub(r"\S", lambda _: next(remaining), old)


def _ordered_like(old: list[list[int]], new: list[list[int]]) -> list[list[int]]:
    position = {tuple(each): index for index, each in enumerate(old)}
    return sorted(new, key=lambda each: position.get(tuple(each), len(old)))
