"""Simple scripts that give one side of a battle its jobs. They are quick, and see no fog."""

from collections.abc import Sequence

from everylastcity.content.ruleset_schema import WHOLE, Ruleset
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Defend, Hunt
from everylastcity.protocol.unit_standing_orders import Task
from everylastcity.rules.unit_capabilities import initiative, is_armed
from everylastcity.staff.shared_ai_planning_state import Situation, UnitJob
from everylastcity.staff.tactics.tactical_threat_map import TacticalMap


def hold_ground(units: Sequence[Unit]) -> dict[UnitId, UnitJob]:
    """Return jobs with which every unit digs in where it is."""
    return {unit.id: UnitJob(Defend(unit.tile, 0), "hold", None) for unit in units}


def withdraw(
    situation: Situation, threats: TacticalMap, units: Sequence[Unit]
) -> dict[UnitId, UnitJob]:
    """Return jobs with which each threatened unit falls back on Screen, toward its friends."""
    jobs, room = hold_ground(units), dict[Tile, int]()
    rules, cities = situation.rules, situation.view.forces.cities
    for unit in units:
        kind = rules.units[unit.type]
        ground = threats.reach_finder.reachable(unit.tile, kind.gait, kind.move)
        ground &= situation.picture.known_terrain.explored
        options = (tile for tile in ground if room.get(tile, rules.land.stack))
        best = min(options, key=lambda tile: _exposure(threats, tile), default=unit.tile)
        if unit.tile in cities or not threats.threat.get(unit.tile):
            best = unit.tile
        room[best] = room.get(best, rules.land.stack) - 1
        if best != unit.tile:
            jobs[unit.id] = UnitJob(Defend(best, 0), "screen", None)
    return jobs


def _exposure(threats: TacticalMap, tile: Tile) -> tuple[int, int]:
    support = threats.support.get(tile, 0)
    return WHOLE * threats.threat.get(tile, 0) // threats.cover(tile), -support


def gang_up(
    situation: Situation,
    threats: TacticalMap,
    units: Sequence[Unit],
    enemies: Sequence[Unit],
    odds: int,
) -> dict[UnitId, UnitJob]:
    """Return jobs with which `units` attack the weakest stacks first, and the rest hold.

    A stack is attacked if the units in reach have `odds` percent of its defence.
    """
    rules, jobs = situation.rules, hold_ground(units)
    stacks: dict[Tile, list[Unit]] = {}
    for enemy in enemies:
        stacks.setdefault(enemy.tile, []).append(enemy)
    stands = {
        tile: max(1, sum(_defence(rules, u) for u in stack) * threats.cover(tile) // WHOLE)
        for tile, stack in stacks.items()
    }
    free = {u.id: u for u in units if _is_fit(situation, u)}
    attack = {number: situation.attack_of(unit) for number, unit in free.items()}
    able = {
        tile: [u for u in free.values() if _may_reach(situation, u, tile, stacks)]
        for tile in stacks
    }
    while able:
        ratios = {
            t: 100 * sum(attack[u.id] for u in able[t] if u.id in free) // stands[t] for t in able
        }
        target = max(ratios, key=ratios.__getitem__)
        if ratios[target] < max(1, odds):
            break
        party = [unit for unit in able.pop(target) if unit.id in free]
        party.sort(key=lambda u: (situation.distance(u.tile, target), -initiative(rules, u).total))
        first, *others = (Hunt(enemy.id) for enemy in stacks[target])
        job, sent = UnitJob(first, "assault", None, tuple(map(Task, others[:2]))), 0
        for unit in party:
            if 100 * sent < stands[target] * situation.habits.gang_ratio:
                jobs[unit.id], sent = job, sent + attack[free.pop(unit.id).id]
    return jobs


def _defence(rules: Ruleset, unit: Unit) -> int:
    return rules.units[unit.type].defence * unit.strength * (200 - unit.disorder) // 2000


def _is_fit(situation: Situation, unit: Unit) -> bool:
    rules = situation.rules
    steady = unit.disorder < rules.clash.stances["advance"].breaks_at and not unit.routed
    return steady and is_armed(rules, unit) and unit.strength >= rules.command.worn_below


def _may_reach(
    situation: Situation, unit: Unit, tile: Tile, enemies: dict[Tile, list[Unit]]
) -> bool:
    """Return whether a unit may be able to attack a hex. Rough ground is allowed for loosely."""
    kind, distance = situation.rules.units[unit.type], situation.distance(unit.tile, tile)
    if distance <= kind.range + 1:
        return True
    pinned = any(each in enemies for each in situation.picture.grid.neighbours(unit.tile))
    return not pinned and distance <= kind.range + (3 * kind.move + 2) // 4
