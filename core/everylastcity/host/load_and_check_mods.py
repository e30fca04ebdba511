"""Loads packs, maps, bots and plug-ins for the command line, and has the `check` command."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from everylastcity.content.campaigns import MissionStart
from everylastcity.content.pack_layering import Packs, apply_packs
from everylastcity.content.scenarios import Scenario
from everylastcity.host.cli_helpers import (
    CommandError,
    check_writable,
    printable,
    read_at_most,
    write_atomically,
)
from everylastcity.host.parse_ai_seat_names import is_program_file
from everylastcity.host.programs import wasm_sandbox
from everylastcity.host.programs.bot_and_plugin_runners import ProgramCode
from everylastcity.kernel.spelling_suggestions import quoted
from everylastcity.programs.requests_and_replies import generator_request
from everylastcity.safe_json.json_reader import read_text
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.workshop.campaign_files import CAMPAIGN_FILE, CampaignFiles
from everylastcity.workshop.file_check import (
    KIND_NOUNS,
    MAX_WORKSHOP_FILE_BYTES,
    WorkshopFileError,
    WorkshopFileInfo,
    WorkshopFileKind,
    examine,
    require_usable,
)
from everylastcity.workshop.file_faults import Fault
from everylastcity.workshop.map_from_plugin_reply import generated_map


def add_pack_argument(parser: ArgumentParser) -> None:
    """Add the `--pack` argument to a parser."""
    parser.add_argument(
        "--pack",
        action="append",
        default=[],
        metavar="FILE",
        help="lay a pack over the rules; may be repeated",
    )


def add_check_arguments(parser: ArgumentParser) -> None:
    """Add the arguments of `check` to a parser."""
    parser.add_argument("files", nargs="+", metavar="FILE")
    add_pack_argument(parser)
    parser.add_argument("--out", type=Path, metavar="FILE", help="write a campaign as one file")
    parser.set_defaults(run=_check, usage_error=parser.error)


def load_packs(files: Iterable[str]) -> Packs:
    """Load packs, checking each on top of those before it. Raises `CommandError`."""
    packs: Packs = ()
    for file in files:
        packs += tuple(filter(None, [_load_file(file, packs, "pack")[0].pack]))
        try:
            apply_packs(packs)
        except ValueError as error:
            raise CommandError(f"{file}: on top of the packs before it, {error}") from None
    return packs


def load_scenario(
    file: str, packs: Packs, mission: str | None
) -> tuple[Scenario, MissionStart | None]:
    """Load a map, a scenario, or a campaign's `mission` or its first. Raises `CommandError`."""
    kinds: tuple[WorkshopFileKind, ...] = () if mission else ("map", "scenario")
    work = _load_file(_main_file(file), packs, *kinds, "campaign")[0]
    if not work.campaign:
        assert work.scenario
        return work.scenario, None
    try:
        start = work.campaign.start(mission)
    except ValueError as error:
        raise CommandError(f"{file}: {error}") from None
    return work.campaign.scenario(start.key), start


def load_programs(seats: Iterable[str]) -> dict[str, ProgramCode]:
    """Load the programs among some seat names, keyed by name. Raises `CommandError`."""
    codes = {}
    for file in dict.fromkeys(filter(is_program_file, seats)):
        work, data = _load_file(file, (), "bot", "player")
        codes[file] = ProgramCode(work.program, data)
        if work.kind == "bot":
            warning = "is Python, and runs with all of your rights: name only bots that you trust"
            print(printable(f"everylastcity: {file} {warning}"), file=sys.stderr)
    return codes


def generate_with_plugin(file: str, packs: Packs, tier: str, seed: int, seats: int) -> Scenario:
    """Run a map plug-in and return its map. Raises `CommandError` or `MapError`."""
    work, data = _load_file(file, (), "generator")
    rules = apply_packs(packs)
    reply = wasm_sandbox.WasmSandbox(data)(generator_request(rules.maps.tiers[tier], seed, seats))
    return generated_map(work.name, reply, seats, rules)


