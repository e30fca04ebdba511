"""A* search for a route, hex by hex. Its cost does not depend on the size of the map."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from everylastcity.command.knowledge.intelligence_picture import Picture, RouteCaution
from everylastcity.content.ruleset_schema import CommandRules
from everylastcity.content.terrain_bits import RIVER_SHIFT
from everylastcity.kernel.hex_grid import AXIAL_STEPS, DIRECTIONS, Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.movement import must_ford

#: The hexes to enter, in order. The unit's current hex is not included.
Route: TypeAlias = tuple[Tile, ...]

#: The `haste` of a search that finds the cheapest route.
EXACT = 8

_Step: TypeAlias = tuple[int, int, int, int]
#: In place of a direction, for a hex of the goal.
_ANY = 6


class RouteLimits(NamedTuple):
    """Where a route may go. `find_route` explains each field."""

    caution: RouteCaution
    into_goal: bool = False
    within: TileSet | None = None
    shun: TileSet | None = None


class SearchResult(NamedTuple):
    """A `route`, or None. With no route, `complete` means that none exists."""

    route: Route | None
    complete: bool
    expanded: int


def hex_surcharges(command: CommandRules, caution: RouteCaution) -> list[int | None]:
    """Return the extra toll of a hex, or None if a route may not enter it.

    The index is 4 if the enemy holds the hex, or else 2 if it is dangerous plus 1 if it is full.
    """
    if caution in ("wary", "escorted"):
        return [0, command.crowd_toll if caution == "wary" else 0, None, None, None]
    forced = command.enemy_toll if caution == "bold" else None
    crowded_front = command.danger_toll + command.enemy_toll
    return [0, command.crowd_toll, command.danger_toll, crowded_front, forced]


def search_route(  # noqa: PLR0915 - this loop is the game's hottest, so it calls few functions
    picture: Picture, unit: Unit, goal: Sequence[Tile], limits: RouteLimits, haste: int, most: int
) -> SearchResult:
    """Search for a route to any hex of `goal`, expanding at most `most` hexes.

    Each hex that remains is assumed to cost `haste` eighths. Above `EXACT` the search goes more
    directly, and the route may cost up to that factor more than the cheapest. Among equally good
    steps it takes the one nearest to the straight line.

    It runs from the goal back to the unit. Tolls are mostly near the goal, and a search is slow
    only when they lie at its far end.
    """
    field, rules, start, grid = picture.field, picture.rules, unit.tile, picture.grid
    gait, (caution, into_goal, within, shun) = rules.units[unit.type].gait, limits
    sails, ground, width = gait == "ship", field.ground, grid.width
    costs, surcharges = field.entry_costs(gait), hex_surcharges(rules.command, caution)
    held, danger, full = picture.held(), picture.danger("sea" if sails else "land"), picture.full()
    (q0, r0), (across, down) = grid.axial(start), grid.axial(goal[len(goal) // 2])
    across, down, tables = across - q0, down - r0, _step_tables(width)
    # A step is a change of hex, of its axial coordinates from the unit, and a direction. The first
    # steps lead from the unit to each hex of the goal.
    steps: Sequence[_Step] = [
        (t - start, t % width - (t // width >> 1) - q0, t // width - r0, _ANY) for t in goal
    ]
    here, q, r, so_far, banks, expanded = start, 0, 0, 0, 0, 0
    spent: dict[Tile, int] = {}
    leads_to: dict[Tile, Tile] = {}
    queue: list[tuple[int, int, int, Tile, int, int, int, int]] = []
    while True:
        for offset, x, y, direction in steps:
            tile = here + offset
            if tile in spent and spent[tile] <= so_far:
                continue
            terrain = ground(tile)
            cost = costs[terrain]
            if tile == start:
                cost = 0
            elif not cost:
                docks = sails and tile in field.cities and field.is_dock(tile, unit.owner)
                if not docks or (within is not None and tile not in within):
                    continue
                cost = rules.land.road_cost
            elif within is not None and tile not in within:
                continue
            elif (tile in danger or tile in held or tile in full) and (expanded or not into_goal):
                kind = 4 if tile in held else 2 * (tile in danger) + (tile in full)
                if (extra := surcharges[kind]) is not None:
                    cost += extra
                elif kind == 4 or caution != "escorted" or not field.combatants(tile, unit.owner):
                    continue
            elif shun and tile in shun:
                cost += rules.command.danger_toll
            cost += so_far
            if banks and must_ford(banks, terrain or 0, direction):
                cost += rules.land.river_cost
            if tile in spent and spent[tile] <= cost:
                continue
            spent[tile], leads_to[tile] = cost, here
            x += q  # noqa: PLW2901 - new names would cost time
            y += r  # noqa: PLW2901
            left = abs(x + y) if x * y >= 0 else abs(x if x * x > y * y else y)
            # The last step, onto the unit's own hex, is free.
            estimate = EXACT * cost + (haste * (left - 1) if left else 0)
            aside = x * down - y * across
            heappush(queue, (estimate, left, aside * aside, tile, x, y, direction, cost))
        while True:
            if not queue:
                return SearchResult(None, True, expanded)
            _, left, _, here, q, r, direction, so_far = heappop(queue)
            if spent[here] == so_far:
                break
        terrain = ground(here)
        banks = terrain if terrain and terrain >> RIVER_SHIFT and not sails else 0
        if not left or (left == 1 and not banks):
            return SearchResult(
                _path(here if left else leads_to[here], start, leads_to), True, expanded
            )
        if expanded >= most:
            return SearchResult(None, False, expanded)
        expanded += 1
        spent[here] = 0  # It is finished with.
        # Without a river, the hex that this leads to has already offered the ones next to both.
        row, by_river = r + r0, (ground(leads_to[here]) or 0) >> RIVER_SHIFT
        steps = tables[row & 1][_ANY if by_river else direction]
        if not (0 < row < grid.height - 1 and 0 < here - row * width < width - 1):
            steps = [step for step in steps if grid.step(here, step[3]) is not None]


@lru_cache(maxsize=16)
def _step_tables(width: int) -> list[list[list[_Step]]]:
    """Return the steps to try, by the parity of the row and by the direction of the last step."""
    tables = []
    for parity in (0, 1):
        steps = [
            (dr * width + dq + (parity + dr >> 1), dq, dr, direction)
            for direction, (dq, dr) in enumerate(AXIAL_STEPS)
        ]
        tables.append([*([steps[d - 1], steps[d], steps[d - 5]] for d in DIRECTIONS), steps])
    return tables


def _path(first: Tile, start: Tile, leads_to: dict[Tile, Tile]) -> Route:
    path = []
    while first != start:
        path.append(first)
        first = leads_to[first]
    return tuple(path)
