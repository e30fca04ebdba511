"""A unit's derived numbers and capabilities, from its type and condition."""

from everylastcity.content.ruleset_schema import FULL, WHOLE, Ruleset, StanceRules
from everylastcity.content.unit_schema import Ability, Domain
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.explained_figures import Figure, summed
from everylastcity.rules.nations import unit_bend

HALF = FULL // 2


def has_ability(rules: Ruleset, unit: Unit, ability: Ability) -> bool:
    """Return whether the unit's type has an ability."""
    return ability in rules.units[unit.type].abilities


def domain_of(rules: Ruleset, unit: Unit) -> Domain:
    """Return the unit's domain: "land", "sea" or "air"."""
    return rules.units[unit.type].domain


def stance_of(rules: Ruleset, unit: Unit) -> StanceRules:
    """Return the rules of the unit's Stance. A unit with no Stance counts as on Advance."""
    return rules.clash.stances[unit.stance or "advance"]


def grade_of(rules: Ruleset, unit: Unit) -> int:
    """Return the unit's index in the ruleset's grades."""
    return grade_after(rules, unit.clashes)


def grade_after(rules: Ruleset, clashes: int) -> int:
    """Return the index of the grade that some `clashes` earn."""
    grade = -1
    for step in rules.clash.grades:
        if step.clashes > clashes:
            break
        grade += 1
    return grade


def break_point(rules: Ruleset, unit: Unit) -> int:
    """Return the disorder at which the unit gives ground and will not attack."""
    if unit.stance is None:
        return rules.clash.garrison_breaks_at
    return rules.clash.stances[unit.stance].breaks_at


def is_broken(rules: Ruleset, unit: Unit) -> bool:
    """Return whether the unit is routed or at its break point."""
    return unit.routed or unit.disorder >= break_point(rules, unit)


def is_armed(rules: Ruleset, unit: Unit) -> bool:
    """Return whether the unit is of a kind that can ever attack."""
    kind = rules.units[unit.type]
    return kind.attack > 0 and kind.fights and not unit.detachment


def can_fire(rules: Ruleset, unit: Unit) -> bool:
    """Return whether the unit can attack or react in its current condition."""
    return (
        is_armed(rules, unit) and stance_of(rules, unit).attack > 0 and not is_broken(rules, unit)
    )


def may_react(unit: Unit) -> bool:
    """Return whether the unit's Sanctions let it fire on an enemy that comes to it."""
    return unit.sanctions.fight != "never"


def has_zone(rules: Ruleset, unit: Unit) -> bool:
    """Return whether the unit has a zone of control."""
    ashore = "combat" in rules.units[unit.type].abilities and unit.aboard is None
    return ashore and not (unit.routed or unit.detachment)


def can_capture(rules: Ruleset, unit: Unit, *, claimed: bool) -> bool:
    """Return whether the unit can capture an undefended city, which its seat may have `claimed`."""
    able = is_armed(rules, unit) and has_ability(rules, unit, "combat")
    return able and (claimed or not has_ability(rules, unit, "recon"))


def full_strength(unit: Unit) -> int:
    """Return the strength that the unit repairs to."""
    return HALF if unit.detachment else FULL


def fitness(unit: Unit) -> int:
    """Return the unit's strength as a percentage of its full strength."""
    return FULL * unit.strength // full_strength(unit)


def withdraws_below(rules: Ruleset, unit: Unit) -> int:
    """Return the strength below which the unit counts as worn."""
    own = unit.sanctions.withdraw
    return rules.command.worn_below if own is None else own


def thirds_of(strength: int) -> int:
    """Return a strength in thirds (1, 2 or 3), as it is seen at fidelity 2."""
    return (3 * strength + FULL - 1) // FULL


def strengths_in(thirds: int) -> tuple[int, int]:
    """Return the least and greatest strength that `thirds_of` reports as `thirds`."""
    return (thirds - 1) * FULL // 3 + 1, thirds * FULL // 3


def move_points(rules: Ruleset, unit: Unit) -> int:
    """Return the movement points that the unit has in one activation."""
    points = rules.units[unit.type].move + rules.clash.stances[unit.stance or "advance"].move
    if points <= 1:
        return points
    supply = rules.supply.states[unit.supply]
    return max(1, points * supply.pace // WHOLE + supply.move)


def initiative(rules: Ruleset, unit: Unit) -> Figure:
    """Return the unit's initiative. In the Cascade the highest acts first."""
    return summed(
        rules.units[unit.type].initiative,
        ("stance", stance_of(rules, unit).initiative),
        ("grade", rules.clash.grades[grade_of(rules, unit)].initiative),
        ("disorder", -(unit.disorder // rules.clash.disorder_per_initiative)),
        ("supply", rules.supply.states[unit.supply].initiative),
        ("nation", unit_bend(rules, unit, "initiative") if rules.seat_nations else 0),
    )
