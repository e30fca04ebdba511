"""The jobs of the AI's warships in a scenario: keeping a stretch of sea, and guarding a convoy."""

from collections.abc import Sequence

from everylastcity.kernel.integer_math import ceil_div
from everylastcity.protocol.owned_units_and_cities import Unit
from everylastcity.protocol.postures import Defend, Escort, Hunt, Patrol, Posture
from everylastcity.protocol.seat_script import SeatObjective
from everylastcity.rules.objectives import is_chosen
from everylastcity.rules.unit_capabilities import domain_of, is_armed
from everylastcity.staff.operations.command_of_the_sea import is_stronger_at
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.wanted_by_objectives import open_objectives, quarry_types


def keep_sea(situation: Situation, objective: SeatObjective, ships: list[Unit]) -> None:
    """Have a group's ships attack what comes within the objective's range, or else patrol."""
    places, reach = objective.places, max(1, objective.within)
    fit = [ship for ship in ships if _is_fit(situation, ship)]
    intruders = [
        enemy
        for enemy in _enemy_ships(situation)
        if any(situation.distance(enemy.tile, place) <= reach for place in places)
    ]
    _attack(situation, fit, intruders if situation.habits.seeks_quarry else [], defending=False)
    radius = reach if situation.habits.seeks_quarry else min(reach, situation.habits.patrol_radius)
    for ship in ships:
        mends = situation.habits.rest_below and is_armed(situation.rules, ship) and ship not in fit
        if ship.id in situation.ships and not mends:
            roams = len(places) > 1 and situation.habits.seeks_quarry
            post: Posture = Patrol(places) if roams else Defend(places[0], radius)
            situation.assign(ship, ship.posture if isinstance(ship.posture, Patrol) else post)


def is_ward(situation: Situation, objective: SeatObjective, ship: Unit) -> bool:
    """Return whether a ship is one that an Escort or an Evacuate needs brought in under guard."""
    named = is_chosen(situation.rules, objective, ship.type, ship.group)
    return named and (bool(objective.types) or not is_armed(situation.rules, ship))


def guard_convoys(situation: Situation) -> None:
    """Have the free warships attack what threatens a ship under way, or else sail with one."""
    rules, distance, habits = situation.rules, situation.distance, situation.habits
    wards = wards_under_way(situation)
    ships = [s for s in situation.ships.values() if wards and is_armed(rules, s)]
    threats = [
        enemy
        for enemy in _enemy_ships(situation)
        if is_armed(rules, enemy)
        and any(distance(enemy.tile, ward.tile) <= habits.escort_reach for ward in wards)
    ]
    fit = [ship for ship in ships if _is_fit(situation, ship)]
    if habits.picks_weakest:
        _shake_each(situation, fit, threats)
    else:
        _attack(situation, fit, threats, defending=True)
    guards = dict.fromkeys((ward.id for ward in wards), 0)
    for ship in (each for each in ships if each.id in situation.ships):
        move = rules.units[ship.type].move
        # Of the wards that are as many turns away, it takes the one with the fewest guards.
        *_, number = min(
            (max(0, gap - 1) // move, guards[ward.id] * habits.seeks_quarry, gap, ward.id)
            for ward in wards
            for gap in (distance(ship.tile, ward.tile),)
        )
        guards[number] += 1
        situation.assign(ship, Escort(number))


def _shake_each(situation: Situation, ships: list[Unit], enemies: list[Unit]) -> None:
    """Send one ship at each enemy that it would beat, since a shaken ship cannot attack."""
    for enemy in sorted(enemies, key=lambda each: (each.disorder, -situation.attack_of(each))):
        able = [
            ship
            for ship in ships
            if ship.id in situation.ships and _turns_to_attack(situation, ship, enemy) <= 1
            if situation.attack_of(ship) >= situation.defence_of(enemy, enemy.tile)
        ]
        if ship := min(able, key=lambda s: situation.distance(s.tile, enemy.tile), default=None):
            others = [Hunt(each.id) for each in enemies if each is not enemy]
            situation.assign(ship, Hunt(enemy.id), then=others[: situation.habits.other_victims])


def _turns_to_attack(situation: Situation, ship: Unit, enemy: Unit) -> int:
    kind = situation.rules.units[ship.type]
    return ceil_div(max(0, situation.distance(ship.tile, enemy.tile) - kind.range), kind.move)


def wards_under_way(situation: Situation) -> list[Unit]:
    """Return the ships that objectives need brought in, and that have yet to arrive."""
    wards = {
        unit.id: unit
        for objective in open_objectives(situation.view, "escort", "evacuate")
        for unit in situation.view.forces.units.values()
        if domain_of(situation.rules, unit) == "sea" and is_ward(situation, objective, unit)
        if all(situation.distance(unit.tile, t) > objective.within for t in objective.places)
    }
    return list(wards.values())


def _is_fit(situation: Situation, ship: Unit) -> bool:
    rules = situation.rules
    return is_armed(rules, ship) and ship.strength >= rules.command.worn_below


def _enemy_ships(situation: Situation) -> list[Unit]:
    """Return the enemy ships at sea that are in sight, or were last turn."""
    view = situation.view
    return [
        enemy
        for enemy in situation.picture.believed.values()
        if domain_of(situation.rules, enemy) == "sea" and enemy.tile not in view.knowledge.cities
        if view.knowledge.contacts[enemy.id].seen >= view.turn - 1
    ]


def _attack(
    situation: Situation, ships: Sequence[Unit], enemies: list[Unit], *, defending: bool
) -> None:
    """Send ships against each enemy in turn: the quarry first, and the weakest or the nearest."""
    habits, distance, quarry = situation.habits, situation.distance, quarry_types(situation.view)
    if not ships:
        return

    def defence(enemy: Unit) -> int:
        stack = (each for each in enemies if each.tile == enemy.tile)
        return max(situation.defence_of(each, each.tile) for each in stack)

    def priority(enemy: Unit) -> tuple[int, ...]:
        nearest = min(distance(ship.tile, enemy.tile) for ship in ships)
        return enemy.type not in quarry, defence(enemy) * habits.picks_weakest, nearest, enemy.id

    enemies = sorted(enemies, key=priority)
    for enemy in enemies:
        wanted = enemy.type in quarry
        able = [
            ship
            for ship in ships
            if ship.id in situation.ships
            and _turns_to_attack(situation, ship, enemy) <= (habits.chase_turns if wanted else 1)
        ]
        party = sorted(able, key=lambda ship: distance(ship.tile, enemy.tile))[: habits.most_blows]
        ratio = habits.objective_storm_ratio if wanted or defending else habits.battle_ratio
        enough = 100 * sum(map(situation.attack_of, party)) >= defence(enemy) * ratio
        if enough and (wanted or defending or is_stronger_at(situation, enemy.tile)):
            others = [Hunt(each.id) for each in enemies if each is not enemy]
            for ship in party:
                situation.assign(ship, Hunt(enemy.id), then=others[: habits.other_victims])
