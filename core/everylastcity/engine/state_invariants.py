"""Checks the conditions that hold in every valid state. A loaded state is checked first."""

from collections.abc import Iterable, Iterator

from everylastcity.command.orders.validate import OrderValidator
from everylastcity.command.postures.definitions import inability
from everylastcity.content.ruleset_schema import INDUSTRY, Ruleset
from everylastcity.content.terrain_bits import (
    AIRFIELD,
    INSTALLATIONS,
    TERRAIN_BITS,
    TERRAINS,
    is_water,
)
from everylastcity.content.unit_schema import Ability
from everylastcity.content.victory_schema import OBJECTIVES, ULTIMATUM
from everylastcity.engine.world_map import World
from everylastcity.protocol.city_standing_orders import MAX_POLICIES
from everylastcity.protocol.events import Fought
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.orders import RealmOrder, SetDefault, SetDoctrine, SetTheatre
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import ExtendSupply, Govern, Posture, Rally, places_of
from everylastcity.rules.movement import entry_cost
from everylastcity.rules.nations import nation_of
from everylastcity.rules.prices import is_cadre
from everylastcity.rules.unit_capabilities import full_strength, has_ability
from everylastcity.sim.script_state import ScriptState
from everylastcity.sim.state import SeatState, State, unit_key

#: The jobs that a new unit gets without an order, and the ability that it needs for each.
_FIRST_JOBS: dict[type, Ability] = {Govern: "govern", ExtendSupply: "depot", Rally: "combat"}


class BrokenStateError(ValueError):
    """The state could not occur in any game. The message says what is wrong."""


def check_invariants(rules: Ruleset, world: World, state: State) -> None:
    """Raise `BrokenStateError` for the first broken invariant, if there is one."""
    for faults in (
        _world_faults(world),
        _installation_faults(world, state),
        _city_faults(rules, world, state),
        _all_unit_faults(rules, world, state),
        _score_faults(rules, world, state),
        _script_faults(rules, world, state.script or ScriptState()),
    ):
        _raise_first(faults)
    for seat, side in enumerate(state.seats):
        _raise_first(
            f"seat {seat} {fault}" for fault in _knowledge_faults(rules, world, state, side)
        )


def _raise_first(faults: Iterable[str]) -> None:
    for fault in faults:
        raise BrokenStateError(fault)


def _world_faults(world: World) -> Iterator[str]:
    grid, atlas = world.grid, world.atlas
    if not len(world.surface) == len(world.rivers) == sum(atlas.region_runs[1::2]) == grid.size:
        yield "the map's layers do not match its size"
    if any(code & TERRAIN_BITS >= len(TERRAINS) for code in dict.fromkeys(world.surface)):
        yield "the map has an unknown terrain"
    if not all(0 <= region < len(atlas.regions) for region in atlas.region_runs[::2]):
        yield "the map has an unknown Region"
    places = [site.tile for site in world.sites] + [mark.tile for mark in atlas.landmarks]
    if not all(map(grid.contains, places + [region.capital for region in atlas.regions])):
        yield "a place is off the map"
    homes = [tile for home in world.homelands for tile in (home.capital, *home.claims)]
    sites = [site.tile for site in world.sites]
    if any(tile not in sites or homes.count(tile) > 1 for tile in homes):
        yield "a Homeland has a city that is not its own"


def _installation_faults(world: World, state: State) -> Iterator[str]:
    for tile, bits in state.built.items():
        if not world.grid.contains(tile) or is_water(world.ground(tile)):
            yield f"an Installation at hex {tile} is not on land"
        if bits & ~sum(INSTALLATIONS.values()):
            yield f"hex {tile} has an unknown Installation"


def _city_faults(rules: Ruleset, world: World, state: State) -> Iterator[str]:
    held = [pair for owner in state.owners() for pair in state.forces_of(owner).cities.items()]
    if sorted((*(tile for tile, _ in held), *state.ruins)) != sorted(s.tile for s in world.sites):
        yield "the cities that are held are not those on the map"
    for owner in state.owners():
        forces, nation = state.forces_of(owner), nation_of(rules, owner)
        if forces.nation != nation or any(each.nation != nation for each in forces.cities.values()):
            yield f"seat {owner} or one of its cities has a nation that the seat does not play"
    for tile, city in held:
        if tile != city.tile:
            yield f"the city at hex {tile} says that it is at hex {city.tile}"
        items = [*(item for item in city.queue if item != INDUSTRY), *(h.type for h in city.hulls)]
        if any(item not in rules.units for item in items):
            yield f"the city at hex {tile} builds an unknown type"
        # If queues hold one item, losing a Doctrine replaces that item while the price stays
        # locked.
        replaced = rules.economy.longest_queue == 1
        if city.locked and not (city.queue and (replaced or is_cadre(rules, city.queue[0]))):
            yield f"the city at hex {tile} has locked a price, but builds no Cadre"
        if any(trait not in rules.traits for trait in city.traits):
            yield f"the city at hex {tile} has an unknown trait"
        if city.industry > len(rules.economy.industry):
            yield f"the city at hex {tile} has an unknown level of Industry"
        if city.homeland is not None and not 0 <= city.homeland < len(state.seats):
            yield f"the city at hex {tile} is in the Homeland of no seat"
    for seat, side in enumerate(state.seats):
        yield from (f"seat {seat} {fault}" for fault in _policy_faults(rules, world, side))


