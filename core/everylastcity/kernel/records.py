"""`record`: a decorator for the small values that a turn makes by the thousand."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def record(cls: type[T]) -> type[T]:
    """Make a hashable dataclass with slots, which mypy treats as frozen.

    A dataclass that is frozen at run time takes about three times as long to create.
    """
    return dataclass(slots=True, unsafe_hash=True)(cls)
