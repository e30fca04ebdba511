"""Formations: giving one task to many units, and moving them on to the next task."""

from collections.abc import Container
from dataclasses import replace
from typing import TypeAlias

from everylastcity.command.duties import guards_threatened_city, is_needed_in_city
from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.order_stack import assign
from everylastcity.command.orders.unit_index import UnitIndex, is_stopped
from everylastcity.command.postures.definitions import inability
from everylastcity.command.reflex_unit_reactions import is_until_reached
from everylastcity.command.sanctions_unit_limits import set_sanctions
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.protocol.owned_units_and_cities import Forces, Unit, UnitId
from everylastcity.protocol.postures import (
    HELD_UP,
    Escort,
    Garrison,
    Intercept,
    Move,
    Posture,
    Rally,
    Strike,
    Support,
    WardPosture,
    places_of,
)
from everylastcity.protocol.unit_standing_orders import Formation
from everylastcity.rules.unit_capabilities import domain_of, has_ability

#: The Postures that `_covering_job` gives to members that cannot do the task themselves.
_Covering: TypeAlias = Escort | Support | Intercept | Strike


def _members(forces: Forces) -> dict[int | None, list[Unit]]:
    """Return the units of each Formation, in one pass over the seat's units."""
    found: dict[int | None, list[Unit]] = {number: [] for number in forces.formations}
    for unit in forces.units.values() if found else ():
        if unit.formation in found:
            found[unit.formation].append(unit)
    return found


def set_formation(rules: Ruleset, index: UnitIndex, number: int, new: Formation | None) -> None:
    """Create, change or remove a Formation.

    Giving the same order again recalls the members that are on jobs of their own, and sends a
    landing on to a beach that it has lost.
    """
    formations = index.forces.formations
    before = formations.get(number)
    if new is None:
        enlist(rules, index, index.units_in(index.members(number)), None)
        del formations[number]
        return
    formations[number] = new
    if before is None:
        return
    groups = index.members(number)
    if before.sanctions != new.sanctions:
        for unit in index.units_in(groups):
            set_sanctions(unit, new.sanctions)
    if not new.tasks:
        called = index.units_in(each for each in groups if index.one_of(each).in_step)
    elif _current_job(before) != _current_job(new):
        units = index.units_in(groups)
        free = (u for u in units if not (isinstance(u.posture, Garrison) or u.emplaced))
        called = list(free) or units
    elif new == before:
        called = index.units_in(each for each in groups if _awaits_call(index.one_of(each)))
    else:
        called = []
    for unit in called:
        if unit.response and unit.response.reflex != "worn":
            unit.response = None
    _assign_task(rules, index, number, called)


def _awaits_call(unit: Unit) -> bool:
    return not unit.in_step or unit.beachhead == "lost"


def enlist(rules: Ruleset, index: UnitIndex, units: list[Unit], number: int | None) -> None:
    """Put units in a Formation, or in none. A unit that leaves one keeps its job."""
    forces = index.forces
    for unit in units:
        if unit.in_step and unit.posture and unit.formation is not None:
            unit.until = forces.formations[unit.formation].tasks[0].until
        unit.formation, unit.in_step = number, False
        if number is not None:
            set_sanctions(unit, forces.formations[number].sanctions)
    if number is not None and forces.formations[number].tasks:
        _assign_task(rules, index, number, units)
    else:
        index.update(unit.id for unit in units)


def repair_formation(rules: Ruleset, index: UnitIndex, number: int) -> None:
    """Update a Formation after some members were given their own orders or were removed.

    Members that covered those units get a new job. If every member is stopped, the Formation's
    tasks are cleared.
    """
    forces, groups = index.forces, index.members(number)
    if groups and all(is_stopped(index.one_of(each)) for each in groups):
        forces.formations[number] = replace(forces.formations[number], tasks=())
    else:
        lost = (g for g in index.covering(number) if _covers_nobody(forces, index.one_of(g)))
        _assign_task(rules, index, number, index.units_in(lost))


def formation_for_recruit(rules: Ruleset, forces: Forces, theatre: int, unit: Unit) -> int | None:
    """Return the Formation that a new unit from a Theatre should join, or None.

    It is the smallest one that recruits from the Theatre, and is empty or has units of the new
    unit's domain.
    """
    kind = rules.units[unit.type]
    if not kind.fights or kind.gait == "fixed":
        return None
    numbers = [n for n, formation in forces.formations.items() if formation.theatre == theatre]
    members = _members(forces) if numbers else {}
    drawing = {number: members[number] for number in numbers}
    apt = [
        n
        for n, units in drawing.items()
        if not units or any(domain_of(rules, u) == kind.domain for u in units)
    ]
    return min(apt, key=lambda number: (len(drawing[number]), number), default=None)


def advance_formations(picture: Picture, gave_way: Container[UnitId] = ()) -> None:
    """Start the next task of each Formation whose task is over, and recall idle members.

    `gave_way` is as for `is_until_reached`.
    """
    rules, forces = picture.rules, picture.forces
    members, index = _members(forces), UnitIndex(forces)
    for number, formation in forces.formations.items():
        units = members[number]
        if not formation.tasks:
            _rally_recruits(picture, units)
            continue
        if _is_over(picture, formation, [unit for unit in units if unit.in_step], gave_way):
            _start_next_task(forces, number, units)
            index.update(unit.id for unit in units)
        if job := _current_job(forces.formations[number]):
            # A member that gave up its post tries again every few turns, in case the way has
            # cleared.
            retry = job.endless and picture.turn % rules.command.patience == 0
            idle = [
                unit
                for unit in units
                if not (unit.posture or unit.routed or is_stopped(unit))
                and (retry or not unit.in_step or inability(rules, forces, unit, job))
                and not _has_other_duty(picture, unit, job)
            ]
            lost = [unit for unit in units if _covers_nobody(forces, unit)]
            _assign_task(rules, index, number, idle + lost)
    picture.forget_roster()


