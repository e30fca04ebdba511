"""Simulates a group attack on one hex, on the believed battlefield, to estimate its value."""

from collections.abc import Callable
from dataclasses import dataclass

from everylastcity.command.order_stack import take_stance
from everylastcity.content.ruleset_schema import Stance
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.events import DefenderResult
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Hunt, Take
from everylastcity.rules.attack_effects import AttackEffects
from everylastcity.rules.clash_combat_formula import Exchange
from everylastcity.rules.unit_capabilities import break_point, can_capture, can_fire
from everylastcity.sim.board import Board
from everylastcity.sim.combat.combat_resolution import Combat
from everylastcity.sim.combat.dice import AverageDice
from everylastcity.sim.combat.exact_attack import AttackOutcome, strike_outcomes
from everylastcity.sim.imagined.clash_board import ClashBoard
from everylastcity.staff.ai_decision_report import AttackScript
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.tactics.tactical_threat_map import TacticalMap
from everylastcity.staff.tactics.unit_placement import UnitPlacement, worth_of


@dataclass(frozen=True, slots=True)
class Blow:
    """One unit's attack on a `victim` from the hex `post`, under the Posture `job`.

    In `pursuit` the victim has retreated.
    """

    unit: Unit
    stance: Stance
    post: Tile
    victim: UnitId
    pursuit: bool
    job: Take | Hunt


@dataclass(frozen=True, slots=True)
class PlannedAttack:
    """A sequence of blows on one hex, and its `gain` on the scale of `UnitPlacement.score`.

    `relief` is the percentage of each victim's might that the attack would put out of action.
    """

    target: Tile
    script: AttackScript
    blows: tuple[Blow, ...]
    gain: int
    relief: dict[UnitId, int]


class AverageCombat(Combat):
    """Plays with the middle draws, and shows each attack to `before_strike` before it lands."""

    def __init__(
        self, board: Board, before_strike: Callable[[Exchange, AttackEffects], None]
    ) -> None:
        super().__init__(board, AverageDice())
        self._before_strike = before_strike

    def _strike(self, attack: Exchange, effects: AttackEffects) -> DefenderResult:
        self._before_strike(attack, effects)
        return super()._strike(attack, effects)


