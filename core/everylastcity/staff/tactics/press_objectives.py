"""Gets an attack for a scenario's objective going again when it has stalled.

Tactics looks only one turn ahead, so it would stand for ever before a defender who is dug in.
"""

from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Defend, Hunt, Move, Posture, Take
from everylastcity.rules.unit_capabilities import can_capture
from everylastcity.staff.ai_decision_report import Operation
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.wanted_by_objectives import is_pressing, open_objectives


def press_objectives(situation: Situation) -> None:
    """Have stalled units go round what bars the way, or else attack it together."""
    view = situation.view
    groups = [each.group for each in open_objectives(view, "take", "hold") if each.group]
    for operation in situation.operations:
        party = [view.forces.units[n] for n in operation.units if n in situation.operation_tasks]
        urgent = operation.stage == "striking" and is_pressing(
            view, situation.habits, operation.place
        )
        if party := [unit for unit in party if urgent or unit.group in groups]:
            _press(situation, operation, [unit for unit in party if _is_fit(situation, unit)])


def _press(situation: Situation, operation: Operation, party: list[Unit]) -> None:
    place, distance, habits = operation.place, situation.distance, situation.habits
    posts = {unit.id: post for unit in party if (post := _post_of(situation, unit)) is not None}
    waiting = [unit for unit in party if unit.id in posts]
    halted = [u for u in waiting if distance(posts[u.id], place) >= distance(u.tile, place)]
    stalled = len(halted) == len(party) or any(unit.dug_in for unit in halted)
    stormers: dict[Tile, list[Unit]] = {}
    aside = [n for each in situation.engagements if each.target != place for n in each.units]
    for unit in party:
        # A unit on its way round does not stop to attack what it is passing.
        on_way_round = isinstance(unit.posture, Move) and not unit.stack
        passing = on_way_round and unit.id in aside and distance(unit.tile, place) > 1
        if not (passing or (unit in waiting and (stalled or on_way_round))):
            continue
        if distance(unit.tile, place) <= habits.storm_range:
            if operation.project == "offensive":
                stormers.setdefault(place, []).append(unit)
        elif (goal := _way_round(situation, unit, place)) is not None:
            if on_way_round or unit in halted:
                _order(situation, unit, Move((goal,)))
        elif (bar := _hex_in_way(situation, unit, place)) is not None:
            stormers.setdefault(bar, []).append(unit)
    for tile, units in stormers.items():
        _storm(situation, tile, units)


def _is_fit(situation: Situation, unit: Unit) -> bool:
    """Return whether a unit fights at close quarters, and is in a state to."""
    rules = situation.rules
    steady = 2 * unit.disorder < rules.clash.stances["advance"].breaks_at
    whole = unit.strength >= situation.habits.storm_strength
    close = rules.units[unit.type].range == 1 and can_capture(rules, unit, claimed=True)
    return steady and whole and close


def _post_of(situation: Situation, unit: Unit) -> Tile | None:
    """Return the hex where Tactics has placed a unit, or None if it attacks or is on the march."""
    job = situation.jobs.get(unit.id)
    placed = job is not None and job.posture != job.task
    return job.posture.centre if job and placed and isinstance(job.posture, Defend) else None


def _way_round(situation: Situation, unit: Unit, place: Tile) -> Tile | None:
    """Return a free hex at or beside a place, if a detour short enough leads there."""
    picture, detour = situation.picture, situation.habits.objective_detour
    foreign = (t for t in picture.knowledge.cities if t not in picture.forces.cities)
    held = TileSet.of(picture.grid, (*foreign, *(e.tile for e in picture.believed.values())))
    ground = picture.known_terrain.passable(situation.rules.units[unit.type].gait) - held
    reached, goals = TileSet.of(picture.grid, (unit.tile,)), TileSet.of(picture.grid, (place,))
    for _ in range(situation.distance(unit.tile, place) + detour if detour else 0):
        reached = reached.grown() & ground
    return situation.nearest(unit.tile, reached & goals or reached & goals.grown())


def _hex_in_way(situation: Situation, unit: Unit, place: Tile) -> Tile | None:
    """Return the nearest hex with an enemy that is close to a unit, and nearer to its place."""
    distance = situation.distance
    ahead = (
        enemy.unit.tile
        for enemy in situation.intel.enemies
        if enemy.live and distance(enemy.unit.tile, unit.tile) <= situation.habits.storm_range
        if distance(enemy.unit.tile, place) < distance(unit.tile, place)
    )
    return situation.nearest(unit.tile, ahead)


def _storm(situation: Situation, tile: Tile, units: list[Unit]) -> None:
    """Send units against a hex, unless the odds are hopeless."""
    field, seat = situation.picture.field, situation.view.seat
    defenders = [enemy for enemy in field.enemies(tile, seat) if field.defends(enemy)]
    defence = sum(situation.defence_of(enemy, tile) for enemy in defenders)
    attack = sum(map(situation.attack_of, units))
    if defenders and 100 * attack >= defence * situation.habits.objective_storm_ratio:
        for unit in units:
            takes = tile in field.cities and can_capture(situation.rules, unit, claimed=False)
            _order(situation, unit, Take(tile) if takes else Hunt(defenders[0].id))


def _order(situation: Situation, unit: Unit, posture: Posture) -> None:
    assaults = situation.habits.assaults and not isinstance(posture, Move)
    task = situation.operation_tasks[unit.id].task
    situation.assign(unit, posture, "assault" if assaults else "advance", task)
