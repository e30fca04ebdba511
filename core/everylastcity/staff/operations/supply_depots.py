"""Decides where the AI sends its Depots."""

from everylastcity.command.postures.govern_garrison_supply import supplied_without
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import ExtendSupply
from everylastcity.rules.city_stats import is_settled
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.staff.land_and_sea_areas import MAX_PATH_COST
from everylastcity.staff.shared_ai_planning_state import Situation

#: Each emplaced Depot is reviewed once in this many turns, since that needs a trace of supply.
_REVIEW_EVERY = 3


def assign_depots(situation: Situation) -> None:
    """Send a spare Depot toward each place that lacks supply, or ask for one to be built."""
    rules, reach = situation.rules, situation.rules.supply.depot_reach
    depots = [unit for unit in situation.free.values() if has_ability(rules, unit, "depot")]
    places, supplied = _places_to_supply(situation), situation.picture.supply.supplied
    needs = [tile for tile in places if tile not in supplied]
    if needs:  # A Depot is no help where the enemy is the cause.
        needs = [t for t in needs if t not in situation.picture.supply_without_enemies.supplied]
    spare = [unit for unit in depots if not unit.emplaced]
    if needs and not spare:
        spare = [unit for unit in depots if _is_redundant(situation, unit, places)][:1]
    while needs:
        need = needs[0]
        needs = [tile for tile in needs if situation.distance(tile, need) > reach]
        near = [unit for unit in spare if situation.may_walk(unit, need)]
        if (site := _site_for(situation, need)) is None:
            continue
        if unit := min(near, key=lambda each: situation.distance(each.tile, site), default=None):
            spare.remove(unit)
            situation.assign(unit, ExtendSupply(site))
        elif situation.depot_target is None and not spare and len(depots) < len(situation.cities):
            situation.depot_target = site
    for unit in depots:
        if unit.id in situation.free:
            situation.assign(unit, None if unit.emplaced else _stand_by(situation, unit))


def _stand_by(situation: Situation, unit: Unit) -> ExtendSupply:
    """Return a job that keeps a spare Depot near the main objective on its land."""
    fronts = (tile for tile in situation.memory.main if situation.may_walk(unit, tile))
    front = situation.nearest(unit.tile, fronts)
    return ExtendSupply(None if front is None else _site_for(situation, front))


def _places_to_supply(situation: Situation) -> list[Tile]:
    """Return the army's goals and the unsettled cities, the most pressing first."""
    rules, cities = situation.rules, situation.view.forces.cities
    large = [each for each in situation.operations if each.might >= situation.habits.depot_might]
    fought_for = (each.place for each in sorted(large, key=lambda each: -each.might))
    goals = [*fought_for, *situation.supply_targets]
    # Supply never enters a foreign city, so it is wanted on the near side of one.
    supplied, grid = situation.picture.supply.supplied, situation.picture.grid
    goals = [t for t in goals if t in cities or not TileSet.of(grid, (t,)).grown(2) & supplied]
    raw = (tile for tile, city in cities.items() if not is_settled(rules, city))
    return list(dict.fromkeys((*goals, *raw)))


def _is_redundant(situation: Situation, unit: Unit, places: list[Tile]) -> bool:
    """Return whether an emplaced Depot supplies nothing that other sources do not."""
    if unit.supply != "supplied":
        return True
    if (situation.view.turn + unit.id) % _REVIEW_EVERY:
        return False
    picture = situation.picture
    lost = picture.supply.supplied - supplied_without(picture, unit)
    wanted = [*places, *(each.place for each in situation.operations)]
    return not lost & TileSet.of(picture.grid, wanted).grown()


def _site_for(situation: Situation, need: Tile) -> Tile | None:
    """Return the supplied hex from which a Depot would best serve a place.

    A city is preferred, since its garrison guards the Depot.
    """
    picture, habits, cities = situation.picture, situation.habits, situation.view.forces.cities
    grid, held = picture.grid, TileSet.union(picture.grid, picture.threat())
    placed = TileSet.of(grid, (u.tile for u in picture.forces.units.values() if u.emplaced))
    settled = (tile for tile, city in cities.items() if is_settled(situation.rules, city))
    sites = picture.supply.supplied & situation.geography.known_area(need)
    sites = sites - held - (placed | TileSet.of(grid, settled)).grown()
    costs = situation.geography.costs_to(need, sites, "foot")
    least = min(costs.values(), default=MAX_PATH_COST)

    def cost(tile: Tile) -> tuple[int, Tile]:
        exposed = tile not in cities and situation.threat_to(tile, habits.threat_range) > 0
        return costs[tile] + habits.depot_shelter * (exposed - (tile in cities)), tile

    near = (tile for tile, each in costs.items() if each <= least + 2 * habits.depot_shelter)
    return min(near, key=cost, default=None)
