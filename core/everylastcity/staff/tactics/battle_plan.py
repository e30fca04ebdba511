"""Makes one plan for the units at the front: which attack, and where the others stand."""

import dataclasses
from collections.abc import Sequence
from functools import cached_property

from everylastcity.command.postures.choose_attack import observed_defender
from everylastcity.content.ruleset_schema import Stance
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Defend, Hunt, Move, Posture, Take
from everylastcity.protocol.unit_standing_orders import Task
from everylastcity.rules.unit_capabilities import can_capture, initiative
from everylastcity.sim.imagined.clash_board import ClashBoard
from everylastcity.staff.ai_decision_report import Engagement
from everylastcity.staff.ai_tuning_parameters import Habits
from everylastcity.staff.shared_ai_planning_state import Situation, UnitJob
from everylastcity.staff.tactics.attack_simulation import AttackSimulation, Blow, PlannedAttack
from everylastcity.staff.tactics.holding_cities import can_hold, is_rash
from everylastcity.staff.tactics.tactical_threat_map import TacticalMap
from everylastcity.staff.tactics.unit_placement import (
    UnitPlacement,
    on_advance,
    worth_of,
)


@dataclasses.dataclass(slots=True)
class BattlePlan:
    """A job for each of some units at the front, and the attacks that those jobs make."""

    jobs: dict[UnitId, UnitJob] = dataclasses.field(default_factory=dict)
    engagements: list[Engagement] = dataclasses.field(default_factory=list)


