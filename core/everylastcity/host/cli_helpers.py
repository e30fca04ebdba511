"""Helpers for the commands: argument parsers, the error type, and safe output."""

import os
import re
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from everylastcity.content.nation_schema import PLAIN
from everylastcity.content.pack_layering import Packs, apply_packs
from everylastcity.host.parse_ai_seat_names import is_program_file, name_of, release_in, seats_named

SEATS_HELP = (
    "such as colonel,marshal@0.1.0; a bot.py runs with all your rights, and a .wasm with none"
)


NATIONS_HELP = f"one for each seat, such as steppe,cantons; {PLAIN} is no nation"


class CommandError(Exception):
    """A command failed. The message is the one line that is shown to the user."""


def tier_names(packs: Packs = ()) -> list[str]:
    """Return the names of the map tiers, smallest first."""
    found = apply_packs(packs).maps.tiers
    return sorted(found, key=lambda name: found[name].width)


def whole_number(most: int, least: int = 0) -> Callable[[str], int]:
    """Return an argparse type that accepts a whole number from `least` to `most`."""

    def parse(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(
                f"expected a whole number from {least} to {most}, found {text!r}"
            )
        return int(text)

    return parse


def name_or_file(names: Sequence[str], ending: str) -> Callable[[str], str]:
    """Return an argparse type that accepts one of `names`, or a file path.

    A path that does not exist is accepted only if it has the extension `ending`.
    """

    def parse(text: str) -> str:
        if text.lower() in names:
            return text.lower()
        if text.lower().endswith(ending) or os.path.exists(text):  # noqa: PTH110  It cannot raise.
            return text
        raise ArgumentTypeError(
            f"invalid choice: {text!r} (choose from {', '.join(names)}, or a file)"
        )

    return parse


def parse_seats(text: str) -> tuple[str, ...]:
    """Parse a comma-separated list of AI seats into names that `seats_named` accepts."""
    names = [name.strip() for name in text.split(",")]
    try:
        return tuple(
            name if is_program_file(name) else name_of(seats_named([name])[0], release_in(name))
            for name in names
        )
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def parse_tracks(text: str) -> tuple[str, ...]:
    """Parse a comma-separated list of Tracks.

    The valid names depend on the packs, so `check_tier_and_tracks` validates them later.
    """
    names = [name for each in text.split(",") if (name := each.strip().lower())] or [""]
    return tuple(dict.fromkeys(names))


def check_tier_and_tracks(options: Namespace, packs: Packs) -> None:
    """Exit with a usage error if the requested tier or a requested Track does not exist."""
    rules = apply_packs(packs)
    known = [track.key for track in rules.victory.tracks]
    for name in (name for name in options.tracks or () if name not in known):
        options.usage_error(
            f"argument --tracks: {name!r} is not a Track; choose from {', '.join(known)}"
        )
    if options.tier and options.tier not in rules.maps.tiers:
        choices = ", ".join(tier_names(packs))
        options.usage_error(
            f"argument --tier: invalid choice: {options.tier!r} (choose from {choices})"
        )


def parse_nations(text: str) -> tuple[str, ...]:
    """Parse a comma-separated list of nations, which `check_nations` validates later."""
    return tuple(each.strip().lower() for each in text.split(","))


def check_nations(options: Namespace, packs: Packs, seats: int) -> None:
    """Exit with a usage error unless `--nations` is absent, or names a nation for each seat."""
    known = [*apply_packs(packs).nations, PLAIN]
    for name in (name for name in options.nations if name not in known):
        options.usage_error(
            f"argument --nations: {name!r} is not a nation; choose from {', '.join(known)}"
        )
    if options.nations and len(options.nations) != seats:
        options.usage_error(
            f"argument --nations: expected one for each of the {seats} seats, "
            f"found {len(options.nations)}"
        )


def printable(text: str) -> str:
    """Escape control codes and characters that the terminal cannot encode.

    Use it for any text that may contain names written by players.
    """
    encoding = sys.stdout.encoding or "utf-8"
    tame = re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)
    return tame.encode(encoding, "backslashreplace").decode(encoding)


def read_at_most(path: str | Path, size: int) -> bytes:
    """Return up to `size` bytes from the start of a file. Raises `CommandError`."""
    try:
        with Path(path).open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise CommandError(f"cannot read {path}: {error.strerror}") from None


def check_writable(path: Path | None) -> None:
    """Raise `CommandError` if a file clearly cannot be written. Call it before long work."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        cause = "it is a folder" if path.is_dir() else "its folder does not exist"
        raise CommandError(f"cannot write {path}: {cause}")


def write_atomically(path: Path, data: bytes) -> None:
    """Write a file completely or not at all, so that a failure keeps the old contents."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        if path.is_symlink() or (path.exists() and not path.is_file()):
            path.write_bytes(data)
            return
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise CommandError(f"cannot write {path}: {error.strerror}") from None
