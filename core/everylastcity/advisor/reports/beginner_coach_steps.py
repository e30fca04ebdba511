"""Works out which of the coach's five first steps a seat has completed."""

from typing import Literal, TypeAlias

from everylastcity.protocol.seat_view import View
from everylastcity.rules.city_stats import is_settled
from everylastcity.rules.prices import has_or_plans_cadre
from everylastcity.rules.unit_capabilities import has_ability

CoachStep: TypeAlias = Literal["produce", "take", "cadre", "govern", "supply"]


def steps_done(view: View) -> tuple[CoachStep, ...]:
    """Return the steps that the current position shows as done.

    Nothing is remembered, so a later position may show fewer.
    """
    rules, forces = view.rules, view.forces
    units = forces.units.values()
    abroad = {tile: city for tile, city in forces.cities.items() if tile not in forces.homeland}
    done: dict[CoachStep, bool] = {
        "produce": any(unit.born > 0 for unit in units),
        "take": len(forces.cities) > 1,
        "cadre": has_or_plans_cadre(rules, forces),
        "govern": any(has_ability(rules, unit, "govern") and unit.tile in abroad for unit in units),
        "supply": any(unit.emplaced for unit in units)
        or any(is_settled(rules, city) for city in abroad.values()),
    }
    return tuple(step for step in done if done[step])
