"""Jobs for the ground units that no Operation needs: exploring, and guarding cities."""

from everylastcity.content.ruleset_schema import Stance
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Defend, Explore, Move, Rally
from everylastcity.rules.unit_capabilities import has_ability, is_armed
from everylastcity.staff.shared_ai_planning_state import Situation


def assign_scouts(situation: Situation) -> None:
    """Explore with the remaining units. If nothing is left to find, Scouts revisit stale cities."""
    rules, stale = situation.rules, list(situation.intel.stale)
    room = dict.fromkeys(situation.cities, rules.land.stack - 1)
    pace: Stance = "march" if situation.habits.marches else "advance"
    pace = "screen" if situation.habits.screens and situation.intel.enemies else pace
    for unit in list(situation.free.values()):
        frontier = situation.geography.frontier(unit.tile, rules.units[unit.type].gait)
        recon = has_ability(rules, unit, "recon")
        if recon and (refuge := _refuge_for(situation, unit)) is not None:
            situation.assign(unit, Move((refuge,)), "screen")
            continue
        unseen = frontier if recon else frontier & situation.operating_area
        lookout = (
            _observation_hex(situation, unit, stale) if recon and situation.habits.guesses else None
        )
        if unseen and is_armed(rules, unit) and not (lookout and unit.status == "explored"):
            situation.assign(unit, Explore(), pace if recon else "advance")
        elif lookout is not None:
            situation.assign(unit, Move((lookout,)), "screen")
        else:
            _guard_nearest_city(situation, unit, room)


def _refuge_for(situation: Situation, unit: Unit) -> Tile | None:
    """Return where a Scout should run to, if enemy troops could attack it next turn."""
    kinds, distance = situation.rules.units, situation.distance
    hunters = [enemy.unit for enemy in situation.intel.enemies] if situation.habits.screens else []
    hunters = [each for each in hunters if "recon" not in kinds[each.type].abilities]

    def margin(tile: Tile) -> int:
        gaps = (distance(tile, h.tile) - kinds[h.type].move - kinds[h.type].range for h in hunters)
        return min(1, *gaps)

    if not hunters or margin(unit.tile) > 0:
        return None
    kind, home = kinds[unit.type], situation.nearest(unit.tile, situation.cities)
    ground = TileSet.of(situation.picture.grid, (unit.tile,)).grown(kind.move - 1)
    ground &= situation.geography.known_area(unit.tile, kind.gait)
    options = ground - TileSet.union(ground.grid, situation.picture.threat())
    toward = unit.tile if home is None else home
    return max(options, key=lambda tile: (margin(tile), -distance(tile, toward)), default=None)


def _observation_hex(situation: Situation, unit: Unit, stale: list[Tile]) -> Tile | None:
    """Return a hex in sight of the nearest safe `stale` city, and remove it from that list."""
    habits, sight = situation.habits, situation.rules.units[unit.type].sight
    quiet = (
        t
        for t in stale
        if situation.may_walk(unit, t) and not situation.threat_to(t, habits.threat_range)
    )
    if (place := situation.nearest(unit.tile, quiet)) is None:
        return None
    stale.remove(place)
    return situation.nearest_safe_hex(
        unit, TileSet.of(situation.picture.grid, (place,)).grown(sight)
    )


def _guard_nearest_city(situation: Situation, unit: Unit, room: dict[Tile, int]) -> None:
    """Send an idle unit to guard a city.

    One place in the city is kept free for new units. Guards that do not fit gather around it.
    """
    command = situation.rules.command
    kept = unit.posture.centre if isinstance(unit.posture, Defend) else None
    homes = [tile for tile in room if situation.may_walk(unit, tile)]
    post = kept if kept in homes else situation.nearest(unit.tile, homes)
    if post is None:
        situation.assign(unit, None)
    elif room[post]:
        room[post] -= 1
        situation.assign(
            unit, Defend(post, command.defend_radius), None if post == kept else "advance"
        )
    elif 0 < situation.distance(unit.tile, post) <= command.rally_radius:
        situation.assign(unit, Defend(unit.tile, 1))
    else:
        situation.assign(unit, Rally(post), "advance")
