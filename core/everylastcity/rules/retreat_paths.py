"""Where a beaten unit can retreat to."""

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_positions import UnitPositions


def retreat_path(
    field: UnitPositions, unit: Unit, away_from: Tile, hexes: int
) -> tuple[Tile, ...] | None:
    """Return the best retreat that ends `hexes` away from the unit, or None if blocked."""
    distance, cities = field.grid.distance, field.cities
    # Whether the last step is open costs most to find, so it is tested in order of merit.
    options = [
        (-distance(tile, away_from), tile not in cities, rank, tile, line)
        for rank, line in enumerate(_retreat_lines(field, unit, hexes - 1))
        for tile in field.grid.neighbours(line[-1])
        if hexes == 1 or distance(unit.tile, tile) == hexes
    ]
    in_zone = None
    for _, _, _, tile, line in sorted(options):
        if _can_fall_back(field, unit, line[-1], tile):
            if not field.in_zone(tile, unit.owner):
                return *line[1:], tile
            in_zone = in_zone or (*line[1:], tile)
    return in_zone


def ship_retreat_path(field: UnitPositions, ship: Unit, away_from: Tile) -> tuple[Tile, ...] | None:
    """Return a ship's retreat: as far as allowed, away from the enemy and toward its cities."""
    distance, farthest = field.grid.distance, field.rules.sea.break_off
    own = {t: distance(ship.tile, t) for t, c in field.cities.items() if c.owner == ship.owner}
    # No other city can be the nearest one at the end of a retreat.
    within = min(own.values(), default=0) + 2 * farthest
    ports = [tile for tile, far in own.items() if far <= within]

    def merit(line: tuple[Tile, ...]) -> tuple[bool, int]:
        home = min((distance(line[-1], port) for port in ports), default=0)
        return distance(line[-1], away_from) > distance(ship.tile, away_from), -home

    for hexes in range(farthest, 0, -1):
        if lines := _retreat_lines(field, ship, hexes):
            return max(lines, key=merit)[1:]
    return None


def _retreat_lines(field: UnitPositions, unit: Unit, hexes: int) -> list[tuple[Tile, ...]]:
    """Return the first path found to each hex that a unit can reach in `hexes` outward steps."""
    distance = field.grid.distance
    lines: dict[Tile, tuple[Tile, ...]] = {unit.tile: (unit.tile,)}
    for step in range(1, hexes + 1):
        shorter, lines = lines, {}
        for end, line in shorter.items():
            for tile in field.grid.neighbours(end):
                outwards = step == 1 or (tile not in lines and distance(unit.tile, tile) == step)
                if outwards and _can_fall_back(field, unit, end, tile):
                    lines[tile] = (*line, tile)
    return list(lines.values())


def _can_fall_back(field: UnitPositions, unit: Unit, here: Tile, there: Tile) -> bool:
    if there in field.stacks:
        if field.enemies(there, unit.owner) or not field.has_room(there, unit):
            return False
    elif field.is_stopped_by_zone(there, unit):
        return False
    open_city = there not in field.cities or field.cities[there].owner == unit.owner
    return open_city and field.step_cost(unit, here, there) is not None
