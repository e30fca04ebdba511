"""Formations: handing one job to many units, keeping them together, and moving them on."""

from dataclasses import replace

from everylastcity.command.aptitude import inability
from everylastcity.command.jobs import assign
from everylastcity.command.picture import Picture
from everylastcity.command.reflexes import is_due
from everylastcity.command.routes import Route
from everylastcity.command.sanctions import sanction
from everylastcity.content.ruleset import Ruleset
from everylastcity.protocol.conduct import Formation
from everylastcity.protocol.forces import Forces, Unit
from everylastcity.protocol.postures import (
    Escort,
    Garrison,
    Intercept,
    Move,
    Posture,
    Standing,
    Strike,
    Support,
    Take,
    places_of,
)
from everylastcity.rules.troops import domain_of, move_points


def members(forces: Forces, number: int) -> list[Unit]:
    """The units of a Formation."""
    return [unit for unit in forces.units.values() if unit.formation == number]


def set_formation(rules: Ruleset, forces: Forces, number: int, new: Formation | None) -> None:
    """Make, change or break up a Formation. A new first task goes to every member."""
    before, units = forces.formations.get(number), members(forces, number)
    if new is None:
        enlist(rules, forces, units, None)
        del forces.formations[number]
        return
    forces.formations[number] = new
    if before and before.sanctions != new.sanctions:
        for unit in units:
            sanction(unit, new.sanctions)
    if before and _job(before) != _job(new):
        _hand_out(rules, forces, number, [u for u in units if new.tasks or u.in_step], ordered=True)


def enlist(rules: Ruleset, forces: Forces, units: list[Unit], number: int | None) -> None:
    """Put units in a Formation, or in none. One that leaves carries on with its job."""
    for unit in units:
        unit.formation, unit.in_step = number, False
        if number is not None:
            sanction(unit, forces.formations[number].sanctions)
    if number is not None and forces.formations[number].tasks:
        _hand_out(rules, forces, number, units, ordered=True)


def taking_recruits(rules: Ruleset, forces: Forces, theatre: int, unit: Unit) -> int | None:
    """The smallest Formation that draws on a Theatre, and is empty or has units of its domain."""
    if not rules.units[unit.type].fights:
        return None
    drawing = {n: members(forces, n) for n, f in forces.formations.items() if f.theatre == theatre}
    domain = domain_of(rules, unit)
    apt = [
        n
        for n, units in drawing.items()
        if not units or any(domain_of(rules, u) == domain for u in units)
    ]
    return min(apt, key=lambda number: (len(drawing[number]), number), default=None)


def review(picture: Picture) -> None:
    """Move each Formation whose task is over on to its next, and bring back its idle members."""
    rules, forces = picture.rules, picture.forces
    for number, formation in forces.formations.items():
        if not formation.tasks:
            continue
        units, task = members(forces, number), formation.tasks[0]
        following = [unit for unit in units if unit.in_step]
        standing = isinstance(task.posture, Standing)
        done = not standing and not any(type(u.posture) is type(task.posture) for u in following)
        if following and (
            done or (task.until and is_due(picture, task.until, following, picture.turn + 1))
        ):
            _move_on(rules, forces, number, following)
            following, standing = [], False
        # One that gave up its post tries again now and then, in case the way has cleared.
        retry = standing and picture.turn % rules.command.patience == 0
        idle = [
            unit
            for unit in units
            if unit.posture is None
            and unit.status != "awaiting_orders"
            and (unit not in following or retry or inability(rules, forces, unit, task.posture))
        ]
        if forces.formations[number].tasks:
            _hand_out(rules, forces, number, idle, ordered=False)


def _move_on(rules: Ruleset, forces: Forces, number: int, following: list[Unit]) -> None:
    """Start the next task. A unit that has stayed to keep order in a city rejoins when relieved."""
    formation = forces.formations[number]
    task, later = formation.tasks[0].posture, formation.tasks[1:]
    forces.formations[number] = replace(formation, tasks=later)
    for unit in following:
        unit.in_step = False
        on_task = type(unit.posture) is type(task) or inability(rules, forces, unit, task)
        if unit.posture and (on_task or (later and not isinstance(unit.posture, Garrison))):
            assign(unit, None)
            unit.status = "relieved"


def _job(formation: Formation) -> Posture | None:
    return formation.tasks[0].posture if formation.tasks else None


def _hand_out(
    rules: Ruleset, forces: Forces, number: int, units: list[Unit], *, ordered: bool
) -> None:
    """Give units their part in a Formation's task. A fresh order also ends a Reflex's response."""
    job = _job(forces.formations[number])
    able = (
        [u for u in members(forces, number) if job and not inability(rules, forces, u, job)]
        if units
        else []
    )
    for unit in units:
        part = job if unit in able or job is None else _side_part(rules, forces, unit, job, able)
        if part or ordered:
            unit.response = None if ordered else unit.response
            unit.stack, unit.in_step = (), part is not None
            assign(unit, part)


def _side_part(
    rules: Ruleset, forces: Forces, unit: Unit, job: Posture, able: list[Unit]
) -> Posture | None:
    """What a member does that cannot do the job itself: it covers those who can."""
    if not able:
        return None
    domain, places = domain_of(rules, unit), places_of(job)
    leader = min(able, key=lambda each: (domain_of(rules, each) != domain, each.id))
    parts: list[Posture] = [Escort(leader.id), Support(leader.id)]
    if places:
        middle = places[len(places) // 2]
        parts = [Intercept(middle), Strike(middle), *parts]
    return next((part for part in parts if not inability(rules, forces, unit, part)), None)


def steps_in_pace(picture: Picture, unit: Unit, route: Route) -> int:
    """How much of a route a unit may walk without leaving the rest of its column behind."""
    job, rules, distance = unit.job, picture.rules, picture.grid.distance
    if not unit.in_step or unit.response or not isinstance(job, Move | Take):
        return len(route)
    goal, domain = places_of(job)[0], domain_of(rules, unit)
    behind = [
        distance(other.tile, goal) - (0 if other.deeds else move_points(rules, other))
        for other in picture.forces.units.values()
        if other.formation == unit.formation
        and other.job == job
        and other.status in ("ordered", "marching", "keeping_pace")
        and domain_of(rules, other) == domain
        and distance(other.tile, unit.tile) <= rules.command.column
        and other is not unit
    ]
    nearest = max(behind, default=0) - rules.command.lead
    return next((n for n, tile in enumerate(route) if distance(tile, goal) < nearest), len(route))
