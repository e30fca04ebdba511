"""How far a unit gets in each turn, as its seat knows the map."""

from collections.abc import Sequence

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.knowledge.supply_lines import supply_state
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.supply import Supply


def turn_ends(
    picture: Picture,
    unit: Unit,
    route: Sequence[Tile],
    supply: Supply | None = None,
    left: MoveAllowance | None = None,
) -> list[int]:
    """Return how many hexes of `route` the unit has covered at the end of each turn.

    It assumes that no other unit moves. With `supply`, the unit slows after any turn that ends
    short of supply. `left` is the movement that remains in an activation that has begun.
    """
    field = picture.field
    ends = []
    here, allowance = unit.tile, left.copy() if left else field.allowance(unit, unit.tile)
    if unit.aboard is not None:
        unit = unit.copy()
        unit.aboard = None
    for index, tile in enumerate(route):
        cost = field.step_cost(unit, here, tile)
        if cost is None:
            raise ValueError(f"the route cannot enter hex {tile}")
        if not allowance.affords(cost):
            ends.append(index)
            if supply:
                unit = unit.copy()
                unit.supply = supply_state(picture.rules, supply, unit, here)
            allowance = field.allowance(unit, here)
        allowance.pay(cost, into_zone=field.is_stopped_by_zone(tile, unit))
        here = tile
    return [*ends, len(route)] if route else []


def reachable_this_turn(picture: Picture, unit: Unit) -> dict[Tile, int]:
    """Return the hexes where the unit could end this turn's move, with the points left at each."""
    field, claims = picture.field, picture.forces.claims
    best = {unit.tile: field.allowance(unit, unit.tile)}
    frontier = [unit.tile]
    for here in frontier:
        for tile in picture.grid.neighbours(here) if not best[here].spent else ():
            if tile in best and best[tile].points >= best[here].points - 1:
                continue  # Every step costs at least 1, so this cannot be better.
            allowance = best[here].copy()
            cost = field.step_cost(unit, here, tile)
            if cost is None or not allowance.affords(cost) or field.is_barred(tile, unit, claims):
                continue
            allowance.pay(cost, into_zone=field.is_stopped_by_zone(tile, unit))
            if tile not in best or allowance.points > best[tile].points:
                best[tile] = allowance
                frontier.append(tile)
    return {
        tile: max(0, allowance.points)
        for tile, allowance in best.items()
        if tile != unit.tile and field.has_room(tile, unit)
    }