class AttackSimulation:
    """Simulates one script against one hex. `run` restores the `board` before it returns.

    Each blow is valued over all its outcomes, and the next blow starts from the median outcome.
    """

    def __init__(
        self,
        situation: Situation,
        threats: TacticalMap,
        placement: UnitPlacement,
        board: ClashBoard,
        target: Tile,
        script: AttackScript,
    ) -> None:
        self._situation = situation
        self._habits = placement.habits
        self._threats = threats
        self._placement = placement
        self._board = board
        self._field = board.field
        self._target = target
        self._script = script
        self._fled: list[Unit] = []
        self._relief: dict[UnitId, int] = {}
        self._worths: dict[UnitId, int] = {}

    def run(self, units: list[Unit], otherwise: dict[UnitId, int]) -> PlannedAttack | None:
        """Return the best attack by the first few `units`, or None if no attack gains.

        `otherwise` has the score that each unit would get without attacking.
        """
        blows: list[Blow] = []
        best, dealt = None, 0
        if not self._habits.foresight:  # It expects no enemy to react.
            self._board.reactions = dict.fromkeys(self._board.state.units(), 1)
        for unit in units:
            if not (step := self._strike(unit, blows)):
                continue
            blows.append(step[0])
            gain = (
                dealt + step[1] + sum(self._position_score(b) - otherwise[b.unit.id] for b in blows)
            )
            dealt += step[2]
            if gain > (best.gain if best else 0):
                best = PlannedAttack(
                    self._target, self._script, tuple(blows), gain, dict(self._relief)
                )
            if len(blows) == self._habits.most_blows:
                break
        self._board.undo()
        return best

    def _position_score(self, blow: Blow) -> int:
        """Return the score of a blow's hex, against the enemies that would remain."""
        situation, reaches, relief = self._situation, self._threats.reaches, 0
        for number, share in self._relief.items():
            if number in reaches and blow.post in reaches[number]:
                relief += situation.attack_of(situation.picture.believed[number]) * share // 100
        return self._placement.attack_score(blow.unit, blow.post, relief)

    def _strike(self, unit: Unit, earlier: list[Blow]) -> tuple[Blow, int, int] | None:
        """Simulate a unit's blow. Return it with its expected and median values, or None."""
        board, field, rules = self._board, self._field, self._situation.rules
        victim = field.defender(self._target, unit.owner)
        pursuit = victim is None
        victim = victim or next(filter(board.is_alive, self._fled), None)
        if victim is None or not board.is_alive(unit):
            return None
        if (post := self._attack_hex(unit, victim, earlier)) is None:
            return None
        if (victim := field.defender(victim.tile, unit.owner)) is None:
            return None  # It was a ship, and has fled into a port.
        attacker, stance = board.take(unit), self._placement.attack_stance(unit)
        take_stance(attacker, stance)
        if not can_fire(rules, attacker):
            return None
        taking = not pursuit and victim.tile in field.cities
        taking = taking and can_capture(rules, unit, claimed=False)
        job = Take(victim.tile) if taking else Hunt(victim.id)
        attacker.posture, attacker.response = job, None
        expected = middle = 0
        hit: list[Unit] = []

        def judge(attack: Exchange, effects: AttackEffects) -> None:
            nonlocal expected, middle
            hit.extend((attack.defender, *effects.others))
            expected, middle = self._values(attack, effects)

        AverageCombat(board, judge).move_and_attack(attacker, post, victim.tile)
        for enemy in hit:
            self._note_harm(enemy)
        left = attacker.strength if board.is_alive(attacker) else 0
        cost = self._loss(unit, unit.strength - left)
        return Blow(unit, stance, post, victim.id, pursuit, job), expected - cost, middle - cost

    def _attack_hex(self, unit: Unit, victim: Unit, earlier: list[Blow]) -> Tile | None:
        """Return the hex to attack from: the safest, or the one that best blocks a retreat."""
        field, placement, grid = self._field, self._placement, self._field.grid
        reach = self._situation.rules.units[unit.type].range
        stands, arriving = (
            placement.stands(unit),
            [b.post for b in earlier if b.post != b.unit.tile],
        )
        options = [
            tile
            for tile in filter(stands.__contains__, grid.disc(victim.tile, reach))
            if placement.has_room(unit, tile, arriving.count(tile))
            and not field.enemies(tile, unit.owner)
            and field.in_reach(unit, tile, victim.tile)
        ]
        if len(options) < 2:
            return options[0] if options else None
        exits = []
        if self._script == "encircle" and reach == 1:
            exits = [t for t in grid.neighbours(victim.tile) if not field.in_zone(t, victim.owner)]

        def merit(tile: Tile) -> int:
            closed = sum(map(grid.disc(tile, 1).__contains__, exits)) if exits else 0
            fresh = reach == 1 and not field.combatants(tile, unit.owner)
            flank = self._habits.flanking * (closed + fresh)
            return placement.attack_score(unit, tile, 0) + flank + (tile == unit.tile)

        return max(options, key=merit)

    def _values(self, attack: Exchange, effects: AttackEffects) -> tuple[int, int]:
        """Return an attack's mean value over all its outcomes, and that of the middle draws."""
        dealt = attack.harms(0, 0)[1]
        end = effects.on_defender(dealt)
        usual = AttackOutcome(end.result, end.harm, effects.on_others(dealt))
        value = self._valuer(attack, effects)
        middle = value(usual)
        if self._habits.foresight < 2:
            return middle, middle
        total = all_odds = 0
        for outcome, odds in strike_outcomes(attack, effects):
            total += value(outcome) * odds
            all_odds += odds
        return total // all_odds, middle

    def _valuer(self, attack: Exchange, effects: AttackEffects) -> Callable[[AttackOutcome], int]:
        """Return what values an outcome: repairable damage, a unit destroyed, or a city taken."""
        situation, habits, victim = self._situation, self._habits, attack.defender
        worth, others = self._worth_of(victim), list(map(self._worth_of, effects.others))
        operation = situation.operation_tasks[attack.attacker.id].operation
        stake = prize = 0
        if victim.tile in self._field.cities:
            city = situation.city_values[victim.tile]
            stake = city * habits.siege_value if operation.place == victim.tile else 0
            alone = sum(map(self._field.defends, self._field.stacks[victim.tile])) < 2
            prize = city * habits.capture_value // 100 if alone and attack.fire == "attack" else 0

        def value(outcome: AttackOutcome) -> int:
            ending, harm, shocks = outcome
            gone = ending == "surrendered"
            points = habits.wound_value * harm.strength + habits.shock_value * harm.disorder
            points += 100 * habits.kill_value * gone
            damage = points * worth
            for index, shock in enumerate(shocks):
                points += habits.shock_value * shock.disorder
                damage += habits.shock_value * shock.disorder * others[index]
            total = damage * habits.zeal // (100 * 100)
            if stake and (gone or operation.stage == "striking"):
                total += points * stake // (100 * 100 * 1000)
            return total + prize if gone or ending in ("retreated", "routed") else total

        return value

    def _loss(self, unit: Unit, strength: int) -> int:
        habits = self._habits
        points = habits.wound_value * strength + 100 * habits.kill_value * (
            strength >= unit.strength
        )
        return points * worth_of(self._situation, unit) // 100

    def _worth_of(self, enemy: Unit) -> int:
        if enemy.id not in self._worths:
            self._worths[enemy.id] = worth_of(self._situation, enemy) * (enemy.owner != NEUTRAL)
        return self._worths[enemy.id]

    def _note_harm(self, enemy: Unit) -> None:
        """Record where an enemy that was hit has gone, and how much of it is out of action."""
        alive = self._board.is_alive(enemy)
        if alive and enemy.tile != self._target:  # Pursuers take the fugitives in turn.
            self._fled = [*(each for each in self._fled if each is not enemy), enemy]
        fit = alive and enemy.disorder < break_point(self._situation.rules, enemy)
        before = self._situation.picture.believed[enemy.id].strength
        self._relief[enemy.id] = 100 - 100 * enemy.strength // before if fit else 100
