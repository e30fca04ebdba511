"""Hold Line: sharing out the hexes of a drawn front among all who hold it."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from everylastcity.command.actions import Action, Stand
from everylastcity.command.fighting import guard
from everylastcity.command.picture import Picture
from everylastcity.command.travel import close_on
from everylastcity.content.units import Domain
from everylastcity.kernel.hexes import DIRECTIONS, Grid, Tile
from everylastcity.protocol.forces import Unit, UnitId
from everylastcity.protocol.postures import HoldLine
from everylastcity.rules.movement import Stride
from everylastcity.rules.troops import domain_of, is_armed

#: A line has at most this many ranks, and gives way by as many hexes where the enemy is on it.
_RANKS = 6


def hold_line(picture: Picture, unit: Unit, posture: HoldLine, stride: Stride) -> Action:
    """Strike at an enemy on or next to the unit's post if the odds are good; else man it."""
    post = post_of(picture, unit, posture)
    if post is None:
        return Stand("unreachable")
    if blow := guard(picture, unit, post, 1, stride):
        return blow
    return close_on(picture, unit, post, stride) or Stand("on_station")


def line_of(grid: Grid, waypoints: Sequence[Tile]) -> list[Tile]:
    """The hexes of a front, in order."""
    legs = (tile for leg in pairwise(waypoints) for tile in grid.flight(*leg))
    return list(dict.fromkeys((waypoints[0], *legs)))


def post_of(picture: Picture, unit: Unit, posture: HoldLine) -> Tile | None:
    """The unit's hex in the line, or None if the line has no ground for it."""
    key = posture, domain_of(picture.rules, unit)
    if unit.id not in picture.posts.get(key, ()):
        peers = {
            each.id: each
            for each in picture.forces.units.values()
            if each.job == posture and domain_of(picture.rules, each) == key[1] and not each.routed
        }
        picture.posts[key] = _share_out(picture, *key, [*(peers | {unit.id: unit}).values()])
    return picture.posts[key][unit.id]


def _share_out(
    picture: Picture, posture: HoldLine, domain: Domain, units: list[Unit]
) -> dict[UnitId, Tile | None]:
    """Those who fight hand to hand take the front rank, and guns the next."""
    rules = picture.rules
    ranks = _ranks(picture, line_of(picture.grid, posture.waypoints), domain)
    manned: dict[Tile, int] = {}

    def places(first: int) -> Iterator[Tile]:
        for rank in (*ranks[first:], *ranks[:first]):
            for depth in range(min(rules.command.line_depth, rules.land.stack)):
                for tile in _spread(rank):
                    if manned.get(tile, 0) <= depth:
                        manned[tile] = manned.get(tile, 0) + 1
                        yield tile

    front = [u for u in units if is_armed(rules, u) and rules.units[u.type].range == 1]
    rear = [unit for unit in units if unit not in front]
    posts: dict[UnitId, Tile | None] = {}
    for first, group in ((0, front), (1 if front else 0, rear)):
        posts |= _match(picture.grid, group, list(islice(places(first), len(group))))
    # Whoever is left over waits behind the middle of the line.
    reserve = next((rank[len(rank) // 2] for rank in reversed(ranks) if rank), None)
    return {unit.id: posts.get(unit.id, reserve) for unit in units}


def _ranks(picture: Picture, line: list[Tile], domain: Domain) -> list[list[Tile]]:
    """The line and the rows behind it. Where the enemy is on the line, it bends back."""
    grid, rear = picture.grid, _rearward(picture, line)
    ground = picture.chart.footing("ship" if domain == "sea" else "foot")
    held = picture.threat()[0]
    ranks: list[list[Tile]] = [[] for _ in range(_RANKS)]
    for first in (tile for tile in line if tile in ground):
        file = [first]
        while len(file) < 2 * _RANKS and (tile := grid.step(file[-1], rear)) is not None:
            file.append(tile)
        lost = max((n + 1 for n, tile in enumerate(file[:2]) if tile in held), default=0)
        free = (tile for tile in file[lost:] if tile in ground and tile not in held)
        for rank, tile in zip(ranks, free, strict=False):
            rank.append(tile)
    return ranks


def _rearward(picture: Picture, line: list[Tile]) -> int:
    """The direction that leads off the line and toward the seat's cities."""
    grid, middle = picture.grid, line[len(line) // 2]

    def merit(direction: int) -> tuple[int, int]:
        behind = [grid.step(tile, direction) for tile in line]
        on_line = sum(tile is None or tile in line for tile in behind)
        back = grid.step(middle, direction)
        home = sum(
            grid.distance(middle if back is None else back, t) for t in picture.forces.cities
        )
        return 2 * on_line >= len(line), home

    return min(DIRECTIONS, key=merit)


def _spread(rank: list[Tile]) -> list[Tile]:
    """A rank's hexes in an order of which every beginning is evenly spaced along it."""
    spans, order = [(0, len(rank))], []
    for start, end in spans:
        if start < end:
            middle = (start + end) // 2
            order.append(rank[middle])
            spans += [(start, middle), (middle + 1, end)]
    return order


def _match(grid: Grid, units: list[Unit], places: list[Tile]) -> dict[UnitId, Tile | None]:
    """Pair units with places, the closest first, so that one at a post keeps it."""
    pairs = sorted(
        (grid.distance(unit.tile, tile), not unit.dug_in, unit.id, index)
        for unit in units
        for index, tile in enumerate(places)
    )
    posts: dict[UnitId, Tile | None] = {}
    taken: dict[int, None] = {}
    for _, _, number, index in pairs:
        if number not in posts and index not in taken:
            posts[number], taken[index] = places[index], None
    return posts
