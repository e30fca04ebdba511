"""Computes each victory Track's need on a map, and which Tracks cannot be played there."""

from dataclasses import dataclass, replace
from typing import Literal

from everylastcity.content.ruleset_schema import FULL, Ruleset
from everylastcity.engine.setup.initial_state import state_without_units
from everylastcity.engine.victory.measure_progress import TrackCounter
from everylastcity.engine.world_map import World
from everylastcity.protocol.game_setup import Setup
from everylastcity.protocol.victory_progress import TrackGoal
from everylastcity.rules.city_stats import most_industry
from everylastcity.rules.victory import first_need
from everylastcity.sim.state import State

#: Full vision is allowed only on maps of at most this many hexes.
MAX_FULL_VISION_HEXES = 20_000


class SetupError(ValueError):
    """The Setup cannot be played. The message gives the cause in one line."""


@dataclass(frozen=True, slots=True)
class GoalCandidate:
    """A Track's goal on a map, and the reason why it cannot be played there, if any.

    `fault` is "nothing" if there is nothing to count, and "homeland" if a Homeland alone meets the
    need.
    """

    goal: TrackGoal
    fault: Literal["nothing", "homeland"] | None


def last_turn_of(rules: Ruleset, setup: Setup) -> int:
    """Return the turn of the Verdict. The Ebb's schedule also depends on it."""
    return setup.last_turn or (setup.scenario or rules.maps.tiers[setup.tier]).last_turn


def chosen_tracks(rules: Ruleset, setup: Setup) -> tuple[str, ...]:
    """Return the keys of the Tracks that a game is played for."""
    return setup.tracks or (setup.scenario.tracks if setup.scenario else rules.victory.usual)


def track_counter_for(rules: Ruleset, setup: Setup, world: World) -> TrackCounter:
    """Return the TrackCounter for a game."""
    return TrackCounter(rules, world, mirrored=setup.mirrored and not setup.scenario)


def goal_candidates(rules: Ruleset, setup: Setup, world: World) -> tuple[GoalCandidate, ...]:
    """Return the goal that each of the ruleset's Tracks would have on this map."""
    counter, seats = track_counter_for(rules, setup, world), range(len(world.homelands))
    blank = state_without_units(rules, world, ())
    held = (city for owner in blank.owners() for city in blank.forces_of(owner).cities.values())
    cities = [replace(city, integration=FULL, nation=None) for city in held]
    at_home, found = _state_with_full_homelands(rules, setup, world), []
    for track in rules.victory.tracks:
        need = first_need(track, counter.basis(track.basis, cities, last_turn_of(rules, setup)))
        easy = max(counter.count(track.measure, at_home, seat).have for seat in seats)
        goal = TrackGoal(track.key, need, easy + 1, counter.places(track.measure))
        found.append(
            GoalCandidate(goal, "nothing" if not need else "homeland" if easy >= need else None)
        )
    return tuple(found)


def _state_with_full_homelands(rules: Ruleset, setup: Setup, world: World) -> State:
    """Return a state in which each seat has its whole Homeland, fully developed, and no more."""
    state = state_without_units(rules, world, [seat.handicap for seat in setup.seats])
    for side in state.seats:
        forces = side.forces
        for tile in forces.homeland:
            city = forces.cities[tile] = forces.cities.get(tile) or state.neutral.cities.pop(tile)
            city.integration, city.handicap, city.nation = FULL, forces.handicap, forces.nation
            city.industry = most_industry(rules, city)
    return state


def goals_for(rules: Ruleset, setup: Setup, world: World) -> tuple[TrackGoal, ...]:
    """Return the goals that a Setup chooses, in the ruleset's order. Raises `SetupError`."""
    if world.grid.size > MAX_FULL_VISION_HEXES and any(s.handicap.full_vision for s in setup.seats):
        raise SetupError(f"full vision needs a map of at most {MAX_FULL_VISION_HEXES:,} hexes")
    chosen = chosen_tracks(rules, setup)
    offered = {each.goal.track: each for each in goal_candidates(rules, setup, world)}
    for key in chosen:
        if key not in offered:
            raise SetupError(f"{key!r} is not a Track: choose from {', '.join(offered)}")
        name, need = rules.victory.name_of(key), offered[key].goal.need
        if offered[key].fault == "nothing":
            raise SetupError(f"{name} cannot be played: this game has nothing for it to count")
        if offered[key].fault:
            raise SetupError(f"{name} cannot be played: a Homeland alone meets its need of {need}")
    return tuple(each.goal for key, each in offered.items() if key in chosen)
