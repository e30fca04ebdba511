"""Reads the standard pack: one TOML file for each part of the ruleset."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import defaults_of, field_types, from_plain


def standard_file(name: str) -> Plain:
    """Return the data in one of the standard pack's files."""
    path = files("everylastcity.content").joinpath("standard").joinpath(f"{name}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


@cache
def standard_ruleset() -> Ruleset:
    """Return the ruleset that games start from. It is shared: do not change it."""
    parts = (part for part in field_types(Ruleset) if part not in defaults_of(Ruleset))
    return from_plain(Ruleset, {part: standard_file(part) for part in (*parts, "nations")})


def simplified(rules: Ruleset) -> Ruleset:
    """Return a ruleset with no Manpower, in which units cost only Works."""
    return replace(rules, economy=replace(rules.economy, uses_manpower=False))
