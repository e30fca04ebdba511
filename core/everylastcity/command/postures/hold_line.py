"""Hold Line, and Defend for a Formation: shares the hexes of a front among its units."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import TypeAlias

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.making_room import has_idle_friend
from everylastcity.command.postures.choose_attack import attack_intruder
from everylastcity.command.postures.take_hunt_defend import defend
from everylastcity.command.routing.move_toward_destination import go_near, go_to
from everylastcity.command.unit_actions import Action, Stand, Walk
from everylastcity.content.unit_schema import Domain
from everylastcity.kernel.hex_grid import DIRECTIONS, Grid, Tile
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Defend, HoldLine
from everylastcity.rules.movement import MoveAllowance
from everylastcity.rules.unit_capabilities import domain_of, is_armed

Front: TypeAlias = HoldLine | Defend

#: A line has at most this many ranks, and bends back by as many hexes where the enemy is on it.
_RANKS = 6


def hold_post(picture: Picture, unit: Unit, front: Front, allowance: MoveAllowance) -> Action:
    """Attack an enemy in the area or next to the post at good odds, or else hold the post."""
    post = post_of(picture, unit, front)
    if post is None:
        return Stand("unreachable")
    watched = (front.centre, front.radius) if isinstance(front, Defend) else (post, 1)
    if strike := attack_intruder(picture, unit, *watched, allowance):
        return strike
    if post != unit.tile and post in picture.full() and has_idle_friend(picture, post):
        return go_to(picture, unit, post, allowance)
    return go_near(picture, unit, post, allowance) or Stand("on_station")


def defend_area(picture: Picture, unit: Unit, posture: Defend, allowance: MoveAllowance) -> Action:
    """Defend alone, or for a member of a Formation hold its post in the shared area."""
    if not unit.in_step:
        return defend(picture, unit, posture, allowance)
    # Posts change from turn to turn, so from far off the members share a route to the centre.
    centre, far = posture.centre, posture.radius + picture.rules.command.rally_radius
    if picture.grid.distance(unit.tile, centre) > far + picture.rules.units[unit.type].move:
        going = go_to(picture, unit, centre, allowance)
        if isinstance(going, Walk) or allowance.spent:
            return going
    return hold_post(picture, unit, posture, allowance)


def line_of(grid: Grid, waypoints: Sequence[Tile]) -> list[Tile]:
    """Return the hexes of a line through some waypoints, in order."""
    legs = (tile for leg in pairwise(waypoints) for tile in grid.straight_path(*leg))
    return list(dict.fromkeys((waypoints[0], *legs)))


def post_of(picture: Picture, unit: Unit, front: Front) -> Tile | None:
    """Return the unit's hex in a front, or None if the front has no hex that it can enter."""
    rules = picture.rules
    key = front, domain_of(rules, unit)
    if unit.id not in picture.posts.get(key, ()):
        peers = {
            each.id: each
            for each in picture.doing(front)
            if domain_of(rules, each) == key[1] and not each.routed
        }
        picture.posts[key] = _assign_posts(picture, *key, [*(peers | {unit.id: unit}).values()])
    return picture.posts[key][unit.id]


def _assign_posts(
    picture: Picture, front: Front, domain: Domain, units: list[Unit]
) -> dict[UnitId, Tile | None]:
    """Return a post for each unit.

    Close-combat units face the enemy. Guns go behind a line, or to the middle of an area.
    """
    rules, stack = picture.rules, picture.rules.land.stack
    costs, known = (
        picture.field.entry_costs("ship" if domain == "sea" else "foot"),
        picture.field.ground,
    )

    def passable(tile: Tile) -> bool:
        return costs[known(tile)] is not None

    close = [u for u in units if is_armed(rules, u) and rules.units[u.type].range == 1]
    guns = [unit for unit in units if unit not in close]
    depth = min(rules.command.line_depth, stack)
    if isinstance(front, Defend):
        ranks = _rings(picture, front.centre, passable, len(units))
        sheltered = _places([[tile] for rank in ranks for tile in rank], stack)
    else:
        ranks = _ranks(picture, line_of(picture.grid, front.waypoints), passable)
        sheltered = _places([*ranks[1:], ranks[0]] if close else ranks, depth)
    pinned = _pinned_units(picture, close, ranks[0], domain)
    manned = dict.fromkeys(pinned, 1)
    posts: dict[UnitId, Tile | None] = {number: tile for tile, number in pinned.items()}
    # A gun that is dug in behind a line stays where it is when the line bends.
    for gun in guns if close and isinstance(front, HoldLine) else ():
        if gun.dug_in and gun.tile in ranks[1]:
            posts[gun.id], manned[gun.tile] = gun.tile, manned.get(gun.tile, 0) + 1
    close, guns = ([unit for unit in group if unit.id not in posts] for group in (close, guns))
    for group, places in ((close, _places(ranks, depth)), (guns, sheltered)):
        chosen = []
        for tile in islice((tile for tile, n in places if manned.get(tile, 0) <= n), len(group)):
            manned[tile] = manned.get(tile, 0) + 1
            chosen.append(tile)
        posts |= _match_nearest(picture.grid, group, chosen)
    # Units that are left over wait in the last rank.
    reserve = next((rank[0] for rank in reversed(ranks) if rank), None)
    return {unit.id: posts.get(unit.id, reserve) for unit in units}


