"""The duties from which no automatic job takes a unit. An order from the player always does."""

from everylastcity.command.knowledge.enemy_reach import contacts_near, is_vulnerable
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.content.ruleset_schema import FULL
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Embark, Escort, HoldLine, Invade
from everylastcity.rules.city_unrest_and_integration import garrison_needed, garrison_points
from everylastcity.rules.unit_capabilities import domain_of, has_ability


def is_needed_in_city(picture: Picture, unit: Unit) -> bool:
    """Return whether the city that a unit is in would lose its Cadre or its garrison with it."""
    rules, city = picture.rules, picture.forces.cities.get(unit.tile)
    if city is None or unit.aboard is not None:
        return False
    others = _others_staying(picture, unit)
    if has_ability(rules, unit, "govern"):
        return city.integration < FULL and not any(has_ability(rules, u, "govern") for u in others)
    short = garrison_points(rules, others) < garrison_needed(rules, city)
    return short and rules.units[unit.type].defends


def is_only_defender(picture: Picture, unit: Unit) -> bool:
    """Return whether the city that a unit is in would be left open without it."""
    kinds = picture.rules.units
    if unit.tile not in picture.forces.cities or unit.aboard is not None:
        return False
    others = _others_staying(picture, unit)
    return kinds[unit.type].defends and not any(kinds[each.type].defends for each in others)


def guards_threatened_city(picture: Picture, unit: Unit) -> bool:
    """Return whether a unit is a city's only defender, and an enemy that could take it is near."""
    if not is_only_defender(picture, unit):
        return False
    rules, near = picture.rules, picture.rules.command.alarm_radius
    farthest = max(near, *(kind.move for kind in rules.units.values()))
    for contact in contacts_near(picture, unit.tile, farthest):
        kind = rules.units[contact.type] if contact.type else None
        lately = contact.live or contact.seen >= picture.turn - rules.command.wary_turns
        if lately and contact.owner != NEUTRAL and contact.domain == "land":
            takes = kind.fights if kind else contact.tile not in picture.knowledge.cities
            reach = max(near, kind.move) if kind else near
            if takes and picture.grid.distance(contact.tile, unit.tile) <= reach:
                return True
    return False


def is_tied_to_job(picture: Picture, unit: Unit) -> bool:
    """Return whether a unit would undo its job by stepping aside for a turn.

    That is so if it escorts a unit that cannot defend itself, holds its post in a line, or has
    begun work on an Installation.
    """
    match unit.posture:
        case Escort(ward) if ward in picture.forces.units:
            return is_vulnerable(picture, picture.forces.units[ward])
        case Invade():
            return domain_of(picture.rules, unit) == "sea"
        case HoldLine():
            return unit.status == "on_station"
    return unit.status == "building"


def _others_staying(picture: Picture, unit: Unit) -> list[Unit]:
    """Return the other units on a unit's hex, less those that have been called to a ship."""
    return [
        each
        for each in picture.field.stacks.get(unit.tile, ())
        if each.id != unit.id and not isinstance(each.posture, Embark)
    ]
