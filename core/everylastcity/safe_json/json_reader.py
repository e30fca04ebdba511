"""Parses untrusted JSON, within limits on its size and depth."""

import json
import re
from io import BytesIO
from itertools import accumulate, pairwise
from typing import NoReturn

from everylastcity.kernel.canonical_json import Plain
from everylastcity.safe_json.limited_gzip import (
    GZIP_MAGIC,
    UnreadableError,
    inflate,
    max_inflated_size,
)

#: The most JSON that is parsed at once. A save is parsed one field or turn at a time.
MAX_BYTES = 256 << 20
#: The most opening brackets and commas in that JSON, which bound the memory to parse it.
MAX_BRACKETS, MAX_COMMAS = 8_000_000, 32_000_000
#: The deepest nesting of lists and objects.
MAX_DEPTH = 32

_MAX_DIGITS = 20
_BRACKET_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_BRACKETS = bytes(code for code in range(256) if code not in b"[{]}")


class NotJsonError(UnreadableError):
    """A file is not JSON, or not even text. `place` is where reading stopped."""

    def __init__(self, message: str, place: str = "") -> None:
        super().__init__(message)
        self.place = place


def read_json(data: bytes) -> Plain:
    """Parse JSON that may be gzipped, in UTF-8, -16 or -32, with or without a byte-order mark."""
    text = _decoded(_inflated(data) if data.startswith(GZIP_MAGIC) else data)
    check_size(text)
    unclosed = check_depth(text)
    start = skip_space(text, 0)
    try:
        value, end = parse_value(text, start)
        if (end := skip_space(text, end)) < len(text):
            raise json.JSONDecodeError("Extra data", text, end)
    except json.JSONDecodeError as error:
        if unclosed and is_at_end(error):
            raise UnreadableError("it is cut short") from None
        raise syntax_error(error.msg, error.lineno, error.colno) from None
    return value


def read_json_unchecked(data: bytes) -> Plain:
    """Parse gzipped JSON more quickly than `read_json`. The caller must check the values."""
    try:
        text = _inflated(data).decode()
        check_size(text)
        return json.loads(text)
    except RecursionError:
        raise UnreadableError(f"it nests deeper than the limit of {MAX_DEPTH} levels") from None
    except UnreadableError:
        raise
    except ValueError:
        raise UnreadableError("it is not valid JSON") from None


def read_text(data: bytes) -> str:
    """Decode text in any encoding that `read_json` accepts, and normalise its line endings."""
    return _decoded(data).replace("\r\n", "\n").replace("\r", "\n")


def parse_value(text: str, start: int) -> tuple[Plain, int]:
    """Return the JSON value at `start` and its end index. Raises `JSONDecodeError`."""
    try:
        return _DECODER.raw_decode(text, start)
    except (json.JSONDecodeError, UnreadableError):
        raise
    except ValueError:
        raise UnreadableError("it has a number that is thousands of digits long") from None


def skip_space(text: str, start: int) -> int:
    """Return the index of the first character from `start` that is not JSON white space."""
    found = _NOT_SPACE.search(text, start)
    return found.start() if found else len(text)


def is_at_end(error: json.JSONDecodeError) -> bool:
    """Return whether a syntax error is in the last token, so that more text could fix it."""
    return error.msg.startswith("Unterminated string") or not _CLOSER.search(error.doc, error.pos)


def syntax_error(cause: str, line: int, column: int) -> UnreadableError:
    """Return the error for invalid JSON."""
    place = f"line {line}, column {column}"
    return NotJsonError(f"it is not valid JSON at {place}: {cause}", place)


def encoding_error(offset: int) -> UnreadableError:
    """Return the error for a byte that cannot be decoded."""
    return NotJsonError(f"it is not text in UTF-8 or UTF-16 (byte {offset})", f"byte {offset}")


def check_size(text: str) -> None:
    """Refuse text that would take too much memory to parse at once."""
    if len(text) > MAX_BYTES:
        raise UnreadableError(f"it has a part larger than the limit of {MAX_BYTES >> 20} MiB")
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise UnreadableError(f"it has a part with more than {MAX_BRACKETS:,} opening brackets")
    if text.count(",") > MAX_COMMAS:
        raise UnreadableError(f"it has a part with more than {MAX_COMMAS:,} commas")


def check_depth(text: str, depth: int = 0) -> bool:
    """Refuse deep nesting before the parser meets it. Return whether a bracket is left open.

    `depth` is the number of brackets that are open where `text` begins.
    """
    steps = _bracket_steps(text)
    if any(map(MAX_DEPTH.__lt__, accumulate(steps, initial=depth))):
        raise UnreadableError(f"it nests deeper than the limit of {MAX_DEPTH} levels")
    return depth + sum(steps) > 0


def first_bracket_closes(text: str) -> bool:
    """Return whether the first bracket of `text` is closed within it."""
    return 0 in accumulate(_bracket_steps(text))


def repeated_key_error(key: str) -> UnreadableError:
    """Return the error for an object that has a key twice."""
    return UnreadableError(f"the key {key[:40]!r} appears twice in one object")


def _bracket_steps(text: str) -> memoryview:
    """Return 1 for each opening bracket and -1 for each closing one, ignoring those in strings."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    outside_strings = re.sub(rb'"[^"]*"?', b"", unescaped)
    return memoryview(outside_strings.translate(_BRACKET_STEPS, _NOT_BRACKETS)).cast("b")


def _inflated(data: bytes) -> bytes:
    return b"".join(inflate(BytesIO(data), min(MAX_BYTES, max_inflated_size(len(data)))))


def _decoded(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise encoding_error(error.start) from None
    if not text.strip():
        raise UnreadableError("it is empty")
    return text


def _parse_integer(digits: str) -> int:
    whole, _, fraction = digits.partition(".")
    if len(whole) > _MAX_DIGITS or fraction.strip("0") or "e" in whole.lower():
        _reject_number(digits)
    return int(whole)


def _reject_number(digits: str) -> NoReturn:
    raise UnreadableError(f"{digits[:_MAX_DIGITS]} is not a whole number within 2^53")


def _object(pairs: list[tuple[str, Plain]]) -> dict[str, Plain]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        raise repeated_key_error(next(key for key, following in pairwise(keys) if key == following))
    return found


_DECODER = json.JSONDecoder(
    parse_float=_parse_integer, parse_constant=_reject_number, object_pairs_hook=_object
)
_NOT_SPACE = re.compile(r"[^ \t\r\n]")
_CLOSER = re.compile(r"[]},]")