def _score_faults(rules: Ruleset, world: World, state: State) -> Iterator[str]:
    keys, chosen = [each.key for each in rules.victory.tracks], [g.track for g in state.goals]
    if any(key not in keys for key in chosen):
        yield "the game is played for an unknown Track"
    if state.outcome and state.outcome.track not in (*keys, ULTIMATUM, OBJECTIVES):
        yield "the game was won on an unknown Track"
    seats = (None, *range(len(state.seats)))
    if state.outcome and state.outcome.winner not in seats:
        yield "the game was won by no seat of its own"
    for seat, side in enumerate(state.seats):
        if [track.name for track in side.tracks if track.name != ULTIMATUM] != chosen:
            yield f"seat {seat} does not have the game's Tracks"
        places = [tile for track in side.tracks for tile in track.pillars]
        if not all(
            map(world.grid.contains, (*places, *(t for g in state.goals for t in g.places)))
        ):
            yield "a Track rests on a hex that is off the map"
        if side.occupier not in seats or side.occupier == seat:
            yield f"seat {seat} has an impossible occupier"


def _script_faults(rules: Ruleset, world: World, script: ScriptState) -> Iterator[str]:
    if any(each.type not in rules.units for each in (*script.lost, *script.evacuated)):
        yield "the script has counted units of an unknown type"
    if not all(world.grid.contains(t) for each in script.objectives.values() for t in each.met):
        yield "an objective rests on a hex that is off the map"


def _policy_faults(rules: Ruleset, world: World, side: SeatState) -> Iterator[str]:
    forces = side.forces
    bound = [*forces.convoys]
    for city in forces.cities.values():
        bound += [*city.drafts, *(h.bound_for for h in city.hulls if h.bound_for is not None)]
    if any(tile not in forces.cities for tile in bound):
        yield "raises Militia for a city that it does not hold"
    tasks = [task for formation in forces.formations.values() for task in formation.tasks]
    places = [tile for task in tasks for tile in places_of(task.posture)]
    if not all(map(world.grid.contains, (*places, *(site.tile for site in forces.worksites)))):
        yield "has a Formation or a worksite off the map"
    if any(not 0 <= number < MAX_POLICIES for number in forces.formations):
        yield "has a misnumbered Formation"
    validator = OrderValidator(rules, world.grid, forces, side.knowledge)
    policies: list[RealmOrder] = [SetDefault(default) for default in forces.defaults]
    policies += [SetTheatre(*each) for each in forces.theatres.items()]
    policies += [SetDoctrine(*each) for each in forces.doctrines.items()]
    if any(map(validator.refusal, policies)):
        yield "has a Theatre, Doctrine or default that no order could set"


def _all_unit_faults(rules: Ruleset, world: World, state: State) -> Iterator[str]:
    holder = {tile: owner for owner in state.owners() for tile in state.forces_of(owner).cities}
    crowd: dict[int, int] = {}
    roomy = dict.fromkeys((*holder, *state.ruins) if _overfills_cities(rules) else ())
    for owner in state.owners():
        forces = state.forces_of(owner)
        for number, unit in forces.units.items():
            name = f"unit {number} of seat {owner}"
            if (unit.id, unit.owner) != (number, owner) or number >= forces.next_id:
                yield f"{name} is misnumbered"
            yield from (f"{name} {fault}" for fault in _unit_faults(rules, world, state, unit))
            if holder.setdefault(unit.tile, owner) != owner:
                yield f"{name} shares a hex with an enemy"
            at_sea = rules.units[unit.type].gait == "ship" and unit.tile not in forces.cities
            counts = unit.aboard is None and (at_sea or has_ability(rules, unit, "combat"))
            crowd[unit.tile] = crowd.get(unit.tile, 0) + counts
            if crowd[unit.tile] > rules.land.stack and unit.tile not in roomy:
                yield f"{name} is on an overfull hex"


def _overfills_cities(rules: Ruleset) -> bool:
    """Return whether a combat unit can be created in a full city under these rules.

    Militia and a scenario's Cadre are created regardless of room, and a pack may make them combat
    units.
    """
    kinds = (kind.abilities for kind in rules.units.values())
    return any("combat" in each and ("garrison" in each or "govern" in each) for each in kinds)


def _is_first_job(rules: Ruleset, unit: Unit, job: Posture) -> bool:
    """Return whether `job` is one that the unit can get automatically when it is created.

    Such a job is valid even on a unit that is neutral or cannot move.
    """
    ability = _FIRST_JOBS.get(type(job))
    return ability is not None and has_ability(rules, unit, ability)