def _has_other_duty(picture: Picture, unit: Unit, job: Posture) -> bool:
    """Return whether an idle member is of use where it is, and so is not recalled."""
    if unit.aboard is not None and domain_of(picture.rules, unit) == "land":
        return not job.acts_aboard
    return (
        unit.emplaced or guards_threatened_city(picture, unit) or is_needed_in_city(picture, unit)
    )


def _rally_recruits(picture: Picture, units: list[Unit]) -> None:
    """Send the new units of a Formation that has no task to its oldest combat unit."""
    for unit in units:
        if (
            unit.born == picture.turn > 0  # A scenario's opening units are not recruits.
            and not unit.posture
            and has_ability(picture.rules, unit, "combat")
        ):
            like = (
                u for u in units if has_ability(picture.rules, u, "combat") and u.aboard is None
            )
            if (oldest := next(like, unit)).tile != unit.tile:
                assign(unit, Rally(oldest.tile))


def _is_over(
    picture: Picture, formation: Formation, following: list[Unit], gave_way: Container[UnitId]
) -> bool:
    """Return whether the first task is done or has run out of time.

    The next task does not wait for stragglers.
    """
    if not following:
        return False
    job, until = formation.tasks[0].posture, formation.tasks[0].until
    if until and is_until_reached(picture, until, following, picture.turn + 1, gave_way):
        return True
    if job.endless:
        return False
    busy = [unit for unit in following if type(unit.posture) is type(job)]
    if not (busy and formation.tasks[1:] and isinstance(job, Move)):
        return not busy
    end, column = job.waypoints[-1], picture.rules.command.column
    there = sum(unit.posture is None for unit in following)
    return there >= len(busy) and all(
        unit.response or unit.status in HELD_UP or picture.grid.distance(unit.tile, end) > column
        for unit in busy
    )


def _start_next_task(forces: Forces, number: int, units: list[Unit]) -> None:
    """End the first task. A unit that stayed to garrison a city rejoins when relieved."""
    formation = forces.formations[number]
    job, later = formation.tasks[0].posture, formation.tasks[1:]
    forces.formations[number] = replace(formation, tasks=later)
    for unit in (unit for unit in units if unit.in_step):
        on_task = type(unit.posture) is type(job) or isinstance(unit.posture, _Covering)
        if on_task or (later and not isinstance(unit.posture, Garrison)):
            assign(unit, None)
        unit.in_step = False
        if is_stopped(unit):
            unit.status = "relieved"


def _current_job(formation: Formation) -> Posture | None:
    return formation.tasks[0].posture if formation.tasks else None


def _covers_nobody(forces: Forces, unit: Unit) -> bool:
    """Return whether a member escorts or supports a unit that has left the task."""
    part = unit.posture
    if not unit.in_step or unit.formation is None or not isinstance(part, WardPosture):
        return False
    job, ward = _current_job(forces.formations[unit.formation]), forces.units.get(part.ward)
    return part != job and not (ward and ward.in_step and ward.formation == unit.formation)


def _assign_task(rules: Ruleset, index: UnitIndex, number: int, units: list[Unit]) -> None:
    """Give each unit its job in a Formation's task. A unit that the task guards gets none."""
    if not units:
        return
    forces = index.forces
    job = _current_job(forces.formations[number])
    ward = job.ward if isinstance(job, WardPosture) else None
    for unit in units:
        unit.in_step = unit.id != ward
    index.update(unit.id for unit in units)
    # Units of one type can do the same jobs, so only the oldest of each type is checked.
    groups = ([n for n in g if n != ward] if ward in g else g for g in index.in_step(number))
    able = _units_able_to(
        rules, forces, [forces.units[min(group)] for group in groups if group], job
    )
    parts: dict[tuple[str, bool], Posture | None] = {(u.type, u.detachment): job for u in able}
    for unit in (unit for unit in units if unit.id != ward):
        if (kind := (unit.type, unit.detachment)) not in parts:
            parts[kind] = _covering_job(rules, forces, unit, job, able) if job else None
        unit.stack, unit.in_step = (), parts[kind] is not None
        assign(unit, parts[kind])
    index.update(unit.id for unit in units)


def _units_able_to(
    rules: Ruleset, forces: Forces, units: list[Unit], job: Posture | None
) -> list[Unit]:
    """Return the units that can do a job themselves.

    Aircraft cover a march from the air, unless it ends in one of the seat's cities.
    """
    able = [unit for unit in units if job and not inability(rules, forces, unit, job)]
    if isinstance(job, Move) and job.waypoints[-1] not in forces.cities:
        return [unit for unit in able if domain_of(rules, unit) != "air"] or able
    return able


def _covering_job(
    rules: Ruleset, forces: Forces, unit: Unit, job: Posture, able: list[Unit]
) -> Posture | None:
    """Return the job of a member that cannot do the task: to cover those that can."""
    if not able:
        return None
    domain, places = domain_of(rules, unit), places_of(job)
    leader = min(able, key=lambda each: (domain_of(rules, each) != domain, each.id))
    parts: list[Posture] = [Escort(leader.id), Support(leader.id)]
    if places:
        middle = places[len(places) // 2]
        parts = [Intercept(middle), Strike(middle), *parts]
    return next((part for part in parts if not inability(rules, forces, unit, part)), None)
