"""What the core asks of the program that runs it: cryptography, and calls to old releases.

A browser can only answer these asynchronously. So code that needs one is a coroutine that awaits
`ask`, and whoever runs it answers each request that it yields. There is no event loop.
"""

from collections.abc import Callable, Coroutine, Generator
from dataclasses import dataclass
from types import coroutine
from typing import Any, TypeAlias, TypeVar

from everylastcity.kernel.dataclass_serialization import Tagged

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Sign(Tagged):
    """Asks for an ECDSA signature on P-256 with SHA-256: r and s, in hex."""

    private: str
    message: bytes


@dataclass(frozen=True, slots=True)
class Verify(Tagged):
    """Asks whether a signature is right for an uncompressed `point`: "true" or "false"."""

    point: bytes
    message: bytes
    signature: bytes


@dataclass(frozen=True, slots=True)
class Sha256(Tagged):
    """Asks for the SHA-256 of a message, in hex."""

    message: bytes


@dataclass(frozen=True, slots=True)
class Hmac(Tagged):
    """Asks for the HMAC-SHA-256 of a message, in hex."""

    key: bytes
    message: bytes


@dataclass(frozen=True, slots=True)
class AesCtr(Tagged):
    """Asks for a message in AES counter mode, counting from zero, in hex. It also decrypts."""

    key: bytes
    message: bytes


@dataclass(frozen=True, slots=True)
class CodeFingerprint(Tagged):
    """Asks for the hash of the source of the rules and the AI, in hex."""


@dataclass(frozen=True, slots=True)
class ArchiveCall(Tagged):
    """Asks the `archive` of an old release to answer a call. The request and answer are JSON."""

    archive: str
    call: str
    request: str


PlatformRequest: TypeAlias = Sign | Verify | Sha256 | Hmac | AesCtr | CodeFingerprint | ArchiveCall


@dataclass(frozen=True, slots=True)
class PlatformReply:
    """The `value` that answers a platform request, or else the `error`."""

    value: str
    error: str | None = None


class PlatformError(RuntimeError):
    """The platform could not answer a `request`."""

    def __init__(self, request: PlatformRequest, cause: str) -> None:
        super().__init__(cause)
        self.request = request


@coroutine
def ask(request: PlatformRequest) -> Generator[PlatformRequest, PlatformReply, str]:
    """Return the platform's answer to a request. Raises `PlatformError`."""
    reply = yield request
    if reply.error is not None:
        raise PlatformError(request, reply.error)
    return reply.value


def run_to_end(task: Coroutine[Any, Any, T], serve: Callable[[Any], PlatformReply]) -> T:
    """Run a coroutine, answering each of its requests at once with `serve`."""
    try:
        request = task.send(None)
        while True:
            request = task.send(serve(request))
    except StopIteration as end:
        result: T = end.value
        return result
