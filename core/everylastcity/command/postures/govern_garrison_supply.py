"""The Postures behind the line: Govern, Garrison, Extend Supply and Raze."""

from collections.abc import Iterable
from dataclasses import replace

from everylastcity.command.knowledge.enemy_reach import (
    contacts_near,
    presses_on,
    reach_to_avoid,
)
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.knowledge.supply_lines import trace_supply
from everylastcity.command.orders.validate_city_orders import raze_refusal
from everylastcity.command.routing.move_toward_destination import go_to
from everylastcity.command.routing.pathfinding import find_route, route_limit
from everylastcity.command.routing.safe_ways import SafeWays
from everylastcity.command.unit_actions import Action, Emplace, Finish, RazeCity, Stand, Walk
from everylastcity.content.ruleset_schema import FULL
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import City, Unit
from everylastcity.protocol.postures import Explore, ExtendSupply, Garrison, Govern, Raze
from everylastcity.rules.city_stats import base_works
from everylastcity.rules.city_unrest_and_integration import garrison_needed, garrison_points
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.unit_capabilities import has_ability

#: A Cadre tries a route to each of this many best cities, and then to the nearest of the rest.
_MAX_CITIES_TRIED = 4


def govern(picture: Picture, unit: Unit, posture: Govern, allowance: MoveAllowance) -> Action:
    """Stay in a city until it is integrated, and then go to the most valuable next one."""
    cities = picture.forces.cities
    if posture.city is not None:
        if posture.city not in cities or cities[posture.city].integration == FULL:
            return Finish("arrived", Govern())
        if unit.tile == posture.city:
            return Stand("on_station")
        if allowance.spent:
            return Stand("marching")
        route = SafeWays(picture, unit).route_to((posture.city,))
        return Walk(route) if route else Finish("arrived", Govern())
    if allowance.spent and not allowance.moved and unit.status in ("no_work", "needs_escort"):
        return Stand(
            unit.status
        )  # It has looked for a city this turn, and looks again in the next.
    ways = SafeWays(picture, unit)
    raw = ungoverned(picture, unit)
    wanting = [city for city in raw if city.tile in ways.land]
    wanting.sort(key=lambda city: -_governing_value(picture, unit, city))
    tiles = tuple(city.tile for city in wanting)
    choices = [*((tile,) for tile in tiles[:_MAX_CITIES_TRIED]), tiles[_MAX_CITIES_TRIED:]]
    for choice in filter(None, choices):
        if unit.tile in choice:
            return Finish("arrived", Govern(unit.tile))
        if route := ways.route_to(choice):
            return Finish("arrived", Govern(route[-1]))
    barred = bool(raw) and ways.is_barred_by_enemy(tuple(city.tile for city in raw))
    # If it went home whenever the route closed, it would walk to and fro as an enemy came and went.
    stays = unit.tile in cities or allowance.spent or (barred and _can_wait(picture, unit))
    if not stays and (way := _withdraw(picture, unit, TileSet.of(picture.grid, cities), allowance)):
        return way
    return Stand("needs_escort" if barred else "no_work")


def _can_wait(picture: Picture, unit: Unit) -> bool:
    """Return whether a unit is supplied and has no known enemy near it outside a city."""
    return unit.supply == "supplied" and not any(
        contact.domain == "land" and contact.tile not in picture.knowledge.cities
        for contact in contacts_near(picture, unit.tile, picture.rules.command.alarm_radius)
    )


def _withdraw(
    picture: Picture, unit: Unit, haven: TileSet, allowance: MoveAllowance
) -> Walk | None:
    """Return a walk to `haven` for an unarmed unit that cannot do its job, if it needs one."""
    if not haven or unit.tile in haven or allowance.spent:
        return None
    route = find_route(picture, unit, haven, "escorted")
    return Walk(route) if route else None


def ungoverned(picture: Picture, unit: Unit) -> list[City]:
    """Return the cities not yet integrated that no other Cadre is in or is going to."""
    spoken_for = {
        other.posture.city if isinstance(other.posture, Govern) else other.tile: None
        for other in picture.roster().having("govern")
        if other.id != unit.id
    }
    rules, cities = picture.rules, picture.forces.cities
    raw = [c for c in cities.values() if c.integration < FULL and c.tile not in spoken_for]
    if unit.tile not in cities or cities[unit.tile].unrest <= rules.occupation.restless_over:
        return raw
    # A restless city loses Integration once its Cadre has gone. So the Cadre does not leave it for
    # a city that needs only one more turn.
    rates = {size: terms.integration_with_cadre for size, terms in rules.economy.cities.items()}
    return [c for c in raw if c.tile == unit.tile or FULL - c.integration > rates[c.size]]


def _governing_value(picture: Picture, unit: Unit, city: City) -> int:
    """Return the Works that a Cadre would gain in a city, per turn of travel and work."""
    left, rules = FULL - city.integration, picture.rules
    rate = max(1, rules.economy.cities[city.size].integration_with_cadre)
    turns = picture.grid.distance(unit.tile, city.tile) + left // rate + 1
    return FULL * left * base_works(rules, city).total // turns


def garrison(picture: Picture, unit: Unit, posture: Garrison, allowance: MoveAllowance) -> Action:
    """Stand in a city for as long as its garrison would be short without this unit."""
    cities = picture.forces.cities
    if posture.city is None:
        marchers = _marchers(picture)
        short = [
            tile
            for tile, city in cities.items()
            if _is_short(picture, unit, city, marchers.get(tile, ()))
        ]
        nearest = min(short, key=lambda t: picture.grid.distance(unit.tile, t), default=None)
        return Finish("relieved") if nearest is None else Finish("arrived", Garrison(nearest))
    if posture.city not in cities:
        return Finish("target_gone")
    if not is_short_without(picture, unit, cities[posture.city], counting_marchers=False):
        return Finish("relieved")
    if unit.tile == posture.city:
        return Stand("on_station")
    return go_to(picture, unit, posture.city, allowance)


