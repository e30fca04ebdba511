"""The position before the first turn."""

from collections.abc import Sequence

from everylastcity.content.ruleset import FULL, Ruleset
from everylastcity.content.scenarios import Scenario
from everylastcity.engine.board import Board
from everylastcity.engine.conduct import settle_jobs
from everylastcity.engine.drawn import post_units
from everylastcity.engine.logistics import trace_supply_states
from everylastcity.engine.scenario import deploy, share_out
from everylastcity.engine.sightlines import Sightlines
from everylastcity.engine.state import SeatState, State
from everylastcity.engine.world import World
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import City, Forces
from everylastcity.protocol.policy import REALM, Theatre
from everylastcity.protocol.setup import NEUTRAL, Handicap, Setup
from everylastcity.rules.cities import population_cap


def opening_state(rules: Ruleset, world: World, sight: Sightlines, setup: Setup) -> State:
    """Each seat in its capital, knowing its Homeland, and Militia in every unclaimed city."""
    scenario = setup.scenario
    state = founded(rules, world, [seat.handicap for seat in setup.seats])
    if scenario:
        share_out(rules, world, state, scenario)
    board = Board(rules, world, sight, state)
    drawing = scenario.drawing if scenario else None
    if scenario is None or scenario.muster or not drawing:
        _muster(board, world, None if drawing else scenario)
    if drawing:
        post_units(board, world, drawing)
    for observer, homeland in zip(board.observers, world.homelands, strict=True):
        observer.recall(TileSet.of(world.grid, homeland.claims).grown())
    begin(board)
    settle_jobs(board)
    return state


def _muster(board: Board, world: World, scenario: Scenario | None) -> None:
    economy = board.rules.economy
    for city in board.state.neutral.cities.values():
        for _ in range(economy.cities[city.size].militia if city.homeland is None else 0):
            board.raise_unit(NEUTRAL, economy.neutral_garrison, city.tile)
    for seat, homeland in enumerate(world.homelands):
        if scenario:
            deploy(board, world, seat, scenario.sides[seat])
        else:
            for unit_type in economy.starting_units:
                board.raise_unit(seat, unit_type, homeland.capital)


def founded(rules: Ruleset, world: World, handicaps: Sequence[Handicap]) -> State:
    """The cities before anything stands in them. Seats beyond those in `handicaps` have none."""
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
        forces.doctrines = dict(enumerate(economy.doctrines))
        if seat < len(handicaps):
            forces.handicap = capital.handicap = handicaps[seat]
    return state


def begin(board: Board) -> None:
    """Let every seat look around, and open the first turn's orders."""
    board.survey()
    trace_supply_states(board)
    board.survey()
    for side in board.state.seats:
        side.events.clear()
    board.state.turn = 1
    board.state.put_in_order()
