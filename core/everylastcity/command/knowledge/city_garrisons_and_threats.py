"""Collects what surrounds each of a seat's cities, from that seat's knowledge."""

from collections.abc import Iterable, Mapping

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.ruleset_schema import SupplyState
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL, Seat
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.city_unrest_and_integration import (
    CityCircumstances,
    academy_bonuses,
    garrison_points,
    is_occupied,
)
from everylastcity.rules.unit_capabilities import has_ability


def rivals_in_sight(picture: Picture) -> TileSet:
    """Return the hexes where the seat sees a unit that it knows belongs to a rival."""
    contacts = picture.knowledge.contacts.values()
    return TileSet.of(
        picture.grid, (c.tile for c in contacts if c.live and c.owner not in (None, NEUTRAL))
    )


def city_circumstances(
    picture: Picture,
    supply: Mapping[Tile, SupplyState],
    out: Iterable[Seat],
    places: Mapping[Unit, Tile] | None = None,
) -> dict[Tile, CityCircumstances]:
    """Return the circumstances of each of the seat's cities.

    `out` lists the seats that have left the game. `places` puts units on other hexes, for a
    forecast.
    """
    rules, forces, fallen = picture.rules, picture.forces, tuple(out)
    present: dict[Tile, list[Unit]] = {tile: [] for tile in forces.cities}
    for unit in forces.units.values():
        present.get(places.get(unit, unit.tile) if places else unit.tile, []).append(unit)
    near_rivals = rivals_in_sight(picture).grown(rules.occupation.hostile_within)
    schooling = academy_bonuses(rules, picture.grid, forces.cities)
    return {
        tile: CityCircumstances(
            garrison=garrison_points(rules, present[tile]),
            cadre=any(has_ability(rules, unit, "govern") for unit in present[tile]),
            supply=supply[tile],
            academy_bonus=schooling[tile],
            hostile=tile in near_rivals,
            claimed=tile in forces.claims,
            occupied=is_occupied(city, picture.seat, fallen),
        )
        for tile, city in forces.cities.items()
    }
