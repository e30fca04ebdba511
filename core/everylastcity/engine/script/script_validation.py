"""Finds the mistakes in a scenario's script that would keep it from being played as written."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from everylastcity.content.drawn_map_schema import Drawing, DrawnUnit, HexPosition
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenario_script import (
    MAX_MEDALS,
    PLACE_TASKS,
    EventTrigger,
    ScenarioEvent,
    ScenarioObjective,
    SpokenLine,
)
from everylastcity.content.scenarios import Scenario
from everylastcity.content.terrain_bits import AIRFIELD
from everylastcity.engine.setup.drawn_map_validation import DrawingProblem
from everylastcity.kernel.spelling_suggestions import suggestion
from everylastcity.rules.movement import entry_cost
from everylastcity.rules.objectives import is_chosen

#: A field, or "" for the whole entry, and what is wrong there.
_Errors: TypeAlias = Iterator[tuple[str, str]]


def script_errors(rules: Ruleset, scenario: Scenario, drawing: Drawing) -> Iterator[DrawingProblem]:
    """Yield every error. Each `place` is a path from the top of the scenario's file."""
    return _ScriptValidator(rules, scenario, drawing).errors()


class _ScriptValidator:
    def __init__(self, rules: Ruleset, scenario: Scenario, drawing: Drawing) -> None:
        self._rules, self._scenario, self._drawing = rules, scenario, drawing
        self._cities = [city.at for city in drawing.cities]
        self._ground = drawing.ground()
        self._objectives = [each.key for each in scenario.objectives]
        self._events = [each.key for each in scenario.events]
        self._units = [*drawing.units, *(u for event in scenario.events for u in event.units)]

    def errors(self) -> Iterator[DrawingProblem]:
        scenario = self._scenario
        parts: dict[str, Iterable[_Errors]] = {
            "objectives": map(self._objective_errors, scenario.objectives),
            "events": map(self._event_errors, scenario.events),
            "drawing.units": (self._group_errors(unit.group) for unit in self._drawing.units),
            "briefing": map(self._line_errors, scenario.briefing),
            "after_victory": map(self._line_errors, scenario.after_victory),
            "after_defeat": map(self._line_errors, scenario.after_defeat),
        }
        for part, entries in parts.items():
            for number, errors in enumerate(entries):
                for field, cause in errors:
                    place = f"{part}.{number}.{field}".rstrip(".")
                    yield DrawingProblem(tuple(place.split(".")), cause)

    def _objective_errors(self, objective: ScenarioObjective) -> _Errors:
        do, places = objective.do, objective.at
        yield from self._key_errors(objective.key)
        yield from self._seat_errors("seat", objective.seat)
        yield from self._place_errors("at", places, cities=do in ("govern", "calm"))
        yield from self._choice_errors(objective)
        if not places and do in (*PLACE_TASKS, "escort", "evacuate"):
            yield "at", f"an objective to {do} needs at least one hex"
        elif do in PLACE_TASKS and objective.need > len(places):
            yield "count", f"it asks for {objective.need} hexes, and names {len(places)}"
        if not objective.need and do != "protect" and objective.count is not None:
            yield "count", "it asks for nothing"
        if do == "win" and not objective.last_turn:
            yield "last_turn", "an objective to win needs a last turn"
        if do == "win" and objective.role == "main":
            yield "role", "an objective to win is a medal or is optional"
        medals = [
            o for o in self._scenario.objectives if (o.seat, o.role) == (objective.seat, "medal")
        ]
        if objective in medals[MAX_MEDALS:]:
            yield "role", f"a seat has at most {MAX_MEDALS} medals"
        if (objective.last_turn or 0) > self._drawing.last_turn:
            yield "last_turn", f"the scenario ends on turn {self._drawing.last_turn}"
        if objective.waits and all(objective.key not in e.set for e in self._scenario.events):
            yield "waits", "no event sets it"
        if objective.group in self._scenario.groups and do in ("escort", "evacuate", "destroy"):
            yield from self._too_few_errors(objective)

    def _too_few_errors(self, objective: ScenarioObjective) -> _Errors:
        there = sum(
            unit.count
            for unit in self._units
            if (unit.seat == objective.seat) != (objective.do == "destroy")
            and is_chosen(self._rules, objective, unit.type, unit.group)
        )
        if there < objective.need:
            yield (
                "group",
                f"it asks for {objective.need} units, and the group has {there} that count",
            )

    def _event_errors(self, event: ScenarioEvent) -> _Errors:
        yield from self._key_errors(event.key)
        yield from self._timing_errors(event)
        yield from self._place_errors("marks", event.marks)
        yield from _inside("when", self._trigger_errors(event.when)) if event.when else ()
        for number, line in enumerate(event.say):
            yield from _inside(f"say.{number}", self._line_errors(line))
        for number, unit in enumerate(event.units):
            yield from _inside(f"units.{number}", self._unit_errors(unit))
        for number, change in enumerate(event.cities):
            yield from self._place_errors(f"cities.{number}", [change.at], cities=True)
            yield from self._seat_errors(f"cities.{number}", change.seat)
        for number, shown in enumerate(event.reveal):
            yield from self._place_errors(f"reveal.{number}", [shown.at])
            yield from self._seat_errors(f"reveal.{number}", shown.to)
        waiting = [each.key for each in self._scenario.objectives if each.waits]
        yield from _unknown("set", event.set, waiting, "an objective that `waits`")
        yield from _unknown("complete", event.complete, self._objectives, "an objective")
        yield from _unknown("fail", event.fail, self._objectives, "an objective")
        known = [*self._objectives, *self._events]
        yield from _unknown("cancel", event.cancel, known, "an objective or an event")

    def _timing_errors(self, event: ScenarioEvent) -> _Errors:
        if (event.turn is None) == (event.when is None):
            yield "", "an event has either a `turn` or a `when`"
        elif event.turn and event.delay:
            yield "delay", "only an event with a `when` has a delay"
        elif (event.turn or 0) > self._drawing.last_turn:
            yield "turn", f"the scenario ends on turn {self._drawing.last_turn}"
        elif (event.units or event.cities) and event.turn != 1:
            if not event.warning:
                yield "warning", "an event that brings units or changes cities needs a warning"
            if event.when and not event.delay:
                yield "delay", "it needs a delay of 1 or more, so that its warning comes first"

    def _trigger_errors(self, when: EventTrigger) -> _Errors:
        yield from self._seat_errors("seat", when.seat)
        yield from self._place_errors("at", when.at, cities=when.on in ("capture", "loss"))
        yield from self._choice_errors(when)
        if when.on in ("capture", "arrival") and not when.at:
            yield "at", f"a trigger on {when.on} needs at least one hex"
        if when.on in ("done", "failed", "after"):
            known, noun = (self._objectives, "an objective")
            if when.on == "after":
                known, noun = self._events, "an event"
            if when.key is None:
                yield "key", f"it needs the key of {noun}"
            else:
                yield from _unknown("key", [when.key], known, noun)

    def _unit_errors(self, unit: DrawnUnit) -> _Errors:
        yield from self._group_errors(unit.group)
        yield from self._seat_errors("seat", unit.seat)
        if unit.seat is None:
            yield "seat", "reinforcements need a seat"
        errors = [*self._place_errors("at", [unit.at])]
        errors += _unknown("type", [unit.type], self._rules.units, "a type of any pack in use")
        yield from errors
        if errors or unit.at in self._cities:
            return
        gait, ground = self._rules.units[unit.type].gait, self._ground[self._drawing.tile(unit.at)]
        on_ground = gait not in ("air", "fixed") and entry_cost(self._rules, gait, ground)
        if not (on_ground or (gait == "air" and ground & AIRFIELD)):
            name = self._rules.units[unit.type].name
            yield "at", f"{name} cannot stand at {unit.at[0]}, {unit.at[1]}"

    def _line_errors(self, line: SpokenLine) -> _Errors:
        yield from self._seat_errors("to", line.to)
        yield from self._place_errors("at", [line.at] if line.at else [])
        who = [line.who] if line.who else []
        yield from _unknown("who", who, self._scenario.people, "one of the `people`")

    def _choice_errors(self, choice: ScenarioObjective | EventTrigger) -> _Errors:
        yield from self._group_errors(choice.group)
        yield from _unknown("types", choice.types, self._rules.units, "a type of any pack in use")

    def _group_errors(self, group: str | None) -> _Errors:
        return _unknown(
            "group", [group] if group else [], self._scenario.groups, "one of the `groups`"
        )

    def _key_errors(self, key: str) -> _Errors:
        if [*self._objectives, *self._events].count(key) > 1:
            yield "key", f"another objective or event has the key {key!r}"

    def _seat_errors(self, field: str, seat: int | None) -> _Errors:
        if (seat or 0) >= len(self._scenario.sides):
            yield field, f"there is no seat {seat}: they count from 0"

    def _place_errors(
        self, field: str, places: Sequence[HexPosition], *, cities: bool = False
    ) -> _Errors:
        grid = self._drawing.grid
        for at in places:
            if at[0] >= grid.width or at[1] >= grid.height:
                yield field, f"{at[0]}, {at[1]} is off a map of {grid.width} by {grid.height}"
            elif cities and at not in self._cities:
                yield field, f"there is no city at {at[0]}, {at[1]}"
            elif places.count(at) > 1:
                yield field, f"{at[0]}, {at[1]} is there twice"


def _inside(part: str, errors: _Errors) -> _Errors:
    return ((f"{part}.{field}", cause) for field, cause in errors)


def _unknown(field: str, keys: Iterable[str], known: Iterable[str], noun: str) -> _Errors:
    listed = list(known)
    for key in (key for key in keys if key not in listed):
        yield field, f"{key!r} is not {noun}{suggestion(key, listed)}"
