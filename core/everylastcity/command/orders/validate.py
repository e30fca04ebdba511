"""Validates a seat's orders, using only its own forces and knowledge."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from everylastcity.command.orders.forces_index import ForcesIndex
from everylastcity.command.orders.join_and_split_units import joined
from everylastcity.command.orders.validate_city_orders import CityOrderValidator
from everylastcity.command.postures.definitions import definition_of, inability
from everylastcity.command.postures.target_checks import TargetChecks
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.hex_grid import Grid
from everylastcity.protocol.known_enemies_and_terrain import Knowledge
from everylastcity.protocol.order_refusals import OverLimit, Refusal, Unable, Unknown
from everylastcity.protocol.orders import (
    Command,
    Disband,
    Enlist,
    Join,
    RealmOrder,
    SetFormation,
    SetPosture,
    SetSanctions,
    SetStance,
    Split,
)
from everylastcity.protocol.owned_units_and_cities import Forces, Unit
from everylastcity.protocol.postures import (
    Posture,
    WardPosture,
    places_of,
)
from everylastcity.rules.unit_capabilities import has_ability


class OrderValidator:
    """Validates one seat's orders. Any change to its forces must also update the `index`."""

    def __init__(
        self,
        rules: Ruleset,
        grid: Grid,
        forces: Forces,
        knowledge: Knowledge,
        index: ForcesIndex | None = None,
    ) -> None:
        self.rules, self.grid, self.forces, self.knowledge = rules, grid, forces, knowledge
        self._index = index or ForcesIndex(rules, grid, forces)
        self._cities = CityOrderValidator(rules, grid, forces, knowledge, self._index)
        self._checks = TargetChecks(rules, grid, forces, knowledge, self._index.units)

    def refusal(self, order: Command) -> Refusal | None:
        """Return why the order cannot be given, or None if it can."""
        if isinstance(order, RealmOrder):
            return self._cities.refusal(order)
        if isinstance(order, SetFormation):
            return self._formation(order)
        units = []
        for number in dict.fromkeys((order.unit,) if isinstance(order, Split) else order.units):
            if number not in self.forces.units:
                return Unknown("unit", number)
            if self.forces.units[number].routed and not isinstance(order, Enlist | SetSanctions):
                return Unable(number, "routed")
            units.append(self.forces.units[number])
        match order:
            case SetPosture():
                return _first(self._orders(unit, order) for unit in _distinct_cases(units, order))
            case SetStance():
                return next((Unable(u.id, "no_stance") for u in units if u.stance is None), None)
            case SetSanctions():
                return None
            case Enlist(formation=formation):
                if formation is not None and formation not in self.forces.formations:
                    return Unknown("formation", formation)
                fixed = (u for u in units if self.rules.units[u.type].gait == "fixed")
                return _first(Unable(unit.id, "immobile") for unit in fixed)
            case Join():
                return _first(map(self._aboard_or_has_cargo, units)) or self._join(units)
            case Split():
                return self._aboard_or_has_cargo(units[0]) or self._split(units[0])
            case Disband():
                return _first(map(self._has_cargo, units))
            case _:
                assert_never(order)

    def _formation(self, order: SetFormation) -> Refusal | None:
        formation, before = order.formation, self.forces.formations.get(order.number)
        if formation is None:
            return None if before else Unknown("formation", order.number)
        if formation.theatre is not None and formation.theatre not in self.forces.theatres:
            return Unknown("theatre", formation.theatre)
        postures = [task.posture for task in formation.tasks]
        if refusal := self._checks.on_map(t for each in postures for t in places_of(each)):
            return refusal
        fresh = postures and not (before and before.tasks[:1] == formation.tasks[:1])
        return self._target(postures[0]) if fresh else None

    def _orders(self, unit: Unit, order: SetPosture) -> Refusal | None:
        """Validate a Posture and the stack of jobs after it, for one unit.

        The targets of later jobs are not checked, because they may be valid by then. Nor is the
        target of a job that the unit already has, when jobs are added after it.
        """
        if order.posture is None:
            return None
        for posture in (order.posture, *(task.posture for task in order.stack)):
            if why := inability(self.rules, self.forces, unit, posture):
                return Unable(unit.id, why)
            if refusal := self._checks.on_map(places_of(posture)):
                return refusal
        if order.posture == unit.posture and order.stack:
            return None
        return self._target(order.posture) or self._unit_target(unit, order.posture)

    def _target(self, posture: Posture) -> Refusal | None:
        """Return what is wrong with a Posture's target, whichever unit takes it."""
        check = definition_of(posture).check_target
        return check(self._checks, posture) if check else None

    def _unit_target(self, unit: Unit, posture: Posture) -> Refusal | None:
        """Return what is wrong with a Posture's target for this particular unit."""
        check = definition_of(posture).check_unit
        return check(self._checks, unit, posture) if check else None

    def _aboard_or_has_cargo(self, unit: Unit) -> Refusal | None:
        return self._has_cargo(unit) if unit.aboard is None else Unable(unit.id, "aboard")

    def _has_cargo(self, ship: Unit) -> Refusal | None:
        return Unable(ship.id, "has_cargo") if self._index.units.has_cargo(ship.id) else None

    def _join(self, units: Sequence[Unit]) -> Refusal | None:
        first = units[0]
        for unit in units:
            if (unit.type, unit.tile) != (first.type, first.tile):
                return Unable(unit.id, "cannot_join")
        before = {unit.id: (unit.strength, unit.detachment) for unit in units}
        if before == {unit.id: (unit.strength, unit.detachment) for unit in joined(units)}:
            return Unable(first.id, "nothing_to_join")
        return None

    def _split(self, unit: Unit) -> Refusal | None:
        rules = self.rules
        on_foot = rules.units[unit.type].gait == "foot" and has_ability(rules, unit, "combat")
        # Each half of a Cadre would govern a city.
        is_whole = not unit.detachment and not has_ability(rules, unit, "govern")
        if not (on_foot and is_whole) or unit.strength < 2:
            return Unable(unit.id, "cannot_split")
        index = self._index.units
        stack = ((index.one_of(group), len(group)) for group in index.stack(unit.tile))
        combatants = sum(
            n for each, n in stack if each.aboard is None and has_ability(rules, each, "combat")
        )
        if combatants >= rules.land.stack:
            return OverLimit("stack", rules.land.stack)
        return None


def _distinct_cases(units: Iterable[Unit], order: SetPosture) -> Iterable[Unit]:
    """Return one unit from each set of units for which the order must get the same answer."""
    postures = (order.posture, *(task.posture for task in order.stack))
    wards = [each.ward for each in postures if isinstance(each, WardPosture)]
    by_hex = order.posture and definition_of(order.posture).check_unit_on_each_hex
    firsts: dict[tuple[object, ...], Unit] = {}
    for unit in units:
        place = unit.tile if by_hex else None
        under_way = unit.posture == order.posture
        firsts.setdefault((unit.type, unit.detachment, unit.id in wards, under_way, place), unit)
    return firsts.values()


def _first(refusals: Iterable[Refusal | None]) -> Refusal | None:
    return next(filter(None, refusals), None)
