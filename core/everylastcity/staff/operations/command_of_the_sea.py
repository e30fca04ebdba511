"""Judges whether the AI's fleet can protect a crossing."""

from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.rules.unit_capabilities import is_armed
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.unit_fighting_value import is_warship, type_might


def free_warships(situation: Situation, near: Tile) -> list[Unit]:
    """Return the warships that have no job yet, nearest to a hex first."""
    armed = (ship for ship in situation.ships.values() if is_armed(situation.rules, ship))
    return sorted(armed, key=lambda ship: situation.distance(ship.tile, near))


def has_command_of_sea(situation: Situation) -> bool:
    """Return whether the seat's whole fleet clearly outweighs what it knows of the enemy's."""
    kinds, units = situation.rules.units, situation.view.forces.units.values()
    fleet = sum(situation.might_of(unit) for unit in units if is_warship(kinds[unit.type]))
    return 100 * fleet >= situation.memory.enemy_fleet * situation.habits.patrol_ratio


def is_stronger_at(situation: Situation, tile: Tile) -> bool:
    """Return whether the seat's warships near a hex outweigh the enemy's lately seen near it."""
    view, kinds, distance = situation.view, situation.rules.units, situation.distance
    own = enemy = 0
    for ship in view.forces.units.values():
        kind = kinds[ship.type]
        if is_warship(kind) and distance(ship.tile, tile) <= kind.move + kind.range:
            own += situation.might_of(ship)
    for number, name in situation.memory.dossier.items():
        kind, contact = kinds[name], view.knowledge.contacts[number]
        fresh = view.turn - contact.seen <= situation.habits.trust_turns
        if fresh and is_warship(kind) and distance(contact.tile, tile) <= kind.move:
            enemy += type_might(kind)
    return 100 * own >= enemy * situation.habits.battle_ratio


def danger_to_crossing(situation: Situation, start: Tile, beach: Tile) -> int:
    """Return the might of the enemy warships that were lately seen near a crossing."""
    view, distance, total = situation.view, situation.distance, 0
    for number, name in situation.memory.dossier.items():
        kind, contact = situation.rules.units[name], view.knowledge.contacts[number]
        if is_warship(kind):
            detour = distance(start, contact.tile) + distance(contact.tile, beach)
            reach = situation.habits.chase_turns * kind.move + kind.range
            total += type_might(kind) * (detour <= distance(start, beach) + reach)
    return total


def is_crossing_safe(situation: Situation, start: Tile, beach: Tile, *, opposed: bool) -> bool:
    """Return whether the fleet is a match for the warships that could meet a crossing.

    On the way to a rival's land, that is the whole of the enemy's fleet.
    """
    danger = danger_to_crossing(situation, start, beach)
    if opposed:
        danger = max(danger, situation.memory.enemy_fleet)
    fleet = sum(map(situation.might_of, free_warships(situation, start)))
    return 100 * fleet >= danger * situation.habits.escort_ratio
