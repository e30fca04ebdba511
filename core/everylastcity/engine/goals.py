"""What each Track needs on a map, and which Tracks cannot be played on it."""

from dataclasses import dataclass, replace
from typing import Literal

from everylastcity.content.ruleset import FULL, Ruleset
from everylastcity.engine.census import Census
from everylastcity.engine.opening import founded
from everylastcity.engine.state import State
from everylastcity.engine.world import World
from everylastcity.protocol.scores import Goal
from everylastcity.protocol.setup import Setup
from everylastcity.rules.cities import most_industry
from everylastcity.rules.victory import first_need

#: The most hexes of a map on which a seat may have full vision.
MOST_SEEN_WHOLE = 20_000


class SetupError(ValueError):
    """A Setup asks for a game that cannot be played. The message gives the cause in one line."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A Track on a map. It is at `fault` if it has nothing to count, or a Homeland is enough."""

    goal: Goal
    fault: Literal["nothing", "homeland"] | None


def last_turn_of(rules: Ruleset, setup: Setup) -> int:
    """The turn of the Verdict, from which the Ebb is also reckoned."""
    return setup.last_turn or (setup.scenario or rules.maps.tiers[setup.tier]).last_turn


def census_of(rules: Ruleset, setup: Setup, world: World) -> Census:
    """What counts a game's Tracks."""
    return Census(rules, world, mirrored=setup.mirrored and not setup.scenario)


def candidates(rules: Ruleset, setup: Setup, world: World) -> tuple[Candidate, ...]:
    """Every Track of the ruleset, as it would be on a map."""
    census, seats = census_of(rules, setup, world), range(len(world.homelands))
    blank = founded(rules, world, ())
    held = (city for owner in blank.owners() for city in blank.forces_of(owner).cities.values())
    cities = [replace(city, integration=FULL) for city in held]
    at_home, found = _at_home(rules, setup, world), []
    for track in rules.victory.tracks:
        need = first_need(track, census.basis(track.basis, cities, last_turn_of(rules, setup)))
        easy = max(census.count(track.measure, at_home, seat).have for seat in seats)
        goal = Goal(track.key, need, easy + 1, census.places(track.measure))
        found.append(
            Candidate(goal, "nothing" if not need else "homeland" if easy >= need else None)
        )
    return tuple(found)


def _at_home(rules: Ruleset, setup: Setup, world: World) -> State:
    """Every seat with all that it could make of its Homeland, and nothing else."""
    state = founded(rules, world, [seat.handicap for seat in setup.seats])
    for side in state.seats:
        forces = side.forces
        for tile in forces.homeland:
            city = forces.cities[tile] = forces.cities.get(tile) or state.neutral.cities.pop(tile)
            city.integration, city.handicap = FULL, forces.handicap
            city.industry = most_industry(rules, city)
    return state


def goals_for(rules: Ruleset, setup: Setup, world: World) -> tuple[Goal, ...]:
    """The Goals that a Setup chooses, in the ruleset's order. Raises `SetupError`."""
    if world.grid.size > MOST_SEEN_WHOLE and any(s.handicap.full_vision for s in setup.seats):
        raise SetupError(f"full vision needs a map of at most {MOST_SEEN_WHOLE:,} hexes")
    chosen = setup.tracks or (setup.scenario.tracks if setup.scenario else rules.victory.usual)
    offered = {each.goal.track: each for each in candidates(rules, setup, world)}
    for key in chosen:
        if key not in offered:
            raise SetupError(f"{key!r} is not a Track: choose from {', '.join(offered)}")
        name, need = rules.victory.name_of(key), offered[key].goal.need
        if offered[key].fault == "nothing":
            raise SetupError(f"{name} cannot be played: this game has nothing for it to count")
        if offered[key].fault:
            raise SetupError(f"{name} cannot be played: a Homeland alone meets its need of {need}")
    return tuple(each.goal for key, each in offered.items() if key in chosen)
