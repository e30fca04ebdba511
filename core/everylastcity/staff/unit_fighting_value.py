"""Might: one number for a unit's fighting value, in tenths of a point of attack."""

from everylastcity.content.ruleset_schema import FULL, WHOLE, Ruleset
from everylastcity.content.terrain_bits import PLAINS
from everylastcity.content.unit_schema import UnitType
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.integer_math import ceil_div
from everylastcity.protocol.known_enemies_and_terrain import Knowledge
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.clash_combat_formula import defence_modifiers, power
from everylastcity.rules.unit_capabilities import grade_of

_SCALE = 2 * FULL * FULL
#: Might is in proportion to a figure up to this, which is about an Infantry's.
_USUAL_FIGURE = 11


def attack_might(rules: Ruleset, unit: Unit) -> int:
    """Return a unit's might when it attacks."""
    return power(might_for(rules.units[unit.type].attack), unit) // _SCALE


def defence_might(rules: Ruleset, known: Knowledge, unit: Unit, tile: Tile) -> int:
    """Return a unit's might when it defends a hex."""
    ground, city = known.ground.get(tile, PLAINS), known.cities.get(tile)
    modifiers = defence_modifiers(rules, unit, ground, city)
    return power(might_for(rules.units[unit.type].defence), unit, modifiers) // _SCALE


def might_for(figure: int) -> int:
    """Return the might of an attack or defence figure.

    Above the usual it grows half as fast, since a unit strikes once a turn however strong it is.
    """
    return 5 * (figure + min(figure, _USUAL_FIGURE))


def type_might(kind: UnitType) -> int:
    """Return the general might of a fresh unit, from the mean of its attack and defence."""
    return might_for(ceil_div(kind.attack + kind.defence, 2))


def might(rules: Ruleset, unit: Unit) -> int:
    """Return a unit's general might, allowing for its strength and grade.

    Disorder is ignored because it soon passes.
    """
    grade = rules.clash.grades[grade_of(rules, unit)].power
    return type_might(rules.units[unit.type]) * unit.strength * grade // (FULL * WHOLE)


def is_warship(kind: UnitType) -> bool:
    """Return whether a type is an armed ship."""
    return kind.domain == "sea" and kind.attack > 0
