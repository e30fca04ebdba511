"""The jobs and Operations with which the AI plays for a scenario's objectives."""

from collections.abc import Iterator

from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import (
    Defend,
    Embark,
    Escort,
    Govern,
    Hunt,
    Move,
    Posture,
    Take,
)
from everylastcity.protocol.seat_script import SeatObjective
from everylastcity.rules.objectives import is_chosen
from everylastcity.rules.unit_capabilities import can_capture, domain_of, has_ability
from everylastcity.staff.ai_decision_report import OperationKind, OperationStage
from everylastcity.staff.operations.candidate_operations import CandidateOperation
from everylastcity.staff.operations.objective_fleets import (
    guard_convoys,
    is_ward,
    keep_sea,
    wards_under_way,
)
from everylastcity.staff.shared_ai_planning_state import OperationTask, Situation
from everylastcity.staff.wanted_by_objectives import objective_share, open_objectives, quarry_types


def assign_objective_units(situation: Situation) -> None:
    """Give jobs to the units that objectives name, and to those that must stand on a hex."""
    view = situation.view
    for objective in open_objectives(view, "escort", "evacuate"):
        if objective.role == "main" or objective.group:
            _send_to_places(situation, objective)
    for objective in open_objectives(view, "protect"):
        _keep_from_harm(situation, objective)
    for objective in open_objectives(view, "hold", "take", "supply"):
        _post_guards(situation, objective)
    for objective in open_objectives(view, "take", "hold"):
        _send_group(situation, objective)
    for objective in open_objectives(view, "govern"):
        _send_cadre(situation, objective)
    guard_convoys(situation)


def objective_operations(situation: Situation, land: TileSet) -> Iterator[CandidateOperation]:
    """Yield the Operations on a land that objectives call for, other than attacks on cities."""
    view, habits = situation.view, situation.habits
    for objective in open_objectives(view, "take", "hold", "supply", "escort", "destroy"):
        if objective.group and objective.do in ("take", "hold"):
            continue
        value = habits.landmark_value * objective_share(habits, objective)
        for tile in (tile for tile in objective.places if tile in land):
            yield from _operations_at(situation, objective, tile, value)
        if objective.do == "escort":
            yield from _escorts(situation, objective, land, value)
        if objective.do == "destroy":
            yield from _hunts(situation, objective, land, value)


