"""The two rows from which a stored game is loaded."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """A stored game with only the last record of its history."""

    data: bytes
    last_record: bytes

    @property
    def unpacked_size(self) -> int:
        """The size of `data` as JSON, which gzip records in its last 4 bytes."""
        return int.from_bytes(self.data[-4:], "little")
