"""Decides whether a scenario's objectives have ended the game."""

from everylastcity.content.scenario_script import LASTING_TASKS, ScenarioObjective
from everylastcity.content.scenarios import Scenario
from everylastcity.content.victory_schema import OBJECTIVES
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.protocol.victory_progress import Outcome
from everylastcity.sim.script_state import ScriptState
from everylastcity.sim.state import State


def last_turn_for(setup: Setup, objective: ScenarioObjective) -> int:
    """Return the turn at whose end an objective is decided, at the latest."""
    of_game = setup.last_turn or (setup.scenario.last_turn if setup.scenario else 0)
    return min(objective.last_turn or of_game, of_game)


def outcome_with_script(setup: Setup, state: State, by_tracks: Outcome | None) -> Outcome | None:
    """Return the outcome after a Reckoning. Objectives come before Tracks.

    It also decides each objective to win by this turn, and every open one if the game is over.
    """
    scenario, script = setup.scenario, state.script
    if not (scenario and script):
        return by_tracks
    playing = (seat for seat, side in enumerate(state.seats) if not side.out)
    if winners := [seat for seat in playing if _has_won(scenario, script, seat)]:
        outcome: Outcome | None = Outcome(None if winners[1:] else winners[0], OBJECTIVES)
    elif by_tracks and script.failed and sum(not side.out for side in state.seats) <= 1:
        outcome = Outcome(by_tracks.winner, OBJECTIVES)
    else:
        outcome = by_tracks
    for objective in scenario.objectives:
        progress = script.objectives.get(objective.key)
        too_late = objective.do == "win" and state.turn > last_turn_for(setup, objective)
        if progress and progress.status == "open" and (outcome or too_late):
            won = outcome is not None and outcome.winner == objective.seat
            done = won and objective.do in LASTING_TASKS
            progress.status, progress.since = "done" if done else "failed", state.turn
    return outcome


def _has_won(scenario: Scenario, script: ScriptState, seat: Seat) -> bool:
    """Return whether a seat has done a main objective, and has none left to do or still to come.

    One that lasts to the end of the scenario does not hold up a win. A medal for evacuating does.
    """
    coming = [key for event in scenario.events if event.key in script.due for key in event.set]
    done = False
    for objective in scenario.objectives:
        if (objective.seat, objective.role) != (seat, "main"):
            continue
        if (progress := script.objectives.get(objective.key)) is None:
            if objective.key in coming and objective.key not in script.cancelled:
                return False
        elif progress.status == "open" and (
            objective.last_turn or objective.do not in LASTING_TASKS
        ):
            return False
        else:
            done = done or progress.status == "done"
    return done and seat not in script.evacuating
