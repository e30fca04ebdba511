"""Where the enemy's known anti-aircraft guns reach, and which of them a flight would pass."""

from collections.abc import Iterable

from everylastcity.advisor.orders.unit_move_preview import UnitPlan
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import UnitId


def hexes_under_flak(picture: Picture) -> tuple[Tile, ...]:
    """Return the hexes over which a known enemy would fire at the seat's aircraft."""
    field, grid = picture.field, picture.grid
    covers = (field.air_cover(unit) for unit in field.anti_air if unit.owner != picture.seat)
    discs = (TileSet.of(grid, cover[:1]).grown(cover[1]) for cover in covers if cover)
    return tuple(TileSet.union(grid, discs))


def flak_on_the_way(picture: Picture, plans: Iterable[UnitPlan]) -> tuple[UnitId, ...]:
    """Return the Contacts that would fire at some of the planned flights."""
    legs = {(plan.path[-1], plan.flight): None for plan in plans}
    paths = (picture.grid.straight_path(start, end) for start, end in legs if end is not None)
    shots = (
        shot for path in paths if path for shot in picture.field.interceptions(path, picture.seat)
    )
    return tuple({firer.id: None for _, firer, _ in shots})
