"""The `everylastcity` command."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import BinaryIO, get_args

from everylastcity.content.map_generation_schema import MAX_SEATS, Generator
from everylastcity.content.pack_layering import Packs
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.formats.save import save_file, verify_save
from everylastcity.host import load_and_check_mods, local_site_server, simulate_ai_game
from everylastcity.host.ai_match_farm import farm_commands as farm
from everylastcity.host.ai_match_farm.series_runner import FarmError
from everylastcity.host.archived_ai_seats import UnplayableSeatError
from everylastcity.host.cli_helpers import (
    NATIONS_HELP,
    SEATS_HELP,
    CommandError,
    check_nations,
    check_tier_and_tracks,
    check_writable,
    name_or_file,
    parse_nations,
    parse_seats,
    parse_tracks,
    printable,
    tier_names,
    whole_number,
    write_atomically,
)
from everylastcity.host.game_transcript import transcript_lines
from everylastcity.host.parse_ai_seat_names import archived_seats, seats_named, with_nations
from everylastcity.host.programs.bot_and_plugin_runners import ProgramCode
from everylastcity.host.server import cli_commands as server
from everylastcity.host.speed_benchmark import bench_command as bench
from everylastcity.kernel.canonical_json import MAX_SAFE_INT
from everylastcity.modes.whole_game_mode_base import FogError
from everylastcity.protocol.game_setup import Player, Setup
from everylastcity.protocol.platform_requests import PlatformError
from everylastcity.protocol.versions import RELEASE, RULES_VERSION
from everylastcity.safe_json.json_stream import MAX_FILE_BYTES
from everylastcity.session.session import Session, scenario_setup
from everylastcity.upgrades.releases import releases
from everylastcity.upgrades.upgrade_record import rules_version_of
from everylastcity.workshop.built_in_scenarios import built_in_scenarios

_DEFAULT_PLAYER: Player = "captain"
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status: 1 for a failure, and 2 for wrong usage."""
    options = _parser().parse_args(arguments)
    try:
        status: int = options.run(options)
    except (
        CommandError,
        FarmError,
        MapError,
        PlatformError,
        SetupError,
        UnplayableSeatError,
    ) as error:
        print("everylastcity:", *printable(str(error)).splitlines(), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # The reading program, such as `head`, closed the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="everylastcity", description="A turn-based strategy game.")
    parser.add_argument("--version", action="version", version=RELEASE)
    commands = parser.add_subparsers(required=True, metavar="command")

    play = commands.add_parser("play", help="serve the game on this computer and open it")
    play.add_argument(
        "--port", type=whole_number(65535), help=f"default {local_site_server.DEFAULT_PORT}"
    )
    play.add_argument("--no-browser", action="store_true", help="only print the address")
    play.set_defaults(
        run=lambda options: local_site_server.play(options.port, not options.no_browser)
    )

    server.describe_serve(commands.add_parser("serve", help="host live and correspondence games"))
    for name, about in (("backup", "copy a server's database"), ("restore", "put a backup back")):
        server.describe_copy(commands.add_parser(name, help=about), restoring=name == "restore")

    run = commands.add_parser("sim", help="play a game between AI seats")
    run.add_argument("--tier", type=str.lower, help=", ".join(tier_names()))
    run.add_argument("--seats", type=parse_seats, help=SEATS_HELP)
    run.add_argument("--nations", type=parse_nations, default=(), help=NATIONS_HELP)
    run.add_argument("--seed", type=whole_number(MAX_SAFE_INT - 1))
    run.add_argument(
        "--generator",
        type=name_or_file(get_args(Generator), ".wasm"),
        help=f"{', '.join(get_args(Generator))}, or a plug-in's file",
    )
    run.add_argument(
        "--scenario",
        type=_scenario_name_or_file,
        help="a name that `scenarios` lists, or the file of a map, a scenario or a campaign",
    )
    run.add_argument("--mission", metavar="KEY", help="of a campaign's file; default its first")
    load_and_check_mods.add_pack_argument(run)
    run.add_argument(
        "--ruleset", default="standard", type=str.lower, choices=("standard", "simplified")
    )
    run.add_argument("--tracks", type=parse_tracks, help="such as conquest,crown,verdict")
    run.add_argument("--turns", type=whole_number(MAX_SAFE_INT), help="stop after this many turns")
    run.add_argument("--out", type=Path, metavar="FILE", help="save the game; gzipped if *.gz")
    run.add_argument("--json", action="store_true", help="print the result as JSON")
    run.set_defaults(run=_sim, generator="pangaea", usage_error=run.error)

    listing = commands.add_parser("scenarios", help="list the built-in missions and scenarios")
    listing.add_argument("--json", action="store_true", help="print the list as JSON")
    listing.set_defaults(run=_list_scenarios)

    farm.add_farm_arguments(commands.add_parser("farm", help="play many games between AI seats"))
    farm.add_matrix_arguments(
        commands.add_parser("matrix", help="measure every Rank, and the balance")
    )
    bench.add_bench_arguments(
        commands.add_parser("bench", help="time the game, here or in a browser")
    )

    load_and_check_mods.add_check_arguments(
        commands.add_parser("check", help="find what is wrong in a pack, a map or a campaign")
    )

    verify = commands.add_parser("verify", help="replay a save and compare every turn's hash")
    verify.add_argument("file", type=Path, metavar="FILE")
    verify.set_defaults(run=_verify)

    replay = commands.add_parser("replay", help="print what happened in a saved game")
    replay.add_argument("file", type=Path, metavar="FILE")
    replay.add_argument("--seat", type=whole_number(MAX_SEATS - 1), help="through this seat's eyes")
    replay.set_defaults(run=_replay)
    return parser


def _setup(options: Namespace, packs: Packs, codes: dict[str, ProgramCode]) -> Setup:
    if options.mission and (not options.scenario or options.scenario in built_in_scenarios()):
        options.usage_error("--mission needs a campaign's file as --scenario")
    if not options.scenario:
        if missing := [f"--{n}" for n in ("tier", "seats", "seed") if getattr(options, n) is None]:
            options.usage_error(f"the following arguments are required: {', '.join(missing)}")
        tier, seed, chosen = options.tier, options.seed, seats_named(options.seats, codes)
        if options.generator in get_args(Generator):
            return Setup(tier, options.generator, seed, chosen)
        land = load_and_check_mods.generate_with_plugin(
            options.generator, packs, tier, seed, len(chosen)
        )
        return Setup(tier, land.generator, seed, chosen, scenario=land)
    if options.tier:
        options.usage_error("a scenario has its own map, so it takes no --tier")
    name = options.scenario
    if built_in := built_in_scenarios().get(name):
        scenario = built_in.scenario
        mission = built_in.campaign.start(name) if built_in.campaign else None
    else:
        scenario, mission = load_and_check_mods.load_scenario(name, packs, options.mission)
    chosen = seats_named(options.seats or [_DEFAULT_PLAYER] * len(scenario.sides), codes)
    setup = scenario_setup(scenario, [seat.player for seat in chosen], options.seed or 0)
    setup = replace(setup, mission=mission)
    named = zip(chosen, setup.seats, strict=True)
    return replace(setup, seats=tuple(replace(seat, name=side.name) for seat, side in named))


def _scenario_name_or_file(text: str) -> str:
    """Parse `--scenario`. The library is read only if that is given."""
    return name_or_file(tuple(built_in_scenarios()), ".toml")(text)


def _list_scenarios(options: Namespace) -> int:
    rows = [
        {
            "name": each.key,
            "campaign": each.campaign.name if each.campaign else None,
            "title": each.scenario.name,
            "about": each.scenario.about,
            "kind": each.scenario.kind,
            "seats": len(each.scenario.sides),
            "last_turn": each.scenario.last_turn,
        }
        for each in built_in_scenarios().values()
    ]
    if options.json:
        print(json.dumps(rows))
        return 0
    for campaign, group in groupby(rows, lambda row: row["campaign"]):
        print(printable(f"Campaign: {campaign}" if campaign else "Scenarios"))
        for row in group:
            print(printable(f"  {row['name']:<24}{row['title']} ({row['last_turn']} turns)"))
    return 0


def _sim(options: Namespace) -> int:
    out: Path | None = options.out
    check_writable(out)
    check_tier_and_tracks(options, packs := load_and_check_mods.load_packs(options.pack))
    codes = load_and_check_mods.load_programs(options.seats or ())
    setup = _setup(options, packs, codes)
    check_nations(options, packs, len(setup.seats))
    setup = replace(setup, seats=with_nations(setup.seats, options.nations))
    setup = replace(setup, ruleset=options.ruleset, tracks=options.tracks, packs=packs)
    archived = archived_seats(options.seats or ())
    session = simulate_ai_game.simulate(setup, options.turns, codes.values(), archived)
    result = simulate_ai_game.summarise_game(session)
    print(json.dumps(result) if options.json else simulate_ai_game.format_summary(result))
    if out:
        write_atomically(out, save_file.save(session, compress=out.suffix == ".gz"))
    return 0


def _read(path: Path, opener: Callable[[BinaryIO], Session]) -> Session:
    try:
        with path.open("rb") as file:
            return opener(file if file.seekable() else BytesIO(file.read(MAX_FILE_BYTES + 1)))
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None
    except save_file.SaveError as error:
        raise CommandError(f"{path}: {error}") from None


def _verify(options: Namespace) -> int:
    session = _read(options.file, verify_save.verify)
    print(f"{options.file}: all {session.turn - 1} turns replay to their hashes ({session.hash})")
    if session.upgrades:
        print(*_turns_by_release(session), sep="\n")
    return 0


def _turns_by_release(session: Session) -> Iterator[str]:
    """Yield a line for each release that checked some of a game's turns."""
    names = {each.rules_version: each.archive for each in releases()} | {RULES_VERSION: RELEASE}
    rules_of = partial(rules_version_of, session.upgrades)
    for rules, group in groupby(range(1, session.turn), rules_of):
        first, *others = group
        turns = f"turns {first} to {others[-1]}" if others else f"turn {first}"
        yield f"  {turns}: checked by release {names[rules]}"


def _replay(options: Namespace) -> int:
    session = _read(options.file, save_file.load)
    try:
        lines = list(transcript_lines(session, options.seat))
    except (FogError, ValueError) as error:
        raise CommandError(f"{options.file}: {error}") from None
    print(printable("\n".join(lines)), flush=True)
    return 0