def _unit_faults(rules: Ruleset, world: World, state: State, unit: Unit) -> Iterator[str]:
    if unit.type not in rules.units:
        yield "is of an unknown type"
    forces = state.forces_of(unit.owner)
    jobs = [job for job in (unit.posture, unit.job, *(task.posture for task in unit.stack)) if job]
    places = [unit.tile, unit.anchor or 0, *unit.route, *(deed.tile for deed in unit.deeds)]
    if unit.response and unit.response.place is not None:
        places.append(unit.response.place)
    if not all(map(world.grid.contains, (*places, *(t for job in jobs for t in places_of(job))))):
        yield "is off the map, or bound there"
    yield from _placement_faults(rules, world, state, unit)
    ordered = [job for job in jobs if not _is_first_job(rules, unit, job)]
    if any(inability(rules, forces, unit, job) not in (None, "claims_only") for job in ordered):
        yield "has a job that it cannot do"
    if unit.formation not in (None, *forces.formations) or (
        unit.in_step and unit.formation is None
    ):
        yield "is in no known Formation"
    if unit.surfaced and not has_ability(rules, unit, "submerge"):
        yield "has surfaced, but cannot submerge"
    if unit.owner == NEUTRAL and (ordered or not has_ability(rules, unit, "garrison")):
        yield "is neutral, but no garrison"
    if unit.strength > full_strength(unit):
        yield "is over strength"
    if (unit.stance is not None) != has_ability(rules, unit, "combat"):
        yield "has the wrong kind of Stance"
    if unit.emplaced and not has_ability(rules, unit, "depot"):
        yield "is emplaced, but no Depot"
    if unit.dug_in and unit.stance != "hold":
        yield "is dug in, but not on Hold"


def _placement_faults(rules: Ruleset, world: World, state: State, unit: Unit) -> Iterator[str]:
    forces = state.forces_of(unit.owner)
    ground = world.ground(unit.tile) | state.built.get(unit.tile, 0)
    kind, in_city = rules.units[unit.type], unit.tile in forces.cities
    if unit.aboard is not None:
        ship = forces.units.get(unit.aboard)
        if ship is None or ship.tile != unit.tile or ship.type not in rules.units:
            yield "is aboard a ship that is not there"
            return
        others = (rules.units.get(u.type) for u in forces.units.values() if u.aboard == ship.id)
        load, hull = (
            sum(bool(k and k.domain == kind.domain) for k in others),
            rules.units[ship.type],
        )
        if kind.gait == "fixed" or load > {"land": hull.carries, "air": hull.hangar}.get(
            kind.domain, 0
        ):
            yield "is aboard a ship that has no berth for it"
    elif kind.gait == "fixed":
        # Razing a city removes only its garrison, so other fixed units may remain in the ruins.
        in_ruins = unit.tile in state.ruins and "garrison" not in kind.abilities
        sent = unit.posture and not _is_first_job(rules, unit, unit.posture)
        if sent or not (in_city or in_ruins):
            yield "cannot leave its city"
    elif kind.gait == "air":
        if not in_city and not ground & AIRFIELD:
            yield "is at no base"
    elif entry_cost(rules, kind.gait, ground) is None and not (in_city and kind.gait == "ship"):
        yield "stands where it cannot"


def _knowledge_faults(rules: Ruleset, world: World, state: State, side: SeatState) -> Iterator[str]:
    known, grid = side.knowledge, world.grid
    if any(
        not grid.contains(tile)
        or world.ground(tile) != ground & ~(state.built.get(tile, 0) & ~world.ground(tile))
        for tile, ground in known.ground.items()
    ):
        yield "has a false Terrain Record"
    if sorted((*known.sight, *known.seen)) != sorted(known.ground):
        yield "has not dated its Terrain Record"
    owners = state.owners()
    if any(tile not in known.ground or c.owner not in owners for tile, c in known.cities.items()):
        yield "knows of a city that cannot be"
    if any(trait not in rules.traits for city in known.cities.values() for trait in city.traits):
        yield "knows of an unknown trait"
    fought_at = [tile for each in known.battles.values() for tile in (each.origin, each.tile)]
    fought_at += [each.defender.tile for each in side.events if isinstance(each, Fought)]
    if not all(map(grid.contains, fought_at)):
        yield "remembers a battle off the map"
    if sorted(side.subjects) != sorted(known.contacts):
        yield "has a Contact with no subject"
    if len(dict.fromkeys(side.subjects.values())) != len(side.subjects):
        yield "has two Contacts with one subject"
    places = {unit_key(unit): unit.tile for unit in state.units()}
    for number, contact in known.contacts.items():
        kind = rules.units.get(contact.type or "")
        typed = contact.type is None or (kind is not None and kind.domain == contact.domain)
        graded = contact.detail is None or contact.detail.grade < len(rules.clash.grades)
        owned = contact.owner is None or contact.owner in owners
        if not (
            number == contact.id and grid.contains(contact.tile) and typed and graded and owned
        ):
            yield f"has an impossible Contact {number}"
        if contact.live and places.get(side.subjects[number]) != contact.tile:
            yield f"sees Contact {number} where it is not"
