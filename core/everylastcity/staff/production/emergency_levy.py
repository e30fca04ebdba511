"""Decides when the AI uses an Emergency Levy."""

from everylastcity.protocol.orders import EmergencyLevy
from everylastcity.protocol.owned_units_and_cities import City
from everylastcity.rules.works_and_manpower_income import pool_cap
from everylastcity.staff.shared_ai_planning_state import Situation


def emergency_levy(situation: Situation) -> list[EmergencyLevy]:
    """Return an Emergency Levy if a city may fall while a finished hull waits for Manpower."""
    rules, forces = situation.rules, situation.view.forces
    cap = pool_cap(rules, forces)
    if not any(
        any(forces.manpower < hull.manpower <= cap for hull in city.hulls)
        and _outmatched(situation, city)
        for city in forces.cities.values()
    ):
        return []
    unrest = rules.economy.emergency_levy.unrest
    orders = [
        EmergencyLevy(city.tile)
        for city in sorted(forces.cities.values(), key=lambda city: -city.population)
        if city.unrest + unrest <= rules.occupation.restless_over
    ]
    return [order for order in orders if not situation.validator.refusal(order)][:1]


def _outmatched(situation: Situation, city: City) -> bool:
    near = situation.habits.threat_range
    defence = sum(
        situation.defence_of(unit, city.tile)
        for unit in situation.view.forces.units.values()
        if unit.aboard is None
        and situation.rules.units[unit.type].defends
        and situation.distance(unit.tile, city.tile) <= (near if unit.stance else 0)
    )
    return situation.threat_to(city.tile, near) > defence
