"""Estimates the result of several attacks on one hex, by simulating them many times."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from everylastcity.advisor.orders.unit_move_preview import UnitPlan
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.integer_math import round_div
from everylastcity.kernel.rng import stream
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Hunt
from everylastcity.sim.combat.combat_resolution import Combat
from everylastcity.sim.combat.dice import StreamDice
from everylastcity.sim.imagined.clash_board import ClashBoard
from everylastcity.sim.initiative_order import in_acting_order

TRIALS = 20


@dataclass(frozen=True, slots=True)
class GroupAttackEstimate:
    """The estimated result of the first turn of attacks on a hex, which is in `turns` turns.

    `chance` is the probability, in thousandths, that no defender is left on the hex. Each loss is
    the mean of the total strength that all of that side's units lose.
    """

    attackers: int
    defenders: int
    turns: int
    chance: int
    attacker_loss: int
    defender_loss: int


def estimate_group_attack(
    picture: Picture, wave: Sequence[tuple[Unit, UnitPlan]], target: Tile
) -> GroupAttackEstimate:
    """Simulate the attacks of units whose plans all strike `target` in the same turn."""
    rules, seat, board = picture.rules, picture.seat, ClashBoard.of(picture)
    origins = {unit: plan.path[-1] for unit, plan in wave}
    order = in_acting_order(rules, origins, seats=1)
    # Every estimate uses the same fixed random stream, so the figures do not flicker. It is
    # unrelated to the game's own luck.
    combat = Combat(board, StreamDice(rules, stream(0, "assault")))
    field, cleared, own_loss, enemy_loss = board.field, 0, 0, 0
    for _ in range(TRIALS):
        for unit in order:
            if _still_comes(board, unit, origins[unit], target):
                combat.move_and_attack(board.take(unit), origins[unit], target)
                if field.defender(target, seat) is None:
                    cleared += 1
                    break
        for before, after in board.changes():
            lost = before.strength - (after.strength if after else 0)
            if before.owner == seat:
                own_loss += lost
            else:
                enemy_loss += lost
        board.undo()
    return GroupAttackEstimate(
        attackers=len(wave),
        defenders=sum(map(field.defends, field.enemies(target, seat))),
        turns=wave[0][1].turns,
        chance=round_div(WHOLE * cleared, TRIALS),
        attacker_loss=round_div(own_loss, TRIALS),
        defender_loss=round_div(enemy_loss, TRIALS),
    )


def estimate_joint_attack(
    picture: Picture, group: Sequence[tuple[Unit, UnitPlan]], target: Tile
) -> GroupAttackEstimate:
    """Simulate the attacks of units that would arrive apart, as if they had gathered first.

    A unit attacks from the end of its path, or from another side if the others fill that hex.
    """
    filled: Counter[Tile] = Counter()
    gathered = []
    for unit, plan in sorted(group, key=lambda each: each[1].turns):
        end = plan.path[-1]
        sides = (
            tile
            for tile in picture.grid.disc(target, 1)
            if tile != target
            and picture.can_stop(unit, tile)
            and picture.field.in_reach(unit, tile, target)
        )
        origin = next((t for t in (end, *sides) if filled[t] < picture.rules.land.stack), end)
        filled[origin] += 1
        gathered.append((unit, replace(plan, path=(origin,))))
    estimate = estimate_group_attack(picture, gathered, target)
    return replace(estimate, turns=gathered[-1][1].turns)


def _still_comes(board: ClashBoard, unit: Unit, origin: Tile, target: Tile) -> bool:
    """Return whether a unit attacks `target`, after the attacks that came before its own."""
    field, job = board.field, unit.job
    if isinstance(job, Hunt) and any(
        before.id == job.contact and before.tile == target and not (after and after.tile == target)
        for before, after in board.changes()
    ):
        return False
    return board.is_alive(unit) and (origin == unit.tile or field.has_room(origin, unit))
