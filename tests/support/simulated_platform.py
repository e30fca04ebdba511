"""Answers the core's platform requests as the page does, with `cryptography` for WebCrypto."""

import atexit
import hashlib
import hmac
from functools import cache
from pathlib import Path

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.hashes import SHA256

import everylastcity
from everylastcity.protocol import platform_requests as requests
from everylastcity.protocol.platform_requests import PlatformReply
from everylastcity.upgrades.archive_process import ArchiveProcesses
from tools.site.code_fingerprint import code_fingerprint

_ARCHIVES = ArchiveProcesses()
atexit.register(_ARCHIVES.__exit__)


@cache
def own_fingerprint():
    return code_fingerprint(Path(everylastcity.__file__).parent)


def private_key(private):
    return ec.derive_private_key(int(private), ec.SECP256R1())


def signature(private, message):
    halves = utils.decode_dss_signature(private_key(private).sign(message, ec.ECDSA(SHA256())))
    return b"".join(half.to_bytes(32, "big") for half in halves)


def _is_signed(point, message, signed):
    key = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    halves = int.from_bytes(signed[:32]), int.from_bytes(signed[32:])
    try:
        key.verify(utils.encode_dss_signature(*halves), message, ec.ECDSA(SHA256()))
    except InvalidSignature:
        return False
    return True


class Platform:
    """A test may change the `fingerprint`, or name the types of request that are `broken`."""

    def __init__(self):
        self.fingerprint = own_fingerprint()
        self.broken = ()

    def serve(self, request):
        if isinstance(request, self.broken):
            return PlatformReply("", "it is not available")
        match request:
            case requests.ArchiveCall():
                return _ARCHIVES.serve(request)
            case requests.CodeFingerprint():
                return PlatformReply(self.fingerprint)
            case requests.Sign(private, message):
                return PlatformReply(signature(private, message).hex())
            case requests.Verify(point, message, signed):
                return PlatformReply("true" if _is_signed(point, message, signed) else "false")
            case requests.Sha256(message):
                return PlatformReply(hashlib.sha256(message).hexdigest())
            case requests.Hmac(key, message):
                return PlatformReply(hmac.new(key, message, "sha256").hexdigest())
            case requests.AesCtr(key, message):
                cipher = Cipher(algorithms.AES(key), modes.CTR(bytes(16))).encryptor()
                return PlatformReply(cipher.update(message).hex())
