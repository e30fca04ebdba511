"""Keeping a Formation together on the march."""

from bisect import insort

from everylastcity.command.knowledge.intelligence_picture import Picture
from everylastcity.command.routing.move_toward_destination import UNDER_WAY
from everylastcity.command.routing.route_search import Route
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import places_of
from everylastcity.rules.unit_capabilities import domain_of, move_points

#: The statuses of a unit that is on its way.
_COMING = (*UNDER_WAY, "ordered", "keeping_pace")
#: In a Formation up to this size, looking at each member is quicker than at each nearby hex.
_SMALL = 12


def steps_in_pace(picture: Picture, unit: Unit, route: Route) -> int:
    """Return how many steps of a route a unit may take without leaving its column behind.

    A unit that is next to the enemy, or is about to be, does not wait. No unit waits for ever.
    """
    job, rules, distance = unit.job, picture.rules, picture.grid.distance
    if unit.formation is None or not unit.in_step or unit.response:
        return len(route)
    if not (job and job.keeps_pace):
        return len(route)
    goal, domain = places_of(job)[0], domain_of(rules, unit)
    danger = picture.danger(domain)
    if unit.tile in danger or route[0] in danger:
        return len(route)
    # A unit waits for the others only where it would end more than `lead` hexes nearer to the goal.
    speed, column, stack = move_points(rules, unit), rules.command.column, rules.land.stack
    far_behind = distance(unit.tile, goal) - speed + rules.command.lead
    # The unit's own speed starts with an entry of 0 hexes left, which counts as ahead of all the
    # others.
    by_speed = {speed: [0]}
    stacks, speeds = picture.field.stacks, picture.speeds(unit.formation)
    if len(speeds) <= _SMALL:
        near = dict.fromkeys(u.tile for u in speeds if distance(u.tile, unit.tile) <= column)
    else:
        near = dict.fromkeys(filter(stacks.__contains__, picture.grid.disc(unit.tile, column)))
    for tile in near:
        away = None
        for other in stacks.get(tile, ()):
            if other not in speeds or other.status not in _COMING or other is unit:
                continue
            lefts = by_speed.get(speed := speeds[other])
            if lefts and len(lefts) >= stack and lefts[stack - 1] <= far_behind:
                continue  # Enough units of this speed are well forward.
            its_job = other.job
            alike = (its_job is job or its_job == job) and domain_of(rules, other) == domain
            if alike and _is_getting_nearer(picture, other, goal):
                away = away or distance(tile, goal)
                insort(by_speed.setdefault(speed, []), away - (0 if other.deeds else speed))
    # For each speed, wait only for the leading units that fill one hex. Waiting for the very last
    # unit would never end while recruits keep coming.
    last = max([lefts[:stack][-1] for lefts in by_speed.values()])
    if last <= far_behind:
        return len(route)
    nearest, ahead = last - rules.command.lead, enumerate(route[: move_points(rules, unit)])
    steps = next((n for n, tile in ahead if distance(tile, goal) < nearest), len(route))
    return max(steps, unit.trail.count(unit.tile) > rules.command.patience)


def _is_getting_nearer(picture: Picture, unit: Unit, goal: Tile) -> bool:
    """Return whether a unit has recently got nearer to the goal, and so is worth waiting for."""
    patience, distance = picture.rules.command.patience, picture.grid.distance
    lately = unit.trail[-patience:]
    return len(lately) < patience or distance(unit.tile, goal) < distance(lately[0], goal)
