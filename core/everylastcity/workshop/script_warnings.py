"""Finds what is probably a mistake in a script that can be played."""

from collections.abc import Iterator, Sequence

from everylastcity.content.campaigns import missions_named_in
from everylastcity.content.drawn_map_schema import Drawing, DrawnUnit, HexPosition
from everylastcity.content.scenario_script import (
    LASTING_TASKS,
    PLACE_TASKS,
    EventTrigger,
    ScenarioEvent,
    ScenarioObjective,
)
from everylastcity.content.scenarios import Scenario
from everylastcity.engine.game import Game
from everylastcity.engine.setup.drawn_map_validation import reachable_hexes
from everylastcity.kernel.tileset.tile_set import TileSet
from everylastcity.rules.objectives import is_chosen
from everylastcity.workshop.file_faults import Fault
from everylastcity.workshop.script_fields import unused_fields

#: An objective is first judged as turn 1 ends, so what follows from it happens as turn 2 begins.
_FIRST_TRIGGERED_TURN = 2


def script_warnings(
    game: Game, scenario: Scenario, drawing: Drawing, *, in_campaign: bool
) -> Iterator[Fault]:
    """Yield the warnings of a scenario's script. `game` is at its first turn."""
    advisor = _ScriptAdvisor(game, scenario, drawing)
    for number, objective in enumerate(scenario.objectives):
        yield from _placed(f"objectives.{number}", advisor.objective_warnings(objective))
    for number, event in enumerate(scenario.events):
        yield from _placed(f"events.{number}", advisor.event_warnings(event))
    for key in scenario.groups:
        if all(unit.group != key for unit in scenario.all_units):
            yield Fault("no unit is in this group", f"groups.{key}", fatal=False)
    for place, key in () if in_campaign else missions_named_in(scenario):
        cause = f"it waits for the mission {key!r}, so outside a campaign it is left out"
        yield Fault(cause, ".".join(place), fatal=False)


def _placed(entry: str, warnings: Iterator[tuple[str, str]]) -> Iterator[Fault]:
    return (Fault(cause, f"{entry}.{field}".rstrip("."), fatal=False) for field, cause in warnings)