def is_short_without(
    picture: Picture, unit: Unit, city: City, *, counting_marchers: bool = True
) -> bool:
    """Return whether a city's garrison is too small without this unit.

    Only its Militia and the other units that have Garrison for it are counted.
    """
    if not _is_short(picture, unit, city, ()):
        return False
    return not counting_marchers or _is_short(
        picture, unit, city, _marchers(picture).get(city.tile, ())
    )


def _is_short(picture: Picture, unit: Unit, city: City, marchers: Iterable[Unit]) -> bool:
    rules, needed = picture.rules, garrison_needed(picture.rules, city)
    present = (
        each
        for each in picture.field.stacks.get(city.tile, ())
        if has_ability(rules, each, "garrison") or each.posture == Garrison(city.tile)
    )
    others = (each for group in (present, marchers) for each in group if each.id != unit.id)
    return needed > 0 and garrison_points(rules, others) < needed


def _marchers(picture: Picture) -> dict[Tile | None, list[Unit]]:
    """Return the units that are on their way to garrison each city."""
    found: dict[Tile | None, list[Unit]] = {}
    for unit in picture.forces.units.values():
        if type(job := unit.posture) is Garrison and job.city != unit.tile:
            found.setdefault(job.city, []).append(unit)
    return found


def extend_supply(
    picture: Picture, unit: Unit, posture: ExtendSupply, allowance: MoveAllowance
) -> Action:
    """Go toward the hex that needs supply as far as supply reaches, and emplace there."""
    if unit.emplaced and (posture.toward is None or unit.tile == posture.toward):
        return Finish("emplaced")
    if allowance.spent and allowance.moved and unit.route:
        return Stand("marching")
    toward = depot_aim(picture, unit, posture)
    if allowance.spent:
        return Stand("no_work" if toward is None else "marching")
    supplied = supplied_without(picture, unit)
    site = None if toward is None else depot_site(picture, unit, supplied, toward)
    if site is None:
        return _withdraw(picture, unit, supplied, allowance) or Stand("no_work")
    if site != unit.tile:
        if route := SafeWays(picture, unit).route_to((site,)):
            return Walk(route)
        return _withdraw(picture, unit, supplied, allowance) or Stand("needs_escort")
    if unit.emplaced:
        return Finish("emplaced")
    return Stand("resupplying") if allowance.moved or unit.supply != "supplied" else Emplace()


def supplied_without(picture: Picture, unit: Unit) -> TileSet:
    """Return the hexes that stay supplied if a Depot packs up."""
    if not unit.emplaced:
        return picture.supply.supplied
    packed = unit.copy()
    packed.emplaced = False
    forces = replace(picture.forces, units=picture.forces.units | {unit.id: packed})
    return trace_supply(
        picture.rules, picture.known_terrain, forces, picture.believed.values()
    ).supplied


def depot_aim(picture: Picture, unit: Unit, posture: ExtendSupply) -> Tile | None:
    """Return the hex that a Depot carries supply toward, or None if nothing needs it."""
    return _nearest_unsupplied(picture, unit) if posture.toward is None else posture.toward


def _nearest_unsupplied(picture: Picture, unit: Unit) -> Tile | None:
    """Return the hex of the seat's nearest city or combat unit that is not supplied."""
    forces, rules = picture.forces, picture.rules
    fighters = (
        each.tile
        for each in forces.units.values()
        if each.supply != "supplied"
        and has_ability(rules, each, "combat")
        and not has_ability(rules, each, "recon")
        and not isinstance(each.posture, Explore)
        and each.aboard is None
    )
    short = TileSet.of(picture.grid, (*forces.cities, *fighters)) - picture.supply.supplied
    if unit.tile in short:
        return unit.tile
    route = find_route(picture, unit, short, "bold") if short else None
    return route[-1] if route else None


def depot_site(picture: Picture, unit: Unit, supplied: TileSet, toward: Tile) -> Tile | None:
    """Return the supplied hex nearest to `toward` that is clear of enemies and Depots."""
    grid, gait = picture.grid, picture.rules.units[unit.type].gait
    held, danger = picture.threat()
    others = (u.tile for u in picture.roster().having("depot") if u.emplaced and u.id != unit.id)
    tolls = list(picture.known_terrain.costs(gait).items())
    sites = supplied & TileSet.union(grid, (tiles for _, tiles in tolls))
    sites = sites - held - danger - TileSet.of(grid, others)
    if not presses_on(unit) and (reach := reach_to_avoid(picture, unit)):
        sites -= reach.hexes
    limit = route_limit(grid.distance(unit.tile, toward))
    nearest = TileSet.of(grid, (toward,)).flood(tolls, limit, until=sites)[-1] & sites
    return min(nearest, key=lambda tile: grid.distance(unit.tile, tile), default=None)


def raze(picture: Picture, unit: Unit, posture: Raze, allowance: MoveAllowance) -> Action:
    """Raze the city that the unit is in, if that is still allowed."""
    if raze_refusal(picture.rules, picture.forces, unit):
        return Finish("target_gone")
    return Stand("marching") if allowance.spent or allowance.moved else RazeCity()
