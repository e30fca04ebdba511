"""What a step costs, and how far one activation's movement goes."""

from dataclasses import dataclass

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.terrain_bits import RIVER_SHIFT, ROAD, Ground, terrain_of
from everylastcity.content.unit_schema import Gait


def entry_cost(rules: Ruleset, gait: Gait, ground: Ground) -> int | None:
    """Return the cost of entering a hex, without rivers, or None if `gait` cannot enter it."""
    if gait in ("fixed", "air"):
        return None
    if ground & ROAD and gait != "ship":
        return rules.land.road_cost
    terrain = rules.land.terrain[terrain_of(ground)]
    return terrain.cost if gait in terrain.gaits else None


class EntryCosts(dict[Ground | None, int | None]):
    """Caches `entry_cost` for one gait. The key None is an unexplored hex."""

    def __init__(self, rules: Ruleset, gait: Gait) -> None:
        super().__init__({None: rules.command.unknown_cost})
        self._rules = rules
        self._gait = gait

    def __missing__(self, ground: Ground) -> int | None:
        cost = self[ground] = entry_cost(self._rules, self._gait, ground)
        return cost


def must_ford(here: Ground, there: Ground, direction: int) -> bool:
    """Return whether a step crosses a river that no Road bridges."""
    return here >> RIVER_SHIFT + direction & 1 == 1 and not here & there & ROAD


@dataclass(slots=True)
class MoveAllowance:
    """The movement that a unit has left in one activation.

    `engaged` means that the activation began in a zone of control.
    """

    points: int
    engaged: bool
    moved: bool = False

    @property
    def spent(self) -> bool:
        """Whether no further step is possible."""
        return self.points <= 0

    def affords(self, cost: int) -> bool:
        """Return whether a step can be paid for. The first step always can."""
        return self.points > 0 and (cost <= self.points or not self.moved)

    def pay(self, cost: int, *, into_zone: bool) -> None:
        """Take a step. Entering a zone of control ends movement, and so does leaving one."""
        self.points = 0 if into_zone or self.engaged else self.points - cost
        self.moved = True

    def halt(self) -> None:
        """Give up the remaining movement."""
        self.points = 0

    def copy(self) -> "MoveAllowance":
        """Return an independent copy."""
        return MoveAllowance(self.points, self.engaged, self.moved)


#: The allowance with which a unit is asked only whether its job is over. Never change it.
BETWEEN_TURNS = MoveAllowance(0, engaged=False)
