"""`fit` prints new weights for `review.toml`, and `check` measures those that are in it."""

import json
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from everylastcity.host.ai_match_farm.chance_statistics import GameChances, summarise_chances
from everylastcity.host.simulate_ai_game import reduce_garbage_collection
from everylastcity.session.review.true_chance import percent_chances
from tools.review_chance.fit_weights import fit_weights
from tools.review_chance.sample_games import SampleGame, sample_game

#: The first seed of each set of games. As in the farm, seeds over 10,000 are never tuned on.
_FIRST_SEED = {"fit": 1, "check": 10_001}


def main() -> None:
    """Play the games that the folder lacks, and fit or check."""
    parser = ArgumentParser(prog="python -m tools.review_chance", description=__doc__)
    parser.add_argument("job", choices=_FIRST_SEED)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--out", type=Path, required=True, help="a folder that keeps the games")
    options = parser.parse_args()
    reduce_garbage_collection()
    seeds = range(_FIRST_SEED[options.job], _FIRST_SEED[options.job] + options.games)
    games = [sample_game(seed, options.out) for seed in tqdm(seeds, unit="game", disable=None)]
    if options.job == "fit":
        print("\n".join(f"{name} = {weight}" for name, weight in fit_weights(games).items()))
        return
    duels = [game for game in games if len(game[0].seats) == 2]
    crowded = [game for game in games if len(game[0].seats) > 2]
    for name, some in ("all", games), ("duels", duels), ("more seats", crowded):
        print(json.dumps({"set": name, "games": len(some)} | _calibration(some)))


def _calibration(games: Sequence[SampleGame]) -> dict[str, object]:
    """Summarise the chances of the seats in play. The last position is certain, so is left out."""
    summaries = []
    for game in games:
        by_turn = [[each or None for each in percent_chances(position)] for position in game[:-1]]
        winner = outcome.winner if (outcome := game[-1].outcome) else None
        summaries.append(GameChances(winner, list(zip(*by_turn, strict=True))))
    return dict(summarise_chances(summaries))


if __name__ == "__main__":
    main()
