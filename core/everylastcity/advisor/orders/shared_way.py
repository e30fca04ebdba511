"""Chooses the way that a march keeps to, so that units sent together go together."""

from collections.abc import Sequence

from everylastcity.advisor.orders.unit_move_preview import UnitPlan
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.chosen_way import LEEWAY, corridor_of, route_within
from everylastcity.command.routing.move_toward_destination import caution_of
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import MAX_WAY
from everylastcity.rules.unit_capabilities import domain_of


def shared_way(picture: Picture, planned: Sequence[tuple[Unit, UnitPlan]]) -> tuple[Tile, ...]:
    """Return the `way` of a Move, given the route that each unit would take by itself.

    The most cautious unit leads, since the others can go wherever it can. A unit that is far from
    it, or cannot follow it, keeps its own route. There is no way for a few steps, nor through
    unexplored ground, where a route is only a guess.
    """
    marches = [
        (unit, plan.path)
        for unit, plan in planned
        if len(plan.path) > 1 and domain_of(picture.rules, unit) != "air"
    ]
    known = all(tile in picture.knowledge.ground for _, path in marches for tile in path)
    if not known or all(len(path) <= LEEWAY + 1 for _, path in marches):
        return ()
    marches.sort(key=lambda each: (caution_of(picture, each[0]) == "peaceful", len(each[1])))
    way: dict[Tile, None] = {}
    leaders: list[Tile] = []
    for unit, path in marches:
        near = [
            t
            for t in leaders
            if picture.grid.distance(unit.tile, t) <= picture.rules.command.column
        ]
        joining = (unit.tile, *picture.grid.straight_path(unit.tile, near[0])) if near else ()
        if not (
            near and route_within(picture, unit, path[-1], corridor_of(picture, (*way, *joining)))
        ):
            joining = path
            leaders.append(unit.tile)
        way |= dict.fromkeys(joining)
    return tuple(way) if len(way) <= MAX_WAY else ()
