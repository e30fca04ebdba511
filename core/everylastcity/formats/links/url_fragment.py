"""The URL fragment of a link: its kind, then its bytes in base 62 with a length and a checksum.

This framing never changes, so that any release can tell a damaged link from a newer one. It has no
punctuation that a mail or chat program could take for markup or for the end of the link.
"""

import re
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Literal, TypeAlias, cast, get_args
from urllib.parse import unquote
from zlib import crc32

from everylastcity.protocol.versions import LINK_VERSION, RULES_VERSION
from everylastcity.session.opened_link_verdicts import LinkFlaw

#: The most characters in a link together with any text that was pasted around it.
MAX_CHARACTERS = 1_000_000

LinkKind: TypeAlias = Literal[
    "challenge", "position", "replay", "invitation", "seat", "turn", "work"
]

#: A workshop file has a version of its own and does not depend on the rules, so every release can
#: open its link.
_WORK_LINK_VERSION = 1
_DIGITS = digits + ascii_uppercase + ascii_lowercase
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_BLOCK = 8
#: The number of digits for a block of 0, 1, ... 8 bytes.
_WIDTHS = 0, 2, 3, 5, 6, 7, 9, 10, 11
_FRAGMENT = re.compile(r"(?:^|#)([a-z]{1,20})=([0-9A-Za-z]*)")
#: The characters that line wrapping or mail quoting can put inside a link.
_WRAPPING = re.compile("=\r?\n|[\\s>\u00ad\u200b-\u200f\u2060\ufeff]")


class LinkError(ValueError):
    """A link cannot be used. `cause` says how it is `damaged`, or which packs it lacks."""

    def __init__(self, flaw: LinkFlaw, cause: object = "") -> None:
        super().__init__(f"{flaw}: {cause}" if cause else flaw)
        self.flaw: LinkFlaw = flaw
        self.cause = str(cause)


@dataclass(frozen=True, slots=True)
class Envelope:
    """A link's `content`, with the `version` of its format and of the rules that made it."""

    kind: LinkKind
    content: bytes
    version: int
    rules_version: int

    @property
    def is_newer(self) -> bool:
        """Whether it needs a later release than this one."""
        newest = _WORK_LINK_VERSION if self.kind == "work" else LINK_VERSION
        return self.version > newest or self.rules_version > RULES_VERSION

    def fragment(self) -> str:
        """Return the URL fragment, starting with "#"."""
        data = bytes([self.version, self.rules_version]) + self.content
        return f"#{self.kind}={_to_base62(_header(self.kind, data) + data)}"


def encode_fragment(kind: LinkKind, content: bytes) -> str:
    """Return the URL fragment that holds `content`, starting with "#"."""
    versions = (_WORK_LINK_VERSION, 1) if kind == "work" else (LINK_VERSION, RULES_VERSION)
    return Envelope(kind, content, *versions).fragment()


def decode_fragment(text: str) -> Envelope:
    """Return the first link in some text. Raises `LinkError`.

    Only a turn link may be newer than this release, since it can be kept until after an update.
    """
    if len(text) > MAX_CHARACTERS:
        raise LinkError("too_long")
    # "=" before a line break marks a wrapped line in mail, but the link's own "=" must be kept.
    joined = _WRAPPING.sub("", re.sub(r"(#[a-z]{1,20}=)\s+", r"\1", unquote(text)))
    found = list(_FRAGMENT.finditer(joined))
    match = next((each for each in found if each[1] in get_args(LinkKind)), None)
    match = match or next((each for each in found if len(each[2]) > _WIDTHS[_BLOCK]), None)
    if match is None:
        begun = joined.rpartition("#")[2]
        cut = "#" in joined and any(kind.startswith(begun) for kind in get_args(LinkKind))
        raise LinkError("cut_short" if cut else "no_link")
    kind, spelling = match.groups()
    try:
        data = _verified_data(kind, spelling)
    except LinkError:
        if kind in get_args(LinkKind):
            raise
        raise LinkError("no_link") from None
    link = Envelope(cast(LinkKind, kind), data[2:], data[0], data[1])
    if kind not in get_args(LinkKind) or (link.is_newer and kind != "turn"):
        raise LinkError("newer")
    if not (link.version and link.rules_version):
        raise LinkError("damaged", "no release has written its version")
    return link


def _header(kind: str, data: bytes) -> bytes:
    length = len(data).to_bytes(3, "big")
    return length + _length_checksum(length) + crc32(kind.encode() + data).to_bytes(4, "big")


def _length_checksum(length: bytes) -> bytes:
    """Return a checksum of the length alone, so a changed length does not look like a cut."""
    return bytes([crc32(length) & 0xFF])


def _verified_data(kind: str, spelling: str) -> bytes:
    header = _from_base62(spelling, _BLOCK)
    length = int.from_bytes(header[:3], "big")
    if header[3:4] != _length_checksum(header[:3]) or length < 2:
        raise LinkError("altered")
    data = _from_base62(spelling, _BLOCK + length)[_BLOCK:]
    if _header(kind, data) != header:
        raise LinkError("altered")
    return data


def _to_base62(data: bytes) -> str:
    spelling = []
    for start in range(0, len(data), _BLOCK):
        block = data[start : start + _BLOCK]
        number = int.from_bytes(block, "big")
        for _ in range(_WIDTHS[len(block)]):
            number, digit = divmod(number, len(_DIGITS))
            spelling.append(_DIGITS[digit])
    return "".join(spelling)


def _from_base62(spelling: str, count: int) -> bytes:
    """Decode the first `count` bytes from base-62 digits."""
    blocks, rest = divmod(count, _BLOCK)
    if len(spelling) < blocks * _WIDTHS[_BLOCK] + _WIDTHS[rest]:
        raise LinkError("cut_short")
    data = bytearray()
    for block, size in enumerate([_BLOCK] * blocks + [rest]):
        start, number = block * _WIDTHS[_BLOCK], 0
        for digit in reversed(spelling[start : start + _WIDTHS[size]]):
            number = number * len(_DIGITS) + _VALUES[digit]
        if number >> 8 * size:
            raise LinkError("altered")
        data += number.to_bytes(size, "big")
    return bytes(data)
