"""Creates a scenario's drawn units and reinforcements, with their groups and their veterans."""

from collections import Counter

from everylastcity.command.order_stack import assign, take_stance
from everylastcity.content.campaigns import MAX_VETERANS, CampaignRecord, MissionStart, Veteran
from everylastcity.content.drawn_map_schema import DrawnUnit
from everylastcity.content.scenarios import Scenario
from everylastcity.content.terrain_bits import AIRFIELD
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.city_standing_orders import MAX_POLICIES
from everylastcity.protocol.game_setup import NEUTRAL, Seat, Setup
from everylastcity.protocol.owned_units_and_cities import Forces, Unit
from everylastcity.protocol.unit_standing_orders import NO_REFLEXES, Formation
from everylastcity.rules.movement import entry_cost
from everylastcity.rules.objectives import halves_of
from everylastcity.rules.production import has_room
from everylastcity.sim.board import Board
from everylastcity.sim.script_state import ScriptState
from everylastcity.sim.state import State

#: The seat that a campaign's player has.
CAMPAIGN_SEAT = 0
#: Reinforcements arrive within this distance of their hex, or not at all.
_FURTHEST_ARRIVAL = 12
_MOST_CLASHES = 10_000


def create_drawn_unit(board: Board, setup: Setup, drawn: DrawnUnit, tile: Tile) -> Unit:
    """Create one unit as it is drawn. In a group of veterans, the best one left takes its place."""
    owner, state = NEUTRAL if drawn.seat is None else drawn.seat, board.state
    clashes = max(drawn.clashes, _next_veteran_clashes(state, setup, drawn))
    unit = board.create_unit(owner, drawn.type, tile)
    unit.strength, unit.clashes, unit.group, unit.born = drawn.strength, clashes, drawn.group, 0
    if drawn.dug_in and unit.stance:
        take_stance(unit, "hold")
        unit.dug_in = True
    if setup.scenario and owner != NEUTRAL and not setup.scenario.sides[owner].reflexes:
        unit.sanctions = NO_REFLEXES
        assign(unit, None)
    group = setup.scenario.groups.get(drawn.group or "") if setup.scenario else None
    if group and (group.veterans or group.formation) and owner != NEUTRAL:
        _join_formation(state.forces_of(owner), unit, group.name)
        if owner == CAMPAIGN_SEAT and unit.group and unit.formation is not None:
            state.script = state.script or ScriptState()
            state.script.formations = dict(
                sorted((state.script.formations | {unit.formation: unit.group}).items())
            )
    return unit


def _next_veteran_clashes(state: State, setup: Setup, drawn: DrawnUnit) -> int:
    if not (setup.mission and drawn.group and drawn.seat == CAMPAIGN_SEAT):
        return 0
    waiting = _not_yet_placed(state, setup.mission, drawn.group)
    return next((each.clashes for each in waiting if each.type == drawn.type), 0)


def _not_yet_placed(state: State, mission: MissionStart, group: str) -> list[Veteran]:
    """Return a group's veterans who have had no place in this mission so far, the best first."""
    script, halves = state.script or ScriptState(), Counter[str]()
    for unit in state.seats[CAMPAIGN_SEAT].forces.units.values():
        halves[unit.type] += halves_of(unit) * (unit.group == group)
    for gone in (*script.lost, *script.evacuated):
        halves[gone.type] += gone.halves * ((gone.seat, gone.group) == (CAMPAIGN_SEAT, group))
    waiting = []
    for veteran in sorted(mission.record.veterans.get(group, ()), key=lambda each: -each.clashes):
        halves[veteran.type] -= 2
        if halves[veteran.type] < 0:
            waiting.append(veteran)
    return waiting


def _join_formation(forces: Forces, unit: Unit, name: str) -> None:
    """Put a unit in the Formation that has others of its group, or else in a new one."""
    comrades = (each for each in forces.units.values() if each.group == unit.group)
    numbers = [each.formation for each in comrades if each.formation is not None]
    numbers += [number for number in range(MAX_POLICIES) if number not in forces.formations]
    if numbers:
        unit.formation = numbers[0]
        new = Formation(name, sanctions=unit.sanctions)
        unit.sanctions = forces.formations.setdefault(numbers[0], new).sanctions


def arrival_hex(board: Board, seat: Seat, unit_type: str, wanted: Tile) -> Tile | None:
    """Return the nearest hex to `wanted` that a new unit can stand on, or None."""
    grid = board.field.grid
    near = sorted(grid.disc(wanted, _FURTHEST_ARRIVAL), key=lambda t: (grid.distance(t, wanted), t))
    return next((tile for tile in near if _has_place(board, seat, unit_type, tile)), None)


def _has_place(board: Board, seat: Seat, unit_type: str, tile: Tile) -> bool:
    rules, present = board.rules, board.field.stacks.get(tile, ())
    kind, ground = rules.units[unit_type], board.ground(tile)
    if tile in board.field.cities:
        city = board.state.seats[seat].forces.cities.get(tile)
        if city is None or (kind.gait == "ship" and not city.port):
            return False
        return has_room(rules, city, unit_type, present)
    if kind.gait == "fixed" or any(unit.owner != seat for unit in present):
        return False
    if kind.gait == "air":
        return bool(ground & AIRFIELD)
    kinds = [rules.units[unit.type] for unit in present if unit.aboard is None]
    crowd = sum("combat" in each.abilities or each.gait == "ship" for each in kinds)
    return bool(entry_cost(rules, kind.gait, ground)) and crowd < rules.land.stack


def record_after_win(scenario: Scenario, mission: MissionStart, state: State) -> CampaignRecord:
    """Return what a won mission passes on."""
    veterans = dict(mission.record.veterans)
    for key, group in scenario.groups.items():
        if group.veterans:
            everyone = [*_survivors(state, key), *_not_yet_placed(state, mission, key)]
            veterans[key] = tuple(sorted(everyone, key=lambda each: -each.clashes)[:MAX_VETERANS])
    won = tuple(dict.fromkeys((*mission.record.won, mission.key)))
    return CampaignRecord(won, dict(sorted(veterans.items())))


def _survivors(state: State, group: str) -> list[Veteran]:
    """Return a group's units that are alive or evacuated, and the recruits in its Formation."""
    forces, script = state.seats[CAMPAIGN_SEAT].forces, state.script or ScriptState()
    numbers = [number for number, key in script.formations.items() if key == group]
    found = [
        (unit.type, unit.clashes)
        for unit in forces.units.values()
        if unit.group == group or (unit.group is None and unit.formation in numbers)
    ]
    left = (each for each in script.evacuated if (each.seat, each.group) == (CAMPAIGN_SEAT, group))
    found += [(each.type, each.clashes) for each in left]
    return [Veteran(kind, min(clashes, _MOST_CLASHES)) for kind, clashes in found]
