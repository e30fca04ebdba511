"""The order in which units act in a Cascade."""

from collections.abc import Iterable

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_capabilities import initiative


def in_acting_order(rules: Ruleset, units: Iterable[Unit], seats: int) -> list[Unit]:
    """Sort units by Initiative and then by age. The number of `seats` orders only rivals."""

    def place(unit: Unit) -> tuple[int, ...]:
        seniority = unit.born, (unit.owner - unit.born) % seats, unit.origin, unit.id
        return -initiative(rules, unit).total, *seniority

    return sorted(units, key=place)
