"""Signs turn links and checks their signatures, with the platform's ECDSA on the curve P-256."""

from everylastcity.protocol.platform_requests import Sign, Verify, ask
from everylastcity.session.saved_by_link_state import PUBLIC_KEY_BYTES, KeyPair

# The curve is y^2 = x^3 - 3x + B, modulo P.
_P = 0xFFFFFFFF00000001000000000000000000000000FFFFFFFFFFFFFFFFFFFFFFFF
_B = 0x5AC635D8AA3A93E7B3EBBD55769886BC651D06B0CC53B0F63BCE3C3E27D2604B


async def sign(pair: KeyPair, message: bytes) -> bytes:
    """Return the signature of a message. Raises `PlatformError`."""
    return bytes.fromhex(await ask(Sign(pair.private, message)))


async def is_signed(key: bytes, message: bytes, signature: bytes) -> bool:
    """Return whether a seat's public key signed a message. Raises `PlatformError`."""
    point = _uncompressed(key)
    return point is not None and await ask(Verify(point, message, signature)) == "true"


def _uncompressed(key: bytes) -> bytes | None:
    """Return a key's x and y, if it is on the curve. WebCrypto need not accept x alone."""
    if len(key) != PUBLIC_KEY_BYTES or key[0] not in (2, 3):
        return None
    x = int.from_bytes(key[1:])
    square = (x**3 - 3 * x + _B) % _P
    y = pow(square, (_P + 1) // 4, _P)
    if x >= _P or y * y % _P != square:
        return None
    return b"\4" + key[1:] + (y if y % 2 == key[0] % 2 else _P - y).to_bytes(32)
