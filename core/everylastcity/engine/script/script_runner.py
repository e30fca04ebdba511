"""`ScriptRunner`: the Reckoning's step that judges objectives and lets events happen."""

from collections.abc import Sequence

from everylastcity.content.drawn_map_schema import Drawing
from everylastcity.content.scenario_script import (
    CityChange,
    EventTrigger,
    ScenarioEvent,
    ScenarioObjective,
)
from everylastcity.content.scenarios import Scenario
from everylastcity.engine.script import judge_objectives
from everylastcity.engine.script.scenario_units import arrival_hex, create_drawn_unit
from everylastcity.engine.script.script_counts import (
    Census,
    ScriptCounter,
    record_losses,
    take_census,
)
from everylastcity.engine.script.script_outcome import last_turn_for
from everylastcity.engine.true_board import TrueBoard
from everylastcity.protocol.events import Arrived, as_own_unit
from everylastcity.protocol.game_setup import NEUTRAL, Setup
from everylastcity.protocol.owned_units_and_cities import Unit, UnitId
from everylastcity.protocol.seat_script import ObjectiveStatus
from everylastcity.rules.city_unrest_and_integration import clamp_percent
from everylastcity.rules.objectives import halves_of
from everylastcity.rules.unit_capabilities import has_ability
from everylastcity.sim.script_state import DepartedUnits, ObjectiveState, PastEvent, ScriptState


def script_runner(board: TrueBoard, setup: Setup) -> "ScriptRunner | None":
    """Return a runner for one turn, or None if the game has no script."""
    scenario, state = setup.scenario, board.state
    if not (scenario and scenario.drawing and scenario.has_script_rules):
        return None
    state.script = state.script or ScriptState()
    return ScriptRunner(board, setup, scenario, scenario.drawing, state.script)


