"""Judges from a partly explored map whether the AI must go to sea to find a war."""

from everylastcity.content.map_generation_schema import seats_per_land
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.staff.city_values import rival_capitals
from everylastcity.staff.shared_ai_planning_state import Situation


def seems_island(situation: Situation, tile: Tile) -> bool:
    """Return whether a hex's land seems to have no rival on it.

    It does if the kind of map gives each seat its own land, if little of its edge is unexplored, or
    if the sea bars the direct way to every rival.
    """
    geography, habits, view = situation.geography, situation.habits, situation.view
    land, frontier = geography.known_area(tile), geography.frontier(tile)
    if any(each.rival and each.tile in land for each in situation.objectives):
        return False
    if view.generator and seats_per_land(view.generator, len(view.seats)) == 1:
        return True
    coast = land.grown() - land - frontier
    if 100 * len(frontier) < habits.seafaring * len(coast) or not frontier:
        return True
    capitals, home = rival_capitals(view), situation.nearest(tile, situation.cities)
    if not (capitals and habits.longest_detour) or home is None:
        return False
    direct = min(situation.distance(home, each) for each in capitals)
    goals = TileSet.of(land.grid, capitals)
    return not geography.is_walk_within(home, goals, direct * habits.longest_detour // 100)


def unexplored_capitals(situation: Situation) -> list[Tile]:
    """Return the capitals that the seat has not seen: its rivals', and then the Regions'."""
    view = situation.view
    places = dict.fromkeys((*rival_capitals(view), *(each.capital for each in view.atlas.regions)))
    return [tile for tile in places if tile not in view.knowledge.ground]


def disputed_capitals(situation: Situation) -> list[Tile]:
    """Return the neutral Regions' capitals that are about as near to a rival as to the seat."""
    view, distance, rivals = situation.view, situation.distance, rival_capitals(situation.view)

    def lead(tile: Tile) -> int:
        own = distance(tile, view.atlas.regions[view.seat].capital)
        return min(distance(tile, rival) for rival in rivals) - own

    capitals = (each.capital for each in view.atlas.regions[len(view.seats) :] if rivals)
    return [tile for tile in capitals if abs(lead(tile)) <= situation.habits.disputed_within]
