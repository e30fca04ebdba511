"""Builds the map and the initial position of a scenario."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from everylastcity.content.ruleset_schema import FULL, Ruleset
from everylastcity.content.scenarios import CityHolding, Scenario, ScenarioSide
from everylastcity.engine.mapgen import MapError, generate
from everylastcity.engine.script.script_validation import script_errors
from everylastcity.engine.setup.drawn_map_conversion import assign_drawn_cities, drawn_world
from everylastcity.engine.setup.drawn_map_validation import drawing_errors
from everylastcity.engine.true_board import TrueBoard
from everylastcity.engine.world_map import World
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.city_standing_orders import REALM
from everylastcity.protocol.game_setup import Seat
from everylastcity.rules.city_unrest_and_integration import garrison_needed, garrison_points
from everylastcity.rules.prices import is_cadre
from everylastcity.rules.production import has_room
from everylastcity.sim.state import State

#: A seat starts with knowledge of the hexes within this distance of its cities.
_KNOWN_RADIUS = 7


def scenario_world(rules: Ruleset, scenario: Scenario, seats: int) -> World:
    """Return a scenario's map, with the city classes that it specifies. Raises `MapError`."""
    if seats != len(scenario.sides):
        raise MapError(f"{scenario.name} is for {len(scenario.sides)} seats, not {seats}")
    if unknown := [n for side in scenario.sides for n in side.units if n not in rules.units]:
        raise MapError(f"{scenario.name} has units of an unknown type, {unknown[0]!r}")
    if scenario.drawing:
        for error in drawing_errors(rules, scenario, scenario.drawing):
            raise MapError(f"{scenario.name}: {error.cause}")
        for error in script_errors(rules, scenario, scenario.drawing):
            raise MapError(f"{scenario.name}: {'.'.join(error.place)}: {error.cause}")
        return drawn_world(scenario.drawing, seats)
    maps = replace(rules.maps, tiers={scenario.name: scenario.tier} if scenario.tier else {})
    world = generate(
        maps,
        tier=scenario.name,
        generator=scenario.generator,
        seed=scenario.seed,
        seats=seats,
        mirrored=False,
    )
    sizes = {tile: holding.size for _, tile, holding in _assigned_cities(world, scenario)}
    sites = tuple(replace(site, size=sizes.get(site.tile, site.size)) for site in world.sites)
    return replace(world, sites=sites)


def _assigned_cities(world: World, scenario: Scenario) -> Iterator[tuple[Seat, Tile, CityHolding]]:
    """Yield each seat's cities: its Homeland first, and then the nearest cities still free."""
    homes = [(home.capital, *home.claims) for home in world.homelands]
    left = [site.tile for site in world.sites if all(site.tile not in home for home in homes)]
    for seat, (side, home) in enumerate(zip(scenario.sides, homes, strict=True)):
        left.sort(key=lambda tile: world.grid.distance(home[0], tile))
        holdings = [holding for holding in side.holdings for _ in range(holding.count)]
        abroad = max(0, len(holdings) - len(home))
        if abroad > len(left):
            raise MapError(f"{scenario.name} deals out more cities than its map has")
        for tile, holding in zip((*home, *left[:abroad]), holdings, strict=False):
            yield seat, tile, holding
        del left[:abroad]


def assign_cities_and_manpower(
    rules: Ruleset, world: World, state: State, scenario: Scenario
) -> None:
    """Give each seat its cities, its Manpower and its policy on Militia."""
    for seat_state, side in zip(state.seats, scenario.sides, strict=True):
        usual = seat_state.forces.manpower if scenario.muster else 0
        seat_state.forces.manpower = usual + side.manpower * rules.economy.uses_manpower
        theatres = seat_state.forces.theatres
        theatres[REALM] = replace(theatres[REALM], militia=side.militia)
    if scenario.drawing:
        assign_drawn_cities(
            state, scenario.drawing, rules.economy.default_build if scenario.muster else None
        )
    for seat, tile, holding in _assigned_cities(world, scenario):
        forces = state.seats[seat].forces
        city = forces.cities[tile] = forces.cities.get(tile) or state.neutral.cities.pop(tile)
        city.integration, city.unrest = holding.integration, holding.unrest
        city.handicap, city.nation = forces.handicap, forces.nation
        city.queue, city.repeat = (rules.economy.default_build,), True
        forces.loyalty[tile] = max(holding.integration, forces.loyalty.get(tile, 0))
        if holding.integration == FULL and tile not in forces.claims:
            forces.claims += (tile,)


def place_scenario_units(board: TrueBoard, world: World, seat: Seat, side: ScenarioSide) -> None:
    """Create a seat's Militia, army and Cadre, and reveal the land around its cities."""
    rules, grid, cities = board.rules, world.grid, board.state.seats[seat].forces.cities
    stacks, militia = board.field.stacks, rules.economy.neutral_garrison
    for tile, city in cities.items():
        while garrison_points(rules, stacks.get(tile, ())) < garrison_needed(rules, city):
            if not has_room(rules, city, militia, stacks.get(tile, ())):
                break
            board.create_unit(seat, militia, tile)
    rivals = [home.capital for n, home in enumerate(world.homelands) if n != seat]
    settled = [tile for tile in cities if cities[tile].integration == FULL] or list(cities)
    front = sorted(settled, key=lambda tile: min(grid.distance(tile, each) for each in rivals))
    # Sorted, as in a save, so that a replay matches.
    for kind, count in sorted(side.units.items()):
        homes = [t for t in front if cities[t].port or rules.units[kind].domain != "sea"]
        for _ in range(count):
            roomy = (t for t in homes if has_room(rules, cities[t], kind, stacks.get(t, ())))
            if (post := next(roomy, None)) is not None:
                board.create_unit(seat, kind, post)
    cadre = next((kind for kind in rules.units if is_cadre(rules, kind)), None)
    posts = cycle([tile for tile in cities if cities[tile].integration < FULL] or list(cities))
    for _ in range(side.bought if cadre else 0):
        board.create_unit(seat, cadre or "", next(posts)).born = 1
    board.observers[seat].reveal(TileSet.of(grid, cities).grown(_KNOWN_RADIUS))
