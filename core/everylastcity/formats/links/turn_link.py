"""A turn link: what one seat has said about its last two turns, signed. See `docs/links.md`.

The layout of the sender and the signature never changes, so that any release can tell who wrote a
link, and with which release.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Annotated

from everylastcity.content.unit_schema import Name
from everylastcity.formats.links.url_fragment import Envelope, LinkError
from everylastcity.kernel.dataclass_serialization import Bounds, from_plain, to_plain
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.versions import LINK_VERSION
from everylastcity.session.saved_by_link_state import (
    PUBLIC_KEY_BYTES,
    GameId,
    SealedOrders,
    SeatTurn,
    UInt16,
)
from everylastcity.upgrades.migrations import DAMAGE, TURN_LINK_READERS
from everylastcity.upgrades.releases import release_number

#: Once its key is known to all, a seat sends only this many bytes of it.
KEY_MARK_BYTES = 5
FINGERPRINT_BYTES = 4
SIGNATURE_BYTES = 64

#: This prefix is signed with the body, so that the signature cannot be used for anything else.
_PURPOSE = b"everylastcity turn\n"


@dataclass(frozen=True, slots=True)
class Sender:
    """Who wrote a link: a `seat` and its public `key`, and the `release` that it ran."""

    game: GameId
    seat: Seat
    attempt: UInt16
    release: Name
    fingerprint: bytes
    key: Annotated[bytes, Bounds(KEY_MARK_BYTES, PUBLIC_KEY_BYTES)]


@dataclass(frozen=True, slots=True)
class TurnLink:
    """A link whose `signature` of `message` is not yet checked. A newer format has no `turns`."""

    sender: Sender
    message: bytes
    signature: bytes
    turns: Annotated[tuple[SeatTurn, ...], Bounds(0, 2)] = ()
    waives_fog: bool = False


def message_to_sign(sender: Sender, turns: Sequence[SeatTurn], *, waives_fog: bool) -> bytes:
    """Return the bytes to sign for a link."""
    out = _Writer()
    out.write(_PURPOSE + sender.game)
    out.put_numbers(sender.seat, sender.attempt, *release_number(sender.release))
    out.put_bytes(sender.fingerprint, sender.key)
    out.put_numbers(waives_fog, len(turns))
    for said in turns:
        _write_turn(out, said)
    return out.getvalue()


def signed_content(message: bytes, signature: bytes) -> bytes:
    """Return the content of a turn link, from a `message_to_sign` and its signature."""
    return message.removeprefix(_PURPOSE) + signature


def read_turn_link(link: Envelope) -> TurnLink:
    """Decode a turn link of any version. Raises `LinkError`."""
    try:
        read_old = TURN_LINK_READERS.get(link.version)
        return from_plain(TurnLink, read_old(link.content) if read_old else to_plain(_read(link)))
    except DAMAGE as error:
        raise LinkError("damaged", error) from None


class _Writer(BytesIO):
    def put_numbers(self, *numbers: int) -> None:
        """Write each number seven bits to a byte, lowest first. The top bit means "more"."""
        for number in numbers:
            rest = number
            while rest > 0x7F:
                self.write(bytes([rest & 0x7F | 0x80]))
                rest >>= 7
            self.write(bytes([rest]))

    def put_bytes(self, *fields: bytes) -> None:
        for data in fields:
            self.put_numbers(len(data))
            self.write(data)


class _Reader(BytesIO):
    def take(self, count: int) -> bytes:
        if len(data := self.read(count)) < count:
            raise ValueError("it is incomplete")
        return data

    def take_number(self) -> int:
        number = 0
        for shift in (0, 7, 14, 21):
            (byte,) = self.take(1)
            number |= (byte & 0x7F) << shift
            if byte <= 0x7F:
                return number
        raise ValueError("a number in it is too large")

    def take_bytes(self) -> bytes:
        return self.take(self.take_number())


def _write_turn(out: _Writer, said: SeatTurn) -> None:
    out.put_numbers(said.turn)
    out.write(said.basis)
    out.put_bytes(said.parts, bytes(said.absent))
    out.put_numbers(bool(said.sealed) + bool(said.sealed and said.sealed.nation))
    if sealed := said.sealed:
        out.put_numbers(sealed.rules_version)
        out.put_bytes(sealed.ai_mark, sealed.salt, sealed.lock, sealed.body)
        if sealed.nation:
            out.put_bytes(sealed.nation.encode())
    out.put_numbers(said.key is not None)
    if said.key is not None:
        out.put_bytes(said.key, bytes(said.holds.keys()), *said.holds.values())


def _read(link: Envelope) -> TurnLink:
    body, signature = link.content[:-SIGNATURE_BYTES], link.content[-SIGNATURE_BYTES:]
    data = _Reader(body)
    game, seat, attempt = data.take(8), data.take_number(), data.take_number()
    release = ".".join(str(data.take_number()) for _ in range(3))
    sender = Sender(game, seat, attempt, release, data.take_bytes(), data.take_bytes())
    if link.version > LINK_VERSION:
        return TurnLink(sender, _PURPOSE + body, signature)
    waives_fog = bool(data.take_number())
    turns = tuple(_read_turn(data) for _ in range(data.take_number()))
    return TurnLink(sender, _PURPOSE + body, signature, turns, waives_fog)


def _read_turn(data: _Reader) -> SeatTurn:
    turn, basis = data.take_number(), data.take(8)
    parts, absent = data.take_bytes(), tuple(data.take_bytes())
    sealed = None
    if given := data.take_number():
        version, mark, salt, lock, body = data.take_number(), *(data.take_bytes() for _ in range(4))
        nation = data.take_bytes().decode() if given > 1 else ""
        sealed = SealedOrders(version, mark, salt, lock, body, nation)
    if not data.take_number():
        return SeatTurn(turn, basis, parts, absent, sealed)
    key = data.take_bytes()
    holds = {seat: data.take_bytes() for seat in data.take_bytes()}
    return SeatTurn(turn, basis, parts, absent, sealed, key, holds)
