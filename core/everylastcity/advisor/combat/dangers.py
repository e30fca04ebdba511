"""Finds the seat's units and cities that the enemies in sight could hurt badly or destroy."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from everylastcity.advisor.combat.enemy_approaches import (
    Approach,
    OwnMove,
    enemy_approaches,
    own_moves,
)
from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.rules.unit_capabilities import can_fire, domain_of
from everylastcity.sim.combat.combat_resolution import Combat
from everylastcity.sim.combat.dice import AverageDice
from everylastcity.sim.imagined.clash_board import ClashBoard

#: "lost" is a unit that could be destroyed, or a city that could be taken.
DangerGrade: TypeAlias = Literal["hurt", "lost"]

#: A unit is hurt badly if it loses this much strength.
HURT_LOSS = 25


@dataclass(frozen=True, slots=True)
class Danger:
    """Harm that `enemies` could do this turn, if they all attacked `tile` with average luck.

    It concerns `unit`, or with None the city on that hex. `tile` is where the unit is when it is
    attacked, which may be the end of its move. `loss` is the strength that the unit would lose, or
    that the city's Militia would.
    """

    unit: UnitId | None
    tile: Tile
    grade: DangerGrade
    loss: int
    enemies: tuple[UnitId, ...]


def find_dangers(projection: TurnProjection) -> tuple[Danger, ...]:
    """Return at most one Danger for each unit and city, the worst first."""
    if not projection.picture.believed:
        return ()
    moves = own_moves(projection)
    approaches = enemy_approaches(projection, moves)
    if not approaches:
        return ()
    trial = _AttackTrial(projection, moves)
    found = [each for tile, near in approaches.items() for each in trial.dangers_at(tile, near)]
    units, worst = projection.forces.units, dict[tuple[UnitId | None, Tile], Danger]()

    def rank(danger: Danger) -> tuple[bool, bool, int, int, Tile]:
        unit = None if danger.unit is None else units[danger.unit]
        value = projection.rules.units[unit.type].works if unit else 0
        return danger.grade != "lost", unit is not None, -value, -danger.loss, danger.tile

    for danger in sorted(found, key=rank):
        worst.setdefault((danger.unit, danger.tile if danger.unit is None else 0), danger)
    return tuple(_without_unlikely(worst.values()))


def _without_unlikely(dangers: Iterable[Danger]) -> Iterator[Danger]:
    """Leave out a unit that would only be hurt, if most of its enemies have a better target.

    An enemy attacks once in a turn, so otherwise a single gun would mark every unit in its range.
    """
    targets: dict[UnitId, Tile] = {}
    for danger in dangers:
        free = sum(targets.get(enemy, danger.tile) == danger.tile for enemy in danger.enemies)
        if danger.grade == "lost" or danger.unit is None or 2 * free >= len(danger.enemies):
            for enemy in danger.enemies:
                targets.setdefault(enemy, danger.tile)
            yield danger


class _AttackTrial:
    """Plays the attacks on one hex at a time, with the seat's own orders that bear on them."""

    def __init__(self, projection: TurnProjection, moves: list[OwnMove]) -> None:
        self._rules, self._forces = projection.rules, projection.forces
        self._seat = projection.view.seat
        self._board = ClashBoard.of(projection.picture)
        self._combat = Combat(self._board, AverageDice())
        self._passing: dict[Tile, list[OwnMove]] = {}
        self._striking: dict[Tile, list[OwnMove]] = {}
        for move in moves:
            if move.end != move.unit.tile:
                self._passing.setdefault(move.unit.tile, []).append(move)
                self._passing.setdefault(move.end, []).append(move)
            if move.strike is not None:
                self._striking.setdefault(move.strike, []).append(move)

    def dangers_at(self, tile: Tile, approaches: list[Approach]) -> list[Danger]:
        """Return what the enemies could do to the units and the city on a hex."""
        board = self._board
        own = {move.unit: move for move in self._passing.get(tile, ())}
        for place in dict.fromkeys(each.enemy.tile for each in approaches):
            own |= {move.unit: move for move in self._striking.get(place, ())}
        # The sort is stable, so an enemy acts before a unit of the same Initiative.
        steps: list[Approach | OwnMove] = [*approaches, *own.values()]
        steps.sort(key=lambda step: -step.initiative)
        while isinstance(steps[-1], OwnMove):
            steps.pop()
        losses: dict[Unit, int] = {}
        enemies: list[UnitId] = []
        for step in steps:
            if isinstance(step, OwnMove):
                self._follow_orders(step)
                continue
            target = self._target(tile, losses)
            if target is None:
                continue
            present = [(unit, unit.strength) for unit in self._own_units(target)]
            if self._attack(step, target):
                enemies.append(step.enemy.id)
                for unit, before in present:
                    left = unit.strength if board.is_alive(unit) else 0
                    losses[unit] = losses.get(unit, 0) + before - left
        found = self._grade(tile, losses, tuple(enemies))
        board.undo()
        return found

    def _own_units(self, tile: Tile) -> list[Unit]:
        return [each for each in self._board.field.stacks.get(tile, ()) if each.owner == self._seat]

    def _target(self, tile: Tile, losses: dict[Unit, int]) -> Tile | None:
        """Return the hex to attack next: `tile`, or where its weakest defender has gone."""
        if self._own_units(tile) or self._holds_city(tile):
            return tile
        alone = (u for u in losses if self._own_units(u.tile) == [u])
        weakest = min(alone, key=lambda unit: unit.strength, default=None)
        return weakest.tile if weakest else None

    def _holds_city(self, tile: Tile) -> bool:
        return tile in self._forces.cities and self._board.field.cities[tile].owner == self._seat

    def _grade(
        self, tile: Tile, losses: dict[Unit, int], enemies: tuple[UnitId, ...]
    ) -> list[Danger]:
        found, militia_loss = [], 0
        for unit, loss in losses.items():
            if self._rules.units[unit.type].gait == "fixed":
                militia_loss += loss
            elif not self._board.is_alive(unit):
                found.append(Danger(unit.id, tile, "lost", loss, enemies))
            elif loss >= HURT_LOSS:
                found.append(Danger(unit.id, tile, "hurt", loss, enemies))
        if tile in self._forces.cities:
            if not self._holds_city(tile):
                found.append(Danger(None, tile, "lost", militia_loss, enemies))
            elif militia_loss >= HURT_LOSS:
                found.append(Danger(None, tile, "hurt", militia_loss, enemies))
        return found

    def _follow_orders(self, move: OwnMove) -> None:
        board, field = self._board, self._board.field
        if not board.is_alive(move.unit):
            return
        unit = board.take(move.unit)
        if unit.tile != move.unit.tile:  # It has been driven back.
            return
        if move.end != unit.tile:
            if field.defender(move.end, self._seat):
                return
            self._combat.march(unit, move.end)
        if move.strike is None or not (board.is_alive(unit) and can_fire(self._rules, unit)):
            return
        if field.attack_victim(move.strike, unit):
            self._attack_from(unit, unit.tile, move.strike)

    def _attack_from(self, unit: Unit, origin: Tile, target: Tile) -> bool:
        """Attack, and return whether that had a result. An aircraft then returns to its base."""
        board, base, ship = self._board, unit.tile, unit.aboard
        result = self._combat.move_and_attack(unit, origin, target)
        if domain_of(self._rules, unit) == "air" and board.is_alive(unit):
            board.fly(unit, base)
            board.touch_down(unit, ship)
        return result is not None

    def _attack(self, approach: Approach, tile: Tile) -> bool:
        """Make an enemy attack a hex or walk into it, and return whether it did.

        It makes no close attack at odds that a unit on the march would refuse.
        """
        board, field, rules = self._board, self._board.field, self._rules
        if not board.is_alive(approach.enemy):
            return False
        enemy = board.take(approach.enemy)
        if enemy.stance == "march":
            enemy.stance = "advance"
        if not can_fire(rules, enemy):
            return False
        victim = field.attack_victim(tile, enemy)
        if victim is None:
            return tile in approach.stands and self._enter(enemy, tile)
        origin = self._stand_for(approach, enemy, tile)
        if victim.owner != self._seat or origin is None:
            return False
        close = field.fire_of(enemy) == "attack"
        if close:
            start, enemy.tile = enemy.tile, origin
            share = field.exchange(enemy, victim, "attack").share
            enemy.tile = start
            if share < rules.command.force_way_share:
                return False
        struck = self._attack_from(enemy, origin, tile)
        if close and struck and board.is_alive(enemy) and not field.defender(tile, enemy.owner):
            self._enter(enemy, tile)
        return True

    def _enter(self, enemy: Unit, tile: Tile) -> bool:
        """Move an enemy into an undefended hex, if it may go there."""
        field = self._board.field
        if domain_of(self._rules, enemy) != "land" or field.is_barred(tile, enemy, ()):
            return False
        self._board.step(enemy, tile, "advance")
        return True

    def _stand_for(self, approach: Approach, enemy: Unit, tile: Tile) -> Tile | None:
        """Return the hex from which an enemy attacks: its own, or the emptiest that it reaches."""
        field = self._board.field
        if field.in_reach(enemy, enemy.tile, tile):
            return enemy.tile
        stands = [
            each
            for each in field.grid.disc(tile, self._rules.units[enemy.type].range)
            if each in approach.stands
            and field.in_reach(enemy, each, tile)
            and field.has_room(each, enemy)
            and not (field.enemies(each, enemy.owner) or field.is_foreign_city(each, enemy.owner))
        ]
        return min(stands, key=lambda each: len(field.stacks.get(each, ())), default=None)
