"""Finds which enemies in sight could attack each of a seat's hexes this turn, and from where."""

from dataclasses import dataclass

from everylastcity.advisor.end_of_turn_projection import TurnProjection
from everylastcity.command.routing.reach_finder import ReachFinder
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_capabilities import (
    has_zone,
    initiative,
    is_armed,
    is_broken,
    move_points,
)


@dataclass(frozen=True, slots=True)
class Approach:
    """An enemy, its Initiative, and the hexes on which it could end its move."""

    enemy: Unit
    initiative: int
    stands: TileSet


@dataclass(frozen=True, slots=True)
class OwnMove:
    """One of the seat's units, the hex where it ends its move, and the hex that it then attacks."""

    unit: Unit
    initiative: int
    end: Tile
    strike: Tile | None


def own_moves(projection: TurnProjection) -> list[OwnMove]:
    """Return what each unit that is not cargo does this turn, if nothing is in its way."""
    moves = []
    for unit, end in projection.end_tiles.items():
        if unit.aboard is None:
            plan = projection.plans.get(unit.id)
            strike = plan.strike if plan and plan.turns == 1 else None
            moves.append(OwnMove(unit, initiative(projection.rules, unit).total, end, strike))
    return moves


class _Obstacles:
    """The seat's units as an enemy finds them: those with a higher Initiative have moved."""

    def __init__(self, projection: TurnProjection, moves: list[OwnMove], level: int) -> None:
        picture, rules = projection.picture, projection.rules
        grid, terrain = picture.grid, picture.known_terrain
        places = [(m.unit, m.end if m.initiative > level else m.unit.tile) for m in moves]
        held = TileSet.of(grid, (tile for unit, tile in places if picture.field.defends(unit)))
        zones = TileSet.of(grid, (tile for unit, tile in places if has_zone(rules, unit))).grown()
        self.targets = TileSet.of(grid, (*(tile for _, tile in places), *projection.forces.cities))
        self.on_land = ReachFinder(terrain, rules.land.river_cost, held, zones)
        self.at_sea = ReachFinder(terrain, 0, held, TileSet(grid))


def enemy_approaches(
    projection: TurnProjection, moves: list[OwnMove]
) -> dict[Tile, list[Approach]]:
    """Return, for each hex with one of the seat's units or cities, the enemies that reach it."""
    picture, rules = projection.picture, projection.rules
    levels: dict[int, _Obstacles] = {}
    alike: dict[tuple[Tile, str, int, int], tuple[Approach, list[Tile]]] = {}
    found: dict[Tile, list[Approach]] = {}
    for enemy in picture.believed.values():
        if enemy.owner == NEUTRAL or not is_armed(rules, enemy) or is_broken(rules, enemy):
            continue
        kind, level = rules.units[enemy.type], initiative(rules, enemy).total
        # An enemy on March cannot attack, so it is assumed to change its Stance.
        points = move_points(rules, enemy) - rules.clash.stances[enemy.stance or "advance"].move
        if (key := (enemy.tile, enemy.type, level, points)) not in alike:
            if level not in levels:
                levels[level] = _Obstacles(projection, moves, level)
            obstacles, stands = levels[level], TileSet.of(picture.grid, (enemy.tile,))
            fire = kind.radius if kind.gait == "air" else kind.range
            if kind.move and stands.grown(points + fire) & obstacles.targets:
                finder = obstacles.at_sea if kind.gait == "ship" else obstacles.on_land
                stands = finder.reachable(enemy.tile, kind.gait, points)
            alike[key] = Approach(enemy, level, stands), [*stands.grown(fire) & obstacles.targets]
        first, targets = alike[key]
        for tile in targets:
            found.setdefault(tile, []).append(Approach(enemy, level, first.stands))
    return found