class BattlePlanner:
    """Plans the units at the front. It takes the best attack, then the best remaining one.

    It changes nothing that it is given, so several plans can be made, with different `habits`.
    """

    def __init__(
        self, situation: Situation, habits: Habits, threats: TacticalMap, units: list[Unit]
    ) -> None:
        self._situation = situation
        self._habits = habits
        self._threats = threats.copy()
        self._units = {unit.id: unit for unit in units}
        self._placement = UnitPlacement(situation, habits, self._threats, units)
        self._speeds: dict[UnitId, int] = {}
        self._budget = habits.rehearsals
        self._plan = BattlePlan()
        self._holdable: dict[Tile, bool] = {}

    def plan(self) -> BattlePlan:
        """Order the attacks, then place the remaining units."""
        self._enter_undefended()
        self._besiege()
        self._attack()
        units = sorted(self._units.values(), key=self._placement_order)
        for _ in range(self._habits.passes):
            for unit in units:
                self._placement.move(unit, self._placement.best(unit)[1])
        for unit in units:
            self._order_position(unit, self._placement.hex_of[unit.id])
        return self._plan

    @cached_property
    def _board(self) -> ClashBoard:
        return ClashBoard.of(self._situation.picture)

    def _may_enter(self, tile: Tile) -> bool:
        """Return whether a hex may be taken: it is no city, or is one that could be held."""
        if tile not in self._holdable:
            is_city = tile in self._situation.view.knowledge.cities
            self._holdable[tile] = not is_city or can_hold(self._situation, tile)
        return self._holdable[tile]

    def _placement_order(self, unit: Unit) -> tuple[int, ...]:
        """Return a sort key that places close-combat units first, from the front, then guns."""
        situation = self._situation
        place = situation.operation_tasks[unit.id].operation.place
        return situation.rules.units[unit.type].range, situation.distance(unit.tile, place), unit.id

    def _enter_undefended(self) -> None:
        """Send the nearest able unit into each undefended city or enemy-held hex."""
        situation, picture = self._situation, self._situation.picture
        prizes: dict[Tile, Posture] = {
            unit.tile: Hunt(unit.id)
            for unit in picture.believed.values()
            if situation.rules.units[unit.type].domain == "land"
        }
        prizes |= {each.tile: Take(each.tile) for each in situation.objectives}
        for tile, posture in prizes.items():
            if picture.field.defender(tile, picture.seat):
                continue
            claimed = tile in picture.forces.claims or isinstance(posture, Hunt)
            able = [
                unit
                for unit in self._units.values()
                if self._placement.can_enter(unit, tile)
                and not self._defends_better_city(unit, tile)
                and can_capture(situation.rules, unit, claimed=claimed)
                and (tile not in picture.knowledge.seen or self._is_bound_for(unit, tile))
            ]
            taker = min(able, key=lambda unit: situation.distance(unit.tile, tile), default=None)
            if taker and self._is_worth_entering(taker, tile) and self._may_enter(tile):
                able.sort(key=lambda unit: unit is not taker)
                contested = isinstance(posture, Take) and self._threats.threat.get(tile)
                together = contested and not is_rash(situation, tile)
                for unit in able[: self._habits.occupiers if together else 1]:
                    then = [Defend(tile, 0)] if contested else []
                    self._order(unit, posture, self._placement.attack_stance(unit), then)

    def _defends_better_city(self, unit: Unit, tile: Tile) -> bool:
        values, operation = (
            self._situation.city_values,
            self._situation.operation_tasks[unit.id].operation,
        )
        kept = values.get(operation.place, 0) if operation.project == "defence" else 0
        return kept > values.get(tile, 0)

    def _is_worth_entering(self, unit: Unit, tile: Tile) -> bool:
        situation, habits = self._situation, self._habits
        prize = situation.city_values.get(tile, 0) * habits.capture_value // 100
        for victim in situation.picture.field.enemies(tile, unit.owner):
            prize += habits.kill_value * worth_of(situation, victim)
        return prize > self._placement.expected_harm(
            unit, tile, self._threats.threat.get(tile, 0), attacking=True
        )

    def _besiege(self) -> None:
        """Keep attacking a city where no enemy can interfere, since damage is cheap there."""
        situation, threat = self._situation, self._threats.threat
        for unit in list(self._units.values()):
            assigned = situation.operation_tasks[unit.id]
            place = assigned.operation.place
            around = (unit.tile, *situation.picture.grid.neighbours(place))
            quiet = not any(threat.get(tile) for tile in around)
            if quiet and assigned.task == Take(place) and self._is_bound_for(unit, place):
                near = self._placement.around(place, situation.rules.units[unit.type].range)
                if near & self._placement.reachable[unit.id] and self._may_enter(place):
                    self._order(unit, assigned.task, self._placement.attack_stance(unit))

    def _is_bound_for(self, unit: Unit, tile: Tile) -> bool:
        operation = self._situation.operation_tasks[unit.id].operation
        return operation.place == tile and operation.stage == "striking"

    def _attack(self) -> None:
        picture = self._situation.picture
        targets = dict.fromkeys(enemy.tile for enemy in picture.believed.values())
        able = self._possible_attackers([t for t in targets if observed_defender(picture, t)])
        involved = dict.fromkeys(unit for units in able.values() for unit in units)
        otherwise = {unit.id: self._placement.best(unit)[0] for unit in involved}
        likeliest = sorted(able, key=lambda tile: -len(able[tile]))
        attacks = {tile: self._best_attack(tile, able[tile], otherwise) for tile in likeliest}
        while found := [attack for attack in attacks.values() if attack]:
            best = max(found, key=lambda attack: attack.gain)
            self._order_attack(best)
            del attacks[best.target]
            for tile, attack in attacks.items():
                if attack and any(blow.unit.id not in self._units for blow in attack.blows):
                    left = [unit for unit in able[tile] if unit.id in self._units]
                    attacks[tile] = self._best_attack(tile, left, otherwise)

    def _possible_attackers(self, targets: list[Tile]) -> dict[Tile, list[Unit]]:
        """Return the units that could attack each hex or pursue behind it, in acting order."""
        situation, direct = self._situation, dict[Tile, None]()
        near: dict[Tile, list[Unit]] = {target: [] for target in targets}
        all_targets = TileSet.of(situation.picture.grid, targets)
        for unit in self._units.values():
            kind = situation.rules.units[unit.type]
            in_range = self._placement.reachable[unit.id].grown(kind.range)
            for target in in_range.grown() & all_targets:
                if situation.distance(unit.tile, target) <= kind.move + kind.range + 1:
                    near[target].append(unit)
                    if target in in_range:
                        direct[target] = None
        return {t: self._in_acting_order(near[t], t) if t in direct else [] for t in targets}

    def _in_acting_order(self, near: list[Unit], target: Tile) -> list[Unit]:
        """Return as many of the units as an attack could use, those that act soonest first."""
        situation, rules = self._situation, self._situation.rules

        def turn(unit: Unit) -> tuple[int, ...]:
            if unit.id not in self._speeds:
                self._speeds[unit.id] = initiative(rules, on_advance(unit)).total
            ranged, distance = (
                rules.units[unit.type].range > 1,
                situation.distance(unit.tile, target),
            )
            return not ranged, -self._speeds[unit.id], distance, -unit.strength

        return sorted(near, key=turn)[: 2 * self._habits.most_blows]

    def _best_attack(
        self, tile: Tile, units: list[Unit], otherwise: dict[UnitId, int]
    ) -> PlannedAttack | None:
        """Return the best attack on a hex. Once the budget is spent, only one script is tried."""
        situation, field = self._situation, self._situation.picture.field
        guns = [unit for unit in units if field.fire_of(unit) == "bombard"]
        found = []
        for script in self._habits.scripts[: None if self._budget > 0 else 1]:
            party = guns if field.is_water(tile) or not self._may_enter(tile) else units
            if party and (script != "encircle" or len(party) - len(guns) > 1):
                self._budget -= 1
                simulation = AttackSimulation(
                    situation, self._threats, self._placement, self._board, tile, script
                )
                found.append(simulation.run(party, otherwise))
        return max(filter(None, found), key=lambda attack: attack.gain, default=None)

    def _order_attack(self, attack: PlannedAttack) -> None:
        situation, threats = self._situation, self._threats
        for blow in attack.blows:
            unit, job = blow.unit, blow.job
            self._placement.move(unit, blow.post)
            others: Sequence[Posture] = self._other_victims(blow)
            close = situation.rules.units[unit.type].range == 1
            if isinstance(job, Take) and close and not is_rash(situation, job.city):
                others = [Defend(job.city, 1)]
            if blow.post == unit.tile or blow.pursuit or not self._victim_will_stay(blow):
                self._order(unit, job, blow.stance, others)
            else:
                self._order(unit, Move((blow.post,)), blow.stance, (job, *others))
        for number, share in attack.relief.items():
            relief = situation.attack_of(situation.picture.believed[number]) * share // 100
            for tile in threats.reaches.get(number, ()):
                threats.threat[tile] -= relief
        units = tuple(blow.unit.id for blow in attack.blows)
        engagement = Engagement(attack.target, attack.script, attack.gain // 100, units)
        self._plan.engagements.append(engagement)

    def _other_victims(self, blow: Blow) -> list[Hunt]:
        """Return whom a unit hunts if its victim is gone by its turn: the weakest in reach."""
        situation, field = self._situation, self._situation.picture.field
        near = field.grid.disc(blow.post, situation.rules.units[blow.unit.type].range)
        enemies = [
            enemy
            for tile in near
            if tile not in field.cities and field.in_reach(blow.unit, blow.post, tile)
            for enemy in field.enemies(tile, blow.unit.owner)
            if enemy.id != blow.victim and field.defends(enemy)
        ]
        enemies.sort(key=lambda enemy: situation.defence_of(enemy, enemy.tile))
        return [Hunt(enemy.id) for enemy in enemies[: self._habits.other_victims]]

    def _victim_will_stay(self, blow: Blow) -> bool:
        """Return whether the victim should still be there when the blow lands.

        Only then is it safe to order a move to a flank first.
        """
        situation, attacker = self._situation, blow.unit.copy()
        victim, attacker.stance = situation.picture.believed[blow.victim], blow.stance
        first = (
            initiative(situation.rules, attacker).total
            > initiative(situation.rules, victim).total + 1
        )
        rooted = victim.dug_in or victim.routed or victim.tile in situation.view.knowledge.cities
        return bool(self._habits.flanking) and (first or rooted)

    def _order_position(self, unit: Unit, tile: Tile) -> None:
        """Order a unit to its hex. If it stays it digs in, and if it withdraws it uses Screen."""
        threat = self._threats.threat
        stance: Stance = "advance"
        if tile == unit.tile:
            stance = "hold"
        elif tile not in self._placement.reachable[unit.id]:
            stance = "march"
        elif self._habits.screens and threat.get(unit.tile, 0) > 2 * threat.get(tile, 0):
            stance = "screen"
        self._order(unit, Defend(tile, self._habits.counter_radius), stance)

    def _order(
        self, unit: Unit, posture: Posture, stance: Stance, then: Sequence[Posture] = ()
    ) -> None:
        del self._units[unit.id]
        self._plan.jobs[unit.id] = UnitJob(posture, stance, None, tuple(map(Task, then)))
