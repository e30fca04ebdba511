"""The stored form of a seat's View: gzipped, with one line of JSON for each field.

Most of a View is its ruleset, which is parsed once and cached. A View is sent to a client without
being parsed.
"""

import gzip
import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, get_type_hints

from everylastcity.kernel.canonical_json import encode
from everylastcity.kernel.dataclass_serialization import reader, to_plain_without
from everylastcity.protocol.game_setup import Player
from everylastcity.protocol.seat_view import View

_SHAPES = get_type_hints(View)
#: The fields that are the same for every seat and turn of a game.
_FIXED = "rules", "atlas"


def pack_all(views: Sequence[View]) -> tuple[bytes, ...]:
    """Return the Views of one game's seats in their stored form."""
    fixed = _lines(views[0], left_out=tuple(name for name in _SHAPES if name not in _FIXED))
    return tuple(gzip.compress(b"%b\n%b" % (fixed, _lines(view, _FIXED)), 1) for view in views)


def as_json(packed: bytes, players: Sequence[Player]) -> bytes:
    """Return a stored View as JSON, with the current `players`, who may have changed since."""
    fields = _fields(packed)
    seats = zip(json.loads(fields["seats"]), players, strict=True)
    fields["seats"] = encode([seat | {"player": player} for seat, player in seats], check=False)
    return b"{%b}" % b",".join(b'"%b":%b' % (name.encode(), text) for name, text in fields.items())


def unpacked_size(packed: bytes) -> int:
    """Return the uncompressed size of a stored View, which gzip records in its last 4 bytes."""
    return int.from_bytes(packed[-4:], "little")


@lru_cache(maxsize=512)
def for_validation(packed: bytes) -> View:
    """Return a stored View without its events, which validation does not need."""
    fields = _fields(packed) | {"events": b"[]"}
    read = {
        name: (_shared if name in _FIXED else _read)(name, text) for name, text in fields.items()
    }
    return View(**read)


def _lines(view: View, left_out: tuple[str, ...]) -> bytes:
    fields = to_plain_without(view, left_out).items()
    return b"\n".join(b"%b %b" % (name.encode(), encode(v, check=False)) for name, v in fields)


def _fields(packed: bytes) -> dict[str, bytes]:
    lines = (line.split(b" ", 1) for line in gzip.decompress(packed).split(b"\n"))
    return {name.decode(): text for name, text in lines}


def _read(name: str, text: bytes) -> Any:
    return reader(_SHAPES[name])(json.loads(text))


_shared = lru_cache(maxsize=512)(_read)
