"""A file of the workshop in a link: its name, a zero byte and its content, deflated."""

import zlib

from everylastcity.session.links.abridged import LONGEST_LINK
from everylastcity.session.links.envelope import LinkError, wrap
from everylastcity.session.workshop.works import MOST_WORK_BYTES

_RAW = -zlib.MAX_WBITS
_LONGEST_NAME = 200


def gift_link(name: str, data: bytes) -> str | None:
    """The fragment for a file, or None if it has to go as a file."""
    named = name.replace("\0", "").encode(errors="replace")[-_LONGEST_NAME:]
    squeezed = zlib.compress(named + b"\0" + data, 9, _RAW)
    fragment = wrap("work", squeezed) if len(squeezed) < LONGEST_LINK else None
    return fragment if fragment and len(fragment) <= LONGEST_LINK else None


def read_gift(content: bytes) -> tuple[str, bytes]:
    """The name and content of the file in a link. Raises `LinkError`."""
    inflater = zlib.decompressobj(_RAW)
    try:
        whole = inflater.decompress(content, MOST_WORK_BYTES + _LONGEST_NAME + 1)
    except zlib.error:
        raise LinkError("damaged", "its compressed data is not valid") from None
    name, parted, data = whole.partition(b"\0")
    if not (inflater.eof and parted and len(name) <= _LONGEST_NAME):
        raise LinkError("damaged", f"it does not hold a file of up to {MOST_WORK_BYTES >> 20} MiB")
    return name.decode(errors="replace"), data
