"""Plans the AI's sea invasions: which troops cross, in which ships, and to which beach."""

from collections.abc import Iterator, Sequence

from everylastcity.content.ruleset_schema import FULL, WHOLE
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Defend, Explore, Invade, Rally
from everylastcity.rules.unit_capabilities import can_capture, domain_of, has_ability
from everylastcity.staff.operations.command_of_the_sea import is_crossing_safe
from everylastcity.staff.operations.defence_of_capital import capital_of, home_guard
from everylastcity.staff.operations.garrisons_and_rest import is_needed_to_govern
from everylastcity.staff.operations.island_guards import island_guard, island_posts
from everylastcity.staff.operations.overseas_destinations import (
    Voyage,
    cadre_voyages,
    is_contested,
    troop_voyages,
    urgent_voyages,
)
from everylastcity.staff.operations.rivals_overseas import seems_island
from everylastcity.staff.shared_ai_planning_state import SeaCrossing, Situation

#: The search for voyages stops after this many that cannot sail yet.
_MAX_UNMET = 4


def continue_invasions(situation: Situation) -> None:
    """Continue each invasion that is under way. One that is stuck abandons its beach."""
    memory, turn = situation.memory, situation.view.turn
    parties: dict[Tile, list[Unit]] = {}
    for unit in (*situation.free.values(), *situation.cargo.values(), *_transports(situation)):
        if isinstance(unit.posture, Invade):
            parties.setdefault(unit.posture.beach, []).append(unit)
    stalled, memory.stalled = memory.stalled, {}
    memory.shunned = {beach: until for beach, until in memory.shunned.items() if until > turn}
    for beach, party in parties.items():
        idle = 0 if any(unit.deeds for unit in party) else stalled.get(beach, 0) + 1
        if situation.capital_attackers and not _is_needed_on(
            situation, situation.geography.known_area(beach)
        ):
            continue
        if idle > situation.habits.longest_muster:
            memory.shunned[beach] = turn + situation.habits.long_memory
        else:
            memory.stalled[beach] = idle
            _continue_invasion(situation, beach, party)
    for ship in _transports(situation):
        if cargo := _cargo_of(situation, ship):
            _find_new_beach(situation, ship, cargo)


def _continue_invasion(situation: Situation, beach: Tile, party: list[Unit]) -> None:
    """Renew an invasion's orders.

    Troops still ashore drop out if there is no ship, or if a rival has a city on their own land.
    No new wave loads while the crossing is unsafe.
    """
    ships = [unit for unit in party if unit.id in situation.ships]
    laden = [ship for ship in ships if _cargo_of(situation, ship)]
    there = situation.geography.known_area(beach)
    waiting = [
        unit
        for unit in party
        if ships
        and unit.id in situation.free
        and unit.tile not in there
        and not _is_needed_on(situation, situation.geography.known_area(unit.tile))
    ]
    if (
        waiting
        and not laden
        and not is_crossing_safe(situation, waiting[0].tile, beach, opposed=False)
    ):
        return
    fetching = _ships_for(situation, waiting, [ship for ship in ships if ship not in laden])
    cargo = [unit for ship in laden for unit in _cargo_of(situation, ship)]
    _order_invasion(situation, beach, [*laden, *fetching, *cargo, *waiting])


def _is_needed_on(situation: Situation, land: TileSet) -> bool:
    """Return whether a rival has a city on a land, or endangers the seat's capital there."""
    capital = capital_of(situation) if situation.capital_attackers else None
    return (capital is not None and capital in land) or is_contested(situation, land)


def _find_new_beach(situation: Situation, ship: Unit, cargo: list[Unit]) -> None:
    """Send a loaded ship to a beach near a city that its troops can take, or else home."""
    might = sum(situation.might_of(unit) for unit in cargo)
    homes = sorted(situation.view.forces.cities, key=lambda t: situation.distance(t, ship.tile))
    places = [*(each.tile for each in situation.objectives if might and each.need <= might), *homes]
    if situation.capital_attackers and (capital := capital_of(situation)) is not None:
        places.insert(0, capital)
    sea = situation.geography.sea(ship.tile)
    for place in places:
        if (beach := _beach_for(situation, place, sea)) is not None:
            _order_invasion(situation, beach, [ship, *cargo])
            return


def race_overseas(situation: Situation) -> None:
    """Ship a party to a rich neutral land before the troops are given cities on their own."""
    forces, capital = situation.view.forces, capital_of(situation)
    whole = all(tile in forces.cities for tile in forces.homeland)
    if not (situation.habits.races and whole) or capital is None or situation.capital_attackers:
        return
    for land, units in situation.free_by_land() if _transports(situation) else ():
        troops = [unit for unit in units if can_capture(situation.rules, unit, claimed=False)]
        if troops and capital in land and seems_island(situation, troops[0].tile):
            home = situation.geography.known_area(troops[0].tile)
            _load_ships(situation, troops, urgent_voyages(situation, home))


