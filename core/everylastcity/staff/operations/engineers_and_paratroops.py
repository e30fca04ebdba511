"""Jobs for Engineers and Paratroops. Those with no special job fight as normal troops."""

from everylastcity.command.postures.air_missions import bases
from everylastcity.command.routing.pathfinding import find_route
from everylastcity.content.terrain_bits import AIRFIELD, FORT, WATCHTOWER
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Build, Drop
from everylastcity.rules.movement import entry_cost
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.staff.shared_ai_planning_state import Situation

_ROAD_HEXES_PER_JOB = 3


def assign_engineers(situation: Situation) -> None:
    """Have each Engineer finish its job, or else start the first one that is needed."""
    for unit in list(situation.free.values()):
        if has_ability(situation.rules, unit, "engineer") and not unit.detachment:
            job = unit.posture if isinstance(unit.posture, Build) else None
            jobs = (find(situation, unit) for find in (_airfield, _fort, _road, _watchtower))
            job = job or next(filter(None, jobs), None)
            if job and not situation.threat_to(job.sites[0], 1):
                situation.assign(unit, job, "advance")


def _airfield(situation: Situation, unit: Unit) -> Build | None:
    """Return a job to build an Airfield near a main objective that no aircraft can reach."""
    picture, kinds = situation.picture, situation.rules.units
    radius = max((kinds[each.type].radius for each in situation.aircraft.values()), default=0)
    covered = bases(picture).grown(radius)
    aim = next((t for t in situation.memory.main if radius and t not in covered), None)
    site = None if aim is None else _site(situation, unit, aim, radius, AIRFIELD)
    return None if site is None else Build("airfield", (site,))


def _fort(situation: Situation, unit: Unit) -> Build | None:
    """Return a job to build a Fort on the enemy's side of a city that is long under threat."""
    view, before = situation.view, situation.memory.report
    forts = situation.picture.known_terrain.with_installation(FORT).grown()
    for each in before.operations if before else ():
        lasting = view.turn - each.since >= situation.habits.longest_muster
        if each.project == "defence" and lasting and each.place not in forts:
            enemy = situation.nearest(
                each.place, (enemy.unit.tile for enemy in situation.intel.enemies)
            )
            ring = _sites(situation, unit, each.place, 1, FORT)
            if enemy is not None and (site := situation.nearest(enemy, ring)) is not None:
                return Build("fort", (site,))
    return None


def _road(situation: Situation, unit: Unit) -> Build | None:
    """Return a job to build a Road on the next rough, supplied hexes toward the main objective."""
    picture, ground = situation.picture, situation.view.knowledge.ground
    aims = TileSet.of(
        picture.grid, (t for t in situation.memory.main if situation.may_walk(unit, t))
    )
    route = find_route(picture, unit, aims, "bold", into_goal=True) if aims else None
    rough = [
        tile
        for tile in route or ()
        if tile in picture.supply.supplied
        and tile not in picture.knowledge.cities
        and (entry_cost(situation.rules, "foot", ground[tile]) or 0)
        > situation.rules.land.road_cost
    ]
    return Build("road", tuple(rough[:_ROAD_HEXES_PER_JOB])) if rough else None


def _watchtower(situation: Situation, unit: Unit) -> Build | None:
    """Return a job to build a Watchtower in sight of the city that most needs scouting."""
    sight = situation.rules.land.watchtower_sight
    watched = situation.picture.known_terrain.with_installation(WATCHTOWER).grown(sight)
    aim = next((tile for tile in situation.intel.stale if tile not in watched), None)
    site = None if aim is None else _site(situation, unit, aim, sight, WATCHTOWER)
    return None if site is None else Build("watchtower", (site,))


def _site(situation: Situation, unit: Unit, near: Tile, within: int, built: int) -> Tile | None:
    return situation.nearest(unit.tile, _sites(situation, unit, near, within, built))


def _sites(situation: Situation, unit: Unit, near: Tile, within: int, built: int) -> TileSet:
    picture = situation.picture
    area = TileSet.of(picture.grid, (near,)).grown(within) & situation.geography.known_area(
        unit.tile
    )
    return (
        (area & picture.supply.supplied)
        - picture.known_terrain.cities
        - picture.known_terrain.with_installation(built)
    )


def assign_paratroops(situation: Situation) -> None:
    """Drop Paratroops on a target city that is seen to be empty, or on an unguarded Depot."""
    picture, rules = situation.picture, situation.rules
    jumpers = [unit for unit in situation.free.values() if has_ability(rules, unit, "airborne")]
    if not jumpers:
        return
    zones = [
        *(each.tile for each in situation.objectives if each.tile not in picture.knowledge.seen),
        *(unit.tile for unit in picture.believed.values() if has_ability(rules, unit, "depot")),
    ]
    zones = [tile for tile in zones if not picture.field.defender(tile, picture.seat)]
    for unit in jumpers:
        if unit.tile in bases(picture):
            radius = rules.units[unit.type].radius
            zone = next((t for t in zones if 2 < situation.distance(unit.tile, t) <= radius), None)
            if zone is not None:
                zones.remove(zone)
                situation.assign(unit, Drop(zone), "advance")
                situation.record_operation("raid", zone, "striking", 0, [unit])
