"""Tells a fault in a game, which every try would repeat, from a failure of the computer."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile

from everylastcity.host.server.web.errors import RefusedError
from everylastcity.host.server.web.response_bodies import HaltReason

_MAX_CAUSE_LENGTH = 500
#: What players are told. The exact cause is only for the host, since it may name a hidden unit.
_REASONS: dict[HaltReason, str] = {
    "unreadable": "The server cannot read its copy of this game",
    "upgrade_failed": "The server could not move this game to the rules of its new release",
    "turn_failed": "The server met an error when it played this game's turn",
}


def halt_message(reason: HaltReason) -> str:
    """Return the `detail` with which a request to a halted game is refused."""
    advice = "Tell whoever runs the server. It tries again when it is restarted."
    return f"{_REASONS[reason]}, so the game is halted. {advice}"


class GameFaultError(RefusedError):
    """A game cannot be loaded or played. `cause` is one line, and `trace` is for the log."""

    def __init__(self, reason: HaltReason, cause: str, trace: str = "") -> None:
        super().__init__("halted", halt_message(reason))
        # A worker process sends an exception as its class and its `args`.
        self.args = reason, cause, trace
        self.reason: HaltReason = reason
        self.cause, self.trace = cause, trace


@contextmanager
def as_game_fault(reason: HaltReason) -> Iterator[None]:
    """Raise `GameFaultError` for any exception that the block's data or code has caused.

    The core is deterministic, so the same work would fail again. A lack of memory, or a file of
    the program that cannot be read, may pass. Do not use the database inside the block.
    """
    try:
        yield
    except (RefusedError, MemoryError, ImportError):
        raise
    except Exception as error:
        if isinstance(error, OSError) and not isinstance(error, BadGzipFile):
            raise
        text = f"{type(error).__name__}: {error}"[:_MAX_CAUSE_LENGTH]
        line = text.encode("unicode_escape").decode()
        raise GameFaultError(reason, line, traceback.format_exc()) from None