def _pinned_units(
    picture: Picture, units: list[Unit], rank: list[Tile], domain: Domain
) -> dict[Tile, UnitId]:
    """Return, for each hex of a rank, one dug-in unit that is near the enemy and must stay."""
    in_danger, disc = picture.danger(domain).__contains__, picture.grid.disc
    return {
        unit.tile: unit.id
        for unit in reversed(units)
        if unit.dug_in and unit.tile in rank and any(map(in_danger, disc(unit.tile, 1)))
    }


def _places(ranks: list[list[Tile]], depth: int) -> Iterator[tuple[Tile, int]]:
    """Yield hexes in the order to fill them, each with the number of units already there."""
    return ((tile, n) for rank in ranks for n in range(depth) for tile in rank)


def _rings(
    picture: Picture, centre: Tile, passable: Callable[[Tile], bool], units: int
) -> list[list[Tile]]:
    """Return a hex with its neighbours as the first rank, and then enough rings for `units`."""
    held, rings, room = picture.held(), list[list[Tile]](), 0
    for radius in range(1, _RANKS):
        ring = _ring(picture.grid, centre, radius)
        tiles = (centre, *ring) if radius == 1 else ring
        rings.append([tile for tile in tiles if tile not in held and passable(tile)])
        room += len(rings[-1])
        if room >= units:
            break
    return rings


@lru_cache(maxsize=2048)
def _ring(grid: Grid, centre: Tile, radius: int) -> tuple[Tile, ...]:
    """Return the hexes at a distance from `centre`, in an order that spreads units evenly."""
    ring = [tile for tile in grid.disc(centre, radius) if grid.distance(tile, centre) == radius]

    def across(tile: Tile) -> int:
        q, row = grid.axial(tile)
        return 2 * q + row

    east = [tile for tile in ring if across(tile) > across(centre)]
    return tuple(_evenly_ordered(east + [tile for tile in reversed(ring) if tile not in east]))


def _ranks(
    picture: Picture, line: list[Tile], passable: Callable[[Tile], bool]
) -> list[list[Tile]]:
    """Return the line and the rows behind it. Where the enemy is on it, the line bends back."""
    grid, rear = picture.grid, _rear_direction(picture, line)
    occupied, lost_contacts = picture.held(), _lost_contact_hexes(picture)

    def is_held(tile: Tile) -> bool:
        return (tile in occupied or tile in lost_contacts) and passable(tile)

    ranks: list[list[Tile]] = [[] for _ in range(_RANKS)]
    for first in filter(passable, line):
        file = [first]
        while len(file) < 2 * _RANKS and (tile := grid.step(file[-1], rear)) is not None:
            file.append(tile)
        lost = max((n + 1 for n, tile in enumerate(file[:2]) if is_held(tile)), default=0)
        free = (tile for tile in file[lost:] if passable(tile) and not is_held(tile))
        for rank, tile in zip(ranks, free, strict=False):
            rank.append(tile)
    return [_evenly_ordered(rank) for rank in ranks]


def _lost_contact_hexes(picture: Picture) -> dict[Tile, None]:
    """Return the hexes out of sight on which a Contact was last seen.

    They count as held, so that a post does not change each time its unit gains or loses sight of
    them.
    """
    known = picture.knowledge
    lost = (each.tile for each in known.contacts.values() if each.domain != "air")
    return dict.fromkeys(t for t in lost if t in known.seen or t not in known.ground)


def _rear_direction(picture: Picture, line: list[Tile]) -> int:
    """Return the direction that leads most directly off the line, toward the seat's cities."""
    grid, middle, hexes = picture.grid, line[len(line) // 2], dict.fromkeys(line)

    def merit(direction: int) -> tuple[int, bool, int]:
        on_line = sum(grid.step(tile, direction) in hexes for tile in line)
        back = grid.step(middle, direction)
        home = sum(
            grid.distance(middle if back is None else back, t) for t in picture.forces.cities
        )
        return on_line, back is None, home

    return min(DIRECTIONS, key=merit)


def _evenly_ordered(rank: list[Tile]) -> list[Tile]:
    """Reorder a rank's hexes so that any first few are evenly spaced along it."""
    spans, order = [(0, len(rank))], []
    for start, end in spans:
        if start < end:
            middle = (start + end) // 2
            order.append(rank[middle])
            spans += [(start, middle), (middle + 1, end)]
    return order


def _match_nearest(grid: Grid, units: list[Unit], places: list[Tile]) -> dict[UnitId, Tile | None]:
    """Pair units with hexes, closest pairs first, so that a unit on a post keeps it."""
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