def _load_file(file: str, packs: Packs, *kinds: WorkshopFileKind) -> tuple[WorkshopFileInfo, bytes]:
    try:
        work = require_usable(
            file, data := _read(file), packs, *kinds, beside=partial(_read_beside, file)
        )
    except WorkshopFileError as error:
        raise CommandError(str(error)) from None
    if work.kind in ("player", "generator") and not wasm_sandbox.is_installed():
        raise CommandError(f"{file} needs wasmtime: pip install 'everylastcity[plugins]'")
    return work, data


def _read(file: str) -> bytes:
    # One byte past the limit is enough to show that a file is too large.
    return read_at_most(file, MAX_WORKSHOP_FILE_BYTES + 1)


def _main_file(path: str) -> str:
    """Return the path, or that of the campaign's file if it is a folder that has one."""
    inside = str(Path(path, CAMPAIGN_FILE))
    return inside if path and os.path.isfile(inside) else path  # noqa: PTH113  It cannot raise.


def _read_beside(file: str, name: str) -> str:
    path = str(Path(file).parent / name)
    if not os.path.isfile(path):  # noqa: PTH113  It cannot raise.
        raise UnreadableError("there is no such file")
    try:
        data = _read(path)
    except CommandError as error:
        raise UnreadableError(str(error)) from None
    if len(data) > MAX_WORKSHOP_FILE_BYTES:
        raise UnreadableError(f"it is larger than the limit of {MAX_WORKSHOP_FILE_BYTES >> 20} MiB")
    return read_text(data)


def _check(options: Namespace) -> int:
    if options.out and options.files[1:]:
        options.usage_error("--out takes one campaign")
    packs, failed = load_packs(options.pack), False
    for file in map(_main_file, options.files):
        try:
            data, beside = _read(file), partial(_read_beside, file)
            work = _validated(examine(Path(file).name, data, packs, beside), data)
        except CommandError as error:
            print(printable(f"everylastcity: {error}"), file=sys.stderr)
            failed = True
            continue
        for fault in work.faults:
            print(printable(fault.describe(file)), file=sys.stderr)
        if work.kind and not work.error:
            what = f"{quoted(work.name)} is {KIND_NOUNS[work.kind]} that can be used"
            print(printable(f"{file}: {what} ({work.hash})"))
        failed |= work.error is not None
        if options.out and not failed:
            _write_as_one_file(file, work, options.out)
    return int(failed)


def _write_as_one_file(file: str, work: WorkshopFileInfo, out: Path) -> None:
    # tomlkit is slow to import, and no other command needs it.
    from everylastcity.workshop.toml_editing import write_toml  # noqa: PLC0415

    if not work.campaign:
        raise CommandError(f"{file}: --out writes only a campaign")
    sources = [Path(file), *(Path(file).with_name(f"{m.key}.toml") for m in work.campaign.missions)]
    if any(os.path.realpath(out) == os.path.realpath(each) for each in sources):
        raise CommandError(f"cannot write {out}: it is one of the campaign's own files")
    check_writable(out)
    data = CampaignFiles(read_text(_read(file)), partial(_read_beside, file)).data()
    if len(text := write_toml(data).encode()) > MAX_WORKSHOP_FILE_BYTES:
        raise CommandError(f"cannot write {out}: it would be over the limit of a file's size")
    write_atomically(out, text)


def _validated(work: WorkshopFileInfo, data: bytes) -> WorkshopFileInfo:
    """Add a fault if the file is a plug-in that wasmtime (when installed) cannot compile."""
    checkable = work.kind in ("player", "generator") and wasm_sandbox.is_installed()
    if checkable and (flaw := wasm_sandbox.WasmSandbox(data).compile_error):
        return replace(work, faults=(Fault(f"it is not valid WebAssembly: {flaw}"),))
    return work
