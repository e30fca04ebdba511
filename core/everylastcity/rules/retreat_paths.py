"""Where a beaten unit can retreat to."""

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_positions import UnitPositions


def retreat_path(
    field: UnitPositions, unit: Unit, away_from: Tile, hexes: int
) -> tuple[Tile, ...] | None:
    """Return the best retreat that ends `hexes` away from the unit, or None if blocked."""
    distance, lines = field.grid.distance, _retreat_lines(field, unit, hexes)
    # Testing for a zone of control costs most, so it is done in order of the other merits.
    lines.sort(key=lambda line: (-distance(line[-1], away_from), line[-1] not in field.cities))
    for line in lines:
        # A hex with no friend on it was open only because it is outside every zone.
        tested = line[-1] not in field.stacks and field.rules.units[unit.type].gait != "ship"
        if tested or not field.in_zone(line[-1], unit.owner):
            return line[1:]
    return lines[0][1:] if lines else None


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
