"""Builds the state before the first turn."""

from collections.abc import Sequence

from everylastcity.content.ruleset_schema import FULL, Ruleset
from everylastcity.content.scenarios import Scenario
from everylastcity.engine.script.script_runner import script_runner
from everylastcity.engine.setup.drawn_map_conversion import place_drawn_units
from everylastcity.engine.setup.national_city_names import city_names
from everylastcity.engine.setup.scenario_setup import (
    assign_cities_and_manpower,
    place_scenario_units,
)
from everylastcity.engine.setup.tier_terms import place_army, tier_of
from everylastcity.engine.true_board import TrueBoard
from everylastcity.engine.visibility.sight_cache import SightCache
from everylastcity.engine.world_map import World
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.city_standing_orders import REALM, Theatre
from everylastcity.protocol.game_setup import NEUTRAL, Handicap, Setup
from everylastcity.protocol.owned_units_and_cities import City, Forces
from everylastcity.rules.city_stats import population_cap
from everylastcity.rules.nations import nation_of, starting_doctrines, starting_units
from everylastcity.sim.cascade.end_and_start_unit_jobs import prepare_next_jobs
from everylastcity.sim.reckoning.supply_and_repair import trace_supply_states
from everylastcity.sim.state import SeatState, State


def initial_state(rules: Ruleset, world: World, sight: SightCache, setup: Setup) -> State:
    """Return the state at turn 1.

    Each seat holds its capital and knows its Homeland, and every unclaimed city has Militia. A
    scenario may change this.
    """
    scenario = setup.scenario
    state = state_without_units(rules, world, [seat.handicap for seat in setup.seats])
    names = city_names(rules, setup, world)
    for owner in state.owners():
        for tile, city in state.forces_of(owner).cities.items():
            city.name = names[tile]
    if scenario:
        assign_cities_and_manpower(rules, world, state, scenario)
    board = TrueBoard(rules, world, state, sight)
    drawing = scenario.drawing if scenario else None
    if scenario is None or scenario.muster or not drawing:
        _place_starting_units(board, world, None if drawing else scenario)
    if tier := tier_of(rules, setup):
        for seat in range(len(world.homelands)):
            place_army(board, world, seat, tier)
    if drawing:
        place_drawn_units(board, world, setup, drawing)
    for observer, homeland in zip(board.observers, world.homelands, strict=True):
        observer.reveal(TileSet.of(world.grid, homeland.claims).grown())
    if script := script_runner(board, setup):
        script.open()
    open_first_turn(board)
    prepare_next_jobs(board)
    return state


def _place_starting_units(board: TrueBoard, world: World, scenario: Scenario | None) -> None:
    economy = board.rules.economy
    for city in board.state.neutral.cities.values():
        for _ in range(economy.cities[city.size].militia if city.homeland is None else 0):
            board.create_unit(NEUTRAL, economy.neutral_garrison, city.tile)
    for seat, homeland in enumerate(world.homelands):
        if scenario:
            place_scenario_units(board, world, seat, scenario.sides[seat])
        else:
            for unit_type in starting_units(board.rules, nation_of(board.rules, seat)):
                board.create_unit(seat, unit_type, homeland.capital)


def state_without_units(rules: Ruleset, world: World, handicaps: Sequence[Handicap]) -> State:
    """Return a state with cities but no units. Seats beyond `handicaps` get no handicap."""
    economy = rules.economy
    state = State(turn=0, seats=[SeatState() for _ in world.homelands], neutral=Forces())
    cities = state.neutral.cities
    for site in world.sites:
        city = cities[site.tile] = City(site.tile, site.name, site.size, 0, 0, traits=site.traits)
        city.population = population_cap(rules, city).total
        city.port = world.is_port(site.tile, rules.sea.least_sea)
    for seat, (side, homeland) in enumerate(zip(state.seats, world.homelands, strict=True)):
        forces = side.forces
        forces.homeland = forces.claims = (homeland.capital, *homeland.claims)
        for tile in forces.homeland:
            cities[tile].homeland = seat
        capital = forces.cities[homeland.capital] = cities.pop(homeland.capital)
        capital.integration, capital.capital = FULL, True
        capital.queue, capital.repeat = (economy.default_build,), True
        forces.manpower = economy.starting_manpower if economy.uses_manpower else 0
        forces.loyalty = dict.fromkeys(forces.homeland, FULL)
        forces.theatres = {REALM: Theatre("The realm")}
        forces.nation = capital.nation = nation_of(rules, seat)
        forces.doctrines = dict(enumerate(starting_doctrines(rules, forces.nation)))
        if seat < len(handicaps):
            forces.handicap = capital.handicap = handicaps[seat]
    return state


def open_first_turn(board: TrueBoard) -> None:
    """Compute the first sight and supply, and advance to the orders of turn 1."""
    board.observers.update_all_sight()
    trace_supply_states(board)
    board.observers.update_all_sight()
    for side in board.state.seats:
        side.events.clear()
    board.state.turn = 1
    board.state.sort_tables()
