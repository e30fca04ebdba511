"""Plays built-in scenarios many times with the AI, to show how hard each is.

    python -m tools.measure_scenarios [KEY ...] [--games N] [--players A,B] [--rivals C,D]

The player "sentry" only ends its turns.
"""

from argparse import ArgumentParser
from collections import Counter
from statistics import median_low

from everylastcity.host.simulate_ai_game import simulate
from everylastcity.protocol.game_setup import Player
from everylastcity.session.session import scenario_setup
from everylastcity.workshop.built_in_scenarios import BuiltInScenario, built_in_scenarios


def measure(entry: BuiltInScenario, player: Player, rival: Player, games: int) -> str:
    """Return one line on how a `player` in the first seat did, with no veterans."""
    players = [player, *(rival for _ in entry.scenario.sides[1:])]
    wins, turns, earned, failed = 0, [], Counter[str](), Counter[str]()
    for seed in range(games):
        view = simulate(scenario_setup(entry.scenario, players, seed), None).view(0)
        wins += view.outcome is not None and view.outcome.winner == 0
        turns.append(view.turn - 1)
        if script := view.script:
            earned.update(script.medals)
            failed.update(
                o.key for o in script.objectives if (o.role, o.status) == ("main", "failed")
            )
    result = f"{player} against {rival}: won {wins} of {games}, median turn {median_low(turns)}"
    return f"{entry.key}: {result}, medals {dict(earned)}, failed {dict(failed)}"


def main() -> None:
    """Print a line for each scenario and pair of players."""
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", metavar="KEY")
    parser.add_argument("--games", type=int, default=4)
    parser.add_argument("--players", default="sentry,captain")
    parser.add_argument("--rivals", default="cadet,captain,marshal")
    options, library = parser.parse_args(), built_in_scenarios()
    for key in options.keys or library:
        for player in options.players.split(","):
            for rival in options.rivals.split(","):
                print(measure(library[key], player, rival, options.games), flush=True)


if __name__ == "__main__":
    main()
