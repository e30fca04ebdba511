"""Finds the events that would lose a seat its mission, and counts how near each is."""

from collections.abc import Iterator

from everylastcity.content.drawn_map_schema import Drawing
from everylastcity.content.ruleset_schema import Ruleset
from everylastcity.content.scenario_script import EventTrigger
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.protocol.seat_script import DefeatCondition
from everylastcity.rules.objectives import halves_of, is_chosen
from everylastcity.sim.script_state import ScriptState
from everylastcity.sim.state import State


def defeat_conditions(
    setup: Setup, rules: Ruleset, state: State, seat: Seat
) -> Iterator[DefeatCondition]:
    """Yield the captures, losses and arrivals that would fail a main objective, or that have."""
    scenario, script = setup.scenario, state.script
    if not (scenario and scenario.drawing and script):
        return
    main = [each.key for each in scenario.objectives if (each.seat, each.role) == (seat, "main")]
    happened = {each.key: each.turn for each in script.happened}
    won = (None, *(setup.mission.record.won if setup.mission else ()))
    for event in scenario.events:
        when, turn = event.when, happened.get(event.key)
        if not when or when.on not in ("capture", "loss", "arrival") or event.if_won not in won:
            continue
        at_stake = [
            script.objectives[k] for k in event.fail if k in main and k in script.objectives
        ]
        if turn is not None:
            matters = any((each.status, each.since) == ("failed", turn) for each in at_stake)
        else:
            matters = event.key not in script.cancelled and any(
                each.status == "open" for each in at_stake
            )
        if not matters:
            continue
        need = 1 if when.at and when.on != "arrival" else when.count
        started = turn is not None or event.key in script.due
        yield DefeatCondition(
            on=when.on,
            seat=when.seat,
            have=need if started else _count(rules, scenario.drawing, state, script, when),
            need=need,
            places=tuple(map(scenario.drawing.tile, when.at)),
            group=scenario.groups[when.group].name if when.group else None,
            types=when.types,
        )


def _count(
    rules: Ruleset, drawing: Drawing, state: State, script: ScriptState, when: EventTrigger
) -> int:
    """Return the units that have arrived or been lost. A city's fall has nothing to count."""
    if when.on == "arrival":
        distance, tiles = drawing.grid.distance, [drawing.tile(at) for at in when.at]
        halves = sum(
            halves_of(unit)
            for unit in state.seats[when.seat].forces.units.values()
            if is_chosen(rules, when, unit.type, unit.group)
            if any(distance(unit.tile, tile) <= when.within for tile in tiles)
        )
    else:
        lost = [each for each in script.lost if each.seat == when.seat and not when.at]
        halves = sum(each.halves for each in lost if is_chosen(rules, when, each.type, each.group))
    return halves // 2
