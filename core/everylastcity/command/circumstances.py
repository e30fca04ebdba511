"""What each of a seat's cities has around it. All of it is known to the seat."""

from collections.abc import Iterable, Mapping

from everylastcity.command.picture import Picture
from everylastcity.content.ruleset import SupplyState
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.forces import Unit
from everylastcity.protocol.setup import NEUTRAL, Seat
from everylastcity.rules.occupation import Circumstances, garrison_points, is_occupied, schooling
from everylastcity.rules.troops import has


def rivals_in_sight(picture: Picture) -> TileSet:
    """The hexes where the seat sees a unit that it knows for a rival's."""
    contacts = picture.knowledge.contacts.values()
    return TileSet.of(
        picture.grid, (c.tile for c in contacts if c.live and c.owner not in (None, NEUTRAL))
    )


def circumstances(
    picture: Picture,
    supply: Mapping[Tile, SupplyState],
    out: Iterable[Seat],
    places: Mapping[Unit, Tile] | None = None,
) -> dict[Tile, Circumstances]:
    """Each city's circumstances. `out` are the seats that are out, and `places` moves units."""
    rules, forces, fallen = picture.rules, picture.forces, tuple(out)
    present: dict[Tile, list[Unit]] = {tile: [] for tile in forces.cities}
    for unit in forces.units.values():
        present.get(places.get(unit, unit.tile) if places else unit.tile, []).append(unit)
    menaced = rivals_in_sight(picture).grown(rules.occupation.hostile_within)
    schools = [city for city in forces.cities.values() if city.traits]
    return {
        tile: Circumstances(
            points=garrison_points(rules, present[tile]),
            cadre=any(has(rules, unit, "govern") for unit in present[tile]),
            supply=supply[tile],
            schooling=schooling(rules, picture.grid, schools, tile),
            hostile=tile in menaced,
            claimed=tile in forces.claims,
            occupied=is_occupied(city, picture.seat, fallen),
        )
        for tile, city in forces.cities.items()
    }
