"""Divides the army on each land among Operations, by their value and distance."""

from everylastcity.content.ruleset_schema import WHOLE
from everylastcity.content.unit_schema import Gait
from everylastcity.kernel.hex_grid import Tile
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.postures import Defend, Take
from everylastcity.rules.unit_capabilities import can_capture, has_ability
from everylastcity.staff.ai_decision_report import OperationStage
from everylastcity.staff.operations import candidate_operations
from everylastcity.staff.operations.advance_without_target import advance_without_target
from everylastcity.staff.operations.candidate_operations import CandidateOperation
from everylastcity.staff.operations.garrisons_and_rest import is_needed_to_govern
from everylastcity.staff.operations.rivals_overseas import seems_island
from everylastcity.staff.operations.scenario_objectives import objective_operations
from everylastcity.staff.shared_ai_planning_state import OperationTask, Situation
from everylastcity.staff.wanted_by_objectives import is_pressing, open_objectives

#: Travel times are in tenths of a turn.
_TENTHS_PER_TURN = 10


def allocate_armies(situation: Situation) -> None:
    """Assign each free ground unit to an Operation on its own land, if there is one.

    A city outside supply is not attacked until Depots or newly settled cities extend supply to it,
    unless the land has no supply at all. If a rival's city can be reached by a known route, no unit
    is sent to a city whose route is still unexplored.
    """
    mains, situation.memory.main = situation.memory.main, []
    for land, free in situation.free_by_land():
        ground = TileSet.union(land.grid, (situation.geography.known_area(u.tile) for u in free))
        units = [unit for unit in free if not is_needed_to_govern(situation, unit)]
        fed = ground & situation.picture.supply.supplied
        at_war = any(each.rival and each.tile in ground for each in situation.objectives)
        known = [o for o in situation.objectives if o.tile in (ground if at_war else land)]
        within = [
            o
            for o in known
            if o.tile in situation.operating_area or not fed or _presses(situation, o.tile)
        ]
        wanted = [
            *candidate_operations.offensives(situation, within),
            *candidate_operations.defences(situation, land),
            *candidate_operations.raids(situation, land),
            *candidate_operations.convoys(situation, land),
            *candidate_operations.pickets(situation, land),
            *objective_operations(situation, land),
        ]
        auction = _Auction(situation, wanted, units)
        auction.meet_needs()
        auction.assign_reserve(mains)
        auction.record_operations()
        if not within:
            advance_without_target(
                situation, land, ground, auction.spare(), [each.tile for each in known]
            )
        _defend_in_place(situation, ground, auction.spare())


def _presses(situation: Situation, tile: Tile) -> bool:
    return is_pressing(situation.view, situation.habits, tile)


def _defend_in_place(situation: Situation, ground: TileSet, spare: list[Unit]) -> None:
    """Have idle troops that are near an enemy defend their position."""
    reach, idle = (
        situation.habits.threat_range,
        [u for u in spare if u.id not in situation.operation_tasks],
    )
    enemies = (
        TileSet.of(ground.grid, (enemy.unit.tile for enemy in situation.intel.enemies)) & ground
    )
    alarm = enemies.grown(reach)
    if near := [unit for unit in idle if unit.tile in alarm]:
        place = near[0].tile
        operation = situation.record_operation(
            "defence", place, "holding", situation.threat_to(place, reach), near
        )
        situation.operation_tasks.update(
            {unit.id: OperationTask(operation, Defend(place, 1)) for unit in near}
        )


