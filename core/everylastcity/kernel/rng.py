"""PCG32 random streams, each derived from a seed and a name by SplitMix64."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_MASK_32 = (1 << 32) - 1
_MASK_64 = (1 << 64) - 1
_PCG_MULTIPLIER = 6364136223846793005
_GOLDEN_GAMMA = 0x9E3779B97F4A7C15


class SplitMix64:
    """Steele, Lea and Flood's 64-bit mixer, used here to spread a seed into streams."""

    __slots__ = ("_state",)

    def __init__(self, seed: int) -> None:
        self._state = seed & _MASK_64

    def next(self) -> int:
        """Return the next 64 bits."""
        state, self._state = self._state, (self._state + _GOLDEN_GAMMA) & _MASK_64
        return _split_mix(state)


def _split_mix(state: int) -> int:
    """Return the output of SplitMix64 for a state."""
    mixed = (state + _GOLDEN_GAMMA) & _MASK_64
    mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & _MASK_64
    mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & _MASK_64
    return mixed ^ (mixed >> 31)


class Pcg32:
    """O'Neill's PCG XSH RR 64/32, seeded as the reference implementation is."""

    __slots__ = ("_increment", "_state")

    def __init__(self, seed: int, sequence: int) -> None:
        self._increment = (sequence << 1 | 1) & _MASK_64
        self._state = (self._increment + seed) & _MASK_64
        self.next()

    def next(self) -> int:
        """Return the next 32 bits."""
        state = self._state
        self._state = (state * _PCG_MULTIPLIER + self._increment) & _MASK_64
        word = ((state >> 18 ^ state) >> 27) & _MASK_32
        turn = state >> 59
        return (word >> turn | word << (-turn & 31)) & _MASK_32

    def below(self, bound: int) -> int:
        """Return an unbiased draw from 0 to `bound` - 1."""
        if not 0 < bound <= _MASK_32:
            raise ValueError(f"cannot draw below {bound}")
        biased = (1 << 32) % bound
        while (draw := self.next()) < biased:
            pass
        return draw % bound

    def between(self, lowest: int, highest: int) -> int:
        """Return an unbiased draw from `lowest` to `highest` inclusive."""
        return lowest + self.below(highest - lowest + 1)

    def choice(self, items: Sequence[T]) -> T:
        """Return one of `items`, each equally likely."""
        return items[self.below(len(items))]

    def weighted(self, weights: Sequence[int]) -> int:
        """Return an index into `weights`, with a probability proportional to its weight."""
        draw = self.below(sum(weights))
        index = 0
        while (draw := draw - weights[index]) >= 0:
            index += 1
        return index

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Return a copy of `items` in random order."""
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result


def stream(seed: int, *name: str | int) -> Pcg32:
    """Return the random stream for a seed and a name.

    Drawing from one stream never affects another.
    """
    return _stream_from(_mix_text(_split_mix(seed), "\0".join(map(str, name))))


class StreamFamily:
    """The streams whose names differ only in their last part. The rest is mixed only once."""

    __slots__ = ("_state",)

    def __init__(self, seed: int, *name: str | int) -> None:
        self._state = _mix_text(_split_mix(seed), "".join(f"{part}\0" for part in name))

    def stream(self, last: str | int) -> Pcg32:
        """Return the same stream as `stream(seed, *name, last)`."""
        return _stream_from(_mix_text(self._state, str(last)))


def _mix_text(state: int, text: str) -> int:
    for byte in text.encode():
        state = _split_mix(state ^ byte)
    return state


def _stream_from(state: int) -> Pcg32:
    mixer = SplitMix64(state)
    return Pcg32(mixer.next(), mixer.next())
