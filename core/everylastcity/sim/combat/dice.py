"""The luck of a Clash."""

from typing import Protocol

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.rng import Pcg32, StreamFamily
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.clash_combat_formula import LUCK


class Dice(Protocol):
    """A source of luck."""

    def roll(self, attacker: Unit) -> tuple[int, int]:
        """Return the luck of one exchange: for strength, and for disorder."""


class SeededDice:
    """The luck of one turn, from a `secret`.

    Each unit draws from its own stream, so a fight out of sight cannot shift the luck of another.
    """

    def __init__(self, rules: Ruleset, secret: int, turn: int) -> None:
        self._weights = rules.clash.luck
        self._secret = secret
        self._turn = turn
        self._families: dict[Seat, StreamFamily] = {}
        self._streams: dict[Unit, Pcg32] = {}

    def roll(self, attacker: Unit) -> tuple[int, int]:
        """Return the next two draws of the attacker's stream."""
        if attacker not in self._streams:
            if (owner := attacker.owner) not in self._families:
                self._families[owner] = StreamFamily(self._secret, "clash", self._turn, owner)
            self._streams[attacker] = self._families[owner].stream(attacker.id)
        return _two_draws(self._streams[attacker], self._weights)


class StreamDice:
    """Luck that every unit draws from one stream, for sampling imagined fights."""

    def __init__(self, rules: Ruleset, stream: Pcg32) -> None:
        self._weights = rules.clash.luck
        self._stream = stream

    def roll(self, attacker: Unit) -> tuple[int, int]:
        """Return the stream's next two draws."""
        return _two_draws(self._stream, self._weights)


class AverageDice:
    """Dice that always give the middle draw."""

    def roll(self, attacker: Unit) -> tuple[int, int]:
        """Return no luck either way."""
        return 0, 0


def _two_draws(stream: Pcg32, weights: tuple[int, ...]) -> tuple[int, int]:
    return stream.weighted(weights) - LUCK, stream.weighted(weights) - LUCK
