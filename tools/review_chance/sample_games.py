"""The AI games on which the review's chance is fitted and checked. A seed fixes a whole game."""

import json
from pathlib import Path

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.content.map_generation_schema import Generator
from everylastcity.engine.game import Game
from everylastcity.engine.victory.goal_thresholds import SetupError
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import from_plain, to_terse
from everylastcity.protocol.game_setup import Player, SeatSetup, Setup
from everylastcity.protocol.orders import Commit
from everylastcity.session.review.position_facts import PositionFacts, facts_of
from everylastcity.session.session import secret_from
from everylastcity.staff.plan_ai_turn import plan
from everylastcity.upgrades.archive_process import run_with_archives
from everylastcity.upgrades.maps_by_generator_version import map_for

#: The positions of one game, from its opening to its end.
SampleGame = tuple[PositionFacts, ...]

# The lengths of these three have no common factor, so that the seeds go through every mixture.
_GENERATORS: tuple[Generator, ...] = "pangaea", "continents", "highlands", "archipelago", "pangaea"
_RANKS: tuple[tuple[Player, Player], ...] = (
    ("captain", "captain"),
    ("lieutenant", "lieutenant"),
    ("colonel", "colonel"),
    ("captain", "lieutenant"),
    ("general", "general"),
    ("captain", "colonel"),
    ("captain", "captain"),
)
_EXTRA_TRACKS = None, "keys", None, "hegemony", None, "crown", None, "concord", "tenure"
#: One game in this many has three or four seats on a small map. The others are skirmish duels.
_CROWDED_EVERY = 11
_CROWDED_LAST_TURN = 100


def sample_game(seed: int, folder: Path) -> SampleGame:
    """Return a seed's game from `folder`, playing it first if it is not there."""
    path = folder / f"{seed}.json"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps([to_terse(each) for each in _play(seed)]), encoding="utf-8")
    return tuple(from_plain(PositionFacts, each) for each in json.loads(path.read_bytes()))


def _play(seed: int) -> SampleGame:
    try:
        game = _create(seed, _EXTRA_TRACKS[seed % len(_EXTRA_TRACKS)])
    except SetupError:  # This map has nothing for the extra Track to count.
        game = _create(seed, None)
    memories: list[Plain] = [None for _ in game.setup.seats]
    positions = [facts_of(game.rules, game.setup, game.state)]
    while not game.state.outcome:
        turn = game.state.turn
        for seat in game.awaited():
            orders, memories[seat] = plan(game.view(seat), memories[seat])
            game.apply_all(seat, orders)
            game.apply(seat, Commit(turn))
        positions.append(facts_of(game.rules, game.setup, game.state))
    return tuple(positions)


def _create(seed: int, extra_track: str | None) -> Game:
    rules, ranks = standard_ruleset(), _RANKS[seed % len(_RANKS)]
    crowded = seed % _CROWDED_EVERY == 0
    seats = range(3 + seed % 2 if crowded else 2)
    setup = Setup(
        "small" if crowded else "skirmish",
        _GENERATORS[seed % len(_GENERATORS)],
        seed,
        tuple(SeatSetup(f"Seat {seat}", ranks[(seat + seed) % 2]) for seat in seats),
        last_turn=_CROWDED_LAST_TURN if crowded else None,
        tracks=(*rules.victory.usual, extra_track) if extra_track else None,
    )
    return Game.create(setup, rules, secret_from(seed), run_with_archives(map_for(rules, setup)))