class ScriptRunner:
    """Follows a script as one turn ends, or before the first one. Make it before the Cascade."""

    def __init__(
        self,
        board: TrueBoard,
        setup: Setup,
        scenario: Scenario,
        drawing: Drawing,
        script: ScriptState,
    ) -> None:
        self._board, self._setup, self._scenario, self._script = board, setup, scenario, script
        self._drawing = drawing
        self._next_turn = board.state.turn + 1
        self._first_new_ids: Sequence[UnitId] = [s.forces.next_id for s in board.state.seats]
        self._cities_before = [tuple(side.forces.cities) for side in board.state.seats]
        awaited = [unit for event in self._events_to_come() for unit in event.units]
        self._counter = ScriptCounter(board, drawing, script, awaited)

    def open(self) -> None:
        """Set the first objectives, and let the events of turn 1 happen."""
        for objective in self._scenario.objectives:
            if not objective.waits:
                self._set(objective)
        self._script.due = {each.key: each.turn for each in self._events_to_come() if each.turn}
        self._run_events()

    def end_turn(self, before: Census) -> None:
        """Judge the turn that is ending. `before` counts the units before its orders were given."""
        record_losses(self._script, before - take_census(self._board.state, self._first_new_ids))
        for objective in self._open_objectives():
            for unit in self._counter.units_near(objective) if objective.do == "evacuate" else ():
                self._evacuate(unit)
        self._measure()
        for objective in self._open_objectives():
            left = last_turn_for(self._setup, objective) - self._board.state.turn
            progress = self._script.objectives[objective.key]
            status = judge_objectives.judge(self._counter, objective, progress, left)
            self._close(objective.key, status)
        self._run_events()
        while met := list(filter(self._is_met_at_once, self._open_objectives())):
            for objective in met:
                self._close(objective.key, "done")
            self._run_events()

    def _is_met_at_once(self, objective: ScenarioObjective) -> bool:
        """Return whether an event has just given a seat all the cities that it must take."""
        progress = self._script.objectives[objective.key]
        waited = progress.since < self._next_turn and objective.turns == 1
        return objective.do == "take" and waited and progress.have >= objective.need

    def _open_objectives(self) -> list[ScenarioObjective]:
        known = self._script.objectives
        listed = (each for each in self._scenario.objectives if each.key in known)
        return [each for each in listed if known[each.key].status == "open"]

    def _events_to_come(self) -> list[ScenarioEvent]:
        script, mission = self._script, self._setup.mission
        over = (*script.cancelled, *(each.key for each in script.happened))
        won = (None, *(mission.record.won if mission else ()))
        return [e for e in self._scenario.events if e.key not in over and e.if_won in won]

    def _measure(self) -> None:
        for objective in self._open_objectives():
            progress, seats = self._script.objectives[objective.key], len(self._scenario.sides)
            judge_objectives.measure(self._counter, objective, progress, seats)

    def _run_events(self) -> None:
        """Let each due event happen, in the file's order. One may start or cancel others."""
        script = self._script
        while event := self._next_event():
            del script.due[event.key]
            script.happened += (PastEvent(event.key, self._next_turn),)
            self._happen(event)
        self._measure()
        main = [each for each in self._scenario.objectives if each.role == "main"]
        statuses = [
            (each.seat, script.objectives[each.key].status)
            for each in main
            if each.key in script.objectives
        ]
        seats = range(len(self._scenario.sides))
        leaving = [
            each.seat
            for each in self._open_objectives()
            if (each.do, each.role) == ("evacuate", "medal")
            and self._counter.units(each.seat, each)
        ]
        script.evacuating = tuple(seat for seat in seats if seat in leaving)
        script.failed = tuple(seat for seat in seats if (seat, "failed") in statuses)
        script.on_mission = tuple(
            seat for seat in seats if (seat, "open") in statuses or (seat, "done") in statuses
        )

    def _next_event(self) -> ScenarioEvent | None:
        due, coming = self._script.due, self._events_to_come()
        for event in coming:
            if event.when and event.key not in due and self._is_triggered(event.when):
                due[event.key] = self._next_turn + event.delay
        return next((each for each in coming if due.get(each.key) == self._next_turn), None)

    def _is_triggered(self, when: EventTrigger) -> bool:
        counter, script = self._counter, self._script
        if when.on == "after":
            return any(each.key == when.key for each in script.happened)
        if when.on in ("done", "failed"):
            progress = script.objectives.get(when.key or "")
            return progress is not None and progress.status == when.on
        if when.on == "arrival":
            return sum(map(halves_of, counter.units_near(when))) >= 2 * when.count
        if not when.at:
            return counter.lost((when.seat,), when) >= 2 * when.count
        had, has = self._cities_before[when.seat], self._board.state.seats[when.seat].forces.cities
        change = (False, True) if when.on == "capture" else (True, False)
        return any((tile in had, tile in has) == change for tile in counter.tiles(when.at))

    def _happen(self, event: ScenarioEvent) -> None:
        board, script, tile = self._board, self._script, self._drawing.tile
        for change in event.cities:
            self._change_city(change)
        for drawn in (each for each in event.units for _ in range(each.count)):
            seat = drawn.seat or 0
            place = arrival_hex(board, seat, drawn.type, tile(drawn.at))
            if place is not None and not board.state.seats[seat].out:
                unit = create_drawn_unit(board, self._setup, drawn, place)
                board.tell(seat, Arrived(as_own_unit(unit)))
        for shown in event.reveal:
            board.observers[shown.to].reveal(board.field.grid.disc(tile(shown.at), shown.within))
        for objective in self._scenario.objectives:
            known = objective.key in script.objectives or objective.key in script.cancelled
            if objective.key in event.set and not known:
                self._set(objective)
        for key in event.complete:
            self._close(key, "done")
        for key in event.fail:
            self._close(key, "failed")
        for key in event.cancel:
            self._close(key, "cancelled")
            script.due.pop(key, None)
            script.cancelled += (key,) * (key not in script.cancelled)

    def _set(self, objective: ScenarioObjective) -> None:
        """Give a seat an objective, and show it the ground there."""
        self._script.objectives[objective.key] = ObjectiveState(self._next_turn)
        self._board.observers[objective.seat].reveal(self._counter.tiles(objective.at))

    def _close(self, key: str, status: ObjectiveStatus) -> None:
        progress = self._script.objectives.get(key)
        if progress and progress.status == "open" and status != "open":
            progress.status, progress.since = status, self._next_turn

    def _evacuate(self, unit: Unit) -> None:
        """Take a unit off the map, with anything that it carries."""
        board = self._board
        for each in (*board.field.cargo(unit), unit) if board.is_alive(unit) else ():
            for observer in board.observers:
                if each in observer.contact_ids and observer.fidelity(each):
                    observer.forget(observer.contact_ids[each])
            board.evacuate(each)
            left = DepartedUnits(each.owner, each.type, each.group, halves_of(each), each.clashes)
            self._script.evacuated += (left,)

    def _change_city(self, change: CityChange) -> None:
        """Change a city. It does not go over while its holder has more there than Militia."""
        board, tile = self._board, self._drawing.tile(change.at)
        if tile not in board.field.cities:
            return
        present = list(board.field.stacks.get(tile, ()))
        open_to_all = all(has_ability(board.rules, unit, "garrison") for unit in present)
        seat = change.seat
        wanted = seat is not None and not board.state.seats[seat].out
        if seat is not None and wanted and open_to_all and seat != board.field.cities[tile].owner:
            board.remove_all(present, "surrendered", by=seat)
            board.transfer_city(tile, seat, revolt=True)
        if (owner := board.field.cities[tile].owner) != NEUTRAL:
            city = board.state.seats[owner].forces.cities[tile]
            city.unrest = clamp_percent(city.unrest + change.unrest)