def start_invasions(situation: Situation) -> None:
    """Ship overseas the troops, Cadre and Depots that are not needed on their land."""
    rules, cities = situation.rules, situation.view.forces.cities
    lands = [
        (land, units, _spare_troops(situation, units)) for land, units in situation.free_by_land()
    ]
    for _, _, troops in lands:
        _post_guard(situation, troops)
    if not (_transports(situation) or any(city.port for city in cities.values())):
        for troops in (troops for _, _, troops in lands if troops):
            _note_waiting(situation, troops, [])
        return
    for land, units, _ in lands:
        raw = sum(city.integration < FULL and city.tile in land for city in cities.values())
        cadre = [unit for unit in units if has_ability(rules, unit, "govern")]
        for unit in [unit for unit in cadre if unit.status == "no_work"] if raw else cadre:
            _load_ships(situation, [unit], cadre_voyages(situation))
    for land, units, troops in sorted(lands, key=lambda each: -len(each[2])):
        if troops:
            depots = [u for u in units if has_ability(rules, u, "depot") and not u.emplaced]
            voyages = troop_voyages(situation, land, troops[0].tile)
            _note_waiting(situation, troops, _load_ships(situation, troops, voyages, depots[:1]))


def _spare_troops(situation: Situation, units: list[Unit]) -> list[Unit]:
    """Return the troops that may leave. One stays while its land is not fully explored."""
    troops = [unit for unit in units if can_capture(situation.rules, unit, claimed=False)]
    troops = [unit for unit in troops if not is_needed_to_govern(situation, unit)]
    if troops and situation.geography.frontier(troops[0].tile) & situation.operating_area:
        troops.remove(min(troops, key=lambda unit: unit.posture != Explore()))
    return troops


def _post_guard(situation: Situation, troops: list[Unit]) -> None:
    """Take an island's guard out of its spare troops, and gather it round the capital there."""
    if not troops or not seems_island(situation, troops[0].tile):
        return
    land = situation.geography.known_area(troops[0].tile)
    soldiers = [unit for unit in troops if not has_ability(situation.rules, unit, "govern")]
    if (post := next(filter(land.__contains__, island_posts(situation)), None)) is not None:
        guard = island_guard(situation, post, soldiers)
    elif (post := capital_of(situation)) is not None:
        guard = home_guard(situation, land, soldiers)
    else:
        return
    for unit in guard:
        troops.remove(unit)
        there = situation.distance(unit.tile, post) <= situation.rules.command.rally_radius
        situation.assign(
            unit, Defend(unit.tile, 1) if there else Rally(post), None if there else "advance"
        )


def _load_ships(
    situation: Situation, units: list[Unit], voyages: Iterator[Voyage], depots: Sequence[Unit] = ()
) -> list[tuple[Voyage, list[Tile]]]:
    """Load the idle ships for each voyage in turn. Depots go with an opposed one.

    Return the voyages that still want units, each with the seat's ports on its sea.
    """
    geography, start = situation.geography, units[0].tile
    coast, unmet = geography.known_area(start).grown(), []
    ports = [t for t, city in situation.view.forces.cities.items() if city.port]
    for voyage in voyages:
        shore = geography.known_area(voyage.place).grown()
        idle = [s for s in _transports(situation) if _sea_connects(situation, s.tile, coast, shore)]
        yards = [tile for tile in ports if _sea_connects(situation, tile, coast, shore)]
        if not idle and not yards:
            continue
        sea = geography.sea(idle[0].tile if idle else yards[0])
        if (beach := _beach_for(situation, voyage.place, sea)) is None:
            continue
        left = [unit for unit in units if unit.id in situation.free]
        party = _party_for(situation, voyage, beach, left, idle)
        if party and is_crossing_safe(situation, start, beach, opposed=voyage.opposed):
            ships = _ships_for(situation, party, idle)
            berths = sum(situation.rules.units[ship.type].carries for ship in ships)
            if voyage.opposed and depots:
                party, depots = [*party[: berths - len(depots)], *depots], ()
            _order_invasion(situation, beach, [*party, *ships])
            if len(party) >= len(left) or not voyage.opposed:
                continue
        unmet.append((voyage, yards))
        if len(unmet) == _MAX_UNMET:
            break
    return unmet


