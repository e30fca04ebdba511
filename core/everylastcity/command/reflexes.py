"""Reflexes: what sets each off, what it has a unit do, and when its orders resume."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from everylastcity.command.fighting import is_last_defender
from everylastcity.command.lines import trace_supply
from everylastcity.command.picture import Picture
from everylastcity.command.sanctions import least_share
from everylastcity.command.travel import is_worn, way_to
from everylastcity.content.ruleset import Ruleset
from everylastcity.kernel.hexes import Tile
from everylastcity.kernel.tiles import TileSet
from everylastcity.protocol.conduct import Reflex, Response, Until
from everylastcity.protocol.forces import Unit, UnitId
from everylastcity.protocol.knowledge import Contact
from everylastcity.protocol.postures import (
    Explore,
    Garrison,
    Hunt,
    Move,
    Posture,
    Rally,
    Refit,
    Take,
)
from everylastcity.protocol.setup import NEUTRAL
from everylastcity.rules.supply import attrition
from everylastcity.rules.troops import (
    can_capture,
    can_fire,
    domain_of,
    fitness,
    full_strength,
    move_points,
)


@dataclass(frozen=True, slots=True)
class Experience:
    """A unit's turn: whether it was `hurt` or `stayed` on its hex, and who shelled it."""

    hurt: bool
    stayed: bool
    firer: Contact | None


def reflexes_of(rules: Ruleset, unit: Unit) -> tuple[Reflex, ...]:
    """The Reflexes that could ever move a unit. Aircraft have none, and only troops take cities."""
    if rules.units[unit.type].gait in ("fixed", "air"):
        return ()
    taker = can_capture(rules, unit, claimed=True)
    return tuple(each for each in get_args(Reflex) if taker or each != "empty_city")


def on_the_march(picture: Picture, unit: Unit, met: Iterable[UnitId]) -> Response | None:
    """The response of a unit in its activation. `met` are the Contacts that it has just made."""
    if unit.response:
        return None
    if (city := empty_city_beside(picture, unit)) is not None:
        return Response("empty_city", Take(city), picture.turn)
    if isinstance(unit.posture, Move | Rally) and _heeds(unit, "contact"):
        contacts = (picture.knowledge.contacts.get(number) for number in met)
        arrived = isinstance(unit.posture, Move) and unit.posture.waypoints == (unit.tile,)
        if not arrived and any(each and _alarms(picture, unit, each) for each in contacts):
            return Response("contact", None, picture.turn)
    return None


def after_the_turn(picture: Picture, unit: Unit, turn: Experience) -> Response | None:
    """The response with which a unit begins the next turn, if it is a new one."""
    kind, now = picture.rules.units[unit.type], unit.response.reflex if unit.response else None
    if kind.gait in ("fixed", "air") or unit.aboard is not None or unit.routed or now == "worn":
        return None
    # A city is shelter enough, and Hold with no Posture means what it says.
    free = unit.tile not in picture.forces.cities and (unit.posture or unit.stance != "hold")
    response: tuple[Reflex, Posture] | None = None
    if free and turn.hurt and is_worn(picture, unit) and _heeds(unit, "worn"):
        response = "worn", Refit()
    elif now:
        return None
    elif free and turn.stayed and _heeds(unit, "cut_off") and _can_break_out(picture, unit):
        response = "cut_off", Refit()
    elif (
        free
        and turn.firer
        and _heeds(unit, "under_fire")
        and (answer := _answer(picture, unit, turn.firer))
    ):
        response = "under_fire", answer
    elif (city := empty_city_beside(picture, unit)) is not None:
        response = "empty_city", Take(city)
    return Response(*response, picture.turn + 1, unit.tile) if response else None


def is_over(picture: Picture, unit: Unit, response: Response) -> bool:
    """Whether a unit goes back to its orders in the next turn."""
    command = picture.rules.command
    match response.reflex:
        case "worn":
            return fitness(unit) >= command.fit_at and not is_worn(picture, unit)
        case "cut_off":
            if unit.supply == "isolated":
                # One that has got part of the way out does not go back to try again.
                set_out = response.place not in (None, unit.tile)
                return not (set_out or way_to(picture, unit, picture.supply.extended))
            return not is_kept_out(picture, unit, response)
        case "contact":
            return True
    if isinstance(job := response.posture, Take) and picture.field.defender(job.city, picture.seat):
        return True
    return picture.turn + 1 - response.since >= command.reflex_turns


