"""Identifies a player's file (a "work") and lists its faults, without running it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from hashlib import blake2b
from pathlib import PurePath
from typing import Literal, TypeAlias

from everylastcity.content.campaigns import Campaign
from everylastcity.content.pack_layering import MAX_PACKS, Pack, PackError, Packs, apply_packs
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenarios import Scenario
from everylastcity.kernel.canonical_json import digest
from everylastcity.kernel.dataclass_serialization import SchemaError, to_plain
from everylastcity.programs import python_bots, wasm_abi_and_limits
from everylastcity.protocol.game_setup import ProgramName
from everylastcity.protocol.versions import RELEASE
from everylastcity.safe_json.json_reader import read_text
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.workshop.campaign_files import (
    CampaignFiles,
    ReadBeside,
    as_mission,
    no_files_beside,
)
from everylastcity.workshop.file_faults import MAX_FAULTS, Fault, fault_of, located
from everylastcity.workshop.file_formats import FORMATS, format_of, pack_from, scenario_from
from everylastcity.workshop.packs_needed_by_map import lacks_packs, read_pack_names, with_pack_names
from everylastcity.workshop.scenario_check import scenario_faults
from everylastcity.workshop.scenario_hash import campaign_hash, scenario_hash
from everylastcity.workshop.toml_reading import TomlError, line_of, read_toml

#: The size limit of a player's file.
MAX_WORKSHOP_FILE_BYTES = 2 * 1024 * 1024

#: A `player` is a plug-in that plays a seat. A `generator` is a plug-in that makes maps.
WorkshopFileKind: TypeAlias = Literal[
    "pack", "map", "scenario", "campaign", "bot", "player", "generator"
]
KIND_NOUNS: dict[WorkshopFileKind, str] = {
    "pack": "a pack",
    "map": "a map",
    "scenario": "a scenario",
    "campaign": "a campaign",
    "bot": "a bot",
    "player": "an AI plug-in",
    "generator": "a map plug-in",
}

_NOT_FOR_THE_WORKSHOP = "it is not a pack, a map, a scenario, a campaign, a bot or a plug-in"
_MAX_NAME_LENGTH, _MAX_ABOUT_LENGTH = 40, 400
_FORMAT_LINE = re.compile(r"""^\s*format\s*=\s*["']([\w-]+)""", re.MULTILINE)
_NAME_LINE = re.compile(r'^\s*name\s*=\s*"([^"\\\n]{1,40})"', re.MULTILINE)


class WorkshopFileError(ValueError):
    """A file cannot be used. The message is one line: the file, the place and the cause."""


@dataclass(frozen=True, slots=True)
class WorkshopFileInfo:
    """The result of examining a player's file. `kind` is None if it is not recognised.

    The `hash` of a TOML file covers no wording. `full_hash` does, so it is the one that tells two
    files apart. `release` is the one that examined the file. The key of a `campaign` ends with its
    hash, so that a career keeps it apart from any other campaign.
    """

    kind: WorkshopFileKind | None
    name: str
    hash: str
    full_hash: str
    about: str = ""
    faults: tuple[Fault, ...] = ()
    pack: Pack | None = None
    scenario: Scenario | None = None
    release: str = RELEASE
    campaign: Campaign | None = None

    @property
    def error(self) -> Fault | None:
        """The first fatal fault, or None."""
        return next((fault for fault in self.faults if fault.fatal), None)

    @property
    def program(self) -> ProgramName:
        """The name and hash by which a Setup refers to this bot or plug-in."""
        return ProgramName(self.name, self.hash)


def examine(
    file: str, data: bytes, packs: Packs = (), beside: ReadBeside = no_files_beside
) -> WorkshopFileInfo:
    """Do what `examine_file` does, outside a browser."""
    return run_with_archives(examine_file(file, data, packs, beside))


