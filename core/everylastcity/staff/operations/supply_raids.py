"""Sends Scouts behind an enemy army that is far from its cities, to find and destroy its Depots."""

from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import CostRings, FloodCosts, TileSet
from everylastcity.protocol.known_enemies_and_terrain import Contact
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Hunt, Move
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.staff.city_values import rival_capitals
from everylastcity.staff.land_and_sea_areas import MAX_PATH_COST
from everylastcity.staff.shared_ai_planning_state import Situation

#: A supply line may be this many hexes longer than the direct way. No Depot is expected as near as
#: this to either of its ends.
_SLACK = 3
#: The movement points that a raider would spend to avoid one hex that the enemy could attack.
_DANGER_COST = 4


def assign_raiders(situation: Situation) -> None:
    """Have Scouts hunt the known Depots of an invading army, or else search its supply line."""
    rules, habits = situation.rules, situation.habits
    if not habits.raiders or not (line := _supply_line(situation)):
        return
    situation.raiders_wanted = habits.raiders
    danger, depots = _danger(situation), _known_depots(situation, line.grown(_SLACK))
    scouts = [unit for unit in situation.free.values() if has_ability(rules, unit, "recon")]
    for unit in scouts[: habits.raiders]:
        kind = rules.units[unit.type]
        ground = situation.picture.known_terrain.passable(kind.gait)
        ground &= situation.geography.possible_land(unit.tile)
        depot = situation.nearest(unit.tile, (tile for tile in depots if tile in ground))
        if depot is not None and situation.distance(unit.tile, depot) <= kind.move:
            situation.assign(unit, Hunt(depots[depot].id), "assault")
            continue
        goal = _least_known(situation, unit, line & ground) if depot is None else depot
        if goal is not None and (step := _step_toward(situation, unit, goal, danger)) is not None:
            situation.assign(unit, Move((step,)), "screen")
            line -= TileSet.of(line.grid, (goal,)).grown(2 * kind.sight)


def _supply_line(situation: Situation) -> TileSet | None:
    """Return the ground between the rivals' cities and a large army that is far from them."""
    view, habits, distance = situation.view, situation.habits, situation.distance
    near = TileSet.of(situation.picture.grid, rival_capitals(view)).grown(habits.raid_depth)
    far = (each.unit.tile for each in situation.intel.enemies if each.unit.tile not in near)
    army = max(far, key=lambda tile: situation.threat_to(tile, habits.relief_range), default=None)
    if army is None or situation.threat_to(army, habits.relief_range) < habits.least_army:
        return None
    land = situation.geography.possible_land(army)
    if (base := situation.nearest(army, filter(land.__contains__, rival_capitals(view)))) is None:
        return None
    direct = distance(army, base)
    gaps = ((t, distance(t, army), distance(t, base)) for t in land.grid.disc(army, direct))
    line = (t for t, out, back in gaps if out + back <= direct + _SLACK and min(out, back) > _SLACK)
    return TileSet.of(land.grid, line)


def _known_depots(situation: Situation, ground: TileSet) -> dict[Tile, Contact]:
    """Return the enemy Depots on some ground that are outside a city and have no known guard."""
    known, kinds, names = situation.view.knowledge, situation.rules.units, situation.memory.dossier
    return {
        each.tile: each
        for each in known.contacts.values()
        if each.id in names
        and "depot" in kinds[names[each.id]].abilities
        and each.tile in ground
        and each.tile not in known.cities
        and not situation.threat_to(each.tile, 0)
    }


def _danger(situation: Situation) -> TileSet:
    """Return the hexes that enemy troops, other than Scouts, might attack next turn."""
    grid, kinds = situation.picture.grid, situation.rules.units
    by_reach: dict[int, list[Tile]] = {}
    for enemy in situation.intel.enemies:
        if "recon" not in (kind := kinds[enemy.unit.type]).abilities:
            by_reach.setdefault(kind.move + 1, []).append(enemy.unit.tile)
    return TileSet.union(grid, (TileSet.of(grid, t).grown(r) for r, t in by_reach.items()))


def _least_known(situation: Situation, unit: Unit, line: TileSet) -> Tile | None:
    """Return the hex of a supply line that has been unseen for longest, allowing for distance."""
    view, longest = situation.view, situation.habits.long_memory

    def merit(tile: Tile) -> int:
        seen = view.knowledge.seen.get(tile, view.turn if tile in view.knowledge.ground else 0)
        return min(longest, view.turn - seen) * 2 - situation.distance(unit.tile, tile)

    return max(line, key=merit, default=None)


def _step_toward(situation: Situation, unit: Unit, goal: Tile, danger: TileSet) -> Tile | None:
    """Return where a raider should end its turn, on a way to its goal that avoids danger."""
    picture, kind = situation.picture, situation.rules.units[unit.type]
    terrain, river = picture.known_terrain, situation.rules.land.river_cost
    tolls = list(terrain.costs(kind.gait).items())
    open_ground = TileSet.everything(picture.grid) - TileSet.union(picture.grid, picture.threat())
    moving = FloodCosts(tolls, kind.move, terrain.fords, river, open_ground)
    reach = TileSet.of(picture.grid, (unit.tile,)).flood_with(moving, None).covered()
    going = FloodCosts(tolls, MAX_PATH_COST, terrain.fords, river, None, [(_DANGER_COST, danger)])
    left = CostRings(TileSet.of(picture.grid, (goal,)), going).costs_of(reach)
    return min(
        left, key=lambda tile: left[tile] + 2 * _DANGER_COST * (tile in danger), default=None
    )
