"""Checks the ids, hexes and names that a bot passes to its Advisor."""

from typing import Any

from everylastcity.content.ruleset_schema import Stance
from everylastcity.kernel.dataclass_serialization import SchemaError, reader
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.spelling_suggestions import suggestion
from everylastcity.protocol.known_enemies_and_terrain import Contact
from everylastcity.protocol.owned_units_and_cities import City, Unit
from everylastcity.protocol.seat_view import View


def read_argument(shape: Any, data: object, noun: str) -> Any:
    """Return plain data as a `shape`. Raises `ValueError` saying that it is not `noun`."""
    try:
        return reader(shape)(data)
    except SchemaError as error:
        raise ValueError(f"that is not {noun}: {error}") from None


def whole_number(value: object, noun: str) -> int:
    """Return a number, which may be given as digits, since the keys of a View's tables are text."""
    if type(value) is int:
        return value
    if isinstance(value, str) and value.isascii() and value.isdigit():
        return int(value)
    raise ValueError(f"{noun} should be a whole number, not {value!r:.40}")


class Arguments:
    """Finds what an argument names in a View. Each method raises `ValueError` if it is absent."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._hexes = view.atlas.width * view.atlas.height

    def tile(self, value: object) -> Tile:
        """Return a hex of the map."""
        tile = whole_number(value, "a hex")
        if not 0 <= tile < self._hexes:
            raise ValueError(f"there is no hex {tile}: the map has hexes 0 to {self._hexes - 1}")
        return tile

    def unit(self, value: object, stance: object = None) -> Unit:
        """Return one of the seat's units. With a `stance`, return a copy that has that Stance."""
        number = whole_number(value, "a unit's id")
        unit = self._view.forces.units.get(number)
        if unit is None:
            hint = ", which is a Contact" if number in self._view.knowledge.contacts else ""
            raise ValueError(f"seat {self._view.seat} has no unit {number}{hint}")
        return with_stance(unit, stance)

    def contact(self, value: object) -> Contact:
        """Return one of the seat's Contacts."""
        number = whole_number(value, "a Contact's id")
        contact = self._view.knowledge.contacts.get(number)
        if contact is None:
            hint = ", which is its own unit" if number in self._view.forces.units else ""
            raise ValueError(f"seat {self._view.seat} has no Contact {number}{hint}")
        return contact

    def city(self, value: object) -> City:
        """Return the seat's city on a hex."""
        tile = self.tile(value)
        city = self._view.forces.cities.get(tile)
        if city is None:
            raise ValueError(f"seat {self._view.seat} has no city on hex {tile}")
        return city

    def unit_type(self, value: object) -> str:
        """Return the key of one of the ruleset's unit types."""
        types = self._view.rules.units
        if not isinstance(value, str) or value not in types:
            raise ValueError(f"there is no unit type {value!r:.40}{suggestion(value, types)}")
        return value


def with_stance(unit: Unit, stance: object) -> Unit:
    """Return a copy of a unit in another Stance, or the unit itself if `stance` is None."""
    if stance is None:
        return unit
    if unit.stance is None:
        raise ValueError(f"a unit of type {unit.type!r} has no Stance")
    changed = unit.copy()
    changed.stance = read_argument(Stance, stance, "a Stance")
    return changed