async def examine_file(
    file: str, data: bytes, packs: Packs, beside: ReadBeside = no_files_beside
) -> WorkshopFileInfo:
    """Identify and check the `data` of the named file, for use with `packs`.

    A scenario that names old generators has its map made by their archive. `beside` reads the
    other files of a campaign.
    """
    stem, _, ending = file.rpartition(".")
    name = (stem or file).strip()[:_MAX_NAME_LENGTH] or "?"
    hashed = _hash(data)
    work = WorkshopFileInfo(None, name, hashed, hashed)
    if len(data) > MAX_WORKSHOP_FILE_BYTES:
        return _failed(work, f"it is larger than the limit of {MAX_WORKSHOP_FILE_BYTES >> 20} MiB")
    if data.startswith(wasm_abi_and_limits.MAGIC) or ending.lower() == "wasm":
        try:
            return replace(work, kind=wasm_abi_and_limits.apply_limits(data).role)
        except wasm_abi_and_limits.PluginError as error:
            return _failed(work, str(error))
    is_named_for_it = ending.lower() in ("toml", "py")
    try:
        text = read_text(data)
    except UnreadableError as error:
        return _failed(work, str(error) if is_named_for_it else _NOT_FOR_THE_WORKSHOP)
    # The comments that name needed packs are left out of the hash, so sharing a map does not change
    # it.
    trimmed = "\n".join(line.rstrip() for line in with_pack_names(text, ()).rstrip().split("\n"))
    hashed = _hash(trimmed.encode(errors="replace"))
    work = replace(work, hash=hashed, full_hash=hashed)
    if ending.lower() == "py":
        about, flaw = python_bots.check_source(text)
        faults = (Fault(flaw[0], line=flaw[1]),) if flaw else ()
        return replace(work, kind="bot", about=about[:_MAX_ABOUT_LENGTH], faults=faults)
    if text.lstrip().startswith("{"):
        return _failed(work, "it is JSON, as a save is, but packs, maps and scenarios are TOML")
    work = await _examine_toml(work, text, packs, beside)
    if work.kind or is_named_for_it or "everylastcity-" in text:
        return work
    return _failed(work, _NOT_FOR_THE_WORKSHOP)


def require_usable(
    file: str,
    data: bytes,
    packs: Packs,
    *kinds: WorkshopFileKind,
    beside: ReadBeside = no_files_beside,
) -> WorkshopFileInfo:
    """Examine a file. Raise `WorkshopFileError` if it is not of `kinds` or has a fatal fault."""
    work = examine(PurePath(file).name, data, packs, beside)
    if work.kind and work.kind not in kinds:
        wanted = " or ".join(KIND_NOUNS[kind] for kind in kinds)
        raise WorkshopFileError(f"{file}: it is {KIND_NOUNS[work.kind]}, and not {wanted}")
    if work.error:
        raise WorkshopFileError(work.error.describe(file))
    if work.pack and len(packs) >= MAX_PACKS:
        raise WorkshopFileError(f"{file}: a game can have at most {MAX_PACKS} packs")
    return work


async def _examine_toml(
    work: WorkshopFileInfo, text: str, packs: Packs, beside: ReadBeside
) -> WorkshopFileInfo:
    stem = work.name
    # Find the kind and the name even if the TOML is invalid, so that the file can be opened and
    # fixed.
    said, name = _FORMAT_LINE.search(text), _NAME_LINE.search(text)
    work = replace(work, kind=FORMATS.get(said[1]) if said else None)
    work = replace(work, name=name[1]) if name else work
    try:
        data = read_toml(text)
        if (kind := format_of(data)) == "pack":
            pack = pack_from(data)
            # A save gives its packs back in another layout, so neither hash is of the text.
            hashes = pack.name_and_hash().hash, digest(to_plain(pack))
            work = WorkshopFileInfo(kind, pack.name, *hashes, pack.about, pack=pack)
            rules = _rules_with(pack, packs)
            return replace(work, faults=tuple(_shared_names(pack, rules, text)))
        if kind == "campaign":
            return await _examine_campaign(work, text, packs, beside)
        scenario = scenario_from(data)
    except TomlError as error:
        return replace(work, faults=(Fault(str(error), line=error.line),))
    except SchemaError as error:
        return replace(work, faults=(located(fault_of(error), text),))
    mission = as_mission(stem, scenario, beside)
    scenario = mission or scenario
    found = await scenario_faults(scenario, packs, in_campaign=mission is not None)
    if packs and _has_error(found) and not _has_error(await scenario_faults(scenario, ())):
        found = _blaming(packs, found)
    faults = _naming_packs([located(each, text) for each in found], text, [scenario], packs)
    hashes = scenario_hash(scenario), work.full_hash
    return WorkshopFileInfo(kind, scenario.name, *hashes, scenario.about, faults, scenario=scenario)


