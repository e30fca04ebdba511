"""Reflexes: what triggers each, what the unit then does, and when its orders resume."""

from collections.abc import Container, Iterable, Sequence
from typing import get_args

from everylastcity.command.duties import is_needed_in_city, is_tied_to_job
from everylastcity.command.knowledge.enemy_reach import contacts_near, reach_to_avoid
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.postures.choose_attack import is_last_defender
from everylastcity.command.postures.keep_out_of_reach import way_out
from everylastcity.command.routing.move_toward_destination import is_worn, route_to_nearest
from everylastcity.command.routing.movement_by_turn import turn_ends
from everylastcity.command.sanctions_unit_limits import least_share
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.records import record
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.game_setup import NEUTRAL
from everylastcity.protocol.known_enemies_and_terrain import Contact
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import (
    Explore,
    Garrison,
    Hunt,
    Move,
    Posture,
    Refit,
    Take,
)
from everylastcity.protocol.unit_standing_orders import Reflex, ReflexResponse, Until
from everylastcity.rules.supply import attrition
from everylastcity.rules.unit_capabilities import (
    can_capture,
    can_fire,
    domain_of,
    fitness,
    full_strength,
    move_points,
)


@record
class TurnExperience:
    """What happened to a unit in a turn.

    It may have been `hurt`, and may have `stayed` on its hex. `firer` is the enemy that shelled it.
    """

    hurt: bool
    stayed: bool
    firer: Contact | None


def reflexes_of(rules: Ruleset, unit: Unit) -> tuple[Reflex, ...]:
    """Return the Reflexes that apply to a unit.

    Aircraft and fixed units have none. Only units that can capture have "empty_city", and only
    those that are unarmed or can be loaded have "in_reach".
    """
    kind = rules.units[unit.type]
    if kind.gait in ("fixed", "air"):
        return ()
    applies: dict[Reflex, bool] = {
        "empty_city": can_capture(rules, unit, claimed=True),
        "in_reach": not kind.defends and bool(not kind.attack or kind.carries or kind.hangar),
    }
    return tuple(each for each in get_args(Reflex) if applies.get(each, True))


def reflex_during_move(
    picture: Picture, unit: Unit, met: Iterable[UnitId]
) -> ReflexResponse | None:
    """Return the Reflex response that a unit starts during its activation, if any.

    `met` has the Contacts that it has just made.
    """
    if unit.response:
        return None
    if (city := empty_city_beside(picture, unit)) is not None:
        return ReflexResponse("empty_city", Take(city), picture.turn)
    if unit.posture and unit.posture.only_travels and _is_enabled(unit, "contact"):
        contacts = (picture.knowledge.contacts.get(number) for number in met)
        arrived = isinstance(unit.posture, Move) and unit.posture.waypoints == (unit.tile,)
        if not arrived and any(each and _alarms(picture, unit, each) for each in contacts):
            return ReflexResponse("contact", None, picture.turn)
    return None


def reflex_after_turn(picture: Picture, unit: Unit, turn: TurnExperience) -> ReflexResponse | None:
    """Return the new Reflex response with which a unit begins the next turn, if any."""
    kind, now = picture.rules.units[unit.type], unit.response.reflex if unit.response else None
    if kind.gait in ("fixed", "air") or unit.aboard is not None or unit.routed or now == "worn":
        return None
    # A unit in a city is already sheltered. A unit on Hold with no Posture was told to stay.
    free = unit.tile not in picture.forces.cities and (unit.posture or unit.stance != "hold")
    response: tuple[Reflex, Posture] | None = None
    # An emplaced Depot supplies others, and a ship at the beach is about to land its troops.
    busy = unit.emplaced or unit.status == "landing"
    if free and turn.hurt and not busy and is_worn(picture, unit) and _is_enabled(unit, "worn"):
        response = "worn", Refit()
    elif now:
        return None
    elif free and unit.cut_off and _seeks_supply(picture, unit, turn):
        response = "cut_off", Refit()
    elif not (kind.defends or unit.posture or unit.emplaced) and (way := _escape(picture, unit)):
        response = "in_reach", way
    elif (
        free
        and turn.firer
        and _is_enabled(unit, "under_fire")
        and (answer := _response_to_fire(picture, unit, turn.firer))
    ):
        response = "under_fire", answer
    elif (city := empty_city_beside(picture, unit)) is not None:
        response = "empty_city", Take(city)
    return ReflexResponse(*response, picture.turn + 1, unit.tile) if response else None


