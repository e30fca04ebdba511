"""Proposes orders that make a scattered group wait at its target, and attack in one turn."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from everylastcity.advisor.combat.group_attack_estimate import GroupAttackEstimate
from everylastcity.advisor.orders.unit_move_preview import UnitPlan, plan_of
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.order_stack import replace_orders
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.orders import SetPosture
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Defend
from everylastcity.protocol.unit_standing_orders import Task, Until
from everylastcity.rules.unit_capabilities import domain_of

#: Gathering is advised if it adds this much to the chance of winning, in thousandths.
_ADVISED_GAIN = 200


@dataclass(frozen=True, slots=True)
class Gathering:
    """Orders to give after a proposal's own, so that its ground units attack in the same turn.

    That is in `turns` turns, where 1 means this turn. It is `advised` if it is much more likely to
    win than the attack of the first units to arrive.
    """

    orders: tuple[SetPosture, ...]
    turns: int
    advised: bool


def propose_gathering(
    picture: Picture,
    planned: Sequence[tuple[Unit, UnitPlan]],
    target: Tile,
    attack: Task,
    odds: tuple[GroupAttackEstimate | None, GroupAttackEstimate | None],
) -> Gathering | None:
    """Return how to gather for `attack`, or None if the units arrive in one turn anyway.

    Each unit defends a hex near the target until the turn after the last has arrived, so a unit
    that is slightly delayed still takes part. `odds` are for the first arrivals and for all.
    """
    group = [
        (unit, plan)
        for unit, plan in planned
        if plan.strike == target and domain_of(picture.rules, unit) == "land"
    ]
    if len({plan.turns: None for _, plan in group}) < 2:
        return None
    filled: Counter[Tile] = Counter()
    posts: dict[Unit, Tile] = {}
    march = 0
    # The slowest choose first, because the others have time to walk round.
    for unit, plan in sorted(group, key=lambda each: (len(each[1].path) > 1, -each[1].turns)):
        posts[unit], turns = _choose_post(picture, unit, plan, target, filled)
        filled[posts[unit]] += 1
        march = max(march, turns)
    until = Until(turn=picture.turn + march)
    orders = (SetPosture((u.id,), Defend(post, 0), until, (attack,)) for u, post in posts.items())
    first, joint = odds
    advised = bool(first and joint and joint.chance - first.chance >= _ADVISED_GAIN)
    return Gathering(tuple(orders), march + 1, advised)


def _choose_post(
    picture: Picture, unit: Unit, plan: UnitPlan, target: Tile, filled: Counter[Tile]
) -> tuple[Tile, int]:
    """Return where a unit waits, and the turns that it needs to get there.

    It is the end of its path, or else the nearest other side, or else a hex further back.
    """

    def is_free(tile: Tile) -> bool:
        room = tile == unit.tile or picture.can_stop(unit, tile)
        return room and filled[tile] < picture.rules.land.stack

    if is_free(plan.path[-1]):
        return plan.path[-1], len(plan.stops)
    sides = []
    for tile in filter(is_free, picture.grid.neighbours(target)):
        walker = unit.copy()
        replace_orders(walker, Defend(tile, 0))
        way = plan_of(picture, walker)
        if way.path[-1] == tile and picture.field.in_reach(unit, tile, target):
            sides.append((len(way.stops), tile))
    if sides:
        turns, tile = min(sides)
        return tile, turns
    return next(filter(is_free, reversed(plan.path)), unit.tile), len(plan.stops)
