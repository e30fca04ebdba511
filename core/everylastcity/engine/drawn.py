"""The map and the opening position of a scenario that is drawn."""

from itertools import groupby

from everylastcity.command.jobs import take_stance
from everylastcity.content import ground
from everylastcity.content.drawings import MARKS, Drawing, Post
from everylastcity.content.ruleset import Ruleset
from everylastcity.engine.board import Board
from everylastcity.engine.mapgen import MapError
from everylastcity.engine.state import State
from everylastcity.engine.world import Homeland, Site, World
from everylastcity.kernel.hexes import Grid, Tile, grid_of
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.atlas import Atlas, Region
from everylastcity.protocol.setup import NEUTRAL, Seat


def _posts(drawing: Drawing) -> dict[Tile, Post]:
    """By hex, in the order of their keys."""
    marks = [mark for row in drawing.marks() for mark in row]
    return {marks.index(key): post for key, post in sorted(drawing.posts.items())}


def _owner(post: Post) -> Seat:
    return NEUTRAL if post.seat is None else post.seat


def drawn_world(rules: Ruleset, drawing: Drawing, seats: int) -> World:
    """A Drawing's map. Raises `MapError` if it does not suit the rules or the seats."""
    rows, posts = drawing.marks(), _posts(drawing)
    grid = grid_of(len(rows[0]), len(rows))
    surface = [MARKS.get(mark, 0) for row in rows for mark in row]
    for tile, post in posts.items():
        if max(post.seat or 0, post.homeland or 0) >= seats:
            raise MapError(f"the drawing has a Post for a seat beyond its {seats}")
        for name in (*post.units, *filter(None, [post.builds])):
            if name not in rules.units:
                raise MapError(f"the drawing has units of an unknown type, {name!r}")
        surface[tile] = ground.TERRAINS.index(post.terrain) | (ground.ROAD if post.city else 0)
    sites = tuple(Site(tile, post.city, post.size) for tile, post in posts.items() if post.city)
    homes = [[s.tile for s in sites if posts[s.tile].homeland == seat] for seat in range(seats)]
    if not all(homes):
        raise MapError(f"the drawing has no Homeland for seat {homes.index([])}")
    heads = {site.tile: region for site in sites if (region := posts[site.tile].region)}
    return World(
        _atlas(grid, heads or {sites[0].tile: sites[0].name}),
        bytes(surface),
        _rivers(grid, drawing.west_banks()),
        sites,
        tuple(Homeland(capital, tuple(claims)) for capital, *claims in homes),
    )


def _atlas(grid: Grid, heads: dict[Tile, str]) -> Atlas:
    """Each hex is in the Region whose capital is nearest."""
    capitals = list(heads)
    nearest = (
        min(range(len(capitals)), key=lambda number: grid.distance(tile, capitals[number]))
        for tile in range(grid.size)
    )
    runs = [count for number, run in groupby(nearest) for count in (number, len(list(run)))]
    above = 2 * grid.width
    regions = (Region(name, t, t - above if t >= above else t) for t, name in heads.items())
    return Atlas(grid.width, grid.height, tuple(regions), tuple(runs), ())


def _rivers(grid: Grid, west_banks: list[int | None]) -> bytes:
    """The river runs along every edge between a hex of one bank and a hex of the other."""

    def bank(tile: Tile) -> bool | None:
        row, column = divmod(tile, grid.width)
        width = west_banks[row]
        return None if width is None else column < width

    return bytes(
        sum(
            1 << direction
            for other, direction in grid.neighbours(tile).items()
            if (bank(tile), bank(other)) in ((True, False), (False, True))
        )
        for tile in range(grid.size)
    )


def hand_out(state: State, drawing: Drawing) -> None:
    """Give each city to its seat. Whoever has another's capital is its occupier."""
    for tile, post in _posts(drawing).items():
        if not post.city:
            continue
        holder = next(each for each in state.owners() if tile in state.forces_of(each).cities)
        forces = state.forces_of(_owner(post))
        city = forces.cities[tile] = state.forces_of(holder).cities.pop(tile)
        city.queue, city.repeat = ((post.builds,), True) if post.builds else ((), False)
        city.handicap, city.unrest = forces.handicap, post.unrest
        city.integration = 0 if post.seat is None else post.integration
        if post.seat is not None:
            forces.loyalty[tile] = max(post.integration, forces.loyalty.get(tile, 0))
            if holder not in (NEUTRAL, post.seat):
                state.seats[holder].occupier = post.seat


def post_units(board: Board, world: World, drawing: Drawing) -> None:
    """Raise every Post's units, and hand out the chart if there is one."""
    for tile, post in _posts(drawing).items():
        for kind, count in sorted(post.units.items()):  # As a save would list them.
            for _ in range(count):
                unit = board.raise_unit(_owner(post), kind, tile)
                if post.dug_in and unit.stance:
                    take_stance(unit, "hold")
                    unit.dug_in = True
    for observer in board.observers if drawing.charted else ():
        observer.recall(TileSet.everything(world.grid))
