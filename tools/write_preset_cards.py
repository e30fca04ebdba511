"""Writes what the New game cards show of each preset: a sample map, and the length of its games.

The page shows the cards before Python has loaded, so both are stored with the client. The presets
themselves are in `terms.json`.
"""

import json
from argparse import ArgumentParser
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median_low

from everylastcity.content.load_standard_pack import standard_ruleset
from everylastcity.engine.game import make_world
from everylastcity.host.simulate_ai_game import reduce_garbage_collection
from everylastcity.kernel.canonical_json import Plain
from everylastcity.kernel.dataclass_serialization import to_plain
from everylastcity.protocol.events import Fought
from everylastcity.protocol.game_setup import NEUTRAL, Rank, SeatSetup, Setup
from everylastcity.session.session import Session, ruleset_for, secret_from
from tools.paths_and_subprocesses import WEB

FOLDER = WEB / "src" / "app" / "presets"
TERMS, MAPS, LENGTHS = (FOLDER / f"{name}.json" for name in ("terms", "maps", "lengths"))

#: The Rank that plays the person's seat in the measured games.
STAND_IN: Rank = "captain"
#: The sample map is that of the first measured game. The AI is tuned only on lower seeds.
FIRST_SEED = 10_001

#: These two are assumed, not measured: the time to watch a turn and read its Dispatch, and to give
#: a job or choose a build. The Staff's other orders only arrange its own Formations.
SECONDS_A_TURN, SECONDS_AN_ORDER = 12, 4
TIMED_ORDERS = "set_posture", "set_queue"
#: A card gives the length of a longer game in turns, since it is not played at one sitting.
MOST_MINUTES_SHOWN = 30


def read(file: Path) -> dict[str, Plain]:
    """Return one of the three files, by preset."""
    return dict(json.loads(file.read_text("utf-8"))) if file.exists() else {}


def setup_of(terms: Plain, seed: int) -> Setup:
    """Return a preset's Setup, with the stand-in in the first seat."""
    ranks = [STAND_IN] + [terms["rank"]] * terms["rivals"]
    return Setup(
        terms["tier"],
        terms["generator"],
        seed,
        tuple(SeatSetup(f"Realm {seat}", rank) for seat, rank in enumerate(ranks)),
        mirrored=terms["mirrored"],
        tracks=terms["tracks"] and tuple(terms["tracks"]),
    )


def sample_map(terms: Plain) -> Plain:
    """Return the World that a preset gives for the first seed."""
    setup = setup_of(terms, FIRST_SEED)
    return to_plain(make_world(ruleset_for(setup), setup))


@dataclass(frozen=True, order=True)
class PlayedGame:
    """A measured game. `minutes` is an estimate of what a person would take for the first seat."""

    turns: int
    minutes: int
    first_fight: int | None = field(compare=False)
    ending: str = field(compare=False)


def play(setup: Setup) -> PlayedGame:
    """Play a game to its end."""
    session, first_fight = Session.start(setup, secret_from(setup.seed)), None
    while not session.outcome:
        session.play_ais()
        fights = (each for each in session.game.state.seats[0].events if isinstance(each, Fought))
        if any(NEUTRAL not in (each.attacker.owner, each.defender.owner) for each in fights):
            first_fight = first_fight or session.turn - 1
    turns = session.turn - 1
    given = (order for record in session.history[1:] for order in record.orders[0])
    orders = sum(order["kind"] in TIMED_ORDERS for order in given)
    minutes = round((SECONDS_A_TURN * turns + SECONDS_AN_ORDER * orders) / 60)
    ending = f"seat {session.outcome.winner} by {session.outcome.track}"
    return PlayedGame(turns, minutes, first_fight, ending)


def _store(file: Path, preset: str, value: Plain) -> None:
    known = read(file) | {preset: value}
    lines = [f'  "{name}": {json.dumps(known[name])}' for name in read(TERMS) if name in known]
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    """Write the map and the lengths of each preset that is named, or of all."""
    presets = read(TERMS)
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*", metavar="PRESET", help=", ".join(presets))
    parser.add_argument("--games", type=int, default=7, help="0 keeps what was measured")
    options = parser.parse_args()
    if unknown := [name for name in options.presets if name not in presets]:
        parser.error(f"there is no preset called {unknown[0]!r}")
    reduce_garbage_collection()
    for name in options.presets or presets:
        terms = presets[name]
        _store(MAPS, name, sample_map(terms))
        seeds = range(FIRST_SEED, FIRST_SEED + options.games)
        games = sorted(play(setup_of(terms, seed)) for seed in seeds)
        turns = [game.turns for game in games]
        old = read(LENGTHS).get(name)
        minutes = median_low(game.minutes for game in games) if games else None
        if not turns and old and old["terms"] == terms:
            turns, minutes = old["turns"], old.get("minutes")
        last_turn = standard_ruleset().maps.tiers[terms["tier"]].last_turn
        length = {"terms": terms, "last_turn": last_turn, "turns": turns}
        is_short = minutes is not None and minutes <= MOST_MINUTES_SHOWN
        _store(LENGTHS, name, length | {"minutes": minutes} if is_short else length)
        print(name, *games, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
