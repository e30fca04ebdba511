"""Simple scripts that give the units of an imagined battle their jobs. They see no fog."""

from collections.abc import Sequence

from everylastcity.content.ruleset_schema import FULL, WHOLE, Ruleset
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Defend, Hunt
from everylastcity.protocol.unit_standing_orders import Task
from everylastcity.rules.clash_combat_formula import power
from everylastcity.rules.unit_capabilities import initiative, is_armed
from everylastcity.staff.shared_ai_planning_state import Situation, UnitJob
from everylastcity.staff.tactics.tactical_threat_map import TacticalMap
from everylastcity.staff.unit_fighting_value import might_for


def hold_ground(units: Sequence[Unit]) -> dict[UnitId, UnitJob]:
    """Return jobs with which every unit digs in where it is."""
    return {unit.id: UnitJob(Defend(unit.tile, 0), "hold", None) for unit in units}


def pull_back_worn(
    situation: Situation, units: Sequence[Unit], enemies: Sequence[Unit]
) -> dict[UnitId, UnitJob]:
    """Return jobs with which the worn and the shaken step away from the nearest enemy on Screen."""
    picture, distance, jobs = situation.picture, situation.distance, dict[UnitId, UnitJob]()
    foes = list(dict.fromkeys(enemy.tile for enemy in enemies))
    for unit in units:
        worn = unit.strength < situation.habits.rest_below or not _is_fit(situation, unit)
        foe = situation.nearest(unit.tile, foes) if worn else None
        if foe is not None and unit.tile not in picture.knowledge.cities:
            passable = picture.known_terrain.passable(situation.rules.units[unit.type].gait)
            ground = (t for t in picture.grid.disc(unit.tile, 2) if t in passable and t not in foes)
            _, refuge = max(((distance(t, foe), t) for t in ground), default=(0, unit.tile))
            jobs[unit.id] = UnitJob(Defend(refuge, 0), "screen", None)
    return jobs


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
    return power(might_for(rules.units[unit.type].defence), unit) // (2 * FULL * FULL)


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
