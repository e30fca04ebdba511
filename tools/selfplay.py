"""Plays pangaea skirmishes between two Captains, and fails unless they are real, quick games."""

import sys
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median

from tqdm import tqdm

from everylastcity.protocol.events import Built, Captured, Event, Lost, Upgraded
from everylastcity.protocol.setup import SeatSetup, Setup
from everylastcity.protocol.view import Outcome
from everylastcity.session.session import Session, secret_from

GAMES = 20
#: The percentage of games in which one seat must take a city from the other.
LEAST_CONTESTED = 80
MOST_MEAN_SECONDS = 5

_COUNTS = "captures", "revolts", "starved", "depots", "cadre", "industry"
_SEATS = SeatSetup("Red", "captain"), SeatSetup("Blue", "captain")


@dataclass(frozen=True)
class Result:
    """One game. `captures` counts the cities that passed from one seat to the other.

    `starved` counts the units lost to attrition, and `depots`, `cadre` and `industry` those built.
    """

    seed: int
    turns: int
    outcome: Outcome | None
    captures: int
    seconds: float
    revolts: int = 0
    starved: int = 0
    depots: int = 0
    cadre: int = 0
    industry: int = 0


def play(seed: int) -> Result:
    """Play the game that `everylastcity sim` would, timing it from before the map is made."""
    began = time.process_time()
    session = Session.start(Setup("skirmish", "pangaea", seed, _SEATS), secret_from(seed))
    counts = Counter({"captures": 0})
    while not session.outcome and session.turn <= session.game.last_turn:
        session.play_ais()
        for seat, side in enumerate(session.game.state.seats):
            counts.update(filter(None, (_counted_as(event, seat) for event in side.events)))
    seconds = time.process_time() - began
    return Result(seed, session.turn - 1, session.outcome, seconds=seconds, **counts)


def _counted_as(event: Event, seat: int) -> str | None:
    """The figure that an event adds to. Several seats may see it, but it is only one's own."""
    match event:
        case Captured() if event.previous == seat:
            return "revolts" if event.revolt else "captures"
        case Lost(unit, "starved") if unit.owner == seat:
            return "starved"
        case Built(unit):
            return {"depot": "depots", "cadre": "cadre"}.get(unit.type or "")
        case Upgraded():
            return "industry"
        case _:
            return None


def shortfalls(results: Sequence[Result]) -> list[str]:
    """Each target that the games miss, in words."""
    found = [f"seed {each.seed} did not finish" for each in results if not each.outcome]
    if 100 * sum(each.captures > 0 for each in results) < LEAST_CONTESTED * len(results):
        found.append(f"cities changed hands in fewer than {LEAST_CONTESTED}% of the games")
    if mean(each.seconds for each in results) > MOST_MEAN_SECONDS:
        found.append(f"a game averaged more than {MOST_MEAN_SECONDS} s of CPU")
    return found


def report(results: Sequence[Result]) -> str:
    """A row for each game, and then the totals."""
    heads = "".join(f"{name:>10}" for name in _COUNTS)
    lines = [f"{'seed':>6}{'turns':>7}{heads}{'CPU s':>7}  ending"]
    for each in results:
        ending = f"{each.outcome.track}, winner {each.outcome.winner}" if each.outcome else "none"
        counts = "".join(f"{getattr(each, name):10}" for name in _COUNTS)
        lines.append(f"{each.seed:6}{each.turns:7}{counts}{each.seconds:7.1f}  {ending}")
    outcomes = [each.outcome for each in results if each.outcome]
    wins = [sum(outcome.winner == seat for outcome in outcomes) for seat in range(len(_SEATS))]
    conquests = sum(outcome.track == "conquest" for outcome in outcomes)
    lines += [
        f"Finished: {len(outcomes)} of {len(results)}, {conquests} by Conquest",
        f"Wins by seat: {wins[0]} and {wins[1]}",
        f"Cities changed hands in: {sum(each.captures > 0 for each in results)}",
        f"Median turns: {median(each.turns for each in results):g}",
        *(f"Mean {name}: {mean(getattr(r, name) for r in results):.1f}" for name in _COUNTS),
        f"Mean CPU: {mean(each.seconds for each in results):.1f} s",
    ]
    return "\n".join(lines)


def main() -> int:
    """Play, print the figures, and return the exit status."""
    parser = ArgumentParser(prog="python -m tools.selfplay", description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, help="seeds count from 1")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    results = [play(seed) for seed in tqdm(range(1, games + 1), leave=False, disable=None)]
    print(report(results))
    for shortfall in (missed := shortfalls(results)):
        print(f"error: {shortfall}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
