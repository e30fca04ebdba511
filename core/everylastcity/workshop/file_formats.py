"""Converts between file data and packs, maps, scenarios or campaigns."""

from typing import Literal, TypeAlias
from unicodedata import normalize

from everylastcity.content.campaigns import Campaign, is_mission_key
from everylastcity.content.drawn_map_schema import Drawing
from everylastcity.content.pack_layering import Pack
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenarios import Scenario, ScenarioSide
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import (
    SchemaError,
    field_types,
    from_plain,
    to_terse,
)
from everylastcity.kernel.spelling_suggestions import suggestion
from everylastcity.protocol.versions import WORK_VERSION

Format: TypeAlias = Literal["pack", "map", "scenario", "campaign"]
FORMATS: dict[str, Format] = {
    "everylastcity-pack": "pack",
    "everylastcity-map": "map",
    "everylastcity-scenario": "scenario",
    "everylastcity-campaign": "campaign",
}

_HEADING = "format", "version"
_PACK_KEYS = "name", "about", "remove"


def format_of(data: Plain) -> Format:
    """Return the format that a file declares.

    Raise `SchemaError` if it is unknown or of a later version.
    """
    said, version = data.get("format"), data.get("version", 1)
    if not isinstance(said, str) or said not in FORMATS:
        stray = next((key for key in data if suggestion(key, ["format"])), None)
        if stray and said is None:
            raise SchemaError(f"unknown field {stray!r}; did you mean 'format'?", unknown_key=stray)
        wanted = ", ".join(f'"{name}"' for name in FORMATS)
        raise SchemaError(f"expected one of {wanted}{suggestion(said, FORMATS)}", ("format",))
    if type(version) is not int or version < 1:
        raise SchemaError("expected a whole number from 1", ("version",))
    if version > WORK_VERSION:
        cause = f"it needs a newer release: this one reads up to {WORK_VERSION}"
        raise SchemaError(cause, ("version",))
    return FORMATS[said]


def pack_from(data: Plain) -> Pack:
    """Return the pack in a file's data. Raise `SchemaError` if it is malformed.

    Its changes to the ruleset are not checked until the pack is layered.
    """
    data, parts = (
        _normalised(data, ()),
        [key for key in field_types(Ruleset) if key != "seat_nations"],
    )
    _refuse_unknown_keys(data, (*_HEADING, *_PACK_KEYS, *parts))
    changes = {key: data[key] for key in sorted(data) if key in parts}
    own = {key: data[key] for key in _PACK_KEYS if key in data}
    return from_plain(Pack, own | {"changes": changes})


def scenario_from(data: Plain) -> Scenario:
    """Return the scenario or map in a file's data. Raise `SchemaError` if it is malformed."""
    known = [key for key in field_types(Scenario) if key != "muster"]
    _refuse_unknown_keys(data, (*_HEADING, *known))
    own = {"about": ""} | {key: data[key] for key in known if key in data}
    if "sides" not in own and "drawing" in own:
        own["sides"] = [{"name": name} for name in _seat_names(own["drawing"])]
    return from_plain(Scenario, own | {"muster": format_of(data) == "map"})


def campaign_from(data: Plain) -> Campaign:
    """Return the campaign in a file's data. Raise `SchemaError` if it is malformed."""
    _refuse_unknown_keys(data, (*_HEADING, *field_types(Campaign)))
    own = {key: value for key, value in data.items() if key not in _HEADING}
    if isinstance(missions := own.get("missions"), list):
        own["missions"] = [_mission_data(each, n) for n, each in enumerate(missions)]
    return from_plain(Campaign, own)


def _mission_data(mission: Plain, number: int) -> Plain:
    """Return a mission's data, with its scenario read as a scenario's own file is."""
    if isinstance(mission, dict) and "key" in mission and not is_mission_key(mission["key"]):
        cause = "expected up to 40 lower-case letters, digits, - and _, that can name a file"
        raise SchemaError(cause, ("missions", str(number), "key"))
    if not (isinstance(mission, dict) and isinstance(mission.get("scenario"), dict)):
        return mission
    try:
        data = file_heading("scenario") | mission["scenario"]
        if format_of(data) not in ("scenario", "map"):
            raise SchemaError("a mission is a scenario or a map", ("format",))
        scenario = scenario_from(data)
    except SchemaError as error:
        place = "missions", str(number), "scenario", *error.place
        raise SchemaError(error.cause, place, error.unknown_key) from None
    return mission | {"scenario": to_terse(scenario)}


def map_from(name: str, drawing: Drawing, seats: int, rules: Ruleset) -> Scenario:
    """Return a Drawing as a map for `seats` seats, with the ruleset's usual Tracks."""
    sides = tuple(ScenarioSide(f"Seat {seat}") for seat in range(seats))
    return Scenario(name, "", sides, drawing=drawing, tracks=rules.victory.usual, muster=True)


def pack_text(pack: Pack) -> str:
    """Return the TOML text of a pack."""
    # This needs tomlkit, which a browser does not have at start-up.
    from everylastcity.workshop.toml_editing import write_toml  # noqa: PLC0415

    data = to_terse(pack)
    changes = data.pop("changes")
    return write_toml(file_heading("pack") | data | changes)


def scenario_data(scenario: Scenario) -> Plain:
    """Return the data of a scenario's or a map's file, without the values that are defaults.

    A generated scenario always names its `generator_version`.
    """
    data = to_terse(scenario)
    if scenario.tier:
        data["generator_version"] = scenario.generator_version
    data.pop("muster", None)
    if drawing := data.get("drawing"):
        data["drawing"] = {"terrain": drawing["terrain"]} | drawing
    return file_heading("map" if scenario.muster else "scenario") | data


def file_heading(kind: Format) -> dict[str, Plain]:
    """Return the keys with which a file of some format begins."""
    return {"format": f"everylastcity-{kind}", "version": WORK_VERSION}


def _refuse_unknown_keys(data: Plain, known: tuple[str, ...]) -> None:
    for key in data:
        if key not in known:
            raise SchemaError(
                f"unknown field {key[:40]!r}{suggestion(key, known)}", unknown_key=key
            )


def _seat_names(drawing: Plain) -> list[str]:
    """Return a seat name for each Homeland, and at least two.

    Errors in the drawing are ignored here, because reading the scenario reports them.
    """
    try:
        homes = [city.homeland or 0 for city in from_plain(Drawing, drawing).cities]
    except SchemaError:
        homes = []
    return [f"Seat {seat}" for seat in range(max([1, *homes]) + 1)]


def _normalised(value: Plain, place: tuple[str, ...]) -> Plain:
    """Normalise whitespace and accents, so that a text editor cannot change the hash."""
    if isinstance(value, dict):
        return {key: _normalised(each, (*place, key)) for key, each in value.items()}
    if isinstance(value, list):
        return [_normalised(each, (*place, str(n))) for n, each in enumerate(value)]
    if isinstance(value, str):
        return normalize("NFC", " ".join(value.split()))
    try:
        return value if isinstance(value, bool) else from_plain(int, value)
    except SchemaError as error:
        raise SchemaError(error.cause, place) from None