def is_response_over(picture: Picture, unit: Unit, response: ReflexResponse) -> bool:
    """Return whether a unit goes back to its orders in the next turn."""
    command = picture.rules.command
    match response.reflex:
        case "worn":
            return fitness(unit) >= command.fit_at and not is_worn(picture, unit)
        case "cut_off":
            if unit.supply == "isolated":
                # A unit that has already moved part of the way out keeps going.
                set_out = response.place not in (None, unit.tile)
                return not (set_out or route_to_nearest(picture, unit, picture.supply.extended))
            return not is_kept_out(picture, unit, response)
        case "contact":
            return True
    if isinstance(job := response.posture, Take) and picture.field.defender(job.city, picture.seat):
        return True
    return picture.turn + 1 - response.since >= command.reflex_turns


def is_kept_out(picture: Picture, unit: Unit, response: ReflexResponse) -> bool:
    """Return whether a unit that broke out would be cut off again if it resumed its job."""
    place = response.place
    if response.reflex != "cut_off" or place is None or unit.posture is None:
        return False
    if domain_of(picture.rules, unit) == "sea":  # One turn in supply has renewed its endurance.
        return False
    if not any(tile in picture.supply.extended for tile in picture.grid.disc(place, 1)):
        return True
    # At the edge of supply any passing enemy would cut it off again, and so would one that is
    # near, so it waits for some turns.
    rules, grid = picture.rules, picture.grid
    lately = picture.turn - response.since < rules.sight.forget_after
    if lately and any(
        each.domain == "land" and (each.type is None or rules.units[each.type].fights)
        for each in contacts_near(picture, place, rules.command.alarm_radius)
        if each.type or each.tile not in picture.knowledge.cities
    ):
        return True
    radius = rules.command.guard_radius
    way = (unit.tile, *grid.straight_path(unit.tile, place))
    near = contacts_near(picture, place, len(way) + radius)
    if any(grid.distance(c.tile, tile) <= radius for c in near if not c.live for tile in way):
        return True
    # Trace supply with the unit moved: standing there may keep a line open, and leaving here may
    # close one. It is the slowest test, so it comes last.
    state = picture.supply_with(unit, place).at(place)
    return state == "isolated" or (state == "extended" and lately)


def is_until_reached(
    picture: Picture,
    until: Until,
    units: Sequence[Unit],
    turn: int,
    gave_way: Container[UnitId] = (),
) -> bool:
    """Return whether the `until` of some units' job ends it before the Cascade of `turn`.

    `gave_way` has the Contacts that were driven from their hexes in the turn before.
    """
    if until.turn is not None and turn >= until.turn:
        return True
    match until.condition:
        case "contact":
            radius = picture.rules.command.alarm_radius
            return any(
                _alarms(picture, unit, each)
                for unit in units
                for each in contacts_near(picture, unit.tile, radius)
            )
        case "whole":
            return all(unit.strength >= full_strength(unit) for unit in units)
        case "cut_off":
            return any(unit.supply == "isolated" for unit in units)
        case "gave_way":
            return any(isinstance(u.posture, Hunt) and u.posture.contact in gave_way for u in units)
    return False


def empty_city_beside(picture: Picture, unit: Unit) -> Tile | None:
    """Return an adjacent foreign city that the "empty_city" Reflex would make a unit enter."""
    field, claims, cities = picture.field, picture.forces.claims, picture.field.cities
    for tile in filter(cities.__contains__, picture.grid.neighbours(unit.tile)):
        if cities[tile].owner != unit.owner:
            if (
                unit.response
                or unit.routed
                or unit.aboard is not None
                or not _is_enabled(unit, "empty_city")
            ):
                return None
            if unit.sanctions.fight == "never" or unit.posture == Take(tile):
                return None
            mobile = picture.rules.units[unit.type].gait != "fixed"
            able = mobile and can_capture(picture.rules, unit, claimed=tile in claims)
            if able and not field.is_barred(tile, unit, claims):
                return None if _is_on_duty(picture, unit) else tile
    return None


