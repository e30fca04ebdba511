"""Writes the Rank ratings that the setup screen shows, from the output of `matrix --json`."""

import json
import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

from everylastcity.kernel.canonical_json import Plain
from everylastcity.protocol.game_setup import Rank
from tools.paths_and_subprocesses import PACKAGE

FILE = PACKAGE / "content" / "standard" / "strength.toml"


def lines(results: Plain) -> Iterator[str]:
    """Yield the lines of the file."""
    ladder = {tuple(each["seats"]): each for each in results if each["group"] == "ladder"}
    ranks = get_args(Rank)
    yield "# Written by `python -m tools.write_rank_ratings`. docs/strength.md has the method."
    yield "ranks = ["
    yield f'    {{ rank = "{ranks[0]}", wins = 0, games = 0 }},'
    for below, rank in pairwise(ranks):
        step = ladder[rank, below]
        wins, games = step["wins"][0], step["games"]
        yield f'    {{ rank = "{rank}", wins = {wins}, games = {games} }},'
    yield "]"


if __name__ == "__main__":
    FILE.write_text("\n".join(lines(json.load(sys.stdin))) + "\n", encoding="utf-8")
