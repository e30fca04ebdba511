"""Builds what one seat may know of a scenario's script."""

from collections.abc import Iterable, Iterator

from everylastcity.content.drawn_map_schema import HexPosition
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenario_script import (
    LASTING_TASKS,
    ScenarioEvent,
    ScenarioObjective,
    SpokenLine,
)
from everylastcity.content.scenarios import Scenario
from everylastcity.engine.script.defeat_conditions import defeat_conditions
from everylastcity.engine.script.scenario_units import CAMPAIGN_SEAT, record_after_win
from everylastcity.engine.script.script_outcome import last_turn_for
from everylastcity.kernel.hex_grid import Tile
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.protocol.owned_units_and_cities import UnitId
from everylastcity.protocol.seat_script import (
    ScriptMessage,
    ScriptWarning,
    SeatObjective,
    SeatScript,
)
from everylastcity.rules.objectives import is_named
from everylastcity.sim.script_state import ObjectiveState, ScriptState
from everylastcity.sim.state import State, unit_key


def seat_script(setup: Setup, rules: Ruleset, state: State, seat: Seat) -> SeatScript | None:
    """Return a seat's part in the game's script, or None if there is no script and no mission.

    It has nothing of another seat's objectives or messages, nor of an event not yet announced
    unless that would lose it the mission.
    """
    if not (setup.scenario and (setup.scenario.has_script or setup.mission)):
        return None
    return _SeatScriptBuilder(setup, setup.scenario, state, seat).build(rules)


class _SeatScriptBuilder:
    def __init__(self, setup: Setup, scenario: Scenario, state: State, seat: Seat) -> None:
        self._setup, self._scenario, self._state, self._seat = setup, scenario, state, seat
        self._script = state.script or ScriptState()

    def build(self, rules: Ruleset) -> SeatScript:
        scenario, state, mission = self._scenario, self._state, self._setup.mission
        won = state.outcome is not None and state.outcome.winner == self._seat
        over = state.outcome is not None or state.seats[self._seat].out
        ending = scenario.after_victory if won else scenario.after_defeat if over else ()
        objectives = tuple(
            self._objective(each, self._script.objectives[each.key])
            for each in scenario.objectives
            if each.seat == self._seat and each.key in self._script.objectives
        )
        goes_on = won and self._seat == CAMPAIGN_SEAT and mission and mission.campaign
        return SeatScript(
            key=mission.key if mission else None,
            campaign=mission.campaign if mission else None,
            objectives=objectives,
            briefing=tuple(self._messages(scenario.briefing, 1)),
            messages=tuple(self._event_messages()),
            warnings=() if over else tuple(sorted(self._warnings(), key=lambda each: each.turn)),
            groups=self._groups(),
            ending=tuple(self._messages(ending, state.turn)),
            medals=tuple(
                each.key
                for each in objectives
                if won and (each.role, each.status) == ("medal", "done")
            ),
            record=record_after_win(scenario, mission, state) if mission and goes_on else None,
            defeats=tuple(defeat_conditions(self._setup, rules, state, self._seat)),
        )

    def _tiles(self, places: Iterable[HexPosition]) -> tuple[Tile, ...]:
        drawing = self._scenario.drawing
        return tuple(map(drawing.tile, places)) if drawing else ()

    def _objective(self, objective: ScenarioObjective, progress: ObjectiveState) -> SeatObjective:
        return SeatObjective(
            key=objective.key,
            name=objective.name,
            do=objective.do,
            role=objective.role,
            status=progress.status,
            since=progress.since,
            last_turn=self._last_turn(objective),
            have=progress.have,
            need=objective.need,
            streak=progress.streak,
            turns=objective.turns,
            places=self._tiles(objective.at),
            met=progress.met,
            within=objective.within,
            level=objective.level,
            group=objective.group,
            types=objective.types,
            units=self._units(objective) if progress.status == "open" else (),
        )

    def _last_turn(self, objective: ScenarioObjective) -> int:
        """Return an objective's last turn, or the one before an announced event fails it."""
        last = last_turn_for(self._setup, objective)
        if objective.do in LASTING_TASKS:
            return last
        return min([last, *(turn - 1 for turn, e in self._announced() if objective.key in e.fail)])

    def _units(self, objective: ScenarioObjective) -> tuple[UnitId, ...]:
        if not (objective.group or objective.types):
            return ()
        own = self._state.seats[self._seat]
        units = own.forces.units
        if objective.do == "destroy":
            sides = self._state.seats
            by_key = {unit_key(u): u for side in sides for u in side.forces.units.values()}
            units = {
                number: by_key[key]
                for number, contact in own.knowledge.contacts.items()
                if contact.live and contact.type and (key := own.subjects.get(number, "")) in by_key
            }
        return tuple(sorted(n for n, u in units.items() if is_named(objective, u.type, u.group)))

    def _messages(self, lines: Iterable[SpokenLine], turn: int) -> Iterator[ScriptMessage]:
        mission = self._setup.mission
        won = (None, *(mission.record.won if mission else ()))
        for line in lines:
            if line.to == self._seat and line.if_won in won:
                tile = next(iter(self._tiles([line.at] if line.at else [])), None)
                yield ScriptMessage(
                    turn, line.text, self._scenario.people.get(line.who or ""), tile
                )

    def _event_messages(self) -> Iterator[ScriptMessage]:
        events = {event.key: event for event in self._scenario.events}
        for past in self._script.happened:
            event = events.get(past.key)
            # The turn after the last is never played, so its news is left unsaid.
            if event and not (self._state.outcome and past.turn == self._state.turn):
                yield from self._messages(event.say, past.turn)

    def _announced(self) -> Iterator[tuple[int, ScenarioEvent]]:
        for event in self._scenario.events:
            turn = self._script.due.get(event.key)
            if event.warning and turn is not None and turn - event.notice <= self._state.turn:
                yield turn, event

    def _warnings(self) -> Iterator[ScriptWarning]:
        for turn, event in self._announced():
            yield ScriptWarning(turn, event.warning or "", self._tiles(event.marks))

    def _groups(self) -> dict[str, str]:
        units = self._state.seats[self._seat].forces.units.values()
        own = [unit.group for unit in units]
        return {key: group.name for key, group in self._scenario.groups.items() if key in own}