def _party_for(
    situation: Situation, voyage: Voyage, beach: Tile, units: list[Unit], ships: list[Unit]
) -> list[Unit]:
    """Return the units to send on a voyage now, or none if they would be too few."""
    if not ships or not units:
        return []
    kinds = situation.rules.units
    berths = sum(kinds[ship.type].carries for ship in ships)
    quay = min(ships, key=lambda ship: situation.distance(ship.tile, units[0].tile)).tile
    # A small party is mostly on foot, since it has to garrison what it takes.
    riding = 0 if voyage.opposed else situation.rules.sea.muster_radius

    def remoteness(unit: Unit) -> int:
        return situation.distance(unit.tile, quay) + riding * (kinds[unit.type].gait != "foot")

    party = sorted(units, key=remoteness)
    party = party[: min(berths, voyage.max_units)]
    might = sum(situation.might_of(unit) for unit in party)
    if situation.picture.field.defender(beach, situation.view.seat):
        might = might * situation.rules.sea.landing_attack // WHOLE
    least = min(kinds[ship.type].carries for ship in ships) - 1 if voyage.opposed else 1
    enough = len(party) >= least and might >= voyage.need
    return party if enough or len(party) >= situation.habits.largest_wave else []


def _note_waiting(
    situation: Situation, troops: list[Unit], unmet: list[tuple[Voyage, list[Tile]]]
) -> None:
    """Record the crossing for the troops that are left, and gather them at its port."""
    left, habits = [unit for unit in troops if unit.id in situation.free], situation.habits
    land = situation.geography.known_area(troops[0].tile)
    if not unmet:
        if left and seems_island(situation, left[0].tile):
            situation.crossings.append(
                SeaCrossing(land, (), len(left), habits.landing_party, False)
            )
        return
    voyage, ports = max(unmet, key=lambda each: each[0].opposed)
    wanted = min(habits.largest_wave, sum(each.max_units for each, _ in unmet))
    situation.crossings.append(SeaCrossing(land, tuple(ports), len(left), wanted, voyage.opposed))
    port = situation.nearest(voyage.place, (tile for tile in ports if tile in land))
    situation.home_port = port if situation.home_port is None else situation.home_port
    if port is not None:
        for unit in left:
            there = situation.distance(unit.tile, port) <= habits.relief_range
            situation.assign(
                unit, Defend(unit.tile, 1) if there else Rally(port), None if there else "advance"
            )


def _sea_connects(situation: Situation, tile: Tile, coast: TileSet, shore: TileSet) -> bool:
    sea = situation.geography.sea(tile)
    return bool(sea & coast and sea & shore)


def _beach_for(situation: Situation, place: Tile, sea: TileSet) -> Tile | None:
    """Return the best landing hex on `sea` for a place: near it, and away from the enemy."""
    picture, distance = situation.picture, situation.distance
    shore = situation.geography.known_area(place) & sea.grown()
    shore -= TileSet.of(picture.grid, situation.memory.shunned).grown()
    held, watched = picture.threat()
    rough = shore - picture.known_terrain.passable("vehicle")
    in_use = [job.task.beach for job in situation.jobs.values() if isinstance(job.task, Invade)]

    def cost(tile: Tile) -> int:
        hazard = 3 * (tile in held) + (tile in watched) + 2 * (tile in rough)
        return distance(tile, place) + hazard - 2 * (tile in in_use)

    return min(shore, key=cost, default=None)


def _ships_for(situation: Situation, troops: list[Unit], ships: list[Unit]) -> list[Unit]:
    """Return as many of the nearest ships as are needed to carry the troops."""
    if not troops or not ships:
        return []
    each = min(situation.rules.units[ship.type].carries for ship in ships)
    nearest = sorted(ships, key=lambda ship: situation.distance(ship.tile, troops[0].tile))
    return nearest[: ceil_div(len(troops), each)]


def _order_invasion(situation: Situation, beach: Tile, units: list[Unit]) -> None:
    if troops := [unit for unit in units if domain_of(situation.rules, unit) == "land"]:
        situation.fights_overseas |= is_contested(situation, situation.geography.known_area(beach))
        afloat = any(unit.aboard is not None for unit in troops)
        need = situation.threat_to(beach, situation.habits.relief_range)
        situation.record_operation(
            "invasion", beach, "striking" if afloat else "gathering", need, troops
        )
    for unit in units:
        situation.assign_in_formation(unit, Invade(beach), "advance" if unit.stance else None)


def _transports(situation: Situation) -> list[Unit]:
    return [ship for ship in situation.ships.values() if situation.rules.units[ship.type].carries]


def _cargo_of(situation: Situation, ship: Unit) -> list[Unit]:
    return [unit for unit in situation.cargo.values() if unit.aboard == ship.id]