async def _examine_campaign(
    work: WorkshopFileInfo, text: str, packs: Packs, beside: ReadBeside
) -> WorkshopFileInfo:
    files = CampaignFiles(text, beside)
    campaign, found = await files.check(packs)
    if packs and _has_error(found) and not _has_error((await files.check(()))[1]):
        found = _blaming(packs, found)
    if campaign is None:
        return replace(work, kind="campaign", faults=tuple(found))
    faults = _naming_packs(found, text, [each.scenario for each in campaign.missions], packs)
    hashed = campaign_hash(campaign)
    own = replace(campaign, key=f"{campaign.key[: _MAX_NAME_LENGTH - len(hashed) - 1]}~{hashed}")
    return WorkshopFileInfo(
        "campaign", own.name, hashed, work.full_hash, own.about, faults, campaign=own
    )


def _has_error(faults: list[Fault]) -> bool:
    return any(fault.fatal for fault in faults)


def _blaming(packs: Packs, faults: list[Fault]) -> list[Fault]:
    """Return the faults, with the first saying that the file has none without the packs."""
    remedy = f"It can be played without {' and '.join(pack.name for pack in packs)}"
    return [replace(faults[0], cause=f"{faults[0].cause}. {remedy}"), *faults[1:]]


def _naming_packs(
    faults: list[Fault], text: str, scenarios: list[Scenario], packs: Packs
) -> tuple[Fault, ...]:
    """Return the faults. The first names the packs in the file's comments, if one is lacking."""
    if not (faults and (names := read_pack_names(text)) and lacks_packs(scenarios, packs)):
        return tuple(faults)
    remedy = f"It needs the pack{'s' if names[1:] else ''} {' and '.join(names)}"
    return replace(faults[0], cause=f"{faults[0].cause}. {remedy}"), *faults[1:]


def _rules_with(pack: Pack, packs: Packs) -> Ruleset:
    """Apply the pack to the standard ruleset, or else on top of the other packs, or else raise."""
    below = packs[: packs.index(pack)] if pack in packs else packs
    try:
        return apply_packs((pack,))
    except PackError as alone:
        try:
            return apply_packs((*below, pack))
        except PackError as above:
            raise (above if above.pack is pack else alone).error from None


def _shared_names(pack: Pack, rules: Ruleset, text: str) -> Iterator[Fault]:
    """Warn of each unit type to which the pack gives another type's name."""
    own = [
        key for key, fields in pack.changes.get("units", {}).items() if {"name", "like"} & {*fields}
    ]
    for key in own[:MAX_FAULTS]:
        name = rules.units[key].name
        alike = [other for other, unit in rules.units.items() if unit.name.lower() == name.lower()]
        if others := [other for other in alike if other != key]:
            cause = (
                f"the type {others[0]!r} is also called {name}, so a player cannot tell them apart"
            )
            place = "units", key, "name"
            yield Fault(cause, ".".join(place), line_of(text, place), fatal=False)


def _failed(work: WorkshopFileInfo, cause: str) -> WorkshopFileInfo:
    return replace(work, faults=(Fault(cause),))


def _hash(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()