def _is_on_duty(picture: Picture, unit: Unit) -> bool:
    """Return whether a unit is needed where it is."""
    if (unit.stance == "hold" and not unit.posture) or unit.posture == Garrison(unit.tile):
        return True
    stays = unit.status == "on_station" or not unit.posture
    return (
        is_last_defender(picture, unit)
        or is_tied_to_job(picture, unit)
        or (stays and is_needed_in_city(picture, unit))
    )


def _escape(picture: Picture, unit: Unit) -> Move | None:
    """Return the move that takes an idle unit out of the enemy's reach, if it is in it."""
    reach = reach_to_avoid(picture, unit)
    way = way_out(picture, unit, reach) if reach and reach.covers(unit.tile) else None
    return Move(way[-1:]) if way else None


def _seeks_supply(picture: Picture, unit: Unit, turn: TurnExperience) -> bool:
    """Return whether an isolated unit leaves its job, or its place, to get back to supply."""
    if unit.status == "attacking" or isinstance(unit.posture, Explore):
        return False
    if not _is_enabled(unit, "cut_off"):
        return False
    if domain_of(picture.rules, unit) != "sea":
        return turn.stayed and _can_break_out(picture, unit)
    # A ship on its way somewhere goes on, however far that is. A job with no end does not.
    endless = unit.posture is not None and unit.posture.endless
    going = not (turn.stayed or endless) or unit.status == "landing"
    return not going and _is_due_back(picture, unit)


def _is_due_back(picture: Picture, ship: Unit) -> bool:
    """Return whether a ship must turn for supply now, to be there before it starves."""
    rules = picture.rules
    left = rules.units[ship.type].endurance - ship.cut_off - rules.command.patience
    # The way back is seldom longer than the way out, so no route is sought before this.
    if not rules.supply.attrition or left > ship.cut_off + 1:
        return False
    way = route_to_nearest(picture, ship, picture.supply.extended)
    return way is not None and len(turn_ends(picture, ship, way)) >= left


def _is_enabled(unit: Unit, reflex: Reflex) -> bool:
    return reflex not in unit.sanctions.muted


def _alarms(picture: Picture, unit: Unit, contact: Contact) -> bool:
    """Return whether a Contact is near, is in sight, and is neither neutral nor in a city."""
    near = picture.grid.distance(unit.tile, contact.tile) <= picture.rules.command.alarm_radius
    abroad = contact.owner != NEUTRAL and contact.tile not in picture.knowledge.cities
    return near and abroad and contact.live


def _can_break_out(picture: Picture, unit: Unit) -> bool:
    """Return whether a unit is starving because of the enemy, and has a route to supply."""
    if not attrition(picture.rules, unit, unit.cut_off):
        return False
    if not route_to_nearest(picture, unit, picture.supply.extended):
        return False
    return unit.tile in picture.supply_without_enemies.extended


def _response_to_fire(picture: Picture, unit: Unit, firer: Contact) -> Posture | None:
    """Return the response to ranged fire.

    The unit hunts a gun that it can reach at good odds. Otherwise an idle unit moves out of range.
    """
    if unit.status == "attacking" or unit.stance == "hold":
        return None
    rules, field, gun = picture.rules, picture.field, picture.believed.get(firer.id)
    kind = rules.units[unit.type]
    free = not (is_tied_to_job(picture, unit) or field.cargo(unit))
    if gun and free and can_fire(rules, unit) and not is_worn(picture, unit):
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
    way = route_to_nearest(
        picture, unit, picture.known_terrain.explored - swept - picture.threat(kind.domain)[1]
    )
    return Move(way[-1:]) if way else None
