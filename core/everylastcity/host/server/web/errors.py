"""The server's error codes, their HTTP statuses, and the exception that carries one."""

from typing import Literal, TypeAlias

ErrorCode: TypeAlias = Literal[
    "unknown_device",
    "forbidden",
    "not_found",
    "conflict",
    "stale",
    "halted",
    "other_release",
    "too_large",
    "invalid",
    "too_often",
    "unavailable",
]

STATUSES: dict[ErrorCode, int] = {
    "unknown_device": 401,
    "forbidden": 403,
    "not_found": 404,
    "conflict": 409,
    "stale": 409,
    "halted": 409,
    "other_release": 409,
    "too_large": 413,
    "invalid": 422,
    "too_often": 429,
    "unavailable": 503,
}


class RefusedError(Exception):
    """A request is refused, and has changed nothing. `detail` is a sentence for a player."""

    def __init__(self, error: ErrorCode, detail: str) -> None:
        super().__init__(error, detail)
        self.error: ErrorCode = error
        self.detail = detail


def database_failure() -> RefusedError:
    """Return the error for a database that is full, broken or unreachable."""
    cause = "The server cannot use its database. Its disk may be full."
    return RefusedError("unavailable", cause)
