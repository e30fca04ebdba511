"""Finds the battles at the front, and plays one out on the rules' own code to score a plan."""

from collections.abc import Iterator, Mapping, Sequence

from everylastcity.command.order_stack import replace_orders, take_stance
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.sim.combat.dice import AverageDice
from everylastcity.sim.imagined.imagined_game import ImaginedGame, imagine
from everylastcity.staff.ai_decision_report import EnemyAnswer
from everylastcity.staff.jobs_to_orders import SANCTIONS
from everylastcity.staff.shared_ai_planning_state import Situation, UnitJob
from everylastcity.staff.tactics.battle_scripts import gang_up, hold_ground, pull_back_worn
from everylastcity.staff.tactics.tactical_threat_map import TacticalMap
from everylastcity.staff.tactics.unit_placement import worth_of

#: A battle has every unit within this many hexes of the enemy stack at its centre.
_BATTLE_RADIUS = 5


def battle_areas(situation: Situation, front: Sequence[Unit]) -> Iterator[TileSet]:
    """Yield the hexes of each battle, beginning with the enemy that has most of `front` near."""
    grid, distance = situation.picture.grid, situation.distance
    seen = dict.fromkeys(enemy.unit.tile for enemy in situation.intel.enemies if enemy.live)
    near = {
        t: sum(distance(t, u.tile) <= situation.habits.relief_range for u in front) for t in seen
    }
    covered = TileSet(grid)
    for tile in sorted(near, key=lambda tile: -near[tile]):
        if near[tile] and tile not in covered:
            area = TileSet.of(grid, (tile,)).grown(_BATTLE_RADIUS)
            covered |= area
            yield area


class ImaginedBattle:
    """One battle as the AI believes it to be. `units` are those that it has to plan for."""

    def __init__(
        self, situation: Situation, threats: TacticalMap, area: TileSet, units: Sequence[Unit]
    ) -> None:
        self._situation = situation
        self._threats = threats
        self._seat = situation.view.seat
        self.units = units
        self._start = imagine(situation.picture, situation.view.seats, area)
        self._add_remembered_enemies(area)
        for unit in self._start.state.units():
            unit.sanctions = SANCTIONS
        self._give_jobs(self._start, situation.jobs)
        self.size = len(list(self._start.state.units()))
        self._cities = area.among(situation.view.knowledge.cities)
        self._worth = {unit.id: worth_of(situation, unit) for unit in self._start.state.units()}

    def score(self, jobs: Mapping[UnitId, UnitJob], answer: EnemyAnswer) -> int:
        """Play a turn of some jobs against an answer, and go on by script. Score the result."""
        situation, habits, game = self._situation, self._situation.habits, self._start.copy()
        self._give_jobs(game, jobs)
        own, enemies = self._sides(game)
        odds = {"attack": habits.enemy_odds, "stand": None}[answer]
        self._give_jobs(game, self._script(enemies, own, odds))
        game.play_turn(AverageDice())
        progress = self._progress(game)
        for _ in range(habits.look_ahead - 1):
            own, enemies = self._sides(game)
            planned = [unit for unit in own if unit.id in situation.operation_tasks]
            self._give_jobs(game, self._script(planned, enemies, habits.later_odds))
            self._give_jobs(game, self._script(enemies, own, habits.later_odds))
            game.play_turn(AverageDice())
        return self._material(game) + progress

    def _add_remembered_enemies(self, area: TileSet) -> None:
        """Put each enemy that was lately lost from sight on the nearest hex that is unseen."""
        situation, picture, state = self._situation, self._situation.picture, self._start.state
        placed: list[Tile] = []
        for enemy in situation.intel.enemies:
            unit = enemy.unit.copy()
            age = situation.view.turn - picture.knowledge.contacts[unit.id].seen
            owner = situation.strategy.rival if unit.owner == NEUTRAL else unit.owner
            hidden = unit.id not in picture.believed and unit.tile in area
            if not hidden or age > situation.habits.imagined_turns or owner is None:
                continue
            ground = picture.known_terrain.passable(situation.rules.units[unit.type].gait)
            ground = (ground & picture.known_terrain.explored) - picture.sight
            spots = (
                tile
                for tile in ground & TileSet.of(picture.grid, (unit.tile,)).grown(2)
                if tile not in picture.field.stacks and tile not in picture.knowledge.cities
                if placed.count(tile) < situation.rules.land.stack
            )
            if (tile := situation.nearest(unit.tile, spots)) is not None:
                unit.tile, unit.owner, unit.disorder, unit.routed = tile, owner, 0, False
                state.forces_of(owner).units[unit.id] = unit
                placed.append(tile)
        state.sort_tables()

    def _sides(self, game: ImaginedGame) -> tuple[list[Unit], list[Unit]]:
        """Return the units that defend a hex of land: the seat's own, and all the others."""
        kinds = self._situation.rules.units
        units = [u for u in game.state.units() if kinds[u.type].defends and u.aboard is None]
        return (
            [unit for unit in units if unit.owner == self._seat],
            [unit for unit in units if unit.owner != self._seat],
        )

    def _script(
        self, units: list[Unit], foes: list[Unit], odds: int | None
    ) -> dict[UnitId, UnitJob]:
        mobile = [unit for unit in units if unit.stance and unit.owner != NEUTRAL]
        situation, leaving = self._situation, pull_back_worn(self._situation, mobile, foes)
        staying = [unit for unit in mobile if unit.id not in leaving]
        if odds is None:
            return leaving | hold_ground(staying)
        return leaving | gang_up(situation, self._threats, staying, foes, odds)

    def _give_jobs(self, game: ImaginedGame, jobs: Mapping[UnitId, UnitJob]) -> None:
        for unit in game.state.units():
            if (job := jobs.get(unit.id)) and unit.aboard is None:
                if job.stance and unit.stance:
                    take_stance(unit, job.stance)
                replace_orders(unit, job.posture, stack=job.stack)

    def _material(self, game: ImaginedGame) -> int:
        """Return the worth of the seat's units and cities, less that of its rivals'."""
        situation, habits, total = self._situation, self._situation.habits, 0
        for unit in game.state.units():
            points = 100 * habits.kill_value + habits.wound_value * unit.strength
            points -= habits.shock_value * unit.disorder
            weight = 100 if unit.owner == self._seat else -habits.imagined_zeal
            total += points * self._worth.get(unit.id, 0) * weight // (100 * 100)
        held = game.state.forces_of(self._seat).cities
        prizes = sum(situation.city_values[tile] for tile in self._cities if tile in held)
        return total + prizes * habits.capture_value // 100

    def _progress(self, game: ImaginedGame) -> int:
        """Return the score for how much nearer the units are to their Operations' places."""
        situation, total = self._situation, 0
        now = game.state.forces_of(self._seat).units
        for unit in (unit for unit in self.units if unit.id in now):
            operation = situation.operation_tasks[unit.id].operation
            before, after = (
                max(1, situation.distance(each.tile, operation.place))
                for each in (unit, now[unit.id])
            )
            total += (before - after) * situation.habits.drive[operation.stage]
        return total * situation.habits.imagined_drive // 100
