"""Parses the command line's names for AI seats: `colonel`, `colonel:lancer@0.1.0`, `bot.py`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import get_args

from everylastcity.content.nation_schema import PLAIN
from everylastcity.host.programs.bot_and_plugin_runners import ProgramCode
from everylastcity.protocol.game_setup import (
    Personality,
    Player,
    Rank,
    Seat,
    SeatSetup,
    SparringPlayer,
)
from everylastcity.session.session import numbered_seat
from everylastcity.upgrades.releases import releases

PLAYERS: tuple[Player, ...] = (*get_args(Rank), *get_args(SparringPlayer))
PERSONALITIES: tuple[Personality, ...] = get_args(Personality)


def is_program_file(name: str) -> bool:
    """Return whether a seat's name is the file of a bot or a plug-in."""
    return name.lower().endswith((".py", ".wasm"))


def seats_named(
    names: Sequence[str], codes: Mapping[str, ProgramCode] | None = None
) -> tuple[SeatSetup, ...]:
    """Return a seat for each name. Raises `ValueError` unless it is an AI or is in `codes`."""
    return tuple(
        numbered_seat(number, codes[name].program)
        if codes and name in codes
        else _seat(name, number)
        for number, name in enumerate(names, 1)
    )


def with_nations(seats: Sequence[SeatSetup], nations: Sequence[str]) -> tuple[SeatSetup, ...]:
    """Return some seats with a nation each, or unchanged if there are no `nations`."""
    keys = [None if name == PLAIN else name for name in nations] or [None for _ in seats]
    return tuple(replace(seat, nation=key) for seat, key in zip(seats, keys, strict=True))


def release_in(name: str) -> str | None:
    """Return the release after the `@` in a seat's name, or None. Raises `ValueError`."""
    _, at, release = (part.strip() for part in name.partition("@"))
    if not at or is_program_file(name):
        return None
    if release not in (known := [each.release for each in releases()]):
        raise ValueError(f"{release!r} is not a release; choose from {', '.join(known)}")
    return release


def archived_seats(names: Sequence[str]) -> dict[Seat, str]:
    """Return the release of each seat whose name has one."""
    return {seat: release for seat, name in enumerate(names) if (release := release_in(name))}


def name_of(seat: SeatSetup, release: str | None = None) -> str:
    """Return the command-line name of a seat's player. For a program it is the file's stem."""
    if seat.program:
        return seat.program.name
    name = f"{seat.player}:{seat.personality}" if seat.personality else seat.player
    return f"{name}@{release}" if release else name


def _seat(name: str, number: int) -> SeatSetup:
    first, colon, second = (part.strip() for part in name.lower().split("@")[0].partition(":"))
    player = next((each for each in PLAYERS if each == first), None)
    personality = next((each for each in PERSONALITIES if each == second), None)
    if player is None:
        others = "or a bot's .py file or a plug-in's .wasm"
        raise ValueError(f"{first!r} is not an AI; choose from {', '.join(PLAYERS)}, {others}")
    if colon and personality is None:
        raise ValueError(f"{second!r} is not a personality; choose from {', '.join(PERSONALITIES)}")
    if colon and player not in get_args(Rank):
        raise ValueError(f"only a Rank has a personality, and {first!r} is not one")
    seat, release = (
        replace(numbered_seat(number, player), personality=personality),
        release_in(name),
    )
    return replace(seat, name=f"{player.title()}@{release} {number}") if release else seat