def is_kept_out(picture: Picture, unit: Unit, response: Response) -> bool:
    """Whether a unit that has broken out would be cut off again if it went back to its job."""
    place = response.place
    if response.reflex != "cut_off" or place is None or unit.posture is None:
        return False
    if place not in picture.supply.extended.grown():
        return True
    # By standing there it might keep the way open, and by leaving here it might let it close.
    state = picture.supply_with(unit, place).at(place)
    # At the edge of supply any passing enemy cuts it again, so there it waits.
    lately = picture.turn - response.since < picture.rules.sight.forget_after
    if state == "isolated" or (state == "extended" and lately):
        return True
    way = TileSet.of(picture.grid, (unit.tile, *picture.grid.flight(unit.tile, place)))
    near = way.grown(picture.rules.command.guard_radius)
    return any(not each.live and each.tile in near for each in picture.knowledge.contacts.values())


def is_due(picture: Picture, until: Until, units: Sequence[Unit], turn: int) -> bool:
    """Whether a job of some units is to end before the Cascade of `turn`."""
    if until.turn is not None and turn >= until.turn:
        return True
    match until.condition:
        case "contact":
            contacts = picture.knowledge.contacts.values()
            return any(_alarms(picture, unit, each) for each in contacts for unit in units)
        case "whole":
            return all(unit.strength >= full_strength(unit) for unit in units)
        case "cut_off":
            return any(unit.supply == "isolated" for unit in units)
    return False


def empty_city_beside(picture: Picture, unit: Unit) -> Tile | None:
    """A foreign city next to a unit that its Reflex would have it walk into."""
    field, claims = picture.field, picture.forces.claims
    for tile in picture.grid.neighbours(unit.tile):
        if tile in field.cities and field.is_foreign_city(tile, unit.owner):
            if (
                unit.response
                or unit.routed
                or unit.aboard is not None
                or not _heeds(unit, "empty_city")
            ):
                return None
            held = (unit.stance == "hold" and not unit.posture) or is_last_defender(picture, unit)
            held = held or unit.posture == Garrison(unit.tile)
            if held or unit.sanctions.fight == "never" or unit.posture == Take(tile):
                return None
            able = can_capture(picture.rules, unit, claimed=tile in claims)
            if able and not field.is_barred(tile, unit, claims):
                return tile
    return None


def _heeds(unit: Unit, reflex: Reflex) -> bool:
    return reflex not in unit.sanctions.muted


def _alarms(picture: Picture, unit: Unit, contact: Contact) -> bool:
    """Whether a Contact is near, in view, and no city's garrison."""
    near = picture.grid.distance(unit.tile, contact.tile) <= picture.rules.command.alarm_radius
    abroad = contact.owner != NEUTRAL and contact.tile not in picture.knowledge.cities
    return near and abroad and contact.live


def _can_break_out(picture: Picture, unit: Unit) -> bool:
    """Whether it is the enemy that is starving a unit, and there is a way back to supply."""
    starving = unit.cut_off and attrition(picture.rules, unit, unit.cut_off)
    if not starving or unit.status == "attacking" or isinstance(unit.posture, Explore):
        return False
    if not way_to(picture, unit, picture.supply.extended):
        return False
    return unit.tile in trace_supply(picture.rules, picture.chart, picture.forces, ()).extended


def _answer(picture: Picture, unit: Unit, firer: Contact) -> Posture | None:
    """Go for a gun that can be reached at good odds. Failing that, an idle unit moves off."""
    if unit.status == "attacking" or unit.stance == "hold":
        return None
    rules, field, gun = picture.rules, picture.field, picture.believed.get(firer.id)
    kind = rules.units[unit.type]
    if gun and can_fire(rules, unit) and not is_worn(picture, unit):
        enemy = field.defender(gun.tile, picture.seat) or gun
        near = picture.grid.distance(unit.tile, gun.tile) <= move_points(rules, unit) + kind.range
        share = field.exchange(unit, enemy, field.fire_of(unit)).share
        can_meet = kind.range > 1 or domain_of(rules, gun) == kind.domain
        if near and can_meet and share >= least_share(unit, rules.command.seize_chance_share):
            return Hunt(firer.id)
    if unit.posture or unit.emplaced:
        return None
    reach = rules.units[gun.type].range if gun else picture.grid.distance(unit.tile, firer.tile)
    swept = TileSet.of(picture.grid, (firer.tile,)).grown(reach)
    way = way_to(picture, unit, picture.chart.explored - swept - picture.threat(kind.domain)[1])
    return Move(way[-1:]) if way else None
