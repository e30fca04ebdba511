"""Estimates how long an attack would take if it were kept up, by playing its turns."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from everylastcity.advisor.orders.unit_move_preview import plan_of
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.orders.apply import apply_order
from everylastcity.command.orders.validate import OrderValidator
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.orders import Command, SetFormation, SetPosture
from everylastcity.protocol.owned_units_and_cities import Forces, Unit
from everylastcity.protocol.postures import Hunt, Take
from everylastcity.protocol.unit_standing_orders import NO_REFLEXES
from everylastcity.protocol.victory_progress import PublicSeat
from everylastcity.sim.combat.dice import AverageDice
from everylastcity.sim.imagined.imagined_game import imagine

#: The most turns that are played, and the distance from the target at which others take part.
_TURNS, _RADIUS = 8, 3
#: Of the units that are farther off, only so many of the nearest take part.
_MOST_SENT = 24
#: A longer march would leave too few turns to tell whether the attack fails.
_LONGEST_MARCH = 4


@dataclass(frozen=True, slots=True)
class SustainedAttack:
    """What becomes of a hex's defenders in `turns` turns, and the strength lost by then.

    `ending` is that of the defender who fares best. `others` counts the attackers that were sent
    by earlier orders.
    """

    ending: Literal["held", "retreated", "routed", "destroyed"]
    turns: int
    loss: int
    others: int


def estimate_sustained_attack(
    picture: Picture, seats: Sequence[PublicSeat], orders: Iterable[Command], target: Tile
) -> SustainedAttack | None:
    """Play the coming turns with some more orders, average luck, and an enemy who stays put.

    Return None if nobody is seen to defend the hex, or if the nearest attacker has far to go.
    """
    rules, grid, seat, forces = picture.rules, picture.grid, picture.seat, picture.forces.copy()
    ordered: list[int] = []
    for order in orders:
        if isinstance(order, SetPosture):
            ordered += order.units
        elif isinstance(order, SetFormation):
            ordered += (u.id for u in forces.units.values() if u.formation == order.number)
        if not OrderValidator(rules, grid, forces, picture.knowledge).refusal(order):
            apply_order(rules, grid, forces, order)
    after = picture.with_forces(forces)
    defenders = {unit.id: unit for unit in picture.field.enemies(target, seat)}
    attackers = [unit for unit in forces.units.values() if is_sent_at(unit, target, defenders)]
    if not (attackers and picture.field.defender(target, seat)):
        return None
    attackers = sorted(attackers, key=lambda unit: grid.distance(unit.tile, target))[:_MOST_SENT]
    if plan_of(after, attackers[0]).turns > _LONGEST_MARCH:
        return None
    area = TileSet.of(grid, (target,)).grown(_RADIUS) | TileSet.of(
        grid, (u.tile for u in attackers)
    )
    game = imagine(after, seats, area)
    for unit in game.state.units():
        if unit.owner != seat:
            unit.sanctions = NO_REFLEXES
    others = sum(unit.id not in ordered for unit in attackers)
    own, loss = game.state.forces_of(seat), 0
    for turn in range(1, _TURNS + 1):
        before = _strengths(own)
        game.play_turn(AverageDice())
        left = _strengths(own)
        loss += sum(max(0, strength - left.get(n, 0)) for n, strength in before.items())
        alive = [u for u in game.state.units() if u.id in defenders and rules.units[u.type].defends]
        if all(unit.tile != target for unit in alive):
            if not alive:
                return SustainedAttack("destroyed", turn, loss, others)
            routed = all(unit.routed for unit in alive)
            return SustainedAttack("routed" if routed else "retreated", turn, loss, others)
    return SustainedAttack("held", _TURNS, loss, others)


def is_sent_at(unit: Unit, target: Tile, defenders: Container[int]) -> bool:
    """Return whether a unit's job is to take a hex, or to hunt one of its `defenders`."""
    job = unit.job
    return job == Take(target) or (isinstance(job, Hunt) and job.contact in defenders)


def _strengths(forces: Forces) -> dict[int, int]:
    return {number: unit.strength for number, unit in forces.units.items()}
