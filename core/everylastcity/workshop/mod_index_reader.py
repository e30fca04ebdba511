"""Reads an index: a static list of workshop files that any web host can serve."""

from dataclasses import dataclass
from typing import Annotated, Literal

from everylastcity.content.pack_layering import About
from everylastcity.content.unit_schema import Name
from everylastcity.kernel.dataclass_serialization import Bounds, SchemaError, from_plain
from everylastcity.protocol.versions import WORK_VERSION
from everylastcity.safe_json.json_reader import NotJsonError, read_json
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.workshop.file_check import MAX_WORKSHOP_FILE_BYTES, WorkshopFileKind

_FORMAT: Literal["everylastcity-index"] = "everylastcity-index"


@dataclass(frozen=True, slots=True)
class IndexEntry:
    """One file in an index. `file` is its URL, relative to the index.

    The other fields are what the index claims, and are not checked against the file.
    """

    file: Annotated[str, Bounds(1, 500)]
    name: Name
    kind: WorkshopFileKind
    about: About = ""


@dataclass(frozen=True, slots=True)
class WorkshopIndex:
    """A named collection of workshop files."""

    format: Literal["everylastcity-index"]
    name: Name
    works: Annotated[tuple[IndexEntry, ...], Bounds(0, 1000)]
    version: int = 1


def read_index(data: bytes) -> WorkshopIndex:
    """Parse an index file. Raise `UnreadableError` if it is not valid."""
    if len(data) > MAX_WORKSHOP_FILE_BYTES or data.startswith(b"\x1f\x8b"):
        raise UnreadableError(
            f"it is compressed, or larger than {MAX_WORKSHOP_FILE_BYTES >> 20} MiB"
        )
    try:
        plain = read_json(data)
    except NotJsonError:
        # Only the author of a faulty index needs the parser's words.
        if _FORMAT.encode() in data:
            raise
        plain = None
    if not isinstance(plain, dict) or plain.get("format") != _FORMAT:
        raise UnreadableError("it is not an Every Last City index")
    if type(version := plain.get("version")) is int and version > WORK_VERSION:
        raise UnreadableError("it needs a newer release")
    try:
        return from_plain(WorkshopIndex, plain)
    except SchemaError as error:
        raise UnreadableError(str(error)) from None
