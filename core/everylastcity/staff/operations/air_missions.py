"""Assigns missions to the AI's aircraft and Flak."""

from itertools import chain

from everylastcity.command.postures.air_missions import transfer_range
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import (
    Defend,
    Embark,
    Explore,
    Intercept,
    Invade,
    Move,
    Posture,
    Rally,
    Recon,
    Refit,
    Strike,
    Take,
)
from everylastcity.rules.unit_capabilities import has_ability, is_armed
from everylastcity.staff.shared_ai_planning_state import Situation


def assign_flak(situation: Situation) -> None:
    """Send Flak to the last hex that was bombed, if it is reachable and clear of enemies."""
    raid, habits = situation.memory.raid, situation.habits
    if raid is None or situation.threat_to(raid.tile, 1):
        return
    for unit in list(situation.free.values()):
        if has_ability(situation.rules, unit, "flak"):
            ground = situation.geography.known_area(
                unit.tile, situation.rules.units[unit.type].gait
            )
            if raid.tile in ground and not situation.picture.field.is_foreign_city(
                raid.tile, unit.owner
            ):
                situation.assign_in_formation(
                    unit, Defend(raid.tile, habits.relief_range), "advance"
                )


def assign_aircraft(situation: Situation) -> None:
    """Give each aircraft a mission. Aircraft with the same mission share a Formation."""
    habits, exposed = situation.habits, _places_to_cover(situation)
    targets = _targets(situation) if situation.aircraft else []
    for unit in list(situation.aircraft.values()):
        least = habits.rested_at if unit.posture == Refit() else habits.rest_below
        if unit.strength < least:
            situation.assign(unit, Refit())
            continue
        if (haven := _safe_base(situation, unit)) is not None:
            situation.assign(unit, Move((haven,)))
            continue
        kind = situation.rules.units[unit.type]
        reach = _reachable_bases(situation, unit).grown(kind.radius)
        if (
            kind.air_attack
            and (place := next(filter(reach.__contains__, exposed), None)) is not None
        ):
            exposed.remove(place)
            situation.assign_in_formation(unit, Intercept(place))
        elif mission := _strike_mission(situation, unit, reach, targets) or _recon_mission(
            situation, unit, reach
        ):
            situation.assign_in_formation(unit, mission)
        else:
            situation.assign(unit, _idle_mission(situation, unit))


def _places_to_cover(situation: Situation) -> list[Tile]:
    """Return a place for each Fighter that is wanted against air strikes, most pressing first.

    Those are the last hex that was bombed, and the loaded ships at sea.
    """
    raid, habits, forces = situation.memory.raid, situation.habits, situation.view.forces
    if raid is None or situation.view.turn - raid.turn > habits.trust_turns:
        return []
    places = [raid.tile]
    for unit in forces.units.values():
        afloat = unit.aboard is not None and unit.tile not in forces.cities
        if afloat and all(
            situation.distance(unit.tile, place) > situation.rules.air.cover_radius
            for place in places
        ):
            places.append(unit.tile)
    return [place for place in places for _ in range(habits.escorts)]


def _safe_base(situation: Situation, unit: Unit) -> Tile | None:
    """Return a safe city for an aircraft if its base could be overrun, or else None."""
    habits, field = situation.habits, situation.picture.field
    threat = situation.threat_to(unit.tile, habits.relief_range) * habits.guesses
    held = sum(
        situation.defence_of(u, unit.tile)
        for u in field.stacks.get(unit.tile, ())
        if field.defends(u)
    )
    if threat <= held or unit.aboard is not None:
        return None
    cities = (
        tile for tile in _reachable_bases(situation, unit) if tile in situation.view.forces.cities
    )
    return situation.nearest(
        unit.tile, (t for t in cities if not situation.threat_to(t, habits.threat_range))
    )


def _reachable_bases(situation: Situation, unit: Unit) -> TileSet:
    return situation.geography.linked_bases(unit.tile, situation.rules.units[unit.type])


