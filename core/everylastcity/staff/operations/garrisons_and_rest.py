"""The AI's jobs away from the front: governing, garrisons, Partisans, rest and razing."""

from everylastcity.command.knowledge.supply_lines import supply_state
from everylastcity.command.orders.validate_city_orders import raze_refusal
from everylastcity.command.postures.govern_garrison_supply import ungoverned
from everylastcity.command.routing.move_toward_destination import is_worn
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import City, Unit
from everylastcity.protocol.postures import (
    Defend,
    Garrison,
    Govern,
    Move,
    Rally,
    Raze,
    Take,
)
from everylastcity.rules.city_unrest_and_integration import garrison_needed, garrison_points
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.staff.shared_ai_planning_state import Situation


def assign_cadre(situation: Situation) -> None:
    """Keep every Cadre on Govern, which chooses its own city."""
    for unit in list(situation.free.values()):
        if has_ability(situation.rules, unit, "govern"):
            situation.assign(unit, unit.posture if isinstance(unit.posture, Govern) else Govern())


def is_needed_to_govern(situation: Situation, unit: Unit) -> bool:
    """Return whether a unit is an armed Cadre with a city to govern. Without one, it may fight."""
    abilities = situation.rules.units[unit.type].abilities
    if "govern" not in abilities or "combat" not in abilities:
        return False
    return any(situation.may_walk(unit, city.tile) for city in ungoverned(situation.picture, unit))


def assign_partisans(situation: Situation) -> None:
    """Have each Partisan retake its city if it can, or else stay near to raise the Unrest."""
    rules, view, field = situation.rules, situation.view, situation.picture.field
    for unit in list(situation.free.values()):
        home = unit.origin
        occupied = home in view.knowledge.cities and home not in view.forces.cities
        if (
            not occupied
            or not has_ability(rules, unit, "irregular")
            or not situation.may_walk(unit, home)
        ):
            continue
        held = sum(situation.defence_of(each, home) for each in field.enemies(home, view.seat))
        strong = 100 * situation.attack_of(unit) >= held * situation.habits.storm_ratio
        if strong or situation.distance(unit.tile, home) > rules.occupation.hostile_within:
            situation.assign(unit, Take(home), "advance")
        else:
            situation.assign(unit, Defend(unit.tile, 1), "hold")


def assign_garrisons(situation: Situation) -> None:
    """Garrison each captured city with field units until Militia arrive, worst Unrest first."""
    for city in sorted(situation.cities.values(), key=lambda city: -city.unrest):
        if situation.habits.garrison_range and garrison_needed(situation.rules, city):
            _garrison_city(situation, city)


def _garrison_city(situation: Situation, city: City) -> None:
    """Assign a city's garrison.

    A hex holds few units, so vehicles move out when only foot units would give enough garrison
    points.
    """
    rules, tile = situation.rules, city.tile
    present = situation.picture.field.stacks.get(tile, [])
    fixed = [unit for unit in present if unit.routed or has_ability(rules, unit, "garrison")]
    short = garrison_needed(rules, city) - garrison_points(rules, fixed)
    room = rules.land.stack - sum(has_ability(rules, unit, "combat") for unit in fixed)
    marching = 0
    for unit in _garrison_candidates(situation, city) if short > 0 else ():
        points = garrison_points(rules, (unit,))
        if short > 0 and points + (room - 1) * rules.occupation.foot_points >= short:
            situation.assign(unit, Garrison(tile), None if unit.tile == tile else "advance")
            short, room, marching = short - points, room - 1, marching + (unit.tile != tile)
    if marching:
        situation.awaiting_garrison.append(tile)
        others = [unit for unit in present if unit.id in situation.free and unit.stance]
        for unit in others[room:]:
            situation.assign(unit, Rally(tile), "advance")


def _garrison_candidates(situation: Situation, city: City) -> list[Unit]:
    """Return the free units in range of a city, best first. A restless city has twice the range."""
    rules, habits, tile = situation.rules, situation.habits, city.tile
    restless = city.unrest > rules.occupation.restless_over
    call = habits.garrison_range * (2 if restless else 1) if tile in situation.operating_area else 1
    ranked = sorted(
        (
            distance + 2 * is_worn(situation.picture, unit) * (distance > 0),
            unit.posture != Garrison(tile),
            unit.id,
        )
        for unit in situation.free.values()
        if has_ability(rules, unit, "combat")
        and (unit.tile == tile or not is_needed_to_govern(situation, unit))
        and (unit.posture == Garrison(tile) or not _is_garrisoning(situation, unit))
        and (distance := situation.distance(unit.tile, tile))
        <= (0 if has_ability(rules, unit, "recon") else call)
        and situation.may_walk(unit, tile)
    )
    return [situation.free[number] for _, _, number in ranked]


def _is_garrisoning(situation: Situation, unit: Unit) -> bool:
    return unit.tile in situation.view.forces.cities and unit.posture == Garrison(unit.tile)


def rest_worn_units(situation: Situation) -> None:
    """Pull damaged units back to where they can repair, and starving ones back into supply."""
    memory = situation.memory
    worn = [
        unit
        for unit in situation.free.values()
        if unit.stance and (_is_starving(situation, unit) or _must_go_back(situation, unit))
    ]
    memory.resting = [unit.id for unit in worn]
    for unit in worn:
        refuge = _resting_place(situation, unit)
        if refuge is None and not is_worn(situation.picture, unit):
            continue  # The unit has nowhere to go, so its best chance is to take a city.
        if refuge is None or refuge == unit.tile:
            situation.assign(unit, None, "hold")
        else:
            situation.assign(unit, Move((refuge,)), "advance")


def _must_go_back(situation: Situation, unit: Unit) -> bool:
    """Return whether a damaged unit must move back to repair.

    It is false near the enemy, where Tactics handles the withdrawal.
    """
    habits, resting = situation.habits, unit.id in situation.memory.resting
    worn = unit.strength < (habits.rested_at if resting else habits.rest_below)
    if not worn or (unit.supply == "supplied" and not resting):
        return False
    return not situation.threat_to(unit.tile, habits.relief_range)


def _is_starving(situation: Situation, unit: Unit) -> bool:
    """Return whether a unit is past its endurance. Scouts turn back by themselves."""
    kind = situation.rules.units[unit.type]
    return unit.cut_off > kind.endurance and "recon" not in kind.abilities


def _resting_place(situation: Situation, unit: Unit) -> Tile | None:
    supply = situation.picture.supply
    cities = [tile for tile in situation.view.forces.cities if situation.may_walk(unit, tile)]
    if cities and situation.threat_to(unit.tile, situation.habits.relief_range):
        havens = [tile for tile in cities if tile in supply.supplied]
        return situation.nearest(unit.tile, havens or cities)
    if supply_state(situation.rules, supply, unit, unit.tile) == "supplied":
        return unit.tile
    fed = situation.nearest_safe_hex(unit, supply.supplied)
    return situation.nearest(unit.tile, cities) if fed is None else fed


def raze_conquests(situation: Situation) -> None:
    """Raze each conquered city as soon as that is allowed, if the habits say so."""
    claims, stacks = situation.view.forces.claims, situation.picture.field.stacks
    for tile in situation.cities if situation.habits.razes else ():
        able = (
            unit
            for unit in stacks.get(tile, ())
            if unit.id in situation.free
            and not raze_refusal(situation.rules, situation.view.forces, unit)
        )
        if tile not in claims and (unit := next(able, None)):
            situation.assign(unit, Raze())
