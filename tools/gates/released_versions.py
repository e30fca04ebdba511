"""Checks that a version which has been released still means what it did. It needs no git."""

import hashlib
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from everylastcity.content.map_generation_schema import Generator
from everylastcity.content.scenarios import standard_scenarios
from everylastcity.engine.game import make_world
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.world_map import World
from everylastcity.kernel.canonical_json import Plain, digest
from everylastcity.kernel.dataclass_serialization import from_plain, to_plain
from everylastcity.kernel.hash_masks import without_wording
from everylastcity.protocol import versions
from everylastcity.protocol.game_setup import SeatSetup, Setup
from everylastcity.protocol.platform_requests import PlatformError
from everylastcity.session.session import ruleset_for, scenario_setup
from everylastcity.upgrades.archive_calls import ask_archive
from everylastcity.upgrades.archive_process import ArchiveProcesses
from everylastcity.upgrades.game_hash import hash_masks
from everylastcity.upgrades.migrations import migrate
from everylastcity.upgrades.releases import Release, release_number, releases
from tools.gates.lint_report_format import Finding, report
from tools.paths_and_subprocesses import PACKAGE, ROOT

_CORPUS = ROOT / "tests" / "corpus"
_RELEASED = PACKAGE / "upgrades" / "released"
_VERSIONS = PACKAGE / "protocol" / "versions.py"
#: The versions that cannot move unless the rules' version does.
_TIED_TO_RULES = "FORMAT_VERSION", "LINK_VERSION", "GENERATOR_VERSION"
_RAISE_RULES = "Undo the change, or raise RULES_VERSION (see docs/releases.md)"


def corpus_games() -> dict[str, Path]:
    """Return the file of each reference game, by its name."""
    return {path.stem: path for path in sorted(_CORPUS.glob("*.json"))}


def corpus_digests() -> dict[str, str]:
    """Return a digest of the hashes and decisions that each reference game is expected to give."""
    games = corpus_games().items()
    return {name: digest(json.loads(path.read_bytes())["expected"]) for name, path in games}


def check_archives(table: Sequence[Release], folder: Path = _RELEASED) -> Iterator[Finding]:
    """Yield each release whose archive is missing, or does not match its hash."""
    for release in table:
        path = folder / f"{release.archive}.zip"
        if not path.exists() or hashlib.sha256(path.read_bytes()).hexdigest() != release.sha256:
            cause = f"it is missing, or does not match the sha256 of release {release.release}"
            yield Finding(path, 1, f"{cause}. Restore it from git")


def check_order(table: Sequence[Release]) -> Iterator[Finding]:
    """Yield each version that has fallen, and new rules that have an old release's number."""
    last = table[-1]
    for name in ("RULES_VERSION", *_TIED_TO_RULES):
        if getattr(versions, name) < (least := getattr(last, name.lower())):
            yield _at(name, f"{name} is lower than in release {last.release}. Set it to {least}")
    own, newest = release_number(versions.RELEASE), release_number(last.release)
    if own < newest or (own == newest and last.rules_version != versions.RULES_VERSION):
        yield _at("RELEASE", f"{last.release} has been released. Raise RELEASE above it")


def check_rules(table: Sequence[Release]) -> Iterator[Finding]:
    """Yield what has changed since the last release, if that had today's version of the rules."""
    if (release := table[-1]).rules_version != versions.RULES_VERSION:
        return
    since = f"since release {release.release}, which has the same RULES_VERSION. {_RAISE_RULES}"
    for name in _TIED_TO_RULES:
        if getattr(versions, name) != getattr(release, name.lower()):
            yield _at(name, f"{name} has moved {since}")
    if hash_masks() != release.hash_masks:
        yield _at("RULES_VERSION", f"a stored field's default or Wording mark has changed {since}")
    digests = corpus_digests()
    if moved := [
        name for name, released in release.corpus.items() if digests.get(name) != released
    ]:
        games = ", ".join(moved)
        yield _at("RULES_VERSION", f"reference games ({games}) have changed or gone {since}")


def sample_setups() -> dict[str, Setup]:
    """Return small Setups that reach each generator, mirroring and a generated scenario."""
    seats = SeatSetup("1", "captain"), SeatSetup("2", "captain")
    plain = {name: Setup("skirmish", name, 1, seats) for name in get_args(Generator)}
    scenario = standard_scenarios()["five-against-forty"]
    return plain | {
        "mirrored pangaea": replace(plain["pangaea"], mirrored=True),
        "five-against-forty": scenario_setup(scenario, [seat.player for seat in seats]),
    }


def check_maps(table: Sequence[Release], setups: dict[str, Setup]) -> Iterator[Finding]:
    """Yield a finding if today's generators differ from a release's that has the same version."""
    same = (each for each in table if each.generator_version == versions.GENERATOR_VERSION)
    if (release := next(same, None)) is None:
        return
    try:
        with ArchiveProcesses() as archives:
            differing = [
                name
                for name, setup in setups.items()
                if _todays_map(setup) != _released_map(archives, release, setup)
            ]
    except PlatformError as error:
        yield _at("GENERATOR_VERSION", f"the maps cannot be compared: {error}")
        return
    if differing:
        cause = f"maps ({', '.join(differing)}) differ from those of release {release.release}"
        advice = "Undo the change, or raise GENERATOR_VERSION (see docs/releases.md)"
        yield _at("GENERATOR_VERSION", f"{cause}. {advice}")


def _todays_map(setup: Setup) -> Plain:
    try:
        return without_wording(make_world(ruleset_for(setup), setup))
    except MapError:
        return None


def _released_map(archives: ArchiveProcesses, release: Release, setup: Setup) -> Plain:
    answer = archives.run(ask_archive(release, "make_map", {"setup": to_plain(setup)}))
    if "error" in answer:
        return answer
    world = migrate("world", answer["world"], release.rules_version)
    return without_wording(from_plain(World, world))


def _at(version: str, cause: str) -> Finding:
    lines = enumerate(_VERSIONS.read_text("utf-8").splitlines(), 1)
    return Finding(_VERSIONS, next(n for n, line in lines if line.startswith(version)), cause)


def main() -> int:
    """Run every check, print what they find, and return the exit status."""
    table = releases()
    findings = [*check_archives(table), *check_order(table), *check_rules(table)]
    findings += check_maps(table, sample_setups())
    return report(findings, "Every released version means what it did")


if __name__ == "__main__":
    sys.exit(main())
