"""Finds what a unit can attack this turn, and which enemies can attack a hex."""

from dataclasses import dataclass, replace

from everylastcity.advisor.combat.attack_preview import (
    AttackOdds,
    AttackPreview,
    attack_odds,
    preview_attack,
)
from everylastcity.advisor.combat.threat_map import attack_range
from everylastcity.advisor.for_bots.routes import moves_by_steps
from everylastcity.advisor.orders.click_to_proposed_orders import attack_origins
from everylastcity.advisor.orders.unit_move_preview import plan_of
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.order_stack import replace_orders
from everylastcity.command.routing.movement_by_turn import reachable_this_turn
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Hunt
from everylastcity.rules.unit_capabilities import can_fire
from everylastcity.sim.imagined.clash_board import ClashBoard


@dataclass(frozen=True, slots=True)
class Target:
    """A hex that a unit can attack this turn, from any of `origins`. `contact` would defend it."""

    tile: Tile
    contact: UnitId
    origins: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class Threat:
    """A Contact on `tile` that could attack a hex this turn, from any of `origins`."""

    contact: UnitId
    type: str
    tile: Tile
    origins: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class Odds(AttackPreview):
    """The odds of an attack from `origin`. If `worst` is set, they range from `odds` to `worst`."""

    origin: Tile


class Attacks:
    """Answers questions about the attacks that either side could make in one Picture."""

    def __init__(self, picture: Picture) -> None:
        self._picture = picture
        self._enemy_stands: dict[UnitId, tuple[Tile, ...]] = {}

    def targets(self, unit: Unit) -> list[Target]:
        """Return the hexes that one of the seat's units can attack this turn, in order."""
        picture, found = self._picture, []
        reach, distance = attack_range(picture, unit), picture.grid.distance
        near = {
            e.tile: None for e in picture.believed.values() if distance(e.tile, unit.tile) <= reach
        }
        stands = self._stands(unit) if near else ()
        for tile in sorted(near):
            origins = tuple(attack_origins(picture, unit, stands, tile))
            if origins and (defender := picture.field.attack_victim(tile, unit)):
                found.append(Target(tile, defender.id, origins))
        return found

    def threats(self, tile: Tile, *, ignore_obstacles: bool) -> list[Threat]:
        """Return the identified enemies that could attack a hex this turn."""
        picture, found = self._picture, []
        for enemy in picture.believed.values():
            if 0 < picture.grid.distance(enemy.tile, tile) <= attack_range(picture, enemy):
                origins = self._enemy_origins(enemy, tile)
                if origins or ignore_obstacles:
                    found.append(Threat(enemy.id, enemy.type, enemy.tile, origins))
        return found

    def odds(self, unit: Unit, target: Tile, origin: Tile | None, *, quick: bool) -> Odds | None:
        """Return the odds of an attack, or None if the unit cannot make it.

        `unit` may be a changed copy. With no `origin`, it attacks from where a Hunt would take it.
        """
        picture = self._picture
        defender = picture.field.attack_victim(target, unit)
        if defender is None or not can_fire(picture.rules, unit):
            return None
        if unit is not picture.forces.units[unit.id]:
            units = picture.forces.units | {unit.id: unit}
            picture = picture.with_forces(replace(picture.forces, units=units))
        if origin is None:
            origin = _hunting_origin(picture, unit, defender)
        if origin is None or not _may_attack_from(picture, unit, origin, target):
            return None
        if (seen := preview_attack(picture, unit, origin, target, quick=quick)) is None:
            return None
        return Odds(
            seen.attacker, seen.defender, seen.fire, seen.odds, seen.worst, seen.assumptions, origin
        )

    def enemy_odds(self, contact: UnitId, target: Tile, *, quick: bool) -> AttackOdds | None:
        """Return the odds of a Contact's best attack this turn on the seat's units on a hex."""
        picture = self._picture
        enemy = picture.believed.get(contact)
        victim = enemy and picture.field.attack_victim(target, enemy)
        if not enemy or not victim or victim.owner != picture.seat:
            return None
        board, found = ClashBoard.of(picture), []
        for origin in self._enemy_origins(enemy, target):
            attacker = board.take(enemy)
            attacker.stance = _ready(picture, enemy).stance
            found.append(attack_odds(board, attacker, victim, origin, quick=quick))
            board.undo()
        return max(found, key=lambda o: o.defender_loss.mean - o.attacker_loss.mean, default=None)

    def _stands(self, unit: Unit) -> tuple[Tile, ...]:
        """Return the hexes from which a unit could attack this turn, starting with its own."""
        steps = moves_by_steps(self._picture, unit)
        return unit.tile, *(sorted(reachable_this_turn(self._picture, unit)) if steps else ())

    def _enemy_origins(self, enemy: Unit, target: Tile) -> tuple[Tile, ...]:
        picture, ready = self._picture, _ready(self._picture, enemy)
        if enemy.id not in self._enemy_stands:
            armed = can_fire(picture.rules, ready)
            self._enemy_stands[enemy.id] = self._stands(ready) if armed else ()
        stands = self._enemy_stands[enemy.id]
        return tuple(tile for tile in stands if picture.field.in_reach(ready, tile, target))


def _ready(picture: Picture, enemy: Unit) -> Unit:
    """Return an enemy in a Stance that lets it attack, if any does. Its owner may change it."""
    ready = enemy.copy()
    for stance in (enemy.stance, "advance", *picture.rules.clash.stances) if enemy.stance else ():
        ready.stance = stance
        if can_fire(picture.rules, ready):
            return ready
    return enemy


def _hunting_origin(picture: Picture, unit: Unit, defender: Unit) -> Tile | None:
    if picture.field.in_reach(unit, unit.tile, defender.tile):
        return unit.tile
    hunter = unit.copy()
    replace_orders(hunter, Hunt(defender.id))
    picture.marches.clear()  # An earlier question's route must not change this answer.
    plan = plan_of(picture, hunter)
    return plan.path[-1] if plan.strike == defender.tile else None


def _may_attack_from(picture: Picture, unit: Unit, origin: Tile, target: Tile) -> bool:
    stands = origin == unit.tile or (
        moves_by_steps(picture, unit) and picture.can_stop(unit, origin)
    )
    return stands and picture.field.in_reach(unit, origin, target)
