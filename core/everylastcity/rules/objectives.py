"""Which units a scenario's objective or trigger counts."""

from typing import Protocol

from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.protocol.owned_units_and_cities import Unit


class UnitChoice(Protocol):
    """Anything that names some units: an objective or a trigger."""

    @property
    def group(self) -> str | None:
        """The units' group, or None for any."""

    @property
    def types(self) -> tuple[str, ...]:
        """The units' types, or none for any."""


def is_chosen(rules: Ruleset, choice: UnitChoice, unit_type: str, group: str | None) -> bool:
    """Return whether a unit is among those named. By default, they are the ground combat units."""
    if not (choice.group or choice.types):
        kind = rules.units[unit_type]
        return "combat" in kind.abilities and kind.gait != "fixed"
    return is_named(choice, unit_type, group)


def is_named(choice: UnitChoice, unit_type: str, group: str | None) -> bool:
    """Return whether a unit has the group and one of the types that a choice names, if it does."""
    return choice.group in (None, group) and unit_type in (choice.types or (unit_type,))


def halves_of(unit: Unit) -> int:
    """Return 2 for a whole unit and 1 for a detachment, so that splitting changes no count."""
    return 1 if unit.detachment else 2
