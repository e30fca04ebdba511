"""What the commands share: readers of their arguments, their failure, and writing a file."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from everylastcity.content.pack import standard_ruleset
from everylastcity.host.seats import seats_named
from everylastcity.protocol.setup import SeatSetup


class CommandError(Exception):
    """A failure that one line explains."""


def tiers() -> list[str]:
    """The names of the tiers, smallest first."""
    found = standard_ruleset().maps.tiers
    return sorted(found, key=lambda name: found[name].width)


def whole(most: int, least: int = 0) -> Callable[[str], int]:
    """A reader of a whole number."""

    def parse(text: str) -> int:
        if not (text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise ArgumentTypeError(
                f"expected a whole number from {least} to {most}, found {text!r}"
            )
        return int(text)

    return parse


def seats(text: str) -> tuple[SeatSetup, ...]:
    """Read a list of AI seats."""
    try:
        return seats_named(text.split(","))
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def tracks(text: str) -> tuple[str, ...]:
    """Read a list of Tracks."""
    known = [track.key for track in standard_ruleset().victory.tracks]
    names = [name for each in text.split(",") if (name := each.strip().lower())] or [""]
    for name in names:
        if name not in known:
            raise ArgumentTypeError(f"{name!r} is not a Track; choose from {', '.join(known)}")
    return tuple(dict.fromkeys(names))


def check_writable(path: Path | None) -> None:
    """Fail now, rather than after long work, if a file plainly cannot be written."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        cause = "it is a folder" if path.is_dir() else "its folder does not exist"
        raise CommandError(f"cannot write {path}: {cause}")


def write(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, so that a failure spares what was there."""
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
