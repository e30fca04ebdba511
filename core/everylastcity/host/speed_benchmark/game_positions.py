"""The game positions that are timed: one from real play, and larger ones built from it."""

from base64 import b64encode
from collections.abc import Iterable
from dataclasses import replace
from importlib.resources import files
from itertools import cycle, islice

from everylastcity.content.ruleset_schema import FULL
from everylastcity.engine.game import make_world
from everylastcity.engine.setup.initial_state import open_first_turn, state_without_units
from everylastcity.engine.true_board import TrueBoard
from everylastcity.engine.world_map import Homeland, World
from everylastcity.host.parse_ai_seat_names import seats_named
from everylastcity.kernel.dataclass_serialization import from_plain
from everylastcity.kernel.hex_grid import Tile, grid_of
from everylastcity.kernel.rng import stream
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL, Seat, Setup
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.movement import entry_cost
from everylastcity.safe_json.packed_json import Packed, unpack
from everylastcity.sim.state import State
from everylastcity.worker.benchmark_calls import BenchPosition

POSITION_FILE = "six-captains.json.gz"
COLOSSAL = Setup("colossal", "pangaea", 1, seats_named(["captain"] * 12), tracks=("verdict",))
#: In `populated_position`: how far units stand from their city, and how far around each city the
#: map is explored.
_UNIT_RADIUS, _KNOWN_RADIUS = 5, 14


def packed_reference_position() -> Packed:
    """Return the stored position, packed: six Captains, standard tier, 600 units."""
    return b64encode(files(__package__).joinpath(POSITION_FILE).read_bytes()).decode()


def reference_position() -> BenchPosition:
    """Return the stored position, unpacked."""
    return from_plain(BenchPosition, unpack(packed_reference_position()))


def tiled_position(
    original: BenchPosition, across: int, down: int, width: int, height: int
) -> BenchPosition:
    """Return `across` by `down` copies of a position, in the middle of an ocean.

    Each seat owns its cities and units in every copy. Units keep their place and condition but have
    no job, and no Contact is remembered.
    """
    old, new = original.world.grid, grid_of(width, height)
    left, top = (width - across * old.width) // 2, (height - down * old.height) // 2 & ~1
    corners = [
        (top + row * old.height) * width + left + column * old.width
        for row in range(down)
        for column in range(across)
    ]
    moves = [[c + t // old.width * width + t % old.width for t in range(old.size)] for c in corners]
    world = _tiled_world(original.world, width, height, moves)
    state, was = state_without_units(original.rules, world, ()), original.state
    for owner in state.owners():
        forces, before = state.forces_of(owner), was.forces_of(owner)
        forces.manpower, forces.cities = len(moves) * before.manpower, {}
        for to in moves:
            for tile, city in before.cities.items():
                forces.cities[to[tile]] = replace(city, tile=to[tile], drafts=(), hulls=())
            forces.loyalty |= {to[tile]: each for tile, each in before.loyalty.items()}
    state.built = {to[tile]: bits for to in moves for tile, bits in was.built.items()}
    state.ruins = tuple(to[tile] for to in moves for tile in was.ruins)
    board = TrueBoard(original.rules, world, state)
    for to in moves:
        for unit in (unit for unit in was.units() if unit.aboard is None):
            _copy_unit(board, unit, unit.owner, to[unit.tile])
        for observer, side in zip(board.observers, was.seats, strict=True):
            observer.reveal(TileSet.of(new, (to[tile] for tile in side.knowledge.ground)))
    return _start_position(original, original.setup, world, board)


def populated_position(original: BenchPosition, setup: Setup, units: int) -> BenchPosition:
    """Return a position on a new map, with `units` troops copied from `original`.

    Each city belongs to the seat whose capital is nearest.
    """
    rules, world = original.rules, make_world(original.rules, setup)
    grid, state, dice = (
        world.grid,
        state_without_units(rules, world, ()),
        stream(setup.seed, "peopled"),
    )
    capitals = [home.capital for home in world.homelands]
    for tile in list(state.neutral.cities):
        nearest = min(capitals, key=lambda capital: grid.distance(tile, capital))
        city = state.seats[capitals.index(nearest)].forces.cities[tile] = state.neutral.cities[tile]
        city.integration = FULL
    state.neutral.cities = {}
    board = TrueBoard(rules, world, state)
    cities = [(seat, tile) for seat, side in enumerate(state.seats) for tile in side.forces.cities]
    troops = [u for u in original.state.units() if rules.units[u.type].gait in ("foot", "vehicle")]
    for unit, (seat, post) in islice(zip(cycle(troops), cycle(cities)), units):
        places = _free_hexes(board, unit, grid.disc(post, _UNIT_RADIUS))
        _copy_unit(board, unit, seat, dice.choice(places))
    for observer in board.observers:
        observer.reveal(TileSet.of(grid, observer.picture.forces.cities).grown(_KNOWN_RADIUS))
    return _start_position(original, setup, world, board)


def _tiled_world(world: World, width: int, height: int, moves: list[list[Tile]]) -> World:
    surface, rivers, first = bytearray(width * height), bytearray(width * height), moves[0]
    for to in moves:
        for tile, there in enumerate(to):
            surface[there], rivers[there] = world.surface[tile], world.rivers[tile]
    regions = (
        replace(r, capital=first[r.capital], label=first[r.label]) for r in world.atlas.regions
    )
    atlas = replace(
        world.atlas,
        width=width,
        height=height,
        regions=tuple(regions),
        region_runs=(0, width * height),
        landmarks=(),
    )
    sites = (replace(site, tile=to[site.tile]) for to in moves for site in world.sites)
    homelands = (
        Homeland(first[home.capital], tuple(first[tile] for tile in home.claims))
        for home in world.homelands
    )
    in_order = tuple(sorted(sites, key=lambda site: site.tile))
    return World(atlas, bytes(surface), bytes(rivers), in_order, tuple(homelands))


def _free_hexes(board: TrueBoard, unit: Unit, tiles: Iterable[Tile]) -> list[Tile]:
    gait, field = board.rules.units[unit.type].gait, board.field
    empty = (tile for tile in tiles if tile not in field.stacks and tile not in field.cities)
    return [tile for tile in empty if entry_cost(board.rules, gait, board.ground(tile))]


def _copy_unit(board: TrueBoard, model: Unit, owner: Seat, tile: Tile) -> None:
    unit = board.create_unit(owner, model.type, tile)
    unit.strength, unit.disorder, unit.clashes = model.strength, model.disorder, model.clashes
    unit.emplaced, unit.detachment = model.emplaced, model.detachment
    if owner != NEUTRAL:
        unit.stance, unit.dug_in = model.stance, model.dug_in


def _start_position(
    original: BenchPosition, setup: Setup, world: World, board: TrueBoard
) -> BenchPosition:
    state: State = board.state
    open_first_turn(board)
    state.goals = original.state.goals
    for side in state.seats:
        side.tracks = original.state.seats[0].tracks
    return BenchPosition(setup, original.rules, world, state, (None,) * len(state.seats))
