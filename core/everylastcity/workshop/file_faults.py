"""`Fault`: a problem in a player's file, and where it is."""

from dataclasses import dataclass, replace
from pathlib import PurePath

from everylastcity.kernel.dataclass_serialization import SchemaError
from everylastcity.kernel.hex_grid import Tile
from everylastcity.workshop.toml_reading import line_of

#: At most this many faults are listed for one file.
MAX_FAULTS = 30


@dataclass(frozen=True, slots=True)
class Fault:
    """A problem in a file. If it is not `fatal`, it is only a warning.

    `unknown_key` is a key at its `place` which should not be there. It has a `file` if it is in a
    mission's own file, beside the campaign that was examined.
    """

    cause: str
    place: str = ""
    line: int | None = None
    tile: Tile | None = None
    fatal: bool = True
    unknown_key: str | None = None
    file: str | None = None

    def describe(self, file: str) -> str:
        """Return one line that names the file, the place and the cause."""
        file = str(PurePath(file).parent / self.file) if self.file else file
        where = f"{file}:{self.line}" if self.line else file
        parts = where, "" if self.fatal else "warning", self.place, self.cause
        return ": ".join(filter(None, parts))


def fault_of(error: SchemaError) -> Fault:
    """Return the fault of data that does not match its type."""
    return Fault(error.cause, ".".join(error.place), unknown_key=error.unknown_key)


def located(fault: Fault, text: str) -> Fault:
    """Return a fault with the line of its place in a valid TOML text."""
    place = *filter(None, fault.place.split(".")), *filter(None, [fault.unknown_key])
    return replace(fault, line=line_of(text, place))