class _ScriptAdvisor:
    """Each warning is a field, or "" for the whole entry, and a cause."""

    def __init__(self, game: Game, scenario: Scenario, drawing: Drawing) -> None:
        self._game, self._scenario, self._drawing = game, scenario, drawing
        self._reach: dict[int, TileSet | None] = {}
        #: The earliest turn on which each event can happen or each objective can be set.
        self._earliest = self._earliest_turns()

    def objective_warnings(self, objective: ScenarioObjective) -> Iterator[tuple[str, str]]:
        for field in unused_fields(objective):
            yield field, f"it has no effect on an objective to {objective.do}"
        last = objective.last_turn or self._drawing.last_turn
        if (first := self._earliest.get(objective.key)) is None:
            yield "waits", "no event that sets it can happen"
        elif first > last:
            yield "last_turn", f"it cannot be set before turn {first}"
        elif objective.role != "optional" and first + objective.turns - 1 > last:
            yield "turns", f"it cannot be done, because it is open for {last - first + 1} turns"
        if objective.do == "scripted" and not self._can_be_completed(objective):
            yield "do", "no event that can happen completes it"
        yield from self._opening_warnings(objective)
        if objective.do in ("take", "supply", "escort", "evacuate"):
            need = objective.need if objective.do in PLACE_TASKS else 1
            yield from self._reach_warnings(objective, need)
        if objective.do == "protect" and objective.group and not self._chosen(objective):
            yield "group", f"{self._name(objective.seat)} has no unit of it to protect"

    def event_warnings(self, event: ScenarioEvent) -> Iterator[tuple[str, str]]:
        when = event.when
        for field in unused_fields(when) if when else ():
            yield f"when.{field}", "it has no effect on this kind of trigger"
        if event.key not in self._earliest:
            yield "", f"it can never happen, because {self._obstacle(event)}"
        elif when and when.on in ("capture", "arrival"):
            yield from ((f"when.{f}", cause) for f, cause in self._reach_warnings(when, 1))
        if event.marks and not event.warning:
            yield "marks", "they are shown only with a warning"
        changes = event.units, event.cities, event.reveal, event.set, event.complete, event.fail
        followed = any(e.when and e.when.key == event.key for e in self._scenario.events)
        if not (any(changes) or event.cancel or event.say or event.warning or followed):
            yield "", "it does nothing"

    def _opening_warnings(self, objective: ScenarioObjective) -> Iterator[tuple[str, str]]:
        script = self._game.state.script
        progress = script.objectives.get(objective.key) if script else None
        # Every unit counts as supplied until the first Reckoning.
        if not progress or objective.role == "optional" or objective.do == "supply":
            return
        met = progress.have >= objective.need
        if objective.do in ("hold", "calm") and not met:
            yield "at", "it is not met at the start, so it fails unless the first turn mends that"
        elif met and objective.do not in LASTING_TASKS and objective.turns == 1:
            yield "", "it is already met at the start"

    def _can_be_completed(self, objective: ScenarioObjective) -> bool:
        possible = (each for each in self._scenario.events if each.key in self._earliest)
        # One that an event cancels may be meant only as a notice.
        return any(objective.key in (*e.complete, *e.cancel) for e in possible)

    def _earliest_turns(self) -> dict[str, int]:
        earliest = {each.key: 1 for each in self._scenario.objectives if not each.waits}
        before = None
        while before != earliest:
            before = dict(earliest)
            for event in self._scenario.events:
                turn = self._earliest_turn(event, earliest)
                # One that follows the last Reckoning still happens, and can decide the game.
                if turn and turn <= self._drawing.last_turn + 1 and not self._canceller(event):
                    for key in (event.key, *event.set):
                        earliest[key] = min(turn, earliest.get(key, turn))
        return earliest

    def _earliest_turn(self, event: ScenarioEvent, earliest: dict[str, int]) -> int | None:
        if (when := event.when) is None:
            return event.turn
        if when.on in ("after", "done", "failed"):
            cause = earliest.get(when.key or "")
            return cause and cause + event.delay
        if self._has_too_few(when):
            return None
        return (1 if when.on == "arrival" else _FIRST_TRIGGERED_TURN) + event.delay

    def _canceller(self, event: ScenarioEvent) -> ScenarioEvent | None:
        """Return an event that is sure to cancel this one before its turn."""
        events = self._scenario.events
        sure = (e for e in events if not e.if_won and all(e.key not in o.cancel for o in events))
        turn = event.turn or 0
        return next((e for e in sure if event.key in e.cancel and (e.turn or turn) < turn), None)

    def _obstacle(self, event: ScenarioEvent) -> str:
        when = event.when
        if canceller := self._canceller(event):
            return f"{canceller.key!r} cancels it first"
        if when and self._has_too_few(when):
            return f"{self._name(when.seat)} has too few units of that group"
        if when and when.on in ("after", "done", "failed") and when.key not in self._earliest:
            return f"{when.key!r} never {'happens' if when.on == 'after' else 'is set'}"
        return f"its delay takes it past turn {self._drawing.last_turn}"

    def _has_too_few(self, when: EventTrigger) -> bool:
        counts_units = when.on == "arrival" or (when.on == "loss" and not when.at)
        there = sum(unit.count for unit in self._chosen(when))
        return counts_units and when.group is not None and there < when.count

    def _chosen(self, choice: ScenarioObjective | EventTrigger) -> list[DrawnUnit]:
        own = (unit for unit in self._scenario.all_units if unit.seat == choice.seat)
        return [unit for unit in own if is_chosen(self._game.rules, choice, unit.type, unit.group)]

    def _reach_warnings(
        self, wanted: ScenarioObjective | EventTrigger, need: int
    ) -> Iterator[tuple[str, str]]:
        if wanted.seat not in self._reach:
            self._reach[wanted.seat] = self._reach_of(wanted.seat)
        if (reach := self._reach[wanted.seat]) is None:
            return
        disc, tile = self._drawing.grid.disc, self._drawing.tile
        beyond = [
            at for at in wanted.at if all(t not in reach for t in disc(tile(at), wanted.within))
        ]
        if beyond and len(wanted.at) - len(beyond) < need:
            place = _first_of(beyond)
            yield "at", f"{self._name(wanted.seat)} cannot reach {place}, by land or from a port"

    def _reach_of(self, seat: int) -> TileSet | None:
        """Return where a seat's units can go, or None if it has any that go by air."""
        scenario, drawing, rules = self._scenario, self._drawing, self._game.rules
        units = [unit for unit in scenario.all_units if unit.seat == seat]
        kinds = [rules.units[unit.type] for unit in units]
        if any(kind.gait == "air" or "airborne" in kind.abilities for kind in kinds):
            return None
        starts = [unit.at for unit in units]
        starts += [city.at for city in drawing.cities if city.holder == seat]
        starts += [c.at for event in scenario.events for c in event.cities if c.seat == seat]
        return reachable_hexes(rules, self._game.world, map(drawing.tile, starts))

    def _name(self, seat: int) -> str:
        return self._scenario.sides[seat].name


def _first_of(places: Sequence[HexPosition]) -> str:
    more = f" or {len(places) - 1} more" if places[1:] else ""
    return f"{places[0][0]}, {places[0][1]}{more}"
