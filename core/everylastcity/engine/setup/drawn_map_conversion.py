"""Converts between drawn maps and `World`, and places a drawing's cities and units."""

from itertools import groupby

from everylastcity.content.drawn_map_schema import (
    Drawing,
    DrawnCity,
    DrawnLandmark,
    DrawnRegion,
    MapFeatures,
)
from everylastcity.content.terrain_bits import RIVER_SHIFT, ROAD
from everylastcity.engine.script.scenario_units import create_drawn_unit
from everylastcity.engine.true_board import TrueBoard
from everylastcity.engine.world_map import Homeland, Site, World
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL, Seat, Setup
from everylastcity.protocol.public_map import Atlas, Landmark, Region
from everylastcity.sim.state import State

_MAX_NAME_LENGTH = 40


def owner_of(seat: Seat | None) -> Seat:
    """Return the owner for a drawing's seat number, where None means neutral."""
    return NEUTRAL if seat is None else seat


def drawn_world(drawing: Drawing, seats: int) -> World:
    """Return the World for a Drawing, which must have no `drawing_errors`."""
    ground, tile = drawing.ground(), drawing.tile
    sites = tuple(
        Site(tile(city.at), city.name, city.size, tuple(sorted(city.traits)))
        for city in drawing.cities
    )
    for site in sites:
        ground[site.tile] |= ROAD
    by_rank = sorted(drawing.cities, key=lambda city: not city.capital)
    homes = [[tile(city.at) for city in by_rank if city.homeland == seat] for seat in range(seats)]
    return World(
        _atlas(drawing),
        bytes(bits & 255 for bits in ground),
        bytes(bits >> RIVER_SHIFT for bits in ground),
        sites,
        tuple(Homeland(capital, tuple(claims)) for capital, *claims in homes),
    )


def _atlas(drawing: Drawing) -> Atlas:
    """Return the Atlas. With no Regions drawn, the map is one, named after the first capital."""
    grid, tile = drawing.grid, drawing.tile
    capitals = [city for city in drawing.cities if city.capital]
    # A campaign's map need have neither.
    heads = [(each.name, tile(each.at)) for each in drawing.regions or capitals[:1]] or [("", 0)]
    above = 2 * grid.width
    runs = [
        count for zone, run in groupby(drawing.region_numbers()) for count in (zone, len(list(run)))
    ]
    return Atlas(
        grid.width,
        grid.height,
        tuple(Region(name, at, at - above if at >= above else at) for name, at in heads),
        tuple(runs),
        tuple(Landmark(each.name, each.type, tile(each.at)) for each in drawing.landmarks),
    )


def drawing_of(world: World, last_turn: int) -> Drawing:
    """Convert a World to a Drawing. Raises `SchemaError` if it is too large."""
    grid, atlas = world.grid, world.atlas
    homes = {t: n for n, home in enumerate(world.homelands) for t in (home.capital, *home.claims)}
    capitals = [home.capital for home in world.homelands]
    ground = [world.ground(tile) for tile in range(grid.size)]
    for site in world.sites:
        ground[site.tile] &= ~ROAD
    runs = zip(atlas.region_runs[::2], atlas.region_runs[1::2], strict=True)
    cities = (
        DrawnCity(
            grid.column_row(site.tile),
            site.name[:_MAX_NAME_LENGTH],
            site.size,
            site.traits,
            homes.get(site.tile),
            site.tile in capitals,
        )
        for site in world.sites
    )
    marks = (
        DrawnLandmark(grid.column_row(m.tile), m.name[:_MAX_NAME_LENGTH], m.type)
        for m in atlas.landmarks
    )
    regions = (
        DrawnRegion(grid.column_row(r.capital), r.name[:_MAX_NAME_LENGTH]) for r in atlas.regions
    )
    fixtures = MapFeatures(last_turn, False, tuple(cities), (), tuple(marks), tuple(regions))
    return fixtures.drawn_on(grid, ground, [zone for zone, count in runs for _ in range(count)])


def assign_drawn_cities(state: State, drawing: Drawing, usual_build: str | None) -> None:
    """Give each drawn city to its seat. A seat that holds another's capital is its occupier."""
    for drawn in drawing.cities:
        tile, seat = drawing.tile(drawn.at), drawn.holder
        holder = next(each for each in state.owners() if tile in state.forces_of(each).cities)
        forces = state.forces_of(owner_of(seat))
        city = forces.cities[tile] = state.forces_of(holder).cities.pop(tile)
        builds = None if seat is None else drawn.builds or usual_build
        city.queue, city.repeat = ((builds,), True) if builds else ((), False)
        city.handicap, city.unrest, city.industry = forces.handicap, drawn.unrest, drawn.industry
        city.nation = forces.nation
        city.integration = 0 if seat is None else drawn.integration
        if seat is not None:
            forces.loyalty[tile] = max(drawn.integration, forces.loyalty.get(tile, 0))
            if holder not in (NEUTRAL, seat):
                state.seats[holder].occupier = seat


def place_drawn_units(board: TrueBoard, world: World, setup: Setup, drawing: Drawing) -> None:
    """Create every drawn unit, and reveal the whole map if the drawing is `charted`."""
    for drawn in drawing.units:
        for _ in range(drawn.count):
            create_drawn_unit(board, setup, drawn, drawing.tile(drawn.at))
    for observer in board.observers if drawing.charted else ():
        observer.reveal(TileSet.everything(world.grid))