def _operations_at(
    situation: Situation, objective: SeatObjective, tile: Tile, value: int
) -> Iterator[CandidateOperation]:
    view, habits = situation.view, situation.habits
    main, task = objective.role == "main", Defend(tile, max(1, objective.within))
    if objective.do == "hold" and tile in objective.met:
        threat = situation.threat_to(tile, habits.objective_range)
        need = max(threat * habits.guard_ratio // 100, main * _least_guard(situation, tile))
        if need:
            urgent = main and threat > 0
            yield CandidateOperation(
                "defence", tile, task, value, need, partial=True, urgent=urgent
            )
    elif tile not in view.knowledge.cities:
        situation.supply_targets.append(tile)
        need = situation.threat_to(tile, habits.relief_range) * habits.field_ratio // 100
        # An offensive also draws the troops that nothing else needs.
        yield CandidateOperation("offensive" if main else "picket", tile, task, value, need)


def _least_guard(situation: Situation, tile: Tile) -> int:
    """Return the might to keep on a hex that must be held, even with no enemy near.

    A seat that cannot win by holding leaves a city to its Militia, and any other hex to one unit.
    """
    if all(each.role != "main" for each in open_objectives(situation.view, "take", "destroy")):
        return situation.habits.overhead
    stack = situation.picture.field.stacks.get(tile, ())
    return int(not any(has_ability(situation.rules, unit, "garrison") for unit in stack))


def _escorts(
    situation: Situation, objective: SeatObjective, land: TileSet, value: int
) -> Iterator[CandidateOperation]:
    """Yield a guard for each hex with a unit that has to be brought somewhere."""
    habits, units = situation.habits, situation.view.forces.units.values()
    wards = (u for u in units if is_chosen(situation.rules, objective, u.type, u.group))
    for tile in dict.fromkeys(unit.tile for unit in wards if unit.tile in land):
        threat = situation.threat_to(tile, habits.objective_range)
        need = max(habits.overhead, threat * habits.guard_ratio // 100)
        yield CandidateOperation("convoy", tile, Defend(tile, 1), value, need, partial=True)


def _hunts(
    situation: Situation, objective: SeatObjective, land: TileSet, value: int
) -> Iterator[CandidateOperation]:
    """Yield an attack on each hex with an enemy that may count. Its group cannot be seen."""
    habits, hunted = situation.habits, dict[Tile, None]()
    for enemy in (each.unit for each in situation.intel.enemies):
        counts = not objective.types or enemy.type in objective.types
        known = enemy.id in situation.view.knowledge.contacts
        if counts and known and enemy.tile in land and enemy.tile not in hunted:
            hunted[enemy.tile] = None
            need = situation.threat_to(enemy.tile, 1) * habits.field_ratio // 100
            yield CandidateOperation("offensive", enemy.tile, Hunt(enemy.id), value, need)


def _unassigned(situation: Situation, objective: SeatObjective) -> list[Unit]:
    """Return an objective's units on land and at sea that have no job yet."""
    return [
        unit
        for unit in (*situation.free.values(), *situation.ships.values(), *situation.cargo.values())
        if unit.id not in situation.operation_tasks
        and is_chosen(situation.rules, objective, unit.type, unit.group)
    ]


def _send_to_places(situation: Situation, objective: SeatObjective) -> None:
    """Send units to the nearest of the hexes, by ship if they cannot walk there."""
    for unit in _unassigned(situation, objective):
        if unit.aboard is not None:
            _sail_with(situation, objective, unit)
            continue
        at_sea = domain_of(situation.rules, unit) == "sea"
        open_to_it = (t for t in objective.places if at_sea or situation.may_walk(unit, t))
        place = situation.nearest(unit.tile, open_to_it)
        if place is None:
            _board_ship(situation, unit)
        elif at_sea and _has_ward(situation, objective) and not is_ward(situation, objective, unit):
            continue  # It is left for `guard_convoys`.
        elif situation.distance(unit.tile, place) <= objective.within:
            situation.assign(unit, None, "hold")
        elif _is_barred(situation, unit, place):
            _assign_operation(situation, "offensive", place, "striking", Defend(place, 1), [unit])
        elif unit.stance or at_sea:
            situation.assign(unit, Move((place,)), "advance")
        elif guard := _guard_for(situation, unit):
            situation.assign(guard, Escort(unit.id), "advance")
            situation.assign(unit, Move((place,)))
        elif not _would_meet_enemy(situation, unit, place):
            situation.assign(unit, Move((place,)))
        else:
            situation.assign(unit, None)


def _has_ward(situation: Situation, objective: SeatObjective) -> bool:
    """Return whether one of an objective's ships needs a guard, and has yet to arrive."""
    return any(is_ward(situation, objective, ship) for ship in wards_under_way(situation))


def _guard_for(situation: Situation, ward: Unit) -> Unit | None:
    """Return the nearest free unit that could escort an unarmed one on land, if one is close."""

    def gap(unit: Unit) -> int:
        return situation.distance(unit.tile, ward.tile)

    close = (
        unit
        for unit in situation.free.values()
        if unit.id not in situation.operation_tasks and gap(unit) <= situation.habits.threat_range
        if can_capture(situation.rules, unit, claimed=False)
        and not has_ability(situation.rules, unit, "support")
    )
    return min(close, key=gap, default=None)


def _is_barred(situation: Situation, unit: Unit, place: Tile) -> bool:
    """Return whether a unit that can fight has an enemy next to it, between it and its place."""
    return can_capture(situation.rules, unit, claimed=False) and any(
        situation.distance(enemy.unit.tile, unit.tile) == 1
        and situation.distance(enemy.unit.tile, place) < situation.distance(unit.tile, place)
        for enemy in situation.intel.enemies
    )


def _would_meet_enemy(situation: Situation, unit: Unit, place: Tile) -> bool:
    """Return whether an unarmed unit has an enemy close ahead of it."""
    gap = situation.distance(unit.tile, place)
    return any(
        situation.distance(enemy.unit.tile, unit.tile) <= situation.habits.threat_range
        and situation.distance(enemy.unit.tile, place) < gap
        for enemy in situation.intel.enemies
    )


def _board_ship(situation: Situation, unit: Unit) -> None:
    """Send a unit to the nearest ship that has a berth not yet promised to another."""
    rules, units = situation.rules, situation.view.forces.units.values()

    def has_berth(ship: Unit) -> bool:
        promised = sum(job.posture == Embark(ship.id) for job in situation.jobs.values())
        return promised + len(situation.picture.field.cargo(ship)) < rules.units[ship.type].carries

    ships = [ship for ship in units if has_berth(ship)]
    if ship := min(ships, key=lambda each: situation.distance(each.tile, unit.tile), default=None):
        situation.assign(unit, Embark(ship.id), "advance")
        if ship.id in situation.ships and not situation.picture.field.cargo(ship):
            situation.assign(ship, Move((unit.tile,)) if unit.tile in situation.cities else None)


def _sail_with(situation: Situation, objective: SeatObjective, unit: Unit) -> None:
    place = situation.nearest(unit.tile, objective.places)
    ship = situation.view.forces.units.get(unit.aboard or 0)
    if ship and place is not None and place not in situation.geography.possible_land(place):
        situation.assign(unit, None)
        situation.assign(ship, Move((place,)))


def _keep_from_harm(situation: Situation, objective: SeatObjective) -> None:
    """Take an unarmed unit that must survive to the nearest city, once an enemy is near it."""
    for unit in _unassigned(situation, objective) if objective.group else ():
        near = situation.threat_to(unit.tile, situation.habits.threat_range)
        if near and not unit.stance and unit.id in situation.free:
            haven = situation.nearest(unit.tile, situation.cities)
            situation.assign(unit, None if haven in (None, unit.tile) else Move((haven or 0,)))


def _post_guards(situation: Situation, objective: SeatObjective) -> None:
    """Keep the best defenders on each hex that counts, whatever the odds."""
    habits, stacks = situation.habits, situation.picture.field.stacks
    for tile in objective.places:
        lasts = objective.do != "take" or objective.turns > 1 or len(objective.places) > 1
        settled = objective.do == "take" and tile in situation.view.knowledge.cities
        threatened = situation.threat_to(tile, habits.objective_range)
        if (
            not lasts
            or (tile in situation.cities and not threatened)
            or (settled and not threatened)
        ):
            continue
        there = [
            unit
            for unit in stacks.get(tile, ())
            if unit.id in situation.free and unit.id not in situation.operation_tasks
            if unit.stance and objective.group in (None, unit.group)
        ]
        there.sort(key=lambda unit: -situation.defence_of(unit, tile))
        for unit in there[: habits.objective_guards if threatened else 1]:
            situation.assign(unit, None, "hold")


def _send_group(situation: Situation, objective: SeatObjective) -> None:
    """Use a group for its objective alone. It takes the hexes in order, or holds the nearest.

    It leaves them for quarry that is within the objective's range.
    """
    units = [u for u in _unassigned(situation, objective) if objective.group and u.aboard is None]
    if ships := [unit for unit in units if unit.id in situation.ships]:
        keep_sea(situation, objective, ships)
    troops = [u for u in units if u not in ships and can_capture(situation.rules, u, claimed=True)]
    wanted = [t for t in objective.places if (t in objective.met) == (objective.do == "hold")]
    # Hexes that are all taken may have to be kept for some turns.
    takes = objective.do == "take" and bool(wanted)
    wanted = wanted or list(objective.met)
    if not (troops and wanted):
        return
    if takes and objective.need < len(objective.places) and situation.habits.picks_weakest:
        wanted.sort(key=lambda tile: _effort_to_take(situation, troops, tile))
    quarry = {enemy.tile: enemy for enemy in _quarry_near(situation, objective)}
    parties: dict[Tile, list[Unit]] = {}
    for unit in troops:
        choices = quarry or (wanted[:1] if takes else wanted)
        place = situation.nearest(unit.tile, choices) or 0
        if situation.may_walk(unit, place):
            parties.setdefault(place, []).append(unit)
    for place, party in parties.items():
        task: Posture = Defend(place, max(1, objective.within))
        if place in quarry:
            task = Hunt(quarry[place].id)
        elif takes and place in situation.view.knowledge.cities:
            task = Take(place)
        if takes or quarry:
            situation.supply_targets.append(place)
            _assign_operation(situation, "offensive", place, "striking", task, party)
        else:
            _assign_operation(situation, "defence", place, "holding", task, party)


def _effort_to_take(situation: Situation, troops: list[Unit], tile: Tile) -> tuple[bool, int]:
    """Return whether a place is known to be too strong for some troops, and how far off it is."""
    defenders = situation.picture.field.enemies(tile, situation.view.seat)
    defence = sum(situation.defence_of(enemy, tile) for enemy in defenders)
    attack = sum(map(situation.attack_of, troops))
    march = min(situation.distance(unit.tile, tile) for unit in troops)
    return 100 * attack < defence * situation.habits.objective_storm_ratio, march


def _quarry_near(situation: Situation, objective: SeatObjective) -> list[Unit]:
    """Return the enemies on land that the seat must destroy, within an objective's range."""
    view, types = situation.view, quarry_types(situation.view)
    return [
        enemy
        for enemy in situation.picture.believed.values()
        if situation.habits.seeks_quarry and enemy.type in types
        if domain_of(situation.rules, enemy) == "land"
        and view.knowledge.contacts[enemy.id].seen >= view.turn - 1
        and any(situation.distance(enemy.tile, t) <= objective.within for t in objective.places)
    ]


def _assign_operation(
    situation: Situation,
    project: OperationKind,
    place: Tile,
    stage: OperationStage,
    task: Posture,
    party: list[Unit],
) -> None:
    operation = situation.record_operation(project, place, stage, 0, party)
    situation.operation_tasks.update({unit.id: OperationTask(operation, task) for unit in party})


def _send_cadre(situation: Situation, objective: SeatObjective) -> None:
    """Give each city that is short of its level the nearest free Cadre, the furthest on first."""
    short = [situation.cities[t] for t in objective.places if t in situation.cities]
    for city in sorted(short, key=lambda each: -each.integration):
        cadre = [
            unit
            for unit in situation.free.values()
            if has_ability(situation.rules, unit, "govern") and situation.may_walk(unit, city.tile)
        ]
        if cadre and city.integration < objective.level:
            nearest = min(cadre, key=lambda unit: situation.distance(unit.tile, city.tile))
            situation.assign(nearest, Govern(city.tile))
