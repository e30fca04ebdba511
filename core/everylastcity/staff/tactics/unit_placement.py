"""Chooses the hex of each unit near the enemy: progress toward its goal, minus the risk.

Scores are in hundredths of a point of an Infantry's strength.
"""

from dataclasses import replace

from everylastcity.content.ruleset_schema import FULL, WHOLE, Stance
from everylastcity.content.unit_schema import Gait
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.rules.nations import unit_bend
from everylastcity.rules.unit_capabilities import move_points
from everylastcity.rules.works_and_manpower_income import works_in
from everylastcity.staff.ai_tuning_parameters import Habits
from everylastcity.staff.land_and_sea_areas import MAX_PATH_COST
from everylastcity.staff.shared_ai_planning_state import Situation
from everylastcity.staff.tactics.tactical_threat_map import TacticalMap

#: The cap on the odds against a unit, in hundredths. Beyond it the unit is lost anyway.
_MAX_ODDS = 400


def worth_of(situation: Situation, unit: Unit) -> int:
    """Return the value of a point of a unit's strength, where an Infantry's is 100."""
    rules, levy_worth = situation.rules, situation.habits.levy_worth
    kind, usual = rules.units[unit.type], rules.units[rules.economy.default_build]
    price = works_in(rules, unit) + levy_worth * kind.manpower
    return 100 * price // (usual.works + levy_worth * usual.manpower)


def on_advance(unit: Unit) -> Unit:
    """Return the unit, or a copy of it, with the Stance Advance."""
    if unit.stance == "advance":
        return unit
    steady = unit.copy()
    steady.stance = "advance"
    return steady


def _frailty(situation: Situation, habits: Habits, unit: Unit) -> int:
    """Return how much a unit should mind danger, where 100 is a fresh one in the line."""
    worn = unit.strength < habits.rest_below
    shaken = unit.disorder * habits.shaken_care // 100
    gun = situation.rules.units[unit.type].range > 1
    return 100 + habits.worn_care * worn + shaken + habits.gun_care * gun


