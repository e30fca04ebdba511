"""The table of releases. `python build.py release` adds one to the folder `released`."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from everylastcity.kernel.dataclass_serialization import from_plain


@dataclass(frozen=True, slots=True)
class Release:
    """One release, and the versions that it wrote.

    Its `archive` is named after the first release that had its rules, and has the hash `sha256`.
    `corpus` has a digest of the hashes of each reference game. `hash_masks` says what its hash of a
    game left out.
    """

    release: str
    commit: str
    rules_version: int
    format_version: int
    link_version: int
    generator_version: int
    archive: str
    sha256: str
    corpus: dict[str, str]
    hash_masks: dict[str, Any]


def released_folder() -> Traversable:
    """Return the folder that has each release's row and archive. A browser has only the rows."""
    return files("everylastcity.upgrades").joinpath("released")


def release_number(release: str) -> tuple[int, ...]:
    """Return a release's name, such as "0.1.0", as numbers that sort in order."""
    return tuple(map(int, release.split(".")))


@cache
def releases() -> tuple[Release, ...]:
    """Return every release, oldest first."""
    rows = (file for file in released_folder().iterdir() if file.name.endswith(".json"))
    found = (from_plain(Release, json.loads(file.read_bytes())) for file in rows)
    return tuple(sorted(found, key=lambda each: release_number(each.release)))


def release_with_rules(rules_version: int) -> Release:
    """Return the first release that had some rules. Raises `LookupError` if none had."""
    for each in releases():
        if each.rules_version == rules_version:
            return each
    raise LookupError(f"no release has had version {rules_version} of the rules")
