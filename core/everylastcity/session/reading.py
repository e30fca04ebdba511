"""Turns bytes that a player brought into plain data, within stated limits."""

import json
import re
import zlib
from itertools import accumulate, pairwise
from typing import NoReturn

from everylastcity.kernel.canonical import Plain

#: The most that a file may hold, before or after it is decompressed.
MOST_BYTES = 64 * 1024 * 1024
#: The deepest that its lists and objects may nest.
MOST_DEPTH = 32
#: The most brackets, quotes and commas that it may have. This bounds the work of parsing it.
MOST_MARKS = 16_000_000

_GZIP_MAGIC = b"\x1f\x8b"
_GZIP_WINDOW = 16 + zlib.MAX_WBITS
_LONGEST_NUMBER = 20
_BRACKET_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_BRACKETS = bytes(code for code in range(256) if code not in b"[{]}")


class UnreadableError(ValueError):
    """A file cannot be read. The message is one line that names the cause."""


def read_json(data: bytes) -> Plain:
    """The JSON in `data`, which may be gzipped, and in UTF-8, -16 or -32 with or without a mark."""
    if len(data) <= MOST_BYTES and data.startswith(_GZIP_MAGIC):
        data = _gunzip(data)
    if len(data) > MOST_BYTES:
        raise UnreadableError(f"it is larger than the limit of {MOST_BYTES >> 20} MiB")
    text = _decoded(data)
    if sum(map(text.count, '[]{}",')) > MOST_MARKS:
        raise UnreadableError(f"it has more than {MOST_MARKS:,} brackets, quotes and commas")
    unclosed = check_depth(text)
    try:
        return json.loads(
            text,
            parse_float=_whole,
            parse_constant=_not_whole,
            object_pairs_hook=_object,
        )
    except json.JSONDecodeError as error:
        at_end = not text[error.pos :].strip() or error.msg.startswith("Unterminated string")
        if unclosed and (at_end or not re.search(r"[]},]", text[error.pos :])):
            raise UnreadableError("it is cut short") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise UnreadableError(f"it is not valid JSON at {place}: {error.msg}") from None
    except UnreadableError:
        raise
    except ValueError:
        raise UnreadableError("it has a number that is thousands of digits long") from None


def read_text(data: bytes) -> str:
    """The text in `data`, in any of those encodings, with its lines ended the same way."""
    return _decoded(data).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise UnreadableError(f"it is not text in UTF-8 or UTF-16 (byte {error.start})") from None
    if not text.strip():
        raise UnreadableError("it is empty")
    return text


def skim_json(data: bytes) -> Plain:
    """The gzipped JSON in `data`, read more quickly. Its values are for the caller to check."""
    data = _gunzip(data)
    if len(data) > MOST_BYTES or sum(map(data.count, b"[{,")) > MOST_MARKS:
        raise UnreadableError("it is larger than the limit")
    try:
        return json.loads(data)
    except RecursionError:
        raise UnreadableError(f"it nests deeper than the limit of {MOST_DEPTH} levels") from None
    except ValueError:
        raise UnreadableError("it is not valid JSON") from None


def _gunzip(data: bytes) -> bytes:
    inflater = zlib.decompressobj(_GZIP_WINDOW)
    try:
        inflated = inflater.decompress(data, MOST_BYTES + 1)
    except zlib.error:
        raise UnreadableError("its compressed data is damaged") from None
    if len(inflated) <= MOST_BYTES and not inflater.eof:
        raise UnreadableError("it is cut short")
    return inflated


def check_depth(text: str) -> bool:
    """Refuse deep nesting before the parser meets it, and say whether a bracket is left open."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = re.sub(rb'"[^"]*"?', b"", unescaped)
    steps = memoryview(outside_strings.translate(_BRACKET_STEPS, _NOT_BRACKETS)).cast("b")
    if any(map(MOST_DEPTH.__lt__, accumulate(steps))):
        raise UnreadableError(f"it nests deeper than the limit of {MOST_DEPTH} levels")
    return sum(steps) > 0


def _whole(digits: str) -> int:
    whole, _, fraction = digits.partition(".")
    if len(whole) > _LONGEST_NUMBER or fraction.strip("0") or "e" in whole.lower():
        _not_whole(digits)
    return int(whole)


def _not_whole(digits: str) -> NoReturn:
    raise UnreadableError(f"{digits[:_LONGEST_NUMBER]} is not a whole number within 2^53")


def _object(pairs: list[tuple[str, Plain]]) -> dict[str, Plain]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        twice = next(key for key, following in pairwise(keys) if key == following)
        raise UnreadableError(f"the key {twice[:40]!r} appears twice in one object")
    return found