class UnitPlacement:
    """The hex on which each front unit will end the turn. Each starts on its current hex."""

    def __init__(
        self, situation: Situation, habits: Habits, threats: TacticalMap, units: list[Unit]
    ) -> None:
        self._situation = situation
        self._threats = threats
        self.habits = habits
        self._discs: dict[tuple[Tile, int], TileSet] = {}
        self._stands: dict[UnitId, dict[Tile, None]] = {}
        self._attack_scores: dict[tuple[UnitId, Tile, int], int] = {}
        self._held: dict[Tile, int] = {}
        self.hex_of = {unit.id: unit.tile for unit in units}
        self._worth = {unit.id: worth_of(situation, unit) for unit in units}
        self._stacks = {
            tile: [unit for unit in stack if situation.picture.field.defends(unit)]
            for tile, stack in situation.picture.field.stacks.items()
            if stack[0].owner == situation.view.seat
        }
        self.reachable = {unit.id: self._reachable_hexes(unit, 0) for unit in units}
        dash = situation.rules.clash.stances["march"].move * self.habits.marches
        self._choices = {
            unit.id: list(self._reachable_hexes(unit, dash) if dash else self.reachable[unit.id])
            for unit in units
        }
        wanted: dict[tuple[Tile, Gait], list[Tile]] = {}
        for unit in units:
            wanted.setdefault(self._goal_and_gait(unit), []).extend(self._choices[unit.id])
        grid, supply = situation.picture.grid, situation.picture.supply
        costs = {
            (place, gait): situation.geography.costs_to(place, TileSet.of(grid, tiles), gait)
            for (place, gait), tiles in wanted.items()
        }
        #: For each unit: the costs to its goal, its drive, and the percentage by which the harm
        #: that it risks is scaled.
        self._scoring_terms = {
            unit.id: (
                costs[self._goal_and_gait(unit)],
                self.habits.drive[situation.operation_tasks[unit.id].operation.stage],
                _frailty(situation, habits, unit),
            )
            for unit in units
        }
        # A hex next to the enemy becomes supplied once a friendly unit stands on it.
        zones = situation.picture.threat()[1]
        tiles = TileSet.of(grid, (tile for each in wanted.values() for tile in each))
        self._supply_penalty = dict.fromkeys(
            tiles - supply.supplied - (supply.supplied.grown() & zones), 1
        )
        self._supply_penalty |= dict.fromkeys(
            tiles - supply.extended - (supply.extended.grown() & zones), 3
        )

    def around(self, tile: Tile, radius: int) -> TileSet:
        """Return the hexes within a radius of a hex, cached."""
        if (tile, radius) not in self._discs:
            self._discs[tile, radius] = TileSet.of(self._threats.front.grid, (tile,)).grown(radius)
        return self._discs[tile, radius]

    def stands(self, unit: Unit) -> dict[Tile, None]:
        """Return a unit's `reachable` hexes in a form that is quicker to test."""
        if unit.id not in self._stands:
            self._stands[unit.id] = dict.fromkeys(self.reachable[unit.id])
        return self._stands[unit.id]

    def has_room(self, unit: Unit, tile: Tile, others: int = 0) -> bool:
        """Return whether a unit fits on a hex, with the units placed there and `others` more."""
        rules, there = self._situation.rules, self._stacks.get(tile, ())
        if others + len(there) < rules.land.stack:
            return True
        for each in there:
            others += each is not unit and "combat" in rules.units[each.type].abilities
        return others < rules.land.stack

    def can_enter(self, unit: Unit, tile: Tile) -> bool:
        """Return whether a unit could enter an undefended enemy hex this turn."""
        situation = self._situation
        field, distance = situation.picture.field, situation.distance(unit.tile, tile)
        if distance > situation.rules.units[unit.type].move or field.is_stopped_by_zone(
            unit.tile, unit
        ):
            return distance == 1
        beside = self.around(tile, 1) & self._reachable_hexes(unit, -1)
        return any(not field.is_stopped_by_zone(each, unit) for each in beside)

    def attack_stance(self, unit: Unit) -> Stance:
        """Return the Stance in which a unit attacks. Assault gives a gun only Initiative."""
        close = self._situation.picture.field.fire_of(unit) == "attack"
        return "assault" if self.habits.assaults and (close or self.habits.screens) else "advance"

    def move(self, unit: Unit, tile: Tile) -> None:
        """Place a unit on a hex."""
        self._attack_scores.clear()
        self._held.pop(self.hex_of[unit.id], None)
        self._held.pop(tile, None)
        self._stacks[self.hex_of[unit.id]].remove(unit)
        self._stacks.setdefault(tile, []).append(unit)
        self.hex_of[unit.id] = tile

    def best(self, unit: Unit) -> tuple[int, Tile]:
        """Return the best score, and its hex, for a unit that does not attack."""
        return max(
            (self.score(unit, tile) + (tile == unit.tile), tile)
            for tile in self._choices[unit.id]
            if tile == self.hex_of[unit.id] or self.has_room(unit, tile)
        )

    def attack_score(self, unit: Unit, tile: Tile, relief: int) -> int:
        """Return `score` for a hex that a unit attacks from. It is cached until the next `move`."""
        if (key := (unit.id, tile, relief)) not in self._attack_scores:
            close = self._situation.picture.field.fire_of(unit) == "attack"
            self._attack_scores[key] = self.score(unit, tile, attacking=close, relief=relief)
        return self._attack_scores[key]

    def score(self, unit: Unit, tile: Tile, *, attacking: bool = False, relief: int = 0) -> int:
        """Score a hex for a unit, after subtracting `relief` from the threat to it."""
        costs, drive, frailty = self._scoring_terms[unit.id]
        score = -costs.get(tile, MAX_PATH_COST) * drive * 100 // frailty
        score -= self._supply_penalty.get(tile, 0) * self.habits.hunger * frailty // 100
        if (threat := self._threats.threat.get(tile, 0) - relief) > 0:
            score -= self.expected_harm(unit, tile, threat, attacking=attacking) * frailty // 100
            score += self._city_guard_bonus(unit, tile, threat)
        return score

    def _goal_and_gait(self, unit: Unit) -> tuple[Tile, Gait]:
        situation = self._situation
        return situation.operation_tasks[unit.id].operation.place, situation.rules.units[
            unit.type
        ].gait

    def expected_harm(self, unit: Unit, tile: Tile, threat: int, *, attacking: bool) -> int:
        """Return the harm that a unit risks on a hex.

        It grows as the square of the odds, because light damage is soon repaired.
        """
        threats, habits, rules = self._threats, self.habits, self._situation.rules
        own = threats.open_defence(unit)
        if attacking:
            own = own * rules.clash.stances["assault"].defence // WHOLE
        elif tile == unit.tile:
            own = own * rules.clash.dug_in // WHOLE
            if rules.seat_nations:
                own = own * unit_bend(rules, replace(unit, dug_in=True), "defence") // WHOLE
        others = self._defence_of_others(unit, tile)
        held = (own + others * habits.huddle // 100) * threats.cover(tile) // WHOLE
        friends = max(0, threats.support.get(tile, 0) - self._situation.might_of(unit))
        odds = min(_MAX_ODDS, 100 * threat // (1 + held + friends * habits.fellowship // 100))
        return odds * odds * habits.caution * self._worth[unit.id] // (FULL * FULL)

    def _defence_of_others(self, unit: Unit, tile: Tile) -> int:
        if not (stack := self._stacks.get(tile)):
            return 0
        if tile not in self._held:
            self._held[tile] = sum(map(self._threats.open_defence, stack))
        return self._held[tile] - (self._threats.open_defence(unit) if unit in stack else 0)

    def _city_guard_bonus(self, unit: Unit, tile: Tile, threat: int) -> int:
        """Return the bonus for standing in an own city that the enemy could otherwise take."""
        situation, threats = self._situation, self._threats
        if tile not in situation.view.forces.cities:
            return 0
        held = self._defence_of_others(unit, tile)
        short = max(0, threat - held * threats.cover(tile) // WHOLE)
        return (
            situation.city_values[tile]
            * self.habits.steadfast
            * min(short, threats.open_defence(unit))
            // (100 * FULL)
        )

    def _reachable_hexes(self, unit: Unit, extra: int) -> TileSet:
        rules, steady = self._situation.rules, on_advance(unit)
        points = move_points(rules, steady) + (
            min(0, extra) if unit.supply == "isolated" else extra
        )
        found = self._threats.reach_finder.reachable(unit.tile, rules.units[unit.type].gait, points)
        return found & self._situation.picture.known_terrain.explored


def is_at_front(situation: Situation, threats: TacticalMap, number: UnitId) -> bool:
    """Return whether a unit could reach the front this turn, by moving and firing."""
    unit = situation.free[number]
    kind = situation.rules.units[unit.type]
    return bool(
        TileSet.of(threats.front.grid, (unit.tile,)).grown(kind.move + kind.range) & threats.front
    )
