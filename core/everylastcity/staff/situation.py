"""The AI's working table for one turn: what it believes, and which units are still free."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from everylastcity.command.picture import Picture, imagine
from everylastcity.command.vetting import Vetting
from everylastcity.content.ground import PLAINS
from everylastcity.content.ruleset import FULL, Stance
from everylastcity.content.units import Gait
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Unit, UnitId
from everylastcity.protocol.postures import Posture
from everylastcity.protocol.view import View
from everylastcity.rules.clash import Modifiers, defence_modifiers, power
from everylastcity.rules.troops import is_armed, move_points
from everylastcity.staff.habits import Habits

#: Might is measured in tenths of a point of attack or defence, at full strength and in good order.
_MIGHT_SCALE = 2 * FULL * FULL // 10


@dataclass(slots=True)
class Memory:
    """What the AI carries from turn to turn. `mustering` counts the turns waited before a city."""

    objective: Tile | None = None
    resting: list[UnitId] = field(default_factory=list)
    mustering: dict[Tile, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Job:
    """What a unit is wanted to do. With no `stance` it keeps its own."""

    posture: Posture | None
    stance: Stance | None


class Situation:
    """One seat's reading of its View. Each step of the plan takes units from `free`.

    `aims` are the places that its army needs supply at, and `unsupplied` one to build a Depot for.
    Nothing else is sent into the cities that are `awaiting_garrison`, lest it take the room.
    """

    def __init__(self, view: View, habits: Habits, memory: Memory) -> None:
        self.picture = picture = Picture.of(view)
        self.view = view
        self.rules = view.rules
        self.habits = habits
        self.memory = memory
        self.distance = picture.grid.distance
        self.vetting = Vetting(view.rules, picture.grid, view.forces, view.knowledge)
        self.turns_left = view.last_turn - view.turn
        self.awaiting_garrison: list[Tile] = []
        self.aims: list[Tile] = []
        self.unsupplied: Tile | None = None
        self.jobs: dict[UnitId, Job] = {}
        self.free = {
            unit.id: unit
            for unit in view.forces.units.values()
            if not unit.routed and view.rules.units[unit.type].gait != "fixed"
        }
        self.pace = {number: move_points(view.rules, unit) for number, unit in self.free.items()}
        lately = view.turn - habits.trust_turns
        recent = (each for each in view.knowledge.contacts.values() if each.seen >= lately)
        believed = filter(None, (imagine(view.rules, contact) for contact in recent))
        self._threats: dict[Tile, int] = {}
        for enemy in (unit for unit in believed if is_armed(view.rules, unit)):
            self._threats[enemy.tile] = self._threats.get(enemy.tile, 0) + self.attack_of(enemy)
        self._lands: dict[Gait, tuple[TileSet, TileSet]] = {}

    def assign(self, unit: Unit, posture: Posture | None, stance: Stance | None = None) -> None:
        """Give a free unit its job for the turn."""
        del self.free[unit.id]
        self.jobs[unit.id] = Job(posture, stance)

    def attack_of(self, unit: Unit, modifiers: Modifiers = ()) -> int:
        """A unit's might in attack."""
        return power(self.rules.units[unit.type].attack, unit, modifiers) // _MIGHT_SCALE

    def defence_of(self, unit: Unit, tile: Tile) -> int:
        """A unit's might in defence of a hex."""
        known = self.view.knowledge
        city = known.cities.get(tile)
        modifiers = defence_modifiers(self.rules, unit, known.ground.get(tile, PLAINS), city)
        return power(self.rules.units[unit.type].defence, unit, modifiers) // _MIGHT_SCALE

    def threat_to(self, tile: Tile, reach: int) -> int:
        """The might of the enemies within `reach` of a hex."""
        distance, threats = self.distance, self._threats.items()
        return sum(might for other, might in threats if distance(other, tile) <= reach)

    @cached_property
    def tether(self) -> TileSet:
        """Where an army may be sent: a dash beyond its supply, or anywhere if it has none."""
        near = self.picture.supply.extended.grown(self.rules.command.venture)
        return near or TileSet.everything(self.picture.grid)

    def footing(self, unit: Unit, ground: TileSet) -> Tile | None:
        """The nearest hex of `ground` that a unit could stand on, clear of the enemy."""
        ground = ground & self.land(self.rules.units[unit.type].gait)
        ground = ground - self.picture.threat()[0] - self.picture.threat()[1]
        around = TileSet.of(self.picture.grid, (unit.tile,))
        while ground and not around & ground:
            around = around.grown(2)
        return self.nearest(unit.tile, around & ground)

    def land(self, gait: Gait) -> TileSet:
        """The known hexes that can be walked to from the seat's cities."""
        return self._survey(gait)[0]

    def frontier(self, gait: Gait) -> TileSet:
        """The unexplored hexes that adjoin the land that the seat's cities stand on."""
        return self._survey(gait)[1]

    def may_reach(self, tile: Tile) -> bool:
        """Whether there is a way to a hex on foot, or there may yet prove to be one."""
        land, frontier = self._survey("foot")
        return bool(frontier) or tile in land

    def _survey(self, gait: Gait) -> tuple[TileSet, TileSet]:
        if gait not in self._lands:
            chart, passable = self.picture.chart, TileSet(self.picture.grid)
            for tiles in chart.costs(gait).values():
                passable |= tiles & chart.explored
            land = TileSet.of(self.picture.grid, self.view.forces.cities).connected(passable)
            self._lands[gait] = land, land.grown() - chart.explored
        return self._lands[gait]

    def nearest(self, tile: Tile, others: Iterable[Tile]) -> Tile | None:
        """The one of `others` that is nearest to a hex."""
        return min(others, key=lambda other: self.distance(tile, other), default=None)
