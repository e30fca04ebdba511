"""The state that the AI's planning steps share in one turn: beliefs, free units and jobs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.orders.validate import OrderValidator
from everylastcity.content.ruleset_schema import Stance
from everylastcity.content.victory_schema import VERDICT
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Posture
from everylastcity.protocol.seat_view import View
from everylastcity.protocol.unit_standing_orders import Task, Tasks
from everylastcity.rules.unit_capabilities import domain_of
from everylastcity.staff.ai_decision_report import (
    Engagement,
    Operation,
    OperationKind,
    OperationStage,
    Report,
)
from everylastcity.staff.ai_memory_between_turns import Memory
from everylastcity.staff.ai_tuning_parameters import Habits
from everylastcity.staff.choose_ai_strategy import choose_strategy, measure_of
from everylastcity.staff.city_values import value_cities
from everylastcity.staff.enemy_intelligence import Intelligence
from everylastcity.staff.land_and_sea_areas import Geography
from everylastcity.staff.unit_fighting_value import attack_might, defence_might, might
from everylastcity.staff.wanted_by_objectives import has_objectives

#: Returns whether a hex is in the part of the map that is delegated to the Staff.
AreaFilter: TypeAlias = Callable[[Tile], bool]


@dataclass(frozen=True, slots=True)
class UnitJob:
    """What the AI wants a unit to do. `task` is its Formation's task, if it should be in one.

    If `stance` is None, the unit keeps its Stance. The tasks in `stack` follow the Posture, in the
    same turn if possible.
    """

    posture: Posture | None
    stance: Stance | None
    task: Posture | None
    stack: Tasks = ()


@dataclass(frozen=True, slots=True)
class OperationTask:
    """A unit's Operation, and the Posture that it gets if no enemy is near."""

    operation: Operation
    task: Posture


@dataclass(frozen=True, slots=True)
class Objective:
    """A city to attack, the might it should `need`, and its `merit`: value for the effort."""

    tile: Tile
    need: int
    merit: int
    rival: bool


@dataclass(frozen=True, slots=True)
class SeaCrossing:
    """Some units on a `land` that are `waiting` to cross a sea, on which the seat has `ports`.

    It has a use for `wanted` of them, and is `opposed` if a rival has a city on the far side.
    """

    land: TileSet
    ports: tuple[Tile, ...]
    waiting: int
    wanted: int
    opposed: bool


