"""`everylastcity sim`: plays one game between AI seats and summarises it."""

import gc
import sys
from collections.abc import Iterable, Mapping

from tqdm import tqdm

from everylastcity.content.victory_schema import VERDICT
from everylastcity.engine.game import Game
from everylastcity.host.archived_ai_seats import ArchivedAiSeats
from everylastcity.host.cli_helpers import printable
from everylastcity.host.programs import bot_and_plugin_runners
from everylastcity.kernel.canonical_json import Plain
from everylastcity.protocol.game_setup import Seat, Setup
from everylastcity.rules.works_and_manpower_income import total_levy, total_works
from everylastcity.session.session import Session, secret_from
from everylastcity.upgrades.archive_process import ArchiveProcesses

#: By default, a game with no Verdict is stopped after this many times its usual length.
_OVERTIME_FACTOR = 3
_GC_THRESHOLD = 50_000


def turn_limit(game: Game, turns: int | None = None) -> int:
    """Return the last turn to play. `turns` is the user's limit, if there is one."""
    if any(goal.track == VERDICT for goal in game.state.goals):
        return game.last_turn if turns is None else min(turns, game.last_turn)
    return _OVERTIME_FACTOR * game.last_turn if turns is None else turns


def reduce_garbage_collection() -> None:
    """Run the garbage collector less often: a game makes many objects but few cycles."""
    gc.set_threshold(_GC_THRESHOLD)


def simulate(
    setup: Setup,
    turns: int | None,
    codes: Iterable[bot_and_plugin_runners.ProgramCode] = (),
    releases: Mapping[Seat, str] | None = None,
) -> Session:
    """Play to the end, or for `turns`. `releases` has the seats that old releases play.

    Progress, programs' faults and the count of dropped orders go to standard error.
    """
    reduce_garbage_collection()
    session = Session.start(setup, secret_from(setup.seed))
    last = turn_limit(session.game, turns)
    progress = tqdm(total=last, unit="turn", leave=False, disable=None)
    with (
        progress as bar,
        bot_and_plugin_runners.open_runners(codes) as runners,
        ArchiveProcesses() as archives,
    ):
        archived = ArchivedAiSeats(releases or {}, archives)
        while (turn := session.turn) <= last and not session.outcome:
            for seat in session.game.awaited():
                if seat in archived:
                    archived.stage(session, session.view(seat))
                    session.submit(seat, ())
            for problem in session.play_ais(runners) if session.turn == turn else ():
                told = bot_and_plugin_runners.describe_program_problem(
                    problem, setup.seats[problem.seat].name
                )
                bar.write(printable(told), sys.stderr)
            bar.update()
    for seat, count in (+archived.dropped).items():
        told = f"{setup.seats[seat].name}: today's rules refused {count} of its orders"
        print(printable(told), file=sys.stderr)
    return session


def summarise_game(session: Session) -> Plain:
    """Return what `everylastcity sim --json` prints."""
    rules, outcome = session.game.rules, session.outcome
    return {
        "turns": session.turn - 1,
        "winner": outcome.winner if outcome else None,
        "track": outcome.track if outcome else None,
        "hash": session.hash,
        "seats": [
            {
                "cities": len(side.forces.cities),
                "units": len(side.forces.units),
                "works": total_works(rules, side.forces),
                "levy": total_levy(rules, side.forces),
            }
            for side in session.game.state.seats
        ],
    }


def format_summary(result: Plain) -> str:
    """Return a game's summary as a sentence and a table."""
    if result["track"] is None:
        ending = "No winner yet"
    elif result["winner"] is None:
        ending = f"A draw by {result['track'].title()}"
    else:
        ending = f"Seat {result['winner']} wins by {result['track'].title()}"
    columns = "cities", "units", "works", "levy"
    rows: list[tuple[object, ...]] = [("seat", *columns)]
    rows += [(index, *(seat[c] for c in columns)) for index, seat in enumerate(result["seats"])]
    table = "\n".join("".join(f"{cell:>8}" for cell in row) for row in rows)
    return f"{ending} after {result['turns']} turns. Hash {result['hash']}.\n{table}"
