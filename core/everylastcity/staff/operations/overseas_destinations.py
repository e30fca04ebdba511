"""Lists the places overseas to which the AI could send troops, Cadre and Depots."""

from collections.abc import Iterator
from dataclasses import dataclass

from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import Seat
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Invade
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.staff.operations.advance_without_target import unexplored_goals
from everylastcity.staff.operations.defence_of_capital import capital_of
from everylastcity.staff.operations.island_guards import guard_wanted, island_posts
from everylastcity.staff.operations.rivals_overseas import disputed_capitals, seems_island
from everylastcity.staff.shared_ai_planning_state import Objective, Situation
from everylastcity.staff.unit_fighting_value import type_might


@dataclass(frozen=True, slots=True)
class Voyage:
    """A destination overseas, the might that must land together, and the most units to send.

    It is `opposed` if a rival has a city on that land.
    """

    place: Tile
    need: int
    max_units: int
    opposed: bool = False


def troop_voyages(situation: Situation, home: TileSet, start: Tile) -> Iterator[Voyage]:
    """Yield the voyages for the troops on one land, best first.

    First come the seat's own cities that are in danger and neutral lands, then the one rival land
    that it means to invade, and then unexplored coasts.
    """
    geography, habits = situation.geography, situation.habits
    abroad = [each for each in situation.objectives if each.tile not in home]
    abroad = [each for each in abroad if not geography.known_area(each.tile) & home]
    abroad.sort(key=lambda each: each.tile not in situation.operating_area)
    yield from _relief_voyages(situation, home)
    wars = []
    while abroad:
        land = geography.known_area(abroad[0].tile)
        cities = [abroad[0], *(each for each in abroad[1:] if each.tile in land)]
        abroad = [each for each in abroad[1:] if each.tile not in land]
        there, first = _might_on(situation, land), cities[0]
        if is_contested(situation, land):
            wars.append(_invasion(situation, start, land, cities))
        elif there <= sum(each.need for each in cities) or not _can_garrison(situation, land):
            party = max(habits.landing_party, ceil_div(first.need, _usual_might(situation)))
            yield Voyage(first.tile, first.need - there, party)
    wars.sort(key=lambda each: -each[0])
    situation.memory.landing_place = wars[0][1].place if wars else None
    yield from (voyage for _, voyage in wars[:1])
    if seems_island(situation, start) or not geography.frontier(start) & situation.operating_area:
        yield from _unknown_coasts(situation, home, start)


def urgent_voyages(situation: Situation, home: TileSet) -> Iterator[Voyage]:
    """Yield a voyage to the best neutral city overseas, if no city left at home is worth more.

    A rival could take that one first, while the cities of an island can wait.
    """
    values, geography = situation.city_values, situation.geography
    least = max((values[o.tile] for o in situation.objectives if o.tile in home), default=0)
    abroad = [o for o in situation.objectives if o.tile not in home and values[o.tile] >= least]
    for each in sorted(abroad, key=lambda each: -values[each.tile]):
        land = geography.known_area(each.tile)
        if not is_contested(situation, land) and _might_on(situation, land) < each.need:
            party = max(
                situation.habits.landing_party, ceil_div(each.need, _usual_might(situation))
            )
            yield Voyage(each.tile, each.need - _might_on(situation, land), party)
            return


def _relief_voyages(situation: Situation, home: TileSet) -> Iterator[Voyage]:
    """Yield a voyage to each own city overseas that needs troops.

    The enemy has landed there in greater force, or it is a disputed island with too small a guard.
    """
    habits, capital = situation.habits, capital_of(situation)
    if situation.capital_attackers and capital is not None and capital not in home:
        yield Voyage(capital, 0, habits.largest_wave)
    for tile in situation.cities:
        threat = 0 if tile in home else situation.threat_to(tile, habits.threat_range)
        land = situation.geography.known_area(tile)
        if threat and not is_contested(situation, land) and threat > _might_on(situation, land):
            yield Voyage(tile, threat - _might_on(situation, land), 2 * habits.landing_party)
    for tile in (tile for tile in island_posts(situation) if tile not in home):
        land = situation.geography.known_area(tile)
        if _might_on(situation, land) < guard_wanted(situation) and not is_contested(
            situation, land
        ):
            yield Voyage(tile, 0, habits.landing_party)