class Situation:
    """One seat's planning state. Each step takes units from the pools and gives them `jobs`.

    The pools are `free` (ground units ashore), `cargo`, `ships` and `aircraft`. A unit in
    `operation_tasks` stays in `free` until Tactics gives it a job. With an `area`, only the
    `cities` there and the units there that are in no Formation are commanded.

    `supply_targets` are the places where the army needs supply, and `depot_target` is one that
    needs a new Depot. No other unit is sent into a city that is `awaiting_garrison`, so that there
    is room. It `fights_overseas` if it is invading a rival's land. The next invasion gathers at its
    `home_port`. `capital_attackers` is the might of the enemies that endanger its capital, or 0.
    `raiders_wanted` is how many Scouts it could use against an enemy's supply line.
    """

    def __init__(
        self, view: View, habits: Habits, memory: Memory, area: AreaFilter | None = None
    ) -> None:
        self.picture = picture = Picture.of(view)
        self.view = view
        self.rules = view.rules
        self.habits = habits
        self.memory = memory
        self.distance = picture.grid.distance
        self.validator = OrderValidator(view.rules, picture.grid, view.forces, view.knowledge)
        self.turns_left = view.last_turn - view.turn
        if all(goal.track != VERDICT for goal in view.goals) and not has_objectives(view):
            self.turns_left = max(self.turns_left, view.last_turn // 2)
        self.awaiting_garrison: list[Tile] = []
        self.supply_targets: list[Tile] = []
        self.depot_target: Tile | None = None
        self._mights: dict[UnitId, int] = {}
        self.jobs: dict[UnitId, UnitJob] = {}
        self.objectives: list[Objective] = []
        self.crossings: list[SeaCrossing] = []
        self.fights_overseas = False
        self.capital_attackers = 0
        self.raiders_wanted = 0
        self.home_port: Tile | None = None
        self.geography = Geography(picture)
        self.is_delegated = area is not None
        self.covers: AreaFilter = area or (lambda _: True)
        self.cities = {t: city for t, city in view.forces.cities.items() if self.covers(t)}
        self.free: dict[UnitId, Unit] = {}
        self.cargo: dict[UnitId, Unit] = {}
        self.ships: dict[UnitId, Unit] = {}
        self.aircraft: dict[UnitId, Unit] = {}
        for unit in view.forces.units.values():
            mobile = not unit.routed and view.rules.units[unit.type].gait != "fixed"
            if mobile and (area is None or (unit.formation is None and area(unit.tile))):
                self._pool_of(unit)[unit.id] = unit
        self.intel = Intelligence(view, picture, habits, memory)
        self.strategy = choose_strategy(view, self.intel, habits, memory)
        self.measure = measure_of(view.rules, self.strategy.track)
        self.city_values = value_cities(view, self.strategy, habits)
        self.operation_tasks: dict[UnitId, OperationTask] = {}
        self.operations: list[Operation] = []
        self.engagements: list[Engagement] = []

    def _pool_of(self, unit: Unit) -> dict[UnitId, Unit]:
        troops = self.free if unit.aboard is None else self.cargo
        return {"land": troops, "sea": self.ships, "air": self.aircraft}[
            domain_of(self.rules, unit)
        ]

    def assign(
        self,
        unit: Unit,
        posture: Posture | None,
        stance: Stance | None = None,
        task: Posture | None = None,
        then: Sequence[Posture] = (),
    ) -> None:
        """Give a unit its job for the turn. With a `task`, it also joins that task's Formation."""
        # A step may assign a unit twice, for two of its abilities. The later job wins.
        self._pool_of(unit).pop(unit.id, None)
        self.jobs[unit.id] = UnitJob(posture, stance, task, tuple(map(Task, then)))

    def assign_in_formation(self, unit: Unit, task: Posture, stance: Stance | None = None) -> None:
        """Give a unit a task that it does in one Formation with the other units that have it."""
        self.assign(unit, task, stance, task)

    def free_by_land(self) -> list[tuple[TileSet, list[Unit]]]:
        """Return the free units that are in no Operation, grouped by the land that they are on."""
        lands: list[tuple[TileSet, list[Unit]]] = []
        for unit in self.free.values():
            if unit.id in self.operation_tasks:
                continue
            units = next((units for land, units in lands if unit.tile in land), None)
            if units is None:
                lands.append((self.geography.possible_land(unit.tile), [unit]))
            else:
                units.append(unit)
        return lands

    def crossing_from(self, tile: Tile) -> SeaCrossing | None:
        """Return the crossing that the troops on a hex's land wait for, if there is one."""
        return next((each for each in self.crossings if tile in each.land), None)

    def may_walk(self, unit: Unit, tile: Tile) -> bool:
        """Return whether a unit could reach a hex by land, if unexplored hexes are land."""
        return tile in self.geography.possible_land(unit.tile)

    def attack_of(self, unit: Unit) -> int:
        """Return a unit's might when it attacks."""
        return attack_might(self.rules, unit)

    def defence_of(self, unit: Unit, tile: Tile) -> int:
        """Return a unit's might when it defends a hex."""
        return defence_might(self.rules, self.view.knowledge, unit, tile)

    def might_of(self, unit: Unit) -> int:
        """Return the general might of one of the seat's units, cached."""
        if unit.id not in self._mights:
            self._mights[unit.id] = might(self.rules, unit)
        return self._mights[unit.id]

    def threat_to(self, tile: Tile, reach: int) -> int:
        """Return the might of the enemy ground units within `reach` of a hex."""
        return self.intel.might_near(tile, reach)

    def record_operation(
        self,
        project: OperationKind,
        place: Tile,
        stage: OperationStage,
        need: int,
        units: Sequence[Unit],
    ) -> Operation:
        """Add an Operation to the Report.

        One that continues from last turn keeps its start turn.
        """
        earlier = self.previous_operation(project, place)
        since, total = earlier.since if earlier else self.view.turn, sum(map(self.might_of, units))
        numbers = tuple(unit.id for unit in units)
        self.operations.append(Operation(project, place, stage, since, need, total, numbers))
        return self.operations[-1]

    def report(self) -> Report:
        """Return the Report of the decisions made so far."""
        operations, engagements = tuple(self.operations), tuple(self.engagements)
        return Report(self.view.turn, self.intel.estimate(), self.strategy, operations, engagements)

    def previous_operation(self, project: OperationKind, place: Tile) -> Operation | None:
        """Return last turn's Operation of a kind at a place, if there was one."""
        before = self.memory.report.operations if self.memory.report else ()
        return next((op for op in before if (op.project, op.place) == (project, place)), None)

    @cached_property
    def operating_area(self) -> TileSet:
        """The hexes to which an army may be sent: those in supply or a short way beyond it.

        It is the whole map if the seat has no supply, or if its habits ignore supply.
        """
        near = self.picture.supply.extended.grown(self.rules.command.venture)
        return (near if self.habits.minds_supply else None) or TileSet.everything(self.picture.grid)

    def nearest_safe_hex(self, unit: Unit, ground: TileSet) -> Tile | None:
        """Return the nearest reachable hex of `ground` that is outside the enemy's zones."""
        ground = ground & self.geography.known_area(unit.tile, self.rules.units[unit.type].gait)
        ground = ground - self.picture.threat()[0] - self.picture.threat()[1]
        around = TileSet.of(self.picture.grid, (unit.tile,))
        while ground and not around & ground:
            around = around.grown(2)
        return self.nearest(unit.tile, around & ground)

    def nearest(self, tile: Tile, others: Iterable[Tile]) -> Tile | None:
        """Return the hex of `others` that is nearest to `tile`, or None if there are none."""
        return min(others, key=lambda other: self.distance(tile, other), default=None)
