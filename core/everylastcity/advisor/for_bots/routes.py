"""Finds a unit's route to a hex, and where it can end this turn."""

from dataclasses import dataclass
from itertools import pairwise

from everylastcity.advisor.orders.click_to_proposed_orders import selection_options
from everylastcity.command.knowledge.intelligence_picture import Picture, RouteCaution
from everylastcity.command.routing.movement_by_turn import reachable_this_turn, turn_ends
from everylastcity.command.routing.pathfinding import find_route
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit


@dataclass(frozen=True, slots=True)
class Route:
    """A way to a hex. `path` starts at the unit's hex, and `cost` is in movement points.

    `stops` has the index in `path` at which each turn ends, and `turns` is how many there are: 1
    means that it arrives this turn. `unexplored` counts the hexes that may prove impassable.
    """

    path: tuple[Tile, ...]
    stops: tuple[int, ...]
    turns: int
    cost: int
    unexplored: int


def moves_by_steps(picture: Picture, unit: Unit) -> bool:
    """Return whether a unit moves from hex to hex, which Militia and aircraft do not."""
    return picture.rules.units[unit.type].gait not in ("fixed", "air")


def route_to(picture: Picture, unit: Unit, goal: Tile, caution: RouteCaution) -> Route | None:
    """Return the best known route, or None. It may end on a hex that the enemy holds."""
    if unit.tile == goal:
        return Route((goal,), (), 0, 0, 0)
    if not moves_by_steps(picture, unit):
        return None
    steps = find_route(picture, unit, (goal,), caution, into_goal=True)
    if not steps:
        return None
    path, stops = (unit.tile, *steps), turn_ends(picture, unit, steps, picture.supply)
    cost = sum(picture.field.step_cost(unit, here, there) or 0 for here, there in pairwise(path))
    unexplored = sum(tile not in picture.knowledge.ground for tile in steps)
    return Route(path, tuple(stops), len(stops), cost, unexplored)


def reach_of(picture: Picture, unit: Unit) -> list[Tile]:
    """Return the other hexes on which a unit can end this turn. For an aircraft they are bases."""
    if unit.routed:
        return []
    if moves_by_steps(picture, unit):
        return sorted(reachable_this_turn(picture, unit))
    return [tile for tile in selection_options(picture, [unit]).bases if tile != unit.tile]
