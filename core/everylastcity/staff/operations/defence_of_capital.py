"""Judges the danger to the AI's capital from an army that is near, is coming, or could land."""

from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.unit_fighting_value import is_warship


def capital_of(situation: Situation) -> Tile | None:
    """Return the seat's starting capital, if it is not razed and the Staff commands there."""
    view = situation.view
    standing = (tile for tile in view.forces.homeland[:1] if tile in view.knowledge.cities)
    return next(filter(situation.covers, standing), None)


def note_capital_danger(situation: Situation) -> None:
    """Set `capital_attackers` if the enemy near the capital outweighs the troops there.

    Once raised, the alarm lasts until the enemy has much less.
    """
    habits, capital = situation.habits, capital_of(situation)
    if capital is None or not habits.capital_range:
        return
    land, reach = situation.geography.known_area(capital), habits.capital_range

    def is_near(unit: Unit) -> bool:
        return unit.tile in land and situation.distance(unit.tile, capital) <= reach

    enemy = sum(each.might for each in situation.intel.enemies if is_near(each.unit))
    units = situation.view.forces.units.values()
    troops = (u for u in units if has_ability(situation.rules, u, "combat") and is_near(u))
    own = sum(map(situation.might_of, troops)) + habits.overhead
    ratio = habits.alarm_ratio * (habits.persistence if situation.memory.alarmed else 100)
    situation.memory.alarmed = 100 * 100 * enemy > own * ratio
    situation.capital_attackers = enemy * situation.memory.alarmed


def invading_army(situation: Situation, land: TileSet) -> tuple[Tile, int] | None:
    """Return the centre and the might of a large enemy army near the Homeland, if there is one."""
    habits = situation.habits
    if not habits.army_range:
        return None
    homes = TileSet.of(land.grid, situation.view.forces.homeland).grown(habits.army_range) & land
    near = [each.unit.tile for each in situation.intel.enemies if each.unit.tile in homes]
    if not near:
        return None
    centre = max(near, key=lambda tile: situation.threat_to(tile, habits.threat_range))
    might = situation.threat_to(centre, habits.army_radius)
    least = max(habits.least_army, situation.intel.own_might * habits.army_share // 100)
    return (centre, might) if might >= least else None


def home_guard(situation: Situation, land: TileSet, troops: list[Unit]) -> list[Unit]:
    """Return those of a land's spare troops that stay to meet a landing near the capital.

    A rival is feared for the share of its army that no conquest keeps busy. Warships stand in for
    troops.
    """
    habits, intel, capital = situation.habits, situation.intel, capital_of(situation)
    if capital is None or capital not in land:
        return []
    view, units = situation.view, situation.view.forces.units.values()
    classes, known = situation.rules.economy.cities, view.knowledge.cities
    home = sum(classes[known[t].size].standing for t in view.forces.homeland if t in known)
    feared = max(
        (
            army * home // max(1, home, home + 2 * (view.seats[seat].standing - home))
            for seat, army in intel.armies.items()
        ),
        default=0,
    )
    kinds = situation.rules.units
    fleet = sum(situation.might_of(unit) for unit in units if is_warship(kinds[unit.type]))
    need = (feared * habits.home_guard - fleet * habits.fleet_trust) // 100
    need -= sum(
        situation.might_of(unit)
        for unit in units
        if unit.id in situation.operation_tasks and unit.tile in land
    )
    guard = []
    for unit in sorted(troops, key=lambda unit: situation.distance(unit.tile, capital)):
        if 2 * need < situation.might_of(unit):
            break
        guard.append(unit)
        need -= situation.might_of(unit)
    return guard
