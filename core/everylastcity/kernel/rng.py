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
        """The next 64 bits."""
        state, self._state = self._state, (self._state + _GOLDEN_GAMMA) & _MASK_64
        return _after(state)


def _after(state: int) -> int:
    """What SplitMix64 gives next from a state."""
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
        """The next 32 bits."""
        state = self._state
        self._state = (state * _PCG_MULTIPLIER + self._increment) & _MASK_64
        word = ((state >> 18 ^ state) >> 27) & _MASK_32
        turn = state >> 59
        return (word >> turn | word << (-turn & 31)) & _MASK_32

    def below(self, bound: int) -> int:
        """An unbiased draw from 0 to `bound` - 1."""
        if not 0 < bound <= _MASK_32:
            raise ValueError(f"cannot draw below {bound}")
        biased = (1 << 32) % bound
        while (draw := self.next()) < biased:
            pass
        return draw % bound

    def between(self, lowest: int, highest: int) -> int:
        """An unbiased draw from `lowest` to `highest` inclusive."""
        return lowest + self.below(highest - lowest + 1)

    def choice(self, items: Sequence[T]) -> T:
        """One of `items`, each as likely as another."""
        return items[self.below(len(items))]

    def weighted(self, weights: Sequence[int]) -> int:
        """An index into `weights`, as likely as its weight."""
        draw = self.below(sum(weights))
        index = 0
        while (draw := draw - weights[index]) >= 0:
            index += 1
        return index

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """A copy of `items` in random order."""
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result


def stream(seed: int, *name: str | int) -> Pcg32:
    """The stream of `seed` called `name`. Drawing from one stream never disturbs another."""
    state = _after(seed)
    for byte in "\0".join(map(str, name)).encode():
        state = _after(state ^ byte)
    mixer = SplitMix64(state)
    return Pcg32(mixer.next(), mixer.next())
