"""What a Posture can ask of the engine."""

from dataclasses import dataclass
from typing import TypeAlias

from everylastcity.command.routes import Route
from everylastcity.kernel.hexes import Tile
from everylastcity.protocol.postures import Posture, Reason


@dataclass(frozen=True, slots=True)
class Walk:
    """Follow a route until movement runs out or something new is learned."""

    route: Route


@dataclass(frozen=True, slots=True)
class Attack:
    """Attack a hex, and with `advance` enter it if it is emptied."""

    target: Tile
    advance: bool


@dataclass(frozen=True, slots=True)
class Stand:
    """Do no more this turn, and keep the Posture."""

    reason: Reason


@dataclass(frozen=True, slots=True)
class Finish:
    """The Posture is over. The unit goes straight on to `then`, if there is one."""

    reason: Reason
    then: Posture | None = None


@dataclass(frozen=True, slots=True)
class Emplace:
    """Spend the turn becoming a source of supply."""


@dataclass(frozen=True, slots=True)
class Burn:
    """Spend the turn razing the city underfoot."""


Action: TypeAlias = Walk | Attack | Stand | Finish | Emplace | Burn