def _usual_might(situation: Situation) -> int:
    return max(1, type_might(situation.rules.units[situation.rules.economy.default_build]))


def _can_garrison(situation: Situation, land: TileSet) -> bool:
    """Return whether the troops on or bound for a land could garrison its largest neutral city."""
    rules, known = situation.rules, situation.view.knowledge.cities
    sizes = (known[each.tile].size for each in situation.objectives if each.tile in land)
    needed = max((rules.economy.cities[size].garrison for size in sizes), default=0)
    units = units_on_or_bound_for(situation, land)
    on_foot = sum(rules.units[u.type].gait == "foot" and bool(u.stance) for u in units)
    return on_foot * rules.occupation.foot_points >= needed


def _invasion(
    situation: Situation, start: Tile, land: TileSet, cities: list[Objective]
) -> tuple[int, Voyage]:
    """Return the voyage to a rival's land, after its merit.

    It lands at a city that the seat holds there, or else at the best one near the sea. A land where
    it has troops, that it chose last turn or that has no rival's capital has more merit.
    """
    habits, geography, kept = situation.habits, situation.geography, situation.memory.landing_place
    target = max(cities, key=lambda each: _landing_merit(situation, start, each))
    there, seen = _might_on(situation, land), _last_seen_on(situation, land)
    held = [t for t in situation.view.forces.cities if t in land and geography.is_near_sea(t)]
    distance = situation.distance
    held.sort(key=lambda tile: 2 * distance(start, tile) + distance(tile, target.tile))
    foothold = held[0] if held and there else None
    ratio = habits.landing_ratio if foothold is None else habits.reinforcing_ratio
    is_homeland = any(_has_capital(situation, land, seat) for seat in situation.intel.armies)
    ratio = ratio * habits.homeland_ratio // 100 if is_homeland else ratio
    need = max(seen, _defenders_of(situation, land)) * ratio // 100
    need = max(0, max(need, target.need if foothold is None else 0) - there)
    value = sum(situation.city_values[each.tile] for each in cities[: habits.landing_party])
    value += sum(situation.city_values[tile] for tile in held)
    value *= 100 + habits.steadiness * ((kept is not None and kept in land) + 2 * bool(there))
    value *= 100 if is_homeland else habits.island_value
    voyage = Voyage(target.tile if foothold is None else foothold, need, habits.largest_wave, True)
    return value // (need + habits.main_overhead), voyage


def _landing_merit(situation: Situation, start: Tile, city: Objective) -> int:
    """Return how well a city suits a landing: near, by the sea, in supply, and chosen before."""
    reasons = (
        situation.geography.is_near_sea(city.tile),
        city.tile in situation.operating_area,
        city.tile == situation.memory.landing_place,
    )
    voyage = situation.habits.lead_time + 1 + situation.distance(start, city.tile)
    merit = WHOLE * city.merit * (100 + 2 * situation.habits.steadiness * sum(reasons))
    return merit // (voyage * voyage)


def _defenders_of(situation: Situation, land: TileSet) -> int:
    """Estimate the rivals' might on a land, from its share of each one's known cities.

    The troops that were last seen on other lands cannot be there.
    """
    total, cities = 0, situation.view.knowledge.cities
    elsewhere = _last_seen_on(situation, TileSet.everything(land.grid) - land)
    for seat, army in situation.intel.armies.items():
        owned = [tile for tile, city in cities.items() if city.owner == seat]
        count = max(1, len(owned), situation.intel.city_count(seat))
        home = len(situation.view.forces.homeland) * _has_capital(situation, land, seat)
        share = army * min(count, max(home, sum(tile in land for tile in owned))) // count
        total += min(share, max(0, army - elsewhere))
    return total


