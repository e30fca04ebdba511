"""Seals a seat's orders, opens them with their key, and makes a turn's luck from all its keys.

A key comes from the seat's private key and the salt, so any copy of the seat can make it again.
Each function raises `PlatformError` if the platform has no cryptography.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from everylastcity.kernel.canonical_json import MAX_SAFE_INT, Plain, encode
from everylastcity.kernel.dataclass_serialization import to_terse
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.orders import Staged
from everylastcity.protocol.platform_requests import AesCtr, Hmac, Sha256, ask
from everylastcity.protocol.versions import RULES_VERSION
from everylastcity.safe_json.limited_gzip import UnreadableError
from everylastcity.safe_json.link_json import deflate_object, inflate_object
from everylastcity.session.saved_by_link_state import KeyPair, SealedOrders

_KEY_BYTES = 16
_SALT_BYTES = 8
_LOCK_BYTES = 24
#: Orders are padded to a multiple of this, so that their length says little about them.
_PADDING = 16


@dataclass(frozen=True, slots=True)
class Occasion:
    """The one game, seat, attempt and turn for which some sealed orders are valid."""

    game: bytes
    seat: Seat
    attempt: int
    turn: int

    def label(self, purpose: str) -> bytes:
        """Return a prefix that differs for each occasion and purpose."""
        return encode([purpose, self.game.hex(), self.seat, self.attempt, self.turn])


async def seal(
    occasion: Occasion, pair: KeyPair, orders: Sequence[Staged], ai_mark: bytes
) -> SealedOrders:
    """Return a seat's own orders, sealed. The same orders always give the same result."""
    clear = deflate_object({"orders": [to_terse(order) for order in orders]})
    clear += bytes(-len(clear) % _PADDING)
    salt = (await _keyed_hash(pair, occasion.label("salt") + clear))[:_SALT_BYTES]
    key = await own_key(occasion, pair, salt)
    body = bytes.fromhex(await ask(AesCtr(key, clear)))
    return SealedOrders(RULES_VERSION, ai_mark, salt, await _lock(occasion, key, body), body)


async def own_key(occasion: Occasion, pair: KeyPair, salt: bytes) -> bytes:
    """Return the key to orders that this seat sealed with a salt."""
    return (await _keyed_hash(pair, occasion.label("key") + salt))[:_KEY_BYTES]


async def key_fits(occasion: Occasion, sealed: SealedOrders, key: bytes) -> bool:
    """Return whether this is the key that the orders were sealed with.

    An empty key fits only orders that an earlier release sent in clear.
    """
    if not key:
        return not sealed.lock and sealed.rules_version < RULES_VERSION
    return len(key) == _KEY_BYTES and await _lock(occasion, key, sealed.body) == sealed.lock


async def unseal(sealed: SealedOrders, key: bytes) -> list[Plain]:
    """Return the orders as plain data. A seat that sealed anything else has given none."""
    clear = bytes.fromhex(await ask(AesCtr(key, sealed.body))) if key else sealed.body
    try:
        orders = inflate_object(clear).get("orders")
    except UnreadableError:
        return []
    return orders if isinstance(orders, list) else []


async def luck_from(keys: Sequence[bytes]) -> int | None:
    """Return the seed of a turn's Clash draws, or None if all its keys are empty."""
    if not any(keys):
        return None
    mixed = await ask(Sha256(b"everylastcity luck\n" + b"".join(keys)))
    return int(mixed, 16) % MAX_SAFE_INT


async def _keyed_hash(pair: KeyPair, message: bytes) -> bytes:
    return bytes.fromhex(await ask(Hmac(pair.private.encode(errors="replace"), message)))


async def _lock(occasion: Occasion, key: bytes, body: bytes) -> bytes:
    return bytes.fromhex(await ask(Sha256(occasion.label("lock") + key + body)))[:_LOCK_BYTES]
