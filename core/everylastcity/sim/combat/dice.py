"""The luck of a Clash."""

from typing import Protocol

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.rng import Pcg32, stream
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
        self._streams: dict[Unit, Pcg32] = {}

    def roll(self, attacker: Unit) -> tuple[int, int]:
        """Return the next two draws of the attacker's stream."""
        if attacker not in self._streams:
            name = "clash", self._turn, attacker.owner, attacker.id
            self._streams[attacker] = stream(self._secret, *name)
        draw = self._streams[attacker].weighted
        return draw(self._weights) - LUCK, draw(self._weights) - LUCK