def _targets(situation: Situation) -> list[Tile]:
    """Return the hexes of visible enemies, nearest to the army's battles or goals first."""
    picture, distance = situation.picture, situation.distance
    fronts = [each.target for each in situation.engagements] or _fronts(situation)
    tiles = dict.fromkeys(
        enemy.tile
        for enemy in picture.believed.values()
        if picture.knowledge.contacts[enemy.id].live
        and (enemy.tile in fronts or situation.rules.units[enemy.type].gait != "fixed")
    )
    ranked = sorted(tiles, key=lambda t: (min((distance(t, f) for f in fronts), default=0), t))
    return [*_troop_ships(situation), *ranked]


def _troop_ships(situation: Situation) -> list[Tile]:
    """Return where enemy Transports were seen at sea last turn, the most damaged first."""
    view, kinds = situation.view, situation.rules.units
    contacts = (
        view.knowledge.contacts[n]
        for n, name in situation.memory.dossier.items()
        if kinds[name].carries
    )
    fresh = (each for each in contacts if each.seen >= view.turn - 1 and situation.habits.guesses)
    afloat = [each for each in fresh if each.tile not in view.knowledge.cities]
    return [each.tile for each in sorted(afloat, key=lambda each: each.thirds or 3)]


def _strike_mission(
    situation: Situation, unit: Unit, reach: TileSet, targets: list[Tile]
) -> Posture | None:
    """Return a Strike on the first target in range now, or else in range of a reachable base."""
    if not is_armed(situation.rules, unit):
        return None
    now = (tile for tile in targets if situation.picture.field.in_reach(unit, unit.tile, tile))
    target = next(chain(now, (tile for tile in targets if tile in reach)), None)
    return None if target is None else Strike(target)


def _recon_mission(situation: Situation, unit: Unit, reach: TileSet) -> Posture | None:
    """Return a Recon of a hidden goal of the army, or else of the stalest city in reach."""
    seen = situation.view.knowledge.seen
    hidden = [tile for tile in _fronts(situation) if tile in seen and tile in reach]
    if hidden:
        return Recon(hidden[0])
    if _has_more_to_see(situation, unit, unit.tile):
        return None
    stalest = next((tile for tile in situation.intel.stale if tile in reach), None)
    return None if stalest is None else Recon(stalest)


def _idle_mission(situation: Situation, unit: Unit) -> Posture | None:
    """Return a job for an aircraft that has no mission.

    In order of preference: board a Carrier, explore from its base, move to a city that it can
    explore from, or move toward the front.
    """
    if unit.aboard is not None:
        return None
    if (carrier := _carrier_for(situation, unit)) is not None:
        return Embark(carrier.id)
    if _has_more_to_see(situation, unit, unit.tile):
        return Explore()
    cities = [
        tile for tile in _reachable_bases(situation, unit) if tile in situation.view.forces.cities
    ]
    lookouts = (tile for tile in cities if _has_more_to_see(situation, unit, tile))
    if (lookout := situation.nearest(unit.tile, lookouts)) is not None:
        return Rally(lookout)
    aims = [*_fronts(situation), *(each.tile for each in situation.objectives)]
    base = situation.nearest(aims[0], cities) if aims else None
    return None if base is None or base == unit.tile else Rally(base)


def _carrier_for(situation: Situation, unit: Unit) -> Unit | None:
    """Return a Carrier that has room for an aircraft and is within its transfer range."""
    picture = situation.picture
    ships = (
        each for each in picture.forces.units.values() if situation.rules.units[each.type].hangar
    )
    hop = transfer_range(picture, unit)
    near = (ship for ship in ships if situation.distance(ship.tile, unit.tile) <= hop)
    return next((ship for ship in near if picture.field.free_berths(ship, unit) > 0), None)


def _has_more_to_see(situation: Situation, unit: Unit, base: Tile) -> bool:
    picture, radius = situation.picture, situation.rules.units[unit.type].radius
    return bool(TileSet.of(picture.grid, (base,)).grown(radius) - picture.known_terrain.explored)


def _fronts(situation: Situation) -> list[Tile]:
    """Return the cities and beaches that Formations are going to, main objectives first."""
    tasks = dict.fromkeys(job.task for job in situation.jobs.values())
    cities = [task.city for task in tasks if isinstance(task, Take)]
    beaches = [task.beach for task in tasks if isinstance(task, Invade)]
    return [*situation.memory.main, *cities, *beaches]
