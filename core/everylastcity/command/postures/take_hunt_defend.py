"""The Postures that fight: Take, Hunt and Defend."""

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.making_room import has_idle_friend
from everylastcity.command.postures.choose_attack import (
    approach_and_attack,
    attack_intruder,
)
from everylastcity.command.postures.govern_garrison_supply import is_short_without
from everylastcity.command.postures.move_explore_refit import rest
from everylastcity.command.routing.move_toward_destination import go_to, is_worn
from everylastcity.command.unit_actions import Action, Finish, Stand
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Defend, Garrison, Hunt, Take
from everylastcity.rules.movement import MoveAllowance


def take(picture: Picture, unit: Unit, posture: Take, allowance: MoveAllowance) -> Action:
    """March on a city, fighting through what bars the way, and attack until it falls."""
    if posture.city in picture.forces.cities:
        near = picture.grid.distance(unit.tile, posture.city) <= 1
        needed = near and is_short_without(picture, unit, picture.forces.cities[posture.city])
        return Finish("taken", Garrison(posture.city) if needed else None)
    if posture.city not in picture.knowledge.cities:
        return Finish("target_gone")
    if is_worn(picture, unit) and picture.field.defender(posture.city, picture.seat):
        return rest(picture, unit, allowance)
    return approach_and_attack(picture, unit, posture.city, allowance)


def hunt(picture: Picture, unit: Unit, posture: Hunt, allowance: MoveAllowance) -> Action:
    """Follow a Contact and attack it, until it is gone or the hunter is worn."""
    contact = picture.knowledge.contacts.get(posture.contact)
    if contact is None or (not contact.live and picture.grid.distance(unit.tile, contact.tile) < 2):
        return Finish("target_gone")
    if is_worn(picture, unit) and unit.status == "attacking":
        return Finish("worn")
    return approach_and_attack(picture, unit, contact.tile, allowance)


def defend(picture: Picture, unit: Unit, posture: Defend, allowance: MoveAllowance) -> Action:
    """Attack an intruder that is reachable this turn at good odds, or else hold the post."""
    if strike := attack_intruder(picture, unit, posture.centre, posture.radius, allowance):
        return strike
    distance = picture.grid.distance(unit.tile, posture.centre)
    if distance == 0 or (
        distance <= max(1, posture.radius)
        and not picture.can_stop(unit, posture.centre)
        and not has_idle_friend(picture, posture.centre)
    ):
        return Stand("on_station")
    return go_to(picture, unit, posture.centre, allowance)