def _last_seen_on(situation: Situation, land: TileSet) -> int:
    """Return the might of the troops whose Contacts are on a land, however old those are."""
    kinds, contacts = situation.rules.units, situation.view.knowledge.contacts
    there = (
        kinds[name] for n, name in situation.memory.dossier.items() if contacts[n].tile in land
    )
    return sum(type_might(kind) for kind in there if "combat" in kind.abilities)


def _might_on(situation: Situation, land: TileSet) -> int:
    return sum(map(situation.might_of, units_on_or_bound_for(situation, land)))


def _unknown_coasts(situation: Situation, home: TileSet, start: Tile) -> Iterator[Voyage]:
    """Yield voyages to partly explored lands that are large or may hold a capital.

    Ships can see a small island's cities without landing troops.
    """
    known_terrain, habits = situation.picture.known_terrain, situation.habits
    edges = (TileSet.everything(situation.picture.grid) - known_terrain.explored).grown()
    edges = (edges & known_terrain.explored & known_terrain.passable("foot")) - home
    lead = situation.nearest(start, unexplored_goals(situation))
    toward = start if lead is None else lead
    capitals = TileSet.of(edges.grid, (each.capital for each in situation.view.atlas.regions))
    capitals -= known_terrain.explored
    while edges:
        places = edges & situation.operating_area or edges
        place = min(places, key=lambda tile: situation.distance(tile, toward))
        land = situation.geography.known_area(place)
        edges -= land
        if (
            (len(land) >= habits.broad_land or land.grown(2) & capitals or not situation.objectives)
            and not any(each.tile in land for each in situation.objectives)
            and not units_on_or_bound_for(situation, land)
            and not is_contested(situation, land)
        ):
            yield Voyage(place, 0, habits.landing_party)


def cadre_voyages(situation: Situation) -> Iterator[Voyage]:
    """Yield voyages to safe, unsettled cities on lands with no Cadre, most valuable first."""
    rules, habits = situation.rules, situation.habits
    cities = situation.view.forces.cities.values()
    for city in sorted(cities, key=lambda city: -rules.economy.cities[city.size].works):
        if (
            city.integration < rules.economy.settled_at
            and not situation.threat_to(city.tile, habits.relief_range)
            and not any(
                has_ability(rules, unit, "govern")
                for unit in units_on_or_bound_for(
                    situation, situation.geography.known_area(city.tile)
                )
            )
        ):
            yield Voyage(city.tile, 0, 1)


def units_on_or_bound_for(situation: Situation, land: TileSet) -> list[Unit]:
    """Return the seat's mobile ground units that are on a land or sailing to it."""
    found = []
    for unit in situation.view.forces.units.values():
        job = situation.jobs.get(unit.id)
        place = job.task.beach if job and isinstance(job.task, Invade) else unit.tile
        if place in land and situation.rules.units[unit.type].gait in ("foot", "vehicle"):
            found.append(unit)
    return found


def is_contested(situation: Situation, land: TileSet) -> bool:
    """Return whether a rival has a known city on a land, or seems to have its capital there."""
    if any(each.rival and each.tile in land for each in situation.objectives):
        return True
    return any(_has_capital(situation, land, seat) for seat in situation.intel.armies)


def _has_capital(situation: Situation, land: TileSet, seat: Seat) -> bool:
    """Return whether a rival's capital is on a land, or a short and unexplored way from it.

    A land in the middle of the map is taken for a neutral one until it is seen not to be.
    """
    view, known_terrain = situation.view, situation.picture.known_terrain
    if seat >= len(view.atlas.regions):
        return False
    capital = view.atlas.regions[seat].capital
    if capital in view.knowledge.cities and view.knowledge.cities[capital].owner != seat:
        return False
    if any(tile in land for tile in disputed_capitals(situation)):
        return capital in land
    near = TileSet.of(land.grid, (capital,))
    ground = near.grown(situation.habits.homeland_radius) & known_terrain.passable("foot")
    return bool(near.connected(ground) & land)