class _Auction:
    """Assigns units to the candidate Operations with the most value per might and time."""

    def __init__(
        self, situation: Situation, wanted: list[CandidateOperation], units: list[Unit]
    ) -> None:
        self._situation = situation
        self._habits = situation.habits
        armed = (u for u in units if can_capture(situation.rules, u, claimed=True))
        self._pool = {unit.id: unit for unit in armed}
        self._mights = {n: situation.might_of(unit) for n, unit in self._pool.items()}
        places: dict[Gait, list[Tile]] = {}
        for unit in self._pool.values():
            places.setdefault(situation.rules.units[unit.type].gait, []).append(unit.tile)
        tiles = {gait: TileSet.of(situation.picture.grid, each) for gait, each in places.items()}
        self._times = {each: self._travel_times(each, tiles) for each in wanted}
        self._parties: dict[CandidateOperation, list[Unit]] = {}

    def meet_needs(self) -> None:
        """Fill the best candidate with the nearest units, and repeat until none can be filled."""
        bids = {each: self._bid(each) for each in self._times}
        while bids := {each: bid for each, bid in bids.items() if bid[1]}:
            best = max(bids, key=lambda each: (each.urgent, bids[each][0]))
            party = bids.pop(best)[1]
            self._parties[best] = [self._pool.pop(number) for number in party]
            for each, (_, others) in bids.items():
                if any(number in party for number in others):
                    bids[each] = self._bid(each)

    def assign_reserve(self, mains: list[Tile]) -> None:
        """Send the remaining units to the main objective, or to a much nearer fight."""
        situation, habits = self._situation, self._habits
        rivals = [each.tile for each in situation.objectives if each.rival]
        rivals += [tile for each in open_objectives(situation.view, "take") for tile in each.places]
        fights = [
            each
            for each in self._times
            if each.kind == "offensive" and (each.place in rivals or each not in self._parties)
        ]
        spare = self.spare()
        if spare and fights and seems_island(situation, spare[0].tile):
            # Neutral cities get only what they could use, which leaves the rest free to sail.
            spare.sort(key=lambda u: min(self._times[each].get(u.id, WHOLE) for each in fights))
            spare = spare[: habits.biggest_party // 2]
        if not fights or not spare:
            return
        main = max(fights, key=lambda each: self._main_objective_score(each, spare, mains))
        situation.memory.main.append(main.place)
        situation.supply_targets.append(main.place)
        fights += [each for each in self._parties if each.kind == "defence"]

        def draw(each: CandidateOperation, number: UnitId) -> int:
            crowded = len(self._parties.get(each, ())) >= habits.biggest_party
            share = 100 if each is main else habits.sideshow if each in self._parties else 0
            share = max(share, habits.sideshow // 2) // (4 if crowded else 1)
            return (
                WHOLE * share // (self._times[each][number] + _TENTHS_PER_TURN * habits.lead_time)
            )

        for unit in sorted(spare, key=lambda unit: self._times[main].get(unit.id, 0)):
            options = [each for each in fights if unit.id in self._times[each]]
            if best := max(options, key=lambda each: draw(each, unit.id), default=None):
                self._parties.setdefault(best, []).append(self._pool.pop(unit.id))

    def record_operations(self) -> None:
        """Record each candidate that has units as an Operation, and give its units their task."""
        situation = self._situation
        for each, party in self._parties.items():
            stage = self._stage(each, party)
            operation = situation.record_operation(each.kind, each.place, stage, each.need, party)
            situation.operation_tasks.update(
                {unit.id: OperationTask(operation, each.task) for unit in party}
            )

    def spare(self) -> list[Unit]:
        """Return the unassigned troops, except Scouts."""
        return [
            u for u in self._pool.values() if not has_ability(self._situation.rules, u, "recon")
        ]

    def _travel_times(
        self, candidate: CandidateOperation, tiles: dict[Gait, TileSet]
    ) -> dict[UnitId, int]:
        """Return each eligible unit's travel time to a candidate, shortest first.

        Units that were in the same Operation last turn get a discount, so that they stay in it.
        """
        situation = self._situation
        costs = {g: situation.geography.costs_to(candidate.place, t, g) for g, t in tiles.items()}
        earlier = situation.previous_operation(candidate.kind, candidate.place)
        walkover = not candidate.need and (
            candidate.place in situation.view.forces.claims or not isinstance(candidate.task, Take)
        )
        times = []
        for number, unit in self._pool.items():
            kind = situation.rules.units[unit.type]
            if unit.tile in costs[kind.gait] and (walkover or "recon" not in kind.abilities):
                time = _TENTHS_PER_TURN * costs[kind.gait][unit.tile] // kind.move
                kept = earlier is not None and number in earlier.units
                times.append((time * (100 - self._habits.constancy * kept) // 100 - kept, number))
        return {number: max(0, time) for time, number in sorted(times)}

    def _might(self, candidate: CandidateOperation, number: UnitId) -> int:
        """Return a unit's might for a candidate. Open-ground units count for less in a siege."""
        rules, unit = self._situation.rules, self._situation.view.forces.units[number]
        hampered = candidate.siege and has_ability(rules, unit, "open_ground")
        return self._mights[number] * (rules.clash.close_attack if hampered else WHOLE) // WHOLE

    def _bid(self, candidate: CandidateOperation) -> tuple[int, list[UnitId]]:
        """Return a candidate's merit and the units it would take: none if too few are near."""
        habits, might, time = self._habits, 0, 0
        party: list[UnitId] = []
        longest = _TENTHS_PER_TURN * (
            habits.longest_relief if candidate.partial else habits.longest_march
        )
        for number, its_time in self._times[candidate].items():
            if (its_time > longest and not candidate.urgent) or (party and might >= candidate.need):
                break
            if number in self._pool:
                party.append(number)
                might, time = might + self._might(candidate, number), its_time
        if not party or (might < candidate.need and not candidate.partial):
            return 0, []
        cost = (max(might, candidate.need) + habits.overhead) * (
            time + _TENTHS_PER_TURN * habits.lead_time
        )
        return WHOLE * WHOLE * candidate.value // cost, party

    def _main_objective_score(
        self, candidate: CandidateOperation, spare: list[Unit], mains: list[Tile]
    ) -> int:
        """Score a city as the main objective. Last turn's main objective gets a bonus."""
        habits, times = self._habits, self._times[candidate]
        near = [times[u.id] for u in (*spare, *self._parties.get(candidate, ())) if u.id in times]
        if not near:
            return 0
        value = candidate.value * (100 + habits.steadiness * (candidate.place in mains))
        time = sum(near) // len(near) + _TENTHS_PER_TURN * habits.lead_time
        return WHOLE * value // (time * (candidate.need + habits.main_overhead))

    def _stage(self, candidate: CandidateOperation, party: list[Unit]) -> OperationStage:
        """Return an Operation's stage. An attack strikes once enough of its units are close.

        It strikes with fewer if the group is already at its largest size, a Vigil must be broken,
        or an objective is running out of time.
        """
        if candidate.partial:
            return "holding"
        situation, habits, times = self._situation, self._habits, self._times[candidate]
        near = [unit for unit in party if times[unit.id] <= _TENTHS_PER_TURN * habits.muster_turns]
        might = sum(self._might(candidate, unit.id) for unit in near)
        earlier = situation.previous_operation(candidate.kind, candidate.place)
        begun = earlier is not None and earlier.stage == "striking"
        desperate = situation.strategy.aim == "break_vigil" or len(near) >= habits.biggest_party
        desperate = desperate or _presses(situation, candidate.place)
        enough = 100 * might >= candidate.need * (habits.persistence if begun else 100)
        return "striking" if near and (enough or desperate) else "gathering"
