"""Chooses how troops cross water to reach a hex, and summarises a planned invasion."""

from dataclasses import dataclass

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.postures.invade import Landing
from everylastcity.command.routing.boarding_points import land_of
from everylastcity.command.routing.sea_routes import reachable_water_from
from everylastcity.content.ruleset_schema import SupplyState
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Embark, Ferry, Invade


@dataclass(frozen=True, slots=True)
class InvasionSummary:
    """The units that would take part in an invasion, including idle Transports that it takes.

    `waves` is the number of trips needed, or 0 if there is no ship. `enemies` counts the rival
    ground units last seen near the beach. `supply` is the supply state of the beach. `pickup` is
    where the troops board, or None if they are all aboard or no ship can fetch them.
    """

    troops: tuple[UnitId, ...]
    transports: tuple[UnitId, ...]
    escorts: tuple[UnitId, ...]
    waves: int
    enemies: int
    supply: SupplyState
    pickup: Tile | None = None


def summarise_invasion(picture: Picture, job: Invade) -> InvasionSummary:
    """Return the summary of an invasion. Idle ships must already be assigned in `picture`."""
    rules, landing = picture.rules, Landing(picture, job)
    berths = sum(rules.units[ship.type].carries for ship in landing.ships)
    return InvasionSummary(
        tuple(unit.id for unit in landing.troops),
        tuple(ship.id for ship in landing.ships),
        tuple(ship.id for ship in landing.escorts),
        ceil_div(len(landing.troops), berths) if berths else 0,
        sum(
            each.domain == "land"
            and each.owner != NEUTRAL
            and picture.grid.distance(each.tile, job.beach) <= rules.command.alarm_radius
            for each in picture.knowledge.contacts.values()
        ),
        picture.supply.at(job.beach),
        landing.pickup(),
    )


def crossing_posture(picture: Picture, units: list[Unit], tile: Tile) -> Embark | Invade | None:
    """Return the job that carries troops over water toward `tile`, or None if they can walk.

    They use a ferry if one goes there. Otherwise they land on a known shore near `tile`.
    """
    grid, kinds = picture.grid, picture.rules.units
    troops = [unit for unit in units if kinds[unit.type].gait in ("foot", "vehicle")]
    if not troops or picture.field.is_water(tile):
        return None
    land = picture.known_terrain.connected_area("foot", tile)
    if any(
        unit.tile in land if unit.aboard is None else grid.distance(unit.tile, tile) <= 1
        for unit in troops
    ):
        return None
    coast = land & picture.known_terrain.explored & (picture.known_terrain.explored - land).grown()
    if tile in picture.knowledge.ground:
        coast &= TileSet.of(grid, (tile,)).connected(land & picture.known_terrain.explored)
    coast &= reachable_water_from(picture, coast).grown()
    if len(troops) == len(units) and (ship := _ferry_to(picture, troops, tile, land, coast)):
        return Embark(ship.id)
    # Marching one hex takes about as long as sailing two.
    start, distance = troops[0].tile, grid.distance
    beach = min(coast, key=lambda t: distance(start, t) + 2 * distance(t, tile), default=None)
    return None if beach is None else Invade(beach)


def _ferry_to(
    picture: Picture, troops: list[Unit], tile: Tile, land: TileSet, coast: TileSet
) -> Unit | None:
    """Return the ferry that lands nearest to `tile`, or None.

    If `tile` is a shore far from the ferry's end, the player means an invasion, so the result is
    None.
    """
    if any(unit.aboard is not None for unit in troops):
        return None
    home = land_of(picture, troops[0])
    walks = {
        ship: picture.grid.distance(route.end, tile)
        for ship in picture.forces.units.values()
        if isinstance(route := ship.posture, Ferry) and route.start in home and route.end in land
    }
    best = min(walks, key=walks.__getitem__, default=None)
    if best is None or (tile in coast and walks[best] > picture.rules.sea.muster_radius):
        return None
    return best
