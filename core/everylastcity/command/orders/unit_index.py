"""An index of a seat's units by hex, ship and Formation, so that no order loops over them all."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeAlias

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Forces, Unit, UnitId
from everylastcity.protocol.postures import Embark, WardPosture

#: Where a unit is listed in a table: a number, and a key shared by similar units. None means that
#: it is not listed.
_Key: TypeAlias = tuple[int, Hashable] | None
_Keying: TypeAlias = Callable[[Unit], _Key]
#: The ids of some similar units. It is never empty.
UnitGroup: TypeAlias = dict[UnitId, None]


def is_stopped(unit: Unit) -> bool:
    """Return whether a unit was told to stop, and so waits for orders even in a Formation."""
    return not unit.in_step and unit.posture is None and unit.status == "awaiting_orders"


class UnitIndex:
    """Finds a seat's units by hex, ship or Formation.

    Each table is built when it is first needed. Call `update` for any unit that changes.
    """

    def __init__(self, forces: Forces) -> None:
        self.forces = forces
        self._tables: dict[_Keying, _Table] = {}

    def update(self, numbers: Iterable[UnitId]) -> None:
        """Record that some units have changed, been added or been removed."""
        for number in numbers if self._tables else ():
            unit = self.forces.units.get(number)
            for keying, table in self._tables.items():
                table.put(number, keying(unit) if unit else None)

    def one_of(self, group: UnitGroup) -> Unit:
        """Return one unit of a group."""
        return self.forces.units[next(reversed(group))]

    def stack(self, tile: Tile) -> Iterable[UnitGroup]:
        """Return the units on a hex, grouped by type and by whether they are aboard a ship."""
        return self._groups(_by_hex, tile)

    def has_cargo(self, ship: UnitId) -> bool:
        """Return whether any unit is aboard a ship."""
        return bool(self._groups(_by_ship, ship))

    def boarding(self, ship: UnitId) -> list[Unit]:
        """Return the units whose Posture is to board a ship."""
        return self.units_in(self._groups(_by_ship_to_board, ship))

    def members(self, formation: int) -> list[UnitGroup]:
        """Return a Formation's units, grouped by being in step, stopped, or at a lost beach."""
        return self._groups(_by_formation, formation)

    def in_step(self, formation: int) -> list[UnitGroup]:
        """Return the members that follow a Formation's task, grouped by type and detachment."""
        return self._groups(_by_type_in_step, formation)

    def covering(self, formation: int) -> list[UnitGroup]:
        """Return the members in step that escort or support a unit, grouped by that Posture."""
        return self._groups(_by_cover, formation)

    def units_in(self, groups: Iterable[UnitGroup]) -> list[Unit]:
        """Return all the units of some groups."""
        return [self.forces.units[number] for group in groups for number in group]

    def _groups(self, keying: _Keying, number: int) -> list[UnitGroup]:
        if keying not in self._tables:
            table = self._tables[keying] = _Table()
            for unit in self.forces.units.values():
                table.put(unit.id, keying(unit))
        return list(self._tables[keying].groups.get(number, {}).values())


class _Table:
    def __init__(self) -> None:
        self.groups: dict[int, dict[Hashable, UnitGroup]] = {}
        self._keys: dict[UnitId, _Key] = {}

    def put(self, number: UnitId, key: _Key) -> None:
        if (old := self._keys.get(number)) == key:
            return
        self._keys[number] = key
        if old:
            groups = self.groups[old[0]]
            del groups[old[1]][number]
            if not groups[old[1]]:
                del groups[old[1]]
        if key:
            self.groups.setdefault(key[0], {}).setdefault(key[1], {})[number] = None


def _by_hex(unit: Unit) -> _Key:
    return unit.tile, (unit.type, unit.aboard is None)


def _by_ship(unit: Unit) -> _Key:
    return None if unit.aboard is None else (unit.aboard, None)


def _by_ship_to_board(unit: Unit) -> _Key:
    return (unit.posture.ship, None) if isinstance(unit.posture, Embark) else None


def _by_formation(unit: Unit) -> _Key:
    if unit.formation is None:
        return None
    return unit.formation, (unit.in_step, is_stopped(unit), unit.beachhead == "lost")


def _by_type_in_step(unit: Unit) -> _Key:
    if unit.formation is None or not unit.in_step:
        return None
    return unit.formation, (unit.type, unit.detachment)


def _by_cover(unit: Unit) -> _Key:
    if unit.formation is None or not unit.in_step or not isinstance(unit.posture, WardPosture):
        return None
    return unit.formation, unit.posture
