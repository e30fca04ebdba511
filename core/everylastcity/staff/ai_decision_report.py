"""What each of the Staff's four layers decided in a turn. Replays and advice show it.

Forces are measured in might. A fresh Infantry has about 110.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import UnitId

StrategicAim: TypeAlias = Literal["expand", "digest", "attack", "defend", "break_vigil", "concede"]
OperationKind: TypeAlias = Literal["offensive", "defence", "invasion", "raid", "convoy", "picket"]
OperationStage: TypeAlias = Literal["gathering", "striking", "holding"]
#: How a group attacks: "press" from the safest hexes, "encircle" from those that block a retreat.
AttackScript: TypeAlias = Literal["press", "encircle"]
#: What the enemy is imagined to do in a battle: attack where it has the odds, or stand and dig in.
EnemyAnswer: TypeAlias = Literal["attack", "stand"]


@dataclass(frozen=True, slots=True)
class Belief:
    """Enemy troops that are believed to be near a hex, and the source of that belief."""

    tile: Tile
    might: int
    source: Literal["seen", "remembered", "inferred"]


@dataclass(frozen=True, slots=True)
class Estimate:
    """Intelligence: the might of the seat's `own` army, and the estimate for all `rivals`.

    `stale` has the cities that most need scouting again. `chance` is the seat's estimate of its
    chance to win the game, in percent, or None if it made none.
    """

    own: int = 0
    rivals: int = 0
    beliefs: tuple[Belief, ...] = ()
    stale: tuple[Tile, ...] = ()
    chance: int | None = None


@dataclass(frozen=True, slots=True)
class Strategy:
    """Strategy: the current aim, and the Track and rival chosen.

    `arms` has each unit type's percentage of the enemy's forces, as far as they have been seen.
    """

    aim: StrategicAim
    track: str
    rival: Seat | None
    arms: dict[str, int]


@dataclass(frozen=True, slots=True)
class Operation:
    """A `project` at a `place`, begun on turn `since`. It has `might` and requires `need`."""

    project: OperationKind
    place: Tile
    stage: OperationStage
    since: int
    need: int
    might: int
    units: tuple[UnitId, ...]


@dataclass(frozen=True, slots=True)
class Engagement:
    """Tactics: one attack of this turn, and its expected `gain` in points of strength."""

    target: Tile
    script: AttackScript
    gain: int
    units: tuple[UnitId, ...]


@dataclass(frozen=True, slots=True)
class Report:
    """The decisions of all four layers for the orders of `turn`."""

    turn: int
    estimate: Estimate
    strategy: Strategy
    operations: tuple[Operation, ...]
    engagements: tuple[Engagement, ...]
